/** Paints armies and fleets: counters on the flat map, and on the table a cannon and a battleship. */

import { clamp } from "longgame/motion.js";
import { POWERS } from "stages/diplomacy/atlas.js";
import { ALARM } from "stages/diplomacy/deeds.js";
import { INK } from "stages/diplomacy/ground.js";
import { MODELS } from "stages/diplomacy/models.js";
import { mix } from "stages/diplomacy/motion.js";

/** @import { Camera } from "stages/diplomacy/camera.js" */
/** @import { Piece, Spot } from "stages/diplomacy/types" */

/** The outlines differ as well as the emblems, so that the two can be told apart when they are tiny. */
const COUNTERS = {
  A: {
    outline: new Path2D("M14.5 0A14.5 14.5 0 1 1 14.5 -0.01Z"),
    emblem: new Path2D(
      "M-6.5 -2.6L9.4 -8.2L10.4 -5.4L-4.8 1.8A2.3 2.3 0 0 1 -6.5 -2.6Z M-1 1L-10.5 6.4L-9.6 8L0 3.6Z" +
        "M5.8 3.2A5.3 5.3 0 1 1 5.8 3.19Z M4.1 3.2A3.6 3.6 0 1 0 4.1 3.21Z M1.9 3.2A1.4 1.4 0 1 1 1.9 3.19Z",
    ),
  },
  F: {
    outline: new Path2D("M-19 0L-11 -12H11L19 0L11 12H-11Z"),
    emblem: new Path2D("M-13 1.4H13.6L9.5 7H-10Z M-7.5 1.4V-2H-5V-7H-2.2V-2H0V-7H2.8V-2H7V-1.6L11 -3V-1.6L7 0V1.4Z"),
  },
};

const LIGHT = [-0.42, 0.32, 0.85];
const HEADINGS = { A: -0.4, F: -0.2 };

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, pieces: Piece[]) => void} */
export function paintPieces(pen, camera, pieces) {
  const rank = (/** @type {Piece} */ { at, fallen }) =>
    camera.see(at.slice(0, 2))[1] + (camera.standing ? 0 : (at[2] ?? 0)) - fallen;
  for (const piece of pieces.toSorted((a, b) => rank(a) - rank(b))) {
    const [x, y, scale] = camera.see(piece.at);
    const reach = 40 * scale;
    if (piece.alpha <= 0 || x < -reach || y < -reach || x > camera.width + reach || y > camera.height + reach) continue;
    pen.globalAlpha = piece.alpha;
    (camera.standing ? paintModel : paintCounter)(pen, camera, piece, piece.kind === "A" ? "A" : "F");
  }
  pen.globalAlpha = 1;
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, piece: Piece, kind: "A" | "F") => void} */
function paintCounter(pen, camera, { power, at, size, fallen }, kind) {
  const { outline, emblem } = COUNTERS[kind];
  const { colour } = POWERS[power];
  camera.lay(pen, at, () => {
    const grown = size * (1 - 0.2 * fallen) * clamp(0.55 / camera.scale, 1, 1.3);
    pen.scale(grown, grown);
    pen.translate(1, 2.4);
    pen.fillStyle = "#00000066";
    pen.fill(outline);
    pen.translate(-1, -2.4);
    pen.rotate(0.5 * fallen);
    const gloss = pen.createLinearGradient(0, -14, 0, 14);
    gloss.addColorStop(0, mix(colour, "#ffffff", 0.35));
    gloss.addColorStop(1, mix(colour, INK, 0.08));
    pen.fillStyle = gloss;
    pen.fill(outline);
    pen.lineWidth = 1.7 + 1.6 * fallen;
    pen.strokeStyle = mix(INK, ALARM, fallen);
    pen.stroke(outline);
    pen.fillStyle = INK;
    pen.fill(emblem);
  });
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, piece: Piece, kind: "A" | "F") => void} */
function paintModel(pen, camera, { power, at, size, fallen }, kind) {
  const [east, south, height = 0] = at;
  camera.lay(pen, [east + 3, south - 1], () => {
    pen.rotate(HEADINGS[kind]);
    pen.beginPath();
    pen.ellipse(0, 0, kind === "A" ? 17 : 23, kind === "A" ? 15 : 10, 0, 0, 2 * Math.PI);
    pen.fillStyle = fallen > 0.5 ? `${ALARM}b3` : "#00000052";
    pen.fill();
  });

  const [roll, heading] = [-1.25 * fallen, HEADINGS[kind]];
  /** @type {(point: Spot) => Spot} */
  const turn = ([x, y, z]) => {
    const side = y * Math.cos(roll) + z * Math.sin(roll);
    const up = z * Math.cos(roll) - y * Math.sin(roll);
    return [x * Math.cos(heading) - side * Math.sin(heading), x * Math.sin(heading) + side * Math.cos(heading), up];
  };
  const see = (/** @type {Spot} */ point) => {
    const [x, y, z] = turn(point);
    return camera.see([east + x * size, south + y * size, height + z * size + 7 * fallen]);
  };

  // Each part is convex and they are listed from back to front, so the faces that look at us are all that we need.
  for (const { faces, dark } of MODELS[kind]) {
    const colour = mix(POWERS[power].colour, INK, dark);
    const seen = faces.flatMap(({ corners, normal }) => {
      const pixels = corners.map(see);
      if (!facesUs(pixels)) return [];
      const path = new Path2D();
      for (const [x, y] of pixels) path.lineTo(x, y);
      path.closePath();
      return [{ path, lit: turn(normal).reduce((sum, part, axis) => sum + part * LIGHT[axis], 0) }];
    });
    const outline = new Path2D();
    for (const { path } of seen) outline.addPath(path);
    pen.strokeStyle = INK;
    pen.lineWidth = clamp(camera.scale, 1.2, 2.2);
    pen.stroke(outline);
    pen.fillStyle = mix(colour, INK, 0.2);
    pen.fill(outline);
    for (const { path, lit } of seen) {
      pen.fillStyle = lit > 0.55 ? mix(colour, "#ffffff", (lit - 0.55) * 0.7) : mix(colour, INK, (0.55 - lit) * 0.45);
      pen.fill(path);
    }
  }
}

/** @param {number[][]} pixels */
function facesUs([a, b, c]) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) > 0;
}
