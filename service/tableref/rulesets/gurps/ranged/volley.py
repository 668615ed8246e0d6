"""A shot from the attack roll to its wounds."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from tableref.core.custom.situation import kept_situation
from tableref.core.dice import Dice
from tableref.core.keys import RollKind
from tableref.core.play import Series
from tableref.core.tally import Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.strength import with_muscle
from tableref.rulesets.gurps.basics.success import (
    Judge,
    Result,
    Verdict,
    judge_under,
    missed_by_one,
    only_a_wide_miss,
    success_roll,
)
from tableref.rulesets.gurps.basics.tags import RANGED_TAG
from tableref.rulesets.gurps.basics.weapons import weapon_damage
from tableref.rulesets.gurps.defenses.defend import defend
from tableref.rulesets.gurps.defenses.threat import Danger, Facing, Threat
from tableref.rulesets.gurps.harm.critical_hits import CRITICAL_HIT
from tableref.rulesets.gurps.harm.hit import Hit
from tableref.rulesets.gurps.harm.locations import LOCATIONS, NEAR_THE_TORSO, trunk
from tableref.rulesets.gurps.harm.rider_odds import Landed, roll_landed
from tableref.rulesets.gurps.ranged.ammunition import (
    RATED_ST,
    SHOT_LOAD,
    clump,
    half_damage_range,
    recoil,
)
from tableref.rulesets.gurps.ranged.malfunctions import (
    cut_short,
    gets_away,
    malf_of,
    roll_malfunction,
)
from tableref.rulesets.gurps.ranged.projectiles import as_it_flies
from tableref.rulesets.gurps.ranged.rapid_fire import RAPID_FIRE, hits_scored
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ranged.thrown import scatter_yards
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import ArmorSide
from tableref.rulesets.gurps.state.body import RANDOM
from tableref.rulesets.gurps.state.weapon import Malfunction

RANGED = GURPS.rule("gurps.ranged-attack", Text("Ranged attack", "Дистанционная атака"), "B372")
WIDE_MISS = GURPS.rule(
    "gurps.ranged-wide-miss",
    Text("A ranged miss by 10 is not critical", "Промах на 10 при стрельбе не критический"),
    "B382",
    verified=False,
)
NO_ROLL = GURPS.rule(
    "gurps.no-attack-roll",
    Text("An attack with no roll", "Атака без броска"),
    "B102",
    verified=False,
)
DODGING_A_BURST = GURPS.rule(
    "gurps.dodge-burst", Text("Dodging a burst", "Уклонение от очереди"), "B375"
)
CRITICAL_BURST = GURPS.assumed(
    "gurps.critical-burst",
    Text(
        "A burst's critical hit applies to its first round",
        "Критическое попадание очереди относится к первой пуле",
    ),
    setting="dodge_rest_of_critical_burst",
)

ATTACK = RollKind("attack", Text("Attack", "Атака"), RANGED, under=True, tags=(RANGED_TAG,))


class Aimed(NamedTuple):
    """What the attack roll means."""

    result: Result
    hits: int
    strayed_to_torso: bool = False
    wrong_way: bool = False
    """Nothing flies toward the target at all."""
    margin: int = 0
    """Except for a cone or area, odds do not tell one margin from another."""
    malfunction: Malfunction | None = None


class Defended(NamedTuple):
    defense: str | None = None
    dodged: int = 0
    stopped: bool = False
    """What it avoided was blocked or parried, and so flies no farther."""
    margin: int = 0
    """Only for what comes afterwards, as in `Aimed`."""


def pull_trigger(
    play: Play, shot: Shot, score: Score, matters: Callable[[Verdict], Hashable]
) -> tuple[Verdict, Malfunction | None]:
    """The attack roll, and any malfunction, which takes the place of a critical miss."""
    if shot.weapon.needs_no_roll:
        play.note(NO_ROLL, _ON_TARGET)
        return Verdict(Result.SUCCESS, 0, 0), None
    malf = malf_of(shot)

    def judged(judge: Judge, skill: int, rolled: int) -> Verdict:
        verdict = judge(skill, rolled)
        if verdict.result is Result.CRITICAL_FAILURE and (
            rolled >= malf or only_a_wide_miss(play.book, verdict)
        ):
            return verdict._replace(result=Result.FAILURE)
        return verdict

    verdict = success_roll(play, score, lambda v: (matters(v), v.rolled >= malf), adjusted=judged)
    if verdict.rolled >= malf:
        return verdict, roll_malfunction(play, shot)
    if verdict.result is Result.FAILURE and (
        judge_under(play.book)(score.total, verdict.rolled).result is not Result.FAILURE
    ):
        play.note(WIDE_MISS, _NOT_CRITICAL)
    return verdict, None


def roll_attack(play: Play, shot: Shot, score: Score) -> Aimed:
    verdict, malfunction = pull_trigger(play, shot, score, lambda verdict: _aimed(shot, verdict))
    if not malfunction:
        aimed = _aimed(shot, verdict)
    elif gets_away(malfunction):
        shot = cut_short(shot, malfunction)
        aimed = _aimed(shot, verdict)._replace(malfunction=malfunction)
    else:
        return Aimed(verdict.result, 0, wrong_way=True, malfunction=malfunction)
    if aimed.strayed_to_torso:
        play.note(LOCATIONS, _MISS_BY_ONE)
    elif aimed.hits and shot.projectiles > 1:
        blanks = {"margin": verdict.margin_of_success, "rcl": recoil(shot.weapon)}
        play.note(
            RAPID_FIRE, _HITS, shot.shooter.id, hits=aimed.hits, shots=shot.projectiles, **blanks
        )
    return aimed if aimed.hits else aimed._replace(margin=verdict.margin)


def roll_dodge(play: Play, shot: Shot, aimed: Aimed) -> Defended:
    open_to_dodge = aimed.hits
    if aimed.result is Result.CRITICAL_SUCCESS:
        open_to_dodge = aimed.hits - 1 if play.settings.dodge_rest_of_critical_burst else 0
        if aimed.hits > 1:
            play.note(CRITICAL_BURST, _REST_DODGEABLE if open_to_dodge else _REST_ORDINARY)
        else:
            play.note(CRITICAL_HIT, _NO_DEFENSE)
    if not open_to_dodge:
        return Defended()

    def dodged(verdict: Verdict) -> int:
        if verdict.result is Result.CRITICAL_SUCCESS:
            return open_to_dodge
        return min(open_to_dodge, 1 + verdict.margin) if verdict.succeeded else 0

    given = shot.given
    # A gun cannot be knocked aside once its rounds are on their way, or one has hit.
    too_late = shot.incidental or aimed.result is Result.CRITICAL_SUCCESS
    threat = Threat(
        shot.target,
        given.facing,
        given.unaware,
        given.attacker_unseen,
        given.laser_seen,
        _danger(shot),
        shot.shooter.id,
        shot.weapon if shot.thrown else None,
        shot.defense_lines,
        yards=0 if shot.close_combat else hexes(given.distance),
        gun=None if shot.thrown or too_late else shot.weapon,
        attack=shot,
        source=shot.weapon,
    )
    made = defend(play, threat, dodged)
    if made is None:
        return Defended()
    avoided = dodged(made.verdict)
    if made.by_a_spell:  # It turns one missile aside, which flies on.
        return Defended(made.id, min(1, avoided), margin=made.verdict.margin)
    if avoided and not made.dodged:
        turned_aside = made.parried and not shot.thrown
        if turned_aside and aimed.hits > 1:
            play.note(RANGED, _TURNED_ASIDE, shot.target.id)
        return Defended(made.id, aimed.hits if turned_aside else 1, stopped=True)
    if avoided and aimed.hits > 1:
        play.note(DODGING_A_BURST, _DODGED, shot.target.id, dodged=avoided, hits=aimed.hits)
    return Defended(made.id, avoided, margin=made.verdict.margin)


def _danger(shot: Shot) -> Danger:
    if shot.thrown:
        return Danger.THROWN
    return Danger.MISSILE if shot.weapon.shoots_slowly else Danger.SHOT


def roll_wounds(play: Play, shot: Shot, aimed: Aimed, landed: int) -> Landed:
    if not landed:
        return Landed(Series(), afflicted=False)
    hit = hit_of(play, shot, strayed=aimed.strayed_to_torso)
    return roll_landed(play, landed, hit, critical=aimed.result is Result.CRITICAL_SUCCESS)


def rounds_landed(play: Play, shot: Shot, aimed: Aimed, landed: int) -> list[Hit]:
    """Each hit, not yet rolled. Only the first may be critical."""
    if not landed:
        return []
    hit = hit_of(play, shot, strayed=aimed.strayed_to_torso)
    return [replace(hit, critical=aimed.result is Result.CRITICAL_SUCCESS), *[hit] * (landed - 1)]


def _aimed(shot: Shot, verdict: Verdict) -> Aimed:
    if verdict.succeeded:
        hits = hits_scored(shot.projectiles, recoil(shot.weapon), verdict.margin_of_success)
        return Aimed(verdict.result, min(hits, shot.most_hits or hits))
    if shot.weapon.area:  # How far it scatters decides who is still in it.
        return Aimed(verdict.result, 0, margin=-scatter_yards(shot.yards, verdict.margin))
    near = missed_by_one(shot.book, verdict)
    if near and shot.part and shot.part.kind in NEAR_THE_TORSO:
        return Aimed(verdict.result, 1, strayed_to_torso=True)
    return Aimed(verdict.result, 0)


def hit_of(play: Play, shot: Shot, *, strayed: bool = False) -> Hit:
    """One that has `strayed` missed its location by 1, and strikes the torso."""
    shooter, weapon = shot.shooter, shot.weapon
    damage = with_muscle(play, weapon_damage(play, shooter, weapon), shot.driving_st)
    if shot.driving_st != shooter.st and weapon.damage and weapon.damage.muscle:
        play.note(RATED_ST, _OWN_ST, shooter.id, weapon=weapon.name, st=shot.driving_st)
    if times := clump(shooter, weapon, shot.yards):
        damage = replace(damage, dice=_clumped(damage.dice, times))
        play.note(SHOT_LOAD, _CLUMPED, times=times)
    part = trunk(shot.target) if strayed else shot.part
    half = half_damage_range(shooter, weapon)
    return Hit(
        shot.spell.meets(play, shot.target) if shot.spell else shot.target,
        as_it_flies(damage, weapon, shot.target),
        part.id if part else RANDOM,
        shooter.id,
        halved=half is not None and shot.yards >= half,
        chink=shot.given.chinks and not strayed,
        from_behind=shot.given.facing is Facing.REAR,
        out_of_sight=shot.out_of_sight,
        dr_multiplier=times or 1,
        follow_up=weapon.follow_up and with_muscle(play, weapon.follow_up, shot.driving_st),
        cover=shot.given.cover,
        riders=weapon.riders,
        side=ArmorSide.TOP if shot.given.from_above else ArmorSide(shot.given.facing.value),
        situation=kept_situation(play.book, shot),
    )


def _clumped(dice: Dice, times: int) -> Dice:
    return replace(dice, count=dice.count * times, adds=dice.adds * times)


_NOT_CRITICAL = Text(
    "A ranged attack that misses by 10 is an ordinary miss.",
    "Промах на 10 при стрельбе — обычный промах.",
).about("actor")
_ON_TARGET = Text("The attack is on target with no roll.", "Атака идёт в цель без броска.")
_MISS_BY_ONE = Text("A miss by 1 hits the torso.", "Промах на 1 — попадание в торс.").about("actor")
_HITS = (
    Text(
        "Margin {margin} with Rcl {rcl}: {hits} of {shots} on target.",
        "Степень успеха {margin}, Отдача {rcl}. Выстрелов, идущих в цель: {hits} из {shots}.",
    )
    .about("name", "margin", "rcl")
    .in_plain_sight("hits", "shots")
)
_DODGED = Text(
    "{name} dodges {dodged} of {hits}.", "{name} уклоняется от попаданий: {dodged} из {hits}."
).in_plain_sight("dodged", "hits")
_TURNED_ASIDE = Text(
    "{name} knocks the weapon aside, so the whole burst misses.",
    "{name} отводит оружие в сторону, и вся очередь уходит мимо.",
)
_NO_DEFENSE = Text(
    "A critical hit allows no defense.", "От критического попадания нет защиты."
).in_plain_sight()
_REST_ORDINARY = Text(
    "A critical hit allows no defense. Only its first round rolls on the table.",
    "От критического попадания нет защиты. Бросок по таблице делается только для первой пули.",
).in_plain_sight()
_REST_DODGEABLE = Text(
    "Only the first round is a critical hit; the others can be dodged.",
    "Критическое попадание — только первая пуля; от остальных можно уклониться.",
).in_plain_sight()
_OWN_ST = Text(
    '"{weapon}" does damage by its own ST of {st}.',
    "Повреждения оружия «{weapon}» считаются по его собственной ST {st}.",
).about("name", "st")
_CLUMPED = Text(
    "This close, each shell's pellets strike as one: damage and DR are multiplied by {times}.",
    "Так близко дробь бьёт кучно: повреждения и DR умножаются на {times}.",
)
