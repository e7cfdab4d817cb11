// The pad, the tools and the keys.
import { keypadDigit } from "../../board/board.js";
import { h, icon } from "./dom.js";
import { t } from "./text.js";

/** @typedef {"undo" | "redo" | "erase" | "notes" | "fill" | "hint"} Tool */
/** @typedef {Record<Tool | "pause" | "cancel", () => unknown> & {digit: (digit: number, other?: boolean) => void,
 *   move: (event: KeyboardEvent) => void}} Actions */

/** @type {Record<Tool, string>} */
const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  erase: "M21 5H9l-6 7 6 7h12zM12 9l6 6m0-6-6 6",
  notes: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  fill: "M3 3h18v18H3zM8 8h.1M12 8h.1M16 8h.1M8 12h.1M16 12h.1M8 16h.1M12 16h.1",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
};

export class Controls {
  /**
   * @param {number} size
   * @param {Actions} actions
   */
  constructor(size, actions) {
    this.digits = Array.from({ length: size }, (_, i) =>
      h("button", { id: `digit-${i + 1}`, onclick: () => actions.digit(i + 1) }, String(i + 1)),
    );
    const tool = (/** @type {Tool} */ id) =>
      h("button", { id, onclick: actions[id] }, icon(ICONS[id]), t(`tool.${id}`));
    this.tools = {
      undo: tool("undo"),
      redo: tool("redo"),
      erase: tool("erase"),
      notes: tool("notes"),
      fill: tool("fill"),
      hint: tool("hint"),
    };
    // The second half of a double tap would skip a stage, or ask for the next hint.
    this.tools.hint.onclick = (event) => event.detail > 1 || actions.hint();
    this.pad = h("div", { className: "pad", role: "group", ariaLabel: t("play.pad") }, ...this.digits);
    this.element = h("div", "controls", this.pad, h("div", "tools", ...Object.values(this.tools)));
    // A click leaves the focus on the board, so that arrow keys go on working.
    this.element.onmousedown = (event) => event.preventDefault();
    document.addEventListener("keydown", (event) => press(event, size, actions));
  }

  /** @type {(state: import("./game.js").Progress, noting: boolean) => void} */
  draw({ digits, undo, redo }, noting) {
    this.pad.classList.toggle("noting", noting);
    this.tools.notes.ariaPressed = String(noting);
    this.tools.undo.ariaDisabled = String(!undo.length);
    this.tools.redo.ariaDisabled = String(!redo.length);
    this.digits.forEach((key, i) => {
      const spent = digits.filter((digit) => digit === i + 1).length >= this.digits.length;
      key.classList.toggle("spent", spent);
      key.ariaLabel = spent ? t("play.spent", { digit: i + 1 }) : null;
    });
  }
}

/** @type {(event: KeyboardEvent, size: number, actions: Actions) => void} */
function press(event, size, actions) {
  if (event.altKey || document.querySelector("dialog[open]") || event.target instanceof HTMLInputElement) return;
  // A key that types no Latin letter or digit, as on a Korean layout or with Shift, goes by its place.
  const place = keypadDigit(event) ?? /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const key = (/^[a-z0-9]$/i.test(event.key) ? event.key : (place ?? event.key)).toLowerCase();
  const { undo, redo, erase } = actions;
  /** @type {Record<string, () => unknown>} */
  const keys =
    event.ctrlKey || event.metaKey
      ? { z: event.shiftKey ? redo : undo, y: redo }
      : {
          backspace: erase,
          delete: erase,
          0: erase,
          n: actions.notes,
          f: actions.fill,
          h: actions.hint,
          p: actions.pause,
          escape: actions.cancel,
        };
  if (!event.ctrlKey && !event.metaKey) {
    for (let digit = 1; digit <= size; digit++)
      keys[digit] = () =>
        actions.digit(
          digit,
          (event.shiftKey && event.key !== key) || (!!keypadDigit(event) && (event.shiftKey || event.key !== key)),
        );
  }
  if (!keys[key]) return actions.move(event);
  event.preventDefault();
  keys[key]();
}
