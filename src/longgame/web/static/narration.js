/** What is said aloud at a beat, and by whom. The page's speech and a video's both come from here. */

import { told } from "longgame/telling.js";

/** @import { Line } from "longgame/types" */
/** @import { Replay } from "longgame/replay.js" */

/** Faster than this, nobody speaks. */
export const FASTEST = 2;
/** Characters. A longer speech stops at the end of a sentence. */
const LONGEST = 280;

/**
 * @param {Replay} replay
 * @param {number} at
 * @param {number} since the beat before
 * @returns {Line[]}
 */
export function linesAt(replay, at, since) {
  const news = replay.newsAt(at);
  const headline = news && news !== replay.newsAt(since) ? news.headline : "";
  return [{ voice: "commentator", words: headline ?? "" }, ownLine(replay, at)]
    .map(({ voice, words }) => ({ voice, words: speakable(words) }))
    .filter(({ words }) => /[\p{L}\p{N}]/u.test(words));
}

/** @type {(replay: Replay, at: number) => Line} */
function ownLine(replay, at) {
  const [entry, speech] = [replay.entries[at], replay.speech(at)];
  if (speech) return { voice: speech.from, words: speech.kind === "message" ? speech.words : "" };
  if (entry.kind === "happened") return { voice: "dealer", words: replay.announce(entry) ?? told(replay, entry) };
  return { voice: "dealer", words: entry.kind === "end" ? "The match is over." : "" };
}

/**
 * Voices take brackets for markup, and spell out a word in capitals.
 * @param {string} text
 */
function speakable(text) {
  const plain = text
    .replace(/[\p{C}\s<>[\]{}*_#|\\]+/gu, " ")
    .replace(/\b(\p{Lu}{4,}|OUT)\b/gu, (word) => word.toLowerCase())
    .trim();
  if (plain.length <= LONGEST) return plain;
  const start = plain.slice(0, LONGEST);
  return /^.{40,}[.;!?](?= )/.exec(start)?.[0] ?? start.replace(/ \S*$/, "");
}
