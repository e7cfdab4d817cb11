// The reader's own record and, where times are compared, what the server keeps of them.
import { fetchToday } from "./days.js";
import { button, confirmed, facts, fill, h, showArticle, table } from "./dom.js";
import { knownToken, setToken } from "./results.js";
import { ask, Refusal, site } from "./site.js";
import { recall, recallList, recallRecord, remember, storedKeys, streakAt } from "./storage.js";
import { clockText, explain, hasText, levelText, t } from "./text.js";

/** Games that an earlier release saved have no record, nor a level but in their slot's name. */
function solves() {
  const all = recallRecord();
  for (const key of storedKeys()) {
    const [, id, level] = /^game:(\d+-(?:mini-)?([a-z]+)):[.\d]+$/.exec(key) ?? [];
    const game = id && recall(key);
    if (game?.solved && Number.isFinite(game.seconds))
      all[id] ??= {
        kind: "standard",
        size: Math.sqrt(game.digits?.length),
        level,
        seconds: game.seconds,
        aided: game.hints > 0,
      };
  }
  return Object.values(all);
}

/** @param {import("./storage.js").Solve[]} all */
function timesByLevel(all) {
  const known = all.filter(
    ({ kind, level }) =>
      hasText(`level.${level}`) &&
      String(kind)
        .split("+")
        .every((part) => hasText(`kind.${part}`)),
  );
  const nameOf = (/** @type {typeof all[0]} */ { kind, size, level }) => levelText({ variant: kind, size, level });
  const order = (/** @type {typeof all[0]} */ { kind, size, level }) =>
    site.offers.findIndex((offer) => offer.variant === kind && offer.size === size && offer.level === level) >>> 0;
  const rows = [...new Set(known.sort((a, b) => order(a) - order(b)).map(nameOf))].map((name) => {
    const alike = known.filter((solve) => nameOf(solve) === name);
    const times = alike
      .filter(({ aided }) => !aided)
      .map(({ seconds }) => seconds)
      .sort((a, b) => a - b);
    const median = (times[times.length >> 1] + times[(times.length - 1) >> 1]) / 2;
    return [name, String(alike.length), ...(times.length ? [median, times[0]].map(clockText) : ["–", "–"])];
  });
  return table([t("fact.level"), t("record.solved"), t("record.median"), t("record.best")], rows);
}

/** @param {HTMLElement} into */
function showPrivacy(into) {
  const [token, status] = [knownToken(), h("p", { role: "status", className: "muted" })];
  const move = () =>
    fill(
      status,
      t("privacy.move-how"),
      h("input", {
        id: "move-link",
        readOnly: true,
        ariaLabel: t("privacy.move"),
        value: `${new URL("record", document.baseURI)}#player=${token}`,
      }),
    );
  const erase = async () => {
    if (!(await confirmed(t("privacy.erase-ask"), t("privacy.erase")))) return;
    try {
      if (token) await ask(`${site.root}api/v1/players/me`, undefined, { method: "DELETE", token });
    } catch (error) {
      if (!(error instanceof Refusal && error.reason === "token")) return fill(status, explain(error));
    }
    setToken(null);
    showPrivacy(into);
  };
  const resume = () => {
    remember("/erased", false);
    showPrivacy(into);
  };
  fill(
    into,
    h("h2", "", t("privacy.title")),
    h("p", "", t("privacy.kept")),
    h("p", "", t("privacy.seen")),
    h("p", "", t("privacy.long")),
    recall("/erased") ? h("p", { id: "erased", className: "notice" }, t("privacy.off")) : null,
    h(
      "div",
      "actions",
      token && button("move", t("privacy.move"), move),
      recall("/erased") ? button("resume", t("privacy.on"), resume) : button("erase", t("privacy.erase"), erase),
    ),
    status,
  );
}

/** @param {HTMLElement} privacy */
async function adoptLink(privacy) {
  const token = /^#player=(\w+)$/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, "", `record${location.search}`);
  if (token === knownToken() || !(await confirmed(t("privacy.adopt"), t("privacy.adopt-yes")))) return;
  try {
    await ask(`${site.root}api/v1/circles`, undefined, { token }); // a dead link must not cost the reader their player
    setToken(token);
    showPrivacy(privacy);
  } catch (error) {
    privacy.prepend(h("p", { className: "notice", role: "alert" }, explain(error)));
  }
}

export async function showRecord() {
  const today = (await fetchToday().catch(() => undefined))?.number ?? -1;
  const [own, privacy] = [h("div", "prose"), h("section", { id: "privacy", className: "prose" })];
  const draw = () => {
    const all = solves();
    const streaks = [
      streakAt(today) || streakAt(today - 1),
      Math.max(0, ...recallList("streak").filter(Number.isInteger).map(streakAt)),
    ];
    fill(
      own,
      facts([
        ["record.solved", String(all.length)],
        ["done.streak", String(streaks[0])],
        ["record.longest", String(streaks[1])],
      ]),
      all.length > 0 && timesByLevel(all),
      h("p", "muted", t(all.length ? "record.unaided" : "record.none")),
    );
  };
  draw();
  addEventListener("pageshow", draw);
  showArticle(
    "record",
    own,
    site.results && h("p", "", h("a", { className: "button primary", href: "circles" }, t("nav.circles"))),
    site.results && privacy,
  );
  if (!site.results) return;
  showPrivacy(privacy);
  addEventListener("hashchange", () => adoptLink(privacy));
  adoptLink(privacy);
}
