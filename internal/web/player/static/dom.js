// Builds elements. Text only ever goes in as text.
import { Board, cellAt, plainPicture } from "../../board/board.js";
import { site } from "./site.js";
import { cellName, dotted, houseName, list, t } from "./text.js";

/** @typedef {import("../../board/board.js").Picture} Picture */
/** @typedef {Node | string | false | null | undefined} Child */

/** @type {(parent: Element, ...children: Child[]) => void} */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {Child[]} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  if (properties) Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @type {(id: string, text: string, onclick: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (id, text, onclick, className = "button") =>
  h("button", { id, type: "button", className, onclick }, text);

/** @param {string} path Strokes on a square of 24. */
export function icon(path) {
  const make = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = make("svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  svg.appendChild(make("path")).setAttribute("d", path);
  return svg;
}

/** @type {(title: string, ...children: Child[]) => void} */
export function showPage(title, ...children) {
  document.title = dotted(title, site.title, site.name);
  fill(document.getElementsByTagName("main")[0], ...children);
}

/** @type {(page: string, ...children: Child[]) => void} */
export function showArticle(page, ...children) {
  showPage(
    t(`nav.${page}`),
    h("header", "headline", h("h1", "", t(`nav.${page}`)), h("p", "", t(`${page}.lead`))),
    ...children,
  );
}

/**
 * A page that has no puzzle, and says why and where to go instead.
 * @type {(title: string, message: string, ...actions: Child[]) => void}
 */
export function showMessage(title, message, ...actions) {
  const words = [h("h1", "", title), h("p", { role: "alert" }, message)];
  showPage(title, h("header", "headline prose", ...words, h("div", "actions", ...actions)));
}

/** @type {(href: string, text: string) => HTMLElement} */
export const linkButton = (href, text) => h("a", { href, className: "button" }, text);

/** @type {(rows: [string, string][]) => HTMLElement} */
export const facts = (rows) =>
  h("dl", "facts", ...rows.map(([key, value]) => h("div", "", h("dt", "", t(key)), h("dd", "", value))));

/** @type {(head: string[], rows: Child[][]) => HTMLElement} */
export const table = (head, rows) =>
  h(
    "table",
    "",
    h("thead", "", h("tr", "", ...head.map((text) => h(text ? "th" : "td", "", text)))),
    h("tbody", "", ...rows.map((row) => h("tr", "", ...row.map((cell, i) => h(i ? "td" : "th", "", cell))))),
  );

/**
 * Scrolls this page, and never the one that frames it.
 * @type {(element: Element, toTop?: boolean) => void}
 */
export function reveal(element, toTop) {
  const { top, bottom } = element.getBoundingClientRect();
  scrollBy(0, toTop ? top : Math.min(top - 8, Math.max(0, bottom + 8 - innerHeight)));
}

/**
 * An address within the site, with the language in it if this page's has it, as storage may be refused.
 * @param {string} path
 */
export function address(path) {
  const [url, language] = [new URL(path, document.baseURI), new URLSearchParams(location.search).get("lang")];
  if (url.origin !== location.origin) return url.href;
  if (language) url.searchParams.set("lang", language);
  // Among files a page is a folder, and not every host redirects to one.
  if (site.files && /\/[^/.]+$/.test(url.pathname)) url.pathname += "/";
  return url.href;
}

/**
 * Shows a modal box, which is gone once it is closed.
 * @type {(label: string, ...children: Child[]) => HTMLDialogElement}
 */
export function showDialog(label, ...children) {
  const dialog = h("dialog", { ariaLabel: label }, h("div", "prose", ...children));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. The browser's own box may be barred in a frame.
 * @type {(question: string, answer: string) => Promise<boolean>}
 */
export function confirmed(question, answer) {
  const yes = button("yes", answer, () => dialog.close("yes"), "button primary");
  const no = button("no", t("cancel"), () => dialog.close());
  const dialog = showDialog(answer, h("p", "", question), h("div", "actions", yes, no));
  no.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/**
 * What a screen reader cannot see of a variant's picture.
 * @type {(cell: import("../../board/board.js").CellState, picture: Picture) => string[]}
 */
function ruleLabels({ index, cage }, { size, regions, diagonals = [], windows = [], thermos = [], arrows = [] }) {
  const name = (/** @type {number} */ cell) => cellName(cellAt(cell, size));
  /** @type {(kind: string, houses: number[][]) => string[]} */
  const within = (kind, houses) =>
    houses.flatMap((cells, i) => (cells.includes(index) ? houseName({ kind, number: i + 1 }) : []));
  const on = (/** @type {number[][]} */ lines) => lines.filter((line) => line.includes(index));
  const boxes = plainPicture({ size, box_rows: size === 9 ? 3 : 2, box_cols: size === 4 ? 2 : 3 }).regions;
  return [
    ...(regions === boxes ? [] : [houseName({ kind: "region", number: Number(regions[index]) })]),
    ...within("diagonal", diagonals),
    ...within("window", windows),
    ...(cage ? [t("cell.cage", { sum: cage.sum, cells: list(cage.cells.map(name)) })] : []),
    ...on(thermos).map((line) =>
      line[0] === index
        ? t("cell.bulb", { cells: list(line.slice(1).map(name)) })
        : t("cell.thermo", { cell: name(line[line.indexOf(index) - 1]) }),
    ),
    ...on(arrows).map(([circle, ...shaft]) =>
      circle === index ? t("cell.circle", { cells: list(shaft.map(name)) }) : t("cell.arrow", { cell: name(circle) }),
    ),
  ];
}

/** @type {(cell: import("../../board/board.js").CellState, rules: string[]) => string} */
function cellLabel(cell, rules) {
  return [
    t("cell.place", { row: cell.row, col: cell.col }),
    cell.digit ? t(cell.given ? "cell.given" : "cell.entry", { digit: cell.digit }) : t("cell.empty"),
    cell.marks.length && t("cell.notes", { digits: cell.marks.join(" ") }),
    cell.clash && t("cell.clash"),
    cell.color && t(`color.${cell.color}`),
    cell.prize && t("cell.prize"),
    cell.pattern && t("cell.pattern"),
    cell.placed && t("cell.placed", { digit: cell.placed }),
    cell.supposed && t("cell.supposed", { digit: cell.supposed }),
    cell.eliminated.length && t("cell.eliminated", { digits: list(cell.eliminated, "list.or") }),
    cell.contradiction && t("cell.contradiction"),
    ...rules,
  ]
    .filter(Boolean)
    .join(t("list.comma"));
}

/** @type {(picture: Picture, label: string, onSelect?: (cell: number) => void) => [HTMLElement, Board]} */
export function newBoard(picture, label, onSelect) {
  const frame = h("div", "frame");
  /** @type {string[][]} */
  const rules = [];
  return [
    frame,
    new Board(frame, {
      picture,
      label,
      onSelect,
      cellLabel: (cell) => cellLabel(cell, (rules[cell.index] ??= ruleLabels(cell, picture))),
    }),
  ];
}
