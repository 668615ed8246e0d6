"""Quick-shooting a bow: drawing it and loosing the arrow in one attack."""

from dataclasses import replace

from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import score_for
from tableref.rulesets.gurps.basics.success import Result, require_a_chance, success_roll
from tableref.rulesets.gurps.basics.weapons import BOW_RELOAD, drop, is_a_bow, weapon_skill
from tableref.rulesets.gurps.ranged.attack import NOTHING_FLIES, follow_through, take_shot
from tableref.rulesets.gurps.ranged.legal_shot import score_of
from tableref.rulesets.gurps.ranged.outcome import ShootOutcome
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ranged.volley import ATTACK
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.reload import put_rounds_in, seconds_spent
from tableref.rulesets.gurps.turns.spare import require_spare

QUICK_SHOOTING = GURPS.rule(
    "gurps.quick-shooting", Text("Quick-shooting a bow", "Скоростная стрельба из лука"), "MA119"
)
SLOW_DRAW = GURPS.rule(
    "gurps.quick-shooting-failure",
    Text("Failing to draw a bow at once", "Неудачное натяжение лука"),
    "MA119",
    verified=False,
)

DRAW_BOW = RollKind(
    "draw-bow", Text("Drawing the bow at once", "Мгновенное натяжение"), QUICK_SHOOTING, under=True
)

PENALTY = -6

IN_HASTE = NamedModifier(QUICK_SHOOTING)


def as_if_drawn(play: Play, who: Combatant, bow: Weapon) -> Weapon:
    """Refuse all but an undrawn bow with an arrow to hand, and give it as it is about to be."""
    field = "action.quickShooting"
    if not is_a_bow(bow):
        raise Illegal(QUICK_SHOOTING, _NO_BOW(weapon=bow.name), field, "false")
    if bow.shots is None:
        return bow
    if bow.loaded:
        raise Illegal(QUICK_SHOOTING, _DRAWN(weapon=bow.name), field, "false")
    require_spare(who, bow)
    if seconds_spent(who, bow) < (bow.shots.reload or BOW_RELOAD) - 1:
        raise Illegal(QUICK_SHOOTING, _NO_ARROW(name=who.name), field, _ARROW_FIRST)
    return bow.but(loaded=1)


def draw_and_loose(play: Play, shot: Shot) -> ShootOutcome:
    who, bow = shot.shooter, shot.weapon
    lines = IN_HASTE.lines(play.book, who, PENALTY)
    shot = replace(shot, lines=(*shot.lines, *lines))
    score = score_for(play, DRAW_BOW, who, weapon_skill(play, who, bow), lines)
    require_a_chance(score)
    require_a_chance(score_of(play, ATTACK, shot))
    verdict = success_roll(
        play, score, lambda v: (v.succeeded, v.result is Result.CRITICAL_FAILURE)
    )
    if verdict.result is Result.CRITICAL_FAILURE:
        play.note(SLOW_DRAW, _FUMBLED, who.id)
        drop(play, who.id, bow.is_part_of)
    elif bow.shots:
        put_rounds_in(play, who.id, bow.but(loaded=0))
    if verdict.succeeded:
        return take_shot(play, shot)
    if verdict.result is Result.FAILURE:
        play.note(SLOW_DRAW, _TOO_SLOW, who.id)
    return follow_through(play, replace(shot, rounds=0, projectiles=0), NOTHING_FLIES)


_NO_BOW = Text('"{weapon}" is not a bow.', "Оружие «{weapon}» — не лук.")
_DRAWN = Text(
    '"{weapon}" is drawn already, and shoots at no penalty.',
    "Лук «{weapon}» уже натянут и стреляет без штрафа.",
)
_NO_ARROW = Text("{name} has no arrow in hand.", "{name}: стрела ещё не в руке.")
_ARROW_FIRST = Text(
    "first take one out, by reload or by fast-draw with the maneuver ATTACK",
    "сначала достаньте её: reload либо fast-draw с манёвром ATTACK",
)
_TOO_SLOW = Text(
    "{name} draws the bow, but too late to shoot.",
    "{name} натягивает лук, но выстрелить не успевает.",
)
_FUMBLED = Text("{name} fumbles the draw.", "{name} в спешке упускает лук из рук.")
