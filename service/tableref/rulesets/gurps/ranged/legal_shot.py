"""From a declared attack to a shot, refusing what the rules forbid."""

from collections.abc import Iterator
from contextlib import contextmanager

from tableref.core.errors import Illegal, Invalid, Refusal
from tableref.core.keys import RollKind
from tableref.core.permission import require_allowed
from tableref.core.tally import Line, Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.basics.held_spell import as_a_spell, note_if_not_cast
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.named_skills import SkillUse, default_uses
from tableref.rulesets.gurps.basics.postures import TARGET_POSTURE
from tableref.rulesets.gurps.basics.skills import Ability, score_for
from tableref.rulesets.gurps.basics.view import (
    CLEAR,
    Look,
    are_joined,
    is_all_clear,
    looking_back,
    note_if_not_darkness,
    view_of,
)
from tableref.rulesets.gurps.basics.visibility import VISIBILITY, Visibility
from tableref.rulesets.gurps.basics.weapons import (
    choose_weapon,
    weapon_damage,
    weapon_skill,
)
from tableref.rulesets.gurps.defenses.threat import Facing
from tableref.rulesets.gurps.harm.cover import COVER, require_known_parts
from tableref.rulesets.gurps.harm.locations import called_part, require_aimable, trunk
from tableref.rulesets.gurps.ranged.ammunition import clump, require_in_range, require_rounds
from tableref.rulesets.gurps.ranged.modifiers import (
    CLOSE_COMBAT,
    POP_UP,
    RANGED_ATTACK,
    RANGED_TRAITS,
)
from tableref.rulesets.gurps.ranged.shot import Circumstances, Shot
from tableref.rulesets.gurps.ranged.thrown import throwing_skill
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.body import BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.opportunity_fire import allows_aim


def weapon_to_fire(shooter: Combatant, id: str | None) -> Weapon:
    """Unless one is named, a weapon that is thrown is the last resort."""
    if shooter.magic and (spell := as_a_spell(shooter, id)):
        return spell.weapon
    if id is None and any(_fires(w) and w.readiness is Readiness.READY for w in shooter.weapons):
        return choose_weapon(shooter, id, _fires)
    return choose_weapon(shooter, id, _is_ranged)


def weapon_to_throw(shooter: Combatant, id: str | None) -> Weapon:
    spell = as_a_spell(shooter, id)
    return spell.weapon if spell else choose_weapon(shooter, id, _can_be_thrown)


def line_up(
    play: Play,
    shooter: Combatant,
    target: Combatant,
    weapon: Weapon,
    given: Circumstances,
    shots: int = 1,
    *,
    thrown: bool = False,
) -> Shot:
    """A legal shot. It changes nothing and rolls nothing."""
    require_another(shooter.id, target.id)
    spell = None
    if weapon.spell:
        spell = as_a_spell(shooter, weapon.id)
        note_if_not_cast(play, shooter, weapon)
    thrown = (thrown or weapon.thrown) and not spell
    require_rounds(weapon.but(spare=None) if thrown else weapon, shots)
    require_in_range(shooter, weapon, given.distance.yards)
    if given.close_combat and hexes(given.distance) > 1:
        raise Illegal(CLOSE_COMBAT, _NOT_CLOSE, "action.closeCombat", _WITHIN_A_YARD)
    if given.laser_seen and not given.laser_sight:
        raise Invalid(_NO_DOT, "action.laserSeen", _WITH_A_LASER)
    view = CLEAR
    if not is_all_clear(shooter, target, given, given.visibility):
        look = Look(shooter, target, given, given.visibility, are_joined(shooter, target))
        note_if_not_darkness(play, look)
        view = view_of(look)
        if not looking_back(look, target).seen:
            given = given.but(attacker_unseen=True)
    pellets = weapon.rof.pellets if weapon.rof else 1
    spreads = pellets > 1 and not clump(shooter, weapon, given.distance.yards)
    shot = Shot(
        book=play.book,
        shooter=shooter,
        target=target,
        weapon=weapon,
        given=given,
        visibility=view.visibility,
        view=view,
        part=_part(play, target, given.location, view.visibility),
        projectiles=shots * pellets if spreads else shots,
        aim_seconds=_seconds_aimed(play, shooter, target, weapon, given),
        rounds=shots,
        thrown=thrown,
        spell=spell,
    )
    if given.riding and given.riding.vehicle:
        shot.stability_rating = _stability(play[given.riding.vehicle])
    if not shot.grenade:
        damage = weapon_damage(play, shooter, weapon)
        behind = given.facing is Facing.REAR
        require_aimable(shot.part, damage, chink=given.chinks, from_behind=behind)
    if shot.part and shot.part.kind in shot.out_of_sight:
        raise Illegal(TARGET_POSTURE, _OUT_OF_SIGHT(name=target.name), "action.location")
    if cover := given.cover:
        require_known_parts(cover, target, "action.cover")
        if cover.dr is None and shot.through_cover:
            raise Illegal(COVER, _SOLID_COVER, "action.location", _EXPOSED_OR_DR)
    return shot


