// What a puzzle's rules forbid, from its picture. It judges the digits on the board, and leaves all reasoning to the server.

/** @typedef {import("../../board/board.js").Picture} Picture */

/** @type {(numbers: number[]) => number} */
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

export class Rules {
  /** @param {Picture} picture */
  constructor(picture) {
    const { size, regions, diagonals = [], windows = [], cages = [], thermos = [] } = (this.picture = picture);
    const cells = [...Array(size * size).keys()];
    const groups = [...diagonals, ...windows, ...thermos, ...cages.map((cage) => cage.cells)];
    /** The cells that cannot have each cell's digit. */
    this.peers = cells.map((a) =>
      cells.filter(
        (b) =>
          a !== b &&
          (Math.floor(a / size) === Math.floor(b / size) ||
            a % size === b % size ||
            regions[a] === regions[b] ||
            groups.some((group) => group.includes(a) && group.includes(b))),
      ),
    );
  }

  /**
   * The filled cells that break a rule.
   * @param {number[]} digits 0 is empty.
   */
  broken(digits) {
    const { size, cages = [], thermos = [], arrows = [] } = this.picture;
    /** @type {(cells: number[], least: number, most: number) => boolean} */
    const misses = (cells, least, most) =>
      total(cells.map((c) => digits[c] || 1)) > most || total(cells.map((c) => digits[c] || size)) < least;
    // Along a thermo, a digit must leave room for each cell between it and another, or an end.
    const cramped = (/** @type {number[]} */ line) =>
      line.filter(
        (a, i) =>
          digits[a] <= i ||
          size - digits[a] < line.length - 1 - i ||
          line.some((b, j) => digits[b] && (digits[b] - digits[a] - (j - i)) * (j - i) < 0),
      );
    const wrong = new Set([
      ...[...digits.keys()].filter((cell) => this.peers[cell].some((peer) => digits[peer] === digits[cell])),
      ...cages.flatMap(({ sum, cells }) => (misses(cells, sum, sum) ? cells : [])),
      ...thermos.flatMap(cramped),
      ...arrows.flatMap(([circle, ...shaft]) =>
        misses(shaft, digits[circle] || 1, digits[circle] || size) ? [circle, ...shaft] : [],
      ),
    ]);
    return [...wrong].filter((cell) => digits[cell]);
  }

  /**
   * The sets of digits that make a cage's sum, and have those that are written in it.
   * @type {(cage: import("../../board/board.js").Cage, digits: number[]) => number[][]}
   */
  combinations({ sum, cells }, digits) {
    /** @type {number[][]} */
    let sets = [[]];
    for (let digit = this.picture.size; digit; digit--) sets = [...sets.map((set) => [digit, ...set]), ...sets];
    return sets.filter(
      (set) =>
        set.length === cells.length && total(set) === sum && cells.every((c) => !digits[c] || set.includes(digits[c])),
    );
  }
}
