/** What the page keeps in its address, so that a link brings back the same view. */

/** @param {string} name */
export function asked(name) {
  return new URLSearchParams(location.search).get(name);
}

/**
 * This page's address with some of the query changed. Null takes a name out.
 * @param {Record<string, string | null>} changes
 */
export function addressWith(changes, hash = location.hash) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  address.hash = hash;
  return address.href;
}

/** @param {Record<string, string | null>} changes */
export function remember(changes, hash = location.hash) {
  history.replaceState(null, "", addressWith(changes, hash));
}
