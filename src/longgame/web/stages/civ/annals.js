/** The match so far, indexed so that any turn is quick to reach: the map, the diaries, and where each seat looked. */

import { countUpTo } from "longgame/replay.js";
import { titled } from "longgame/words.js";

/** @import { Frame, Replay } from "longgame/types" */
/** @import { Board, Civ, People, Sight, Tile, Units, World } from "stages/civ/types" */

/** The whole map is kept for one frame in so many. */
const STRIDE = 16;
const BARBARIANS = 63;

/** @type {People} */
const STRANGERS = { name: "Unmet", role: "", colour: "#8b94a0", major: false };
/** @type {People} */
const HORDE = { name: "Barbarians", role: "barbarians", colour: "#e5484d", major: false };

/** `Campus` for `DISTRICT_CAMPUS`. @param {string} id */
export const nameOf = (id) => titled(id.replace(/^(CITY_STATE|[A-Z]+)_/, "").toLowerCase());

/** @type {(runs: number[], size: number) => Uint8Array} */
function marks(runs, size) {
  const marked = new Uint8Array(size);
  let place = 0;
  runs.forEach((run, index) => marked.fill(index % 2, place, (place += run)));
  return marked;
}

/** @type {(board: Board, role: string) => Sight | null} */
export function sightOf({ civs, width = 0, height = 0 }, role) {
  const { explored, in_sight } = civs?.[role] ?? {};
  return explored && in_sight
    ? { explored: marks(explored, width * height), inSight: marks(in_sight, width * height) }
    : null;
}

/** @type {(tiles: World["tiles"], board: Board) => void} */
function redraw(tiles, board) {
  for (const [tile, places] of board.tiles ?? []) for (const place of places) tiles[place] = tile;
}

/** Lists of entries, by a name. */
class Index {
  /** @type {Map<string, number[]>} */ #lists = new Map();

  /** @param {string} name */
  all(name) {
    if (!this.#lists.has(name)) this.#lists.set(name, []);
    return /** @type {number[]} */ (this.#lists.get(name));
  }

  /** @type {(name: string, at: number) => number | undefined} */
  latest(name, at) {
    return this.all(name)[countUpTo(this.all(name), at) - 1];
  }
}

export class Annals {
  diaries = new Index();
  /** Calls in which tiles came up. */
  looks = new Index();
  /** Calls for the victory report. */
  checks = new Index();
  /** @type {number[]} Calls of seats that no bot plays. */ #moves = [];
  /** @type {World["tiles"][]} */ #maps = [];
  /** @type {(Tile | undefined)[]} */ #latest = [];
  /** @type {World | undefined} */ #world;
  #entries = 0;
  #frames = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
  }

  /** Reads what has come since the last time. */
  catchUp() {
    const { entries, frames } = this.replay;
    for (; this.#entries < entries.length; this.#entries++) {
      const [at, entry] = [this.#entries, entries[this.#entries]];
      if (entry.kind === "happened" && entry.event === "reflected") this.diaries.all(entry.data.role).push(at);
      if (entry.kind !== "called") continue;
      if (entry.notes) this.looks.all(entry.role).push(at);
      if (entry.tool === "get_victory_progress" && !entry.refused) this.checks.all(entry.role).push(at);
      if (!this.isBot(entry.role)) this.#moves.push(at);
    }
    for (; this.#frames < frames.length; this.#frames++) {
      redraw(this.#latest, this.board(this.#frames));
      if (this.#frames % STRIDE === 0) this.#maps.push(this.#latest.slice());
    }
  }

  /** @param {string} role */
  isBot(role) {
    return /^bot(:|$)/.test(this.replay.seat(role).player);
  }

  /** The seat most worth following: the viewpoint's own, or the latest to move that is no bot. @param {number} at */
  protagonist(at) {
    const { entries, seats, viewpoint } = this.replay;
    if (seats.some(({ role }) => role === viewpoint)) return viewpoint;
    const move = entries[this.#moves[Math.max(0, countUpTo(this.#moves, at) - 1)]];
    return move?.kind === "called" ? move.role : (seats[0]?.role ?? "");
  }

  /** @type {(index: number) => Frame} */
  frame(index) {
    return this.replay.frameAt(this.replay.frames[index] ?? 0);
  }

  /** @type {(index: number) => Board} */
  board(index) {
    return this.frame(index).board;
  }

  /** The frames that lead to this one. Turns that a loaded save undid are left out. @param {number} index */
  lineage(index) {
    const line = [index];
    for (let earlier = index - 1, turn = this.frame(index).turn; earlier >= 0; earlier--) {
      if (this.frame(earlier).turn >= turn) continue;
      line.push(earlier);
      turn = this.frame(earlier).turn;
    }
    return line.reverse();
  }

  /** @type {(index: number) => World} */
  world(index) {
    const { turn, board } = this.frame(index);
    if (this.#world?.board !== board)
      this.#world = { index, turn, board, tiles: this.#tiles(index), ...this.#pieces(board) };
    return this.#world;
  }

  /** @param {number} index */
  #tiles(index) {
    const tiles = this.#maps[Math.floor(index / STRIDE)]?.slice() ?? [];
    for (let next = index - (index % STRIDE) + 1; next <= index; next++) redraw(tiles, this.board(next));
    // After a load, a seat has explored less than it has been sent.
    const sight = sightOf(this.board(index), this.replay.viewpoint);
    return sight ? tiles.map((tile, place) => (sight.explored[place] ? tile : undefined)) : tiles;
  }

  /** @param {Board} board */
  #pieces({ civs = {}, minors = [], barbarians = {} }) {
    /** @type {Map<number, People>} */
    const peoples = new Map([[BARBARIANS, HORDE]]);
    for (const [role, { player }] of Object.entries(civs))
      peoples.set(player, { ...this.replay.seat(role), major: true });
    for (const { player, id, kind } of minors) {
      const name = kind ? nameOf(id) : "Free Cities";
      peoples.set(player, {
        name,
        role: name.toLowerCase().replaceAll(" ", "_"),
        colour: kind ? "#cfc9b8" : "#b3736b",
        major: false,
      });
    }
    const people = (/** @type {number} */ player) => peoples.get(player) ?? STRANGERS;
    /** @type {Pick<Civ, "player" | "city_list" | "units">[]} */
    const holders = [...Object.values(civs), ...minors, { player: BARBARIANS, units: barbarians }];
    return {
      people,
      cities: holders.flatMap(({ player, city_list = [] }) =>
        city_list
          .filter(([place]) => place !== null)
          .map((row) => ({ place: row[0], name: row[1], owner: people(player), row })),
      ),
      units: holders.flatMap(({ player, units = {} }) => unitsOf(units, people(player))),
    };
  }
}

/** @type {(units: Units, owner: People) => World["units"]} */
function unitsOf(units, owner) {
  return Object.entries(units).flatMap(([kind, listed]) =>
    Array.from({ length: listed.length / 2 }, (_, unit) => ({
      kind,
      owner,
      place: listed[2 * unit],
      health: listed[2 * unit + 1],
    })),
  );
}
