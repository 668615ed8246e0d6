"""Fuses: lighting one, its countdown, and the grenade that it belongs to."""

from collections.abc import Callable

from tableref.core.errors import Code, Refusal, Unknown, one_of
from tableref.core.events import Fact
from tableref.core.model import CombatantId, Id, Model
from tableref.core.text import Text, Words
from tableref.core.timers import Moment, Timer
from tableref.rulesets.gurps.basics.weapons import changed, find_weapon
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.suppression import MOST_FUSES, Fuse
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.spare import spare_for

FUSE = GURPS.rule("gurps.fuse", Text("Lit fuse", "Горящий запал"), "B410", verified=False)

LIT = Fact(
    "fuse-lit", Text("{name} has a live grenade out: {weapon}.", "{name}: запал горит ({weapon}).")
)
BURNS = Fact("fuse-burns", Text("{name}'s fuses burn down.", "{name}: идёт отсчёт до взрыва."))
DUE = Fact(
    "fuse-due", Text("{name}'s {weapons} must go off now.", "{name}: пора взрывать ({weapons}).")
)
LAPSED = Fact(
    "fuse-lapsed",
    Text(
        "{name}'s {weapons} fell due a second ago, and is no longer tracked.",
        "{name}: срок взрыва прошёл, запал больше не отслеживается ({weapons}).",
    ),
)
WENT_OFF = Fact(
    "grenade-went-off", Text("{name}'s {weapon} goes off.", "{name}: взрывается «{weapon}».")
)

LIT_FUSE = GURPS.effect(
    "lit-fuse",
    FUSE,
    kept_in="fuses",
    does=Text(
        "Says when a grenade in `fuses` is due to go off.",
        "Сообщает, когда должна взорваться граната из `fuses`.",
    ),
)
GURPS.timer(Timer("fuses", "seconds", BURNS))


class Detonating(Model):
    """The fields that say whose grenade goes off."""

    weapon: Id | None = None
    """The id of the grenade or other weapon that goes off. Its fuse ends.
    ru: Оружие | Id гранаты или другого оружия, которое взрывается. Его запал снимается."""
    owner: CombatantId | None = None
    """Whose weapon it is. It may be left out if only one combatant has it, or has it lit.
    ru: Владелец | Чьё это оружие. Можно опустить, если оно есть или горит только у одного."""

    def named_weapon(self, play: Play) -> tuple[str, Weapon] | None:
        """The owner's id, and the weapon."""
        if self.weapon is None:
            if self.owner:
                raise Refusal(Code.MISSING_FIELD, _WHICH, field="action.weapon")
            return None
        owner = play[self.owner] if self.owner else _only_owner(play, self.weapon)
        return owner.id, find_weapon(owner, self.weapon)


def light(play: Play, id: str, weapon: Weapon) -> int | None:
    """Start the fuse of what has just been thrown or fired, unless it was burning already."""
    if weapon.fuse is None:
        return None
    fuses = list(play[id].fuses)
    fuse = Fuse(weapon=weapon.id, seconds=weapon.fuse)
    if held := next((f for f in fuses if f.in_hand and f.weapon == weapon.id), None):
        fuses.remove(held)
        fuse = held.but(in_hand=False)
    if len(fuses) >= MOST_FUSES:
        raise Refusal(Code.LIMIT_REACHED, _TOO_MANY(name=play[id].name, most=MOST_FUSES))
    play.emit(LIT(weapon=weapon.name), id, fuses=(*fuses, fuse))
    play.note(FUSE, _BURNING if fuse.seconds else _NOW, id, weapon=weapon.name, left=fuse.seconds)
    return fuse.seconds


