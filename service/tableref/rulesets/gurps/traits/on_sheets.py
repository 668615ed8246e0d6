"""What an import must know of the few traits that their names, levels and sources do not tell."""

from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.on_sheets import META_TRAITS, ON_SHEETS, OnSheets

_COMBAT = r"combat|weapon"
ON_SHEETS |= {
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


_LIFELESS = ("Doesn't Breathe", "Immunity (Metabolic Hazards)")
_SOLID = (*_LIFELESS, "Injury Tolerance (Homogenous, No Blood)")
_FLUID = (*_LIFELESS, "Injury Tolerance (Diffuse)")
_MACHINE = (
    "Immunity (Metabolic Hazards)",
    "Injury Tolerance (No Blood, Unliving)",
    "Unhealing (Total)",
)
# Recalled from B262-263. A meta-trait whose parts have no level or source has them in `includes`.
META_TRAITS |= {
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
