/** Follows a replay's entries, and keeps the situation after each. Situations share what did not change. */

import { centersOf, MAP, POWERS, provinceOf } from "stages/diplomacy/atlas.js";
import { readOrder, readPhase } from "stages/diplomacy/notation.js";

/** @import { Data, Entry, Replay } from "longgame/types" */
/** @import { Deed, Situation, Unit } from "stages/diplomacy/types" */

export class Story {
  /** @type {Situation[]} */
  #situations = [];
  #opening;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.#opening = opening(replay.frameAt(0).board.position);
  }

  /**
   * The situation once entry `at` has happened.
   * @param {number} at
   */
  after(at) {
    const { entries, viewpoint } = this.replay;
    for (let next = this.#situations.length; next <= at; next++) {
      const before = this.#situations[next - 1] ?? this.#opening;
      const change = changeBy(entries[next], before, viewpoint);
      const resolves = isOrders(entries[next]) && !isOrders(entries[next + 1]);
      this.#situations.push(change ? { ...before, ...change, ...(resolves && { resolved: true }) } : before);
    }
    return this.#situations[at] ?? this.#opening;
  }
}

/** @param {Entry | undefined} entry */
function isOrders(entry) {
  return entry?.kind === "happened" && entry.event === "orders_resolved";
}

/**
 * @param {Data} position
 * @returns {Situation}
 */
function opening(position) {
  const homes = Object.entries(MAP.provinces).flatMap(([code, { home }]) => (home ? [[code, home]] : []));
  const { units, owners } = readPosition(position, Object.fromEntries(homes));
  const years = [{ year: readPhase(position.name).year - 1, counts: countCenters(owners) }];
  const blank = { round: 0, deeds: [], earlierDeeds: [], resolved: false, sealed: [], stances: {}, word: {} };
  return { ...blank, phase: position.name, units, owners, years };
}

/**
 * @param {Entry} entry
 * @param {Situation} before
 * @param {string} viewpoint
 * @returns {Partial<Situation> | undefined}
 */
function changeBy(entry, before, viewpoint) {
  if (entry.kind === "called" && entry.role === viewpoint && entry.tool === "submit_orders" && !entry.refused) {
    const { orders } = /** @type {Data} */ (entry.arguments ?? {});
    return Array.isArray(orders) ? { sealed: orders.map(String) } : undefined;
  }
  if (entry.kind !== "happened") return undefined;
  const { data } = entry;
  switch (entry.event) {
    case "phase_began":
    case "game_ended":
      return turnPage(before, data);
    case "message_sent":
      return { round: data.round };
    case "orders_resolved":
      return { round: 0, sealed: [], deeds: [...before.deeds, ...readDeeds(data)] };
    case "centers_changed": {
      const taken = data.captures.map((/** @type {Data} */ capture) => [capture.center, capture.taker]);
      const owners = { ...before.owners, ...Object.fromEntries(taken) };
      return { owners, years: countYear(before, owners) };
    }
    case "relationships_changed": {
      const changes = Object.entries(data.changes).map(([other, stance]) => [`${data.power} ${other}`, stance]);
      return { stances: { ...before.stances, ...Object.fromEntries(changes) } };
    }
    case "promise_settled":
      return data.at_stake ? { word: tally(before.word, data) } : undefined;
    default:
      return undefined;
  }
}

/**
 * @param {Situation} before
 * @param {Data} data
 * @returns {Partial<Situation>}
 */
function turnPage(before, { phase, position }) {
  const { units, owners } = readPosition(position, before.owners);
  const yearIsOver = before.resolved && before.phase[0] === "F" && position.name[0] !== "F";
  return {
    phase: position.name === "COMPLETED" ? before.phase : phase,
    round: 0,
    units,
    owners,
    deeds: [],
    earlierDeeds: before.phase.endsWith("M") ? before.deeds : before.earlierDeeds,
    resolved: false,
    sealed: [],
    years: yearIsOver ? countYear(before, owners) : before.years,
  };
}

/**
 * A province without a centre keeps the colour of its last visitor, for as long as that power has a centre.
 * @param {Data} position
 * @param {Situation["owners"]} earlier
 */
function readPosition(position, earlier) {
  const of = (/** @type {string} */ part, /** @type {string} */ power) =>
    /** @type {string[]} */ (position[part][power.toUpperCase()] ?? []);
  /** @type {Unit[]} */
  const units = Object.keys(POWERS).flatMap((power) =>
    of("units", power).map((name) => {
      const [kind, location] = name.replace("*", "").split(" ");
      return { power, kind, location, dislodged: name.startsWith("*") };
    }),
  );
  const visits = units.filter((unit) => !unit.dislodged).map((unit) => [provinceOf(unit.location), unit.power]);
  const visited = [...Object.entries(earlier), ...visits].filter(
    ([code, power]) => !MAP.provinces[code].center && !MAP.provinces[code].sea && of("centers", power).length,
  );
  const owned = Object.keys(POWERS).flatMap((power) => of("centers", power).map((code) => [code, power]));
  return { units, owners: /** @type {Situation["owners"]} */ (Object.fromEntries([...visited, ...owned])) };
}

/**
 * @param {Data} data
 * @returns {Deed[]}
 */
function readDeeds({ power, results }) {
  return results.flatMap((/** @type {Data} */ result) => {
    const order = result.outcome !== "refused" && readOrder(result.order);
    return order ? [{ ...result, ...order, power }] : [];
  });
}

/** @param {Situation["owners"]} owners */
function countCenters(owners) {
  return Object.fromEntries(Object.keys(POWERS).map((power) => [power, centersOf(owners, power).length]));
}

/**
 * @param {Situation} situation
 * @param {Situation["owners"]} owners
 */
function countYear({ phase, years }, owners) {
  const { year } = readPhase(phase);
  return [...years.filter((count) => count.year < year), { year, counts: countCenters(owners) }];
}

/**
 * A promise to all is a promise to each.
 * @param {Situation["word"]} word
 * @param {Data} data
 */
function tally(word, { promise, kept }) {
  const hearers = promise.to === "all" ? Object.keys(POWERS) : [promise.to];
  const tallies = hearers.map((hearer) => {
    const pair = `${hearer} ${promise.sender}`;
    const old = word[pair] ?? { kept: 0, broken: 0 };
    return [pair, { kept: old.kept + Number(kept), broken: old.broken + Number(!kept) }];
  });
  return { ...word, ...Object.fromEntries(tallies) };
}
