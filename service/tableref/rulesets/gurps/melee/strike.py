"""A blow with a weapon, a fist or a foot."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.custom.situation import kept_situation
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone
from tableref.core.model import Flag, Location
from tableref.core.record import about, record
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.body_tags import FOOTING_TAG
from tableref.rulesets.gurps.basics.held_spell import means_the_held_spell, note_if_not_cast
from tableref.rulesets.gurps.basics.limbs import arm_of, grip
from tableref.rulesets.gurps.basics.postures import UPRIGHT, fall_down
from tableref.rulesets.gurps.basics.skills import Ability, dx_or, score_for
from tableref.rulesets.gurps.basics.success import Result, success_alone, success_roll
from tableref.rulesets.gurps.basics.unarmed import is_unarmed
from tableref.rulesets.gurps.basics.visibility import VISIBILITY
from tableref.rulesets.gurps.basics.weapons import (
    find_weapon,
    set_readiness,
    weapon_damage,
)
from tableref.rulesets.gurps.defenses.defend import Defended
from tableref.rulesets.gurps.defenses.modifiers import DefenseKind
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.critical_misses import BALANCE
from tableref.rulesets.gurps.harm.hit import Hit, Wound
from tableref.rulesets.gurps.harm.locations import called_part, part_name, require_aimable, trunk
from tableref.rulesets.gurps.harm.rider_odds import roll_landed
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS, roll_harm
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.melee.attack import (
    CONTACT_ROLLS,
    MeleeOutcome,
    MeleeResult,
    best_attack,
    engage,
    make_contact,
    no_contact,
)
from tableref.rulesets.gurps.melee.charges import Charge, Touched, charge_of
from tableref.rulesets.gurps.melee.extra_effort import Forceful, is_muscular
from tableref.rulesets.gurps.melee.jets import attack_as_it_is_cast, jets_just_cast
from tableref.rulesets.gurps.melee.limb_injuries import hurt_yourself
from tableref.rulesets.gurps.melee.modifiers import WILD_SWING
from tableref.rulesets.gurps.melee.natural_weapons import natural_damage_lines
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.melee.weapon_choice import (
    SHIELD_BASH,
    UNARMED_COMBAT,
    Arms,
    damage_with,
    means_of,
    require_an_arm,
    skill_with,
)
from tableref.rulesets.gurps.melee.wrong_target import FromOutside, went_astray, wrong_target
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.armor import ArmorSide
from tableref.rulesets.gurps.state.body import RANDOM, BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.turn import Deed, ExtraEffort, Maneuver
from tableref.rulesets.gurps.state.weapon import Readiness
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.examples import SWORD, duel
from tableref.rulesets.gurps.turns.extra_effort import MIGHTY_BLOWS
from tableref.rulesets.gurps.turns.maneuvers import MANEUVERS, TERMS

KICKING = GURPS.rule(
    "gurps.kick",
    Text("Boots, and a kick that misses", "Тяжёлые ботинки и промах ногой"),
    "B370",
    verified=False,
)
UNWIELDY = GURPS.rule(
    "gurps.unwieldy-weapon",
    Text("Unready after an attack", "После атаки оружие не наготове"),
    "B270",
    verified=False,
)
FAILED_BARE_PARRY = GURPS.rule(
    "gurps.failed-bare-handed-parry",
    Text("A failed bare-handed parry", "Неудачное парирование голой рукой"),
    "B377",
)

TRAINED_BLOW = NamedModifier(UNARMED_COMBAT)
MIGHT = NamedModifier(MIGHTY_BLOWS)
BOOTS = NamedModifier(KICKING)
MANEUVERS_DAMAGE = NamedModifier(MANEUVERS)


@record
class StrikeOutcome(MeleeOutcome):
    """What a blow did."""

    wound: Annotated[Wound | None, about("target", "wrongTarget")]
    """The wound, if it landed."""
    injury: Annotated[int, about("target", "wrongTarget")]
    """The injury.
    ru: Ранение | Нанесённое ранение."""
    wrong_target: str | None = None
    """The id of someone else in the target's hex, if the blow hit them instead.
    ru: Случайное попадание | Id того, в кого пришёлся удар вместо цели."""
    afflicted: bool = False
    """Whether an affliction, poison or binding took hold.
    ru: Воздействие | Подействовало ли воздействие, яд или путы."""

    odds_over = ("hit", "landed", "injury", "afflicted")
    public_odds = ("hit",)


@GURPS.action(
    "strike",
    Text("Strike", "Удар"),
    timing=Timing.OWN_TURN,
    rolls=[CONTACT_ROLLS, WOUND_ROLLS, AFTERMATH_ROLLS],
    questions=[WHICH_DEFENSE],
    example=duel(
        {"st": 12, "weapons": [SWORD]}, {"weapons": [SWORD], "armor": [{"dr": 2}]}, deceptive=1
    ),
)
class Strike(Action, Forceful, Arms, FromOutside):
    """Make one melee attack, armed or not: the attack roll, the target's defense, and the damage
    with its effects.
    ru: Атака в ближнем бою, с оружием или без: бросок атаки, защита цели, повреждения и
    последствия."""

    location: Anyone[Location] = "TORSO"
    """A part's id (`LEFT_ARM`), a kind of part (`ARM`), or `RANDOM`.
    ru: Зона | Id части тела (`LEFT_ARM`), её вид (`ARM`) или `RANDOM`."""
    chinks: Anyone[Flag] = False
    """Whether to aim at a chink in the armor there.
    ru: Щели в броне | Целиться в щель брони в этой зоне."""
    boots: Anyone[Flag] = False
    """Whether a kick is made in heavy boots.
    ru: Тяжёлые ботинки | Удар ногой в тяжёлом ботинке."""
    hit_parrying_arm: Anyone[Flag] = False
    """Whether a weapon hits the arm instead, should the target fail a bare-handed parry.
    ru: По парирующей руке | Если цель провалит парирование голой рукой, оружие попадёт в
    эту руку."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if not (actor.magic and jets_just_cast(actor)):
            require_an_attack(play, actor, Deed.MELEE)

    def resolve(self, play: Play) -> StrikeOutcome:
        weapon = means_of(play[self.actor], self)
        if weapon.spell:
            note_if_not_cast(play, play[self.actor], weapon)
            if self.maneuver is None:
                attack_as_it_is_cast(play, self.actor, weapon)
        swing = engage(play, self, weapon, bystanders=self.bystanders)
        attacker = swing.attacker
        require_an_arm(play, attacker, weapon)
        damage = weapon_damage(play, attacker, weapon)
        swing = replace(swing, part=self._part(play, swing), chink=self.chinks)
        require_aimable(swing.part, damage, chink=self.chinks, from_behind=swing.from_behind)
        charge = charge_of(attacker) if attacker.magic else None
        charge = charge if charge and charge.is_in(weapon) else None
        if charge and self.weapon and means_the_held_spell(attacker, self.weapon):
            charge.require_aimed(swing.part)
        if weapon.db:
            play.note(SHIELD_BASH, _BASHES, attacker.id)
        skill, training = skill_with(play, attacker, weapon)
        contact = make_contact(play, swing, best_attack(play, swing, [skill]))
        wound, injury, stray, afflicted = None, 0, None, False
        if charge and contact.hit:
            harms, afflicted, reached = self._touch(play, swing, contact, training, charge)
            wound, injury = next((harm.wound for harm in harms.items), None), harms.total
            contact = contact._replace(landed=contact.landed or reached)
        elif contact.landed:
            harms, afflicted = roll_landed(play, 1, self._hit(play, swing, contact, training))
            for harm in harms.items:
                suffer(play, harm)
                hurt_yourself(play, weapon, harm)
                wound = harm.wound
            injury = harms.total
        if contact.astray and swing.spacing.bystanders:
            stray = play.afterwards(hit_another, play, swing, skill, training, boots=self.boots)
            if charge and stray:
                charge.stray(play, stray)
        play.afterwards(recover, play, swing, skill, missed=not (contact.hit or stray))
        return StrikeOutcome(
            **contact.told, wound=wound, injury=injury, wrong_target=stray, afflicted=afflicted
        )

    def summary(self, play: Play, outcome: StrikeOutcome) -> Words:
        if outcome.wrong_target:
            return went_astray(play, self.actor, outcome.wrong_target)
        if outcome.landed and outcome.wound is None:
            return _TOUCHES(name=play[self.actor].name, target=play[self.target].name)
        if outcome.wound is None:
            return no_contact(play, self, outcome)
        return _HITS(
            name=play[self.actor].name,
            part=part_name(outcome.wound.location, play[self.target]),
            injury=outcome.injury,
            worst_condition=worst_condition(play[self.target]),
        )

    def _touch(
        self, play: Play, swing: Swing, contact: MeleeResult, training: int, charge: Charge
    ) -> Touched:
        if contact.defended and not contact.landed:
            return charge.meet(play, self.target, contact.defended)
        touched = charge.strike(play, self._hit(play, swing, contact, training))
        for harm in touched.harms.items:
            hurt_yourself(play, swing.weapon, harm)
        return touched

    def _part(self, play: Play, swing: Swing) -> BodyPart | None:
        target, seen = swing.target, swing.view.seen
        part = called_part(target, self.location, play.book)
        if part is None or (seen and not swing.wild):
            return part
        rule = WILD_SWING if seen else VISIBILITY
        if part is not trunk(target):
            raise Illegal(rule, _AT_RANDOM, "action.location", RANDOM)
        play.note(rule, _AT_RANDOM)
        return None

    def _hit(self, play: Play, swing: Swing, contact: MeleeResult, training: int) -> Hit:
        damage, follow_up = damage_with(play, swing.attacker, swing.weapon)
        aimed = trunk(swing.target) if contact.attack is Result.FAILURE else swing.part
        part = self._parrying_arm(play, swing, contact.defended) or aimed
        return Hit(
            swing.target,
            damage,
            part.id if part else RANDOM,
            swing.attacker.id,
            tuple(damage_bonuses(play.book, swing, damage, training, boots=self.boots)),
            critical=contact.attack is Result.CRITICAL_SUCCESS,
            chink=swing.chink and part is swing.part and contact.attack is not Result.FAILURE,
            from_behind=swing.from_behind,
            side=ArmorSide.REAR if swing.from_behind else ArmorSide(self.facing.value),
            follow_up=follow_up,
            riders=swing.weapon.riders,
            situation=kept_situation(play.book, swing),
        )

    def _parrying_arm(self, play: Play, swing: Swing, last: Defended | None) -> BodyPart | None:
        if not self.hit_parrying_arm or is_unarmed(swing.weapon) or last is None:
            return None
        for tried in filter(None, (last, last.earlier)):
            hand = tried.weapon if tried.way is DefenseKind.PARRY else None
            for part in swing.target.parts:
                if (
                    hand
                    and is_unarmed(hand)
                    and grip(hand)
                    and part.id == arm_of(hand, swing.target)
                ):
                    play.note(FAILED_BARE_PARRY, _HITS_THE_ARM)
                    return part
        return None


