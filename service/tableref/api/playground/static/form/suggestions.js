// Values worth offering for a text field of a request.

/** `action.weapon` is offered the actor's `weapons`, `action.skill` their `skills`, and so on. */
export function suggestions(path, entry, action, combatants) {
  const keys = (entries) => entries.map((key) => [key.name, key.label]);
  if (/^(modifiers\[\d+]\.roll|dice\.rolls\[\d+]\.key)$/.test(path)) return keys(entry.rolls);
  if (/^answers\[\d+]\.key$/.test(path)) return keys(entry.prompts);
  const [, field] = /^action\.(\w+)$/.exec(path) ?? [];
  const owned = combatants.find((who) => who.id === action.actor)?.[`${field}s`];
  return Array.isArray(owned)
    ? owned.map((thing) => [thing.id ?? thing.name, thing.name ?? thing.id])
    : [];
}
