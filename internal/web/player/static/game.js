// A reader's progress on one puzzle.
import { Rules } from "./rules.js";
import { fingerprint, hash } from "./site.js";
import { recallRecord } from "./solves.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {[cell: number, digit: number, marks: number, color?: number][]} Change What to write into some cells.
 *
 * @typedef {object} Progress
 * @property {string} givens
 * @property {number[]} digits Givens and entries; 0 is empty.
 * @property {number[]} marks 1<<d for the digit d.
 * @property {number[]} colors 0 is none.
 * @property {number[]} edits How often each digit, then each cell's marks, then each colour has changed; see merge.js.
 * @property {Record<string, number[]>} elsewhere The seconds and the hints that each other device has added.
 * @property {number} round How often it was begun again after a solve.
 * @property {boolean} again It was solved before, so this solve does not count.
 * @property {boolean} checked Wrong digits were pointed out.
 * @property {Change[]} undo
 * @property {Change[]} redo
 * @property {number} seconds
 * @property {number} hints
 * @property {boolean} solved
 * @property {boolean} onTime It was begun on its own day, so it counts for the streak.
 * @property {boolean} paused
 * @property {boolean} replayed The reader has seen the answer, in the replay or by asking for it.
 * @property {string} hinted The position of the last hint, which counts once however often it is opened.
 * @property {Record<number, number[]>} struck For an entry, the peers whose notes lack its digit because of it.
 */

const MAX_UNDOS = 300;

/**
 * The fingerprint is in the key, so that a tab left open from before a correction cannot save over the new game.
 * @type {(id: string, fingerprint: string) => string}
 */
export const gameKey = (id, fingerprint) => `game:${id}:${fingerprint}`;

/**
 * Where a reader's moves wait, without the grid, while they are signed out.
 * @type {typeof gameKey}
 */
export const movesKey = (id, fingerprint) => `moves:${id}:${hash(fingerprint)}`;

/** @type {(id: string, fingerprint: string) => any} What storage holds of a game. */
export function recallGame(id, fingerprint) {
  const saved = recall(gameKey(id, fingerprint));
  const moves = recall(movesKey(id, fingerprint));
  if (saved || !Array.isArray(moves?.digits)) return saved;
  const [givens] = fingerprint.split(":");
  return { ...moves, givens, digits: [...givens].map((mark, cell) => Number(mark) || moves.digits[cell]) };
}

/** @type {(id: string, fingerprint: string) => "solved" | "begun" | ""} */
export function progressOf(id, fingerprint) {
  const saved = recallGame(id, fingerprint);
  if (saved?.solved) return "solved";
  if (saved?.undo?.length) return "begun";
  return recallRecord()[id] ? "solved" : "";
}

/** @type {(givens: string) => Progress} */
export function newProgress(givens) {
  const digits = [...givens].map((mark) => Number(mark) || 0);
  return {
    givens,
    digits,
    marks: digits.map(() => 0),
    colors: digits.map(() => 0),
    edits: Array(3 * digits.length).fill(0),
    elsewhere: {},
    round: 0,
    undo: [],
    redo: [],
    seconds: 0,
    hints: 0,
    solved: false,
    again: false,
    onTime: false,
    paused: false,
    replayed: false,
    checked: false,
    hinted: "",
    struck: {},
  };
}

/** @type {(items: any, test: (item: any, i: number) => boolean) => boolean} */
const all = (items, test) => Array.isArray(items) && items.every(test);

/** @type {(items: any, length: number) => boolean} */
export const isIntegers = (items, length) => all(items, Number.isInteger) && items.length === length;

/**
 * Returns what storage holds if it can be played on: any script of the publisher's origin may have written there.
 * What an earlier release did not save is filled in.
 * @type {(saved: any, givens: string) => Progress | undefined}
 */
