"""Malfunctions: the table, and what each result does to the shot and the weapon."""

from collections.abc import Iterator
from dataclasses import replace

from tableref.core.dice import THREE_DICE
from tableref.core.keys import RollKind
from tableref.core.tables import Column, ColumnType, Row, banded_table
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.hexes import NO_YARDS
from tableref.rulesets.gurps.basics.weapons import find_weapon, set_readiness
from tableref.rulesets.gurps.blasts.explosion import detonate
from tableref.rulesets.gurps.blasts.exposure import Exposure
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.weapon import Malfunction, Readiness, Stoppage
from tableref.rulesets.gurps.turns.clearing import MALFUNCTION, MALFUNCTION_WORDS, set_stoppage

IN_PLACE_OF_THE_SHOT = GURPS.rule(
    "gurps.malfunction-details",
    Text("What a malfunction does to the attack", "Влияние отказа на атаку"),
    "B407",
    verified=False,
)
USUAL_MALF = GURPS.assumed(
    "gurps.default-malf",
    Text("Malf. of a weapon that lists none", "Порог отказа оружия, у которого он не указан"),
    setting="default_malf",
)

MALFUNCTION_ROLL = RollKind("malfunction", MALFUNCTION.title, MALFUNCTION)
GURPS.terms.update({str(kind): words for kind, words in MALFUNCTION_WORDS.items()})

NEVER = 19
BURST_BARREL = Damage.parse("1d+2 cr ex [2d]")

_TABLE = (
    (3, 4, Malfunction.MECHANICAL),
    (5, 8, Malfunction.MISFIRE),
    (9, 11, Malfunction.JAM),
    (12, 14, Malfunction.MISFIRE),
    (15, 18, Malfunction.EXPLOSION),
)


def malf_of(shot: Shot) -> int:
    weapon = shot.weapon
    if weapon.malf:
        return weapon.malf
    if weapon.natural:
        return NEVER
    usual = shot.book.settings.default_malf
    return usual if shot.grenade or not (shot.thrown or weapon.shoots_slowly) else NEVER


def roll_malfunction(play: Play, shot: Shot) -> Malfunction:
    if shot.weapon.malf is None:
        blanks = {"weapon": shot.weapon.name, "malf": malf_of(shot)}
        play.note(USUAL_MALF, _BY_DEFAULT, shot.shooter.id, **blanks)
    score = play.tally(MALFUNCTION_ROLL, shot.shooter.id)
    kind = _kind(shot, play.roll(score, THREE_DICE, lambda total: _kind(shot, total)))
    play.judge(kind)
    revolver = kind is Malfunction.MISFIRE and shot.weapon.revolver
    play.note(IN_PLACE_OF_THE_SHOT, _NEXT_CHAMBER if revolver else _EFFECTS[kind])
    return kind


def _kind(shot: Shot, total: int) -> Malfunction:
    kind = next((kind for _, highest, kind in _TABLE if total <= highest), _TABLE[-1][2])
    if kind is Malfunction.EXPLOSION and shot.weapon.may_explode:
        return kind
    if shot.thrown:
        return Malfunction.DUD
    damage = shot.weapon.damage
    beam = damage and damage.type is DamageType.BURNING and not shot.weapon.explosive
    if kind is Malfunction.EXPLOSION or (kind is Malfunction.JAM and beam):
        return Malfunction.MECHANICAL
    return kind


def gets_away(malfunction: Malfunction | None) -> bool:
    """Whether anything flies at the target."""
    return malfunction in (None, Malfunction.JAM, Malfunction.DUD)


def cut_short(shot: Shot, malfunction: Malfunction | None) -> Shot:
    """What is left of a shot: one round, or none."""
    if malfunction is None:
        return shot
    rounds = int(gets_away(malfunction))
    return replace(shot, rounds=rounds, projectiles=rounds * shot.projectiles // shot.rounds)


def break_down(play: Play, shot: Shot, malfunction: Malfunction | None) -> None:
    """What a malfunction leaves of the weapon, and of whoever holds it."""
    id, weapon = shot.shooter.id, shot.weapon
    if malfunction is Malfunction.EXPLOSION:
        damage = (weapon.explosive if shot.thrown else None) or BURST_BARREL
        if find_weapon(play[id], weapon.id).readiness is not Readiness.STOWED:  # Else a spare.
            set_readiness(play, id, weapon, Readiness.BROKEN)
        holder = Exposure(target=id, distance=NO_YARDS, unaware=True)
        play.afterwards(detonate, play, damage, [holder])
    elif malfunction is Malfunction.MISFIRE and weapon.revolver:
        return
    elif malfunction and malfunction is not Malfunction.DUD:
        set_stoppage(play, id, weapon, Stoppage(kind=malfunction))


def _rows(book: Rulebook) -> Iterator[Row]:
    for lowest, highest, kind in _TABLE:
        worst = kind is Malfunction.EXPLOSION
        yield Row((lowest, highest, kind, _WORST if worst else _EFFECTS[kind]))


_BY_DEFAULT = Text(
    '"{weapon}" has Malf. {malf}.', "Порог отказа оружия «{weapon}» равен {malf}."
).about("name", "malf")
_NEXT_CHAMBER = Text(
    "A misfire: no shot, but a revolver fires as usual next time.",
    "Осечка: выстрела нет, но в следующий раз револьвер выстрелит как обычно.",
).in_plain_sight()
_WORST = Text(
    "A mechanical fault, or an explosion in a weapon of TL3 or TL4.",
    "Поломка, а у оружия TL3 или TL4 возможен разрыв.",
)
_EFFECTS = {
    Malfunction.MECHANICAL: Text(
        "A mechanical fault: no shot. Each try at repair takes an hour.",
        "Поломка: выстрела нет. Каждая попытка ремонта занимает час.",
    ),
    Malfunction.MISFIRE: Text(
        "A misfire: no shot. It takes a Ready to find the cause, and three for each try at a fix.",
        "Осечка: выстрела нет. Одна Подготовка уходит на поиск причины и по три на каждую попытку"
        " её устранить.",
    ),
    Malfunction.JAM: Text(
        "One shot, and then a jam. Each try at clearing it takes three Readies.",
        "После одного выстрела оружие заклинивает. На каждую попытку это исправить уходят три"
        " Подготовки.",
    ),
    Malfunction.DUD: Text("It is a dud, and will not go off.", "Запал отказал: взрыва не будет."),
    Malfunction.EXPLOSION: Text("The weapon blows up in the hand.", "Оружие разрывается в руках."),
}

GURPS.table(
    banded_table(
        "malfunctions",
        Text("Malfunctions", "Отказы оружия"),
        MALFUNCTION,
        (
            Column("lowest", Text("3d, from", "3d, от"), ColumnType.INTEGER),
            Column("highest", Text("3d, up to", "3d, до"), ColumnType.INTEGER),
            Column("result", Text("Result", "Результат"), ColumnType.ID),
            Column("effect", Text("Effect", "Последствия"), ColumnType.TEXT),
        ),
        _rows,
    )
)
