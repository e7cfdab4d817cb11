// Says a step in the reader's language, from its data alone.
import { list, t } from "./text.js";

/**
 * @typedef {import("../../board/board.js").Step} Step
 * @typedef {import("../../board/board.js").Cell} Cell
 * @typedef {import("../../board/board.js").House} House
 */

/** @param {Cell} cell */
export const cellName = ({ row, col }) => t("name.cell", { row, col });

/** @param {House} house */
export const houseName = ({ kind, number }) => t(`name.${kind}`, { number });

/** @type {(step: Step, variant?: string) => string} */
export function sentence(step, variant = "standard") {
  const { technique, cells, houses, digits } = step;
  if (!step.placements.length) return `${reason(step)} ${outcome(step)}`;
  const plain = technique === "naked-single" && variant !== "standard" ? ".variant" : "";
  const after = step.after_eliminations && technique !== "last-free-cell" ? ".after" : plain;
  return t(`step.${technique}${after}`, {
    cell: cellName(cells[0]),
    digit: digits[0],
    house: houses[0] && houseName(houses[0]),
  });
}

/** @param {Step} step */
function reason(step) {
  const { technique, digits } = step;
  const [cells, houses] = [step.cells.map(cellName), step.houses.map(houseName)];
  const [half, others] = [houses.length / 2, (step.others ?? []).map(cellName)];
  if (step.sum) return step.sum.houses ? leftOver(step, step.sum) : cage(step, step.sum);
  switch (technique) {
    case "pointing":
    case "claiming":
      return t("step.locked", { house: houses[0], other: houses[1], digit: digits[0], cells: list(cells) });
    case "naked-pair":
    case "naked-triple":
    case "naked-quad":
      return t("step.naked", { house: houses[0], cells: list(cells), digits: list(digits) });
    case "hidden-pair":
    case "hidden-triple":
    case "hidden-quad":
      return t("step.hidden", { house: houses[0], cells: list(cells), digits: list(digits) });
    case "x-wing":
    case "swordfish":
    case "jellyfish":
      return t("step.fish", { bases: list(houses.slice(0, half)), covers: list(houses.slice(half)), digit: digits[0] });
    case "finned-x-wing":
    case "finned-swordfish":
      return t("step.finned", {
        bases: list(houses.slice(0, half)),
        covers: list(houses.slice(half)),
        digit: digits[0],
        fins: list(others, "list.or"),
      });
    case "w-wing":
      return t("step.w-wing", {
        a: cells[0],
        near: cells[1],
        far: cells[2],
        b: cells[3],
        house: houses[0],
        x: digits[0],
        z: digits[1],
      });
    case "skyscraper":
    case "two-string-kite":
      return t("step.two-pairs", {
        a: cells[0],
        b: cells[1],
        c: cells[2],
        d: cells[3],
        house: houses[0],
        other: houses[1],
        digit: digits[0],
      });
    case "empty-rectangle":
      return t("step.empty-rectangle", {
        far: cells[0],
        near: cells[1],
        house: houses[0],
        box: houses[1],
        arm: houses[2],
        other: houses[3],
        digit: digits[0],
      });
    case "x-chain":
    case "xy-chain":
    case "aic":
      return alternating(step);
    case "als-xz":
      return `${t("step.sets", { cells: list(cells), others: list(others), house: houses[0], other: houses[1] })} ${rivalry(step)}`;
    case "law-of-leftovers":
      return t("step.law-of-leftovers", {
        lines: list(houses.slice(0, half)),
        regions: list(houses.slice(half)),
        cells: list(cells),
        others: list(others),
      });
    case "common-peer":
    case "hidden-window":
    case "thermo-bounds":
      return t(`step.${technique}`, { house: houses[0], cells: list(cells), others: list(others), digit: digits[0] });
    case "arrow-sum":
      return t("step.arrow-sum", { circle: cells[0], shaft: list(cells.slice(1)) });
    case "trial":
    case "forcing-chain":
      return trial(step);
    default:
      return t(`step.${technique}`, {
        pivot: cells[0],
        a: cells[1],
        b: cells[2],
        x: digits[0],
        y: digits[1],
        z: digits[2],
      });
  }
}

/** @type {(step: Step, sum: NonNullable<Step["sum"]>) => string} */
function cage({ cells, digits, others, combinations = [] }, { cages, placed, open }) {
  const task = t(placed ? "step.cage.rest" : "step.cage", { cells: list(cells.map(cellName)), sum: cages, open });
  if (others)
    return `${task} ${t("step.cage-digit", { digit: digits[0], cells: list(others.map(cellName), "list.or") })}`;
  if (cells.length === 1) return task;
  const named = list(
    combinations.map((set) => set.join("+")),
    "list.or",
  );
  return `${task} ${t(combinations.length > 6 ? "step.combinations.many" : "step.combinations", { combinations: named, count: combinations.length })}`;
}

/** @type {(step: Step, sum: NonNullable<Step["sum"]>) => string} */
function leftOver({ cells, houses }, { houses: total = 0, cages, placed, open, outside }) {
  const rule = t(outside ? "step.outies" : "step.innies", {
    houses: list(houses.map(houseName)),
    total,
    cages,
    left: open + placed,
  });
  return `${rule} ${t("step.open", { cells: list(cells.map(cellName)), open })}`;
}

/** @param {Step} step */
function alternating({ links = [] }) {
  const [start, end] = [links[0].from, links[links.length - 1].to];
  const follows = links.map(({ to, strong }) =>
    t(strong ? "step.right" : "step.wrong", { cell: cellName(to), digit: to.digit }),
  );
  return t("step.chain", {
    cell: cellName(start),
    digit: start.digit,
    links: follows.join(t("list.comma")),
    end: cellName(end),
    last: end.digit,
  });
}

/**
 * The digits that two almost locked sets compete for are those of the links, and come first.
 * @param {Step} step
 */
function rivalry({ digits, links = [] }) {
  const shared = new Set(links.map(({ from }) => from.digit)).size;
  return t(shared > 1 ? "step.sets.two" : "step.sets.one", {
    shared: list(digits.slice(0, shared)),
    digits: list(digits.slice(shared)),
  });
}

/** @param {Step} step */
function trial({ chain = [], contradiction = {} }) {
  const [first, ...forced] = chain.map((move) => ({ cell: cellName(move), digit: move.digit }));
  const { cell, house, digit = 0 } = contradiction;
  return [
    t("step.suppose", first),
    forced.length && t("step.forces", { moves: forced.map((move) => t("step.move", move)).join(t("list.comma")) }),
    house
      ? t("step.no-place", { digit, house: houseName(house) })
      : cell && t("step.no-candidate", { cell: cellName(cell) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Joins the cells that lose the same digits.
 * @param {Step} step
 */
function outcome({ eliminations }) {
  /** @type {Map<string, string[]>} */
  const losers = new Map();
  for (const cell of new Set(eliminations.map(cellName))) {
    const lost = list(
      eliminations.filter((c) => cellName(c) === cell).map((c) => c.digit),
      "list.or",
    );
    losers.set(lost, [...(losers.get(lost) ?? []), cell]);
  }
  return [...losers]
    .map(([digits, cells], i) => t(i ? "step.also" : "step.so", { digits, cells: list(cells) }))
    .join(" ");
}
