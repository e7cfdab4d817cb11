// A reader's progress on one puzzle.
import { Rules } from "./rules.js";
import { recall, recallRecord, remember } from "./storage.js";

/**
 * @typedef {[cell: number, digit: number, marks: number][]} Change What to write into some cells.
 *
 * @typedef {object} Progress
 * @property {string} givens
 * @property {number[]} digits Givens and entries; 0 is empty.
 * @property {number[]} marks 1<<d for the digit d.
 * @property {Change[]} undo
 * @property {Change[]} redo
 * @property {number} seconds
 * @property {number} hints
 * @property {boolean} solved
 * @property {boolean} onTime It was begun on its own day, so it counts for the streak.
 * @property {boolean} paused
 * @property {boolean} replayed The reader has watched it being made, and so seen the answer.
 * @property {string} hinted The position of the last hint, which counts once however often it is opened.
 * @property {Record<number, number[]>} struck For an entry, the peers whose notes lack its digit because of it.
 */

const MOST_UNDOS = 300;

/**
 * Tells a puzzle from its correction. Killers all have the same givens.
 * @param {{givens: string, rules?: object}} puzzle
 */
export function identity({ givens, rules }) {
  return rules
    ? `${givens}:${[...JSON.stringify(rules)].reduce((hash, mark) => (Math.imul(hash, 31) + mark.charCodeAt(0)) >>> 0, 0)}`
    : givens;
}

/**
 * The identity is in the key, so that a tab left open from before a correction cannot save over the new game.
 * @type {(id: string, identity: string) => string}
 */
const keyOf = (id, identity) => `game:${id}:${identity}`;

/** @type {(id: string, identity: string) => "solved" | "begun" | ""} */
export function standing(id, identity) {
  const saved = recall(keyOf(id, identity));
  return saved?.solved ? "solved" : saved?.undo?.length ? "begun" : recallRecord()[id] ? "solved" : "";
}

/**
 * Whether what storage holds can be played on: any script of the publisher's origin may have written there.
 * @type {(saved: any, givens: string, size: number) => boolean}
 */
function isProgress(saved, givens, size) {
  const all = (/** @type {any} */ items, /** @type {(item: any, i: number) => boolean} */ test) =>
    Array.isArray(items) && items.every(test);
  /** @type {(write: any) => boolean} */
  const fits = (write) =>
    all(write, Number.isInteger) &&
    (givens[write[0]] === "." ? write[1] >= 0 && write[1] <= size : givens[write[0]] === `${write[1]}`);
  return (
    saved?.givens === givens &&
    [saved.seconds, saved.hints].every(Number.isFinite) &&
    [saved.digits, saved.marks].every((cells) => cells?.length === givens.length) &&
    all(saved.digits, (digit, cell) => fits([cell, digit, saved.marks[cell]])) &&
    [saved.undo, saved.redo].every((changes) => all(changes, (change) => all(change, fits)))
  );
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
    this.key = keyOf(id, identity(puzzle));
    this.begunKey = `begun:${id}`;
    this.puzzle = puzzle;
    const digits = [...puzzle.givens].map((mark) => Number(mark) || 0);
    /** @type {Progress} */
    this.state = {
      givens: puzzle.givens,
      digits,
      marks: digits.map(() => 0),
      undo: [],
      redo: [],
      seconds: 0,
      hints: 0,
      solved: false,
      onTime,
      paused: false,
      replayed: false,
      hinted: "",
      struck: {},
    };
    const begun = recall(this.begunKey);
    if (this.load() || !begun?.givens || begun.givens === identity(puzzle)) return;
    this.corrected = true;
    this.state.onTime ||= !!begun.onTime;
  }

  /** Takes up the saved progress, and reports whether there is any. */
  load() {
    const saved = recall(this.key);
    const sound = isProgress(saved, this.puzzle.givens, this.puzzle.size);
    if (sound) Object.assign(this.state, saved, { struck: { ...saved.struck } });
    return sound;
  }

  save() {
    const savedAt = Date.now();
    remember(this.key, { ...this.state, savedAt });
    remember(this.begunKey, { givens: identity(this.puzzle), onTime: this.state.onTime, savedAt });
  }

  get position() {
    return this.state.digits.map((digit) => digit || ".").join("");
  }

  clashes() {
    return this.rules.broken(this.state.digits);
  }

  /**
   * Writes a digit, and takes it out of its peers' notes. 0 empties the cell. A digit that goes is put back
   * into the notes that lost it, which would otherwise be false.
   * @type {(cell: number, digit: number, ownMarks?: number) => void}
   */
  enter(cell, digit, ownMarks = 0) {
    const { digits, marks, struck } = this.state;
    const [old, { peers }] = [digits[cell], this.rules];
    if (this.puzzle.givens[cell] !== "." || (digit && digit === old)) return;
    const lost = Array.isArray(struck[cell]) ? struck[cell] : [];
    const regains = (/** @type {number} */ peer) =>
      old &&
      !digits[peer] &&
      lost.includes(peer) &&
      !peers[peer].some((other) => other !== cell && digits[other] === old);
    /** @type {Change} */
    const change = peers[cell].map((peer) => [
      peer,
      digits[peer],
      (marks[peer] & ~(1 << digit)) | (regains(peer) ? 1 << old : 0),
    ]);
    if (digit)
      struck[cell] = peers[cell].filter(
        (peer) =>
          (marks[peer] >> digit) & 1 ||
          peers[peer].some((other) => digits[other] === digit && struck[other]?.includes?.(peer)),
      );
    this.#do([[cell, digit, ownMarks], ...change]);
  }

  /** @type {(cell: number, digit: number) => void} */
  note(cell, digit) {
    this.enter(cell, 0, this.state.marks[cell] ^ (1 << digit));
  }

  /** @param {number[]} marks */
  setNotes(marks) {
    const { digits, struck } = this.state;
    digits.forEach((digit, cell) => digit && (struck[cell] = this.rules.peers[cell].filter((peer) => !digits[peer])));
    this.#do(this.state.digits.map((digit, cell) => [cell, digit, marks[cell]]));
  }

  /** Empties the board, as one move that can be undone. After a solve, the clock starts again too. */
  restart() {
    if (this.state.solved) Object.assign(this.state, { solved: false, seconds: 0, hints: 0 });
    this.state.hinted = "";
    this.#do([...this.puzzle.givens].map((mark, cell) => [cell, Number(mark) || 0, 0]));
    if (!this.state.seconds) this.state.undo = [];
    this.save();
  }

  undo() {
    this.#travel(this.state.undo, this.state.redo);
  }

  redo() {
    this.#travel(this.state.redo, this.state.undo);
  }

  /** @param {Change} change */
  #do(change) {
    const { digits, marks, solved, undo } = this.state;
    const real = change.filter(([cell, digit, bits]) => digits[cell] !== digit || marks[cell] !== bits);
    if (solved || !real.length) return;
    this.state.redo = [];
    this.#travel([real], undo);
  }

  /** @type {(from: Change[], to: Change[]) => void} */
  #travel(from, to) {
    const { digits, marks } = this.state;
    const change = from.pop();
    if (!change) return;
    to.push(change.map(([cell]) => [cell, digits[cell], marks[cell]]));
    if (to.length > MOST_UNDOS) to.shift();
    for (const [cell, digit, bits] of change) [digits[cell], marks[cell]] = [digit, bits];
    // The puzzle has one solution, so a full grid that breaks no rule is that one, even where it is withheld.
    if (!digits.includes(0) && !this.clashes().length)
      Object.assign(this.state, { solved: true, paused: false, undo: [], redo: [], struck: {} });
    this.save();
  }
}
