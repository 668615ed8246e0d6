"""Traits that bear on Fright Checks."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import HOUR
from tableref.rulesets.gurps.fright.fright_check import is_still_immune
from tableref.rulesets.gurps.fright.modifiers import FRIGHT_TRAITS, Scare
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.social.influence import AGAINST_THREATS

_SELF_CONTROL_NUMBERS = range(6, 16)

FEARLESSNESS = GURPS.trait(
    "fearlessness",
    Text("Fearlessness", "Бесстрашие"),
    "B55",
    Adds(to="fright check", each_level=1),
    Adds(to=AGAINST_THREATS, each_level=1),
    verified=False,
    does=Text(
        "Adds its level to Fright Checks, and to resisting Intimidation.",
        "Прибавляет свой уровень к проверкам страха и к сопротивлению Запугиванию.",
    ),
    also_called=("Fearless",),
)
FEARFULNESS = GURPS.trait(
    "fearfulness",
    Text("Fearfulness", "Боязливость"),
    "B136",
    Adds(to="fright check", each_level=-1),
    Adds(to=AGAINST_THREATS, each_level=-1),
    verified=False,
    does=Text(
        "Takes its level off Fright Checks, and off resisting Intimidation.",
        "Вычитает свой уровень из проверок страха и из сопротивления Запугиванию.",
    ),
    also_called=("Пугливость",),
)
COMBAT_PARALYSIS = GURPS.trait(
    "combat-paralysis",
    Text("Combat Paralysis", "Боевой паралич"),
    "B127",
    Adds(to="fright check", value=-2),
    does=Text(
        "Is at −2 on Fright Checks. The GM calls for the HT roll against freezing in danger.",
        "−2 к проверкам страха. Бросок HT против оцепенения в опасности назначает ведущий.",
    ),
    levels=NO_LEVELS,
    also_called=("Боевой ступор",),
)
COWARDICE = GURPS.trait(
    "cowardice",
    Text("Cowardice", "Трусость"),
    "B129",
    verified=False,
    does=Text(
        "Its level is the self-control number. Where there is physical danger, Fright Checks are at"
        " −1 for 15, −2 for 12, −3 for 9 and −4 for 6.",
        "Уровень равен числу самоконтроля. При физической опасности проверки страха идут с −1 при"
        " 15, −2 при 12, −3 при 9 и −4 при 6.",
    ),
    levels=_SELF_CONTROL_NUMBERS,
)
XENOPHILIA = GURPS.trait(
    "xenophilia",
    Text("Xenophilia", "Ксенофилия"),
    "B162",
    verified=False,
    does=Text(
        "Its level is the self-control number. Fright Checks for monsters are at +1 for 15, +2 for"
        " 12, +3 for 9 and +4 for 6.",
        "Уровень равен числу самоконтроля. Проверки страха при виде чудовищ идут с +1 при 15, +2"
        " при 12, +3 при 9 и +4 при 6.",
    ),
    levels=_SELF_CONTROL_NUMBERS,
)
TERROR = GURPS.trait(
    "terror",
    Text("Terror", "Ужас"),
    "B93",
    verified=False,
    does=Text(
        "As the `source` of a `fright-check`, gives −1 for each level past the first. Whoever"
        " passes is immune to it for an hour.",
        "У источника (`source`) в `fright-check` даёт −1 за каждый уровень после первого. Прошедший"
        " проверку невосприимчив к нему в течение часа.",
    ),
)


def strength_of(self_control: int) -> int:
    """From 1 at 15 to 4 at 6. A number between two steps counts as the milder one, and 0 is no
    trait."""
    return (18 - self_control) // 3 if self_control else 0


@FRIGHT_TRAITS.line(COWARDICE.rule)
def cowardly(scare: Scare) -> int | None:
    return -strength_of(COWARDICE.level(scare.who)) or None if scare.dangerous else None


@FRIGHT_TRAITS.line(XENOPHILIA.rule)
def fascinated(scare: Scare) -> int | None:
    return strength_of(XENOPHILIA.level(scare.who)) or None if scare.of_a_monster else None


@FRIGHT_TRAITS.line(TERROR.rule)
def terrified(scare: Scare) -> int | None:
    level = TERROR.level(scare.source) if scare.source else 0
    return 1 - level if level else None


@is_still_immune.changed_by(TERROR, priority=18, of=lambda scare: scare.source)
def for_an_hour(scare: Scare, level: int, book: bool) -> bool:
    earlier = scare.who.frights.exposures
    return any(e.source == scare.given.source and e.passed and e.ago < HOUR for e in earlier)
