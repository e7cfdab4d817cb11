// Circles: friends' times for the day and the week. Names only ever go in as text.
import { fetchCircles, fetchInvitation, fetchToday, joinCircle, makeCircle, Refusal, removeMember } from "./data.js";
import { confirmed, fill, h, showArticle, table } from "./dom.js";
import { host, isFramed, linkTo } from "./frame.js";
import { isPlaying, hasPlayer, whyNotPlaying } from "./identity.js";
import { site } from "./site.js";
import { sync } from "./sync.js";
import { clockText, explain, labelText, t } from "./text.js";

/**
 * @typedef {{day: number, slot: string, seconds: number, hints: number, standing: string}} Time
 * @typedef {{id: number, name: string, you: boolean, times: Time[]}} Member
 * @typedef {{id: string, name: string, invite: string, members: Member[]}} Circle
 * @typedef {{day?: number, slot: string, change: (action: () => Promise<unknown>) => Promise<void>}} View
 */

/** @param {{name: string}} named */
const nameOf = ({ name }) => name || t("circles.hidden");

/** @type {(text: string, times: Time[]) => string} */
const marked = (text, times) =>
  times.some(({ standing }) => standing !== "ranked") ? t("circles.marked", { time: text }) : text;

/**
 * Ranked times come first. The others go by their hints, and only then by the clock.
 * @type {(a?: Time, b?: Time) => number}
 */
function byMerit(a, b) {
  if (!a || !b) return Number(!a) - Number(!b);
  const isOther = (/** @type {Time} */ time) => Number(time.standing !== "ranked");
  return isOther(a) - isOther(b) || a.hints - b.hints || a.seconds - b.seconds;
}

/** @param {Time} [time] */
function dayText(time) {
  if (!time) return "–";
  const text = marked(clockText(time.seconds), [time]);
  return time.hints
    ? h("span", "", text, h("br", ""), h("small", "muted", t("share.hints", { hints: time.hints })))
    : text;
}

/** @param {Time[]} times */
function weekText(times) {
  if (!times.length) return "–";
  const time = clockText(times.reduce((sum, { seconds }) => sum + seconds, 0));
  return marked(t("circles.week-times", { count: times.length, time }), times);
}

/** A link made in a bare frame cannot open that frame, so it says where the circle plays. */
function invitationPath(/** @type {Circle} */ { invite }) {
  if (!isFramed || host.url) return `circles#join=${invite}`;
  const origin = location.ancestorOrigins?.[0] ?? document.referrer;
  const from = /^https?:\/\/([^/]+)/.exec(origin)?.[1];
  return `circles#join=${invite}&framed=${from && from !== location.host ? from : ""}`;
}

/** @type {(circle: Circle, view: View) => HTMLElement} */
function section(circle, { day, slot, change }) {
  /** @param {Member} member */
  function removeButton(member) {
    const [action, name] = member.you ? ["leave", nameOf(circle)] : ["remove", nameOf(member)];
    const onclick = async () => {
      if (!(await confirmed(t(`circles.${action}-ask`, { name }), t(`circles.${action}`)))) return;
      await change(() => removeMember(circle.id, member.id));
    };
    return h("button", { className: `link ${action}`, onclick }, t(`circles.${action}`));
  }
  const rows = circle.members
    .map((member) => {
      const week = member.times.filter((time) => time.slot === slot);
      return { member, week, today: week.find((time) => time.day === day) };
    })
    .sort((a, b) => byMerit(a.today, b.today))
    .map(({ member, week, today }) => [
      h("bdi", "", member.you ? t("circles.you", { name: nameOf(member) }) : nameOf(member)),
      dayText(today),
      weekText(week),
      (member.you || circle.members[0].you) && removeButton(member),
    ]);
  const invite = h("input", { className: "invite", readOnly: true, value: linkTo(invitationPath(circle)) });
  invite.onfocus = () => invite.select();
  const dayName = day === undefined ? t("nav.day") : t("day.number", { number: day });
  return h(
    "section",
    "prose circle",
    h("h2", "", h("bdi", "", nameOf(circle))),
    table([t("circles.member"), dayName, t("circles.week"), ""], rows),
    h("p", "muted", t("circles.key")),
    h("label", "", t("circles.invite"), invite),
  );
}

/** @type {(id: string, keys: string[], send: (values: string[]) => Promise<unknown>, maxLength?: number) => HTMLElement} */
function form(id, keys, send, maxLength = 40) {
  const fields = keys.map((key) => h("input", { id: `${id}-${key}`, required: true, maxLength }));
  const labels = fields.map((field, i) => h("label", "", t(`circles.${keys[i]}`), field));
  const made = h("form", "prose", ...labels, h("button", { id, className: "button primary" }, t(`circles.${id}`)));
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (made.ariaBusy) return;
    made.ariaBusy = "true";
    await send(fields.map(({ value }) => value)).finally(() => (made.ariaBusy = null));
  };
  return made;
}

/**
 * The slot with the most times on a day or, failing that, in the week.
 * @type {(circles: Circle[], day?: number) => string | undefined}
 */
function mostPlayed(circles, day) {
  const week = circles.flatMap(({ members }) => members.flatMap(({ times }) => times));
  const today = week.filter((time) => time.day === day);
  const slots = (today.length ? today : week).map(({ slot }) => slot);
  const count = (/** @type {string} */ slot) => slots.filter((other) => other === slot).length;
  return [...new Set(slots)].sort((a, b) => count(b) - count(a))[0];
}

