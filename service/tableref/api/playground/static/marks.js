// Where a line comes from: the book's page, or a badge for anything else.

import { h } from "./dom.js";
import { t } from "./words.js";

const badges = () => ({
  HOUSE: [t("house", "домашнее"), t("A house rule", "Домашнее правило")],
  ASSUMED: [
    t("assumed", "допущение"),
    t("A default of ours, where the rules are silent", "Наше допущение там, где правила молчат"),
  ],
  GM: [t("GM", "ведущий"), t("Given in the request", "Задано в запросе")],
});

export function marks({ origin, page, rule }) {
  const [text, meaning] = badges()[origin] ?? [];
  return [
    text && [" ", h(`span.badge.${origin.toLowerCase()}`, { title: `${meaning}: ${rule}` }, text)],
    page && [" ", h("span.page", { title: rule }, page)],
  ];
}
