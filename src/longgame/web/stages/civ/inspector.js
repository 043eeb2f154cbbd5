/** The card that tells what is on a tile. For a person with a turn to play, it also puts the tile into a form. */

import { html } from "longgame/dom.js";
import { inColour } from "longgame/telling.js";
import { nameOf } from "stages/civ/annals.js";
import { KINDS } from "stages/civ/attention.js";

/** @import { Decision } from "longgame/types" */
/** @import { City, Heed, Point, World } from "stages/civ/types" */

/** A button's words, the tool, and how its parameters for a place begin. */
const FORMS = [
  ["Order a unit here", "unit_action", "target_"],
  ["Build here", "set_city_production", "target_"],
  ["Strike from a city", "city_action", "target_"],
  ["Plan a route", "get_pathing_estimate", "target_"],
  ["Buy", "purchase_tile", ""],
];

/** @param {unknown[]} facts */
const listed = (facts) => facts.filter(Boolean).join(" · ");

/** @param {City} city */
function aboutCity({ row: [, , population, health, walls, capital, producing, loyalty, religion] }) {
  return listed([
    capital && "Original capital",
    population && `Population ${population}`,
    health !== null && `Health ${health}`,
    walls && `Walls ${walls}`,
    typeof loyalty === "number" && `Loyalty ${Math.round(loyalty)}`,
    religion && nameOf(religion),
    producing && `Making ${nameOf(producing)}`,
  ]);
}

/** @type {(world: World, place: number, xy: Point, heed: Heed | undefined, fogged: boolean) => (HTMLElement | false | undefined)[]} */
export function aboutTile({ tiles, cities, units, people, board }, place, [x, y], heed, fogged) {
  const tile = tiles[place];
  const city = cities.find((each) => each.place === place);
  const ids = (/** @type {(string | undefined)[]} */ some) => some.map((id) => id && nameOf(id));
  const land =
    tile && listed([...ids([tile.terrain, tile.feature, tile.resource]), tile.hills && "Hills", tile.river && "River"]);
  const works =
    tile &&
    listed([
      ...ids([tile.improvement, city ? undefined : tile.district, tile.wonder]),
      tile.landmark && (tile.landmark === "camp" ? "Barbarian camp" : "Tribal village"),
      ...[tile.road && "Road", tile.pillaged && "Pillaged", tile.fallout && "Fallout"],
    ]);
  const owner = tile?.owner === undefined ? undefined : people(tile.owner);
  const suzerain = board.minors?.find(({ player }) => player === tile?.owner)?.suzerain;
  const counts = heed && Object.entries(heed.counts).map(([kind, count]) => `${KINDS[kind].name} ${count}×`);
  return [
    html("h3", {}, `(${x},${y}) `, owner && inColour(owner, city ? `${city.name}, ${owner.name}` : owner.name)),
    html("p", {}, land ?? (board.tiles ? "Unexplored" : "The record has no map")),
    Boolean(works) && html("p", {}, works),
    city && html("p", {}, aboutCity(city)),
    typeof suzerain === "number" && html("p", {}, "Suzerain: ", inColour(people(suzerain))),
    ...units
      .filter((unit) => unit.place === place)
      .map(({ kind, health, owner }) =>
        html("p", {}, inColour(owner, nameOf(kind)), ` ${owner.name}, health ${health}`),
      ),
    counts && html("p", { class: "aside" }, listed([...counts, `last in turn ${heed.last}`])),
    Boolean(tile) && fogged && html("p", { class: "aside" }, "Out of sight: as last seen"),
  ];
}

/** @type {(decision: Decision, xy: Point) => HTMLElement} */
export function orders(decision, [x, y]) {
  const look = () => decision.call("get_map_area", { center_x: x, center_y: y });
  return html(
    "div",
    { class: "orders" },
    html("button", { onclick: look }, "Look around"),
    FORMS.filter(([, tool]) => decision.tools.includes(tool)).map(([words, tool, prefix]) =>
      html("button", { onclick: () => decision.fill({ [`${prefix}x`]: x, [`${prefix}y`]: y }, tool) }, words),
    ),
  );
}
