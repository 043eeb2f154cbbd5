/** The side panel's running lists: the story, messages, diaries and calls. */

import { fill, html } from "longgame/dom.js";
import { icon } from "longgame/icons.js";
import { countUpTo } from "longgame/replay.js";
import { concerned, named, spoken, told } from "longgame/telling.js";
import { dollars, figure, spaced, turnName } from "longgame/words.js";

/** @import { Entry } from "longgame/types" */
/** @import { Sieve, Tab } from "longgame/panel.js" */
/** @import { Replay } from "longgame/replay.js" */

const PAGE = 30;
/** Rows to come lie below the fold, and each costs a seek as much as one in sight. */
const AHEAD = 6;

/**
 * @param {Replay} replay
 * @returns {Feed[]}
 */
export function feeds(replay) {
  const { entries } = replay;
  return [
    new Feed(replay, "Story", "Nothing has happened yet.", (at) => isStory(entries[at])),
    new Feed(replay, "Messages", "No messages so far.", (at) => replay.speech(at)?.kind === "message"),
    new Feed(replay, "Diaries", "No diary entries so far.", (at) => replay.speech(at)?.kind === "diary"),
    new Feed(replay, "Calls", "No calls so far.", (at) => "role" in entries[at]),
  ];
}

/** @param {Entry} entry */
function isStory(entry) {
  if (entry.kind === "happened") return entry.text !== "";
  if (entry.kind === "frame") return Boolean(entry.headline);
  return entry.kind === "called" ? Boolean(entry.fallback) : entry.kind === "verdict" || "reason" in entry;
}

/** @implements {Tab} */
class Feed {
  element = html("div", { class: "scroll feed" });
  /** @type {number[]} */ #places = [];
  /** @type {Map<number, HTMLElement>} */ #rows = new Map();
  #sieved = { role: "", words: "", count: 0 };
  #reach = PAGE;
  #latest = -1;
  #replay;
  #nothing;

  /**
   * @param {Replay} replay
   * @param {string} name
   * @param {string} nothing
   * @param {(at: number) => boolean} has
   */
  constructor(replay, name, nothing, has) {
    this.name = name;
    this.has = has;
    this.#replay = replay;
    this.#nothing = nothing;
  }

