"""The Fright Check table, as data. Its wording is made from the same data."""

from dataclasses import dataclass, replace
from enum import Enum

from tableref.core.dice import ONE_DIE, Dice
from tableref.core.effects import EffectKind
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.clock import DAY, HALF_AN_HOUR, HOUR, MINUTE
from tableref.rulesets.gurps.conditions.helpless import UNCONSCIOUSNESS
from tableref.rulesets.gurps.conditions.incapacitating import RETCHING, SEIZURE
from tableref.rulesets.gurps.conditions.mortal import COMA
from tableref.rulesets.gurps.fright.conditions import CATATONIA, FRIGHT_STUN, PANIC, WILD_PANIC
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.fright import FIRST_ROW, LAST_ROW

FRIGHT_TABLE = GURPS.rule(
    "gurps.fright-table", Text("Fright Check table", "Таблица проверок страха"), "B360"
)

ONE = Dice(0, 1)


class Against(Enum):
    WILL = "will"
    MODIFIED_WILL = "modified will"
    HT = "ht"


@dataclass(frozen=True, slots=True)
class Bout:
    """A condition that lasts some units of time, and then may need a roll to end."""

    kind: EffectKind
    units: Dice | None
    """None is 25 − HT."""
    unit: int
    ends_on: Against | None = None
    rolled_anew: bool = False
    """A failure brings as many units again, in place of one."""
    shaken_for: int = 0


@dataclass(frozen=True, slots=True)
class FrightRow:
    says: Words
    bout: Bout | None = None
    fp: Dice | None = None
    injury: Dice | None = None
    ht_avoids_injury: bool = False
    may_cost_ht: bool = False
    falls: bool = False
    costs_iq: bool = False
    gm_chooses: bool = False


_STUN = Text("Stunned for {time}{then}.", "Оглушение на {time}{then}.")
_FAINT = Text("Faints for {time}{then}.", "Обморок на {time}{then}.")
_SECONDS = Text("{dice} seconds", "{dice} секунд")
_MINUTES = Text("{dice} minutes", "{dice} минут")
_A_SECOND = Text("a second", "секунду")
_BOTH = Text("{first} {then}", "{first} {then}")
_EACH_SECOND: dict[Against | None, Words] = {
    None: "",
    Against.WILL: Text(
        ", then rolls plain Will each second", ", затем каждую секунду бросок чистой Воли"
    ),
    Against.MODIFIED_WILL: Text(
        ", then rolls modified Will each second",
        ", затем каждую секунду бросок Воли с модификаторами",
    ),
}
_HT_EACH_MINUTE = Text(", then rolls HT each minute", ", затем каждую минуту бросок HT")
_LOSES_FP = Text("Loses 1d FP.", "Теряет 1d FP.")

_QUIRK = Text("a new quirk", "новую причуду")
_DELUSION = Text("a Delusion worth {points} points", "Заблуждение на {points} очков")
_MENTAL = Text(
    "a Phobia or other mental disadvantage worth {points} points",
    "Фобию или другой ментальный недостаток на {points} очков",
)
_PHYSICAL = Text(
    "physical disadvantages worth {points} points", "физические недостатки на {points} очков"
)
_WORSE = Text(
    "a related self-control number to worsen by a step or, if none can, {otherwise}",
    "связанный недостаток, чьё число самоконтроля ухудшится на ступень, а если такого нет —"
    " {otherwise}",
)
_GM_CHOOSES = Text("The GM chooses {what}.", "Ведущий выбирает {what}.")


def _stun(dice: Dice, ends_on: Against | None = Against.MODIFIED_WILL) -> FrightRow:
    time = _SECONDS(dice=str(dice)) if dice.count else _A_SECOND
    says = _STUN(time=time, then=_EACH_SECOND[ends_on])
    return FrightRow(says, Bout(FRIGHT_STUN, dice, 1, ends_on))


def _faint(dice: Dice, ends_on: Against | None = Against.HT) -> FrightRow:
    says = _FAINT(time=_MINUTES(dice=str(dice)), then=_HT_EACH_MINUTE if ends_on else "")
    return FrightRow(says, Bout(UNCONSCIOUSNESS, dice, MINUTE, ends_on))


def _and(row: FrightRow, says: Words) -> FrightRow:
    return replace(row, says=_BOTH(first=row.says, then=says))


def _tiring(row: FrightRow) -> FrightRow:
    return replace(_and(row, _LOSES_FP), fp=ONE_DIE)


def _lasting(what: Words, row: FrightRow | None = None) -> FrightRow:
    says = _GM_CHOOSES(what=what)
    return replace(_and(row, says) if row else FrightRow(says), gm_chooses=True)


