// The pad, the tools and the keys.
import { keypadDigit } from "../../board/board.js";
import { h, icon } from "./dom.js";
import { setting } from "./settings.js";
import { t } from "./text.js";

/**
 * @typedef {"undo" | "redo" | "erase" | "notes" | "fill" | "hint" | "several"} Tool
 * @typedef {object} Inputs
 * @property {(digit: number) => void} pad
 * @property {(digit: number, shifted: boolean) => void} type
 * @property {(color?: number) => void} color With none, the next one.
 * @property {(event: KeyboardEvent) => void} move
 * @typedef {Record<Tool | "pause" | "cancel", () => unknown> & Inputs} Actions
 */

export const COLORS = 4;

/** @type {Record<Tool, string>} */
const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  erase: "M21 5H9l-6 7 6 7h12zM12 9l6 6m0-6-6 6",
  notes: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  fill: "M3 3h18v18H3zM8 8h.1M12 8h.1M16 8h.1M8 12h.1M16 12h.1M8 16h.1M12 16h.1",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  several: "M3 3h11v11H3zM10 17v4h11V10h-4",
};

/** @type {(color: number, actions: Actions) => HTMLElement} */
function swatch(color, actions) {
  const key = h("button", { id: `color-${color}`, ariaLabel: t(`color.${color}`) });
  key.dataset.color = String(color);
  key.onclick = () => actions.color(color);
  return key;
}

export class Controls {
  /**
   * @param {number} size
   * @param {Actions} actions
   */
  constructor(size, actions) {
    this.digits = Array.from({ length: size }, (_, i) =>
      h("button", { id: `digit-${i + 1}`, onclick: () => actions.pad(i + 1) }, String(i + 1)),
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
    this.several = tool("several");
    const swatches = Array.from({ length: COLORS + 1 }, (_, i) => swatch((i + 1) % (COLORS + 1), actions));
    swatches[COLORS].append(icon("M7 7l10 10M17 7 7 17"));
    this.more = h("div", "tools more-tools", this.several, ...swatches);
    this.pad = h("div", { className: "pad", role: "group", ariaLabel: t("play.pad") }, ...this.digits);
    this.element = h("div", "controls", this.pad, h("div", "tools", ...Object.values(this.tools)), this.more);
    // A click leaves the focus on the board, so that arrow keys go on working.
    this.element.onmousedown = (event) => event.preventDefault();
    document.addEventListener("keydown", (event) => press(event, size, actions));
  }

  /**
   * `held` is the digit that a tap on a cell writes, or 0.
   * @type {(state: import("./game.js").Progress, modes: {noting: boolean, several: boolean, held: number}) => void}
   */
  draw({ digits, undo, redo }, { noting, several, held }) {
    const digitFirst = setting("digitFirst");
    this.pad.classList.toggle("noting", noting);
    this.more.hidden = !setting("moreTools");
    this.several.ariaPressed = String(several);
    this.tools.notes.ariaPressed = String(noting);
    this.tools.undo.ariaDisabled = String(!undo.length);
    this.tools.redo.ariaDisabled = String(!redo.length);
    this.digits.forEach((key, i) => {
      const spent = digits.filter((digit) => digit === i + 1).length >= this.digits.length;
      key.classList.toggle("spent", spent);
      key.ariaLabel = spent ? t("play.spent", { digit: i + 1 }) : null;
      key.ariaPressed = digitFirst ? String(held === i + 1) : null;
    });
  }
}

/**
 * A key that types no Latin letter or digit, as on a Korean layout or with Shift, goes by its place.
 * @param {KeyboardEvent} event
 */
function keyName(event) {
  if (/^[a-z0-9]$/i.test(event.key)) return event.key.toLowerCase();
  const place = keypadDigit(event) ?? /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  return (place ?? event.key).toLowerCase();
}

/**
 * On a French layout Shift is how a digit is typed, and on Windows the keypad hides the Shift.
 * @param {KeyboardEvent} event
 */
function isShifted(event) {
  const typesDigit = /^\d$/.test(event.key);
  return keypadDigit(event) ? event.shiftKey || !typesDigit : event.shiftKey && !typesDigit;
}

/** @type {(event: KeyboardEvent, size: number, actions: Actions) => (() => unknown) | undefined} */
function actionOf(event, size, actions) {
  const key = keyName(event);
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo }[key];
  if (Number(key) >= 1 && Number(key) <= size) return () => actions.type(Number(key), isShifted(event));
  return {
    backspace: actions.erase,
    delete: actions.erase,
    0: actions.erase,
    n: actions.notes,
    f: actions.fill,
    h: actions.hint,
    c: () => actions.color(),
    p: actions.pause,
    escape: actions.cancel,
  }[key];
}

/** @type {(event: KeyboardEvent, size: number, actions: Actions) => void} */
function press(event, size, actions) {
  const inField = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (event.altKey || inField || document.querySelector("dialog[open]")) return;
  // Enter, held on a hint's button, would also run through the hints.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const action = actionOf(event, size, actions);
  if (!action) return actions.move(event);
  event.preventDefault();
  if (!event.repeat || action === actions.undo || action === actions.redo) action();
}
