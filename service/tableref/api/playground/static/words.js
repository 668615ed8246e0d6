// The language of the page. Each message is written in both, where it is used.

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

/** The service's Russian for each name, for places that have a name and not its schema. */
const RUSSIAN = new Map();

export function learnRussian(api) {
  const learn = (name, text) => {
    if (text && !RUSSIAN.has(name)) RUSSIAN.set(name, text);
  };
  for (const [name, text] of Object.entries(api["x-ru-terms"])) learn(name, text);
  for (const schema of Object.values(api.components.schemas)) {
    for (const [name, text] of Object.entries(schema["x-ru-values"] ?? {})) learn(name, text);
    for (const [name, field] of Object.entries(schema.properties ?? {}))
      learn(name, field["x-ru-label"]);
  }
}

/** A value of an enum, as against a name in capitals that a user typed, such as AKM. */
const isChoice = (text) => /^[A-Z][A-Z_]{2,}$/.test(text) && RUSSIAN.has(text);

/** A label for a field or for a value of an enum: `aimSeconds`, `LEFT_ARM`. Give its schema if you have it. */
export function label(name, schema = {}) {
  const words = wordsOf(name);
  const russian = schema["x-ru-values"]?.[name] ?? schema["x-ru-label"] ?? RUSSIAN.get(name);
  const text =
    (lang === "ru" && russian) ||
    words.replace(INITIALS, (word) => word.toUpperCase()).replace(/\brof\b/, "RoF");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const description = (schema = {}) =>
  (lang === "ru" && schema["x-ru-description"]) || (schema.description ?? "");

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
