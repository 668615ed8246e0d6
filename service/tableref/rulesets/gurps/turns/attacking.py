"""Spending one of a maneuver's attacks. Every attack, melee or ranged, begins here.

Mix `Maneuvering` into the action, call `require_an_attack` in its `require`, and call `commit`
first in `resolve`. Then look at the actor again, as a new turn may have ended their shock.
"""

from dataclasses import dataclass, replace

from tableref.core.errors import Code, Illegal, Refusal, one_of
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.model import CombatantId, Flag, Id, Model
from tableref.core.permission import require_allowed
from tableref.core.rules import named
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import require_able, require_another
from tableref.rulesets.gurps.basics.hands import occupy_hands
from tableref.rulesets.gurps.basics.weapons import item_of
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import (
    MOST_ATTACKS,
    MOST_REMEMBERED,
    Deed,
    DualAttack,
    Maneuver,
    Place,
    Wait,
)
from tableref.rulesets.gurps.state.watch import Watch
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.choosing import CHOSE, choose, is_bound, require_the_turn
from tableref.rulesets.gurps.turns.dual_weapon import (
    DUAL_LIMITS,
    ONCE_A_TURN,
    as_a_half,
    attack_lines,
    begin_dual,
    defense_lines,
    finish_dual,
    half_made,
)
from tableref.rulesets.gurps.turns.entangled import require_unentangled
from tableref.rulesets.gurps.turns.maneuvers import (
    ALL_OUT_ATTACK,
    MANEUVERS,
    MOVE_AND_ATTACK,
    TERMS,
    attacks_in,
    attacks_left,
    extra_attacks,
    maneuver_in_hand,
)
from tableref.rulesets.gurps.turns.move_allowance import has_outrun_aim
from tableref.rulesets.gurps.turns.per_use import pay_per_use

ATTACKS_A_TURN = GURPS.rule(
    "gurps.attacks-per-turn", Text("Attacks in a maneuver", "Число атак"), "B53", verified=False
)
RAPID_STRIKE = GURPS.rule(
    "gurps.rapid-strike", Text("Rapid Strike", "Быстрый удар"), "B370", verified=False
)
DOUBLE_ATTACK = GURPS.rule(
    "gurps.double-attack",
    Text("Two melee attacks on one foe", "Две рукопашные атаки по одному противнику"),
    "B365",
    verified=False,
)
IDENTIFYING = GURPS.rule(
    "gurps.identify-target",
    Text("Identifying the target first", "Опознание цели"),
    "B390",
    verified=False,
)

ACTED = Fact(
    "attack-spent",
    Text("{name} acts: {maneuver}.", "{name} действует: «{maneuver}»."),
    part_of=CHOSE,
)

_USUAL = {
    Deed.MELEE: Maneuver.ATTACK,
    Deed.RANGED: Maneuver.ATTACK,
    Deed.SUPPRESSION: Maneuver.ALL_OUT_ATTACK_SUPPRESSION,
    Deed.FEINT: Maneuver.FEINT,
    Deed.READY: Maneuver.READY,
}
_RAPID = [
    maneuver
    for maneuver, terms in TERMS.items()
    if terms.extra_attacks and maneuver is not Maneuver.MOVE_AND_ATTACK
]

MAKING_SURE = NamedModifier(IDENTIFYING)
DETERMINED_SHOT = NamedModifier(ALL_OUT_ATTACK)
SHOT_ON_THE_MOVE = NamedModifier(MOVE_AND_ATTACK)


