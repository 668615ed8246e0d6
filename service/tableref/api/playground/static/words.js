// The language of the page. Each message is written in both, where it is used.

import { RUSSIAN } from "./glossary.js";

export let lang = (localStorage.getItem("tableref.lang") ?? navigator.language).startsWith("ru")
  ? "ru"
  : "en";

export function speak(chosen) {
  lang = chosen;
  localStorage.setItem("tableref.lang", lang);
}

export const t = (english, russian) => (lang === "ru" ? russian : english);

const INITIALS = /\b(st|dx|iq|ht|hp|fp|sm|dr|db|ip|gm|tl|id|pc|npc)\b/g;

const wordsOf = (name) =>
  String(name)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .toLowerCase();

/** A value of an enum, as against a name in capitals that a user typed, such as AKM. */
const isChoice = (text) => /^[A-Z][A-Z_]{2,}$/.test(text) && RUSSIAN.has(wordsOf(text));

/** A label for a name from the schema: `aimSeconds`, `LEFT_ARM`. One that the glossary lacks stays English. */
export function label(name) {
  const words = wordsOf(name);
  const text =
    (lang === "ru" && RUSSIAN.get(words)) ||
    words.replace(INITIALS, (word) => word.toUpperCase()).replace(/\brof\b/, "RoF");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const number = (value, digits = 2) =>
  value.toLocaleString(lang, { maximumFractionDigits: digits }).replace("-", "−");

export const signed = (value) => (value > 0 ? "+" : "") + number(value);

/** Never rounds the possible to 0% or the uncertain to 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return `<${number(0.1)}%`;
  if (chance < 1 - 1e-12 && chance > 0.999) return `>${number(99.9)}%`;
  return `${number(chance * 100, 1)}%`;
}

/** Any JSON value, in words. */
export function shown(value) {
  if (value == null) return "—";
  if (typeof value === "boolean") return value ? t("yes", "да") : t("no", "нет");
  if (typeof value === "number") return number(value, 8);
  if (Array.isArray(value)) return value.map(shown).join(", ") || "—";
  if (typeof value === "string") return isChoice(value) ? label(value) : value;
  return Object.entries(value)
    .map(([name, inner]) => `${label(name)}: ${shown(inner)}`)
    .join("; ");
}
