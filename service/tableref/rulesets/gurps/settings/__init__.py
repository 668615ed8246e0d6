"""Defaults of ours, where the rules are silent or our sources disagree."""

from tableref.rulesets.gurps.settings.armor import ArmorSettings
from tableref.rulesets.gurps.settings.attacks import MeleeAttackSettings
from tableref.rulesets.gurps.settings.conditions import ConditionSettings
from tableref.rulesets.gurps.settings.fright import FrightSettings
from tableref.rulesets.gurps.settings.injury import InjurySettings
from tableref.rulesets.gurps.settings.magic import MagicSettings
from tableref.rulesets.gurps.settings.melee import MeleeSettings
from tableref.rulesets.gurps.settings.ranged import RangedSettings
from tableref.rulesets.gurps.settings.recovery import RecoverySettings
from tableref.rulesets.gurps.settings.social import SocialSettings


class Settings(
    MagicSettings,
    FrightSettings,
    RecoverySettings,
    ConditionSettings,
    ArmorSettings,
    InjurySettings,
    MeleeAttackSettings,
    SocialSettings,
    MeleeSettings,
    RangedSettings,
):
    """Values to use in place of the assumed defaults."""
