// Puts the navigation round a page, and loads that page's module.
import { fetchSeries, isRefusal, Refusal } from "./data.js";
import { address, button, h, linkButton, showMessage } from "./dom.js";
import { isFramed, meetHost } from "./frame.js";
import { takePlayerFromHost } from "./identity.js";
import { followTheme } from "./settings.js";
import { hasPage, site } from "./site.js";
import { remember } from "./storage.js";
import { direction, explain, language, t, withAllWords } from "./text.js";

/** @type {Record<string, () => Promise<unknown>>} */
const pages = {
  day: async () => (await import("./day.js")).showDay(),
  archive: async () => (await withAllWords(import("./archive.js"))).showArchive(),
  practice: async () => (await withAllWords(import("./practice.js"))).showPractice(),
  code: async () => (await withAllWords(import("./practice.js"))).playCode(),
  check: async () => (await withAllWords(import("./check.js"))).showChecker(),
  pasted: async () => (await withAllWords(import("./check.js"))).playPasted(),
  learn: async () => (await withAllWords(import("./learn.js"))).showLessons(),
  record: async () => (await withAllWords(import("./record.js"))).showRecord(),
  circles: async () => (await withAllWords(import("./circles.js"))).showCircles(),
  missing: async () => (await withAllWords(import("./absent.js"))).showMissing(),
};

function navigation() {
  if (site.preview) return h("nav", "", h("a", { href: site.day ? `../days/${site.day}` : "../" }, t("nav.desk")));
  const current =
    { code: "practice", pasted: "check", circles: "record", day: site.day ? "" : "day" }[site.page] ?? site.page;
  const links = ["day", "archive", "practice", "check", "learn", "record"].filter(hasPage).map((page) => {
    const href = page === "day" ? "./" : page;
    return h("a", { id: `nav-${page}`, href, ariaCurrent: page === current ? "page" : null }, t(`nav.${page}`));
  });
  return h("nav", { ariaLabel: t("nav.label") }, ...links);
}

/** Only series that have launched are listed, so none is given away. */
async function linkOtherSeries() {
  const { series } = await fetchSeries().catch(() => ({ series: [] }));
  const links = series
    .filter(({ name, has_player }) => has_player && name !== site.series)
    .map(({ name, title }) =>
      h("a", { href: site.root + (name === "main" ? "./" : `series/${name}/`) }, title || name),
    );
  if (!links.length) return;
  const label = t("nav.series");
  footer.append(h("nav", { className: "chips series", ariaLabel: label }, h("b", "kicker", label), ...links));
}

function languageSwitch() {
  const buttons = Object.entries(site.languages).map(([tag, name]) =>
    h("button", { lang: tag, ariaPressed: String(tag === language), onclick: () => switchLanguage(tag) }, name),
  );
  return h("p", "languages", ...buttons);
}

/** @param {unknown} error */
function showFailure(error) {
  if (!(error instanceof Refusal)) console.error(error); // a script that did not load, or a fault of ours
  const message = error instanceof Refusal ? explain(error) : t("error.load");
  if (error instanceof Refusal && !isRefusal(error, "down", "load", "busy", "corrected")) {
    showMessage(t("error.title"), message, !site.preview && linkButton("./", t("day.latest")));
  } else {
    const retry = button("retry", t("error.retry"), () => location.reload());
    showMessage(t("error.title-later"), message, retry);
  }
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

async function keepForOffline() {
  await navigator.serviceWorker.register("worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage(language);
}

const footer = document.getElementsByTagName("footer")[0];
followTheme();
if (!site.page) readAddress();
document.addEventListener("click", keepLanguage, true);
Object.assign(document.documentElement, { lang: language, dir: direction });
if (new URLSearchParams(location.search).get("lang") === language) remember("language", language);
document.querySelector(".masthead")?.append(navigation());
await meetHost();
takePlayerFromHost();
if (site.signs_in) await (await import("./signin.js")).signIn();
if (site.results) import("./sync.js").then(({ keepInStep }) => keepInStep(), console.error);
await pages[hasPage(site.page) ? site.page : "missing"]().catch(showFailure);
if (Object.keys(site.languages).length > 1) footer.append(languageSwitch());
document.body.classList.add("ready");
if (!site.preview) linkOtherSeries();
if (!site.preview && !isFramed) keepForOffline().catch(() => {}); // without it, only offline play is lost
