/** Makes a form from any tool's schema, narrowed to the legal values that the brief lists. */

import { fill, html } from "longgame/dom.js";
import { iconButton } from "longgame/icons.js";
import { sentence, spaced } from "longgame/words.js";

/** @import { Brief, Data, Schema, Tool } from "longgame/types" */

/** @typedef {{element: HTMLElement, read: () => any}} Field `read` gives undefined for a field left empty. */
/** @typedef {(string | number)[]} Choices */

const MOST_CHIPS = 9;
const LONG_TEXT = 100;
let groups = 0;

export class Form {
  element = html("div", { class: "fields" });
  /** @type {Field} */ #fields;
  #tool;
  #brief;

  /**
   * @param {Tool} tool
   * @param {Brief} brief
   */
  constructor(tool, brief) {
    this.#tool = tool;
    this.#brief = brief;
    this.#fields = this.#build({});
  }

  /** @returns {Data} */
  read() {
    return this.#fields.read() ?? {};
  }

  /** @param {Data} values */
  fill(values) {
    this.#fields = this.#build({ ...this.read(), ...values });
  }

  /** @param {Data} values */
  #build(values) {
    const prefix = this.#tool.name === this.#brief.tool ? "" : `${this.#tool.name}:`;
    const fields = this.#object(this.#tool.parameters, prefix, values, true);
    fill(this.element, fields.element);
    return fields;
  }

  /**
   * @param {Schema} schema
   * @param {string} prefix of its fields' paths
   * @param {Data | undefined} values
   * @param {boolean} required
   * @returns {Field}
   */
  #object({ properties = {}, required: needed = [] }, prefix, values, required) {
    const { choices, lengths } = this.#brief;
    const parts = Object.entries(properties).map(([name, schema]) => {
      const path = prefix + name;
      const field = this.#field(schema, path, values?.[name], needed.includes(name));
      const hidden = choices[path]?.length === 0 || lengths[path] === 0;
      const legend = html("legend", {}, sentence(name), needed.includes(name) && html("i", {}, " required"));
      const hint = schema.description && html("small", {}, schema.description);
      return { name, field, schema, element: html("fieldset", { name, hidden }, legend, hint, field.element) };
    });
    function read() {
      const given = parts.map(({ name, field }) => [name, field.read()]).filter(([, value]) => value !== undefined);
      if (!given.length && !required) return undefined;
      // A list that must be given may be empty, as it is for a power that stays silent.
      const lists = parts.filter(({ name, schema }) => schema.type === "array" && needed.includes(name));
      return Object.fromEntries([...lists.map(({ name }) => [name, []]), ...given]);
    }
    return {
      element: html(
        "div",
        { class: "object" },
        parts.map((each) => each.element),
      ),
      read,
    };
  }

  /**
   * @param {Schema} schema
   * @param {string} path
   * @param {any} value
   * @param {boolean} required
   * @returns {Field}
   */
  #field(schema, path, value, required) {
    const label = sentence(path.split(/[.:]/).at(-1) ?? "");
    const choices = this.#brief.choices[path] ?? schema.enum;
    if (schema.type === "array") return this.#array(schema, path, label, value ?? []);
    if (schema.properties) return this.#object(schema, `${path}.`, value, required);
    if (schema.type === "boolean")
      return oneOf(["yes", "no"], label, value === undefined ? value : value ? "yes" : "no", (word) => word === "yes");
    return choices ? oneOf(choices, label, value) : typed(schema, label, value);
  }

  /**
   * @param {Schema} schema
   * @param {string} path
   * @param {string} label
   * @param {any[]} values
   */
  #array({ items = {}, maxItems = Infinity }, path, label, values) {
    const { choices, lengths, slots } = this.#brief;
    const listed = choices[path] ?? items.enum;
    if (slots[path]) return slotted(slots[path], label, values);
    if (listed && listed.length <= MOST_CHIPS) return someOf(listed, values);
    return listOf(
      (value) => this.#field(items, path, value, false),
      label,
      values,
      Math.min(maxItems, lengths[path] ?? Infinity),
    );
  }
}

