/** Diplomacy's stage. It lays out the map and its panels, and turns each scene into a picture. */

import { fill, html } from "longgame/dom.js";
import { during } from "longgame/motion.js";
import { POWERS } from "stages/diplomacy/atlas.js";
import { beatAt, pledgeInWords } from "stages/diplomacy/beats.js";
import { Board, describe, pointedAt } from "stages/diplomacy/board.js";
import { Camera, framing } from "stages/diplomacy/camera.js";
import { planned, showDeeds, showPieces } from "stages/diplomacy/deeds.js";
import { Desk } from "stages/diplomacy/desk.js";
import { shotAt } from "stages/diplomacy/director.js";
import { button } from "stages/diplomacy/drafts.js";
import { tints } from "stages/diplomacy/ground.js";
import { Hands } from "stages/diplomacy/hands.js";
import { mountLedger } from "stages/diplomacy/ledger.js";
import { readOrders, readPhase } from "stages/diplomacy/notation.js";
import { Story } from "stages/diplomacy/story.js";

/** @import { Context, Scene, StageModule } from "longgame/types" */
/** @import { Beat } from "stages/diplomacy/beats.js" */
/** @import { Situation, Tableau } from "stages/diplomacy/types" */

/** On a narrower map the pieces are too small to follow, so the camera follows them in the flat view too. */
const NARROW = 620;

export { announce } from "stages/diplomacy/dealer.js";

export const looks = POWERS;

/** @type {NonNullable<StageModule["opens"]>} */
export const opens = ({ event }) => event === "phase_began";

/** @type {NonNullable<StageModule["speech"]>} */
export function speech({ event, data }) {
  if (event === "message_sent") {
    const notes = data.promises.map((/** @type {any} */ pledge) => `Promise: ${pledgeInWords(pledge)}`);
    return { kind: "message", from: data.sender, to: data.to, words: data.message, notes };
  }
  if (event === "diary_written") return { kind: "diary", from: data.power, words: data.entry };
  if (event === "goals_set") return { kind: "diary", from: data.power, words: data.goals, notes: ["Goals"] };
  if (event === "diary_summarised") return { kind: "diary", from: data.power, words: data.summary, notes: ["Summary"] };
  return null;
}

/** @type {StageModule["mount"]} */
export function mount(root, context) {
  return new DiplomacyStage(root, context);
}

