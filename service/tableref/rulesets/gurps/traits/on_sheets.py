"""What an import must know of the few traits that their names, levels and sources do not tell."""

from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.on_sheets import BARE_FORMS, META_TRAITS, ON_SHEETS, OnSheets

_COMBAT = r"combat|weapon"
_OTHER_POWERS = r"psi|\b(?:chi|ki|super|esp|force|ци)\b|biolog|telepath|psychokin|пси"
_SWITCHED_OFF = (("Switchable", "visible"), ("Переключаемая", "visible"))
ON_SHEETS |= {
    "affect-substantial": OnSheets(beside=True),
    "arm-st": OnSheets(is_st=True, in_arms=True),
    "bad-grip": OnSheets(skills=rf"{_COMBAT}|climbing"),
    "blindness": OnSheets(skills=_COMBAT, usual_in_skills=-6),
    "damage-reduction": OnSheets(usual_level=2, limited_to_sources=True),
    "doesnt-breathe-oxygen-storage": OnSheets(unit=25),
    "energy-reserve": OnSheets(named_freely=True, not_for=_OTHER_POWERS),
    "enhanced-parry": OnSheets(named_freely=True),
    "extra-arm": OnSheets(beyond=2),
    "extra-flexible-arms": OnSheets(beside=True),
    "extra-legs": OnSheets(usual_level=4),
    "higher-purpose": OnSheets(named_freely=True),
    "hooves": OnSheets(dr_at=PartKind.FOOT),
    "horizontal": OnSheets(of_beasts=True),
    "insubstantiality": OnSheets(starts_with=(("Usually On", "insubstantial"),)),
    "invisibility": OnSheets(skills="stealth", starts_with=_SWITCHED_OFF),
    "invisibility-with-gear": OnSheets(skills="stealth", starts_with=_SWITCHED_OFF),
    "lifting-st": OnSheets(is_st=True),
    "magery": OnSheets(at_level_zero="magery-0"),
    "nictitating-membrane": OnSheets(dr_at=PartKind.EYE),
    "no-fine-manipulators": OnSheets(of_beasts=True),
    "power-investiture": OnSheets(named_freely=True),
    "regeneration-heads-only": OnSheets(beside=True),
    "resistant": OnSheets(usual_level=3),
    "silence": OnSheets(skills="stealth"),
    "striker": OnSheets(named_freely=True),
    "striking-st": OnSheets(is_st=True),
    "supernatural-durability": OnSheets(told_in_notes=True),
    "terror": OnSheets(first_level=1, named_freely=True),
    # Dungeon Fantasy prices the total form as two levels.
    "unkillable": OnSheets(levels_of_forms=(("total", 2), ("полная", 2))),
    "vibration-sense": OnSheets(also_gives=(("Universal", "vibration-sense-water"),)),
    "vibration-sense-water": OnSheets(also_gives=(("Universal", "vibration-sense"),)),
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
    **{
        f"weakness-per-{time}": OnSheets(about_sources=True)
        for time in ("minute", "5-minutes", "30-minutes")
    },
}
# The prices are recalled from B123-161. Brittle and Explosive cost the same, and Bad Sight at -10
# is corrected by glasses.
BARE_FORMS |= {
    "Bad Sight": {-25: "Nearsighted", 0: "Nearsighted"},
    "Fragile": {-5: "Combustible", -10: "Flammable", -15: "Brittle", -50: "Unnatural"},
    "Lame": {-10: "Crippled Legs", -20: "Missing Legs", -30: "Legless"},
    "Unhealing": {-20: "Partial"},
    "Weakness": {None: "1d per minute"},
    "Слабость": {None: "1d в минуту"},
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
