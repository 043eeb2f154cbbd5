/** A person's controls. They keep no move of their own: each reads and writes the page's form. */

import { fill, html } from "longgame/dom.js";
import { spaced, titled } from "longgame/words.js";
import { HOMELANDS } from "stages/brink/atlas.js";
import { shouted } from "stages/brink/beam.js";

/** @import { Data, Decision } from "longgame/types" */
/** @import { Chart } from "stages/brink/chart.js" */
/** @import { Box, Layout, Table } from "stages/brink/types" */

const PLEDGES = ["no_raise", "no_launch", "hold_fire", "fold"];

/** @type {Record<string, { prompt: string, words: number }>} */
const LINES = {
  broadcast: { prompt: "Say to everyone", words: 60 },
  hotline: { prompt: "Say in private", words: 40 },
  diary: { prompt: "A note to yourself", words: 80 },
};
const CHARACTERS_A_WORD = 7;

/** @param {Data} draft */
const aims = ({ action }) => action === "launch" || action === "fire";

/** @type {(label: string | number, pressed: boolean, onclick: () => void, more?: import("longgame/dom.js").Attributes) => HTMLElement} */
const key = (label, pressed, onclick, more) =>
  html("button", { "aria-pressed": String(pressed), onclick, ...more }, label);

/** @type {(label: string, keys: HTMLElement[]) => HTMLElement | false} */
const bank = (label, keys) =>
  keys.length > 0 && html("div", { role: "group", "aria-label": label }, html("span", {}, label), keys);

