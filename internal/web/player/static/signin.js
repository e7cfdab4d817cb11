// The reader whom the publisher has signed in. Their token comes from the page round the frame, or in a link's fragment.
import { button } from "./dom.js";
import { host, tellHost } from "./frame.js";
import { reader } from "./identity.js";
import { announce, withdraw } from "./notices.js";
import { giveTo, removePaidGrids } from "./readers.js";
import { site } from "./site.js";
import { canSave, recall, remember, SITE_PREFIX, useReader } from "./storage.js";
import { t } from "./text.js";

const PATIENCE_MS = 5000;
/** A token is renewed so long before it expires, but the page round the frame is not asked more often than this. */
const EARLY_MS = 10_000;
/** A link's token lasts as long as its tab, so that it is gone before the next user comes. */
const TAB_KEY = `${SITE_PREFIX}:token`;

/** @type {string | undefined} */
let token;
let askedAt = 0;

/**
 * What a token says. Only the server can tell whether that is true.
 * @type {(text: unknown) => {sub: string, exp: number} | undefined}
 */
function claimsOf(text) {
  try {
    const claims = JSON.parse(atob(String(text).split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return typeof claims.sub === "string" && Number.isFinite(claims.exp) ? claims : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} subject It may be an address, so storage gets only a hash of it: FNV-1a, of 64 bits. */
function tagOf(subject) {
  let sum = 0xcbf29ce484222325n;
  for (const mark of subject) sum = BigInt.asUintN(64, (sum ^ BigInt(mark.charCodeAt(0))) * 0x100000001b3n);
  return `@${sum.toString(36)}:`;
}

/** @type {(text: unknown) => string | undefined} */
const tagIn = (text) => (claimsOf(text) ? tagOf(String(claimsOf(text)?.sub)) : undefined);

/** @type {(listener: (token: string | null | undefined, changed: boolean) => void, signal?: AbortSignal) => void} */
function onHostToken(listener, signal) {
  const hear = (/** @type {MessageEvent} */ { source, origin, data }) => {
    if (source === parent && origin === host.origin && data?.type === "gridpress:token")
      listener(data.token, data.changed);
  };
  addEventListener("message", hear, { signal });
}

/** @returns {Promise<string | null | undefined>} It is null if nobody is signed in, and undefined if that is not known. */
function askHost() {
  askedAt = Date.now();
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    signal.onabort = () => resolve(undefined);
    onHostToken(resolve, signal);
    tellHost({ type: "gridpress:need-token" });
  });
}

/** @returns {string | null | undefined} As askHost. A link with an empty token signs out. */
function takeFromLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const given = fragment.get("token");
  if (given !== null) {
    fragment.delete("token");
    history.replaceState(history.state, "", location.pathname + location.search + (`${fragment}` && `#${fragment}`));
  }
  try {
    if (given === null) return tabsToken();
    sessionStorage.setItem(TAB_KEY, given);
  } catch {
    if (given === null) return undefined; // with no storage, a token lasts for one page
  }
  return given || null;
}

/** The token of this tab's earlier page, unless its reader has signed out in another tab since. */
function tabsToken() {
  if (canSave() && tagIn(sessionStorage.getItem(TAB_KEY)) !== recall("/reader")) sessionStorage.removeItem(TAB_KEY);
  return sessionStorage.getItem(TAB_KEY) || undefined;
}

/** @type {Promise<unknown> | undefined} */
let renewing;

/** @type {NonNullable<typeof reader.token>} */
async function goodToken(refused) {
  const endsSoon = 1000 * (claimsOf(token)?.exp ?? 0) - EARLY_MS < Date.now();
  const isRefused = refused !== undefined && refused === token;
  if (host.signs && (isRefused || !token || (endsSoon && Date.now() - askedAt > EARLY_MS))) {
    renewing ??= askHost().finally(() => (renewing = undefined));
    const fresh = await renewing;
    if (tagIn(fresh) === reader.tag) token = String(fresh);
    else if (tagIn(fresh)) location.reload(); // someone else has signed in
  }
  // Moves stay in the browser meanwhile, and are sent once there is a token again.
  if (isRefused && refused === token) {
    const again = site.subscribe_url ? { href: site.subscribe_url, text: t("nav.sign-in") } : undefined;
    announce("signed-out", t("error.bad-token"), again);
  } else if (isRefused) withdraw("signed-out");
  return token;
}

/** Sends what is still owed, before the page begins again for whoever is here now. */
async function leave() {
  if (site.results) await import("./sync.js").then(({ sync }) => sync()).catch(() => {});
  location.reload();
}

/** Finds out who is signed in, before anything that they have played is read. */
export async function signIn() {
  const given = host.signs ? await askHost() : takeFromLink();
  // If the page round the frame cannot say, it is still the same reader, whose token is asked for at the next need.
  const tag = given === undefined && host.signs ? (recall("/reader") ?? undefined) : tagIn(given);
  if (given !== undefined) {
    removePaidGrids(tag);
    remember("/reader", tag ?? null);
  }
  if (tag) {
    token = given ?? undefined;
    Object.assign(reader, { tag, token: goodToken });
    giveTo(tag);
    useReader(tag);
  }
  onHostToken((fresh, changed) => changed && fresh !== undefined && tagIn(fresh) !== tag && leave());
  addEventListener("hashchange", () => /[#&]token=/.test(location.hash) && leave());
  // Back may bring a page out of the browser's cache, and another tab may be open, after its reader has gone.
  const leaveIfGone = () => tag && recall("/reader") !== tag && signOutHere();
  addEventListener("pageshow", leaveIfGone);
  addEventListener("storage", leaveIfGone);
  if (tag && !host.signs) {
    document.querySelector("footer")?.append(button("sign-out", t("nav.sign-out"), signOutHere, "link"));
  }
}

function signOutHere() {
  if (host.signs) return location.reload();
  location.replace(`${location.href.split("#")[0]}#token=`);
}
