/** A seat's latest diary entry, with its five fields side by side. */

import { changes } from "longgame/changes.js";
import { fill, html } from "longgame/dom.js";
import { inColour } from "longgame/telling.js";
import { titled } from "longgame/words.js";

/** @import { Context, Happened } from "longgame/types" */
/** @import { Annals } from "stages/civ/annals.js" */

export const FIELDS = ["tactical", "strategic", "tooling", "planning", "hypothesis"];

export class Diary {
  element = html("section", { class: "diary", "aria-label": "Diary", hidden: true });
  #isStale = changes();

  /**
   * @param {Annals} annals
   * @param {Context} context
   */
  constructor(annals, context) {
    this.annals = annals;
    this.context = context;
  }

  /** @type {(role: string, at: number) => void} */
  show(role, at) {
    const { replay, diaries } = this.annals;
    const [pages, page] = [diaries.all(role), diaries.latest(role, at)];
    this.element.hidden = !replay.seats.some((seat) => diaries.all(seat.role).length);
    if (!this.#isStale(role, page, pages.length)) return;

    const { turn, notes } = page === undefined ? {} : /** @type {Happened} */ (replay.entries[page]).data;
    /** @type {(sign: string, label: string, to: number | undefined) => HTMLElement} */
    const leaf = (sign, label, to) =>
      html(
        "button",
        { class: "tool", "aria-label": label, disabled: to === undefined, onclick: () => this.context.seek(to ?? at) },
        sign,
      );
    const place = pages.indexOf(page ?? -1);
    fill(
      this.element,
      html(
        "header",
        {},
        html("span", {}, inColour(replay.seat(role)), "’s diary", notes ? `, turn ${turn}` : " is empty so far"),
        leaf("‹", "Earlier entry", pages[place - 1]),
        leaf("›", "Later entry", pages[place + 1]),
      ),
      FIELDS.map((field) =>
        html("article", {}, html("h4", { class: "title" }, titled(field)), html("p", {}, notes?.[field] ?? "")),
      ),
    );
  }
}
