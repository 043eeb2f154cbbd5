/** The keyboard's shortcuts, and the dialog that lists them. */

import { html } from "longgame/dom.js";

/** @typedef {[keys: string[], shown: string, meaning: string, act: (index: number) => unknown]} Shortcut */

/**
 * Returns a function that shows the list.
 * @param {Shortcut[]} shortcuts `act` is told which of the keys was pressed
 */
export function bindKeys(shortcuts) {
  const rows = shortcuts.flatMap(([, shown, meaning]) => [
    html(
      "dt",
      {},
      shown.split(" ").map((key) => html("kbd", {}, key)),
    ),
    html("dd", {}, meaning),
  ]);
  const close = html("button", { onclick: () => dialog.close() }, "Close");
  const dialog = document.body.appendChild(
    html("dialog", { class: "keys" }, html("h2", {}, "Keys"), html("dl", {}, rows), close),
  );

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || dialog.open || isForTheField(event)) return;
    if (event.key === "?") dialog.showModal();
    for (const [keys, , , act] of shortcuts) {
      if (!keys.includes(event.key)) continue;
      event.preventDefault();
      act(keys.indexOf(event.key));
    }
  });
  return () => dialog.showModal();
}

/** @param {KeyboardEvent} event */
function isForTheField({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("textarea, select, input:not([type=range])")) return true;
  return key === " " && target.matches("button, summary");
}
