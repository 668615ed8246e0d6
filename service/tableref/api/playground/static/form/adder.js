// The searchable list of an object's other fields.

import { fill, h, prose } from "../dom.js";
import { description, label, t } from "../words.js";

export function adder(path, fields, add) {
  const choices = h("div.choices");
  const offer = () => {
    const word = search.value.trim().toLowerCase();
    const has = (text) => text.toLowerCase().includes(word);
    const byName = fields.filter(([name, schema]) => has(name) || has(label(name, schema)));
    const found = new Set([...byName, ...fields.filter(([, schema]) => has(description(schema)))]);
    const choice = ([name, schema]) =>
      h(
        "button",
        { onclick: () => add(name) },
        h("b", label(name, schema)),
        " ",
        h("span", prose(description(schema))),
      );
    fill(
      choices,
      found.size ? [...found].map(choice) : h("p.muted", t("No such field.", "Такого поля нет.")),
    );
  };
  const onkeydown = (event) => {
    if (event.key === "Enter" && event.target === search) {
      event.preventDefault();
      choices.querySelector("button")?.click();
    } else if (event.key === "Escape") {
      fold.open = false;
      fold.querySelector("summary").focus();
    }
  };
  const ontoggle = () => {
    if (!fold.open) return;
    fold.append(search, choices);
    offer();
    search.focus();
  };
  const name = t("Find a field", "Найти поле");
  const search = h("input", {
    type: "search",
    placeholder: name,
    "aria-label": name,
    oninput: offer,
  });
  const fold = h(
    "details.adder",
    { "data-path": `${path}+`, ontoggle, onkeydown },
    h("summary", t("+ Field", "+ Поле"), h("span.count", fields.length)),
  );
  return fold;
}
