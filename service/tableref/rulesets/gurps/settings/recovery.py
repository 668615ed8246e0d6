"""Defaults of ours for bleeding and recovery."""

from typing import Annotated

from tableref.core.model import Flag, Model, Whole

TechLevel = Annotated[int, Whole(0, 12)]


class RecoverySettings(Model):
    bleeding: Flag = False
    """Whether wounds bleed, by the optional rule of B420.
    ru: Кровотечение | Раны кровоточат по необязательному правилу B420."""
    medical_tl: TechLevel = 8
    """The tech level of First Aid and medical care, where neither the action nor the skill's name
    gives one.
    ru: TL медицины | Технологический уровень первой помощи и лечения, если он не указан ни в
    действии, ни в названии навыка."""
    suffocation_drains_unconscious: Flag = False
    """Whether lack of air goes on costing FP, and so HP, once its victim has passed out.
    ru: Удушье без сознания | Удушье отнимает FP, а с ними и HP, даже после потери сознания."""
    failed_surgery_kills: Flag = False
    """Whether a failed operation on a mortal wound kills, in place of allowing another at -2.
    ru: Провал операции смертелен | После провала операции при смертельной ране пациент погибает,
    а не получает новую попытку с −2."""
