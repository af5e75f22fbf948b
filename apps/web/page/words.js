// The language that the page speaks.

import { chinese } from "./chinese.js";
import { english } from "./english.js";
import { recall, remember } from "./storage.js";

/** The words of the language in use. */
export let say = english;

/** @param {string} code a language tag: any Chinese one gives Chinese, and the rest English */
export function speak(code) {
  say = code.toLowerCase().startsWith("zh") ? chinese : english;
}

/** The user's last choice, or else the browser's. */
export const rememberedLanguage = () => recall("language") ?? navigator.language;

/** Changes to the other language, and returns its tag. */
export function switchLanguage() {
  const code = say === english ? "zh" : "en";
  speak(code);
  remember("language", code);
  return code;
}