@LIT_FUSE.at(Moment.TIME_PASSES, priority=90)
def falls_due(play: Play, id: str, level: int, seconds: int) -> None:
    """Nothing explodes by itself, since only the caller knows who is near."""
    who = play[id]
    lapsed = [_name(who, fuse) for fuse in who.fuses if not fuse.seconds]
    burning = tuple(fuse for fuse in who.fuses if fuse.seconds)
    play.emit(LAPSED(weapons=lapsed), id, fuses=burning)
    due = [_name(who, fuse) for fuse in burning if fuse.seconds <= seconds]
    fuses = tuple(fuse.but(seconds=0) if fuse.seconds <= seconds else fuse for fuse in burning)
    play.emit(DUE(weapons=due), id, fuses=fuses)
    for name in due:
        play.note(FUSE, _NOW, id, weapon=name)


def set_off(play: Play, named: tuple[str, Weapon] | None, fits: Callable[[Weapon], bool]) -> None:
    """End the named weapon's shortest fuse or, with none named, the shortest of any that fits."""
    lit = [
        (fuse, who, weapon)
        for who in play.everyone
        for fuse in who.fuses
        for weapon in who.weapons
        if weapon.id == fuse.weapon and ((who.id, weapon) == named if named else fits(weapon))
    ]
    fuses: list[Fuse]
    if lit:
        fuse, who, weapon = min(lit, key=lambda entry: entry[0].seconds)
        if fuse.seconds:
            play.note(FUSE, _EARLY, who.id, weapon=weapon.name, left=fuse.seconds)
        fuses, held = list(who.fuses), fuse.in_hand
        fuses.remove(fuse)
    elif named:
        who, weapon, held = play[named[0]], named[1], False
        fuses = list(who.fuses)
    else:
        return
    last = spare_for(who, weapon) == 0 and all(fuse.weapon != weapon.id for fuse in fuses)
    gone = held or (last and weapon.readiness is Readiness.DROPPED and _is_thrown(weapon))
    weapons = changed(who, weapon.is_part_of, readiness=Readiness.BROKEN) if gone else who.weapons
    play.emit(WENT_OFF(weapon=weapon.name), who.id, fuses=tuple(fuses), weapons=weapons)


def _is_thrown(weapon: Weapon) -> bool:
    return weapon.thrown or weapon.shots is None


def _name(who: Combatant, fuse: Fuse) -> Words:
    return next((weapon.name for weapon in who.weapons if weapon.id == fuse.weapon), fuse.weapon)


def _only_owner(play: Play, id: str) -> Combatant:
    owners = [who for who in play.everyone if any(weapon.id == id for weapon in who.weapons)]
    if not owners:
        known = [weapon.id for who in play.everyone for weapon in who.weapons]
        raise Unknown(_WEAPON, id, list(dict.fromkeys(known)), "action.weapon")
    owners = [who for who in owners if any(fuse.weapon == id for fuse in who.fuses)] or owners
    if len(owners) > 1:
        ids = one_of([who.id for who in owners])
        raise Refusal(Code.MISSING_FIELD, _WHOSE, field="action.owner", accepted=ids)
    return owners[0]


_WEAPON = Text("weapon", "оружие")
_WHICH = Text("Say which weapon goes off.", "Укажите, какое оружие взрывается.")
_WHOSE = Text(
    "Several combatants have such a weapon; say whose it is.",
    "Такое оружие есть у нескольких участников: укажите владельца.",
)
_BURNING = Text(
    "The fuse of {weapon} has {left:second|seconds} to burn. Each of the thrower's turns takes"
    " one off as it ends, this one included.",
    "До взрыва ({weapon}) — {left:секунда|секунды|секунд}. Отсчёт идёт в конце каждого хода"
    " бросившего, включая этот.",
).about("name", "left")
_NOW = Text(
    "{name}'s {weapon} is due: set it off now with explode or stun-grenade.",
    "{name}: запал догорел ({weapon}). Вызовите explode или stun-grenade.",
)
_EARLY = Text(
    "The fuse of {weapon} still had {left:second|seconds} to burn.",
    "Взрыв раньше срока ({weapon}): до него ещё {left:секунда|секунды|секунд}.",
).about("name", "left")
_TOO_MANY = Text(
    "{name} cannot have more than {most} fuses burning. Set one off first.",
    "{name}: горящих запалов не может быть больше {most}. Сначала взорвите одну из гранат.",
)
