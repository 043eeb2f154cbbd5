/** The map as a whole: its layers, its camera, and the tile that the viewer points at. */

import { density, newPen, prepare } from "longgame/canvas.js";
import { changes } from "longgame/changes.js";
import { html } from "longgame/dom.js";
import { watchGestures } from "longgame/gestures.js";
import { sightOf } from "stages/civ/annals.js";
import { attentionOf, tilesOf } from "stages/civ/attention.js";
import { drawMoment, drawWars, highlight, isMarked } from "stages/civ/deeds.js";
import { Land } from "stages/civ/land.js";
import { drawPieces } from "stages/civ/pieces.js";
import { Grid, View } from "stages/civ/view.js";

/** @import { Called, Scene } from "longgame/types" */
/** @import { Annals } from "stages/civ/annals.js" */
/** @import { Heed, Point, World } from "stages/civ/types" */
/** @import { Shot } from "stages/civ/view.js" */

export class HexMap {
  #land = new Land();
  #upper = newPen();
  element = html("div", { class: "surface", role: "img" }, this.#land.pen.canvas, this.#upper.canvas);

  /** The places under the pointer and last tapped, or -1. */
  hovered = -1;
  chosen = -1;
  /** The viewer's own shot, which holds until they give the camera back. @type {Shot | undefined} */
  shot;
  /** @type {View | undefined} */ view;
  /** @type {Map<number, Heed> | null} */ attention = null;

  #landIsStale = changes();
  #attentionIsStale = changes();
  /** @type {{ key: string, shot: Shot } | undefined} */ #framed;
  #redraw;

  /**
   * @param {Annals} annals
   * @param {() => void} redraw
   */
  constructor(annals, redraw) {
    this.annals = annals;
    this.#redraw = redraw;
    const placeAt = (/** @type {Point | undefined} */ pixel) => (pixel && this.view?.placeAt(pixel)) ?? -1;
    watchGestures(this.element, {
      carry: (from, to, zoom) => this.#carry(from, to, zoom),
      hover: (pixel) => this.hovered !== (this.hovered = placeAt(pixel)) && redraw(),
      tap: (pixel) => {
        this.chosen = this.chosen === placeAt(pixel) ? -1 : placeAt(pixel);
        redraw();
      },
    });
  }

  /** @param {number} factor */
  zoom(factor) {
    const middle = [(this.view?.w ?? 0) / 2, (this.view?.h ?? 0) / 2];
    this.#carry(middle, middle, factor);
  }

  release() {
    this.shot = undefined;
    this.#redraw();
  }

  /**
   * @param {Scene} scene
   * @param {World} world
   * @param {object} overlays
   * @param {string | null} overlays.fogOf whose fog to draw
   * @param {number[] | null} overlays.looks the calls whose attention to draw
   */
  draw({ at, progress }, world, { fogOf, looks }) {
    const { replay } = this.annals;
    const [w, h] = [this.element.clientWidth || 1, this.element.clientHeight || 1];
    const grid = this.#gridOf(world);
    const view = (this.view = new View(grid, this.shot ?? this.#framing(grid, world, w, h), w, h));

    const heeded = looks ? [looks[0], looks.length, grid.width].join() : "";
    if (this.#attentionIsStale(heeded)) this.attention = looks && attentionOf(this.annals, looks, grid);
    if (this.#landIsStale(view.key, density(), world.index, fogOf, heeded)) {
      const sight = fogOf ? sightOf(world.board, fogOf) : null;
      this.#land.paint(view, world, { whole: replay.viewpoint === "all", sight, attention: this.attention });
      drawWars(this.#land.pen, view, world);
      drawPieces(this.#land.pen, view, world);
    }

    // Even an empty layer costs the browser a pass over the whole map.
    const pointed = [this.hovered, this.chosen].filter((place) => place >= 0);
    const entry = replay.entries[at];
    this.#upper.canvas.hidden = !pointed.length && !isMarked(entry);
    if (this.#upper.canvas.hidden) return;
    prepare(this.#upper, w, h);
    if (isMarked(entry)) drawMoment(this.#upper, view, world, entry, progress);
    highlight(this.#upper, view, pointed, "#ffffff", 0.12);
  }

  /** An imported game has no map, so its grid is as large as the places that its calls have named. @param {World} world */
  #gridOf({ board: { width, height } }) {
    if (width && height) return new Grid(width, height);
    const { replay, looks } = this.annals;
    const size = [1, 1];
    for (const at of replay.seats.flatMap(({ role }) => looks.all(role)))
      tilesOf(/** @type {Called} */ (replay.entries[at])).forEach((figure, index) => {
        if (figure < 256) size[index % 2] = Math.max(size[index % 2], figure + 1);
      });
    return new Grid(size[0], size[1]);
  }

  /** All the land, or all that a seat has explored. @type {(grid: Grid, world: World, w: number, h: number) => Shot} */
  #framing(grid, { index, tiles }, w, h) {
    const whole = this.annals.replay.viewpoint === "all";
    const key = [whole || index, w, h, grid.width, grid.height].join();
    if (this.#framed?.key !== key) {
      const places = [...tiles.keys()].filter(
        (place) => tiles[place] && !(whole && tiles[place].terrain === "TERRAIN_OCEAN"),
      );
      this.#framed = { key, shot: grid.framing(places, w, h) };
    }
    return this.#framed.shot;
  }

  /** @type {(from: Point, to: Point, zoom: number) => void} */
  #carry(from, to, zoom) {
    if (!this.view) return;
    const { grid, w, h } = this.view;
    this.shot = this.view.carried(from, to, zoom);
    this.view = new View(grid, this.shot, w, h);
    this.#redraw();
  }
}
