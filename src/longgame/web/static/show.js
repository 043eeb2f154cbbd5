/** Runs the match page: one clock moves the playhead, and the stage and all around it are drawn from that. */

import { asked, remember } from "longgame/address.js";
import { part } from "longgame/dom.js";
import { bindKeys } from "longgame/keys.js";
import { climax, notable } from "longgame/moments.js";
import { FASTEST, linesAt } from "longgame/narration.js";
import { addOptions, addToggle, clean, switchView } from "longgame/options.js";
import { Panel } from "longgame/panel.js";
import { Playhead, SPEEDS } from "longgame/playhead.js";
import { showScreen } from "longgame/screen.js";
import { Transport } from "longgame/transport.js";
import { Voice } from "longgame/voice.js";

/** @import { StageModule } from "longgame/types" */
/** @import { Replay } from "longgame/replay.js" */
/** @import { Seat } from "longgame/seat.js" */

/** After a longer gap, as in a tab that was hidden, the replay goes on from where it was. */
const LONGEST_FRAME_MS = 250;

export class Show {
  #manual = asked("clock") === "manual";
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #waiting = false;
  #lastFrame = 0;
  #time = 0;
  #shown = "";
  #screenAt = -1;
  #linking = 0;
  #seat;
  #stage;
  #transport;
  #voice;

  /**
   * @param {Replay} replay
   * @param {StageModule} module
   * @param {Seat | null} seat
   */
  constructor(replay, module, seat) {
    this.replay = replay;
    this.#seat = seat;
    const redraw = () => this.redraw();
    this.playhead = new Playhead(replay, (at) => this.#stage.pace(at));
    this.#stage = module.mount(part("stage"), {
      replay,
      clean,
      reducedMotion: this.#reducedMotion,
      redraw,
      seek: (at) => this.playhead.stopAt(at),
      toggle: (name, label, initial) => addToggle(name, label, initial, redraw),
    });
    this.#voice = new Voice(replay, this.playhead, addToggle("voice", "Voice", false, redraw));
    this.playhead.lingers = () => this.#voice.speaking;
    this.#transport = new Transport(replay, this.playhead);
    this.panel = new Panel(replay, seat ? [seat.tab] : []);
    addOptions(replay, this.playhead, this.#bindKeys());

    this.#begin();
    this.playhead.addEventListener("change", redraw);
    seat?.addEventListener("change", redraw);
    addEventListener("hashchange", () => this.#followLink());
    if (clean) addEventListener("dblclick", () => switchView(replay, this.playhead));
    new ResizeObserver(redraw).observe(part("stage"));
  }

  /**
   * @param {import("longgame/source.js").Document} more
   * @param {number} within the milliseconds in which a follower should have played it
   */
  extend(more, within) {
    const { status, headlines } = this.replay.latest;
    const isNews =
      more.entries.length > 0 ||
      more.status !== status ||
      Object.keys(more.headlines).length > Object.keys(headlines).length;
    this.replay.extend(more);
    if (!isNews) return;
    this.playhead.catchUp(within);
    this.refresh();
  }

  /** The match has grown, or has new moments. */
  refresh() {
    this.#transport.measure();
    this.#shown = "";
    this.#screenAt = -1;
    this.redraw();
  }

  redraw() {
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  /**
   * Draws a scene at once, for a program that keeps the time itself.
   * @param {number} at
   */
  render(at, progress = 1, time = 0) {
    this.playhead.playing = false;
    this.playhead.seek(at, progress);
    this.#time = time;
    this.#draw();
  }

  /** Every beat with what is said at it, for a program that has voices of its own. */
  script(speed = 1) {
    const { replay } = this;
    return this.playhead.beats().map(({ at, pace }, index, beats) => ({
      ...{ at, pace: pace / speed, turn: replay.turnOf(at).turn },
      lines: speed > FASTEST ? [] : linesAt(replay, at, beats[index - 1]?.at ?? -1),
    }));
  }

  #begin() {
    const { replay, playhead } = this;
    const speed = Number(asked("speed"));
    if (speed > 0 && speed <= Math.max(...SPEEDS)) playhead.setSpeed(speed);
    playhead.seek(replay.frames[0] ?? 0);
    if (replay.latest.status === "live") playhead.goLive();
    else if (this.#seat) playhead.seek(replay.last);
    if (!this.#seat) this.#followLink();
    playhead.playing = !this.#manual && (playhead.playing || clean || asked("play") !== null);
    this.#transport.measure();
    this.#draw();
    this.redraw();
  }

  #followLink() {
    const at = this.replay.follow(location.hash);
    if (at === null) return;
    this.playhead.stopAt(at);
    this.panel.reveal(at);
  }

  /** @param {number} now */
  #frame(now) {
    const { playhead } = this;
    this.#waiting = false;
    if (!this.#manual) {
      playhead.advance(Math.min(LONGEST_FRAME_MS, now - (this.#lastFrame || now)) || Number.MIN_VALUE);
      this.#time = this.#reducedMotion ? 0 : now;
    }
    this.#draw();
    const waitsForMore = playhead.atEnd && this.replay.latest.status === "live";
    const moving = !this.#manual && ((playhead.playing && !waitsForMore) || this.#stage.restless);
    this.#lastFrame = moving ? now : 0;
    if (moving) this.redraw();
  }

  #draw() {
    const { at, progress, playing, following, speed, atEnd } = this.playhead;
    this.#stage.draw({ at, progress, time: this.#time, decision: (atEnd && this.#seat?.decision) || null });
    this.#voice.follow();
    const state = [at, playing, following, speed].join();
    if (state === this.#shown) return;
    if (at !== this.#screenAt) {
      showScreen(this.replay, at, this.playhead.nextBeat(-1));
      if (!clean) this.panel.show(at);
    }
    [this.#shown, this.#screenAt] = [state, at];
    this.#transport.show();
    this.#keepLink();
  }

  /** Browsers limit how often an address may change, so it waits until the playhead rests. */
  #keepLink() {
    clearTimeout(this.#linking);
    this.#linking = setTimeout(() => {
      const { at, playing } = this.playhead;
      const link = playing || at === this.replay.frames[0] ? "" : this.replay.link(at);
      if (link !== location.hash) remember({}, link);
    }, 150);
  }

  #bindKeys() {
    const { replay, playhead } = this;
    const way = (/** @type {number} */ index) => (index % 2 ? 1 : -1);
    const moments = () => notable(replay).map((moment) => climax(replay, moment));
    const speed = (/** @type {number} */ index) =>
      (index % 2 ? SPEEDS.find((each) => each > playhead.speed) : SPEEDS.findLast((each) => each < playhead.speed)) ??
      playhead.speed;
    const fullScreen = () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    return bindKeys([
      [[" ", "k"], "Space", "Play or pause", () => playhead.toggle()],
      [["ArrowLeft", "ArrowRight"], "← →", "Step", (index) => playhead.step(way(index))],
      [
        ["[", "]", "PageUp", "PageDown"],
        "[ ]",
        "Previous or next turn",
        (index) => playhead.jump(way(index), replay.starts),
      ],
      [["p", "n"], "P N", "Previous or next moment", (index) => playhead.jump(way(index), moments())],
      [
        ["Home", "End"],
        "Home End",
        "The start, or the end",
        (index) => (index ? playhead.goLive() : playhead.stopAt(0)),
      ],
      [["-", "+", "_", "="], "− +", "Slower or faster", (index) => this.#transport.setSpeed(speed(index))],
      [["c"], "C", "The clean view, or back", () => switchView(replay, playhead)],
      [["f"], "F", "Full screen", fullScreen],
    ]);
  }
}
