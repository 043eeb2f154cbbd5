/** The side panel: its tabs, and the seat and words that narrow them. */

import { asked, remember } from "longgame/address.js";
import { costTab } from "longgame/cost.js";
import { fill, html, part } from "longgame/dom.js";
import { feeds } from "longgame/feed.js";
import { momentsTab } from "longgame/moments.js";

/** @typedef {{role: string, words: string}} Sieve Empty for no narrowing. The words are in lower case. */

/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {HTMLElement} element
 * @property {(at: number, sieve: Sieve) => void} show
 * @property {(at: number) => boolean} [has] whether it lists this entry
 * @property {boolean} [whole] nothing narrows it
 */

export class Panel {
  #at = 0;
  #tabs;
  #open;
  #buttons;
  #words;
  #role;
  #sieve;

  /**
   * @param {import("longgame/replay.js").Replay} replay
   * @param {Tab[]} first tabs to put before the usual ones
   */
  constructor(replay, first) {
    /** @type {Tab[]} */
    const tabs = [...first, ...feeds(replay), ...(first.length ? [] : [momentsTab(replay), costTab(replay)])];
    this.#tabs = tabs;
    this.#open = tabs.find((tab) => tab.name.toLowerCase() === asked("tab")) ?? tabs[0];
    this.#buttons = tabs.map((tab) => html("button", { role: "tab", onclick: () => this.open(tab) }, tab.name));

    const oninput = () => this.show(this.#at);
    const seats = replay.seats.map(({ role, name }) => html("option", { value: role }, name));
    this.#words = html("input", {
      type: "search",
      placeholder: "Search the whole match",
      "aria-label": "Search",
      oninput,
    });
    this.#role = html("select", { "aria-label": "Seat", oninput }, html("option", { value: "" }, "All seats"), seats);
    this.#sieve = html("div", { class: "sieve" }, this.#words, this.#role);
    for (const { element, name } of tabs) Object.assign(element, { role: "tabpanel", ariaLabel: name });
    fill(
      part("panel"),
      html("div", { class: "tabs", role: "tablist" }, this.#buttons),
      this.#sieve,
      tabs.map((tab) => tab.element),
    );
  }

  /** @param {Tab} tab */
  open(tab) {
    this.#open = tab;
    remember({ tab: tab === this.#tabs[0] ? null : tab.name.toLowerCase() });
    this.show(this.#at);
  }

  /** Opens a tab that lists the entry, and the entry's own texts. @param {number} at */
  reveal(at) {
    this.#at = at;
    const holder = [this.#open, ...this.#tabs].find((tab) => tab.has?.(at));
    if (holder && this.#open.has) this.open(holder);
    const details = this.#open.element.querySelector("[aria-current] details");
    if (!(details instanceof HTMLDetailsElement)) return;
    details.open = true;
    const { element } = this.#open;
    element.scrollTop +=
      details.getBoundingClientRect().top - element.getBoundingClientRect().top - element.clientHeight / 5;
  }

  /** @param {number} at */
  show(at) {
    this.#at = at;
    this.#tabs.forEach((tab, index) => {
      tab.element.hidden = tab !== this.#open;
      this.#buttons[index].ariaSelected = String(tab === this.#open);
    });
    this.#sieve.hidden = Boolean(this.#open.whole);
    this.#open.show(at, { role: this.#role.value, words: this.#words.value.trim().toLowerCase() });
  }
}
