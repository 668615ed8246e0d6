"""Who holds whom, and the scores that wrestlers pit against each other."""

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import FOOTING_TAG
from tableref.rulesets.gurps.basics.contests import OPPOSITION
from tableref.rulesets.gurps.basics.limbs import can_grip
from tableref.rulesets.gurps.basics.skills import (
    ANY_ATTEMPT,
    GRAPPLED,
    Ability,
    Attempt,
    attribute,
    is_held_by,
    score_for,
)
from tableref.rulesets.gurps.basics.weapons import item_of
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MOST_GRAPPLES, Hold
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed

GRAPPLE = GURPS.rule("gurps.grapple", Text("Grapple", "Захват"), "B370", verified=False)
WRESTLING = GURPS.rule("gurps.wrestling-bonus", Text("Wrestling", "Борьба"), "B228", verified=False)
CHOKE_HOLD = GURPS.rule("gurps.choke-hold", Text("Choke Hold", "Удушающий захват"), "B404")
ARM_LOCK = GURPS.rule("gurps.arm-lock", Text("Arm Lock", "Залом руки"), "B403", verified=False)
WRESTING = GURPS.rule(
    "gurps.wrest-weapon", Text("Grabbing a weapon", "Захват оружия"), "B370", verified=False
)
CRAMPED_SHIELD = GURPS.rule(
    "gurps.shield-in-close-combat",
    Text("A shield in close combat", "Щит в бою вплотную"),
    "B392",
    verified=False,
)

HELD = Fact("grappled", Text("{name} is held.", "{name} в захвате."))
RELEASED = Fact("released", Text("{name} is free of a hold.", "{name} выходит из захвата."))
FIRM_GRIP = Fact(
    "grip-firmed",
    Text("{name}'s weapon can now be wrested away.", "{name} рискует лишиться схваченного оружия."),
)

BREAK_FREE = GURPS.tag("breaking-free", Text("Breaking free", "Освобождение из захвата"))

GRAPPLING_SKILLS = ("Judo", "Sumo Wrestling", "Wrestling")
LOCKING_SKILLS = ("Judo", "Wrestling")

PER_EXTRA_ARM = 2

MANY_ARMS = NamedModifier(GRAPPLE, Text("Arms past two", "Руки сверх двух"))
WRESTLING_BONUS = NamedModifier(WRESTLING)
RESISTING_WHILE_HELD = NamedModifier(GRAPPLED)
SHIELD_IN_THE_WAY = NamedModifier(CRAMPED_SHIELD)


@ANY_ATTEMPT.line(CRAMPED_SHIELD)
def held_with_a_shield(attempt: Attempt) -> int | None:
    who = attempt.who
    cramped = who.held_by and attempt.ability.attribute is Attribute.DX
    return -who.shield.db if cramped and who.shield else None


def shield_lines(book: Rulebook, who: Combatant) -> list[Line]:
    """For a DX-based roll in close combat. Someone who is held has this on every such roll."""
    return SHIELD_IN_THE_WAY.lines(
        book, who, -who.shield.db if who.shield and not who.held_by else 0
    )


def hold_on(victim: Combatant, by: str) -> Hold | None:
    return next((hold for hold in victim.held_by if hold.by == by), None)


def firm_holds(play: Play, victim: Combatant) -> list[Hold]:
    """A holder who is left out of the request is taken to hold on."""
    return [hold for hold in victim.held_by if hold.by not in play or not is_slack(play, hold)]


def grappling_with(play: Play, id: str) -> list[str]:
    """Who holds this combatant, or is held by them."""
    holders = [hold.by for hold in play[id].held_by if not is_slack(play, hold)]
    held = [
        other.id
        for other in play.everyone
        if (hold := hold_on(other, id)) and not is_slack(play, hold)
    ]
    return list(dict.fromkeys((*holders, *held)))


def holds_back(who: Combatant, foe: Combatant) -> bool:
    """Whether a hold between them keeps one from moving off. Twice the ST drags a foe along."""
    return not foe.helpless and who.st < 2 * foe.st


def require_holding(play: Play, who: Combatant) -> None:
    if not any(hold_on(other, who.id) for other in play.everyone):
        raise Illegal(GRAPPLE, _NO_HOLD(name=who.name), "action.actor")


def required_hold(play: Play, by: str, victim: str) -> Hold:
    if hold := hold_on(play[victim], by):
        return hold
    raise Illegal(GRAPPLE, _NO_HOLD(name=play[by].name), "action.target")


def set_hold(play: Play, victim: str, hold: Hold, fact: Fact = HELD) -> None:
    """One foe has one hold on a victim, so this replaces any other of theirs."""
    others = [other for other in play[victim].held_by if other.by != hold.by]
    play.emit(fact, victim, held_by=(*others, hold)[-MOST_GRAPPLES:])


def release(play: Play, by: str, victim: str) -> None:
    play.emit(RELEASED, victim, held_by=tuple(h for h in play[victim].held_by if h.by != by))


def release_all(play: Play, by: str) -> None:
    for victim in play.everyone:
        if hold_on(victim, by):
            release(play, by, victim.id)


def is_slack(play: Play, hold: Hold) -> bool:
    if hold.by not in play or play[hold.by].helpless or not can_grip(play[hold.by]):
        return True
    return hold.weapon is not None and not any(
        weapon.in_hand and item_of(weapon) == hold.weapon
        for victim in play.everyone
        if hold in victim.held_by
        for weapon in victim.weapons
    )


def release_slack_holds(play: Play) -> None:
    for victim in play.everyone:
        for hold in victim.held_by:
            if is_slack(play, hold):
                release(play, hold.by, victim.id)


def shake_off_slack_holds(play: Play, id: str) -> None:
    """A holder who has gone limp hinders nobody, even before the turn is over."""
    for hold in play[id].held_by:
        if hold.by in play and is_slack(play, hold):
            release(play, hold.by, id)


def firm_up_grips(play: Play, id: str) -> None:
    """Call it once a melee attack is spent. A turn's first shows that earlier grabs are old."""
    if play[id].turn.deeds.count(Deed.MELEE) > 1:
        return
    for victim in play.everyone:
        if (hold := hold_on(victim, id)) and hold.fresh:
            set_hold(play, victim.id, hold.but(fresh=False), FIRM_GRIP)


def wrestling_bonus(book: Rulebook, who: Combatant) -> list[Line]:
    skill = who.skill("Wrestling")
    bonus = min(2, skill.level - who.dx) if skill else 0
    return WRESTLING_BONUS.lines(book, who, max(0, bonus))


def many_arms(book: Rulebook, who: Combatant, used: int) -> list[Line]:
    return MANY_ARMS.lines(book, who, PER_EXTRA_ARM * max(0, used - 2))


def resistance(
    play: Play, who: Combatant, agile: list[Ability], strong: list[Line], *st_tags: str
) -> Score:
    """To stay up: the best of ST, with these lines, and DX-based scores. Shock spares it."""
    held = RESISTING_WHILE_HELD.lines(play.book, who, -4 * is_held_by(who))
    scores = [
        score_for(play, OPPOSITION, who, attribute(who, Attribute.ST), strong, tags=st_tags),
        *(
            score_for(play, OPPOSITION, who, skill, held, deliberate=False, tags=(FOOTING_TAG,))
            for skill in agile
        ),
    ]
    return max(scores, key=lambda score: score.total)


_NO_HOLD = Text(
    "{name} has no hold on that foe. It takes a grapple first.",
    "{name} не держит этого противника. Сначала нужен захват.",
)
