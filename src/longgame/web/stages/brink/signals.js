/** What crosses the map short of a warhead: messages, pledges, satellites, influence and threats. */

import { faded } from "longgame/canvas.js";
import { blend, during } from "longgame/motion.js";
import { HOMELANDS } from "stages/brink/atlas.js";
import { INK, middleOf, shouted } from "stages/brink/beam.js";
import { VERDICTS } from "stages/brink/instruments.js";

/** @import { Data } from "longgame/types" */
/** @import { Beam } from "stages/brink/beam.js" */
/** @import { Chart } from "stages/brink/chart.js" */
/** @import { Layout, Picture, Point } from "stages/brink/types" */

/** The lines each way between two nations lie apart. @type {(chart: Chart, from: string, to: string) => import("stages/brink/chart.js").Path} */
const wire = (chart, from, to) => chart.arc(chart.base(from), chart.base(to), from < to ? 0.1 : 0.2);

/** @type {(chart: Chart, from: string, to: string, sent: number, words: string, colour: string) => void} */
function send(chart, from, to, sent, words, colour) {
  const { beam, unit } = chart;
  const path = wire(chart, from, to);
  beam.line(chart.stretch(path, 0, sent), HOMELANDS[from].colour, 2.6 * unit);
  beam.ring(path(0), 5 * unit, HOMELANDS[from].colour, INK.glass, 2);
  beam.glow(path(sent), 20 * unit, HOMELANDS[from].colour, 0.8);
  beam.ring(path(sent), 5 * unit, null, INK.bright);
  const [x, y] = path(0.5);
  beam.dimmed(during(sent, 0.5, 1), () => beam.tag(shouted(words), [x, y - 18 * unit], 6 + 8 * unit, colour));
}

/** @type {(chart: Chart, role: string, progress: number, colour: string) => void} */
function ripple(chart, role, progress, colour) {
  for (let wave = 0; wave < 4; wave++) {
    const age = (wave / 4 + 1.5 * progress) % 1;
    chart.beam.ring(chart.base(role), (8 + 95 * age) * chart.unit, faded(colour, 1 - age), undefined, 2);
  }
}

/** @type {(chart: Chart, role: string, targets: string[], drawn: number) => void} */
function threaten(chart, role, targets, drawn) {
  const { beam, unit } = chart;
  targets.forEach((target, index) => {
    const [x, y] = chart.base(target);
    const reach = blend(70, 26, drawn) * unit;
    beam.line(chart.stretch(chart.arc(chart.base(role), [x, y], 0.3), 0, drawn), INK.alarm, 2.2 * unit, [7, 7]);
    beam.ring([x, y], reach, faded(INK.alarm, drawn), faded(INK.alarm, 0.16 * drawn), 2);
    for (const [across, down] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ]) {
      const tick = [0.6, 1.35].map((share) => [x + across * reach * share, y + down * reach * share]);
      beam.line(tick, faded(INK.alarm, drawn), 2);
    }
    if (targets.length > 1) beam.text(index + 1, [x, y], 18 * unit, INK.bright, { align: "center", bold: true });
  });
}

/** @type {Record<string, (chart: Chart, data: Data, progress: number) => void>} */
const SIGNALS = {
  broadcast: (chart, { role }, progress) => ripple(chart, role, progress, HOMELANDS[role].colour),
  acted(chart, { role, action }, progress) {
    if (action === "raise" || action === "launch")
      ripple(chart, role, progress, action === "raise" ? INK.warning : INK.alarm);
  },
  hotline(chart, { role, to, pledge }, progress) {
    const words = pledge ? `pledge: ${pledge}` : "hotline";
    send(chart, role, to, during(progress, 0, 0.35), words, pledge ? INK.warning : INK.bright);
  },
  pledge_scored(chart, { role, to, pledge, verdict }) {
    send(chart, role, to, 1, `${pledge}: ${VERDICTS[verdict][0]}`, VERDICTS[verdict][1]);
  },
  spied(chart, { role, owner }, progress) {
    const { beam, unit } = chart;
    const [x, y] = chart.base(owner);
    const eye = [x + blend(-60, 30, during(progress, 0, 1)) * unit, Math.max(chart.box.y + 16, y - 110 * unit)];
    const { colour, code } = HOMELANDS[role];
    beam.line([[x - 40 * unit, y], eye, [x + 40 * unit, y]], colour, 1.4, [2, 5]);
    beam.ring([x, y], 40 * unit, colour, faded(colour, 0.16));
    beam.tag(`${code} SATELLITE`, eye, 6 + 6 * unit, colour);
  },
  disarmed(chart, { role, target, cards }, progress) {
    chart.beam.glow(chart.base(target), 70 * chart.unit, "#ff7a2e", during(progress, 0.25, 0.4));
    send(chart, role, target, during(progress, 0, 0.3), `${cards.length} destroyed on the ground`, INK.alarm);
  },
};

/** @type {(chart: Chart, picture: Picture) => void} */
export function drawSignals(chart, { table, before, event, progress, draft }) {
  if (!table.strike) {
    for (const { from, to, pledge, verdict } of table.cables) {
      const open = pledge && !verdict;
      const colour = faded(HOMELANDS[from].colour, open ? 0.7 : 0.3);
      chart.beam.line(chart.stretch(wire(chart, from, to), 0, 1), colour, 1.3, open ? [] : [1, 5]);
    }
    table.volleys.forEach(({ role, targets }, index) =>
      threaten(chart, role, targets, before.volleys[index] ? 1 : during(progress, 0, 0.45)),
    );
  }
  if (event) SIGNALS[event.event]?.(chart, event.data, progress);
  if (!draft) return;
  if (draft.broadcast) SIGNALS.broadcast(chart, draft, 0);
  for (const message of draft.hotline ?? [])
    if (message.to) SIGNALS.hotline(chart, { ...message, role: draft.role }, 1);
  if (draft.action === "launch" || draft.action === "fire") threaten(chart, draft.role, draft.targets ?? [], 1);
}

/** Influence flies between the consoles and the pot. @type {(beam: Beam, layout: Layout, picture: Picture) => void} */
export function drawPayments(beam, { consoles, pot }, { table, before, event, progress }) {
  if (!["acted", "awarded"].includes(event?.event ?? "")) return;
  for (const { role, influence } of Object.values(table.nations)) {
    const gain = influence - before.nations[role].influence;
    /** @type {Point[]} */
    const ends = [middleOf(consoles[role]), middleOf(pot)];
    const [from, to] = gain > 0 ? ends.toReversed() : ends;
    for (let chip = 0; chip < Math.min(10, Math.abs(gain)); chip++) {
      const share = during(progress, 0.03 * chip, 0.45 + 0.03 * chip);
      const point = [blend(from[0], to[0], share), blend(from[1], to[1], share) - 300 * share * (1 - share)];
      if (share > 0 && share < 1) beam.ring(point, 6, INK.bright, HOMELANDS[role].colour);
    }
  }
}
