// The API's days and their pictures, kept for when it cannot be reached.
import { plainPicture } from "../../board/board.js";
import { ask, site } from "./site.js";
import { orLastAnswer } from "./storage.js";

/** @typedef {import("./site.js").Day} Day */

/** @type {(day: string | number) => Promise<Day>} */
export const fetchDay = (day) => orLastAnswer(`day:${day}`, ask(`${site.days}/${day}`));

/**
 * The latest day; if the publisher wants that, the latest that is not past the reader's own date.
 * @returns {Promise<Day>}
 */
export async function fetchToday() {
  const path = `${site.days}/today`;
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
  const unknownZone = (/** @type {import("./site.js").Refusal} */ error) =>
    error.problem.status === 400 ? ask(path) : Promise.reject(error);
  const asking = site.local_today ? ask(`${path}?tz=${zone}`).catch(unknownZone) : ask(path);
  const today = await orLastAnswer("today", asking);
  return orLastAnswer(`day:${today.number}`, asking).catch(() => today);
}

/** @type {(day: Day, puzzle: import("./site.js").DayPuzzle) => Promise<import("../../board/board.js").Picture>} */
export async function fetchPicture(day, puzzle) {
  const path = `player/pictures/${day.number}/${puzzle.slot}/${puzzle.revision}`;
  return puzzle.rules ? orLastAnswer(path, ask(path)) : plainPicture(puzzle);
}
