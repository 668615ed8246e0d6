// The service that this page came from.

import { Client, Problem } from "../client.js";
import { h } from "./dom.js";
import { lang, t } from "./words.js";

const ADDRESS = new URL("..", import.meta.url);
const answers = new Map();

export const apiKey = () => sessionStorage.getItem("tableref.apiKey") ?? "";
export const setApiKey = (key) => sessionStorage.setItem("tableref.apiKey", key);
export const client = () => new Client(ADDRESS, { lang, apiKey: apiKey(), retries: 2 });

/** A catalogue, fetched once for each language. */
export async function catalogue(route, query) {
  const key = JSON.stringify([route, query, lang]);
  if (!answers.has(key)) answers.set(key, await client().get(route, query));
  return answers.get(key);
}

export function failure(error) {
  if (!(error instanceof Problem)) console.warn(error);
  const text =
    error instanceof Problem
      ? error.message
      : t("The service did not answer.", "Сервис не отвечает.");
  return h("p.failure", { role: "alert" }, text, error.rule && [" ", h("code", error.rule)]);
}
