"""What `cast` does with a Missile or Melee spell: hold it, enlarge it, and attack with it."""

from math import ceil
from typing import Annotated, Any, NamedTuple, Protocol

from tableref.core.cut_short import CutShort
from tableref.core.distance import Yards
from tableref.core.errors import Code, Illegal, Invalid, Refusal
from tableref.core.given_by import Anyone
from tableref.core.keys import Rolls
from tableref.core.model import Id, Location, Model, at_most, camel
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.blasts.explosion import BlastVictim
from tableref.rulesets.gurps.blasts.exposure import Exposure, require_exposures
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.harm.locations import called_part, require_aimable, trunk
from tableref.rulesets.gurps.magic.casters import magery, title_of
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS, Casting
from tableref.rulesets.gurps.magic.holding import in_hand, is_a_missile, put_in_hand
from tableref.rulesets.gurps.magic.melee_spells import MELEE_SPELL, HeldCharge, require_a_staff
from tableref.rulesets.gurps.magic.missiles import (
    MISSILE_SPELL,
    HeldMissile,
    can_grow,
    energy_a_second,
    enlarge,
    require_its_own_cost,
    seconds_to_build,
)
from tableref.rulesets.gurps.melee.attack import CONTACT_ROLLS
from tableref.rulesets.gurps.melee.strike import Strike
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ranged.ammunition import require_in_range
from tableref.rulesets.gurps.ranged.attack import RANGED_ROLLS
from tableref.rulesets.gurps.ranged.shoot import Shoot
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.held_spell import HeldSpell
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.turns.order import in_order

ATTACK_SPELL_ROLLS: list[Rolls] = [RANGED_ROLLS, CONTACT_ROLLS]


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


class Delivered(NamedTuple):
    """`paid` and `seconds` are those of enlarging a missile."""

    paid: int = 0
    seconds: int = 0
    hit: bool = False
    landed: bool = False
    defense: str | None = None
    injury: int = 0
    wounds: tuple[Wound, ...] = ()
    blast: tuple[BlastVictim, ...] = ()
    afflicted: bool = False


def plan_delivery(play: Play, casting: Casting, given: Declared) -> int | None:
    """Refuse before the roll what would be refused after it. Gives the seconds that a missile
    takes to build, or None for a spell that takes its own time."""
    who, spell = casting.who, casting.spell
    _require_its_fields(spell, given)
    held, seconds = HeldSpell(spell=spell.id).but(energy=casting.energy, staff=given.staff), None
    if is_a_missile(spell):
        if can_grow(spell):
            seconds = seconds_to_build(play, who, spell, casting.energy)
        else:
            require_its_own_cost(who, spell, casting.energy)
        if given.target and not in_order(play):
            _require_a_throw(play, HeldMissile(who, spell, held), given, given.target)
    elif SpellClass.MELEE in spell.classes:
        if given.staff:
            require_a_staff(who, given.staff)
        if given.target and not in_order(play):
            require_another(who.id, given.target)
            if given.location:
                part = called_part(play[given.target], given.location, play.book)
                HeldCharge(who, spell, held).require_aimed(part)
    return seconds


def hold(play: Play, casting: Casting, given: Declared, *, free: bool = False) -> Delivered:
    """After a casting that succeeded. With no turn order it goes on to attack any target."""
    who, spell, energy = casting.who, casting.spell, casting.energy
    if play[who.id].senseless:  # Paying for it was too much.
        return Delivered()
    held = HeldSpell(spell=spell.id, energy=energy, free=free, staff=given.staff)
    if is_a_missile(spell) and can_grow(spell):
        held = held.but(seconds=ceil(energy / energy_a_second(spell, magery(who) or 0)))
    put_in_hand(play, who.id, spell, held)
    return _attack_if_there_is_time(play, spell, given, Delivered())


def go_on_with_held(play: Play, given: Declared) -> Delivered:
    """`energy` enlarges the spell in hand, and a `target` is attacked with it."""
    if found := in_hand(play[given.actor]):
        spell, held = found
        _require_its_fields(spell, given)
        if given.staff not in (None, held.staff):
            raise Illegal(MELEE_SPELL, _STAYS_PUT, "action.staff")
        if given.energy and is_a_missile(spell):
            grown = Delivered(*enlarge(play, given.actor, spell, held, given.energy))
            return _attack_if_there_is_time(play, spell, given, grown)
        if given.energy and given.energy != held.energy:
            raise Illegal(MELEE_SPELL, _NO_ENLARGING, "action.energy")
        if given.target:
            return _attack(play, spell, given, given.target, Delivered())
    raise Refusal(Code.MISSING_FIELD, _HELD_ALREADY, field="action.target", accepted=_WHAT_NOW)


def _attack_if_there_is_time(
    play: Play, spell: Spell, given: Declared, so_far: Delivered
) -> Delivered:
    who, title = play[given.actor], title_of(spell)
    if who.magic_now.held is None:
        return so_far
    if given.target and not in_order(play) and not who.helpless and not who.stunned:
        try:
            return _attack(play, spell, given, given.target, so_far)
        except CutShort as stop:  # The casting and what it cost still stand.
            play.note(CASTING_SPELLS, _NO_ATTACK, who.id, why=stop.summary)
            return so_far
    if given.target:
        rule = MISSILE_SPELL if is_a_missile(spell) else MELEE_SPELL
        play.note(rule, _LATER, who.id, spell=title)
    return so_far


def _attack(play: Play, spell: Spell, given: Declared, target: str, so_far: Delivered) -> Delivered:
    who = play[given.actor]
    fields: dict[str, Any] = {"actor": who.id, "target": target, "weapon": spell.id}
    if is_a_missile(spell):
        shoot = Shoot.model_construct(
            **fields,
            distance=_distance(given),
            location=given.location or trunk(play[target]).id,
            near_target=given.near_target,
        )
        shoot.require(play, who)
        shot = shoot.resolve(play)
        return so_far._replace(
            hit=shot.hit,
            landed=shot.landed,
            defense=shot.defense,
            injury=shot.injury,
            wounds=tuple(shot.wounds),
            blast=tuple(shot.blast),
            afflicted=shot.afflicted,
        )
    charge = HeldCharge(who, spell, who.magic_now.held or HeldSpell(spell=spell.id))
    location = given.location or charge.easiest_place(play.book, play[target])
    strike = Strike.model_construct(**fields, distance=given.distance, location=location)
    strike.require(play, who)
    blow = strike.resolve(play)
    return so_far._replace(
        hit=blow.hit,
        landed=blow.landed,
        defense=blow.defense,
        injury=blow.injury,
        wounds=(blow.wound,) if blow.wound else (),
        afflicted=blow.afflicted,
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
    weapon = missile.weapon
    require_another(given.actor, target)
    require_in_range(missile.who, weapon, _distance(given).yards)
    if given.location and weapon.damage:
        part = called_part(play[target], given.location, play.book)
        require_aimable(part, weapon.damage, chink=False, from_behind=False)
    if given.near_target and not weapon.explosive:
        raise Invalid(_NO_USE(spell=missile.title), "action.nearTarget", _LEAVE_IT_OUT)
    require_exposures(play, given.near_target, "action.nearTarget", [target])


def _distance(given: Declared) -> Yards:
    if given.distance is None:
        raise Refusal(Code.MISSING_FIELD, _HOW_FAR, field="action.distance")
    return given.distance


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
_HOW_FAR = Text(
    "Give the distance that the spell is thrown.", "Укажите, на какое расстояние метают заклинание."
)
