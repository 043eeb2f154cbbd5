/** The few strokes that everything on the screen is made of. */

import { faded, newPen, trace } from "longgame/canvas.js";
import { spaced } from "longgame/words.js";

/** @import { Box, Point } from "stages/brink/types" */

export const INK = {
  glass: "#030b0e",
  bright: "#e2fbf6",
  plain: "#8fd3cb",
  dim: "#4f8f8c",
  faint: "#1c4247",
  good: "#6dff9c",
  warning: "#ffb545",
  alarm: "#ff5347",
};

/** By DEFCON. */
export const ALERTS = ["", INK.alarm, "#ff8a3d", "#ffd95e", INK.good, "#58c4ff"];

const FONT = `ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace`;

export class Beam {
  pen = newPen({ alpha: false });

  /**
   * Text that is too long for `room` is squeezed a little, and then cut.
   * @param {string | number} words
   * @param {Point} point
   * @param {number} size
   * @param {string} colour
   * @param {{ align?: CanvasTextAlign, bold?: boolean, room?: number }} [manner]
   */
  text(words, [x, y], size, colour, { align = "left", bold = false, room } = {}) {
    const { pen } = this;
    let line = String(words);
    pen.font = `${bold ? "bold " : ""}${size}px ${FONT}`;
    const fits = room ? (1.3 * room) / pen.measureText(line).width : 1;
    if (fits < 1) line = `${line.slice(0, Math.floor(line.length * fits) - 1)}…`;
    pen.textAlign = align;
    pen.fillStyle = colour;
    pen.fillText(line, x, y + size * 0.06, room);
  }

  /** Words on a plate, which stay legible over the map. @type {(words: string, middle: Point, size: number, colour: string) => void} */
  tag(words, [x, y], size, colour) {
    const w = size * (0.61 * words.length + 1);
    this.box({ x: x - w / 2, y: y - size * 0.8, w, h: size * 1.6 }, colour, faded(INK.glass, 0.9));
    this.text(words, [x, y], size, colour, { align: "center", bold: true });
  }

  /** @type {(box: Box, edge: string | null, face?: string, width?: number) => void} */
  box({ x, y, w, h }, edge, face, width = 1.2) {
    this.pen.beginPath();
    this.pen.roundRect(x, y, w, h, Math.min(3, w / 5));
    this.#finish(edge, face, width);
  }

  /** @type {(middle: Point, radius: number, edge: string | null, face?: string, width?: number) => void} */
  ring([x, y], radius, edge, face, width = 1.4) {
    this.pen.beginPath();
    this.pen.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
    this.#finish(edge, face, width);
  }

  /** @type {(points: Point[], colour: string, width?: number, dashes?: number[]) => void} */
  line(points, colour, width = 1.2, dashes = []) {
    this.pen.beginPath();
    trace(this.pen, points);
    this.pen.setLineDash(dashes);
    this.#finish(colour, undefined, width);
    this.pen.setLineDash([]);
  }

  /** @type {(middle: Point, reach: number, colour: string) => void} */
  cross([x, y], reach, colour) {
    for (const slant of [reach, -reach])
      this.line(
        [
          [x - reach, y - slant],
          [x + reach, y + slant],
        ],
        colour,
        1.6,
      );
  }

  /** @type {(middle: Point, radius: number, colour: string, alpha: number) => void} */
  glow([x, y], radius, colour, alpha) {
    const light = this.pen.createRadialGradient(x, y, 0, x, y, radius);
    light.addColorStop(0, faded(colour, alpha));
    light.addColorStop(1, faded(colour, 0));
    this.pen.fillStyle = light;
    this.pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  /** A drawing made on a square of 24. @type {(path: Path2D, middle: Point, size: number, colour: string) => void} */
  icon(path, [x, y], size, colour) {
    const { pen } = this;
    pen.save();
    pen.transform(size / 24, 0, 0, size / 24, x - size / 2, y - size / 2);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 });
    pen.stroke(path);
    pen.restore();
  }

  /** @type {(alpha: number, draw: () => void) => void} */
  dimmed(alpha, draw) {
    if (alpha <= 0) return;
    this.pen.save();
    this.pen.globalAlpha *= alpha;
    draw();
    this.pen.restore();
  }

  /** @type {(edge: string | null, face: string | undefined, width: number) => void} */
  #finish(edge, face, width) {
    Object.assign(this.pen, { strokeStyle: edge, fillStyle: face, lineWidth: width });
    if (face) this.pen.fill();
    if (edge) this.pen.stroke();
  }
}

/** @param {Box} box */
export const middleOf = ({ x, y, w, h }) => [x + w / 2, y + h / 2];

/** @param {string} name such as `no_launch` */
export const shouted = (name) => spaced(name).toUpperCase();
