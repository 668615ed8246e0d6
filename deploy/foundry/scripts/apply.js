// The foot of a card: what the ruling does to the tokens, and the GM's button to do or undo it.

import { change, statusName } from "./game-aid.js";
import { complain, element, say, signed } from "./html.js";

/** @type {Set<ChatMessage.Implementation>} */
const busy = new Set();

/** @param {ChatMessage.Implementation} message @param {HTMLElement} html */
export function addButtons(message, html) {
  const changes = message.getFlag("tableref", "changes");
  if (!changes?.length) return;
  const applied = Boolean(message.getFlag("tableref", "undo"));
  const button = element("button", { type: "button" }, say(applied ? "Revert" : "Apply"));
  button.addEventListener("click", () => toggle(message).catch(complain));
  html.querySelector(".tableref")?.append(
    element(
      "footer",
      {},
      element("p", {}, element("b", {}, say(applied ? "Applied" : "Pending"))),
      changes.map((one) => element("p", {}, inWords(one))),
      game.user.isGM && button,
    ),
  );
}

/** @param {ChatMessage.Implementation} message */
async function toggle(message) {
  if (busy.has(message)) return;
  busy.add(message);
  try {
    const reverting = message.getFlag("tableref", "undo");
    const changes = reverting ?? message.getFlag("tableref", "changes");
    // Every actor is found before any is changed.
    const actors = await Promise.all(changes.map(actorOf));
    const undo = [];
    for (const [place, actor] of actors.entries()) undo.push(await change(actor, changes[place]));
    await message.setFlag("tableref", "undo", reverting ? null : undo);
  } finally {
    busy.delete(message);
  }
}

/** By the token, because unlinked tokens share an actor's id. @param {Change} change */
async function actorOf({ uuid, name }) {
  const token = await fromUuid(/** @type {`Token.${string}`} */ (uuid));
  if (token instanceof TokenDocument && token.actor) return token.actor;
  throw new Error(say("NoActor", { name }));
}

/** @param {Change} change */
function inWords({ name, points, statuses, maneuver }) {
  const parts = [
    ...(maneuver ? [say(`Maneuver.${maneuver}`)] : []),
    ...Object.entries(points).map(
      ([pool, difference]) => `${signed(difference)} ${say(`Pool.${pool}`)}`,
    ),
    ...Object.entries(statuses).map(
      ([id, active]) => `${active ? "+" : "−"}${statusName(id) ?? id}`,
    ),
  ];
  return `${name}: ${parts.join(", ")}`;
}
