// The chat card: every die, modifier and step of a ruling.

import { element, say, signed } from "./html.js";

/** @param {TokenDocument.Implementation} speaker @param {Json} ruling @param {Change[]} changes */
export async function postCard(speaker, ruling, changes) {
  /** @type {ChatMessage.CreateData} */
  const message = {
    speaker: ChatMessage.implementation.getSpeaker({ token: speaker }),
    content: card(ruling).outerHTML,
    flags: { tableref: { changes: changes.filter(changesSomething), undo: null } },
  };
  applyVisibility(message);
  await ChatMessage.implementation.create(message);
}

/** @param {Change} change */
function changesSomething({ points, statuses, maneuver }) {
  return Boolean(maneuver) || Object.keys({ ...points, ...statuses }).length > 0;
}

/** Public, whispered or blind, as the user's chat is set. Foundry 14 renames the setting.
 * @param {ChatMessage.CreateData} message */
function applyVisibility(message) {
  if ("applyMode" in ChatMessage && typeof ChatMessage.applyMode === "function")
    ChatMessage.applyMode(message);
  else ChatMessage.applyRollMode(message, game.settings.get("core", "rollMode") ?? "roll");
}

/** @param {Json} ruling */
function card({ summary, rolls, steps, events, combatants }) {
  /** @param {string | null} key @returns {HTMLElement[]} */
  const stepsAfter = (key) =>
    steps
      .filter((/** @type {Json} */ step) => step.afterRoll === key)
      .map((/** @type {Json} */ step) => element("p", { class: "step" }, step.text, mark(step)));
  const throws = rolls.flatMap((/** @type {Json} */ roll) => {
    const who = combatants.find((/** @type {Json} */ { id }) => id === roll.who);
    return [...rollLines(roll, who?.name), ...stepsAfter(roll.key)];
  });
  return element(
    "div",
    { class: "tableref" },
    element("p", { class: "summary" }, summary),
    element("details", {}, element("summary", {}, say("Breakdown")), stepsAfter(null), throws),
    element(
      "ul",
      { class: "events" },
      events.map((/** @type {Json} */ event) => element("li", {}, event.text)),
    ),
  );
}

/** @param {Json} roll @param {string | undefined} name */
function rollLines(roll, name) {
  const dice = roll.faces.map((/** @type {number} */ face) =>
    element("span", { class: "face" }, face),
  );
  const total = roll.under ? say("Against", { total: roll.total, score: roll.score }) : roll.total;
  const modifiers = roll.modifiers.map((/** @type {Json} */ line) =>
    line.overriddenBy
      ? element(
          "li",
          {},
          element("s", {}, `${signed(line.overriddenValue)} ${line.label}`),
          mark(line),
        )
      : element("li", {}, `${signed(line.value)} ${line.label}`, mark(line)),
  );
  return [
    element(
      "p",
      { class: "throw", "data-result": roll.result ?? "" },
      element("b", {}, roll.label),
      name && ` (${name})`,
      ` ${roll.dice} `,
      dice,
      " = ",
      element("strong", {}, total),
      mark(roll),
    ),
    element(
      "ul",
      {},
      roll.baseLabel && element("li", {}, `${roll.base} ${roll.baseLabel}`),
      modifiers,
    ),
  ];
}

/** @param {Json} line */
function mark({ origin, page }) {
  if (origin !== "BOOK") return element("small", { class: "origin" }, say(`Origin.${origin}`));
  return page && element("small", {}, page);
}
