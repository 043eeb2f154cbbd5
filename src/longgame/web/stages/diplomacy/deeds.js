/** How orders look on the map, and how the pieces carry them out. */

import { during } from "longgame/motion.js";
import { POWERS, placeOf, provinceOf, seaway } from "stages/diplomacy/atlas.js";
import { along, arc, between, shorten } from "stages/diplomacy/motion.js";

/** @import { Deed, Mark, Order, Piece, Spot, Tableau, Unit } from "stages/diplomacy/types" */

export const ALARM = "#ff5a4f";
export const PIECE_RADIUS = 15;

const BOW = 0.09;
const LIFT = 0.16;
const BOUNCE_REACH = 0.62;

/** @type {(order: Order, power: string) => Deed} */
export const planned = (order, power) => ({ ...order, power, outcome: "succeeded" });

/**
 * A dislodged unit waits beside the one that took its place.
 * @param {string} location
 */
function asideOf(location) {
  const [x, y] = placeOf(location);
  return [x + 19, y - 17];
}

/** @param {Unit} unit */
export function standOf(unit) {
  return unit.dislodged ? asideOf(unit.location) : placeOf(unit.location);
}

/**
 * The way of a move or a retreat. A convoyed army goes from fleet to fleet.
 * @param {Order} move
 * @param {Order[]} orders
 */
function wayOf({ verb, from, to = from, via }, orders) {
  const fleets = orders.filter((order) => order.verb === "convoy" && order.aided === from && order.to === to);
  const seas = via
    ? seaway(
        from,
        to,
        fleets.map((order) => order.from),
      )
    : [];
  const stops = [verb === "retreat" ? asideOf(from) : placeOf(from), ...seas.map(placeOf), placeOf(to)];
  return stops.slice(1).flatMap((stop, leg) => arc(stops[leg], stop, BOW, LIFT).slice(leg ? 1 : 0));
}

/**
 * Puts orders on the map as arrows and marks.
 * @param {Tableau} tableau
 * @param {Deed[]} deeds
 * @param {object} how
 * @param {Deed[]} [how.among] All of the phase's orders, from which convoys find their way.
 * @param {number} [how.grown]
 * @param {number} [how.alpha]
 * @param {boolean} [how.judged] Whether failures show.
 * @param {string} [how.colour] In place of the power's.
 */
export function showDeeds(tableau, deeds, { among = deeds, grown = 1, alpha = 1, judged = false, colour: chosen }) {
  for (const deed of deeds) {
    const { verb, from, aided, to } = deed;
    const colour = chosen ?? POWERS[deed.power].colour;
    const failed = judged && deed.outcome !== "succeeded";
    const look = { colour, grown, alpha, failed };
    /** @type {(shape: Mark["shape"], at: Spot, radius: number, colour: string) => void} */
    const mark = (shape, at, radius, colour) => tableau.marks.push({ shape, at, radius, colour, alpha: alpha * grown });

    if (verb === "move" || verb === "retreat") {
      tableau.arrows.push({ ...look, style: verb, path: shorten(wayOf(deed, among), PIECE_RADIUS) });
    } else if (aided && to) {
      const made = among.find((other) => other.from === aided && provinceOf(other.to ?? "") === provinceOf(to));
      const move = made?.verb === "move" ? made : { ...deed, from: aided };
      const way = wayOf(move, among);
      if (move !== made) {
        tableau.arrows.push({ ...look, style: "convoy", failed: false, path: shorten(way, PIECE_RADIUS) });
      }
      if (verb === "support") {
        tableau.arrows.push({ ...look, style: verb, path: arc(placeOf(from), along(way, 0.58), -BOW, LIFT / 2) });
      } else mark("waves", placeOf(from), 24, failed ? ALARM : colour);
    } else if (aided) {
      const path = shorten(arc(placeOf(from), placeOf(aided), BOW, LIFT / 2), 21);
      tableau.arrows.push({ ...look, style: "support", path });
      if (!failed) mark("guard", placeOf(aided), 21, colour);
    } else if (verb === "hold" && deed.given !== false) mark("guard", placeOf(from), 21, colour);
    else if (verb === "build") mark("ring", placeOf(from), 21, colour);
  }
}

/**
 * The pieces, `progress` of the way through carrying out the orders.
 * @param {Tableau} tableau
 * @param {Unit[]} units
 * @param {Deed[]} deeds
 * @param {number} progress
 */
export function showPieces(tableau, units, deeds, progress) {
  for (const unit of units) {
    const deed = deeds.find(({ power, from }) => power === unit.power && from === unit.location);
    /** @type {Piece} */
    const piece = { ...unit, at: standOf(unit), size: 1, alpha: 1, fallen: Number(unit.dislodged) };
    if (deed) carryOut(tableau, piece, deed, deeds, progress);
    tableau.pieces.push(piece);
  }
  for (const { power, kind, from } of deeds.filter((deed) => deed.verb === "build")) {
    const built = during(progress, 0.1, 0.8);
    const at = [...placeOf(from), 22 * (1 - built)];
    tableau.pieces.push({ power, kind, at, size: 0.8 + 0.2 * built, alpha: 0.6 + 0.4 * built, fallen: 0 });
  }
}

/**
 * @param {Tableau} tableau
 * @param {Piece} piece
 * @param {Deed} deed
 * @param {Deed[]} deeds
 * @param {number} progress
 */
function carryOut(tableau, piece, deed, deeds, progress) {
  const clash = (/** @type {Spot} */ at, /** @type {number} */ start) => {
    const flash = during(progress, start, start + 0.35);
    if (flash > 0 && flash < 1) {
      tableau.marks.push({ shape: "burst", at, colour: "#ffe9a8", radius: 12 + 24 * flash, alpha: 1 - flash ** 3 });
    }
  };
  if (deed.verb === "move" || deed.verb === "retreat") {
    const way = wayOf(deed, deeds);
    if (deed.outcome === "succeeded") {
      piece.at = along(way, during(progress, 0, 0.7));
      piece.fallen *= 1 - during(progress, 0, 0.3);
    } else if (deed.outcome === "bounced") {
      piece.at = along(way, BOUNCE_REACH * (during(progress, 0, 0.4) - during(progress, 0.42, 0.7)));
      clash(along(way, BOUNCE_REACH + 0.2), 0.33);
    }
  }
  if (deed.dislodged_by) {
    piece.fallen = during(progress, 0.58, 0.85);
    piece.at = between(piece.at, asideOf(deed.from), piece.fallen);
    clash(placeOf(deed.from), 0.52);
  }
  if (deed.disbanded || deed.verb === "disband") {
    piece.alpha = 1 - during(progress, 0.7, 1);
    const alpha = deed.verb === "disband" ? 1 : 1 - piece.alpha;
    tableau.marks.push({ shape: "cross", at: piece.at, colour: ALARM, radius: 10, alpha });
  }
}
