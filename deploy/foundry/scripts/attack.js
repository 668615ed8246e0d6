// An attack from the selected token to the targeted one.

import { postCard } from "./card.js";
import { declare } from "./declare.js";
import { askOwner } from "./defense.js";
import { changeOf, combatantOf } from "./game-aid.js";
import { complain, say } from "./html.js";
import { connect, rules } from "./service.js";

export async function attack() {
  const selected = canvas.tokens?.controlled ?? [];
  const targets = [...game.user.targets];
  if (selected.length !== 1 || targets.length !== 1 || selected[0] === targets[0]) {
    ui.notifications.warn(say("Choose"));
  } else {
    await resolve(selected[0], targets[0]).catch(complain);
  }
}

/** @param {Token.Implementation} from @param {Token.Implementation} to */
async function resolve(from, to) {
  const client = await connect();
  /** @type {Record<string, TokenDocument.Implementation>} */
  const tokens = { attacker: from.document, defender: to.document };
  const combatants = await Promise.all(
    Object.entries(tokens).map(([id, token]) => combatantOf(client, token, id)),
  );
  const declared = await declare(client, combatants[0], combatants[1], distance(from, to));
  if (!declared) return;
  // The token's maneuver is this turn's, and goes with the action. On the combatant it would be last turn's.
  const sent = [{ ...combatants[0], maneuver: null }, combatants[1]];
  const request = { ...declared.request, combatants: sent, rules: rules() };
  const ruling = await client.resolve("gurps", declared.kind, request, {
    choose: (prompt) => askOwner(tokens[prompt.who], prompt),
  });
  const changes = combatants.map((before, place) =>
    changeOf(tokens[before.id], before, ruling.combatants[place]),
  );
  await postCard(from.document, ruling, changes);
}

/** In the scene's own units, which the service converts.
 * @param {Token.Implementation} from @param {Token.Implementation} to */
function distance(from, to) {
  const level = canvas.grid?.measurePath([from.center, to.center], {}).distance ?? 0;
  const length = Math.hypot(level, from.document.elevation - to.document.elevation);
  // A hex is a yard.
  const units = canvas.scene?.grid.units.replace(/^\s*(hex|гекс).*/i, "yd") ?? "";
  return `${Number(length.toFixed(2))} ${units}`.trim();
}
