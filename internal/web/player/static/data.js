// All that the player fetches. No other script knows a route or sends a token.
import { plainPicture } from "../../board/board.js";
import { becomePlayer, isPlaying, playerTag, playerToken, reader, stopPlaying } from "./identity.js";
import { fingerprint, hash, readersDate, site } from "./site.js";
import { keepAnswer, recallAnswer } from "./storage.js";

/**
 * @typedef {import("./site.js").Day} Day
 * @typedef {import("./site.js").DayPuzzle} DayPuzzle
 * @typedef {import("./site.js").Puzzle} Puzzle
 * @typedef {import("./site.js").Making} Making
 * @typedef {import("../../board/board.js").Picture} Picture
 * @typedef {{day?: string, slot?: string, revision?: number, code?: string, givens: string, rules?: object}} About
 *   Names a puzzle.
 * @typedef {{method?: string, token?: string, keepalive?: boolean}} Sending
 */

/** A request that failed. The catalogues word it as "error." and its reason. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {{status?: number, detail?: string, values?: Record<string, string>}} [problem] Its detail is in English.
   */
  constructor(reason, problem = {}) {
    super(problem.detail ?? reason);
    this.reason = reason;
    this.problem = problem;
  }
}

/** @type {(error: unknown, ...reasons: string[]) => boolean} */
export const isRefusal = (error, ...reasons) => error instanceof Refusal && reasons.includes(error.reason);

/** @param {unknown} error */
export const isClosed = (error) => isRefusal(error, "closed", "bad-token");

/**
 * For a refusal that gives no reason, as the API's and a proxy's do not.
 * @type {Record<number, string>}
 */
const REASONS = { 404: "missing", 413: "large", 429: "busy" };
const API = `${site.root}api/v1`;
const TIMEOUT_MS = 10_000;
const MAX_TRIES = 4;
/** How long a kept answer waits for a fresh one. A page with no name is the worker's, which has waited already. */
const PATIENCE_MS = site.page ? 2000 : 500;

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * A file may be packed. Some hosts say so in a header, and then the browser has unpacked it already.
 * @type {(response: Response, path: string) => Promise<any>}
 */
async function readJSON(response, path) {
  if (!path.endsWith(".gz")) return response.json();
  const body = await response.blob();
  const isPacked = new Uint8Array(await body.slice(0, 1).arrayBuffer())[0] === 0x1f;
  return new Response(isPacked ? body.stream().pipeThrough(new DecompressionStream("gzip")) : body).json();
}

/**
 * Fetches JSON; with a body, by POST. It tries again a few times if the server is busy.
 * @type {(path: string, body?: object, how?: Sending) => Promise<any>}
 */
