/** Civ's stage. It lays out the map, the ledger and the diary, and turns each scene into a picture. */

import { asked, remember } from "longgame/address.js";
import { changes } from "longgame/changes.js";
import { fill, html } from "longgame/dom.js";
import { inColour } from "longgame/telling.js";
import { figure, readingTime, titled } from "longgame/words.js";
import { Annals, nameOf, sightOf } from "stages/civ/annals.js";
import { KINDS, looksOf } from "stages/civ/attention.js";
import { DEEDS } from "stages/civ/deeds.js";
import { Diary, FIELDS } from "stages/civ/diary.js";
import { aboutTile, orders } from "stages/civ/inspector.js";
import { Ledger } from "stages/civ/ledger.js";
import { HexMap } from "stages/civ/map.js";
import { isWater } from "stages/civ/terrain.js";

/** @import { Context, Decision, Scene, StageModule } from "longgame/types" */
/** @import { World } from "stages/civ/types" */

export { suggest } from "stages/civ/hints.js";

const TURN_MS = 500;
const CALL_MS = 400;
const EVERYDAY = ["met", "friendship", "founded"];

/** @type {[string, string][]} Over how many turns attention is gathered. */
const SPANS = [
  ["10", "Last 10 turns"],
  ["1", "This turn"],
  ["all", "Whole match"],
];

/** @type {NonNullable<StageModule["opens"]>} */
export const opens = ({ event }) => event === "scoreboard";

/** @type {NonNullable<StageModule["parties"]>} In Civilization VI the rivals have no seats. */
export const parties = (board) => Object.keys(board.civs ?? {});

/** @type {NonNullable<StageModule["speech"]>} */
export function speech({ event, data }) {
  if (event === "deed" && data.kind === "message")
    return { kind: "message", from: data.role, to: data.other, words: data.what };
  if (event !== "reflected") return null;
  const written = FIELDS.filter((field) => data.notes[field] && data.notes[field] !== "-");
  return {
    kind: "diary",
    from: data.role,
    words: written.map((field) => `${titled(field)}: ${data.notes[field]}`).join("\n"),
  };
}

/**
 * The dealer leaves out turn numbers and the everyday.
 * @param {import("longgame/types").Happened} event
 */
export function announce({ event, data, text }) {
  if (event === "scoreboard" || (event === "deed" && EVERYDAY.includes(data.kind))) return "";
  return text.replace(/^Turn \d+: /, "");
}

/** @type {StageModule["mount"]} */
export const mount = (root, context) => new CivStage(root, context);

/**
 * A list whose choice is kept in the address. The first is the default.
 * @type {(name: string, label: string, choices: [string, string][], changed: () => void) => HTMLSelectElement}
 */
function picker(name, label, choices, changed) {
  const options = choices.map(([value, words]) => html("option", { value, selected: value === asked(name) }, words));
  const list = html("select", { class: "tool", "aria-label": label }, options);
  list.onchange = () => {
    remember({ [name]: list.selectedIndex ? list.value : null });
    list.blur();
    changed();
  };
  return list;
}

/** The rules want all five fields each turn. For a person they start as a dash, which says nothing. @param {Decision} decision */
function waiveDiary({ brief, draft, fill }) {
  if (brief.tool === "end_turn") fill({ ...Object.fromEntries(FIELDS.map((field) => [field, "-"])), ...draft() });
}

class CivStage {
  #era = html("p", { class: "era" });
  #legend = html("div", { class: "legend", hidden: true });
  #card = html("div", { class: "inspector", hidden: true });
  #blank = html("p", { class: "blank" });
  #cardIsStale = changes();
  #legendIsStale = changes();
  #decisionIsNew = changes();

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    const { replay, redraw, toggle } = context;
    const seesAll = replay.viewpoint === "all";
    this.context = context;
    this.annals = new Annals(replay);
    this.map = new HexMap(this.annals, redraw);
    this.ledger = new Ledger(this.annals, context);
    this.diary = new Diary(this.annals, context);

    // An imported game has nothing else to put on its map.
    this.attention = toggle("attention", "Attention", replay.frames.length > 0 && !this.annals.board(0).width);
    this.fog = seesAll ? toggle("fog", "Fog", false) : () => true;
    const seats = replay.seats.map(({ role, name }) => /** @type {[string, string]} */ ([role, name]));
    this.focus = picker("focus", "Seat to follow", [["", "Follow the player"], ...(seesAll ? seats : [])], redraw);
    this.focus.hidden = !seesAll;
    this.span = picker("span", "Turns of attention", SPANS, redraw);

