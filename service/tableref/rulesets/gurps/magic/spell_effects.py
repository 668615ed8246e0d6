"""The effects that a spell puts on its subjects. Of several castings, the strongest counts."""

from collections.abc import Iterator

from tableref.core.combatant import Effect, EffectModifier
from tableref.core.effect_limits import ANY_LEVEL
from tableref.core.effects import EffectKind
from tableref.core.errors import Misfit, Unknown
from tableref.core.moments import effects_beside
from tableref.core.notation import folded
from tableref.core.tags import is_a_skill
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import TIME_PASSED, in_words
from tableref.rulesets.gurps.harm.courses import COURSES, NO_COURSE
from tableref.rulesets.gurps.harm.inflicting import (
    AFFLICTED,
    AFFLICTED_FOR,
    begin,
    effect_of,
    lift,
    stun,
)
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.known import listed, result_of
from tableref.rulesets.gurps.magic.running import (
    SPELL_ENDED,
    Running,
    change_spell,
    end_spell,
    time_its_effects,
)
from tableref.rulesets.gurps.notation.spell_times import Lasting
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import SpellOn
from tableref.rulesets.gurps.state.riders import STUN_ID
from tableref.rulesets.gurps.state.skill_names import read_skill_name
from tableref.rulesets.gurps.state.spell_result import SpellResult
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.turns.order import in_order

STRONGEST_SPELL = GURPS.rule(
    "gurps.strongest-spell",
    Text(
        "Of the same spell twice, only the strongest counts",
        "Из одинаковых заклинаний действует только сильнейшее",
    ),
    "B237",
    verified=False,
)
SPELL_RESULT = GURPS.rule("gurps.spell-result", Text("A spell's result", "Действие заклинания"))

_MOST_BONUS = 100
_LASTING = (Lasting.PERMANENT, Lasting.OPEN_ENDED)


def require_bearable(play: Play, casting: Casting, result: SpellResult) -> None:
    """Refuse an effect or a roll that does not exist, before the spell is paid for."""
    if casting.spell.result is None:
        return
    caster = [who.id for who in play.everyone].index(casting.caster)
    place = [spell.id for spell in casting.who.spells].index(casting.spell.id)
    path = f"combatants[{caster}].spells[{place}].result"
    if result.effect and result.effect not in (ids := _effect_ids(play)):
        raise Unknown(_EFFECT, result.effect, ids, f"{path}.effect")
    for n, modifier in enumerate(result.modifiers):
        is_skill = read_skill_name(modifier.roll).attribute
        if not is_skill and not any(_rolls(who, modifier) for who in play.everyone):
            try:
                GURPS.effects.require_known(_bearing(casting.who, modifier))
            except Misfit as misfit:
                misfit.refusal.field = f"{path}.modifiers[{n}].roll"
                raise misfit.refusal from None


def put_effects(play: Play, casting: Casting, result: SpellResult, levels: int) -> tuple[str, ...]:
    """Give the ids of those that are to end with the spell."""
    ids: dict[str, None] = {}
    lasts = casting.spell.duration
    for id in casting.subjects:
        who = play[id]
        if result.effect == STUN_ID and (who.dead or who.vehicle or not stun(play, id)):
            play.note(SPELL_RESULT, _SPARED, id)
        for modifier in result.modifiers:
            if not _rolls(who, modifier):
                play.note(SPELL_RESULT, _NO_SUCH_SKILL, id, skill=modifier.roll)
        for effect in _effects(who, casting.spell, result, levels):
            if bear(play, id, effect.but(seconds=_seconds(play, casting, who))):
                ids[effect.id] = None
    if ids and not casting.duration and not (lasts and lasts.lasting in _LASTING):
        play.note(SPELL_RESULT, _NO_END, casting.caster)
    # A second that is the subject's next turn outlasts the caster's own.
    return () if casting.duration == 1 and not casting.spell.upkeep else tuple(ids)


@SPELL_ENDED.then(priority=80)
def other_castings_remain(play: Play, ended: Running) -> None:
    """Its effects have gone, though another casting may give them too."""
    for id in filter(play.__contains__, ended.on.subjects if ended.on.effects else ()):
        for caster, on in sorted(spells_on(play, id), key=lambda pair: -pair[1].levels):
            spell = listed(caster, on.spell)
            if spell is None or (result := result_of(spell)) is None:
                continue
            for effect in _effects(play[id], spell, result, on.levels):
                shared = effect.id in on.effects and effect.id in ended.on.effects
                if shared and not effect_of(play[id], effect.id):
                    bear(play, id, effect.but(seconds=on.seconds))
                    time_its_effects(play, on)


