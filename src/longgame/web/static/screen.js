/** What the page puts around the stage: the turn, who plays each seat, a caption, and a card for a moment or the result. */

import { fill, html, part } from "longgame/dom.js";
import { climax, momentParts, notable } from "longgame/moments.js";
import { isSeated } from "longgame/source.js";
import { concerned, named, spoken, told } from "longgame/telling.js";
import { figure, sentence, spaced, turnName } from "longgame/words.js";

/** @import { Milestone, Moment } from "longgame/types" */
/** @import { Replay } from "longgame/replay.js" */

const LONG_CAPTION = 200;
const LONG_HEADLINE = 52;

/**
 * @param {Replay} replay
 * @param {number} at
 * @param {number} since the beat before
 */
export function showScreen(replay, at, since) {
  const said = latestWords(replay, at);
  const speech = replay.speech(said);
  const [actor] = concerned(replay, said);
  const you = isSeated && replay.viewpoint;

  fill(part("turn"), turnName(replay.turnOf(at)));
  fill(
    part("seats"),
    replay.seats.map(({ role, name, player, colour }) =>
      html(
        "li",
        { "--seat": colour, class: role === actor && "acting", title: player },
        html("b", {}, name),
        html("span", {}, role === you ? "you" : player),
      ),
    ),
  );
  part("caption").style.setProperty("--seat", actor ? replay.seat(actor).colour : "");
  fill(
    part("caption"),
    speech ? spoken(replay, speech) : html("span", { class: "words" }, told(replay, replay.entries[said])),
  );
  part("caption").classList.toggle("long", (part("caption").textContent ?? "").length > LONG_CAPTION);
  showHeadline(replay, at);
  showCard(replay, at, since);
}

/**
 * @param {Replay} replay
 * @param {number} at
 */
function showHeadline(replay, at) {
  const headline = replay.newsAt(at)?.headline ?? "";
  part("paper").hidden = !replay.newsAt(replay.last);
  part("paper").classList.toggle("long", headline.length > LONG_HEADLINE);
  fill(part("paper"), html("small", {}, "The Long Game Gazette"), html("strong", {}, headline));
}

/**
 * The entry that the caption tells: this one, or else the latest event with words.
 * @param {Replay} replay
 * @param {number} at
 */
function latestWords({ entries }, at) {
  const hasWords = (/** @type {import("longgame/types").Entry} */ entry) =>
    entry.kind === "happened" ? entry.text : "reason" in entry;
  while (at > 0 && !hasWords(entries[at])) at--;
  return at;
}

/**
 * Playing passes over entries that are no beat, so a beat shows their moments too: its own first, and then the heaviest.
 * @param {Replay} replay
 * @param {number} at
 * @param {number} since
 */
function showCard(replay, at, since) {
  const entry = replay.entries[at];
  const isOwn = (/** @type {Moment} */ each) => Number(climax(replay, each) === at);
  const moment = notable(replay)
    .filter((each) => since < climax(replay, each) && climax(replay, each) <= at)
    .sort((one, other) => isOwn(other) - isOwn(one) || other.weight - one.weight)
    .at(0);
  const card = part("card");
  card.hidden = !(entry.kind === "end" || moment);
  card.className = entry.kind === "end" ? "card result" : `card moment ${moment?.tone}`;
  const close = html(
    "button",
    { class: "plain close", "aria-label": "Close", onclick: () => (card.hidden = true) },
    "×",
  );
  fill(card, entry.kind === "end" ? result(replay, entry) : moment && momentParts(replay, moment), close);
}

/**
 * @param {Replay} replay
 * @param {Milestone} end
 */
function result(replay, { standings, reason }) {
  const winners = standings.filter((standing) => standing.rank === 1);
  const details = Object.keys(standings[0]?.details ?? {});
  const heads = html(
    "tr",
    {},
    html("th", { colspan: 3 }),
    ["score", ...details].map((name) => html("th", {}, spaced(name))),
  );
  const rows = standings.map((standing) =>
    html(
      "tr",
      {},
      html("td", {}, standing.rank),
      html("th", {}, named(replay, standing.role)),
      html("td", { class: "player" }, replay.seat(standing.role).player),
      [standing.score, ...details.map((name) => standing.details?.[name] ?? 0)].map((value) =>
        html("td", {}, figure(value)),
      ),
    ),
  );
  return [
    html("p", { class: "kicker" }, sentence(reason)),
    html(
      "h2",
      {},
      winners.length === 1 ? `${replay.seat(winners[0].role).name} wins` : `${winners.length} share first place`,
    ),
    html("table", {}, html("thead", {}, heads), html("tbody", {}, rows)),
  ];
}
