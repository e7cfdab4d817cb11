// "Watch it being made": the generator's moves, played on the full grid.
import { cellAt } from "../../board/board.js";
import { button, h, newBoard, showDialog } from "./dom.js";
import { sentences, t } from "./text.js";

/** @typedef {{solution: string, moves: {kind: "removed" | "kept" | "added", cells: number[]}[]}} Replay */

// The first moves and the last go slowly enough to read. A rare level may take thousands between, which rush by.
const [FIRST_MOVES, LAST_MOVES, RUSH_FRAMES] = [45, 8, 60];
const [SLOW_MS, RUSH_MS] = [500, 120];

/** @type {(replay: Replay, count: number) => string} */
function gridAfter({ solution, moves }, count) {
  const grid = [...solution];
  for (const { kind, cells } of moves.slice(0, count))
    for (const cell of cells) grid[cell] = kind === "removed" ? "." : solution[cell];
  return grid.join("");
}

/** @type {(picture: import("../../board/board.js").Picture, replay: Replay) => void} */
export function showReplay(picture, replay) {
  if (document.querySelector("dialog")) return; // the second answer to a double click
  const last = replay.moves.length + 1;
  const [frame, board] = newBoard(picture, t("replay.title"));
  const caption = h("p", { id: "replay-caption" });
  const slider = h("input", {
    id: "replay-at",
    type: "range",
    max: String(last),
    value: "0",
    ariaLabel: t("replay.position"),
  });
  let timer = 0;
  const rushing = () => timer && slider.valueAsNumber > FIRST_MOVES && slider.valueAsNumber < last - LAST_MOVES;

  function draw() {
    const at = slider.valueAsNumber;
    const [givens, move] = [gridAfter(replay, at), replay.moves[at - 1]];
    const cells = (move?.cells ?? []).map((cell) => cellAt(cell, picture.size));
    board.draw({ givens, step: { cells } });
    const clues = givens.replaceAll(".", "").length;
    const stage = rushing() ? "rush" : (move?.kind ?? (at ? "end" : "start"));
    slider.ariaValueText = caption.textContent = sentences(t(`replay.${stage}`), t("replay.clues", { clues }));
    if (at === last) run(false);
  }

  /** @param {boolean} playing */
  function run(playing) {
    clearTimeout(timer);
    timer = 0;
    toggle.textContent = t(playing ? "play.pause" : "replay.play");
    if (!playing) return;
    if (slider.valueAsNumber === last) slider.value = "0";
    timer = setTimeout(advance, SLOW_MS);
    draw();
  }

  function advance() {
    const at = slider.valueAsNumber;
    slider.valueAsNumber = rushing() ? Math.min(last - LAST_MOVES, at + Math.ceil(last / RUSH_FRAMES)) : at + 1;
    timer = setTimeout(advance, rushing() ? RUSH_MS : SLOW_MS);
    draw();
  }

  const toggle = button("replay-toggle", "", () => run(!timer), "button primary");
  const close = button("replay-close", t("close"), () => dialog.close());
  const title = t("replay.title");
  const dialog = showDialog(title, h("h2", "", title), frame, caption, slider, h("div", "actions", toggle, close));
  toggle.focus();
  slider.oninput = () => {
    run(false);
    draw();
  };
  dialog.onclose = () => run(false);
  draw();
  run(!matchMedia("(prefers-reduced-motion)").matches);
}
