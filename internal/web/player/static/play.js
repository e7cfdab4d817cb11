// The solving screen, for a daily puzzle, a practice one or a pasted one.
import { indexOf } from "../../board/board.js";
import { Combinations } from "./combinations.js";
import { COLORS, Controls } from "./controls.js";
import { fetchHint, fetchNotes, Refusal, sendStart } from "./data.js";
import { button, confirmed, fill, h, icon, newBoard, reveal, showPage } from "./dom.js";
import { extras, prizeCells } from "./extras.js";
import { countSolve, firstSolve, recordSolve, ResultCard } from "./finish.js";
import { Game } from "./game.js";
import { isPlaying } from "./identity.js";
import { announce, notices } from "./notices.js";
import { Selection } from "./selection.js";
import { onSettingsChange, setting } from "./settings.js";
import { fingerprint, site } from "./site.js";
import { addToRecent, recallRecord } from "./solves.js";
import { onReplaced } from "./storage.js";
import { clockText, explain, language, ruleText, t, withAllWords } from "./text.js";

/**
 * @typedef {object} Setup
 * @property {string} id Progress is saved under it.
 * @property {import("./site.js").Puzzle} puzzle
 * @property {import("../../board/board.js").Picture} picture
 * @property {string} path The puzzle's lasting link.
 * @property {string} name For the tab and the line to share.
 * @property {string} heading
 * @property {string} kicker
 * @property {HTMLElement} [byline]
 * @property {number} [day]
 * @property {string} [slot]
 * @property {number} [revision]
 * @property {boolean} [onTime]
 * @property {string} [nextIssue] When it is due.
 * @property {boolean} [superseded] A newer day is out.
 * @property {boolean} [withdrawn] It has been corrected since the page loaded.
 * @property {boolean} [withheld] Its solution is not published.
 * @property {boolean} [unaided] It has no hints.
 * @property {{cells?: string[], instructions?: string}} [prize]
 * @property {import("./site.js").Making} [making]
 * @property {HTMLElement} [tabs]
 * @property {() => {path: string, text: string} | undefined} [next]
 * @property {() => void} [onMove] Hears of a move in this tab.
 * @property {() => void} [onSolve] Hears of a solve in this tab.
 * @property {() => void} [onChange] Hears of any new position.
 */

