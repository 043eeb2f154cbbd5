/** The six races for victory. */

import { html } from "longgame/dom.js";
import { inColour } from "longgame/telling.js";
import { figure, titled } from "longgame/words.js";
import { nameOf } from "stages/civ/annals.js";

/** @import { Replay } from "longgame/types" */
/** @import { Board, Civ, World } from "stages/civ/types" */

/**
 * @typedef {object} Race
 * @property {string} goal
 * @property {string} merit the figure that ranks those who are level
 * @property {(civ: Civ, races: NonNullable<Board["races"]>) => unknown[]} facts the most telling first
 * @property {(civ: Civ, world: World, turns: number) => number} [reckon] the progress, for a frame that does not give it
 */

/** @type {(count: number | undefined, what: string, of?: number) => string | false} */
const so = (count, what, of) =>
  count !== undefined && count !== null && `${figure(count)}${of ? `/${of}` : ""} ${what}`;

/** @type {Record<string, Race>} */
export const RACES = {
  science: {
    goal: "Finish the space projects, and then the voyage",
    merit: "techs",
    facts: (civ, races) => [
      civ.light_years > 0 && so(civ.light_years, "light years", races.light_years),
      civ.space_projects > 0 && so(civ.space_projects, "projects", races.space_projects),
      so(civ.techs, "techs"),
    ],
    reckon: (civ, { board: { races } }) =>
      (civ.space_projects + (civ.light_years ?? 0) / (races?.light_years ?? NaN)) /
      ((races?.space_projects ?? NaN) + 1),
  },
  culture: {
    goal: "Draw more visiting tourists than any rival has at home",
    merit: "tourism",
    facts: (civ) => [so(civ.visiting_tourists, "tourists", civ.tourists_needed), so(civ.tourism, "tourism")],
  },
  religious: {
    goal: "Convert most cities of every civilization",
    merit: "converted_civs",
    facts: (civ) => (civ.religion ? [so(civ.converted_civs, "converted", civ.civs_playing), nameOf(civ.religion)] : []),
  },
  diplomatic: {
    goal: "Gather diplomatic points, mostly in the World Congress",
    merit: "favor",
    facts: (civ, races) => [so(civ.diplomatic_points, "points", races.diplomatic_points), so(civ.favor, "favor")],
    reckon: (civ, { board }) => civ.diplomatic_points / (board.races?.diplomatic_points ?? 20),
  },
  domination: {
    goal: "Hold every original capital",
    merit: "military",
    facts: (civ) => [civ.capitals > 1 && so(civ.capitals, "capitals"), so(civ.military, "military")],
  },
  score: {
    goal: "Have the highest score when the turns run out",
    merit: "score",
    facts: (civ) => [so(civ.score, "points")],
    reckon(civ, { turn, board }, turns) {
      const scores = Object.values(board.civs ?? {}).map(({ playing, score }) => (playing === false ? 0 : score));
      return ((turn / turns) * civ.score) / Math.max(1, ...scores);
    },
  },
};

/**
 * Those still playing, in the order of the seats, and the same with the leader first.
 * @param {Replay} replay
 * @param {World} world
 * @param {string} name
 */
function field(replay, world, name) {
  const { merit, facts, reckon } = RACES[name];
  const runners = Object.entries(world.board.civs ?? {})
    .filter(([, civ]) => civ.playing !== false)
    .map(([role, civ]) => {
      const capitals = civ.capitals > 1 ? civ.capitals / replay.seats.length : 0;
      const reckoned = name === "domination" ? capitals : reckon?.(civ, world, replay.settings.turns);
      return {
        ...replay.seat(role),
        civ,
        share: Math.min(1, civ.progress?.[name] ?? (reckoned || 0)),
        close: Boolean(civ.threats?.includes(name)),
        facts: facts(civ, world.board.races ?? {})
          .filter(Boolean)
          .map(String),
      };
    });
  const ranked = runners.toSorted(
    (one, other) => other.share - one.share || (other.civ[merit] ?? 0) - (one.civ[merit] ?? 0),
  );
  /** @type {string[]} */
  const enabled = world.board.races?.enabled ?? replay.settings.victories ?? Object.keys(RACES);
  return { runners, ranked, off: name !== "score" && !enabled.includes(name) };
}

/** @param {{ share: number, colour: string }} runner */
const lane = ({ share, colour }) => html("i", { class: "lane", "--seat": colour, "--share": share });

/** One race in brief: who leads, and a lane for each. @type {(replay: Replay, world: World, name: string) => HTMLElement[]} */
export function raceInBrief(replay, world, name) {
  const { runners, ranked, off } = field(replay, world, name);
  const [leader, second] = ranked.filter(({ facts }) => facts.length);
  const level = second && second.share === leader.share && second.facts.join() === leader.facts.join();
  const ahead = level ? "Level:" : leader && inColour(leader);
  return [
    html(
      "span",
      { class: "head" },
      html("span", { class: "title" }, titled(name)),
      !off && leader?.close && html("em", {}, "close"),
      html("span", { class: "lead" }, off ? "not in play" : leader ? [ahead, ` ${leader.facts[0]}`] : "–"),
    ),
    html("span", { class: off ? "lanes off" : "lanes" }, runners.map(lane)),
  ];
}

/** @type {(replay: Replay, world: World, name: string, focus: string) => HTMLElement[]} */
export function raceInFull(replay, world, name, focus) {
  const { ranked, off } = field(replay, world, name);
  const rows = ranked.map((runner) => {
    const unseen = runner.role !== focus && runner.civ.seen_by?.includes(focus) === false;
    return html(
      "tr",
      {},
      html("th", {}, inColour(runner)),
      html("td", { class: "track" }, lane(runner)),
      html("td", { class: "figure" }, `${Math.floor(100 * runner.share)}%`),
      html(
        "td",
        {},
        runner.facts.join(" · "),
        runner.close && html("em", {}, "close"),
        unseen && html("small", {}, `not met by ${replay.seat(focus).name}`),
      ),
    );
  });
  return [
    html("h3", {}, `${titled(name)} victory`),
    html("p", { class: "aside" }, off ? "It does not win this match." : `${RACES[name].goal}.`),
    html("table", {}, html("tbody", {}, rows)),
  ];
}
