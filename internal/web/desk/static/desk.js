// What the desk's pages gain from a script: the solving path on the board, and forms that show they are busy.
import { Board, needsMarks } from "/board/board.js";

/** @typedef {import("/board/board.js").Step} Step */
/** @typedef {{givens: string, steps: Step[], positions: {entries: string, marks: number[]}[]}} Path */

/** @param {import("/board/board.js").CellState} cell */
function cellLabel(cell) {
  return [
    `Row ${cell.row}, column ${cell.col}`,
    cell.digit ? `${cell.given ? "given " : ""}${cell.digit}` : "empty",
    cell.cage && `in a cage of ${cell.cage.sum}`,
    cell.marks.length && `candidates ${cell.marks.join(" ")}`,
    cell.pattern && "in the pattern",
    cell.placed && `place ${cell.placed}`,
    cell.eliminated.length && `remove ${cell.eliminated.join(" ")}`,
    cell.supposed && `supposed ${cell.supposed}, move ${cell.order}`,
    cell.contradiction && "contradiction",
  ]
    .filter(Boolean)
    .join(", ");
}

/** @type {(url: string, givens: string, rules: string) => Promise<Path>} */
async function fetchPath(url, givens, rules) {
  const response = await fetch(url);
  if (!response.ok) throw new Error("The steps could not be loaded.");
  const path = await response.json();
  if (path.givens !== givens || (JSON.stringify(path.rules) ?? "") !== rules)
    throw new Error("Someone has changed this puzzle.");
  return path;
}

/**
 * Lets the editor step through one puzzle. The slider stands at 0 for the givens, then at each step,
 * and last at the end of the path.
 * @param {HTMLElement} study
 */
function addWalk(study) {
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (study.querySelector(selector));
  const { path: url = "", givens = "", rules = "", label = "", hardest, picture = "" } = study.dataset;
  const board = new Board(part("[data-board]"), { picture: JSON.parse(picture), label, cellLabel });
  const slider = /** @type {HTMLInputElement} */ (part("[type=range]"));
  const told = part(".told");
  /** @type {Promise<Path> | undefined} */
  let loading;

  /** @param {Path} path */
  function show({ steps, positions }) {
    const at = slider.valueAsNumber;
    const step = steps[at - 1];
    const { entries, marks } = positions[Math.max(0, at - 1)];
    board.draw({ givens, entries, step, marks: step && needsMarks(step) ? marks : undefined });
    const end = entries.includes(".") ? "The techniques of this ladder get no further." : "Solved.";
    told.textContent = step ? `Step ${at} of ${steps.length}. ${step.text}` : at ? end : "";
  }

  /** @param {number} at */
  async function go(at) {
    slider.valueAsNumber = at;
    try {
      show(await (loading ??= fetchPath(url, givens, rules)));
    } catch (error) {
      loading = undefined;
      told.textContent = `${/** @type {Error} */ (error).message} Reload the page.`;
    }
  }

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  part("[data-go=back]").addEventListener("click", () => go(slider.valueAsNumber - 1));
  part("[data-go=next]").addEventListener("click", () => go(slider.valueAsNumber + 1));
  part("[data-go=hardest]").addEventListener("click", () => go(Number(hardest) + 1));
  slider.valueAsNumber = 0;
  board.draw({ givens });
  part(".walk").hidden = false;
}

for (const study of document.querySelectorAll("[data-path]")) addWalk(/** @type {HTMLElement} */ (study));

// Downloads are of the days on the page, so they wait until newly typed dates are shown.
document.addEventListener("input", (event) => {
  const show = /** @type {HTMLElement} */ (event.target).closest("[data-reload]")?.querySelector("button");
  if (!show) return;
  show.classList.add("primary");
  for (const button of document.querySelectorAll("[data-download] button")) button.toggleAttribute("disabled", true);
});

// A second click would be refused as a conflict with the first.
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.ariaBusy) event.preventDefault();
  else if (!("download" in form.dataset)) form.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

// A note that did not go through is put back when its day is opened again.
const KEPT_NOTE = "gridpress-desk:note";
try {
  const field = /** @type {HTMLTextAreaElement | null} */ (document.querySelector("textarea[name=note]"));
  const kept = JSON.parse(sessionStorage.getItem(KEPT_NOTE) ?? "null");
  if (document.querySelector(".notice.good")) sessionStorage.removeItem(KEPT_NOTE);
  else if (field && kept?.path === location.pathname) field.value ||= kept.text;
  field?.form?.addEventListener("submit", () => {
    sessionStorage.setItem(KEPT_NOTE, JSON.stringify({ path: location.pathname, text: field.value }));
  });
} catch {
  // Without storage, the page that refuses a note still shows its text.
}

/**
 * Saves a form's download, and then shows the page anew.
 * @param {HTMLFormElement} form
 */
async function downloadAndReload(form) {
  const fields = new FormData(form);
  fields.set("then-reload", "on");
  form.ariaBusy = "true";
  const response = await fetch(form.action, { method: "POST", body: fields }).catch(() => undefined);
  const name = /filename="(.+)"/.exec(response?.headers.get("Content-Disposition") ?? "")?.[1];
  if (!response || !name) {
    form.submit(); // which shows the refusal
    return;
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = name;
  link.click();

  const page = await fetch(String(fields.get("back")));
  const main = new DOMParser().parseFromString(await page.text(), "text/html").querySelector("main");
  if (main) document.querySelector("main")?.replaceWith(main);
  scrollTo(0, 0);
}

// A plain download leaves the page as it was, which is wrong after one that locks or may end a stale export.
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const isProofOrPreview = event.submitter?.matches("[name=proof], [formaction]");
  const changesPage = new FormData(form).has("lock") || document.querySelector("#stale");
  if ("download" in form.dataset && changesPage && !isProofOrPreview && !event.defaultPrevented) {
    event.preventDefault();
    downloadAndReload(form);
  }
});
