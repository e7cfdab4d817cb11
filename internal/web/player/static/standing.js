// How a time compares, for the finish card.
import { fetchStanding, isRefusal } from "./data.js";
import { fill, h } from "./dom.js";
import { isPlaying, hasPlayer, whyNotPlaying } from "./identity.js";
import { onReplaced, recallList } from "./storage.js";
import { sync } from "./sync.js";
import { clockText, explain, t } from "./text.js";

/**
 * @typedef {{seconds: number, hints: number, standing: string, faster_than: number | null, solvers: number,
 *   histogram: {bar_seconds: number, counts: number[]}}} Standing
 */

const EVERY_MS = 60_000;
/** Fewer times make a percentage that means little. */
const ENOUGH = 10;

/** @param {Standing} standing */
function histogram({ seconds, histogram: { bar_seconds, counts } }) {
  const last = counts.length - 1;
  const bars = counts.map((count, i) => {
    const bar = h("i", i === Math.min(last, Math.floor(seconds / bar_seconds)) ? "yours" : "");
    bar.style.height = `${(100 * count) / Math.max(...counts)}%`;
    return bar;
  });
  const time = clockText(last * bar_seconds);
  return h(
    "div",
    { role: "img", ariaLabel: t("done.histogram", { time }) },
    h("div", "histogram", ...bars),
    h("p", "axis muted", h("span", "", "0:00"), h("span", "", `${time}+`)),
  );
}

/** @param {string} text */
const note = (text) => [h("p", "muted", text)];

/** @param {Standing} standing */
function comparison(standing) {
  if (standing.faster_than === null) return note(t("done.unranked"));
  if (standing.solvers < ENOUGH) return note(t("done.few"));
  const words = t(standing.standing === "aided" ? "done.faster-aided" : "done.faster", {
    percent: standing.faster_than,
    solvers: standing.solvers,
  });
  return [h("p", "", h("strong", "", words)), histogram(standing)];
}

/**
 * Keeps a standing true while its card is shown. It returns the function that brings it up to date.
 * @type {(into: HTMLElement, puzzle: string, onCounted: (solve: Partial<import("./solves.js").Solve>) => void) => () => void}
 */
export function followStanding(into, puzzle, onCounted) {
  const circles = h("a", { href: `circles?slot=${puzzle.split("/")[1]}` }, t("nav.circles"));
  const links = h("p", "actions muted", circles, h("a", { href: "record" }, t("done.kept")));
  const isWaiting = () => recallList("outbox").some((waiting) => waiting.puzzle === puzzle);
  /** @type {HTMLElement[]} */
  let compared = [];

  /** @param {import("./data.js").Refusal} [failure] */
  async function describe(failure) {
    if (!isPlaying()) return note(t(`privacy.off-${whyNotPlaying()}`));
    if (isWaiting()) return note(isRefusal(failure, "no-token") ? explain(failure) : t("done.unsent"));
    if (!hasPlayer()) return [];
    try {
      const standing = await fetchStanding(puzzle);
      const { seconds, hints } = standing;
      onCounted(standing.standing === "aided" ? { seconds, hints, aided: true } : { seconds, hints });
      compared = comparison(standing);
    } catch (error) {
      if (isRefusal(error, "token")) return note(t("privacy.off-unknown"));
      if (isRefusal(error, "no-result")) compared = [];
    }
    return compared;
  }

  let latest = 0;
  /** @param {import("./data.js").Refusal} [failure] */
  async function draw(failure) {
    if (!into.isConnected) return;
    const turn = ++latest;
    const parts = await describe(failure);
    if (turn === latest) fill(into, ...parts, links);
  }
  const update = () => into.isConnected && sync().then(draw);
  const updateIfSeen = () => document.hidden || update();

  fill(into, ...note(t("play.waiting")), links);
  onReplaced("outbox", () => draw());
  document.addEventListener("visibilitychange", updateIfSeen);
  setInterval(updateIfSeen, EVERY_MS);
  return update;
}
