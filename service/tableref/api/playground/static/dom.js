// Building elements. A string child is always a text node, so nothing is ever parsed as HTML.

import { t } from "./words.js";

const PROPERTIES = new Set(["value", "checked", "selected"]);

/** `h("button.quiet", {onclick}, "Text")`. Children that are null or false are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (attributes?.constructor !== Object) [attributes, children] = [{}, [attributes, ...children]];
  if (classes.length) element.classList.add(...classes);
  if (tag === "button") element.type = "button";
  element.append(...present(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style")
      for (const rule of Object.entries(value)) element.style.setProperty(...rule);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** Replaces an element's children. The keyboard's focus goes to the newcomer with the same id. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.id;
  parent.replaceChildren(...present(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return parent;
}

/** A `<select>` of `[value, label]` pairs. */
export function select(attributes, pairs) {
  return h(
    "select",
    attributes,
    pairs.map(([value, label]) => h("option", { value }, label)),
  );
}

/** A row of buttons, of which one is pressed. */
export function segments(id, label, pairs, chosen, choose) {
  const button = ([value, text]) =>
    h(
      "button",
      { id: `${id}-${value}`, "aria-pressed": value === chosen, onclick: () => choose(value) },
      text,
    );
  return h("div.segments", { role: "group", "aria-label": label }, pairs.map(button));
}

/** Text in which `backticks` mark code, as in the schema's descriptions. */
export function prose(text) {
  return text.split("`").map((part, place) => (place % 2 ? h("code", part) : part));
}

/** Pages on plain HTTP have no clipboard, so there it only selects. */
export function copyButton(text, selectIt) {
  const copy = async () => {
    selectIt();
    await navigator.clipboard?.writeText(text).then(
      () => fill(button, t("Copied", "Скопировано")),
      () => {},
    );
  };
  const button = h("button.quiet", { onclick: copy }, t("Copy", "Копировать"));
  return button;
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Gives a function that starts a job and aborts the one before, so that late answers are dropped. */
export function latest() {
  let running;
  return () => {
    running?.abort();
    running = new AbortController();
    return running.signal;
  };
}

function present(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "");
}
