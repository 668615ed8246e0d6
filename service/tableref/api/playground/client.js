// The tableref client: one ES module with no dependencies, for browsers and Node 20 or later.
// It is served at /client.js. Requests and answers are the JSON that /openapi.json describes.

/**
 * @typedef {Record<string, any>} Json
 * @typedef {(prompt: any, soFar: any) => string | null | Promise<string | null>} Choose
 *   Gives an option's id, or null to leave this choice and the rest to the service.
 * @typedef {object} Options
 * @property {string} [apiKey] Sent as `X-API-Key`.
 * @property {string} [lang] `en` or `ru`, for requests that name none.
 * @property {number} [retries] How often a failed call is sent again. 4 by default.
 * @property {number} [timeout] Milliseconds that one attempt may take. 30,000 by default.
 * @property {number} [longestWait] A longer `Retry-After`, in milliseconds, is thrown instead.
 * @property {typeof fetch} [fetch]
 * @typedef {object} Call
 * @property {Json} [query]
 * @property {Json} [json]
 * @property {BodyInit} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {number} [retries]
 */

const PASSING_FAULTS = [429, 502, 503, 504];
// The service says something every ten seconds, so a longer silence is a dead connection.
const LONGEST_SILENCE = 35_000;

/** The service's refusal, with the fields of its RFC 9457 problem. */
export class Problem extends Error {
  /** @param {Response} response @param {Json} body */
  constructor(response, body) {
    super(body.detail ?? `HTTP ${response.status}`);
    this.name = "Problem";
    /** @type {number} */
    this.status = body.status ?? response.status;
    /** @type {string | null} Null if something other than the service answered. */
    this.code = body.code ?? null;
    /** @type {string | null} */
    this.field = body.field ?? null;
    /** @type {string | null} */
    this.rule = body.rule ?? null;
    /** The whole problem, with `accepted`, `suggestion` and `others`. */
    this.body = body;
    /** Milliseconds to wait, if the service said. */
    this.retryAfter = retryAfter(response);
  }
}

