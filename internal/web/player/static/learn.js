// "How to solve": each technique, with a position that the engine met.
import { needsMarks } from "../../board/board.js";
import { h, newBoard, reveal, showArticle } from "./dom.js";
import { fetchLessons } from "./data.js";
import { hasPage } from "./site.js";
import { dotted, kindText, language, ruleText, sentences, t } from "./text.js";

/**
 * @typedef {{topic: string, variant: string, level?: string, code: string, givens: string, position: {entries: string, marks: number[]},
 *   picture: import("../../board/board.js").Picture, step: import("../../board/board.js").Step}} Lesson
 */

/** @param {Lesson} lesson */
const titleOf = ({ topic, variant }) => (topic === variant ? kindText(variant) : t(`technique.${topic}`));

/** @param {Lesson} lesson */
function section(lesson) {
  const { topic, variant, level, code, givens, position, picture, step } = lesson;
  const [frame, board] = newBoard(picture, titleOf(lesson));
  board.draw({ givens, entries: position.entries, marks: needsMarks(step) ? position.marks : [], step });
  const kicker = dotted(variant !== "standard" && kindText(variant), level && t(`level.${level}`));
  // The id is not the address's fragment, to which the browser would also scroll a page that frames this one.
  return h(
    "section",
    { id: `lesson-${topic}`, className: "spread" },
    h(
      "div",
      "prose",
      h("div", "", h("p", "kicker", kicker), h("h2", "", titleOf(lesson))),
      variant !== "standard" && h("p", "muted", ruleText(variant)),
      h("p", "", t(`lesson.${topic}`)),
      h("p", "example", step.sentence),
      hasPage("code") && h("a", { href: `practice/${code}` }, t("learn.play", { code })),
    ),
    frame,
  );
}

function showChosen() {
  const chosen = document.getElementById(`lesson-${location.hash.slice(1)}`);
  if (chosen) reveal(chosen, true);
}

export async function showLessons() {
  /** @type {Lesson[]} */
  const lessons = await fetchLessons(language);
  const contents = [...new Set(lessons.map(({ variant }) => variant))].map((kind) =>
    h(
      "div",
      "chips",
      h("b", "kicker", kindText(kind)),
      ...lessons
        .filter(({ variant }) => variant === kind)
        .map((lesson) =>
          h("a", { href: `learn#${lesson.topic}`, onclick: () => setTimeout(showChosen) }, titleOf(lesson)),
        ),
    ),
  );
  showArticle(
    "learn",
    h(
      "div",
      "prose",
      h("p", "", t("learn.words")),
      h("p", "muted", sentences(t("hint.legend"), t("learn.key"), t("hint.links"))),
    ),
    h("div", "contents", ...contents),
    ...lessons.map(section),
  );
  addEventListener("hashchange", showChosen);
  showChosen();
}