def skill_for(play: Play, shot: Shot) -> Ability:
    if shot.weapon.skill is None and shot.thrown and shot.grenade:
        return throwing_skill(shot)
    if shot.weapon.skill is None and shot.spell:
        return _by_default(shot).ability
    return weapon_skill(play, shot.shooter, shot.weapon)


def score_of(play: Play, kind: RollKind, shot: Shot, *more: Line) -> Score:
    book = play.book
    seeing = () if shot.view is CLEAR else shot.view.lines(book, shot.shooter)
    lines = [*RANGED_ATTACK.lines(book, shot), *seeing, *shot.lines, *more]
    lines += RANGED_TRAITS.lines(book, shot)
    if shot.spell and shot.weapon.skill is None:
        lines[:0] = _by_default(shot).lines
    return score_for(play, kind, shot.shooter, skill_for(play, shot), lines, about=shot)


@contextmanager
def at_field(path: str, *, whole: bool = False, but: tuple[str, ...] = ()) -> Iterator[None]:
    """Point refusals at the part of an action that holds this attack, or at the `whole` of it."""
    try:
        yield
    except Refusal as refusal:
        field = refusal.field or ""
        if field.startswith("action") and field.removeprefix("action.") not in but:
            refusal.field = path if whole else path + field.removeprefix("action")
        raise


def _by_default(shot: Shot) -> SkillUse:
    return default_uses(shot.book, shot.shooter, shot.weapon.skill_name or "")[0]


def _is_ranged(weapon: Weapon) -> bool:
    return weapon.reach is None and not weapon.db


def _fires(weapon: Weapon) -> bool:
    return _is_ranged(weapon) and not weapon.thrown and not weapon.spell


def _can_be_thrown(weapon: Weapon) -> bool:
    loose = weapon.shots is None and not weapon.natural and not weapon.rcl
    single = weapon.rof is None or weapon.rof.shots == 1
    return _is_ranged(weapon) and (weapon.thrown or (loose and single))


def _stability(ride: Combatant) -> int | None:
    if ride.vehicle is None:
        raise Invalid(_NO_VEHICLE(name=ride.name), "action.riding.vehicle", _A_VEHICLE)
    return ride.vehicle.stability_rating


def _part(play: Play, target: Combatant, location: str, seen: Visibility) -> BodyPart | None:
    part = called_part(target, location, play.book)
    if seen is Visibility.VISIBLE or part is None:
        return part
    if part is not trunk(target):
        raise Illegal(VISIBILITY, _AT_RANDOM, "action.location", "RANDOM")
    play.note(VISIBILITY, _AT_RANDOM)
    return None


def _seconds_aimed(
    play: Play, shooter: Combatant, target: Combatant, weapon: Weapon, given: Circumstances
) -> int:
    if given.aim_seconds:
        if given.pop_up:
            raise Illegal(POP_UP, _NO_AIM, "action.aimSeconds", "0")
        if given.watching:
            require_allowed(
                allows_aim, play.book, given.watching, _TOO_WIDE, "action.aimSeconds", "0"
            )
    if given.aim_seconds is not None or given.pop_up:
        return given.aim_seconds or 0
    aim = shooter.aim
    if not aim or aim.weapon not in (None, weapon.id):
        return 0
    if aim.target != target.id and not (aim.target is None and given.watching):
        return 0
    return aim.seconds if not given.watching or allows_aim(play.book, given.watching) else 0


_AT_RANDOM = Text(
    "A target that is not seen is hit at a random location.",
    "По невидимой цели зона попадания определяется случайно.",
).in_plain_sight()
_OUT_OF_SIGHT = Text(
    "{name} is flat on the ground, and that part is out of sight. Aim at another.",
    "{name} прижимается к земле, эта часть тела не видна. Выберите другую.",
)
_NO_AIM = Text("A pop-up attack cannot be aimed.", "Выглядывая из-за укрытия, нельзя целиться.")
_TOO_WIDE = Text(
    "Nobody can aim while watching so much ground.", "Нельзя целиться, следя за такой зоной."
)
_SOLID_COVER = Text(
    "That is behind cover which nothing gets through.", "Эта зона за непробиваемым укрытием."
)
_EXPOSED_OR_DR = Text(
    "an exposed location, or cover with a DR", "открытая зона либо укрытие с указанным DR"
)
_NOT_CLOSE = Text(
    "The target is too far for close combat.", "Цель слишком далеко для боя вплотную."
)
_WITHIN_A_YARD = Text("a distance of a yard or less", "дистанция не больше ярда")
_NO_DOT = Text("There is no laser dot to see.", "Лазерной точки нет.")
_WITH_A_LASER = Text("true only with laserSight", "true только вместе с laserSight")
_NO_VEHICLE = Text("{name} is not a vehicle.", "{name} — не транспорт.")
_A_VEHICLE = Text("a combatant with the field vehicle", "участник с полем vehicle")
