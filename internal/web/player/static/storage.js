// What the browser remembers. Where it refuses to, as in some frames, memory serves until the page closes.
// A test-solve never touches storage, which the public site may share.
import { Refusal, site } from "./site.js";

const prefixOf = (/** @type {string} */ path) => `gridpress:${new URL(path, document.baseURI).pathname}:`;
const PREFIX = prefixOf("./");
/** A key that begins with a slash is shared by all the publisher's series. */
const nameOf = (/** @type {string} */ key) => (key.startsWith("/") ? prefixOf(site.root) : PREFIX) + key;
const MOST_ANSWERS = 60;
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

/**
 * @typedef {{kind: string, size: number, level: string, seconds: number, aided: boolean}} Solve
 * @returns {Record<string, Solve>} The first solve of each puzzle, by its id.
 */
export function recallRecord() {
  return Object.fromEntries(
    Object.entries({ ...recall("record") }).filter(([, solve]) => Number.isFinite(solve?.seconds)),
  );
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

/**
 * Keeps what the server last said, and gives that while it cannot be reached.
 * @type {(key: string, asking: Promise<any>) => Promise<any>}
 */
export async function orLastAnswer(key, asking) {
  try {
    const answer = await asking;
    remember(`answer:${key}`, { answer, savedAt: Date.now() });
    const kept = storedKeys().filter((other) => other.startsWith("answer:"));
    if (kept.length > MOST_ANSWERS)
      localStorage.removeItem(nameOf(kept.reduce((a, b) => (recall(a)?.savedAt > recall(b)?.savedAt ? b : a))));
    return answer;
  } catch (error) {
    return (
      (error instanceof Refusal && error.reason === "down" && recall(`answer:${key}`)?.answer) || Promise.reject(error)
    );
  }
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

/** @type {(key: string, listener: () => void) => void} */
export function onOtherTab(key, listener) {
  if (site.preview) return;
  addEventListener("storage", (event) => event.key === nameOf(key) && listener());
  // A page that Back brings out of the browser's cache may have slept through such events.
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/** @param {number} day */
export function addToStreak(day) {
  remember("streak", [...new Set([...recallList("streak"), day])]);
}

/**
 * Counts the days in a row, up to this one, on which the reader solved a puzzle of the day.
 * @param {number} day
 */
export function streakAt(day) {
  const days = new Set(recallList("streak"));
  let length = 0;
  while (days.has(day - length)) length++;
  return length;
}