export class Client {
  /** @param {string | URL} address Where the service is. @param {Options} [options] */
  constructor(address, options = {}) {
    this.address = String(address).replace(/\/*$/, "/");
    this.options = { retries: 4, timeout: 30_000, longestWait: 60_000, ...options };
  }

  /**
   * The ruling on an action. With `choose`, each prompt is put to it until the action is over.
   * @param {string} ruleset @param {string} kind @param {Json} request
   * @param {{choose?: Choose, signal?: AbortSignal}} [options]
   */
  async resolve(ruleset, kind, request, { choose, signal } = {}) {
    /** @type {Json} */
    let json = { ...this.wording, ...request, ...(choose && { prompts: "ASK" }) };
    for (;;) {
      const ruling = await this.call("POST", path`v1/${ruleset}/actions/${kind}`, { json, signal });
      if (!choose || ruling.status !== "AWAITING") return ruling;
      json = answered(json, ruling, await choose(ruling.prompt, ruling));
    }
  }

  /** @param {string} ruleset @param {string} kind @param {Json} request @param {Call} [call] */
  odds(ruleset, kind, request, call) {
    const json = { ...this.wording, ...request };
    return this.call("POST", path`v1/${ruleset}/actions/${kind}/odds`, { ...call, json });
  }

  /**
   * A catalogue or a table, such as `get("v1/gurps/tables", {search: "range"})`.
   * @param {string} route @param {Json} [query]
   */
  get(route, query) {
    return this.call("GET", route, { query: { ...this.wording, ...query } });
  }

  /** A GURPS character file, or a Game Aid actor as JSON text. @param {BodyInit} file */
  importCharacter(file) {
    const headers = { "Content-Type": "application/octet-stream" };
    return this.call("POST", "v1/gurps/characters/import", {
      query: this.wording,
      body: file,
      headers,
    });
  }

  /** Keep the answer's `id` and `gmToken`. A retry may leave an unused encounter to expire.
   * @param {Json} request */
  createEncounter(request) {
    return this.call("POST", "v1/encounters", { json: { ...this.wording, ...request } });
  }

  /** @param {string} id @param {string} token The GM's or a player's. */
  encounter(id, token) {
    return new Encounter(this, id, token);
  }

  get wording() {
    return this.options.lang ? { lang: this.options.lang } : {};
  }

  /** @param {string} route @param {Json} [query] */
  url(route, query = {}) {
    const url = new URL(route.replace(/^\//, ""), this.address);
    for (const [name, value] of Object.entries(query)) {
      if (value == null) continue;
      for (const item of [value].flat()) {
        url.searchParams.append(name, typeof item === "object" ? JSON.stringify(item) : item);
      }
    }
    return url;
  }

  /**
   * Any route. It is sent again, unchanged, after a lost connection, a rate limit or an outage,
   * so a write needs an `Idempotency-Key` header or `retries: 0`.
   * @param {string} method @param {string} route @param {Call} [call]
   * @returns {Promise<any>}
   */
  async call(method, route, { retries = this.options.retries, ...call } = {}) {
    for (let failures = 0; ; failures++) {
      const signal = either(call.signal, AbortSignal.timeout(this.options.timeout));
      try {
        const response = await this.open(method, route, { ...call, signal });
        return response.status === 204 ? null : await response.json();
      } catch (error) {
        call.signal?.throwIfAborted();
        const wait = waitAfter(error, failures);
        if (failures >= retries || wait > this.options.longestWait) throw error;
        await pause(wait, call.signal);
      }
    }
  }

  /**
   * One attempt, with its body unread.
   * @param {string} method @param {string} route @param {Call} [call]
   */
  async open(method, route, { query, json, body, headers, signal } = {}) {
    const { apiKey, fetch = globalThis.fetch } = this.options;
    const response = await fetch(this.url(route, query), {
      method,
      headers: {
        ...(json && { "Content-Type": "application/json" }),
        ...(apiKey && { "X-API-Key": apiKey }),
        ...headers,
      },
      body: json ? JSON.stringify(json) : body,
      signal,
    });
    if (response.ok) return response;
    throw new Problem(response, (await response.json().catch(() => null)) ?? {});
  }
}

/** One encounter, as the bearer of one token sees it. */
export class Encounter {
  /** @param {Client} client @param {string} id @param {string} token */
  constructor(client, id, token) {
    this.client = client;
    this.route = path`v1/encounters/${id}`;
    this.headers = { Authorization: `Bearer ${token}` };
  }

  /** The encounter, or a part such as `/log`. @param {string} [part] @param {Json} [query] */
  get(part = "", query = {}) {
    const { client, headers } = this;
    return client.call("GET", this.route + part, {
      query: { ...client.wording, ...query },
      headers,
    });
  }

  /** @param {string} kind @param {Json} request @param {{key?: string}} [options] */
  act(kind, request, options) {
    return this.change("POST", path`/actions/${kind}`, request, options);
  }

  /** @param {string} kind @param {Json} request */
  odds(kind, request) {
    const { client, headers } = this;
    const json = { ...client.wording, ...request };
    return client.call("POST", this.route + path`/actions/${kind}/odds`, { json, headers });
  }

  /** @param {{key: string}} prompt @param {string} option @param {Json} [request] */
  answer({ key }, option, request) {
    return this.change("POST", "/prompt", { key, option, ...request });
  }

  /** @param {Json} [request] */
  undo(request) {
    return this.change("POST", "/undo", request);
  }

  /** The answer has the player's `token`. @param {Json} request */
  addPlayer(request) {
    return this.change("POST", "/players", request);
  }

  /**
   * Any change. Every attempt has the same idempotency key, so it is made at most once. Give a
   * `key` of your own to be able to send it again after this call has given up.
   * @param {string} method @param {string} part @param {Json} [request] @param {{key?: string}} [options]
   */
  change(method, part, request, { key = newKey() } = {}) {
    const headers = { ...this.headers, "Idempotency-Key": key };
    const given = {
      [method === "DELETE" ? "query" : "json"]: { ...this.client.wording, ...request },
    };
    return this.client.call(method, this.route + part, { headers, ...given });
  }

  /**
   * Each log entry after a version (by default, from now on), with no gap or repeat however often
   * the connection drops. It ends when aborted, and throws a `Problem` when access is lost.
   *
   * Give the `stamp` that came with that version. If the store has lost changes that were seen,
   * the encounter is read anew for `onReset` and followed from there. Without `onReset`, the
   * `Problem` is thrown, with `after` as its `field`.
   * @param {{after?: number, stamp?: string | null, signal?: AbortSignal,
   *   onConnection?: (live: boolean) => void, onReset?: (encounter: any) => unknown}} [options]
   * @returns {AsyncGenerator<any, void>}
   */
  async *follow({ after, stamp, signal, onConnection, onReset } = {}) {
    const { client, headers } = this;
    for (let failures = 0; !signal?.aborted; failures++) {
      const attempt = new AbortController();
      const watchdog = () => setTimeout(() => attempt.abort(), LONGEST_SILENCE);
      let timer = watchdog();
      let failure;
      try {
        const call = {
          query: { ...client.wording, after, stamp },
          headers,
          signal: either(signal, attempt.signal),
        };
        const response = await client.open("GET", `${this.route}/events`, call);
        onConnection?.(true);
        for await (const { id, event, data, stamp: opening } of messages(response)) {
          clearTimeout(timer);
          failures = 0;
          if (event === "end") throw new Problem(response, JSON.parse(data));
          const entry = data && JSON.parse(data);
          if (id) after = parseInt(id);
          stamp = entry ? entry.stamp : (opening ?? stamp);
          if (entry) yield entry;
          if (signal?.aborted) return;
          timer = watchdog();
        }
      } catch (error) {
        failure = error;
      } finally {
        clearTimeout(timer);
        attempt.abort();
      }
      if (signal?.aborted) return;
      onConnection?.(false);
      if (onReset && failure instanceof Problem && failure.field === "after") {
        // If this read fails, the stream is refused once more and brings us back here.
        const read = await this.get().catch((error) => void (failure = error));
        if (read) {
          ({ version: after, stamp } = read);
          failure = undefined;
          await onReset(read);
        }
      }
      await pause(waitAfter(failure, failures), signal);
    }
  }
}

/**
 * The fields of each Server-Sent Event. `EventSource` is of no use here: it sends no headers, and
 * gives up at a 429 or 503.
 * @param {Response} response @returns {AsyncGenerator<Record<string, string>>}
 */
async function* messages({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; (chunk = await reader?.read()) && !chunk.done; ) {
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      yield Object.fromEntries(block.split("\n").map((line) => line.split(/: ?(.*)/s, 2)));
    }
  }
}

/** Not `randomUUID`, which pages on plain HTTP lack. */
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * The request that resumes a paused ruling with the option chosen.
 * @param {Json} request @param {Json} ruling @param {string | null} option
 */
export function answered(request, ruling, option) {
  const again = { ...request, dice: { ...request.dice, seed: ruling.seed } };
  if (option == null) return { ...again, prompts: "AUTO" };
  return { ...again, answers: [...(request.answers ?? []), { key: ruling.prompt.key, option }] };
}

/** A template tag that escapes what it puts into a route.
 * @param {TemplateStringsArray} parts @param {string[]} values */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Milliseconds until the next attempt. Throws the error if another attempt cannot help.
 * @param {unknown} error @param {number} failures */
function waitAfter(error, failures) {
  const backoff = Math.min(250 * 2 ** failures, 8000) * (0.5 + Math.random() / 2);
  if (!(error instanceof Problem)) return backoff;
  if (!PASSING_FAULTS.includes(error.status)) throw error;
  return error.retryAfter ?? backoff;
}

/** @param {Response} response */
function retryAfter(response) {
  const value = response.headers.get("Retry-After") ?? "";
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? null : Math.max(wait, 0);
}

/** @param {number} milliseconds @param {AbortSignal} [signal] @returns {Promise<void>} */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

/** @param {AbortSignal | undefined} callers @param {AbortSignal} ours */
function either(callers, ours) {
  return callers ? AbortSignal.any([callers, ours]) : ours;
}
