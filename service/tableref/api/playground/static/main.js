// The frame of the page, and which view is in it. The address is #/view/first/second.

import { fill, h, latest, segments } from "./dom.js";
import { encounterView } from "./encounter/view.js";
import { resolveView } from "./resolve/view.js";
import { loadSchema } from "./schema.js";
import { apiKey, failure, setApiKey } from "./service.js";
import { tablesView } from "./tables/view.js";
import { lang, speak, t } from "./words.js";

const VIEWS = new Map([
  ["resolve", { title: () => t("Resolve", "Действие"), make: resolveView }],
  ["tables", { title: () => t("Tables", "Таблицы"), make: tablesView }],
  ["encounter", { title: () => t("Encounter", "Сцена"), make: encounterView }],
]);
const lastAddress = new Map();
const nextView = latest();
const [masthead, view, footer] = ["masthead", "view", "footer"].map((id) =>
  document.getElementById(id),
);

async function show() {
  const signal = nextView();
  const [asked, ...rest] = location.hash.split("/").slice(1);
  const name = VIEWS.has(asked) ? asked : "resolve";
  lastAddress.set(name, ["#", name, ...rest].join("/"));
  document.documentElement.lang = lang;
  document.title = `${VIEWS.get(name).title()} · tableref`;
  drawFrame(name);
  let content;
  try {
    await loadSchema();
    content = await VIEWS.get(name).make(rest, signal);
  } catch (error) {
    content = [failure(error), h("button", { onclick: show }, t("Try again", "Повторить"))];
  }
  if (!signal.aborted) fill(view, content);
}

function drawFrame(current) {
  const tab = ([name, { title }]) =>
    h(
      "a",
      {
        id: `tab-${name}`,
        href: lastAddress.get(name) ?? `#/${name}`,
        "aria-current": name === current && "page",
      },
      title(),
    );
  const changeLanguage = (chosen) => {
    speak(chosen);
    show();
  };
  const changeKey = (event) => {
    setApiKey(event.target.value.trim());
    show();
  };
  fill(
    masthead,
    h("h1", h("img", { src: "static/icon.svg", alt: "" }), "tableref"),
    h("nav.tabs", [...VIEWS].map(tab)),
    h(
      "div.links",
      h("a", { href: "graphql" }, "GraphiQL"),
      h("a", { href: "openapi.json" }, "OpenAPI"),
    ),
    segments(
      "lang",
      t("Language", "Язык"),
      [
        ["en", "EN"],
        ["ru", "RU"],
      ],
      lang,
      changeLanguage,
    ),
  );
  fill(
    footer,
    h(
      "p",
      t(
        "GURPS is a trademark of Steve Jackson Games. This is an unofficial game aid.",
        "GURPS — товарный знак Steve Jackson Games. Это неофициальный помощник для игры.",
      ),
    ),
    h(
      "label",
      t("API key, if the service asks for one", "Ключ API, если сервис его требует"),
      h("input", {
        id: "api-key",
        value: apiKey(),
        autocomplete: "off",
        spellcheck: "false",
        onchange: changeKey,
      }),
    ),
  );
}

addEventListener("hashchange", show);
show();
