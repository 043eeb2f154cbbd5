/** The middle layer of the map: units, cities and their names. */

import { faded } from "longgame/canvas.js";
import { DETAIL } from "stages/civ/terrain.js";

/** @import { City, Point, Unit, World } from "stages/civ/types" */
/** @import { View } from "stages/civ/view.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const DARK = "#0d1117";
export const FONT = `Inter, system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif`;

const UNIT_HEALTH = 100;
const CITY_HEALTH = 200;
const STAR = "M0-10L2.9-3.5L9.5-3.1L4.6 1.5L5.9 8.1L0 4.8L-5.9 8.1L-4.6 1.5L-9.5-3.1L-2.9-3.5Z";

/** By the first pattern that a unit's id fits. Drawings are strokes on a square from -10 to 10. @type {[string, RegExp, string][]} */
const EMBLEMS = [
  ["civilian", /SETTLER/, "M-4 8V-8L7-4L-4 0"],
  ["civilian", /BUILDER|MILITARY_ENGINEER/, "M-6 7L3-3M-1-7L7 1"],
  ["civilian", /TRADER/, "M-7-3H7L3-7M7 3H-7L-3 7"],
  ["civilian", /MISSIONARY|APOSTLE|INQUISITOR/, "M0-8Q9 3 0 8Q-9 3 0-8Z"],
  ["civilian", /GREAT_|ROCK_BAND/, "M0-8L2-2L8 0L2 2L0 8L-2 2L-8 0L-2-2Z"],
  ["civilian", /SPY|MEDIC|BATTERING|ANTIAIR|MOBILE_SAM/, "M0-6V6M-6 0H6"],
  ["recon", /SCOUT|SKIRMISHER|RANGER|SPEC_OPS|HIGHLANDER/, "M-8 0Q0-9 8 0Q0 9-8 0ZM0 0h.1"],
  ["air", /BIPLANE|FIGHTER|BOMBER/, "M0-8V7M-8 2L0-3L8 2M-3 8H3"],
  [
    "sea",
    /GALLEY|CARAVEL|IRONCLAD|DESTROYER|REME|FRIGATE|SHIP|CRUISER|PRIVATEER|SUBMARINE|ZEVEN|MINAS|_NAU/,
    "M-8 3L-4 7H4L8 3ZM-1 3V-8L5-1H-1",
  ],
  ["siege", /CATAPULT|TREBUCHET|BOMBARD|ARTILLERY/, "M-6 4a3 3 0 1 0 6 0a3 3 0 1 0-6 0M-6-1L7-6M0 5L6 7"],
  ["ranged", /SLINGER|ARCHER|CROSSBOW|CANNON|MACHINE_GUN|HWACHA/, "M-2-8Q8 0-2 8ZM-8 0H8"],
  ["spear", /SPEAR|PIKE|AT_CREW|MODERN_AT/, "M-7 7L7-7M1-6L7-7L6-1"],
  [
    "mounted",
    /HORSE|COURSER|CAVALRY|HELICOPTER|CHARIOT|KNIGHT|CUIRASS|TANK|ARMOR|RAIDER|HETAIROI|CART|MOUNTIE/,
    "M-6 7H-3Q-10-7 0-7Q10-7 3 7H6",
  ],
  ["melee", /./, "M-7 7L7-7M-6 0L0 6"],
];

/** @param {string} kind */
export function emblemOf(kind) {
  const [arm, , drawing] = EMBLEMS.find(([, pattern]) => pattern.test(kind)) ?? EMBLEMS[0];
  return { arm, drawing };
}

/** @type {(pen: Pen, middle: Point, radius: number, face: string, edge: string, width: number) => void} */
function disc(pen, [x, y], radius, face, edge, width) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: face, strokeStyle: edge, lineWidth: width });
  pen.fill();
  pen.stroke();
}

/** @type {(pen: Pen, middle: Point, radius: number, drawing: string, colour: string, filled?: boolean) => void} */
function emblem(pen, [x, y], radius, drawing, colour, filled) {
  pen.save();
  pen.transform(radius / 13, 0, 0, radius / 13, x, y);
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 2.4 });
  if (filled) pen.fill(new Path2D(drawing));
  else pen.stroke(new Path2D(drawing));
  pen.restore();
}

/** @type {(pen: Pen, middle: Point, width: number, share: number) => void} */
function healthBar(pen, [x, y], width, share) {
  if (share >= 1) return;
  pen.fillStyle = DARK;
  pen.fillRect(x - width / 2 - 1, y - 2.5, width + 2, 5);
  pen.fillStyle = share > 0.5 ? "#e9c75c" : "#f2564f";
  pen.fillRect(x - width / 2, y - 1.5, width * share, 3);
}

