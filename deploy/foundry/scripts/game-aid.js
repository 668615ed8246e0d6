// Between a Game Aid actor and a combatant: reading the one as the other, and changing it.

/** @type {Record<string, string>} */
const POOLS = { HP: "currentHp", FP: "currentFp" };
/** @type {Record<string, string>} */
const CONDITIONS = {
  stun: "STUNNED",
  mentalstun: "MENTALLY_STUNNED",
  disabled: "UNCONSCIOUS",
  deaf: "DEAFENED",
  dead: "DEAD",
};
/** @type {Record<string, string>} */
const POSTURES = {
  crouch: "CROUCHING",
  kneel: "KNEELING",
  sit: "SITTING",
  crawl: "CRAWLING",
  prone: "LYING",
};
/** Game Aid has no Committed or Defensive Attack. @type {Record<string, string>} */
const MANEUVERS = {
  ALL_OUT_ATTACK_DETERMINED: "aoa_determined",
  ALL_OUT_ATTACK_STRONG: "aoa_strong",
  ALL_OUT_ATTACK_DOUBLE: "aoa_double",
  MOVE_AND_ATTACK: "move_and_attack",
  ATTACK: "attack",
  COMMITTED_ATTACK_DETERMINED: "attack",
  COMMITTED_ATTACK_STRONG: "attack",
  DEFENSIVE_ATTACK: "attack",
};
const SHOCKS = ["shock1", "shock2", "shock3", "shock4"];

/**
 * @param {InstanceType<ClientModule["Client"]>} client @param {TokenDocument.Implementation} token
 * @param {string} id
 */
export async function combatantOf(client, token, id) {
  const { actor, name } = token;
  if (!actor) throw new Error(game.i18n.format("TABLEREF.NoActor", { name }));
  const items = actor.items.map(({ name, type, system }) => ({ name, type, system }));
  // Spread, or a data model would give its stored values in place of the live ones.
  const sheet = { name, type: actor.type, system: { ...actor.system }, items };
  const { combatant, warnings } = await client.importCharacter(JSON.stringify(sheet));
  if (warnings.length) console.warn(`tableref | ${name}`, warnings);
  /** @param {Record<string, string>} names */
  const marked = (names) =>
    Object.keys(names)
      .filter((status) => actor.statuses.has(status))
      .map((status) => names[status]);
  return {
    ...combatant,
    id,
    name,
    conditions: [...new Set([...combatant.conditions, ...marked(CONDITIONS)])],
    posture: marked(POSTURES)[0] ?? combatant.posture,
    shock: SHOCKS.findLastIndex((status) => actor.statuses.has(status)) + 1,
  };
}

/**
 * @param {TokenDocument.Implementation} token @param {Json} before @param {Json} after
 * @returns {Change}
 */
export function changeOf(token, before, after) {
  const [had, has] = [statusesOf(before), statusesOf(after)];
  const points = Object.entries(POOLS).map(([pool, field]) => [pool, after[field] - before[field]]);
  const flipped = [...had, ...has].filter(
    (status) => had.includes(status) !== has.includes(status),
  );
  // Game Aid keeps maneuvers only for the tokens of a combat.
  const maneuver = token.inCombat && MANEUVERS[after.maneuver];
  return {
    ...(maneuver && maneuver !== MANEUVERS[before.maneuver] && { maneuver }),
    uuid: token.uuid,
    name: token.name,
    points: Object.fromEntries(points.filter(([, difference]) => difference)),
    statuses: Object.fromEntries(flipped.map((status) => [status, has.includes(status)])),
  };
}

/** Makes a change, and gives the one that takes back what it really did.
 * @param {Actor.Implementation} actor @param {Change} change @returns {Promise<Change>} */
export async function change(actor, { points, statuses, maneuver, ...whose }) {
  /** @type {Change} */
  const undo = { ...whose, points: {}, statuses: {} };
  const gameAid = /** @type {GameAidActor} */ (/** @type {unknown} */ (actor));
  const { system } = gameAid;
  if (maneuver) {
    const was = system.conditions.maneuver;
    undo.maneuver = was && was !== "undefined" ? was : "do_nothing";
    await gameAid.replaceManeuver(maneuver);
  }
  for (const pool of Object.keys(POOLS).filter((pool) => points[pool])) {
    const was = Number(system[pool].value);
    const value = Math.min(was + points[pool], Math.max(was, Number(system[pool].max)));
    await actor.update({ [`system.${pool}.value`]: value });
    undo.points[pool] = was - value;
  }
  // Off before on: Game Aid allows one posture at a time.
  for (const [status, active] of Object.entries(statuses).sort(
    (a, b) => Number(a[1]) - Number(b[1]),
  )) {
    if (actor.statuses.has(status) === active || !statusName(status)) continue;
    await actor.toggleStatusEffect(status, { active });
    undo.statuses[status] = !active;
  }
  return undo;
}

/** @param {string} id */
export function statusName(id) {
  const name = Object.values(CONFIG.statusEffects).find((effect) => effect.id === id)?.name;
  return name && game.i18n.localize(name) + (SHOCKS.includes(id) ? ` ${id.at(-1)}` : "");
}

/** @param {Json} combatant */
function statusesOf({ conditions, posture, shock, hp, currentHp }) {
  return [
    ...Object.keys(CONDITIONS).filter((status) => conditions.includes(CONDITIONS[status])),
    ...Object.keys(POSTURES).filter((status) => POSTURES[status] === posture),
    ...SHOCKS.slice(0, shock).slice(-1),
    ...(currentHp * 3 < hp ? ["reeling"] : []),
  ];
}
