/** How a tile looks. Each is drawn on a hex 100 wide, with its middle at the origin. */

import { trace } from "longgame/canvas.js";
import { CORNERS } from "stages/civ/view.js";

/** @import { Tile } from "stages/civ/types" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const OCEAN = "#112a3d";

/** @type {Record<string, string>} */
const GROUNDS = {
  TERRAIN_OCEAN: OCEAN,
  TERRAIN_COAST: "#1a4059",
  TERRAIN_GRASS: "#4d6b47",
  TERRAIN_PLAINS: "#73764b",
  TERRAIN_DESERT: "#a8946a",
  TERRAIN_TUNDRA: "#70766c",
  TERRAIN_SNOW: "#b4bfc4",
  TERRAIN_MOUNTAIN: "#575852",
};

/** A civilization's own kind of district has the colour of the one that it replaces. @type {[RegExp, string][]} */
const DISTRICTS = [
  [/CAMPUS|SEOWON/, "#5cb8f2"],
  [/HOLY/, "#f2f0e6"],
  [/THEATER/, "#cf7be8"],
  [/COMMERCIAL|SUGUBA/, "#f2cf4e"],
  [/HARBOR/, "#4fd0c4"],
  [/INDUSTRIAL/, "#ec8d3f"],
  [/ENCAMPMENT|AERODROME/, "#dc5252"],
  [/SPACEPORT/, "#ffffff"],
  [/./, "#b3b7a8"],
];

/** Below this width in pixels, resources and improvements would only be specks. */
export const DETAIL = 22;

/** @param {Tile | undefined} tile */
export const isWater = (tile) => tile?.terrain === "TERRAIN_OCEAN" || tile?.terrain === "TERRAIN_COAST";

/** @type {(pen: Pen, drawing: string, face: string | null, edge?: string, width?: number) => void} */
function shape(pen, drawing, face, edge, width = 4) {
  const path = new Path2D(drawing);
  Object.assign(pen, { fillStyle: face, strokeStyle: edge, lineWidth: width });
  if (face) pen.fill(path);
  if (edge) pen.stroke(path);
}

/** @type {(pen: Pen, spots: number[][], draw: () => void) => void} Each spot is x, y and a scale. */
function scatter(pen, spots, draw) {
  for (const [x, y, scale = 1] of spots) {
    pen.save();
    pen.transform(scale, 0, 0, scale, x, y);
    draw();
    pen.restore();
  }
}

/** @type {(pen: Pen, colour: string, scale?: number) => void} */
export function drawHex(pen, colour, scale = 1) {
  pen.beginPath();
  trace(
    pen,
    CORNERS.map(([x, y]) => [100 * scale * x, 100 * scale * y]),
  );
  pen.closePath();
  pen.fillStyle = colour;
  pen.fill();
}

const GROVE = [
  [-4, -20, 0.9],
  [-24, 2, 0.85],
  [22, -2],
  [0, 22, 1.05],
];

/** @type {Record<string, (pen: Pen) => void>} */
const FEATURES = {
  FEATURE_FOREST: (pen) =>
    scatter(pen, GROVE, () => {
      shape(pen, "M0-22L14 14H-14Z", "#223f2e");
      shape(pen, "M0-22L-1 14H-14Z", "#33593b");
    }),
  FEATURE_JUNGLE: (pen) =>
    scatter(pen, GROVE, () => {
      shape(pen, "M-16 2a16 14 0 1 0 32 0a16 14 0 1 0-32 0", "#214a2c");
      shape(pen, "M-14-2a11 9 0 1 0 22 0a11 9 0 1 0-22 0", "#37703a");
    }),
  FEATURE_MARSH: (pen) =>
    scatter(pen, GROVE, () => shape(pen, "M-13 8H13M0 6V-8M-4 6L-8-4M4 6L8-4", null, "#78b0a0", 3)),
  FEATURE_FLOODPLAINS: (pen) => drawHex(pen, "#5f8f4a99", 0.9),
  FEATURE_OASIS: (pen) => shape(pen, "M-24 4a24 15 0 1 0 48 0a24 15 0 1 0-48 0", "#4a9ec4", "#4d7d42", 9),
  FEATURE_REEF: (pen) => scatter(pen, GROVE, () => shape(pen, "M-9 3Q0-9 9 3", null, "#4f9c9e", 5)),
};

/**
 * The bare land. `variant` shades and mirrors it, so that a plain is not one flat colour.
 * @type {(pen: Pen, tile: Tile, variant: number, size: number) => void}
 */
