// Starting an encounter with the first view's combatants, or joining one.

import { path } from "../../client.js";
import { fill, h } from "../dom.js";
import { draft, showcase, startFrom } from "../resolve/draft.js";
import { chosenRules } from "../rules.js";
import { rulesets } from "../schema.js";
import { catalogue, client, failure } from "../service.js";
import { t } from "../words.js";

const enter = (id, token) => (location.hash = path`/encounter/${id}/${token}`);

export async function lobby() {
  if (!draft?.request.combatants.length) {
    const ruleset = draft?.ruleset ?? rulesets()[0];
    const { kind, example } = showcase((await catalogue(path`v1/${ruleset}/actions`)).actions);
    startFrom(ruleset, kind, example);
  }
  return h("div.columns.lobby", starter(), joiner());
}

function starter() {
  const {
    ruleset,
    kind,
    request: { combatants },
  } = draft;
  const trouble = h("div");
  async function onsubmit(event) {
    event.preventDefault();
    const given = new FormData(event.target);
    const request = {
      ruleset,
      combatants,
      rules: chosenRules(ruleset),
      name: given.get("name").trim() || null,
      hidden: given.getAll("hidden"),
    };
    await client()
      .createEncounter(request)
      .then(
        ({ id, gmToken }) => enter(id, gmToken),
        (error) => fill(trouble, failure(error)),
      );
  }
  const member = ({ id, name }) =>
    h(
      "li.row.spread",
      h("b", name ?? id),
      h(
        "label.check",
        h("input", { type: "checkbox", name: "hidden", value: id }),
        t("Hide statistics from players", "Скрыть параметры от игроков"),
      ),
    );
  return h(
    "form.card",
    { onsubmit },
    h("h2", t("Start an encounter", "Начать сцену")),
    h(
      "p.muted",
      t(
        "The service keeps it, and everyone with a link sees each step at once. ",
        "Её хранит сервис, и каждый шаг сразу виден всем, у кого есть ссылка. ",
      ),
      h(
        "a",
        { href: `#/resolve/${ruleset}/${kind}` },
        t("Edit the combatants and rules", "Изменить участников и правила"),
      ),
    ),
    h("ul", combatants.map(member)),
    labelled(t("Name, if any", "Название, если нужно"), { name: "name", maxlength: 200 }),
    trouble,
    h("button.primary", { type: "submit" }, t("Start as the GM", "Начать как ведущий")),
  );
}

function joiner() {
  function onsubmit(event) {
    event.preventDefault();
    const given = new FormData(event.target);
    enter(given.get("encounter").trim(), given.get("token").trim());
  }
  return h(
    "form.card",
    { onsubmit },
    h("h2", t("Follow an encounter", "Открыть сцену")),
    labelled(t("Encounter ID", "ID сцены"), { name: "encounter", required: true }),
    labelled(t("The GM's token or a player's", "Токен ведущего или игрока"), {
      name: "token",
      required: true,
    }),
    h("button", { type: "submit" }, t("Follow", "Открыть")),
  );
}

function labelled(text, attributes) {
  return h(
    "label.stacked",
    h("span.muted", text),
    h("input", { autocomplete: "off", ...attributes }),
  );
}