  /**
   * The rows around the playhead, with those to come below the fold. A search lists the match from its start.
   * @param {number} at
   * @param {Sieve} sieve
   */
  show(at, sieve) {
    const places = this.#sieve(sieve);
    const past = countUpTo(places, at);
    const middle = sieve.words ? 0 : past;
    const start = Math.max(0, middle - this.#reach);
    const end = this.#reach > PAGE ? middle + this.#reach : Math.max(PAGE, middle + AHEAD);
    const more = (/** @type {string} */ label) => {
      const onclick = () => {
        this.#reach += 4 * PAGE;
        this.show(at, sieve);
      };
      return html("button", { class: "more", onclick }, label);
    };

    const settle = this.#holdScroll();
    const rows = places
      .slice(start, end)
      .map((place) => /** @type {const} */ ([place, this.#rows.get(place) ?? row(this.#replay, place)]));
    this.#rows = new Map(rows);
    for (const [place, element] of rows) {
      element.ariaCurrent = place === at ? "true" : null;
      element.classList.toggle("ahead", place > at && !sieve.words);
    }
    fill(
      this.element,
      start > 0 && more("Show earlier"),
      !sieve.words && !past && html("p", { class: "nothing" }, this.#nothing),
      this.#underTurns(),
      end < places.length && more("Show later"),
      sieve.words && !rows.length && html("p", { class: "nothing" }, "Nothing here has those words."),
    );
    settle(sieve.words ? -1 : (places[past - 1] ?? -1));
  }

  /**
   * Call it before the rows change, and what it returns after, with the latest row. What was in sight stays where it
   * was, and the latest row comes into sight, unless the reader has scrolled away while the match plays on.
   */
  #holdScroll() {
    const { element } = this;
    const inSight = (/** @type {HTMLElement} */ row) =>
      row.offsetTop + row.offsetHeight > element.scrollTop && row.offsetTop < element.scrollTop + element.clientHeight;
    const anchor = [...this.#rows.values()].findLast(inSight);
    const depth = (anchor?.offsetTop ?? 0) - element.scrollTop;
    const before = this.#latest;
    const earlier = this.#rows.get(before);
    const strayed = earlier && !inSight(earlier);

    return (/** @type {number} */ latest) => {
      element.scrollTop = anchor?.isConnected ? anchor.offsetTop - depth : 0;
      this.#latest = latest;
      const row = this.#rows.get(latest);
      if (!row || latest === before || (strayed && earlier.isConnected && latest > before)) return;
      const lowest = row.offsetTop + row.offsetHeight - element.clientHeight;
      if (element.scrollTop < lowest || !inSight(row)) element.scrollTop = lowest;
    };
  }

  /** @param {Sieve} sieve */
  #sieve({ role, words }) {
    const replay = this.#replay;
    if (role !== this.#sieved.role || words !== this.#sieved.words) {
      [this.#places, this.#sieved, this.#reach, this.#latest] = [[], { role, words, count: 0 }, PAGE, -1];
      this.#rows.clear();
    }
    for (let at = this.#sieved.count; at <= replay.last; at++) {
      if (!this.has(at) || (role && !concerned(replay, at).includes(role))) continue;
      const entry = replay.entries[at];
      const text = words && told(replay, entry) + (entry.kind === "called" ? JSON.stringify(entry.arguments) : "");
      if (text.toLowerCase().includes(words)) this.#places.push(at);
    }
    this.#sieved.count = replay.entries.length;
    return this.#places;
  }

  #underTurns() {
    let name = "";
    return [...this.#rows].flatMap(([place, element]) => {
      const before = name;
      name = turnName(this.#replay.turnOf(place));
      return name === before ? [element] : [html("h3", {}, name), element];
    });
  }
}

/**
 * @param {Replay} replay
 * @param {number} at
 */
function row(replay, at) {
  const entry = replay.entries[at];
  const link = html(
    "a",
    { class: "link", href: replay.link(at), title: "Go to this event", "aria-label": "Go to this event" },
    icon("link"),
  );
  if ("role" in entry) return html("div", { class: "row" }, exchange(replay, at, entry), link);

  const speech = replay.speech(at);
  const [actor] = concerned(replay, at);
  const audience = entry.kind === "happened" ? entry.audience : "all";
  // Civ names each hearer of its news, even when that is every seat. Between the last two, a message is still private.
  const isOpen = audience === "all" || (!speech && replay.seats.every(({ role }) => audience.includes(role)));
  const heading = `${turnName(replay.turnOf(at))}: `;
  const words = told(replay, entry);
  const knownTo = !isOpen && `Known to ${audience.map((role) => replay.seat(role).name).join(", ") || "no seat"}`;
  const onclick = () => getSelection()?.isCollapsed && link.click();
  return html(
    "div",
    { class: `row ${speech?.kind ?? entry.kind}`, "--seat": actor && replay.seat(actor).colour },
    html(
      "p",
      { onclick },
      speech ? spoken(replay, speech) : words.slice(words.startsWith(heading) ? heading.length : 0),
    ),
    knownTo && html("span", { class: "secret", title: knownTo, role: "img", "aria-label": knownTo }, icon("lock")),
    link,
  );
}

/**
 * What passed between a seat and the harness. Its long texts are fetched when it is opened.
 * @param {Replay} replay
 * @param {number} at
 * @param {Extract<Entry, {role: string}>} entry
 */
function exchange(replay, at, entry) {
  const body = html("div");
  const written = entry.kind === "called" ? JSON.stringify(entry.arguments, null, 2) : "{}";
  async function ontoggle() {
    const texts = await replay.texts(at).catch(() => ({ Sorry: "The server is not answering." }));
    const sections = Object.entries(written === "{}" ? texts : { Arguments: written, ...texts });
    fill(
      body,
      sections.flatMap(([title, text]) => [html("h4", {}, title), html("pre", {}, text)]),
    );
  }
  return html("details", { ontoggle }, html("summary", {}, named(replay, entry.role), " ", gist(entry)), body);
}

/** @param {Extract<Entry, {role: string}>} entry */
function gist(entry) {
  if (entry.kind === "answered") {
    const { input = 0, output = 0 } = entry.tokens;
    return [
      "replies",
      html(
        "small",
        {},
        `${figure(input)} in · ${figure(output)} out · ${entry.seconds.toFixed(1)} s · ${dollars(entry.cost)}`,
      ),
    ];
  }
  if (entry.kind !== "called") return [entry.predicate];
  const mark = entry.fallback ? "fallback" : (entry.fault ?? (entry.refused && "refused"));
  const values = leaves(entry.arguments).join(" · ").slice(0, 160);
  return [html("code", {}, entry.tool), mark && html("em", {}, spaced(mark)), html("small", {}, values)];
}

/**
 * @param {unknown} value
 * @returns {unknown[]}
 */
function leaves(value) {
  return value instanceof Object ? Object.values(value).flatMap(leaves) : [value];
}
