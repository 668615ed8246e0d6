"""Parrying a heavy attack: what is too much for the arm, and what breaks the weapon."""

from fractions import Fraction

from tableref.core.dice import Dice
from tableref.core.keys import RollKind
from tableref.core.play import Bar
from tableref.core.telling import telling_of
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import grip, is_worn
from tableref.rulesets.gurps.basics.weapons import set_readiness
from tableref.rulesets.gurps.defenses.threat import Threat
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.melee_stats import Build
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

TOO_HEAVY = GURPS.rule(
    "gurps.too-heavy-to-parry", Text("Too heavy to parry", "Слишком тяжёлый удар"), "B376"
)
BREAKING = GURPS.rule(
    "gurps.parry-breakage",
    Text("A heavy blow breaks the weapon", "Поломка оружия при парировании"),
    "B376",
)
UNARMED_WEIGHT = GURPS.assumed(
    "gurps.unarmed-weight",
    Text("The weight of an unarmed attack", "Вес безоружной атаки"),
    setting="unarmed_st_per_pound",
)

BREAKAGE = RollKind("breakage", BREAKING.title, BREAKING, under=True, shared=True)

LEAST_RATIO = 3
CERTAIN = 6
QUALITY = {Build.CHEAP: 2, Build.ORDINARY: 0, Build.STURDY: -1, Build.VERY_FINE: -2}


def basic_lift(st: int) -> Fraction:
    """In pounds. From 10 up it is a whole number."""
    lift = Fraction(st * st, 5)
    return Fraction(round(lift)) if lift >= 10 else lift


def weight_of(play: Play, threat: Threat) -> Fraction | None:
    """What an attack weighs in pounds, if that is known."""
    if threat.slam or _is_unarmed(threat):
        if threat.attacker is None:
            return None
        share = 1 if threat.slam else play.settings.unarmed_st_per_pound
        return Fraction(play[threat.attacker].st, share)
    return _pounds(threat.weapon) if threat.weapon else None


def bar_by_weight(play: Play, threat: Threat, weapon: Weapon) -> Bar | None:
    weight = weight_of(play, threat)
    if weight is None:
        return None
    most = basic_lift(threat.defender.st) * max(1, len(grip(weapon)))
    return Bar(TOO_HEAVY, _OVER_LIFT(name=threat.defender.name)) if weight > most else None


def breaks_on(play: Play, threat: Threat, weapon: Weapon) -> int:
    """The highest roll of 1d that breaks a parrying weapon. Above 6 the parry cannot hold."""
    own = None if weapon.natural or is_worn(weapon) else _pounds(weapon)
    weight = own and weight_of(play, threat)
    if not own or not weight or weight < LEAST_RATIO * own:
        return 0
    risk = max(0, weight // own - 1 + QUALITY[weapon.build or Build.ORDINARY])
    return telling_of(risk, threat.attacker)


def breaks(play: Play, threat: Threat, weapon: Weapon, risk: int) -> bool:
    """Find out whether the weapon that has just parried breaks, and break it."""
    id = threat.defender.id
    if _is_unarmed(threat) and not threat.slam:
        play.note(UNARMED_WEIGHT, _BY_ST, share=play.settings.unarmed_st_per_pound)
    if risk > CERTAIN:
        play.note(BREAKING, _SWEPT_AWAY, weapon=weapon.name)
    else:
        score = play.tally(BREAKAGE, id, risk, _BREAKS_ON)
        if play.roll(score, Dice(1), lambda rolled: rolled <= score.total) > score.total:
            play.note(BREAKING, _HOLDS, weapon=weapon.name)
            return False
        play.note(BREAKING, _GIVES_WAY, weapon=weapon.name)
    set_readiness(play, id, weapon, Readiness.BROKEN)
    return True


def _is_unarmed(threat: Threat) -> bool:
    return bool(threat.weapon and (threat.weapon.natural or is_worn(threat.weapon)))


def _pounds(weapon: Weapon) -> Fraction | None:
    # By its decimals, so that 0.3 lb is exactly three times 0.1.
    return Fraction(str(weapon.weight)) if weapon.weight else None


_OVER_LIFT = Text(
    "The attack weighs more than {name} can parry: Basic Lift, or twice that with two hands.",
    "{name} не парирует удар тяжелее своего базового груза, а двуручным оружием — двойного.",
)
_BY_ST = Text(
    "An unarmed attack weighs a pound for each {share} ST.",
    "Безоружная атака весит фунт за каждые {share} ST.",
)
_BREAKS_ON = Text("Breaks on this or less", "Ломается при броске не выше")
_HOLDS = Text(
    '"{weapon}" stands the heavy blow.', "«{weapon}» выдерживает тяжёлый удар."
).in_plain_sight()
_GIVES_WAY = Text(
    '"{weapon}" stops the blow, but breaks.', "«{weapon}» отводит удар, но ломается."
).in_plain_sight()
_SWEPT_AWAY = Text(
    '"{weapon}" is far too light: it breaks, and the parry fails.',
    "«{weapon}» ломается и не отводит удара: он слишком тяжёл.",
).in_plain_sight()
