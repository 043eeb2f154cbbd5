/** What clicks do to the page's form: they give orders, or during the talks add promises to a message. */

import { html } from "longgame/dom.js";
import { titled } from "longgame/words.js";
import { POWERS, provinceOf } from "stages/diplomacy/atlas.js";
import { pledgeInWords, showPledge } from "stages/diplomacy/beats.js";
import { planned, showDeeds, showPieces } from "stages/diplomacy/deeds.js";
import { readOrders } from "stages/diplomacy/notation.js";

/** @import { Decision } from "longgame/types" */
/** @import { Order, Pledge, Situation, Tableau } from "stages/diplomacy/types" */
/** @typedef {{ order?: string, stay_out?: string }} Promised */
/** @typedef {{ to: string, text?: string, promises?: Promised[] }} Message */

const MOST_MESSAGES = 5;
const MOST_PROMISES = 8;

/** @type {(label: string, onclick: () => unknown, more?: Parameters<typeof html>[1]) => HTMLElement} */
export function button(label, onclick, more = {}) {
  return html("button", { type: "button", onclick, ...more }, label);
}

/** @type {(label: string, remove: () => unknown) => HTMLElement} */
function chip(label, remove) {
  return button(label, remove, { class: "chip", "aria-label": `Take back ${label}` });
}

export class OrdersDraft {
  wantsProvince = false;

  /** @type {string | undefined} */
  awaiting;

  /**
   * @param {Decision} decision
   * @param {Situation} situation
   */
  constructor(decision, situation) {
    const slots = decision.brief.slots.orders ?? [];
    this.decision = decision;
    this.situation = situation;
    this.allowance = slots.length;
    this.legal = readOrders([...new Set(slots.flat().map(String))]);
  }

  get orders() {
    const written = this.decision.draft().orders ?? [];
    return this.legal.filter((order) => written.includes(order.text));
  }

  get invitation() {
    const count = `${this.orders.length} of ${this.allowance}`;
    if (!this.allowance) return "You have no orders to give.";
    if (this.situation.phase.endsWith("M")) return `Click a unit to order it: ${count} ordered. The rest hold.`;
    if (this.situation.phase.endsWith("R")) return `Click a dislodged unit: ${count} ordered. The rest disband.`;
    return this.legal[0]?.verb === "build"
      ? `Click a home centre to build there: ${count} builds. The rest are waived.`
      : `Click a unit to disband it: ${count} chosen.`;
  }

  /**
   * It replaces the unit's order. One build or disband too many pushes another out.
   * @param {Order} order
   */
  take(order) {
    const others = this.orders.filter((other) => provinceOf(other.from) !== provinceOf(order.from));
    this.#write([order, ...others].slice(0, this.allowance));
  }

