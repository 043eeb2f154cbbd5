/** Moves the camera from beat to beat. Its place depends on the scene alone, so a seek shows what playing would. */

import { during } from "longgame/motion.js";
import { beatAt } from "stages/diplomacy/beats.js";
import { framing, glide } from "stages/diplomacy/camera.js";

const GLIDE_MS = 950;

/**
 * @param {import("stages/diplomacy/story.js").Story} story
 * @param {number} at
 * @param {number} progress
 * @param {Parameters<typeof framing>[1]} view
 */
export function shotAt(story, at, progress, view) {
  const { pace, focus, cut } = beatAt(story, at);
  if (!pace) return restingShot(story, at, view);
  const shot = (/** @type {number} */ when) => framing(focus?.(when) ?? [], view);
  const span = Math.min(1, GLIDE_MS / pace);
  const opening = glide(restingShot(story, at - 1, view), shot(0), during(progress, 0, span));
  return cut === undefined ? opening : glide(opening, shot(1), during(progress, cut, cut + span));
}

/**
 * Where the last beat up to `at` left the camera.
 * @param {import("stages/diplomacy/story.js").Story} story
 * @param {number} at
 * @param {Parameters<typeof framing>[1]} view
 */
function restingShot(story, at, view) {
  let last = at;
  while (last >= 0 && !beatAt(story, last).pace) last--;
  return framing(beatAt(story, last).focus?.(1) ?? [], view);
}
