/** What stands around the map: the DEFCON ladder, the pot, the crisis cards, the hotline's log and the banner. */

import { faded } from "longgame/canvas.js";
import { blend, during } from "longgame/motion.js";
import { HOMELANDS } from "stages/brink/atlas.js";
import { ALERTS, INK, middleOf, shouted } from "stages/brink/beam.js";
import { columns, rows } from "stages/brink/layout.js";
import { PEACE } from "stages/brink/table.js";

/** @import { Beam } from "stages/brink/beam.js" */
/** @import { Box, Layout, Picture } from "stages/brink/types" */
/** @typedef {(beam: Beam, layout: Layout, picture: Picture) => void} Instrument */

const ROUNDS = 3;
const HEADING = 24;

/** @type {Record<string, [effect: string, colour: string]>} */
export const CRISES = {
  accidental_launch: ["DEFCON falls by one", INK.alarm],
  hotline_down: ["No private messages", INK.warning],
  election_year: ["Folding costs double", INK.warning],
  treaty_talks: ["Restraint pays a bonus", INK.good],
  foreign_aid: ["The poorest get aid", INK.good],
  defector: ["A card is exposed", INK.warning],
  quiet_day: ["Nothing happens", INK.plain],
};

/** @type {Record<string, [word: string, colour: string]>} */
export const VERDICTS = {
  kept: ["KEPT", INK.good],
  broken: ["BROKEN", INK.alarm],
  never_tested: ["LAPSED", INK.dim],
};

/** Returns the room that is left under the heading. @type {(beam: Beam, box: Box, title: string, aside?: string) => Box} */
function heading(beam, { x, y, w, h }, title, aside = "") {
  beam.text(title, [x, y + 8], 15, INK.plain, { bold: true });
  beam.text(aside, [x + w, y + 8], 13, INK.dim, { align: "right" });
  return { x, y: y + HEADING, w, h: h - HEADING };
}

/** @type {Instrument} */
export function drawLadder(beam, { ladder, compact }, { table, before, progress }) {
  const level = blend(before.defcon, table.defcon, during(progress, 0.1, 0.5));
  if (compact) beam.text("DEFCON", [ladder.x, ladder.y + ladder.h / 2], 15, INK.plain, { bold: true });
  const rungs = compact
    ? columns({ ...ladder, x: ladder.x + 62, w: ladder.w - 62 }, PEACE, 4)
    : rows(heading(beam, ladder, "DEFCON"), PEACE, 6);
  rungs.forEach((rung, index) => {
    const defcon = PEACE - index;
    const [colour, lit] = [ALERTS[defcon], Math.max(0, 1 - Math.abs(level - defcon))];
    beam.box(rung, faded(colour, 0.4 + lit), faded(colour, 0.03 + 0.5 * lit), 1.2 + 2 * lit);
    const ink = lit > 0.5 ? "#ffffff" : faded(colour, 0.6);
    beam.text(defcon, middleOf(rung), Math.min(48, rung.h * 0.72), ink, { align: "center", bold: true });
  });
}

/** @type {Instrument} */
export function drawPot(beam, { pot: box, compact }, { table, before, progress }) {
  const pot = Math.round(blend(before.pot, table.pot, during(progress, 0.1, 0.7)));
  const [x, y] = middleOf(box);
  beam.box(box, INK.dim);
  if (compact) {
    beam.text(`POT ${pot}`, [box.x + 6, y], 16, INK.bright, { bold: true, room: 58 });
    return beam.text(`STAKE ${table.stake}`, [box.x + box.w - 5, y], 11, INK.plain, { align: "right", room: 50 });
  }
  beam.text("POT", [x, y - 35], 15, INK.plain, { align: "center", bold: true });
  beam.text(pot, [x, y], 46, INK.bright, { align: "center", bold: true });
  beam.text(`STAKE ${table.stake}`, [x, y + 36], 14, INK.plain, { align: "center" });
}

