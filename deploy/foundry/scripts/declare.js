// The dialog in which the attacker says how they attack.

import { element, say } from "./html.js";
import { rules } from "./service.js";

const FACINGS = ["FRONT", "LEFT", "RIGHT", "REAR"];

/**
 * The kind of action and its request, without combatants; null if the dialog is closed.
 * @param {InstanceType<ClientModule["Client"]>} client @param {Json} attacker @param {Json} defender
 * @param {string} distance
 */
export async function declare(client, attacker, defender, distance) {
  /** @type {Json[]} */
  const weapons = attacker.weapons.filter((/** @type {Json} */ weapon) => weapon.damage);
  if (!weapons.length) throw new Error(say("NoWeapon", { name: attacker.name }));
  const [humanoid, maneuvers] = await Promise.all(
    ["hit-locations", "maneuvers"].map((table) => named(client, table)),
  );
  const attacks = maneuvers.filter(
    ([id]) => id.includes("ATTACK") && !/FEINT|SUPPRESSION/.test(id),
  );
  const maneuver = attacks.some(([id]) => id === attacker.maneuver) ? attacker.maneuver : "ATTACK";
  const content = element(
    "div",
    {},
    row("weapon", select(weapons.map(({ id, name, damage }) => [id, `${name}: ${damage}`]))),
    row("maneuver", select(attacks, maneuver)),
    row("distance", element("input", { type: "text", value: distance })),
    row("location", select(locations(defender.body, humanoid))),
    row("facing", select(FACINGS.map((side) => [side, say(`Facing.${side}`)]))),
    row("shots", element("input", { type: "number", value: 1, min: 1 }), "ranged"),
    row("aimSeconds", element("input", { type: "number", value: 0, min: 0 }), "ranged"),
    row("modifier", element("input", { type: "number", value: 0 })),
  );
  /** @param {FormDataEntryValue | null | undefined} id */
  const isMelee = (id) => Boolean(weapons.find((weapon) => weapon.id === id)?.reach);

  /** @type {unknown} */
  const form = await foundry.applications.api.DialogV2.wait({
    window: { title: `${attacker.name} → ${defender.name}` },
    content: content.innerHTML,
    buttons: [
      {
        action: "roll",
        label: say("Roll"),
        default: true,
        callback: (_, button) => new FormData(button.form ?? undefined),
      },
    ],
    rejectClose: false,
    render(_, { element: dialog }) {
      const weapon = dialog.querySelector("select");
      const fit = () => dialog.classList.toggle("tableref-melee", isMelee(weapon?.value));
      weapon?.addEventListener("change", fit);
      fit();
    },
  });
  return form instanceof FormData
    ? declared(form, isMelee(form.get("weapon")), attacker.id, defender.id)
    : null;
}

/** @param {FormData} form @param {boolean} melee @param {string} actor @param {string} target */
function declared(form, melee, actor, target) {
  const { weapon, maneuver, distance, location, facing, shots, aimSeconds, modifier } =
    Object.fromEntries(form.entries());
  const common = { actor, target, weapon, maneuver, distance, location, facing };
  const action = melee
    ? common
    : { ...common, shots: Number(shots), aimSeconds: Number(aimSeconds) };
  const modifiers = Number(modifier)
    ? [{ roll: "attack", value: Number(modifier), label: say("Field.modifier") }]
    : [];
  return { kind: melee ? "strike" : "shoot", request: { action, modifiers } };
}

/** The id and name in each row of a table.
 * @param {InstanceType<ClientModule["Client"]>} client @param {string} table @returns {Promise<string[][]>} */
async function named(client, table) {
  const { rows } = await client.get(`v1/gurps/tables/${table}`, rules());
  return rows.map((/** @type {Json} */ { cells: [id, name] }) => [
    id,
    name[0].toUpperCase() + name.slice(1),
  ]);
}

/** The parts of a body, torso first. A humanoid lists none.
 * @param {{id: string}[]} body @param {string[][]} humanoid */
function locations(body, humanoid) {
  const parts = body.length
    ? body.map(({ id }) => humanoid.find(([known]) => known === id) ?? [id, id])
    : humanoid;
  return [
    ...parts.filter(([id]) => id === "TORSO"),
    ["RANDOM", say("Random")],
    ...parts.filter(([id]) => id !== "TORSO"),
  ];
}

/** @param {string} name @param {HTMLElement} input */
function row(name, input, kind = "") {
  input.setAttribute("name", name);
  input.id = `tableref-${name}`;
  return element(
    "div",
    { class: `form-group ${kind}` },
    element("label", { for: input.id }, say(`Field.${name}`)),
    element("div", { class: "form-fields" }, input),
  );
}

/** @param {string[][]} pairs @param {string} [chosen] */
function select(pairs, chosen) {
  const options = pairs.map(([value, label]) =>
    element("option", { value, ...(value === chosen && { selected: "" }) }, label),
  );
  return element("select", {}, options);
}
