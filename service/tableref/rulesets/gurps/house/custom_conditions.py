"""What the conditions of a table's own modifiers mean, and which rolls know what."""

from collections.abc import Collection
from fractions import Fraction
from typing import Any, ClassVar

from tableref.core.custom.conditions import ANY_SKILL, Conditions
from tableref.core.custom.modifiers import OfRoller
from tableref.core.custom.situation import NO_SITUATION, Situation, reads, situation_of
from tableref.core.errors import Invalid
from tableref.core.notation import folded
from tableref.core.tags import skill_tags
from tableref.core.text import Text
from tableref.rulesets.gurps.defenses.modifiers import Guarding
from tableref.rulesets.gurps.defenses.threat import Threat
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import HUMANOID, BodyPart, PartKind
from tableref.rulesets.gurps.state.skill_names import KNOWN_SKILLS, read_skill_name
from tableref.rulesets.gurps.state.vehicle import WINDOWS
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.maneuvers import TERMS, Defenses, ManeuverLimits

_ATTACKS = ("attack", "melee", "ranged", "stray", "dx", "dx-based", "using-dx")
_DEFENSES = ("defense", "dodge", "parry", "block")
_OF_AN_ATTACK = (*_ATTACKS, *_DEFENSES, "damage", ANY_SKILL)


class GurpsConditions(Conditions):
    location_field = "location"
    known_to: ClassVar = {
        "skill": (
            *("attack", "melee", "ranged", "stray", "defense", "parry", "block", "damage"),
            *("feint", "parry-strike", "check", "opposition"),
        ),
        "location": _OF_AN_ATTACK,
        "beyond": _OF_AN_ATTACK,
    }
    with_no_roller = ("disarm-direction", "freeze", "impulse", "logistics", "tie-break")
    meant: ClassVar = {
        "st": "strength, сила",
        "dx": "dexterity, ловкость",
        "iq": "intelligence, интеллект",
        "ht": "health, здоровье",
        "will": "воля",
        "per": "perception, восприятие",
        "dodge": "уклонение",
        "parry": "парирование",
        "block": "блок, блокирование",
        "spell": "magic, spells, магия, заклинание, заклинания",
    }
    not_rolled = "hp, fp, dr, move, speed, shock, шок"

    def known_skill(self, name: str) -> str | None:
        read = read_skill_name(name)
        return folded(read.english) if read.attribute else None

    def skills(self) -> Collection[str]:
        return KNOWN_SKILLS

    def locations(self) -> Collection[str]:
        return [*dict.fromkeys((*map(str, PartKind), *(p.id for p in (*HUMANOID, *WINDOWS))))]

    def tags_of_skill(self, name: str) -> Collection[str]:
        return skill_tags(read_skill_name(name).english)

    def of_roller(self, name: str, wanted: Any, roll: str, path: str) -> OfRoller:
        if name == "trait":
            kind = GURPS.traits[wanted]
            return lambda who: bool(kind.level(who))
        if name == "maneuver" and not _allows(TERMS[wanted], roll):
            words = _NOT_ALLOWED(maneuver=TERMS[wanted].label, roll=roll)
            raise Invalid(words, path, _ANOTHER_MANEUVER)
        return super().of_roller(name, wanted, roll, path)


GURPS.conditions = GurpsConditions


@reads(Shot)
def _of_a_shot(shot: Shot) -> Situation:
    return Situation(_skill_of(shot.weapon), _names_of(shot.part), shot.given.distance.yards)


@reads(Swing)
def _of_a_blow(swing: Swing) -> Situation:
    """With no distance given, it comes from the next hex unless it is in close combat."""
    given = swing.given.distance
    yards = given.yards if given else Fraction(swing.spacing.yards != 0)
    return Situation(_skill_of(swing.weapon), _names_of(swing.part), yards)


@reads(Threat)
def _of_a_threat(threat: Threat, skill: str | None = None) -> Situation:
    _, locations, distance = situation_of(threat.attack) if threat.attack else NO_SITUATION
    return Situation(skill, locations, distance)


@reads(Guarding)
def _of_a_defense(guarding: Guarding) -> Situation:
    return _of_a_threat(guarding.threat, guarding.skill.name if guarding.skill else None)


def _allows(terms: ManeuverLimits, roll: str) -> bool:
    if roll in ("attack", "melee", "ranged"):
        return bool(terms.attacks)
    return roll not in _DEFENSES or terms.defenses is not Defenses.NONE


def _skill_of(weapon: Weapon) -> str | None:
    return weapon.skill_name or (weapon.skill.name if weapon.skill else None)


def _names_of(part: BodyPart | None) -> tuple[str, ...]:
    return (part.id, part.kind) if part else ()


_NOT_ALLOWED = Text(
    '{maneuver} does not allow the roll "{roll}", so this could never hold.',
    "Манёвр «{maneuver}» не допускает броска «{roll}», поэтому условие никогда не выполнится.",
)
_ANOTHER_MANEUVER = Text("a maneuver that allows this roll", "манёвр, допускающий этот бросок")
