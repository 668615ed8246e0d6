"""A blow into close combat that misses, and may hit someone else in the hex."""

from dataclasses import replace

from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Ability
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.defenses.defend import defend
from tableref.rulesets.gurps.defenses.threat import Danger, Facing, Threat
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.melee.attack import STRAY_BLOW, blow_score
from tableref.rulesets.gurps.melee.modifiers import INTO_CLOSE_COMBAT, Swing
from tableref.rulesets.gurps.ruleset import Play

STRAY_LIMIT = Tally[Swing]()


@STRAY_LIMIT.cap(INTO_CLOSE_COMBAT)
def at_most_nine(swing: Swing) -> int | None:
    return 9


def wrong_target(play: Play, swing: Swing, skill: Ability) -> Swing | None:
    """The same blow at the first bystander whom it gets through to. A parry or block ends it."""
    given = swing.given.but(facing=Facing.FRONT, deceptive=0, telegraphic=False)
    for id in swing.spacing.bystanders:
        stray = replace(swing, target=play[id], given=given, part=trunk(play[id]), chink=False)
        label = _AT(name=stray.target.name)
        cap = [replace(line, label=label) for line in STRAY_LIMIT.lines(play.book, stray)]
        score = blow_score(play, STRAY_BLOW, stray, skill, cap)
        if score.total < 3 or not success_roll(play, score, success_alone).succeeded:
            continue
        threat = Threat(
            stray.target,
            attacker_unseen=given.attacker_unseen,
            danger=Danger.MELEE,
            attacker=swing.attacker.id,
            weapon=swing.weapon,
            yards=swing.spacing.yards,
        )
        defended = defend(play, threat, success_alone)
        if defended is None or not defended.verdict.succeeded:
            return stray
        if not defended.dodged:
            break
    return None


_AT = Text("Wrong target: {name}", "Не та цель: {name}")
