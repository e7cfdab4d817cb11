// Puts the player in a publisher's page, in the place of the script tag that loads this. The page then keeps the
// reader's token, which a frame may be refused or lose, and links made in the frame lead back to the page.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const site = new URL("./", script.src);
  const key = `gridpress:embed:${site.href.replace(/series\/[^/]+\/$/, "")}`;
  const frame = document.createElement("iframe");

  /** The page of the site that this page's address asks for, if any. It may hold a token, so it is taken out. */
  const takeLink = () => {
    const path = new URLSearchParams(location.hash.slice(1)).get("gridpress");
    if (!path?.startsWith("/")) return undefined;
    history.replaceState(history.state, "", location.pathname + location.search);
    return site.origin + path;
  };

  const keptPlayer = () => {
    try {
      localStorage.setItem(key, localStorage.getItem(key) ?? "null");
      return { keeps: true, player: JSON.parse(localStorage.getItem(key) ?? "null") };
    } catch {
      return { keeps: false };
    }
  };

  /**
   * Hands over the token of whoever is signed in to this page: null for nobody, and undefined if that cannot be told.
   * @param {boolean} changed The page has said that someone has signed in or out.
   */
  const sendToken = async (changed) => {
    const url = script.dataset.tokenUrl;
    if (!url) return;
    const answer = await fetch(url, { cache: "no-store", credentials: "include" }).catch(() => undefined);
    let token;
    if (answer?.ok) token = (await answer.text()).trim() || null;
    else if (answer?.status === 401 || answer?.status === 403) token = null;
    frame.contentWindow?.postMessage({ type: "gridpress:token", token, changed }, site.origin);
  };

  addEventListener("gridpress:reader", () => sendToken(true));
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== site.origin) return;
    if (data?.type === "gridpress:hello") {
      const url = location.href.split("#")[0];
      const signs = !!script.dataset.tokenUrl;
      frame.contentWindow?.postMessage({ type: "gridpress:host", url, signs, ...keptPlayer() }, site.origin);
    } else if (data?.type === "gridpress:need-token") {
      sendToken(false);
    } else if (data?.type === "gridpress:player" && keptPlayer().keeps) {
      localStorage.setItem(key, JSON.stringify(data.player));
    }
  });
  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link) frame.src = link;
  });

  const link = takeLink();
  frame.name = "gridpress";
  frame.title = script.dataset.title ?? "Sudoku";
  frame.className = "gridpress";
  frame.allow = "clipboard-write; web-share";
  frame.width = "100%";
  frame.height = script.dataset.height ?? "760";
  frame.style.border = "0";
  frame.src = link ?? new URL(script.dataset.path ?? "", site).href;
  script.after(frame);
  if (link) frame.scrollIntoView();
}
