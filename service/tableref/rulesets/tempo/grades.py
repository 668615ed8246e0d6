"""The grades of the factors that hinder the senses. The settings give their numbers."""

from enum import auto

from tableref.core.model import Choice


class Lighting(Choice):
    """The light on a target: normal, reduced (early dusk), partial (a bright moon), dim (ordinary
    moonlight) or almost none (starlight)."""

    NORMAL = auto()
    REDUCED = auto()
    PARTIAL = auto()
    DIM = auto()
    ALMOST_NONE = auto()


class Transparency(Choice):
    """How clear the air or water is: normal, reduced (haze), impaired (rain), low (a smoke
    screen) or very low (a blizzard)."""

    NORMAL = auto()
    REDUCED = auto()
    IMPAIRED = auto()
    LOW = auto()
    VERY_LOW = auto()


class Concealment(Choice):
    """How much of a target is out of sight: none, slight (in grass), partial (a limb shows),
    heavy (a head's worth shows) or almost total (the eyes show)."""

    NONE = auto()
    SLIGHT = auto()
    PARTIAL = auto()
    HEAVY = auto()
    ALMOST_TOTAL = auto()


class Distinctness(Choice):
    """How far a thing differs from its background, for any sense. Speech in a quiet place is
    normal."""

    GLARING = auto()
    STANDS_OUT = auto()
    NORMAL = auto()
    BLENDS_IN = auto()
    NEAR_IDENTICAL = auto()
    DROWNED_OUT = auto()
