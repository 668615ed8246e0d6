"""What each skill can be rolled at by someone who has not learned it."""

from typing import NamedTuple

from tableref.rulesets.gurps.state.skill_names import covers
from tableref.rulesets.gurps.state.traits import Attribute

HIGHEST_DEFAULTING_ATTRIBUTE = 20


class Default(NamedTuple):
    source: Attribute | str
    """An attribute, or a skill that has been learned."""
    penalty: int


_FROM_ATTRIBUTES = {
    Default(Attribute.DX, -3): "Throwing",
    Default(Attribute.DX, -4): "Beam Weapons, Crossbow, Guns, Innate Attack, Knife, Shield,"
    " Thrown Weapon",
    Default(Attribute.DX, -5): "Axe/Mace, Boating, Bow, Broadsword, Climbing, Cloak, Driving,"
    " Force Sword, Mount, Polearm, Rapier, Riding, Saber, Shortsword, Spear, Staff, Stealth,"
    " Two-Handed Axe/Mace, Two-Handed Sword",
    Default(Attribute.DX, -6): "Acrobatics, Aerobatics, Escape, Pickpocket",
    Default(Attribute.IQ, -4): "Area Knowledge, Camouflage, Current Affairs, First Aid,"
    " Savoir-Faire",
    Default(Attribute.IQ, -5): "Acting, Animal Handling, Armoury, Boating, Connoisseur, Cooking,"
    " Driving, Electronics Operation, Fast-Talk, Interrogation, Leadership, Lockpicking, Merchant,"
    " Navigation (Land), Occultism, Public Speaking, Research, Shadowing, Stealth, Streetwise,"
    " Traps",
    Default(Attribute.IQ, -6): "Diagnosis, Diplomacy, History, Mimicry, Naturalist, Piloting,"
    " Strategy, Tactics",
    Default(Attribute.IQ, -7): "Thaumatology",
    Default(Attribute.HT, -3): "Sex Appeal",
    Default(Attribute.HT, -4): "Carousing, Singing, Swimming",
    Default(Attribute.HT, -5): "Hiking, Running",
    Default(Attribute.PER, -4): "Scrounging",
    Default(Attribute.PER, -5): "Observation, Search, Survival, Tracking",
    Default(Attribute.PER, -6): "Detect Lies",
    Default(Attribute.WILL, -5): "Intimidation",
}
_FROM_SKILLS = (
    ("Body Language", "Detect Lies", -4),
    ("Body Language", "Psychology", -4),
    ("Broadsword", "Shortsword", -2),
    ("Camouflage", "Survival", -2),
    ("Detect Lies", "Body Language", -4),
    ("Detect Lies", "Psychology", -4),
    ("First Aid", "Esoteric Medicine", 0),
    ("First Aid", "Physician", 0),
    ("First Aid", "Veterinary", -4),
    ("Intimidation", "Acting", -3),
    ("Knife", "Shortsword", -3),
    ("Riding", "Animal Handling", -3),
    ("Shortsword", "Broadsword", -2),
    ("Spear", "Staff", -2),
    ("Staff", "Spear", -2),
    ("Surgery", "First Aid", -12),
    ("Surgery", "Physician", -5),
    ("Surgery", "Veterinary", -5),
    ("Survival", "Naturalist", -3),
    ("Traps", "Lockpicking", -3),
)

DEFAULTS: tuple[tuple[str, Default], ...] = (
    *((name, default) for default, names in _FROM_ATTRIBUTES.items() for name in names.split(", ")),
    *((name, Default(source, penalty)) for name, source, penalty in _FROM_SKILLS),
)
DEFAULTING_SKILLS = sorted({name for name, _ in DEFAULTS})

DX_SERVES = ("Boxing", "Brawling", "Judo", "Jumping", "Karate", "Wrestling")
"""They have no default, but anyone can punch, grapple and jump at DX."""
NO_DEFAULT = ("Alchemy", "Fast-Draw", "Hidden Lore", *DX_SERVES)


def defaults_of(skill: str) -> list[Default]:
    """For a name in either language, with any specialty."""
    return [default for name, default in DEFAULTS if covers(name, skill)]
