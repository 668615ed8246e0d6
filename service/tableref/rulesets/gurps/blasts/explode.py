"""Setting off an explosion."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.model import Flag, at_most
from tableref.core.record import Outcome, about, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.blasts.evading import EVASION_QUESTIONS, EVASION_ROLLS
from tableref.rulesets.gurps.blasts.explosion import (
    BLAST,
    EXPLOSION,
    FRAGMENTS,
    BlastVictim,
    detonate,
)
from tableref.rulesets.gurps.blasts.exposure import MOST_EXPOSED, Exposure, require_exposures
from tableref.rulesets.gurps.blasts.fuses import Detonating, set_off
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS
from tableref.rulesets.gurps.harm.victims import toll
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.riders import AttackRider


@record
class ExplodeOutcome(Outcome):
    """What an explosion did."""

    victims: list[BlastVictim]
    """What each target took, in the order given."""
    injury: Annotated[int, about("victims")]
    """The injury to all of them together.
    ru: Ранение | Ранения всех целей вместе."""

    odds_over = ("injury",)


@GURPS.action(
    "explode",
    EXPLOSION.title,
    timing=Timing.GM_ONLY,
    rolls=[EVASION_ROLLS, BLAST, FRAGMENTS, WOUND_ROLLS, AFTERMATH_ROLLS],
    questions=[EVASION_QUESTIONS],
    example={
        "combatants": [{"id": "bob"}, {"id": "cid", "posture": "LYING"}],
        "action": {
            "damage": "4d cr ex [2d]",
            "targets": [{"target": "bob", "distance": 2}, {"target": "cid", "distance": 9}],
        },
    },
)
class Explode(Action, Detonating):
    """Set off an explosion: each target may dive for cover, then takes the blast and fragments.
    ru: Взрыв: каждая цель может броситься в укрытие, затем получает повреждения от волны и
    осколков."""

    damage: Damage | None = None
    """Explosive damage, with any fragments in brackets: `4d cr ex [2d]`. Without it, that of
    `weapon`.
    ru: Повреждения | Повреждения взрыва, с осколками в скобках: `4d cr ex [2d]`. По умолчанию
    берутся у `weapon`."""
    targets: Annotated[tuple[Exposure, ...], at_most(MOST_EXPOSED, at_least=1)]
    """Everyone near it.
    ru: Цели | Все, кто рядом."""
    airburst: Flag = False
    """Whether it goes off overhead, so that a low posture is no help against fragments.
    ru: Воздушный подрыв | Взрыв над головой: низкое положение не спасает от осколков."""
    riders: Annotated[tuple[AttackRider, ...], at_most(10)] = ()
    """Afflictions, poisons and bindings that come with the blast. Without any, those of `weapon`.
    ru: Воздействия | Воздействия, яды и путы, которые несёт взрыв. По умолчанию берутся у
    `weapon`."""

    def resolve(self, play: Play) -> ExplodeOutcome:
        named = self.named_weapon(play)
        damage = self.damage or (named[1].explosive if named else None)
        if damage is None:
            why = _NO_WARHEAD(weapon=named[1].name) if named else _OF_WHAT
            raise Refusal(Code.MISSING_FIELD, why, field="action.damage", accepted=_WITH_EX)
        if damage.muscle or not damage.explodes:
            raise Invalid(_NO_EXPLOSIVE, "action.damage", _WITH_EX)
        require_exposures(play, self.targets, "action.targets", touching=True)
        set_off(play, named, lambda weapon: weapon.explosive == damage)
        riders = self.riders or (named[1].riders if named else ())
        victims, injury = detonate(
            play, damage, self.targets, airburst=self.airburst, riders=riders
        )
        return ExplodeOutcome(victims=victims, injury=injury)

    def summary(self, play: Play, outcome: ExplodeOutcome) -> Words:
        hurt = [victim.target for victim in outcome.victims]
        return _EXPLODES(hurt=hurt, injury=outcome.injury, toll=toll(play, outcome.victims))


_NO_EXPLOSIVE = Text("This damage does not explode.", "Это не повреждения от взрыва.")
_OF_WHAT = Text(
    "Give the damage, or name the weapon that goes off.",
    "Укажите повреждения или оружие, которое взрывается.",
)
_NO_WARHEAD = Text(
    '"{weapon}" has no explosive damage. Give some, or use stun-grenade.',
    "У оружия «{weapon}» нет повреждений от взрыва. Укажите их или вызовите stun-grenade.",
)
_WITH_EX = Text('dice with ex or [fragments], as in "4d cr ex [2d]"', "в виде «4d cr ex [2d]»")
_EXPLODES = Text(
    "The explosion does {injury} injury in all; {toll}.",
    "Общее ранение от взрыва: {injury}; {toll}.",
).about("hurt", "injury")
