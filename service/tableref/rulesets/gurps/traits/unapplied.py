"""A ruling that one of `otherTraits` could have changed says so."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tableref.core.action import Action, references
from tableref.core.notation import folded
from tableref.core.review import Review, ReviewedPlay
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.harm.riders import UNREAD_RIDER
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.other_traits import OtherTrait
from tableref.rulesets.gurps.state.other_traits import TraitTopic as Topic
from tableref.rulesets.gurps.state.trait_topics import CAUTIOUS, topics_by_name

UNAPPLIED = GURPS.assumed("gurps.unapplied-traits", Text("Left to the GM", "Решает ведущий"))
MOST_NAMED = 6
LONGEST_NOTE = 80


@dataclass(frozen=True, slots=True)
class Signs:
    """What shows that a ruling touched a topic for one combatant."""

    rolls: str = ""
    """Names, tags and modifiers' rules of the combatant's own rolls, and rules of their steps."""
    foes_rolls: str = ""
    """Those of others' rolls, in an action that names the combatant."""
    actions: str = ""
    """Those that name the combatant."""
    change: Callable[[Any, Any], bool] | None = None
    """Of the combatant before and after an event."""


SIGNS = {
    Topic.ATTACKS: Signs("attack, feint, malediction, melee, ranged"),
    Topic.DEFENSES: Signs("defense", "attack, malediction"),
    Topic.REPEATED_BLOWS: Signs("gurps.rapid-strike, gurps.multiple-parries"),
    Topic.GRAPPLING: Signs(actions="grapple, takedown, pin, break-free, use-hold"),
    Topic.WOUNDS: Signs(
        "knockdown, consciousness, death, crippling, bleeding",
        actions="damage",
        change=lambda old, new: new.current_hp < old.current_hp,
    ),
    Topic.RESISTANCE: Signs("resistance, resist, ailment, suffocation, withstand, stun-grenade"),
    Topic.FATIGUE: Signs("exertion", change=lambda old, new: new.current_fp != old.current_fp),
    Topic.RECOVERY: Signs(
        "natural-recovery, coming-round, waking, months",
        actions="heal, first-aid, wake-up, mortal-wound, crippling-duration",
        change=lambda old, new: new.current_hp > old.current_hp,
    ),
    Topic.TIME: Signs(),
    Topic.MOVEMENT: Signs(
        "chase, stunt, footing", actions="move, fall, march, slam, chase-maneuver"
    ),
    Topic.SENSES: Signs(
        "per-based, sense, hearing, detection, stealth, gurps.visibility, gurps.unseen-attacker",
        "sense, hearing",
        "hear, stun-grenade",
    ),
    Topic.SURPRISE: Signs("initiative, freeze", actions="surprise, ambush"),
    Topic.FEAR: Signs("fright check, fright-recovery", "", "fright-check, after-battle"),
    Topic.SOCIAL: Signs(actions="reaction, influence, detect-lies, haggle, hard-sell, trade"),
    Topic.LUCK: Signs("gurps.luck"),
    Topic.SPELLS: Signs("cast"),
}


@dataclass(slots=True)
class _Part:
    """What one combatant had to do with a ruling."""

    rolls: set[str] = field(default_factory=set)
    foes_rolls: set[str] = field(default_factory=set)
    changes: list[tuple[Any, Any]] = field(default_factory=list)
    action: str | None = None

    def touches(self, signs: Signs) -> bool:
        return (
            not self.rolls.isdisjoint(signs.rolls.split(", "))
            or not self.foes_rolls.isdisjoint(signs.foes_rolls.split(", "))
            or self.action in signs.actions.split(", ")
            or bool(signs.change and any(signs.change(*change) for change in self.changes))
        )


