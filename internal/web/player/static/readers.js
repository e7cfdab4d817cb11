// What becomes of the browser's storage, in every series, when a reader signs in or out.
import { PERSONAL, SITE_PREFIX } from "./storage.js";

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

/** @type {(key: string, own: any, anonymous: any) => any} */
function joined(key, own, anonymous) {
  if (own === null) return anonymous;
  if (key === "record") return { ...anonymous, ...own };
  if (Array.isArray(own) && Array.isArray(anonymous)) {
    const nameOf = (/** @type {any} */ item) => item?.id ?? item?.puzzle ?? item;
    return [...anonymous.filter((item) => !own.some((other) => nameOf(other) === nameOf(item))), ...own];
  }
  return anonymous?.savedAt > own.savedAt && !own.solved ? anonymous : own;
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
 * Removes, for all signed readers but one, whatever holds the grid of an issue that this browser never got for free.
 * Their records stay, where no other reader's page looks.
 * @param {string} [keptTag]
 */
export function removePaidGames(keptTag) {
  for (const { name, series, key } of playedItems().filter(({ tag }) => tag && tag !== keptTag)) {
    /** @param {unknown} id A daily puzzle's begins with the number of its issue. */
    const isPaid = (id) => {
      const day = /^(\d+)[-/]/.exec(String(id))?.[1];
      return !!day && !localStorage.getItem(`${series}answer:day:${day}`);
    };
    const value = read(name);
    if (key === "synced" || isPaid(key.split(":")[1])) localStorage.removeItem(name);
    else if (Array.isArray(value)) {
      localStorage.setItem(name, JSON.stringify(value.filter((item) => !isPaid(item?.id ?? item?.puzzle))));
    }
  }
}
