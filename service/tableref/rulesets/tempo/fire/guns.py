"""Choosing a gun, and counting its rounds."""

from collections.abc import Sequence
from math import inf

from tableref.core.errors import Illegal, one_of
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.tempo.gear import Weapon
from tableref.rulesets.tempo.initiative import COMBO, COMBO_COST, SHORT_STEPS, STRIKE_COST
from tableref.rulesets.tempo.ruleset import AT_MOST, TEMPO, Play
from tableref.rulesets.tempo.state import Combatant, ComboAction, ComboStep
from tableref.rulesets.tempo.weapons import find_weapon, first_free

SHOOTING = TEMPO.rule("tempo.shot", Text("Shot", "Выстрел"))
AMMUNITION = TEMPO.rule("tempo.ammunition", Text("Ammunition", "Боеприпасы"))
RELOADING = TEMPO.rule("tempo.reload", Text("Reloading", "Перезарядка"))
RATE_OF_FIRE = TEMPO.rule("tempo.rate-of-fire", Text("Rate of fire", "Скорострельность"))

FIRED = Fact(
    "fired",
    Text(
        "{name} fires {bullets:round|rounds} ({gun}).",
        "{name} расходует {bullets:патрон|патрона|патронов} ({gun}).",
    ).in_plain_sight("bullets"),
)

IP_A_SECOND = 2
MOST_BULLETS = 200


def guns_of(fighter: Combatant) -> list[Weapon]:
    if guns := [weapon for weapon in fighter.weapons if weapon.is_gun]:
        return guns
    raise Illegal(SHOOTING, _UNARMED(name=fighter.name), "action.actor", _A_GUN)


def find_gun(fighter: Combatant, id: str | None, preferred: list[Weapon]) -> Weapon:
    """The gun with that id, or else the first of those preferred."""
    guns = guns_of(fighter)
    if id is None:
        return first_free(fighter, preferred) or guns[0]
    weapon = find_weapon(fighter, id)
    if not weapon.is_gun:
        known = one_of([gun.id for gun in guns])
        raise Illegal(SHOOTING, _NO_GUN(weapon=weapon.title), "action.weapon", known)
    return weapon


def cannot_fire(gun: Weapon) -> Illegal | None:
    if gun.next_reload_step:
        return Illegal(RELOADING, _NOT_READY(gun=gun.title), "action.weapon", _AFTER_RELOAD)
    if gun.rounds == 0:
        return Illegal(AMMUNITION, _EMPTY(gun=gun.title), "action.weapon", _AFTER_RELOAD)
    return None


def longest_burst(gun: Weapon) -> int:
    """The bullets that the gun can fire in the time of one shot."""
    return max(1, int(round((gun.rate_of_fire or 0) * gun.shot_cost / IP_A_SECOND, 9)))


def require_bullets(gun: Weapon, bullets: int) -> None:
    if refusal := cannot_fire(gun):
        raise refusal
    if bullets > (most := longest_burst(gun)):
        raise Illegal(RATE_OF_FIRE, _TOO_FAST(gun=gun.title), "action.bullets", AT_MOST(most=most))
    if gun.rounds is not None and bullets > gun.rounds:
        left = AT_MOST(most=gun.rounds)
        raise Illegal(AMMUNITION, _TOO_FEW(gun=gun.title), "action.bullets", left)


def fits_a_combo(gun: Weapon) -> bool:
    return gun.shot_cost <= STRIKE_COST


def rounds_to_spare(fighter: Combatant, steps: Sequence[ComboStep]) -> float:
    """The rounds that are left over if each shot of a combo takes one."""
    guns = [gun for gun in guns_of(fighter) if fits_a_combo(gun) and not cannot_fire(gun)]
    rounds = sum(inf if gun.rounds is None else gun.rounds for gun in guns)
    return rounds - sum(step.action is ComboAction.SHOOT for step in steps)


def require_combo_shots(fighter: Combatant, steps: Sequence[ComboStep]) -> None:
    """A combo cannot be left, so none may begin that the guns could not finish."""
    if not any(map(fits_a_combo, guns_of(fighter))):
        raise _too_slow(guns_of(fighter)[0], "action.steps")
    if rounds_to_spare(fighter, steps) < 0:
        raise Illegal(AMMUNITION, _SHORT_OF_ROUNDS, "action.steps", _FEWER_SHOTS)


def require_combo_bullets(fighter: Combatant, gun: Weapon, bullets: int) -> None:
    if not fits_a_combo(gun):
        raise _too_slow(gun, "action.weapon")
    if bullets > (most := longest_burst(gun.but(shot_cost=COMBO_COST))):
        raise Illegal(SHORT_STEPS, _TOO_FAST(gun=gun.title), "action.bullets", AT_MOST(most=most))
    spare = max(0, rounds_to_spare(fighter, fighter.combo))
    if bullets > 1 + spare:
        raise Illegal(COMBO, _SHORT_OF_ROUNDS, "action.bullets", AT_MOST(most=1 + int(spare)))


def _too_slow(gun: Weapon, field: str) -> Illegal:
    return Illegal(SHORT_STEPS, _TOO_SLOW(gun=gun.title), field, _QUICKER(most=STRIKE_COST))


def spend_rounds(play: Play, id: str, gun: Weapon, bullets: int) -> None:
    if gun.rounds is not None:
        fact = FIRED(bullets=bullets, gun=gun.title)
        change_gun(play, fact, id, gun.but(loaded=gun.rounds - bullets))


def change_gun(play: Play, fact: Fact, id: str, gun: Weapon) -> None:
    weapons = tuple(gun if weapon.id == gun.id else weapon for weapon in play[id].weapons)
    play.emit(fact, id, weapons=weapons)


_UNARMED = Text("{name} has no gun.", "{name}: стрелять не из чего.")
_A_GUN = Text(
    "a fighter with a weapon that has an effectiveRange",
    "боец с оружием, у которого есть effectiveRange",
)
_NO_GUN = Text("{weapon} is no gun.", "Оружие «{weapon}» не стреляет.")
_NOT_READY = Text(
    "The reloading of {gun} is not finished.", "Перезарядка оружия «{gun}» не закончена."
)
_EMPTY = Text("{gun} is empty.", "В оружии «{gun}» кончились патроны.")
_TOO_FEW = Text(
    "{gun} does not hold that many rounds.", "В оружии «{gun}» не осталось столько патронов."
)
_TOO_SLOW = Text(
    "{gun} is too slow for a combo.", "Выстрел из оружия «{gun}» слишком долог для связки."
)
_QUICKER = Text(
    "a gun whose shotCost is at most {most}", "оружие, у которого shotCost не больше {most}"
)
_SHORT_OF_ROUNDS = Text(
    "Too few rounds would be ready to finish the combo.",
    "Не хватит готовых к стрельбе патронов, чтобы закончить связку.",
)
_TOO_FAST = Text("{gun} cannot fire that fast.", "Оружию «{gun}» не хватает скорострельности.")
_AFTER_RELOAD = Text(
    "another gun, or this one after `reload`",
    "другое оружие либо это же после перезарядки (`reload`)",
)
_FEWER_SHOTS = Text(
    "fewer shots, or `reload` before the combo",
    "меньше выстрелов либо перезарядка (`reload`) до связки",
)
