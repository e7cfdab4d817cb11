// Every released day, newest first.
import { fetchToday } from "./days.js";
import { address, fill, h, showArticle } from "./dom.js";
import { puzzleLink } from "./links.js";
import { ask, site } from "./site.js";
import { dateText, t } from "./text.js";

/** @param {import("./site.js").Day} day */
function entry(day) {
  const date = dateText(day.date, { dateStyle: "full" });
  return h(
    "li",
    "",
    h(
      "h2",
      "",
      h("a", { href: `days/${day.number}` }, h("span", "kicker", t("day.number", { number: day.number })), " ", date),
    ),
    h("div", "chips", ...day.puzzles.map((puzzle) => puzzleLink(day, puzzle))),
  );
}

export async function showArchive() {
  const before = /^\d+$/.exec(new URLSearchParams(location.search).get("before") ?? "");
  const today = site.local_today && (await fetchToday().catch(() => undefined));
  const query = `limit=14${before ? `&before=${before[0]}` : ""}${today ? `&to=${today.number}` : ""}`;
  /** @type {{days: import("./site.js").Day[], next_before: number | null}} */
  const { days, next_before } = await ask(`${site.days}?${query}`);
  const date = h("input", { id: "date", type: "date", required: true, max: today ? today.date : "" });
  const jump = h("form", "inline", h("label", "", t("archive.date"), date), h("button", "button", t("open")));
  jump.onsubmit = (event) => {
    event.preventDefault();
    location.assign(address(`days/${date.value}`));
  };
  const listed = h("ol", "archive", ...days.map(entry));
  for (const change of ["pageshow", "storage"]) addEventListener(change, () => fill(listed, ...days.map(entry))); // as after Back
  showArticle(
    "archive",
    jump,
    days.length ? listed : h("p", "notice", t("error.empty")),
    h(
      "div",
      "actions",
      before && h("a", { className: "button", href: "archive" }, t("archive.newest")),
      next_before !== null &&
        h("a", { id: "older", className: "button", href: `archive?before=${next_before}` }, t("archive.older")),
    ),
  );
}