    /** @type {(sign: string, label: string, onclick: () => void) => HTMLElement} */
    const tool = (sign, label, onclick) =>
      html("button", { class: "tool", "aria-label": label, title: label, onclick }, sign);
    this.reset = tool("Fit", "Fit the map", () => this.map.release());
    const zoom = [tool("−", "Zoom out", () => this.map.zoom(1 / 1.5)), tool("+", "Zoom in", () => this.map.zoom(1.5))];
    const tools = html("div", { class: "tools" }, this.span, this.focus, this.reset, zoom);
    const overlays = [this.#blank, this.#era, tools, this.#legend, this.#card, this.ledger.sheet];
    root.append(
      html("div", { class: "map" }, this.map.element, overlays),
      html("div", { class: "panels" }, this.ledger.races, this.ledger.yields, this.diary.element),
    );
  }

  /** @param {number} at */
  pace(at) {
    const entry = this.context.replay.entries[at];
    if (entry.kind === "frame") return TURN_MS;
    if (entry.kind === "called") return entry.notes && !this.annals.isBot(entry.role) ? CALL_MS : 0;
    if (entry.kind !== "happened" || entry.event === "scoreboard") return 0;
    return (entry.event === "deed" && DEEDS[entry.data.kind]?.[2]) || readingTime(entry.text);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { annals, map } = this;
    const { replay, reducedMotion } = this.context;
    annals.catchUp();
    const world = annals.world(replay.turnAt(scene.at));
    const focus = this.focus.value || annals.protagonist(scene.at);
    const looks = this.attention() ? looksOf(annals, focus, scene.at, Number(this.span.value) || Infinity) : null;

    // The diary comes first, since it can take room from the map.
    this.diary.show(focus, scene.at);
    map.draw(reducedMotion ? { ...scene, progress: 1 } : scene, world, { fogOf: this.fog() ? focus : null, looks });
    this.ledger.show(world, focus, scene.at);
    this.#label(world, focus);
    this.#explain(world, focus);
    this.#inspect(world, scene.decision);
    if (scene.decision && this.#decisionIsNew(scene.decision)) waiveDiary(scene.decision);
  }

  /** @type {(world: World, focus: string) => void} */
  #label({ turn, board, cities, units }, focus) {
    const { replay } = this.context;
    const era = board.era ?? board.civs?.[focus]?.era;
    const date = `Turn ${turn}${replay.settings.turns ? ` of ${replay.settings.turns}` : ""}`;
    fill(this.#era, era && html("b", {}, `${nameOf(era)} Era`), date);
    this.map.element.ariaLabel = `The map. ${date}: ${cities.length} cities and ${units.length} units.`;
    this.reset.hidden = !this.map.shot;
    this.span.hidden = !this.attention();
    const unseen = replay.viewpoint === "public" && "No part of the map is known to everyone.";
    fill(this.#blank, unseen || (!board.width && !this.map.attention?.size && "This record has no map."));
  }

  /** The key to the attention overlay. @type {(world: World, focus: string) => void} */
  #explain({ board, tiles }, focus) {
    const { attention } = this.map;
    this.#legend.hidden = !attention;
    if (!attention || !this.#legendIsStale(attention, board, focus)) return;
    const explored = sightOf(board, focus)?.explored ?? [];
    const land = [...explored.keys()].filter((place) => explored[place] && !isWater(tiles[place]));
    const reached = land.filter((place) => attention.has(place)).length;
    const count = land.length
      ? `${figure(reached)} of ${figure(land.length)} explored land tiles`
      : `${figure(attention.size)} tiles`;
    fill(
      this.#legend,
      html("p", {}, inColour(this.context.replay.seat(focus)), ` attended to ${count}`),
      html(
        "ul",
        {},
        Object.values(KINDS).map((kind) => html("li", { "--seat": kind.colour }, kind.name)),
      ),
      this.annals.isBot(focus) && html("p", { class: "aside" }, "A bot sees without asking, so only its calls show."),
    );
  }

  /** @type {(world: World, decision: Decision | null) => void} */
  #inspect(world, decision) {
    const { chosen, hovered, view, attention } = this.map;
    const place = chosen >= 0 ? chosen : hovered;
    this.#card.hidden = place < 0 || this.context.clean;
    if (place < 0 || !view) return;
    const [x, y] = view.pixel(place);
    this.#card.className = `inspector ${x < view.w / 2 ? "east" : "west"} ${y < view.h / 2 ? "south" : "north"}`;
    this.#card.classList.toggle("pinned", chosen >= 0);
    for (const [name, pixels] of Object.entries({ x, y, gap: view.size * 0.6 }))
      this.#card.style.setProperty(`--${name}`, `${pixels}px`);

    if (!this.#cardIsStale(place, chosen, world, attention, decision)) return;
    const fogged = sightOf(world.board, this.context.replay.viewpoint)?.inSight[place] === 0;
    const xy = view.grid.xy(place);
    fill(
      this.#card,
      aboutTile(world, place, xy, attention?.get(place), fogged),
      chosen >= 0 && decision && orders(decision, xy),
    );
  }
}
