"""The modifiers of active defenses, in the order that a breakdown shows them."""

from dataclasses import dataclass
from enum import auto

from tableref.core.model import Choice
from tableref.core.tally import Line, Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import STUN
from tableref.rulesets.gurps.basics.borne import BorneTally
from tableref.rulesets.gurps.basics.hands import hands_on
from tableref.rulesets.gurps.basics.limbs import (
    CRIPPLED_LIMB,
    arm_of,
    arms,
    can_hold,
    can_wear,
    grip,
    is_one_of,
    is_worn,
)
from tableref.rulesets.gurps.basics.postures import CUSTOM_POSTURES, POSTURE, posture_row
from tableref.rulesets.gurps.basics.skills import (
    GRAPPLED,
    Ability,
    Wielding,
    is_a_master,
    is_held_by,
)
from tableref.rulesets.gurps.basics.unarmed import is_swung
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.basics.weapons import is_strapped_on, item_of
from tableref.rulesets.gurps.defenses.arcs import FieldOfView, field_of_view
from tableref.rulesets.gurps.defenses.scores import MARTIAL_ARTS, SHIELD, is_fencing
from tableref.rulesets.gurps.defenses.strikers import striker_of
from tableref.rulesets.gurps.defenses.threat import Danger, Facing, Threat, hand_toward
from tableref.rulesets.gurps.harm.torn_muscle import TORN_MUSCLE
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.turn import DefensiveBenefit, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.choosing import OFF_BALANCE
from tableref.rulesets.gurps.turns.maneuvers import (
    ALL_OUT_DEFENSE,
    COMMITTED_ATTACK,
    DEFENSIVE_ATTACK,
    TERMS,
    Defenses,
)

FACING = GURPS.rule("gurps.facing", Text("Attacked from the side", "Атака сбоку"), "B390")
UNSEEN_ATTACKER = GURPS.rule(
    "gurps.unseen-attacker", Text("Attacker unseen", "Атакующий не виден"), "B394"
)
LASER_DOT = GURPS.rule("gurps.laser-dot", Text("Sees the laser dot", "Видна точка лазера"), "B412")
GUARD_DOWN = GURPS.rule("gurps.guard-down", Text("Guard down", "Защита раскрыта"), "B557")
MORE_PARRIES = GURPS.rule(
    "gurps.multiple-parries",
    Text("Earlier parries this turn", "Повторное парирование"),
    "B376",
    verified=False,
)
BARE_HANDS = GURPS.rule(
    "gurps.parry-bare-handed",
    Text("Bare hands against a swung weapon", "Голые руки против амплитудного удара"),
    "B377",
)
PARRYING_A_THROW = GURPS.rule(
    "gurps.parry-thrown", Text("Parrying a thrown weapon", "Парирование брошенного оружия"), "B376"
)
FLAIL = GURPS.rule("gurps.flail", Text("Against a flail", "Против цепа"), "B405")
OFF_HAND_PARRY = GURPS.rule(
    "gurps.off-hand-parry",
    Text("Parry with the off hand", "Парирование неосновной рукой"),
    "B376",
    verified=False,
)
JUST_RECOVERED = GURPS.rule(
    "gurps.stun-ending", Text("Just out of a stun", "Сразу после оглушения"), "B364"
)
HELD_DODGE = GURPS.rule(
    "gurps.dodge-when-held",
    Text("Dodging while held", "Уклонение в захвате"),
    "MA121",
    verified=False,
)
SHIELD_HAND = GURPS.assumed(
    "gurps.shield-hand",
    Text("The shield's hand is on the weapon", "Рука со щитом занята оружием"),
)

_SHIELDED_FROM = (Danger.MELEE, Danger.THROWN, Danger.MISSILE)


class DefenseKind(Choice):
    """The three active defenses."""

    DODGE = auto()
    PARRY = auto()
    BLOCK = auto()


