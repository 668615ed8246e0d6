"""How far a player may state what an encounter tracks."""

from tableref.core.claims import Claim
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.settings import graded
from tableref.rulesets.tempo.state import Combatant, Condition


def real_scale(claim: Claim[Combatant]) -> Words | None:
    real = claim.target.scale if claim.target else 0
    return _LOOKS_LARGER if claim.value > real else None


def as_concealed(claim: Claim[Combatant]) -> Words | None:
    hiding, grades = claim.target and claim.target.hiding, claim.settings.concealment
    gains = hiding and graded(grades, claim.value) > graded(grades, hiding.concealment)
    return _HID_BETTER if gains else None


def as_distinct(claim: Claim[Combatant]) -> Words | None:
    hiding, grades = claim.target and claim.target.hiding, claim.settings.distinctness
    gains = hiding and graded(grades, claim.value) > graded(grades, hiding.distinctness)
    return _HID_BETTER if gains else None


def leaves_the_choice(claim: Claim[Combatant]) -> Words | None:
    """For a flag that takes one of the target's responses away."""
    return None if claim.target and claim.target.id in claim.own else _THEIR_CHOICE


def may_be_hidden(claim: Claim[Combatant]) -> Words | None:
    """Hiding is rolled once, so a bad roll made for a foe would bind them."""
    who = claim[claim.value]
    passive = who.ip is None or who.condition is not Condition.FIGHTING
    return None if passive or who.id in claim.own else _HIDES_ALONE(name=who.name)


_LOOKS_LARGER = Text(
    "A player cannot make a target look larger than it is. Leave this out, and its real scale"
    " counts.",
    "Игрок не может заявить, что цель выглядит крупнее, чем она есть. Уберите это поле, и будет"
    " учтён её настоящий масштаб.",
)
_HID_BETTER = Text(
    "The target is hidden better than that. Leave this out, and their own hiding counts.",
    "Цель спряталась лучше. Уберите это поле, и будет учтено, как она спряталась на самом деле.",
)
_THEIR_CHOICE = Text(
    "A player cannot take a response away from another's combatant. Leave this out, and whoever"
    " plays the target chooses.",
    "Игрок не может лишить чужого участника ответа. Уберите это поле: выберет тот, кто играет за"
    " цель.",
)
_HIDES_ALONE = Text(
    "{name} is in the fight, and hides on their own turn. Leave this out to hide yourself.",
    "{name} участвует в бою и прячется в свой ход. Чтобы спрятаться самому, уберите это поле.",
)