def hit_another(
    play: Play, swing: Swing, skill: Ability, training: int, *, boots: bool = False
) -> str | None:
    """The id of the bystander whom a stray blow wounds. Call it through `play.afterwards`."""
    stray = wrong_target(play, swing, skill)
    if stray is None:
        return None
    who, victim = stray.attacker, stray.target
    damage, follow_up = damage_with(play, who, swing.weapon)
    bonuses = tuple(damage_bonuses(play.book, stray, damage, training, boots=boots))
    hit = Hit(
        victim,
        damage,
        trunk(victim).id,
        who.id,
        bonuses,
        follow_up=follow_up,
        riders=swing.weapon.riders,
        situation=kept_situation(play.book, stray),
    )
    harm = roll_harm(play, hit)
    suffer(play, harm)
    hurt_yourself(play, swing.weapon, harm)
    return victim.id


def damage_bonuses(
    book: Rulebook, swing: Swing, damage: Damage, training: int, *, boots: bool = False
) -> Iterator[Line]:
    dice, maneuver = damage.dice.count, swing.commitment.maneuver
    yield from TRAINED_BLOW.lines(book, swing.attacker, training * dice)
    yield from natural_damage_lines(book, swing.attacker, swing.weapon, dice)
    booted = boots and swing.weapon.unarmed is Unarmed.KICK
    yield from BOOTS.lines(book, swing.attacker, int(booted))
    if swing.effort is ExtraEffort.MIGHTY_BLOWS:
        yield from MIGHT.lines(book, swing.attacker, max(2, dice))
    muscular = is_muscular(damage)
    bonuses = {
        Maneuver.ALL_OUT_ATTACK_STRONG: max(2, dice) * muscular,
        Maneuver.COMMITTED_ATTACK_STRONG: max(1, dice // 2) * muscular,
        Maneuver.DEFENSIVE_ATTACK: -max(2, dice),
    }
    rule = TERMS[maneuver].rule
    yield from MANEUVERS_DAMAGE.lines(book, swing.attacker, bonuses.get(maneuver), rule=rule)


def recover(play: Play, swing: Swing, skill: Ability, *, missed: bool) -> None:
    who, weapon = play[swing.attacker.id], swing.weapon
    if missed and weapon.unarmed is Unarmed.KICK and who.posture in UPRIGHT:
        scores = (
            score_for(play, BALANCE, who, one, deliberate=False, tags=(FOOTING_TAG,))
            for one in (skill, *dx_or(who))
        )
        score = max(scores, key=lambda one: one.total)
        if not success_roll(play, score, success_alone).succeeded:
            play.note(KICKING, _OVERREACHED, who.id)
            fall_down(play, who.id)
    lower_if_unwieldy(play, swing)


def lower_if_unwieldy(play: Play, swing: Swing) -> None:
    who, weapon = play[swing.attacker.id], swing.weapon
    unwieldy = weapon.st and weapon.st.hands == "‡" and who.st * 2 < weapon.st.st * 3
    if unwieldy and find_weapon(who, weapon.id).readiness is Readiness.READY:
        play.note(UNWIELDY, UNWIELDY.title)
        set_readiness(play, who.id, weapon, Readiness.UNREADY)


_AT_RANDOM = Text(
    "This blow lands at a random location.", "Такой удар приходится в случайную зону."
).in_plain_sight()
_BASHES = Text(
    "{name} bashes with the shield, which reaches only the front and the shield side.",
    "{name} бьёт щитом: так можно достать лишь того, кто спереди или со стороны щита.",
)
_HITS_THE_ARM = Text(
    "The bare-handed parry fails, and the blow lands on that arm.",
    "Парировать голой рукой не удаётся, и удар приходится в эту руку.",
).in_plain_sight()
_OVERREACHED = Text(
    "{name} overreaches with the kick.", "{name} бьёт ногой мимо и не удерживается на ногах."
)
_TOUCHES = Text(
    "{target} stops the blow, but {name}'s spell gets through.",
    "{name} атакует; {target} отражает удар, но заклинание достигает цели.",
)
_HITS = Text(
    "{name} lands a blow on the {part} for {injury} injury; {worst_condition}.",
    "{name} попадает ({part}), ранение {injury}; {worst_condition}.",
).about("target", "injury")
