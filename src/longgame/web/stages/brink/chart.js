/** The big board: the world in outline, and the cities that stand on it. */

import { faded, newPen, prepare, trace } from "longgame/canvas.js";
import { changes } from "longgame/changes.js";
import { blend, clamp } from "longgame/motion.js";
import { HOMELANDS, inPairs, projection } from "stages/brink/atlas.js";
import { INK, shouted } from "stages/brink/beam.js";
import { citiesStanding } from "stages/brink/strike.js";
import world from "stages/brink/world.js";

/** @import { Beam } from "stages/brink/beam.js" */
/** @import { Box, Picture, Point } from "stages/brink/types" */
/** @typedef {(share: number) => Point} Path */

const STEPS = 36;

export class Chart {
  #backdrop = newPen({ alpha: false });
  #landIsStale = changes();

  /**
   * @param {Beam} beam
   * @param {Box} box
   * @param {number} scale pixels to a unit of the picture
   */
  constructor(beam, box, scale) {
    this.beam = beam;
    this.box = box;
    this.scale = scale;
    this.project = projection(box);
    /** Marks on the map grow with it. */
    this.unit = clamp(box.w / 860, 0.6, 1.15);
  }

  /** @type {(role: string, place: number) => Point} */
  city(role, place) {
    const [, east, north] = HOMELANDS[role].cities[place];
    return this.project([east, north]);
  }

  /** @param {string} role */
  base(role) {
    return this.project(HOMELANDS[role].base);
  }

  /** It bows to the north by `lift` of its length, as far as the map allows. @type {(from: Point, to: Point, lift: number) => Path} */
  arc([x, y], [toX, toY], lift) {
    const headroom = (y + toY) / 2 - this.box.y - 8;
    const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
    // A short hop still gets a bow, and a path to the north or south bows to one side.
    const bow = lift * (1 + (130 * this.unit) / (Math.hypot(across, down) || 1));
    const height = 0.92 * headroom * Math.tanh((bow * across) / headroom);
    const sway = 0.45 * bow * down * (toX > x === toY > y ? 1 : -1);
    return (share) => {
      const swell = 4 * share * (1 - share);
      return [blend(x, toX, share) + sway * swell, blend(y, toY, share) - height * swell];
    };
  }

  /** @type {(path: Path, start: number, end: number) => Point[]} */
  stretch(path, start, end) {
    return Array.from({ length: STEPS + 1 }, (_, step) => path(blend(start, end, step / STEPS)));
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { beam, box, unit } = this;
    const nations = Object.values(picture.table.nations).map(({ role, folded }) => {
      const cities = citiesStanding(picture, role);
      return { role, cities, colour: cities ? HOMELANDS[role].colour : INK.alarm, light: cities && !folded ? 1 : 0.4 };
    });
    this.#paintLand(nations.map(({ role, colour, light }) => ({ role, colour, light })));
    beam.pen.drawImage(this.#backdrop.canvas, box.x, box.y, box.w, box.h);
    beam.box(box, INK.faint);
    for (const { role, cities, colour, light } of nations) {
      const { label, code, cities: all } = HOMELANDS[role];
      const name = unit < 0.7 ? code : shouted(picture.replay.seat(role).name).replace(/(?<=^.)\S+ /, ". ");
      const [[x, y], { doctrine }] = [this.project(label), picture.table.nations[role]];
      beam.text(name, [x, y], 10 + 4 * unit, faded(colour, light), { align: "center", bold: true });
      if (doctrine && unit >= 0.7) beam.text(doctrine, [x, y + 15], 10.5, faded(colour, light), { align: "center" });
      all.forEach((_, place) => {
        const point = this.city(role, place);
        if (place >= cities) return beam.cross(point, 3.2 * unit, INK.alarm);
        beam.ring(point, 5.5 * unit, null, faded(colour, 0.3 * light));
        beam.ring(point, 2.5 * unit, null, faded(INK.bright, light));
      });
    }
  }

  /** @param {{ role: string, colour: string, light: number }[]} nations */
  #paintLand(nations) {
    if (!this.#landIsStale(JSON.stringify(nations))) return;
    const [pen, { x, y, w, h }] = [this.#backdrop, this.box];
    prepare(pen, w, h, this.scale);
    pen.translate(-x, -y);
    pen.fillStyle = INK.glass;
    pen.fillRect(x, y, w + 1, h + 1);

    for (let east = -240; east <= 240; east += 20) trace(pen, [this.project([east, 90]), this.project([east, -90])]);
    for (let north = -60; north <= 80; north += 20)
      trace(pen, [this.project([-300, north]), this.project([300, north])]);
    pen.strokeStyle = faded(INK.faint, 0.55);
    pen.stroke();

    const land = this.#outline(world.land);
    const paint = (/** @type {string} */ colour, light = 1) => {
      for (const style of [INK.glass, faded(colour, 0.13 * light)]) {
        pen.fillStyle = style;
        pen.fill(land);
      }
      Object.assign(pen, { strokeStyle: faded(colour, 0.9 * light), lineWidth: 1.15 * this.unit });
      pen.stroke(land);
    };
    paint(INK.dim, 0.5);
    for (const { role, colour, light } of nations) {
      pen.save();
      pen.clip(this.#outline([HOMELANDS[role].bounds]));
      paint(colour, light);
      pen.restore();
    }
  }

  /** @param {number[][]} rings */
  #outline(rings) {
    const path = new Path2D();
    for (const ring of rings) {
      trace(path, inPairs(ring).map(this.project));
      path.closePath();
    }
    return path;
  }
}
