// What becomes of the browser's storage, in every series, when a reader signs in or out.
import { movesKey, readProgress } from "./game.js";
import { copyOf, merge, withCopy } from "./merge.js";
import { PERSONAL, recall, SITE_PREFIX } from "./storage.js";

/** @typedef {{name: string, series: string, tag?: string, key: string}} Item `series` is the start of its name. */

/** @returns {Item[]} All that anyone has played. */
function playedItems() {
  try {
    return Object.keys(localStorage).flatMap((name) => {
      const [, series, tag, key] = /^(gridpress:[^:]*:)(@\w+:)?(.*)$/.exec(name) ?? [];
      return name.startsWith(SITE_PREFIX) && PERSONAL.test(key) ? { name, series, tag, key } : [];
    });
  } catch {
    return [];
  }
}

/** @type {(name: string) => any} */
function read(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(saved: any) => import("./game.js").Progress | undefined} */
const asGame = (saved) => (typeof saved?.givens === "string" ? readProgress(saved, saved.givens) : undefined);

/** @type {(own: any, anonymous: any) => any} As two devices' copies are joined, so that neither loses a move. */
function joinedGames(own, anonymous) {
  const [ours, theirs, device] = [asGame(own), asGame(anonymous), String(recall("/device"))];
  if (!ours || !theirs) return ours ?? theirs ?? null;
  return withCopy(ours, merge(copyOf(ours, device), copyOf(theirs, device)), device);
}

/** @type {(key: string, own: any, anonymous: any) => any} */
function joined(key, own, anonymous) {
  if (own === null) return anonymous;
  if (key.startsWith("game:")) return joinedGames(own, anonymous);
  if (key === "record") return { ...anonymous, ...own };
  if (Array.isArray(own) && Array.isArray(anonymous)) {
    const nameOf = (/** @type {any} */ item) => item?.id ?? item?.puzzle ?? item;
    return [...anonymous.filter((item) => !own.some((other) => nameOf(other) === nameOf(item))), ...own];
  }
  return anonymous?.savedAt > own.savedAt ? anonymous : own;
}

/**
 * Gives a reader what was played here before they signed in.
 * @param {string} tag
 */
export function giveTo(tag) {
  for (const { name, series, key } of playedItems().filter((item) => !item.tag)) {
    const [value, ownName] = [read(name), series + tag + key];
    localStorage.removeItem(name); // first, so that there is room
    if (key !== "synced") localStorage.setItem(ownName, JSON.stringify(joined(key, read(ownName), value)));
  }
}

/**
 * Keeps of an unfinished game only what the reader wrote, as the server may not have that.
 * @type {(item: Item, saved: any) => void}
 */
function keepMoves({ series, tag, key }, saved) {
  const game = asGame(saved);
  if (!game || game.solved) return;
  const isEmpty = (/** @type {number} */ cell) => game.givens[cell] === ".";
  const digits = game.digits.map((digit, cell) => (isEmpty(cell) ? digit : 0));
  const undo = game.undo.map((change) => change.filter(([cell]) => isEmpty(cell)));
  const [, id, ...fingerprint] = key.split(":");
  const moves = { ...game, givens: "", hinted: "", digits, undo, redo: [] };
  localStorage.setItem(series + tag + movesKey(id, fingerprint.join(":")), JSON.stringify(moves));
}

/**
 * Removes, for all signed readers but one, whatever holds the grid of an issue that this browser never got for free.
 * Their records and moves stay, where no other reader's page looks.
 * @param {string} [keptTag]
 */
export function removePaidGrids(keptTag) {
  const others = playedItems().filter(({ tag, key }) => tag && tag !== keptTag && !key.startsWith("moves:"));
  for (const item of others) {
    const { name, series, key } = item;
    /** @param {unknown} id A daily puzzle's begins with the number of its issue. */
    const isPaid = (id) => {
      const day = /^(\d+)[-/]/.exec(String(id))?.[1];
      return !!day && !localStorage.getItem(`${series}answer:day:${day}`);
    };
    const value = read(name);
    if (key === "synced" || isPaid(key.split(":")[1])) {
      localStorage.removeItem(name); // first, so that there is room
      if (key.startsWith("game:")) keepMoves(item, value);
    } else if (Array.isArray(value)) {
      localStorage.setItem(name, JSON.stringify(value.filter((entry) => !isPaid(entry?.id ?? entry?.puzzle))));
    }
  }
}