class DiplomacyStage {
  #board = new Board();
  #date = html("header", { class: "date" });
  #banner = html("div", { class: "banner", hidden: true });
  #tip = html("div", { class: "pointed", hidden: true });
  #ledger = html("aside", { class: "ledger" });
  #map = html("div", { class: "map" }, this.#board.surface, this.#date, this.#banner, this.#tip);
  #giveBack = button("Reset view", () => this.#hands.release(), { hidden: true });
  #hands = new Hands(this.#board.surface, {
    redraw: () => this.context.redraw(),
    tap: (pixel) => this.#tap(pixel),
    hover: (pixel) => this.#point(pixel),
  });

  /** @type {Desk | undefined} */
  #desk;

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    this.context = context;
    this.story = new Story(context.replay);
    this.situation = this.story.after(0);
    this.table = context.toggle("table", "3D table", false);
    this.trails = context.toggle("trails", "Last orders", false);
    this.showLedger = mountLedger(this.#ledger, context.replay);
    const hall = root.appendChild(html("div", { class: "hall" }, this.#map, this.#ledger));
    hall.addEventListener("keydown", (event) => event.key === "Escape" && this.#desk?.cancel());
    if (context.clean) return;
    const zoom = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ factor) =>
      button(sign, () => this.#hands.zoom(factor), { class: "zoom", "aria-label": label });
    const flip = () => opener.setAttribute("aria-pressed", String(hall.classList.toggle("open")));
    const opener = button("Standings", flip, { class: "opener", "aria-pressed": "false" });
    const tools = [this.#giveBack, zoom("−", "Zoom out", 1 / 1.4), zoom("+", "Zoom in", 1.4), opener];
    hall.append(html("div", { class: "tools" }, tools));
  }

  /** @param {number} at */
  pace(at) {
    return beatAt(this.story, at).pace;
  }

  /** @param {Scene} scene */
  draw({ at, progress: played, decision }) {
    const progress = this.context.reducedMotion ? 1 : played;
    const [before, now] = [this.story.after(at - 1), this.story.after(at)];
    const beat = decision ? { pace: 0 } : beatAt(this.story, at);
    this.situation = now;
    this.#map.classList.toggle("flat", !this.table());
    this.#seat(decision);
    this.#desk?.refresh();
    this.showLedger(now);
    this.#showDate(now);
    this.#showBanner(beat, progress);

    const camera = this.#aim(at, progress);
    if (!camera.width || !camera.height) return;
    const colours = tints(before.owners, now.owners, during(progress, 0.1, 0.6));
    this.#board.paint(camera, colours, this.#compose(beat, progress));
    this.#desk?.place(camera);
  }

  /** @param {Scene["decision"]} decision */
  #seat(decision) {
    if (this.#desk?.decision === (decision ?? undefined)) return;
    this.#desk?.bar.remove();
    this.#desk?.targets.remove();
    this.#desk = decision ? new Desk(decision, this.situation, () => this.context.redraw()) : undefined;
    if (this.#desk) this.#map.append(this.#desk.targets, this.#desk.bar);
  }

  /** @type {(at: number, progress: number) => Camera} */
  #aim(at, progress) {
    const { clientWidth: width, clientHeight: height } = this.#board.surface;
    const view = { width, height, table: this.table() };
    if (Boolean(this.#hands.shot?.tilt) !== view.table) this.#hands.shot = undefined;
    const directed = () => {
      if (!view.table && width >= NARROW) return framing([], view);
      if (this.#desk) return framing(this.#desk.reach, view);
      return this.context.reducedMotion ? framing([], view) : shotAt(this.story, at, progress, view);
    };
    this.#giveBack.hidden = !this.#hands.shot;
    this.#hands.camera = new Camera(this.#hands.shot ?? directed(), width, height);
    return this.#hands.camera;
  }

  /** @type {(beat: Beat, progress: number) => Tableau} */
  #compose(beat, progress) {
    const { phase, units, deeds, earlierDeeds, resolved, sealed } = this.situation;
    /** @type {Tableau} */
    const tableau = { pieces: [], arrows: [], marks: [], washes: [], tags: [] };
    if (!deeds.length && (this.trails() || phase.endsWith("R"))) {
      showDeeds(tableau, earlierDeeds, { alpha: 0.4, judged: true });
    }
    if (this.#desk) this.#desk.show(tableau);
    else if (beat.board) beat.board(tableau, progress);
    else {
      const own = readOrders(sealed).map((order) => planned(order, this.context.replay.viewpoint));
      showDeeds(tableau, [...deeds, ...own], { alpha: 0.6, judged: resolved });
      showPieces(tableau, units, deeds, Number(resolved));
    }
    beat.show?.(tableau, progress);
    return tableau;
  }

  /** @param {Situation} situation */
  #showDate({ phase, round, deeds }) {
    const { season, year, step } = readPhase(phase);
    const talks = round && !this.#desk ? `Talks, round ${round} of ${this.context.replay.settings.rounds}` : "";
    const doing = this.#desk?.decision.brief.tool === "talk" ? "Talks" : talks;
    const lines = [`${season} ${year}`, doing || (deeds.length && step === "Movement" ? "Orders" : step)];
    if (this.#date.textContent === lines.join("")) return;
    fill(this.#date, html("h2", {}, lines[0]), html("p", {}, lines[1]));
    this.#board.surface.setAttribute("aria-label", `The map of Europe in ${lines[0]}`);
  }

  /** @type {(beat: Beat, progress: number) => void} */
  #showBanner({ banner }, progress) {
    const opacity = banner ? during(progress, 0, 0.15) - (banner.stays ? 0 : during(progress, 0.75, 1)) : 0;
    this.#banner.hidden = opacity <= 0;
    if (!banner) return;
    this.#banner.classList.toggle("low", Boolean(banner.low));
    this.#banner.style.opacity = String(opacity);
    this.#banner.style.setProperty("--colour", POWERS[banner.power ?? ""]?.colour ?? "var(--accent)");
    fill(this.#banner, html("h2", {}, banner.title), banner.note && html("p", {}, banner.note));
  }

  /** @param {number[] | undefined} pixel */
  #provinceUnder(pixel) {
    const { camera } = this.#hands;
    const { units, resolved } = this.situation;
    return pixel && camera && pointedAt(pixel, camera, resolved ? [] : units);
  }

  /** @param {number[]} pixel */
  #tap(pixel) {
    const province = this.#provinceUnder(pixel);
    if (province) this.#desk?.click(province);
    else this.#desk?.cancel();
  }

  /** @param {number[]} [pixel] */
  #point(pixel) {
    const province = !this.context.clean && this.#provinceUnder(pixel);
    this.#tip.hidden = !province;
    if (!province) return;
    const [name, ...facts] = describe(province, this.situation);
    fill(this.#tip, html("b", {}, name), ...facts.map((fact) => html("span", {}, fact)));
  }
}
