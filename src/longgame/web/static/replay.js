/** A match as one viewpoint knows it. `types.d.ts` says what stages may use of it. */

import { getTexts } from "longgame/source.js";
import { titled } from "longgame/words.js";

/** @import { Entry, Frame, Moment, Seat, StageModule, Texts } from "longgame/types" */
/** @import { Document } from "longgame/source.js" */

const COLOURS = [
  "#5fb0f5",
  "#f2806f",
  "#6fcf97",
  "#e9c75c",
  "#b99af5",
  "#5fd4d0",
  "#f59ac8",
  "#f0a355",
  "#b5cf62",
  "#e6e9ee",
  "#c4906c",
];
const GREY = "#9aa4b1";
/** An imported record need not have any. */
const NO_FRAME = { kind: "frame", id: 0, turn: 0, name: "", board: {} };

/**
 * How many of a sorted list's items are at most `limit`.
 * @template T
 * @param {T[]} sorted
 * @param {number} limit
 * @param {(item: T) => number} [key]
 */
export function countUpTo(sorted, limit, key = Number) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(sorted[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Replay {
  /** @type {Entry[]} */ entries = [];
  /** @type {number[]} */ frames = [];
  /** @type {number[]} Where each frame's turn begins: at the frame, or at an event before it. */ starts = [];
  /** @type {number | null} */ #opened = null;
  /** @type {Moment[]} */ moments = [];
  /** @type {Seat[]} */ seats = [];
  /** @type {Map<number, Promise<Record<number, Texts>>>} */ #chunks = new Map();
  /** @type {Map<string, string>} The colours of those who play without a seat. */ #unseated = new Map();
  #stage;

  /**
   * @param {Document} first
   * @param {StageModule} stage
   */
  constructor(first, stage) {
    this.#stage = stage;
    this.game = first.game;
    this.settings = first.settings;
    this.viewpoint = first.viewpoint;
    this.latest = first;
    this.extend(first);
  }

  /** @param {Document} more */
  extend(more) {
    this.latest = more;
    this.seats = Object.entries(more.players).map(([role, player], index) => ({
      ...{ role, player, name: titled(role), colour: COLOURS[index % COLOURS.length] },
      ...this.#stage.looks?.[role],
    }));
    // The last chunk of texts was not full yet.
    if (more.entries.length) this.#chunks.delete(Math.floor(more.entries[0].id / more.chunk));
    for (const entry of more.entries) {
      if (entry.kind === "happened" && this.#stage.opens?.(entry)) this.#opened = this.entries.length;
      if (entry.kind === "frame") {
        this.frames.push(this.entries.length);
        this.starts.push(this.#opened ?? this.entries.length);
        this.#opened = null;
        for (const role of this.#stage.parties?.(entry.board) ?? [])
          if (!(Object.hasOwn(more.players, role) || this.#unseated.has(role)))
            this.#unseated.set(role, COLOURS[(this.seats.length + this.#unseated.size) % COLOURS.length]);
      }
      this.entries.push(entry);
    }
    for (const [number, headline] of Object.entries(more.headlines))
      Object.assign(this.entries[this.frames[Number(number) - 1]] ?? {}, { headline });
  }

  get last() {
    return this.entries.length - 1;
  }

  /** @param {string} role */
  seat(role) {
    const seat = this.seats.find((each) => each.role === role);
    return seat ?? { role, name: titled(role), player: "", colour: this.#unseated.get(role) ?? GREY };
  }

  /** @param {number} at */
  turnAt(at) {
    return Math.max(0, countUpTo(this.frames, at) - 1);
  }

  /** @param {number} at */
  frameAt(at) {
    return /** @type {Frame} */ (this.entries[this.frames[this.turnAt(at)]] ?? NO_FRAME);
  }

  /**
   * The frame of the turn that an entry belongs to.
   * @param {number} at
   */
  turnOf(at) {
    return this.frameAt(this.frames[Math.max(0, countUpTo(this.starts, at) - 1)]);
  }

  /**
   * The frame with the latest headline. A headline is out as soon as its frame's turn opens.
   * @param {number} at
   */
  newsAt(at) {
    for (let turn = countUpTo(this.starts, at) - 1; turn >= 0; turn--) {
      const frame = /** @type {Frame} */ (this.entries[this.frames[turn]]);
      if (frame.headline) return frame;
    }
    return null;
  }

  /**
   * Where the entry with this id is or, if this viewpoint lacks it, the one before.
   * @param {number} id
   */
  find(id) {
    return Math.max(0, countUpTo(this.entries, id, (entry) => entry.id) - 1);
  }

  /**
   * A guarded match's ids are not its lines, so its links count entries, and still hold once it is open.
   * @param {number} at
   */
  link(at) {
    return this.latest.guarded ? `#n=${at}` : `#e=${this.entries[at].id}`;
  }

  /** @param {string} link */
  follow(link) {
    const [, kind, number] = /^#([en])=(\d+)$/.exec(link) ?? [];
    if (!kind) return null;
    return kind === "e" ? this.find(Number(number)) : Math.min(this.last, Number(number));
  }

  /** @param {number} at */
  speech(at) {
    const entry = this.entries[at];
    return (entry.kind === "happened" && this.#stage.speech?.(entry)) || null;
  }

  /** @param {import("longgame/types").Happened} event */
  announce(event) {
    return this.#stage.announce?.(event);
  }

  /** @param {number} at */
  async texts(at) {
    const entry = this.entries[at];
    if (!("role" in entry)) return {};
    const chunk = Math.floor(entry.id / this.latest.chunk);
    const texts = this.#chunks.get(chunk) ?? getTexts(this.viewpoint, chunk);
    this.#chunks.set(chunk, texts);
    texts.catch(() => this.#chunks.delete(chunk));
    return (await texts)[entry.id] ?? {};
  }
}
