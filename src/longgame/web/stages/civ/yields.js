/** Every civilization's figures over the turns played so far. */

import { html, svg } from "longgame/dom.js";
import { blend } from "longgame/motion.js";
import { inColour } from "longgame/telling.js";
import { figure } from "longgame/words.js";

/** @import { Annals } from "stages/civ/annals.js" */

/** @type {Record<string, string>} */
export const YIELDS = {
  score: "Score",
  military: "Military",
  science: "Science",
  culture: "Culture",
  gold_per_turn: "Gold",
  faith_per_turn: "Faith",
  production: "Production",
  food: "Food",
};

/** A small chart shows no more turns than this. */
const SAMPLES = 70;

/** The least round figure that is at least this. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return power * ([1, 1.5, 2, 3, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}

/** @type {(annals: Annals, frames: number[], name: string, focus: string) => { plot: SVGElement, low: number, high: number }} */
function plotted(annals, frames, name, focus) {
  const shown = frames.map((index) => annals.frame(index));
  const [first, span] = [shown[0].turn, Math.max(1, shown[shown.length - 1].turn - shown[0].turn)];
  const roles = new Set(shown.flatMap(({ board }) => Object.keys(board.civs ?? {})));
  const lines = [...roles].map((role) => {
    const seat = annals.replay.seat(role);
    const points = shown.map(({ turn, board }) => {
      const civ = board.civs?.[seat.role];
      return [turn, civ?.playing === false ? null : civ?.[name]];
    });
    return { ...seat, points: points.filter(([, value]) => typeof value === "number") };
  });
  const values = lines.flatMap(({ points }) => points.map(([, value]) => value));
  const [least, high] = [Math.min(0, ...values), roundUp(Math.max(0, ...values))];
  const low = least && -roundUp(-least);
  const level = (/** @type {number} */ value) => Math.round((1000 * (high - value)) / (high - low));
  const paths = lines
    .filter(({ points }) => points.length)
    .sort((one, other) => Number(one.role === focus) - Number(other.role === focus))
    .map(({ role, colour, points }) => {
      const steps = points.map(([turn, value]) => `${Math.round((1000 * (turn - first)) / span)} ${level(value)}`);
      return svg("path", {
        d: `M${steps.join("L")}h0`,
        stroke: colour,
        class: role === focus && "focus",
        "data-role": role,
      });
    });
  const rules = svg("path", {
    class: "rule",
    d: [0, high / 2, high].map((value) => `M0 ${level(value)}H1000`).join(""),
  });
  return { plot: svg("svg", { viewBox: "0 0 1000 1000", preserveAspectRatio: "none" }, rules, paths), low, high };
}

/** Those whose figure is known, the greatest first. @type {(annals: Annals, index: number, name: string) => HTMLElement[][]} */
function ranking(annals, index, name) {
  return Object.entries(annals.board(index).civs ?? {})
    .filter(([, civ]) => civ.playing !== false && typeof civ[name] === "number")
    .sort(([, one], [, other]) => other[name] - one[name])
    .map(([role, civ]) => [inColour(annals.replay.seat(role)), html("span", {}, figure(Math.round(civ[name])))]);
}

/** @type {(annals: Annals, lineage: number[], name: string, focus: string) => Element[]} */
export function yieldInBrief(annals, lineage, name, focus) {
  const [stride, last] = [Math.ceil(lineage.length / SAMPLES), lineage.length - 1];
  const frames = lineage.filter((_, index) => index % stride === 0 || index === last);
  const [leader] = ranking(annals, lineage[last], name);
  return [
    html(
      "span",
      { class: "head" },
      html("span", { class: "title" }, YIELDS[name]),
      html("span", { class: "lead" }, leader ?? "–"),
    ),
    plotted(annals, frames, name, focus).plot,
  ];
}

/** A click on the chart goes to that turn. @type {(annals: Annals, lineage: number[], name: string, focus: string, seek: (at: number) => void) => Element[]} */
export function yieldInFull(annals, lineage, name, focus, seek) {
  const { plot, low, high } = plotted(annals, lineage, name, focus);
  const last = lineage[lineage.length - 1];
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const turn = Math.round(blend(annals.frame(lineage[0]).turn, annals.frame(last).turn, (clientX - left) / width));
    seek(annals.replay.frames[lineage.find((index) => annals.frame(index).turn >= turn) ?? last]);
  });
  const ends = (/** @type {string} */ axis, /** @type {string[]} */ labels) =>
    html(
      "div",
      { class: axis },
      labels.map((text) => html("span", {}, text)),
    );
  return [
    html("h3", {}, name === "score" || name === "military" ? YIELDS[name] : `${YIELDS[name]} a turn`),
    html(
      "div",
      { class: "graph" },
      ends("up", [high, low].map(figure)),
      plot,
      html(
        "ol",
        {},
        ranking(annals, last, name).map((parts) => html("li", {}, parts)),
      ),
      ends(
        "along",
        [lineage[0], last].map((index) => `Turn ${annals.frame(index).turn}`),
      ),
    ),
  ];
}
