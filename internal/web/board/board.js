// Draws a Sudoku board. It knows geometry and no rules: the server works out marks and steps.
// Cells count from 0 in reading order, except inside a Step, which is the API's JSON.

/**
 * @typedef {{row: number, col: number}} Cell
 * @typedef {Cell & {digit: number}} Candidate
 * @typedef {{from: Candidate, to: Candidate, strong: boolean}} Link
 * @typedef {{kind: string, number: number}} House
 * @typedef {{size: number, box_rows: number, box_cols: number}} Shape
 * @typedef {{sum: number, cells: number[]}} Cage
 *
 * @typedef {object} Picture A puzzle's look, from the server. Its lists are of cells.
 * @property {number} size
 * @property {string} regions The digit of each cell's box or region.
 * @property {number[][]} [diagonals]
 * @property {number[][]} [windows]
 * @property {Cage[]} [cages]
 * @property {number[][]} [thermos] Each from its bulb.
 * @property {number[][]} [arrows] Each from its circle.
 * @property {{role: string, width: number, path: string}[]} [layers]
 *
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} text
 * @property {string} sentence
 * @property {House[]} [look]
 * @property {Candidate[]} placements
 * @property {Candidate[]} eliminations
 * @property {Cell[]} cells
 * @property {House[]} houses
 * @property {number[]} digits
 * @property {boolean} [after_eliminations]
 * @property {(Candidate & {technique: string})[]} [chain]
 * @property {Link[]} [links]
 * @property {{cell?: Cell, digit?: number, house?: House}} [contradiction]
 * @property {Cell[]} [others]
 * @property {{houses?: number, cages: number, placed: number, open: number, outside?: boolean}} [sum]
 * @property {number[][]} [combinations]
 *
 * @typedef {object} View What to draw.
 * @property {string} givens
 * @property {string} [entries] A grid in text; the givens win over it.
 * @property {number[]} [marks] Each cell's pencil marks, 1<<d for the digit d.
 * @property {number} [selected]
 * @property {number[]} [alsoSelected] More cells that are chosen with it.
 * @property {number[]} [colors] Each cell's colour, from 1; 0 is none.
 * @property {number[]} [prize] The cells that a reader sends in.
 * @property {number} [same] A digit to stress wherever it stands.
 * @property {number[]} [clashes] Cells to show as wrong.
 * @property {number[]} [highlights] Cells to tint.
 * @property {Partial<Step>} [step] Leave fields out to give less away.
 *
 * @typedef {object} CellState All that a cell shows, for its label. A number is 0 if it does not apply.
 * @property {number} row From 1.
 * @property {number} col From 1.
 * @property {number} index From 0.
 * @property {Cage} [cage]
 * @property {number} digit
 * @property {boolean} given
 * @property {number[]} marks
 * @property {boolean} clash
 * @property {number} color
 * @property {boolean} prize
 * @property {boolean} pattern
 * @property {number} placed The digit that the step places.
 * @property {number[]} eliminated
 * @property {number} supposed The digit that a trial or a forcing chain supposes, as move number `order`.
 * @property {number} order
 * @property {boolean} contradiction
 *
 * @typedef {object} Options
 * @property {Picture} picture
 * @property {string} label
 * @property {(cell: CellState) => string} cellLabel
 * @property {(cell: number) => void} [onSelect] Hears of focus, taps and arrow keys. Without it the board is read-only.
 */

/** @type {(index: number, size: number) => Cell} */
export const cellAt = (index, size) => ({ row: Math.floor(index / size) + 1, col: (index % size) + 1 });

/** @type {(cell: Cell, size: number) => number} */
export const indexOf = ({ row, col }, size) => (row - 1) * size + col - 1;

/**
 * The picture of a standard puzzle, which needs no word from the server.
 * @type {(shape: Shape) => Picture}
 */
export function plainPicture({ size, box_rows, box_cols }) {
  const box = (/** @type {Cell} */ { row, col }) =>
    Math.floor((row - 1) / box_rows) * (size / box_cols) + Math.ceil(col / box_cols);
  return { size, regions: Array.from({ length: size * size }, (_, cell) => box(cellAt(cell, size))).join("") };
}

/** @type {(picture: Picture, house: House, cell: number) => boolean} */
export function inHouse({ size, regions, diagonals = [], windows = [] }, { kind, number }, cell) {
  if (kind === "diagonal" || kind === "window")
    return !!(kind === "window" ? windows : diagonals)[number - 1]?.includes(cell);
  const { row, col } = cellAt(cell, size);
  return number === (kind === "row" ? row : kind === "column" ? col : Number(regions[cell]));
}

/**
 * Pencil marks would only clutter a single that the digits alone show.
 * @param {Step} step
 */
export const needsMarks = (step) => !step.placements.length || !!step.after_eliminations;

/**
 * With Shift, a digit of the keypad reports itself as an arrow; on Windows it hides the Shift too.
 * @param {KeyboardEvent} event
 */
