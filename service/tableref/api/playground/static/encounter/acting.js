// Declaring an action in an encounter.

import { fill, h, select } from "../dom.js";
import { Form } from "../form/form.js";
import { suggestions } from "../form/suggestions.js";
import { oddsCharts } from "../odds.js";
import { showcase } from "../resolve/draft.js";
import { actionOperation, bare, requestOf } from "../schema.js";
import { failure } from "../service.js";
import { lang, t } from "../words.js";

/** `now()` is the encounter as it stands, and `plays(id)` whether the user may act for someone. */
export function actionCard(encounter, catalogue, now, plays) {
  const isGm = now().you === null;
  const actions = catalogue.filter(({ timing }) => isGm || timing !== "GM_ONLY");
  const me = now().players.find(({ id }) => id === now().you);
  const leave = { MODIFIERS: isGm || me.mayGiveModifiers, DICE: isGm || me.mayGiveDice, GM: isGm };
  const extras = [leave.MODIFIERS && "modifiers", leave.DICE && "dice"].filter(Boolean);
  const reply = h("div.outlook", { role: "status" });
  let entry, schema, request, turn, answeredAt;

  const form = new Form({
    layout: () => [
      form.fields(request.action, schema.properties.action, "action"),
      extras.length > 0 && [
        h("h3", t("Your own dice and modifiers", "Свои кубики и модификаторы")),
        form.fields(request, schema, "", extras),
      ],
    ],
    changed: () => fill(reply),
    combatants: () => now().combatants,
    suggest: (at) => suggestions(at, entry, request.action, now().combatants),
    offers: (field) => leave[field["x-given-by"]] ?? true,
  });

  function begin(chosen) {
    entry = chosen;
    schema = requestOf(actionOperation(now().ruleset, entry.kind));
    request = {
      action: recast(entry.example.action, bare(schema.properties.action), castOrder(now(), plays)),
    };
    fill(reply);
    form.draw();
  }

  /** On a phone the log is out of sight, so the result is said here too, until it is stale. */
  function declared({ version, summary }) {
    answeredAt = version;
    return version >= now().version && h("p.declared", summary);
  }

  const button = (selector, text, send) => {
    const onclick = async () => {
      // A second click would be a second action.
      if (made.ariaDisabled === "true") return;
      made.ariaDisabled = true;
      try {
        fill(reply, await send({ ...request, ...(override.checked && { override: true }) }));
        form.showFaults(null);
      } catch (error) {
        form.showFaults(error);
        fill(reply, failure(error));
      }
      made.ariaDisabled = false;
    };
    const made = h(selector, { onclick }, text);
    return made;
  };

  const override = h("input", { type: "checkbox" });
  const pairs = actions
    .map(({ kind, title }) => [kind, title])
    .sort((a, b) => a[1].localeCompare(b[1], lang));
  const onchange = (event) => begin(actions.find(({ kind }) => kind === event.target.value));
  begin(showcase(actions));
  const element = h(
    "section.card",
    h(
      "div.row.spread",
      h("h2", t("Act", "Действие")),
      select({ "aria-label": t("Action", "Действие"), value: entry.kind, onchange }, pairs),
    ),
    form.element,
    h(
      "div.row",
      button("button.primary", t("Declare", "Заявить"), (whole) =>
        encounter.act(entry.kind, whole).then(declared),
      ),
      button("button", t("Odds", "Шансы"), (whole) =>
        encounter.odds(entry.kind, whole).then(oddsCharts),
      ),
      isGm && h("label.check", override, t("Out of turn", "Вне очереди")),
    ),
    reply,
  );

  function update() {
    element.hidden = !isGm && !now().combatants.some(({ id }) => plays(id));
    if (now().version > answeredAt) reply.querySelector(".declared")?.remove();
    const { action } = request;
    if (now().turn !== turn && (turn = now().turn) && plays(turn) && "actor" in action) {
      if (action.target === turn) action.target = action.actor;
      action.actor = turn;
    }
    form.rename();
  }
  return { element, update };
}

/** The ids of everyone, with the likeliest actor first. */
function castOrder({ combatants, turn }, plays) {
  const ids = combatants.map(({ id }) => id);
  return [...new Set([...[turn, ...ids].filter((id) => id && plays(id)).slice(0, 1), ...ids])];
}

/** What an example's action cannot do without, naming these combatants in place of its own. */
function recast(example, { properties, required = [] }, ids) {
  const parts = new Map(example.actor ? [[example.actor, ids[0]]] : []);
  const swapped = (value, schema) => {
    if (Array.isArray(value)) return value.map((item) => swapped(item, bare(schema.items ?? {})));
    if (schema.properties && value) {
      return Object.fromEntries(
        Object.entries(value).map(([name, inner]) => [
          name,
          swapped(inner, bare(schema.properties[name])),
        ]),
      );
    }
    if (!schema["x-combatant"]) return value;
    if (!parts.has(value)) parts.set(value, ids[parts.size % ids.length]);
    return parts.get(value);
  };
  const kept = Object.keys(example).filter(
    (name) => required.includes(name) || bare(properties[name])["x-combatant"],
  );
  return Object.fromEntries(
    kept.map((name) => [name, swapped(example[name], bare(properties[name]))]),
  );
}
