// Hints with no server: a daily puzzle's hints in order, which the browser keeps.
import { indexOf } from "../../board/board.js";
import { fetchHint, fetchWalkthrough, isRefusal, sleep } from "./data.js";
import { fingerprint, site } from "./site.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {import("./data.js").About} About
 * @typedef {import("./hint.js").Answer} Answer
 * @typedef {import("../../board/board.js").Candidate & {steps: import("../../board/board.js").Step[]}} Entry
 * @typedef {Record<string, {language: string, entries: Entry[]}>} Kept One day's walkthroughs, by puzzle.
 */

/** Two days are kept, so that a look into the archive does not cost the reader today's hints. */
const [LATEST, EARLIER] = ["walkthroughs:latest", "walkthroughs:earlier"];
/** How long a kept walkthrough waits for the server's hint, which starts from the reader's own position. */
const PATIENCE_MS = 2000;

/** @param {About} about */
const keyOf = (about) => `${about.day}-${about.slot}.${about.revision}:${fingerprint(about)}`;

/** @type {(about: About) => Kept[string] | undefined} */
const recallKept = (about) => recall(LATEST)?.[keyOf(about)] ?? recall(EARLIER)?.[keyOf(about)];

/**
 * One in another language is better than none.
 * @type {(about: About, language: string, kept?: Kept[string]) => Promise<Kept[string]>}
 */
async function load(about, language, kept = recallKept(about)) {
  if (kept?.language === language) return kept;
  try {
    return { language, entries: await fetchWalkthrough(about, language) };
  } catch (error) {
    if (kept && isRefusal(error, "down", "busy")) return kept;
    throw error;
  }
}

/**
 * Keeps the walkthroughs of a day, in place of the last one's. It says whether it now has them all.
 * @type {(day: import("./site.js").Day, isLatest: boolean, language: string) => Promise<boolean>}
 */
export async function keepWalkthroughs(day, isLatest, language) {
  const hinted = day.puzzles.filter(({ hints }) => hints);
  const before = { ...recall(EARLIER), ...recall(LATEST) };
  /** @type {Kept} */
  const kept = {};
  const loads = hinted.map(async ({ slot, revision, givens, rules }) => {
    const about = { day: String(day.number), slot, revision, givens, rules };
    kept[keyOf(about)] = await load(about, language, before[keyOf(about)]);
  });
  const whole = (await Promise.allSettled(loads)).every(({ status }) => status === "fulfilled");
  if (whole || Object.keys(kept).length) remember(isLatest ? LATEST : EARLIER, kept);
  return whole;
}

/**
 * The first entry whose cell is empty rests only on what is on the board, so long as all of that is right.
 * @type {(entries: Entry[], position: string) => Answer}
 */
function hintFrom(entries, position) {
  const written = (/** @type {Entry} */ entry) => Number(position[indexOf(entry, Math.sqrt(position.length))]) || 0;
  const wrong = entries
    .filter((entry) => written(entry) && written(entry) !== entry.digit)
    .map((entry) => ({ row: entry.row, col: entry.col, digit: written(entry) }))
    .sort((a, b) => a.row - b.row || a.col - b.col);
  if (wrong.length) return { steps: [], wrong };
  return { steps: entries.find((entry) => !written(entry))?.steps ?? [] };
}

/**
 * The server's hint or, where there is no server or it has none to give, the walkthrough's.
 * @type {(about: About, position: string, language: string) => Promise<Answer>}
 */
export async function findHint(about, position, language) {
  const fromWalkthrough = async () => hintFrom((await load(about, language)).entries, position);
  if (site.files) return fromWalkthrough();
  const live = fetchHint(about, position, language);
  if (!about.day || site.preview) return live;
  const kept = recallKept(about);
  const answer = live.catch((error) => {
    if (isRefusal(error, "stuck", "slow")) return fromWalkthrough();
    return kept && isRefusal(error, "down", "busy") ? hintFrom(kept.entries, position) : Promise.reject(error);
  });
  if (!kept) return answer;
  return Promise.race([answer, sleep(PATIENCE_MS).then(() => hintFrom(kept.entries, position))]);
}
