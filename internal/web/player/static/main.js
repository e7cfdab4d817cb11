// Puts the navigation round a page, and loads that page's module.
import { address, h, showPage } from "./dom.js";
import { Refusal, site } from "./site.js";
import { recallList, remember } from "./storage.js";
import { explain, language, t } from "./text.js";

/** @type {Record<string, () => Promise<unknown>>} */
const pages = {
  day: async () => (await import("./day.js")).showDay(),
  archive: async () => (await import("./archive.js")).showArchive(),
  practice: async () => (await import("./practice.js")).showPractice(),
  code: async () => (await import("./practice.js")).playCode(),
  check: async () => (await import("./check.js")).showChecker(),
  pasted: async () => (await import("./check.js")).playPasted(),
  learn: async () => (await import("./learn.js")).showLessons(),
  record: async () => (await import("./record.js")).showRecord(),
  circles: async () => (await import("./circles.js")).showCircles(),
  missing: () => Promise.reject(new Refusal("missing")),
};

function navigation() {
  if (site.preview) return h("nav", "", h("a", { href: site.day ? `../days/${site.day}` : "../" }, t("nav.desk")));
  const current =
    { code: "practice", pasted: "check", circles: "record", day: site.day ? "" : "day" }[site.page] ?? site.page;
  const links = ["day", "archive", "practice", "check", "learn", "record"].map((page) =>
    h("a", { href: page === "day" ? "./" : page, ariaCurrent: page === current ? "page" : null }, t(`nav.${page}`)),
  );
  return h("nav", { ariaLabel: t("nav.label") }, ...links);
}

/** @param {string} tag */
function switchLanguage(tag) {
  remember("language", tag);
  const translated = new URL(location.href);
  translated.searchParams.set("lang", tag);
  if (translated.href === location.href) location.reload();
  else location.replace(translated);
}

// With no connection, the service worker gives one page for every address, which must then read its own.
function readAddress() {
  const [first, second = "", third = ""] = location.pathname
    .slice(new URL(document.baseURI).pathname.length)
    .split("/")
    .map(decodeURIComponent);
  const page =
    { "": "day", days: "day", play: "pasted", practice: second ? "code" : "practice" }[first] ??
    (Object.hasOwn(pages, first) ? first : "missing");
  Object.assign(site, { page, day: page === "day" ? second : "", slot: third, code: second, givens: second });
}

/** @param {Event} event */
function keepLanguage({ target }) {
  const link = target instanceof Element && target.closest("a[href]");
  if (link instanceof HTMLAnchorElement) link.href = address(link.href);
}

if (!site.page) readAddress();
document.addEventListener("click", keepLanguage, true);
document.documentElement.lang = language;
if (new URLSearchParams(location.search).get("lang") === language) remember("language", language);
document.querySelector(".masthead")?.append(navigation());
try {
  await pages[site.page]();
} catch (error) {
  if (!(error instanceof Refusal)) console.error(error); // a script that did not load, or a fault of ours
  const message = error instanceof Refusal ? explain(error) : t("error.load");
  const retry =
    !(error instanceof Refusal && error.reason !== "down") &&
    h("button", { className: "button", onclick: () => location.reload() }, t("error.retry"));
  showPage(
    t("error.title"),
    h("header", "headline prose", h("h1", "", t("error.title")), h("p", { role: "alert" }, message), retry),
  );
}
document
  .querySelector("footer")
  ?.append(
    h(
      "p",
      "languages",
      ...Object.entries(site.languages).map(([tag, name]) =>
        h("button", { lang: tag, ariaPressed: String(tag === language), onclick: () => switchLanguage(tag) }, name),
      ),
    ),
  );
document.body.classList.add("ready");
if (!site.preview && parent === window) navigator.serviceWorker?.register("worker.js").catch(() => {}); // without it, only offline play is lost
if (site.results) {
  const send = () =>
    recallList("outbox").length &&
    import("./results.js").then(
      ({ sendFinishes }) => sendFinishes(),
      () => {},
    );
  addEventListener("online", send);
  setInterval(send, 60_000);
  send();
}
