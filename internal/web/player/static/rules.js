// What a puzzle's rules forbid, from its picture. It judges the digits on the board, and leaves all reasoning to the server.

/** @typedef {import("../../board/board.js").Picture} Picture */

/** @type {(numbers: number[]) => number} */
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

export class Rules {
  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
    const { size, regions, diagonals = [], windows = [], cages = [], thermos = [] } = picture;
    const cells = [...Array(size * size).keys()];
    const groups = [...diagonals, ...windows, ...thermos, ...cages.map((cage) => cage.cells)];
    /** @type {(a: number, b: number) => boolean} */
    const sees = (a, b) =>
      Math.floor(a / size) === Math.floor(b / size) ||
      a % size === b % size ||
      regions[a] === regions[b] ||
      groups.some((group) => group.includes(a) && group.includes(b));
    /** The cells that cannot have each cell's digit. */
    this.peers = cells.map((cell) => cells.filter((other) => other !== cell && sees(cell, other)));
  }

  /**
   * The filled cells that break a rule.
   * @param {number[]} digits 0 is empty.
   */
  broken(digits) {
    const { cages = [], thermos = [], arrows = [] } = this.picture;
    const cells = new Set([
      ...this.#repeats(digits),
      ...cages.flatMap((cage) => this.#brokenCage(cage, digits)),
      ...thermos.flatMap((thermo) => this.#brokenThermo(thermo, digits)),
      ...arrows.flatMap((arrow) => this.#brokenArrow(arrow, digits)),
    ]);
    return [...cells].filter((cell) => digits[cell]);
  }

  /** @param {number[]} digits */
  #repeats(digits) {
    return [...digits.keys()].filter((cell) => this.peers[cell].some((peer) => digits[peer] === digits[cell]));
  }

  /**
   * The least and the most that some cells can still add up to.
   * @type {(cells: number[], digits: number[]) => {least: number, most: number}}
   */
  #range(cells, digits) {
    return {
      least: total(cells.map((cell) => digits[cell] || 1)),
      most: total(cells.map((cell) => digits[cell] || this.picture.size)),
    };
  }

  /** @type {(cage: import("../../board/board.js").Cage, digits: number[]) => number[]} */
  #brokenCage({ sum, cells }, digits) {
    const { least, most } = this.#range(cells, digits);
    return sum < least || sum > most ? cells : [];
  }

  /**
   * A digit must leave room for each cell between it and either end, or another digit.
   * @type {(line: number[], digits: number[]) => number[]}
   */
  #brokenThermo(line, digits) {
    return line.filter((cell, place) => {
      const digit = digits[cell];
      const tooLow = digit <= place;
      const tooHigh = digit + (line.length - 1 - place) > this.picture.size;
      const tooClose = line.some((other, otherPlace) => {
        if (!digits[other]) return false;
        const rise = digits[other] - digit;
        return otherPlace > place ? rise < otherPlace - place : rise > otherPlace - place;
      });
      return tooLow || tooHigh || tooClose;
    });
  }

  /** @type {(arrow: number[], digits: number[]) => number[]} */
  #brokenArrow(arrow, digits) {
    const circle = this.#range(arrow.slice(0, 1), digits);
    const shaft = this.#range(arrow.slice(1), digits);
    return shaft.least > circle.most || shaft.most < circle.least ? arrow : [];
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
