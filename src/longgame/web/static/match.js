/** Opens the match page, and keeps it up with a match that is still being played. */

import { asked } from "longgame/address.js";
import { fill, part } from "longgame/dom.js";
import { clean } from "longgame/options.js";
import { Replay } from "longgame/replay.js";
import { Seat } from "longgame/seat.js";
import { Show } from "longgame/show.js";
import { getMoments, getReplay, isPacked, isSeated, Refusal } from "longgame/source.js";

// How often a live match is asked for, and how soon a page that follows it has played all that came, in milliseconds.
const SEATED = { poll: 250, catchUp: 4000 };
const WATCHING = { poll: 700, catchUp: 45_000 };
const IDLE_POLL_MS = 3000;
/** Analysis reads the whole record, so a live match's moments are asked for no more often than this. */
const MOMENTS_MS = 30_000;

/** @param {string} text */
function notify(text) {
  part("notice").hidden = !text;
  fill(part("notice"), text);
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Refusal) return notify(error.message);
  if (error instanceof TypeError && /fetch|network|load/i.test(error.message))
    return notify("The server is not answering.");
  notify("This match cannot be drawn. The browser's console says why.");
  throw error;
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
  const { replay } = show;
  const pace = seat ? SEATED : WATCHING;
  let analysed = { time: performance.now(), last: replay.last };
  let wait = 0;
  // A seat's server stops with its match, while `serve` may see a paused match resumed.
  while (replay.latest.status === "live" || (replay.latest.status === "paused" && !isSeated)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    wait = IDLE_POLL_MS;
    try {
      // The turn is asked for first, so that the entries that led to it are there when it is shown.
      const turn = await seat?.ask();
      const more = await getReplay(replay.viewpoint, replay.entries.length, replay.latest.edition);
      if (more.edition !== replay.latest.edition) return reopen(show);
      show.extend(more, pace.catchUp);
      if (turn) seat?.show(turn);
      showStatus(replay);
      if (more.status === "live") wait = pace.poll;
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

  const seat = isSeated && replay.viewpoint !== "public" ? new Seat(replay, stage) : null;
  const show = new Show(replay, stage, seat);
  seat?.addEventListener("turn", () => show.panel.open(seat.tab));
  seat?.addEventListener("moved", () => show.playhead.following || show.playhead.goLive());
  const longgame = {
    replay,
    playhead: show.playhead,
    beats: () => show.playhead.beats(),
    script: show.script.bind(show),
    notify,
    render: show.render.bind(show),
    speech: replay.speech.bind(replay),
    analysed: findMoments(show).catch(explain),
  };
  Object.assign(window, { longgame });
  document.body.dataset.ready = "";
  if (!isPacked && asked("follow") !== "0") await keepUp(show, seat);
}

open().catch(explain);
