// Every released day, newest first.
import { fetchDays, fetchToday, isRefusal, Refusal } from "./data.js";
import { address, fill, h, icon, reveal, showArticle } from "./dom.js";
import { puzzleLink } from "./links.js";
import { hasPage, nextDate, site } from "./site.js";
import { onReplaced, recallAnswer, storedKeys } from "./storage.js";
import { dateText, explain, t } from "./text.js";

const PAGE = 14;
const LOCK = "M6 11h12v9H6zM8 11V8a4 4 0 0 1 8 0v3";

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
    day.closed
      ? h("p", "chips closed", h("a", { href: `days/${day.number}` }, icon(LOCK), t("closed.title")))
      : h("div", "chips", ...day.puzzles.map((puzzle) => puzzleLink(day, puzzle))),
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

/**
 * Among files a day has a page only under its number, and a day off leads to the issue before it.
 * @param {string} date
 */
async function openDate(date) {
  if (!site.files) return location.assign(address(`days/${date}`));
  const [day] = (await fetchDays({ to: date, limit: 1 })).days;
  if (!day || date >= nextDate(day)) throw new Refusal("missing");
  location.assign(address(`days/${day.number}`));
}

/**
 * With no connection, the archive is the days that this browser has kept, as only those would open.
 * @param {unknown} error
 */
function keptDays(error) {
  /** @type {import("./site.js").Day[]} */
  const days = storedKeys()
    .filter((key) => /^answer:day:\d+$/.test(key))
    .map((key) => recallAnswer(key.slice("answer:".length)))
    .filter((day) => Array.isArray(day?.puzzles));
  if (!isRefusal(error, "down") || !days.length) throw error;
  const notice = h("p", { id: "kept", className: "notice" }, explain(error));
  return { days: days.sort((a, b) => b.number - a.number), next_before: null, notice };
}

export async function showArchive() {
  const around = numberIn("around");
  const before = around ? around + PAGE / 2 : numberIn("before");
  const today = site.local_today ? await fetchToday().catch(() => undefined) : undefined;
  /** @type {{days: import("./site.js").Day[], next_before: number | null, notice?: HTMLElement}} */
  const { days, next_before, notice } = await fetchDays({ limit: PAGE, before, to: today?.number }).catch(keptDays);
  const date = h("input", { id: "date", type: "date", required: true, max: today ? today.date : "" });
  const failure = h("p", { className: "muted", role: "status" });
  const jump = h("form", "inline", h("label", "", t("archive.date"), date), h("button", "button", t("open")));
  jump.onsubmit = (event) => {
    event.preventDefault();
    openDate(date.value).catch((error) => fill(failure, explain(error)));
  };
  const listed = h("ol", "archive", ...days.map(entry));
  const redraw = () => fill(listed, ...days.map(entry));
  for (const key of ["record", "recent"]) onReplaced(key, redraw);
  showArticle(
    "archive",
    notice ?? jump,
    site.files && failure,
    days.length ? listed : h("p", "notice", t(hasPage("practice") ? "error.empty" : "absent.series")),
    site.closes_issues &&
      !notice &&
      next_before === null &&
      h(
        "p",
        "notice",
        h("a", site.subscribe_url ? { href: site.subscribe_url, target: "_top" } : "", t("closed.older")),
      ),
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
