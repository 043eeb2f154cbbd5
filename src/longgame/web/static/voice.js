/** Speaks a replay with the browser's own voices. */

import { asked } from "longgame/address.js";
import { FASTEST, linesAt } from "longgame/narration.js";

/** @import { Line } from "longgame/types" */
/** @import { Playhead } from "longgame/playhead.js" */
/** @import { Replay } from "longgame/replay.js" */

/** Seats differ in pitch too, since a browser may have only one voice. */
const PITCHES = [1, 1.3, 0.8, 1.5, 0.65, 1.15, 0.9, 1.7];
const DEALER = { pitch: 0.5, rate: 0.95 };
/** Some browsers never say that a line is over, so the replay waits for no longer than this for each character. */
const MS_A_CHARACTER = 150;

export class Voice {
  #at = -1;
  /** @type {Set<SpeechSynthesisUtterance>} */ #unsaid = new Set();
  #deadline = 0;
  #replay;
  #playhead;
  #isOn;

  /**
   * @param {Replay} replay
   * @param {Playhead} playhead
   * @param {() => boolean} isOn
   */
  constructor(replay, playhead, isOn) {
    this.#replay = replay;
    this.#playhead = playhead;
    this.#isOn = isOn;
    // Browsers load their voices only once they are asked for.
    voices();
    addEventListener("pagehide", () => this.#hush());
  }

  get speaking() {
    return this.#unsaid.size > 0 && performance.now() < this.#deadline;
  }

  /** Call it whenever the playhead may have moved. */
  follow() {
    const playhead = this.#playhead;
    const { at, playing, progress, rate, atEnd } = playhead;
    const moved = at !== this.#at;
    this.#at = at;
    const heard = this.#isOn() && (playing || atEnd) && rate <= FASTEST;
    if (moved || !heard) this.#hush();
    if (!moved || !heard || progress === 1) return;
    const lines = linesAt(this.#replay, at, playhead.nextBeat(-1));
    this.#deadline = performance.now() + lines.reduce((sum, line) => sum + MS_A_CHARACTER * line.words.length, 2000);
    for (const line of lines) this.#say(line, Math.max(1, rate));
  }

  /**
   * @param {Line} line
   * @param {number} rate
   */
  #say({ voice: speaker, words }, rate) {
    const all = voices();
    if (!all.length) return;
    const place = ["dealer", "commentator", ...this.#replay.seats.map(({ role }) => role)].indexOf(speaker);
    const wanted = asked(`voice.${speaker}`)?.toLowerCase();
    const named = wanted ? all.find(({ name }) => name.toLowerCase().includes(wanted)) : undefined;
    const english = all.filter(({ lang }) => lang.startsWith("en"));
    const choice = english.length ? english : all;
    const utterance = Object.assign(new SpeechSynthesisUtterance(words), {
      voice: named ?? choice[Math.max(0, place) % choice.length],
      pitch: named ? 1 : place ? PITCHES.at((place - 1) % PITCHES.length) : DEALER.pitch,
      rate: rate * (place ? 1 : DEALER.rate),
    });
    utterance.onend = utterance.onerror = () => this.#unsaid.delete(utterance);
    this.#unsaid.add(utterance);
    speechSynthesis.speak(utterance);
  }

  #hush() {
    if (this.#unsaid.size) speechSynthesis.cancel();
    this.#unsaid.clear();
  }
}

/** A voice that is not local would send the players' words to its maker's server. */
function voices() {
  const all = window.speechSynthesis?.getVoices() ?? [];
  return all.filter((voice) => voice.localService).sort((one, other) => Number(other.default) - Number(one.default));
}
