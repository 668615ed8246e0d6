"""How far a player may state what an encounter tracks of any attack: sight, sides and holds."""

from tableref.core.claims import Claim
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.holds import hold_on
from tableref.rulesets.gurps.basics.view import Look, Surroundings, are_joined, view_of
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon

PlayersClaim = Claim[Combatant]


def turns_are_kept(claim: PlayersClaim) -> bool:
    return any(who.place for who in claim.combatants.values())


def has_no_defense(claim: PlayersClaim) -> Words | None:
    foe = claim.target
    if foe is None or foe.id in claim.own or foe.helpless or foe.pinned:
        return None
    return _KEEPS_A_DEFENSE(name=foe.name)


def cannot_see_the_actor(claim: PlayersClaim) -> Words | None:
    foe = claim.target
    if foe is None or not has_no_defense(claim):
        return None
    # Whether a hidden foe sees in the dark is on their sheet.
    if foe.id not in claim.hidden:
        light = Surroundings(darkness=claim.part.darkness, fog=claim.part.fog)
        if not view_of(Look(foe, claim.actor, light)).seen:
            return None
    return _MAY_SEE(name=foe.name)


def knows_the_way(claim: PlayersClaim) -> Words | None:
    """Where only the light or the ground hides the target, the player could as well say that
    nothing does. Blindness and invisibility are tracked."""
    who, foe = claim.actor, claim.target
    look = Look(who, foe, Surroundings(), touching=bool(foe and are_joined(who, foe)))
    return _FIND_FIRST if view_of(look).lost else None


def is_not_faced(claim: PlayersClaim) -> Words | None:
    """Running round a foe who is watching makes an attack from the side (B391)."""
    who, foe = claim.actor, claim.target
    if claim.value != "REAR" or foe is None or not has_no_defense(claim):
        return None
    watched = [one.target for one in (foe.aim, foe.evaluation) if one]
    if who.id not in (*watched, *foe.turn.melee_targets) or foe.guard.back_to == who.id:
        return None
    return _FACES(name=foe.name, actor=who.name)


def as_close_as_held(claim: PlayersClaim) -> Words | None:
    foe = claim.target
    held = foe is not None and are_joined(claim.actor, foe)
    return _HELD if held and hexes(claim.value) else None


def enters_as_tracked(claim: PlayersClaim) -> Words | None:
    """Entering spares the attacker's shield, and not entering takes defenses from the target."""
    if are_joined(claim.actor, claim[claim.part.target]):
        return _HELD if claim.value else None
    return _HAS_MOVED if claim.actor.turn.moved and not claim.value else None


def was_attacked(claim: PlayersClaim) -> Words | None:
    """A parry is forgotten as the turn begins, but the attack that it met is not."""
    who, foe = claim.actor, claim[claim.part.target]
    opening = who.id in foe.turn.melee_targets or hold_on(foe, who.id)
    return None if opening else _NOTHING_PARRIED(name=foe.name)


def fits_the_weapon_held(claim: PlayersClaim) -> Words | None:
    foe = claim[claim.part.target]
    hold = hold_on(foe, claim.actor.id)
    return fits_weapon(claim, [w for w in foe.weapons if hold and hold.weapon == (w.item or w.id)])


def fits_weapon(claim: PlayersClaim, modes: list[Weapon]) -> Words | None:
    """The skill that is named for another's weapon, which then keeps it."""
    named = claim.actor.skill(claim.value.name or "")
    names = [(mode.skill and mode.skill.name) or mode.skill_name for mode in modes]
    fits = named and all(name is None or claim.actor.skill(name) == named for name in names)
    return None if fits or not modes else _OTHER_SKILL


_KEEPS_A_DEFENSE = Text(
    "A player cannot declare that {name} has no defense. Leave this out.",
    "Игрок не может заявить, что {name} остаётся без защиты. Уберите это поле.",
)
_MAY_SEE = Text(
    "A player cannot declare what {name} sees. Leave this out, and give `darkness` or `fog`;"
    " blindness and invisibility count by themselves.",
    "Игрок не может решать, что видит {name}. Уберите это поле и укажите темноту или туман; слепота"
    " и невидимость учитываются сами.",
)
_FIND_FIRST = Text(
    "The actor cannot see this target, and must roll to find it. Leave this out.",
    "Цель не видна, и её нужно найти броском. Уберите это поле.",
)
_FACES = Text(
    "{name} is facing {actor}, so an attack that goes round them comes from the side. Give `LEFT`"
    " or `RIGHT`.",
    "{name} и {actor} стоят лицом к лицу, поэтому атака с обходом считается атакой сбоку. Укажите"
    " левую или правую сторону.",
)
_HAS_MOVED = Text(
    "The attacker has moved this turn, and so is entering close combat. Leave this out.",
    "Атакующий в этот ход двигался, а значит, только входит в ближний бой. Уберите это поле.",
)
_NOTHING_PARRIED = Text(
    "{name} has not just attacked the actor in melee, so nothing was parried. Grapple first.",
    "{name}: атаки в ближнем бою только что не было, и парировать было нечего. Сначала проведите"
    " захват.",
)
_OTHER_SKILL = Text(
    "That is not the skill of this weapon. Leave this out, and the actor's own skill with it, or"
    " its default, counts.",
    "Это не навык этого оружия. Уберите это поле, и будет взят собственный навык владения им или"
    " значение по умолчанию.",
)
_HELD = Text(
    "One of the two holds the other, so they are in close combat already, at a distance of 0.",
    "Один из двоих держит другого, так что они уже вплотную, на расстоянии 0.",
)
