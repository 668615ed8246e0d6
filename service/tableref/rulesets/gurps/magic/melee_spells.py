"""Melee spells: a charge in the hand or a staff, which works on whom a blow touches."""

import re
from dataclasses import replace

from tableref.core.errors import Illegal, one_of
from tableref.core.play import Series
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import arm_of, is_used_with
from tableref.rulesets.gurps.basics.unarmed import is_unarmed
from tableref.rulesets.gurps.basics.weapons import choose_weapon, is_usable
from tableref.rulesets.gurps.defenses.defend import Defended
from tableref.rulesets.gurps.defenses.modifiers import DefenseKind
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.delivery import NO_DAMAGE
from tableref.rulesets.gurps.harm.follow_up import together
from tableref.rulesets.gurps.harm.hit import FollowUp, Harm, Hit
from tableref.rulesets.gurps.harm.locations import part_name, part_struck, to_hit, trunk
from tableref.rulesets.gurps.harm.rider_odds import Landed, roll_landed
from tableref.rulesets.gurps.magic.holding import InHand, in_hand, is_a_missile
from tableref.rulesets.gurps.magic.running import MAGIC_AT_WORK
from tableref.rulesets.gurps.melee.charges import Charge, Touched, charge_of
from tableref.rulesets.gurps.melee.weapon_choice import own_blow
from tableref.rulesets.gurps.ranged.legal_shot import at_field
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.body import BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.extra_effort import part_like

MELEE_SPELL = GURPS.rule("gurps.melee-spell", Text("Melee spell", "Контактное заклинание"), "B240")
THROUGH_A_GUARD = GURPS.rule(
    "gurps.melee-spell-through-armor",
    Text(
        "A block or a bare hand does not stop a spell that ignores armor",
        "Блок и голая рука не останавливают заклинание, которому не мешает броня",
    ),
    "B241",
    verified=False,
)
WRONG_PLACE = GURPS.assumed(
    "gurps.melee-spell-wrong-place",
    Text("A touch in the wrong place keeps the charge", "Касание не в том месте не тратит заряд"),
)

_STAFF = re.compile(r"staff|\b(?:wand|rod)\b|посох|жезл|палочк|\bшест\b", re.IGNORECASE)
_NO_BLOW = Landed(Series(), afflicted=False)


class HeldCharge(InHand):
    def means(self) -> Weapon:
        if self.held.staff:
            return choose_weapon(self.who, self.held.staff, _strikes)
        lines = (mode for mode in self.modes if mode.damage and is_usable(self.who, mode))
        by_hand = (mode for mode in lines if mode.reach and not mode.reach.farthest and mode.skill)
        return next(by_hand, None) or own_blow(self.who)

    def is_in(self, weapon: Weapon) -> bool:
        if self.held.staff is None:
            return weapon.unarmed is Unarmed.PUNCH or weapon.spell == self.spell.id
        staff = (mode for mode in self.who.weapons if mode.id == self.held.staff)
        return any(map(weapon.is_part_of, staff))

    def works_on(self, part: BodyPart) -> bool:
        return not self.result.must_touch or part.kind in self.result.must_touch

    def easiest_place(self, book: Rulebook, target: Combatant) -> str:
        parts = [part for part in target.parts if self.result.must_touch and self.works_on(part)]
        return max(parts, key=lambda part: to_hit(target, part, book), default=trunk(target)).id

    def require_aimed(self, part: BodyPart | None) -> None:
        if part and not self.works_on(part):
            places = one_of(self.result.must_touch)
            raise Illegal(MELEE_SPELL, _MUST_TOUCH(spell=self.title), "action.location", places)

    def strike(self, play: Play, blow: Hit) -> Touched:
        # The spell strikes where the blow does, so a random location is rolled once for both.
        part = part_struck(play, blow)
        struck = roll_landed(play, 1, replace(blow, location=part.id))
        return self._discharge(play, blow, part, struck)

    def meet(self, play: Play, target: str, defended: Defended) -> Touched:
        guard, foe = defended.weapon, play[target]
        touches = guard and (defended.way is DefenseKind.BLOCK or is_unarmed(guard))
        arm = part_like(foe, arm_of(guard, foe)) if guard and touches else None
        if arm is None or not self.result.ignores_armor or not self.works_on(arm):
            play.note(MELEE_SPELL, _KEPT, self.who.id, spell=self.title)
            return Touched()
        play.note(THROUGH_A_GUARD, _THROUGH, target, spell=self.title)
        return self._touch(play, foe, arm)

    def stray(self, play: Play, target: str) -> None:
        self._touch(play, play[target], trunk(play[target]))

    def _touch(self, play: Play, foe: Combatant, part: BodyPart) -> Touched:
        return self._discharge(play, Hit(foe, NO_DAMAGE, part.id, self.who.id), part, _NO_BLOW)

    def _discharge(self, play: Play, blow: Hit, part: BodyPart, struck: Landed) -> Touched:
        """Nothing is suffered until all is rolled, so that the odds are those of the ruling."""
        reached, works, burnt = self.works_on(part), None, _NO_BLOW
        if reached:
            self.leave(play)
            works = self.reach(play, blow.target.id)
        else:
            play.note(
                WRONG_PLACE, _NOT_THERE, self.who.id, spell=self.title, part=part_name(part.id)
            )
        if works and (hit := self._hit(play, blow, part)):
            burnt = roll_landed(play, 1, hit)
        harms = _as_one(struck.harms, burnt.harms)
        for harm in harms.items:
            suffer(play, harm)
        if works:
            play.afterwards(works)
        afflicted = struck.afflicted or burnt.afflicted or (bool(works) and self.afflicts)
        return Touched(harms, afflicted, reached)

    def _hit(self, play: Play, blow: Hit, part: BodyPart) -> Hit | None:
        if (damage := self.damage) is None:
            return None
        if damage.plain_injury:  # It is a loss of HP, which no location caps or multiplies.
            part = trunk(blow.target)
        if self.result.ignores_armor:
            damage = replace(damage, ignores_dr=True)
        hit = blow.carrying(damage, part)
        return replace(hit, target=self.meets(play, blow.target), riders=self.result.riders)


