// What follows a solve: the record, the streak, word to a parent page, and the card with its line to share.
import { button, facts, fill, h } from "./dom.js";
import { prizeCells } from "./extras.js";
import { isFramed, linkTo } from "./frame.js";
import { isPlaying } from "./identity.js";
import { fingerprint, hash, site } from "./site.js";
import { addToStreak, putInRecord, recallRecord, recordKey, streakAt } from "./solves.js";
import { onReplaced, recallList, remember } from "./storage.js";
import { clockText, dotted, instantText, t, withAllWords } from "./text.js";

/**
 * @typedef {import("./play.js").Setup} Setup
 * @typedef {import("./game.js").Progress} Progress
 * @typedef {import("./solves.js").Solve} Solve
 */

/** @param {Setup} setup */
const keyOf = ({ id, puzzle }) => recordKey(id, hash(fingerprint(puzzle)));

/** @type {(setup: Setup, state: Progress) => Solve} */
function solveOf({ puzzle }, { seconds, hints, replayed, checked }) {
  const { variant: kind, size, level = "" } = puzzle;
  const aided = hints > 0 || replayed || checked;
  return { kind, size, level, seconds: Math.floor(seconds), hints, aided, puzzle: hash(fingerprint(puzzle)) };
}

/**
 * The solve that counts.
 * @type {(setup: Setup, state: Progress) => Solve}
 */
export const firstSolve = (setup, state) => recallRecord()[keyOf(setup)] ?? solveOf(setup, state);

/** @type {(setup: Setup, state: Progress) => void} */
export const recordSolve = (setup, state) => putInRecord({ [keyOf(setup)]: firstSolve(setup, state) });

/** @type {(setup: Setup, game: import("./game.js").Game) => void} */
export function countSolve(setup, game) {
  const { id, day, slot, puzzle } = setup;
  const { onTime, seconds, hints, replayed, checked } = game.state;
  game.state.again = keyOf(setup) in recallRecord();
  game.save();
  recordSolve(setup, game.state);
  if (day !== undefined && onTime) addToStreak([day]);
  if (day !== undefined && !game.state.again && isPlaying()) {
    // It waits in storage, so that neither a lost connection nor a closed page loses it.
    const finish = { grid: game.position, seconds, hints, replayed, checked };
    const others = recallList("outbox").filter((waiting) => waiting.puzzle !== `${day}/${slot}`);
    remember("outbox", [...others, { puzzle: `${day}/${slot}`, record: keyOf(setup), finish }]);
  }
  if (!isFramed) return;
  // Any origin may hear it: it holds no digit, and the server's policy says who can be the parent.
  const solved = { id, day: day ?? null, slot: slot ?? null, level: puzzle.level, size: puzzle.size };
  parent.postMessage({ type: "gridpress:solved", ...solved, seconds: Math.floor(seconds), hints }, "*");
}

/** @type {(setup: Setup, solve: Solve, streak: number) => string} */
function shareText(setup, { seconds, hints, aided }, streak) {
  const help = hints ? t("share.hints", { hints }) : t(aided ? "share.aided" : "share.unaided");
  const title = t("share.title", { site: site.title || site.name, puzzle: setup.name });
  const line = dotted(title, clockText(seconds), help, streak > 1 && t("share.streak", { streak }));
  return `${line}\n${linkTo(setup.path)}`;
}

/** The card of a solved puzzle. It shows the first solve, and follows what is learned of it later. */
export class ResultCard {
  #summary = h("div", "prose");
  #standing = h("div", { id: "standing", className: "standing" });
  #line = h("p", { id: "share-line" });
  #next = h("a", { id: "next", className: "button" });
  #share = button("share", t("share.button"), () => this.#shareLine(), "button primary");
  #ahead = h("p", "muted");
  #status = h("p", { className: "muted", role: "status" });
  /** @type {Promise<() => void> | undefined} */
  #following;
  /** @type {Partial<Solve>} What the server has counted, which is what friends see. */
  #counted = {};

