"""The Critical Spell Failure Table. The GM gets the rows that need to know friend from foe."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tableref.core.dice import MOST_SIDES, THREE_DICE, Dice
from tableref.core.events import Fact
from tableref.core.keys import RollKind, Rolls
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.mishaps import injure
from tableref.rulesets.gurps.magic.casters import MANA, title_of
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS, Casting
from tableref.rulesets.gurps.magic.known import result_of
from tableref.rulesets.gurps.magic.modifiers import sole_subject
from tableref.rulesets.gurps.magic.running import spoil
from tableref.rulesets.gurps.magic.taking_effect import RESULT_ROLLS, backfires, take_effect
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.magic import MOST_SPELLS, Mana
from tableref.rulesets.gurps.state.resilience import can_be_stunned

FAILURE_TABLE = GURPS.rule(
    "gurps.critical-spell-failure",
    Text("Critical spell failure", "Критический провал заклинания"),
    "B236",
    verified=False,
)

STRAY_SPELL = GURPS.assumed(
    "gurps.stray-spell",
    Text(
        "A stray spell lands on anyone else in the turn order at random, and is not resisted",
        "Сбившееся заклинание без сопротивления достаётся случайному участнику боя",
    ),
)

BACKFIRE = RollKind("spell-failure", FAILURE_TABLE.title, FAILURE_TABLE)
SPELL_DICE = RollKind("spell-dice", Text("A spell's dice", "Кубики заклинания"), CASTING_SPELLS)
BACKFIRE_ROLLS: list[Rolls] = [BACKFIRE, SPELL_DICE, AFTERMATH_ROLLS, RESULT_ROLLS]

STUNNED_BY_MAGIC = Fact("stunned", Text("{name} is stunned.", "{name}: оглушение."))
FORGOT = Fact(
    "spell-forgotten", Text("{name} forgets {spell}.", "{name} забывает заклинание «{spell}».")
)


def _hurts_badly(play: Play, casting: Casting) -> None:
    injure(play, casting.caster, max(0, play.roll(play.tally(SPELL_DICE, casting.caster), Dice(1))))


def _hurts(play: Play, casting: Casting) -> None:
    injure(play, casting.caster, 1)


def _can_go_astray(casting: Casting) -> bool:
    """Whether its result is known, and needs no attack."""
    return bool(result_of(casting.spell)) and not casting.is_held and not casting.against


def _turns_on_the_caster(play: Play, casting: Casting) -> None:
    result = result_of(casting.spell)
    if result and (result.damage or casting.spell.resistance) and _can_go_astray(casting):
        take_effect(play, replace(casting, subjects=(casting.caster,)))
    else:
        _ask_for_a_side(play, casting)


def _lands_on_another(play: Play, casting: Casting) -> None:
    """Only a turn order says who is at hand, and only a map who else would be in an area."""
    meant = (casting.caster, *casting.subjects)
    others = [who.id for who in play.everyone if who.place and not who.dead and who.id not in meant]
    at_hand = play[casting.caster].place and 0 < len(others) <= MOST_SIDES
    if not (at_hand and _can_go_astray(casting) and sole_subject(casting)):
        _leave_to_the_gm(play, casting)
        return
    drawn = 1
    if len(others) > 1:
        drawn = play.roll(play.tally(SPELL_DICE, casting.caster), Dice(1, sides=len(others)))
    id = others[(drawn - 1) % len(others)]
    play.note(STRAY_SPELL, _LANDS_ON, id)
    take_effect(play, replace(casting, subjects=(id,)))


def _stuns(play: Play, casting: Casting) -> None:
    who = play[casting.caster]
    if can_be_stunned(who):
        stunned = who.and_also(Condition.MENTALLY_STUNNED)
        play.emit(STUNNED_BY_MAGIC, who.id, conditions=stunned, aim=None, concentration=0)
        spoil(play, who.id)


def _is_forgotten(play: Play, casting: Casting) -> None:
    who = play[casting.caster]
    forgotten = (*who.magic_now.forgotten, casting.spell.id)[-MOST_SPELLS:]
    fact = FORGOT(spell=title_of(casting.spell))
    play.emit(fact, who.id, magic=who.magic_with(forgotten=forgotten))


def _leave_to_the_gm(play: Play, casting: Casting) -> None:
    play.note(FAILURE_TABLE, _FOR_THE_GM, casting.caster)


def _ask_for_a_side(play: Play, casting: Casting) -> None:
    play.note(FAILURE_TABLE, _WHOSE_SIDE, casting.caster)


class Mishap(NamedTuple):
    says: Text
    does: Callable[[Play, Casting], None] | None = _leave_to_the_gm


MISHAPS = {
    3: Mishap(Text("The caster takes 1d injury.", "Заклинатель теряет 1к HP."), _hurts_badly),
    4: Mishap(
        Text(
            "A harmful spell lands on the caster, and a helpful one on a foe.",
            "Вредное заклинание достаётся самому заклинателю, а полезное — врагу.",
        ),
        _turns_on_the_caster,
    ),
    5: Mishap(
        Text(
            "A harmful spell lands on a companion, and a helpful one on a foe.",
            "Вредное заклинание достаётся спутнику, а полезное — врагу.",
        ),
        _ask_for_a_side,
    ),
    7: Mishap(
        Text("The spell lands on some other target.", "Заклинание достаётся другой цели."),
        _lands_on_another,
    ),
    8: Mishap(Text("The caster takes 1 injury.", "Заклинатель теряет 1 HP."), _hurts),
    9: Mishap(
        Text(
            "The caster is stunned, and rolls IQ to recover.",
            "Заклинатель оглушён и приходит в себя броском IQ.",
        ),
        _stuns,
    ),
    10: Mishap(
        Text("There is only a noise, a flash or a smell.", "Только шум, вспышка или запах."), None
    ),
    12: Mishap(
        Text("There is a useless trace of the effect.", "Выходит бесполезное подобие эффекта."),
        None,
    ),
    13: Mishap(Text("The effect is reversed.", "Заклинание действует наоборот.")),
    14: Mishap(Text("The spell only seems to work.", "Лишь кажется, что заклинание сработало.")),
    15: Mishap(
        Text(
            "The effect is reversed, on a wrong target.",
            "Заклинание действует наоборот, и не на ту цель.",
        )
    ),
    17: Mishap(
        Text(
            "The caster forgets the spell, and rolls IQ each week to remember it.",
            "Заклинатель забывает заклинание и раз в неделю бросает IQ, чтобы его вспомнить.",
        ),
        _is_forgotten,
    ),
    18: Mishap(
        Text(
            "A demon or the like appears, and attacks the caster.",
            "Появляется демон или подобная тварь и нападает на заклинателя.",
        )
    ),
}
"""Each by the lowest roll that gives it."""


def mishap_at(rolled: int) -> Mishap:
    return MISHAPS[max((low for low in MISHAPS if low <= rolled), default=min(MISHAPS))]


def critical_failure(play: Play, casting: Casting) -> None:
    if casting.mana is Mana.LOW:
        play.note(MANA, _MILD)
    elif casting.informs:
        play.note(FAILURE_TABLE, _FALSE_ANSWER)
    elif not backfires(play, casting):
        mishap = mishap_at(play.roll(play.tally(BACKFIRE, casting.caster), THREE_DICE))
        play.note(FAILURE_TABLE, mishap.says, casting.caster)
        if mishap.does:
            mishap.does(play, casting)


_MILD = Text(
    "In low mana a critical failure does no harm.", "При низкой мане критический провал безвреден."
).in_plain_sight()
_FALSE_ANSWER = Text(
    "The GM gives a false answer.", "Ведущий даёт заклинателю ложный ответ."
).about("actor")
_LANDS_ON = Text("By chance, it lands on {name}.", "Случайной целью становится {name}.")
_WHOSE_SIDE = Text(
    "This is left to the GM, who knows friend from foe, and rolls again if it does not fit.",
    "Это разыгрывает ведущий, зная, кто друг, а кто враг. Неподходящий результат перебрасывают.",
)
_FOR_THE_GM = Text(
    "This is left to the GM, who rolls again if it does not fit or is what the caster wanted.",
    "Это разыгрывает ведущий. Неподходящий или выгодный заклинателю результат перебрасывают.",
)