  /** @param {Order[]} orders */
  #write(orders) {
    this.decision.fill({ orders: this.legal.filter((order) => orders.includes(order)).map((order) => order.text) });
  }

  /** @param {Tableau} tableau */
  show(tableau) {
    const deeds = this.orders.map((order) => planned(order, this.decision.role));
    showDeeds(tableau, deeds, {});
    showPieces(tableau, this.situation.units, deeds, 0);
  }

  controls() {
    const { orders } = this;
    const chips = orders.map((order) => chip(order.text, () => this.#write(orders.filter((other) => other !== order))));
    return [...chips, button("Submit orders", () => this.decision.send(), { class: "go" })];
  }
}

/** @param {Message} message */
function saysSomething({ text, promises }) {
  return Boolean(text || promises?.length);
}

export class TalkDraft {
  /** Whether the next click names a province to stay out of. */
  wantsProvince = false;

  /** @type {string | undefined} */
  #reader;
  #choosing = false;

  /**
   * @param {Decision} decision
   * @param {Situation} situation
   */
  constructor(decision, situation) {
    this.decision = decision;
    this.situation = situation;
    this.readers = decision.brief.choices["messages.to"].map(String);
    this.legal = readOrders((decision.brief.choices["messages.promises.order"] ?? []).map(String));
  }

  /** @returns {Message[]} */
  get #messages() {
    return this.decision.draft().messages ?? [];
  }

  /** The message that promises go into: the one last chosen here, or else the form's last. */
  get #message() {
    const addressed = this.#messages.filter((message) => message.to);
    return addressed.find((message) => message.to === this.#reader) ?? addressed.at(-1);
  }

  /** What must come before clicks on the map mean anything, if something must. */
  get awaiting() {
    return this.#message && !this.#choosing ? undefined : "Choose a power to write to.";
  }

  get invitation() {
    if (this.wantsProvince) return "Click the province that you promise to stay out of.";
    return `Write to ${titled(this.#message?.to ?? "")} in the form. Click a unit to promise an order.`;
  }

  /** @param {Order} order */
  take({ text, kind, from }) {
    this.#promise({ order: text }, (old) => Boolean(old.order?.startsWith(`${kind} ${from}`)));
  }

  /** @param {string} province */
  takeProvince(province) {
    this.wantsProvince = false;
    this.#promise({ stay_out: province }, (old) => old.stay_out === province);
  }

  /** @type {(promise: Promised, replaces: (old: Promised) => boolean) => void} */
  #promise(promise, replaces) {
    this.#write([...this.#promises.filter((old) => !replaces(old)), promise].slice(-MOST_PROMISES));
  }

  get #promises() {
    return (this.#message?.promises ?? []).filter((promise) => promise.order || promise.stay_out);
  }

  /** @param {Promised[]} promises */
  #write(promises) {
    const messages = this.#messages;
    const index = messages.findIndex((message) => message.to === this.#message?.to);
    this.decision.fill({ messages: messages.with(index, { ...messages[index], promises }) });
  }

  /**
   * A message that was opened and left blank makes way for the new one.
   * @param {string} to
   */
  #address(to) {
    this.#reader = to;
    this.#choosing = false;
    const messages = this.#messages.filter((message) => message.to === to || saysSomething(message));
    if (!messages.some((message) => message.to === to)) messages.push({ to, text: "" });
    this.decision.fill({ messages });
  }

  /** A promise can go without words, and a message with neither does not go. */
  #send() {
    const messages = this.#messages.filter(saysSomething).map((message) => ({ text: "", ...message }));
    return this.decision.call(this.decision.brief.tool, { ...this.decision.draft(), messages });
  }

  /** @type {(promise: Promised) => Pledge} */
  #pledge({ order, stay_out = "" }) {
    const sender = this.decision.role;
    return { sender, to: this.#message?.to ?? "", kind: order ? "order" : "stay_out", subject: order || stay_out };
  }

  /** @param {Tableau} tableau */
  show(tableau) {
    for (const promise of this.#promises) showPledge(tableau, this.#pledge(promise), 1);
    showPieces(tableau, this.situation.units, [], 0);
  }

  controls() {
    const messages = this.#messages.filter(saysSomething);
    const send = button(messages.length ? "Send messages" : "Say nothing", () => this.#send(), { class: "go" });
    return [...(this.awaiting ? this.#readerButtons(messages) : this.#promiseButtons()), send];
  }

  /** @param {Message[]} messages */
  #readerButtons(messages) {
    return this.readers.map((to) => {
      const written = messages.some((message) => message.to === to);
      return button(titled(to), () => this.#address(to), {
        class: "reader",
        "--colour": POWERS[to]?.colour,
        "aria-pressed": String(written),
        disabled: !written && messages.length >= MOST_MESSAGES,
      });
    });
  }

  #promiseButtons() {
    const promises = this.#promises;
    const chips = promises.map((promise, index) =>
      chip(pledgeInWords(this.#pledge(promise)), () => this.#write(promises.toSpliced(index, 1))),
    );
    const stayOut = button("Stay out of…", () => (this.wantsProvince = !this.wantsProvince), {
      "aria-pressed": String(this.wantsProvince),
    });
    return [button("Write to another", () => (this.#choosing = true)), stayOut, ...chips];
  }
}
