// The preset, switches, settings and custom rules that the user chose. All three views go by them.

import { path } from "../client.js";
import { fill, h, latest, segments } from "./dom.js";
import { Form } from "./form/form.js";
import { bare, operation, rulesets } from "./schema.js";
import { catalogue, client, failure } from "./service.js";
import { lang, t } from "./words.js";

const choices = new Map();
const untouched = () => ({ preset: "HOUSE", on: [], off: [], settings: {}, custom: [] });

function choiceFor(ruleset) {
  if (!choices.has(ruleset)) choices.set(ruleset, { rules: untouched(), edited: false });
  return choices.get(ruleset);
}

/** As a request's `rules`, without what is as usual. */
export function chosenRules(ruleset) {
  const { preset, ...rest } = JSON.parse(JSON.stringify(choiceFor(ruleset).rules));
  const set = Object.entries(rest).filter(([, value]) => Object.keys(value).length);
  return { ...(preset !== "HOUSE" && { preset }), ...Object.fromEntries(set) };
}

/** The same for a query string, where `custom` is one JSON text. */
export function rulesQuery(ruleset) {
  const { custom, ...rest } = chosenRules(ruleset);
  return { ...rest, custom: custom && JSON.stringify(custom) };
}

/** Takes on the rules that an example needs. What the user chose stays, unless `afresh`. */
export function adoptRules(ruleset, rules = {}, afresh = false) {
  const choice = choiceFor(ruleset);
  if (afresh) choice.edited = false;
  if (choice.edited) choice.rules.settings = { ...rules.settings, ...choice.rules.settings };
  else choice.rules = { ...untouched(), custom: choice.rules.custom, ...rules };
}

export function rulesetPicker(chosen, choose) {
  const pairs = rulesets().map((id) => [id, id === "gurps" ? "GURPS" : id]);
  return segments("ruleset", t("Ruleset", "Система"), pairs, chosen, choose);
}

/** The panel of switches. `tryOut(rule)`, if given, is offered for each rule that has an example. */
export function rulesPanel(ruleset, changed, tryOut) {
  const choice = choiceFor(ruleset);
  const [count, presets, list] = [h("span.count"), h("div.row"), h("ul.switches")];
  let switches = [];

  const edited = () => {
    choice.edited = true;
    recount();
    changed();
  };
  const recount = () => {
    const { preset, on, off, settings, custom } = choice.rules;
    const changes = on.length + off.length + Object.keys(settings).length + custom.length;
    const name = preset === "BOOK" ? t("by the book", "по книге") : t("house", "домашние");
    fill(
      count,
      [switches.length > 0 && name, changes > 0 && t(`${changes} changed`, `изменено: ${changes}`)]
        .filter(Boolean)
        .join(", "),
    );
  };
  const flip = (rule, wanted) => {
    const { rules } = choice;
    for (const side of ["on", "off"]) rules[side] = rules[side].filter((id) => id !== rule.id);
    if (wanted !== rule.on) rules[wanted ? "on" : "off"].push(rule.id);
    edited();
  };
  const showExample = (rule) => {
    // The panel is made anew, and this switch is the one to try next.
    choice.sought = rule.id;
    tryOut(rule);
  };
  const item = (rule) => {
    const checked =
      choice.rules.on.includes(rule.id) || (rule.on && !choice.rules.off.includes(rule.id));
    return h(
      "li",
      h(
        "label",
        h("input", {
          type: "checkbox",
          role: "switch",
          checked,
          onchange: (event) => flip(rule, event.target.checked),
        }),
        h("span", rule.title, " ", h("code", rule.id)),
      ),
      tryOut &&
        rule.example &&
        h(
          "button.quiet",
          {
            onclick: () => showExample(rule),
            "aria-label": `${t("Example", "Пример")}: ${rule.title}`,
          },
          t("Example", "Пример"),
        ),
    );
  };
  const drawList = () => {
    choice.sought = filter.value;
    const word = filter.value.trim().toLowerCase();
    fill(
      list,
      switches.filter((rule) => `${rule.title} ${rule.id}`.toLowerCase().includes(word)).map(item),
    );
  };
  const load = async () => {
    const pairs = [
      ["HOUSE", t("House rules", "Домашние правила")],
      ["BOOK", t("By the book", "По книге")],
    ];
    fill(
      presets,
      segments("preset", t("Preset", "Набор правил"), pairs, choice.rules.preset, choosePreset),
      filter,
    );
    try {
      const { rules } = await catalogue(path`v1/${ruleset}/rules`, { preset: choice.rules.preset });
      switches = rules.filter((rule) => rule.switch);
      presets.hidden = !switches.length;
      drawList();
      recount();
    } catch (error) {
      fill(list, failure(error));
    }
  };
  const choosePreset = (preset) => {
    Object.assign(choice.rules, { preset, on: [], off: [] });
    load();
    edited();
  };

  const name = t("Find a rule", "Найти правило");
  const filter = h("input", {
    type: "search",
    value: choice.sought,
    placeholder: name,
    "aria-label": name,
    oninput: drawList,
  });
  const settings = new Form({
    layout: (form) => [
      h("h3", t("Assumed values", "Принятые значения")),
      form.fields(choice.rules.settings, settingsSchema(ruleset), "rules.settings"),
    ],
    changed: edited,
  });
  recount();
  load();
  const element = h(
    "details.card.rules",
    { open: choice.open, ontoggle: () => (choice.open = element.open) },
    h("summary", h("h2", t("Rules", "Правила")), count),
    presets,
    list,
    settings.draw(),
    customBox(ruleset, choice, edited),
  );
  return { element, settings };
}

/** Rules count once the service has checked them. Until then, those before them do. */
function customBox(ruleset, choice, changed) {
  const [verdict, nextCheck] = [h("div", { role: "status" }), latest()];
  const check = async () => {
    const signal = nextCheck();
    choice.typed = box.value;
    try {
      const custom = customIn(box.value);
      const json = { rules: { ...chosenRules(ruleset), custom }, lang };
      const found = await client().call("POST", path`v1/${ruleset}/rules/check`, { json, signal });
      choice.rules.custom = custom ?? [];
      fill(
        verdict,
        found.custom.map(({ title, does }) => h("p", h("b", title), " ", does)),
        found.notes.map((note) => h("p.warnings", note)),
      );
      changed();
    } catch (error) {
      if (signal.aborted) return;
      const notJson = [t("This is not JSON: ", "Это не JSON: "), error.message];
      fill(verdict, error instanceof SyntaxError ? h("p.failure", notJson) : failure(error));
    }
  };
  const name = t("Your own rules, as JSON", "Собственные правила в JSON");
  const box = h("textarea", {
    value: choice.typed,
    rows: 4,
    spellcheck: "false",
    placeholder:
      '[{"id": "my.heroes", "title": "Heroes", "modifiers": [{"roll": "attack", "value": 1}]}]',
    "aria-label": name,
    onchange: check,
  });
  return [h("h3", name), box, verdict];
}

/** A file of rules holds the list, alone or as `custom`. */
function customIn(text) {
  const given = JSON.parse(text.trim() || "[]");
  return Object.keys(given ?? {}).join() === "custom" ? given.custom : given;
}

function settingsSchema(ruleset) {
  const { content } = operation("get", `/v1/${ruleset}/rules`).parameters.find(
    ({ name }) => name === "settings",
  );
  return bare(content["application/json"].schema);
}
