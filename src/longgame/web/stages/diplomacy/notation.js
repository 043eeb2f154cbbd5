/** Reads the canonical notation of orders and phases, which is all that events and briefs use. */

import { MAP, provinceOf } from "stages/diplomacy/atlas.js";

/** @import { Order } from "stages/diplomacy/types" */

const PLACE = "[A-Z]{3}(?:/[NES]C)?";
const ORDER = new RegExp(
  `^([AF]) (${PLACE}) (?:([HDB])|([-R]) (${PLACE})( VIA)?|([SC]) [AF] (${PLACE})(?: - (${PLACE}))?)$`,
);

/** @type {Record<string, Order["verb"]>} */
const VERBS = { H: "hold", D: "disband", B: "build", "-": "move", R: "retreat", S: "support", C: "convoy" };

/** @type {Record<string, string>} */
const SEASONS = { S: "Spring", F: "Fall", W: "Winter" };

/** @type {Record<string, string>} */
const STEPS = { M: "Movement", R: "Retreats", A: "Builds" };

/**
 * Null for `WAIVE`, and for anything else that is no order to a unit on the map.
 * @param {string} text
 * @returns {Order | null}
 */
export function readOrder(text) {
  const match = ORDER.exec(text);
  if (!match) return null;
  const [, kind, from, still, going, destination, via, helping, aided, aim] = match;
  const to = destination ?? aim;
  if ([from, aided, to].some((location) => location && !MAP.provinces[provinceOf(location)])) return null;
  return { text, verb: VERBS[still ?? going ?? helping], kind, from, aided, to, via: Boolean(via) };
}

/** @param {string[]} texts */
export function readOrders(texts) {
  return texts.flatMap((text) => readOrder(text) ?? []);
}

/** @param {string} phase such as `S1901M` */
export function readPhase(phase) {
  return { season: SEASONS[phase[0]], year: Number(phase.slice(1, -1)), step: STEPS[phase.slice(-1)] };
}
