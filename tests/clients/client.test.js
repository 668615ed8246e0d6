// The browser client's retries, against a scripted `fetch`. Waits are recorded, and short ones end at once.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

// Node takes a .js file outside a package for CommonJS, so the source is imported as text.
const source = readFileSync(
  new URL("../../service/tableref/api/playground/client.js", import.meta.url),
);
const { Client, Problem } = await import(
  `data:text/javascript;base64,${source.toString("base64")}`
);

const LOST = new TypeError("fetch failed");
const realTimeout = setTimeout;
let waits, sent;

beforeEach(() => {
  [waits, sent] = [[], []];
  globalThis.setTimeout = (wake, milliseconds) => {
    waits.push(milliseconds);
    return milliseconds < 30_000 ? realTimeout(wake) : undefined;
  };
});

const refusal = (status, code, headers) =>
  Response.json({ status, code, detail: code, field: "f" }, { status, headers });

function scripted(replies, options) {
  async function fetch(url, { headers, body }) {
    sent.push({ url: String(url), headers, body: body && JSON.parse(body) });
    const reply = replies.shift();
    if (reply instanceof Error) throw reply;
    return reply instanceof Response ? reply : Response.json(reply);
  }
  return new Client("https://table.example/api", { fetch, ...options });
}

test("a rate limit is waited out for as long as the service says", async () => {
  const client = scripted([refusal(429, "RATE_LIMITED", { "Retry-After": "7" }), { ok: 1 }], {
    apiKey: "k",
  });
  assert.deepEqual(await client.odds("gurps", "check", {}), { ok: 1 });
  assert.deepEqual(waits, [7000]);
  assert.equal(sent[1].url, "https://table.example/api/v1/gurps/actions/check/odds");
  assert.equal(sent[1].headers["X-API-Key"], "k");
});

test("a wait that is too long, in seconds or as a date, is left to the caller", async () => {
  for (const value of ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"]) {
    const client = scripted([refusal(429, "RATE_LIMITED", { "Retry-After": value })]);
    await assert.rejects(client.get("v1/gurps/rules"), (error) => error.retryAfter >= 3_600_000);
  }
  assert.deepEqual(waits, []);
});

test("outages are retried with growing waits, and the last failure is thrown", async () => {
  const replies = [
    LOST,
    new Response("<h1>Bad gateway</h1>", { status: 502 }),
    refusal(503, "BUSY"),
  ];
  await assert.rejects(scripted(replies, { retries: 2 }).get("v1/gurps/rules"), { code: "BUSY" });
  assert.equal(sent.length, 3);
  assert.ok(waits[0] <= waits[1]);
});

test("a refusal is thrown at once, with its code and field", async () => {
  const call = scripted([refusal(422, "ILLEGAL_ACTION")]).resolve("gurps", "shoot", {});
  await assert.rejects(
    call,
    (error) => error instanceof Problem && error.field === "f" && error.status === 422,
  );
  assert.equal(sent.length, 1);
});

test("an aborted call is not sent again", async () => {
  const call = scripted([LOST]).resolve("gurps", "check", {}, { signal: AbortSignal.abort() });
  await assert.rejects(call, { name: "AbortError" });
  assert.equal(sent.length, 1);
});

test("prompts are answered on the same seed, and null leaves the rest to the service", async () => {
  const paused = (key) => ({ status: "AWAITING", seed: "s", prompt: { key } });
  const client = scripted([paused("first"), paused("second"), { status: "RESOLVED" }]);
  await client.resolve(
    "gurps",
    "shoot",
    {},
    { choose: ({ key }) => (key === "first" ? "DODGE" : null) },
  );
  assert.deepEqual(
    sent.map(({ body }) => body.prompts),
    ["ASK", "ASK", "AUTO"],
  );
  assert.deepEqual(sent[2].body, {
    prompts: "AUTO",
    dice: { seed: "s" },
    answers: [{ key: "first", option: "DODGE" }],
  });
});

test("a change is retried under one idempotency key, and the next change has another", async () => {
  const encounter = scripted([LOST, refusal(503, "STORE_UNAVAILABLE"), {}, {}]).encounter("e", "t");
  await encounter.act("check", { action: { skill: 10 } });
  await encounter.undo();
  const [first, second, third, next] = sent.map(({ headers }) => headers["Idempotency-Key"]);
  assert.deepEqual([second, third], [first, first]);
  assert.notEqual(next, first);
  assert.equal(sent[0].headers.Authorization, "Bearer t");
});

test("live events resume from the last whole one, until access is lost", async () => {
  const entry = (version) =>
    `id: ${version}\ndata: {"version": ${version}, "summary": "Ура: да"}\n\n`;
  const byteByByte = (text) =>
    new Response(ReadableStream.from([...Buffer.from(text)].map((byte) => Uint8Array.of(byte))));
  const encounter = scripted([
    byteByByte("retry: 1000\nid: 4\n\n"),
    byteByByte(`${entry(5)}: still here\n\n${entry(6).slice(0, -9)}`),
    LOST,
    refusal(429, "RATE_LIMITED", { "Retry-After": "9" }),
    byteByByte(`${entry(6)}event: end\ndata: {"status": 401, "code": "UNAUTHORIZED"}\n\n`),
  ]).encounter("e", "t");
  const seen = [];
  await assert.rejects(
    async () => {
      for await (const { version, summary } of encounter.follow()) seen.push([version, summary]);
    },
    { code: "UNAUTHORIZED", status: 401 },
  );
  assert.deepEqual(seen, [
    [5, "Ура: да"],
    [6, "Ура: да"],
  ]);
  assert.deepEqual(
    sent.map(({ url }) => new URL(url).searchParams.get("after")),
    [null, "4", "5", "5", "5"],
  );
  assert.ok(waits.includes(9000));
});

test("a follower whose history was lost reads the encounter anew, or is told to", async () => {
  const lost = 'event: end\ndata: {"status": 409, "code": "CONFLICT", "field": "after"}\n\n';
  const entry = (version, stamp) =>
    `id: ${version}-${stamp}\ndata: ${JSON.stringify({ version, stamp })}\n\n`;
  const encounter = scripted([
    new Response("retry: 1000\nid: 4\nstamp: aa\n\n"),
    new Response(entry(5, "bb")),
    new Response(lost),
    { version: 3, stamp: "cc" },
    new Response(entry(4, "dd")),
  ]).encounter("e", "t");
  const seen = [];
  const onReset = ({ version }) => seen.push(`anew at ${version}`);
  for await (const { version } of encounter.follow({ onReset }))
    if (seen.push(version) === 3) break;
  assert.deepEqual(seen, [5, "anew at 3", 4]);
  assert.deepEqual(
    sent.map(({ url }) => new URL(url).search),
    ["", "?after=4&stamp=aa", "?after=5&stamp=bb", "", "?after=3&stamp=cc"],
  );
  const unready = scripted([new Response(lost)]).encounter("e", "t");
  await assert.rejects(unready.follow({ after: 5, stamp: "bb" }).next(), { field: "after" });
});
