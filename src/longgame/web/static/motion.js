/** The arithmetic of animation, for any stage. */

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** @type {(from: number, to: number, share: number) => number} */
export const blend = (from, to, share) => from + (to - from) * share;

/**
 * Goes smoothly from 0 to 1 while `progress` goes from `start` to `end`.
 * @type {(progress: number, start: number, end: number) => number}
 */
export function during(progress, start, end) {
  const share = clamp((progress - start) / (end - start), 0, 1);
  return share * share * (3 - 2 * share);
}
