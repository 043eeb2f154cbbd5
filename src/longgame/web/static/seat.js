/** A person's seat: the brief, a form for each tool, and the game's answers. */

import { fill, html } from "longgame/dom.js";
import { Form } from "longgame/form.js";
import { ask, Refusal } from "longgame/source.js";
import { sentence } from "longgame/words.js";

/** @import { Brief, Data, Decision, Outcome, StageModule, Tool } from "longgame/types" */
/** @import { Replay } from "longgame/replay.js" */

/**
 * @typedef {object} Turn What `web/person.py` sends. The rules and tools come once, and each brief once.
 * @property {number | null} decision the open decision's number
 * @property {Brief} [brief]
 * @property {string} [rules]
 * @property {Tool[]} [tools]
 * @property {boolean} out
 */

/** It tells of a new `turn`, that the person has `moved`, and of any `change` that a stage may draw. */
export class Seat extends EventTarget {
  /** @type {Decision | null} */ decision = null;
  /** @type {Tool[]} */ #tools = [];
  /** @type {Map<string, Form>} */ #forms = new Map();
  /** The latest decision that was shown. */
  #number = -1;
  #sending = false;
  /** The open decision's brief, and the game's answers since. */
  #heard = "";
  #replay;
  #stage;

  #heading = html("h2", { role: "status" }, "Taking your seat …");
  #brief = html("pre");
  #briefing = html("details", { open: true, hidden: true }, html("summary", {}, "Brief"), this.#brief);
  #rules = html("pre");
  #picker = html("select", { "aria-label": "Tool", onchange: () => this.#pick(this.#picker.value) });
  #about = html("p", { class: "about" });
  #holder = html("div");
  #suggestions = html("datalist", { id: "suggestions" });
  #button = html("button", { class: "primary" });
  #outcome = html("pre", { class: "outcome", role: "log", hidden: true });
  #form = html("form", { hidden: true, oninput: () => this.#tell("change") }, this.#picker, this.#about, this.#holder);

