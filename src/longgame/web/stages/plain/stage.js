/** The stage of any game that has none of its own: the latest events, and the board's data as it is recorded. */

import { fill, html } from "longgame/dom.js";
import { figure, readingTime, sentence, spaced } from "longgame/words.js";

/** @import { Replay, StageModule } from "longgame/types" */

const FRAME_MS = 500;
const RECENT = 9;
/** Of a list, and of the levels that are unfolded. A board can hold a whole map. */
const MOST_ITEMS = 24;
const DEEPEST = 3;

/** @type {StageModule["mount"]} */
export function mount(root, { replay }) {
  const board = root.appendChild(html("div", { class: "board" }));
  const events = root.appendChild(html("ol"));
  const text = (/** @type {number} */ at) => {
    const entry = replay.entries[at];
    return entry.kind === "happened" ? entry.text : "";
  };
  let drawn = { at: -1, turn: -1 };

  return {
    pace: (at) => (replay.entries[at].kind === "frame" ? FRAME_MS : readingTime(text(at))),
    draw({ at, progress }) {
      const turn = replay.turnAt(at);
      if (turn !== drawn.turn) {
        const data = replay.frameAt(at).board;
        board.hidden = !Object.keys(data).length;
        fill(board, shown(replay, data, 0));
      }
      if (at !== drawn.at) {
        const lines = [];
        for (let place = at; place >= 0 && lines.length < RECENT; place--) if (text(place)) lines.push(text(place));
        fill(
          events,
          lines.map((line, age) => html("li", { "--age": age }, line)),
        );
      }
      events.style.setProperty("--arrived", String(text(at) ? Math.min(1, progress * 6) : 1));
      drawn = { at, turn };
    },
  };
}

/**
 * @param {Replay} replay
 * @param {unknown} value
 * @param {number} depth
 * @returns {Node | string}
 */
function shown(replay, value, depth) {
  if (typeof value === "number") return figure(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!(value instanceof Object)) return spaced(String(value ?? "–"));
  const items = Object.entries(value);
  if (!items.length) return "–";
  const isFlat = items.every(([, item]) => !(item instanceof Object));
  if (Array.isArray(value) && isFlat && items.length <= MOST_ITEMS)
    return value.map((item) => shown(replay, item, depth)).join(", ");
  if (Array.isArray(value) || depth >= DEEPEST)
    return `${figure(items.length)} ${items.length === 1 ? "item" : "items"}`;
  return html(
    "dl",
    {},
    items.slice(0, 2 * MOST_ITEMS).map(([name, item]) => {
      const seat = replay.seats.find(({ role }) => role === name.toLowerCase());
      const content = shown(replay, item, depth + 1);
      const attributes = { class: content instanceof Node && "group", "--seat": seat?.colour };
      return html("div", attributes, html("dt", {}, seat?.name ?? sentence(name)), html("dd", {}, content));
    }),
  );
}
