// Circles: friends' times for the day and the week. Names only ever go in as text.
import { fetchToday } from "./days.js";
import { confirmed, fill, h, showArticle, table } from "./dom.js";
import { askAsPlayer, knownToken, sendFinishes } from "./results.js";
import { Refusal, site } from "./site.js";
import { clockText, explain, labelText, t } from "./text.js";

/**
 * @typedef {{day: number, slot: string, seconds: number, standing: string}} Time
 * @typedef {{id: number, name: string, you: boolean, times: Time[]}} Member
 * @typedef {{id: string, name: string, invite: string, members: Member[]}} Circle
 * @typedef {{day: number, slot: string, act: (path: string, body?: object, method?: string) => Promise<void>}} Page
 */

const ROUTE = `${site.root}api/v1/circles`;

/** @param {{name: string}} named */
const nameOf = ({ name }) => name || t("circles.hidden");

/** @param {Time[]} times */
const mark = (times) => (times.some(({ standing }) => standing !== "ranked") ? "*" : "");

/** @type {(circle: Circle, page: Page) => HTMLElement} */
function section(circle, { day, slot, act }) {
  /** @type {(member: Member) => Promise<void>} */
  const remove = async (member) => {
    const [key, name] = member.you ? ["circles.leave", nameOf(circle)] : ["circles.remove", nameOf(member)];
    if (await confirmed(t(`${key}-ask`, { name }), t(key)))
      await act(`/${circle.id}/members/${member.id}`, undefined, "DELETE");
  };
  const rows = circle.members
    .map((member) => {
      const week = member.times.filter((time) => time.slot === slot);
      return { member, week, today: week.filter((time) => time.day === day) };
    })
    .sort((a, b) => (a.today[0]?.seconds ?? 1e9) - (b.today[0]?.seconds ?? 1e9))
    .map(({ member, week, today }) => [
      h("bdi", "", member.you ? t("circles.you", { name: nameOf(member) }) : nameOf(member)),
      today.length ? clockText(today[0].seconds) + mark(today) : "–",
      week.length
        ? t("circles.week-times", {
            count: week.length,
            time: clockText(week.reduce((sum, time) => sum + time.seconds, 0)),
          }) + mark(week)
        : "–",
      (member.you || circle.members[0].you) &&
        h(
          "button",
          { className: member.you ? "link leave" : "link remove", onclick: () => remove(member) },
          t(member.you ? "circles.leave" : "circles.remove"),
        ),
    ]);
  const invite = h("input", {
    className: "invite",
    readOnly: true,
    value: `${new URL("circles", document.baseURI)}#join=${circle.invite}`,
    onfocus: () => invite.select(),
  });
  return h(
    "section",
    "prose circle",
    h("h2", "", h("bdi", "", nameOf(circle))),
    table([t("circles.member"), t("day.number", { number: day }), t("circles.week"), ""], rows),
    h("p", "muted", t("circles.key")),
    h("label", "", t("circles.invite"), invite),
  );
}

/** @type {(id: string, keys: string[], send: (values: string[]) => unknown) => HTMLElement} */
function form(id, keys, send) {
  const fields = keys.map((key) => h("input", { id: `${id}-${key}`, required: true, maxLength: 40 }));
  const made = h(
    "form",
    "prose",
    ...fields.map((field, i) => h("label", "", t(`circles.${keys[i]}`), field)),
    h("button", { id, className: "button primary" }, t(`circles.${id}`)),
  );
  made.onsubmit = (event) => {
    event.preventDefault();
    if (!made.ariaBusy) Promise.resolve(send(fields.map(({ value }) => value))).finally(() => (made.ariaBusy = null));
    made.ariaBusy = "true";
  };
  return made;
}

export async function showCircles() {
  if (!site.results) throw new Refusal("missing");
  const today = await fetchToday();
  const [circles, forms, problem] = [h("div", "prose circles"), h("div", ""), h("div", { role: "alert" })];
  const wanted = new URLSearchParams(location.search).get("slot");
  const slots = h(
    "select",
    { id: "slot", onchange: () => act() },
    ...today.puzzles.map((puzzle) =>
      h("option", { value: puzzle.slot, selected: puzzle.slot === wanted }, labelText(puzzle)),
    ),
  );
  const chooser = h("label", "prose", t("circles.puzzle"), slots);

  /** @type {(path?: string, body?: object, method?: string) => Promise<void>} */
  async function act(path, body, method) {
    try {
      if (path !== undefined) await askAsPlayer(ROUTE + path, body, method);
      if (body) history.replaceState(null, "", `circles${location.search}`);
      if (body) showForm();
      /** @type {{circles: Circle[]}} */
      const mine = knownToken()
        ? await askAsPlayer(`${ROUTE}?series=${today.series}&day=${today.number}`)
        : { circles: [] };
      fill(circles, ...mine.circles.map((circle) => section(circle, { day: today.number, slot: slots.value, act })));
      const played = mine.circles.flatMap(({ members }) =>
        members.flatMap(({ times }) => times.map(({ slot }) => slot)),
      );
      for (const slot of played)
        if (![...slots.options].some(({ value }) => value === slot)) slots.add(new Option(slot, slot)); // it ran earlier in the week
      chooser.hidden = !mine.circles.length || slots.length < 2;
      fill(problem);
    } catch (error) {
      fill(problem, h("p", "notice", explain(error)));
    }
  }

  function showForm() {
    const invite = /^#join=(\w+)$/.exec(location.hash)?.[1];
    fill(
      forms,
      invite && h("p", "notice", t("circles.invited")),
      invite
        ? form("join", ["your-name"], ([member]) => act("/join", { invite, member }))
        : h(
            "details",
            { open: !knownToken() || !circles.children.length },
            h("summary", "", t("circles.new")),
            form("new", ["name", "your-name"], ([name, member]) => act("", { name, member })),
          ),
    );
    if (invite) problem.after(forms);
    else circles.after(forms);
  }

  await sendFinishes();
  await act();
  showArticle("circles", problem, chooser, circles, h("p", "muted", h("a", { href: "record" }, t("done.kept"))));
  showForm();
  addEventListener("hashchange", showForm);
  addEventListener("pageshow", (event) => event.persisted && act());
}