export function drawGround(pen, tile, variant, size) {
  // It overlaps its neighbours by a pixel, so that no seam shows.
  const scale = 1 + 1.6 / size;
  drawHex(pen, GROUNDS[tile.terrain] ?? "#555555", scale);
  if (tile.terrain === "TERRAIN_OCEAN") return;
  drawHex(
    pen,
    isWater(tile) ? ["#0000", "#ffffff03", "#00000008"][variant] : ["#0000", "#ffffff09", "#0000000f"][variant],
    scale,
  );
  if (variant === 1) pen.scale(-1, 1);
  if (tile.hills) {
    scatter(
      pen,
      [
        [-13, -6, 0.9],
        [11, 20],
      ],
      () => {
        shape(pen, "M-30 0Q0-44 30 0Z", "#ffffff1f");
        shape(pen, "M0-22Q15-22 30 0H6Q10-12 0-22Z", "#0000003d");
      },
    );
  }
  if (variant === 1 && tile.terrain === "TERRAIN_MOUNTAIN") pen.scale(-1, 1);
  if (tile.terrain === "TERRAIN_MOUNTAIN") {
    scatter(
      pen,
      [
        [20 - 20 * variant, -8, 0.65],
        [4 * variant - 4, 6],
      ],
      () => {
        shape(pen, "M0-44L42 28H-42Z", "#3b3c3d");
        shape(pen, "M0-44L7-8L-3 8L4 28H-42Z", "#8b8880");
        shape(pen, "M0-44L14-20L5-24L-2-15L-7-23L-15-18Z", "#e8ebea");
      },
    );
  }
}

/** What grows on the land, and can be cleared. @type {(pen: Pen, feature: string, variant: number) => void} */
export function drawFeature(pen, feature, variant) {
  if (variant === 1) pen.scale(-1, 1);
  FEATURES[feature]?.(pen);
}

/** What `drawWorks` goes by. Empty if it would draw nothing. @type {(tile: Tile, size: number) => string} */
export function worksOf({ district, wonder, landmark, fallout, pillaged, improvement, resource }, size) {
  const details = size >= DETAIL ? [improvement, resource && "resource", pillaged && "pillaged"] : [];
  const works = [district, wonder && "wonder", landmark, fallout && "fallout", ...details].filter(Boolean).join();
  return works && `${works}${size >= DETAIL}`;
}

/** What has been built on the land, or found there. @type {(pen: Pen, tile: Tile, size: number) => void} */
export function drawWorks(pen, { district, wonder, landmark, fallout, pillaged, improvement, resource }, size) {
  if (size >= DETAIL) {
    if (improvement === "IMPROVEMENT_FARM")
      shape(pen, "M-28-8L6-22M-24 3L18-14M-19 14L24-4M-7 22L28 7", null, "#e0cf7a88", 5);
    else if (improvement === "IMPROVEMENT_FISHING_BOATS") shape(pen, "M-16 6H16L9 15H-9ZM1 3V-17L13 3Z", "#d9d5c4cc");
    else if (/MINE|QUARRY|OIL/.test(improvement ?? ""))
      shape(pen, "M-13 14V-4L0-12L13-4V14Z", "#23211ecc", "#c4b79a", 4);
    else if (improvement) shape(pen, "M-12 13V-1L0-12L12-1V13Z", "#d9c9a0cc", "#23211e88", 3);
    if (resource && !district) shape(pen, "M0 23L10 34L0 45L-10 34Z", "#f5dfa0", "#1c1a14", 3);
  }
  if (district && district !== "DISTRICT_CITY_CENTER") {
    const [, colour] = DISTRICTS.find(([pattern]) => pattern.test(district)) ?? [];
    if (size >= DETAIL) drawHex(pen, "#14181dbb", 0.56);
    if (district === "DISTRICT_SPACEPORT") shape(pen, "M0-26Q9-12 8 8L16 20H-16L-8 8Q-9-12 0-26Z", "#fff");
    else if (size < DETAIL) shape(pen, "M-18 15V-3H-6V-17H7V-8H18V15Z", "#f3eedd77");
    else shape(pen, "M-18 15V-3H-8V15ZM-5 15V-17H6V15ZM9 15V-8H18V15Z", colour ?? null);
  }
  if (wonder)
    shape(
      pen,
      "M-24-8L0-26L24-8ZM-20-4h8v20h-8ZM-4-4h8v20h-8ZM12-4h8v20h-8ZM-25 19H25V25H-25Z",
      "#ffe08a",
      "#2a210c99",
      2,
    );
  if (landmark) shape(pen, "M0-22L24 18H7L0 4L-7 18H-24Z", landmark === "camp" ? "#d5383d" : "#e9d9ae", "#1c1a14", 4);
  if (pillaged && size >= DETAIL) shape(pen, "M-18-18L18 18M18-18L-18 18", null, "#ff5a3c", 7);
  if (fallout) {
    drawHex(pen, "#b8f52e66");
    shape(pen, "M0 0L-15-26H15ZM0 0H30L15 26ZM0 0H-30L-15 26Z", "#151a08cc");
  }
}
