/**
 * Keeps the token that an address brings, and takes it out of the address, which may be on a stream or be copied.
 * Unlike a cookie, what is stored here is never sent to another port. It imports nothing, so every page can have it.
 */

const address = new URL(location.href);
const given = address.searchParams.get("token");
const kept = localStorage.getItem("token");

if (given) {
  localStorage.setItem("token", given);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
} else if (kept && "locked" in document.body.dataset) {
  address.searchParams.set("token", kept);
  location.replace(address);
}
