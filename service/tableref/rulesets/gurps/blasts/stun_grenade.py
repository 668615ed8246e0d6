"""Stun grenades."""

from dataclasses import dataclass
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.keys import RollKind
from tableref.core.model import Whole, at_most
from tableref.core.play import Series
from tableref.core.record import Outcome, Public, record
from tableref.core.tally import NamedModifier, Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.body_tags import EYE_DAMAGE_TAG
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.blasts.evading import EVASION_QUESTIONS, EVASION_ROLLS, evade
from tableref.rulesets.gurps.blasts.exposure import MOST_EXPOSED, Bystander
from tableref.rulesets.gurps.blasts.fuses import Detonating, set_off
from tableref.rulesets.gurps.harm.knockdown import STUNNED
from tableref.rulesets.gurps.harm.victims import require_each_once
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import can_be_stunned
from tableref.rulesets.gurps.state.traits import Attribute

STUN_GRENADE = GURPS.rule(
    "gurps.stun-grenade", Text("Stun grenade", "Светошумовая граната"), "B277"
)

FLASH_AND_BANG = GURPS.tag(
    "stun-grenade", Text("Resisting a stun grenade", "Сопротивление светошумовой гранате")
)
RESIST = RollKind(
    "resist",
    Text("Resistance", "Сопротивление"),
    STUN_GRENADE,
    under=True,
    shared=True,
    tags=(FLASH_AND_BANG,),
)


@dataclass(frozen=True, slots=True)
class Flashed:
    who: Combatant
    penalty: int
    dodged: bool


STRENGTH = NamedModifier(STUN_GRENADE, shows_zero=True)
RESISTING = Tally[Flashed]()


@record
class StunGrenadeOutcome(Outcome):
    """What a stun grenade did."""

    stunned: list[str]
    """The ids of those whom it stunned."""
    count: Public[int]
    """How many they are.
    ru: Число | Сколько целей оглушено."""

    odds_over = ("count",)


@GURPS.action(
    "stun-grenade",
    STUN_GRENADE.title,
    timing=Timing.GM_ONLY,
    rolls=[EVASION_ROLLS, RESIST],
    questions=[EVASION_QUESTIONS],
    example={
        "combatants": [{"id": "bob"}, {"id": "cid", "traits": [{"name": "PROTECTED_HEARING"}]}],
        "action": {"targets": [{"target": "bob", "distance": 2}, {"target": "cid", "distance": 6}]},
    },
)
class StunGrenade(Action, Detonating):
    """Set off a stun grenade. Everyone in its radius rolls HT or is stunned, and recovers at the
    same penalty.
    ru: Все в радиусе действия бросают HT, чтобы избежать оглушения, и приходят в себя с тем же
    штрафом."""

    targets: Annotated[tuple[Bystander, ...], at_most(MOST_EXPOSED, at_least=1)]
    """Everyone near it.
    ru: Цели | Все, кто рядом."""
    radius: Yards = Yards.parse(10)
    """How far it reaches.
    ru: Радиус | Как далеко действует граната."""
    penalty: Annotated[int, Whole(0, 100)] = 5
    """The penalty to resist it, as a positive number.
    ru: Штраф | Штраф к сопротивлению, положительным числом."""

    def resolve(self, play: Play) -> StunGrenadeOutcome:
        require_each_once([one.target for one in self.targets], "action.targets")
        set_off(play, self.named_weapon(play), lambda weapon: weapon.explosive is None)
        results: Series[str | None] = Series()
        for one in self.targets:
            who, room = play[one.target], self.radius.yards - one.distance.yards
            if room < 0 or who.vehicle or who.helpless or not can_be_stunned(who):
                continue
            if senses_lacking(who) == (True, True):
                continue
            evasion = evade(play, one, flash=True)
            if evasion.yards <= room:
                flashed = Flashed(play[who.id], self.penalty, evasion.succeeded)
                results += play.each(1, _resist, flashed, bool)
        stunned = [id for id in results.items if id]
        for id in stunned:
            conditions = play[id].and_also(Condition.STUNNED)
            penalty = max(self.penalty, play[id].stun_penalty)
            play.emit(STUNNED, id, conditions=conditions, stun_penalty=penalty, aim=None)
        return StunGrenadeOutcome(stunned=stunned, count=results.total)

    def summary(self, play: Play, outcome: StunGrenadeOutcome) -> Words:
        names = [play[id].name for id in outcome.stunned]
        return _STUNS(names=names) if names else _STUNS_NOBODY


def senses_lacking(who: Combatant) -> tuple[bool, bool]:
    """Whether the flash is lost on them, and whether the bang is."""
    return not can_see(who) or who.lacks(PartKind.EYE), Condition.DEAFENED in who.conditions


def _resist(play: Play, flashed: Flashed) -> str | None:
    """The id of whoever fails."""
    who = flashed.who
    lines = STRENGTH.lines(play.book, who, -flashed.penalty) + RESISTING.lines(play.book, flashed)
    eyes = () if senses_lacking(who)[0] else (EYE_DAMAGE_TAG,)
    score = score_for(play, RESIST, who, attribute(who, Attribute.HT), lines, tags=eyes)
    return None if success_roll(play, score, success_alone).succeeded else who.id


_STUNS = Text("The grenade stuns {names}.", "Граната оглушает: {names}.")
_STUNS_NOBODY = Text("The grenade stuns nobody.", "Граната никого не оглушает.")
