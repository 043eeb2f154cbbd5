/** Paints a tableau over the ground: highlights, arrows, pieces, marks and tags. */

import { clamp } from "longgame/motion.js";
import { MAP } from "stages/diplomacy/atlas.js";
import { ALARM } from "stages/diplomacy/deeds.js";
import { INK } from "stages/diplomacy/ground.js";
import { along, mix, shorten, stretch } from "stages/diplomacy/motion.js";
import { paintPieces } from "stages/diplomacy/pieces.js";

/** @import { Camera } from "stages/diplomacy/camera.js" */
/** @import { Arrow, Mark, Tableau, Tag, Wash } from "stages/diplomacy/types" */

const LINES = {
  move: { width: 5, dash: [], head: 14 },
  retreat: { width: 4, dash: [5, 7], head: 12 },
  support: { width: 2.6, dash: [5, 6], head: 0 },
  convoy: { width: 2.2, dash: [0.1, 5.5], head: 8 },
  post: { width: 3, dash: [0.1, 8], head: 0 },
};

/** @type {(corners: number, reach: (corner: number) => number) => Path2D} */
function star(corners, reach) {
  const path = new Path2D();
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * (corner + 0.5)) / corners;
    path.lineTo(reach(corner) * Math.cos(angle), reach(corner) * Math.sin(angle));
  }
  path.closePath();
  return path;
}

/** Each has a radius of 1. Those that are `upright` face the camera above the pieces; the rest lie under them. */
const SHAPES = {
  ring: { path: star(40, () => 1), width: 3, upright: false },
  guard: { path: star(8, () => 1), width: 2.2, upright: false },
  waves: { path: star(72, (corner) => 1 + 0.09 * Math.sin((corner * Math.PI) / 3)), width: 2.2, upright: false },
  cross: { path: new Path2D("M-1 -1L1 1M1 -1L-1 1"), width: 3, upright: true },
  burst: { path: star(18, (corner) => (corner % 2 ? 0.45 : 1)), width: 0, upright: true },
  envelope: { path: new Path2D("M-1 -.7H1V.7H-1ZM1 -.7L0 .15L-1 -.7"), width: 0, upright: true },
};

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, tableau: Tableau) => void} */
export function paintTableau(pen, camera, { washes, arrows, marks, pieces, tags }) {
  pen.lineCap = "round";
  pen.lineJoin = "round";
  for (const wash of washes) paintWash(pen, camera, wash);
  for (const mark of marks) if (!SHAPES[mark.shape].upright) paintMark(pen, camera, mark);
  for (const arrow of arrows) if (arrow.style !== "post") paintArrow(pen, camera, arrow);
  paintPieces(pen, camera, pieces);
  for (const arrow of arrows) if (arrow.style === "post") paintArrow(pen, camera, arrow);
  for (const tag of tags) paintTag(pen, camera, tag);
  for (const mark of marks) if (SHAPES[mark.shape].upright) paintMark(pen, camera, mark);
  pen.globalAlpha = 1;
}

/**
 * A coloured line with a dark edge, which shows on any land or water.
 * @type {(pen: CanvasRenderingContext2D, path: Path2D, colour: string, width: number, edge: number) => void}
 */
function edged(pen, path, colour, width, edge) {
  pen.strokeStyle = INK;
  pen.lineWidth = width + edge;
  pen.stroke(path);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, wash: Wash) => void} */
function paintWash(pen, camera, { province, colour, alpha }) {
  const outline = camera.trace(MAP.provinces[province].rings);
  pen.fillStyle = mix(colour, "#ffffff", 0.25);
  pen.globalAlpha = 0.3 * alpha;
  pen.fill(outline, "evenodd");
  pen.globalAlpha = alpha;
  edged(pen, outline, mix(colour, "#ffffff", 0.45), 2, 1.6);
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, arrow: Arrow) => void} */
function paintArrow(pen, camera, { style, path, colour, grown, alpha, failed }) {
  if (grown <= 0) return;
  const { width, dash, head } = LINES[style];
  const scale = clamp(camera.see(path[0])[2], 0.45, 4) ** 0.8;
  const drawn = stretch(path, grown);
  const pixels = drawn.map((spot) => camera.see(spot));
  const shaft = shorten(pixels, head * scale * 0.8);
  const line = (/** @type {number[][]} */ points) => new Path2D(`M${points.map(([x, y]) => `${x} ${y}`).join("L")}`);
  const bright = failed ? mix(colour, INK, 0.3) : mix(colour, "#ffffff", 0.15);

  pen.globalAlpha = alpha;
  pen.setLineDash(dash.map((length) => length * scale));
  if (camera.standing) {
    pen.strokeStyle = "#00000038";
    pen.lineWidth = width * scale;
    pen.stroke(line(drawn.map(([x, y]) => camera.see([x, y]))));
  }
  edged(pen, line(shaft), bright, width * scale * (failed ? 0.65 : 1), 2.2 * scale);
  pen.setLineDash([]);

  const [[x, y], [baseX, baseY]] = [along(pixels, 1), along(shaft, 1)];
  const tip = new Path2D();
  if (head) {
    const [dx, dy] = [x - baseX, y - baseY];
    tip.addPath(new Path2D("M0 0L-1.25 .68L-1 0L-1.25 -.68Z"), new DOMMatrix([dx, dy, -dy, dx, x, y]));
  } else if (style === "support") tip.arc(x, y, 3.6 * scale, 0, 2 * Math.PI);
  pen.strokeStyle = INK;
  pen.lineWidth = 2.2 * scale;
  pen.stroke(tip);
  pen.fillStyle = bright;
  pen.fill(tip);
  if (failed) paintMark(pen, camera, { shape: "cross", at: along(path, 0.6), colour: ALARM, radius: 4.5, alpha });
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, mark: Mark) => void} */
function paintMark(pen, camera, { shape, at, colour, radius, alpha }) {
  const { path, width, upright } = SHAPES[shape];
  const paint = () => {
    pen.scale(radius, radius);
    if (width) return edged(pen, path, mix(colour, "#ffffff", 0.15), width / radius, 2 / radius);
    pen.fillStyle = mix(colour, "#ffffff", 0.55);
    pen.fill(path);
    pen.strokeStyle = shape === "burst" ? ALARM : INK;
    pen.lineWidth = 1.6 / radius;
    pen.stroke(path);
  };
  pen.globalAlpha = alpha;
  if (!upright) return camera.lay(pen, at, paint);
  const [x, y, scale] = camera.see(at);
  pen.save();
  pen.transform(scale ** 0.8, 0, 0, scale ** 0.8, x, y);
  paint();
  pen.restore();
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, tag: Tag) => void} */
function paintTag(pen, camera, { text, at, colour, alpha }) {
  const [x, y] = camera.see(at);
  const size = clamp(camera.width / 70, 11, 18);
  pen.font = `700 ${size}px system-ui, "Liberation Sans", sans-serif`;
  const width = pen.measureText(text).width + size * 1.2;
  const plate = new Path2D(`M${x} ${y}l${-size / 3} ${size * 0.6}h${size / 1.5}Z`);
  plate.roundRect(x - width / 2, y + size * 0.55, width, size * 1.6, size / 3);
  pen.globalAlpha = alpha;
  pen.strokeStyle = INK;
  pen.lineWidth = 3;
  pen.stroke(plate);
  pen.fillStyle = colour;
  pen.fill(plate);
  pen.fillStyle = INK;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, x, y + size * 1.4);
}
