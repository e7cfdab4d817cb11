// An issue that is for subscribers: the game that was begun while it was free, or else the way to subscribe.
import { fetchBegun, fetchToday, isClosed, isRefusal, Refusal } from "./data.js";
import { h, linkButton, showMessage } from "./dom.js";
import { progressOf } from "./game.js";
import { hasPlayer, isPlaying, reader } from "./identity.js";
import { fingerprint, site } from "./site.js";
import { recentGames } from "./solves.js";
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

/** The Archive links to a closed issue as a whole, and its game may have been begun on another device. */
async function lastSlotPlayed() {
  await (await import("./sync.js")).sync();
  const game = recentGames().find(({ day }) => String(day) === site.day);
  return game?.id.slice(`${site.day}-`.length);
}

/** @returns {Promise<Day | undefined>} The page's day with the puzzles that the reader has begun, if this is one. */
export async function begunDay() {
  /** @type {Day | undefined} */
  const copy = recallAnswer(`day:${site.day}`);
  const puzzles = copy?.puzzles?.filter((puzzle) => progressOf(puzzle.id, fingerprint(puzzle))) ?? [];
  if (copy && puzzles.some(({ slot }) => slot === (site.slot || slot))) return { ...copy, puzzles, closed: true };
  if (!site.day || !isPlaying() || !hasPlayer()) return undefined;
  const slot = site.slot || (await lastSlotPlayed());
  if (!slot) return undefined;
  try {
    return { ...(await fetchBegun(`${site.day}/${slot}`)), closed: true };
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
