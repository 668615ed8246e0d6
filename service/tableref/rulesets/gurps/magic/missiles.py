"""Building a Missile spell up: how much energy goes in each second, and what that costs."""

from math import ceil
from typing import NamedTuple

from tableref.core.errors import Illegal
from tableref.core.text import Text
from tableref.rulesets.gurps.magic.casters import magery, title_of
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.energy import bar_to_paying, pay, reduction
from tableref.rulesets.gurps.magic.held_missile import MISSILE_SPELL
from tableref.rulesets.gurps.magic.holding import put_in_hand
from tableref.rulesets.gurps.magic.known import known_as
from tableref.rulesets.gurps.notation.spell_costs import SpellCost
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.held_spell import MOST_BUILDING, HeldSpell
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.choosing import take
from tableref.rulesets.gurps.turns.order import in_order

REDUCED_ONCE = GURPS.rule(
    "gurps.missile-cost",
    Text("Skill lowers a missile's whole cost once", "Скидка за навык даётся на весь снаряд разом"),
    "B240",
    verified=False,
)
USUAL_MAGERY = GURPS.assumed(
    "gurps.missile-without-magery",
    Text(
        "A caster whose Magery is not given builds a missile as with Magery 3",
        "Если Магичность не указана, снаряд наращивают как при Магичности 3",
    ),
)
MAGERY_IF_NOT_GIVEN = 3


class Built(NamedTuple):
    """What one call puts into a missile."""

    energy: int
    seconds: int


def _costs_of(spell: Spell) -> list[SpellCost]:
    """A sheet may write a known spell's "1-Magery" as a number or a plain range."""
    known = known_as(spell)
    return [cost for cost in (spell.cost, known and known.spell.cost) if cost]


def can_grow(spell: Spell) -> bool:
    """A cost of 1 is that of one point. Any other limit of its own has a spell cast whole, unless
    it is a range and so is the time."""
    cost, time = spell.cost, spell.time
    if cost is None or cost.fixed == 1 or any(one.most is None for one in _costs_of(spell)):
        return True
    return cost.fixed is None and bool(time and time.most and not time.fixed)


def is_cast_whole(spell: Spell, energy: int) -> bool:
    """Whether it takes its own time, and not a second for each share of its energy."""
    cost, time = spell.cost, spell.time
    as_written = cost and cost.most and energy <= cost.most and time and time.fixed
    return bool(as_written) or not can_grow(spell)


def energy_a_second(spell: Spell, talent: int | None) -> int:
    """Even Magery 0 can put in the least that the spell takes."""
    times = max([1, *(cost.magery_times_a_second for cost in _costs_of(spell))])
    own = spell.cost.most or 0 if spell.cost else 0
    by_magery = times * (MAGERY_IF_NOT_GIVEN if talent is None else max(1, talent))
    return max(by_magery, ceil(own / MOST_BUILDING))


def room_now(play: Play, who: Combatant, spell: Spell, held: HeldSpell | None) -> int:
    """The most that this call can put in."""
    left = MOST_BUILDING - (held.seconds if held else 0) if can_grow(spell) else 0
    return energy_a_second(spell, magery(who)) * (min(1, left) if in_order(play) else left)


def build(play: Play, who: Combatant, spell: Spell, energy: int, held: HeldSpell | None) -> Built:
    """`energy` that is too much to put in now is taken as the total to build up to."""
    title, each = title_of(spell), energy_a_second(spell, magery(who))
    if not (room := room_now(play, who, spell, held)):
        raise Illegal(MISSILE_SPELL, _FULL(spell=title), "action.energy", _THROW_IT)
    so_far, done = (held.energy, held.seconds) if held else (0, 0)
    least = 1 if held else max([1, *(ceil(cost.least or 1) for cost in _costs_of(spell)[-1:])])
    most = so_far + each * (MOST_BUILDING - done)
    if not (least <= energy <= room or max(room, so_far) < energy <= most):
        text = _UNLESS_MAGERY if magery(who) is None else _PER_SECOND
        why = text(name=who.name, spell=title, each=each, seconds=MOST_BUILDING)
        instead = (_MORE_OR_IN_ALL if held else _BETWEEN)(least=least, room=room, most=most)
        raise Illegal(MISSILE_SPELL, why, "action.energy", instead)
    if magery(who) is None:
        play.note(USUAL_MAGERY, _NO_MAGERY, who.id, level=MAGERY_IF_NOT_GIVEN)
    if energy > room:
        total, energy = energy, min(room, energy - so_far)
        if so_far + energy < total:
            play.note(MISSILE_SPELL, _TOWARD, who.id, energy=energy, total=total)
    return Built(energy, ceil(energy / each))