class Maneuvering(Model):
    """The fields that say which maneuver an attack is part of."""

    maneuver: Anyone[Maneuver | None] = None
    """The maneuver. Without it: the one that is held or under way, or else the plain one. With no
    turn order, a new turn begins when that one has no room for this.
    ru: Манёвр | По умолчанию отложенный или уже начатый манёвр, иначе обычный. Без очерёдности
    ходов новый ход начинается, когда в прежнем нет места."""
    rapid_strike: Anyone[Flag] = False
    """Whether this is the first half of a Rapid Strike. The actor's next attack is the second.
    ru: Быстрый удар | Это первая половина быстрого удара. Следующая атака действующего — вторая."""
    dual_weapon: Anyone[Flag] = False
    """Whether this is the first half of a Dual-Weapon Attack, with a fist, a one-handed weapon or
    a pistol. The actor's next attack, with the other hand, is the second.
    ru: Атака двумя оружиями | Это первая половина атаки двумя оружиями: кулаком, одноручным оружием
    или пистолетом. Следующая атака действующего, другой рукой, — вторая."""
    second_weapon: Anyone[Id | None] = None
    """With `dualWeapon`, the id of the weapon in the other hand, if several could be.
    ru: Второе оружие | При `dualWeapon` — id оружия в другой руке, если подходит несколько."""
    second_target: Anyone[CombatantId | None] = None
    """With `dualWeapon`, whom the other hand attacks, if not the same foe.
    ru: Вторая цель | При `dualWeapon` — кого атакует другая рука, если не ту же цель."""


@dataclass(frozen=True, slots=True)
class Slot:
    """One of a maneuver's attacks, as it is about to be spent."""

    who: Combatant
    maneuver: Maneuver
    deed: Deed
    rapid_strike: bool


@dataclass(frozen=True, slots=True)
class Commitment:
    """The terms that an attack is made on."""

    maneuver: Maneuver
    rapid_strike: bool = False
    """It is either half of one. The penalty is the caller's to add."""
    wait: Wait | None = None
    """The Wait that it was held in."""
    against_defense: tuple[Line, ...] = ()
    """What these terms do to the target's defense."""
    dual_weapon: tuple[Line, ...] = ()
    """The modifiers of either half of a Dual-Weapon Attack. `lines` gives them too."""
    ran: bool = False
    """The waiter has gone farther than the step that Aim allows."""

    @property
    def zone(self) -> Watch | None:
        """The ground that was watched. Aim taken at it is the actor's `aim` with no target."""
        return self.wait.zone if self.wait else None

    @property
    def may_aim(self) -> bool:
        return self.maneuver is not Maneuver.MOVE_AND_ATTACK and not self.ran

    def lines(self, book: Rulebook, who: Combatant | None) -> list[Line]:
        """The modifiers that melee and ranged attacks share."""
        wary = MAKING_SURE.lines(book, who, -2) if self.wait and self.wait.identify else []
        return [*wary, *self.dual_weapon]

    def ranged_lines(
        self, book: Rulebook, who: Combatant | None, weapon: Weapon | None
    ) -> list[Line]:
        """All the modifiers of a ranged attack, but those for Rapid Strike and the zone."""
        lines = self.lines(book, who)
        if self.maneuver is Maneuver.ALL_OUT_ATTACK_DETERMINED:
            lines += DETERMINED_SHOT.lines(book, who, 1)
        if self.maneuver is Maneuver.MOVE_AND_ATTACK:
            bulk = weapon.bulk.penalty if weapon and weapon.bulk else 0
            lines += SHOT_ON_THE_MOVE.lines(book, who, min(-2, bulk))
        return lines


@named(MANEUVERS)
def fits_the_maneuver(slot: Slot) -> bool:
    return slot.deed in TERMS[slot.maneuver].deeds


@named(DOUBLE_ATTACK)
def may_shoot_in_a_double(slot: Slot) -> bool:
    """Only an Extra Attack can be a ranged one."""
    return slot.who.turn.deeds.count(Deed.RANGED) < extra_attacks(slot.who)


def require_an_attack(play: Play, actor: Combatant, deed: Deed | None = None) -> None:
    """Refuse an actor who cannot attack now, whatever the action's fields."""
    require_able(actor)
    if deed:
        require_unentangled(play, actor, deed)
    require_room_to_attack(play, actor, deed)


def require_room_to_attack(play: Play, actor: Combatant, deed: Deed | None) -> None:
    require_the_turn(play, actor)
    current = maneuver_in_hand(actor)
    if current and is_bound(play, actor):
        if deed:
            _require_fit(play, Slot(actor, current, deed, bool(actor.turn.rapid_strikes)))
        _require_one_left(actor, current)


