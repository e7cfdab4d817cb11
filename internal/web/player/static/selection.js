// The cells that the reader has chosen: one by a tap or the arrows; several by dragging, or with Shift or Ctrl.

/** @param {Event} event */
function cellOf({ target }) {
  const cell = target instanceof Element && target.closest("[data-cell]");
  return cell instanceof HTMLElement ? Number(cell.dataset.cell) : undefined;
}

/** @param {MouseEvent} event */
const hasModifier = (event) => event.shiftKey || event.ctrlKey || event.metaKey;

export class Selection {
  /** @type {Set<number>} */
  #cells = new Set();
  /**
   * The cell from which the arrows go on.
   * @type {number | undefined}
   */
  cursor;
  /** Each tap adds a cell, as a finger has no Shift. */
  several = false;
  #dragging = false;
  #extending = false;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get cells() {
    return [...this.#cells];
  }

  /**
   * @param {import("../../board/board.js").Board} board
   * @param {(cell: number) => void} onTap Hears of a plain tap or click on one cell.
   */
  listen(board, onTap) {
    const { grid } = board;
    grid.ariaMultiSelectable = "true";
    grid.addEventListener("pointerdown", (event) => this.#press(event, board));
    grid.addEventListener("pointerover", (event) => {
      const cell = cellOf(event);
      if (!this.#dragging || !event.buttons || cell === undefined) return;
      this.#cells.add(cell);
      this.#changed();
    });
    grid.addEventListener("click", (event) => {
      const cell = cellOf(event);
      if (cell !== undefined && this.#cells.size === 1 && !this.several && !hasModifier(event)) onTap(cell);
    });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (this.#dragging = false));
    addEventListener("keydown", (event) => (this.#extending = event.shiftKey && event.key.startsWith("Arrow")), true);
    addEventListener("keyup", () => (this.#extending = false), true);
  }

  /** @type {(event: PointerEvent, board: import("../../board/board.js").Board) => void} */
  #press(event, board) {
    const cell = cellOf(event);
    const mayScroll = event.pointerType === "touch" && !this.several; // then it is the focus that chooses
    if (cell === undefined || event.button || mayScroll) return;
    if (!this.several && !hasModifier(event)) this.#cells.clear();
    if (!this.#cells.delete(cell)) this.#cells.add(cell);
    this.cursor = cell;
    this.#dragging = true;
    // A touch stays with the cell where it began, unless that lets it go.
    if (board.cells[cell].hasPointerCapture(event.pointerId)) board.cells[cell].releasePointerCapture(event.pointerId);
    board.focus(cell);
    this.#changed();
  }

  /** @param {number} cell The one that has taken the focus. */
  focused(cell) {
    if (cell !== this.cursor) {
      if (!this.#extending && !this.several) this.#cells.clear();
      this.#cells.add(cell);
      this.cursor = cell;
    }
    this.#changed();
  }

  startAfresh() {
    this.#cells.clear();
    this.#changed();
  }

  /** @param {number | undefined} cell */
  only(cell) {
    this.cursor = cell;
    this.#cells = new Set(cell === undefined ? [] : [cell]);
    this.several = false;
  }
}
