// One table, with its look-up and its CSV.

import { path } from "../../client.js";
import { download, fill, h, latest } from "../dom.js";
import { marks } from "../marks.js";
import { rulesQuery } from "../rules.js";
import { client, failure } from "../service.js";
import { lang, shown, t } from "../words.js";

export async function tableCard(ruleset, id, word) {
  const route = path`v1/${ruleset}/tables/${id}`;
  const table = await client().get(route, rulesQuery(ruleset));
  const answer = h("div.answer", { role: "status" });
  const nextLookUp = latest();

  async function lookUp(event) {
    event.preventDefault();
    const signal = nextLookUp();
    const content = await client()
      .get(`${route}/lookup`, { ...rulesQuery(ruleset), value: value.value })
      .then(
        (found) => h("p", `${found.value} → `, h("b", result(found.result, table)), marks(found)),
        failure,
      );
    if (!signal.aborted) fill(answer, content);
  }

  async function save() {
    try {
      const response = await client().open("GET", route, {
        query: { ...rulesQuery(ruleset), lang, format: "csv" },
      });
      download(`${id}.csv`, await response.blob());
    } catch (error) {
      fill(answer, failure(error));
    }
  }

  const value = h("input", {
    id: "look-up",
    required: true,
    autocomplete: "off",
    "aria-label": t("Value", "Значение"),
    "aria-describedby": "covers",
  });
  return h(
    "section.card.table",
    { "aria-label": table.title },
    h(
      "div.row.spread",
      h("h2", table.title, marks(table)),
      h("button.quiet", { onclick: save }, t("Download CSV", "Скачать CSV")),
    ),
    h(
      "form.row",
      { onsubmit: lookUp },
      value,
      h("button", { type: "submit" }, t("Look up", "Найти")),
      h("span.muted", { id: "covers" }, table.covers),
    ),
    answer,
    h("div.scroll", { tabindex: 0 }, grid(table, word.toLowerCase())),
  );
}

function grid(table, word) {
  const isNumeric = table.columns.map((_, place) =>
    table.rows.every(({ cells }) => typeof (cells[place] ?? 0) === "number"),
  );
  const cell = (tag, place, ...children) =>
    h(isNumeric[place] ? `${tag}.numeric` : tag, ...children);
  const heading = ({ label, unit }, place) =>
    cell("th", place, { scope: "col" }, label, unit && h("span.muted", `, ${unit}`));
  // An id is shown as it is, because that is what a request takes.
  const content = (value, place) =>
    table.columns[place].type === "ID" && value ? h("code", value) : shown(value);
  const row = ({ cells, origin, rule }) => {
    const found = word && cells.some((value) => String(value).toLowerCase().includes(word));
    return h(
      found ? "tr.found" : "tr",
      cells.map((value, place) => cell("td", place, content(value, place))),
      h("td", origin !== table.origin && marks({ origin, rule })),
    );
  };
  return h(
    "table",
    h("thead", h("tr", table.columns.map(heading), h("td"))),
    h("tbody", table.rows.map(row)),
  );
}

function result(found, table) {
  if (found?.constructor !== Object) return shown(found);
  const heading = (id) => table.columns.find((column) => column.id === id)?.label ?? id;
  return Object.entries(found)
    .map(([id, value]) => `${heading(id)}: ${shown(value)}`)
    .join("; ");
}