/** @param {HTMLElement} element */
function changed(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {unknown[]} values */
function unlessEmpty(values) {
  const given = values.filter((value) => value !== undefined);
  return given.length ? given : undefined;
}

/**
 * @param {Schema} schema
 * @param {string} label
 * @param {unknown} value
 * @returns {Field}
 */
function typed({ type, minimum, maximum, maxLength, default: usual }, label, value) {
  const isNumber = type === "integer" || type === "number";
  const common = { "aria-label": label, maxlength: maxLength, placeholder: usual === undefined ? null : String(usual) };
  const element =
    (maxLength ?? 0) > LONG_TEXT
      ? html("textarea", { ...common, rows: 2 })
      : html(
          "input",
          isNumber
            ? { ...common, type: "number", min: minimum, max: maximum, step: type === "number" && "any" }
            : common,
        );
  element.value = value instanceof Object ? JSON.stringify(value) : String(value ?? "");
  // The server reads JSON in a string, so a value of any other shape can be typed as that.
  return { element, read: () => (element.value === "" ? undefined : isNumber ? Number(element.value) : element.value) };
}

/**
 * A few choices are buttons, and many are a list.
 * @param {Choices} listed
 * @param {string} label
 * @param {string | number | undefined} value
 * @param {(choice: string | number) => unknown} meaning
 * @returns {Field}
 */
function oneOf(listed, label, value, meaning = (choice) => choice) {
  const choices = value === undefined || listed.includes(value) ? listed : [...listed, value];
  if (choices.length > MOST_CHIPS) return dropDown(choices, label, value);
  const name = `choice-${groups++}`;
  const radios = choices.map((choice) => {
    const radio = html("input", { type: "radio", name, checked: choice === value });
    // A second click takes the choice back, which a radio button does not offer by itself.
    radio.onclick = () => {
      value = choice === value ? undefined : choice;
      radio.checked = value !== undefined;
      changed(radio);
    };
    return html("label", {}, radio, html("span", {}, spaced(String(choice))));
  });
  return {
    element: html("div", { class: "chips" }, radios),
    read: () => (value === undefined ? value : meaning(value)),
  };
}

/**
 * @param {Choices} choices
 * @param {string} label
 * @param {string | number | undefined} value
 * @returns {Field}
 */
function dropDown(choices, label, value, blank = "") {
  const options = choices.map((choice) => html("option", { selected: choice === value }, choice));
  const element = html("select", { "aria-label": label }, html("option", { value: "" }, blank), options);
  return { element, read: () => choices[element.selectedIndex - 1] };
}

/**
 * Any of the choices, in the order in which they were clicked.
 * @param {Choices} choices
 * @param {Choices} values
 * @returns {Field}
 */
function someOf(choices, values) {
  let chosen = [...values];
  const boxes = choices.map((choice) => html("input", { type: "checkbox", checked: chosen.includes(choice) }));
  const number = () =>
    boxes.forEach((box, index) =>
      box.nextElementSibling?.setAttribute("data-place", String(chosen.indexOf(choices[index]) + 1)),
    );
  const labels = boxes.map((box, index) => {
    const choice = choices[index];
    box.onclick = () => {
      chosen = box.checked ? [...chosen, choice] : chosen.filter((other) => other !== choice);
      number();
    };
    return html("label", {}, box, html("span", {}, spaced(String(choice))));
  });
  number();
  return { element: html("div", { class: "chips" }, labels), read: () => unlessEmpty(chosen) };
}

/**
 * A list of fixed length, whose items each have choices of their own. A value that fits no slot gets one more.
 * @param {Choices[]} slots
 * @param {string} label
 * @param {Choices} values
 * @returns {Field}
 */
function slotted(slots, label, values) {
  const left = [...values];
  const taken = slots.map((choices) => {
    const value = choices.find((choice) => left.includes(choice));
    if (value !== undefined) left.splice(left.indexOf(value), 1);
    return value;
  });
  const fields = [
    ...slots.map((choices, index) =>
      dropDown(choices, `${label} ${index + 1}`, taken[index], `${commonStart(choices)} …`),
    ),
    ...left.map((value) => dropDown([value], label, value)),
  ];
  const element = html(
    "div",
    { class: "items" },
    fields.map((field) => field.element),
  );
  return { element, read: () => unlessEmpty(fields.map((field) => field.read())) };
}

/** The words with which all the choices begin, such as the unit that they order. @param {Choices} choices */
function commonStart(choices) {
  const [first = [], ...others] = choices.map((choice) => String(choice).split(" "));
  const parting = first.findIndex((word, index) => others.some((words) => words[index] !== word));
  return first.slice(0, parting < 0 ? -1 : parting).join(" ");
}

/**
 * @param {(value: unknown) => Field} make
 * @param {string} label
 * @param {unknown[]} values
 * @param {number} most
 * @returns {Field}
 */
function listOf(make, label, values, most) {
  /** @type {Set<Field>} */
  const fields = new Set();
  const button = html(
    "button",
    { type: "button", class: "add", "aria-label": `Add to ${label.toLowerCase()}` },
    "+ Add",
  );
  const element = html("div", { class: "items" }, button);

  function add(/** @type {unknown} */ value) {
    const field = make(value);
    const item = html("div", { class: "item" }, field.element);
    item.append(
      iconButton("remove", "Remove", () => {
        fields.delete(field);
        item.remove();
        button.hidden = false;
        changed(element);
      }),
    );
    fields.add(field);
    button.before(item);
    button.hidden = fields.size >= most;
  }
  button.onclick = () => add(undefined);
  values.forEach(add);
  return { element, read: () => unlessEmpty([...fields].map((field) => field.read())) };
}
