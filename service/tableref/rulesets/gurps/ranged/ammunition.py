"""What a weapon can fire, how far, and what firing leaves in it."""

from fractions import Fraction

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon

RATE_OF_FIRE = GURPS.rule("gurps.rate-of-fire", Text("Rate of fire", "Скорострельность"), "B373")
AMMUNITION = GURPS.rule("gurps.ammunition", Text("Ammunition", "Боеприпасы"), "B373")
WEAPON_RANGE = GURPS.rule("gurps.weapon-range", Text("Weapon's range", "Дальность оружия"), "B378")
SHOT_LOAD = GURPS.rule(
    "gurps.shot-load", Text("Shot load", "Дробовой заряд"), "B409", verified=False
)

FIRED = Fact(
    "fired",
    Text(
        "{name} fires {shots:round|rounds} from {weapon}.",
        "{name} делает {shots:выстрел|выстрела|выстрелов} ({weapon}).",
    ),
)


def require_rounds(weapon: Weapon, shots: int) -> None:
    rof = weapon.rof.shots if weapon.rof else 1
    if shots > rof:
        raise Illegal(RATE_OF_FIRE, _TOO_FAST(weapon=weapon.name), "action.shots", _UP_TO(most=rof))
    if weapon.loaded is not None and shots > weapon.loaded:
        words = _TOO_FEW(weapon=weapon.name, loaded=weapon.loaded)
        raise Illegal(AMMUNITION, words, "action.shots", _UP_TO(most=weapon.loaded))


def require_in_range(shooter: Combatant, weapon: Weapon, yards: Fraction) -> None:
    if weapon.range is None:
        return
    reach = weapon.range.at(shooter.st)
    if not reach.minimum <= yards <= reach.maximum:
        words = _OUT_OF_RANGE(weapon=weapon.name, yards=yards)
        raise Illegal(
            WEAPON_RANGE, words, "action.distance", _YARDS(least=reach.minimum, most=reach.maximum)
        )


def half_damage_range(shooter: Combatant, weapon: Weapon) -> Fraction | None:
    return weapon.range.at(shooter.st).half_damage if weapon.range else None


def clump(shooter: Combatant, weapon: Weapon, yards: Fraction) -> int | None:
    """What multiplies damage and DR when a shot load is too close to have spread."""
    if weapon.rof is None or weapon.rof.pellets == 1:
        return None
    half = half_damage_range(shooter, weapon)
    return weapon.rof.pellets // 2 if half and yards * 10 < half else None


def recoil(weapon: Weapon) -> int:
    if weapon.rcl is None:
        return 1
    slugs = weapon.rof is None or weapon.rof.pellets == 1
    return weapon.rcl.slug if slugs and weapon.rcl.slug else weapon.rcl.shot


def fire(play: Play, shooter: Combatant, weapon: Weapon, shots: int) -> None:
    """Spend the rounds, and the aim."""
    weapons = tuple(
        mode.but(loaded=max(0, mode.loaded - shots))
        if mode.loaded is not None and mode.is_part_of(weapon)
        else mode
        for mode in shooter.weapons
    )
    play.emit(FIRED(shots=shots, weapon=weapon.name), shooter.id, weapons=weapons, aim=None)


_UP_TO = Text("at most {most}", "не более {most}")
_YARDS = Text("{least} to {most} yards", "от {least} до {most} ярдов")
_TOO_FAST = Text('"{weapon}" cannot fire that fast.', "«{weapon}» не стреляет так быстро.")
_TOO_FEW = Text(
    '"{weapon}" holds {loaded:round|rounds}.',
    "«{weapon}»: в оружии {loaded:патрон|патрона|патронов}.",
)
_OUT_OF_RANGE = Text(
    '{yards:yard|yards} is outside the range of "{weapon}".',
    "{yards:ярд|ярда|ярдов} — вне дальности «{weapon}».",
)
