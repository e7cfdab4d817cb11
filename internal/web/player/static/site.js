// What the server tells every page, and the shapes of what data.js fetches.

/**
 * @typedef {object} Site
 * @property {string} page
 * @property {string} day This and the next three are parts of the path, or empty.
 * @property {string} slot
 * @property {string} code
 * @property {string} givens
 * @property {string} name
 * @property {string} title The series' own name, if that is not the site's.
 * @property {string} root The path to the top of the public address.
 * @property {boolean} results Times are compared.
 * @property {string} series
 * @property {string} days The API's route to the series' days, or the folder of their files.
 * @property {string} assets
 * @property {string} language Empty to follow the browser.
 * @property {string} fallback The language of a reader whose own is not offered.
 * @property {Record<string, string>} languages
 * @property {boolean} preview An editor's test-solve.
 * @property {boolean} files The site is only files: there is no server to ask.
 * @property {{first: number, last: number}} [batch] The days that came with this one, after a missed night.
 * @property {boolean} local_today
 * @property {{variant: string, size: number, level: string, prefix: string}[]} offers
 * @property {string} example
 * @property {string[]} [pages_off]
 * @property {boolean} [signs_in] The publisher signs tokens for its readers.
 * @property {boolean} [closes_issues] Older issues are left out of the files, as being for subscribers.
 * @property {string} [subscribe_url]
 *
 * @typedef {import("../../board/board.js").Shape} Shape
 * @typedef {Shape & {givens: string, clues: number, solutions: number, solution?: string, level?: string, variant: string,
 *   rules?: object, techniques?: Record<string, number>, effort?: number, minutes?: number, rating?: number, code?: string}} Puzzle
 * @typedef {Puzzle & {id: string, slot: string, label: string, title: string, author: string, revision: number,
 *   hints: boolean, solution_date?: string, spoilers?: object, entry_cells?: string[], instructions?: string}} DayPuzzle
 * @typedef {{series: string, number: number, date: string, release_at: string, next_release_at: string,
 *   puzzles: DayPuzzle[], kept?: boolean, closed?: boolean}} Day `kept` marks the browser's copy, given because the
 *   server did not answer. A `closed` one is for subscribers: it has no grids, or only that of a game already begun.
 * @typedef {{grids: number, removals: number, put_back: number, took_ns: number}} Making
 */

/** @type {Site} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");

/** @type {(day: Day, puzzle: DayPuzzle) => string} */
export const pathOf = (day, puzzle) => `days/${day.number}/${puzzle.slot}${site.files ? "/" : ""}`;

/**
 * Whether the site has a page. Files have none of those that need a server.
 * @param {string} page
 */
export function hasPage(page) {
  const isOff = site.pages_off?.includes({ code: "practice", pasted: "check" }[page] ?? page);
  return !isOff && (!site.files || ["day", "archive", "learn", "record", "missing"].includes(page));
}

/**
 * The date of the issue after a day's.
 * @param {Day} day
 */
export function nextDate({ date, release_at, next_release_at }) {
  const DAY_MS = 86_400_000;
  const days = Math.round((Date.parse(next_release_at) - Date.parse(release_at)) / DAY_MS);
  return new Date(Date.parse(date) + Math.max(1, days || 1) * DAY_MS).toISOString().slice(0, 10);
}

/** @param {string} text */
export const hash = (text) => [...text].reduce((sum, mark) => (Math.imul(sum, 31) + mark.charCodeAt(0)) >>> 0, 0);

/**
 * Tells a puzzle from its correction. Killers all have the same givens.
 * @type {(puzzle: {givens: string, rules?: object}) => string}
 */
export const fingerprint = ({ givens, rules }) => (rules ? `${givens}:${hash(JSON.stringify(rules))}` : givens);

/** The date where the reader is, as YYYY-MM-DD. */
export function readersDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