export const keypadDigit = (event) =>
  event.shiftKey || event.getModifierState("NumLock") || /^\d$/.test(event.key)
    ? /^Numpad(\d)$/.exec(event.code)?.[1]
    : undefined;

/** @type {(parent: Element, className: string, small?: number) => HTMLElement} */
function add(parent, className, small) {
  const child = parent.appendChild(document.createElement("div"));
  child.className = className;
  if (small) child.dataset.small = String(small); // the style sheet prints it, so that a cell's text is its digit alone
  return child;
}

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>) => Element} */
function addShape(parent, tag, attributes) {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return shape;
}

/**
 * The middle of a pencil mark, in cells. It follows .board-marks in the style sheet.
 * @type {(candidate: Candidate, picture: Picture) => number[]}
 */
function markCentre({ row, col, digit }, { size, cages }) {
  const [top, right, bottom, left] = cages ? [0.31, 0.12, 0.1, 0.15] : [0.07, 0.04, 0.04, 0.07];
  const across = size === 4 ? 2 : 3;
  const [x, y] = [(((digit - 1) % across) + 0.5) / across, (Math.floor((digit - 1) / across) + 0.5) / (size / across)];
  return [col - 1 + left + x * (1 - left - right), row - 1 + top + y * (1 - top - bottom)];
}

/**
 * Draws an arrow between two marks. It bends, so as not to run through every mark on the way,
 * and towards the middle, so as to stay on the board.
 * @type {(parent: Element, link: Link, picture: Picture) => void}
 */
