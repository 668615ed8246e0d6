"""What each maneuver allows: movement, defenses and attacks."""

from collections.abc import Iterator
from enum import auto
from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.core.model import Choice
from tableref.core.rules import Rule, named
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed, Maneuver

MANEUVERS = GURPS.rule("gurps.maneuver", Text("Maneuver", "Манёвр"), "B363")
ALL_OUT_ATTACK = GURPS.rule(
    "gurps.all-out-attack", Text("All-Out Attack", "Тотальная атака"), "B365", verified=False
)
MOVE_AND_ATTACK = GURPS.rule(
    "gurps.move-and-attack", Text("Move and Attack", "Движение и атака"), "B365", verified=False
)
COMMITTED_ATTACK = GURPS.rule(
    "gurps.committed-attack", Text("Committed Attack", "Самоотверженная атака"), "MA99"
)
DEFENSIVE_ATTACK = GURPS.rule(
    "gurps.defensive-attack", Text("Defensive Attack", "Оборонительная атака"), "MA100"
)
ALL_OUT_DEFENSE = GURPS.rule(
    "gurps.all-out-defense", Text("All-Out Defense", "Тотальная защита"), "B366", verified=False
)
WAIT = GURPS.rule("gurps.wait", Text("Wait", "Ожидание"), "B366", verified=False)


class Movement(Choice):
    """How far a maneuver lets one go."""

    NONE = auto()
    STEP = auto()
    TWO_STEPS = auto()
    HALF = auto()
    FULL = auto()


class Defenses(Choice):
    """The defenses that a maneuver leaves. `HAMPERED` is all at -2, with no retreat."""

    ANY = auto()
    HAMPERED = auto()
    DODGE_OR_BLOCK = auto()
    NONE = auto()


class ManeuverLimits(NamedTuple):
    label: Text
    movement: Movement = Movement.STEP
    defenses: Defenses = Defenses.ANY
    rule: Rule = MANEUVERS
    deeds: tuple[Deed, ...] = ()
    attacks: int = 0
    extra_attacks: bool = False


def _all_out(label: Text, *deeds: Deed, attacks: int = 1) -> ManeuverLimits:
    extra = Deed.MELEE in deeds
    return ManeuverLimits(
        label, Movement.HALF, Defenses.NONE, ALL_OUT_ATTACK, deeds, attacks, extra
    )


def _committed(label: Text, deed: Deed) -> ManeuverLimits:
    return ManeuverLimits(
        label, Movement.TWO_STEPS, Defenses.HAMPERED, COMMITTED_ATTACK, (deed,), 1
    )


def _on_the_move(label: Text, *deeds: Deed) -> ManeuverLimits:
    extra = Deed.MELEE in deeds
    return ManeuverLimits(
        label, Movement.FULL, Defenses.DODGE_OR_BLOCK, MOVE_AND_ATTACK, deeds, 1, extra
    )


