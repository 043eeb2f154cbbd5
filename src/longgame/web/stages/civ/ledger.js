/** The races and the yields beside the map. A click on any of them opens it in full. */

import { asked, remember } from "longgame/address.js";
import { changes } from "longgame/changes.js";
import { fill, html } from "longgame/dom.js";
import { raceInBrief, raceInFull, RACES } from "stages/civ/races.js";
import { yieldInBrief, yieldInFull, YIELDS } from "stages/civ/yields.js";

/** @import { Context } from "longgame/types" */
/** @import { Annals } from "stages/civ/annals.js" */
/** @import { World } from "stages/civ/types" */

export class Ledger {
  #races = Object.keys(RACES).map((name) => ({ name, button: this.#opener(`race-${name}`) }));
  #yields = Object.keys(YIELDS).map((name) => ({ name, button: this.#opener(`yield-${name}`) }));
  #checked = html("p", { class: "checked aside" });
  races = html(
    "section",
    { class: "races", "aria-label": "Races" },
    this.#races.map(({ button }) => button),
    this.#checked,
  );
  yields = html(
    "section",
    { class: "yields", "aria-label": "Yields" },
    this.#yields.map(({ button }) => button),
  );
  /** It lies over the map. */
  sheet = html("section", { class: "sheet", hidden: true });

  #open = asked("open");
  #isStale = changes();

  /**
   * @param {Annals} annals
   * @param {Context} context
   */
  constructor(annals, context) {
    this.annals = annals;
    this.context = context;
  }

  /** @type {(world: World, focus: string, at: number) => void} */
  show(world, focus, at) {
    const { annals } = this;
    const { replay } = annals;
    this.#showLastCheck(world, focus, at);
    if (!this.#isStale(world.index, focus, this.#open)) return;

    const lineage = annals.lineage(world.index);
    for (const { name, button } of this.#races) fill(button, raceInBrief(replay, world, name));
    for (const { name, button } of this.#yields) fill(button, yieldInBrief(annals, lineage, name, focus));
    const race = this.#races.find(({ name }) => this.#open === `race-${name}`);
    const chart = this.#yields.find(({ name }) => this.#open === `yield-${name}`);
    this.sheet.hidden = !race && !chart;
    fill(
      this.sheet,
      html("button", { class: "tool", "aria-label": "Close", onclick: () => this.#toggle(null) }, "×"),
      race && raceInFull(replay, world, race.name, focus),
      chart && yieldInFull(annals, lineage, chart.name, focus, this.context.seek),
    );
  }

  /** A model that loses a race has often not looked at it. @type {(world: World, focus: string, at: number) => void} */
  #showLastCheck({ turn }, focus, at) {
    const { replay, checks } = this.annals;
    const [{ name }, check] = [replay.seat(focus), checks.latest(focus, at)];
    const when = check === undefined ? undefined : replay.frameAt(check).turn;
    this.#checked.hidden = this.annals.isBot(focus) || replay.viewpoint === "public";
    this.#checked.textContent =
      when === undefined
        ? `${name} has never asked how these stand.`
        : `${name} last asked how these stand ${when === turn ? "this turn" : `in turn ${when}`}.`;
  }

  /** @param {string} name */
  #opener(name) {
    return html("button", { "data-opens": name, onclick: () => this.#toggle(name) });
  }

  /** @param {string | null} name */
  #toggle(name) {
    this.#open = name === this.#open ? null : name;
    remember({ open: this.#open });
    this.context.redraw();
  }
}
