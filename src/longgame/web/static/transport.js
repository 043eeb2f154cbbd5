/** The buttons that move the playhead, and the timeline with its turns and moments. */

import { remember } from "longgame/address.js";
import { fill, html, part } from "longgame/dom.js";
import { icon, iconButton } from "longgame/icons.js";
import { climax, notable } from "longgame/moments.js";
import { SPEEDS } from "longgame/playhead.js";
import { turnName } from "longgame/words.js";

/** @import { Playhead } from "longgame/playhead.js" */
/** @import { Replay } from "longgame/replay.js" */

const MOST_TICKS = 60;
const MOST_MARKS = 80;

export class Transport {
  #play;
  #live;
  #speed;
  #range;
  #ticks = html("div", { class: "ticks" });
  #marks = html("div", { class: "marks" });
  #tip = html("span", { class: "tip", hidden: true });
  #count = html("span", { class: "count" });
  #replay;
  #playhead;

  /**
   * @param {Replay} replay
   * @param {Playhead} playhead
   */
  constructor(replay, playhead) {
    this.#replay = replay;
    this.#playhead = playhead;
    this.#play = html("button", { class: "play", onclick: () => playhead.toggle() });
    this.#live = html("button", { class: "go-live", onclick: () => playhead.goLive() }, "Live");
    this.#speed = html(
      "select",
      { "aria-label": "Speed", onchange: () => this.setSpeed(Number(this.#speed.value)) },
      SPEEDS.map((speed) => html("option", { value: speed }, `${speed}×`)),
    );
    this.#range = html("input", {
      type: "range",
      "aria-label": "Position in the match",
      oninput: () => playhead.stopAt(this.#range.valueAsNumber),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#point(event.offsetX / this.#range.clientWidth),
      onpointerleave: () => (this.#tip.hidden = true),
    });
    fill(
      part("transport"),
      html(
        "div",
        { class: "buttons" },
        iconButton("earlier", "Previous turn", () => playhead.jump(-1, replay.starts)),
        iconButton("back", "Step back", () => playhead.step(-1)),
        this.#play,
        iconButton("forward", "Step forward", () => playhead.step(1)),
        iconButton("later", "Next turn", () => playhead.jump(1, replay.starts)),
      ),
      html("div", { class: "timeline" }, this.#marks, this.#ticks, this.#range, this.#tip),
      html("div", { class: "buttons" }, this.#count, this.#live, this.#speed),
    );
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#playhead.setSpeed(speed);
    remember({ speed: speed === 1 ? null : String(speed) });
  }

  /** The match has grown, or has new moments. */
  measure() {
    const { starts, last, latest } = this.#replay;
    const every = Math.ceil(starts.length / MOST_TICKS);
    this.#range.max = String(last);
    this.#live.hidden = latest.status !== "live";
    fill(
      this.#ticks,
      starts.filter((_, turn) => turn % every === 0).map((at) => html("i", { "--at": at / last })),
    );
    fill(
      this.#marks,
      heaviest(notable(this.#replay)).map((moment) => {
        const at = climax(this.#replay, moment);
        const onclick = () => this.#playhead.stopAt(at);
        return html("button", { class: moment.tone, "--at": at / last, title: moment.text, tabindex: -1, onclick });
      }),
    );
  }

  show() {
    const { at, playing, following, speed } = this.#playhead;
    const replay = this.#replay;
    const label = playing ? "Pause" : "Play";
    if (this.#play.ariaLabel !== label) fill(this.#play, icon(playing ? "pause" : "play"));
    this.#play.ariaLabel = label;
    this.#live.ariaPressed = String(following && playing);
    this.#speed.value = String(speed);
    this.#range.valueAsNumber = at;
    this.#range.ariaValueText = turnName(replay.turnOf(at));
    this.#range.style.setProperty("--at", String(at / replay.last));
    this.#count.textContent = `${replay.turnOf(at).turn} / ${replay.turnOf(replay.last).turn}`;
  }

  /** @param {number} share */
  #point(share) {
    this.#tip.hidden = false;
    this.#tip.textContent = turnName(this.#replay.turnOf(share * this.#replay.last));
    this.#tip.style.setProperty("--at", String(share));
  }
}

/**
 * Those that fit on the timeline. Weights compare only within a kind, so the kinds take turns.
 * @param {import("longgame/types").Moment[]} moments
 */
function heaviest(moments) {
  /** @type {Record<string, number>} */
  const seen = {};
  return moments
    .toSorted((one, other) => other.weight - one.weight)
    .map((moment) => ({ moment, place: (seen[moment.kind] = (seen[moment.kind] ?? 0) + 1) }))
    .sort((one, other) => one.place - other.place)
    .slice(0, MOST_MARKS)
    .map(({ moment }) => moment);
}
