"""An ambush: what its victims lose in the first round, and when a vantage point counts."""

from enum import auto
from typing import Annotated, NamedTuple

from tableref.core.errors import Illegal, Invalid
from tableref.core.model import MOST_COMBATANTS, Choice, CombatantId, Flag, Model, at_most
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite

AMBUSH = TEMPO.rule("tempo.ambush", Text("Ambushed", "Засада"))
VANTAGE = TEMPO.rule("tempo.vantage", Text("Vantage point", "Выгодная позиция"))
AMBUSH_DETECTED = TEMPO.assumed(
    "tempo.ambush-detected",
    Text("A detected ambush gives no advantage", "Обнаруженная засада не даёт преимуществ"),
)
RIGHT_SECTOR = TEMPO.assumed(
    "tempo.ambush-right-sector",
    Text(
        "A vantage point gives nothing against those who watch the right sector",
        "Выгодная позиция ничего не даёт, если сектор угадан",
    ),
)
FIRST_ATTACK = TEMPO.assumed(
    "tempo.vantage-once",
    Text(
        "A vantage point helps each ambusher's first attack of the first round",
        "Выгодная позиция помогает первой атаке каждого нападающего в первом раунде",
    ),
)
NO_DEBT = TEMPO.assumed(
    "tempo.ambush-no-debt",
    Text("IP lost to an ambush leave no debt", "Потеря ИН от засады не создаёт долга"),
)

VANTAGE_BONUS = 3

Ids = Annotated[tuple[CombatantId, ...], at_most(MOST_COMBATANTS, at_least=1)]


class Awareness(Choice):
    """What the victims knew: they found the ambush, suspected nothing, expected an attack, or
    expected it from one sector and chose the right or the wrong one."""

    DETECTED = auto()
    """ru: Обнаружена"""
    UNDETECTED = auto()
    """ru: Не обнаружена"""
    EXPECTED = auto()
    """ru: Ожидалась"""
    RIGHT_SECTOR = auto()
    """ru: Сектор угадан"""
    WRONG_SECTOR = auto()
    """ru: Сектор не угадан"""


class Surprise(NamedTuple):
    label: Text
    ip_lost: int
    allows_vantage: bool
    reading: Rule | None = None


SURPRISES = {
    Awareness.DETECTED: Surprise(Text("Detected", "Обнаружена"), 0, False, AMBUSH_DETECTED),
    Awareness.UNDETECTED: Surprise(Text("Undetected", "Не обнаружена"), 6, True),
    Awareness.EXPECTED: Surprise(Text("Expected", "Ожидалась"), 6, False),
    Awareness.RIGHT_SECTOR: Surprise(Text("Right sector", "Сектор угадан"), 3, False, RIGHT_SECTOR),
    Awareness.WRONG_SECTOR: Surprise(Text("Wrong sector", "Сектор не угадан"), 9, True),
}


class Sprung(NamedTuple):
    awareness: Awareness | None = None
    ip_lost: int = 0
    victims: frozenset[str] = frozenset()
    with_vantage: frozenset[str] = frozenset()


class Ambush(Model):
    """An ambush that opens the fight."""

    attackers: Ids
    """Who lies in wait.
    ru: Нападающие | Кто сидит в засаде."""
    victims: Ids | None = None
    """Who walks into it. Without it, everyone else in the round.
    ru: Жертвы | Кто в неё попадает. По умолчанию все остальные в раунде."""
    awareness: Awareness | None = None
    """What the victims knew. Without it, `DETECTED` if one of them has found a hidden attacker,
    and otherwise `UNDETECTED`.
    ru: Осведомлённость | Что знали жертвы. По умолчанию `DETECTED`, если кто-то из них нашёл
    спрятавшегося нападающего, иначе `UNDETECTED`."""
    vantage: Flag = False
    """Whether the attackers hold a vantage point, for +3 on each one's first attack.
    ru: Выгодная позиция | У нападающих выгодная позиция: +3 к первой атаке каждого."""

    def spring(self, play: Play, fighters: list[str]) -> Sprung:
        victims = frozenset(self.victims or set(fighters) - set(self.attackers))
        if not victims or not victims.isdisjoint(self.attackers):
            raise Invalid(_SIDES, "action.ambush.victims", _OTHERS)
        if not victims.union(self.attackers) <= set(fighters):
            raise Invalid(_ABSENT, "action.fighters", _ALL_OF_THEM)
        if any(play[id].round for id in victims):
            raise Illegal(AMBUSH, _TOO_LATE, "action.ambush", _NO_AMBUSH)
        hidden = [hiding for id in self.attackers if (hiding := play[id].hiding)]
        found = any(victims.intersection(hiding.found_by) for hiding in hidden)
        awareness = self.awareness or (Awareness.DETECTED if found else Awareness.UNDETECTED)
        surprise = SURPRISES[awareness]
        if surprise.reading:
            cite(play, surprise.reading)
        placed = self.attackers if self.vantage and surprise.allows_vantage else ()
        return Sprung(awareness, surprise.ip_lost, victims, frozenset(placed))


_SIDES = Text("An ambush needs two separate sides.", "В засаде должны быть две разные стороны.")
_OTHERS = Text("fighters who are not among the attackers", "бойцы, которых нет среди нападающих")
_ABSENT = Text(
    "Someone in the ambush is not in the round.", "Не все участники засады участвуют в раунде."
)
_ALL_OF_THEM = Text("a list with every attacker and victim", "список со всеми участниками засады")
_TOO_LATE = Text(
    "An ambush counts only in its victims' first round.",
    "Засада действует только в первый раунд боя.",
)
_NO_AMBUSH = Text(
    "a round with no `ambush`, or `end-combat` first",
    "раунд без `ambush` либо новый бой после `end-combat`",
)
