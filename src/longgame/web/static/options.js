/** The top bar's choices: the viewpoint, the stage's own switches, the link and the clean view. */

import { addressWith, asked, remember } from "longgame/address.js";
import { html, part } from "longgame/dom.js";
import { iconButton } from "longgame/icons.js";

/** @import { Playhead } from "longgame/playhead.js" */
/** @import { Replay } from "longgame/replay.js" */

export const clean = asked("clean") !== null;

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean} initial
 * @param {() => void} changed
 */
export function addToggle(name, label, initial, changed) {
  const checked = asked(name) === null ? initial : asked(name) !== "0";
  const box = html("input", { type: "checkbox", role: "switch", checked });
  box.onchange = () => {
    remember({ [name]: box.checked ? "1" : "0" });
    box.blur();
    changed();
  };
  part("options").append(html("label", { class: "switch" }, box, label));
  return () => box.checked;
}

/**
 * The same place in the match, in the clean view or out of it.
 * @param {Replay} replay
 * @param {Playhead} playhead
 */
export function switchView(replay, playhead) {
  location.assign(addressWith({ clean: clean ? null : "" }, playhead.following ? "" : replay.link(playhead.at)));
}

/**
 * @param {Replay} replay
 * @param {Playhead} playhead
 * @param {() => void} showKeys
 */
export function addOptions(replay, playhead, showKeys) {
  const knew = replay.latest.status === "live" ? "knows" : "knew";
  /** @type {Record<string, string>} */
  const labels = { all: "See all", public: `What everyone ${knew}` };
  const viewpoints = replay.latest.viewpoints.map((value) =>
    html(
      "option",
      { value, selected: value === replay.viewpoint },
      labels[value] ?? `What ${replay.seat(value).name} ${knew}`,
    ),
  );
  const viewpoint = html("select", { "aria-label": "Viewpoint", disabled: viewpoints.length < 2 }, viewpoints);
  viewpoint.onchange = () => {
    const keepsPlace = !playhead.following && !replay.latest.guarded;
    location.assign(addressWith({ as: viewpoint.value }, keepsPlace ? replay.link(playhead.at) : ""));
  };

  const copy = iconButton("link", "Copy a link to this event", async () => {
    remember({ as: replay.viewpoint }, replay.link(playhead.at));
    await navigator.clipboard.writeText(location.href);
    copy.animate([{ color: "var(--good)" }, { color: "var(--good)" }], 900);
  });
  const keys = iconButton("keys", "Keys", showKeys);
  keys.classList.add("for-keyboards");
  part("options").append(
    viewpoint,
    copy,
    iconButton("screen", "Clean view", () => switchView(replay, playhead)),
    keys,
  );
}
