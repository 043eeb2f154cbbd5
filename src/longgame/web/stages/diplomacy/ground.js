/** Paints the board itself: water, land in its owners' colours, borders, centres and names. */

import { clamp } from "longgame/motion.js";
import { MAP, POWERS } from "stages/diplomacy/atlas.js";
import { mix } from "stages/diplomacy/motion.js";

/** @import { Camera } from "stages/diplomacy/camera.js" */
/** @import { Province, Situation } from "stages/diplomacy/types" */

export const INK = "#1d1a16";
const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, "Liberation Serif", serif';

const DEEP = "#16303f";
const SHOALS = ["#1a394a", "#204557"];
const PARCHMENT = "#cfc4a1";
/** Land is duller than the pieces and arrows of the same power, so that they stand out on it. */
const UNDERCOAT = "#9d9a93";
const WASTE = "#4c5852";
const BRASS = "#b9975b";

const RIM = 16;
const THICKNESS = 26;
const CLIFF = 3.5;
const COMPASS = [90, 395];

const LANDS = Object.entries(MAP.provinces).filter(([, province]) => !province.sea);

/**
 * The colour of each province on land, `share` of the way from some owners to others.
 * @param {Situation["owners"]} before
 * @param {Situation["owners"]} after
 * @param {number} share
 */
export function tints(before, after, share) {
  /** @type {(power: string | undefined, province: Province) => string} */
  const tint = (power, { center }) => (power ? mix(UNDERCOAT, POWERS[power].colour, center ? 0.5 : 0.29) : PARCHMENT);
  return LANDS.map(([code, province]) => mix(tint(before[code], province), tint(after[code], province), share));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {string[]} colours What `tints` gave.
 */
export function paintGround(pen, camera, colours) {
  /** @type {(path: Path2D, colour: string) => void} */
  const fill = (path, colour) => {
    pen.fillStyle = colour;
    pen.fill(path, "evenodd");
  };
  // A line of a pixel or less is many times quicker to draw without a GPU, so weight comes from the colour.
  /** @type {(path: Path2D, colour: string, width?: number) => void} */
  const stroke = (path, colour, width = 1) => {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke(path);
  };

  if (camera.standing) paintFrame(pen, camera);
  fill(camera.trace([rectangle(0)]), DEEP);
  for (const [band, rings] of MAP.shoals.entries()) fill(camera.trace(rings), SHOALS[band]);
  stroke(camera.trace(MAP.graticule, { open: true }), "#ffffff0d");
  pen.setLineDash([5, 4]);
  stroke(camera.trace(MAP.seaBorders, { open: true }), "#9cc4d699");
  pen.setLineDash([]);
  paintCompass(pen, camera);
  if (camera.standing) fill(camera.trace(MAP.land, { z: -CLIFF }), "#0c1a21");

  const outlines = LANDS.map(([, province]) => camera.trace(province.rings));
  const impassable = camera.trace(MAP.impassable);
  fill(impassable, WASTE);
  for (const [index, outline] of outlines.entries()) fill(outline, colours[index]);
  for (const outline of [impassable, ...outlines]) stroke(outline, `${INK}8c`);
  stroke(camera.trace(MAP.canals, { open: true }), SHOALS[1], 2.2 * camera.scale);

  for (const [, { center }] of LANDS) if (center) camera.lay(pen, center, () => paintCenter(pen));
  paintNames(pen, camera);
  stroke(camera.trace([rectangle(0)]), `${BRASS}99`);
}

/** @param {number} margin */
function rectangle(margin) {
  const [east, south] = [MAP.width + margin, MAP.height + margin];
  return [-margin, -margin, east, -margin, east, south, -margin, south];
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera) => void} */
function paintFrame(pen, camera) {
  const rim = rectangle(RIM);
  pen.fillStyle = "#00000059";
  pen.fill(camera.trace([rectangle(RIM * 2)], { z: -THICKNESS }));
  for (let corner = 0; corner < rim.length; corner += 2) {
    const [a, b] = [corner, (corner + 2) % rim.length].map((at) => rim.slice(at, at + 2));
    pen.beginPath();
    for (const [x, y] of [a, b, [...b, -THICKNESS], [...a, -THICKNESS]].map((spot) => camera.see(spot)))
      pen.lineTo(x, y);
    pen.fillStyle = a[1] === b[1] ? "#38241a" : "#2b1b13";
    pen.fill();
  }
  pen.fillStyle = "#5a3b26";
  pen.fill(camera.trace([rim]));
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera) => void} */
function paintCompass(pen, camera) {
  camera.lay(pen, COMPASS, () => {
    pen.rotate(0.42); // North, where the meridians lean.
    pen.strokeStyle = `${BRASS}66`;
    pen.stroke(new Path2D("M27 0A27 27 0 1 1 27 -0.01M31 0A31 31 0 1 1 31 -0.01"));
    for (const [length, start] of [
      [26, 0.5],
      [44, 0],
    ]) {
      for (let quarter = start; quarter < 4; quarter++) {
        pen.save();
        pen.rotate((quarter * Math.PI) / 2);
        pen.fillStyle = `${BRASS}b3`;
        pen.fill(new Path2D(`M0 0L5 -5L0 ${-length}Z`));
        pen.fillStyle = `${BRASS}4d`;
        pen.fill(new Path2D(`M0 0L-5 -5L0 ${-length}Z`));
        pen.restore();
      }
    }
  });
}

/** @param {CanvasRenderingContext2D} pen */
function paintCenter(pen) {
  for (const [radius, colour] of /** @type {const} */ ([
    [5.8, INK],
    [4.5, "#fffaf0"],
    [2.4, INK],
  ])) {
    pen.beginPath();
    pen.arc(0, 0, radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  }
}

/**
 * Names grow more slowly than the map, so a closer look turns codes into full names.
 * @type {(pen: CanvasRenderingContext2D, camera: Camera) => void}
 */
function paintNames(pen, camera) {
  const size = clamp(12.5 / camera.scale ** 0.55, 8, 14);
  if (size * camera.scale < 6) return;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const [code, { name, sea, label, room }] of Object.entries(MAP.provinces)) {
    pen.font = `${sea ? "italic" : "600"} 12px ${SERIF}`;
    const fits = (pen.measureText(name).width * size) / 12 <= room + (sea ? 14 : 4);
    pen.fillStyle = sea ? "#a3c6d6" : `${INK}d9`;
    camera.lay(pen, label, () => {
      const shrink = (size / 12) * (fits ? 1 : 0.88);
      pen.scale(shrink, shrink);
      pen.fillText(fits ? name : code, 0, 0.5);
    });
  }
}