@dataclass(slots=True)
class Guarding:
    """One way of meeting a threat, with the weapon or hand and the skill that it takes."""

    threat: Threat
    way: DefenseKind
    weapon: Weapon | None = None
    skill: Ability | None = None

    @property
    def who(self) -> Combatant:
        return self.threat.defender

    @property
    def fencing(self) -> bool:
        return bool(self.weapon and is_fencing(self.weapon))

    @property
    def bare_handed(self) -> bool:
        weapon = self.weapon
        return bool(weapon and _is_a_hand(weapon) and not striker_of(Wielding(self.who, weapon)))

    def trained_in(self, *skills: str) -> bool:
        return bool(self.skill and is_one_of(self.skill.name, *skills))


ANY_DEFENSE = Tally[Threat]()
ONE_DEFENSE = Tally[Guarding]()
DEFENSE_TRAITS = BorneTally[Guarding]()


def guarding_lines(book: Rulebook, guarding: Guarding) -> list[Line]:
    return ONE_DEFENSE.lines(book, guarding) + DEFENSE_TRAITS.lines(book, guarding)


def retreat_bonus(guarding: Guarding) -> int:
    nimble = guarding.way is DefenseKind.PARRY and (
        guarding.fencing or guarding.trained_in("Boxing", *MARTIAL_ARTS)
    )
    return 3 if guarding.way is DefenseKind.DODGE or nimble else 1


def covering_shield(threat: Threat) -> Weapon | None:
    """The shield whose Defense Bonus counts against an attack."""
    who = threat.defender
    if threat.danger not in _SHIELDED_FROM or threat.at_weapon or (held := who.shield) is None:
        return None
    if not can_hold(who, held) and not is_strapped_on(who, held):
        return None
    facing = threat.side is Facing.FRONT or hand_toward(who, threat.facing) in grip(held)
    return held if facing else None


def takes_the_shield_hand(weapon: Weapon, shield: Weapon) -> bool:
    both = len(grip(weapon)) > 1 and not weapon.natural and not shield.natural
    return both and not weapon.is_part_of(shield)


def _is_a_hand(weapon: Weapon) -> bool:
    return weapon.natural or is_worn(weapon)


@ANY_DEFENSE.line(SHIELD)
def shield(threat: Threat) -> int | None:
    held = covering_shield(threat)
    return held.db if held else None


@ANY_DEFENSE.line(CRIPPLED_LIMB)
def hanging_shield(threat: Threat) -> int | None:
    held = covering_shield(threat)
    return -1 if held and not can_wear(threat.defender, held) else None


@ANY_DEFENSE.line(STUN)
def stunned(threat: Threat) -> int | None:
    return -4 if threat.defender.stunned else None


@ANY_DEFENSE.line(JUST_RECOVERED)
def just_recovered(threat: Threat) -> int | None:
    return -4 if threat.defender.guard.recovering and not threat.defender.stunned else None


@CUSTOM_POSTURES.read_by
@ANY_DEFENSE.line(POSTURE)
def posture(threat: Threat, book: Rulebook | None = None) -> int | None:
    return posture_row(threat.defender.posture, book).defense or None


@ANY_DEFENSE.line(FACING)
def from_the_side(threat: Threat) -> int | None:
    aside = threat.facing in (Facing.LEFT, Facing.RIGHT)
    return -2 if aside and field_of_view(threat.defender) < FieldOfView.WIDE else None


@ANY_DEFENSE.line(UNSEEN_ATTACKER)
def unseen_attacker(threat: Threat) -> int | None:
    unseen = threat.attacker_unseen or not can_see(threat.defender)
    return -4 if unseen and not threat.sensed else None


@ANY_DEFENSE.line(COMMITTED_ATTACK)
def committed(threat: Threat) -> int | None:
    maneuver = threat.defender.maneuver
    return -2 if maneuver and TERMS[maneuver].defenses is Defenses.HAMPERED else None


@ANY_DEFENSE.line(OFF_BALANCE)
def off_balance(threat: Threat) -> int | None:
    return -2 if threat.defender.guard.off_balance else None


