// The sets of digits that the chosen cage can take. They keep to one line, so that the pad does not move, and a
// button says when there are more than fit.
import { button, h } from "./dom.js";
import { t } from "./text.js";

export class Combinations {
  #text = h("p", { id: "combinations" });
  #toggle = button("combinations-all", "", () => this.#toggleWhole(), "link");
  #count = 0;
  element = h("div", "combinations", this.#text, this.#toggle);

  constructor() {
    addEventListener("resize", () => this.#drawToggle());
  }

  /** @type {(game: import("./game.js").Game, cell: number | undefined) => void} */
  draw({ rules, state }, cell) {
    const cage = rules.picture.cages?.find(({ cells }) => cell !== undefined && cells.includes(cell));
    const sets = cage ? rules.combinations(cage, state.digits) : [];
    const combinations = sets.map((set) => set.join("+")).join(t("list.comma")) || t("play.no-combination");
    this.#text.textContent = cage ? t("play.combinations", { sum: cage.sum, combinations }) : t("play.choose-cage");
    this.#count = sets.length;
    this.#drawToggle();
  }

  #toggleWhole() {
    this.element.classList.toggle("whole");
    this.#drawToggle();
  }

  #drawToggle() {
    const whole = this.element.classList.contains("whole");
    this.#toggle.hidden = true; // so that the text is measured with the whole line to itself
    const cutOff = this.#count > 0 && this.#text.scrollWidth > this.#text.clientWidth;
    this.#toggle.hidden = !whole && !cutOff;
    this.#toggle.ariaExpanded = String(whole);
    this.#toggle.textContent = whole ? t("play.fewer") : t("play.all-combinations", { count: this.#count });
  }
}
