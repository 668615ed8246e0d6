"""What the light, the air and the size of a target do to seeing it."""

from tableref.core.given_by import Anyone
from tableref.core.model import Choice, Model
from tableref.core.rules import Rule
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.tempo.grades import Concealment, Distinctness, Lighting, Transparency
from tableref.rulesets.tempo.ruleset import TEMPO, Rulebook
from tableref.rulesets.tempo.settings import Settings, graded

LIGHTING = TEMPO.assumed("tempo.lighting", Text("Lighting", "Освещение"), setting="lighting")
TRANSPARENCY = TEMPO.assumed(
    "tempo.transparency", Text("Transparency", "Прозрачность"), setting="transparency"
)
CONCEALMENT = TEMPO.assumed(
    "tempo.concealment", Text("Concealment", "Скрытость"), setting="concealment"
)
DISTINCTNESS = TEMPO.assumed(
    "tempo.distinctness", Text("Distinctness", "Различимость"), setting="distinctness"
)
APPARENT_SIZE = TEMPO.rule("tempo.apparent-size", Text("Apparent size", "Видимый размер"))
SCALE_AS_GIVEN = TEMPO.assumed(
    "tempo.apparent-scale",
    Text(
        "Apparent scale is as given, or else the real one, at any distance",
        "Видимый масштаб задаётся в запросе или равен реальному на любой дистанции",
    ),
)

PER_SCALE = 3

GRADE_WORDS: dict[Rule, dict[Choice, Text]] = {
    LIGHTING: {
        Lighting.NORMAL: Text("Normal", "Нормальное"),
        Lighting.REDUCED: Text("Reduced", "Ухудшенное"),
        Lighting.PARTIAL: Text("Partial", "Частичное"),
        Lighting.DIM: Text("Dim", "Слабое"),
        Lighting.ALMOST_NONE: Text("Almost none", "Почти отсутствует"),
    },
    TRANSPARENCY: {
        Transparency.NORMAL: Text("Normal", "Нормальная"),
        Transparency.REDUCED: Text("Reduced", "Ухудшенная"),
        Transparency.IMPAIRED: Text("Impaired", "Заметно нарушенная"),
        Transparency.LOW: Text("Low", "Низкая"),
        Transparency.VERY_LOW: Text("Very low", "Крайне низкая"),
    },
    CONCEALMENT: {
        Concealment.NONE: Text("None", "Отсутствует"),
        Concealment.SLIGHT: Text("Slight", "Незначительная"),
        Concealment.PARTIAL: Text("Partial", "Частичная"),
        Concealment.HEAVY: Text("Heavy", "Сильная"),
        Concealment.ALMOST_TOTAL: Text("Almost total", "Почти полная"),
    },
    DISTINCTNESS: {
        Distinctness.GLARING: Text("Glaring", "Бросается в глаза"),
        Distinctness.STANDS_OUT: Text("Stands out", "Выделяется"),
        Distinctness.NORMAL: Text("Normal", "Нормальная"),
        Distinctness.BLENDS_IN: Text("Blends in", "Не выделяется"),
        Distinctness.NEAR_IDENTICAL: Text("Near-identical", "Почти сливается с фоном"),
        Distinctness.DROWNED_OUT: Text("Drowned out", "Теряется на фоне"),
    },
}

FACTORS = {factor: NamedModifier(factor, shows_zero=True) for factor in GRADE_WORDS}


def factor_value(settings: Settings, factor: Rule, grade: Choice) -> int:
    return graded(getattr(settings, str(factor.setting)), grade)


def factor_lines(book: Rulebook, factor: Rule, grade: Choice) -> list[Line]:
    """A grade that is not the normal one shows, even where a setting makes it worth 0."""
    if grade.name in ("NORMAL", "NONE"):
        return []
    words = GRADE_WORDS[factor][grade]
    label = _GRADED(factor=factor.title, grade=Text(words.en, words.ru.lower()))
    return FACTORS[factor].lines(book, None, factor_value(book.settings, factor, grade), label)


class View(Model):
    """The light and the air between a fighter and their target."""

    lighting: Anyone[Lighting] = Lighting.NORMAL
    """The light on the target.
    ru: Освещение | Как освещена цель."""
    transparency: Anyone[Transparency] = Transparency.NORMAL
    """How clear the air or water is.
    ru: Прозрачность | Насколько прозрачны воздух или вода."""

    def view_lines(self, book: Rulebook) -> list[Line]:
        return [
            *factor_lines(book, LIGHTING, self.lighting),
            *factor_lines(book, TRANSPARENCY, self.transparency),
        ]


_GRADED = Text("{factor}: {grade}", "{factor}: {grade}")
