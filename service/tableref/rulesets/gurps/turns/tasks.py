"""The skills that may replace DX in a task that is done on the move."""

from tableref.core.errors import Illegal, one_of
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Ability
from tableref.rulesets.gurps.basics.weapons import WEAPON_SKILLS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import covers, read_skill_name
from tableref.rulesets.gurps.state.traits import Attribute

_MELEE = (
    *("Boxing", "Brawling", "Judo", "Karate", "Sumo Wrestling", "Wrestling"),
    *("Kicking", "Push Kick", "Stamp Kick", "Back Kick", "Jump Kick", "Knee Strike"),
    *("Elbow Strike", "Sweep", *WEAPON_SKILLS),
)


def require_a_task_skill(who: Combatant, skill: Ability, rule: Rule) -> None:
    """A bare level is the GM's own ruling."""
    if skill.name is not None and skill.name is not Attribute.DX and not _serves(who, skill.name):
        fitting = [known.name for known in who.skills if _serves(who, known.name)]
        raise Illegal(rule, _UNFIT(skill=skill.label), "action.skill", one_of(["DX", *fitting]))


def _serves(who: Combatant, name: str) -> bool:
    """Forced Entry, a melee skill, or a technique that names a melee skill as its own."""
    melee = list(_MELEE)
    for weapon in who.weapons:
        own = (weapon.skill and weapon.skill.name) or weapon.skill_name
        if weapon.reach and own:
            melee.append(own)
    if any(covers(one, name) for one in ("Forced Entry", *melee)):
        return True
    read = read_skill_name(name)
    technique = read.attribute is None and read.specialty
    return bool(technique) and any(covers(one, read.specialty or "") for one in melee)


_UNFIT = Text(
    "{skill} cannot replace DX here. A melee skill or technique can for a shove, and Forced Entry"
    " for a door or obstacle.",
    "Навык «{skill}» здесь не заменяет DX. Для толчка годятся навыки и техники рукопашного боя, для"
    " двери или препятствия — Выламывание.",
)
