// One call through the client that openapi-typescript makes from schema/openapi.json.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./generated/rest.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });

const { data, error } = await client.POST("/v1/gurps/actions/damage", {
  body: {
    combatants: [{ id: "bob", hp: 20, armor: [{ dr: 2 }] }],
    action: { target: "bob", damage: "2d cut" },
    dice: { rolls: [{ key: "damage", faces: [3, 3] }] },
  },
});

assert.equal(error, undefined);
// (6 − DR 2) × 1.5 for cutting.
const injury: number | null | undefined = data?.outcome?.injury;
assert.equal(injury, 6);

// @ts-expect-error The types are tight enough to catch a misspelled field.
data?.outcome?.injuri;
console.log("REST: the generated client works");
