/** The upper layer of the map: wars, the deed or call of the moment, and the tile that is pointed at. */

import { faded } from "longgame/canvas.js";
import { blend, during } from "longgame/motion.js";
import { KINDS, placesOf } from "stages/civ/attention.js";
import { DARK, FONT } from "stages/civ/pieces.js";

/** @import { Entry } from "longgame/types" */
/** @import { Point, World } from "stages/civ/types" */
/** @import { View } from "stages/civ/view.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const [HOSTILE, FRIENDLY, GRAND, PLAIN] = ["#ff5f56", "#6fe0a4", "#ffd873", "#ece7dc"];

/** A deed's label, its colour, and the milliseconds that it plays for. @type {Record<string, [string, string, number]>} */
export const DEEDS = {
  founded: ["Founded", PLAIN, 700],
  met: ["First contact", PLAIN, 600],
  friendship: ["Friendship", FRIENDLY, 500],
  alliance: ["Alliance", FRIENDLY, 1100],
  peace: ["Peace", FRIENDLY, 2000],
  denounce: ["Denounced", HOSTILE, 1100],
  war: ["War", HOSTILE, 2600],
  city_captured: ["Captured", HOSTILE, 2400],
  city_razed: ["Razed", HOSTILE, 2400],
  city_liberated: ["Liberated", FRIENDLY, 2000],
  city_revolted: ["Revolt", HOSTILE, 1600],
  city_flipped: ["Joined", PLAIN, 1600],
  wonder_built: ["Wonder", GRAND, 1300],
  religion_founded: ["New religion", GRAND, 1600],
  space_project: ["Space project", "#7fc8ff", 2000],
  nuclear_project: ["Nuclear project", HOSTILE, 2200],
  nuclear_strike: ["Nuclear strike", HOSTILE, 4000],
  nuclear_intercepted: ["Intercepted", GRAND, 3000],
  eliminated: ["Eliminated", HOSTILE, 3000],
  message: ["Message", PLAIN, 0],
};

/** Where a people is taken to be: at a capital, or else at its first known city. @type {(view: View, world: World, role: string) => Point | undefined} */
function seatOf(view, { cities }, role) {
  const own = cities.filter(({ owner }) => owner.role === role);
  const city = own.find(({ row }) => row[5]) ?? own.at(0);
  return city && view.pixel(city.place);
}

/** Strokes `share` of a bowed line, and returns its middle. @type {(pen: Pen, from: Point, to: Point, share: number) => Point} */
function bow(pen, [x, y], [toX, toY], share) {
  const lift = 0.18 * Math.hypot(toX - x, toY - y);
  const along = (/** @type {number} */ part) => [
    blend(x, toX, part),
    blend(y, toY, part) - 4 * lift * part * (1 - part),
  ];
  pen.beginPath();
  for (let step = 0; step <= 24; step++) pen.lineTo(.../** @type {[number, number]} */ (along((share * step) / 24)));
  pen.stroke();
  return along(0.5);
}

/** @type {(pen: Pen, middle: Point, words: string, colour: string) => void} */
function label(pen, [x, y], words, colour) {
  Object.assign(pen, { font: `700 14px ${FONT}`, textAlign: "center", fillStyle: colour });
  const width = pen.measureText(words).width + 16;
  pen.beginPath();
  pen.roundRect(x - width / 2, y - 12, width, 24, 12);
  pen.fill();
  pen.fillStyle = DARK;
  pen.fillText(words, x, y + 1);
}

/** @type {(pen: Pen, view: View, world: World) => void} */
export function drawWars(pen, view, world) {
  pen.save();
  Object.assign(pen, { strokeStyle: faded(HOSTILE, 0.85), lineWidth: 1.6 });
  pen.setLineDash([2, 6]);
  for (const [role, { player, wars = [] }] of Object.entries(world.board.civs ?? {})) {
    for (const foe of wars.filter((other) => other > player)) {
      const [from, to] = [role, world.people(foe).role].map((each) => seatOf(view, world, each));
      if (from && to) bow(pen, from, to, 1);
    }
  }
  pen.restore();
}

/** @type {(pen: Pen, view: View, places: number[], colour: string, alpha: number) => void} */
export function highlight(pen, view, places, colour, alpha) {
  pen.beginPath();
  for (const place of places) view.outline(pen, place, 0.92);
  Object.assign(pen, { fillStyle: faded(colour, alpha), strokeStyle: colour, lineWidth: 1.5 });
  pen.fill();
  pen.stroke();
}

/** Whether the entry shows on the map. @param {Entry} entry */
export function isMarked(entry) {
  if (entry.kind === "called") return Boolean(entry.notes);
  return entry.kind === "happened" && entry.event === "deed" && entry.data.kind in DEEDS;
}

/** The entry must be one that is marked. @type {(pen: Pen, view: View, world: World, entry: Entry, progress: number) => void} */
export function drawMoment(pen, view, world, entry, progress) {
  if (entry.kind === "called")
    highlight(pen, view, placesOf(entry, view.grid), KINDS[entry.notes?.attention].colour, blend(0.7, 0.25, progress));
  if (entry.kind !== "happened") return;

  const { kind, role, other, at, city } = entry.data;
  const [words, colour] = DEEDS[kind];
  const doer = seatOf(view, world, role);
  const scene = at ? view.pixel(view.grid.at(at[0], at[1])) : other ? seatOf(view, world, other) : doer;
  const [x, y] = scene ?? doer ?? [];
  if (x === undefined) return;

  const reach = Math.max(14, view.size) * (kind === "nuclear_strike" ? 2.6 : 1.3);
  const spread = during(progress, 0.1, 0.7);
  if (kind === "nuclear_strike") {
    const blast = pen.createRadialGradient(x, y, 0, x, y, 1 + 1.6 * reach * spread);
    ["#fffdf0", "#ffb347dd", "#ff4a1c00"].forEach((stop, index) => blast.addColorStop(index / 2, stop));
    pen.fillStyle = blast;
    pen.fillRect(0, 0, view.w, view.h);
  }
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 });
  const midway = doer && scene && other ? bow(pen, doer, scene, during(progress, 0, 0.4)) : undefined;
  for (const [radius, alpha] of [
    [reach * spread, 1],
    [reach * 3 * progress, 1 - progress],
  ]) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.strokeStyle = faded(colour, alpha);
    pen.stroke();
  }
  label(pen, (!at && midway) || [x, y - reach - 16], city ? `${words}: ${city}` : words, colour);
}
