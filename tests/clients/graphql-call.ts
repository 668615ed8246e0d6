// One call through the client that GraphQL Code Generator makes from schema/schema.graphql.

import assert from "node:assert/strict";
import { graphql } from "./generated/graphql/index.js";
import type { TypedDocumentString } from "./generated/graphql/graphql.js";

async function execute<Result, Variables>(
  query: TypedDocumentString<Result, Variables>,
  variables: Variables,
) {
  const response = await fetch(`${process.argv[2]}/graphql`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query, variables }),
  });
  return (await response.json()) as { data?: Result; errors?: unknown };
}

const damage = graphql(`
  query Damage($request: GurpsDamageRequest!) {
    gurpsDamage(request: $request) {
      outcome {
        injury
      }
    }
  }
`);

const { data, errors } = await execute(damage, {
  request: {
    combatants: [{ id: "bob", hp: 20, armor: [{ dr: 2 }] }],
    action: { target: "bob", damage: "2d cut" },
    dice: { rolls: [{ key: "damage", faces: [3, 3] }] },
  },
});

assert.equal(errors, undefined);
// (6 − DR 2) × 1.5 for cutting.
const injury: number | null | undefined = data?.gurpsDamage?.outcome?.injury;
assert.equal(injury, 6);

// @ts-expect-error What was not selected is not in the type.
data?.gurpsDamage?.summary;
console.log("GraphQL: the generated client works");
