// Reading the OpenAPI file, from which the rulesets and every form are made.

import { client } from "./service.js";
import { learnRussian } from "./words.js";

let api;

export async function loadSchema() {
  api ??= await client().call("GET", "openapi.json");
  learnRussian(api);
}

export const operation = (method, route) => api.paths[route]?.[method];

export const rulesets = () =>
  Object.keys(api.paths).flatMap((route) => /^\/v1\/(\w+)\/actions$/.exec(route)?.[1] ?? []);

export const requestOf = (operation) =>
  bare(operation.requestBody.content["application/json"].schema);
export const answerOf = (operation) =>
  bare(operation.responses[200].content["application/json"].schema);
export const actionOperation = (ruleset, kind) =>
  operation("post", `/v1/${ruleset}/actions/${kind}`);

export function combatantSchema(ruleset) {
  const route = Object.keys(api.paths).find((route) => route.startsWith(`/v1/${ruleset}/actions/`));
  return bare(bare(requestOf(operation("post", route)).properties.combatants).items);
}

/** What a field holds when it is not null, with references followed. */
export function bare(schema) {
  const { anyOf, $ref, ...own } = schema;
  if ($ref) {
    const named = bare(api.components.schemas[$ref.split("/").pop()]);
    return { ...named, ...own, notation: named["x-scalar"] ? named : undefined };
  }
  const options = anyOf?.filter((option) => option.type !== "null");
  return options?.length === 1 ? { ...bare(options[0]), ...own } : schema;
}

/** A copy without the fields that only repeat their defaults, which answers are full of. */
export function trimmed(value, schema) {
  const { items, properties, required = [] } = bare(schema);
  if (Array.isArray(value) && items) return value.map((item) => trimmed(item, items));
  if (!properties || value?.constructor !== Object) return structuredClone(value);
  const tells = ([name, inner]) =>
    required.includes(name) ||
    (inner !== null && JSON.stringify(inner) !== JSON.stringify(properties[name]?.default));
  return Object.fromEntries(
    Object.entries(value)
      .filter(tells)
      .map(([name, inner]) => [name, trimmed(inner, properties[name] ?? {})]),
  );
}
