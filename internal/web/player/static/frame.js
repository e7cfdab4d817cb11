// The publisher's page round a frame. If embed.js made the frame, that page says where it is and keeps the player.

const PATIENCE_MS = 2000;

export const isFramed = parent !== window;

/**
 * What embed.js has said. `keeps` means that its storage works, and `signs` that it has readers' tokens.
 * @type {{origin?: string, url?: string, keeps?: boolean, signs?: boolean, player?: {token?: string, stopped?: string | false}}}
 */
export const host = {};

/** Waits for embed.js, which names its frames so that no other need wait. */
export function meetHost() {
  if (!isFramed || window.name !== "gridpress") return undefined;
  return new Promise((resolve) => {
    addEventListener("message", ({ source, origin, data }) => {
      if (source !== parent || data?.type !== "gridpress:host" || !String(data.url).startsWith(`${origin}/`)) return;
      Object.assign(host, { origin, url: data.url, keeps: data.keeps, signs: data.signs, player: data.player });
      resolve(undefined);
    });
    parent.postMessage({ type: "gridpress:hello" }, "*");
    setTimeout(resolve, PATIENCE_MS);
  });
}

/** @param {object} message */
export function tellHost(message) {
  if (host.origin) parent.postMessage(message, host.origin);
}

/**
 * The address to give to others for a page of the site. A frame's storage is apart from that of the site in a tab of
 * its own, so the link opens the publisher's page if it can.
 * @param {string} path
 */
export function linkTo(path) {
  const url = new URL(path, document.baseURI);
  return host.url ? `${host.url}#gridpress=${encodeURIComponent(url.pathname + url.search + url.hash)}` : url.href;
}