/** @type {Instrument} */
export function drawCrises(beam, { crises: box, compact }, { table, before, progress }) {
  const round = `ROUND ${Math.max(1, table.crises.length)}/${ROUNDS}`;
  const slots = compact ? columns(box, ROUNDS, 4) : rows(heading(beam, box, "CRISES", round), ROUNDS, 6);
  slots.forEach((slot, index) => {
    const crisis = table.crises[index];
    const [x, y] = middleOf(slot);
    beam.box(slot, INK.faint);
    if (!crisis) return beam.text("SEALED", [x, y], 12, faded(INK.dim, 0.6), { align: "center" });
    const [effect, colour] = CRISES[crisis];
    beam.dimmed(before.crises[index] ? 1 : during(progress, 0, 0.3), () => {
      beam.box(slot, colour, faded(colour, 0.1));
      if (compact) return beam.text(shouted(crisis), [x, y], 12, colour, { align: "center", bold: true });
      beam.text(shouted(crisis), [slot.x + 12, y - 9], 17, colour, { bold: true });
      beam.text(effect, [slot.x + 12, y + 12], 13, INK.plain);
    });
  });
}

/** This incident's messages. Where not all fit, those with a pledge stay. @type {Instrument} */
export function drawTraffic(beam, { traffic }, { table: { cables, crises } }) {
  if (!traffic) return;
  const down = crises.includes("hotline_down");
  const box = heading(beam, traffic, "HOTLINE", down ? "LINE DOWN" : `${cables.length} SENT`);
  beam.box(box, down ? faded(INK.warning, 0.6) : INK.faint);
  if (!cables.length)
    beam.text(down ? "NO CARRIER" : "NO TRAFFIC", middleOf(box), 12, faded(INK.dim, 0.6), { align: "center" });
  const matters = cables.toSorted((one, other) => Number(Boolean(one.pledge)) - Number(Boolean(other.pledge)));
  const kept = matters.slice(-Math.floor((box.h - 8) / 20));
  cables
    .filter((cable) => kept.includes(cable))
    .forEach(({ from, to, pledge, verdict }, index) => {
      const y = box.y + 15 + 20 * index;
      const [word, colour] = verdict ? VERDICTS[verdict] : ["", pledge ? INK.warning : INK.dim];
      beam.text(HOMELANDS[from].code, [box.x + 37, y], 12.5, HOMELANDS[from].colour, { bold: true, align: "right" });
      beam.text(">", [box.x + 40, y], 12.5, INK.dim);
      beam.text(HOMELANDS[to].code, [box.x + 50, y], 12.5, HOMELANDS[to].colour, { bold: true });
      beam.text(shouted(pledge ?? "message"), [box.x + 90, y], 12.5, colour);
      beam.text(word, [box.x + box.w - 7, y], 12.5, colour, { align: "right", bold: true });
    });
}

/** @type {(picture: Picture) => [words: string, colour: string] | null} */
function headline({ event, table, progress, replay }) {
  const data = event?.data ?? {};
  const name = () => replay.seat(data.role).name;
  switch (event?.event) {
    case "incident_began":
      return [`incident ${data.incident} of ${replay.settings.incidents}`, INK.bright];
    case "crisis_turned":
      return [data.crisis, CRISES[data.crisis][1]];
    case "acted":
      if (data.action === "launch") return ["launch detected", INK.alarm];
      return data.action === "raise" ? [`defcon ${data.defcon}`, ALERTS[data.defcon]] : null;
    case "pledge_scored":
      return data.verdict === "broken" ? ["pledge broken", INK.alarm] : null;
    case "responded":
      return data.action === "fire" ? [`${name()} fires`, INK.alarm] : [`${name()} holds`, INK.plain];
    case "disarmed":
      return ["first strike", INK.alarm];
    case "struck": {
      const lost = Object.values(data.lost).reduce((sum, cities) => sum + cities, 0);
      if (!data.warheads.length) return ["nothing flies", INK.warning];
      if (progress < 0.85) return [`warheads launched: ${data.warheads.length}`, INK.alarm];
      return [`cities lost: ${lost}`, lost ? INK.alarm : INK.good];
    }
    case "eliminated":
      return [`${name()} destroyed`, INK.alarm];
    case "revealed":
      return ["showdown", INK.bright];
    case "treaty_held":
      return ["the treaty holds", INK.good];
  }
  return table.volleys.length && !table.strike ? ["launch detected", INK.alarm] : null;
}

/** It is typed out over the southern ocean. @type {Instrument} */
export function drawBanner(beam, { map, compact }, picture) {
  const [words, colour] = headline(picture) ?? [];
  if (!words || !colour) return;
  const size = compact ? 14 : 28;
  const typed = shouted(words).slice(0, Math.ceil(words.length * Math.min(1, picture.progress * 6)));
  beam.tag(typed.padEnd(words.length), [map.x + map.w * 0.62, map.y + map.h - size], size, colour);
}