/** Soldiers are solid and the others hollow. @type {(pen: Pen, view: View, unit: Unit, inCity: boolean) => void} */
function drawUnit(pen, view, { place, kind, health, owner }, inCity) {
  const { size } = view;
  const { arm, drawing } = emblemOf(kind);
  const [[x, y], civilian] = [view.pixel(place), arm === "civilian"];
  const [face, ink] = civilian ? [DARK, owner.colour] : [owner.colour, DARK];
  if (size < DETAIL)
    return inCity ? undefined : disc(pen, [x, y], size * (civilian ? 0.15 : 0.22), face, ink, size / 16);
  const [across, down] = inCity ? [civilian ? -0.36 : 0.36, 0.26] : civilian ? [-0.14, 0.12] : [0.04, -0.02];
  const [middle, radius] = [
    [x + across * size, y + down * size],
    Math.min(17, size * (inCity || civilian ? 0.23 : 0.31)),
  ];
  disc(pen, middle, radius, face, ink, 1.5);
  emblem(pen, middle, radius, drawing, ink);
  healthBar(pen, [middle[0], middle[1] + radius + 2], 1.8 * radius, health / UNIT_HEALTH);
}

/** @type {(view: View, city: City) => number} */
const radiusOf = ({ size }, { row }) => Math.min(22, 1 + size * (row[5] ? 0.42 : 0.3));

/** An original capital has a star. @type {(pen: Pen, view: View, city: City) => void} */
function drawCity(pen, view, city) {
  const [[x, y], radius] = [view.pixel(city.place), radiusOf(view, city)];
  const [, , , health, walls, capital] = city.row;
  disc(pen, [x, y], radius + 1, DARK, DARK, 1);
  disc(pen, [x, y], radius - 0.5, city.owner.colour, "#ffffff", radius / (walls ? 6 : 14));
  if (capital) emblem(pen, [x, y], radius, STAR, DARK, true);
  else if (view.size >= DETAIL) emblem(pen, [x, y], radius, "M-8 6V-2H-4V6ZM-3 6V-8H3V6ZM4 6V-4H8V6Z", DARK, true);
  healthBar(pen, [x, y + radius + 3], 2.4 * radius, (health ?? CITY_HEALTH) / CITY_HEALTH);
}

/** Capitals and great cities are named first, and the rest where there is room. @type {(pen: Pen, view: View, cities: City[], units: Unit[]) => void} */
function drawNames(pen, view, cities, units) {
  const troops = units.map(({ place }) => [...view.pixel(place), 0.2 * view.size, 0.2 * view.size]);
  const weight = (/** @type {City} */ { row, owner }) => (row[5] ? 100 : 0) + (owner.major ? 50 : 0) + (row[2] ?? 0);
  const close = view.size >= DETAIL;
  const discs = cities.map((city) => [...view.pixel(city.place), radiusOf(view, city), radiusOf(view, city)]);
  /** @type {number[][]} */
  const names = [];
  pen.textAlign = "center";
  for (const city of cities.toSorted((one, other) => weight(other) - weight(one))) {
    const [, name, population, , , capital] = city.row;
    if (!capital && view.size < 9) continue;
    const type = Math.min(15, 7.5 + view.size / 5) + (capital ? 1.5 : 0);
    const words = close && population ? `${name}  ${population}` : name;
    pen.font = `${capital ? 700 : 500} ${type}px ${FONT}`;
    const [[x, y], halfW, halfH] = [view.pixel(city.place), pen.measureText(words).width / 2 + 4, type * 0.68];
    const rise = radiusOf(view, city) + halfH + 1;
    const taken = capital ? names : [...names, ...discs];
    /** @type {(boxes: number[][], at: number) => boolean} */
    const covers = (boxes, at) =>
      boxes.some(([a, b, w, h]) => Math.abs(a - x) < w + halfW && Math.abs(b - at) < h + halfH);
    const levels = [y - rise, y + rise].filter((at) => !covers(taken, at));
    const level = levels.find((at) => !covers(troops, at)) ?? levels.at(0);
    if (level === undefined) continue;
    names.push([x, level, halfW, halfH]);
    pen.beginPath();
    pen.roundRect(x - halfW, level - halfH, 2 * halfW, 2 * halfH, 4);
    pen.fillStyle = faded(DARK, capital || close ? 0.85 : 0.6);
    pen.fill();
    pen.fillStyle = capital ? city.owner.colour : "#ece7dc";
    pen.fillText(words, x, level + 0.5);
  }
}

/** @type {(pen: Pen, view: View, world: World) => void} */
export function drawPieces(pen, view, { cities, units }) {
  const shows = (/** @type {{ place: number }} */ { place }) => {
    const [x, y] = view.pixel(place);
    return x > -80 && x < view.w + 80 && y > -50 && y < view.h + 50;
  };
  const [towns, settled] = [cities.filter(shows), new Set(cities.map(({ place }) => place))];
  for (const city of towns) drawCity(pen, view, city);
  for (const unit of units.filter(shows)) drawUnit(pen, view, unit, settled.has(unit.place));
  drawNames(
    pen,
    view,
    towns,
    units.filter(({ place }) => !settled.has(place)),
  );
}
