// A resolution: its rolls and steps in order, its changes, and the prompt that it awaits.

import { h } from "./dom.js";
import { marks } from "./marks.js";
import { label, number, shown, signed, t } from "./words.js";

const figure = (value) => (value == null ? "?" : number(value));

export function namesOf(combatants) {
  return (id) => combatants?.find((who) => who.id === id)?.name ?? id;
}

export function breakdown(ruling, nameOf) {
  const after = (key) => ruling.steps.filter((step) => step.afterRoll === key).map(stepLine);
  return [
    h(
      "ol.breakdown",
      after(null),
      ruling.rolls.map((roll) => [rollLine(roll, nameOf), after(roll.key)]),
    ),
    ruling.events.length > 0 &&
      h(
        "ul.events",
        { "aria-label": t("Changes", "Изменения") },
        ruling.events.map((event) => eventLine(event, nameOf)),
      ),
  ];
}

export function promptBox(prompt, nameOf, answer) {
  const option = ({ id, label, score, lasting }) =>
    h(
      "button",
      { onclick: () => answer(id) },
      label,
      score != null && [" ", h("b", number(score))],
      lasting && [" ", h("span.muted", t("has a cost", "с последствиями"))],
    );
  return h(
    "div.prompt",
    { role: "group", "aria-label": prompt.question },
    h("p", h("b", nameOf(prompt.who)), " · ", prompt.question),
    answer && prompt.options && h("div.row", prompt.options.map(option)),
  );
}

function rollLine(roll, nameOf) {
  const tone = /SUCCESS/.test(roll.result) ? ".good" : /FAILURE/.test(roll.result) ? ".bad" : "";
  const modifiers = roll.modifiers ?? [];
  const verdict = roll.result && [
    label(roll.result),
    roll.margin != null && ` ${signed(roll.margin)}`,
  ];
  const base =
    (roll.under || Boolean(roll.base)) &&
    line(figure(roll.base), roll.baseLabel ?? t("Base", "Основа"));
  return h(
    "li.roll",
    { "data-key": roll.key },
    h(
      "div.throw",
      h(
        "span.what",
        h("b", { title: roll.key }, roll.label),
        roll.who && h("span.muted", ` ${nameOf(roll.who)}`),
        marks(roll),
      ),
      h(
        "span.dice",
        h("span.muted", roll.dice),
        h(
          "span.faces",
          roll.faces?.map((face) => h(roll.given ? "span.die.given" : "span.die", face)),
        ),
        h(
          "span.total",
          !roll.under && Boolean(roll.score) && `${signed(roll.score)} `,
          "= ",
          h("b", figure(roll.total)),
          roll.under && [t(" vs ", " против "), h("b", figure(roll.score))],
        ),
      ),
      verdict && h(`span.verdict${tone}`, verdict),
    ),
    (base || modifiers.length > 0) && h("ul.lines", base, modifiers.map(modifierLine)),
  );
}

function modifierLine(modifier) {
  const { value, cap, overriddenBy, overriddenValue } = modifier;
  if (overriddenBy) {
    const note = h(
      "span.muted",
      t(" replaced by ", " заменено правилом "),
      h("code", overriddenBy),
    );
    return line(h("s", overriddenValue == null ? "?" : signed(overriddenValue)), [
      h("s", modifier.label),
      marks(modifier),
      note,
    ]);
  }
  const limit = cap != null && h("span.muted", t(` at most ${cap}`, ` не выше ${cap}`));
  return line(value == null ? "?" : signed(value), [modifier.label, limit, marks(modifier)]);
}

const line = (value, text) => h("li", h("span.value", value), h("span", text));

const stepLine = (step) => h("li.step", step.text, marks(step));

function eventLine({ text, fields, before, after }, nameOf) {
  const plain = (name) =>
    ![before[name], after[name]].flat().some((value) => value?.constructor === Object);
  // A field such as `lastTarget` holds a combatant's id, which people know by its name.
  const told = (side, name) =>
    shown(name === "name" ? side[name] : [side[name]].flat().map(nameOf));
  const change = (name) =>
    h("span.change", `${label(name)}: ${told(before, name)} → ${told(after, name)}`);
  return h("li", text, " ", before && after && fields.filter(plain).map(change));
}
