// Every released day, newest first.
import { fetchDays, fetchToday } from "./data.js";
import { address, fill, h, reveal, showArticle } from "./dom.js";
import { puzzleLink } from "./links.js";
import { site } from "./site.js";
import { onReplaced } from "./storage.js";
import { dateText, t } from "./text.js";

const PAGE = 14;

/** @param {import("./site.js").Day} day */
function entry(day) {
  const date = dateText(day.date, { dateStyle: "full" });
  return h(
    "li",
    { id: `day-${day.number}` },
    h(
      "h2",
      "",
      h("a", { href: `days/${day.number}` }, h("span", "kicker", t("day.number", { number: day.number })), " ", date),
    ),
    h("div", "chips", ...day.puzzles.map((puzzle) => puzzleLink(day, puzzle))),
  );
}

/** @param {string} name */
const numberIn = (name) => Number(/^\d{1,9}$/.exec(new URLSearchParams(location.search).get(name) ?? "")) || undefined;

/**
 * The browser cannot restore the place by itself, as the list is drawn after the page has loaded.
 * @param {number} [around] The day that the reader comes from.
 */
function keepPlace(around) {
  history.scrollRestoration = "manual";
  const from = document.getElementById(`day-${around}`);
  if (history.state?.scroll !== undefined) scrollTo(0, history.state.scroll);
  else if (from) reveal(from, true);
  const note = () => history.replaceState({ scroll: scrollY }, "");
  addEventListener("click", note, true);
  addEventListener("pagehide", note);
}

export async function showArchive() {
  const around = numberIn("around");
  const before = around ? around + PAGE / 2 : numberIn("before");
  const today = site.local_today ? await fetchToday().catch(() => undefined) : undefined;
  const { days, next_before } = await fetchDays({ limit: PAGE, before, to: today?.number });
  const date = h("input", { id: "date", type: "date", required: true, max: today ? today.date : "" });
  const jump = h("form", "inline", h("label", "", t("archive.date"), date), h("button", "button", t("open")));
  jump.onsubmit = (event) => {
    event.preventDefault();
    location.assign(address(`days/${date.value}`));
  };
  const listed = h("ol", "archive", ...days.map(entry));
  const redraw = () => fill(listed, ...days.map(entry));
  for (const key of ["record", "recent"]) onReplaced(key, redraw);
  showArticle(
    "archive",
    jump,
    days.length ? listed : h("p", "notice", t("error.empty")),
    h(
      "div",
      "actions",
      !!before && h("a", { className: "button", href: "archive" }, t("archive.newest")),
      next_before !== null &&
        h("a", { id: "older", className: "button", href: `archive?before=${next_before}` }, t("archive.older")),
    ),
  );
  keepPlace(around);
}
