// The first view: a request on one side, and what the service makes of it on the other.

import { path } from "../../client.js";
import { fill, h, prose, select } from "../dom.js";
import { Form } from "../form/form.js";
import { suggestions } from "../form/suggestions.js";
import { rulesetPicker, rulesPanel } from "../rules.js";
import { operation, rulesets } from "../schema.js";
import { catalogue, client, failure } from "../service.js";
import { lang, t } from "../words.js";
import { carryOn, cast, draft, showcase, startFrom } from "./draft.js";
import { acceptDrops, filePicker } from "./files.js";
import { results } from "./results.js";

const onPhone = () => matchMedia("(width < 56rem)").matches;

export async function resolveView([askedRuleset, askedKind], signal) {
  const ruleset = rulesets().includes(askedRuleset) ? askedRuleset : rulesets()[0];
  const { actions } = await catalogue(path`v1/${ruleset}/actions`);
  signal.throwIfAborted();
  const entry = actions.find(({ kind }) => kind === askedKind) ?? showcase(actions);
  if (draft?.ruleset !== ruleset || draft.kind !== entry.kind)
    startFrom(ruleset, entry.kind, entry.example);
  const imports = Boolean(operation("post", `/v1/${ruleset}/characters/import`));
  const notices = h("div", { role: "status" }, warnings());

  const form = new Form({
    layout: () => requestCards(form, rules.element, notices, imports && importFile),
    changed: () => shown.refresh(),
    combatants: () => draft.request.combatants,
    suggest: (at) => suggestions(at, entry, draft.request.action, draft.request.combatants),
  });
  const rules = rulesPanel(
    ruleset,
    () => shown.refresh(),
    ({ example }) => restart(example.kind, example.request),
  );
  const shown = results({
    showFaults: (problem) => [form, rules.settings].forEach((part) => part.showFaults(problem)),
    carryOn(ruling) {
      carryOn(ruling);
      form.draw();
      shown.refresh();
    },
  });

  async function importFile(file, place) {
    try {
      const answer = await client().importCharacter(file);
      cast(Math.min(place, draft.request.combatants.length), answer.combatant);
      draft.warnings = answer.warnings;
      fill(notices, warnings());
      form.draw();
      shown.refresh();
    } catch (error) {
      fill(notices, h("p", h("b", file.name)), failure(error)).scrollIntoView({ block: "nearest" });
    }
  }

  function restart(kind, example) {
    startFrom(ruleset, kind, example, true);
    history.pushState(null, "", `#/resolve/${ruleset}/${kind}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  async function roll() {
    draft.seed = null;
    await shown.refresh();
    shown.summary.scrollIntoView({ block: onPhone() ? "start" : "nearest" });
  }

  if (imports) acceptDrops(importFile, signal);
  form.draw();
  shown.refresh();
  return [
    toolbar(
      ruleset,
      actions,
      entry,
      () => restart(entry.kind, entry.example),
      roll,
      () => shown.refresh(),
    ),
    h("p.about", prose(entry.about)),
    h("div.columns", form.element, shown.element),
  ];
}

function toolbar(ruleset, actions, entry, reset, roll, changed) {
  const pairs = actions
    .map(({ kind, title }) => [kind, title])
    .sort((a, b) => a[1].localeCompare(b[1], lang));
  const go = (...parts) => (location.hash = ["/resolve", ...parts].join("/"));
  const ask = (event) => {
    draft.ask = event.target.checked;
    changed();
  };
  return h(
    "div.toolbar",
    rulesetPicker(ruleset, go),
    select(
      {
        id: "kind",
        "aria-label": t("Action", "Действие"),
        value: entry.kind,
        onchange: (event) => go(ruleset, event.target.value),
      },
      pairs,
    ),
    h("button.quiet", { id: "reset", onclick: reset }, t("Reset to the example", "Вернуть пример")),
    h(
      "div.go",
      h(
        "label.check",
        h("input", { type: "checkbox", checked: draft.ask, onchange: ask }),
        t("Ask at each choice", "Спрашивать при выборе"),
      ),
      h("button.primary", { id: "roll", onclick: roll }, t("Roll again", "Бросить")),
    ),
  );
}

function requestCards(form, rules, notices, importFile) {
  const { request, schema } = draft;
  const picker = (place) =>
    filePicker(t("Load a character file…", "Загрузить файл персонажа…"), (file) =>
      importFile(file, place),
    );
  const card = (title, ...body) => h("section.card", { "aria-label": title }, h("h2", title), body);
  return [
    card(t("Action", "Действие"), form.fields(request.action, schema.properties.action, "action")),
    rules,
    card(
      t("Combatants", "Участники"),
      notices,
      form.list(request.combatants, schema.properties.combatants, "combatants", {
        adds: t("+ Combatant", "+ Участник"),
        extra: importFile ? picker : null,
        folded: onPhone(),
      }),
      importFile && !request.combatants.length && picker(0),
    ),
    card(
      t("Your own dice and modifiers", "Свои кубики и модификаторы"),
      form.fields(request, schema, "", ["modifiers", "dice", "answers"]),
    ),
  ];
}

function warnings() {
  if (!draft.warnings.length) return null;
  return h(
    "details.warnings",
    h(
      "summary",
      t("Not everything in the file was understood", "В файле понято не всё"),
      h("span.count", draft.warnings.length),
    ),
    h(
      "ul",
      draft.warnings.map((warning) => h("li", warning.message)),
    ),
  );
}
