/** What analysis found: each moment with the entries that show it side by side, such as a promise and the deed. */

import { changes } from "longgame/changes.js";
import { fill, html } from "longgame/dom.js";
import { named, told } from "longgame/telling.js";
import { sentence, turnName } from "longgame/words.js";

/** @import { Moment } from "longgame/types" */
/** @import { Replay } from "longgame/replay.js" */

const PAGE = 100;
/** Lighter moments, such as each promise that was kept, are only listed. */
const NOTABLE = 0.5;

/** @param {Replay} replay */
export function notable(replay) {
  return replay.moments.filter((moment) => moment.weight >= NOTABLE);
}

/**
 * Where a moment is on the timeline: at the last of its entries.
 * @param {Replay} replay
 * @param {Moment} moment
 */
export function climax(replay, moment) {
  return replay.find(Math.max(...moment.at));
}

/**
 * @param {Replay} replay
 * @param {Moment} moment
 */
export function momentParts(replay, moment) {
  const places = [...new Set(moment.at.map((id) => replay.find(id)))].sort((one, other) => one - other);
  const shown = places.filter((at) => told(replay, replay.entries[at]));
  const quotes = (shown.length > 3 ? [shown[0], ...shown.slice(-2)] : shown).map((at) =>
    html(
      "a",
      { href: replay.link(at) },
      html("small", {}, turnName(replay.turnOf(at))),
      html("span", {}, told(replay, replay.entries[at])),
    ),
  );
  return [
    html(
      "p",
      { class: "kicker" },
      sentence(moment.kind),
      " · ",
      named(replay, moment.role),
      moment.model_labelled && " · model-labelled",
    ),
    html("a", { class: "finding", href: replay.link(climax(replay, moment)) }, moment.text),
    html("div", { class: "quotes" }, quotes),
  ];
}

/**
 * The side panel's list of them.
 * @param {Replay} replay
 * @returns {import("longgame/panel.js").Tab}
 */
export function momentsTab(replay) {
  const element = html("div", { class: "scroll" });
  const none =
    replay.viewpoint === "all"
      ? "Analysis has found none."
      : "Moments tell secrets, so they show only to whoever sees all.";
  const isStale = changes();
  let limit = PAGE;
  /** With none chosen, it lists the notable ones of every kind. */
  let chosen = "";

  /** @type {import("longgame/panel.js").Tab["show"]} */
  function show(at, sieve) {
    if (!isStale(replay.moments, sieve.role, sieve.words, limit, chosen)) return;
    const sieved = replay.moments.filter(
      ({ role, others, kind, text }) =>
        [role, ...others, ""].includes(sieve.role) && `${sentence(kind)} ${text}`.toLowerCase().includes(sieve.words),
    );
    const listed = sieved.filter(({ kind, weight }) => (chosen ? kind === chosen : weight >= NOTABLE));
    const kinds = [...new Map(sieved.map(({ kind, tone }) => [kind, tone]))].sort().map(([kind, tone]) => {
      const onclick = () => {
        chosen = kind === chosen ? "" : kind;
        show(at, sieve);
      };
      const count = sieved.filter((moment) => moment.kind === kind).length;
      return html(
        "button",
        { class: tone, "aria-pressed": String(kind === chosen), onclick },
        `${sentence(kind)} ${count}`,
      );
    });
    if (chosen && !listed.length) {
      chosen = "";
      return show(at, sieve);
    }
    const more = () => {
      limit += PAGE;
      show(at, sieve);
    };
    fill(
      element,
      kinds.length ? html("div", { class: "kinds" }, kinds) : html("p", { class: "nothing" }, none),
      listed
        .slice(0, limit)
        .map((moment) => html("article", { class: `moment ${moment.tone}` }, momentParts(replay, moment))),
      listed.length > limit && html("button", { class: "more", onclick: more }, "Show more"),
    );
  }
  return { name: "Moments", element, show };
}
