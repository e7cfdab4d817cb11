// An issue that is for subscribers: the game that was begun while it was free, or else the way to subscribe.
import { fetchBegun, fetchToday, isClosed, isRefusal, Refusal } from "./data.js";
import { h, linkButton, showMessage } from "./dom.js";
import { progressOf } from "./game.js";
import { hasPlayer, isPlaying, reader } from "./identity.js";
import { fingerprint, site } from "./site.js";
import { recallAnswer } from "./storage.js";
import { t } from "./text.js";

/** @typedef {import("./site.js").Day} Day */

/**
 * Files cannot say why they lack a day, but only a closed one is older than the latest.
 * @param {unknown} error
 */
export async function meansClosed(error) {
  if (!site.closes_issues || !isRefusal(error, "missing")) return isClosed(error);
  const today = await fetchToday().catch(() => undefined);
  return !today || Number(site.day) < today.number;
}

/** @returns {Promise<Day | undefined>} The page's day with the puzzles that the reader has begun, if this is one. */
export async function begunDay() {
  /** @type {Day | undefined} */
  const copy = recallAnswer(`day:${site.day}`);
  const puzzles = copy?.puzzles?.filter((puzzle) => progressOf(puzzle.id, fingerprint(puzzle))) ?? [];
  if (copy && puzzles.some(({ slot }) => slot === (site.slot || slot))) return { ...copy, puzzles, closed: true };
  if (!site.slot || !isPlaying() || !hasPlayer()) return undefined;
  try {
    return { ...(await fetchBegun(`${site.day}/${site.slot}`)), closed: true };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** @param {unknown} error */
export function showClosed(error) {
  const hasRunOut = isRefusal(error, "bad-token");
  const action = t(hasRunOut ? "nav.sign-in" : reader.tag ? "closed.subscribe" : "closed.subscribe-or-sign-in");
  showMessage(
    t("closed.title"),
    t(hasRunOut ? "error.bad-token" : "closed.text"),
    site.subscribe_url &&
      h("a", { id: "subscribe", className: "button primary", href: site.subscribe_url, target: "_top" }, action),
    site.day && linkButton("./", t("day.latest")),
  );
}