TERMS = {
    Maneuver.DO_NOTHING: ManeuverLimits(Text("Do Nothing", "Бездействие"), Movement.NONE),
    Maneuver.MOVE: ManeuverLimits(Text("Move", "Движение"), Movement.FULL),
    Maneuver.CHANGE_POSTURE: ManeuverLimits(
        Text("Change Posture", "Смена положения"), Movement.NONE
    ),
    Maneuver.AIM: ManeuverLimits(Text("Aim", "Прицеливание")),
    Maneuver.EVALUATE: ManeuverLimits(Text("Evaluate", "Оценка")),
    Maneuver.ATTACK: ManeuverLimits(
        Text("Attack", "Атака"),
        deeds=(Deed.MELEE, Deed.RANGED, Deed.FEINT),
        attacks=1,
        extra_attacks=True,
    ),
    Maneuver.FEINT: ManeuverLimits(Text("Feint", "Финт"), deeds=(Deed.FEINT,), attacks=1),
    Maneuver.ALL_OUT_ATTACK_DETERMINED: _all_out(
        Text("All-Out Attack (Determined)", "Тотальная атака (точная)"), Deed.MELEE, Deed.RANGED
    ),
    Maneuver.ALL_OUT_ATTACK_STRONG: _all_out(
        Text("All-Out Attack (Strong)", "Тотальная атака (сильная)"), Deed.MELEE
    ),
    Maneuver.ALL_OUT_ATTACK_DOUBLE: _all_out(
        Text("All-Out Attack (Double)", "Тотальная атака (двойная)"),
        Deed.MELEE,
        Deed.RANGED,
        attacks=2,
    ),
    Maneuver.ALL_OUT_ATTACK_FEINT: _all_out(
        Text("All-Out Attack (Feint)", "Тотальная атака (финт)"), Deed.FEINT, Deed.MELEE, attacks=2
    ),
    Maneuver.ALL_OUT_ATTACK_SUPPRESSION: _all_out(
        Text("All-Out Attack (Suppression Fire)", "Тотальная атака (огонь на подавление)"),
        Deed.SUPPRESSION,
    ),
    Maneuver.MOVE_AND_ATTACK: _on_the_move(MOVE_AND_ATTACK.title, Deed.MELEE, Deed.RANGED),
    Maneuver.COMMITTED_ATTACK_DETERMINED: _committed(
        Text("Committed Attack (Determined)", "Самоотверженная атака (точная)"), Deed.MELEE
    ),
    Maneuver.COMMITTED_ATTACK_STRONG: _committed(
        Text("Committed Attack (Strong)", "Самоотверженная атака (сильная)"), Deed.MELEE
    ),
    Maneuver.DEFENSIVE_ATTACK: ManeuverLimits(
        DEFENSIVE_ATTACK.title, rule=DEFENSIVE_ATTACK, deeds=(Deed.MELEE,), attacks=1
    ),
    Maneuver.ALL_OUT_DEFENSE_DODGE: ManeuverLimits(
        Text("All-Out Defense (Dodge)", "Тотальная защита (уклонение)"),
        Movement.HALF,
        rule=ALL_OUT_DEFENSE,
    ),
    Maneuver.ALL_OUT_DEFENSE_PARRY: ManeuverLimits(
        Text("All-Out Defense (Parry)", "Тотальная защита (парирование)"), rule=ALL_OUT_DEFENSE
    ),
    Maneuver.ALL_OUT_DEFENSE_BLOCK: ManeuverLimits(
        Text("All-Out Defense (Block)", "Тотальная защита (блок)"), rule=ALL_OUT_DEFENSE
    ),
    Maneuver.ALL_OUT_DEFENSE_DOUBLE: ManeuverLimits(
        Text("All-Out Defense (Double)", "Тотальная защита (двойная)"), rule=ALL_OUT_DEFENSE
    ),
    Maneuver.CONCENTRATE: ManeuverLimits(Text("Concentrate", "Концентрация")),
    Maneuver.READY: ManeuverLimits(Text("Ready", "Подготовка"), deeds=(Deed.READY,), attacks=1),
    Maneuver.ALL_OUT_READY: _all_out(Text("All-Out Ready", "Тотальная подготовка"), Deed.READY),
    Maneuver.COMMITTED_READY: _committed(
        Text("Committed Ready", "Самоотверженная подготовка"), Deed.READY
    ),
    Maneuver.MOVE_AND_READY: _on_the_move(
        Text("Move and Ready", "Движение и подготовка"), Deed.READY
    ),
    Maneuver.WAIT: ManeuverLimits(WAIT.title, Movement.NONE, rule=WAIT),
}


@named(MANEUVERS)
def is_in_play(maneuver: Maneuver) -> bool:
    return maneuver is Maneuver.READY or Deed.READY not in TERMS[maneuver].deeds


def maneuver_in_hand(who: Combatant) -> Maneuver | None:
    """The maneuver that the combatant can still act on: one that is held, or under way."""
    if who.wait:
        return who.wait.maneuver
    return None if who.turn.ended else who.maneuver


@quality
def extra_attacks(who: Combatant) -> int:
    return 0


@quality
def extra_maneuvers(who: Combatant) -> int:
    return 0


def has_another_maneuver(who: Combatant) -> bool:
    """Whether one more can follow the maneuver in hand, within the same turn."""
    if not who.borne:
        return False
    turn = who.turn
    over = turn.ended or turn.resting or who.wait or who.guard.off_balance
    if over or who.maneuver in (None, Maneuver.FEINT):
        return False
    return max(1, turn.maneuver_number) <= extra_maneuvers(who)


def attacks_in(who: Combatant, maneuver: Maneuver) -> int:
    terms = TERMS[maneuver]
    return terms.attacks + (extra_attacks(who) if terms.extra_attacks else 0)


def attacks_left(who: Combatant) -> int:
    maneuver = maneuver_in_hand(who)
    if maneuver is None or who.guard.off_balance:
        return 0
    return attacks_in(who, maneuver) if who.turn.attacks_left is None else who.turn.attacks_left


def _rows(book: Rulebook) -> Iterator[Row]:
    for maneuver, terms in TERMS.items():
        ruling = is_in_play.ruling(book, maneuver)
        if ruling.value:
            cells = (maneuver, terms.label, terms.movement, terms.defenses, terms.attacks)
            yield Row(cells, terms.rule if ruling.rule is MANEUVERS else ruling.rule)


GURPS.table(
    keyed_table(
        "maneuvers",
        Text("Maneuvers", "Манёвры"),
        MANEUVERS,
        (
            Column("maneuver", MANEUVERS.title, ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("movement", Text("Movement", "Перемещение"), ColumnType.ID),
            Column("defenses", Text("Defenses", "Защиты"), ColumnType.ID),
            Column(
                "actions", Text("Attacks or Readies", "Атак или подготовок"), ColumnType.INTEGER
            ),
        ),
        _rows,
    )
)
