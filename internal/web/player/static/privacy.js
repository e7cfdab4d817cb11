// What the server keeps of a reader, and the ways to move it and to erase it.
import { checkToken, erasePlayer, isRefusal, mergeInto } from "./data.js";
import { button, confirmed, fill, h } from "./dom.js";
import { linkTo } from "./frame.js";
import {
  becomePlayer,
  hasPlayer,
  isPlaying,
  movePath,
  onPlayerChange,
  playerToken,
  reader,
  stopPlaying,
  tokenInLink,
  whyNotPlaying,
} from "./identity.js";
import { explain, t } from "./text.js";

/**
 * Makes this browser the player of a link. What it has played joins that player.
 * @type {(token: string) => Promise<boolean>}
 */
async function adopt(token) {
  if (token === playerToken() && isPlaying()) return true;
  await checkToken(token); // a dead link must not cost the reader their player
  if (!(await confirmed(t("privacy.adopt"), t("privacy.adopt-yes")))) return false;
  if (playerToken()) await mergeInto(token);
  becomePlayer(token);
  return true;
}

async function erase() {
  if (!(await confirmed(t("privacy.erase-ask"), t("privacy.erase")))) return;
  if (hasPlayer()) await erasePlayer().catch((error) => isRefusal(error, "token") || Promise.reject(error));
  stopPlaying("erased");
}

/** The old token goes on if the server knows it after all. */
async function resume() {
  const token = playerToken();
  try {
    if (token) await checkToken(token);
    becomePlayer(token);
  } catch (error) {
    if (!isRefusal(error, "token")) throw error;
    becomePlayer();
  }
}

/**
 * @param {HTMLElement} news At the top of the page, for what has come of a link.
 * @param {() => Promise<unknown>} load Fetches the player's record, and gives the reason if it cannot.
 */
export function privacySection(news, load) {
  const section = h("section", { id: "privacy", className: "prose" });
  const status = h("div", { role: "status", className: "prose" });
  /** @type {(action: () => Promise<unknown>) => () => void} */
  const trying = (action) => () => action().catch((error) => fill(status, h("p", "notice", explain(error))));

  /** @param {string} link */
  async function follow(link) {
    const token = tokenInLink(link);
    /** @type {(id: string, text: string) => void} */
    const say = (id, text) => {
      fill(news, h("p", { id, className: "notice" }, text));
      scrollTo(0, 0);
    };
    if (!token) return say("not-moved", t("privacy.not-a-link"));
    try {
      if (!(await adopt(token))) return;
      const failure = await load();
      if (failure) throw failure;
      say("moved", t("privacy.moved"));
    } catch (error) {
      say("not-moved", explain(error));
    }
  }

  function followAddress() {
    const { hash } = location;
    if (!tokenInLink(hash) || reader.tag) return;
    history.replaceState(null, "", `record${location.search}`);
    follow(hash);
  }

  async function showMoveLink() {
    const failure = await load(); // so that the other device finds all of it
    if (failure) throw failure;
    const link = h("input", { id: "move-link", readOnly: true, value: linkTo(movePath()) });
    link.onfocus = () => link.select();
    fill(status, h("label", "", t("privacy.move-how"), link));
  }

  // A frame or an installed app cannot be opened by a link.
  function pasteForm() {
    const field = h("input", { id: "paste-link", required: true, autocomplete: "off" });
    const open = h("button", { id: "paste", className: "button" }, t("open"));
    const form = h("form", "inline", h("label", "", t("privacy.paste"), field), open);
    form.onsubmit = (event) => {
      event.preventDefault();
      follow(field.value);
    };
    return form;
  }

  function draw() {
    const why = whyNotPlaying();
    const resumeAndLoad = () => resume().then(load);
    const actions = [
      !why && !reader.tag && playerToken() && button("move", t("privacy.move"), trying(showMoveLink)),
      !why && button("erase", t("privacy.erase"), trying(erase)),
      why && why !== "unkept" && button("resume", t("privacy.on"), trying(resumeAndLoad)),
    ];
    fill(status);
    fill(
      section,
      h("h2", "", t("privacy.title")),
      why && h("p", { id: why, className: "notice" }, t(why === "erased" ? "privacy.off" : `privacy.off-${why}`)),
      reader.tag && h("p", "", t("privacy.signed")),
      ...["privacy.kept", "privacy.synced", "privacy.seen", "privacy.long"].map((key) => h("p", "", t(key))),
      h("div", "actions", ...actions),
      status,
      why !== "unkept" && !reader.tag && pasteForm(),
    );
  }

  draw();
  onPlayerChange(draw);
  addEventListener("hashchange", followAddress);
  followAddress();
  return section;
}
