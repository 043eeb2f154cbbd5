/** Filters the match list, and keeps a served one up to date. It imports nothing, so an exported list stays small. */

const REFRESH_MS = 4000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const list = /** @type {HTMLElement} */ (document.getElementById("matches"));
const count = /** @type {HTMLElement} */ (document.getElementById("count"));
const none = /** @type {HTMLElement} */ (document.getElementById("none"));
const query = new URLSearchParams(location.search);

const rows = [...list.querySelectorAll("li")].map((element) => ({
  element,
  text: "",
  /** @type {Record<string, string[]>} */
  facets: {
    game: [element.dataset.game ?? ""],
    status: [element.dataset.status ?? ""],
    player: [...element.querySelectorAll("[data-player]")].map((each) => each.getAttribute("data-player") ?? ""),
  },
}));

/** What a search looks through. It is gathered at the first. @param {(typeof rows)[number]} row */
function textOf(row) {
  return (row.text ||= [...row.element.querySelectorAll("b, i, small, [data-player], .status")]
    .map((part) => part.textContent)
    .join(" ")
    .toLowerCase());
}

function filter() {
  const chosen = [...new FormData(form)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value);
  for (const row of rows) {
    row.element.hidden = !chosen.every(([name, value]) =>
      name === "q"
        ? value
            .toLowerCase()
            .split(/\s+/)
            .every((word) => textOf(row).includes(word))
        : row.facets[name].includes(value),
    );
  }
  const shown = rows.filter((row) => !row.element.hidden).length;
  count.textContent = `${chosen.length ? `${shown} of ` : ""}${rows.length} ${rows.length === 1 ? "match" : "matches"}`;
  none.hidden = shown > 0;
  history.replaceState(null, "", chosen.length ? `?${new URLSearchParams(chosen)}` : location.pathname);
}

/** @param {string} stamp */
async function reloadOnChange(stamp) {
  if (!document.hidden && !form.contains(document.activeElement)) {
    try {
      const response = await fetch("/api/stamp");
      if (response.ok && (await response.json()) !== stamp) location.reload();
    } catch {
      // The server may be restarting, or the machine waking. The next poll tries again.
    }
  }
  setTimeout(() => reloadOnChange(stamp), REFRESH_MS);
}

for (const select of form.querySelectorAll("select")) {
  const wanted = query.get(select.name) ?? "";
  const values = new Set([wanted, ...rows.flatMap((row) => row.facets[select.name])].filter(Boolean));
  select.append(...[...values].sort().map((value) => new Option(value, value, false, value === wanted)));
}
for (const time of list.querySelectorAll("time")) time.textContent = WHEN.format(new Date(time.dateTime));
form.q.value = query.get("q") ?? "";
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
filter();

const { stamp } = list.dataset;
if (stamp) setTimeout(() => reloadOnChange(stamp), REFRESH_MS);
