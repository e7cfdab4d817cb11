// Who the reader is to the server: a random token of ours or, once signin.js has one, the publisher's.
import { host, tellHost } from "./frame.js";
import { site } from "./site.js";
import { canSave, onReplaced, recall, remember, replace } from "./storage.js";

/**
 * The reader whom the publisher has signed in, if any. `token` gives one that is good now; it is told of one that was
 * refused.
 * @type {{tag?: string, token?: (refused?: string) => Promise<string | undefined>}}
 */
export const reader = {};

/** @type {() => string | undefined} The token of ours. */
export const playerToken = () => (typeof recall("/player") === "string" ? recall("/player") : undefined);

export const hasPlayer = () => !!(reader.tag ?? playerToken());

/** Tells one player from another, and is no use as a token. */
export const playerTag = () => (reader.tag ? reader.tag + recall("/resumed") : playerToken()?.slice(0, 8));

/**
 * Why nothing is sent, if that is so: the reader erased their player here, the server no longer knows it, or a token
 * could not be kept, so that each page would make a player whom nobody could erase.
 * @returns {"erased" | "unknown" | "unkept" | undefined}
 */
export function whyNotPlaying() {
  const stopped = recall("/erased");
  if (stopped) return stopped === "unknown" ? "unknown" : "erased";
  return hasPlayer() || host.keeps || canSave() ? undefined : "unkept";
}

export const isPlaying = () => site.results && !whyNotPlaying();

/** @type {(token: string | undefined, stopped: string | false) => void} */
function keep(token, stopped) {
  if (reader.tag) {
    // After an erasure they are a new player under the same name, who has none of what was sent.
    if (!stopped) remember("/resumed", Date.now());
    return replace("/erased", stopped);
  }
  remember("/player", token ?? null);
  replace("/erased", stopped);
  // Only a token that was made or entered in this frame goes to the page round it.
  tellHost({ type: "gridpress:player", player: { token: stopped ? undefined : token, stopped } });
}

/** @param {string} [token] With none, a player is made at the next need. */
export const becomePlayer = (token) => keep(token, false);

/** @param {"erased" | "unknown"} why An unknown token stays, as it may be a proxy that is at fault. */
export const stopPlaying = (why) => keep(why === "unknown" ? playerToken() : undefined, why);

/** The token of ours is spent, as its player has joined the signed reader. */
export function forgetToken() {
  remember("/player", null);
  tellHost({ type: "gridpress:player", player: {} });
}

/** @param {() => void} listener */
export const onPlayerChange = (listener) => onReplaced("/erased", listener);

/** Where a frame's storage is refused or has been emptied, the page round it may still have the player. */
export function takePlayerFromHost() {
  if (!host.player || playerToken() || recall("/erased")) return;
  remember("/player", host.player.token ?? null);
  remember("/erased", host.player.stopped ?? false);
}

/** @type {() => string} The path that makes another browser this player. */
export const movePath = () => `record#player=${playerToken()}`;

/** @type {(link: string) => string | undefined} */
export const tokenInLink = (link) => /(?:#|%23)player(?:=|%3D)(\w+)/.exec(link)?.[1];
