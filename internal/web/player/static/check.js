// The checker: any puzzle's solutions, level, effort and techniques.
import { cellAt, plainPicture } from "../../board/board.js";
import { grade } from "./behind.js";
import { button, fill, h, newBoard, reveal, showArticle } from "./dom.js";
import { fetchPasted, fetchVerdict, Refusal } from "./data.js";
import { fingerprint, site } from "./site.js";
import { cellName, dotted, explain, language, levelText, sentences, t } from "./text.js";

/** @typedef {{puzzle: import("./site.js").Puzzle, picture: import("../../board/board.js").Picture, cells: number[], more: boolean}} Verdict */

const MAX_KEPT = 16_384;

/**
 * Zeros survive the chat programs that cut a link's last dots.
 * @param {import("./site.js").Puzzle} puzzle
 */
const playPath = ({ givens, rules }) =>
  `play/${givens.replaceAll(".", "0")}${rules ? `#${new URLSearchParams({ rules: JSON.stringify(rules) })}` : ""}`;

/** @param {Verdict} verdict */
function report({ puzzle, picture, cells, more }) {
  const { givens, solutions, size, level } = puzzle;
  const [frame, board] = newBoard(picture, t("play.board", { size }));
  const marked = cells.map((cell) => cellAt(cell, size));
  board.draw(solutions ? { givens, step: { cells: marked } } : { givens, clashes: cells });
  return h(
    "div",
    "spread",
    h(
      "div",
      "prose",
      h("h2", { id: "verdict" }, t(`check.count.${solutions}`)),
      h(
        "p",
        "",
        sentences(
          t(level === "beyond" ? "check.beyond" : `check.means.${solutions}`),
          cells.length > 0 && t(`check.marked.${solutions}`),
        ),
      ),
      more && h("p", "muted", t("check.more")),
      solutions === 1 && grade(puzzle),
      solutions === 1 &&
        givens.includes(".") &&
        h("a", { id: "play", className: "button primary", href: playPath(puzzle) }, t("check.play")),
    ),
    frame,
  );
}

/** @param {unknown} error */
function problem(error) {
  const values = error instanceof Refusal ? error.problem.values : undefined;
  const notice = (/** @type {string} */ text) => h("p", { id: "problem", className: "notice" }, text);
  if (!values) return notice(explain(error));
  const cause = t(`misread.${values.cause}`, { ...values, cell: cellName(/** @type {any} */ (values)) });
  if (["cells", "rows", "mark", "digit"].includes(String(values.cause)))
    return notice(sentences(cause, explain(error)));
  if (values.cause !== "line" && values.cause !== "unsupported") return notice(cause);
  // The details of these are worded only in English.
  const details = language.split("-")[0] === "en" && `(${/** @type {Refusal} */ (error).message})`;
  return notice(sentences(cause, details || (values.cause === "line" && t("misread.other"))));
}

/**
 * A grid to tap, which shows the text while that is 81 cells, and writes it anew at each tap.
 * With any other text it is out of use, since a tap would destroy that.
 * @type {(text: HTMLTextAreaElement, changed: () => void) => [HTMLElement, () => void]}
 */
function tapGrid(text, changed) {
  let selected = 0;
  const blank = ".".repeat(81);
  const typed = () => /^[.1-9]{81}$/.exec(text.value.replace(/\s/g, "").replaceAll("0", ".") || blank)?.[0];
  const cells = () => typed() ?? blank;
  const draw = () => {
    grid.inert = !typed();
    board.draw({ givens: cells(), selected });
  };
  const [frame, board] = newBoard(plainPicture({ size: 9, box_rows: 3, box_cols: 3 }), t("check.tap"), (cell) => {
    selected = cell;
    draw();
  });
  /** @type {(mark: string, step?: number) => void} */
  const write = (mark, step = 1) => {
    text.value = (cells().slice(0, selected) + mark + cells().slice(selected + 1)).replace(/.{9}(?!$)/g, "$&\n");
    selected = Math.min(80, Math.max(0, selected + step));
    if (frame.contains(document.activeElement)) board.focus(selected);
    changed();
  };
  // As in a text, Backspace on an empty cell takes back the one before.
  const backspace = () => {
    if (cells()[selected] === ".") selected = Math.max(0, selected - 1);
    write(".", 0);
  };
  frame.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[1-9]$/.test(event.key)) write(event.key);
    else if (["0", ".", " "].includes(event.key)) write(".");
    else if (event.key === "Delete") write(".", 0);
    else if (event.key === "Backspace") backspace();
    else return;
    event.preventDefault();
  };
  const keys = [..."123456789."].map((mark) =>
    h(
      "button",
      {
        id: `tap-${mark}`,
        type: "button",
        ariaLabel: mark === "." ? t("tool.erase") : null,
        onclick: () => write(mark),
      },
      mark === "." ? "×" : mark,
    ),
  );
  const grid = h(
    "div",
    { id: "tap", className: "prose" },
    h("b", "kicker", t("check.tap")),
    frame,
    h("div", "keys", ...keys),
  );
  return [grid, draw];
}

export function showChecker() {
  // The text is in the address, so that it outlasts a reload or a change of language without any storage.
  const kept = new URLSearchParams(location.hash.slice(1)).get("text") ?? "";
  const text = h("textarea", { id: "puzzle", rows: 10, required: true, spellcheck: false, value: kept });
  const result = h("div", { ariaLive: "polite" });
  let saving = 0;
  const save = () =>
    history.replaceState(
      null,
      "",
      `check${location.search}#${new URLSearchParams({ text: text.value.slice(0, MAX_KEPT) })}`,
    );
  const changed = () => {
    fill(result);
    drawGrid();
    clearTimeout(saving);
    saving = setTimeout(save, 200); // browsers limit how often an address may change
  };
  const [grid, drawGrid] = tapGrid(text, changed);
  const check = async () => {
    const asked = text.value;
    save();
    const shown = await fetchVerdict(asked).then(report, problem);
    if (asked !== text.value) return;
    fill(result, shown);
    reveal(result);
  };
  const put = (/** @type {string} */ value) => {
    text.value = value;
    changed();
  };
  const example = button("example", t("check.example"), () => {
    put(site.example);
    return check();
  });
  const form = h(
    "form",
    "spread",
    h(
      "div",
      "prose",
      h("label", "", t("check.label"), text),
      h(
        "div",
        "actions",
        h("button", { id: "check", className: "button primary" }, t("check.button")),
        example,
        button("clear", t("check.clear"), () => put("")),
      ),
    ),
    grid,
  );
  text.oninput = changed;
  form.onsubmit = (event) => {
    event.preventDefault();
    return check();
  };
  drawGrid();
  showArticle("check", form, result);
}

export async function playPasted() {
  const rules = new URLSearchParams(location.hash.slice(1)).get("rules");
  const text = rules ? `{"givens": ${JSON.stringify(site.givens)}, "rules": ${rules}}` : site.givens;
  const key = fingerprint({ givens: site.givens, rules: [rules] });
  const [{ puzzle, picture }, { Screen }] = await Promise.all([fetchPasted(key, text), import("./play.js")]);
  if (puzzle.solutions !== 1) throw new Refusal("improper");
  if (!puzzle.givens.includes(".")) throw new Refusal("finished");
  const [kicker, heading] = [t("check.yours"), levelText(puzzle)];
  new Screen({
    id: fingerprint(puzzle),
    puzzle,
    picture,
    path: playPath(puzzle),
    name: dotted(kicker, heading),
    kicker,
    heading,
  });
}
