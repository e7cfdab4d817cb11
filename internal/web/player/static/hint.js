// A hint in stages: the technique, where to look, then each step drawn on the board.
import { indexOf, needsMarks } from "../../board/board.js";
import { button, fill, h } from "./dom.js";
import { candidatesOf } from "./notes.js";
import { clearSpace } from "./notices.js";
import { cellName, houseName, list, sentences, t } from "./text.js";

/**
 * @typedef {import("../../board/board.js").Step} Step
 * @typedef {import("../../board/board.js").View} View
 * @typedef {import("../../board/board.js").Candidate} Candidate
 * @typedef {import("../../board/board.js").Picture} Picture
 * @typedef {{steps: Step[], wrong?: Candidate[]}} Answer
 * @typedef {Answer & {positions: {marks: number[]}[]}} Drawn With the candidates before each step.
 * @typedef {{title: string, text: string, next: string, view: Partial<View>, legend?: boolean}} Stage
 * @typedef {(entries: Candidate[], eliminations: Candidate[]) => void} Write
 */

/** @type {(step: Step, picture: Picture, variant: string) => import("../../board/board.js").House[]} */
function whereToLook({ look = [], cells, chain }, { size, regions }, variant) {
  if (look.length) return look;
  return [
    {
      kind: variant.includes("jigsaw") ? "region" : "box",
      number: Number(regions[indexOf(chain?.[0] ?? cells[0], size)]),
    },
  ];
}

/**
 * Works out the candidates before each step. A walkthrough does not know the reader's board, whose digits may have
 * ruled some out already.
 * @type {(answer: Answer, candidates: number[], size: number) => Drawn}
 */
function withPositions({ steps, wrong }, candidates, size) {
  const marks = [...candidates];
  /** @type {Drawn} */
  const drawn = { steps: [], positions: [], wrong };
  for (const step of steps) {
    const eliminations = step.eliminations.filter((one) => marks[indexOf(one, size)] & (1 << one.digit));
    drawn.steps.push({ ...step, eliminations });
    drawn.positions.push({ marks: [...marks] });
    for (const one of eliminations) marks[indexOf(one, size)] &= ~(1 << one.digit);
  }
  return drawn;
}

/**
 * Leaves out the steps that the reader's notes have made already, and keeps what else those notes have ruled out.
 * A cell that a step rests on shows all its candidates, as notes may be partial.
 * @type {(answer: Drawn, notes: number[], size: number) => Drawn}
 */
function givenNotes(answer, notes, size) {
  if (answer.wrong) return answer;
  const isRuledOut = (/** @type {Candidate} */ candidate) => {
    const noted = notes[indexOf(candidate, size)];
    return noted && !(noted & (1 << candidate.digit));
  };
  const isNew = (/** @type {Step} */ step) => step.placements.length > 0 || !step.eliminations.every(isRuledOut);
  /** @type {(step: Step, marks: number[]) => number[]} */
  const narrowed = ({ cells, others = [], chain = [], links = [] }, marks) => {
    const ends = links.flatMap(({ from, to }) => [from, to]);
    const needed = new Set([...cells, ...others, ...chain, ...ends].map((cell) => indexOf(cell, size)));
    return marks.map((bits, cell) => (needed.has(cell) ? bits : bits & notes[cell] || bits));
  };
  const kept = [...answer.steps.entries()].filter(([, step]) => isNew(step));
  return {
    steps: kept.map(([, step]) => ({ ...step, eliminations: step.eliminations.filter((one) => !isRuledOut(one)) })),
    positions: kept.map(([i, step]) => ({ marks: narrowed(step, answer.positions[i].marks) })),
  };
}

