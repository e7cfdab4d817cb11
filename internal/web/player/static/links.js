// A link to a daily puzzle, marked with how far the reader has got.
import { h, icon } from "./dom.js";
import { progressOf } from "./game.js";
import { fingerprint, pathOf } from "./site.js";
import { labelText, t } from "./text.js";

const MARKS = { solved: "m4 13 5 5L20 6", begun: "M12 4a8 8 0 1 0 .1 0M12 8v4l3 2" };

/** @type {(day: import("./site.js").Day, puzzle: import("./site.js").DayPuzzle, current?: boolean) => HTMLElement} */
export function puzzleLink(day, puzzle, current) {
  const state = progressOf(puzzle.id, fingerprint(puzzle));
  return h(
    "a",
    { href: pathOf(day, puzzle), className: state, ariaCurrent: current ? "page" : null },
    labelText(puzzle),
    state && icon(MARKS[state]),
    state && h("span", "unseen", t(`standing.${state}`)),
  );
}
