"""A blow into close combat that misses, and may hit someone else in the hex."""

from dataclasses import replace
from typing import Annotated

from tableref.core.given_by import GmOnly
from tableref.core.model import CombatantId, at_most
from tableref.core.tally import Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.skills import Ability
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.defenses.defend import defend
from tableref.rulesets.gurps.defenses.threat import Danger, Facing, Threat
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.melee.attack import STRAY_BLOW, blow_score
from tableref.rulesets.gurps.melee.modifiers import INTO_CLOSE_COMBAT
from tableref.rulesets.gurps.melee.swing import MeleeDeclaration, Swing
from tableref.rulesets.gurps.ruleset import Play

STRAY_LIMIT = Tally[Swing]()


class FromOutside(MeleeDeclaration):
    """An attack that can be made from outside the target's hex."""

    bystanders: GmOnly[Annotated[tuple[CombatantId, ...], at_most(20)] | None] = None
    """Who else is in the target's hex. A blow from outside it is at -2, and may hit one of them.
    Without it, those who hold the target or are held by them.
    ru: Рядом с целью | Кто ещё в клетке цели. Удар извне получает −2 и может попасть в одного из
    них. По умолчанию те, кто держит цель или кого держит она."""


@STRAY_LIMIT.cap(INTO_CLOSE_COMBAT)
def at_most_nine(swing: Swing) -> int | None:
    return 9


def wrong_target(play: Play, swing: Swing, skill: Ability) -> Swing | None:
    """The same blow at the first bystander whom it gets through to. A parry or block ends it."""
    given = swing.given.but(facing=Facing.FRONT, deceptive=0, telegraphic=False)
    for id in swing.spacing.bystanders:
        part = trunk(play[id])
        stray = replace(swing, target=play[id], given=given, part=part, chink=False, at_weapon=None)
        label = _AT(name=stray.target.name)
        cap = [replace(line, label=label) for line in STRAY_LIMIT.lines(play.book, stray)]
        score = blow_score(play, STRAY_BLOW, stray, skill, cap)
        if score.total < 3 or not success_roll(play, score, success_alone).succeeded:
            continue
        threat = Threat(
            stray.target,
            attacker_unseen=stray.attacker_unseen,
            danger=Danger.MELEE,
            attacker=swing.attacker.id,
            weapon=swing.weapon,
            yards=swing.spacing.yards,
            attack=stray,
        )
        defended = defend(play, threat, success_alone)
        if defended is None or not defended.verdict.succeeded:
            return stray
        if not defended.dodged:
            break
    return None


def went_astray(play: Play, actor: str, struck: str) -> Words:
    """The summary of an attack that hit a bystander."""
    return _HITS_ANOTHER(name=play[actor].name, worst_condition=worst_condition(play[struck]))


_HITS_ANOTHER = Text(
    "{name} hits the wrong target; {worst_condition}.",
    "{name} попадает не в ту цель; {worst_condition}.",
)
_AT = Text("Wrong target: {name}", "Не та цель: {name}")
