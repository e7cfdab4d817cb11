// A day's page: its puzzles, and what to say when the day rolls over or is corrected.
import { fetchCorrectedDay, fetchDay, fetchPicture, fetchToday, isClosed, isPaid, isRefusal, Refusal } from "./data.js";
import { button, fill, h } from "./dom.js";
import { isFramed } from "./frame.js";
import { progressOf } from "./game.js";
import { isPlaying } from "./identity.js";
import { puzzleLink } from "./links.js";
import { announce, withdraw } from "./notices.js";
import { Screen } from "./play.js";
import { fingerprint, hasPage, nextDate, pathOf, readersDate, site } from "./site.js";
import { recentGames, streakAt } from "./solves.js";
import { canSave, onReplaced } from "./storage.js";
import { dateText, dotted, explain, labelText, language, t, withAllWords } from "./text.js";

/** @typedef {import("./site.js").Day} Day */
/** @typedef {import("./site.js").DayPuzzle} DayPuzzle */

const LOOK_EVERY_MS = 60_000;
/** Hints for offline are fetched once the page itself has had the line. */
const HINTS_AFTER_MS = 1000;

/** @type {(date: string) => string} */
const shortDate = (date) => dateText(date, { month: "long", day: "numeric" });

/** @type {(day: Day) => DayPuzzle} */
const chosenPuzzle = ({ puzzles }) => puzzles.find(({ slot }) => slot === site.slot) ?? puzzles[0];

/**
 * Files come when their job runs. If it missed a night, that issue comes with the next, and must not cost a streak.
 * @type {(day: Day, today: Day) => boolean}
 */
const countsAsToday = (day, today) => Math.max(day.number, site.batch?.last ?? 0) >= today.number;

/** @returns {Promise<{day: Day, today?: Day, picture: import("../../board/board.js").Picture}>} */
async function load() {
  const latest = site.preview ? undefined : fetchToday();
  const isLatest = latest && (site.day || "today") === "today";
  // An older day can be played without knowing the latest.
  const [day, today] = await Promise.all([isLatest ? latest : fetchDay(site.day), latest?.catch(() => undefined)]);
  if (site.local_today && today && day.number > today.number) throw new Refusal("missing");
  try {
    return { day, today, picture: await fetchPicture(day, chosenPuzzle(day)) };
  } catch (error) {
    if (!isRefusal(error, "corrected")) throw error;
    const corrected = await fetchCorrectedDay(day, chosenPuzzle(day));
    return { day: corrected, today, picture: await fetchPicture(corrected, chosenPuzzle(corrected)) };
  }
}

/** @type {(error: unknown) => Promise<boolean>} */
async function showIfClosed(error) {
  const { begunDay, meansClosed, showClosed } = await withAllWords(import("./closed.js"));
  if (!(await meansClosed(error))) return false;
  const [day, today] = await Promise.all([begunDay(), fetchToday().catch(() => undefined)]);
  const picture = day && (await fetchPicture(day, chosenPuzzle(day)).catch(() => undefined));
  if (day && picture) new DayPage(day, picture, today);
  else showClosed(error);
  return true;
}

export async function showDay() {
  try {
    const { day, today, picture } = await load();
    new DayPage(day, picture, today);
  } catch (error) {
    if ((isClosed(error) || site.closes_issues) && (await showIfClosed(error))) return;
    if (!isRefusal(error, "missing") || site.preview) throw error;
    await (await withAllWords(import("./absent.js"))).showMissing();
  }
}

class DayPage {
  #tabs = h("nav", { className: "tabs", ariaLabel: t("day.puzzles") });
  #byline = h("p", "byline");
  #hasHints = false;

