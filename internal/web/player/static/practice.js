// Fresh puzzles, each named by a code.
import { address, fill, h, showArticle } from "./dom.js";
import { fetchPractice } from "./data.js";
import { progressOf } from "./game.js";
import { site } from "./site.js";
import { recentGames } from "./solves.js";
import { onReplaced } from "./storage.js";
import { dotted, kindText, levelText, ruleText, t } from "./text.js";

/** @param {string} prefix Six digits are short enough to read out to a friend. */
const freshPath = (prefix) => `practice/${prefix}${100_000 + Math.floor(Math.random() * 900_000)}`;

/** @param {import("./site.js").Site["offers"][number]} offer */
function card(offer) {
  const choose = () => location.assign(address(freshPath(offer.prefix)));
  return h(
    "button",
    { id: `offer-${offer.size}-${offer.level}`, className: "card offer", onclick: choose },
    h("span", "kicker", `${offer.size} × ${offer.size}`),
    h("strong", "", levelText({ ...offer, variant: "standard" })),
    offer.variant === "standard" && h("span", "muted", t(`about.${offer.level}`)),
  );
}

export function showPractice() {
  const code = h("input", {
    id: "code",
    required: true,
    placeholder: "H-172560",
    maxLength: 20,
    autocapitalize: "characters",
    spellcheck: false,
  });
  const form = h("form", "inline", h("label", "", t("practice.code"), code), h("button", "button", t("open")));
  form.onsubmit = (event) => {
    event.preventDefault();
    location.assign(address(`practice/${encodeURIComponent(code.value.trim())}`));
  };
  const [offers, rule, begun] = [h("div", "offers"), h("p", "muted"), h("div", { id: "begun", className: "chips" })];
  const kinds = [...new Set(site.offers.map(({ variant }) => variant))].map((kind) =>
    h("button", { id: `kind-${kind}`, value: kind, onclick: () => choose(kind) }, kindText(kind)),
  );
  const choose = (/** @type {string} */ kind) => {
    for (const chip of kinds) chip.ariaPressed = String(chip.value === kind);
    fill(offers, ...site.offers.filter(({ variant }) => variant === kind).map(card));
    rule.textContent = ruleText(kind);
  };
  // In a frame there is no address bar or history to find a game by.
  const listBegun = () => {
    const games = recentGames().filter(
      ({ day, id, givens }) => day === undefined && progressOf(id, givens) === "begun",
    );
    fill(
      begun,
      games.length > 0 && h("b", "kicker", t("practice.begun")),
      ...games.map(({ path, name }) => h("a", { href: path }, name)),
    );
  };
  choose("standard");
  listBegun();
  onReplaced("recent", listBegun);
  showArticle(
    "practice",
    begun,
    h("div", { className: "chips", role: "group", ariaLabel: t("practice.kinds") }, ...kinds),
    offers,
    rule,
    form,
  );
}

export async function playCode() {
  const [{ puzzle, making, picture }, { Screen }] = await Promise.all([fetchPractice(site.code), import("./play.js")]);
  const { code } = puzzle;
  const offer = site.offers.find(({ prefix }) => code.startsWith(prefix));
  new Screen({
    id: code,
    puzzle,
    picture,
    making,
    path: `practice/${code}`,
    name: dotted(code, levelText(puzzle)),
    kicker: dotted(t("nav.practice"), code),
    heading: levelText(puzzle),
    next: () => ({ path: offer ? freshPath(offer.prefix) : "practice", text: t("practice.another") }),
  });
}
