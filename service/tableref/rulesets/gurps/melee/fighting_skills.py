"""Techniques and the skills behind them, and the skills that a load hinders."""

from collections.abc import Iterable
from dataclasses import dataclass

from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import is_one_of
from tableref.rulesets.gurps.basics.skills import Ability, known_skills
from tableref.rulesets.gurps.defenses.scores import is_fencing
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon

LOADED_ATTACK = GURPS.rule(
    "gurps.encumbered-attack",
    Text("Encumbrance on fencing, Judo and Karate", "Нагрузка при фехтовании, дзюдо и карате"),
    "B208",
)

LOAD = NamedModifier(LOADED_ATTACK, Text("Encumbrance", "Нагрузка"))


@dataclass(frozen=True, slots=True)
class Technique(Ability):
    parent: str | None = None
    """The skill that it rests on."""


def technique_or_default(
    who: Combatant, name: str, title: Text, defaults: Iterable[tuple[Ability, int]], over: int = 0
) -> list[Ability]:
    """From each skill, the technique at no more than `over` above it, and its default."""
    options: list[Ability] = []
    for skill, penalty in defaults:
        for known in known_skills(who, name):
            level = min(known.level, skill.level + over)
            options.append(Technique(level, known.label, known.name, known.attribute, skill.name))
        text = _DEFAULT if penalty else _AT_SKILL
        label = text(technique=title, skill=skill.label, by=-penalty)
        options.append(Ability(skill.level + penalty, label, skill.name, skill.attribute))
    return options


def is_judo_or_karate(skill: Ability) -> bool:
    return is_one_of(skill.parent if isinstance(skill, Technique) else skill.name, "Judo", "Karate")


def under_load(who: Combatant, skill: Ability) -> int:
    """The level that an unarmed skill comes to, for choosing between several."""
    return skill.level - who.encumbrance.level * is_judo_or_karate(skill)


def load_lines(
    book: Rulebook, who: Combatant, skill: Ability, weapon: Weapon, *, attack_roll: bool
) -> list[Line]:
    """On any roll but the attack roll, Judo and Karate themselves come with the load counted."""
    uncounted = is_judo_or_karate(skill) and (attack_roll or isinstance(skill, Technique))
    return LOAD.lines(book, who, -who.encumbrance.level * (uncounted or is_fencing(weapon)))


_DEFAULT = Text("{technique} ({skill} − {by})", "{technique} ({skill} − {by})")
_AT_SKILL = Text("{technique} ({skill})", "{technique} ({skill})")
