// What the server tells every page, and the ways to ask it for more.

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
 * @property {string} days The API's route to the series' days.
 * @property {string} assets
 * @property {string} language Empty to follow the browser.
 * @property {Record<string, string>} languages
 * @property {boolean} preview An editor's test-solve.
 * @property {boolean} local_today
 * @property {{variant: string, size: number, level: string, prefix: string}[]} offers
 * @property {string} example
 *
 * @typedef {import("../../board/board.js").Shape} Shape
 * @typedef {Shape & {givens: string, clues: number, solutions: number, solution?: string, level?: string, variant: string,
 *   rules?: object, techniques?: Record<string, number>, effort?: number, minutes?: number, rating?: number, code?: string}} Puzzle
 * @typedef {Puzzle & {id: string, slot: string, label: string, title: string, author: string, revision: number,
 *   hints: boolean, solution_date?: string}} DayPuzzle
 * @typedef {{series: string, number: number, date: string, next_release_at: string, puzzles: DayPuzzle[]}} Day
 * @typedef {{grids: number, removals: number, put_back: number, took_ns: number}} Making
 */

/** @type {Site} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");

/** A request that failed. The catalogues word it as "error." and its reason. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {{status?: number, detail?: string, values?: Record<string, string>}} [problem] Its detail is in English.
   */
  constructor(reason, problem = {}) {
    super(problem.detail ?? reason);
    this.reason = reason;
    this.problem = problem;
  }
}

/**
 * For a refusal that gives no reason, as the API's and a proxy's do not.
 * @type {Record<number, string>}
 */
const reasons = { 404: "missing", 413: "large", 429: "busy" };

const PATIENCE_MS = 10_000;

/**
 * Fetches JSON; with a body, by POST. It tries again a few times if the server is busy.
 * @param {string} path
 * @param {object} [body]
 * @param {{method?: string, token?: string}} [how]
 * @returns {Promise<any>}
 */
export async function ask(path, body, { method = body ? "POST" : "GET", token } = {}) {
  /** @type {RequestInit} */
  const options = {
    method,
    body: JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    cache: path.startsWith(site.days) ? "no-cache" : "default", // else a reload could bring back a puzzle since corrected
  };
  for (let tries = 1; ; tries++) {
    const response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (response?.ok && answer) return answer;
    if (response?.status !== 429 || tries === 4)
      throw new Refusal(answer?.reason ?? reasons[response?.status ?? 0] ?? "down", answer ?? {});
    await new Promise((resume) => setTimeout(resume, tries * (300 + Math.random() * 400)));
  }
}

/** @type {(day: Day, puzzle: DayPuzzle) => string} */
export const pathOf = (day, puzzle) => `days/${day.number}/${puzzle.slot}`;