export class Screen {
  /** @type {import("./hint.js").Hint | undefined} */
  #hint;
  #noting = false;
  /** With the digit first, the one that a tap on a cell writes. */
  #held = 0;
  #asking = false;
  #begun = false;
  #ticked = performance.now();
  #message = h("p", { id: "message", role: "status" });
  #panel = h("div", "panel");
  #combinations = new Combinations();
  #time = h("span", { id: "time", role: "timer" });
  #selection = new Selection(() => {
    this.#begin();
    this.#draw();
  });
  solutionButton = button("solution", t("play.solution"), () => this.showSolution());

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    const { puzzle, picture, day, slot } = setup;
    this.game = new Game(setup.id, puzzle, picture, !!setup.onTime);
    /** @type {import("./data.js").About} */
    this.about = {
      day: day?.toString(),
      slot,
      revision: setup.revision,
      code: puzzle.code,
      givens: puzzle.givens,
      rules: puzzle.rules,
    };
    const label = t("play.board", { size: puzzle.size });
    const [frame, board] = newBoard(picture, label, (cell) => this.#selection.focused(cell));
    this.frame = frame;
    this.board = board;
    this.#selection.listen(board, (cell) => this.#tap(cell));
    this.controls = new Controls(puzzle.size, this.#actions());
    this.card = new ResultCard(setup, this.game.state);
    this.pause = h("button", { id: "pause", onclick: () => this.#togglePause() }, icon("M9 6v12M15 6v12"));
    const resume = button("resume", t("play.resume"), () => this.#togglePause(), "button primary");
    this.cover = h("div", "cover", h("p", "", t("play.paused")), resume);
    this.root = this.#layOut();
    showPage(setup.name, this.root);
    if (this.game.corrected) this.#announceCorrection();
    this.#finishIfSolved(); // two devices' halves may have made a whole
    this.#reset();
    onReplaced(this.game.key, () => this.#takeUpSaved());
    onSettingsChange(() => {
      if (!setting("digitFirst")) this.#held = 0;
      if (!setting("moreTools")) this.#selection.several = false;
      this.#draw();
    });
    setInterval(() => this.#tick(), 500);
  }

  /** Draws again, after a change to the setup. */
  refresh() {
    this.#draw();
    this.card.draw();
  }

  async restart() {
    const { state } = this.game;
    if (state.paused) return;
    if (state.solved) {
      recordSolve(this.setup, state); // as a game that an earlier release saved is not in the record yet
      const time = clockText(firstSolve(this.setup, state).seconds);
      if (!(await confirmed(t("play.restart-ask", { time }), t("play.restart")))) return;
    }
    this.game.restart();
    this.#markRecent();
    this.#reset();
  }

  noteAnswerSeen() {
    if (this.game.state.solved) return;
    this.game.state.replayed = true;
    this.game.save();
    this.#markRecent();
  }

  showSolution() {
    return withAllWords(import("./solution.js")).then(
      ({ showSolution }) => showSolution(this),
      (error) => this.say(explain(error)),
    );
  }

  /**
   * On a phone the message lies under the tools, which may be at the foot of the screen.
   * @param {string} text
   */
  say(text) {
    this.#message.textContent = text;
    if (text) reveal(this.#message);
  }

  /** @returns {import("./controls.js").Actions} */
  #actions() {
    return {
      pad: (digit) => this.#pad(digit),
      type: (digit, shifted) => this.#type(digit, this.#noting !== shifted),
      erase: () => this.#edit((cells) => cells.forEach((cell) => this.game.enter(cell, 0))),
      color: (color) => this.#color(color),
      undo: () => this.#play(() => this.game.undo()),
      redo: () => this.#play(() => this.game.redo()),
      notes: () => this.#toggleNotes(),
      several: () => this.#toggleSeveral(),
      fill: () => this.#fillNotes(),
      hint: () => this.#askHint(),
      pause: () => this.#togglePause(),
      move: (event) => this.#arrow(event),
      cancel: () => this.#cancel(),
    };
  }

  #layOut() {
    const { setup } = this;
    const { variant } = setup.puzzle;
    const titles = h("div", "", h("p", "kicker", setup.kicker), h("h1", "", setup.heading), setup.byline);
    const side = h(
      "div",
      "side",
      setup.picture.cages && this.#combinations.element,
      this.controls.element,
      this.#message,
      this.#panel,
      ...extras(this),
    );
    return h(
      "div",
      setup.picture.cages ? "play caged" : "play",
      h("header", "dateline", titles, h("div", "clock", this.#time, this.pause)),
      setup.tabs,
      notices,
      h("div", "table", h("div", "sheet", this.frame, this.cover), side),
      variant !== "standard" && h("p", "on-paper", ruleText(variant)),
    );
  }

  #announceCorrection() {
    const earlier = recallRecord()[this.setup.id];
    const text = earlier ? t("play.corrected-solved", { time: clockText(earlier.seconds) }) : t("play.corrected");
    announce("corrected", text);
  }

  /** Follows another tab or device. */
  #takeUpSaved() {
    const before = this.game.position;
    const wasSolved = this.game.state.solved;
    const elsewhere = JSON.stringify(this.game.state.elsewhere);
    this.game.load();
    // The reader has gone to another device, so this clock waits for their next touch.
    if (JSON.stringify(this.game.state.elsewhere) !== elsewhere) this.#begun = false;
    if (document.hasFocus()) this.#finishIfSolved();
    if (this.game.position === before && this.game.state.solved === wasSolved) this.#draw();
    else this.#reset();
  }

  /** Starts the clock and, once, tells the server. A start is never sent late, as a time counts only from then. */
  #begin() {
    if (this.#begun) return;
    this.#tick(); // else the wait before a first touch would count
    this.#begun = true;
    this.card.prepare();
    const { day, slot } = this.setup;
    const isFresh = this.#open && this.game.state.seconds < 1;
    if (isFresh && day !== undefined && isPlaying()) sendStart(`${day}/${slot}`).catch(() => {});
  }

  #markRecent() {
    const { id, puzzle, day, path, name } = this.setup;
    addToRecent({ id, givens: fingerprint(puzzle), day, path, name });
  }

  get #paused() {
    return !!this.game.state.paused;
  }

  get #open() {
    return !this.#paused && !this.game.state.solved;
  }

  /** The cells to show as wrong. Comparing them with the solution counts as help. */
  #wrongCells() {
    const { state } = this.game;
    const mode = setting("mistakes");
    if (mode === "none" && state.digits.includes(0)) return [];
    if (mode !== "wrong" || !this.setup.puzzle.solution || state.solved) return this.game.clashes();
    if (!state.checked && this.game.position !== state.givens) {
      state.checked = true;
      this.game.save();
    }
    return [...this.game.clashes(), ...this.game.mistakes()];
  }

  #draw() {
    const { state, position } = this.game;
    const cells = this.#open ? this.#selection.cells : [];
    const only = cells.length === 1 ? cells[0] : undefined;
    const { cursor, several } = this.#selection;
    this.board.draw({
      givens: state.givens,
      entries: position,
      marks: state.marks,
      colors: state.solved ? [] : state.colors,
      prize: prizeCells(this.setup),
      clashes: this.#wrongCells(),
      selected: cells.find((cell) => cell === cursor),
      alsoSelected: cells,
      same: this.#hint || !this.#open ? 0 : this.#held || state.digits[only ?? -1],
      ...this.#hint?.view,
    });
    this.controls.draw(state, { noting: this.#noting, several, held: this.#held });
    this.controls.tools.hint.ariaDisabled = String(!!this.setup.unaided); // it still says why
    for (const part of [this.controls.element, this.#combinations.element, this.pause]) part.hidden = state.solved;
    for (const part of [this.frame, this.controls.element, this.#panel]) part.inert = this.#paused;
    this.#combinations.draw(this.game, cells[0]);
    this.cover.hidden = !this.#paused;
    this.solutionButton.hidden = !this.setup.puzzle.solution;
    this.root.classList.toggle("paused", this.#paused);
    this.root.classList.toggle("several", several);
    this.root.classList.toggle("with-tools", !!setting("moreTools"));
    this.root.classList.toggle("no-clock", !!setting("hideClock"));
    this.pause.ariaLabel = t(this.#paused ? "play.resume" : "play.pause");
    this.#time.textContent = clockText(state.seconds);
  }

  /** Drops whatever spoke of an earlier position. */
  #reset() {
    const { state } = this.game;
    const { cursor } = this.#selection;
    this.#hint = undefined;
    const hadFocus = this.#panel.contains(document.activeElement);
    this.setup.onChange?.();
    this.#message.textContent = !state.solved && !state.digits.includes(0) ? t("play.full") : "";
    fill(this.#panel, state.solved && this.card.element);
    if (state.solved) this.card.show();
    this.#draw();
    if (hadFocus && cursor !== undefined) this.board.focus(cursor);
  }

  // The clock runs from the first touch, while the board can be seen. A long gap is a sleeping device.
  #tick() {
    const { state } = this.game;
    const passed = (performance.now() - this.#ticked) / 1000;
    this.#ticked = performance.now();
    // A game that another device is playing does not run here as well, until it is touched.
    const isOnlyHere = !Object.keys(state.elsewhere).length;
    const running = this.#begun || (isOnlyHere && (state.seconds || state.hints || state.undo.length));
    if (!running || !this.#open || document.hidden || passed > 5) return;
    state.seconds += passed;
    this.#time.textContent = clockText(state.seconds);
    if (document.hasFocus()) this.game.save();
  }

  #togglePause() {
    if (this.game.state.solved) return;
    this.#tick();
    this.game.state.paused = !this.#paused;
    this.game.save();
    this.#draw();
    if (this.#paused) this.cover.querySelector("button")?.focus({ preventScroll: true });
    else this.board.focus(this.#selection.cursor ?? 0);
  }

  #toggleNotes() {
    this.#noting = !this.#noting;
    this.#draw();
  }

  #toggleSeveral() {
    const { several, cursor } = this.#selection;
    this.#selection.only(several ? cursor : undefined);
    this.#selection.several = !several;
    this.#draw();
  }

  #cancel() {
    if (this.#hint) return this.#closeHint();
    this.#held = 0;
    this.#selection.only(this.#selection.cursor);
    this.#draw();
  }

  /**
   * Arrows work wherever the focus is. With no cell chosen, the first press chooses one.
   * @param {KeyboardEvent} event
   */
  #arrow(event) {
    const { cursor } = this.#selection;
    if (!this.#open || !event.key.startsWith("Arrow")) return;
    if (cursor !== undefined) return this.board.moveBy(event, cursor);
    event.preventDefault();
    this.board.focus(0);
    this.#selection.focused(0); // in case it had the focus already
  }

  /** @param {number} digit */
  #pad(digit) {
    if (!setting("digitFirst") || this.#selection.cells.length > 1) return this.#type(digit, this.#noting);
    this.#held = this.#held === digit ? 0 : digit;
    this.#draw();
  }

  /**
   * With a digit held, a tap writes it, and a second one takes it out.
   * @param {number} cell
   */
  #tap(cell) {
    if (!this.#held) return;
    const isThere = this.game.state.digits[cell] === this.#held;
    if (isThere && !this.#noting) this.#edit(() => this.game.enter(cell, 0));
    else this.#type(this.#held, this.#noting);
  }

  /**
   * In several cells a digit is always a note.
   * @type {(digit: number, asNote: boolean) => void}
   */
  #type(digit, asNote) {
    this.#edit((cells) => {
      if (asNote || cells.length > 1) this.game.note(cells, digit);
      else this.game.enter(cells[0], digit);
    });
  }

  /** @param {number} [color] */
  #color(color) {
    const next = (/** @type {number} */ cell) => (this.game.state.colors[cell] + 1) % (COLORS + 1);
    this.#edit((cells) => this.game.color(cells, color ?? next(cells[0])));
    if (this.#selection.several) this.#selection.startAfresh(); // the next cells are for another colour
  }

  /** @param {(cells: number[]) => void} change What to do to the chosen cells. */
  #edit(change) {
    const { cells } = this.#selection;
    if (cells.length) this.#move(() => change(cells));
    else this.say(this.#open ? t("play.choose") : "");
  }

  /** @param {() => void} change */
  #move(change) {
    this.#play(() => this.game.move(change));
  }

  /** @param {() => void} step A move, an undo or a redo. */
  #play(step) {
    if (!this.#open) return;
    this.#begin();
    this.#tick();
    step();
    this.#markRecent();
    const solved = this.#finishIfSolved();
    this.setup.onMove?.();
    this.#reset();
    if (solved) {
      this.card.element.focus({ preventScroll: true });
      reveal(this.#panel);
    } else if (!this.game.state.digits.includes(0)) {
      this.say(t("play.full"));
    }
  }

  #finishIfSolved() {
    if (!this.game.finish()) return false;
    countSolve(this.setup, this.game);
    this.setup.onSolve?.();
    return true;
  }

  /**
   * Waits for the engine, and drops its answer if the board has changed meanwhile.
   * @template Answer
   * @param {(position: string) => Promise<Answer>} ask
   * @param {(answer: Answer) => void} use
   */
  async #ask(ask, use) {
    if (!this.#open || this.#asking) return;
    const { position } = this.game;
    this.#asking = true;
    this.#begin();
    const slow = setTimeout(() => (this.#message.textContent = t("play.waiting")), 400);
    try {
      const answer = await ask(position);
      this.#message.textContent = "";
      if (this.#open && position === this.game.position) use(answer);
    } catch (error) {
      this.say(explain(error));
    } finally {
      clearTimeout(slow);
      this.#asking = false;
    }
  }

  #fillNotes() {
    const clashes = this.game.clashes();
    if (clashes.length) return this.say(t(setting("mistakes") === "none" ? "play.clash-unmarked" : "play.clash"));
    return this.#ask(
      (position) => (site.files ? this.#workOutNotes() : fetchNotes(this.about, position)),
      ({ marks }) => this.#move(() => this.game.setNotes(marks)),
    );
  }

  async #workOutNotes() {
    const { notesOf } = await import("./notes.js");
    return { marks: notesOf(this.game.rules, this.game.state.digits) };
  }

  #askHint() {
    if (this.#hint) return this.#open && this.#hint.go(1);
    if (this.setup.unaided) return this.say(t(this.setup.withheld ? "error.withheld" : "error.unaided"));
    // A browser does not try a failed import again. So hint.js is asked for after the answer, and the server's hints do
    // without walkthrough.js.
    const ask = async (/** @type {string} */ position) => {
      const walkthroughs = await import("./walkthrough.js").catch(() => undefined);
      if (!walkthroughs && site.files) throw new Refusal("load");
      const answer = await (walkthroughs?.findHint ?? fetchHint)(this.about, position, language);
      if (!answer.wrong && !answer.steps.length) throw new Refusal("finished");
      const { Hint } = await withAllWords(import("./hint.js"));
      return new Hint(answer, this.setup, this.game, {
        board: this.frame,
        changed: () => this.#draw(),
        close: () => this.#closeHint(),
        write: (entries, eliminations) => this.#writeHint(entries, eliminations),
      });
    };
    return this.#ask(ask, (hint) => this.#openHint(hint));
  }

  /** @param {import("./hint.js").Hint} hint */
  #openHint(hint) {
    const { state, position } = this.game;
    if (state.hinted !== position) state.hints++;
    state.hinted = position;
    this.game.save();
    this.#markRecent();
    this.#reset();
    this.#hint = hint;
    fill(this.#panel, hint.element);
    hint.go(0);
  }

  #closeHint() {
    const { cursor } = this.#selection;
    this.#reset();
    if (cursor === undefined) this.controls.tools.hint.focus({ preventScroll: true });
    else this.board.focus(cursor);
  }

  /** @type {import("./hint.js").Write} */
  #writeHint(entries, eliminations) {
    const { size } = this.setup.puzzle;
    this.#move(() => {
      for (const candidate of eliminations) this.game.strike(indexOf(candidate, size), candidate.digit);
      for (const entry of entries) {
        this.game.enter(indexOf(entry, size), entry.digit);
        this.#selection.only(indexOf(entry, size));
      }
    });
    if (this.#open) this.#closeHint();
  }
}
