"""What `cast` does with a Missile or Melee spell: hold it, enlarge it, and attack with it."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, NamedTuple, Protocol

from tableref.core.cut_short import CutShort
from tableref.core.distance import Yards
from tableref.core.errors import Code, Illegal, Invalid, Refusal
from tableref.core.given_by import Anyone
from tableref.core.keys import Rolls
from tableref.core.model import Id, Location, Model, at_most, camel
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.success import Result, require_a_chance
from tableref.rulesets.gurps.basics.view import are_joined
from tableref.rulesets.gurps.blasts.exposure import Exposure, require_exposures
from tableref.rulesets.gurps.harm.locations import called_part, trunk
from tableref.rulesets.gurps.magic.casters import title_of
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS, Casting
from tableref.rulesets.gurps.magic.held_missile import MISSILE_SPELL, HeldMissile
from tableref.rulesets.gurps.magic.holding import in_hand, is_a_missile, put_in_hand
from tableref.rulesets.gurps.magic.melee_spells import MELEE_SPELL, HeldCharge, require_a_staff
from tableref.rulesets.gurps.magic.missiles import (
    build,
    enlarge,
    is_cast_whole,
    require_its_own_cost,
    room_now,
)
from tableref.rulesets.gurps.magic.outcome import CastOutcome
from tableref.rulesets.gurps.melee.attack import CONTACT_ROLLS
from tableref.rulesets.gurps.melee.close_combat import REACH, spacing_of
from tableref.rulesets.gurps.melee.strike import Strike, StrikeOutcome
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ranged.attack import RANGED_ROLLS
from tableref.rulesets.gurps.ranged.legal_shot import line_up, score_of
from tableref.rulesets.gurps.ranged.outcome import ShootOutcome
from tableref.rulesets.gurps.ranged.shoot import Shoot
from tableref.rulesets.gurps.ranged.volley import ATTACK
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.held_spell import HeldSpell
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.turns.order import in_order

ATTACK_SPELL_ROLLS: list[Rolls] = [RANGED_ROLLS, CONTACT_ROLLS]

POINT_BLANK = GURPS.assumed(
    "gurps.missile-without-distance",
    Text(
        "A missile with no distance given is thrown from a yard away",
        "Если расстояние не указано, заклинание метают с одного ярда",
    ),
)


class Delivering(Model):
    """The fields of `cast` for a Missile or Melee spell. `shoot` and `strike` have all the rest."""

    location: Anyone[Location | None] = None
    """Where a Missile or Melee spell is aimed: a part's id, a kind of part, or `RANDOM`. Without
    it, the torso, or the easiest place that the spell must touch.
    ru: Зона | Куда целят метательным или контактным заклинанием: id части тела, её вид или
    `RANDOM`. По умолчанию торс либо самая доступная из нужных заклинанию зон."""
    near_target: Anyone[Annotated[tuple[Exposure, ...], at_most(20)]] = ()
    """Others whom an explosive missile endangers, with their distances from the target.
    ru: Рядом с целью | Другие, кому грозит взрывной снаряд, с их расстояниями до цели."""
    staff: Anyone[Id | None] = None
    """The id of the staff that a Melee spell charges. Without it, the hand.
    ru: Посох | Id посоха, который заряжают контактным заклинанием. По умолчанию заряжают руку."""


class Declared(Protocol):
    @property
    def actor(self) -> str: ...
    @property
    def target(self) -> str | None: ...
    @property
    def distance(self) -> Yards | None: ...
    @property
    def energy(self) -> int | None: ...
    @property
    def location(self) -> str | None: ...
    @property
    def near_target(self) -> tuple[Exposure, ...]: ...
    @property
    def staff(self) -> str | None: ...


class Plan(NamedTuple):
    casting: Casting
    """With the energy that this call puts in."""
    building: int | None = None
    """The seconds that a missile is built up for. None for a spell that takes its own time."""


def plan_delivery(play: Play, casting: Casting, given: Declared) -> Plan:
    """Refuse before the roll what would be refused after it."""
    who, spell, plan = casting.who, casting.spell, Plan(casting)
    _require_its_fields(spell, given)
    if not casting.is_held:
        return plan
    if given.staff:
        require_a_staff(who, given.staff)
    if is_a_missile(spell) and is_cast_whole(spell, casting.energy):
        require_its_own_cost(who, spell, casting.energy)
    elif is_a_missile(spell):
        energy, seconds = build(play, who, spell, casting.energy, None)
        plan = Plan(replace(casting, energy=energy), seconds)
    if given.target and not in_order(play):
        held = HeldSpell(spell=spell.id, energy=plan.casting.energy, staff=given.staff)
        holder = who.but(magic=who.magic_with(held=held))
        if is_a_missile(spell):
            play.quietly(
                _require_a_throw, play, HeldMissile(holder, spell, held), given, given.target
            )
        else:
            _require_a_blow(play, HeldCharge(holder, spell, held), given, given.target)
    return plan


def hold(
    play: Play, casting: Casting, given: Declared, cast: CastOutcome, *, built_for: int
) -> CastOutcome:
    """After a casting that succeeded. With no turn order it goes on to attack any target."""
    id, spell, free = casting.caster, casting.spell, cast.result is Result.CRITICAL_SUCCESS
    if not play[id].senseless:  # Paying for it may have been too much.
        held = HeldSpell(
            spell=spell.id, energy=casting.energy, seconds=built_for, free=free, staff=given.staff
        )
        put_in_hand(play, id, spell, held)
    return _attack_if_there_is_time(play, spell, given, cast)


def go_on_with_held(play: Play, given: Declared) -> CastOutcome:
    """`energy` enlarges the spell in hand, and a `target` is attacked with it."""
    if found := in_hand(play[given.actor]):
        spell, held = found
        _require_its_fields(spell, given)
        if given.staff not in (None, held.staff):
            raise Illegal(MELEE_SPELL, _STAYS_PUT, "action.staff")
        if given.energy and is_a_missile(spell):
            full = given.energy == held.energy > room_now(play, play[given.actor], spell, held)
            if not (full and given.target):
                paid, seconds = enlarge(play, given.actor, spell, held, given.energy)
                grown = CastOutcome(paid=paid, seconds=seconds)
                return _attack_if_there_is_time(play, spell, given, grown)
        if given.energy and given.energy != held.energy:
            raise Illegal(MELEE_SPELL, _NO_ENLARGING, "action.energy")
        if given.target:
            return _attack(play, spell, given, given.target, CastOutcome())
    raise Refusal(Code.MISSING_FIELD, _HELD_ALREADY, field="action.target", accepted=_WHAT_NOW)


def _attack_if_there_is_time(
    play: Play, spell: Spell, given: Declared, so_far: CastOutcome
) -> CastOutcome:
    who, target = play[given.actor], given.target
    if target and who.magic_now.held and (in_order(play) or who.helpless or who.stunned):
        rule = MISSILE_SPELL if is_a_missile(spell) else MELEE_SPELL
        play.note(rule, _LATER, who.id, spell=title_of(spell))
    elif target and who.magic_now.held:
        try:
            return _attack(play, spell, given, target, so_far)
        except CutShort as stop:  # The casting and what it cost still stand.
            play.note(CASTING_SPELLS, _NO_ATTACK, who.id, why=stop.summary)
    return replace(so_far, works=True, held=bool(play[who.id].magic_now.held))


def _attack(
    play: Play, spell: Spell, given: Declared, target: str, so_far: CastOutcome
) -> CastOutcome:
    who = play[given.actor]
    if is_a_missile(spell):
        shoot = _throw(play, spell, given, target)
        if given.distance is None:
            play.note(POINT_BLANK, _FROM_A_YARD)
        shoot.require(play, who)
        outcome: ShootOutcome | StrikeOutcome
        outcome = shot = shoot.resolve(play)
        so_far = replace(so_far, wounds=shot.wounds, blast=shot.blast)
    else:
        charge = HeldCharge(who, spell, who.magic_now.held or HeldSpell(spell=spell.id))
        strike = _blow(play, charge, given, target)
        if strike.entering:
            play.note(MELEE_SPELL, _STEPS_IN, who.id)
        strike.require(play, who)
        outcome = blow = strike.resolve(play)
        so_far = replace(so_far, wounds=[blow.wound] if blow.wound else [])
    held = bool(play[who.id].magic_now.held)
    resisted = outcome.landed and not held and bool(spell.resistance) and not outcome.afflicted
    return replace(
        so_far,
        works=not resisted,
        resisted=resisted,
        subjects=[target] if outcome.landed and not resisted else [],
        held=held,
        attack=outcome.attack,
        hit=outcome.hit,
        landed=outcome.landed,
        defense=outcome.defense,
        injury=outcome.injury,
        afflicted=outcome.afflicted,
    )


def _throw(play: Play, spell: Spell, given: Declared, target: str) -> Shoot:
    return Shoot.model_construct(
        actor=given.actor,
        target=target,
        weapon=spell.id,
        distance=given.distance or Yards(Fraction(1), "yd"),
        location=given.location or trunk(play[target]).id,
        near_target=given.near_target,
    )


def _blow(play: Play, charge: HeldCharge, given: Declared, target: str) -> Strike:
    """A hand reaches someone a yard away by the step that an Attack allows."""
    reach, yards = charge.means().reach, hexes(given.distance) if given.distance else 0
    steps_in = yards and reach and not reach.farthest
    if steps_in and yards > 1:
        raise Illegal(REACH, _TOO_FAR, "action.distance", _A_STEP)
    return Strike.model_construct(
        actor=given.actor,
        target=target,
        weapon=charge.spell.id,
        distance=None if steps_in else given.distance,
        entering=True if steps_in and not are_joined(charge.who, play[target]) else None,
        location=given.location or charge.easiest_place(play.book, play[target]),
    )


def _require_its_fields(spell: Spell, given: Declared) -> None:
    missile, melee = is_a_missile(spell), SpellClass.MELEE in spell.classes
    for field, unused in (
        ("location", given.location and not (missile or melee)),
        ("near_target", given.near_target and not missile),
        ("staff", given.staff and (missile or not melee)),
    ):
        if unused:
            raise Invalid(_NO_USE(spell=title_of(spell)), f"action.{camel(field)}", _LEAVE_IT_OUT)


def _require_a_throw(play: Play, missile: HeldMissile, given: Declared, target: str) -> None:
    shoot, weapon = _throw(play, missile.spell, given, target), missile.weapon
    if given.near_target and not weapon.explosive:
        raise Invalid(_NO_USE(spell=missile.title), "action.nearTarget", _LEAVE_IT_OUT)
    shot = line_up(play, missile.who.but(shock=0), play[target], weapon, shoot)
    require_a_chance(score_of(play, ATTACK, shot))
    require_exposures(play, given.near_target, "action.nearTarget", [target])


def _require_a_blow(play: Play, charge: HeldCharge, given: Declared, target: str) -> None:
    strike = _blow(play, charge, given, target)
    require_another(given.actor, target)
    spacing_of(play, given.actor, target, charge.means(), strike.distance, entering=strike.entering)
    charge.require_aimed(called_part(play[target], strike.location, play.book))


_LATER = Text(
    "Attacking with {spell} takes a turn of its own. {name} can `cast` it then with a `target` and"
    " no `energy`.",
    "На атаку заклинанием «{spell}» нужен отдельный ход. Тогда {name} повторит `cast` с целью и без"
    " `energy`.",
)
_NO_ATTACK = Text("No attack is made. {why}", "До атаки дело не доходит. {why}")
_HELD_ALREADY = Text("This spell is in hand already.", "Это заклинание уже в руке.")
_WHAT_NOW = Text(
    "a `target` to attack, or `energy` to enlarge a missile",
    "цель для атаки либо `energy`, чтобы нарастить снаряд",
)
_STAYS_PUT = Text(
    "A Melee spell stays in the hand or staff that it was cast on. Leave this out.",
    "Контактное заклинание остаётся в той руке или посохе, куда его вложили. Уберите это поле.",
)
_NO_ENLARGING = Text(
    "A Melee spell cannot be enlarged. Leave this out.",
    "Контактное заклинание нельзя нарастить. Уберите это поле.",
)
_NO_USE = Text("{spell} has no use for this.", "Для заклинания «{spell}» это поле не нужно.")
_LEAVE_IT_OUT = Text("leaving it out", "убрать его")
_FROM_A_YARD = Text(
    "No `distance` is given, so the spell is thrown from a yard away.",
    "Расстояние не указано, поэтому считается, что заклинание метают с одного ярда.",
).in_plain_sight()
_TOO_FAR = Text("The target is too far away to touch.", "До цели не дотянуться.")
_A_STEP = Text(
    "0 or 1; from farther off, cast it with no `target` and come closer",
    "0 или 1; если цель дальше, сотворите заклинание без `target` и подойдите",
)
_STEPS_IN = Text(
    "{name} steps into close combat to touch the target.",
    "{name} делает шаг и входит в бой вплотную, чтобы коснуться цели.",
).in_plain_sight()
