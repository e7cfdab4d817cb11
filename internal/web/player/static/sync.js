// Keeps this browser's record and games in step with the server's, and sends finishes. No failure here stops a game:
// what is still owed follows from what storage holds, and goes at the next try.
import { exchangeSaves, isRefusal, mergeIntoReader, Refusal, sendFinish } from "./data.js";
import { gameKey, newProgress, readProgress, recallGame } from "./game.js";
import { forgetToken, hasPlayer, isPlaying, onPlayerChange, playerTag, playerToken, reader } from "./identity.js";
import { copyOf, isCopy, merge, withCopy } from "./merge.js";
import { addToRecent, addToStreak, isRecent, putInRecord, recallRecord, recentGames, streakDays } from "./solves.js";
import { canSave, onReplaced, recall, recallList, remember, replace } from "./storage.js";

/**
 * @typedef {{key: string, version: number, value: any}} Save In a request, `version` is the one that it replaces.
 * @typedef {{saved: Record<string, number>, changed: Save[], version: number, more: boolean}} Exchange
 *
 * @typedef {object} Known What the server is known to have.
 * @property {string} [player]
 * @property {number} since
 * @property {Record<string, number>} facts Solves and days of the streak, which never change.
 * @property {Record<string, {version: number, text: string}>} games
 */

const MAX_SAVES = 100;
/** In characters: under the server's limits, and under the browser's for a request that outlasts its page. */
const [MAX_SAVE, MAX_BATCH] = [7000, 20_000];
const MAX_ROUNDS = 300;
const EVERY_MS = 60_000;

if (typeof recall("/device") !== "string") remember("/device", `d${Math.random().toString(36).slice(2, 8)}`);
/** @type {string} */
const device = recall("/device");

/** @returns {Known} */
function recallKnown() {
  const known = recall("synced");
  if (known?.player !== playerTag() || !Number.isInteger(known?.since)) {
    return { player: playerTag(), since: 0, facts: {}, games: {} };
  }
  return { ...known, facts: { ...known.facts }, games: { ...known.games } };
}

/** @type {(game: import("./solves.js").Recent) => string} */
const givensOf = ({ givens }) => givens.split(":")[0];

/** @type {(known: Known) => Save[]} */
function unsent({ facts, games }) {
  const played = recentGames().flatMap((about) => {
    const key = gameKey(about.id, about.givens);
    const state = readProgress(recall(key), givensOf(about));
    const copy = state && copyOf(state, device);
    if (!copy || JSON.stringify(copy) === games[key]?.text) return [];
    return { key, version: games[key]?.version ?? 0, value: { about, copy } };
  });
  const solved = [
    ...streakDays().map((day) => ({ key: `streak:${day}`, version: 0, value: {} })),
    ...Object.entries(recallRecord()).map(([id, value]) => ({ key: `solve:${id}`, version: 0, value })),
  ];
  return [...played, ...solved.filter(({ key }) => !facts[key])];
}

/** @param {Save[]} saves */
function firstBatch(saves) {
  const batch = [];
  let room = MAX_BATCH;
  for (const save of saves) {
    const { length } = JSON.stringify(save);
    if (length > MAX_SAVE) continue; // a pasted puzzle with very many rules stays on this device
    if (length > room || batch.length === MAX_SAVES) break;
    room -= length;
    batch.push(save);
  }
  return batch;
}

/** @param {Save} save */
function takeGame({ key, value: { about, copy } }) {
  if (!isRecent(about) || key !== gameKey(about.id, about.givens) || !isCopy(copy, givensOf(about).length)) return;
  const state = readProgress(recallGame(about.id, about.givens), givensOf(about)) ?? newProgress(givensOf(about));
  const merged = withCopy(state, merge(copyOf(state, device), copy), device);
  if (!readProgress(merged, state.givens)) return;
  replace(key, { ...merged, savedAt: Date.now() });
  addToRecent(about);
}

/** @type {(saves: Save[], kind: string) => [string, any][]} */
const ofKind = (saves, kind) =>
  saves.filter(({ key }) => key.startsWith(kind)).map(({ key, value }) => [key.slice(kind.length), value]);

