"""A blow with a weapon, a fist or a foot."""

from collections.abc import Iterator

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone
from tableref.core.model import Flag, Location
from tableref.core.record import record
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.postures import UPRIGHT, fall_down
from tableref.rulesets.gurps.basics.skills import Ability, best_score, dx_or
from tableref.rulesets.gurps.basics.strength import wielded
from tableref.rulesets.gurps.basics.success import Result, success_alone, success_roll
from tableref.rulesets.gurps.basics.visibility import VISIBILITY, Visibility, as_seen_by
from tableref.rulesets.gurps.basics.weapons import (
    MINIMUM_ST,
    find_weapon,
    set_readiness,
    weapon_damage,
)
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.critical_misses import BALANCE
from tableref.rulesets.gurps.harm.hit import Hit, Wound, injury_of
from tableref.rulesets.gurps.harm.locations import called_part, part_name, require_aimable, trunk
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.harm.wound import WOUND_ROLLS, roll_harm
from tableref.rulesets.gurps.melee.attack import (
    CONTACT_ROLLS,
    MeleeOutcome,
    MeleeResult,
    attack_score,
    engage,
    make_contact,
    no_contact,
)
from tableref.rulesets.gurps.melee.modifiers import WILD_SWING, MeleeDeclaration, Swing
from tableref.rulesets.gurps.melee.weapon_choice import (
    UNARMED_COMBAT,
    Arms,
    means_of,
    require_an_arm,
    skill_with,
)
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.body import RANDOM, BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Readiness
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.examples import SWORD, duel
from tableref.rulesets.gurps.turns.maneuvers import MANEUVERS, TERMS

KICKING = GURPS.rule(
    "gurps.kick",
    Text("Boots, and a kick that misses", "Сапоги и промах ногой"),
    "B370",
    verified=False,
)
UNWIELDY = GURPS.rule(
    "gurps.unwieldy-weapon",
    Text("Unready after an attack", "После атаки оружие не наготове"),
    "B270",
    verified=False,
)

TRAINED_BLOW = NamedModifier(UNARMED_COMBAT)
BOOTS = NamedModifier(KICKING)
MANEUVERS_DAMAGE = NamedModifier(MANEUVERS)


