// The solving screen, for a daily puzzle, a practice one or a pasted one.
import { indexOf } from "../../board/board.js";
import { Controls } from "./controls.js";
import { button, confirmed, fill, h, icon, newBoard, reveal, showPage } from "./dom.js";
import { announceSolve, recordSolve, resultCard } from "./finish.js";
import { Game, identity } from "./game.js";
import { Hint } from "./hint.js";
import { ask, site } from "./site.js";
import { onOtherTab, recallList, recallRecord, remember } from "./storage.js";
import { clockText, explain, language, ruleText, t } from "./text.js";

/**
 * @typedef {object} Setup
 * @property {string} id Progress is saved under it.
 * @property {import("./site.js").Puzzle} puzzle
 * @property {import("../../board/board.js").Picture} picture
 * @property {string} path The puzzle's lasting link.
 * @property {string} name For the tab and the line to share.
 * @property {string} heading
 * @property {string} kicker
 * @property {string} [byline]
 * @property {number} [day]
 * @property {string} [slot]
 * @property {boolean} [onTime]
 * @property {string} [nextIssue] When it is due.
 * @property {boolean} [withheld] Its solution is not published.
 * @property {boolean} [unaided] It has no hints.
 * @property {import("./site.js").Making} [making]
 * @property {HTMLElement} [tabs]
 * @property {() => {path: string, text: string} | undefined} [next]
 * @property {() => void} [onMove] Hears of a move in this tab.
 * @property {() => void} [onChange] Hears of any new position.
 */

const MOST_RECENT = 20;

/**
 * The games last played, whose `givens` is their identity.
 * @type {() => {id: string, givens: string, day?: number, path: string, name: string}[]}
 */
export const recentGames = () => recallList("recent");

export class Screen {
  /** @type {number | undefined} */
  #selected;
  /** @type {Hint | undefined} */
  #hint;
  #noting = false;
  #asking = false;
  #begun = false;
  #ticked = performance.now();
  #notices = h("div", { className: "notices", role: "status" });
  #message = h("p", { id: "message", role: "status" });
  #panel = h("div", "panel");
  #combinations = h("p", { id: "combinations", tabIndex: 0 });
  #time = h("span", { id: "time", role: "timer" });