/** Sends one batch and takes what is new. It reports whether to go on. */
async function exchange() {
  const before = recallKnown();
  const batch = firstBatch(unsent(before));
  if (!hasPlayer() && !recentGames().length) return false; // a visitor who only looks is no player
  const answer = await exchangeSaves(before.since, batch);
  if (before.player && before.player !== playerTag()) return true;

  const known = recallKnown();
  /** @type {(save: Save) => void} */
  const note = ({ key, version, value }) => {
    if (key.startsWith("game:")) known.games[key] = { version, text: JSON.stringify(value.copy) };
    else known.facts[key] = 1;
  };
  for (const save of batch) {
    if (save.key in answer.saved) note({ ...save, version: answer.saved[save.key] });
  }
  answer.changed.forEach(note);
  // Of two solves of one puzzle, the first to reach the server counts.
  const [solves, days] = [ofKind(answer.changed, "solve:"), ofKind(answer.changed, "streak:")];
  if (solves.length) putInRecord(Object.fromEntries(solves));
  if (days.length) addToStreak(days.map(([day]) => Number(day)));
  answer.changed.filter(({ key }) => key.startsWith("game:")).forEach(takeGame);
  // A game that storage has dropped is forgotten here too, so that the server's copy is merged and not replaced.
  const recent = new Set(recentGames().map(({ id, givens }) => gameKey(id, givens)));
  const games = Object.fromEntries(Object.entries(known.games).filter(([key]) => recent.has(key) && recall(key)));
  remember("synced", { ...known, games, since: answer.version });

  // A game whose clock runs is never done with, so only a merge or a backlog is a reason to go on.
  const taken = new Set(answer.changed.map(({ key }) => key));
  const sent = new Set(batch.map(({ key }) => key));
  return answer.more || firstBatch(unsent(recallKnown())).some(({ key }) => taken.has(key) || !sent.has(key));
}

/** A finish that the server refuses is dropped, and one that does not reach it stays. */
async function sendFinishes() {
  for (const { puzzle, finish, record } of recallList("outbox")) {
    try {
      const { seconds, hints, standing } = await sendFinish(puzzle, finish);
      const solve = recallRecord()[record];
      // The server's is the one that friends see, and may be from another device.
      if (solve) putInRecord({ [record]: { ...solve, seconds, hints, aided: solve.aided || standing === "aided" } });
    } catch (error) {
      const isFinal = error instanceof Refusal && [400, 404, 422].includes(error.problem.status ?? 0);
      if (!isFinal && !isRefusal(error, "closed")) throw error;
    }
    const left = recallList("outbox").filter((waiting) => waiting.puzzle !== puzzle);
    replace("outbox", left);
  }
}

async function sendAndTake() {
  if (!isPlaying()) return;
  if (reader.tag && playerToken()) {
    // If the two are in too many circles to be joined, their games are still sent from here.
    await mergeIntoReader().then(forgetToken, (error) => isRefusal(error, "full") || Promise.reject(error));
  }
  await sendFinishes();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    if (!(await exchange())) return;
  }
}

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Brings both sides up to date, after any run that is under way.
 * @returns {Promise<Refusal | undefined>} Why it could not.
 */
export function sync() {
  const run = last.then(sendAndTake).then(
    () => undefined,
    (error) => (error instanceof Refusal ? error : Promise.reject(error)),
  );
  last = run.catch(() => {});
  return run;
}

export function keepInStep() {
  let timer = 0;
  const soon = () => {
    timer ||= setTimeout(
      () => {
        timer = 0;
        sync();
      },
      canSave() ? 10_000 : 500, // with no storage, the server's copy is the only one
    );
  };
  // What waited from before an erasure is not sent after it.
  const dropIfStopped = () => isPlaying() || remember("outbox", []);
  onPlayerChange(dropIfStopped);
  dropIfStopped();
  onReplaced("recent", soon);
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", sync); // which a page that is being left hears too
  setInterval(() => document.hidden || sync(), EVERY_MS);
  sync();
  if (!canSave()) soon(); // the last page's last move may still be on its way
}
