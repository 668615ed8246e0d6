"""The modifiers of ranged attacks as tables. Each figure is what the rule gives a sample shot."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from tableref.core.rules import Rule, Ruling
from tableref.core.tables import Column, ColumnType, Row, banded_table, keyed_table
from tableref.core.tally import Entry
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.postures import TARGET_POSTURE
from tableref.rulesets.gurps.basics.visibility import PENALTIES, VISIBILITY, Visibility
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.ranged import modifiers as rules
from tableref.rulesets.gurps.ranged.declaring import (
    RANGED_RAPID_STRIKE,
    Haste,
    quick_shot,
    rapid_strike,
)
from tableref.rulesets.gurps.ranged.shot import Circumstances, Shot
from tableref.rulesets.gurps.ranged.suppression import (
    SUPPRESSION,
    Barrage,
    may_suppress,
    suppression_cap,
)
from tableref.rulesets.gurps.ranged.volley import RANGED
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.state.watch import Watch
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.tables.columns import counted_row
from tableref.rulesets.gurps.turns.attacking import Commitment
from tableref.rulesets.gurps.turns.opportunity_fire import (
    FEWEST_HEXES,
    OPPORTUNITY_FIRE,
    allows_aim,
    watch_penalty,
)

ID = Column("id", Text("Id", "Код"), ColumnType.ID)
NAME = Column("name", Text("Name", "Название"), ColumnType.TEXT)
MODIFIER = Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER)

_POSTURES = {
    Posture.STANDING: Text("Standing", "Стоя"),
    Posture.CROUCHING: Text("Crouching", "Пригнувшись"),
    Posture.KNEELING: Text("Kneeling", "На колене"),
    Posture.SITTING: Text("Sitting", "Сидя"),
    Posture.CRAWLING: Text("Crawling", "Ползком"),
    Posture.LYING: Text("Lying down", "Лёжа"),
}
_SIGHT = {
    Visibility.VISIBLE: Text("In plain sight", "Цель видна"),
    Visibility.LOCATED: Text("Unseen, but known to a yard", "Не видна, место известно до ярда"),
    Visibility.UNSEEN: Text("Only the target is unseen", "Не видна только цель"),
    Visibility.HIDDEN: Text("Total darkness or whole cover", "Полная темнота или укрытие"),
}
_SITUATIONS: dict[str, tuple[Entry[Shot], dict[str, Any], Text | None]] = {
    "BRACED": (rules.braced, {"braced": True, "aimSeconds": 1}, None),
    "LASER_SIGHT": (rules.laser_sight, {"laserSight": True}, None),
    "POP_UP": (rules.pop_up, {"popUp": True}, None),
    "OFF_HAND": (rules.off_hand, {"offHand": True}, None),
    "FIGURE_IN_THE_WAY": (
        rules.figures_in_the_way,
        {"figuresInTheWay": 1},
        Text("Each figure in the way", "Каждая фигура на линии огня"),
    ),
    "HALF_EXPOSED": (
        rules.cover,
        {"cover": {"halfExposed": ["TORSO"]}},
        Text("Location half behind cover", "Зона наполовину за укрытием"),
    ),
    "THROUGH_COVER": (rules.cover, {"cover": {}}, Text("Through cover", "Сквозь укрытие")),
    "CHINK_IN_TORSO": (
        rules.chinks,
        {"chinks": True},
        Text("Chink in torso armor", "Щель в броне торса"),
    ),
    "GOOD_ROAD": (
        rules.rough_ride,
        {"riding": {"road": "GOOD"}},
        Text("Handheld, on a good road", "С рук, на хорошей дороге"),
    ),
    "BAD_ROAD": (
        rules.rough_ride,
        {"riding": {"road": "BAD"}},
        Text("Handheld, on a bad road", "С рук, на плохой дороге"),
    ),
    "OFF_ROAD": (
        rules.rough_ride,
        {"riding": {"road": "OFF_ROAD"}},
        Text("Handheld, off the road", "С рук, на бездорожье"),
    ),
    "WATCHING_A_LINE": (
        rules.opportunity_fire,
        {"watching": {"shape": "LINE", "hexes": 20}},
        Text("Opportunity fire along a line", "Огонь по возможности вдоль прямой"),
    ),
    "WATCHING_A_LANE": (
        rules.opportunity_fire,
        {"watching": {"shape": "LANE"}},
        Text("Opportunity fire down a 1×3 lane", "Огонь по возможности в зоне 1×3"),
    ),
}
_BARRAGES = {
    "TWO_YARDS": (Barrage(2, 5, False), Text("Two yards", "Два ярда")),
    "TWO_YARDS_MOUNTED": (Barrage(2, 5, True), Text("Two yards, mounted", "Два ярда, со станка")),
    "ONE_YARD": (Barrage(1, 5, False), Text("One yard", "Один ярд")),
    "ONE_YARD_MOUNTED": (Barrage(1, 5, True), Text("One yard, mounted", "Один ярд, со станка")),
    "SLOW": (Barrage(1, 1, False), Text("One to four shots", "От одного до четырёх выстрелов")),
}


def _sample(book: Rulebook, posture: Posture = Posture.STANDING, **given: object) -> Shot:
    target = Combatant(id="target", posture=posture)
    circumstances = Circumstances.model_validate({"distance": 10, **given})
    return Shot(
        book=book,
        shooter=Combatant(id="shooter"),
        target=target,
        weapon=Weapon(id="weapon"),
        given=circumstances,
        visibility=circumstances.visibility,
        part=None if circumstances.location == "RANDOM" else trunk(target),
        projectiles=1,
        aim_seconds=circumstances.aim_seconds or 0,
    )


def _last_word(*rulings: Ruling[int | None]) -> Rule | None:
    return next(
        (ruling.rule for ruling in rulings if ruling.rule.switch or ruling.rule.replaces), None
    )


def _posture_rows(book: Rulebook) -> Iterator[Row]:
    for posture, name in _POSTURES.items():
        shots = [_sample(book, posture, location=location) for location in ("TORSO", "RANDOM")]
        rulings = [rules.target_posture.ruling(book, shot) for shot in shots]
        values = (
            (ruling.value or 0) + (rules.half_exposed(book, shot) or 0)
            for ruling, shot in zip(rulings, shots, strict=True)
        )
        covered = [rules.half_exposed.ruling(book, shot) for shot in shots]
        own = [ruling for ruling in (*rulings, *covered) if ruling.rule.replaces]
        yield Row((posture, name, *values), _last_word(*own, *rulings))


def _aim_rows(book: Rulebook) -> Iterator[Row]:
    for fewest, most in ((1, 1), (2, 2), (3, None)):
        ruling = rules.longer_aim.ruling(book, _sample(book, aimSeconds=fewest))
        yield Row((fewest, most, ruling.value or 0), _last_word(ruling))


def _modifier_rows(book: Rulebook) -> Iterator[Row]:
    for id, (entry, given, name) in _SITUATIONS.items():
        ruling = entry.ruling(book, _sample(book, **given))
        yield Row((id, name or entry.rule.title, ruling.value), ruling.rule)
    yield Row(("AREA", rules.AT_A_SPOT.title, rules.SPOT_BONUS), rules.AT_A_SPOT)
    for maneuver, name in (
        (Maneuver.ALL_OUT_ATTACK_DETERMINED, _DETERMINED),
        (Maneuver.MOVE_AND_ATTACK, _ON_THE_MOVE),
    ):
        yield from counted_row(maneuver, name, Commitment(maneuver).ranged_lines(book, None, None))
    mastery = Haste(levels=100, thrown=False)
    haste, best = rapid_strike.ruling(book, mastery), quick_shot.ruling(book, mastery)
    yield Row(("RAPID_STRIKE", RANGED_RAPID_STRIKE.title, haste.value or 0), haste.rule)
    at_best = (haste.value or 0) + (best.value or 0)
    yield Row(("QUICK_SHOT", _AT_BEST, at_best), haste.rule if haste.rule.replaces else best.rule)


def _visibility_rows(book: Rulebook) -> Iterator[Row]:
    for sight, name in _SIGHT.items():
        cap = rules.unseen_cap.ruling(book, _sample(book, visibility=sight))
        penalty = book.figure(VISIBILITY, PENALTIES[sight]) if PENALTIES[sight] else None
        own = [one.rule for one in (penalty, cap) if one and one.rule.replaces]
        yield Row((sight, name, penalty.value if penalty else 0, cap.value), *own[:1])


def _watch_rows(book: Rulebook) -> Iterator[Row]:
    for fewest, more in pairwise((*FEWEST_HEXES, None)):
        watch = Watch(hexes=fewest)
        yield Row((fewest, more and more - 1, watch_penalty(watch), allows_aim(book, watch)))


def _suppression_rows(book: Rulebook) -> Iterator[Row]:
    for id, (barrage, name) in _BARRAGES.items():
        if may_suppress(book, barrage):
            cap = suppression_cap.ruling(book, barrage)
            yield Row((id, name, cap.value), cap.rule)


_DETERMINED = Text("All-Out Attack (Determined)", "Тотальная атака (точная)")
_ON_THE_MOVE = Text("Move and Attack, or Bulk if worse", "Движение и атака; Габарит, если он хуже")
_AT_BEST = Text("Rapid Strike with the best Quick-Shot", "Быстрая стрельба с лучшей техникой")

for _table in (
    keyed_table(
        "target-posture",
        Text("Target's posture, against ranged attacks", "Положение цели при стрельбе"),
        TARGET_POSTURE,
        (
            ID,
            NAME,
            Column("torso", Text("At the torso", "В торс"), ColumnType.INTEGER),
            Column("random", Text("At a random location", "В случайную зону"), ColumnType.INTEGER),
        ),
        _posture_rows,
    ),
    banded_table(
        "aim",
        Text("Aim", "Прицеливание"),
        rules.LONGER_AIM,
        (
            Column("lowest", Text("Seconds, from", "Секунд, от"), ColumnType.INTEGER),
            Column("highest", Text("Seconds, up to", "Секунд, до"), ColumnType.INTEGER),
            Column(
                "bonus", Text("Bonus on top of Acc", "Бонус сверх Точности"), ColumnType.INTEGER
            ),
        ),
        _aim_rows,
    ),
    keyed_table(
        "ranged-modifiers",
        Text("Ranged attack modifiers", "Модификаторы дистанционной атаки"),
        RANGED,
        (ID, NAME, MODIFIER),
        _modifier_rows,
    ),
    keyed_table(
        "visibility",
        VISIBILITY.title,
        VISIBILITY,
        (
            ID,
            NAME,
            MODIFIER,
            Column("cap", Text("Limit for one shot", "Предел для выстрела"), ColumnType.INTEGER),
        ),
        _visibility_rows,
    ),
    banded_table(
        "opportunity-fire",
        OPPORTUNITY_FIRE.title,
        OPPORTUNITY_FIRE,
        (
            Column("lowest", Text("Hexes, from", "Гексов, от"), ColumnType.INTEGER),
            Column("highest", Text("Hexes, up to", "Гексов, до"), ColumnType.INTEGER),
            MODIFIER,
            Column("mayAim", Text("Allows Aim", "Можно целиться"), ColumnType.BOOLEAN),
        ),
        _watch_rows,
    ),
    keyed_table(
        "suppression-fire",
        SUPPRESSION.title,
        SUPPRESSION,
        (
            ID,
            NAME,
            Column(
                "cap",
                Text("Limit, before the rapid-fire bonus", "Предел без бонуса за очередь"),
                ColumnType.INTEGER,
            ),
        ),
        _suppression_rows,
    ),
):
    GURPS.table(_table)