  /** @param {Setup} setup */
  constructor(setup) {
    const { puzzle, picture, day, slot } = (this.setup = setup);
    this.game = new Game(setup.id, puzzle, picture, !!setup.onTime);
    /** What names the puzzle to the server. */
    this.about = { day: day?.toString(), slot, code: puzzle.code, givens: puzzle.givens, rules: puzzle.rules };
    const [frame, board] = newBoard(picture, t("play.board", { size: puzzle.size }), (cell) => {
      this.#tick(); // else the wait before a first touch would count
      this.#selected = cell;
      this.#begin();
      this.#draw();
    });
    this.frame = frame;
    this.board = board;
    this.controls = new Controls(puzzle.size, {
      digit: (digit, other) => this.#type(digit, this.#noting !== !!other),
      erase: () => this.#type(0, false),
      undo: () => this.#move(() => this.game.undo()),
      redo: () => this.#move(() => this.game.redo()),
      notes: () => this.#toggleNotes(),
      fill: () => this.#fillNotes(),
      hint: () => this.#askHint(),
      pause: () => this.#togglePause(),
      move: (event) => this.#arrow(event),
      cancel: () => this.#hint && this.#closeHint(),
    });
    this.pause = h("button", { id: "pause", onclick: () => this.#togglePause() }, icon("M9 6v12M15 6v12"));
    this.cover = h(
      "div",
      "cover",
      h("p", "", t("play.paused")),
      button("resume", t("play.resume"), () => this.#togglePause(), "button primary"),
    );
    this.root = this.#layOut();
    showPage(setup.name, this.root);
    const earlier = recallRecord()[setup.id];
    if (this.game.corrected)
      this.announce(
        "corrected",
        earlier ? t("play.corrected-solved", { time: clockText(earlier.seconds) }) : t("play.corrected"),
      );
    this.#reset();
    onOtherTab(this.game.key, () => {
      const before = this.game.position;
      this.game.load();
      if (this.game.position === before) this.#draw();
      else this.#reset();
    });
    setInterval(() => this.#tick(), 500);
  }

  /**
   * A notice lies over the masthead, so that nothing moves under a finger.
   * @type {(id: string, text: string, link?: Node) => void}
   */
  announce(id, text, link) {
    const close = h(
      "button",
      { ariaLabel: t("close"), onclick: () => (notice.hidden = true) },
      icon("M6 6l12 12M18 6 6 18"),
    );
    /** @type {HTMLElement} */
    const notice = h("div", { id, className: "notice" }, h("p", "", `${text} `, link), close);
    if (!document.getElementById(id)) this.#notices.append(notice);
  }

  /** Tells the server when the clock starts, once. */
  #begin() {
    const { day, slot } = this.setup;
    if (!this.#begun && site.results && day !== undefined && this.#open && this.game.state.seconds < 1) {
      import("./results.js").then(
        ({ sendStart }) => sendStart(`${day}/${slot}`),
        () => {},
      );
    }
    this.#begun = true;
  }

  /**
   * Arrows work wherever the focus is. With no cell chosen, the first press chooses one.
   * @param {KeyboardEvent} event
   */
  #arrow(event) {
    if (!this.#open || !event.key.startsWith("Arrow")) return;
    if (this.#selected !== undefined) return this.board.moveBy(event, this.#selected);
    event.preventDefault();
    this.board.focus(0);
  }

  async #restart() {
    const { state } = this.game;
    const time = clockText(recallRecord()[this.setup.id]?.seconds ?? state.seconds);
    if (state.solved) recordSolve(this.setup, state); // as a game that an earlier release saved is not in the record yet
    if (state.paused || (state.solved && !(await confirmed(t("play.restart-ask", { time }), t("play.restart")))))
      return;
    this.game.restart();
    this.#reset();
  }

  #layOut() {
    const { setup } = this;
    const story = h("div", "prose");
    const behind = h("details", { id: "behind" }, h("summary", "", t("behind.title")), story);
    // Each opening asks again, as the last request may have failed, or the answer been released since.
    behind.ontoggle = () =>
      behind.open &&
      import("./behind.js").then(
        ({ showBehind }) => showBehind(story, setup, this.about, () => this.#noteReplay()),
        () => fill(story, t("error.request")),
      );
    const { size, variant } = setup.puzzle;
    const rules = `${t(variant.includes("jigsaw") ? "play.rules.jigsaw" : "play.rules", { size })} ${ruleText(variant)}`;
    return h(
      "div",
      setup.picture.cages ? "play caged" : "play",
      h(
        "header",
        "dateline",
        h(
          "div",
          "",
          h("p", "kicker", setup.kicker),
          h("h1", "", setup.heading),
          setup.byline && h("p", "byline", setup.byline),
        ),
        h("div", "clock", this.#time, this.pause),
      ),
      setup.tabs,
      this.#notices,
      h(
        "div",
        "table",
        h("div", "sheet", this.frame, this.cover),
        h(
          "div",
          "side",
          setup.picture.cages && this.#combinations,
          this.controls.element,
          this.#message,
          this.#panel,
          variant !== "standard" && h("p", { id: "rule" }, ruleText(variant)),
          h(
            "div",
            "extras",
            behind,
            h("details", "", h("summary", "", t("play.help")), h("p", "", rules), h("p", "", t("play.keys"))),
            h(
              "div",
              "actions",
              button("restart", t("play.restart"), () => this.#restart()),
              button("print", t("play.print"), () => print()),
            ),
          ),
        ),
      ),
      variant !== "standard" && h("p", "on-paper", ruleText(variant)),
    );
  }

  #noteReplay() {
    this.game.state.replayed ||= !this.game.state.solved;
    this.game.save();
  }

  get #paused() {
    return !!this.game.state.paused;
  }

  get #open() {
    return !this.#paused && !this.game.state.solved;
  }

  #draw() {
    const { state, position } = this.game;
    const selected = this.#open ? this.#selected : undefined;
    this.board.draw({
      givens: state.givens,
      entries: position,
      marks: state.marks,
      clashes: this.game.clashes(),
      selected,
      same: selected === undefined || this.#hint ? 0 : state.digits[selected],
      ...this.#hint?.view,
    });
    this.controls.draw(state, this.#noting);
    this.controls.tools.hint.ariaDisabled = String(!!this.setup.unaided); // it still says why
    const cage = this.setup.picture.cages?.find(({ cells }) => cells.includes(selected ?? -1));
    const combinations =
      cage &&
      (this.game.rules
        .combinations(cage, state.digits)
        .map((set) => set.join(""))
        .join("  ") ||
        t("play.no-combination"));
    this.#combinations.textContent =
      cage && combinations ? t("play.combinations", { sum: cage.sum, combinations }) : t("play.choose-cage");
    this.controls.element.hidden = this.#combinations.hidden = this.pause.hidden = state.solved;
    this.frame.inert = this.controls.element.inert = this.#panel.inert = this.#paused;
    this.cover.hidden = !this.#paused;
    this.root.classList.toggle("paused", this.#paused);
    this.pause.ariaLabel = t(this.#paused ? "play.resume" : "play.pause");
    this.#time.textContent = clockText(state.seconds);
  }

  /** Drops whatever spoke of an earlier position. */
  #reset() {
    const { state } = this.game;
    this.#hint = undefined;
    const hadFocus = this.#panel.contains(document.activeElement);
    this.setup.onChange?.();
    this.#message.textContent = !state.solved && !state.digits.includes(0) ? t("play.full") : "";
    fill(this.#panel, state.solved && resultCard(this.setup, state));
    this.#draw();
    if (hadFocus && this.#selected !== undefined) this.board.focus(this.#selected);
  }

  /**
   * On a phone the message lies under the tools, which may be at the foot of the screen.
   * @param {string} text
   */
  #say(text) {
    this.#message.textContent = text;
    if (text) reveal(this.#message);
  }

  // The clock runs from the first touch, while the board can be seen. A long gap is a sleeping device.
  #tick() {
    const { state } = this.game;
    const passed = (performance.now() - this.#ticked) / 1000;
    this.#ticked = performance.now();
    const begun = this.#selected !== undefined || state.seconds || state.hints || state.undo.length;
    if (!begun || !this.#open || document.hidden || passed > 5) return;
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
    else this.board.focus(this.#selected ?? 0);
  }

  #toggleNotes() {
    this.#noting = !this.#noting;
    this.#draw();
  }

  /** @type {(digit: number, asNote: boolean) => void} */
  #type(digit, asNote) {
    const cell = this.#selected;
    if (cell === undefined) this.#say(this.#open ? t("play.choose") : "");
    else this.#move(() => (asNote ? this.game.note(cell, digit) : this.game.enter(cell, digit)));
  }

  /** @param {() => void} change */
  #move(change) {
    if (!this.#open) return;
    this.#tick();
    change();
    const { state } = this.game;
    const { id, puzzle, day, path, name } = this.setup;
    remember(
      "recent",
      [{ id, givens: identity(puzzle), day, path, name }, ...recentGames().filter((game) => game.id !== id)].slice(
        0,
        MOST_RECENT,
      ),
    );
    if (state.solved) announceSolve(this.setup, state, this.game.position);
    this.setup.onMove?.();
    this.#reset();
    if (state.solved) document.getElementById("result")?.focus({ preventScroll: true });
    if (state.solved) reveal(this.#panel);
    else if (!state.digits.includes(0)) this.#say(t("play.full"));
  }

  /** @type {(route: string, use: (answer: any) => void) => Promise<void>} */
  async #ask(route, use) {
    if (!this.#open || this.#asking) return;
    const { position } = this.game;
    this.#asking = true;
    this.#begin();
    const slow = setTimeout(() => (this.#message.textContent = t("play.waiting")), 400);
    try {
      const answer = await ask(`player/${route}`, { ...this.about, position, lang: language });
      this.#message.textContent = "";
      if (this.#open && position === this.game.position) use(answer);
    } catch (error) {
      this.#say(explain(error));
    } finally {
      clearTimeout(slow);
      this.#asking = false;
    }
  }

  #fillNotes() {
    if (this.game.clashes().length) return this.#say(t("play.clash"));
    return this.#ask("notes", ({ marks }) => this.#move(() => this.game.setNotes(marks)));
  }

  #askHint() {
    if (this.#hint) return this.#open && this.#hint.go(1);
    if (this.setup.unaided) return this.#say(t(this.setup.withheld ? "error.withheld" : "error.unaided"));
    return this.#ask("hint", (answer) => {
      if (this.game.state.hinted !== this.game.position) this.game.state.hints++;
      this.game.state.hinted = this.game.position;
      this.game.save();
      this.#reset();
      this.#hint = new Hint(answer, this.setup.picture, this.setup.puzzle.variant, {
        changed: () => this.#draw(),
        close: () => this.#closeHint(),
        write: (entries) => this.#write(entries),
      });
      fill(this.#panel, this.#hint.element);
      this.#hint.go(0);
    });
  }

  #closeHint() {
    this.#reset();
    if (this.#selected === undefined) this.controls.tools.hint.focus({ preventScroll: true });
    else this.board.focus(this.#selected);
  }

  /** @param {import("../../board/board.js").Candidate[]} entries */
  #write(entries) {
    this.#move(() => {
      for (const entry of entries)
        this.game.enter((this.#selected = indexOf(entry, this.setup.puzzle.size)), entry.digit);
    });
    if (this.#open) this.#closeHint();
  }
}