def shake_off(play: Play, id: str, kind: EffectKind) -> None:
    """End an effect, and free its bearer from the spells that gave it."""
    giving = [(who.id, on) for who, on in spells_on(play, id) if kind.id in on.effects]
    # All of them first, as the end of one would bring back the effect of another.
    for caster, on in giving:
        change_spell(play, caster, on, _without(on, id), TIME_PASSED)
    lift(play, id, kind)
    for caster, on in giving:
        if not (left := _without(on, id)).subjects:
            end_spell(play, caster, left)


def _without(on: SpellOn, id: str) -> SpellOn:
    return on.but(subjects=tuple(other for other in on.subjects if other != id))


def bear(play: Play, id: str, effect: Effect) -> bool:
    """Whether the effect is now the spell's, and not one that they would bear without it."""
    who, course = play[id], COURSES.get(effect.id, NO_COURSE)
    if course.spares(who) or (effect.id in COURSES and (who.dead or who.vehicle)):
        play.note(SPELL_RESULT, _SPARED, id)
        return False
    title, old = play.book.effects.title_of(effect), effect_of(who, effect.id)
    others = effects_beside(who, effect.id)
    by_a_spell = any(effect.id in on.effects for _, on in spells_on(play, id))
    if old:
        play.note(STRONGEST_SPELL, _ONLY_ONCE, id, effect=title)
        if old.level > effect.level:
            return by_a_spell
        if not by_a_spell and effect.seconds and not 0 < (old.seconds or 0) <= effect.seconds:
            play.emit(
                AFFLICTED(effect=title), id, effects=(*others, effect.but(seconds=old.seconds))
            )
            return False
    fact = AFFLICTED_FOR(time=in_words(effect.seconds)) if effect.seconds else AFFLICTED
    play.emit(fact(effect=title, **fact.blanks), id, effects=(*others, effect))
    if course.runs:
        begin(play, id, effect.id)
    return True


def spells_on(play: Play, id: str) -> list[tuple[Combatant, SpellOn]]:
    """Those that work on someone, with their casters."""
    return [(who, on) for who in play.everyone for on in who.magic_now.on if id in on.subjects]


def _effects(who: Combatant, spell: Spell, result: SpellResult, levels: int) -> Iterator[Effect]:
    if result.effect and result.effect != STUN_ID:
        kind = GURPS.effects.kinds.get(result.effect)
        allowed = kind.levels if kind else ANY_LEVEL
        yield Effect(id=result.effect, level=max(allowed[0], min(allowed[-1], levels)))
    if modifiers := tuple(
        one.but(value=max(-_MOST_BONUS, min(_MOST_BONUS, one.value * levels)))
        for one in result.modifiers
        if _rolls(who, one)
    ):
        # The prefix keeps a spell called `daze` apart from the condition.
        id, level = f"spell.{spell.id}"[:100], min(ANY_LEVEL[-1], levels)
        yield Effect(id=id, name=spell.name or spell.id, level=level, modifiers=modifiers)


def _seconds(play: Play, casting: Casting, who: Combatant) -> int | None:
    """With no turn order a subject's last turn ends only as the next begins, and would use up a
    spell of one second."""
    open_turn = who.maneuver and not who.turn.ended and who.id != casting.caster
    return 2 if casting.duration == 1 and open_turn and not in_order(play) else casting.duration


def _effect_ids(play: Play) -> list[str]:
    kinds = play.book.effects.kinds.values()
    return sorted([STUN_ID, *(one.id for one in kinds if not (one.kept_in or one.needs_source))])


def _rolls(who: Combatant, modifier: EffectModifier) -> bool:
    """Whether it names a roll that they can make. Nobody may bear any other."""
    name, known = folded(modifier.roll), GURPS.effects
    skills = (*who.skill_names, *known.skills)
    return name in GURPS.roll_names or name in known.tags or is_a_skill(modifier.roll, skills)


def _bearing(who: Combatant, modifier: EffectModifier) -> Combatant:
    return who.but(effects=(Effect(id="spell", modifiers=(modifier,)),))


_EFFECT = Text("effect", "эффект")
_SPARED = Text("It cannot affect {name}.", "{name}: заклинание подействовать не может.")
_NO_SUCH_SKILL = Text(
    "{name} has no skill {skill}, so that modifier is left out.",
    "{name} не владеет навыком «{skill}», поэтому этот модификатор не действует.",
)
_NO_END = Text(
    "The spell has no `duration`, so its effect lasts until the GM takes it off.",
    "У заклинания нет `duration`, поэтому эффект действует, пока ведущий его не снимет.",
)
_ONLY_ONCE = Text(
    "{name} bears {effect} already, and only the strongest counts.",
    "{name}: «{effect}» уже действует, и учитывается только сильнейшее.",
)
