/** Puts names and figures into words. */

/** @param {string} name such as `north_america` */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} name */
export function titled(name) {
  return spaced(name).replace(/(^| )\p{Ll}/gu, (start) => start.toUpperCase());
}

/** @param {string} name */
export function sentence(name) {
  return spaced(name).replace(/^\p{Ll}/u, (start) => start.toUpperCase());
}

const FIGURES = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {number} number */
export function figure(number) {
  return FIGURES.format(number);
}

/** @param {number | null} cost */
export function dollars(cost) {
  return cost === null ? "unknown" : `$${cost.toFixed(cost && cost < 0.1 ? 4 : 2)}`;
}

/** @param {import("longgame/types").Frame} frame */
export function turnName(frame) {
  return /^\d+$/.test(frame.name) ? `Turn ${frame.name}` : frame.name;
}

/**
 * Milliseconds in which a viewer can read the text, or the start of a long one.
 * @param {string} text
 */
export function readingTime(text) {
  return text ? Math.min(6000, 700 + 28 * text.length) : 0;
}