function addLink(parent, { from, to, strong }, picture) {
  const [[x1, y1], [x2, y2]] = [markCentre(from, picture), markCentre(to, picture)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  const middle = picture.size / 2;
  const inwards = (y2 - y1) * (middle - x1) >= (x2 - x1) * (middle - y1) ? 1 : -1;
  const bend = (inwards * Math.min(0.5, 0.16 + length / 12)) / length;
  const [x, y] = [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
  /** @type {(endX: number, endY: number, away: number, aside?: number) => string} A point short of an end, towards the bend. */
  const near = (endX, endY, away, aside = 0) => {
    const [dx, dy] = [x - endX, y - endY].map((d) => d / Math.hypot(x - endX, y - endY));
    return `${endX + dx * away - dy * aside} ${endY + dy * away + dx * aside}`;
  };
  const link = addShape(parent, "g", { class: `board-link ${strong ? "link-strong" : "link-weak"}` });
  addShape(link, "path", { class: "link-line", d: `M${near(x1, y1, 0.15)}Q${x} ${y} ${near(x2, y2, 0.2)}` });
  addShape(link, "path", { d: `M${near(x2, y2, 0.14)}L${near(x2, y2, 0.29, 0.07)}L${near(x2, y2, 0.29, -0.07)}Z` });
}

export class Board {
  /** @type {HTMLElement[]} */
  cells = [];
  #options;
  #links;

  /**
   * Builds the board in root, replacing what was there.
   * @param {HTMLElement} root
   * @param {Options} options
   */
  constructor(root, options) {
    this.#options = options;
    const { size, regions, cages, layers } = options.picture;
    root.replaceChildren();
    const grid = add(root, `board board-${size}${cages ? " board-caged" : ""}`);
    grid.role = "grid";
    grid.ariaLabel = options.label;
    grid.ariaReadOnly = String(!options.onSelect);
    this.grid = grid;
    for (let r = 0; r < size; r++) {
      const row = add(grid, "board-row");
      row.role = "row";
      for (let c = 0; c < size; c++) {
        const cell = add(row, "board-cell");
        const index = this.cells.push(cell) - 1;
        cell.classList.toggle("box-left", c > 0 && regions[index] !== regions[index - 1]);
        cell.classList.toggle("box-top", r > 0 && regions[index] !== regions[index - size]);
        cell.role = "gridcell";
        cell.dataset.cell = String(index);
        cell.tabIndex = index ? -1 : 0;
        cell.addEventListener("focus", () => {
          this.#rove(index);
          options.onSelect?.(index);
        });
        cell.addEventListener("keydown", (event) => this.moveBy(event, index));
      }
    }
    const overlay = addShape(grid, "svg", {
      class: "board-overlay",
      viewBox: `0 0 ${size} ${size}`,
      "aria-hidden": "true",
    });
    for (const { role, width, path } of layers ?? []) {
      addShape(overlay, "path", { class: `mark-${role}${width ? " mark-line" : ""}`, "stroke-width": width, d: path });
    }
    this.#links = addShape(overlay, "g", {});
  }

  /** @param {number} cell */
  focus(cell) {
    this.cells[cell].focus({ preventScroll: true });
  }

  /** @param {View} view */
  draw(view) {
    if (view.selected !== undefined && this.cells[view.selected]) this.#rove(view.selected);
    const links = view.step?.links ?? [];
    this.#links.replaceChildren();
    for (const link of links) addLink(this.#links, link, this.#options.picture);
    this.cells.forEach((element, index) => {
      const state = this.#state(view, index);
      const supposed = links.length ? 0 : state.supposed; // links need the marks to point at
      const shown = state.digit || state.placed || supposed;
      const classes = {
        given: state.given,
        clash: state.clash,
        prize: state.prize,
        same: !!state.digit && state.digit === view.same,
        tinted:
          !!view.highlights?.includes(index) ||
          !!view.step?.houses?.some((house) => inHouse(this.#options.picture, house, index)),
        pattern: state.pattern,
        other: !!view.step?.others?.some((cell) => indexOf(cell, this.#options.picture.size) === index),
        placed: !!state.placed,
        supposed: !!supposed,
        contradiction: state.contradiction,
      };
      for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, on);
      const selected = index === view.selected || !!view.alsoSelected?.includes(index);
      if (this.#options.onSelect) element.ariaSelected = String(selected);
      element.dataset.color = String(state.color);
      element.ariaLabel = this.#options.cellLabel(state);
      element.replaceChildren();
      if (shown) add(element, "board-digit").textContent = String(shown);
      else this.#drawMarks(element, state, this.#emphasis(view, state, classes.other));
      if (state.cage?.cells[0] === index) add(element, "board-sum", state.cage.sum);
      if (supposed) add(element, "board-order", state.order);
    });
  }

  /**
   * A pattern's digits are stressed. Along a chain only those that come out right are, and the others are ringed.
   * @type {(view: View, state: CellState, other: boolean) => {stressed: number[], ringed?: number[]}}
   */
  #emphasis({ step = {}, same = 0 }, { row, col, pattern, supposed }, other) {
    const { links, others, digits = [] } = step;
    if (!links || others) return { stressed: pattern || other ? digits : [same] };
    const here = (/** @type {Candidate[]} */ candidates) =>
      candidates.filter((c) => c.row === row && c.col === col).map((c) => c.digit);
    const right = here(links.filter((link) => link.strong).map((link) => link.to));
    return { stressed: [supposed, ...right], ringed: here(links.flatMap(({ from, to }) => [from, to])) };
  }

  /** @type {(element: HTMLElement, state: CellState, emphasis: {stressed: number[], ringed?: number[]}) => void} */
  #drawMarks(element, { marks, eliminated }, { stressed, ringed = [] }) {
    if (!marks.length && !eliminated.length) return;
    const box = add(element, "board-marks");
    for (let d = 1; d <= this.#options.picture.size; d++) {
      if (eliminated.includes(d)) add(box, "eliminated", d);
      else if (marks.includes(d)) add(box, stressed.includes(d) ? "stressed" : ringed.includes(d) ? "ringed" : "", d);
      else add(box, "");
    }
  }

  /** @type {(view: View, index: number) => CellState} */
  #state({ givens, entries, marks, clashes, colors, prize, step = {} }, index) {
    const { row, col } = cellAt(index, this.#options.picture.size);
    const here = (/** @type {Cell | undefined} */ c) => c?.row === row && c.col === col;
    const given = Number(givens[index]) || 0;
    const digit = given || Number(entries?.[index]) || 0;
    const bits = digit ? 0 : (marks?.[index] ?? 0);
    const order = (step.chain ?? []).findIndex(here) + 1;
    const end = step.contradiction;
    return {
      row,
      col,
      digit,
      order,
      index,
      cage: this.#options.picture.cages?.find(({ cells }) => cells.includes(index)),
      given: !!given,
      marks: [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((d) => (bits >> d) & 1),
      clash: !!clashes?.includes(index),
      color: colors?.[index] ?? 0,
      prize: !!prize?.includes(index),
      pattern: !!step.cells?.some(here),
      placed: step.placements?.find(here)?.digit ?? 0,
      eliminated: (step.eliminations ?? []).filter(here).map((c) => c.digit),
      supposed: step.chain?.[order - 1]?.digit ?? 0,
      contradiction:
        here(end?.cell) || (!digit && !order && !!end?.house && inHouse(this.#options.picture, end.house, index)),
    };
  }

  // The board is one stop for the Tab key.
  /** @param {number} index */
  #rove(index) {
    this.cells.forEach((cell, i) => (cell.tabIndex = i === index ? 0 : -1));
  }

  /**
   * Moves the focus on from a cell, if the key is one that does.
   * @type {(event: KeyboardEvent, from: number) => void}
   */
  moveBy(event, from) {
    const { size } = this.#options.picture;
    const [row, col] = [Math.floor(from / size), from % size];
    /** @type {Record<string, number[]>} */
    const targets = {
      ArrowUp: [row - 1, col],
      ArrowDown: [row + 1, col],
      ArrowLeft: [row, col - 1],
      ArrowRight: [row, col + 1],
      Home: [row, 0],
      End: [row, size - 1],
    };
    const target = targets[event.key];
    if (!target || event.altKey || event.metaKey || event.defaultPrevented || keypadDigit(event)) return;
    event.preventDefault();
    const [r, c] = target.map((n) => (n + size) % size);
    this.focus(r * size + c);
  }
}
