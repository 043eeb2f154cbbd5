/** Brink's stage: a war room's screen, seen through a cathode-ray tube. */

import { density, prepare } from "longgame/canvas.js";
import { changes } from "longgame/changes.js";
import { html } from "longgame/dom.js";
import { readingTime, spaced } from "longgame/words.js";
import { HOMELANDS } from "stages/brink/atlas.js";
import { Beam, INK } from "stages/brink/beam.js";
import { Chart } from "stages/brink/chart.js";
import { drawConsoles } from "stages/brink/consoles.js";
import { Desk } from "stages/brink/desk.js";
import { drawBanner, drawCrises, drawLadder, drawPot, drawTraffic } from "stages/brink/instruments.js";
import { layOut } from "stages/brink/layout.js";
import { drawPayments, drawSignals } from "stages/brink/signals.js";
import { drawStrike, glare } from "stages/brink/strike.js";
import { tableAt } from "stages/brink/table.js";
import { Tube } from "stages/brink/tube.js";

/** @import { Context, Happened, Scene, StageModule } from "longgame/types" */
/** @import { Layout, Picture } from "stages/brink/types" */

export const looks = Object.fromEntries(Object.entries(HOMELANDS).map(([role, { colour }]) => [role, { colour }]));

/** @type {NonNullable<StageModule["opens"]>} */
export const opens = ({ event }) => event === "incident_began";

/** @type {NonNullable<StageModule["speech"]>} */
export function speech({ event, data: { role: from, to = "all", words, pledge } }) {
  if (event === "diary") return { kind: "diary", from, words };
  if (event !== "broadcast" && event !== "hotline") return null;
  return { kind: "message", from, to, words, notes: pledge ? [`Pledge: ${spaced(pledge)}`] : [] };
}

/**
 * The dealer leaves to the screen what it shows better: the deal, and each warhead's fate.
 * @param {Happened} event
 */
export function announce({ event, data, text }) {
  if (event === "dealt") return "";
  if (event === "incident_ended") return text.replace(/ Influence:.*/, "");
  return event === "struck" && data.warheads.length ? text.replace(/(?<=air\. )[^.]*\. /, "") : undefined;
}

/** @type {StageModule["mount"]} */
export const mount = (root, context) => new WarRoom(root, context);

/** Milliseconds, for events that do not simply take as long as they take to read. @type {Record<string, (event: Happened) => number>} */
const PACES = {
  shuffled: () => 0,
  talk_cut: () => 0,
  incident_began: () => 1800,
  incident_ended: () => 1500,
  dealt: () => 900,
  acted: ({ data: { action } }) => (action === "launch" ? 3500 : action === "raise" ? 2200 : 1100),
  pledge_scored: ({ data: { verdict } }) => (verdict === "broken" ? 3000 : verdict === "kept" ? 1200 : 0),
  struck: ({ data: { warheads } }) => (warheads.length ? 7000 + 300 * warheads.length : 3000),
  eliminated: () => 3000,
};

class WarRoom {
  #beam = new Beam();
  #glass = html("div", { class: "glass", role: "img" }, this.#beam.pen.canvas);
  #screen = html("div", { class: "monitor" }, this.#glass);
  /** @type {Tube | undefined} */ #tube;
  /** @type {Desk | undefined} */ #desk;
  /** @type {{ size: string, layout: Layout, chart: Chart } | undefined} */ #room;
  #isStale = changes();
  #glare = 0;

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    this.context = context;
    this.crt = context.toggle("crt", "CRT", true);
    root.append(this.#screen);
  }