def commit(
    play: Play,
    id: str,
    given: Maneuvering,
    deed: Deed = Deed.RANGED,
    *,
    target: str | None = None,
    using: Weapon | str | None = None,
) -> Commitment:
    """Begin or go on with a maneuver, and spend one of its attacks. A held one is set off.

    `using` is the weapon, or the location of the limb. Without a `target`, it is that of `given`.
    """

    def has_room(who: Combatant, current: Maneuver) -> bool:
        rapid = given.rapid_strike or bool(who.turn.rapid_strikes)
        slot = Slot(who, current, deed, rapid)
        if deed is Deed.READY and given.maneuver is None and current is Maneuver.ATTACK:
            return who.turn.rapid_strikes == 1 and fits_the_maneuver(play.book, slot)
        return attacks_left(who) > 0 and fits_the_maneuver(play.book, slot)

    require_unentangled(play, play[id], deed)
    maneuver = choose(play, id, given.maneuver, _USUAL[deed], has_room, deed)
    dual = _dual_half(play, id, given, deed, using, target or vars(given).get("target"))
    who = play[id]
    turn, second_half = who.turn, who.turn.rapid_strikes == 1
    first_half = given.rapid_strike and not second_half
    slot = Slot(who, maneuver, deed, first_half or second_half)
    _require_fit(play, slot)
    _require_one_left(who, maneuver)
    _require_its_place(play, slot, target, dual or turn.dual)
    if slot.rapid_strike:
        _require_rapid(slot, first_half=first_half)
    used = item_of(using) if isinstance(using, Weapon) else using
    turn = turn.but(
        attacks_left=attacks_left(who) - (not first_half and (dual is None or dual.done)),
        dual=dual or turn.dual,
        deeds=(*turn.deeds, deed)[-MOST_ATTACKS:],
        melee_targets=noting(turn.melee_targets, target if deed is Deed.MELEE else None),
        attacked_with=noting(turn.attacked_with, used),
        rapid_strikes=turn.rapid_strikes + slot.rapid_strike,
    )
    wait = who.wait and who.wait.but(triggered=True)
    place = who.place and (who.place if deed is Deed.READY else having_fought(who.place))
    acted = ACTED(maneuver=TERMS[maneuver].label)
    play.emit(acted, id, maneuver=maneuver, turn=turn, wait=wait, place=place)
    if deed in (Deed.MELEE, Deed.FEINT):
        play.emit(AIM_LOST, id, aim=None)
    terms = Commitment(maneuver, slot.rapid_strike, wait, ran=has_outrun_aim(who))
    if isinstance(using, Weapon):
        occupy_hands(play, id, using)
        if using.per_use:
            pay_per_use(play, id, using)
        if dual:
            lines = attack_lines(play, who, using)
            return replace(terms, dual_weapon=lines, against_defense=defense_lines(play, who, dual))
    return terms


def _dual_half(
    play: Play,
    id: str,
    given: Maneuvering,
    deed: Deed,
    using: Weapon | str | None,
    target: str | None,
) -> DualAttack | None:
    """The Dual-Weapon Attack as it stands after this attack, if this is a half of one."""
    who = play[id]
    if not given.dual_weapon and not half_made(who):
        if given.second_weapon or given.second_target:
            raise Refusal(Code.MISSING_FIELD, _ONLY_DUAL, field="action.dualWeapon")
        return None
    if given.rapid_strike:
        raise Illegal(DUAL_LIMITS, ONCE_A_TURN, "action.rapidStrike")
    half = as_a_half(using if deed in (Deed.MELEE, Deed.RANGED) else None, target)
    if who.turn.dual and half_made(who):
        return finish_dual(who, who.turn.dual, half)
    if given.second_target:
        require_another(id, given.second_target, "action.secondTarget")
    return begin_dual(play, id, half, given.second_weapon, given.second_target)


def having_fought(place: Place) -> Place:
    return place if place.fought else place.but(fought=True)


def noting(ids: tuple[str, ...], id: str | None) -> tuple[str, ...]:
    return ids if id is None or id in ids else (*ids, id)[-MOST_REMEMBERED:]


