"""A weapon that passes from one combatant to another."""

from collections.abc import Sequence

from tableref.core.errors import Invalid
from tableref.core.events import Fact
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.named_skills import default_uses
from tableref.rulesets.gurps.basics.weapons import item_of
from tableref.rulesets.gurps.ruleset import Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MOST_DAMAGED
from tableref.rulesets.gurps.state.weapon import Weapon

TAKEN = Fact("weapon-taken", Text("{name}'s {weapon} is taken.", "{name} теряет: {weapon}."))
GAINED = Fact("weapon-gained", Text("{name} takes {weapon}.", "{name} забирает: {weapon}."))

MOST_WEAPONS = 200


def as_used_by(book: Rulebook, who: Combatant, mode: Weapon, given: SkillOrLevel | None) -> Weapon:
    """The owner's skill stays behind: it is the one given, or the taker's own, or its default."""
    name = (mode.skill and mode.skill.name) or mode.skill_name
    if given or name is None:
        return mode.but(skill=given)
    if who.skill(name):
        return mode.but(skill=SkillOrLevel(name=name))
    levels = [way.ability.level + total(way.lines) for way in default_uses(book, who, name)]
    by_default = SkillOrLevel(level=max(0, *levels)) if levels else None
    return mode.but(skill=by_default, skill_name=name)


def clashes(who: Combatant, modes: Sequence[Weapon]) -> bool:
    used = {name for own in who.weapons for name in (own.id, item_of(own))}
    return any(mode.id in used or item_of(mode) in used for mode in modes)


def hand_over(
    play: Play, owner: str, taker: str, weapon: Weapon, modes: Sequence[Weapon], field: str
) -> None:
    """The owner loses all modes of the weapon, and the taker gains these, with any damage."""
    giver, who, item = play[owner], play[taker], item_of(weapon)
    if clashes(who, modes) or len(who.weapons) + len(modes) > MOST_WEAPONS:
        raise Invalid(_NO_ROOM(name=who.name), field)
    dents = [d.but(weapon=item_of(modes[0])) for d in giver.damaged_weapons if d.weapon == item]
    play.emit(
        TAKEN(weapon=weapon.name),
        owner,
        weapons=tuple(mode for mode in giver.weapons if not mode.is_part_of(weapon)),
        damaged_weapons=tuple(dent for dent in giver.damaged_weapons if dent.weapon != item),
        aim=None if weapon.in_hand else giver.aim,
    )
    play.emit(
        GAINED(weapon=weapon.name),
        taker,
        weapons=(*who.weapons, *modes),
        damaged_weapons=(*who.damaged_weapons, *dents)[-MOST_DAMAGED:],
    )


_NO_ROOM = Text(
    "{name} has a weapon of that id already, or too many. Rename or remove one.",
    "{name} уже имеет оружие с таким id либо его слишком много. Переименуйте или уберите лишнее.",
)