  get restless() {
    return Boolean(this.crt() && !this.context.reducedMotion && this.#tube?.works && this.#tube.isCheap);
  }

  /** @param {number} at */
  pace(at) {
    const entry = this.context.replay.entries[at];
    if (entry.kind !== "happened" || (this.#isDeal(at) && this.#isDeal(at + 1))) return 0;
    return PACES[entry.event]?.(entry) ?? readingTime(entry.text);
  }

  /** @param {Scene} scene */
  draw({ at, progress, time, decision }) {
    const { reducedMotion, redraw, replay } = this.context;
    if (decision && !this.#desk) {
      this.#desk = new Desk(redraw);
      this.#screen.append(this.#desk.spots);
      this.#screen.after(this.#desk.element);
    }
    const tube = this.#switchTube();
    const { size, layout, chart } = this.#measure();
    const draft = decision && { ...decision.draft(), role: decision.role };
    const shown = reducedMotion ? 1 : progress;
    const isLast = at === replay.entries.length - 1;
    if (this.#isStale(at, shown, size, JSON.stringify(draft), this.#desk?.line, tube, isLast)) {
      const picture = this.#compose(at, shown, draft);
      this.#paint(layout, chart, picture);
      tube?.load(this.#beam.pen.canvas);
      this.#desk?.show(decision, picture.table, layout, chart);
      this.#glass.ariaLabel = describe(picture);
      this.#screen.classList.toggle("striking", picture.event?.event === "struck" && shown < 1);
      this.#glare = glare(picture);
    }
    tube?.shine(reducedMotion ? 0 : time, this.#glare);
  }

  /** The tube, if it is on and works. Without WebGL the style sheet draws scan lines. */
  #switchTube() {
    if (this.crt() && !this.#tube) {
      this.#tube = new Tube();
      this.#tube.element.addEventListener("webglcontextlost", this.context.redraw);
      this.#glass.append(this.#tube.element);
    }
    const tube = this.crt() && this.#tube?.works ? this.#tube : undefined;
    this.#glass.dataset.crt = tube ? "shader" : this.crt() ? "lines" : "off";
    return tube;
  }

  #measure() {
    const [width, height] = [this.#screen.clientWidth || 1, this.#screen.clientHeight || 1];
    const size = [width, height, density()].join();
    if (this.#room?.size === size) return this.#room;
    const layout = layOut(
      width,
      height,
      this.context.replay.seats.map(({ role }) => role),
    );
    return (this.#room = { size, layout, chart: new Chart(this.#beam, layout.map, (density() * width) / layout.w) });
  }

  /** @param {number} at */
  #isDeal(at) {
    const entry = this.context.replay.entries[at];
    return entry?.kind === "happened" && entry.event === "dealt";
  }

  /** @type {(at: number, progress: number, draft: Picture["draft"]) => Picture} */
  #compose(at, progress, draft) {
    const { replay } = this.context;
    const entry = replay.entries[at];
    const table = tableAt(replay, at);
    let start = at;
    while (this.#isDeal(start) && this.#isDeal(start - 1)) start--;
    const waits =
      entry.kind !== "end" && progress === 1 && (at === replay.entries.length - 1 || entry.kind !== "happened");
    return {
      ...{ replay, table, progress, draft },
      before: tableAt(replay, Math.max(0, start - 1)),
      event: entry.kind === "happened" ? entry : null,
      deciding: waits ? table.toAct.slice(0, table.volleys.length ? undefined : 1) : [],
    };
  }

  /** @type {(layout: Layout, chart: Chart, picture: Picture) => void} */
  #paint(layout, chart, picture) {
    const beam = this.#beam;
    prepare(beam.pen, layout.w, layout.h, chart.scale);
    beam.pen.fillStyle = INK.glass;
    beam.pen.fillRect(0, 0, layout.w + 1, layout.h + 1);
    chart.draw(picture);
    drawSignals(chart, picture);
    drawStrike(chart, picture);
    for (const draw of [drawLadder, drawPot, drawCrises, drawTraffic, drawConsoles, drawBanner, drawPayments])
      draw(beam, layout, picture);
  }
}

/** The picture in words, for those who cannot see it. @param {Picture} picture */
function describe({ table: { defcon, pot, stake, crises, nations }, replay }) {
  const lines = Object.values(nations).map(({ role, cities, influence, folded, hand }) => {
    const cards = hand.map(({ face }) => spaced(face ?? "hidden")).join(", ") || "none";
    return `${replay.seat(role).name}: ${cities} cities, ${influence} influence${folded ? ", folded" : ""}. Cards: ${cards}.`;
  });
  return [
    `DEFCON ${defcon}. Pot ${pot}, stake ${stake}. Crises: ${crises.map(spaced).join(", ") || "none"}.`,
    ...lines,
  ].join("\n");
}