_BAD_FAINT = replace(
    _and(_faint(ONE_DIE), Text("Rolls HT or loses 1 HP.", "Бросок HT, иначе теряет 1 HP.")),
    injury=ONE,
    ht_avoids_injury=True,
)
_COMA = FrightRow(
    Text(
        "Is in a coma for 1d hours, and for 1d more after each failed HT roll.",
        "Кома на 1d часов и ещё на 1d после каждого провала броска HT.",
    ),
    Bout(COMA, ONE_DIE, HOUR, Against.HT, rolled_anew=True),
)

ROWS: dict[int, FrightRow] = {
    4: _stun(ONE, None),
    6: _stun(ONE, Against.WILL),
    8: _stun(ONE),
    10: _stun(ONE_DIE),
    11: _stun(Dice(2)),
    12: FrightRow(
        Text(
            "Retches for 25 − HT seconds, then rolls HT each second.",
            "Рвота на 25 − HT секунд, затем каждую секунду бросок HT.",
        ),
        Bout(RETCHING, None, 1, Against.HT),
    ),
    13: _lasting(_QUIRK),
    14: _tiring(_stun(ONE_DIE)),
    16: _lasting(_QUIRK, _stun(ONE_DIE)),
    17: _faint(ONE_DIE),
    18: _BAD_FAINT,
    19: replace(_and(_faint(Dice(2)), Text("Loses 1 HP.", "Теряет 1 HP.")), injury=ONE),
    20: _tiring(_faint(Dice(4), None)),
    21: FrightRow(
        Text(
            "Panics for 1d minutes, then rolls plain Will each minute.",
            "Паника на 1d минут, затем каждую минуту бросок чистой Воли.",
        ),
        Bout(PANIC, ONE_DIE, MINUTE, Against.WILL),
    ),
    22: _lasting(_DELUSION(points=-10)),
    23: _lasting(_MENTAL(points=-10)),
    24: _lasting(_PHYSICAL(points=-15)),
    25: _lasting(_WORSE(otherwise=_MENTAL(points=-10))),
    26: _lasting(_DELUSION(points=-10), _BAD_FAINT),
    27: _lasting(_MENTAL(points=-10), _BAD_FAINT),
    28: FrightRow(
        Text(
            "Is unconscious, and rolls HT every 30 minutes. Then is at −2 for 6 hours.",
            "Без сознания, бросок HT каждые 30 минут. Затем −2 к броскам на 6 часов.",
        ),
        Bout(UNCONSCIOUSNESS, ONE, HALF_AN_HOUR, Against.HT, shaken_for=6 * HOUR),
    ),
    29: _COMA,
    30: FrightRow(
        Text(
            "Is catatonic for 1d days, and for 1d more after each failed HT roll. Untended, loses"
            " more HP each day. Then is at −2 for as long as it lasted.",
            "Кататония на 1d суток и ещё на 1d после каждого провала броска HT. Без ухода с каждым"
            " днём теряет всё больше HP. Затем −2 к броскам на такой же срок.",
        ),
        Bout(CATATONIA, ONE_DIE, DAY, Against.HT, rolled_anew=True),
    ),
    # The FP are those that any seizure costs as it ends.
    31: FrightRow(
        Text(
            "Has a seizure for 1d minutes, which costs 1d FP. Rolls HT or loses 1d HP, and on a"
            " critical failure 1 HT for good.",
            "Припадок на 1d минут, который стоит 1d FP. Бросок HT, иначе теряет 1d HP, а при"
            " критическом провале ещё и 1 HT навсегда.",
        ),
        Bout(SEIZURE, ONE_DIE, MINUTE),
        injury=ONE_DIE,
        ht_avoids_injury=True,
        may_cost_ht=True,
    ),
    32: FrightRow(
        Text("Falls, and loses 2d HP.", "Падает и теряет 2d HP."), injury=Dice(2), falls=True
    ),
    33: FrightRow(
        Text(
            "Does something wild of the GM's choosing, and again after each failed Will roll.",
            "Совершает безумный поступок по выбору ведущего, и так после каждого провала Воли.",
        ),
        Bout(WILD_PANIC, ONE, 1, Against.WILL),
    ),
    34: _lasting(_DELUSION(points=-15)),
    35: _lasting(_MENTAL(points=-15)),
    36: _lasting(_PHYSICAL(points=-20)),
    37: _lasting(_PHYSICAL(points=-30)),
    38: _lasting(_DELUSION(points=-15), _COMA),
    39: _lasting(_MENTAL(points=-15), _COMA),
    40: replace(
        _and(
            _lasting(_MENTAL(points=-15), _COMA),
            Text("Loses 1 IQ for good.", "Навсегда теряет 1 IQ."),
        ),
        costs_iq=True,
    ),
}
"""By the lowest total of each."""


def row_at(total: int) -> int:
    return max(low for low in ROWS if low <= min(max(total, FIRST_ROW), LAST_ROW))
