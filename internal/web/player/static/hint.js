// A hint in stages: the technique, where to look, then each step drawn on the board.
import { indexOf, needsMarks } from "../../board/board.js";
import { button, fill, h, reveal } from "./dom.js";
import { cellName, houseName, list, t } from "./text.js";

/**
 * @typedef {import("../../board/board.js").Step} Step
 * @typedef {import("../../board/board.js").View} View
 * @typedef {import("../../board/board.js").Candidate} Candidate
 * @typedef {import("../../board/board.js").Picture} Picture
 * @typedef {{steps: Step[], positions: {marks: number[]}[], wrong?: Candidate[]}} Answer
 * @typedef {{title: string, text: string, next: string, view: Partial<View>, legend?: boolean}} Stage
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

/** @type {(answer: Answer, picture: Picture, variant: string) => Stage[]} */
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
      view: { step, marks: needsMarks(step) ? positions[i].marks : [] },
      legend: true,
    })),
  ];
}

export class Hint {
  #at = 0;

  /**
   * @param {Answer} answer
   * @param {Picture} picture
   * @param {string} variant
   * @param {{changed: () => void, close: () => void, write: (entries: Candidate[]) => void}} screen
   */
  constructor(answer, picture, variant, screen) {
    this.stages = stagesOf(answer, picture, variant);
    this.entries =
      answer.wrong?.map((entry) => ({ ...entry, digit: 0 })) ?? answer.steps[answer.steps.length - 1].placements;
    this.screen = screen;
    this.words = h("div", { ariaLive: "polite", ariaAtomic: "true" });
    this.back = button("hint-back", t("hint.back"), () => this.go(-1));
    this.next = button("hint-next", "", () => this.go(1), "button primary");
    const actions = h("div", "actions", this.next, this.back, button("hint-close", t("close"), screen.close));
    this.element = h("section", { className: "card hint", ariaLabel: t("tool.hint") }, this.words, actions);
  }

  get view() {
    return this.stages[this.#at].view;
  }

  /** @param {number} by Stages to move. Going past the last one writes the hint into the board. */
  go(by) {
    if (this.#at + by === this.stages.length) return this.screen.write(this.entries);
    const stage = this.stages[(this.#at += by)];
    const count = h("span", "muted", `${this.#at + 1} / ${this.stages.length}`);
    fill(
      this.words,
      h("h2", "", stage.title, count),
      h("p", { id: "hint-text" }, stage.text),
      stage.legend && h("p", "muted", t("hint.legend"), stage.view.step?.links && ` ${t("hint.links")}`),
    );
    this.next.textContent = stage.next;
    this.back.hidden = !this.#at;
    this.screen.changed();
    if (by <= 0) this.next.focus({ preventScroll: true });
    reveal(this.element);
  }
}