@charge_of.changed_by(MAGIC_AT_WORK, priority=60)
def held_charge(who: Combatant, level: int, usual: Charge | None) -> Charge | None:
    found = in_hand(who)
    return HeldCharge(who, *found) if found and not is_a_missile(found[0]) else usual


def _strikes(weapon: Weapon) -> bool:
    return bool(weapon.reach) and not weapon.natural and not weapon.db


def require_a_staff(who: Combatant, id: str) -> None:
    with at_field("action.staff", whole=True):
        weapon = choose_weapon(who, id, _strikes)
    if not is_used_with(weapon, "Staff") and not _STAFF.search(f"{weapon.id} {weapon.name}"):
        raise Illegal(MELEE_SPELL, _NO_STAFF(weapon=weapon.name), "action.staff", _A_STAFF)


def _as_one(blow: Series[Harm], spell: Series[Harm]) -> Series[Harm]:
    """A strike tells of one wound, in which the spell's is the follow-up."""
    if not blow.items or not spell.items:
        return blow + spell
    both, (second,) = blow.items[0], spell.items
    for piece in second.pieces or (second,):
        both = together(both, piece)
    two = second.wound
    both.wound.follow_up = both.wound.follow_up or FollowUp(
        basic_damage=two.basic_damage, effective_dr=two.effective_dr, injury=two.injury
    )
    return Series((both,), blow.total + spell.total)


_MUST_TOUCH = Text(
    "{spell} works only on certain parts of the body.",
    "Заклинание «{spell}» действует только на определённые части тела.",
)
_NO_STAFF = Text(
    'Only a hand or a staff holds a Melee spell, and "{weapon}" is neither.',
    "Контактное заклинание держится только в руке или посохе, а «{weapon}» — не посох.",
)
_A_STAFF = Text(
    "a weapon that is used with Staff or is called a staff, wand or rod; or none, for the hand",
    "оружие с навыком «Посох» либо с названием «посох», «жезл», «палочка»; без него — рука",
)
_KEPT = Text(
    "The blow is stopped, and {name} still holds {spell}.",
    "Удар не прошёл, и {name} по-прежнему держит заклинание «{spell}».",
)
_THROUGH = (
    Text(
        "{name} stops the blow, but touches it in doing so, and armor is no bar to {spell}.",
        "{name} останавливает удар, но при этом касается его, а заклинанию «{spell}»"
        " броня не помеха.",
    )
    .about("anyone")
    .about("actor", "spell")
)
_NOT_THERE = Text(
    "{spell} does not work on the {part}, so {name} still holds it.",
    "В этом месте ({part}) заклинание «{spell}» не действует, и {name} по-прежнему держит его.",
)
