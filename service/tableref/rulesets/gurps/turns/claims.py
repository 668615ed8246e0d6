"""How far a player may state what an encounter tracks of a turn: speed, seconds and skills."""

from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.claims import PlayersClaim, fits_weapon, turns_are_kept
from tableref.rulesets.gurps.basics.skills import specialties
from tableref.rulesets.gurps.basics.weapons import find_weapon
from tableref.rulesets.gurps.turns.move_allowance import sprint_of, top_speed

# For a weapon with no reload time of its own: that of a bow, and that of a magazine.
BOW_RELOAD, GUN_RELOAD = 2, 3


def speed_made(claim: PlayersClaim) -> Words | None:
    """The foe's last move may have been head-on. With no turn order, the run need not be told."""
    who, ordered = claim.actor, turns_are_kept(claim)
    own = max(1, who.turn.yards, *(() if ordered else (sprint_of(who), top_speed(who))))
    most = own + claim[claim.part.target].turn.yards
    if claim.value <= most:
        return None
    return (_MOVE_FIRST if ordered else _TOO_FAST)(most=most)


def reload_time(claim: PlayersClaim) -> Words | None:
    weapon = find_weapon(claim.actor, claim.part.weapon)
    usual = BOW_RELOAD if weapon.shoots_slowly else GUN_RELOAD
    least = (weapon.shots and weapon.shots.reload) or usual
    return _TAKES_LONGER(weapon=weapon.name, least=least) if claim.value < least else None


def fits_what_is_picked_up(claim: PlayersClaim) -> Words | None:
    if claim.part.owner in (None, claim.actor.id):
        return None
    weapons = claim[claim.part.owner].weapons
    return fits_weapon(claim, [weapon for weapon in weapons if weapon.id == claim.part.weapon])


def is_fast_draw(claim: PlayersClaim) -> Words | None:
    named = claim.actor.skill(claim.value.name or "")
    own = [known.name for known in specialties(claim.actor, "Fast-Draw")]
    return None if named and named.name in own else _NO_FAST_DRAW


_MOVE_FIRST = Text(
    "The moves so far allow a velocity of at most {most}. Cover the yards first, with `move`.",
    "Пройденный путь даёт скорость не выше {most}. Сначала заявите разбег как движение.",
)
_TOO_FAST = Text(
    "The actor's top speed and the foe's last move allow a velocity of at most {most}. Give that.",
    "Предельная скорость атакующего и последнее движение цели дают не больше {most}. Укажите"
    " столько.",
)
_TAKES_LONGER = Text(
    'Reloading "{weapon}" takes at least {least:second|seconds}. Call `reload` once for each.',
    "Перезарядка («{weapon}») занимает самое меньшее {least:секунду|секунды|секунд}. Заявляйте её"
    " каждую секунду.",
)
_NO_FAST_DRAW = Text(
    "That is not one of the actor's Fast-Draw skills. Leave this out, and the best that fits"
    " counts.",
    "Это не навык быстрого выхватывания из листа. Уберите это поле, и будет взят лучший из"
    " подходящих.",
)