async function ask(path, body, { method = body ? "POST" : "GET", token, keepalive } = {}) {
  /** @type {RequestInit} */
  const options = {
    method,
    keepalive,
    body: JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    cache: path.startsWith(site.days) ? "no-cache" : "default", // else a reload could bring back a puzzle since corrected
  };
  for (let tries = 1; ; tries++) {
    const response = await fetch(path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
    const answer = response && (await readJSON(response, path).catch(() => null));
    if (response?.ok && answer) return answer;
    if (response?.status !== 429 || tries === MAX_TRIES)
      throw new Refusal(answer?.reason ?? REASONS[response?.status ?? 0] ?? "down", answer ?? {});
    await sleep(tries * (300 + Math.random() * 400));
  }
}

/**
 * Asks with the signed reader's token, and once more with a new one if that is refused.
 * @type {typeof ask}
 */
async function askAsReader(path, body, how) {
  const token = await reader.token?.();
  try {
    return await ask(path, body, { ...how, token });
  } catch (error) {
    const fresh = isRefusal(error, "bad-token") && (await reader.token?.(token));
    if (!fresh || fresh === token) throw error;
    return ask(path, body, { ...how, token: fresh });
  }
}

/** The answers that only a subscriber gets. The browser keeps none of them. */
const paid = new WeakSet();

/** @param {object} answer */
export const isPaid = (answer) => paid.has(answer);

/**
 * For what may be of a closed issue. It asks as anyone first, so that caches have the free ones.
 * @type {typeof ask}
 */
async function askOfIssue(path, body) {
  try {
    return await ask(path, body);
  } catch (error) {
    if (!reader.tag || !isRefusal(error, "closed")) throw error;
    const answer = await askAsReader(path, body);
    paid.add(answer);
    return answer;
  }
}

/**
 * For an answer that never changes: it is asked for once, and then opens with no connection.
 * @type {(key: string, path: string, body?: object) => Promise<any>}
 */
async function askOnce(key, path, body) {
  const answer = recallAnswer(key) ?? (await askOfIssue(path, body));
  if (!isPaid(answer)) keepAnswer(key, answer);
  return answer;
}

/** @type {(day: string | number) => string} */
const dayPath = (day) => `${site.days}/${day}${site.files ? ".json" : ""}`;

/**
 * A file that is named for a puzzle's revision is gone once the puzzle is corrected.
 * @param {unknown} error
 */
const asCorrected = (error) =>
  Promise.reject(site.files && isRefusal(error, "missing") ? new Refusal("corrected") : error);

// Words and days.

/** @type {(language: string, part?: string) => Promise<import("./text.js").Catalogue>} */
export const fetchWords = (language, part) => ask(`${site.assets}lang/${part ? `${part}/` : ""}${language}.json`);

/** @type {(day: Day, puzzle: DayPuzzle) => Promise<Picture>} */
export async function fetchPicture(day, puzzle) {
  const path = site.files
    ? `days/${day.number}/${puzzle.slot}/board-${puzzle.revision}.json`
    : `player/pictures/${day.number}/${puzzle.slot}/${puzzle.revision}`;
  if (!puzzle.rules) return plainPicture(puzzle);
  // After a database is reset, the same path has another puzzle.
  return askOnce(`${path}:${hash(fingerprint(puzzle))}`, path).catch((error) =>
    day.closed && isClosed(error)
      ? ask("player/picture", { givens: puzzle.givens, rules: puzzle.rules })
      : asCorrected(error),
  );
}

/**
 * A day takes the place of its older copy only with all its pictures, or a corrected killer could not open offline.
 * @type {(key: string, day: Day) => Promise<void>}
 */
async function keepDay(key, day) {
  if (isPaid(day)) return;
  const pictures = await Promise.allSettled(day.puzzles.map((puzzle) => fetchPicture(day, puzzle)));
  const whole = pictures.every(({ status }) => status === "fulfilled");
  for (const name of new Set([key, `day:${day.number}`])) {
    if (whole || recallAnswer(name)?.number !== day.number) keepAnswer(name, day);
  }
}

/**
 * Gives the browser's copy of a day, marked as kept, if the server fails or is slow.
 * @type {(key: string, asking: Promise<Day>, fresh?: boolean) => Promise<Day>}
 */
function orKeptDay(key, asking, fresh) {
  asking.then((day) => keepDay(key, day)).catch(() => {}); // the caller hears of a failure
  const copy = recallAnswer(key);
  if (fresh || !Array.isArray(copy?.puzzles)) return asking;
  const kept = { ...copy, kept: true };
  return Promise.race([
    asking.catch((error) => (isRefusal(error, "down") ? kept : Promise.reject(error))),
    sleep(PATIENCE_MS).then(() => kept),
  ]);
}

/**
 * With `fresh`, the browser's copy will not do.
 * @type {(day: string | number, how?: {fresh?: boolean}) => Promise<Day>}
 */
export const fetchDay = (day, { fresh } = {}) => orKeptDay(`day:${day}`, askOfIssue(dayPath(day)), fresh);

/**
 * For a day that is known to have been corrected: the address is one that no proxy holds.
 * @type {(day: Day, puzzle: DayPuzzle) => Promise<Day>}
 */
export function fetchCorrectedDay({ number }, { id, revision }) {
  return orKeptDay(`day:${number}`, askOfIssue(`${dayPath(number)}?after=${id}.${revision}`), true);
}

/**
 * The latest day; if the publisher wants that, the latest that is not past the reader's own date.
 * @type {(how?: {fresh?: boolean}) => Promise<Day>}
 */
export function fetchToday({ fresh } = {}) {
  return orKeptDay("today", site.local_today ? askLocalToday() : askOfIssue(dayPath("today")), fresh);
}

/** @returns {Promise<Day>} */
async function askLocalToday() {
  const path = dayPath("today");
  if (site.files) {
    const latest = await ask(path);
    if (latest.date <= readersDate()) return latest;
    const { days } = await fetchDays({ to: readersDate(), limit: 1 });
    return days[0] ?? Promise.reject(new Refusal("missing"));
  }
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
  const unknownZone = (/** @type {Refusal} */ error) =>
    error.problem.status === 400 ? askOfIssue(path) : Promise.reject(error);
  return askOfIssue(`${path}?tz=${zone}`).catch(unknownZone);
}

/** @type {typeof fetchDays} */
async function fetchDaysByIndex({ limit, before = Infinity, to = Infinity }) {
  /** @type {{days: {number: number, date: string}[]}} */
  const index = await ask(`${site.days}/index.json`);
  const chosen = index.days
    .filter(({ number, date }) => number < before && (typeof to === "number" ? number <= to : date <= to))
    .reverse();
  const days = await Promise.all(chosen.slice(0, limit).map(({ number }) => ask(dayPath(number))));
  return { days, next_before: chosen.length > limit ? chosen[limit - 1].number : null };
}

/**
 * Days, newest first.
 * @type {(range: {limit: number, before?: number, to?: number | string}) => Promise<{days: Day[], next_before: number | null}>}
 */
export function fetchDays(range) {
  if (site.files) return fetchDaysByIndex(range);
  const given = Object.entries(range).filter(([, value]) => value !== undefined);
  return askAsReader(`${site.days}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`);
}

/** @type {() => Promise<{series: {name: string, title: string, has_player?: boolean}[]}>} */
export const fetchSeries = () => ask(site.files ? `${site.root}series.json` : `${API}/series`);

// What the engine works out.

/** @type {(about: About, position: string, lang: string) => Promise<import("./hint.js").Answer>} */
export function fetchHint({ day, slot, code, givens, rules }, grid, lang) {
  const id = day && `${day}-${slot}`;
  const [path, puzzle] = [`${API}/hint?lang=${lang}`, { series: site.series, code, givens, rules, grid }];
  // A game whose issue has closed since it was begun gets hints as any pasted puzzle does.
  return askOfIssue(path, { ...puzzle, id }).catch((error) =>
    isClosed(error) ? ask(path, puzzle) : Promise.reject(error),
  );
}

/** @type {(about: About, lang: string) => Promise<import("./walkthrough.js").Entry[]>} */
export async function fetchWalkthrough({ day, slot, revision }, lang) {
  const path = site.files
    ? `days/${day}/${slot}/walkthrough-${revision}-${lang}.json.gz`
    : `${site.days}/${day}/${slot}/walkthrough?lang=${lang}`;
  const answer = await askOfIssue(path).catch(asCorrected);
  if (answer.revision !== revision) throw new Refusal("corrected");
  return answer.walkthrough;
}

/** @type {(about: About, position: string) => Promise<{marks: number[]}>} */
export const fetchNotes = (about, position) => ask("player/notes", { ...about, position });

/** @type {(about: About) => Promise<{making?: Making}>} */
export const fetchMaking = (about) => askOfIssue("player/making", about);

/** @type {(about: About) => Promise<import("./replay.js").Replay>} */
export const fetchReplay = (about) => askOfIssue("player/replay", about);

/** @type {(code: string) => Promise<{puzzle: Puzzle & {code: string}, making: Making, picture: Picture}>} */
export const fetchPractice = (code) => askOnce(`code:${code.toUpperCase()}`, "player/practice", { code });

/** @type {(text: string) => Promise<import("./check.js").Verdict>} */
export const fetchVerdict = (text) => ask("player/check", { text });

/** @type {(key: string, text: string) => Promise<import("./check.js").Verdict>} */
export const fetchPasted = (key, text) => askOnce(`pasted:${key}`, "player/check", { text });

/** @type {(language: string) => Promise<import("./learn.js").Lesson[]>} */
export const fetchLessons = (language) =>
  ask(site.files ? `lessons/${language}.json` : `player/lessons?lang=${language}`);

// The reader's own results. A `puzzle` is a day and a slot, as in a path.

/** @type {Promise<void> | undefined} */
let enrolling;

async function enrol() {
  const { token } = await ask(`${API}/players`, {});
  if (!playerToken()) becomePlayer(token); // another tab may have been quicker
}

/**
 * Asks as the player, who is made at the first need. One whom the server no longer knows is never replaced unasked.
 * @type {(path: string, body?: object, how?: Sending) => Promise<any>}
 */
async function askAsPlayer(path, body, how) {
  if (!isPlaying()) throw new Refusal("not-playing");
  if (!reader.tag && !playerToken()) {
    enrolling ??= enrol().finally(() => (enrolling = undefined));
    await enrolling;
  }
  const tag = playerTag();
  try {
    return await (reader.tag ? askAsReader(path, body, how) : ask(path, body, { ...how, token: playerToken() }));
  } catch (error) {
    if (isRefusal(error, "token") && tag === playerTag()) stopPlaying("unknown");
    throw error;
  }
}

/**
 * The day of a puzzle that the player has begun, with that puzzle alone, even if it has closed since.
 * @type {(puzzle: string) => Promise<Day>}
 */
export const fetchBegun = (puzzle) => askAsPlayer(`${site.days}/${puzzle}/game`);

/** @type {(puzzle: string) => Promise<void>} */
export const sendStart = (puzzle) => askAsPlayer(`${site.days}/${puzzle}/start`, {});

/** @type {(puzzle: string, finish: object) => Promise<import("./standing.js").Standing>} */
export const sendFinish = (puzzle, finish) => askAsPlayer(`${site.days}/${puzzle}/finish`, finish, { keepalive: true });

/** @type {(puzzle: string) => Promise<import("./standing.js").Standing>} */
export const fetchStanding = (puzzle) => askAsPlayer(`${site.days}/${puzzle}/standing`);

/** @type {() => Promise<{results: {series: string, day: number, slot: string}[]}>} */
export const fetchResults = () => askAsPlayer(`${API}/players/me/results`);

/** @type {(since: number, saves: import("./sync.js").Save[]) => Promise<import("./sync.js").Exchange>} */
export function exchangeSaves(since, saves) {
  return askAsPlayer(`${API}/series/${site.series}/saves`, { since, saves }, { keepalive: true });
}

/**
 * Fails unless the server knows a token.
 * @type {(token: string) => Promise<void>}
 */
export const checkToken = (token) => ask(`${API}/circles`, undefined, { token });

/**
 * Joins this browser's player to the one of a token.
 * @type {(token: string) => Promise<void>}
 */
export const mergeInto = (token) => ask(`${API}/players/me/merge`, { token: playerToken() }, { token });

/** @type {() => Promise<void>} Joins this browser's player to the signed reader. */
export const mergeIntoReader = () => askAsPlayer(`${API}/players/me/merge`, { token: playerToken() });

/** @type {() => Promise<void>} */
export const erasePlayer = () => askAsPlayer(`${API}/players/me`, undefined, { method: "DELETE" });

/** @type {(day?: number) => Promise<{circles: import("./circles.js").Circle[]}>} */
export function fetchCircles(day) {
  return askAsPlayer(`${API}/circles${day === undefined ? "" : `?series=${site.series}&day=${day}`}`);
}

/** @type {(invite: string) => Promise<{name: string}>} */
export const fetchInvitation = (invite) => ask(`${API}/circles/invitation`, { invite });

/** @type {(name: string, member: string) => Promise<void>} */
export const makeCircle = (name, member) => askAsPlayer(`${API}/circles`, { name, member });

/** @type {(invite: string, member: string) => Promise<void>} */
export const joinCircle = (invite, member) => askAsPlayer(`${API}/circles/join`, { invite, member });

/** @type {(circle: string, member: number) => Promise<void>} */
export function removeMember(circle, member) {
  return askAsPlayer(`${API}/circles/${circle}/members/${member}`, undefined, { method: "DELETE" });
}
