"""Running into a foe."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.dice import Dice
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone
from tableref.core.keys import RollKind
from tableref.core.model import Id, Whole
from tableref.core.record import OfActor, OfTarget, record
from tableref.core.tally import NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.body_tags import FOOTING_TAG
from tableref.rulesets.gurps.basics.limbs import is_strapped
from tableref.rulesets.gurps.basics.media import is_aloft
from tableref.rulesets.gurps.basics.mobility import bar_to_moving, require_unbarred
from tableref.rulesets.gurps.basics.postures import UPRIGHT, fall_down
from tableref.rulesets.gurps.basics.skills import dx_or, score_for
from tableref.rulesets.gurps.basics.success import Result, success_alone, success_roll
from tableref.rulesets.gurps.basics.unarmed import BODY
from tableref.rulesets.gurps.basics.weapons import find_weapon, is_usable, weapon_skill
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.collisions import collision_dice
from tableref.rulesets.gurps.harm.critical_hits import CRITICAL, roll_critical
from tableref.rulesets.gurps.harm.critical_misses import BALANCE
from tableref.rulesets.gurps.harm.hit import Blow, CriticalEffect, Harm, Hit, Impact, Wound
from tableref.rulesets.gurps.harm.immunity import require_a_solid_body
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.wound import DAMAGE, roll_basic_damage, wound_from
from tableref.rulesets.gurps.melee.attack import (
    CONTACT_ROLLS,
    MeleeOutcome,
    best_attack,
    engage,
    make_contact,
    no_contact,
)
from tableref.rulesets.gurps.melee.swing import MeleeDeclaration
from tableref.rulesets.gurps.notation.damage import NO_KNOCKBACK, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.claims import speed_made
from tableref.rulesets.gurps.turns.dual_weapon import DUAL_LIMITS
from tableref.rulesets.gurps.turns.examples import duel
from tableref.rulesets.gurps.turns.extra_effort import HEROIC_CHARGE
from tableref.rulesets.gurps.turns.maneuvers import ALL_OUT_ATTACK

SLAM = GURPS.rule("gurps.slam", Text("Slam", "Таран"), "B371")
SHIELD_RUSH = GURPS.rule(
    "gurps.shield-rush", Text("Shield rush", "Таран щитом"), "B372", verified=False
)

RECOIL = RollKind("counter-damage", Text("Damage to the slammer", "Ответные повреждения"), SLAM)

STRONG_SLAM = NamedModifier(ALL_OUT_ATTACK)
SHIELDS_WEIGHT = NamedModifier(SHIELD_RUSH)

_COLLISION = Damage(Dice(0), DamageType.CRUSHING, modifiers=frozenset({NO_KNOCKBACK}))


@record
class SlamOutcome(MeleeOutcome):
    """What a slam did to both."""

    wound: OfTarget[Wound | None]
    """The target's wound, if it landed."""
    own_wound: OfActor[Wound | None]
    """The slammer's. In a shield rush there is none."""
    target_falls: bool
    """Whether the impact bowls the target over. A wound may do so too.
    ru: Цель падает | Сбивает ли удар цель с ног. Сбить может и рана."""
    actor_falls: bool
    """Whether it bowls the slammer over.
    ru: Атакующий падает | Падает ли сам атакующий."""

    odds_over = ("landed", "target_falls", "actor_falls")


