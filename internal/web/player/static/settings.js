// The reader's own settings, for every series of the site.
import { onReplaced, recall, replace } from "./storage.js";

/** The choices of each setting. The first is the default. */
export const CHOICES = {
  mistakes: ["clashes", "wrong", "none"],
  theme: ["auto", "light", "dark"],
  digitFirst: [false, true],
  moreTools: [false, true],
  hideClock: [false, true],
};

/** @typedef {keyof typeof CHOICES} Setting */

/** @type {(name: Setting) => string | boolean} */
export function setting(name) {
  const chosen = recall("/settings")?.[name];
  return CHOICES[name].find((choice) => choice === chosen) ?? CHOICES[name][0];
}

/** @type {(name: Setting, value: string | boolean) => void} */
export const changeSetting = (name, value) => replace("/settings", { ...recall("/settings"), [name]: value });

/** @param {() => void} listener */
export const onSettingsChange = (listener) => onReplaced("/settings", listener);

/** The publisher has turned dark mode off. */
export const alwaysLight = document.documentElement.classList.contains("light");

/** Switches the style sheets' own rules for dark mode on or off, so that no colour is written twice. */
export function followTheme() {
  const darkRules = [...document.styleSheets]
    .filter(({ href }) => href?.startsWith(location.origin))
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSMediaRule)
    .filter((rule) => rule.media.mediaText.includes("prefers-color-scheme"));
  /** @type {Record<string, string>} */
  const media = { auto: "screen and (prefers-color-scheme: dark)", light: "not all", dark: "screen" };
  const apply = () => {
    for (const rule of darkRules) rule.media.mediaText = media[String(setting("theme"))];
  };
  onSettingsChange(apply);
  apply();
}
