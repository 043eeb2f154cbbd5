/** The lower layer of the map: terrain, rivers, roads, borders, and the veils of fog and of inattention. */

import { density, faded, newPen, prepare } from "longgame/canvas.js";
import { KINDS, strongest } from "stages/civ/attention.js";
import { DETAIL, drawFeature, drawGround, drawHex, drawWorks, isWater, OCEAN, worksOf } from "stages/civ/terrain.js";
import { CORNERS } from "stages/civ/view.js";

/** @import { Heed, Sight, Tile, World } from "stages/civ/types" */
/** @import { View } from "stages/civ/view.js" */

const UNKNOWN = "#090d12";
const MOST_STAMPS = 1000;

/** The same for a place every time, from 0 to 1. @param {number} place */
const chance = (place) => (Math.imul(place ^ (place << 7), 0x9e3779b1) >>> 0) / 2 ** 32;

const variantOf = (/** @type {number} */ place) => Math.floor(3 * chance(place));

export class Land {
  pen = newPen({ alpha: false });
  /** @type {Map<string, HTMLCanvasElement>} */ #stamps = new Map();
  #density = 1;
  /** The bare land, which is most of the drawing and the same in every turn, and what it was drawn from. */
  #ground = { pen: newPen({ alpha: false }), key: "", tiles: /** @type {World["tiles"]} */ ([]) };