@GURPS.action(
    "slam",
    SLAM.title,
    timing=Timing.OWN_TURN,
    rolls=[CONTACT_ROLLS, CRITICAL, DAMAGE, RECOIL],
    questions=[WHICH_DEFENSE],
    example=duel({"st": 14, "dx": 12}, maneuver="MOVE_AND_ATTACK", velocity=5),
)
class Slam(Action, MeleeDeclaration):
    """Run into a foe, with DX, Brawling or Sumo Wrestling. Each deals collision damage to the
    other, and whoever deals less may fall.
    ru: Врезаться в противника. Повреждения получают оба, и тот, кто нанёс меньше, может упасть."""

    velocity: Annotated[Annotated[int, Whole(1, 1000)] | None, Limit(speed_made)] = None
    """The speed of the impact in yards a second: the yards run, plus the foe's if head-on.
    Without it, the yards that the actor has covered this turn, and at least 1.
    ru: Скорость | Скорость удара в ярдах в секунду: длина разбега, а при встречном движении и
    разбег противника. По умолчанию пройденное за этот ход, не меньше 1."""
    shield: Anyone[Id | None] = None
    """The id of a ready shield, other than a buckler, for a shield rush. The roll is at its skill,
    its DB adds to the damage, and it takes the foe's damage.
    ru: Щит | Id готового щита (не баклера) для тарана щитом. Бросок делается по его навыку, бонус
    защиты прибавляется к повреждениям, а ответные повреждения принимает щит."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.MELEE)
        require_unbarred(bar_to_moving, actor, "action.actor")
        if actor.posture not in UPRIGHT:
            raise Illegal(SLAM, _NOT_ON_FEET(name=actor.name), "action.actor")

    def resolve(self, play: Play) -> SlamOutcome:
        if self.heroic_charge:
            raise Illegal(HEROIC_CHARGE, _NO_NEED, "action.heroicCharge")
        require_a_solid_body(play, play[self.actor], play[self.target])
        shield = self._shield(play[self.actor])
        swing = engage(play, self, BODY, closes_in=True, using=shield)
        if swing.commitment.dual_weapon:
            raise Illegal(DUAL_LIMITS, _WHOLE_BODY, "action.dualWeapon")
        swing = replace(swing, slamming=True, shield=shield)
        who, foe = swing.attacker, swing.target
        skills = (
            [weapon_skill(play, who, shield)]
            if shield
            else dx_or(who, "Brawling", "Sumo Wrestling")
        )
        contact = make_contact(play, swing, best_attack(play, swing, skills))
        if not contact.landed:
            return SlamOutcome(
                **contact.told,
                wound=None,
                own_wound=None,
                target_falls=False,
                actor_falls=False,
            )
        velocity = self.velocity or max(1, who.turn.yards)
        ours, theirs = (
            replace(_COLLISION, dice=collision_dice(x.hp, velocity)) for x in (who, foe)
        )
        strong = swing.commitment.maneuver is Maneuver.ALL_OUT_ATTACK_STRONG
        bonuses = (
            *STRONG_SLAM.lines(play.book, who, max(2, ours.dice.count) * strong),
            *SHIELDS_WEIGHT.lines(play.book, who, shield.db if shield else 0),
        )
        hit, critical = Hit(foe, ours, trunk(foe).id, who.id, bonuses), None
        if contact.attack is Result.CRITICAL_SUCCESS:
            critical, _ = roll_critical(play, hit, trunk(foe))
        dealt = roll_basic_damage(play, hit, critical)
        taken = max(0, play.roll(play.tally(RECOIL, foe.id), theirs.dice, partial(_clash, dealt)))
        shakes, floors, actor_falls = _clash(dealt, taken)
        target_falls = shakes and not foe.vehicle and not is_aloft(foe)
        actor_falls = actor_falls and not is_aloft(who)
        if target_falls and not floors and not foe.helpless:
            footing = score_for(
                play, BALANCE, foe, dx_or(foe)[0], deliberate=False, tags=(FOOTING_TAG,)
            )
            target_falls = not success_roll(play, footing, success_alone).succeeded
        for id, falls in ((foe.id, target_falls), (who.id, actor_falls)):
            if falls:
                fall_down(play, id)
        wound = play.afterwards(_collide, play, foe.id, ours, dealt, critical)
        if shield:
            play.note(SHIELD_RUSH, _SHIELD_TAKES_IT, who.id, damage=taken)
        return SlamOutcome(
            **contact.told,
            wound=wound,
            own_wound=None if shield else play.afterwards(_collide, play, who.id, theirs, taken),
            target_falls=target_falls,
            actor_falls=actor_falls,
        )

    def summary(self, play: Play, outcome: SlamOutcome) -> Words:
        if not outcome.landed:
            return no_contact(play, self, outcome)
        text = _FLOORS if outcome.target_falls else _BOUNCES if outcome.actor_falls else _HOLDS
        return text(name=play[self.actor].name, target=play[self.target].name)

    def _shield(self, who: Combatant) -> Weapon | None:
        if self.shield is None:
            return None
        shield = find_weapon(who, self.shield, "action.shield")
        if not is_strapped(shield) or not is_usable(who, shield):
            raise Illegal(SHIELD_RUSH, _NO_SHIELD(weapon=shield.name), "action.shield")
        return shield


def _collide(
    play: Play, id: str, damage: Damage, basic: int, critical: CriticalEffect | None = None
) -> Wound:
    part = trunk(play[id])
    blow = Blow(Hit(play[id], damage, part.id, impact=Impact()), part, critical, basic)
    harm = Harm(blow, wound_from(play, blow))
    suffer(play, harm)
    return harm.wound


def _clash(dealt: int, taken: int) -> tuple[bool, bool, bool]:
    """Whether the foe may fall, whether they get no roll, and whether the slammer falls."""
    return dealt >= taken, dealt > 0 and dealt >= 2 * taken, taken > 0 and taken >= 2 * dealt


_NOT_ON_FEET = Text(
    "{name} must be on their feet to slam.", "{name} не на ногах, а для тарана нужно встать."
)
_WHOLE_BODY = Text(
    "A slam cannot be half of a Dual-Weapon Attack. A shield bash can.",
    "Таран не может быть половиной атаки двумя оружиями, а удар щитом может.",
)
_NO_SHIELD = Text(
    'A rush takes a ready shield that is strapped on, which "{weapon}" is not. Slam without it.',
    "Для тарана щитом нужен готовый щит на ремнях, а «{weapon}» не подходит. Тараньте без щита.",
)
_NO_NEED = Text(
    "A slam has no penalty for Move and Attack, so leave this out.",
    "У тарана и так нет штрафа за движение, уберите это поле.",
)
_SHIELD_TAKES_IT = Text(
    "{name}'s shield takes the {damage} damage in return.",
    "{name} принимает ответные повреждения ({damage}) на щит.",
)
_FLOORS = Text("{name} slams {target} to the ground.", "{name} идёт на таран, и {target} падает.")
_BOUNCES = Text(
    "{name} bounces off {target} and falls.", "{name} идёт на таран и падает, а {target} стоит."
)
_HOLDS = Text(
    "{name} slams {target}, who stays up.", "{name} идёт на таран, но {target} не падает."
)
