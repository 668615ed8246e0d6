"""What a caster can do with a spell that is begun, held or on, other than cast it."""

from enum import auto

from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.model import Choice
from tableref.core.text import Text
from tableref.rulesets.gurps.magic.casters import title_by_id
from tableref.rulesets.gurps.magic.energy import bar_to_paying, pay
from tableref.rulesets.gurps.magic.modifiers import SPELLS_ON
from tableref.rulesets.gurps.magic.protecting import PROTECTS, stop_protecting
from tableref.rulesets.gurps.magic.running import (
    IDLED,
    MAINTAINING,
    change_spell,
    end_spell,
    time_its_effects,
)
from tableref.rulesets.gurps.magic.terms import NOT_MAINTAINABLE
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import SpellOn
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.choosing import take

CANCELLING = GURPS.rule(
    "gurps.cancel-spell", Text("Cancelling a spell", "Отмена заклинания"), "B237"
)
TO_CANCEL = 1


class SpellOrder(Choice):
    """`MAINTAIN` has a running spell paid for each time that its duration ends, and `LAPSE` lets
    it run out. `CANCEL` ends it now, for 1 energy. Either of those two gives up a casting or lets
    a held spell fade, for free. `STEER` is a turn's Concentrate on a running spell, and `IDLE`
    stops concentrating on it. `PROTECT` makes a Blocking spell one of the defenses of the `target`,
    who is `distance` away, until it is cancelled."""

    MAINTAIN = auto()
    """ru: Поддерживать"""
    LAPSE = auto()
    """ru: Не поддерживать"""
    CANCEL = auto()
    """ru: Отменить"""
    STEER = auto()
    """ru: Управлять"""
    IDLE = auto()
    """ru: Не управлять"""
    PROTECT = auto()
    """ru: Защищать другого"""


GAVE_UP = Fact(
    "spell-given-up",
    Text(
        "{name} gives up casting {spell}.", "{name} прекращает творить заклинание «{spell}»."
    ).about("name", "spell"),
)
FADED = Fact(
    "spell-faded",
    Text("{name} lets {spell} fade.", "{name} развеивает заклинание «{spell}».").about(
        "name", "spell"
    ),
)
ORDERED = {
    SpellOrder.MAINTAIN: Fact(
        "spell-kept",
        Text(
            "{name} will maintain {spell}.", "{name} будет поддерживать заклинание «{spell}»."
        ).about("name", "spell"),
    ),
    SpellOrder.LAPSE: Fact(
        "spell-left",
        Text("{name} lets {spell} run out.", "{name} даёт заклинанию «{spell}» иссякнуть.").about(
            "name", "spell"
        ),
    ),
    SpellOrder.CANCEL: Fact(
        "spell-ended",
        Text("{name} cancels {spell}.", "{name} отменяет заклинание «{spell}».").about(
            "name", "spell"
        ),
    ),
    SpellOrder.STEER: Fact(
        "spell-steered",
        Text("{name} steers {spell}.", "{name} управляет заклинанием «{spell}».").about(
            "name", "spell"
        ),
    ),
    SpellOrder.IDLE: IDLED,
    SpellOrder.PROTECT: PROTECTS,
}


def give_up(play: Play, id: str) -> None:
    who = play[id]
    if begun := who.magic_now.begun:
        steering = who.concentration and any(on.steered for on in who.magic_now.on)
        fact, magic = GAVE_UP(spell=title_by_id(who, begun.spell)), who.magic_with(begun=None)
        play.emit(fact, id, magic=magic, concentration=int(steering))


def carry_out(play: Play, id: str, order: SpellOrder, spell: str, subject: str | None) -> int:
    """Gives the energy that it took."""
    who = play[id]
    magic = who.magic_now
    if order in (SpellOrder.CANCEL, SpellOrder.LAPSE):
        if magic.held and magic.held.spell == spell:
            play.emit(FADED(spell=title_by_id(who, spell)), id, magic=who.magic_with(held=None))
            return 0
        if magic.begun and magic.begun.spell == spell and subject in (None, magic.begun.target):
            give_up(play, id)
            return 0
        if stop_protecting(play, who, spell, subject):
            return 0
    on = _running(who, spell, subject)
    if order is SpellOrder.CANCEL:
        if bar := bar_to_paying(who, TO_CANCEL):
            raise Illegal(CANCELLING, bar.why, "action.order", SpellOrder.LAPSE)
        end_spell(play, id, on)
        pay(play, id, TO_CANCEL, mana=play.settings.mana)
        return TO_CANCEL
    if order is SpellOrder.STEER:
        _steer(play, id, spell, subject)
    elif order is SpellOrder.IDLE:
        change_spell(play, id, on, on.but(steered=False), IDLED)
    else:
        _decide_on_maintaining(play, id, on, order)
    return 0


def _running(who: Combatant, spell: str, subject: str | None) -> SpellOn:
    title = title_by_id(who, spell)
    running = [
        on for on in who.magic_now.on if on.spell == spell and subject in (None, *on.subjects)
    ]
    if not running:
        why = (_NOT_ON_THEM if subject else _NOT_ON)(name=who.name, spell=title)
        raise Illegal(SPELLS_ON, why, "action.target" if subject else "action.spell")
    if subject is None and len({on.subjects for on in running}) > 1:
        if not (on_nobody := [on for on in running if not on.subjects]):
            raise Refusal(Code.MISSING_FIELD, _ON_WHOM(spell=title), field="action.target")
        running = on_nobody
    return running[0]


def _steer(play: Play, id: str, spell: str, subject: str | None) -> None:
    take(play, id, Maneuver.CONCENTRATE)
    give_up(play, id)
    on = _running(play[id], spell, subject)  # With no turn order, a second has just passed.
    fact = ORDERED[SpellOrder.STEER]
    change_spell(play, id, on, on.but(steered=True), fact)
    play.emit(fact(spell=title_by_id(play[id], spell)), id, concentration=1)


def _decide_on_maintaining(play: Play, id: str, on: SpellOn, order: SpellOrder) -> None:
    maintain, title = order is SpellOrder.MAINTAIN, title_by_id(play[id], on.spell)
    if maintain and on.maintenance is None:
        raise Illegal(MAINTAINING, NOT_MAINTAINABLE(spell=title), "action.order")
    if not maintain and on.seconds is None:
        raise Illegal(MAINTAINING, _NEVER_LAPSES(spell=title), "action.order", SpellOrder.CANCEL)
    now = on.but(maintain=maintain)
    change_spell(play, id, on, now, ORDERED[order])
    time_its_effects(play, now)


_NOT_ON = Text("{name} does not have {spell} on.", "{name}: заклинание «{spell}» не действует.")
_NOT_ON_THEM = Text(
    "{name} does not have {spell} on that subject.",
    "{name}: на эту цель заклинание «{spell}» не наложено.",
)
_ON_WHOM = Text(
    "{spell} is on several subjects. Name one in `target`.",
    "«{spell}» наложено на несколько целей. Укажите нужную в `target`.",
)
_NEVER_LAPSES = Text("{spell} has no time to run out.", "У заклинания «{spell}» нет срока.")
