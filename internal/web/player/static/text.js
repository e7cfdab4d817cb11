// All words come from a catalogue. Its first part has what the solving screen says, and the rest loads when needed.
import { fetchWords, Refusal } from "./data.js";
import { site } from "./site.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Catalogue
 * @property {Record<string, string>} text
 * @property {string} dir The direction of its writing.
 * @property {Record<string, string>} forms For each pair "A/B", the last characters of a value after which A is right.
 */

const wishes = [
  new URLSearchParams(location.search).get("lang"),
  recall("language"),
  site.language,
  ...navigator.languages,
];
const wished = wishes.map(matchLanguage).find(Boolean) ?? site.fallback;
// With no connection, only a language that was loaded before is there.
const [loaded, catalogue] = await loadWords(wished).catch(() =>
  loadWords(matchLanguage(recall("loaded-language")) ?? site.fallback).catch(() => loadWords(site.fallback)),
);
export const language = loaded;
export const direction = catalogue.dir;
remember("loaded-language", language);
// The browser's own variety of the language, such as en-GB, orders dates as the reader expects.
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

const plurals = new Intl.PluralRules(language);

let hasAllWords = false;

/** @type {(tag: string) => Promise<[string, Catalogue]>} */
async function loadWords(tag) {
  return [tag, await fetchWords(tag)];
}

/**
 * The site's tag that suits a wish: the same, or else the first in its language and script, as pt-BR is for pt.
 * @param {string | null | undefined} wish
 */
function matchLanguage(wish) {
  const tags = Object.keys(site.languages).sort();
  const written = (/** @type {string} */ tag) => {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  };
  if (!wish) return undefined;
  try {
    return (
      tags.find((tag) => tag.toLowerCase() === wish.toLowerCase()) ?? tags.find((tag) => written(tag) === written(wish))
    );
  } catch {
    return undefined; // it is no tag
  }
}

/**
 * Gives a module that is imported on demand, once the rest of the catalogue is there for it.
 * @template Module
 * @param {Promise<Module>} importing
 */
export async function withAllWords(importing) {
  const [module, rest] = await Promise.all([importing, hasAllWords ? undefined : fetchWords(language, "rest")]).catch(
    () => Promise.reject(new Refusal("load")),
  );
  Object.assign(catalogue.text, rest?.text);
  hasAllWords = true;
  return module;
}

/**
 * Words a message. {name} is a value, and {name:A/B} is a value with the ending that suits it.
 * {name, plural, one {# cell} other {# cells}} chooses by a number.
 * @type {(key: string, values?: Record<string, string | number>) => string}
 */
export function t(key, values = {}) {
  if (!(key in catalogue.text)) throw new Error(`the catalogue lacks ${key}`);
  const text = catalogue.text[key].replace(/\{(\w+), *plural,((?: *=?\w+ *\{[^{}]*\})+) *\}/g, (_, name, cases) =>
    choosePlural(cases, Number(values[name])),
  );
  return text.replace(/\{(\w+)(?::(.+?))?\}/g, (_, name, pair) => {
    // Other numbers, such as an issue's, are never grouped.
    const value = ["count", "solvers"].includes(name) ? numberText(Number(values[name])) : String(values[name]);
    return pair ? value + pair.split("/")[catalogue.forms[pair].includes(value.slice(-1)) ? 0 : 1] : value;
  });
}

/** @type {(cases: string, count: number) => string} */
function choosePlural(cases, count) {
  const words = Object.fromEntries([...cases.matchAll(/(=?\w+) *\{(.*?)\}/gs)].map((match) => match.slice(1)));
  return (words[`=${count}`] ?? words[plurals.select(count)] ?? words.other).replaceAll("#", numberText(count));
}

/** @type {(items: (string | number)[], key?: string) => string} */
export function list(items, key = "list.and") {
  return items.length < 2
    ? items.join("")
    : t(key, { first: items.slice(0, -1).join(t("list.comma")), last: items[items.length - 1] });
}

/** @type {(...parts: (string | false | undefined)[]) => string} */
export const sentences = (...parts) => parts.filter(Boolean).join(t("list.sentences"));

/**
 * Sets facts side by side, as in a dateline.
 * @type {(...parts: (string | false | undefined)[]) => string}
 */
export const dotted = (...parts) => parts.filter(Boolean).join(t("list.dot"));

/** @type {(error: unknown) => string} */
export function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  const key = `error.${error.reason}`;
  return t(hasText(key) ? key : "error.request");
}

/** @type {(date: string, options: Intl.DateTimeFormatOptions) => string} */
export const dateText = (date, options) => new Date(date).toLocaleDateString(locale, { ...options, timeZone: "UTC" });

/** @param {string} instant */
export const instantText = (instant) =>
  new Date(instant).toLocaleString(locale, {
    weekday: "long",
    month: "long",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/** @type {(value: number, decimals?: number) => string} */
export const numberText = (value, decimals = 0) =>
  value.toLocaleString(locale, { minimumFractionDigits: decimals, maximumFractionDigits: 1 });

/** @param {number} seconds */
export function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(rest)}`;
}

/** @param {string} variant */
export const kindText = (variant) =>
  variant
    .split("+")
    .map((kind) => t(`kind.${kind}`))
    .join(" + ");

/** @param {string} variant */
export const ruleText = (variant) =>
  variant === "standard" ? "" : sentences(...variant.split("+").map((kind) => t(`rule.${kind}`)));

/** @param {{size: number, level?: string, variant?: string}} puzzle */
export function levelText({ size, level, variant = "standard" }) {
  const plain = t(`level.${level}`);
  const sized = size === 9 ? plain : t(size === 4 ? "level.tiny" : "level.mini", { level: plain });
  return variant === "standard" ? sized : t("level.variant", { kind: kindText(variant), level: sized });
}

/** @param {string} key */
export const hasText = (key) => key in catalogue.text;

/**
 * A label that only names the level or the kind is translated. A publisher's own stays as it is.
 * @param {import("./site.js").DayPuzzle} puzzle
 */
export function labelText({ label, size, variant }) {
  const [, mini, level] = /^(mini[ -])?([a-z]+)$/.exec(label.toLowerCase()) ?? [];
  if (level === variant && !mini && variant !== "standard") return kindText(variant);
  const isLevel = hasText(`level.${level}`) && !["beyond", "mini", "tiny", "variant"].includes(level);
  return isLevel ? levelText({ size: mini ? Math.max(size, 6) : 9, level }) : label;
}

/** @param {import("../../board/board.js").Cell} cell */
export const cellName = ({ row, col }) => t("name.cell", { row, col });

/** @param {import("../../board/board.js").House} house */
export const houseName = ({ kind, number }) => t(`name.${kind}`, { number });
