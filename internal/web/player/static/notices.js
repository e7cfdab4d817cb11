// What a reader must not miss. A notice stays on the screen however the page is scrolled.
import { h, icon } from "./dom.js";
import { t } from "./text.js";

export const notices = h("div", { className: "notices", role: "status" });

/** @param {string} href A page of the publisher's must not open inside the frame. */
const targetOf = (href) => (/^https?:/.test(href) ? "_top" : "");

/**
 * Each id is shown once, so a notice that was closed stays so.
 * @type {(id: string, text: string, link?: {href: string, text: string}) => void}
 */
export function announce(id, text, link) {
  if (notices.querySelector(`#${id}`)) return;
  const words = h(
    "p",
    "",
    text,
    link && " ",
    link && h("a", { href: link.href, target: targetOf(link.href) }, link.text),
  );
  const close = h("button", { ariaLabel: t("close") }, icon("M6 6l12 12M18 6 6 18"));
  const notice = h("div", { id, className: "notice" }, words, close);
  close.onclick = () => (notice.hidden = true);
  notices.append(notice);
}

/** @param {string} id */
export const withdraw = (id) => notices.querySelector(`#${id}`)?.remove();

/** The part of the screen's height that no notice covers. */
export function clearSpace() {
  const { top, bottom, height } = notices.getBoundingClientRect();
  if (!height) return { top: 0, bottom: innerHeight };
  return top < 1 ? { top: bottom, bottom: innerHeight } : { top: 0, bottom: top };
}

// On a phone a notice lies over the site's name, which grows to its height to keep the navigation clear.
function makeRoom() {
  const playTop = () => notices.parentElement?.getBoundingClientRect().top ?? 0;
  const before = playTop();
  document.body.style.setProperty("--notice-height", `${clearSpace().top}px`);
  if (document.activeElement?.closest(".table")) scrollBy(0, playTop() - before); // the board stays under the finger
}
new ResizeObserver(makeRoom).observe(notices);
