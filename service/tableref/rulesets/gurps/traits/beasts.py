"""The traits that mark a beast, which has no clothes to catch fire."""

from tableref.rulesets.gurps.conditions.fire import nothing_to_catch, wears_clothes
from tableref.rulesets.gurps.traits.arms import NO_FINE_MANIPULATORS
from tableref.rulesets.gurps.traits.natural_weapons import HORIZONTAL

wears_clothes.changed_by(NO_FINE_MANIPULATORS, priority=19)(nothing_to_catch)
wears_clothes.changed_by(HORIZONTAL, priority=29)(nothing_to_catch)
