"""What a weapon can fire, how far, and what firing leaves in it."""

from fractions import Fraction

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.ranged import Range
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.suppression import Fired
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.clearing import require_working
from tableref.rulesets.gurps.turns.spare import AMMUNITION, use_spare

RATE_OF_FIRE = GURPS.rule("gurps.rate-of-fire", Text("Rate of fire", "Скорострельность"), "B373")
WEAPON_RANGE = GURPS.rule("gurps.weapon-range", Text("Weapon's range", "Дальность оружия"), "B378")
RATED_ST = GURPS.rule(
    "gurps.rated-st", Text("A bow's own ST", "Собственная ST лука"), "B270", verified=False
)
SHOT_LOAD = GURPS.rule(
    "gurps.shot-load", Text("Shot load", "Дробовой заряд"), "B409", verified=False
)

FIRED = Fact(
    "fired",
    Text(
        "{name} fires {shots:round|rounds} from {weapon}.",
        "{name} делает {shots:выстрел|выстрела|выстрелов} ({weapon}).",
    ).in_plain_sight("shots"),
)
WASTED = Fact(
    "round-wasted",
    Text("{name} loses a bad round from {weapon}.", "{name} теряет негодный заряд ({weapon})."),
)


def require_rounds(weapon: Weapon, shots: int) -> None:
    require_working(weapon)
    rof = weapon.rof.shots if weapon.rof else 1
    if shots > rof:
        raise Illegal(RATE_OF_FIRE, _TOO_FAST(weapon=weapon.name), "action.shots", _UP_TO(most=rof))
    loaded = rounds_to_hand(weapon)
    if loaded is not None and shots > loaded:
        words = _TOO_FEW(weapon=weapon.name, loaded=loaded)
        instead = _UP_TO(most=loaded) if loaded else _RELOAD if weapon.shots else _ANOTHER
        raise Illegal(AMMUNITION, words, "action.shots", instead)


def rounds_to_hand(weapon: Weapon) -> int | None:
    """A weapon that is never reloaded fires straight from its spare rounds."""
    return weapon.spare if weapon.loaded is None else weapon.loaded


def range_of(shooter: Combatant, weapon: Weapon) -> Range | None:
    return weapon.range.at(weapon.driving_st(shooter.st)) if weapon.range else None


def require_in_range(shooter: Combatant, weapon: Weapon, yards: Fraction) -> None:
    reach = range_of(shooter, weapon)
    if reach and not reach.minimum <= yards <= reach.maximum:
        words = _OUT_OF_RANGE(weapon=weapon.name, yards=yards)
        raise Illegal(
            WEAPON_RANGE, words, "action.distance", _YARDS(least=reach.minimum, most=reach.maximum)
        )


def half_damage_range(shooter: Combatant, weapon: Weapon) -> Fraction | None:
    reach = range_of(shooter, weapon)
    return reach.half_damage if reach else None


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
    # The rounds of a turn with several attacks were counted as each was declared.
    several = shooter.turn.attacks_left or shooter.turn.deeds.count(Deed.RANGED) > 1
    play.emit(
        FIRED(shots=shots, weapon=weapon.name),
        shooter.id,
        weapons=_less(shooter, weapon, shots),
        aim=None,
        fired=shooter.fired if several else (Fired(weapon=weapon.id, rounds=shots),),
        drew_ammo_for=None,
    )
    if weapon.loaded is None:
        use_spare(play, shooter.id, weapon, shots)


def lose_a_round(play: Play, id: str, weapon: Weapon) -> None:
    play.emit(WASTED(weapon=weapon.name), id, weapons=_less(play[id], weapon, 1))
    if weapon.loaded is None:
        use_spare(play, id, weapon, 1)


def _less(who: Combatant, weapon: Weapon, rounds: int) -> tuple[Weapon, ...]:
    return tuple(
        mode.but(loaded=max(0, mode.loaded - rounds))
        if mode.loaded is not None and mode.is_part_of(weapon)
        else mode
        for mode in who.weapons
    )


_UP_TO = Text("at most {most}", "не более {most}")
_RELOAD = Text("another weapon, or first reload", "другое оружие; либо сначала вызовите reload")
_ANOTHER = Text("another weapon", "другое оружие")
_YARDS = Text("{least} to {most} yards", "от {least} до {most} ярдов")
_TOO_FAST = Text('"{weapon}" cannot fire that fast.', "Оружие «{weapon}» не стреляет так быстро.")
_TOO_FEW = Text(
    '"{weapon}" holds {loaded:round|rounds}.',
    "В оружии «{weapon}» сейчас {loaded:заряд|заряда|зарядов}.",
)
_OUT_OF_RANGE = Text(
    '{yards:yard|yards} is outside the range of "{weapon}".',
    "{yards:ярд|ярда|ярдов} — вне дальности оружия «{weapon}».",
)