export function readProgress(saved, givens) {
  if (saved?.givens !== givens) return undefined;
  const cells = givens.length;
  /** @type {(digit: number, cell: number) => boolean} */
  const fits = (digit, cell) =>
    givens[cell] === "." ? digit >= 0 && digit <= Math.sqrt(cells) : givens[cell] === String(digit);
  const isWrite = (/** @type {any} */ write) => all(write, Number.isInteger) && fits(write[1], write[0]);
  /** @type {Progress} */
  const state = { ...newProgress(givens), ...saved, struck: { ...saved.struck }, elsewhere: { ...saved.elsewhere } };
  const sound =
    [state.seconds, state.hints, state.round].every(Number.isFinite) &&
    [state.digits, state.marks, state.colors].every((layer) => isIntegers(layer, cells)) &&
    isIntegers(state.edits, 3 * cells) &&
    Object.values(state.elsewhere).every((spent) => isIntegers(spent, 2)) &&
    state.digits.every(fits) &&
    [state.undo, state.redo].every((changes) => all(changes, (change) => all(change, isWrite)));
  return sound ? state : undefined;
}

export class Game {
  /** Progress was saved on another puzzle, and has been set aside. */
  corrected = false;

  /**
   * @param {string} id
   * @param {import("./site.js").Puzzle} puzzle
   * @param {import("../../board/board.js").Picture} picture
   * @param {boolean} onTime
   */
  constructor(id, puzzle, picture, onTime) {
    this.rules = new Rules(picture);
    this.id = id;
    this.key = gameKey(id, fingerprint(puzzle));
    this.begunKey = `begun:${id}`;
    this.puzzle = puzzle;
    this.state = { ...newProgress(puzzle.givens), onTime };
    const begun = recall(this.begunKey);
    if (this.load() || !begun?.givens || begun.givens === fingerprint(puzzle)) return;
    this.corrected = true;
    this.state.onTime ||= !!begun.onTime;
  }

  /** Takes up the saved progress, and reports whether there is any. */
  load() {
    const saved = readProgress(recallGame(this.id, fingerprint(this.puzzle)), this.puzzle.givens);
    Object.assign(this.state, saved);
    return !!saved;
  }

  save() {
    const savedAt = Date.now();
    remember(this.key, { ...this.state, savedAt });
    remember(this.begunKey, { givens: fingerprint(this.puzzle), onTime: this.state.onTime, savedAt });
  }

  get position() {
    return this.state.digits.map((digit) => digit || ".").join("");
  }

  clashes() {
    return this.rules.broken(this.state.digits);
  }

  /** The entries that differ from the solution, if that is known. */
  mistakes() {
    const { solution } = this.puzzle;
    const { digits } = this.state;
    return solution ? [...digits.keys()].filter((cell) => digits[cell] && digits[cell] !== Number(solution[cell])) : [];
  }

  /**
   * Makes all that a function changes one move, which one undo takes back.
   * @param {() => void} change
   */
  move(change) {
    const { digits, marks, colors, undo } = this.state;
    /** @type {Change} */
    const before = digits.map((digit, cell) => [cell, digit, marks[cell], colors[cell]]);
    change();
    const changed = before.filter(
      ([cell, digit, bits, color]) => digits[cell] !== digit || marks[cell] !== bits || colors[cell] !== color,
    );
    if (!changed.length) return;
    this.state.redo = [];
    undo.push(changed);
    if (undo.length > MAX_UNDOS) undo.shift();
    this.save();
  }

  /**
   * Writes a digit, and takes it out of its peers' notes. 0 empties the cell.
   * @type {(cell: number, digit: number) => void}
   */
  enter(cell, digit) {
    const { digits, marks, struck } = this.state;
    if (this.puzzle.givens[cell] !== "." || (digit && digit === digits[cell])) return;
    if (digits[cell]) this.#restoreNotes(cell);
    if (digit) struck[cell] = this.rules.peers[cell].filter((peer) => this.#wouldNote(peer, digit));
    for (const peer of this.rules.peers[cell]) this.#write(peer, digits[peer], marks[peer] & ~(1 << digit));
    this.#write(cell, digit, 0);
  }

  /**
   * Whether a cell's notes have a digit, or lack it only because of an entry.
   * @type {(cell: number, digit: number) => boolean}
   */
  #wouldNote(cell, digit) {
    const { digits, marks, struck } = this.state;
    const struckBy = (/** @type {number} */ peer) => digits[peer] === digit && struck[peer]?.includes?.(cell);
    return !!(marks[cell] & (1 << digit)) || this.rules.peers[cell].some(struckBy);
  }

