/** A viewer's own handling of the map: drag, wheel and pinch to look about, and a tap to point at a province. */

import { watchGestures } from "longgame/gestures.js";
import { clamp } from "longgame/motion.js";
import { Camera, LEAST_ZOOM, MOST_ZOOM, withinMap } from "stages/diplomacy/camera.js";

/** @import { Shot } from "stages/diplomacy/types" */

export class Hands {
  /** The viewer's own shot, which holds until they give the camera back. @type {Shot | undefined} */
  shot;

  /** The camera that the map was last drawn with. @type {Camera | undefined} */
  camera;

  /**
   * @param {HTMLElement} surface
   * @param {{ redraw(): void, tap(pixel: number[]): void, hover(pixel?: number[]): void }} listener
   */
  constructor(surface, listener) {
    this.listener = listener;
    watchGestures(surface, { ...listener, carry: (from, to, factor) => this.#carry(from, to, factor) });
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

  /**
   * Zooms, and moves the map so that what was under one pixel is under another.
   * @type {(from: number[], to: number[], factor: number) => void}
   */
  #carry(from, to, factor) {
    if (!this.camera) return;
    const { shot, width, height } = this.camera;
    const zoomed = { ...shot, zoom: clamp(shot.zoom * factor, shot.tilt ? LEAST_ZOOM : 1, MOST_ZOOM) };
    const [held, under] = [this.camera.spotAt(from), new Camera(zoomed, width, height).spotAt(to)];
    this.shot = withinMap({ ...zoomed, x: shot.x + held[0] - under[0], y: shot.y + held[1] - under[1] }, width, height);
    this.camera = new Camera(this.shot, width, height);
    this.listener.redraw();
  }
}
