"""Both halves of a Ranged Rapid Strike in one action."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, GivenBy, OwnCombatant
from tableref.core.model import CombatantId, Id, Whole, at_most
from tableref.core.record import Outcome, about, record
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL
from tableref.rulesets.gurps.basics.success import Result, require_a_chance
from tableref.rulesets.gurps.basics.weapons import find_weapon
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.hit import Harm, Hit
from tableref.rulesets.gurps.harm.rider_odds import took_hold
from tableref.rulesets.gurps.harm.several_hits import roll_in_turn, wears
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.ranged.ammunition import require_rounds
from tableref.rulesets.gurps.ranged.attack import RANGED_QUESTIONS, RANGED_ROLLS, burst, take_shot
from tableref.rulesets.gurps.ranged.claims import is_quick_shot
from tableref.rulesets.gurps.ranged.declaring import (
    QUICK_SHOT,
    RANGED_RAPID_STRIKE,
    Firing,
    declare,
)
from tableref.rulesets.gurps.ranged.examples import RIFLE, two_attacks
from tableref.rulesets.gurps.ranged.legal_shot import at_field, score_of, weapon_to_fire
from tableref.rulesets.gurps.ranged.outcome import ShootOutcome, told, was_a_spell
from tableref.rulesets.gurps.ranged.shot import Circumstances, Shot
from tableref.rulesets.gurps.ranged.volley import ATTACK
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Malfunction
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.maneuvers import maneuver_in_hand


class HastyAttack(Circumstances):
    """One of the two attacks."""

    target: Anyone[CombatantId]
    """Who is attacked.
    ru: Цель | Кого атакуют."""
    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of the weapon. It may be left out if only one ranged weapon is ready.
    ru: Оружие | Id оружия. Можно опустить, если наготове только одно дистанционное."""
    shots: Anyone[Annotated[int, Whole(1, MOST_SHOTS)]] = 1
    """How many rounds to fire.
    ru: Выстрелы | Сколько выстрелов сделать."""


@record
class QuickShotOutcome(Outcome):
    """What two hasty attacks did."""

    attacks: list[ShootOutcome]
    """Each attack, in order. After a critical miss or a stoppage there is no second."""
    first_landed: bool
    """Whether the first got past the defense.
    ru: Первая цель поражена | Прошла ли первая атака через защиту."""
    second_landed: bool
    """Whether the second did.
    ru: Вторая цель поражена | Прошла ли вторая."""
    injury: Annotated[int, about("attacks")]
    """The injury from both.
    ru: Ранение | Ранение от обеих."""

    odds_over = ("first_landed", "second_landed", "injury")


