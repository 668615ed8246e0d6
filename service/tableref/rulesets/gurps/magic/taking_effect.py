"""Applying a spell's result to those who did not resist it."""

from tableref.core.effect_limits import ANY_LEVEL
from tableref.core.errors import Illegal
from tableref.core.keys import Rolls
from tableref.core.play import Series
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.hit import Harm, Hit
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.rider_odds import roll_landed
from tableref.rulesets.gurps.magic.casters import magery, title_of
from tableref.rulesets.gurps.magic.casting import Casting, Worked
from tableref.rulesets.gurps.magic.known import (
    HOOK_ROLLS,
    SpellHooks,
    damage_of,
    energy_per_level,
    known_as,
    levels_of,
    result_of,
)
from tableref.rulesets.gurps.magic.metal_armor import as_the_spell_meets
from tableref.rulesets.gurps.magic.restoring import end_stun, restore
from tableref.rulesets.gurps.magic.running import end_spell
from tableref.rulesets.gurps.magic.spell_effects import SPELL_RESULT, put_effects, require_bearable
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.spell_result import Ended, SpellResult
from tableref.rulesets.gurps.state.spells import Spell

MOST_LEVELS = GURPS.rule(
    "gurps.spell-levels", Text("The most levels of a spell", "Предел уровней заклинания"), "B237"
)

RESULT_ROLLS: list[Rolls] = [AFTERMATH_ROLLS, HOOK_ROLLS]

_NO_HOOKS = SpellHooks()


def wants_a_subject(spell: Spell) -> bool:
    """Whether it is a help that a caster would give themselves. FP would only move in a circle."""
    result = result_of(spell)
    helps = result and (result.hp or result.effect or result.modifiers)
    return bool(helps and not spell.resistance and spell.classes == {SpellClass.REGULAR})


def prepare(play: Play, casting: Casting) -> Casting:
    """Before anything is rolled or paid."""
    if hook := _hooks(casting).prepare:
        casting = hook(play, casting)
    if result := result_of(casting.spell):
        require_bearable(play, casting, result)
        _require_few_enough_levels(casting, result)
    return casting


def _require_few_enough_levels(casting: Casting, result: SpellResult) -> None:
    most = max(result.most_levels or 0, magery(casting.who) or 0)
    if result.most_levels and levels_of(casting.spell, casting.energy) > most:
        words = _TOO_STRONG(spell=title_of(casting.spell), name=casting.who.name, most=most)
        accepted = _AT_MOST(most=most * energy_per_level(casting.spell))
        raise Illegal(MOST_LEVELS, words, "action.energy", accepted)


def never_backfires(play: Play, casting: Casting) -> bool:
    """Whether a critical failure is only a failure."""
    hook = _hooks(casting).never_backfires
    return bool(hook and hook(play, casting))


def tried(play: Play, casting: Casting) -> None:
    """After the roll, whatever came of it."""
    if hook := _hooks(casting).tried:
        hook(play, casting)


def backfires(play: Play, casting: Casting) -> bool:
    """Deal with a critical failure, if the spell has a way of its own."""
    hook = _hooks(casting).backfire
    if hook is None or not casting.subjects:
        return False
    play.afterwards(hook, play, casting)
    return True


def take_effect(play: Play, casting: Casting) -> Worked:
    """The damage of a Missile or Melee spell is its attack's, and no part of this."""
    spell, worked = casting.spell, Worked()
    result, known = result_of(spell), known_as(spell)
    title = title_of(spell)
    if result is None or not (known or result.does_something):
        play.note(SPELL_RESULT, _UNKNOWN, casting.caster, spell=title)
        return worked
    if levels := levels_of(spell, casting.energy):
        _apply(play, casting, result, levels, worked)
    elif result.needs_a_subject:
        play.note(SPELL_RESULT, _TOO_WEAK, casting.caster, spell=title)
    if known and not spell.result:
        if known.hooks.act:
            play.afterwards(known.hooks.act, play, casting, worked)
        if known.left_to_gm:
            _leave(play, casting, title, known.left_to_gm)
    if result.deflects:
        play.note(SPELL_RESULT, _A_DEFENSE, casting.caster, spell=title)
    if result.notes:
        _leave(play, casting, title, result.notes)
    if result.while_inside:
        play.note(SPELL_RESULT, _WHILE_INSIDE, casting.caster)
    elif result.needs_a_subject and not casting.subjects and not (known and known.hooks.act):
        play.note(SPELL_RESULT, _ON_NOBODY, casting.caster, spell=title)
    return worked