  /**
   * @param {View} view
   * @param {World} world
   * @param {object} veils
   * @param {boolean} veils.whole the viewpoint knows every tile
   * @param {Sight | null} veils.sight
   * @param {Map<number, Heed> | null} veils.attention
   */
  paint(view, world, { whole, sight, attention }) {
    const places = view.places();
    const known = places.filter((place) => world.tiles[place]);
    const tileAt = (/** @type {number} */ place) => /** @type {Tile} */ (world.tiles[place]);
    this.#density = density();
    if (this.#stamps.size > MOST_STAMPS) this.#stamps.clear();
    // With nothing veiled, the ocean is the backdrop and runs on past the map's edge.
    this.#layGround(view, world, places, whole && !sight && !attention);
    for (const place of known) {
      const [{ feature }, variant] = [tileAt(place), variantOf(place) % 2];
      if (feature) this.#stamp(view, place, `${feature}${variant},`, (stamp) => drawFeature(stamp, feature, variant));
    }
    this.#drawWays(view, world, known);
    this.#drawBorders(view, world, known);
    for (const place of known) {
      const works = worksOf(tileAt(place), view.size);
      if (works) this.#stamp(view, place, works, (stamp) => drawWorks(stamp, tileAt(place), view.size));
    }

    if (sight && !attention)
      this.#cover(
        view,
        known.filter((place) => !sight.inSight[place]),
        faded(UNKNOWN, 0.42),
      );
    if (sight && whole)
      this.#cover(
        view,
        known.filter((place) => !sight.explored[place]),
        faded(UNKNOWN, 0.6),
      );
    if (attention) this.#drawAttention(view, places, attention);
  }

  /** Begins the picture. @type {(view: View, world: World, places: number[], clear: boolean) => void} */
  #layGround(view, world, places, clear) {
    const [{ pen }, ground, { tiles }] = [this, this.#ground, world];
    const key = [view.key, density(), clear].join();
    const isAsBefore = (/** @type {number} */ place) =>
      tiles[place]?.terrain === ground.tiles[place]?.terrain && tiles[place]?.hills === ground.tiles[place]?.hills;
    prepare(pen, view.w, view.h);
    if (key === ground.key && tiles.length === ground.tiles.length && [...tiles.keys()].every(isAsBefore))
      return pen.drawImage(ground.pen.canvas, 0, 0, pen.canvas.width / density(), pen.canvas.height / density());

    pen.fillStyle = clear ? OCEAN : UNKNOWN;
    pen.fillRect(0, 0, view.w + 1, view.h + 1);
    const known = places.filter((place) => tiles[place]);
    for (const place of known) {
      const [tile, variant] = [/** @type {Tile} */ (tiles[place]), variantOf(place)];
      if (clear && tile.terrain === "TERRAIN_OCEAN") continue;
      const name = [tile.terrain, tile.hills, variant, ""].join();
      this.#stamp(view, place, name, (stamp) => drawGround(stamp, tile, variant, view.size));
    }
    this.#drawShores(view, world, known);
    prepare(ground.pen, pen.canvas.width, pen.canvas.height, 1);
    ground.pen.drawImage(pen.canvas, 0, 0);
    Object.assign(ground, { key, tiles });
  }

  /**
   * A map has thousands of tiles and few kinds, so each kind is drawn once and then copied.
   * @type {(view: View, place: number, name: string, draw: (pen: CanvasRenderingContext2D) => void) => void}
   */
  #stamp(view, place, name, draw) {
    const scale = this.#density;
    const size = Math.ceil(view.size * scale);
    const reach = Math.ceil(0.6 * size) + 2;
    let stamp = this.#stamps.get(name + size);
    if (!stamp) {
      const pen = newPen();
      prepare(pen, 2 * reach, 2 * reach, 1);
      pen.setTransform(size / 100, 0, 0, size / 100, reach, reach);
      draw(pen);
      this.#stamps.set(name + size, (stamp = pen.canvas));
    }
    const [x, y] = view.pixel(place);
    const side = (2 * reach) / scale;
    this.pen.drawImage(
      stamp,
      (Math.round(x * scale) - reach) / scale,
      (Math.round(y * scale) - reach) / scale,
      side,
      side,
    );
  }

  /** Fills the hexes as one shape, which leaves no seams. They must be in the view's order. @type {(view: View, places: number[], colour: string) => void} */
  #cover(view, places, colour) {
    const { pen } = this;
    const [half, low, high] = [0.5, CORNERS[2][1], CORNERS[3][1]].map((share) => share * view.size);
    pen.beginPath();
    for (let first = 0, last; first < places.length; first = last + 1) {
      for (last = first; places[last + 1] === places[last] + 1 && places[last + 1] % view.grid.width;) last++;
      const [[x, y], halves] = [view.pixel(places[first]), 2 * (last - first + 1)];
      pen.moveTo(x - half, y - low);
      for (let step = 1; step <= halves; step++) pen.lineTo(x + (step - 1) * half, y - (step % 2 ? high : low));
      for (let step = halves; step >= 0; step--) pen.lineTo(x + (step - 1) * half, y + (step % 2 ? high : low));
    }
    pen.fillStyle = colour;
    pen.fill();
  }

  /** Strokes the sides of these hexes that `faces` a neighbour, `inset` of the way to their middles. @type {(view: View, places: number[], faces: (other: number) => boolean, inset: number, colour: string, width: number) => void} */
  #edge(view, places, faces, inset, colour, width) {
    const [{ pen }, reach] = [this, view.size * (1 - inset)];
    pen.beginPath();
    for (const place of places) {
      const [x, y] = view.pixel(place);
      for (let side = 0, joined = false; side < 6; side++) {
        const drawn = faces(view.grid.step(place, side));
        if (drawn && !joined) pen.moveTo(x + CORNERS[side][0] * reach, y + CORNERS[side][1] * reach);
        if (drawn) pen.lineTo(x + CORNERS[(side + 1) % 6][0] * reach, y + CORNERS[(side + 1) % 6][1] * reach);
        joined = drawn;
      }
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    pen.stroke();
  }

  /** @type {(view: View, world: World, known: number[]) => void} */
  #drawShores(view, { tiles }, known) {
    const land = known.filter((place) => !isWater(tiles[place]));
    if (view.size >= DETAIL) this.#edge(view, land, (other) => Boolean(tiles[other]), 0, "#00000014", 1);
    this.#edge(view, land, (other) => isWater(tiles[other]), 0, "#b9d3cf70", Math.min(1, view.size / 12));
  }

  /** Rivers and roads run through tiles, so each tile is joined to those beside it. @type {(view: View, world: World, known: number[]) => void} */
  #drawWays(view, { tiles }, known) {
    const { pen } = this;
    const { grid, size } = view;
    for (const way of /** @type {const} */ (["river", "road"])) {
      const stray = way === "river" ? 0.34 * size : 0;
      const through = (/** @type {number} */ place) =>
        view.pixel(place).map((at, axis) => at + stray * (chance(place + 977 * (axis + 1)) - 0.5));
      pen.beginPath();
      for (const place of known.filter((each) => tiles[each]?.[way])) {
        const around = CORNERS.map((_, side) => grid.step(place, side));
        const has = around.map((other) => Boolean(tiles[other]?.[way]));
        // Of three that touch, two are joined by way of the third.
        const onward = [has[0] && around[0], has[2] && around[2], has[1] && !has[0] && !has[2] && around[1]];
        const mouth =
          way === "river" && has.filter(Boolean).length < 2 && around.find((other) => isWater(tiles[other]));
        const [x, y] = through(place);
        for (const other of [...onward, mouth]) {
          if (typeof other !== "number") continue;
          const [[toX, toY], share] = [through(other), other === mouth ? 0.6 : 1];
          pen.moveTo(x, y);
          pen.lineTo(x + (toX - x) * share, y + (toY - y) * share);
        }
      }
      pen.strokeStyle = way === "river" ? "#5ba3cf" : "#e2cfa080";
      pen.lineWidth = Math.max(1, size * (way === "river" ? 0.09 : 0.05));
      pen.stroke();
    }
  }

  /** @type {(view: View, world: World, known: number[]) => void} */
  #drawBorders(view, { tiles, people }, known) {
    const lands = Map.groupBy(known, (place) => tiles[place]?.owner ?? -1);
    lands.delete(-1);
    for (const [owner, places] of lands) {
      const { colour, major } = people(owner);
      const width = Math.min(3.5, Math.max(1, view.size * (major ? 0.12 : 0.07)));
      this.#cover(view, places, faded(colour, major ? 0.3 : 0.14));
      this.#edge(view, places, (other) => tiles[other]?.owner !== owner, width / view.size, colour, width);
    }
  }

  /** What never came up is dark. A mark's colour is the most deliberate attention, and its size how often. @type {(view: View, places: number[], attention: Map<number, Heed>) => void} */
  #drawAttention(view, places, attention) {
    this.#cover(
      view,
      places.filter((place) => !attention.has(place)),
      faded(UNKNOWN, 0.66),
    );
    for (const [place, { counts }] of attention) {
      const times = Object.values(counts).reduce((sum, count) => sum + count);
      const [kind, scale] = [strongest(counts), Math.min(0.86, 0.36 + 0.1 * Math.floor(Math.log2(times)))];
      this.#stamp(view, place, `${scale}${kind}`, (stamp) =>
        drawHex(stamp, faded(KINDS[kind].colour, view.size < 2 * DETAIL ? 0.85 : 0.55), scale),
      );
    }
  }
}