@ANY_DEFENSE.line(GUARD_DOWN)
def guard_down(threat: Threat) -> int | None:
    return -2 if threat.defender.guard.down else None


@ONE_DEFENSE.line(SHIELD_HAND)
def shield_set_aside(guarding: Guarding) -> int | None:
    """While an import holds both, a two-handed parry does without the shield."""
    weapon = guarding.weapon
    held = weapon and arms(guarding.who) <= 2 and covering_shield(guarding.threat)
    return -held.db if weapon and held and takes_the_shield_hand(weapon, held) else None


@ONE_DEFENSE.line(LASER_DOT)
def laser_dot(guarding: Guarding) -> int | None:
    return 1 if guarding.threat.sees_laser and guarding.way is DefenseKind.DODGE else None


@ONE_DEFENSE.line(ALL_OUT_DEFENSE)
def increased(guarding: Guarding) -> int | None:
    return 2 if guarding.threat.defender.maneuver == f"ALL_OUT_DEFENSE_{guarding.way}" else None


@ONE_DEFENSE.line(DEFENSIVE_ATTACK)
def defensive_attack(guarding: Guarding) -> int | None:
    who = guarding.threat.defender
    benefit = who.turn.benefit or DefensiveBenefit.PARRY
    return 1 if who.maneuver is Maneuver.DEFENSIVE_ATTACK and benefit == guarding.way.name else None


@ONE_DEFENSE.line(MORE_PARRIES)
def earlier_parries(guarding: Guarding) -> int | None:
    who = guarding.threat.defender
    if guarding.way is not DefenseKind.PARRY or guarding.weapon is None:
        return None
    each = 4 >> (guarding.fencing + is_a_master(Wielding(who, guarding.weapon)))
    return -each * who.guard.parries.count(item_of(guarding.weapon)) or None


@ONE_DEFENSE.line(BARE_HANDS)
def bare_hands(guarding: Guarding) -> int | None:
    striking = guarding.threat.weapon
    bare = guarding.bare_handed and not guarding.trained_in(*MARTIAL_ARTS)
    return -3 if bare and striking and is_swung(striking) else None


@ONE_DEFENSE.line(PARRYING_A_THROW)
def thrown(guarding: Guarding) -> int | None:
    threat = guarding.threat
    if guarding.way is not DefenseKind.PARRY or threat.danger is not Danger.THROWN:
        return None
    return -2 if threat.weapon and threat.weapon.small else -1


@ONE_DEFENSE.line(FLAIL)
def flail(guarding: Guarding) -> int | None:
    striking = guarding.threat.weapon
    return (
        {DefenseKind.PARRY: -4, DefenseKind.BLOCK: -2}.get(guarding.way)
        if striking and striking.flail
        else None
    )


@ONE_DEFENSE.line(OFF_HAND_PARRY)
def off_hand(guarding: Guarding) -> int | None:
    weapon = guarding.weapon
    if guarding.way is not DefenseKind.PARRY or not weapon or weapon.db or _is_a_hand(weapon):
        return None
    return -2 if hands_on(guarding.who, weapon) == (Hand.LEFT,) else None


@ONE_DEFENSE.line(GRAPPLED)
def grappled(guarding: Guarding) -> int | None:
    """Half of the -4 to the skill."""
    who, weapon = guarding.threat.defender, guarding.weapon
    return -2 if weapon and is_held_by(who, arm_of(weapon, who)) else None


@ONE_DEFENSE.line(HELD_DODGE)
def held_fast(guarding: Guarding) -> int | None:
    return -1 if guarding.way is DefenseKind.DODGE and guarding.who.held_by else None


@ONE_DEFENSE.line(TORN_MUSCLE)
def torn_arm(guarding: Guarding) -> int | None:
    who, weapon = guarding.who, guarding.weapon
    return -3 if weapon and arm_of(weapon, who) in who.torn_muscles else None
