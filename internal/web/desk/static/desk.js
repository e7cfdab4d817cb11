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

// What was typed into a form that did not go through is put back when its page is opened again.
const TYPED = "gridpress-desk:typed";
/** @type {(form: ParentNode) => (HTMLTextAreaElement | HTMLInputElement)[]} */
const typedIn = (form) =>
  [
    .../** @type {NodeListOf<HTMLInputElement>} */ (
      form.querySelectorAll("[name=note], [name=text], [name=author], [name=title]")
    ),
  ].filter((field) => field.type !== "hidden");
try {
  const kept = JSON.parse(sessionStorage.getItem(TYPED) ?? "null");
  if (new URLSearchParams(location.search).has("done")) sessionStorage.removeItem(TYPED);
  else if (kept?.path === location.pathname)
    for (const field of typedIn(document)) field.value ||= kept.values[field.name] ?? "";
  document.addEventListener("submit", (event) => {
    const fields = typedIn(/** @type {HTMLFormElement} */ (event.target));
    const values = Object.fromEntries(fields.map((field) => [field.name, field.value.slice(0, 100_000)]));
    if (fields.length) sessionStorage.setItem(TYPED, JSON.stringify({ path: location.pathname, values }));
  });
} catch {
  // Without storage, the page that refuses a form still shows its text.
}

// A download leaves the page as it was, so one that locks, or may end a stale export, is fetched here, and the page is then shown anew.
document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = new FormData(form);
  const changes = fields.has("lock") || document.querySelector("#stale");
  if (
    !("download" in form.dataset) ||
    !changes ||
    event.submitter?.hasAttribute("formaction") ||
    event.defaultPrevented
  )
    return;
  event.preventDefault();
  form.ariaBusy = "true";
  const response = await fetch(form.action, { method: "POST", body: fields }).catch(() => undefined);
  const name = /filename="(.+)"/.exec(response?.headers.get("Content-Disposition") ?? "")?.[1];
  if (!response || !name) return form.submit(); // which shows the refusal
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(await response.blob()),
    download: name,
  }).click();
  const page = await fetch(`${fields.get("back")}&done=${fields.has("lock") ? "locked" : "exported"}`).then((answer) =>
    answer.text(),
  );
  document
    .querySelector("main")
    ?.replaceWith(new DOMParser().parseFromString(page, "text/html").querySelector("main") ?? "");
  scrollTo(0, 0);
});
