"""What an import may be told of a trait besides its names, levels and sources."""

from dataclasses import dataclass

from tableref.core.effects import EffectKind
from tableref.rulesets.gurps.state.body import InjuryTolerance, PartKind


@dataclass(frozen=True, slots=True, kw_only=True)
class OnSheets:
    usual_level: int | None = None
    """Assumed where a sheet gives none."""
    levels_of_forms: tuple[tuple[str, int], ...] = ()
    """Words that stand for a level."""
    unit: int = 1
    """Sheets give the level times this."""
    first_level: int = 0
    """The level of the trait with no levels bought."""
    at_level_zero: str = ""
    """The id of the trait that it is with no levels."""
    not_for: str = ""
    """A pattern for subjects and modifiers that make it a trait that the rules lack."""
    beside: bool = False
    """As a modifier, it adds to its trait and does not replace it."""
    last_resort: bool = False
    """It is taken only if the sheet names no other form of the trait."""
    named_freely: bool = False
    """Its brackets hold a name, and no limit."""
    limited_to_sources: bool = False
    """With `sources` it does less, so one that cannot be read must not be left out."""
    skills: str = ""
    """A pattern for the skills and skill tags in which the rules count it by themselves."""
    usual_in_skills: int = 0
    """What most sheets have put into weapon skills for it."""
    dr_at: PartKind | None = None
    """Where it gives DR, unless `armor` has a natural layer there alone."""
    is_st: bool = False
    """A sheet that adds it to plain ST has counted it for every purpose."""
    in_arms: bool = False
    """It belongs in the dice of blows with the arms."""
    of_beasts: bool = False
    """Those who have it wear no clothes."""
    about_sources: bool = False
    """All that stands beside it names what it is about, though the rules can do without that."""
    beyond: int = 0
    """A count of limbs, as in `4 arms`, holds this many that are not extra."""
    starts_with: tuple[tuple[str, str], ...] = ()
    """Modifiers, each with the effect that it puts on the bearer from the start."""
    also_gives: tuple[tuple[str, str], ...] = ()
    """Modifiers, each with the id of one more trait that it stands for."""
    told_in_notes: bool = False
    """What the sheet's own notes say of it limits it."""


_USUAL = OnSheets()
ON_SHEETS: dict[str, OnSheets] = {}
"""By a trait's id. The traits fill it in."""
META_TRAITS: dict[str, tuple[str, ...]] = {}
"""The parts that the rules know, as a sheet would write them, for a sheet that lists none."""
BARE_FORMS: dict[str, dict[int | None, str]] = {}
"""The form of a trait that is written with none, by its points. None is for any other price."""


def on_sheets(kind: EffectKind) -> OnSheets:
    return ON_SHEETS.get(kind.id, _USUAL)


def is_condition(kind: EffectKind) -> bool:
    return kind.rule.id.startswith("gurps.condition-")


def half_level_of(kind: EffectKind) -> EffectKind | None:
    return kind.register.kinds.get(f"{kind.id}-half")


TOLERANCES = {
    InjuryTolerance.DIFFUSE: ("Diffuse", "Рассеянный", "Рассеянное", "Рассеянность"),
    InjuryTolerance.HOMOGENOUS: (
        *("Homogenous", "Homogeneous", "Однородный", "Однородное", "Однородность"),
    ),
    InjuryTolerance.UNLIVING: ("Unliving", "Неживой", "Неживое", "Нежить"),
}
"""A body has only the first of these that its sheet names."""
INJURY_TOLERANCE = (
    *("Injury Tolerance", "Устойчивость к ранениям", "Устойчивость к повреждениям"),
    "Переносимость ранений",
)
BEASTS = ("Wild Animal", "Domestic Animal", "Дикое животное", "Домашнее животное")
