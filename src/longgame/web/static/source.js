/** Where the page gets its match: from the server, or from packets inside an exported file. */

/**
 * @typedef {object} Document What `web/replay.py` sends.
 * @property {string} game
 * @property {import("longgame/types").Data} settings
 * @property {Record<string, string>} players
 * @property {"live" | "paused" | "finished"} status
 * @property {string} damage
 * @property {boolean} guarded
 * @property {string} viewpoint
 * @property {string[]} viewpoints
 * @property {string} edition
 * @property {number} chunk
 * @property {number} after
 * @property {import("longgame/types").Entry[]} entries
 * @property {Record<string, string>} headlines The commentator's, by the number of their frame from 1.
 * @property {number | null} commentary What the commentator has cost, in USD.
 */

/** The server, or the file, has said no, and why. */
export class Refusal extends Error {}

const { match = "", packed, seated } = document.body.dataset;
export const isPacked = packed !== undefined;
/** The page is served by a match, for the person who plays in it. */
export const isSeated = seated !== undefined;

/**
 * @param {string} path
 * @param {unknown} [body] makes it a POST
 */
export async function ask(path, body) {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${encodeURIComponent(localStorage.getItem("token") ?? "")}` },
    body: body ? JSON.stringify(body) : null,
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/**
 * @param {string} kind
 * @param {Record<string, string>} query
 */
function askOfMatch(kind, query) {
  return ask(`${kind}/${encodeURIComponent(match)}?${new URLSearchParams(query)}`);
}

/** @param {string} id */
async function unpack(id) {
  const packet = document.getElementById(id);
  if (!packet) throw new Refusal("This file does not have that viewpoint.");
  const { body } = await fetch(`data:application/gzip;base64,${packet.textContent}`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * @param {string} viewpoint or "" for the usual one
 * @returns {Promise<Document>}
 */
export function getReplay(viewpoint, after = 0, edition = "") {
  if (isPacked) return unpack(viewpoint ? `replay-${viewpoint}` : (document.querySelector("[id^=replay-]")?.id ?? ""));
  return askOfMatch("replay", { as: viewpoint, after: String(after), edition });
}

/**
 * @param {string} viewpoint
 * @param {number} chunk
 * @returns {Promise<Record<number, import("longgame/types").Texts>>}
 */
export function getTexts(viewpoint, chunk) {
  return isPacked ? unpack(`texts-${chunk}`) : askOfMatch("texts", { as: viewpoint, chunk: String(chunk) });
}

/** @returns {Promise<import("longgame/types").Moment[]>} */
export function getMoments() {
  return isPacked ? unpack("moments") : askOfMatch("moments", {});
}
