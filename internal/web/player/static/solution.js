// A puzzle's solution, shown beside the reader's game and never in its place.
import { fetchDays, Refusal } from "./data.js";
import { address, button, confirmed, h, newBoard, showDialog } from "./dom.js";
import { prizeCells } from "./extras.js";
import { pathOf } from "./site.js";
import { dotted, t } from "./text.js";

/** @param {import("./play.js").Screen} screen */
export async function showSolution(screen) {
  const { setup, game } = screen;
  if (document.querySelector("dialog")) return; // the second half of a double click
  if (!game.state.solved && !(await confirmed(t("solution.ask"), t("play.solution")))) return;
  screen.noteAnswerSeen();
  const title = dotted(t("solution.title"), setup.name);
  const [frame, board] = newBoard(setup.picture, title);
  board.draw({ givens: setup.puzzle.givens, entries: setup.puzzle.solution, prize: prizeCells(setup) });
  const close = button("solution-close", t("close"), () => dialog.close());
  const dialog = showDialog(title, h("h2", "", title), frame, close);
  close.focus();
}

/**
 * Goes to the newest solution that is out, of a slot whose solutions come late.
 * @type {(before: number, slot: string) => Promise<void>}
 */
export async function openLastSolution(before, slot) {
  const { days } = await fetchDays({ before, limit: 31 });
  for (const day of days) {
    const solved = day.puzzles.find((puzzle) => puzzle.slot === slot && puzzle.solution);
    if (solved) return location.assign(address(`${pathOf(day, solved)}#solution`));
  }
  throw new Refusal("no-solution");
}