  /**
   * @param {Setup} setup
   * @param {Progress} state
   */
  constructor(setup, state) {
    this.setup = setup;
    this.state = state;
    const actions = h("div", "actions", !site.preview && this.#share, this.#next);
    const parts = [this.#summary, this.#standing, !site.preview && this.#line, actions];
    const properties = { id: "result", className: "card result", tabIndex: -1, ariaLabel: t("done.card") };
    this.element = h("section", properties, ...parts, this.#ahead, this.#status);
    for (const key of ["record", "streak"]) onReplaced(key, () => this.draw());
  }

  /** Loads the standing's module while there is a connection, which there may not be at the solve. */
  prepare() {
    if (site.results && this.setup.day !== undefined) withAllWords(import("./standing.js")).catch(() => {});
  }

  show() {
    this.draw();
    const { day, slot } = this.setup;
    if (!site.results || day === undefined) return;
    const onCounted = (/** @type {Partial<Solve>} */ counted) => {
      this.#counted = counted;
      this.draw();
    };
    this.#following ??= withAllWords(import("./standing.js")).then(({ followStanding }) =>
      followStanding(this.#standing, `${day}/${slot}`, onCounted),
    );
    this.#following.then(
      (update) => update(),
      () => fill(this.#standing, isPlaying() && h("p", "muted", t("done.unsent"))),
    );
  }

  draw() {
    const { setup, state } = this;
    if (!state.solved) return;
    const solve = { ...firstSolve(setup, state), ...this.#counted };
    if (!state.again) solve.hints ??= state.hints;
    const streak = setup.day !== undefined && state.onTime ? streakAt(setup.day) : 0;
    fill(this.#summary, ...(setup.withdrawn ? this.#withdrawn() : this.#solved(solve, streak)));
    this.#line.textContent = shareText(setup, solve, streak);
    for (const part of [this.#standing, this.#line, this.#share]) part.hidden = !!setup.withdrawn;
    const next = setup.withdrawn ? { path: setup.path, text: t("day.reload") } : setup.next?.();
    Object.assign(this.#next, { hidden: !next, href: next?.path ?? "./", textContent: next?.text ?? "" });
    fill(this.#ahead, this.#whatComes());
    this.#ahead.hidden = !this.#ahead.firstChild;
  }

  #withdrawn() {
    return [h("h2", "", t("done.withdrawn-title")), h("p", "", t("done.withdrawn"))];
  }

  /** @type {(solve: Solve, streak: number) => import("./dom.js").Child[]} */
  #solved({ seconds, hints, aided }, streak) {
    const { state } = this;
    const entry = prizeCells(this.setup).map((cell) => state.digits[cell]);
    /** @type {[string, string][]} */
    const rows = [["done.time", clockText(seconds)]];
    if (hints !== undefined) rows.push(["done.hints", String(hints)]);
    if (streak) rows.push(["done.streak", String(streak)]);
    if (entry.length) rows.push(["prize.entry", entry.join(" ")]);
    return [
      h("h2", "", t("done.title")),
      facts(rows),
      aided && !hints && h("p", "muted", t("done.aided")),
      state.again && h("p", { id: "again", className: "muted" }, t("done.again", { time: clockText(state.seconds) })),
    ];
  }

  #whatComes() {
    const { superseded, nextIssue } = this.setup;
    if (superseded) return h("a", { id: "newer", href: "./" }, t("day.latest"));
    if (!nextIssue || new Date(nextIssue) <= new Date()) return undefined;
    return h("span", { id: "next-issue" }, t("done.next-issue", { when: instantText(nextIssue) }));
  }

  async #shareLine() {
    const text = this.#line.textContent ?? "";
    try {
      if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      this.#status.textContent = t("share.copied");
    } catch {
      getSelection()?.selectAllChildren(this.#line);
      this.#status.textContent = t("share.select");
    }
  }
}
