/** The map's two canvases. The ground is dear to paint, so it is kept for as long as it would look the same. */

import { changes } from "longgame/changes.js";
import { html } from "longgame/dom.js";
import { titled } from "longgame/words.js";
import { MAP, nameOf, provinceAt, provinceOf } from "stages/diplomacy/atlas.js";
import { PIECE_RADIUS, standOf } from "stages/diplomacy/deeds.js";
import { paintGround } from "stages/diplomacy/ground.js";
import { distance } from "stages/diplomacy/motion.js";
import { paintTableau } from "stages/diplomacy/overlay.js";

/** @import { Camera } from "stages/diplomacy/camera.js" */
/** @import { Situation, Tableau, Unit } from "stages/diplomacy/types" */

class Layer {
  canvas = html("canvas");
  #isStale = changes();

  /** @type {(camera: Camera, content: unknown, paint: (pen: CanvasRenderingContext2D) => void) => void} */
  show(camera, content, paint) {
    const [width, height] = [camera.width, camera.height].map((size) => Math.round(size * devicePixelRatio));
    if (!this.#isStale(width, height, JSON.stringify([camera.shot, content]))) return;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    paint(pen);
  }
}

export class Board {
  #ground = new Layer();
  #overlay = new Layer();
  surface = html("div", { class: "surface", role: "img" }, this.#ground.canvas, this.#overlay.canvas);

  /** @type {(camera: Camera, colours: string[], tableau: Tableau) => void} */
  paint(camera, colours, tableau) {
    this.#ground.show(camera, colours, (pen) => paintGround(pen, camera, colours));
    this.#overlay.show(camera, tableau, (pen) => paintTableau(pen, camera, tableau));
  }
}

/**
 * The province that a pixel points at. A piece counts for its own province, also where it overhangs another.
 * @type {(pixel: number[], camera: Camera, units: Unit[]) => string | undefined}
 */
export function pointedAt(pixel, camera, units) {
  const off = (/** @type {Unit} */ unit) => {
    const seen = camera.see([...standOf(unit), 8]);
    return distance(pixel, seen) / seen[2];
  };
  const [nearest] = units.filter((unit) => off(unit) < PIECE_RADIUS).sort((a, b) => off(a) - off(b));
  return nearest ? provinceOf(nearest.location) : provinceAt(camera.spotAt(pixel));
}

/** @type {(province: string, situation: Situation) => string[]} */
export function describe(province, { owners, units, deeds }) {
  const owner = owners[province] ? `${titled(owners[province])}'s centre` : "Neutral centre";
  const present = units.filter((unit) => provinceOf(unit.location) === province);
  const pieces = present.map(({ power, kind, location, dislodged }) => {
    const deed = deeds.find((deed) => deed.power === power && deed.from === location);
    const fate = dislodged ? "dislodged" : deed?.outcome !== "succeeded" && deed?.outcome;
    return `${titled(power)}: ${deed?.text ?? `${kind} ${location}`}${fate ? ` (${fate})` : ""}`;
  });
  return [`${nameOf(province)} (${province})`, ...(MAP.provinces[province].center ? [owner] : []), ...pieces];
}
