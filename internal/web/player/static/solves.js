// The reader's record as this browser has it: first solves, the streak, and the games last played.
import { recall, recallList, replace } from "./storage.js";

/**
 * @typedef {object} Solve
 * @property {string} kind
 * @property {number} size
 * @property {string} level
 * @property {number} seconds
 * @property {boolean} aided
 * @property {number} [hints] An earlier release kept neither this nor the next.
 * @property {number} [puzzle] The hash of its fingerprint.
 *
 * @typedef {{id: string, givens: string, day?: number, path: string, name: string}} Recent `givens` is its fingerprint.
 */

/** As many as the server keeps. */
const MAX_RECENT = 100;

/** @returns {Record<string, Solve>} The first solve of each puzzle, by its id. */
export function recallRecord() {
  const entries = Object.entries({ ...recall("record") });
  return Object.fromEntries(entries.filter(([, solve]) => Number.isFinite(solve?.seconds)));
}

/** @param {Record<string, Solve>} solves */
export const putInRecord = (solves) => replace("record", { ...recallRecord(), ...solves });

/**
 * Where the record has a puzzle. A correction has a place of its own if the puzzle before it was solved.
 * @type {(id: string, puzzle: number) => string}
 */
export function recordKey(id, puzzle) {
  const solved = recallRecord()[id]?.puzzle ?? puzzle;
  return solved === puzzle ? id : `${id}:${puzzle}`;
}

/** @type {() => number[]} The days on which the reader solved a puzzle of the day. */
export const streakDays = () => recallList("streak").filter(Number.isInteger);

/** @param {number[]} days */
export const addToStreak = (days) => replace("streak", [...new Set([...streakDays(), ...days])]);

/**
 * Counts such days in a row, up to this one.
 * @param {number} day
 */
export function streakAt(day, days = new Set(streakDays())) {
  let length = 0;
  while (days.has(day - length)) length++;
  return length;
}

/** @type {(game: any) => boolean} */
export const isRecent = (game) =>
  [game?.id, game?.givens, game?.name].every((text) => typeof text === "string") &&
  /^(days|practice|play)\//.test(game.path);

/** @type {() => Recent[]} */
export const recentGames = () => recallList("recent").filter(isRecent);

/** @param {Recent} game */
export function addToRecent(game) {
  replace("recent", [game, ...recentGames().filter(({ id }) => id !== game.id)].slice(0, MAX_RECENT));
}
