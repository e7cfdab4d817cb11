// Candidates, worked out in the browser: for drawing a hint, and for filling notes where there is no server.

/** @typedef {(rules: import("./rules.js").Rules, digits: number[]) => number[]} Marker Gives each cell 1 << digit for each. */

/**
 * Each empty cell's digits that none of its peers has.
 * @type {Marker}
 */
export function candidatesOf({ picture, peers }, digits) {
  const all = (1 << (picture.size + 1)) - 2;
  return digits.map((digit, cell) =>
    digit ? 0 : peers[cell].reduce((marks, peer) => marks & ~(1 << digits[peer]), all),
  );
}

/**
 * The candidates that would break no rule at once, and that belong to a way of making their cage's sum.
 * @type {Marker}
 */
export function notesOf(rules, digits) {
  const marks = candidatesOf(rules, digits);
  for (const cell of marks.keys()) {
    for (let digit = 1; digit <= rules.picture.size; digit++) {
      const tried = digits.map((written, other) => (other === cell ? digit : written));
      if (marks[cell] & (1 << digit) && rules.broken(tried).length) marks[cell] &= ~(1 << digit);
    }
  }
  for (const cage of rules.picture.cages ?? []) {
    const usable = rules.combinations(cage, digits).flat();
    for (const cell of cage.cells) marks[cell] &= usable.reduce((bits, digit) => bits | (1 << digit), 0);
  }
  return marks;
}
