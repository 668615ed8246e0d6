// The request being edited. It outlives a change of view or language.

import { adoptRules, chosenRules } from "../rules.js";
import { actionOperation, bare, combatantSchema, requestOf, trimmed } from "../schema.js";

/** Characters from files, by their place among the combatants. They stay when the action changes. */
const imported = new Map();

const SHOWCASES = ["shoot", "strike"];

export let draft = null;

/** The action to open with. */
export function showcase(actions) {
  return (
    SHOWCASES.map((wanted) => actions.find(({ kind }) => kind === wanted)).find(Boolean) ??
    actions[0]
  );
}

export function startFrom(ruleset, kind, example, afresh = false) {
  if (afresh || draft?.ruleset !== ruleset) imported.clear();
  const { rules, lang, prompts, ...request } = structuredClone(example);
  adoptRules(ruleset, rules, afresh);
  const schema = requestOf(actionOperation(ruleset, kind));
  const ask = prompts === "ASK" || Boolean(draft?.ask);
  draft = {
    ruleset,
    kind,
    schema,
    request: { combatants: [], ...request },
    ask,
    seed: null,
    warnings: [],
  };
  draft.request.combatants = trimmed(draft.request.combatants, schema.properties.combatants);
  for (const [place, combatant] of imported)
    if (draft.request.combatants[place]) cast(place, combatant);
}

/** Puts an imported character in a combatant's place. It takes the id, which the action names. */
export function cast(place, combatant) {
  const { combatants, action } = draft.request;
  const old = combatants[place];
  imported.set(place, combatant);
  combatants[place] = {
    ...trimmed(combatant, combatantSchema(draft.ruleset)),
    ...(old && { id: old.id }),
  };
  if (!old || action.actor !== old.id) return;
  // The example's options, such as a burst of ten, were for the example's weapon.
  const { properties, required = [] } = bare(draft.schema.properties.action);
  for (const name of Object.keys(action)) {
    if (!required.includes(name) && !bare(properties[name])["x-combatant"]) delete action[name];
  }
  const alike = (weapon) => weapon.damage && !weapon.reach === !old.weapons?.[0]?.reach;
  const farthest = ({ range }) => Number(String(range).replaceAll(",", "").split("/").pop()) || 0;
  const [weapon] = (combatant.weapons ?? [])
    .filter(alike)
    .sort((a, b) => farthest(b) - farthest(a));
  if (properties.weapon && weapon) action.weapon = weapon.id;
}

export function carryOn(ruling) {
  draft.request.combatants = trimmed(ruling.combatants, draft.schema.properties.combatants);
  draft.seed = null;
}

/** The whole request. It keeps the last seed, so that an edit shows its effect on the same dice. */
export function wholeRequest() {
  const request = JSON.parse(JSON.stringify(draft.request));
  const rules = chosenRules(draft.ruleset);
  if (!request.combatants.length) delete request.combatants;
  if (Object.keys(rules).length) request.rules = rules;
  if (draft.ask) request.prompts = "ASK";
  if (draft.seed) request.dice = { seed: draft.seed, ...request.dice };
  return request;
}
