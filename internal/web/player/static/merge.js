// Joins two devices' copies of a game. The result is the same in either order, and however often a copy arrives, so
// no clock need be right and a lost answer does no harm.
//
// Each digit, each cell's notes and each colour counts its edits, and the copy with more of them wins that place.
// Each device counts its own seconds and hints, and the game's are their sum.
import { isIntegers } from "./game.js";

/**
 * @typedef {import("./game.js").Progress} Progress
 *
 * @typedef {object} Copy What travels of a game. Its undo stays on each device.
 * @property {number} round
 * @property {boolean} solved
 * @property {number[]} places The digits, then the marks, then the colours.
 * @property {number[]} edits For each place.
 * @property {Record<string, number[]>} spent Seconds and hints, by device.
 * @property {string[]} flags
 */

/** Once true on any device, they are true. */
const FLAGS = /** @type {const} */ (["onTime", "replayed", "checked", "again"]);

/** @type {(spent: Copy["spent"]) => number[]} */
const sum = (spent) => Object.values(spent).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);

/** @type {(spent: Copy["spent"]) => Copy["spent"]} So that equal copies are equal as text. */
const sorted = (spent) => Object.fromEntries(Object.entries(spent).sort());

/** @type {(copy: any, cells: number) => boolean} */
export const isCopy = (copy, cells) =>
  Number.isInteger(copy?.round) &&
  [copy.places, copy.edits].every((items) => isIntegers(items, 3 * cells)) &&
  Array.isArray(copy.flags) &&
  Object.values(copy.spent ?? [null]).every((spent) => isIntegers(spent, 2));

/** @type {(state: Progress, device: string) => Copy} */
export function copyOf(state, device) {
  const [seconds, hints] = sum(state.elsewhere);
  const own = [Math.floor(state.seconds) - seconds, state.hints - hints].map((count) => Math.max(0, count));
  return {
    round: state.round,
    solved: state.solved,
    places: [...state.digits, ...state.marks, ...state.colors],
    edits: state.edits,
    spent: sorted(own.some(Boolean) ? { ...state.elsewhere, [device]: own } : state.elsewhere),
    flags: FLAGS.filter((flag) => state[flag]),
  };
}

/** @type {(a: Copy, b: Copy) => Copy} */
export function merge(a, b) {
  if (a.round !== b.round) return a.round > b.round ? a : b;
  if (a.solved && b.solved) return JSON.stringify(a) < JSON.stringify(b) ? a : b;
  if (a.solved || b.solved) return a.solved ? a : b;
  const cells = a.places.length / 3;
  const places = a.places.map((ours, i) => {
    if (a.edits[i] !== b.edits[i]) return a.edits[i] > b.edits[i] ? ours : b.places[i];
    const isMarks = i >= cells && i < 2 * cells;
    return isMarks ? ours | b.places[i] : Math.max(ours, b.places[i]);
  });
  const spent = { ...a.spent };
  for (const [device, counts] of Object.entries(b.spent)) {
    spent[device] = counts.map((count, i) => Math.max(count, a.spent[device]?.[i] ?? 0));
  }
  return {
    round: a.round,
    solved: false,
    places,
    edits: a.edits.map((count, i) => Math.max(count, b.edits[i])),
    spent: sorted(spent),
    flags: FLAGS.filter((flag) => a.flags.includes(flag) || b.flags.includes(flag)),
  };
}

/**
 * Returns a game with a merged copy written into it, as one move. So where two devices put different digits in a
 * cell, Undo brings this one's back.
 * @type {(state: Progress, copy: Copy, device: string) => Progress}
 */
export function withCopy(state, copy, device) {
  const cells = state.digits.length;
  const [digits, marks, colors] = [0, 1, 2].map((layer) => copy.places.slice(layer * cells, (layer + 1) * cells));
  const [seconds, hints] = sum(copy.spent);
  const elsewhere = Object.fromEntries(Object.entries(copy.spent).filter(([name]) => name !== device));
  const next = { ...state, digits, marks, colors, elsewhere, hints, seconds: seconds + (state.seconds % 1) };
  Object.assign(next, { round: copy.round, solved: !!copy.solved, edits: copy.edits });
  for (const flag of FLAGS) next[flag] = copy.flags.includes(flag);
  if (copy.solved) return { ...next, paused: false, undo: [], redo: [] };

  const from = state.solved ? { ...next, digits: [...state.givens].map((mark) => Number(mark) || 0) } : state;
  /** @type {import("./game.js").Change} */
  const before = from.digits.map((digit, cell) => [cell, digit, from.marks[cell], from.colors[cell]]);
  const changed = before.filter(
    ([cell, digit, bits, color]) => digits[cell] !== digit || marks[cell] !== bits || colors[cell] !== color,
  );
  return changed.length ? { ...next, undo: [...state.undo, changed], redo: [] } : next;
}
