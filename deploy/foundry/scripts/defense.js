// Putting a prompt to the owner of a token, in whichever browser they are.

import { element, say } from "./html.js";

const CHANNEL = "module.tableref";
/** @type {Map<string, (option: string | null) => void>} */
const waiting = new Map();

export function listen() {
  game.socket.on(CHANNEL, async (/** @type {Json} */ { to, from, id, name, prompt, option }) => {
    if (to !== game.user.id) return;
    if (prompt) game.socket.emit(CHANNEL, { to: from, id, option: await choose(name, prompt) });
    else waiting.get(id)?.(option);
  });
}

/**
 * The id of the chosen option. Null, when nobody answers in time, leaves the choice to the service.
 * @param {TokenDocument.Implementation} token @param {Json} prompt @returns {Promise<string | null>}
 */
export async function askOwner(token, prompt) {
  const owns = (/** @type {User.Implementation} */ user) =>
    token.actor?.testUserPermission(user, "OWNER");
  const players = game.users.filter((user) => user.active && !user.isGM && Boolean(owns(user)));
  const owner =
    players.find((user) => user.character?.id === token.actorId) ??
    players[0] ??
    game.users.activeGM;
  if (!owner) return null;
  if (owner.isSelf) return choose(token.name, prompt);

  ui.notifications.info(element("span", {}, say("Waiting", { name: owner.name })).innerHTML);
  const id = foundry.utils.randomID();
  /** @type {string | null} */
  const option = await new Promise((resolve) => {
    waiting.set(id, resolve);
    setTimeout(() => resolve(null), patience() + 2000);
    game.socket.emit(CHANNEL, { to: owner.id, from: game.user.id, id, name: token.name, prompt });
  });
  waiting.delete(id);
  return option;
}

/** @param {string} name @param {Json} prompt */
async function choose(name, { question, options }) {
  const buttons = options.map((/** @type {Json} */ { id, label, score }) => ({
    action: id,
    label: score == null ? label : `${label} (${score})`,
  }));
  const chosen = await foundry.applications.api.DialogV2.wait({
    window: { title: name },
    classes: ["tableref-prompt"],
    content: element("p", {}, question).outerHTML,
    buttons,
    rejectClose: false,
    render: (_, dialog) => void setTimeout(() => dialog.close(), patience()),
  });
  return typeof chosen === "string" ? chosen : null;
}

function patience() {
  return Math.max(game.settings.get("tableref", "defenseSeconds"), 1) * 1000;
}