@GURPS.action(
    "quick-shot",
    QUICK_SHOT.title,
    timing=Timing.OWN_TURN,
    rolls=RANGED_ROLLS,
    questions=RANGED_QUESTIONS,
    example=two_attacks([RIFLE | {"damage": "2d pi"}], quickShot=10),
)
class QuickShot(Action):
    """Make a Ranged Rapid Strike: split a weapon's shots between two attacks, or throw two ready
    weapons, each at -6 less what Quick-Shot buys off. Only the first attack can be aimed.
    ru: Две дистанционные атаки за ход, каждая с −6 без учёта техники. Прицельной может быть только
    первая."""

    actor: OwnCombatant[CombatantId]
    """Who attacks.
    ru: Кто действует | Кто атакует."""
    attacks: Anyone[Annotated[tuple[HastyAttack, ...], at_most(2, at_least=2)]]
    """The two attacks. They strike together, so the first one's wounds do not change the second,
    though what it wears off armor does.
    ru: Атаки | Две атаки. Они попадают разом, поэтому раны от первой не влияют на вторую,
    а износ брони влияет."""
    maneuver: Anyone[Maneuver | None] = None
    """The maneuver. Without it: the one that is held or under way, or else Attack.
    ru: Манёвр | По умолчанию отложенный или уже начатый манёвр, иначе атака."""
    quick_shot: Annotated[
        SkillOrLevel | None, Limit(is_quick_shot, given_by=GivenBy.MODIFIERS_IF_A_LEVEL)
    ] = None
    """Quick-Shot, by level or name. Without it, the actor's own for this weapon, if any.
    ru: Быстрый выстрел | Quick-Shot, уровнем или названием. По умолчанию техника действующего для
    этого оружия, если она есть."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.RANGED)
        if actor.turn.rapid_strikes == 1 and maneuver_in_hand(actor):
            raise Illegal(RANGED_RAPID_STRIKE, _HALF_DONE, "action.actor")

    def resolve(self, play: Play) -> QuickShotOutcome:
        first, second = (self._declared(play, place) for place in range(2))
        _require_a_pair(first, second)
        pending: list[Harm] = []
        # Where hits wear armor down, both attacks' hits are rolled as one series.
        unrolled: tuple[list[Hit] | None, ...] = ([], []) if _wear(first, second) else (None, None)
        attacks = [take_shot(play, first, pending, unrolled[0])]
        weapon = second.weapon if second.spell else find_weapon(play[self.actor], second.weapon.id)
        stopped = weapon.stoppage or attacks[0].malfunction is Malfunction.EXPLOSION
        if attacks[0].attack is not Result.CRITICAL_FAILURE and not stopped:
            attacks.append(
                take_shot(play, _with_defenses_spent(play, second), pending, unrolled[1])
            )
        for harm in pending:
            suffer(play, harm)
        injury = sum(attack.injury for attack in attacks)
        injury += _wound_in_turn(play, (first, second), attacks, [one or [] for one in unrolled])
        return QuickShotOutcome(
            attacks=attacks,
            first_landed=attacks[0].landed,
            second_landed=any(attack.landed for attack in attacks[1:]),
            injury=injury,
        )

    def summary(self, play: Play, outcome: QuickShotOutcome) -> Words:
        thrown = {weapon.id for weapon in play[self.actor].weapons if weapon.thrown}
        first, *rest = (
            told(
                play,
                self.actor,
                result,
                thrown=attack.weapon in thrown,
                spell=was_a_spell(play, self.actor, attack.weapon),
            )
            for attack, result in zip(self.attacks, outcome.attacks, strict=False)
        )
        return _BOTH(first=first, second=rest[0]) if rest else first

    def _declared(self, play: Play, place: int) -> Shot:
        attack = self.attacks[place]
        firing = Firing(maneuver=self.maneuver, rapid_strike=True, quick_shot=self.quick_shot)
        with at_field(f"action.attacks[{place}]", but=("maneuver", "quickShot", "actor")):
            weapon = weapon_to_fire(play[self.actor], attack.weapon)
            shot = declare(play, self.actor, firing, attack.target, weapon, attack, attack.shots)
            require_a_chance(score_of(play, ATTACK, shot))
        return shot


def _wear(first: Shot, second: Shot) -> bool:
    damages = [
        one for shot in (first, second) for one in (shot.weapon.damage, shot.weapon.follow_up)
    ]
    return first.target.id == second.target.id and wears(first.target, *damages)


def _wound_in_turn(
    play: Play, shots: Sequence[Shot], attacks: list[ShootOutcome], hits: list[list[Hit]]
) -> int:
    """Roll and apply the hits, put their wounds in the attacks' outcomes, and give the injury."""
    harms = roll_in_turn(play, [hit for own in hits for hit in own])
    for harm in harms.items:
        suffer(play, harm)
    left = iter(harms.items)
    for shot, attack, own in zip(shots, attacks, hits, strict=False):
        if rolled := list(islice(left, len(own))):
            attack.wounds = [harm.wound for harm in rolled]
            attack.injury = sum(wound.injury for wound in attack.wounds)
            attack.afflicted = any(map(took_hold, rolled))
            attack.blast = burst(play, shot, rolled, applied=True)
    return harms.total


def _with_defenses_spent(play: Play, shot: Shot) -> Shot:
    """A target who met the first attack too has a parry or block less for this one."""
    before, now = shot.target, play[shot.target.id].guard
    guard = before.guard.but(parries=now.parries, blocked=now.blocked, acrobatic=now.acrobatic)
    return replace(shot, target=before.but(guard=guard))


def _require_a_pair(first: Shot, second: Shot) -> None:
    field = "action.attacks[1].weapon"
    if first.thrown and second.thrown:
        if first.weapon.is_part_of(second.weapon):
            raise Illegal(RANGED_RAPID_STRIKE, _THROWN_TWICE, field)
    elif first.weapon.id != second.weapon.id:
        raise Illegal(RANGED_RAPID_STRIKE, _ONE_WEAPON, field, first.weapon.id)
    else:
        with at_field("action.attacks[1]"):
            require_rounds(first.weapon, first.rounds + second.rounds)


_BOTH = Text("{first} {second}", "{first} {second}")
_HALF_DONE = Text("A Rapid Strike is already half made.", "Быстрая атака уже начата.")
_THROWN_TWICE = Text("One weapon cannot be thrown twice.", "Одно оружие нельзя метнуть дважды.")
_ONE_WEAPON = Text(
    "Both attacks must come from one weapon, or both be throws.",
    "Обе атаки делаются одним оружием, либо обе — метанием.",
)
