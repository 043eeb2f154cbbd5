/** The powers, and where things are on the map. */

import drawing from "stages/diplomacy/europe.js";

/** @import { Drawing, Situation, Spot } from "stages/diplomacy/types" */

export const MAP = /** @type {Drawing} */ (drawing);

export const CENTERS_TO_WIN = 18;

/** @type {Record<string, { colour: string, capital: string }>} */
export const POWERS = {
  austria: { colour: "#f44f5e", capital: "VIE" },
  england: { colour: "#b07df5", capital: "LON" },
  france: { colour: "#3fa9fc", capital: "PAR" },
  germany: { colour: "#d4813a", capital: "BER" },
  italy: { colour: "#3fc774", capital: "ROM" },
  russia: { colour: "#eef5ff", capital: "MOS" },
  turkey: { colour: "#ffd12e", capital: "CON" },
};

/** @param {string} location such as `SPA/NC` */
export function provinceOf(location) {
  return location.slice(0, 3);
}

/** @param {string} location */
export function nameOf(location) {
  return MAP.provinces[provinceOf(location)].name;
}

/**
 * Where a unit stands.
 * @param {string} location
 */
export function placeOf(location) {
  return MAP.coasts[location] ?? MAP.provinces[provinceOf(location)].unit;
}

/**
 * @param {Situation["owners"]} owners
 * @param {string} power
 */
export function centersOf(owners, power) {
  return Object.keys(owners).filter((code) => owners[code] === power && MAP.provinces[code].center);
}

/** @type {(situation: Situation, power: string) => boolean} */
export function isAlive({ owners, units }, power) {
  return units.some((unit) => unit.power === power) || centersOf(owners, power).length > 0;
}

/**
 * Where a power's letters come and go: its capital, or in exile another of its centres.
 * @param {Situation} situation
 * @param {string} power
 */
export function courtOf({ owners }, power) {
  const { capital } = POWERS[power];
  const code = owners[capital] === power ? capital : (centersOf(owners, power)[0] ?? capital);
  return /** @type {Spot} */ (MAP.provinces[code].center);
}

/** @param {Spot} spot */
export function provinceAt([x, y]) {
  const crossings = (/** @type {number[]} */ ring) => {
    let count = 0;
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const share = (y - ring[i + 1]) / (ring[j + 1] - ring[i + 1]);
      if (ring[i + 1] > y !== ring[j + 1] > y && x < ring[i] + share * (ring[j] - ring[i])) count++;
    }
    return count;
  };
  const holds = (/** @type {string} */ code) =>
    MAP.provinces[code].rings.reduce((sum, ring) => sum + crossings(ring), 0) % 2 === 1;
  return Object.keys(MAP.provinces).find(holds);
}

/**
 * The shortest chain of these seas from one province to another, or none.
 * @param {string} from
 * @param {string} to
 * @param {string[]} seas
 */
export function seaway(from, to, seas) {
  const washes = (/** @type {string} */ sea, /** @type {string} */ code) =>
    MAP.seaways[sea]?.some((location) => provinceOf(location) === code);
  const chains = seas.filter((sea) => washes(sea, from)).map((sea) => [sea]);
  for (const chain of chains) {
    const last = chain[chain.length - 1];
    if (washes(last, to)) return chain;
    const fresh = seas.filter((sea) => washes(sea, last) && !chains.some((known) => known.includes(sea)));
    chains.push(...fresh.map((sea) => [...chain, sea]));
  }
  return [];
}