def _apply(play: Play, casting: Casting, result: SpellResult, levels: int, worked: Worked) -> None:
    for id in casting.subjects:
        worked.healed += restore(play, id, levels * (result.hp or 0), levels * (result.fp or 0))
    harms = _roll_damage(play, casting, result)
    worked.injury, worked.wounds = harms.total, [harm.wound for harm in harms.items]
    for harm in harms.items:
        suffer(play, harm)
    worked.levels = min(ANY_LEVEL[-1], levels)
    worked.effects = play.afterwards(put_effects, play, casting, result, levels) or ()
    if result.ends is Ended.STUN:
        for id in casting.subjects:
            end_stun(play, id)
    elif result.ends is Ended.SPELL:
        play.afterwards(_end_the_other_spell, play, casting)


def _end_the_other_spell(play: Play, casting: Casting) -> None:
    if casting.against:
        end_spell(play, *casting.against)
    else:
        play.note(SPELL_RESULT, _NO_SPELL_ON, casting.caster)


def _roll_damage(play: Play, casting: Casting, result: SpellResult) -> Series[Harm]:
    """An Area spell strikes the whole body, and any other the torso."""
    harms = Series[Harm]()
    damage = damage_of(casting.spell, casting.energy)
    if damage is None or casting.is_held:
        return harms
    for who in map(play.__getitem__, casting.subjects):
        target = as_the_spell_meets(play, casting.spell, who)
        hit = Hit(target, damage, trunk(who).id, casting.caster, riders=result.riders)
        hit.large_area = casting.on_an_area
        harms += roll_landed(play, 1, hit).harms
    if damage.explodes:
        play.note(SPELL_RESULT, _BLAST, casting.caster, damage=str(damage))
    if (casting.duration or 0) > 1:
        play.note(SPELL_RESULT, _FIRST_SECOND, casting.caster, damage=str(damage))
    return harms


def _hooks(casting: Casting) -> SpellHooks:
    known = known_as(casting.spell)
    return known.hooks if known else _NO_HOOKS


def _leave(play: Play, casting: Casting, title: Words, what: Words) -> None:
    play.note(SPELL_RESULT, _FOR_THE_GM, casting.caster, spell=title, what=what)


_UNKNOWN = Text(
    "The rules know no result for {spell}, so its result is left to the GM.",
    "Правила не знают, что делает «{spell}»: его действие определяет ведущий.",
)
_FOR_THE_GM = Text(
    "Not applied, and left to the GM: {spell}: {what}",
    "Не применено, решает ведущий. {spell}: {what}",
)
_A_DEFENSE = Text(
    "What {spell} turns aside here is left to the GM. Against an attack, choose it as the defense."
    " To offer it to another, give the `order` PROTECT.",
    "Что здесь отводит «{spell}», решает ведущий. Против атаки это заклинание выбирают как защиту."
    " Чтобы защищать им другого, укажите `order`: PROTECT.",
)
_TOO_WEAK = Text(
    "This is too little energy for {spell} to do anything.",
    "Энергии слишком мало: «{spell}» не даёт ни одного уровня.",
)
_ON_NOBODY = Text(
    "{spell} has no combatant to work on, so its result is left to the GM.",
    "«{spell}» не направлено ни на кого из участников: его действие определяет ведущий.",
)
_WHILE_INSIDE = Text(
    "It works on whoever is in the area. To get out or in, `move` with `leavesArea` or"
    " `entersArea`.",
    "Оно действует на тех, кто в области. Выйти или войти можно действием `move` с `leavesArea` или"
    " `entersArea`.",
)
_BLAST = Text(
    "The blast and fragments of {damage} on anyone else are left to the GM: use `explode`.",
    "Взрыв и осколки ({damage}) для всех остальных разыгрывает ведущий действием `explode`.",
).about("actor", "damage")
_FIRST_SECOND = Text(
    "Its damage is rolled once. Later seconds are left to the GM: use `damage` with {damage}.",
    "Повреждения брошены один раз. В следующие секунды их назначает ведущий действием `damage`:"
    " {damage}.",
).about("actor", "damage")
_NO_SPELL_ON = Text(
    "No running spell is on record here, so what it ends is left to the GM.",
    "Действующих заклинаний здесь не записано: что именно прекращается, решает ведущий.",
)
_TOO_STRONG = Text(
    "{name} can give {spell} at most {most:level|levels}.",
    "{name}: у заклинания «{spell}» может быть не больше {most:уровня|уровней|уровней}.",
)
_AT_MOST = Text("at most {most}", "не более {most}")