  /**
   * A digit that goes is put back into the notes that lost it, which would otherwise be false.
   * @param {number} cell
   */
  #restoreNotes(cell) {
    const { digits, marks, struck } = this.state;
    const { peers } = this.rules;
    const old = digits[cell];
    for (const peer of peers[cell].filter((peer) => struck[cell]?.includes?.(peer))) {
      const stillBarred = peers[peer].some((other) => other !== cell && digits[other] === old);
      if (!digits[peer] && !stillBarred) this.#write(peer, 0, marks[peer] | (1 << old));
    }
  }

  /**
   * Notes a digit in the empty ones of some cells or, if they all have it, takes it out.
   * @type {(cells: number[], digit: number) => void}
   */
  note(cells, digit) {
    const { digits, marks } = this.state;
    const bit = 1 << digit;
    const empty = cells.filter((cell) => !digits[cell]);
    const allHave = empty.every((cell) => marks[cell] & bit);
    for (const cell of empty) this.#write(cell, 0, allHave ? marks[cell] & ~bit : marks[cell] | bit);
  }

  /** @type {(cell: number, digit: number) => void} */
  strike(cell, digit) {
    this.#write(cell, this.state.digits[cell], this.state.marks[cell] & ~(1 << digit));
  }

  /**
   * Colours some cells or, if they all have that colour, clears it.
   * @type {(cells: number[], color: number) => void}
   */
  color(cells, color) {
    const { digits, marks, colors } = this.state;
    const allHave = cells.every((cell) => colors[cell] === color);
    for (const cell of cells) this.#write(cell, digits[cell], marks[cell], allHave ? 0 : color);
  }

  /** @param {number[]} marks */
  setNotes(marks) {
    const { digits, struck } = this.state;
    for (const [cell, digit] of digits.entries()) {
      if (digit) struck[cell] = this.rules.peers[cell].filter((peer) => !digits[peer]);
      this.#write(cell, digit, marks[cell]);
    }
  }

  /** Empties the board, as one move that can be undone. After a solve, it is a new game with a new clock. */
  restart() {
    const { state } = this;
    const fresh = newProgress(state.givens);
    if (state.solved) Object.assign(state, fresh, { round: state.round + 1, onTime: state.onTime });
    state.hinted = "";
    this.move(() => fresh.digits.forEach((digit, cell) => this.#write(cell, digit, 0, 0)));
    this.save();
  }

  undo() {
    this.#travel(this.state.undo, this.state.redo);
  }

  redo() {
    this.#travel(this.state.redo, this.state.undo);
  }

  /**
   * Ends the game if the grid is right, and reports whether it has just done so. The puzzle has one solution, so a
   * full grid that breaks no rule is that one, even where it is withheld.
   */
  finish() {
    if (this.state.solved || this.state.digits.includes(0) || this.clashes().length) return false;
    Object.assign(this.state, { solved: true, paused: false, undo: [], redo: [], struck: {} });
    this.save();
    return true;
  }

  /** @type {(from: Change[], to: Change[]) => void} */
  #travel(from, to) {
    const { digits, marks, colors } = this.state;
    const change = from.pop();
    if (!change) return;
    to.push(change.map(([cell]) => [cell, digits[cell], marks[cell], colors[cell]]));
    for (const write of change) this.#write(...write);
    this.save();
  }

  /** @type {(cell: number, digit: number, bits: number, color?: number) => void} */
  #write(cell, digit, bits, color = this.state.colors[cell]) {
    const { digits, marks, colors, edits } = this.state;
    const values = [digit, bits, color];
    for (const [i, layer] of [digits, marks, colors].entries()) {
      if (layer[cell] === values[i]) continue;
      layer[cell] = values[i];
      edits[i * layer.length + cell]++;
    }
  }
}