/** @type {(answer: Drawn, picture: Picture, variant: string) => Stage[]} */
function stagesOf({ steps, positions, wrong }, picture, variant) {
  if (wrong) {
    const title = t("hint.wrong.title");
    const clashes = wrong.map((cell) => indexOf(cell, picture.size));
    return [
      { title, text: t("hint.wrong"), next: t("hint.where"), view: {} },
      {
        title,
        text: t("hint.wrong.cells", { cells: list(wrong.map(cellName)) }),
        next: t("tool.erase"),
        view: { clashes },
        legend: true,
      },
    ];
  }
  const [{ technique }] = steps;
  const varied = variant !== "standard";
  const gist = varied && (technique === "pointing" || technique === "claiming") ? "gist.overlap" : `gist.${technique}`;
  const title = t(`technique.${technique}`);
  const houses = whereToLook(steps[0], picture, variant);
  return [
    {
      title,
      text: t(gist, { house: t(varied ? "name.house.variant" : "name.house") }),
      next: t("hint.where"),
      view: {},
    },
    {
      title,
      text: t("hint.look", { houses: list(houses.map(houseName)) }),
      next: t("hint.show"),
      view: { step: { houses } },
    },
    ...steps.map((step, i) => ({
      title: t(`technique.${step.technique}`),
      text: step.sentence,
      next: step.placements.length ? t("hint.place", { digit: step.placements[0].digit }) : t("hint.next"),
      view: needsMarks(step) ? { step, marks: positions[i].marks } : { step },
      legend: true,
    })),
  ];
}

export class Hint {
  #at = 0;

  /**
   * @param {Answer} answer
   * @param {import("./play.js").Setup} setup
   * @param {import("./game.js").Game} game
   * @param {{board: HTMLElement, changed: () => void, close: () => void, write: Write}} screen
   */
  constructor(answer, { picture, puzzle }, { rules, state }, screen) {
    const drawn = withPositions(answer, candidatesOf(rules, state.digits), picture.size);
    const { steps } = drawn;
    this.stages = stagesOf(givenNotes(drawn, state.marks, picture.size), picture, puzzle.variant);
    this.entries = answer.wrong?.map((entry) => ({ ...entry, digit: 0 })) ?? steps[steps.length - 1].placements;
    this.eliminations = steps.flatMap((step) => step.eliminations);
    this.screen = screen;
    this.words = h("div", { ariaLive: "polite", ariaAtomic: "true", tabIndex: 0 });
    this.back = button("hint-back", t("hint.back"), () => this.go(-1));
    this.next = button("hint-next", "", () => this.go(1), "button primary");
    const close = button("hint-close", t("close"), screen.close);
    // It may come to lie where the Hint button was, under the second half of a double tap.
    close.onclick = (event) => event.detail > 1 || screen.close();
    const actions = h("div", "actions", this.next, this.back, close);
    this.element = h("section", { className: "card hint", ariaLabel: t("tool.hint") }, this.words, actions);
  }

  get view() {
    return this.stages[this.#at].view;
  }

  /** @param {number} by Stages to move. Going past the last one writes the hint into the board. */
  go(by) {
    if (this.#at + by === this.stages.length) return this.screen.write(this.entries, this.eliminations);
    this.#at += by;
    const stage = this.stages[this.#at];
    const count = h("span", "muted", t("hint.count", { stage: this.#at + 1, stages: this.stages.length }));
    fill(
      this.words,
      h("h2", "", stage.title, count),
      h("p", { id: "hint-text" }, stage.text),
      stage.legend && h("p", "muted", sentences(t("hint.legend"), stage.view.step?.links && t("hint.links"))),
    );
    this.next.textContent = stage.next;
    this.back.hidden = !this.#at;
    this.screen.changed();
    this.#showWithBoard();
    if (by <= 0) this.next.focus({ preventScroll: true });
  }

  /** Brings the card on to the screen with all of the board. If need be it covers the tools, and its text scrolls. */
  #showWithBoard() {
    const [MARGIN, LEAST_HEIGHT] = [4, 150];
    const space = clearSpace();
    const room = space.bottom - space.top - 2 * MARGIN;
    const boardTop = () => this.screen.board.getBoundingClientRect().top;
    const card = () => this.element.getBoundingClientRect();
    if (card().bottom - boardTop() > room) this.element.classList.add("over");
    if (this.element.classList.contains("over")) {
      this.element.style.maxHeight = `${Math.max(LEAST_HEIGHT, room - (card().top - boardTop()))}px`;
    }
    const bottom = Math.max(card().bottom, this.screen.board.getBoundingClientRect().bottom);
    const toShowTop = Math.min(0, boardTop() - space.top - MARGIN);
    const toShowBottom = bottom + MARGIN - space.bottom;
    scrollBy(0, Math.max(toShowTop, toShowBottom));
  }
}
