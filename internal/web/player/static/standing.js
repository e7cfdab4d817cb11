// How a time compares, for the finish card.
import { fill, h } from "./dom.js";
import { sendFinishes } from "./results.js";
import { recall, recallList } from "./storage.js";
import { clockText, numberText, t } from "./text.js";

/** Fewer times make a percentage that means little. */
const ENOUGH = 10;

/** @param {import("./results.js").Standing} standing */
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

/** @type {(into: HTMLElement, puzzle: string) => Promise<void>} */
export async function showStanding(into, puzzle) {
  if (recall("/erased")) return;
  const links = h(
    "p",
    "actions muted",
    h("a", { href: `circles?slot=${puzzle.split("/")[1]}` }, t("nav.circles")),
    h("a", { href: "record" }, t("done.kept")),
  );
  fill(into, h("p", "muted", t("play.waiting")), links);
  await sendFinishes();
  /** @type {import("./results.js").Standing | null} */
  const standing = recall(`standing:${puzzle}`);
  const say = (/** @type {string} */ key) => fill(into, h("p", "muted", t(key)), links);
  if (recallList("outbox").some((waiting) => waiting.puzzle === puzzle)) return say("done.unsent");
  if (!standing?.histogram) return fill(into, links);
  if (standing.faster_than === null) return say("done.unranked");
  if (standing.solvers < ENOUGH) return say("done.few");
  const words = t(standing.standing === "aided" ? "done.faster-aided" : "done.faster", {
    percent: standing.faster_than,
    solvers: numberText(standing.solvers),
  });
  fill(into, h("p", "", h("strong", "", words)), histogram(standing), links);
}
