// Pages for what is not there: a day off, a series before its launch, and any other address.
import { fetchDays, fetchToday, isRefusal, Refusal } from "./data.js";
import { linkButton, showMessage } from "./dom.js";
import { hasPage, nextDate, site } from "./site.js";
import { dateText, t } from "./text.js";

const LOOK_EVERY_MS = 60_000;

const latestLink = () => linkButton("./", t("day.latest"));

/**
 * Only released days are asked about, so a date to come tells nothing.
 * @param {string} date
 */
async function showDayOff(date) {
  const { days } = await fetchDays({ to: date, limit: 1 });
  const [before] = days;
  if (!before || before.date === date || date >= nextDate(before)) throw new Refusal("missing");
  const long = (/** @type {string} */ day) => dateText(day, { dateStyle: "full" });
  const earlier = linkButton(`days/${before.number}`, t("absent.earlier", { date: long(before.date) }));
  showMessage(t("absent.off-title"), t("absent.off", { date: long(date) }), earlier, latestLink());
}

function showBeforeLaunch() {
  if (hasPage("practice"))
    showMessage(t("absent.soon-title"), t("error.empty"), linkButton("practice", t("nav.practice")));
  else showMessage(t("absent.soon-title"), t("absent.series"));
  const look = () => fetchToday({ fresh: true }).then(() => location.reload());
  setInterval(() => look().catch(() => {}), LOOK_EVERY_MS);
}

export async function showMissing() {
  const [first, second = ""] = location.pathname.slice(new URL(document.baseURI).pathname.length).split("/");
  // A series that has not launched must look like one that does not exist.
  if (first === "series") return showMessage(t("absent.series-title"), t("absent.series"), latestLink());
  if (site.page === "day" && !site.day) return showBeforeLaunch();
  if (first !== "days" || !/^\d{4}-\d\d-\d\d$/.test(second) || site.preview) throw new Refusal("missing");
  await showDayOff(second).catch((error) => {
    throw isRefusal(error, "down") && error.problem.status === 400 ? new Refusal("missing") : error;
  });
}
