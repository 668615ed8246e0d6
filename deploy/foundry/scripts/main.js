// Where the module joins Foundry.

import { addButtons } from "./apply.js";
import { attack } from "./attack.js";
import { listen } from "./defense.js";
import { registerSettings } from "./service.js";

Hooks.once("init", () => {
  registerSettings();
  game.keybindings.register("tableref", "attack", {
    name: "TABLEREF.Attack",
    editable: [],
    onDown: () => {
      attack();
      return true;
    },
  });
  Object.assign(game.modules.get("tableref") ?? {}, { api: { attack } });
});

Hooks.once("ready", listen);

Hooks.on("getSceneControlButtons", (controls) => {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  tools.tableref = {
    name: "tableref",
    title: "TABLEREF.Attack",
    icon: "fa-solid fa-gavel",
    order: Object.keys(tools).length,
    button: true,
    onChange: () => void attack(),
  };
});

Hooks.on("renderChatMessageHTML", addButtons);
