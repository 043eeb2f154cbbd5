/** Blends of spots and colours, and curves. */

import { blend, clamp } from "longgame/motion.js";

/** @import { Spot } from "stages/diplomacy/types" */

/** @type {(a: Spot, b: Spot) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Spot, b: Spot, share: number) => Spot} */
export const between = (a, b, share) => [0, 1, 2].map((axis) => blend(a[axis] ?? 0, b[axis] ?? 0, share));

/** @type {(from: string, to: string, share: number) => string} Colours are `#rrggbb`. */
export function mix(from, to, share) {
  const channel = (/** @type {string} */ colour, /** @type {number} */ at) => parseInt(colour.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => Math.round(blend(channel(from, at), channel(to, at), share)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

const STEPS = 16;

/**
 * A path that bows to its right, so that two opposite ones lie apart, and rises by `lift` of its length.
 * @type {(from: Spot, to: Spot, bow: number, lift: number) => Spot[]}
 */
export function arc(from, to, bow, lift) {
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const share = step / STEPS;
    const swell = 4 * share * (1 - share);
    const [x, y, z] = between(from, to, share);
    const height = z + swell * lift * distance(from, to);
    return [x - (to[1] - from[1]) * bow * swell, y + (to[0] - from[0]) * bow * swell, height];
  });
}

/**
 * The first `share` of a path's points, ending between two of them if need be.
 * @type {(path: Spot[], share: number) => Spot[]}
 */
export function stretch(path, share) {
  const reach = clamp(share, 0, 1) * (path.length - 1);
  const whole = Math.min(Math.floor(reach), path.length - 2);
  return [...path.slice(0, whole + 1), between(path[whole], path[whole + 1], reach - whole)];
}

/** @type {(path: Spot[], share: number) => Spot} */
export const along = (path, share) => /** @type {Spot} */ (stretch(path, share).at(-1));

/**
 * The path without its last `length`.
 * @type {(path: Spot[], length: number) => Spot[]}
 */
export function shorten(path, length) {
  let left = length;
  for (let last = path.length - 1; last > 0; last--) {
    const step = distance(path[last], path[last - 1]);
    if (step > left) return [...path.slice(0, last), between(path[last], path[last - 1], left / step)];
    left -= step;
  }
  return [path[0], path[0]];
}
