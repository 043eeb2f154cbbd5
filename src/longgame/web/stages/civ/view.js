/** The hex grid as it lies on the screen. A place is `y * width + x`; y grows to the north, and odd rows sit east. */

import { clamp } from "longgame/motion.js";

/** @import { Point } from "stages/civ/types" */
/** @typedef {{ x: number, y: number, size: number }} Shot The spot in the middle, in hexes, and a hex's width in pixels. */

const ROW = Math.sqrt(3) / 2;
const TIP = 1 / Math.sqrt(3);
const LARGEST = 96;
const LARGEST_UNASKED = 52;

/** Clockwise from the top. Side `n` runs from corner `n` to the next, and faces neighbour `n`. */
export const CORNERS = [
  [0, -TIP],
  [0.5, -TIP / 2],
  [0.5, TIP / 2],
  [0, TIP],
  [-0.5, TIP / 2],
  [-0.5, -TIP / 2],
];

/** NE, E, SE, SW, W and NW, from an even row and from an odd one. */
const STEPS = [
  [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, -1],
    [-1, 0],
    [-1, 1],
  ],
  [
    [1, 1],
    [1, 0],
    [1, -1],
    [0, -1],
    [-1, 0],
    [0, 1],
  ],
];

export class Grid {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
  }

  /** -1 off the map. @type {(x: number, y: number) => number} */
  at(x, y) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : -1;
  }

  /** @param {number} place */
  xy(place) {
    return [place % this.width, Math.floor(place / this.width)];
  }

  /** @type {(place: number, side: number) => number} */
  step(place, side) {
    const y = Math.floor(place / this.width);
    const move = STEPS[y & 1][side];
    return this.at((place % this.width) + move[0], y + move[1]);
  }

  /** A hex's middle, in hexes from the south-west corner. @param {number} place */
  spot(place) {
    const y = Math.floor(place / this.width);
    return [(place % this.width) + (y & 1) / 2, -y * ROW];
  }

  /** The shot that holds these places, or else the whole map. @type {(places: number[], w: number, h: number) => Shot} */
  framing(places, w, h) {
    const spots = (places.length ? places : [0, this.width * this.height - 1]).map((place) => this.spot(place));
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const along = spots.map((spot) => spot[axis]);
      return [Math.min(...along), Math.max(...along)];
    });
    const size = Math.min(LARGEST_UNASKED, w / (right - left + 2), h / (bottom - top + 3));
    return { x: (left + right) / 2, y: (top + bottom) / 2, size: Math.max(1, size) };
  }
}

export class View {
  /**
   * @param {Grid} grid
   * @param {Shot} shot
   * @param {number} w
   * @param {number} h
   */
  constructor(grid, shot, w, h) {
    this.grid = grid;
    this.shot = shot;
    this.w = w;
    this.h = h;
    this.size = shot.size;
    const [[left, top], [right, bottom]] = [this.#spotAt([0, 0]), this.#spotAt([w, h])];
    /** The first and last of the columns, and of the rows, that may show. */
    this.columns = [Math.max(0, Math.floor(left - 1)), Math.min(grid.width - 1, Math.ceil(right + 1))];
    this.rows = [Math.max(0, Math.floor(-bottom / ROW - 1)), Math.min(grid.height - 1, Math.ceil(-top / ROW + 1))];
  }

  get key() {
    return [this.shot.x, this.shot.y, this.size, this.w, this.h, this.grid.width].join();
  }

  /** @param {number} place */
  pixel(place) {
    const [x, y] = this.grid.spot(place);
    return [this.w / 2 + (x - this.shot.x) * this.size, this.h / 2 + (y - this.shot.y) * this.size];
  }

  /** @param {Point} pixel */
  placeAt(pixel) {
    const [x, y] = this.#spotAt(pixel);
    const near = [Math.floor(-y / ROW), Math.ceil(-y / ROW)].map((row) => {
      const column = Math.round(x - (row & 1) / 2);
      return { place: this.grid.at(column, row), gap: Math.hypot(column + (row & 1) / 2 - x, row * ROW + y) };
    });
    return near[Number(near[1].gap < near[0].gap)].place;
  }

  /** The places that may show, from north to south, so that what is nearer is drawn later. */
  places() {
    const places = [];
    for (let y = this.rows[1]; y >= this.rows[0]; y--)
      for (let x = this.columns[0]; x <= this.columns[1]; x++) places.push(y * this.grid.width + x);
    return places;
  }

  /** The shot after a zoom that also brings what was under one pixel under another. @type {(from: Point, to: Point, zoom: number) => Shot} */
  carried(from, to, zoom) {
    const { grid, w, h } = this;
    const size = clamp(this.size * zoom, Math.min(this.size, grid.framing([], w, h).size), LARGEST);
    const [x, y] = this.#spotAt(from);
    return {
      size,
      x: clamp(x - (to[0] - w / 2) / size, 0, grid.width),
      y: clamp(y - (to[1] - h / 2) / size, -grid.height * ROW, 0),
    };
  }

  /** @type {(path: CanvasPath, place: number, scale?: number) => void} */
  outline(path, place, scale = 1) {
    const [[x, y], reach] = [this.pixel(place), this.size * scale];
    path.moveTo(x, y - TIP * reach);
    for (let corner = 1; corner <= 6; corner++)
      path.lineTo(x + CORNERS[corner % 6][0] * reach, y + CORNERS[corner % 6][1] * reach);
  }

  /** @param {Point} pixel */
  #spotAt([x, y]) {
    return [this.shot.x + (x - this.w / 2) / this.size, this.shot.y + (y - this.h / 2) / this.size];
  }
}
