"""Build and balance: how easily a blow shifts or fells a body."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds, EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import FOOTING_TAG, SLICK_GROUND_TAG
from tableref.rulesets.gurps.harm.knockback import st_against_knockback
from tableref.rulesets.gurps.ruleset import GURPS

_DOES = (
    "ST counts as {by:+} against knockback.",
    "Против отбрасывания ST считается с поправкой {by:+}.",
)


def _build(id: str, title: Text, page: str, by: int, priority: int, *names: str) -> EffectKind:
    does = Text(*(words.format(by=by) for words in _DOES))
    kind = GURPS.trait(id, title, page, does=does, levels=NO_LEVELS, also_called=names)
    st_against_knockback.changed_by(kind, priority=priority)(lambda who, level, st: st + by)
    return kind


SKINNY = _build("skinny", Text("Skinny", "Худой"), "B18", -2, 12, "Тощий", "Худоба")
OVERWEIGHT = _build(
    "overweight", Text("Overweight", "Полный"), "B19", 1, 22, "Лишний вес", "Избыточный вес"
)
FAT = _build("fat", Text("Fat", "Толстый"), "B19", 2, 32, "Тучный")
VERY_FAT = _build(
    "very-fat", Text("Very Fat", "Очень толстый"), "B19", 3, 42, "Fat, Very", "Fat (Very)", "Жирный"
)

PERFECT_BALANCE = GURPS.trait(
    "perfect-balance",
    Text("Perfect Balance", "Идеальное равновесие"),
    "B74",
    Adds(to=FOOTING_TAG, value=4),
    Adds(to=SLICK_GROUND_TAG, value=6),
    *(Adds(to=skill, value=1, on_sheet=True) for skill in ("acrobatics", "climbing", "piloting")),
    does=Text(
        "Keeps its feet after knockback, a slam, a sweep, a takedown or a stumble at +4.",
        "Получает +4, чтобы устоять после отбрасывания, толчка, подсечки, сваливания или промаха.",
    ),
    levels=NO_LEVELS,
    also_called=("Идеальный баланс", "Совершенное равновесие", "Безупречное равновесие"),
)
