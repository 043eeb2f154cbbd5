/** Spares the redrawing of what would look the same. */

/** Makes a function that says whether it is given other values than the last time. */
export function changes() {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {unknown[]} */ ...values) => {
    const changed = values.some((value, index) => value !== last[index]);
    last = values;
    return changed;
  };
}
