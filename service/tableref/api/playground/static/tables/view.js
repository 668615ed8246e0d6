// The second view: the tables of a ruleset, searched by word and looked up by value.

import { path } from "../../client.js";
import { fill, h, latest } from "../dom.js";
import { marks } from "../marks.js";
import { rulesetPicker, rulesPanel, rulesQuery } from "../rules.js";
import { rulesets } from "../schema.js";
import { client, failure } from "../service.js";
import { lang, t } from "../words.js";
import { tableCard } from "./table.js";

const TYPING_PAUSE = 200;
let word = "";

export async function tablesView([asked, askedId]) {
  const ruleset = rulesets().includes(asked) ? asked : rulesets()[0];
  const [list, pane] = [h("ul.table-list"), h("div.results")];
  const [nextList, nextTable] = [latest(), latest()];
  let id = askedId;
  let typing;

  async function search() {
    const signal = nextList();
    try {
      const { tables } = await client().get(path`v1/${ruleset}/tables`, {
        ...rulesQuery(ruleset),
        search: word || null,
      });
      if (signal.aborted) return;
      // A search comes with its best matches first.
      if (!word) tables.sort((a, b) => a.title.localeCompare(b.title, lang));
      if (tables.length && !tables.some((table) => table.id === id)) id = tables[0].id;
      fill(
        list,
        tables.length
          ? tables.map(link)
          : h(
              "li.muted",
              { role: "status" },
              t("No table has that word.", "Такого слова в таблицах нет."),
            ),
      );
      if (tables.length) return await open(id);
      nextTable();
      fill(pane);
    } catch (error) {
      if (signal.aborted) return;
      rules.settings.showFaults(error);
      fill(pane, failure(error));
    }
  }

  async function open(chosen) {
    const signal = nextTable();
    pane.ariaBusy = true;
    id = chosen;
    for (const anchor of list.querySelectorAll("a")) anchor.ariaCurrent = anchor.dataset.id === id;
    requestAnimationFrame(() => reveal(list));
    const card = await tableCard(ruleset, id, word).catch(failure);
    if (!signal.aborted) fill(pane, card).ariaBusy = false;
  }

  function link(table) {
    const href = `#/tables/${ruleset}/${table.id}`;
    const onclick = async (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      history.pushState(null, "", href);
      await open(table.id);
      pane.firstChild.querySelector("h2")?.scrollIntoView({ block: "nearest" });
    };
    return h("li", h("a", { href, onclick, "data-id": table.id }, table.title, marks(table)));
  }

  const oninput = (event) => {
    word = event.target.value.trim();
    clearTimeout(typing);
    typing = setTimeout(() => {
      if (word) id = null;
      search();
    }, TYPING_PAUSE);
  };
  const rules = rulesPanel(ruleset, () => {
    rules.settings.showFaults(null);
    search();
  });
  const name = t("Search the tables", "Поиск по таблицам");
  await search();
  requestAnimationFrame(() => reveal(list));
  return [
    h(
      "div.toolbar",
      rulesetPicker(ruleset, (chosen) => (location.hash = `/tables/${chosen}`)),
      h("input", {
        id: "search",
        type: "search",
        value: word,
        maxlength: 100,
        placeholder: name,
        "aria-label": name,
        oninput,
      }),
    ),
    h(
      "div.columns.narrow",
      h("div", h("nav.card", { "aria-label": t("Tables", "Таблицы") }, list), rules.element),
      pane,
    ),
  ];
}

/** Scrolls the list, and not the page, to the open table. */
function reveal(list) {
  const link = list.querySelector("[aria-current=true]")?.getBoundingClientRect();
  const box = list.getBoundingClientRect();
  if (link && (link.top < box.top || link.bottom > box.bottom))
    list.scrollTop += link.top - box.top - (box.height - link.height) / 2;
}
