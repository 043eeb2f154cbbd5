/** What each seat has cost up to the playhead, and how reliably it has played. */

import { fill, html } from "longgame/dom.js";
import { named } from "longgame/telling.js";
import { dollars, figure } from "longgame/words.js";

/** @import { Replay } from "longgame/replay.js" */

class Usage {
  /** @type {number | null} */ cost = 0;
  counts = { Decisions: 0, Calls: 0, Faults: 0, Fallbacks: 0 };
  tokens = { Replies: 0, "Tokens in": 0, "Of them cached": 0, "Tokens out": 0 };

  /** @param {import("longgame/types").Entry} entry */
  add(entry) {
    const { counts, tokens } = this;
    if (entry.kind === "rejected") counts.Faults++;
    if (entry.kind === "called") {
      counts.Calls++;
      if (entry.closes) counts.Decisions++;
      if (entry.fault) counts.Faults++;
      if (entry.fallback) counts.Fallbacks++;
    }
    if (entry.kind === "answered") {
      this.cost = this.cost === null || entry.cost === null ? null : this.cost + entry.cost;
      tokens.Replies++;
      tokens["Tokens in"] += entry.tokens.input ?? 0;
      tokens["Of them cached"] += entry.tokens.cached ?? 0;
      tokens["Tokens out"] += entry.tokens.output ?? 0;
    }
  }
}

/**
 * @param {Replay} replay
 * @returns {import("longgame/panel.js").Tab}
 */
export function costTab(replay) {
  const element = html("div", { class: "scroll cost" });
  const roles = replay.seats.map((seat) => seat.role).filter((role) => ["all", role].includes(replay.viewpoint));

  /** @type {import("longgame/panel.js").Tab["show"]} */
  function show(at, sieve) {
    const past = replay.entries.slice(0, at + 1);
    const total = new Usage();
    const seats = new Map(roles.filter((role) => [role, ""].includes(sieve.role)).map((role) => [role, new Usage()]));
    // A fork's spending starts again from nothing.
    for (const entry of past.slice(past.findLastIndex((each) => each.kind === "fork") + 1)) {
      const usage = "role" in entry && seats.get(entry.role);
      if (!usage) continue;
      usage.add(entry);
      total.add(entry);
    }
    const { commentary } = replay.latest;
    if (!seats.size) return fill(element, html("p", { class: "nothing" }, "This viewpoint does not know that."));
    fill(
      element,
      html("p", { class: "total" }, html("b", {}, dollars(total.cost)), " spent so far"),
      [...seats].map(([role, usage]) => seatCost(replay, role, usage, total)),
      commentary !== 0 &&
        html("p", { class: "nothing" }, `The commentator, over the whole match: ${dollars(commentary)}`),
    );
  }
  return { name: "Cost", element, show };
}

/**
 * @param {Replay} replay
 * @param {string} role
 * @param {Usage} usage
 * @param {Usage} total
 */
function seatCost(replay, role, { cost, counts, tokens }, total) {
  const { player, colour } = replay.seat(role);
  const figures = Object.entries({ ...counts, ...(tokens.Replies && tokens) });
  return html(
    "section",
    { "--seat": colour, "--share": (cost ?? 0) / (total.cost || 1) },
    html(
      "h3",
      {},
      named(replay, role),
      html("small", {}, player),
      tokens.Replies > 0 && html("span", {}, dollars(cost)),
    ),
    html(
      "dl",
      {},
      figures.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, figure(value)))),
    ),
  );
}
