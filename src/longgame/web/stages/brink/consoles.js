/** Each nation's console: who plays it, its cities and influence, its hand, and what it last did. */

import { faded } from "longgame/canvas.js";
import { blend, during } from "longgame/motion.js";
import { HOMELANDS } from "stages/brink/atlas.js";
import { INK, middleOf, shouted } from "stages/brink/beam.js";
import { citiesStanding } from "stages/brink/strike.js";
import { CITIES, POINTS, pointsOf, scoreOf } from "stages/brink/table.js";

/** @import { Beam } from "stages/brink/beam.js" */
/** @import { Box, Card, Layout, Nation, Picture, Point } from "stages/brink/types" */

const MISSILE = "M12 1.5Q15 5 15 8V16L18 20H6L9 16V8Q9 5 12 1.5ZM9 8.5H15M4 23H20";

/** @type {Record<string, [label: string, drawing: string, colour: string]>} */
const FACES = {
  first_strike: ["FIRST", "M14.5 1L5 13.5H11L9.5 23L19 10H13Z", INK.alarm],
  ballistic_sub: [
    "SUB",
    "M1 15Q1 12 5 12H16L23 15L16 18H5Q1 18 1 15ZM7 12V8H11.5L12.5 12M9 8V4.5H11M22 11V19",
    INK.bright,
  ],
  strategic_bomber: ["BOMBER", "M12 5L23.5 15L20.5 18L17 15L14.5 18.5L12 16L9.5 18.5L7 15L3.5 18L.5 15Z", INK.bright],
  missile_silo: ["SILO", MISSILE, INK.bright],
  unverified_silo: ["SILO?", MISSILE, INK.warning],
  dud: ["DUD", `${MISSILE}M3 4L21 18`, INK.dim],
  abm_shield: ["ABM", "M12 2L20 5V12Q20 19 12 22.5Q4 19 4 12V5ZM8 13L12 8L16 13M8 17L12 12L16 17", INK.plain],
  spy_satellite: [
    "SPY",
    "M10 7h4v6h-4zM1 6.5h6v7H1zM17 6.5h6v7h-6zM7 10h3M14 10h3M9 16.5q3 2.5 6 0M6.5 20q5.5 4 11 0",
    INK.plain,
  ],
};
const DRAWINGS = Object.fromEntries(Object.entries(FACES).map(([face, [, drawing]]) => [face, new Path2D(drawing)]));
const BACK = new Path2D("M12 3L21 12L12 21L3 12ZM12 8.5L15.5 12L12 15.5L8.5 12Z");

/** @type {(beam: Beam, layout: Layout, picture: Picture) => void} */
export function drawConsoles(beam, layout, picture) {
  const { table, before, event, progress, deciding } = picture;
  for (const [role, box] of Object.entries(layout.consoles)) {
    const [now, was, { colour }] = [table.nations[role], before.nations[role], HOMELANDS[role]];
    const influence = Math.round(blend(was.influence, now.influence, during(progress, 0.1, 0.7)));
    const nation = { ...now, influence, cities: citiesStanding(picture, role) };
    const lit = deciding.includes(role) || (event?.data.role === role && event.event !== "dealt");
    const edge = nation.cities ? colour : INK.alarm;
    beam.dimmed(lit || (nation.cities && !nation.folded) ? 1 : 0.5, () => {
      beam.box(box, faded(edge, lit ? 1 : 0.45), faded(edge, lit ? 0.15 : 0.04), lit ? 2.2 : 1.2);
      (layout.compact ? drawStrip : drawPanel)(beam, box, nation, picture);
      const chosen =
        picture.draft?.role === role ? nation.hand.findIndex(({ face }) => face === picture.draft?.show) : -1;
      box.cards.forEach((slot, place) => {
        const raised = { ...slot, y: slot.y - (place === chosen ? 4 : 0) };
        const card = place === chosen ? { ...nation.hand[place], open: true } : nation.hand[place];
        turnCard(beam, raised, was.hand[place], card, colour, during(progress, place * 0.06, 0.4 + place * 0.06));
      });
    });
  }
}

/** @type {(beam: Beam, box: Box, nation: Nation, picture: Picture) => void} */
function drawPanel(beam, { x, y, w, h }, nation, picture) {
  const { name, player, colour } = picture.replay.seat(nation.role);
  const [left, right, points] = [x + 10, x + w - 10, pointsOf(nation)];
  beam.text(shouted(name), [left, y + 18], 18, colour, { bold: true, room: w - 74 });
  beam.text(scoreOf(nation), [right, y + 18], 22, INK.bright, { align: "right", bold: true });
  beam.text("SCORE", [right, y + 38], 10.5, INK.dim, { align: "right" });
  beam.text(player, [left, y + 38], 13.5, INK.bright, { room: w - 62 });
  drawCities(beam, [left, y + 60], (w - 104) / CITIES, nation, colour);
  beam.text(`${nation.cities} ${nation.cities === 1 ? "CITY" : "CITIES"}`, [right, y + 60], 13, INK.plain, {
    align: "right",
  });
  beam.box({ x: left, y: y + 74, w: (w - 124) * Math.min(1, nation.influence / 50), h: 7 }, null, faded(colour, 0.6));
  beam.text(`${nation.influence} INFLUENCE`, [right, y + 78], 13, INK.plain, { align: "right" });
  const [status, tone] = statusOf(picture, nation);
  beam.text(status, [left, y + h - 17], 17, tone, { bold: true, room: w - 90 });
  if (points !== null) beam.text(`${points} PTS`, [right, y + h - 17], 15, INK.plain, { align: "right" });
}