  /**
   * @param {Day} day
   * @param {import("../../board/board.js").Picture} picture
   * @param {Day} [today]
   */
  constructor(day, picture, today) {
    this.day = day;
    this.puzzle = chosenPuzzle(day);
    this.path = pathOf(day, this.puzzle);
    this.screen = new Screen(this.#setup(picture, today));
    this.#drawByline();
    for (const key of ["record", "recent"]) onReplaced(key, () => this.#drawTabs());
    const current = /** @type {HTMLElement} */ (this.#tabs.querySelector("[aria-current]"));
    this.#tabs.scrollLeft = current.offsetLeft - (this.#tabs.clientWidth - current.offsetWidth) / 2;
    if (location.hash === "#solution" && this.puzzle.solution) this.screen.showSolution();
    if (site.preview) return;

    if (!site.day) this.#offerUnfinished();
    if (today) this.#noteLatest(today);
    if (!site.day && site.batch?.last === day.number) this.#offerBatch(site.batch.first);
    setTimeout(() => this.#keepHints(today), HINTS_AFTER_MS);
    if (day.kept || today?.kept) {
      announce("offline", t("day.offline", { date: shortDate(day.date) }));
      this.#markAsToday(false);
      this.#look();
    }
    setInterval(() => this.#look(), LOOK_EVERY_MS);
    addEventListener("online", () => this.#look());
    document.addEventListener("visibilitychange", () => this.#look());
  }

  /** @type {(picture: import("../../board/board.js").Picture, today?: Day) => import("./play.js").Setup} */
  #setup(picture, today) {
    const { day, puzzle, path } = this;
    const number = t("day.number", { number: day.number });
    const label = labelText(puzzle);
    return {
      id: puzzle.id,
      puzzle,
      picture,
      path,
      name: dotted(number, label),
      tabs: this.#tabs,
      day: day.number,
      slot: puzzle.slot,
      revision: puzzle.revision,
      withheld: !puzzle.solution,
      unaided: !puzzle.hints,
      prize: { cells: puzzle.entry_cells, instructions: puzzle.instructions },
      onTime: !!today && countsAsToday(day, today),
      nextIssue: site.local_today ? undefined : day.next_release_at,
      heading: puzzle.title ? t("day.titled", { label, title: puzzle.title }) : label,
      kicker: dotted(number, dateText(day.date, { weekday: "short", year: "numeric", month: "short", day: "numeric" })),
      byline: this.#byline,
      next: () => this.#nextPuzzle(),
      onMove() {
        // Once a game is under way its address is pinned, so that a reload after midnight finds it.
        if (!location.pathname.endsWith(path)) history.replaceState(null, "", path + location.search);
      },
      onSolve: () => site.preview || setTimeout(() => this.#look()),
      onChange: () => this.#drawTabs(),
    };
  }

  /** @param {Day} [today] */
  async #keepHints(today) {
    if (this.#hasHints || this.day.closed || isPaid(this.day)) return;
    const walkthroughs = await import("./walkthrough.js").catch(() => undefined);
    this.#hasHints = !!(await walkthroughs?.keepWalkthroughs(this.day, this.day.number === today?.number, language));
    // A frame has no service worker to keep the script that shows them.
    if (this.#hasHints && isFramed) withAllWords(import("./hint.js")).catch(() => {});
  }

  #drawTabs() {
    fill(this.#tabs, ...this.day.puzzles.map((other) => puzzleLink(this.day, other, other === this.puzzle)));
  }

  #drawByline() {
    const { day, puzzle, screen } = this;
    const comesLate = !puzzle.solution && !!puzzle.solution_date;
    const cameLate = !!puzzle.solution && !!puzzle.spoilers && !site.preview;
    const isDayOff = readersDate() > day.date && readersDate() < nextDate(day);
    const words = dotted(
      site.preview && t("day.preview"),
      isDayOff && t("day.off-today", { date: shortDate(nextDate(day)) }),
      puzzle.author && t("day.author", { author: puzzle.author }),
      comesLate && t("day.solution-on", { date: shortDate(String(puzzle.solution_date)) }),
    );
    const link =
      (cameLate && button("see-solution", t("day.solution-out"), () => screen.showSolution(), "link")) ||
      (comesLate &&
        day.number > 1 &&
        button("last-solution", t("day.last-solution"), () => this.#lastSolution(), "link"));
    fill(this.#byline, words && h("span", "", words), words && link && t("list.dot"), link);
  }

  #lastSolution() {
    withAllWords(import("./solution.js"))
      .then(({ openLastSolution }) => openLastSolution(this.day.number, this.puzzle.slot))
      .catch((error) => this.screen.say(explain(error)));
  }

  #nextPuzzle() {
    const { puzzles } = this.day;
    const at = puzzles.indexOf(this.puzzle);
    const others = [...puzzles.slice(at + 1), ...puzzles.slice(0, at)];
    const other = others.find((puzzle) => progressOf(puzzle.id, fingerprint(puzzle)) !== "solved");
    return other && { path: pathOf(this.day, other), text: t("done.next", { label: labelText(other) }) };
  }

  #offerUnfinished() {
    const game = recentGames().find(
      ({ day, id, givens }) => day === this.day.number - 1 && progressOf(id, givens) === "begun",
    );
    if (!game) return;
    announce("unfinished", t("day.unfinished", { name: game.name }), { href: game.path, text: t("day.continue") });
  }

  /** @param {number} first */
  #offerBatch(first) {
    if (streakAt(first - 1) === 0 || streakAt(this.day.number - 1) > 0) return;
    announce("batch", t("day.batch"), { href: hasPage("archive") ? "archive" : `days/${first}`, text: t("day.open") });
  }

  /** @param {boolean} isToday */
  #markAsToday(isToday) {
    const link = document.getElementById("nav-day");
    if (link) link.ariaCurrent = isToday && !site.day ? "page" : null;
  }

  /** @param {Day} latest */
  #noteLatest({ number, next_release_at, kept }) {
    const superseded = number > this.day.number;
    const isOverdue = site.files && !site.local_today && !kept && Date.parse(next_release_at) < Date.now();
    if (isOverdue && !superseded) announce("late", t("day.late"));
    else withdraw("late");
    this.screen.setup.superseded = superseded;
    this.#markAsToday(!superseded);
    if (!superseded) return;
    announce("new-day", t(this.#newDayKey()), { href: "./", text: t("day.open") });
    document.getElementById("nav-archive")?.setAttribute("href", `archive?around=${this.day.number}`);
    this.screen.refresh();
  }

  #newDayKey() {
    if (!this.screen.game.state.undo.length) return "day.newer";
    return canSave() || isPlaying() ? "day.new" : "day.new-unsaved";
  }

  /** @param {Day} fresh This day, as it now is. */
  #noteChanges(fresh) {
    const { puzzle, screen } = this;
    const same = fresh.puzzles.find((other) => other.id === puzzle.id && fingerprint(other) === fingerprint(puzzle));
    if (same) {
      const wasWithheld = !puzzle.solution;
      Object.assign(puzzle, { solution: same.solution, solution_date: same.solution_date });
      Object.assign(screen.setup, { withheld: !same.solution, unaided: !same.hints });
      if (wasWithheld !== !same.solution) this.#drawByline();
    } else {
      screen.setup.withdrawn = true;
      announce("stale", t("day.corrected"), { href: this.path, text: t("day.reload") });
    }
    screen.refresh();
  }

  /** Looks for a new day, a correction or a released answer. The game in hand is never replaced. */
  async #look() {
    if (document.hidden) return;
    try {
      const latest = await fetchToday({ fresh: true });
      withdraw("offline");
      this.#noteLatest(latest);
      this.#keepHints(latest);
      if (this.day.closed) return;
      this.#noteChanges(latest.number === this.day.number ? latest : await fetchDay(this.day.number, { fresh: true }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // a reader who is offline can go on solving
    }
  }
}
