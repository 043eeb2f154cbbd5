/** Puts entries into words, for the caption, the side panel and the moments alike. */

import { html } from "longgame/dom.js";
import { sentence, spaced } from "longgame/words.js";

/** @import { Entry, Speech } from "longgame/types" */
/** @import { Replay } from "longgame/replay.js" */

/**
 * @param {Replay} replay
 * @param {string} role
 */
export function named(replay, role) {
  return inColour(replay.seat(role));
}

/**
 * A name, or other words, in its owner's colour.
 * @param {{ name: string, colour: string }} owner
 */
export function inColour({ name, colour }, words = name) {
  return html("b", { class: "name", "--seat": colour }, words);
}

/**
 * The entry in a sentence. It is empty for an event that has no words.
 * @param {Replay} replay
 * @param {Entry} entry
 */
export function told(replay, entry) {
  // Headings are written for a terminal.
  if (entry.kind === "happened") return entry.text.replace(/^== (.*) ==$/, "$1");
  if (entry.kind === "frame") return entry.headline ?? "";
  if (entry.kind === "called") {
    const { name } = replay.seat(entry.role);
    if (entry.fallback) return `${name} gave no usable decision, so a fallback is played.`;
    return `${name} calls ${entry.tool}${entry.fault ? ` (${spaced(entry.fault)})` : ""}.`;
  }
  if ("role" in entry)
    return `${replay.seat(entry.role).name} ${entry.kind === "answered" ? "replies" : entry.predicate}.`;
  return {
    start: "The match begins.",
    fork: "The match is forked here.",
    pause: `Paused. ${entry.reason}`,
    resume: "Resumed.",
    end: `The match is over. ${sentence(entry.reason)}.`,
  }[entry.kind];
}

/**
 * Who speaks to whom, and then the words.
 * @param {Replay} replay
 * @param {Speech} speech
 */
export function spoken(replay, { from, to, words, notes = [] }) {
  const whom = !to ? ["’s diary"] : to === "all" ? [" to everyone"] : [" to ", named(replay, to)];
  return [
    html("span", { class: "who" }, named(replay, from), whom),
    html(
      "span",
      { class: "words" },
      words,
      notes.map((note) => html("span", { class: "note" }, note)),
    ),
  ];
}

/**
 * The roles that an entry is about, as far as the page can tell.
 * @param {Replay} replay
 * @param {number} at
 * @returns {string[]}
 */
export function concerned(replay, at) {
  const entry = replay.entries[at];
  if ("role" in entry) return [entry.role];
  if (entry.kind !== "happened") return [];
  const speech = replay.speech(at);
  if (speech) return [speech.from, speech.to ?? ""];
  const values = [...Object.values(entry.data), ...(entry.audience.length === 1 ? entry.audience : [])];
  return values.filter((value) => replay.seats.some((seat) => seat.role === value));
}
