// The dialog in which the attacker says how they attack.

import { element, say } from "./html.js";

const FACINGS = ["FRONT", "LEFT", "RIGHT", "REAR"];
const HUMANOID = [
  "TORSO", "VITALS", "GROIN", "SKULL", "FACE", "EYE", "NECK", "RIGHT_ARM", "LEFT_ARM", "RIGHT_HAND", "LEFT_HAND",
  "RIGHT_LEG", "LEFT_LEG", "RIGHT_FOOT", "LEFT_FOOT",
];

/**
 * The kind of action and its request, without combatants; null if the dialog is closed.
 * @param {Json} attacker @param {Json} defender @param {string} distance
 */
export async function declare(attacker, defender, distance) {
  /** @type {Json[]} */
  const weapons = attacker.weapons.filter((/** @type {Json} */ weapon) => weapon.damage);
  if (!weapons.length) throw new Error(say("NoWeapon", { name: attacker.name }));
  const content = element("div", {},
    row("weapon", select(weapons.map(({ id, name, damage }) => [id, `${name}: ${damage}`]))),
    row("distance", element("input", { type: "text", value: distance })),
    row("location", select(locations(defender))),
    row("facing", select(FACINGS.map((side) => [side, say(`Facing.${side}`)]))),
    row("shots", element("input", { type: "number", value: 1, min: 1 }), "ranged"),
    row("aimSeconds", element("input", { type: "number", value: 0, min: 0 }), "ranged"),
    row("modifier", element("input", { type: "number", value: 0 })));
  /** @param {FormDataEntryValue | null | undefined} id */
  const isMelee = (id) => Boolean(weapons.find((weapon) => weapon.id === id)?.reach);

  /** @type {unknown} */
  const form = await foundry.applications.api.DialogV2.wait({
    window: { title: `${attacker.name} → ${defender.name}` },
    content: content.innerHTML,
    buttons: [{ action: "roll", label: say("Roll"), default: true, callback: (_, button) => new FormData(button.form ?? undefined) }],
    rejectClose: false,
    render(_, { element: dialog }) {
      const weapon = dialog.querySelector("select");
      const fit = () => dialog.classList.toggle("tableref-melee", isMelee(weapon?.value));
      weapon?.addEventListener("change", fit);
      fit();
    },
  });
  return form instanceof FormData ? declared(form, isMelee(form.get("weapon")), attacker.id, defender.id) : null;
}

/** @param {FormData} form @param {boolean} melee @param {string} actor @param {string} target */
function declared(form, melee, actor, target) {
  const { weapon, distance, location, facing, shots, aimSeconds, modifier } = Object.fromEntries(form.entries());
  const common = { actor, target, weapon, distance, location, facing };
  const action = melee ? common : { ...common, shots: Number(shots), aimSeconds: Number(aimSeconds) };
  const modifiers = Number(modifier) ? [{ roll: "attack", value: Number(modifier), label: say("Field.modifier") }] : [];
  return { kind: melee ? "strike" : "shoot", request: { action, modifiers } };
}

/** The parts of the defender's body, torso first. A humanoid lists none. @param {Json} defender */
function locations({ body }) {
  /** @type {string[]} */
  const parts = body.length ? body.map((/** @type {Json} */ part) => part.id) : HUMANOID;
  const ids = [...parts.filter((id) => id === "TORSO"), "RANDOM", ...parts.filter((id) => id !== "TORSO")];
  return ids.map((id) => [id, id === "RANDOM" || HUMANOID.includes(id) ? say(`Location.${id}`) : id]);
}

/** @param {string} name @param {HTMLElement} input */
function row(name, input, kind = "") {
  input.setAttribute("name", name);
  input.id = `tableref-${name}`;
  return element("div", { class: `form-group ${kind}` },
    element("label", { for: input.id }, say(`Field.${name}`)), element("div", { class: "form-fields" }, input));
}

/** @param {string[][]} pairs */
function select(pairs) {
  return element("select", {}, pairs.map(([value, label]) => element("option", { value }, label)));
}
