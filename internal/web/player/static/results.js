// The reader as the server knows them: a random token, the starts and the finishes. No failure here stops a game.
import { ask, Refusal, site } from "./site.js";
import { recall, recallList, remember } from "./storage.js";

/** @typedef {{seconds: number, standing: string, faster_than: number | null, solvers: number, histogram: {bar_seconds: number, counts: number[]}}} Standing */

/** @type {() => string | undefined} */
export const knownToken = () => (typeof recall("/player") === "string" ? recall("/player") : undefined);

/** @param {string | null} token None means that the reader has erased their times, and sends no more. */
export function setToken(token) {
  remember("/player", token);
  remember("/erased", !token);
}

/** @type {Promise<string> | undefined} */
let enrolling;

async function token() {
  const known = knownToken();
  if (known) return known;
  enrolling ??= ask(`${site.root}api/v1/players`, {})
    .then((player) => (setToken(player.token), player.token))
    .finally(() => (enrolling = undefined));
  return enrolling;
}

/**
 * Asks as the player. One whom the server has forgotten becomes a new one.
 * @type {(path: string, body?: object, method?: string) => Promise<any>}
 */
export async function askAsPlayer(path, body, method) {
  try {
    return await ask(path, body, { method, token: await token() });
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason !== "token") throw error;
    remember("/player", null);
    return ask(path, body, { method, token: await token() });
  }
}

/**
 * A start is never sent late, since a time counts for no more than has passed since.
 * @param {string} puzzle Its day and slot, as in a path.
 */
export function sendStart(puzzle) {
  if (!recall("/erased")) askAsPlayer(`${site.days}/${puzzle}/start`, {}).catch(() => {});
}

/** @type {Promise<void> | undefined} */
let sending;

/** Sends the finishes that wait. One that the server refuses is dropped, and one that does not reach it stays. */
export function sendFinishes() {
  return (sending ??= sendEach().finally(() => (sending = undefined)));
}

async function sendEach() {
  for (let waiting; (waiting = recallList("outbox")[0]);) {
    const { puzzle, finish } = waiting;
    try {
      if (!recall("/erased"))
        remember(`standing:${puzzle}`, {
          ...(await askAsPlayer(`${site.days}/${puzzle}/finish`, finish)),
          savedAt: Date.now(),
        });
    } catch (error) {
      if (!(error instanceof Refusal && [400, 404, 422].includes(error.problem.status ?? 0))) return;
    }
    remember("outbox", recallList("outbox").slice(1));
  }
}
