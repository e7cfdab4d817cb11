// The reader's own record.
import { fetchResults, fetchToday } from "./data.js";
import { facts, fill, h, showArticle, table } from "./dom.js";
import { isPlaying, hasPlayer } from "./identity.js";
import { site } from "./site.js";
import { putInRecord, recallRecord, streakAt, streakDays } from "./solves.js";
import { onReplaced, recall, storedKeys } from "./storage.js";
import { clockText, explain, hasText, levelText, t } from "./text.js";

/** @typedef {import("./solves.js").Solve} Solve */

/** Games that the first release saved have no record, nor a level but in their slot's name. */
function recordOldGames() {
  const record = recallRecord();
  for (const key of storedKeys()) {
    const [, id, level] = /^game:(\d+-(?:mini-)?([a-z]+)):[.\d]+$/.exec(key) ?? [];
    const game = id && !record[id] ? recall(key) : undefined;
    if (!game?.solved || !Number.isFinite(game.seconds)) continue;
    const size = Math.sqrt(game.digits?.length);
    putInRecord({ [id]: { kind: "standard", size, level, seconds: game.seconds, aided: game.hints > 0 } });
  }
}

/** @param {Solve} solve */
function hasName({ kind, level }) {
  const kinds = String(kind).split("+");
  return hasText(`level.${level}`) && kinds.every((part) => hasText(`kind.${part}`));
}

/** @param {Solve} solve */
const nameOf = ({ kind, size, level }) => levelText({ variant: kind, size, level });

/**
 * Levels go in the order of the practice page, and those that it lacks last.
 * @param {Solve} solve
 */
function placeOf({ kind, size, level }) {
  const place = site.offers.findIndex(
    (offer) => offer.variant === kind && offer.size === size && offer.level === level,
  );
  return place < 0 ? site.offers.length : place;
}

/** @param {Solve[]} solves */
function typicalAndBest(solves) {
  const times = solves.filter(({ aided }) => !aided).map(({ seconds }) => seconds);
  if (!times.length) return ["–", "–"];
  times.sort((a, b) => a - b);
  const middle = (times.length - 1) / 2;
  return [(times[Math.floor(middle)] + times[Math.ceil(middle)]) / 2, times[0]].map(clockText);
}

/** @param {Solve[]} solves */
function timesByLevel(solves) {
  const named = solves.filter(hasName).sort((a, b) => placeOf(a) - placeOf(b));
  const rows = [...new Set(named.map(nameOf))].map((name) => {
    const alike = named.filter((solve) => nameOf(solve) === name);
    return [name, String(alike.length), ...typicalAndBest(alike)];
  });
  return table([t("fact.level"), t("record.solved"), t("record.median"), t("record.best")], rows);
}

export async function showRecord() {
  recordOldGames();
  const today = (await fetchToday().catch(() => undefined))?.number ?? -1;
  const [news, own] = [h("div", { role: "alert" }), h("div", "prose")];
  /** @type {string[]} The puzzles that the server counts as finished, as it may from another app or an older page. */
  let finished = [];

  function draw() {
    const record = recallRecord();
    const solves = Object.values(record);
    const days = new Set(streakDays());
    const lastDays = [...days].filter((day) => !days.has(day + 1));
    const count = new Set([...Object.keys(record), ...finished]).size;
    fill(
      own,
      facts([
        ["record.solved", String(count)],
        ["done.streak", String(streakAt(today, days) || streakAt(today - 1, days))],
        ["record.longest", String(Math.max(0, ...lastDays.map((day) => streakAt(day, days))))],
      ]),
      solves.length > 0 && timesByLevel(solves),
      h("p", "muted", t(count ? "record.unaided" : "record.none")),
    );
  }
  draw();
  for (const key of ["record", "streak"]) onReplaced(key, draw);
  if (!site.results) return showArticle("record", own);

  const [{ sync }, { privacySection }] = await Promise.all([import("./sync.js"), import("./privacy.js")]);
  async function load() {
    const failure = await sync();
    if (failure || !isPlaying() || !hasPlayer()) return failure;
    const { results } = await fetchResults().catch(() => ({ results: [] }));
    finished = results.filter(({ series }) => series === site.series).map(({ day, slot }) => `${day}-${slot}`);
    draw();
    return undefined;
  }
  const circles = h("p", "", h("a", { className: "button primary", href: "circles" }, t("nav.circles")));
  showArticle("record", news, own, circles, privacySection(news, load));
  load().then((failure) => {
    if (failure && !news.firstChild) fill(news, h("p", { id: "unsynced", className: "notice" }, explain(failure)));
  });
}