/** @type {(link: string) => string | undefined} */
const inviteIn = (link) => /(?:#|%23)join(?:=|%3D)(\w+)/.exec(link)?.[1];

class CirclesPage {
  /** @type {Circle[]} */
  #circles = [];
  #problem = h("div", { role: "alert" });
  #invitation = h("div", "prose");
  #tables = h("div", "prose circles");
  #forms = h("div", "");
  #slots = h("select", { id: "slot" });
  #chooser = h("label", "prose", t("circles.puzzle"), this.#slots);
  #slot = new URLSearchParams(location.search).get("slot");

  /** @param {import("./site.js").Day} [today] */
  constructor(today) {
    this.today = today;
    this.#slots.onchange = () => {
      this.#slot = this.#slots.value;
      this.#drawTables();
    };
  }

  async show() {
    await this.#change(sync);
    await this.#showInvitation(location.hash);
    const kept = h("p", "muted", h("a", { href: "record" }, t("done.kept")));
    showArticle("circles", this.#problem, this.#invitation, this.#chooser, this.#tables, this.#forms, kept);
    addEventListener("hashchange", () => this.#showInvitation(location.hash));
    addEventListener("pageshow", (event) => event.persisted && this.#change(sync));
  }

  /**
   * Does something, and then shows the circles as they are.
   * @param {() => Promise<unknown>} action
   */
  async #change(action) {
    try {
      await action();
      this.#circles = isPlaying() && hasPlayer() ? (await fetchCircles(this.today?.number)).circles : [];
      fill(this.#problem, !isPlaying() && h("p", "notice", t(`privacy.off-${whyNotPlaying()}`)));
      this.#drawForms();
    } catch (error) {
      this.#say(explain(error));
    }
    this.#drawTables();
  }

  /** @param {string} problem */
  #say(problem) {
    fill(this.#problem, h("p", "notice", problem));
    scrollTo(0, 0);
  }

  #drawTables() {
    const day = this.today?.number;
    const names = new Map(this.today?.puzzles.map((puzzle) => [puzzle.slot, labelText(puzzle)]));
    for (const { slot } of this.#circles.flatMap(({ members }) => members.flatMap(({ times }) => times))) {
      if (!names.has(slot)) names.set(slot, slot); // it ran earlier in the week
    }
    const wanted = [this.#slot, mostPlayed(this.#circles, day), ...names.keys()];
    const slot = wanted.find((name) => name && names.has(name)) ?? "";
    fill(this.#slots, ...[...names].map(([value, label]) => h("option", { value, selected: value === slot }, label)));
    this.#chooser.hidden = !this.#circles.length || names.size < 2;
    /** @type {View} */
    const view = { day, slot, change: (action) => this.#change(action) };
    fill(this.#tables, ...this.#circles.map((circle) => section(circle, view)));
  }

  #drawForms() {
    if (!isPlaying()) return fill(this.#forms);
    const make = form("new", ["name", "your-name"], ([name, member]) => this.#change(() => makeCircle(name, member)));
    // A frame or an installed app cannot be opened by a link.
    const paste = form("paste", ["link"], ([link]) => this.#showInvitation(link, true), 2000);
    fill(
      this.#forms,
      h(
        "details",
        { open: !this.#circles.length && !inviteIn(location.hash) },
        h("summary", "", t("circles.new")),
        make,
      ),
      h("details", { id: "have-invitation" }, h("summary", "", t("circles.have-link")), paste),
    );
  }

  /** @type {(link: string, pasted?: boolean) => Promise<void>} */
  async #showInvitation(link, pasted) {
    const invite = inviteIn(link);
    fill(this.#invitation);
    if (!invite) return pasted ? this.#say(t("circles.not-a-link")) : undefined;
    let circle;
    try {
      circle = await fetchInvitation(invite);
    } catch (error) {
      return this.#say(explain(error));
    }
    const join = async (/** @type {string} */ member) => {
      await joinCircle(invite, member);
      history.replaceState(null, "", `circles${location.search}`);
      fill(this.#invitation);
    };
    const joining = isPlaying() && form("join", ["your-name"], ([member]) => this.#change(() => join(member)));
    const heading = h("h2", { id: "invited" }, t("circles.invited-to", { name: nameOf(circle) }));
    const framed = isFramed ? null : /&framed=([\w.:-]*)/.exec(link);
    fill(
      this.#invitation,
      heading,
      h("p", "", t("circles.invited")),
      ...(framed ? elsewhere(framed[1], link, joining) : [joining]),
    );
    scrollTo(0, 0);
  }
}

/**
 * This tab has another player than the frame has, and a friend who joined here would never show a time.
 * @type {(place: string, link: string, joining: import("./dom.js").Child) => HTMLElement[]}
 */
function elsewhere(place, link, joining) {
  const copy = h("input", { id: "invite-copy", readOnly: true, value: new URL(link, location.href).href });
  copy.onfocus = () => copy.select();
  const advice = place ? t("circles.framed-at", { site: place }) : t("circles.framed");
  return [
    h("label", "notice", advice, copy),
    h("details", { id: "join-here" }, h("summary", "", t("circles.play-here")), joining),
  ];
}

export async function showCircles() {
  if (!site.results) throw new Refusal("missing");
  await new CirclesPage(await fetchToday().catch(() => undefined)).show();
}
