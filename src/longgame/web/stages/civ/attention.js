/** Where a seat's attention went. The server notes each call's tiles with the code that analysis counts them by. */

import { countUpTo } from "longgame/replay.js";

/** @import { Called } from "longgame/types" */
/** @import { Annals } from "stages/civ/annals.js" */
/** @import { Heed } from "stages/civ/types" */
/** @import { Grid } from "stages/civ/view.js" */

/** The most deliberate first. @type {Record<string, { name: string, colour: string }>} */
export const KINDS = {
  deliberate_action: { name: "Acted on", colour: "#ff6b4a" },
  deliberate_scan: { name: "Scanned", colour: "#ffd84d" },
  survey: { name: "Surveyed", colour: "#5fe3c0" },
  peripheral: { name: "In passing", colour: "#7fb2ff" },
  reactive: { name: "Notified", colour: "#e08cff" },
};

/** @param {Heed["counts"]} counts */
export const strongest = (counts) => Object.keys(KINDS).find((kind) => kind in counts) ?? "peripheral";

/** @type {WeakMap<Called, number[]>} */
const read = new WeakMap();

/** A call's tiles as x, y, x, y. @param {Called} call */
export function tilesOf(call) {
  if (!read.has(call)) read.set(call, (call.notes?.tiles.match(/\d+/g) ?? []).map(Number));
  return /** @type {number[]} */ (read.get(call));
}

/** @type {(call: Called, grid: Grid) => number[]} */
export function placesOf(call, grid) {
  const tiles = tilesOf(call);
  const places = [];
  for (let index = 0; index < tiles.length; index += 2) places.push(grid.at(tiles[index], tiles[index + 1]));
  return places.filter((place) => place >= 0);
}

/**
 * The seat's calls that named tiles, over the last `span` turns up to this entry.
 * @type {(annals: Annals, role: string, at: number, span: number) => number[]}
 */
export function looksOf({ looks, replay }, role, at, span) {
  const calls = looks.all(role);
  const since = replay.frames[replay.turnAt(at) + 1 - span] ?? 0;
  return calls.slice(countUpTo(calls, since), countUpTo(calls, at));
}

/** @type {(annals: Annals, looks: number[], grid: Grid) => Map<number, Heed>} */
export function attentionOf({ replay }, looks, grid) {
  /** @type {Map<number, Heed>} */
  const attention = new Map();
  for (const at of looks) {
    const [call, { turn }] = [/** @type {Called} */ (replay.entries[at]), replay.frameAt(at)];
    const kind = call.notes?.attention;
    for (const place of placesOf(call, grid)) {
      let heed = attention.get(place);
      if (!heed) attention.set(place, (heed = { counts: {}, last: turn }));
      heed.counts[kind] = (heed.counts[kind] ?? 0) + 1;
      heed.last = turn;
    }
  }
  return attention;
}
