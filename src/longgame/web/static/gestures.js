/** A viewer's handling of a map: drag, wheel and pinch to look about, and a tap to point. Pixels are the surface's. */

import { clamp } from "longgame/motion.js";

/** A press that strays by fewer pixels is a tap. */
const SLIP = 6;

/** @type {(a: number[], b: number[]) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: number[], b: number[]) => number[]} */
const midway = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/**
 * @param {HTMLElement} surface
 * @param {object} listener
 * @param {(from: number[], to: number[], zoom: number) => void} listener.carry what was under `from` goes under `to`
 * @param {(pixel: number[]) => void} listener.tap
 * @param {(pixel?: number[]) => void} listener.hover
 */
export function watchGestures(surface, { carry, tap, hover }) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  let strayed = 0;
  const pixelOf = (/** @type {MouseEvent} */ event) => [event.offsetX, event.offsetY];

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (!fingers.size) strayed = 0;
    fingers.set(event.pointerId, pixelOf(event));
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    const [last, pixel] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!last) return hover(pixel);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, pixel);
    strayed += other ? SLIP : apart(last, pixel);
    if (strayed < SLIP) return;
    if (other) carry(midway(last, other), midway(pixel, other), apart(pixel, other) / apart(last, other) || 1);
    else carry(last, pixel, 1);
  });
  surface.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && strayed < SLIP) tap(pixelOf(event));
  });
  surface.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  surface.addEventListener("pointerleave", () => hover());
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    carry(pixelOf(event), pixelOf(event), Math.exp(-clamp(event.deltaY, -100, 100) / 500));
  });
}
