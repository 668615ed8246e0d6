"""Who shares a hex with whom, and what can strike there."""

from collections.abc import Sequence
from typing import NamedTuple

from tableref.core.distance import Yards
from tableref.core.errors import Illegal, Invalid
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.holds import firm_holds, grappling_with
from tableref.rulesets.gurps.basics.skills import GRAPPLED
from tableref.rulesets.gurps.basics.weapons import is_usable, item_of
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.weapon import Weapon

REACH = GURPS.rule("gurps.reach", Text("Reach", "Досягаемость"), "B388")


class Spacing(NamedTuple):
    """Where an attacker stands, as far as the request and the holds tell."""

    yards: int | None = None
    """To the target. 0 is close combat."""
    entering: bool = False
    crowded: bool = False
    """Whether the attacker was in close combat already, with the target or another."""
    bystanders: tuple[str, ...] = ()
    """The others in the target's hex, if the blow comes from outside it."""


def spacing_of(
    play: Play,
    actor: str,
    target: str,
    weapon: Weapon,
    distance: Yards | None,
    *,
    entering: bool | None = None,
    closes_in: bool = False,
    bystanders: Sequence[str] | None = None,
) -> Spacing:
    """Work it out, and refuse a weapon that cannot strike from there.

    An attack that `closes_in`, such as a slam, enters the hex unless a hold joins the two already.
    """
    who, partners = play[actor], grappling_with(play, actor)
    joined = target in partners
    yards = hexes(distance) if distance else 0 if joined or entering or closes_in else None
    if entering and yards:
        raise Invalid(_ENTERS_THE_HEX, "action.entering")
    if entering is None:
        entering = yards == 0 and not joined and (closes_in or who.turn.moved > 0)
    _require_usable_while_held(play, who, weapon)
    _require_reach(who, weapon, None if weapon.natural and not distance else yards)
    outside = bool(weapon.reach and weapon.reach.farthest) if yards is None else yards > 0
    others = grappling_with(play, target) if bystanders is None else bystanders
    near = tuple(id for id in dict.fromkeys(others) if outside and id not in (actor, target))
    crowded = (yards == 0 and not entering) or any(id != target for id in partners)
    return Spacing(yards, entering, crowded, near)


def _works_close(weapon: Weapon) -> bool:
    return weapon.natural or bool(weapon.reach and weapon.reach.nearest == 0)


def _require_usable_while_held(play: Play, who: Combatant, weapon: Weapon) -> None:
    holds = firm_holds(play, who)
    if any(hold.weapon == item_of(weapon) for hold in holds):
        raise Illegal(GRAPPLED, _SEIZED(weapon=weapon.name), "action.weapon")
    if holds and not _works_close(weapon):
        raise Illegal(GRAPPLED, _HELD(name=who.name), "action.weapon", _close_arms(who))


def _require_reach(who: Combatant, weapon: Weapon, yards: int | None) -> None:
    reach = weapon.reach
    if reach is None:
        return
    farthest = 0 if who.posture is Posture.CRAWLING else reach.farthest
    if reach.nearest > farthest:
        raise Illegal(REACH, _CRAWLING, "action.weapon", _close_arms(who))
    if yards == 0 and reach.nearest:
        raise Illegal(REACH, _TOO_LONG(weapon=weapon.name), "action.weapon", _close_arms(who))
    if yards is not None and not reach.nearest <= yards <= farthest:
        accepted = _YARDS(least=reach.nearest, most=farthest) if farthest else _STEP_IN
        raise Illegal(REACH, _OUT_OF_REACH, "action.distance", accepted)


def _close_arms(who: Combatant) -> Words:
    ids = [w.id for w in who.weapons if w.reach and not w.reach.nearest and is_usable(who, w)]
    return _UNARMED_OR(weapons=ids) if ids else _UNARMED


_ENTERS_THE_HEX = Text(
    "An attack that enters close combat is made at a distance of 0.",
    "Атака со входом в бой вплотную делается с расстояния 0.",
)
_SEIZED = Text(
    'A foe has hold of "{weapon}". Break free first.',
    "За «{weapon}» держится противник. Сначала нужно вырваться.",
)
_HELD = Text(
    "{name} is grappled, and until free can attack only unarmed or with a weapon of reach C.",
    "{name} в захвате и, пока не вырвется, атакует только без оружия или оружием с"
    " досягаемостью C.",
)
_TOO_LONG = Text(
    '"{weapon}" is too long for close combat. Leave the hex, or use something of reach C.',
    "Вплотную «{weapon}» не применить. Отойдите или бейте чем-то с досягаемостью C.",
)
_UNARMED = Text("a punch or a kick, given in `unarmed`", "удар рукой или ногой в поле `unarmed`")
_UNARMED_OR = Text(
    "a punch or a kick, given in `unarmed`, or the weapon {weapons}",
    "удар рукой или ногой в поле `unarmed` либо оружие {weapons}",
)
_CRAWLING = Text("A crawler has only reach C.", "Ползком можно бить только вплотную.")
_OUT_OF_REACH = Text("The target is out of reach.", "Цель вне досягаемости.")
_STEP_IN = Text(
    "0, with `entering` if the attacker steps in", "0, а при шаге к цели — вместе с `entering`"
)
_YARDS = Text("{least} to {most} yards", "от {least} до {most:ярда|ярдов|ярдов}")
