/** A nuclear exchange on the map: which city each warhead flies at, when it lands, and how that looks. */

import { faded } from "longgame/canvas.js";
import { clamp, during } from "longgame/motion.js";
import { HOMELANDS } from "stages/brink/atlas.js";
import { INK, shouted } from "stages/brink/beam.js";

/** @import { Chart } from "stages/brink/chart.js" */
/** @import { Picture, Table } from "stages/brink/types" */

/**
 * @typedef {object} Flight Its times are shares of the event's length.
 * @property {{ owner: string, target: string, card: string, stopped: boolean }} warhead
 * @property {number} aim the city's place in its nation's list
 * @property {number[]} destroys
 * @property {number} leaves
 * @property {number} lands
 */

/** @type {Record<string, number>} */
export const BLASTS = { first_strike: 5, strategic_bomber: 5, ballistic_sub: 4, missile_silo: 4 };

const FLIGHT = 0.42;
const FALLOUT_FALLS = 0.85;
/** How far along its arc a shield meets a warhead. */
const INTERCEPT = 0.82;

/** The rules count cities and name none, so the warheads work back through the target's list. @param {Table} table */
function flightsOf({ strike }) {
  const left = { ...strike?.cities };
  /** @type {Flight["warhead"][]} */
  const warheads = strike?.data.warheads ?? [];
  return warheads.map((warhead, index) => {
    const standing = left[warhead.target];
    if (!warhead.stopped) left[warhead.target] = Math.max(0, standing - BLASTS[warhead.card]);
    const destroys = Array.from({ length: standing - left[warhead.target] }, (_, count) => standing - 1 - count);
    const leaves = (0.36 * (index + 0.5)) / warheads.length;
    return { warhead, aim: Math.max(0, standing - 1), destroys, leaves, lands: leaves + FLIGHT };
  });
}

/** @param {Picture} picture */
const clockOf = ({ event, progress }) => (event?.event === "struck" ? progress : 1);

/** @type {(picture: Picture, role: string) => number} */
export function citiesStanding(picture, role) {
  const { table } = picture;
  if (!table.strike || clockOf(picture) >= FALLOUT_FALLS) return table.nations[role].cities;
  const landed = flightsOf(table).filter(({ warhead, lands }) => warhead.target === role && lands <= clockOf(picture));
  return landed.reduce((cities, { destroys }) => cities - destroys.length, table.strike.cities[role]);
}

/** How bright the first blast still is, from 0 to 1. The screen flashes once, however many follow. @param {Picture} picture */
export function glare(picture) {
  const first = flightsOf(picture.table).find(({ warhead }) => !warhead.stopped)?.lands;
  const since = first ? clockOf(picture) - first : 0;
  return during(since, 0, 0.01) * (1 - during(since, 0.01, 0.09));
}

/** @type {(chart: Chart, picture: Picture) => void} */
export function drawStrike(chart, picture) {
  const { beam, unit } = chart;
  const now = clockOf(picture);
  const flights = flightsOf(picture.table).filter(({ leaves }) => now > leaves);
  flights.forEach(({ warhead: { owner, target, card, stopped }, aim, destroys, leaves, lands }, index) => {
    const { base, patrol, colour } = HOMELANDS[owner];
    const from = chart.project(card === "ballistic_sub" ? patrol : base);
    const path = chart.arc(
      from,
      chart.city(target, aim),
      (card === "strategic_bomber" ? 0.14 : 0.3) + 0.045 * (index % 4),
    );
    const flown = clamp((now - leaves) / FLIGHT, 0, 1) * (stopped ? INTERCEPT : 1);
    const [head, since] = [path(flown), during(now, lands, lands + 0.2)];
    beam.ring(from, 4 * unit, colour);
    beam.line(chart.stretch(path, 0, flown), faded(colour, 1 - 0.25 * since), 2 * unit, stopped && since ? [3, 6] : []);
    if (now < lands) {
      beam.line(chart.stretch(path, Math.max(0, flown - 0.07), flown), INK.bright, 3 * unit);
      beam.glow(head, 16 * unit, INK.bright, 0.9);
    } else if (stopped) {
      beam.line([chart.project(HOMELANDS[target].base), head], HOMELANDS[target].colour, unit);
      beam.ring(head, (6 + 22 * since) * unit, faded(INK.bright, 1 - since));
      beam.ring(head, 8 * unit, HOMELANDS[target].colour, INK.glass);
      beam.cross(head, 3.5 * unit, INK.bright);
    } else {
      beam.ring(head, (8 + 70 * since) * unit, faded(INK.bright, 1 - since), undefined, 2);
      for (const city of new Set([aim, ...destroys])) {
        beam.glow(chart.city(target, city), (30 - 10 * since) * unit, "#ff6a24", 0.8 - 0.35 * since);
        beam.glow(chart.city(target, city), 13 * unit, "#fffbe8", 1 - since);
      }
    }
  });
  if (unit < 0.7) return;
  for (const { warhead, aim, destroys, lands } of flights) {
    const [x, y] = chart.city(warhead.target, aim);
    if (now >= lands && destroys.length)
      beam.tag(shouted(HOMELANDS[warhead.target].cities[aim][0]), [x, y + 17], 10.5, INK.warning);
  }
}
