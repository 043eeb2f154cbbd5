/** The panel beside the map: who holds what, the centre chart, and who trusts whom. */

import { changes } from "longgame/changes.js";
import { fill, html, svg } from "longgame/dom.js";
import { titled } from "longgame/words.js";
import { CENTERS_TO_WIN, centersOf, isAlive, POWERS } from "stages/diplomacy/atlas.js";

/** @import { Replay } from "longgame/types" */
/** @import { Situation } from "stages/diplomacy/types" */

const NAMES = Object.keys(POWERS);
const STANCES = ["enemy", "unfriendly", "neutral", "friendly", "ally"];
const CHART = { width: 320, height: 132, left: 20, right: 8, top: 8, bottom: 18 };

/**
 * @param {HTMLElement} panel
 * @param {Replay} replay
 * @returns {(situation: Situation) => void}
 */
export function mountLedger(panel, replay) {
  const isStale = changes();
  return (situation) => {
    const { owners, units, years, stances, word } = situation;
    if (!isStale(owners, units, years, stances, word)) return;
    fill(
      panel,
      html("section", { class: "powers" }, html("h3", {}, "Centres"), standings(situation, replay)),
      html("section", { class: "chart" }, html("h3", {}, "By year"), chart(situation)),
      html("section", { class: "trust" }, html("h3", {}, "Who trusts whom"), trust(situation, replay.viewpoint), key()),
    );
  };
}

/** @type {(situation: Situation, replay: Replay) => HTMLElement} */
function standings(situation, replay) {
  const { owners, units, years } = situation;
  const lastYear = years[Math.max(0, years.length - 2)].counts;
  const rows = NAMES.map((power) => ({ power, count: centersOf(owners, power).length }))
    .sort((a, b) => b.count - a.count)
    .map(({ power, count }) => {
      const change = count - lastYear[power];
      const forces = ["A", "F"].map((kind) => units.filter((u) => u.power === power && u.kind === kind).length);
      const attributes = {
        "data-power": power,
        class: !isAlive(situation, power) && "out",
        title: `${titled(power)}. Centres: ${count}. Armies: ${forces[0]}. Fleets: ${forces[1]}.`,
        "--colour": POWERS[power].colour,
        "--share": Math.min(1, count / CENTERS_TO_WIN),
      };
      return html(
        "li",
        attributes,
        html("b", {}, titled(power)),
        html("span", { class: "player" }, replay.seat(power).player),
        html(
          "small",
          { class: change > 0 ? "gain" : "loss" },
          change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "",
        ),
        html("strong", {}, count),
      );
    });
  return html("ol", {}, rows);
}

/**
 * It ends at the present year or soon after, so that a replay does not give away how long the game lasts.
 * @param {Situation} situation
 */
function chart({ years }) {
  const { width, height, left, right, top, bottom } = CHART;
  const first = years[0].year;
  const span = Math.max(4, years[years.length - 1].year - first);
  const most = Math.max(CENTERS_TO_WIN, ...years.flatMap(({ counts }) => Object.values(counts)));
  const x = (/** @type {number} */ year) => left + ((year - first) / span) * (width - left - right);
  const y = (/** @type {number} */ count) => height - bottom - (count / most) * (height - top - bottom);

  const levels = [0, 6, 12, CENTERS_TO_WIN].flatMap((count) => [
    svg("path", { d: `M${left} ${y(count)}H${width - right}`, class: count === CENTERS_TO_WIN ? "goal" : "level" }),
    svg("text", { x: left - 5, y: y(count) + 3, "text-anchor": "end" }, count),
  ]);
  const every = Math.ceil(span / 5);
  const dates = Array.from({ length: Math.floor(span / every) + 1 }, (_, step) => first + step * every).map((year) =>
    svg("text", { x: Math.min(x(year), width - 12), y: height - 4, "text-anchor": "middle" }, year),
  );
  const lines = NAMES.map((power, index) => {
    const apart = (index - 3) * 0.55; // Powers with equal counts would hide each other.
    const points = years.map(({ year, counts }) => [x(year), y(counts[power]) + apart]);
    const [cx, cy] = points[points.length - 1];
    const attributes = { "data-power": power, "--colour": POWERS[power].colour };
    return svg("g", attributes, svg("polyline", { points: points.join(" ") }), svg("circle", { cx, cy, r: 2.6 }));
  });
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": "Centres at the end of each year",
  };
  return svg("svg", attributes, levels, dates, lines);
}

/** @type {(situation: Situation, viewpoint: string) => HTMLElement} */
function trust(situation, viewpoint) {
  const { stances, word } = situation;
  /** @type {(power: string, scope: string) => HTMLElement} */
  const head = (power, scope) =>
    html("th", { scope, "--colour": POWERS[power].colour, title: titled(power) }, power.slice(0, 3));

  /** @type {(power: string, other: string) => HTMLElement} */
  const cell = (power, other) => {
    if (power === other) return html("td");
    const pair = `${power} ${other}`;
    const stance = viewpoint === "all" || viewpoint === power ? (stances[pair] ?? "neutral") : "unknown";
    const { kept = 0, broken = 0 } = word[pair] ?? {};
    const promises = kept + broken ? ` ${titled(other)} kept ${kept} of ${kept + broken} promises to it.` : "";
    const attributes = {
      "data-pair": pair,
      "data-stance": stance,
      class: [broken && "broken", !(isAlive(situation, power) && isAlive(situation, other)) && "out"]
        .filter(Boolean)
        .join(" "),
      title: `How ${titled(power)} regards ${titled(other)}: ${stance}.${promises}`,
    };
    return html("td", attributes, promises && `${kept}/${kept + broken}`);
  };
  const columns = html(
    "tr",
    {},
    html("td"),
    NAMES.map((power) => head(power, "col")),
  );
  const rows = NAMES.map((power) => html("tr", {}, head(power, "row"), ...NAMES.map((other) => cell(power, other))));
  return html("table", {}, html("tbody", {}, columns, rows));
}

function key() {
  const scale = STANCES.map((stance) => html("i", { "data-stance": stance, title: stance }));
  return html(
    "p",
    {},
    html("span", { class: "scale" }, "Row sees column as: enemy", scale, "ally"),
    html("span", {}, "2/3: column kept 2 of 3 promises to row"),
  );
}
