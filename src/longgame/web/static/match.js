/** Opens the match page, and keeps it up with a match that is still being played. */

import { asked } from "longgame/address.js";
import { fill, part } from "longgame/dom.js";
import { clean } from "longgame/options.js";
import { Replay } from "longgame/replay.js";
import { Seat } from "longgame/seat.js";
import { Show } from "longgame/show.js";
import { getMoments, getReplay, isPacked, Refusal } from "longgame/source.js";

const POLL_MS = { seated: 250, live: 700, paused: 3000 };
/** How soon a page that follows a live match has played all that came in. A person's turn may be waiting. */
const CATCH_UP_MS = { seated: 4000, watching: 45_000 };
/** Analysis reads the whole record, so a live match's moments are asked for no more often than this. */
const MOMENTS_MS = 30_000;

const seated = "seated" in document.body.dataset;

/** @param {string} text */
function notify(text) {
  part("notice").hidden = !text;
  fill(part("notice"), text);
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Refusal) notify(error.message);
  else if (error instanceof TypeError && /fetch|network|load/i.test(error.message))
    notify("The server is not answering.");
  else throw error;
}

/** @param {Replay} replay */
function showStatus({ latest: { status, damage } }) {
  part("status").className = `status ${status}`;
  fill(part("status"), status);
  notify(damage && `${damage} The replay stops before it.`);
}

/** @param {Show} show */
async function findMoments(show) {
  if (show.replay.viewpoint !== "all") return;
  show.replay.moments = await getMoments();
  show.refresh();
}

/**
 * @param {Show} show
 * @param {Seat | null} seat
 */
async function keepUp(show, seat) {
  const { replay, playhead } = show;
  let analysed = { time: performance.now(), last: replay.last };
  // A seat's server stops with its match, while `serve` may see a paused match resumed.
  while (replay.latest.status === "live" || (replay.latest.status === "paused" && !seat)) {
    const before = replay.latest;
    await new Promise((resolve) =>
      setTimeout(resolve, POLL_MS[seat ? "seated" : before.status === "live" ? "live" : "paused"]),
    );
    try {
      const turn = await seat?.ask();
      const more = await getReplay(replay.viewpoint, replay.entries.length, before.edition);
      if (more.edition !== before.edition) return reopen(show);
      replay.extend(more);
      if (turn) seat?.show(turn);
      showStatus(replay);
      if (more.entries.length || more.status !== before.status) {
        playhead.catchUp(CATCH_UP_MS[seat ? "seated" : "watching"]);
        show.refresh();
      }
      if (analysed.last < replay.last && (more.status !== "live" || performance.now() - analysed.time > MOMENTS_MS)) {
        analysed = { time: performance.now(), last: replay.last };
        findMoments(show).catch(explain);
      }
    } catch (error) {
      explain(error);
    }
  }
  await seat?.leave();
}

/** The record was replaced, or its secrets are no longer kept, so its entries are numbered anew. @param {Show} show */
function reopen({ replay, playhead }) {
  const query = new URLSearchParams(location.search);
  query.set("as", replay.viewpoint);
  if (playhead.playing) query.set("play", "");
  history.replaceState(null, "", `?${query}#n=${playhead.at}`);
  location.reload();
}

async function open() {
  document.body.classList.toggle("clean", clean);
  const [stage, first] = await Promise.all([
    import(`stages/${document.body.dataset.stage}/stage.js`),
    getReplay(asked("as") ?? ""),
  ]);
  const replay = new Replay(first, stage);
  showStatus(replay);

  const seat = seated && replay.viewpoint !== "public" ? new Seat(replay) : null;
  const show = new Show(replay, stage, seat);
  seat?.addEventListener("turn", () => show.panel.open(seat.tab));
  seat?.addEventListener("moved", () => show.playhead.following || show.playhead.goLive());
  const longgame = {
    replay,
    playhead: show.playhead,
    beats: () => show.playhead.beats(),
    render: show.render.bind(show),
    speech: replay.speech.bind(replay),
    analysed: findMoments(show).catch(explain),
  };
  Object.assign(window, { longgame });
  document.body.dataset.ready = "";
  if (!isPacked) await keepUp(show, seat);
}

open().catch(explain);
