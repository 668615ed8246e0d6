"""What an import must know of the few traits that their names, levels and sources do not tell."""

from dataclasses import dataclass

from tableref.core.effects import EffectKind
from tableref.rulesets.gurps.ruleset import GURPS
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


_USUAL = OnSheets()
_COMBAT = r"combat|weapon"
ON_SHEETS = {
    "affect-substantial": OnSheets(beside=True),
    "arm-st": OnSheets(is_st=True, in_arms=True),
    "bad-grip": OnSheets(skills=rf"{_COMBAT}|climbing"),
    "blindness": OnSheets(skills=_COMBAT, usual_in_skills=-6),
    "damage-reduction": OnSheets(usual_level=2, limited_to_sources=True),
    "doesnt-breathe-oxygen-storage": OnSheets(unit=25),
    "extra-flexible-arms": OnSheets(beside=True),
    "extra-legs": OnSheets(usual_level=4),
    "higher-purpose": OnSheets(named_freely=True),
    "hooves": OnSheets(dr_at=PartKind.FOOT),
    "horizontal": OnSheets(of_beasts=True),
    "invisibility": OnSheets(skills="stealth"),
    "lifting-st": OnSheets(is_st=True),
    "nictitating-membrane": OnSheets(dr_at=PartKind.EYE),
    "no-fine-manipulators": OnSheets(of_beasts=True),
    "resistant": OnSheets(usual_level=3),
    "silence": OnSheets(skills="stealth"),
    "striker": OnSheets(named_freely=True),
    "striking-st": OnSheets(is_st=True),
    "terror": OnSheets(first_level=1, named_freely=True),
    # Dungeon Fantasy prices the total form as two levels.
    "unkillable": OnSheets(levels_of_forms=(("total", 2), ("полная", 2))),
    "vulnerability": OnSheets(usual_level=2),
    "vulnerability-fatigue-only": OnSheets(usual_level=2),
    **{
        f"lame-{form}": OnSheets(skills=_COMBAT)
        for form in ("crippled-legs", "missing-legs", "legless", "paraplegic")
    },
    **{
        f"regeneration-per-{time}": OnSheets(last_resort=True)
        for time in ("second", "minute", "hour")
    },
}


def on_sheets(kind: EffectKind) -> OnSheets:
    return ON_SHEETS.get(kind.id, _USUAL)


def is_condition(kind: EffectKind) -> bool:
    return kind.rule.id.startswith("gurps.condition-")


def half_level_of(kind: EffectKind) -> EffectKind | None:
    return GURPS.effects.kinds.get(f"{kind.id}-half")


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

_LIFELESS = ("Doesn't Breathe", "Immunity (Metabolic Hazards)")
_SOLID = (*_LIFELESS, "Injury Tolerance (Homogenous, No Blood)")
_FLUID = (*_LIFELESS, "Injury Tolerance (Diffuse)")
_MACHINE = (
    "Immunity (Metabolic Hazards)",
    "Injury Tolerance (No Blood, Unliving)",
    "Unhealing (Total)",
)
META_TRAITS = {
    "Machine": _MACHINE,
    "Машина": _MACHINE,
    "Body of Air": (
        *_FLUID,
        *("No Legs (Aerial)", "No Manipulators", "Vulnerability (Wind, Vacuum, x2)"),
    ),
    "Body of Earth": _FLUID,
    "Body of Fire": (
        "Doesn't Breathe (Oxygen Combustion)",
        *_FLUID[1:],
        *("No Manipulators", "Weakness (Water, 1d per minute)"),
    ),
    "Body of Ice": (*_SOLID, "Fragile (Brittle)", "Slippery 3", "Vulnerability (Fire, x2)"),
    "Body of Metal": _SOLID,
    "Body of Stone": (*_SOLID, "Fragile (Brittle)"),
    "Body of Water": (
        *_FLUID,
        *("Amphibious", "Constriction Attack", "No Manipulators", "Slippery 5"),
    ),
    "Ground Vehicle": ("Horizontal", "No Legs (Wheeled)", "No Manipulators"),
}
"""The parts that the rules know (B262-263, recalled), for a sheet that does not list them. A
meta-trait whose parts have no level or source declares them in `includes`."""
