/** One camera serves both views: the flat map is the table seen from straight above. */

import { blend, clamp } from "longgame/motion.js";
import { MAP } from "stages/diplomacy/atlas.js";

/** @import { Shot, Spot } from "stages/diplomacy/types" */

/** In units of the map. It is so far that no part of the board is ever behind the camera. */
const DISTANCE = 1500;

const TILT = 0.78;
/** How far the camera walks around the table between the west and the east. */
const SWING = 0.45;
/** In units of the map, what is kept in sight around the action. */
const MARGIN = 70;
const CLOSE_UP = 2.4;
export const LEAST_ZOOM = 0.7;
export const MOST_ZOOM = 5;

export class Camera {
  /**
   * @param {Shot} shot
   * @param {number} width
   * @param {number} height
   */
  constructor(shot, width, height) {
    this.shot = shot;
    this.width = width;
    this.height = height;
    /** Pixels for a unit of the map, at the point that the camera looks at. */
    this.scale = shot.zoom * Math.min(width / MAP.width, height / MAP.height);
    this.standing = shot.tilt > 0;
    this.sinTilt = Math.sin(shot.tilt);
    this.cosTilt = Math.cos(shot.tilt);
    this.sinTurn = Math.sin(shot.turn);
    this.cosTurn = Math.cos(shot.turn);
  }

  /**
   * The pixel at which a spot is seen, and the scale there, which is greater for what is nearer.
   * @param {Spot} spot
   */
  see([x, y, lift = 0]) {
    const z = this.standing ? lift : 0;
    const across = (x - this.shot.x) * this.cosTurn - (y - this.shot.y) * this.sinTurn;
    const near = (x - this.shot.x) * this.sinTurn + (y - this.shot.y) * this.cosTurn;
    const scale = (this.scale * DISTANCE) / (DISTANCE - near * this.sinTilt - z * this.cosTilt);
    return [this.width / 2 + across * scale, this.height / 2 + (near * this.cosTilt - z * this.sinTilt) * scale, scale];
  }

  /**
   * The spot of the board that is seen at a pixel.
   * @param {number[]} pixel
   */
  spotAt([left, top]) {
    const down = (top - this.height / 2) / this.scale;
    const near = (down * DISTANCE) / (DISTANCE * this.cosTilt + down * this.sinTilt);
    const across = ((left - this.width / 2) / this.scale) * (1 - (near * this.sinTilt) / DISTANCE);
    const { x, y } = this.shot;
    return [x + across * this.cosTurn + near * this.sinTurn, y - across * this.sinTurn + near * this.cosTurn];
  }

  /**
   * The outline of rings or lines, at a height. Those that are wholly out of sight are left out.
   * @param {number[][]} lines
   * @param {{ open?: boolean, z?: number }} [how]
   */
  trace(lines, { open = false, z = 0 } = {}) {
    const path = new Path2D();
    for (const line of lines) {
      const pixels = [];
      for (let i = 0; i < line.length; i += 2) pixels.push(this.see([line[i], line[i + 1], z]));
      const aside = pixels.every(([x]) => x < 0) || pixels.every(([x]) => x > this.width);
      if (aside || pixels.every(([, y]) => y < 0) || pixels.every(([, y]) => y > this.height)) continue;
      path.moveTo(pixels[0][0], pixels[0][1]);
      for (const [x, y] of pixels) path.lineTo(x, y);
      if (!open) path.closePath();
    }
    return path;
  }

  /**
   * Calls `paint` with the pen set to draw in units of the map, around a spot, lying on the board.
   * @param {CanvasRenderingContext2D} pen
   * @param {Spot} spot
   * @param {() => void} paint
   */
  lay(pen, [x, y, z = 0], paint) {
    const [origin, east, south] = [this.see([x, y, z]), this.see([x + 1, y, z]), this.see([x, y + 1, z])];
    const [left, top] = origin;
    pen.save();
    pen.transform(east[0] - left, east[1] - top, south[0] - left, south[1] - top, left, top);
    paint();
    pen.restore();
  }
}

/**
 * The closest shot that holds these spots with room to spare, or with none the whole map.
 * @param {Spot[]} spots
 * @param {{ width: number, height: number, table: boolean }} view
 * @returns {Shot}
 */
export function framing(spots, { width, height, table }) {
  const whole = { x: MAP.width / 2, y: MAP.height / 2, zoom: 1, tilt: 0, turn: 0 };
  if (!spots.length && !table) return whole;
  const held = spots.length ? spots : Object.values(MAP.provinces).map((province) => province.unit);
  const [x, y] = [0, 1].map((axis) => {
    const values = held.map((spot) => spot[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  });
  const wide = table ? { x, y: y + 20, zoom: 1, tilt: TILT, turn: (x / MAP.width - 0.5) * SWING } : { ...whole, x, y };
  const camera = new Camera(wide, width, height);
  const closest = held.map((spot) => {
    const [left, top, scale] = camera.see(spot);
    const room = (/** @type {number} */ pixel, /** @type {number} */ size) =>
      size / 2 / (Math.abs(pixel - size / 2) + MARGIN * scale);
    return Math.min(room(left, width), room(top, height));
  });
  const zoom = clamp(Math.min(...closest), table ? LEAST_ZOOM : 1, CLOSE_UP);
  return withinMap({ ...wide, zoom }, width, height);
}

/**
 * The nearest shot that shows no more than it must of what lies beyond the map.
 * @type {(shot: Shot, width: number, height: number) => Shot}
 */
export function withinMap(shot, width, height) {
  const { scale } = new Camera(shot, width, height);
  const keep = (/** @type {number} */ value, /** @type {number} */ size, /** @type {number} */ seen) => {
    const margin = shot.tilt ? 0 : Math.min(size, seen / scale) / 2;
    return clamp(value, margin, size - margin);
  };
  return { ...shot, x: keep(shot.x, MAP.width, width), y: keep(shot.y, MAP.height, height) };
}

/** @type {(from: Shot, to: Shot, share: number) => Shot} */
export function glide(from, to, share) {
  if (share >= 1) return to;
  const part = (/** @type {keyof Shot} */ name) => blend(from[name], to[name], share);
  return { x: part("x"), y: part("y"), zoom: part("zoom"), tilt: part("tilt"), turn: part("turn") };
}
