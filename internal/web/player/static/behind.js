// "Behind this puzzle": its grade, what it took to make, and the way to the replay.
import { button, facts, fill, h } from "./dom.js";
import { showReplay } from "./replay.js";
import { fetchMaking, fetchReplay } from "./data.js";
import { hasPage, site } from "./site.js";
import { explain, numberText, t } from "./text.js";

/** @param {import("./site.js").Puzzle} puzzle */
export function grade({ level, clues, effort, minutes = effort, rating, techniques = {}, variant }) {
  /** @type {[string, string][]} */
  const rows = [
    ["fact.level", t(`level.${level}`)],
    ["fact.clues", String(clues)],
  ];
  // A variant's effort is only an ordering, until readers' times have calibrated it.
  if (minutes && (variant === "standard" || minutes !== effort))
    rows.push(["fact.effort", t("fact.minutes", { minutes: Math.max(1, Math.round(minutes)) })]);
  if (rating) rows.push(["fact.rating", rating > 9 ? `>${numberText(9, 1)}` : numberText(rating, 1)]);
  const used = Object.entries(techniques)
    .sort((a, b) => b[1] - a[1])
    .map(([name, count]) =>
      h(
        "a",
        site.preview || !hasPage("learn") ? "" : { href: `learn#${name}` },
        t("fact.technique-count", { technique: t(`technique.${name}`), count }),
      ),
    );
  return h(
    "div",
    "prose",
    facts(rows),
    used.length > 0 && h("div", { className: "chips", role: "group", ariaLabel: t("fact.techniques") }, ...used),
  );
}

/** @param {import("./site.js").Making} making */
function work({ grids, removals, put_back, took_ns }) {
  return facts([
    ["fact.grids", numberText(grids)],
    ["fact.removals", numberText(removals)],
    ["fact.put-back", numberText(put_back)],
    ["fact.took", t("fact.milliseconds", { ms: numberText(Math.max(0.1, took_ns / 1e6)) })],
  ]);
}

/** @type {(into: HTMLElement, setup: import("./play.js").Setup, about: import("./data.js").About, onReplay: () => void) => Promise<void>} */
export async function showBehind(into, setup, about, onReplay) {
  const status = h("p", { id: "behind-note", className: "muted", role: "status" });
  fill(into, grade(setup.puzzle), status);
  if (site.files) return; // the rest takes the generator
  if (setup.day === undefined && !setup.making) return; // it was pasted
  const fail = (/** @type {unknown} */ error) => (status.textContent = explain(error));
  const watch = () =>
    fetchReplay(about).then((replay) => {
      onReplay();
      showReplay(setup.picture, replay);
    }, fail);
  try {
    const { making } = setup.day === undefined ? setup : await fetchMaking(about);
    if (making?.grids) status.before(work(making));
    if (making && !setup.withheld) status.before(button("watch", t("replay.title"), watch));
    if (!making) status.textContent = t("error.imported");
    else status.textContent = t(setup.withheld ? "error.withheld" : "replay.spoils");
  } catch (error) {
    fail(error);
  }
}
