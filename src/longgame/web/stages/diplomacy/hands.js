/** A viewer's own handling of the map: drag, wheel and pinch to look about, and a tap to point at a province. */

import { Camera, LEAST_ZOOM, MOST_ZOOM, withinMap } from "stages/diplomacy/camera.js";
import { between, clamp, distance } from "stages/diplomacy/motion.js";

/** @import { Shot } from "stages/diplomacy/types" */

/** A press that strays by fewer pixels is a tap. */
const SLIP = 6;

export class Hands {
  /** The viewer's own shot, which holds until they give the camera back. @type {Shot | undefined} */
  shot;

  /** The camera that the map was last drawn with. @type {Camera | undefined} */
  camera;

  /** @type {Map<number, number[]>} */
  #fingers = new Map();
  #strayed = 0;

  /**
   * @param {HTMLElement} surface
   * @param {{ redraw(): void, tap(pixel: number[]): void, hover(pixel?: number[]): void }} listener
   */
  constructor(surface, listener) {
    this.listener = listener;
    const pixelOf = (/** @type {MouseEvent} */ event) => [event.offsetX, event.offsetY];
    surface.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      if (!this.#fingers.size) this.#strayed = 0;
      this.#fingers.set(event.pointerId, pixelOf(event));
      surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => {
      if (this.#fingers.has(event.pointerId)) this.#drag(event.pointerId, pixelOf(event));
      else listener.hover(pixelOf(event));
    });
    surface.addEventListener("pointerup", (event) => {
      if (this.#fingers.delete(event.pointerId) && this.#strayed < SLIP) listener.tap(pixelOf(event));
    });
    surface.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    surface.addEventListener("pointerleave", () => listener.hover());
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#carry(pixelOf(event), pixelOf(event), Math.exp(-clamp(event.deltaY, -100, 100) / 500));
    });
  }

  /** @param {number} factor */
  zoom(factor) {
    const middle = [(this.camera?.width ?? 0) / 2, (this.camera?.height ?? 0) / 2];
    this.#carry(middle, middle, factor);
  }

  release() {
    this.shot = undefined;
    this.listener.redraw();
  }

  /** @type {(finger: number, pixel: number[]) => void} */
  #drag(finger, pixel) {
    const last = this.#fingers.get(finger) ?? pixel;
    const other = [...this.#fingers].find(([id]) => id !== finger)?.[1];
    this.#fingers.set(finger, pixel);
    this.#strayed += other ? SLIP : distance(last, pixel);
    if (this.#strayed < SLIP) return;
    if (!other) this.#carry(last, pixel, 1);
    else
      this.#carry(
        between(last, other, 0.5),
        between(pixel, other, 0.5),
        distance(pixel, other) / distance(last, other),
      );
  }

  /**
   * Zooms, and moves the map so that what was under one pixel is under another.
   * @type {(from: number[], to: number[], factor: number) => void}
   */
  #carry(from, to, factor) {
    if (!this.camera) return;
    const { shot, width, height } = this.camera;
    const zoomed = { ...shot, zoom: clamp(shot.zoom * (factor || 1), shot.tilt ? LEAST_ZOOM : 1, MOST_ZOOM) };
    const [held, under] = [this.camera.spotAt(from), new Camera(zoomed, width, height).spotAt(to)];
    this.shot = withinMap({ ...zoomed, x: shot.x + held[0] - under[0], y: shot.y + held[1] - under[1] }, width, height);
    this.camera = new Camera(this.shot, width, height);
    this.listener.redraw();
  }
}
