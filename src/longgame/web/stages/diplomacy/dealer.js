/** What the dealer says of events whose text is in notation. */

import { titled } from "longgame/words.js";
import { nameOf } from "stages/diplomacy/atlas.js";
import { readOrder, readPhase } from "stages/diplomacy/notation.js";

/** @import { Data, Happened } from "longgame/types" */

/** Of a longer list, the dealer gives the number. */
const MOST_PLACES = 2;

/** @param {Happened} event */
export function announce({ event, data }) {
  if (event === "phase_began") {
    const { season, year, step } = readPhase(data.phase);
    return step === "Movement" ? `${season}, ${Math.floor(year / 100)} ${yearOfCentury(year % 100)}.` : "";
  }
  if (event === "orders_resolved") return deeds(titled(data.power), data.results);
  if (event === "centers_changed") return captures(data.captures);
  if (event === "promise_settled") return data.kept ? "" : `${titled(data.promise.sender)} breaks its word.`;
  return undefined;
}

/** @param {number} year */
function yearOfCentury(year) {
  return year < 10 ? `oh ${year}` : year;
}

/** @type {(power: string, results: Data[]) => string} */
function deeds(power, results) {
  const orders = results.flatMap(({ order: text, outcome, dislodged_by }) => {
    const order = readOrder(text);
    return order ? [{ ...order, done: outcome === "succeeded", dislodged: Boolean(dislodged_by) }] : [];
  });
  const done = (/** @type {string} */ verb) => orders.filter((order) => order.verb === verb && order.done);
  const parts = /** @type {const} */ ([
    ["enters", done("move"), "provinces"],
    ["retreats to", done("retreat"), "provinces"],
    ["builds in", done("build"), "centres"],
    ["disbands in", done("disband"), "provinces"],
  ]).map(([verb, some, many]) =>
    phrase(
      verb,
      some.map(({ from, to }) => to ?? from),
      many,
    ),
  );
  const lost = orders.filter((order) => order.dislodged).map(({ from }) => from);
  const said = [...parts, phrase("is driven from", lost, "provinces")].filter(Boolean);
  return `${power} ${said.join(", and ") || "gains no ground"}.`;
}

/** @param {Data[]} all */
function captures(all) {
  const takers = new Set(all.flatMap(({ taker }) => taker ?? []));
  const taken = (/** @type {string} */ power) => all.filter(({ taker }) => taker === power).map(({ center }) => center);
  return [...takers].map((power) => `${titled(power)} ${phrase("takes", taken(power), "centres")}.`).join(" ");
}

/** @type {(verb: string, places: string[], many: string) => string} */
function phrase(verb, places, many) {
  if (!places.length) return "";
  return `${verb} ${places.length > MOST_PLACES ? `${places.length} ${many}` : places.map(nameOf).join(" and ")}`;
}
