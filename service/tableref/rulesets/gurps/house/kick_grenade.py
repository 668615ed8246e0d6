"""The house rule for kicking a grenade away."""

from dataclasses import replace
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.model import Bonus, CombatantId, Flag, Whole
from tableref.core.record import Outcome, record
from tableref.core.rules import Example
from tableref.core.tally import Line
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.critical_misses import MISHAP_ROLLS, critical_miss
from tableref.rulesets.gurps.harm.wound import DAMAGE, KNOCKBACK, knockback_yards
from tableref.rulesets.gurps.measures import SIZE
from tableref.rulesets.gurps.melee.means import KICK
from tableref.rulesets.gurps.postures import POSTURE, POSTURES, fall_down
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.skills import (
    Ability,
    attribute,
    best_score,
    dx_or,
    known_skills,
    score_for,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.strength import muscle
from tableref.rulesets.gurps.success import (
    Result,
    Verdict,
    judge,
    require_a_chance,
    success_alone,
    success_roll,
)
from tableref.rulesets.gurps.turns.attacking import (
    RAPID_STRIKE,
    Commitment,
    Maneuvering,
    commit,
    require_an_attack,
)
from tableref.rulesets.gurps.turns.maneuvers import TERMS

_EXAMPLE = {
    "combatants": [{"id": "ann", "st": 14, "skills": [{"name": "Kicking", "level": 12}]}],
    "action": {"actor": "ann"},
}

KICK_GRENADE = GURPS.house(
    "house.kick-grenade",
    Text("Kicking a grenade away", "Отбрасывание гранаты ногой"),
    Example("kick-grenade", _EXAMPLE),
)
GRENADE_HP = GURPS.assumed(
    "gurps.grenade-hp", Text("A grenade's HP", "ЕЖ гранаты"), setting="grenade_hp"
)

KICKING = RollKind("attack", Text("Kick", "Удар ногой"), KICK_GRENADE, under=True)
FOOTING = RollKind("footing", Text("Staying up", "Попытка устоять"), KICK_GRENADE, under=True)

TELEGRAPHIC = 4
_TO_HIT = {
    Maneuver.ALL_OUT_ATTACK_DETERMINED: 4,
    Maneuver.COMMITTED_ATTACK_DETERMINED: 2,
    Maneuver.MOVE_AND_ATTACK: -4,
}


@record
class KickGrenadeOutcome(Outcome):
    """How far a grenade was kicked."""

    attack: Result
    """How the kick came out."""
    hit: bool
    """Whether it connected."""
    yards: int
    """How far the grenade flies."""

    odds_over = ("hit", "yards")


@GURPS.action(
    "kick-grenade",
    KICK_GRENADE.title,
    timing=Timing.OWN_TURN,
    rolls=[KICKING, DAMAGE, FOOTING, *MISHAP_ROLLS],
    example=_EXAMPLE,
)
class KickGrenade(Action, Maneuvering):
    """Kick a grenade away: a melee attack at Kicking, whose damage sends it flying by knockback.
    After a miss the kicker rolls to stay up."""

    actor: CombatantId
    """Who kicks."""
    telegraphic: Flag = True
    """Whether it is a Telegraphic Attack, at +4."""
    sm: Bonus = -7
    """The grenade's Size Modifier."""
    hp: Annotated[int, Whole(1, 1000)] | None = None
    """The grenade's HP. Without it, the setting `grenadeHp`."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if not play.book.has(KICK_GRENADE):
            raise Illegal(KICK_GRENADE, _NOT_IN_PLAY, "action")
        require_an_attack(play, actor, Deed.MELEE)

    def resolve(self, play: Play) -> KickGrenadeOutcome:
        terms = commit(play, self.actor, self, Deed.MELEE, using=KICK)
        who = play[self.actor]
        score = score_for(play, KICKING, who, _kicking(who), self._lines(who, terms))
        require_a_chance(score)
        verdict = success_roll(play, score, success_alone, self._judge)
        if verdict.succeeded:
            yards = self._flight(play, who, terms.maneuver)
            return KickGrenadeOutcome(attack=verdict.result, hit=True, yards=yards)
        play.afterwards(_stagger, play, who.id, verdict)
        return KickGrenadeOutcome(attack=verdict.result, hit=False, yards=0)

    def summary(self, play: Play, outcome: KickGrenadeOutcome) -> Words:
        return (_KICKS if outcome.hit else _MISSES)(name=play[self.actor].name, yards=outcome.yards)

    def _lines(self, who: Combatant, terms: Commitment) -> list[Line]:
        rule = TERMS[terms.maneuver].rule
        lines = [
            Line(SIZE, self.sm),
            Line(KICK_GRENADE, TELEGRAPHIC * self.telegraphic, _TELEGRAPHIC),
            Line(POSTURE, POSTURES[who.posture].melee),
            Line(rule, _TO_HIT.get(terms.maneuver, 0)),
            Line(RAPID_STRIKE, -6 * terms.rapid_strike),
            *terms.lines(),
        ]
        cap = [Line(rule, 9, cap=9)] if terms.maneuver is Maneuver.MOVE_AND_ATTACK else []
        return [line for line in lines if line.value] + cap

    def _judge(self, skill: int, rolled: int) -> Verdict:
        """A Telegraphic Attack's bonus does not make a critical hit any likelier."""
        verdict = judge(skill, rolled)
        if verdict.result is not Result.CRITICAL_SUCCESS or not self.telegraphic:
            return verdict
        return verdict._replace(result=judge(skill - TELEGRAPHIC, rolled).result)

    def _flight(self, play: Play, who: Combatant, maneuver: Maneuver) -> int:
        dice = muscle(play.book, who.st).thrust
        by_maneuver = {
            Maneuver.ALL_OUT_ATTACK_STRONG: max(2, dice.count),
            Maneuver.COMMITTED_ATTACK_STRONG: max(1, dice.count // 2),
            Maneuver.DEFENSIVE_ATTACK: -max(2, dice.count),
        }
        lines = [
            Line(TERMS[maneuver].rule, by_maneuver.get(maneuver, 0)),
            Line(KICK_GRENADE, _bonus_per_die(who) * dice.count, _TRAINING),
        ]
        score = play.tally(DAMAGE, who.id, lines=[line for line in lines if line.value])
        damage = max(0, play.roll(score, dice))
        hp = self.hp or play.settings.grenade_hp
        if self.hp is None:
            play.note(GRENADE_HP, _HAS_HP, hp=hp)
        yards = knockback_yards(damage, Combatant(id="grenade", st=0, hp=hp))
        play.note(KNOCKBACK, _FLIES, who.id, damage=damage, yards=yards)
        return yards


def _kicking(who: Combatant) -> Ability:
    """The technique, or its default of 2 under the best skill."""
    best = max(dx_or(who, "Brawling", "Karate"), key=lambda skill: skill.level)
    default = replace(best, level=best.level - 2, label=_BY_DEFAULT)
    return max([*known_skills(who, "Kicking"), default], key=lambda skill: skill.level)


def _bonus_per_die(who: Combatant) -> int:
    karate, brawling = who.skill("Karate"), who.skill("Brawling")
    if karate and karate.level >= who.dx:
        return min(2, 1 + karate.level - who.dx)
    return int(brawling is not None and brawling.level >= who.dx + 2)


def _stagger(play: Play, id: str, verdict: Verdict) -> None:
    who = play[id]
    if verdict.result is Result.CRITICAL_FAILURE:
        critical_miss(play, id, KICK)
        return
    abilities = [_kicking(who), attribute(who, Attribute.DX)]
    score = best_score(play, FOOTING, who, abilities, deliberate=False)
    if not success_roll(play, score, success_alone).succeeded:
        fall_down(play, id)


_NOT_IN_PLAY = Text(
    "These rules have no kicking of grenades.", "В этих правилах гранаты не пинают."
)
_TELEGRAPHIC = Text("Telegraphic Attack", "Предсказуемая атака")
_TRAINING = Text("Karate or Brawling", "Карате или Драка")
_BY_DEFAULT = Text("Kicking, by default", "Удар ногой по умолчанию")
_HAS_HP = Text("The grenade has {hp} HP.", "У гранаты {hp} ЕЖ.")
_FLIES = Text(
    "{damage} damage sends it {yards:yard|yards}.",
    "Повреждения {damage} отбрасывают её на {yards:ярд|ярда|ярдов}.",
)
_KICKS = Text(
    "{name} kicks the grenade {yards:yard|yards} away.",
    "{name} отбрасывает гранату на {yards:ярд|ярда|ярдов}.",
)
_MISSES = Text("{name} kicks at the grenade and misses.", "{name} не попадает по гранате.")
