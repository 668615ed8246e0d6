"""Leaving and entering the area of a spell that works on whoever is inside."""

from collections.abc import Iterator

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.magic.casters import filled, is_called
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.known import fills_its_area, listed, result_of
from tableref.rulesets.gurps.magic.running import (
    Running,
    change_spell,
    take_off_effects,
    time_its_effects,
)
from tableref.rulesets.gurps.magic.spell_effects import other_castings_remain, put_effects
from tableref.rulesets.gurps.magic.terms import AREA_SPELLS
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.magic import SpellOn
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.turns.areas import AREA_CROSSED, Crossing

CROSSED = Fact(
    "spell-area-crossed",
    Text(
        "The edge of {name}'s {spell} is crossed.",
        "{name}: граница заклинания «{spell}» пересечена.",
    ),
)


@AREA_CROSSED.then(priority=10)
def cross(play: Play, crossing: Crossing) -> None:
    if crossing.leaves:
        _leave(play, crossing.who.id)
    if crossing.enters:
        _enter(play, crossing.who.id, crossing.enters)


def _areas(play: Play) -> Iterator[tuple[str, SpellOn, Spell]]:
    for who in play.everyone:
        for on in who.magic_now.on:
            if (spell := listed(who, on.spell)) and fills_its_area(spell):
                yield who.id, on, filled(spell)


def _leave(play: Play, id: str) -> None:
    if not (inside := [area for area in _areas(play) if id in area[1].subjects]):
        why = _NOT_INSIDE(name=play[id].name)
        raise Illegal(AREA_SPELLS, why, "action.leavesArea", _WITH_THE_CASTER)
    play.note(AREA_SPELLS, _LEAVES, id)
    for caster, on, _ in inside:
        others = tuple(one for one in on.subjects if one != id)
        change_spell(play, caster, on, on.but(subjects=others), CROSSED)
        take_off_effects(play, on.but(subjects=(id,)))
    for caster, on, _ in inside:
        other_castings_remain(play, Running(play[caster], on.but(subjects=(id,))))


def _enter(play: Play, id: str, name: str) -> None:
    """Of several castings, it is the latest."""
    named = [a for a in _areas(play) if is_called(a[2], name) and id not in a[1].subjects]
    if not named:
        why = _NO_SUCH_AREA(name=play[id].name, spell=name)
        raise Illegal(AREA_SPELLS, why, "action.entersArea", _WITH_THE_CASTER)
    caster, on, spell = named[-1]
    play.note(AREA_SPELLS, _ENTERS, id)
    result = result_of(spell)
    if spell.resistance or not result or result.damage:
        play.note(AREA_SPELLS, _FOR_THE_GM, id)
        return
    casting = Casting(play[caster], spell, (id,), duration=on.seconds)
    effects = dict.fromkeys((*on.effects, *put_effects(play, casting, result, on.levels)))
    now = on.but(subjects=(*on.subjects, str(id)), effects=tuple(effects))
    change_spell(play, caster, on, now, CROSSED)
    if now.maintain:
        time_its_effects(play, now)


# Neither names the spell, whose caster may be hidden.
_LEAVES = Text("{name} leaves the spell's area.", "{name} покидает область заклинания.")
_ENTERS = Text("{name} enters the spell's area.", "{name} входит в область заклинания.")
_FOR_THE_GM = Text(
    "Its resistance and damage are rolled only as it is cast, so what it does to {name} is left to"
    " the GM.",
    "{name}: сопротивление и повреждения бросают лишь при сотворении, поэтому действие заклинания"
    " определяет ведущий.",
)
_NOT_INSIDE = Text(
    "{name} is in no area that a spell fills.", "{name} не находится в области заклинания."
)
_NO_SUCH_AREA = Text(
    'No spell "{spell}" fills an area that {name} is outside of.',
    "{name}: нет области заклинания «{spell}», в которую можно войти.",
)
_WITH_THE_CASTER = Text(
    "a spell that is on and has `whileInside`, with its caster among the combatants",
    "действующее заклинание с `whileInside`, чей заклинатель есть среди участников",
)
