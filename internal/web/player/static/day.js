// A day's page: its puzzles, and what to say when the day rolls over or is corrected.
import { fetchDay, fetchPicture, fetchToday } from "./days.js";
import { fill, h } from "./dom.js";
import { puzzleLink } from "./links.js";
import { identity, standing } from "./game.js";
import { recentGames, Screen } from "./play.js";
import { pathOf, Refusal, site } from "./site.js";
import { canSave } from "./storage.js";
import { dateText, labelText, t } from "./text.js";

/** @typedef {import("./site.js").Day} Day */
/** @typedef {import("./site.js").DayPuzzle} DayPuzzle */

const LOOK_EVERY = 60_000;

export async function showDay() {
  const latest = site.preview ? undefined : fetchToday();
  const [day, today] = await Promise.all([
    latest && (site.day || "today") === "today" ? latest : fetchDay(site.day),
    latest,
  ]).catch((error) => Promise.reject(!site.day && error.reason === "missing" ? new Refusal("empty") : error));
  if (site.local_today && today && day.number > today.number) throw new Refusal("missing");
  const puzzle = day.puzzles.find(({ slot }) => slot === site.slot) ?? day.puzzles[0];
  const [path, number] = [pathOf(day, puzzle), t("day.number", { number: day.number })];
  const name = `${number} · ${labelText(puzzle)}`;
  const tabs = h("nav", { className: "tabs", ariaLabel: t("day.puzzles") });
  const drawTabs = () => fill(tabs, ...day.puzzles.map((other) => puzzleLink(day, other, other === puzzle)));
  const screen = new Screen({
    id: puzzle.id,
    puzzle,
    picture: await fetchPicture(day, puzzle),
    path,
    name,
    tabs,
    day: day.number,
    slot: puzzle.slot,
    withheld: !puzzle.solution,
    unaided: !puzzle.hints,
    onTime: !!today && day.number >= today.number,
    nextIssue: site.local_today ? undefined : today?.next_release_at,
    heading: puzzle.title ? `${labelText(puzzle)}: ${puzzle.title}` : labelText(puzzle),
    kicker: `${number} · ${dateText(day.date, { weekday: "short", year: "numeric", month: "short", day: "numeric" })}`,
    byline: [
      site.preview && t("day.preview"),
      puzzle.author && t("day.author", { author: puzzle.author }),
      puzzle.solution_date &&
        t("day.solution-on", { date: dateText(puzzle.solution_date, { month: "long", day: "numeric" }) }),
    ]
      .filter(Boolean)
      .join(" · "),
    next() {
      const at = day.puzzles.indexOf(puzzle);
      const other = [...day.puzzles.slice(at + 1), ...day.puzzles.slice(0, at)].find(
        (p) => standing(p.id, identity(p)) !== "solved",
      );
      return other && { path: pathOf(day, other), text: t("done.next", { label: labelText(other) }) };
    },
    onMove() {
      // Once a game is under way its address is pinned, so that a reload after midnight finds it.
      if (!location.pathname.endsWith(path)) history.replaceState(null, "", path + location.search);
    },
    onChange: drawTabs,
  });
  addEventListener("pageshow", drawTabs); // another of the puzzles may have been solved before Back
  const current = /** @type {HTMLElement} */ (tabs.querySelector("[aria-current]"));
  tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.offsetWidth) / 2;
  if (!today) return;
  for (const other of today.puzzles) if (other.id !== puzzle.id) fetchPicture(today, other).catch(() => {}); // for when there is no connection
  const unfinished = recentGames().find(
    (game) => game.day === day.number - 1 && standing(game.id, game.givens) === "begun",
  );
  if (!site.day && unfinished) {
    screen.announce(
      "unfinished",
      t("day.unfinished", { name: unfinished.name }),
      link(unfinished.path, "day.continue"),
    );
  }
  watch(screen, day, puzzle, today);
}

/** @type {(href: string, key: string) => Node} */
const link = (href, key) => h("a", { href }, t(key));

/**
 * Looks now and then for a new day, a correction or a released answer. The game in hand is never replaced.
 * @type {(screen: Screen, day: Day, puzzle: DayPuzzle, today: Day) => void}
 */
function watch(screen, day, puzzle, today) {
  const look = async () => {
    if (document.hidden) return;
    try {
      const latest = await fetchToday();
      if (latest.number > today.number)
        screen.announce("new-day", t(canSave() ? "day.new" : "day.new-unsaved"), link("./", "day.open"));
      /** @type {Day} */
      const fresh = latest.number === day.number ? latest : await fetchDay(day.number);
      const same = fresh.puzzles.find((other) => other.id === puzzle.id && identity(other) === identity(puzzle));
      if (same) Object.assign(screen.setup, { withheld: !same.solution, unaided: !same.hints });
      else screen.announce("stale", t("day.corrected"), link(pathOf(day, puzzle), "day.reload"));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // a reader who is offline can go on solving
    }
  };
  setInterval(look, LOOK_EVERY);
  document.addEventListener("visibilitychange", look);
}
