/** A person's place at the table while they must decide: what to click next, on the map and under it. */

import { changes } from "longgame/changes.js";
import { fill, html } from "longgame/dom.js";
import { MAP, nameOf, placeOf, provinceOf } from "stages/diplomacy/atlas.js";
import { PIECE_RADIUS, standOf } from "stages/diplomacy/deeds.js";
import { button, OrdersDraft, TalkDraft } from "stages/diplomacy/drafts.js";
import { isProvince, Picker } from "stages/diplomacy/picker.js";

/** @import { Decision } from "longgame/types" */
/** @import { Camera } from "stages/diplomacy/camera.js" */
/** @import { Situation, Tableau } from "stages/diplomacy/types" */

const GOLD = "#ffd76a";

export class Desk {
  bar = html("div", { class: "desk" });

  /** A button over each province that is on offer, for the keyboard and screen readers. */
  targets = html("div", { class: "targets" });

  #isStale = changes();

  /**
   * @param {Decision} decision
   * @param {Situation} situation
   * @param {() => void} redraw
   */
  constructor(decision, situation, redraw) {
    this.decision = decision;
    this.situation = situation;
    this.redraw = redraw;
    this.draft = new (decision.brief.tool === "talk" ? TalkDraft : OrdersDraft)(decision, situation);
    this.picker = new Picker(this.draft.legal);
    this.bar.addEventListener("click", redraw);
  }

  get #offers() {
    if (this.draft.awaiting) return [];
    return this.draft.wantsProvince ? Object.keys(MAP.provinces) : this.picker.offers;
  }

  /** Everywhere that its orders can reach, for the camera. */
  get reach() {
    return this.draft.legal.flatMap(({ from, to, via }) => [from, via ? from : (to ?? from)]).map(placeOf);
  }

  /** @param {string} click a province's code, or the words on a button */
  click(click) {
    if (this.draft.awaiting) return;
    if (this.draft instanceof TalkDraft && this.draft.wantsProvince) this.draft.takeProvince(click);
    else {
      const order = this.picker.click(click);
      if (order) this.draft.take(order);
    }
    this.redraw();
  }

  cancel() {
    this.picker.clicks = [];
    this.draft.wantsProvince = false;
    this.redraw();
  }

  /**
   * Where to click for a province: on the person's own unit there, or else on any.
   * @param {string} province
   */
  #spotOf(province) {
    const units = this.situation.units.filter((unit) => provinceOf(unit.location) === province);
    const unit = units.find(({ power }) => power === this.decision.role) ?? units[0];
    return unit ? standOf(unit) : placeOf(province);
  }

  /** @param {Tableau} tableau */
  show(tableau) {
    this.draft.show(tableau);
    if (this.draft.wantsProvince) return;
    const chosen = this.picker.clicks.filter(isProvince);
    const ring = (/** @type {string} */ province, /** @type {string} */ colour) =>
      tableau.marks.push({ shape: "ring", at: this.#spotOf(province), colour, radius: PIECE_RADIUS + 9, alpha: 1 });
    for (const province of chosen) ring(province, "#ffffff");
    for (const province of this.#offers.filter(isProvince)) {
      if (chosen.length) tableau.washes.push({ province, colour: GOLD, alpha: 1 });
      else ring(province, GOLD);
    }
  }

  /** Rebuilds the buttons only when they would differ, so that a redraw costs no one their focus or their click. */
  refresh() {
    const state = JSON.stringify([
      this.picker.clicks,
      this.#offers.length,
      this.draft.awaiting ?? this.draft.invitation,
      this.decision.draft(),
    ]);
    if (!this.#isStale(state)) return;
    const focused = [this.bar, this.targets].some((part) => part.contains(document.activeElement));
    const words = this.#offers
      .filter((offer) => !isProvince(offer))
      .map((word) => button(word, () => this.click(word)));
    const picking = this.picker.clicks.length > 0 && !this.draft.awaiting;
    const controls = picking ? [...words, button("Cancel", () => this.cancel())] : this.draft.controls();
    const prompt = this.draft.awaiting ?? (picking ? this.#question : this.draft.invitation);
    fill(this.bar, html("p", { role: "status" }, prompt), html("div", {}, controls));
    const target = (/** @type {string} */ province) =>
      button("", () => this.click(province), { "data-province": province, "aria-label": nameOf(province) });
    fill(this.targets, this.#offers.filter(isProvince).map(target));
    if (focused)
      (this.targets.querySelector("button") ?? this.bar.querySelector("button"))?.focus({ preventScroll: true });
  }

  get #question() {
    const [unit, verb, aided] = this.picker.clicks;
    const places = this.#offers.some(isProvince);
    if (!verb) return `${nameOf(unit)}: ${places ? "click where it goes, or choose" : "choose"} an order.`;
    if (!places) return `${nameOf(unit)}: which?`;
    if (!aided) return `${nameOf(unit)}: click the unit to ${verb.toLowerCase()}.`;
    return `${nameOf(unit)}: click where the unit in ${nameOf(aided)} goes.`;
  }

  /** @param {Camera} camera */
  place(camera) {
    for (const target of this.targets.querySelectorAll("button")) {
      const [x, y] = camera.see(this.#spotOf(String(target.dataset.province)));
      target.style.translate = `${x}px ${y}px`;
    }
  }
}
