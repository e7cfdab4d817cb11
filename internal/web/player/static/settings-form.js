// The form for the reader's settings.
import { fill, h } from "./dom.js";
import { alwaysLight, changeSetting, CHOICES, setting } from "./settings.js";
import { t } from "./text.js";

/** @typedef {import("./settings.js").Setting} Setting */

/** @type {(name: Setting, key: string) => HTMLElement} */
function checkbox(name, key) {
  const box = h("input", { id: `set-${name}`, type: "checkbox", checked: !!setting(name) });
  box.onchange = () => changeSetting(name, box.checked);
  return h("label", "check", box, t(key));
}

/** @type {(name: Setting, key: string) => HTMLElement} */
function menu(name, key) {
  const options = CHOICES[name].map((choice) =>
    h("option", { value: String(choice), selected: choice === setting(name) }, t(`${key}.${choice}`)),
  );
  const select = h("select", { id: `set-${name}` }, ...options);
  select.onchange = () => changeSetting(name, select.value);
  return h("label", "", t(key), select);
}

/** @param {HTMLElement} into */
export function showSettings(into) {
  fill(
    into,
    checkbox("moreTools", "settings.more-tools"),
    checkbox("digitFirst", "settings.digit-first"),
    checkbox("hideClock", "settings.hide-clock"),
    menu("mistakes", "settings.mistakes"),
    !alwaysLight && menu("theme", "settings.theme"),
  );
}
