// What follows a solve: the result, the streak, a line to share, and word to a parent page.
import { button, facts, fill, h } from "./dom.js";
import { site } from "./site.js";
import { addToStreak, recall, recallList, recallRecord, remember, streakAt } from "./storage.js";
import { clockText, instantText, t } from "./text.js";

/** @typedef {import("./play.js").Setup} Setup */
/** @typedef {import("./game.js").Progress} Progress */

/** @type {(setup: Setup, state: Progress) => void} */
export function recordSolve({ id, puzzle: { variant, size, level = "" } }, { seconds, hints, replayed }) {
  remember("record", {
    [id]: { kind: variant, size, level, seconds: Math.floor(seconds), aided: hints > 0 || replayed },
    ...recallRecord(),
  });
}

/** @type {(setup: Setup, state: Progress, grid: string) => void} */
export function announceSolve(setup, state, grid) {
  const [{ id, day, slot, puzzle }, { onTime, seconds, hints, replayed }] = [setup, state];
  recordSolve(setup, state);
  if (day !== undefined && onTime) addToStreak(day);
  // It waits in storage, so that neither a lost connection nor a closed page loses it.
  const waiting = recallList("outbox");
  if (
    site.results &&
    day !== undefined &&
    !recall("/erased") &&
    !waiting.some(({ puzzle }) => puzzle === `${day}/${slot}`)
  ) {
    remember("outbox", [...waiting, { puzzle: `${day}/${slot}`, finish: { grid, seconds, hints, replayed } }]);
  }
  if (parent === window) return;
  // Any origin may hear it: it holds no digit, and the server's policy says who can be the parent.
  const { level, size } = puzzle;
  parent.postMessage(
    {
      type: "gridpress:solved",
      id,
      day: day ?? null,
      slot: slot ?? null,
      level,
      size,
      seconds: Math.floor(seconds),
      hints,
    },
    "*",
  );
}

/** @type {(setup: Setup, state: Progress) => HTMLElement} */
export function resultCard(setup, { seconds, hints, onTime }) {
  const time = clockText(seconds);
  const streak = setup.day !== undefined && onTime ? streakAt(setup.day) : 0;
  /** @type {[string, string][]} */
  const rows = [
    ["done.time", time],
    ["done.hints", String(hints)],
  ];
  if (streak) rows.push(["done.streak", String(streak)]);
  const line = [
    `${site.title || site.name} ${setup.name}`,
    time,
    hints ? t("share.hints", { hints }) : t("share.unaided"),
    streak > 1 && t("share.streak", { streak }),
  ]
    .filter(Boolean)
    .join(" · ");
  const text = `${line}\n${new URL(setup.path, document.baseURI)}`;
  const shown = h("p", { id: "share-line" }, text);
  const status = h("p", { className: "muted", role: "status" });
  const share = async () => {
    try {
      if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      status.textContent = t("share.copied");
    } catch {
      getSelection()?.selectAllChildren(shown);
      status.textContent = t("share.select");
    }
  };
  const next = setup.next?.();
  const standing = h("div", { id: "standing", className: "standing" });
  if (site.results && setup.day !== undefined) {
    import("./standing.js").then(
      ({ showStanding }) => showStanding(standing, `${setup.day}/${setup.slot}`),
      () => fill(standing, t("done.unsent")),
    );
  }
  return h(
    "section",
    { id: "result", className: "card result", tabIndex: -1, ariaLabel: t("done.title") },
    h("h2", "", t("done.title")),
    facts(rows),
    standing,
    !site.preview && shown,
    h(
      "div",
      "actions",
      !site.preview && button("share", t("share.button"), share, "button primary"),
      next && h("a", { id: "next", className: "button", href: next.path }, next.text),
    ),
    setup.nextIssue &&
      new Date(setup.nextIssue) > new Date() &&
      h("p", { id: "next-issue", className: "muted" }, t("done.next-issue", { when: instantText(setup.nextIssue) })),
    status,
  );
}