export class Desk {
  #moves = html("div", { class: "bank" });
  #lines = html("div", { class: "bank" });
  #pledges = html("div", { class: "bank" });
  #words = html("input", { "aria-label": "Words", autocomplete: "off", oninput: () => this.#write() });
  #send = html("button", { class: "commit", onclick: () => this.#commit() });
  #refusal = html("p", { role: "alert" });
  #talk = html("div", { class: "tier" }, this.#lines, this.#words, this.#pledges);
  element = html(
    "div",
    { class: "desk" },
    html("div", { class: "tier" }, this.#moves, this.#refusal, this.#send),
    this.#talk,
  );

  /** Buttons over the picture: on the rivals, and on the person's own cards. */
  spots = html("div", { class: "spots" });

  /** @type {Decision | null} */ #decision = null;
  /** `broadcast`, `diary`, or the rival on the hotline. */
  #line = "broadcast";
  #showAgain = () => {};
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    // The next frame is too late: words typed before it would carry the last line's text onto this one.
    for (const part of [this.element, this.spots]) part.addEventListener("click", () => this.#showAgain());
  }

  get line() {
    return this.#line;
  }

  /** @type {(decision: Decision | null, table: Table, layout: Layout, chart: Chart) => void} */
  show(decision, table, layout, chart) {
    this.#showAgain = () => this.show(decision, table, layout, chart);
    if (decision !== this.#decision)
      [this.#decision, this.#line, this.#refusal.textContent] = [decision, "broadcast", ""];
    this.#talk.classList.toggle("idle", decision?.brief.tool !== "act");
    this.#send.hidden = !decision;
    if (!decision) {
      fill(this.#moves, html("span", {}, "Stand by"));
      return fill(this.spots);
    }
    // The keys are made anew, so the keyboard's place among them is carried over.
    const focused = this.#buttons().findIndex((button) => button === document.activeElement);
    const draft = decision.draft();
    this.#showMoves(decision, draft, table);
    this.#showTalk(decision, draft);
    this.#showSpots(decision, draft, table, layout, chart);
    this.#buttons()[focused]?.focus({ preventScroll: true });
  }

  #buttons() {
    return [...this.element.querySelectorAll("button"), ...this.spots.querySelectorAll("button")];
  }

  /** @type {(decision: Decision, draft: Data, table: Table) => void} */
  #showMoves({ brief: { choices }, fill: write, role }, draft, table) {
    const owed = Math.min(table.stake - table.nations[role].paid, table.nations[role].influence);
    const rivals = choices.targets.map(String);
    // The rules take check and call for one move.
    const actions = choices.action.filter((action) => action !== (owed ? "check" : "call")).map(String);
    const choose = (/** @type {string} */ action) =>
      write({
        action,
        amount: action === "raise" ? choices.amount[0] : undefined,
        targets: aims({ action }) && rivals.length === 1 ? rivals : undefined,
      });
    const amounts = draft.action === "raise" ? choices.amount : [];
    fill(
      this.#moves,
      bank(
        "Move",
        actions.map((action) =>
          key(action === "call" ? `call ${owed}` : action, draft.action === action, () => choose(action), {
            class: aims({ action }) && "grave",
          }),
        ),
      ),
      bank(
        "By",
        amounts.map((amount) => key(amount, draft.amount === amount, () => write({ amount }))),
      ),
      bank(
        "Targets",
        (aims(draft) ? rivals : []).map((rival) =>
          key(titled(rival), Boolean(draft.targets?.includes(rival)), () => this.#aim(rival), {
            "--key": HOMELANDS[rival].colour,
          }),
        ),
      ),
    );
    const lacks = !draft.action
      ? "Choose a move"
      : aims(draft) && !draft.targets && rivals.length > 1 && "Choose targets";
    this.#send.textContent = lacks || `Confirm ${draft.action}`;
    this.#send.disabled = Boolean(lacks);
    this.#send.classList.toggle("grave", aims(draft));
  }

  /** @type {(decision: Decision, draft: Data) => void} */
  #showTalk({ brief }, draft) {
    const lines = ["broadcast", ...(brief.choices["hotline.to"] ?? []).map(String), "diary"];
    const message = (/** @type {string} */ to) => draft.hotline?.find((/** @type {Data} */ each) => each.to === to);
    const keys = lines.map((line) =>
      key(HOMELANDS[line]?.code ?? line, line === this.#line, () => this.#pickUp(line), {
        class: Boolean(draft[line] ?? message(line)) && "used",
        "aria-label": line in HOMELANDS && `Hotline to ${titled(line)}`,
        "--key": HOMELANDS[line]?.colour,
      }),
    );
    fill(this.#lines, bank("Talk", keys));

    const { text, pledge } = message(this.#line) ?? { text: draft[this.#line] };
    const { prompt, words } = LINES[this.#line] ?? LINES.hotline;
    Object.assign(this.#words, {
      placeholder: `${prompt}, in up to ${words} words`,
      maxLength: words * CHARACTERS_A_WORD,
    });
    if (this.#words.value !== (text ?? "")) this.#words.value = text ?? "";
    const pledges = (this.#line in HOMELANDS ? PLEDGES : []).map((each) =>
      key(spaced(each), each === pledge, () => this.#cable({ pledge: each === pledge ? undefined : each })),
    );
    fill(this.#pledges, bank("Pledge", pledges));
  }

  /** @type {(decision: Decision, draft: Data, table: Table, layout: Layout, chart: Chart) => void} */
  #showSpots({ brief: { choices }, fill: write, role }, draft, table, layout, chart) {
    /** @type {(box: Box, title: string, onclick: () => void) => HTMLElement} */
    const spot = ({ x, y, w, h }, title, onclick) =>
      html("button", {
        title,
        onclick,
        "--x": x / layout.w,
        "--y": y / layout.h,
        "--w": w / layout.w,
        "--h": h / layout.h,
      });
    const rivals = ((aims(draft) ? choices.targets : choices["hotline.to"]) ?? []).map(String).flatMap((rival) => {
      const [[x, y], reach] = [chart.base(rival), 50 * chart.unit];
      const title = `${aims(draft) ? "Aim at" : "Ring"} ${titled(rival)}`;
      const act = () => (aims(draft) ? this.#aim(rival) : this.#pickUp(rival));
      return [{ x: x - reach, y: y - reach, w: 2 * reach, h: 2 * reach }, layout.consoles[rival]].map((box) =>
        spot(box, title, act),
      );
    });
    const cards = (choices.show ? table.nations[role].hand : []).map(({ face }, place) =>
      spot(layout.consoles[role].cards[place], `Show ${shouted(face ?? "")}`, () =>
        write({ show: draft.show === face ? undefined : face }),
      ),
    );
    fill(this.spots, rivals, cards);
  }

  /** Targets are hit in the order in which they were chosen. @param {string} rival */
  #aim(rival) {
    /** @type {string[]} */
    const targets = this.#decision?.draft().targets ?? [];
    this.#decision?.fill({
      targets: targets.includes(rival) ? targets.filter((each) => each !== rival) : [...targets, rival],
    });
  }

  /** @param {string} line */
  #pickUp(line) {
    this.#line = line;
    this.#words.focus();
    this.#redraw();
  }

  #write() {
    if (this.#line in HOMELANDS) this.#cable({ text: this.#words.value });
    else this.#decision?.fill({ [this.#line]: this.#words.value });
  }

  /** @param {Data} change to the message on the open line */
  #cable(change) {
    /** @type {Data[]} */
    const messages = this.#decision?.draft().hotline ?? [];
    const message = { to: this.#line, ...messages.find(({ to }) => to === this.#line), ...change };
    const others = messages.filter(({ to }) => to !== this.#line);
    this.#decision?.fill({
      hotline: [...others, message].filter((/** @type {Data} */ each) => each.text || each.pledge),
    });
  }

  async #commit() {
    const outcome = await this.#decision?.send();
    this.#refusal.textContent = outcome && !outcome.closes ? outcome.text : "";
  }
}