/** @type {(beam: Beam, box: Box, nation: Nation, picture: Picture) => void} */
function drawStrip(beam, { x, y, w, h }, nation, picture) {
  const { name, player, colour } = picture.replay.seat(nation.role);
  const [left, right] = [x + 7, x + w - 164];
  const [status, tone] = statusOf(picture, nation);
  beam.text(shouted(name), [left, y + 11], 13.5, colour, { bold: true });
  beam.text(status, [right, y + 11], 13.5, tone, { align: "right", bold: true });
  beam.text([player, nation.doctrine].filter(Boolean).join(" · "), [left, y + h / 2 + 1], 11.5, INK.bright, {
    room: right - left,
  });
  drawCities(beam, [left, y + h - 8], 8.5, nation, colour);
  beam.text(`INFL ${nation.influence} SCORE ${scoreOf(nation)}`, [right, y + h - 8], 12, INK.plain, { align: "right" });
}

/** @type {(picture: Picture, nation: Nation) => [words: string, colour: string]} */
function statusOf({ deciding }, { role, cities, deed, desperate }) {
  if (!cities) return ["DESTROYED", INK.alarm];
  if (deciding.includes(role)) return ["DECIDING_", INK.bright];
  if (!deed) return [desperate ? "DESPERATE" : "", INK.warning];
  /** @type {Record<string, string>} */
  const tones = { raise: INK.warning, launch: INK.alarm, fire: INK.alarm, wins: INK.good };
  return [shouted(deed), tones[deed.split(" ")[0]] ?? INK.bright];
}

/** A skyline, with a stump for each city lost. @type {(beam: Beam, start: Point, step: number, nation: Nation, colour: string) => void} */
function drawCities(beam, [x, y], step, { cities }, colour) {
  for (let city = 0; city < CITIES; city++) {
    const h = city < cities ? Math.min(12, step * 0.9) * [1, 0.7, 1.15, 0.85][city % 4] : 2;
    beam.box({ x: x + city * step, y: y + 5 - h, w: step * 0.7, h }, null, city < cities ? colour : INK.alarm);
  }
}

/**
 * A card that has changed turns over: it narrows as it was, and widens as it is.
 * @type {(beam: Beam, slot: Box, was: Card | undefined, card: Card | undefined, colour: string, turned: number) => void}
 */
function turnCard(beam, slot, was, card, colour, turned) {
  beam.box(slot, faded(INK.faint, 0.8));
  const turning = was?.face !== card?.face || was?.open !== card?.open;
  const shown = turning && turned < 0.5 ? was : card;
  if (!shown) return;
  const width = turning ? Math.abs(2 * turned - 1) : 1;
  beam.pen.save();
  beam.pen.transform(width, 0, 0, 1, middleOf(slot)[0] * (1 - width), 0);
  drawCard(beam, slot, shown, colour);
  beam.pen.restore();
}

/** One that the table has seen is lit. A dot marks each rival that has spied it. @type {(beam: Beam, box: Box, card: Card, colour: string) => void} */
function drawCard(beam, box, { face, open, spies }, colour) {
  const [x, y] = middleOf(box);
  const size = Math.min(box.w * 0.72, box.h * 0.52);
  beam.box(box, null, INK.glass);
  beam.box(box, open ? INK.bright : faded(colour, 0.7), faded(colour, open ? 0.26 : 0.07), open ? 2 : 1.2);
  if (!face) return beam.icon(BACK, [x, y], size, faded(colour, 0.5));
  const [label, , ink] = FACES[face];
  beam.icon(DRAWINGS[face], [x, y - box.h * 0.06], size, ink);
  beam.text(label, [x, box.y + box.h * 0.86], box.h * 0.18, ink, { align: "center", room: box.w - 4 });
  beam.text(POINTS[face] ?? "?", [box.x + 3, box.y + box.h * 0.13], box.h * 0.18, ink, { bold: true });
  spies.forEach((spy, index) =>
    beam.ring([box.x + box.w - 5, box.y + 5 + 8 * index], 3.5, INK.glass, HOMELANDS[spy].colour),
  );
}
