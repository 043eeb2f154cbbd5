/** What stages that paint on a canvas share. */

import { clamp } from "longgame/motion.js";

/** Finer than this costs more than it shows. */
const MOST_DENSITY = 2;

/** Pixels of a canvas to one of CSS. */
export const density = () => Math.min(MOST_DENSITY, devicePixelRatio);

/** A context on a canvas of its own. @param {CanvasRenderingContext2DSettings} [settings] */
export function newPen(settings) {
  return /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", settings));
}

/**
 * Clears the canvas, gives it a size, and scales the pen so that it draws in units of that size.
 * @type {(pen: CanvasRenderingContext2D, width: number, height: number, scale?: number) => void}
 */
export function prepare(pen, width, height, scale = density()) {
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * scale)));
  if (pen.canvas.width !== across || pen.canvas.height !== down) [pen.canvas.width, pen.canvas.height] = [across, down];
  else pen.reset();
  pen.scale(scale, scale);
  pen.lineJoin = pen.lineCap = "round";
  pen.textBaseline = "middle";
}

/** @type {(colour: string, alpha: number) => string} The colour is `#rrggbb`. */
export function faded(colour, alpha) {
  const byte = Math.round(255 * clamp(alpha, 0, 1));
  return colour + byte.toString(16).padStart(2, "0");
}

/** @type {(path: CanvasPath, points: number[][]) => void} */
export function trace(path, points) {
  points.forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
}
