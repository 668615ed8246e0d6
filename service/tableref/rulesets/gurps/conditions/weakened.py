"""Attribute penalties and blindness, as afflictions and symptoms give them."""

from tableref.core.effect_limits import ANY_LEVEL
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import EYE_DAMAGE_TAG
from tableref.rulesets.gurps.basics.penalties import lowers
from tableref.rulesets.gurps.basics.special_st import striking_st
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.conditions.declaring import condition
from tableref.rulesets.gurps.harm.courses import Course
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute

_AND_SKILLS = Text(
    "Lowers the attribute and its skills by the level, but no defense or resistance roll.",
    "Снижает на свой уровень атрибут и зависящие навыки, но не защиту и не сопротивление.",
)


def _penalty(name: Attribute, does: Text = _AND_SKILLS) -> EffectKind:
    title = Text(f"{name} penalty", f"Штраф к {name}")
    lowered = lowers(name, each_level=1)
    id = f"{name.lower()}-penalty"
    return condition(id, title, "B421", *lowered, on_sheets=False, levels=ANY_LEVEL, does=does)


ST_PENALTY = _penalty(
    Attribute.ST,
    Text(
        "Lowers ST rolls and `thr` and `sw` damage by the level, but not HP.",
        "Снижает на свой уровень ST для бросков и повреждений `thr` и `sw`, но не HP.",
    ),
)
DX_PENALTY = _penalty(Attribute.DX)
IQ_PENALTY = _penalty(Attribute.IQ)
HT_PENALTY = _penalty(Attribute.HT)


@striking_st.changed_by(ST_PENALTY, priority=95)
def weaker(who: Combatant, level: int, book: int) -> int:
    return max(min(book, 1), book - level)


BLINDED = condition(
    "blinded",
    Text("Blinded", "Ослепление"),
    "B124",
    course=Course(spares=lambda who: who.lacks(PartKind.EYE), resist_tags=(EYE_DAMAGE_TAG,)),
    on_sheets=False,
    does=Text("Sees nothing, and is not used to it.", "Ничего не видит и не привык к этому."),
)


@can_see.changed_by(BLINDED, priority=95)
def sees_nothing(who: Combatant, level: int, book: bool) -> bool:
    return False
