// What lies under the tools: a variant's rule, a prize's terms, and folds that load when they are opened.
import { indexOf } from "../../board/board.js";
import { button, fill, h } from "./dom.js";
import { cellName, explain, list, ruleText, sentences, t, withAllWords } from "./text.js";

/** @typedef {import("./play.js").Setup} Setup */

/** @type {(setup: Setup) => import("../../board/board.js").Cell[]} */
const entryCells = ({ prize }) => (prize?.cells ?? []).map((name) => ({ row: Number(name[1]), col: Number(name[3]) }));

/** @type {(setup: Setup) => number[]} */
export const prizeCells = (setup) => entryCells(setup).map((cell) => indexOf(cell, setup.puzzle.size));

/** @param {Setup} setup */
function prizeTerms(setup) {
  const cells = entryCells(setup);
  const instructions = setup.prize?.instructions;
  if (!cells.length && !instructions) return undefined;
  return h(
    "section",
    { id: "prize", className: "card prose" },
    h("h2", "", t("prize.title")),
    cells.length > 0 && h("p", "", t("prize.cells", { cells: list(cells.map(cellName)) })),
    instructions && h("p", "", instructions),
  );
}

/**
 * Each opening draws it again, as the last try may have failed, or the answer been released since.
 * @type {(id: string, title: string, draw: (into: HTMLElement) => Promise<void>) => HTMLElement}
 */
function fold(id, title, draw) {
  const body = h("div", "prose");
  const details = h("details", { id }, h("summary", "", title), body);
  details.ontoggle = () => details.open && draw(body).catch((error) => fill(body, explain(error)));
  return details;
}

/** @param {import("./play.js").Screen} screen */
export function extras(screen) {
  const { setup } = screen;
  const { size, variant } = setup.puzzle;
  const rules = sentences(
    t(variant.includes("jigsaw") ? "play.rules.jigsaw" : "play.rules", { size }),
    ruleText(variant),
  );
  const help = [rules, t("play.keys"), t("play.more-keys")].map((text) => h("p", "", text));
  const behind = fold("behind", t("behind.title"), async (into) => {
    const { showBehind } = await withAllWords(import("./behind.js"));
    await showBehind(into, setup, screen.about, () => screen.noteAnswerSeen());
  });
  const settings = fold("settings", t("play.settings"), async (into) => {
    const { showSettings } = await withAllWords(import("./settings-form.js"));
    showSettings(into);
  });
  const actions = h(
    "div",
    "actions",
    button("restart", t("play.restart"), () => screen.restart()),
    screen.solutionButton,
    button("print", t("play.print"), () => print()),
  );
  return [
    prizeTerms(setup),
    variant !== "standard" && h("p", { id: "rule" }, ruleText(variant)),
    h("div", "extras", behind, h("details", "", h("summary", "", t("play.help")), ...help), settings, actions),
  ];
}
