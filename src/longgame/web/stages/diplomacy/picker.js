/** Narrows a power's legal orders down to one, a click at a time. It knows no rules: only what is in the list. */

import { provinceOf } from "stages/diplomacy/atlas.js";

/** @import { Order } from "stages/diplomacy/types" */

/** @type {Record<string, string>} */
const COASTS = { NC: "North coast", SC: "South coast", EC: "East coast" };

const VERBS = {
  hold: "Hold",
  move: "Move",
  support: "Support",
  convoy: "Convoy",
  retreat: "Retreat",
  disband: "Disband",
};

/** A click is a province's code, or the words on a button. @param {string} click */
export function isProvince(click) {
  return /^[A-Z]{3}$/.test(click);
}

/**
 * The clicks that give an order. The last is asked for only if it tells two orders apart.
 * @param {Order} order
 */
function clicksFor({ verb, kind, from, aided, to, via }) {
  const start = provinceOf(from);
  if (verb === "build") return [start, kind === "A" ? "Build an army" : "Build a fleet", COASTS[from.slice(4)]];
  const places = [aided, to].flatMap((location) => (location ? [provinceOf(location)] : []));
  if (verb === "support" && !to) return [start, VERBS[verb], ...places, "To hold"];
  const plain = verb === "support" ? "Either coast" : via ? "By convoy" : "By land";
  return [start, VERBS[verb], ...places, COASTS[to?.slice(4) ?? ""] ?? plain];
}

export class Picker {
  /** @type {string[]} */
  clicks = [];

  /** @param {Order[]} legal */
  constructor(legal) {
    this.ways = legal.map((order) => ({ order, clicks: clicksFor(order) }));
  }

  /** @param {string[]} clicks */
  #after(clicks) {
    return this.ways.filter((way) => clicks.every((click, step) => way.clicks[step] === click));
  }

  /** Once a unit is chosen, a click on a neighbour moves it there without a click on "Move". */
  get #implied() {
    if (this.clicks.length !== 1) return undefined;
    return [VERBS.move, VERBS.retreat].find((verb) => this.#after([...this.clicks, verb]).length);
  }

  /** What can be clicked next. */
  get offers() {
    const next = (/** @type {string[]} */ clicks) => this.#after(clicks).map((way) => way.clicks[clicks.length]);
    const implied = this.#implied;
    const offers = [...next(this.clicks), ...(implied ? next([...this.clicks, implied]) : [])];
    return [...new Set(offers)].filter((offer) => offer !== implied);
  }

  /**
   * Returns the order if this click completes one. A click on anything that is not offered starts again.
   * @param {string} click
   * @returns {Order | undefined}
   */
  click(click) {
    if (!this.offers.includes(click)) {
      const again = this.clicks.length > 0 && click !== this.clicks[0];
      const holding = this.offers.includes("To hold") && click === this.clicks.at(-1);
      if (holding) return this.click("To hold");
      this.clicks = [];
      return again ? this.click(click) : undefined;
    }
    const implied = isProvince(click) && this.#implied;
    this.clicks = [...this.clicks, ...(implied ? [implied] : []), click];
    const [only, ...others] = this.#after(this.clicks);
    if (others.length || this.clicks.length < only.clicks.length - 1) return undefined;
    this.clicks = [];
    return only.order;
  }
}