def require_its_own_cost(who: Combatant, spell: Spell, energy: int) -> None:
    """As for any spell with a range of levels, Magery may raise the limit."""
    cost = spell.cost
    if cost is None or cost.least is None or cost.most is None:
        return
    least, most = ceil(cost.least), ceil(cost.most)
    if energy > (most := max(most, least * (magery(who) or 0)) if least < most else most):
        why = _CAST_WHOLE(spell=title_of(spell), cost=str(cost))
        raise Illegal(MISSILE_SPELL, why, "action.energy", _BETWEEN(least=least, most=most))


def enlarge(play: Play, id: str, spell: Spell, held: HeldSpell, energy: int) -> tuple[int, int]:
    """Concentrate, and put more in with no roll. Gives what is paid, and the seconds taken."""
    who, mana = play[id], play.settings.mana
    energy, seconds = build(play, who, spell, energy, held)
    total, off = held.energy + energy, reduction(Casting(who, spell, mana=mana))
    owed = 0 if held.free else max(0, total - off) - max(0, held.energy - off)
    if bar := bar_to_paying(who, owed):
        raise Illegal(bar.rule, bar.why, "action.energy")
    for _ in range(seconds):
        take(play, id, Maneuver.CONCENTRATE)
    if not play[id].magic_now.held:  # A fire or a poison has hurt them meanwhile.
        return 0, seconds
    put_in_hand(play, id, spell, held.but(energy=total, seconds=held.seconds + seconds))
    text = _GROWS_FREE if held.free else _GROWS
    play.note(REDUCED_ONCE, text, id, spell=title_of(spell), energy=total, paid=owed)
    pay(play, id, owed, mana=mana)
    return owed, seconds


_FULL = Text("{spell} can grow no more.", "Заклинание «{spell}» больше нельзя нарастить.")
_THROW_IT = Text("no `energy`, and a `target` to throw it", "без `energy`, с целью для броска")
_PER_SECOND = Text(
    "{name} can put up to {each} energy a second into {spell}, for at most {seconds} seconds.",
    "{name} может вкладывать в «{spell}» до {each} ед. энергии в секунду, не дольше {seconds}"
    " секунд.",
)
_BETWEEN = Text("{least} to {most}", "от {least} до {most}")
_MORE_OR_IN_ALL = Text(
    "{least} to {room} more, or a total of up to {most}",
    "ещё от {least} до {room} либо всего не больше {most}",
)
_UNLESS_MAGERY = Text(
    "{name} has no Magery in `traits`, and without it can put up to {each} energy a second into"
    " {spell}, for at most {seconds} seconds.",
    "{name}: Магичность в `traits` не указана, а без неё в «{spell}» можно вкладывать до {each} ед."
    " энергии в секунду, не дольше {seconds} секунд.",
)
_CAST_WHOLE = Text(
    'The cost of {spell} is "{cost}". A missile that is built up has a cost such as "1-Magery".',
    "Стоимость заклинания «{spell}» — «{cost}». У снаряда, который наращивают, она записывается как"
    " «1-Magery».",
)
_NO_MAGERY = Text(
    "For the size of the missile, {name} counts as having Magery {level}.",
    "{name}: для предела силы снаряда Магичность считается за {level}.",
).about("name", "level")
_TOWARD = Text(
    "{name} puts in {energy} this second. Repeat the call each turn to build up to {total}.",
    "{name} вкладывает за эту секунду {energy}. Повторяйте вызов каждый ход, чтобы дойти до"
    " {total}.",
).about("name", "energy", "total")
_GROWS = Text(
    "{spell} now holds {energy} energy. With the reduction taken once, {name} pays {paid} more.",
    "В заклинании «{spell}» теперь {energy} ед. энергии. Скидка даётся один раз, и {name}"
    " доплачивает {paid}.",
).about("name", "energy", "paid")
_GROWS_FREE = Text(
    "{spell} now holds {energy} energy. After a critical success, {name} pays {paid}.",
    "В заклинании «{spell}» теперь {energy} ед. энергии. После критического успеха {name} платит"
    " {paid}.",
).about("name", "energy", "paid")