@record
class StrikeOutcome(MeleeOutcome):
    """What a blow did."""

    wound: Wound | None
    """The wound, if it landed."""
    injury: int
    """The injury.
    ru: Ранение | Нанесённое ранение."""

    odds_over = ("hit", "landed", "injury")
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
class Strike(Action, Arms, MeleeDeclaration):
    """Make one melee attack, armed or not: the attack roll, the target's defense, and the damage
    with its effects.
    ru: Атака в ближнем бою, с оружием или без: бросок атаки, защита цели, повреждения и
    последствия."""

    location: Anyone[Location] = "TORSO"
    """A part's id (`LEFT_ARM`), a kind of part (`ARM`), or `RANDOM`.
    ru: Зона | Id части тела (`LEFT_ARM`), её вид (`ARM`) или `RANDOM`."""
    chinks: Anyone[Flag] = False
    """Whether to aim at a chink in the armor there.
    ru: Щели в броне | Целиться в щель доспеха в этой зоне."""
    boots: Anyone[Flag] = False
    """Whether a kick is made in heavy boots.
    ru: Тяжёлые ботинки | Удар ногой в тяжёлом ботинке."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.MELEE)

    def resolve(self, play: Play) -> StrikeOutcome:
        weapon = means_of(play[self.actor], self)
        commitment = engage(play, self, weapon)
        attacker, target = play[self.actor], play[self.target]
        require_an_arm(play, attacker, weapon)
        damage = weapon_damage(play, attacker, weapon)
        part = self._part(play, attacker, target)
        swing = Swing(attacker, target, weapon, self, commitment, part, self.chinks)
        require_aimable(part, damage, chink=self.chinks, from_behind=swing.from_behind)
        skill, training = skill_with(play, attacker, weapon)
        contact = make_contact(play, swing, attack_score(play, swing, [skill]))
        wound, injury = None, 0
        if contact.landed:
            hit = self._hit(play, swing, contact, damage, training)
            harms = play.each(1, roll_harm, hit, injury_of)
            for harm in harms.items:
                suffer(play, harm)
                wound = harm.wound
            injury = harms.total
        play.afterwards(recover, play, swing, skill, missed=not contact.hit)
        return StrikeOutcome(**contact._asdict(), wound=wound, injury=injury)

    def summary(self, play: Play, outcome: StrikeOutcome) -> Words:
        if outcome.wound is None:
            return no_contact(play, self, outcome)
        return _HITS(
            name=play[self.actor].name,
            part=part_name(outcome.wound.location),
            injury=outcome.injury,
            worst_condition=worst_condition(play[self.target]),
        )

    def _part(self, play: Play, attacker: Combatant, target: Combatant) -> BodyPart | None:
        part = called_part(target, self.location)
        seen = as_seen_by(attacker, self.visibility) is Visibility.VISIBLE
        if part is None or (seen and not self.wild_swing):
            return part
        rule = WILD_SWING if seen else VISIBILITY
        if part is not trunk(target):
            raise Illegal(rule, _AT_RANDOM, "action.location", RANDOM)
        play.note(rule, _AT_RANDOM)
        return None

    def _hit(
        self, play: Play, swing: Swing, contact: MeleeResult, listed: Damage, training: int
    ) -> Hit:
        weapon, st = swing.weapon, swing.attacker.st
        if listed.muscle and weapon.st and 0 < 3 * weapon.st.st < st:
            st = 3 * weapon.st.st
            play.note(MINIMUM_ST, _ST_CAP, swing.attacker.id, st=st)
        damage = wielded(play.book, listed, st)
        strayed = contact.attack is Result.FAILURE
        part = trunk(swing.target) if strayed else swing.part
        return Hit(
            swing.target,
            damage,
            part.id if part else RANDOM,
            swing.attacker.id,
            tuple(self.bonuses(play.book, swing, damage, training)),
            critical=contact.attack is Result.CRITICAL_SUCCESS,
            chink=self.chinks and not strayed,
            from_behind=swing.from_behind,
            follow_up=weapon.follow_up and wielded(play.book, weapon.follow_up, st),
        )

    def bonuses(
        self, book: Rulebook, swing: Swing, damage: Damage, training: int
    ) -> Iterator[Line]:
        dice, maneuver = damage.dice.count, swing.commitment.maneuver
        yield from TRAINED_BLOW.lines(book, swing.attacker, training * dice)
        booted = self.boots and swing.weapon.unarmed is Unarmed.KICK
        yield from BOOTS.lines(book, swing.attacker, int(booted))
        # A sheet may give a blow's dice with ST already worked in.
        muscular = damage.type in (DamageType.CRUSHING, DamageType.CUTTING) or damage.type.pointed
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
        score = best_score(play, BALANCE, who, [skill, *dx_or(who)], deliberate=False)
        if not success_roll(play, score, success_alone).succeeded:
            play.note(KICKING, _OVERREACHED, who.id)
            fall_down(play, who.id)
    unwieldy = weapon.st and weapon.st.hands == "‡" and who.st * 2 < weapon.st.st * 3
    if unwieldy and find_weapon(who, weapon.id).readiness is Readiness.READY:
        play.note(UNWIELDY, UNWIELDY.title)
        set_readiness(play, who.id, weapon, Readiness.UNREADY)


_AT_RANDOM = Text(
    "This blow lands at a random location.", "Такой удар приходится в случайную зону."
)
_ST_CAP = Text("This weapon uses at most ST {st}.", "Это оружие использует не больше ST {st}.")
_OVERREACHED = Text(
    "{name} overreaches with the kick.", "{name} не удерживается после удара ногой."
)
_HITS = Text(
    "{name} lands a blow on the {part} for {injury} injury; {worst_condition}.",
    "{name} попадает ({part}), ранение {injury}; {worst_condition}.",
)
