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

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== site.origin) return;
    if (data?.type === "gridpress:hello") {
      const url = location.href.split("#")[0];
      frame.contentWindow?.postMessage({ type: "gridpress:host", url, ...keptPlayer() }, site.origin);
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
