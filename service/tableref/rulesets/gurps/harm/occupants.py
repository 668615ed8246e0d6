"""Occupants and Vehicle Damage: what gets into a vehicle may hurt those inside."""

from bisect import bisect_left

from tableref.core.dice import THREE_DICE, Dice
from tableref.core.keys import RollKind
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Harm, Hit
from tableref.rulesets.gurps.harm.rolling import roll_harm
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import RANDOM, PartKind
from tableref.rulesets.gurps.state.vehicle import Vehicle

OCCUPANT_HITS = GURPS.rule(
    "gurps.occupant-hit",
    Text("Occupants and Vehicle Damage", "Пассажиры и повреждения транспорта"),
    "B555",
)
OCCUPANT_WOUND = GURPS.rule(
    "gurps.occupant-wound",
    Text(
        "An occupant is hit at a random location, through their own DR",
        "Пассажир получает попадание в случайную зону, его DR действует",
    ),
    "B555",
    verified=False,
)

OCCUPANT_HIT = RollKind(
    "occupant-hit", Text("Is an occupant hit?", "Задет ли пассажир?"), OCCUPANT_HITS, under=True
)
WHICH_OCCUPANT = RollKind("occupant", Text("Which occupant", "Кто из пассажиров"), OCCUPANT_WOUND)
OCCUPANT_ROLLS = [OCCUPANT_HIT, WHICH_OCCUPANT]

# The most occupants of each row of the table.
CROWDS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
SIZES = range(1, 12)
POINTS_PER_DIE = 5
_MOST_SIDES = 100

GURPS.terms.update(HIT=Text("a hit", "попадание"), MISS=Text("a miss", "промах"))


def occupant_hit_number(occupants: int, sm: int) -> int:
    """Each row down the table is worth one column to the left."""
    row = min(bisect_left(CROWDS, occupants), len(CROWDS) - 1)
    step = row - (min(max(sm, SIZES[0]), SIZES[-1]) - 1)
    return min(17, 10 + 2 * step) if step > 0 else max(3, 10 + step)


@named(OCCUPANT_HITS)
def endangers_occupants(harm: Harm) -> bool:
    wound = harm.wound
    breached = wound.injury > 0 and wound.penetrating >= POINTS_PER_DIE
    return breached and harm.blow.part.kind not in (PartKind.VITALS, PartKind.WHEEL)


def harm_to_an_occupant(play: Play, harm: Harm, vehicle: Vehicle) -> Harm | None:
    """The wound of whoever is hit inside, if anyone is and they are a combatant."""
    hull = harm.blow.hit.target
    count = len(vehicle.aboard) + vehicle.other_occupants
    danger = endangers_occupants.ruling(play.book, harm)
    if count and not danger.value and danger.rule is not OCCUPANT_HITS:
        play.note(danger.rule, _SPARED)
    if not count or not danger.value:
        return None
    number = occupant_hit_number(count, hull.sm)
    score = play.tally(OCCUPANT_HIT, hull.id, number, OCCUPANT_HITS.title)
    struck = play.roll(score, THREE_DICE) <= score.total
    play.judge("HIT" if struck else "MISS")
    if not struck:
        return None
    damage = Damage(Dice(harm.wound.penetrating // POINTS_PER_DIE), DamageType.CUTTING)
    who = next(iter(vehicle.aboard[_seat(play, hull.id, count) :]), None)
    if who is None or who not in play:
        play.note(OCCUPANT_HITS, _SOMEONE_ELSE, hull.id, dice=damage.dice)
        return None
    play.note(OCCUPANT_WOUND, _STRUCK, who, dice=damage.dice)
    return roll_harm(play, Hit(play[who], damage, RANDOM, harm.blow.hit.attacker))


def _seat(play: Play, hull: str, count: int) -> int:
    """One of so many places, counted from 0."""
    if count == 1:
        return 0
    if count > _MOST_SIDES:  # Too many for one die, so two make a number below 10,000.
        tens, units = (_seat(play, hull, _MOST_SIDES) for _ in range(2))
        return (tens * _MOST_SIDES + units) * count // _MOST_SIDES**2
    rolled = play.roll(play.tally(WHICH_OCCUPANT, hull), Dice(1, sides=count))
    return min(max(rolled, 1), count) - 1


_SPARED = Text(
    "Damage of this type does not endanger the occupants.",
    "Повреждения этого типа не угрожают пассажирам.",
)
_STRUCK = Text(
    "{name} is hit inside for {dice} cut.",
    "Внутри транспорта {name} получает {dice} режущих повреждений.",
)
_SOMEONE_ELSE = Text(
    "Someone aboard {name} who is not among the combatants takes {dice} cut.",
    "{name}: пассажир не из числа участников получает {dice} режущих повреждений.",
)
