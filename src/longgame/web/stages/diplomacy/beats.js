/** The events that the stage plays: how long each takes, what it shows, and where the camera should look. */

import { clamp, during } from "longgame/motion.js";
import { readingTime, titled } from "longgame/words.js";
import { centersOf, courtOf, isAlive, MAP, nameOf, POWERS, placeOf, provinceOf } from "stages/diplomacy/atlas.js";
import { ALARM, planned, showDeeds, showPieces, standOf } from "stages/diplomacy/deeds.js";
import { along, arc } from "stages/diplomacy/motion.js";
import { readOrders, readPhase } from "stages/diplomacy/notation.js";

/** @import { Data, Happened } from "longgame/types" */
/** @import { Deed, Pledge, Situation, Spot, Tableau } from "stages/diplomacy/types" */

/**
 * @typedef {object} Beat
 * @property {number} pace
 * @property {(progress: number) => Spot[]} [focus] What to frame. Nothing means the whole map.
 * @property {number} [cut] The progress at which `focus` changes, if it does.
 * @property {(tableau: Tableau, progress: number) => void} [show] Adds to the map.
 * @property {(tableau: Tableau, progress: number) => void} [board] Draws the pieces and orders in its own way.
 * @property {{ title: string, note: string, power?: string, stays?: boolean, low?: boolean }} [banner]
 *   It is `low` when it would otherwise hide what it tells of.
 */

const REVEAL = 1500;
const MARCH = 3400;
const SMALL_MARCH = 1500;
const RESTING_ORDERS = 0.8;

/** @type {Record<string, (event: Happened, now: Situation) => Beat>} */
const BEATS = {
  phase_began(_, now) {
    const { season, year, step } = readPhase(now.phase);
    if (step === "Movement") return { pace: 1600, banner: { title: `${season} ${year}`, note: "" } };
    return { pace: 700, focus: () => now.units.filter((unit) => unit.dislodged).map(standOf) };
  },

  message_sent({ data, text }, now) {
    const { sender, to, promises } = data;
    const readers = to === "all" ? Object.keys(POWERS).filter((p) => p !== sender && isAlive(now, p)) : [to];
    const [from, ...ends] = [sender, ...readers].map((power) => courtOf(now, power));
    const { colour } = POWERS[sender];
    return {
      pace: readingTime(text),
      focus: () => [from, ...ends, ...promises.flatMap(placesOfPledge)],
      show(tableau, progress) {
        const flown = during(progress, 0.05, 0.5);
        for (const end of ends) {
          const path = arc(from, end, 0.16, 0.2);
          tableau.arrows.push({ style: "post", path, colour, grown: flown, alpha: 1, failed: false });
          tableau.marks.push({ shape: "envelope", at: along(path, flown * 0.86), colour, radius: 13, alpha: 1 });
        }
        tableau.tags.push(nameTag(now, sender, 1));
        if (to !== "all") tableau.tags.push(nameTag(now, to, flown));
        for (const pledge of promises) showPledge(tableau, pledge, during(progress, 0.3, 0.6));
      },
    };
  },

  diary_written({ data, text }, now) {
    return {
      pace: readingTime(text),
      focus: () => realmOf(now, data.power),
      show(tableau, progress) {
        const { colour } = POWERS[data.power];
        const alpha = during(progress, 0, 0.2);
        for (const province of centersOf(now.owners, data.power)) tableau.washes.push({ province, colour, alpha });
        tableau.tags.push({ ...nameTag(now, data.power, alpha), text: `${titled(data.power)}'s diary` });
      },
    };
  },

  orders_resolved({ data }, now) {
    const own = now.deeds.filter((deed) => deed.power === data.power);
    const others = now.deeds.filter((deed) => deed.power !== data.power);
    const march = now.phase.endsWith("M") ? MARCH : SMALL_MARCH;
    const pace = REVEAL + (now.resolved ? march : 0);
    const cut = REVEAL / pace;
    return {
      pace,
      cut: now.resolved ? cut : undefined,
      focus: (progress) => (progress > cut ? now.deeds : own).flatMap(placesOfDeed),
      board(tableau, progress) {
        const marched = now.resolved ? clamp((progress - cut - 0.1) / (0.9 - cut), 0, 1) : 0;
        const how = { among: now.deeds, judged: marched > 0.4 };
        showDeeds(tableau, others, { ...how, alpha: RESTING_ORDERS });
        const alpha = 1 - (1 - RESTING_ORDERS) * marched;
        showDeeds(tableau, own, { ...how, alpha, grown: during(progress, 0.1 * cut, 0.7 * cut) });
        showPieces(tableau, now.units, now.deeds, marched);
      },
    };
  },

  promise_settled({ data }, now) {
    if (data.kept) return { pace: 0 };
    const { promise } = data;
    const deeds = readOrders([data.deed]).map((order) => planned(order, promise.sender));
    const scene = [...placesOfPledge(promise), ...deeds.flatMap(placesOfDeed)];
    return {
      pace: 3800,
      focus: () => scene,
      board(tableau, progress) {
        showDeeds(tableau, now.deeds, { alpha: 0.25, judged: true });
        showPieces(tableau, now.units, now.deeds, 1);
        showPledge(tableau, promise, during(progress, 0, 0.2));
        const exposed = during(progress, 0.35, 0.6);
        const culprits = deeds.map(({ from, to }) => provinceOf(to ?? from));
        for (const province of culprits) {
          tableau.washes.push({ province, colour: ALARM, alpha: exposed });
          tableau.marks.push({
            shape: "ring",
            at: placeOf(province),
            colour: ALARM,
            radius: 90 - 62 * exposed,
            alpha: exposed,
          });
        }
        showDeeds(tableau, deeds, { among: now.deeds, colour: ALARM, grown: during(progress, 0.25, 0.5) });
      },
      banner: {
        title: `${titled(promise.sender)} breaks its word${promise.to === "all" ? "" : ` to ${titled(promise.to)}`}`,
        note: `Promised: ${pledgeInWords(promise)}. Ordered: ${data.deed}.`,
        power: promise.sender,
        low: scene.some(([, y]) => y < MAP.height * 0.35),
        stays: true,
      },
    };
  },

  centers_changed({ data }, now) {
    const taken = data.captures.filter((/** @type {Data} */ capture) => capture.taker);
    return {
      pace: 3000,
      focus: () => taken.map((/** @type {Data} */ { center }) => placeOf(center)),
      board: (tableau) => showPieces(tableau, now.units, now.deeds, 1),
      show(tableau, progress) {
        const spread = during(progress, 0.1, 0.7);
        for (const { center, taker } of taken) {
          const at = /** @type {Spot} */ (MAP.provinces[center].center);
          const { colour } = POWERS[taker];
          tableau.washes.push({ province: center, colour, alpha: spread });
          tableau.marks.push({ shape: "ring", at, colour, radius: 6 + 50 * spread, alpha: 1 - spread });
        }
      },
    };
  },

  eliminated({ data }) {
    const banner = { title: `${titled(data.power)} falls`, note: "It has no centre left.", power: data.power };
    return { pace: 3000, banner: { ...banner, stays: true } };
  },

  game_ended({ data }, now) {
    const { winner, reason } = data;
    const title = winner ? `${titled(winner)} wins` : reason === "draw" ? "A draw" : "The last year is over";
    const note = winner ? `${centersOf(now.owners, winner).length} centres in ${readPhase(now.phase).year}` : "";
    return { pace: 4000, banner: { title, note, power: winner, stays: true } };
  },

  archive_noted: ({ text }) => ({ pace: readingTime(text) }),
  draw_voted: ({ text }) => ({ pace: readingTime(text) }),
};

