"""A ranged attack as part of a turn: its maneuver, Rapid Strike, and the turn's rate of fire."""

from dataclasses import dataclass
from typing import Annotated

from tableref.core.claims import Limit
from tableref.core.cut_short import CutShort
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import GivenBy
from tableref.core.hooks import quality
from tableref.core.notation import folded
from tableref.core.play import Bar
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.held_spell import as_a_spell
from tableref.rulesets.gurps.basics.skills import Ability, find_ability, specialties
from tableref.rulesets.gurps.basics.success import Result
from tableref.rulesets.gurps.ranged.ammunition import RATE_OF_FIRE
from tableref.rulesets.gurps.ranged.claims import is_quick_shot
from tableref.rulesets.gurps.ranged.legal_shot import line_up, skill_for
from tableref.rulesets.gurps.ranged.shot import Circumstances, Shot
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import read_skill_name
from tableref.rulesets.gurps.state.suppression import Fired
from tableref.rulesets.gurps.state.turn import MOST_ATTACKS, Deed
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import Maneuvering, commit
from tableref.rulesets.gurps.turns.maneuvers import MOVE_AND_ATTACK, WAIT

RANGED_RAPID_STRIKE = GURPS.rule(
    "gurps.ranged-rapid-strike", Text("Ranged Rapid Strike", "Быстрая стрельба"), "HT85"
)
QUICK_SHOT = GURPS.rule("gurps.quick-shot", Text("Quick-Shot", "Быстрый выстрел"), "HT252")

COUNTED = Fact(
    "rounds-counted",
    Text("{name} uses some of the turn's rate of fire.", "{name} тратит часть выстрелов хода."),
)

HASTE = -6


class Firing(Maneuvering):
    """The fields that place a ranged attack in a turn."""

    quick_shot: Annotated[
        SkillOrLevel | None, Limit(is_quick_shot, given_by=GivenBy.MODIFIERS_IF_A_LEVEL)
    ] = None
    """Quick-Shot for a Rapid Strike, by level or name. Without it, the actor's own, if any.
    ru: Быстрый выстрел | Quick-Shot для быстрого удара, уровнем или названием. По умолчанию техника
    действующего, если она есть."""


@dataclass(frozen=True, slots=True)
class Haste:
    """How far above its default the technique stands, and whether the weapon is thrown."""

    levels: int
    thrown: bool


HASTY_ATTACK = Tally[Haste]()


@HASTY_ATTACK.line(RANGED_RAPID_STRIKE)
def rapid_strike(haste: Haste) -> int | None:
    return HASTE


@HASTY_ATTACK.line(QUICK_SHOT)
def quick_shot(haste: Haste) -> int | None:
    return None if haste.thrown else bought_off(haste)


def bought_off(haste: Haste) -> int | None:
    return min(max(haste.levels, 0), -HASTE) or None


@quality
def bar_to_shot(shot: Shot) -> Bar | None:
    """Why an effect forbids its bearer this shot."""
    return None


def declare(
    play: Play,
    actor: str,
    firing: Firing,
    target: str | Combatant,
    weapon: Weapon,
    given: Circumstances,
    shots: int = 1,
    *,
    thrown: bool = False,
) -> Shot:
    """Spend one of the maneuver's attacks, and line up the shot on its terms."""
    held = weapon.spell and as_a_spell(play[actor], weapon.id)
    terms = commit(play, actor, firing, using=weapon)
    shooter = play[actor]
    if held and not as_a_spell(shooter, weapon.id):  # An injury as the turn began.
        raise CutShort(_SPELL_LOST(name=shooter.name), {Result: Result.FAILURE})
    if terms.zone:
        given = given.but(watching=terms.zone)
    second_half = terms.rapid_strike and shooter.turn.rapid_strikes == 2
    if not terms.may_aim or (second_half and shooter.turn.deeds[-2:-1] == (Deed.RANGED,)):
        if given.aim_seconds:
            rule = RANGED_RAPID_STRIKE if terms.may_aim else WAIT if terms.ran else MOVE_AND_ATTACK
            raise Illegal(rule, _NO_AIM, "action.aimSeconds", "0")
        given = given.but(aim_seconds=0)
    foe = play[target] if isinstance(target, str) else target
    shot = line_up(play, shooter, foe, weapon, given, shots, thrown=thrown)
    if shooter.borne and (bar := bar_to_shot(shot)):
        raise Illegal(bar.rule, bar.why, "action")
    lines = terms.ranged_lines(play.book, shooter, weapon)
    if terms.rapid_strike:
        lines += _haste(play, shot, firing.quick_shot)
    shot.lines = tuple(lines)
    shot.defense_lines += terms.against_defense
    if shooter.turn.attacks_left or shooter.turn.deeds.count(Deed.RANGED) > 1:
        _count_rounds(play, shooter, weapon, shots)
    return shot


def _haste(play: Play, shot: Shot, technique: SkillOrLevel | None) -> list[Line]:
    skill = skill_for(play, shot)
    if technique:
        level = find_ability(shot.shooter, technique, "action.quickShot").level
    else:
        level = _own_technique(shot.shooter, skill)
    return HASTY_ATTACK.lines(play.book, Haste(level - (skill.level + HASTE), shot.thrown))


def _own_technique(who: Combatant, skill: Ability) -> int:
    """A specialty serves the skill that it names, and any weapon whose skill is a number."""
    levels = [skill.level + HASTE]
    for known in specialties(who, "Quick-Shot"):
        specialty = read_skill_name(known.name or "").specialty or ""
        if skill.name is None or folded(specialty) in folded(skill.name):
            levels.append(known.level)
    return max(levels)


def _count_rounds(play: Play, shooter: Combatant, weapon: Weapon, shots: int) -> None:
    """All of a turn's attacks with one weapon share its rate of fire."""
    earlier = shooter.fired if shooter.turn.deeds.count(Deed.RANGED) > 1 else ()
    spent = sum(entry.rounds for entry in earlier if entry.weapon == weapon.id)
    left = (weapon.rof.shots if weapon.rof else 1) - spent
    if shots > left:
        why = _TOO_FAST(weapon=weapon.name)
        raise Illegal(RATE_OF_FIRE, why, "action.shots", _UP_TO(most=max(0, left)))
    now = (*earlier, Fired(weapon=weapon.id, rounds=shots))
    play.emit(COUNTED, shooter.id, fired=now[-MOST_ATTACKS:])


_SPELL_LOST = Text(
    "{name} loses the spell before it can be thrown.",
    "{name} теряет заклинание, не успев его метнуть.",
)
_NO_AIM = Text("This attack cannot be aimed.", "Эта атака не может быть прицельной.")
_TOO_FAST = Text(
    '"{weapon}" cannot fire so much in one turn.',
    "Оружие «{weapon}» не выстрелит столько за один ход.",
)
_UP_TO = Text("at most {most}", "не более {most}")