  /**
   * @param {Replay} replay
   * @param {StageModule} stage
   */
  constructor(replay, stage) {
    super();
    this.#stage = stage;
    this.#form.append(this.#suggestions);
    this.#form.addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && this.#suggest(target));
    this.#replay = replay;
    this.#form.id = "move";
    this.#button.setAttribute("form", "move");
    this.#button.hidden = true;
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#send(this.#picker.value);
    };
    const rules = html("details", {}, html("summary", {}, "Rules"), this.#rules);
    const scroll = html("div", { class: "scroll" }, this.#heading, this.#briefing, this.#form, rules);
    const element = html("div", { class: "seat" }, scroll, html("footer", {}, this.#outcome, this.#button));
    /** @type {import("longgame/panel.js").Tab} */
    this.tab = { name: "Your move", element, show() {}, whole: true };
  }

  /** @returns {Promise<Turn>} */
  ask() {
    return ask(`seat?${new URLSearchParams({ has: String(this.#number), ...(!this.#tools.length && { rules: "" }) })}`);
  }

  /** @param {Turn} turn */
  show({ decision, brief, rules, tools, out }) {
    if (tools) [this.#tools, this.#rules.textContent] = [tools, rules ?? ""];
    if (decision === null) this.#close(out ? "You are out of the game." : "Waiting for the others …");
    else if (brief && decision > this.#number) this.#open(decision, brief);
  }

  /** The match has stopped and the page has all of it, so the server need not wait. */
  async leave() {
    const finished = this.#replay.latest.status === "finished";
    this.#close(finished ? "The match is over." : "The match is paused. Resuming it gives a new address.");
    await ask("seat/leave", {}).catch(() => {});
  }

  /**
   * @param {number} number
   * @param {Brief} brief
   */
  #open(number, brief) {
    const role = this.#replay.viewpoint;
    const usable = this.#tools.filter((tool) => !tool.closing || tool.name === brief.tool);
    this.#number = number;
    this.#forms = new Map(usable.map((tool) => [tool.name, new Form(tool, brief)]));
    /** @type {[string, (tool: Tool) => boolean][]} */
    const groups = [
      ["Close your turn", (tool) => tool.closing],
      ["Look", (tool) => tool.read_only],
      ["Act", (tool) => !tool.closing && !tool.read_only],
    ];
    const options = (/** @type {Tool[]} */ tools) =>
      tools.map(({ name }) => html("option", { value: name }, sentence(name)));
    fill(
      this.#picker,
      groups.map(([label, has]) => usable.some(has) && html("optgroup", { label }, options(usable.filter(has)))),
    );
    this.#picker.hidden = usable.length === 1;
    this.#pick(brief.tool);

    this.#brief.textContent = this.#heard = brief.text;
    this.#heading.textContent = `Your move, ${this.#replay.seat(role).name}`;
    this.#showForm(true);
    this.#brief.scrollTop = this.#brief.scrollHeight;
    this.decision = {
      role,
      brief,
      tools: [...this.#forms.keys()],
      draft: () => this.#forms.get(brief.tool)?.read() ?? {},
      fill: (values, tool = brief.tool) => this.#fill(tool, values),
      send: (values = {}) => (this.#fill(brief.tool, values), this.#send(brief.tool)),
      call: (tool, values) => this.#call(number, tool, values),
    };
    this.#tell("turn");
    this.#tell("change");
  }

  /** @param {string} heading */
  #close(heading) {
    if (this.#heading.textContent === heading) return;
    this.#heading.textContent = heading;
    this.decision = null;
    this.#showForm(false);
    this.#tell("change");
  }

  /** @param {boolean} open */
  #showForm(open) {
    this.#form.hidden = this.#briefing.hidden = this.#button.hidden = !open;
    document.title = `${open ? "● " : ""}${document.title.replace(/^● /, "")}`;
  }

  /** @param {HTMLInputElement} input */
  #suggest(input) {
    const offers = [...(this.#stage.suggest?.(input.closest("fieldset")?.name ?? "", this.#heard) ?? [])];
    fill(
      this.#suggestions,
      offers.map(([value, label]) => html("option", { value }, label)),
    );
    if (offers.length) input.setAttribute("list", this.#suggestions.id);
    else input.removeAttribute("list");
  }

  /** @param {string} name */
  #pick(name) {
    this.#picker.value = name;
    this.#about.textContent = this.#tools.find((tool) => tool.name === name)?.description ?? "";
    this.#button.textContent = sentence(name);
    fill(this.#holder, this.#forms.get(name)?.element);
  }

  /**
   * @param {string} tool
   * @param {Data} values
   */
  #fill(tool, values) {
    this.#forms.get(tool)?.fill(values);
    this.#pick(tool);
    this.#tell("change");
  }

  /** @param {string} tool */
  #send(tool) {
    return this.#call(this.#number, tool, this.#forms.get(tool)?.read() ?? {});
  }

  /**
   * @param {number} decision
   * @param {string} tool
   * @param {Data} values
   * @returns {Promise<Outcome>}
   */
  async #call(decision, tool, values) {
    if (this.#sending) return { text: "The last call has not been answered yet.", refused: true, closes: false };
    this.#sending = this.#button.disabled = true;
    /** @type {Outcome} */
    const outcome = await ask("seat", { decision, tool, arguments: values }).catch((error) => {
      const text = error instanceof Refusal ? error.message : "The server is not answering.";
      return { text, refused: true, closes: false };
    });
    this.#sending = this.#button.disabled = false;
    Object.assign(this.#outcome, { hidden: false, textContent: outcome.text, scrollTop: 0 });
    if (!outcome.refused && decision === this.#number) this.#heard += `\n${outcome.text}`;
    this.#outcome.classList.toggle("refused", outcome.refused);
    if (outcome.closes && decision === this.#number) this.#close("Waiting for the others …");
    this.#tell("moved");
    return outcome;
  }

  /** @param {"turn" | "moved" | "change"} what */
  #tell(what) {
    this.dispatchEvent(new Event(what));
  }
}
