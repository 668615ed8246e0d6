// The call that was just made, as code that makes it again.

import { path } from "../../client.js";
import { copyButton, fill, h, segments } from "../dom.js";
import { actionOperation, answerOf, bare, requestOf } from "../schema.js";
import { apiKey, client } from "../service.js";
import { t } from "../words.js";

const WIDTH = 72;
const WRITERS = { curl, GraphQL: graphql, JavaScript: javascript };
let chosen = "curl";

export function snippets(ruleset, kind, request) {
  const box = h("div");
  const draw = (name) => {
    chosen = name;
    const blocks = WRITERS[name](ruleset, kind, request);
    const pairs = Object.keys(WRITERS).map((name) => [name, name]);
    return fill(
      box,
      segments("snippet", t("Language of the code", "Язык кода"), pairs, name, draw),
      blocks.map(codeBlock),
    );
  };
  return draw(chosen);
}

function codeBlock(text) {
  const code = h("pre", { tabindex: 0 }, text);
  return h(
    "div.code",
    code,
    copyButton(text, () => getSelection().selectAllChildren(code)),
  );
}

function curl(ruleset, kind, request) {
  const body = json(request).replaceAll("'", "'\\''");
  const key = apiKey() ? ` -H "X-API-Key: $API_KEY"` : "";
  const url = client().url(path`v1/${ruleset}/actions/${kind}`);
  return [`curl -s ${url} \\\n  -H 'Content-Type: application/json'${key} -d '${body}'`];
}

function graphql(ruleset, kind, request) {
  const operation = actionOperation(ruleset, kind);
  const outcome = bare(answerOf(operation).properties.outcome).properties ?? {};
  const isLeaf = (schema) => !bare(bare(schema).items ?? schema).properties;
  const leaves = Object.keys(outcome).filter((name) => isLeaf(outcome[name]));
  const query = `query ($request: ${requestOf(operation).title}!) {
  ${operation.operationId}(request: $request) {
    status
    summary
    outcome { ${leaves.join(" ") || "__typename"} }
    rolls { key faces total score modifiers { label value origin } }
    prompt { key options { id label score } }
    state
  }
}`;
  return [query, json({ request })];
}

function javascript(ruleset, kind, request) {
  return [
    `const { Client } = await import("${client().url("client.js")}");

const client = new Client("${client().address}"${apiKey() ? ", { apiKey }" : ""});
const ruling = await client.resolve("${ruleset}", "${kind}", ${json(request)});
console.log(ruling.summary);`,
  ];
}

/** JSON with each part on one line if it fits. */
function json(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = `${indent}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Object.entries(value).map(
    ([name, item]) => (open === "[" ? "" : `${JSON.stringify(name)}: `) + json(item, inner),
  );
  const flat = open + parts.join(", ") + close;
  if (indent.length + flat.length <= WIDTH && !flat.includes("\n")) return flat;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}
