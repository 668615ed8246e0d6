// The settings, and the client that they lead to.

export function registerSettings() {
  /** @param {string} key */
  const named = (key) => ({
    name: `TABLEREF.Setting.${key}`,
    hint: `TABLEREF.Hint.${key}`,
    config: true,
  });
  const { settings } = game;
  settings.register("tableref", "address", {
    ...named("address"),
    scope: "world",
    type: String,
    default: "http://127.0.0.1:8000",
  });
  settings.register("tableref", "houseRules", {
    ...named("houseRules"),
    scope: "world",
    type: Boolean,
    default: true,
  });
  settings.register("tableref", "defenseSeconds", {
    ...named("defenseSeconds"),
    scope: "world",
    type: Number,
    default: 120,
  });
  // Every player can read a world setting.
  settings.register("tableref", "apiKey", {
    ...named("apiKey"),
    scope: "client",
    type: String,
    default: "",
  });
}

let failures = 0;

/** The client comes from the service itself, so the two are always of one version. */
export async function connect() {
  const address = game.settings.get("tableref", "address").trim().replace(/\/+$/, "");
  /** @type {ClientModule} */
  const { Client } = await import(`${address}/client.js?attempt=${failures}`).catch(() => {
    // A browser remembers a failed import by its address.
    failures++;
    throw new Error(game.i18n.format("TABLEREF.Unreachable", { address }));
  });
  const apiKey = game.settings.get("tableref", "apiKey");
  return new Client(address, { apiKey, lang: game.i18n.lang === "ru" ? "ru" : "en" });
}

export function rules() {
  return { preset: game.settings.get("tableref", "houseRules") ? "HOUSE" : "BOOK" };
}