def _require_fit(play: Play, slot: Slot) -> None:
    if not fits_the_maneuver(play.book, slot):
        fitting = one_of([m for m, terms in TERMS.items() if slot.deed in terms.deeds])
        why = _UNFIT(maneuver=TERMS[slot.maneuver].label)
        require_allowed(fits_the_maneuver, play.book, slot, why, "action.maneuver", fitting)


def _require_one_left(who: Combatant, maneuver: Maneuver) -> None:
    if not attacks_left(who):
        why = _NONE_LEFT(name=who.name, maneuver=TERMS[maneuver].label)
        raise Illegal(ATTACKS_A_TURN, why, "action.actor")


def _require_its_place(play: Play, slot: Slot, target: str | None, dual: DualAttack | None) -> None:
    turn = slot.who.turn
    if slot.maneuver is Maneuver.ALL_OUT_ATTACK_FEINT:
        if (slot.deed is Deed.FEINT) != (not turn.deeds):
            raise Illegal(ALL_OUT_ATTACK, _FEINT_FIRST, "action.maneuver")
    elif slot.maneuver is Maneuver.ALL_OUT_ATTACK_DOUBLE:
        second_shot = half_made(slot.who) and turn.deeds[-1:] == (Deed.RANGED,)
        if slot.deed is Deed.RANGED and turn.rapid_strikes != 1 and not second_shot:
            require_allowed(may_shoot_in_a_double, play.book, slot, _NO_SHOT, "action.maneuver")
        most_foes = attacks_in(slot.who, slot.maneuver) - 1 + bool(turn.rapid_strikes or dual)
        if slot.deed is Deed.MELEE and len(noting(turn.melee_targets, target)) > most_foes:
            raise Illegal(DOUBLE_ATTACK, _ONE_FOE, "action.target", one_of(turn.melee_targets))


def _require_rapid(slot: Slot, *, first_half: bool) -> None:
    turn = slot.who.turn
    if slot.maneuver not in _RAPID:
        raise Illegal(RAPID_STRIKE, _NOT_RAPID, "action.rapidStrike", one_of(_RAPID))
    if turn.dual:
        raise Illegal(DUAL_LIMITS, ONCE_A_TURN, "action.rapidStrike")
    if first_half and turn.rapid_strikes:
        raise Illegal(RAPID_STRIKE, _ONE_RAPID, "action.rapidStrike")
    halves = {slot.deed} if first_half else {slot.deed, *turn.deeds[-1:]}
    if Deed.FEINT in halves or halves == {Deed.MELEE, Deed.RANGED}:
        raise Illegal(RAPID_STRIKE, _ALIKE, "action")


_UNFIT = Text("{maneuver} does not allow this.", "Манёвр «{maneuver}» этого не позволяет.")
_NONE_LEFT = Text(
    "{name} has no attack left in {maneuver}. Call `end-turn`.",
    "{name}: в манёвре «{maneuver}» атак не осталось. Завершите ход (`end-turn`).",
)
_FEINT_FIRST = Text(
    "This maneuver is one feint, and then the attack.", "Этот манёвр — один финт, а затем атака."
)
_NO_SHOT = Text(
    "This attack of All-Out Attack (Double) cannot be a ranged one. Make it in melee.",
    "В двойной тотальной атаке здесь нельзя стрелять или метать: нужен рукопашный удар.",
)
_ONLY_DUAL = Text(
    "A second weapon or target belongs to a Dual-Weapon Attack.",
    "Второе оружие и вторая цель бывают только в атаке двумя оружиями.",
)
_ONE_FOE = Text("Both attacks must be on one foe.", "Обе атаки должны быть по одному противнику.")
_NOT_RAPID = Text(
    "This maneuver allows no Rapid Strike.", "В этом манёвре быстрый удар невозможен."
)
_ONE_RAPID = Text(
    "Only one attack a turn can be a Rapid Strike.", "Быстрый удар возможен лишь раз за ход."
)
_ALIKE = Text(
    "A Rapid Strike is two melee attacks or two ranged ones.",
    "Быстрый удар — это две рукопашные либо две дистанционные атаки.",
)
