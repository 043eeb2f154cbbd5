/** The page's icons, as strokes on a square of 24. */

import { html, svg } from "longgame/dom.js";

const STROKES = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  earlier: "M17 6l-6 6 6 6M7 6v12",
  later: "M7 6l6 6-6 6M17 6v12",
  link: "M10 14l4-4M8.5 11.5l-2 2a2.83 2.83 0 004 4l2-2M15.5 12.5l2-2a2.83 2.83 0 00-4-4l-2 2",
  screen: "M4 9V5h5M20 9V5h-5M4 15v4h5M20 15v4h-5",
  keys: "M3 7h18v11H3zM7 11h.01M11 11h.01M15 11h2M8 14.5h8",
  lock: "M6 11h12v9H6zM9 11V8a3 3 0 016 0v3",
  remove: "M7 7l10 10M17 7L7 17",
};

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: STROKES[name] }),
  );
}

/**
 * @param {keyof typeof STROKES} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return html("button", { type: "button", class: "plain", title: label, "aria-label": label, onclick }, icon(name));
}
