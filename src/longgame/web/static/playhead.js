/** Where in the match the page is, and how it moves on. It has no clock: `advance` is told how much time has passed. */

/** @import { Replay } from "longgame/replay.js" */

export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 64];

const RESULT_MS = 8000;

export class Playhead extends EventTarget {
  at = 0;
  progress = 1;
  playing = false;
  speed = 1;
  /** Whether it keeps up with a live match, faster than its speed if need be. */
  following = false;
  /** While this is true, a beat that has played stays. */
  lingers = () => false;
  #hurry = 0;
  #replay;
  #stagePace;

  /**
   * @param {Replay} replay
   * @param {(at: number) => number} stagePace
   */
  constructor(replay, stagePace) {
    super();
    this.#replay = replay;
    this.#stagePace = stagePace;
  }

  /** @param {number} at */
  pace(at) {
    return this.#stagePace(at) || (this.#replay.entries[at].kind === "end" ? RESULT_MS : 0);
  }

  beats(from = 0) {
    const all = this.#replay.entries
      .slice(from)
      .map((_, index) => ({ at: from + index, pace: this.pace(from + index) }));
    return all.filter((beat) => beat.pace > 0);
  }

  /** How fast it really plays. */
  get rate() {
    return Math.max(this.speed, this.following ? this.#hurry : 0);
  }

  get atEnd() {
    return this.at === this.#replay.last && this.progress === 1;
  }

  /** @param {number} at */
  seek(at, progress = 1) {
    this.at = Math.max(0, Math.min(this.#replay.last, at));
    this.progress = progress;
    this.following = this.atEnd && this.#replay.latest.status === "live";
    this.#changed();
  }

  /** Goes to an entry and stays there. @param {number} at */
  stopAt(at) {
    this.playing = false;
    this.seek(at);
  }

  toggle() {
    if (!this.playing && this.atEnd && this.#replay.latest.status !== "live") this.seek(0);
    this.playing = !this.playing;
    this.following = this.playing && this.atEnd;
    this.#changed();
  }

  goLive() {
    this.playing = true;
    this.seek(this.#replay.last);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#changed();
  }

  /** @param {1 | -1} way */
  step(way) {
    this.stopAt(way > 0 && this.progress < 1 ? this.at : this.nextBeat(way));
  }

  /**
   * To the nearest of some entries in that direction.
   * @param {1 | -1} way
   * @param {number[]} places in order
   */
  jump(way, places) {
    const place = way > 0 ? places.find((at) => at > this.at) : places.findLast((at) => at < this.at);
    if (place !== undefined) this.stopAt(place);
  }

  /** New entries have come. @param {number} within the milliseconds in which a follower should have played them */
  catchUp(within) {
    this.#hurry = this.following ? this.beats(this.at + 1).reduce((sum, beat) => sum + beat.pace, 0) / within : 0;
    this.#changed();
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    let left = milliseconds * this.rate;
    while (this.playing && left > 0) {
      if (this.atEnd) {
        this.playing = this.following = this.#replay.latest.status === "live";
        return;
      }
      if (this.progress === 1 && this.lingers()) return;
      if (this.progress === 1) [this.at, this.progress] = [this.nextBeat(1), 0];
      const pace = this.pace(this.at);
      const rest = (1 - this.progress) * pace;
      this.progress = left >= rest ? 1 : this.progress + left / pace;
      left -= rest;
    }
  }

  /** Or the match's edge, if there is none that way. @param {1 | -1} way */
  nextBeat(way) {
    const edge = way > 0 ? this.#replay.last : 0;
    let at = this.at;
    while (at !== edge && !this.pace((at += way)));
    return at;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
