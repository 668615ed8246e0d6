"""Why a defense is not open: to anyone, in one way, with one weapon, or with a retreat."""

import re
from collections.abc import Callable

from tableref.core.play import Bar
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import (
    HELPLESS,
    IS_PINNED,
    PINNED,
    why_helpless,
)
from tableref.rulesets.gurps.basics.hands import hands_on
from tableref.rulesets.gurps.basics.holds import WRESTING, firm_holds, hold_on
from tableref.rulesets.gurps.basics.mobility import bar_to_moving
from tableref.rulesets.gurps.basics.unarmed import KICK
from tableref.rulesets.gurps.basics.weapons import item_of
from tableref.rulesets.gurps.defenses.arcs import is_out_of_view, reaches_all_round
from tableref.rulesets.gurps.defenses.heavy import bar_by_weight
from tableref.rulesets.gurps.defenses.modifiers import FACING, FLAIL, DefenseKind, Guarding
from tableref.rulesets.gurps.defenses.strikers import OUT_OF_ARC, STRIKERS, is_out_of_arc
from tableref.rulesets.gurps.defenses.threat import (
    Danger,
    Facing,
    Threat,
    hand_toward,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import DefensiveBenefit, ExtraEffort, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.maneuvers import TERMS, Defenses
from tableref.rulesets.gurps.turns.move_allowance import has_sprinted

ACTIVE_DEFENSE = GURPS.rule(
    "gurps.active-defense", Text("Active defense", "Активная защита"), "B374"
)
UNAWARE = GURPS.rule("gurps.unaware", Text("Attacked unawares", "Неожиданная атака"), "B391")
DODGE_AND_DROP = GURPS.rule(
    "gurps.dodge-and-drop", Text("Dodge and Drop", "Уклонение с падением"), "B377", verified=False
)
RETREAT = GURPS.rule("gurps.retreat", Text("Retreat", "Отступление"), "B377", verified=False)
ONE_BLOCK = GURPS.rule(
    "gurps.one-block", Text("One block a turn", "Один блок за ход"), "B375", verified=False
)
UNBALANCED = GURPS.rule(
    "gurps.unbalanced-weapon", Text("Unbalanced weapon", "Несбалансированное оружие"), "B376"
)
CLOSE_DEFENSE = GURPS.rule(
    "gurps.close-combat-defense",
    Text("Defending in close combat", "Защита в бою вплотную"),
    "B392",
    verified=False,
)
PARRYING_A_GUN = GURPS.rule(
    "gurps.parry-gun",
    Text("Parrying a gun within reach", "Парирование оружия стрелка"),
    "B376",
)
GUARDING_A_WEAPON = GURPS.rule(
    "gurps.defend-weapon",
    Text("Defending a weapon", "Защита от удара по оружию"),
    "B401",
    verified=False,
)

ONLY_A_DODGE: list[Callable[[Play, Threat], Bar | None]] = []
"""Append a function that says why some defenders can neither parry nor block."""

_WAYS = {
    Danger.MELEE: tuple(DefenseKind),
    Danger.THROWN: tuple(DefenseKind),
    Danger.MISSILE: (DefenseKind.DODGE, DefenseKind.BLOCK),
    Danger.SHOT: (DefenseKind.DODGE,),
    Danger.AREA: (DefenseKind.DODGE,),
}
_KNIFE = re.compile(r"\b(knife|dagger|нож|кинжал)\b", re.IGNORECASE)


def bar_to_all(threat: Threat) -> Bar | None:
    who = threat.defender
    if who.helpless:
        return Bar(HELPLESS, why_helpless(who))
    if who.pinned:
        return Bar(PINNED, IS_PINNED(name=who.name))
    if threat.unaware or is_out_of_view(threat):
        return Bar(UNAWARE, _DOES_NOT_SEE(name=who.name))
    return by_maneuver(who, Defenses.NONE)


def ways_against(threat: Threat) -> tuple[DefenseKind, ...]:
    ways = _WAYS[threat.danger]
    if _yards_to_gun(threat) is None:
        return ways
    return (DefenseKind.DODGE, DefenseKind.PARRY, *ways[1:])


def bar_to_way(
    play: Play, threat: Threat, way: DefenseKind, tried: DefenseKind | None
) -> Bar | None:
    who = threat.defender
    if way not in ways_against(threat):
        return Bar(ACTIVE_DEFENSE, _NOT_THIS_WAY)
    if way is tried:
        return Bar(TERMS[Maneuver.ALL_OUT_DEFENSE_DOUBLE].rule, _ANOTHER_WAY)
    if way is DefenseKind.DODGE:
        return None
    for reason in ONLY_A_DODGE:
        if bar := reason(play, threat):
            return bar
    if way is DefenseKind.PARRY:
        return None if has_recovered(who) else by_maneuver(who, Defenses.DODGE_OR_BLOCK)
    if threat.at_weapon:
        return Bar(GUARDING_A_WEAPON, _THAT_WEAPON)
    return Bar(ONE_BLOCK, _BLOCKED(name=who.name)) if who.guard.blocked else None


def has_recovered(who: Combatant) -> bool:
    """Whether Rapid Recovery has been paid for this turn."""
    return who.guard.effort is ExtraEffort.RAPID_RECOVERY


def bar_to_means(play: Play, guarding: Guarding) -> Bar | None:
    who, weapon = guarding.who, guarding.weapon
    used = who.turn.attacked_with
    if weapon is None:
        kicks = [KICK.id, *(item_of(w) for w in who.weapons if w.unarmed is Unarmed.KICK)]
        return by_maneuver(who, Defenses.HAMPERED) if set(kicks) & set(used) else None
    if any(hold.weapon == item_of(weapon) for hold in firm_holds(play, who)):
        return Bar(WRESTING, _SEIZED(weapon=weapon.name))
    if bar := _bar_by_side(guarding, weapon):
        return bar
    if guarding.way is DefenseKind.PARRY and (bar := _bar_to_parry(play, guarding, weapon)):
        return bar
    return by_maneuver(who, Defenses.HAMPERED) if {weapon.id, item_of(weapon)} & set(used) else None


def bar_in_place(play: Play, guarding: Guarding) -> Bar | None:
    """What rules out a parry or block unless the defender retreats out of close combat."""
    weapon = guarding.weapon
    if weapon is None or not _in_close_combat(play, guarding.threat):
        return None
    if guarding.way is DefenseKind.BLOCK:
        return Bar(CLOSE_DEFENSE, _NO_ROOM_TO_BLOCK)
    long = weapon.reach and weapon.reach.nearest > 0 and not weapon.natural
    return Bar(CLOSE_DEFENSE, _NO_ROOM_TO_PARRY(weapon=weapon.name)) if long else None


def bar_to_retreat(threat: Threat) -> Bar | None:
    who = threat.defender
    if threat.danger is not Danger.MELEE:
        return Bar(RETREAT, _MELEE_ONLY)
    if barred := bar_to_moving(who):
        return Bar(barred.rule, barred.why)
    for rooted, why in (
        (who.guard.retreated_from, _RETREATED),
        (who.stunned or who.guard.recovering, _REELING),
        (who.held_by, _HELD),
        (who.posture in (Posture.SITTING, Posture.KNEELING), _SEATED),
        (has_sprinted(who), _SPRINTED),
    ):
        if rooted:
            return Bar(RETREAT, why(name=who.name))
    return by_maneuver(who, Defenses.HAMPERED, Defenses.DODGE_OR_BLOCK)


def bar_to_drop(threat: Threat) -> Bar | None:
    who = threat.defender
    if threat.danger is Danger.MELEE:
        return Bar(DODGE_AND_DROP, _RANGED_ONLY)
    if who.posture is Posture.LYING and threat.danger is not Danger.AREA:
        return Bar(DODGE_AND_DROP, _ALREADY_DOWN(name=who.name))
    return None


def _bar_by_side(guarding: Guarding, weapon: Weapon) -> Bar | None:
    who, side = guarding.who, guarding.threat.side
    if is_out_of_arc(weapon, side):
        return Bar(STRIKERS, OUT_OF_ARC(weapon=weapon.name))
    if side is Facing.FRONT or reaches_all_round(who):
        return None
    if side is Facing.REAR:
        return Bar(FACING, _NO_BLOCK_BEHIND) if guarding.way is DefenseKind.BLOCK else None
    hands = hands_on(who, weapon)
    return Bar(FACING, _OTHER_SIDE) if hands and hand_toward(who, side) not in hands else None


def _bar_to_parry(play: Play, guarding: Guarding, weapon: Weapon) -> Bar | None:
    threat, turn = guarding.threat, guarding.who.turn
    if threat.at_weapon and not weapon.is_part_of(threat.at_weapon):
        return Bar(GUARDING_A_WEAPON, _THAT_WEAPON)
    yards = _yards_to_gun(threat)
    if yards is not None and yards > (weapon.reach.farthest if weapon.reach else 0):
        return Bar(PARRYING_A_GUN, _GUN_TOO_FAR)
    if threat.weapon and threat.weapon.flail and (guarding.fencing or _is_knife(guarding, weapon)):
        return Bar(FLAIL, _TOO_SLIGHT)
    attacked = not {weapon.id, item_of(weapon)}.isdisjoint(turn.attacked_with)
    if has_recovered(guarding.who):
        idle = None if attacked else by_maneuver(guarding.who, Defenses.DODGE_OR_BLOCK)
        return idle or bar_by_weight(play, threat, weapon)
    swung_out = weapon.parry and weapon.parry.unbalanced and attacked
    if swung_out and turn.benefit is not DefensiveBenefit.UNBALANCED_PARRY:
        return Bar(UNBALANCED, _SWUNG_OUT(weapon=weapon.name))
    return bar_by_weight(play, threat, weapon)


def _yards_to_gun(threat: Threat) -> int | None:
    """How far off a missile weapon is, if any of the defender's hands or weapons reach it."""
    gun, yards = threat.gun, threat.yards
    if gun is None or gun.natural or yards is None or threat.danger is Danger.AREA:
        return None
    reaches = (weapon.reach.farthest for weapon in threat.defender.weapons if weapon.reach)
    return yards if yards <= max(reaches, default=0) else None


def _in_close_combat(play: Play, threat: Threat) -> bool:
    who, foe = threat.defender, threat.attacker
    if foe is None or foe not in play:
        return False
    if threat.yards:
        return False
    if hold_on(who, foe) or hold_on(play[foe], who.id):
        return True
    return threat.yards == 0 and not threat.entering and who.guard.retreated_from != foe


def _is_knife(guarding: Guarding, weapon: Weapon) -> bool:
    if weapon.small or guarding.trained_in("Knife"):
        return True
    return not (guarding.skill and guarding.skill.name) and bool(_KNIFE.search(weapon.name))


def by_maneuver(who: Combatant, *limits: Defenses) -> Bar | None:
    terms = TERMS[who.maneuver] if who.maneuver else None
    if terms and terms.defenses in limits:
        return Bar(terms.rule, _NOT_AFTER(name=who.name, maneuver=terms.label))
    return None


_DOES_NOT_SEE = Text("{name} does not see it coming.", "{name} не замечает атаки.")
_ALREADY_DOWN = Text("{name} is already lying down.", "{name} уже лежит.")
_NOT_THIS_WAY = Text("This attack cannot be met that way.", "От такой атаки так не защититься.")
_ANOTHER_WAY = Text("The second defense must differ.", "Вторая защита должна быть другой.")
_NOT_AFTER = Text(
    "{name} cannot defend so after {maneuver}.",
    "{name} не может так защищаться после манёвра «{maneuver}».",
)
_BLOCKED = Text(
    "{name} has already blocked this turn.", "{name} не может блокировать второй раз за ход."
)
_SWUNG_OUT = Text(
    '"{weapon}" is unbalanced, and has attacked this turn.',
    "«{weapon}» — несбалансированное оружие, и им уже атаковали в этот ход.",
)
_SEIZED = Text('A foe has hold of "{weapon}".', "За «{weapon}» держится противник.")
_OTHER_SIDE = Text(
    "A blow from the side can be met only by the hand on that side, or by a two-handed weapon.",
    "Удар сбоку можно встретить только рукой с той же стороны или двуручным оружием.",
)
_NO_BLOCK_BEHIND = Text(
    "An attack from behind cannot be blocked.", "Атаку сзади нельзя блокировать."
)
_THAT_WEAPON = Text(
    "A blow at a weapon can only be dodged, or parried with that weapon.",
    "От удара по оружию можно лишь уклониться или парировать его тем же оружием.",
)
_GUN_TOO_FAR = Text(
    "A shot can be parried only with something that reaches the shooter.",
    "Выстрел можно парировать только тем, что достаёт до стрелка.",
)
_TOO_SLIGHT = Text(
    "Fencing weapons and knives cannot parry a flail.",
    "Фехтовальным оружием и ножом цеп не парировать.",
)
_NO_ROOM_TO_BLOCK = Text(
    "In close combat a block needs a retreat.",
    "В бою вплотную блокировать можно только с отступлением.",
)
_NO_ROOM_TO_PARRY = Text(
    'In close combat "{weapon}" is too long to parry without a retreat.',
    "В бою вплотную длинным оружием («{weapon}») можно парировать только с отступлением.",
)
_MELEE_ONLY = Text("One can retreat only from melee.", "Отступать можно только в ближнем бою.")
_RANGED_ONLY = Text(
    "Dropping helps only against ranged attacks.", "Падение помогает лишь от дистанционных атак."
)
_RETREATED = Text(
    "{name} has already retreated this turn.", "{name} не может отступить второй раз за ход."
)
_REELING = Text(
    "{name} cannot retreat while stunned, nor after it until the next turn.",
    "{name} не может отступать при оглушении и после него, до своего следующего хода.",
)
_HELD = Text("{name} cannot retreat while held.", "{name} не может отступать в захвате.")
_SEATED = Text(
    "{name} cannot retreat sitting or kneeling.", "{name} не может отступать сидя или на коленях."
)
_SPRINTED = Text(
    "{name} cannot retreat after running faster than Basic Move.",
    "{name} не может отступать после бега быстрее базового движения.",
)
