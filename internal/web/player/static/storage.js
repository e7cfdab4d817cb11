// What the browser remembers. Where it refuses to, as in some frames, memory serves until the page closes.
// A test-solve never touches storage, which the public site may share.
import { site } from "./site.js";

const prefixOf = (/** @type {string} */ path) => `gridpress:${new URL(path, document.baseURI).pathname}:`;
const PREFIX = prefixOf("./");
/** The keys of what a reader has played. One who is signed in has their own, after their tag. */
export const PERSONAL = /^(game:|moves:|begun:|(record|streak|recent|outbox|synced|\/erased|\/resumed)$)/;
/** All the names of the publisher's series begin so. */
export const SITE_PREFIX = prefixOf(site.root).slice(0, -1);
let readerTag = "";

/** @param {string} tag */
export const useReader = (tag) => (readerTag = tag);

/**
 * A key that begins with a slash is shared by all the publisher's series.
 * @param {string} key
 */
const nameOf = (key) =>
  (key.startsWith("/") ? prefixOf(site.root) : PREFIX) + (PERSONAL.test(key) ? readerTag : "") + key;
const MAX_ANSWERS = 60;
/** @type {Map<string, string>} */
const unsaved = new Map();
const OLD_MS = 30 * 24 * 3_600_000;
let swept = false;

/** @type {(key: string) => any} */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? (site.preview ? null : localStorage.getItem(nameOf(key))) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string) => any[]} */
export function recallList(key) {
  const items = recall(key);
  return Array.isArray(items) ? items.filter((item) => item !== null) : [];
}

/** Whether all that was remembered will outlast the page. */
export function canSave() {
  remember("probe", 1);
  return !unsaved.size;
}

/** The keys that storage holds for this series. */
export function storedKeys() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @type {(key: string) => any} */
export const recallAnswer = (key) => recall(`answer:${key}`)?.answer;

/**
 * Keeps what the server said, for when it cannot be reached. The oldest answers make room.
 * @type {(key: string, answer: unknown) => void}
 */
export function keepAnswer(key, answer) {
  remember(`answer:${key}`, { answer, savedAt: Date.now() });
  const kept = storedKeys().filter((other) => other.startsWith("answer:"));
  if (kept.length <= MAX_ANSWERS) return;
  const oldest = kept.reduce((a, b) => (recall(a)?.savedAt > recall(b)?.savedAt ? b : a));
  localStorage.removeItem(nameOf(oldest));
}

// When storage is full, old games make room: those whose savedAt is long past.
function sweep() {
  swept = true;
  for (const key of storedKeys()) {
    if (recall(key)?.savedAt < Date.now() - OLD_MS) localStorage.removeItem(nameOf(key));
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  const text = JSON.stringify(value);
  unsaved.set(key, text);
  if (site.preview) return;
  try {
    try {
      localStorage.setItem(nameOf(key), text);
    } catch {
      if (!swept) sweep();
      localStorage.setItem(nameOf(key), text);
    }
    unsaved.delete(key);
  } catch {
    // It stays in memory.
  }
}

const replacements = new EventTarget();

/**
 * Remembers a value, and tells this page's listeners as another tab's write would.
 * @type {(key: string, value: unknown) => void}
 */
export function replace(key, value) {
  remember(key, value);
  replacements.dispatchEvent(new Event(key));
}

/**
 * Hears of a value that another tab has written, or that `replace` has.
 * @type {(key: string, listener: () => void) => void}
 */
export function onReplaced(key, listener) {
  replacements.addEventListener(key, listener);
  if (site.preview) return;
  addEventListener("storage", (event) => event.key === nameOf(key) && listener());
  // A page that Back brings out of the browser's cache may have slept through such events.
  addEventListener("pageshow", (event) => event.persisted && listener());
}