def name_unapplied(play: ReviewedPlay[Combatant, Any], kind: str, action: Action) -> None:
    if kind == "edit":
        return
    named = {id for id, _ in references(action, "action")}
    rolled = list(play.names_of_rolls())
    riders_told = any(note.rule is UNREAD_RIDER for note in play.notes)
    for who in play.everyone:
        if not who.other_traits:
            continue
        part = _Part(action=kind if who.id in named else None)
        for bearer, names in rolled:
            if bearer == who.id:
                part.rolls |= names
            elif part.action:
                part.foes_rolls |= names
        part.rolls |= {note.rule.id for note in play.notes if note.who == who.id}
        part.changes = [(one.old, one.new) for one in play.changes if one.old.id == who.id]
        topics = {topic for topic, signs in SIGNS.items() if part.touches(signs)}
        if kind == "pass-time" and not who.dead:
            topics |= {Topic.TIME, Topic.RECOVERY} if who.current_hp < who.hp else {Topic.TIME}
        if topics or part.rolls:
            traits = [
                one
                for one in who.other_traits
                if not _is_of_another_weapon(one, action)
                and not _was_applied(one, who, part.rolls)
                and not (riders_told and _is_told_by_its_rider(one, who))
            ]
            _name(play, who, [one for one in traits if _bears(one, topics, part.rolls)])


def topics_of(trait: OtherTrait) -> tuple[Topic, ...]:
    if trait.bears_on is not None or trait.rolls:
        return trait.bears_on or ()
    topics = topics_by_name(trait.name)
    return CAUTIOUS if topics is None else topics


def _is_of_another_weapon(trait: OtherTrait, action: Action) -> bool:
    if trait.weapon is None:
        return False
    given = vars(action)
    return bool(given.get("unarmed")) or given.get("weapon") not in (None, trait.weapon)


def _was_applied(trait: OtherTrait, who: Combatant, rules: set[str]) -> bool:
    """A reminder of a source such as jade is not wanted once the harm has named it."""
    return trait.partly_applied and any(
        trait.note in own.other_sources and GURPS.traits[own.name].rule.id in rules
        for own in who.traits
    )


def _is_told_by_its_rider(trait: OtherTrait, who: Combatant) -> bool:
    riders = (rider for one in who.weapons if one.id == trait.weapon for rider in one.riders)
    start = (trait.note or "").rstrip("…")
    return bool(start) and any((rider.notes or "").startswith(start) for rider in riders)


def _bears(trait: OtherTrait, topics: set[Topic], rolls: set[str]) -> bool:
    return not topics.isdisjoint(topics_of(trait)) or not rolls.isdisjoint(map(folded, trait.rolls))


def _name(play: ReviewedPlay[Combatant, Any], who: Combatant, traits: list[OtherTrait]) -> None:
    if not traits:
        return
    # Those that are known to bear on this come before those that only might.
    traits.sort(key=lambda trait: len(topics_of(trait)))
    words = [_worded(trait) for trait in traits[:MOST_NAMED]]
    if more := len(traits) - len(words):
        words.append(_MORE(count=more))
    play.note(UNAPPLIED, _NOT_APPLIED, who.id, traits=words)


def _worded(trait: OtherTrait) -> Words:
    title = f"{trait.name} {trait.level}" if trait.level else trait.name
    note = trait.note or ""
    if len(note) > LONGEST_NOTE:
        note = note[:LONGEST_NOTE].rsplit(" ", 1)[0] + "…"
    if trait.partly_applied:
        return _PART_OF(trait=title, note=note) if note else _IN_PART(trait=title)
    return f"{title} ({note})" if note else title


GURPS.reviews.append(Review("other_traits", name_unapplied))

_NOT_APPLIED = Text(
    "Not applied for {name}, and may change this: {traits}.",
    "{name}: правила не учли, а на исход может повлиять: {traits}.",
)
_PART_OF = Text('{trait}, as to "{note}"', "{trait}, в части «{note}»")
_IN_PART = Text("part of {trait}", "часть черты {trait}")
_MORE = Text("and {count} more in `otherTraits`", "и ещё {count} в `otherTraits`")