/**
 * @param {import("stages/diplomacy/story.js").Story} story
 * @param {number} at
 * @returns {Beat}
 */
export function beatAt(story, at) {
  const entry = story.replay.entries[at];
  return entry?.kind === "happened" && Object.hasOwn(BEATS, entry.event)
    ? BEATS[entry.event](entry, story.after(at))
    : { pace: 0 };
}

/**
 * @param {Tableau} tableau
 * @param {Pledge} pledge
 * @param {number} shown From 0 to 1.
 */
export function showPledge(tableau, { sender, kind, subject }, shown) {
  if (kind === "stay_out") tableau.washes.push({ province: subject, colour: POWERS[sender].colour, alpha: shown });
  const deeds = readOrders([subject]).map((order) => planned(order, sender));
  showDeeds(tableau, deeds, { grown: shown, alpha: 0.7 });
}

/** @param {Pick<Pledge, "kind" | "subject">} pledge */
export function pledgeInWords({ kind, subject }) {
  return kind === "order" ? subject : `stay out of ${nameOf(subject)}`;
}

/** @type {(situation: Situation, power: string) => Spot[]} */
function realmOf(situation, power) {
  const units = situation.units.filter((unit) => unit.power === power).map(standOf);
  return [...units, ...centersOf(situation.owners, power).map(placeOf)];
}

/** @type {(situation: Situation, power: string, alpha: number) => Tableau["tags"][number]} */
function nameTag(situation, power, alpha) {
  return { text: titled(power), at: courtOf(situation, power), colour: POWERS[power].colour, alpha };
}

/** @param {Pick<Deed, "from" | "aided" | "to">} deed */
function placesOfDeed({ from, aided, to }) {
  return [from, aided, to].flatMap((location) => (location ? [placeOf(location)] : []));
}

/** @param {Pledge} pledge */
function placesOfPledge({ kind, subject }) {
  return kind === "stay_out" ? [placeOf(subject)] : readOrders([subject]).flatMap(placesOfDeed);
}
