"""The defenses that are open against a threat, each with its score."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from tableref.core.keys import Question, RollKind
from tableref.core.permission import bar_to
from tableref.core.play import Bar, Option
from tableref.core.rules import named
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.skills import (
    Ability,
)
from tableref.rulesets.gurps.basics.success import Verdict
from tableref.rulesets.gurps.basics.tags import BLOCK_TAG, DODGE_TAG, PARRY_TAG
from tableref.rulesets.gurps.basics.unarmed import PUNCHES
from tableref.rulesets.gurps.basics.weapons import item_of
from tableref.rulesets.gurps.defenses.heavy import CERTAIN, breaks_on
from tableref.rulesets.gurps.defenses.limits import (
    ACTIVE_DEFENSE,
    DODGE_AND_DROP,
    RETREAT,
    bar_in_place,
    bar_to_drop,
    bar_to_means,
    bar_to_retreat,
    bar_to_way,
    ways_against,
)
from tableref.rulesets.gurps.defenses.means import means_of, own_score
from tableref.rulesets.gurps.defenses.modifiers import (
    ANY_DEFENSE,
    DefenseKind,
    Guarding,
    guarding_lines,
    retreat_bonus,
)
from tableref.rulesets.gurps.defenses.scores import (
    BLOCK,
    DODGE,
    PARRY,
)
from tableref.rulesets.gurps.defenses.threat import Danger, Evasion, Facing, Threat, hand_toward
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import ExtraEffort
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.extra_effort import RAPID_RECOVERY, bar_to_effort

DIVE_FOR_COVER = GURPS.rule(
    "gurps.dive-for-cover", Text("Diving for cover", "Прыжок в укрытие"), "B377", verified=False
)
ACROBATIC_DODGE = GURPS.rule(
    "gurps.acrobatic-dodge",
    Text("Acrobatic Dodge", "Акробатическое уклонение"),
    "B375",
    verified=False,
)

DEFENSE = RollKind("defense", Text("Defense", "Защита"), ACTIVE_DEFENSE, under=True, shared=True)
WHICH_DEFENSE = Question("defense", Text("which defense?", "какая защита?"))

DROP_BONUS = 3
TUMBLE = 2
BY_A_SPELL = "SPELL"
"""The option of a Blocking spell is this, a colon and the spell's id. Another caster's has a colon
and that caster's id as well."""

RETREATING = NamedModifier(RETREAT)
DROPPING = NamedModifier(DODGE_AND_DROP)
DIVING = NamedModifier(DIVE_FOR_COVER)
_TAGS = {
    DefenseKind.DODGE: (DODGE_TAG,),
    DefenseKind.PARRY: (PARRY_TAG,),
    DefenseKind.BLOCK: (BLOCK_TAG,),
}


@dataclass(slots=True)
class Defense:
    id: str
    score: Score
    way: DefenseKind = DefenseKind.DODGE
    weapon: Weapon | None = None
    skill: Ability | None = None
    retreats: bool = False
    drops: bool = False
    acrobatic: bool = False
    breaks_on: int = 0
    """The highest roll of 1d that breaks the weapon, if it parries."""
    effort: ExtraEffort | None = None
    cast: Callable[[Play, Callable[[Verdict], Hashable]], Verdict] | None = None
    """For a Blocking spell, rolls it and pays for it. It is given what `matters` to the caller."""

    @property
    def futile(self) -> bool:
        return self.breaks_on > CERTAIN


class _Candidate(NamedTuple):
    guarding: Guarding
    score: Score
    bar: Bar | None
    bar_in_place: Bar | None
    breaks_on: int

    @property
    def rank(self) -> tuple[bool, bool, bool, int]:
        """The lowest is the best."""
        return bool(self.bar), bool(self.bar_in_place), self.breaks_on > CERTAIN, -self.score.total

    def defense(self, place: int) -> Defense:
        """`place` is its rank among those of its way. Only the best goes by the way's own name."""
        way, weapon = self.guarding.way, self.guarding.weapon
        id = f"{way}:{weapon.id}" if place and weapon else str(way)
        return Defense(id, self.score, way, weapon, self.guarding.skill, breaks_on=self.breaks_on)


Choices = Iterator[Option[Defense | None]]
NO_DEFENSE: Option[Defense | None] = Option("NONE", Text("No defense", "Без защиты"), None)

BLOCKING_SPELLS: list[Callable[[Play, Threat, Bar | None], Choices]] = []
"""Append a function to offer spells as defenses. It is given any bar to all the defender's own."""


@named(ACROBATIC_DODGE)
def may_tumble(who: Combatant) -> bool:
    return not who.guard.acrobatic and who.skill("Acrobatics") is not None


def evasive_options(play: Play, threat: Threat, evasion: Evasion) -> Choices:
    lines = [*evasion.lines, *threat.lines]
    score = play.tally(
        DEFENSE,
        threat.defender.id,
        evasion.base,
        evasion.label,
        lines,
        tags=(DODGE_TAG,),
        about=threat,
    )
    yield Option("DODGE", DODGE.title, Defense("DODGE", score), score.total, barred=evasion.barred)


def own_options(
    play: Play, threat: Threat, barred: Bar | None, tried: DefenseKind | None
) -> Choices:
    """Of several parries the best is `PARRY`, and the others are `PARRY:` and a weapon's id."""
    who = threat.defender
    common = [*ANY_DEFENSE.lines(play.book, threat), *threat.lines]
    automatic = play.is_automatic(WHICH_DEFENSE, who.id)
    # Each variant spends something, so none is ever the automatic choice.
    plain_only = automatic and threat.danger is not Danger.AREA
    for way in ways_against(threat) if automatic else DefenseKind:
        bar = barred or bar_to_way(play, threat, way, tried)
        candidates = [] if bar else _candidates(play, threat, way, common)
        if not candidates:
            bar = bar or Bar(_RULES[way], _NOTHING_FOR_IT(name=who.name))
            for id in _ALL_IDS[way]:
                yield Option(id, _RULES[way].title, None, barred=bar)
        for place, one in enumerate(candidates):
            defense = one.defense(place)
            if plain_only:
                bar = one.bar or one.bar_in_place
                label = _label(one.guarding)
                yield Option(defense.id, label, defense, one.score.total, defense.futile, bar)
            else:
                yield from _variants(play, one, defense)
        if way is DefenseKind.PARRY and not automatic:
            yield from _recovered_parries(play, threat, common, barred, tried, candidates)
    if not automatic and tried is None:
        for offer in BLOCKING_SPELLS:
            yield from offer(play, threat, barred)


def _recovered_parries(
    play: Play,
    threat: Threat,
    common: list[Line],
    barred: Bar | None,
    tried: DefenseKind | None,
    plain: list[_Candidate],
) -> Choices:
    """Those that only Rapid Recovery allows."""
    who, way, effort = threat.defender, DefenseKind.PARRY, ExtraEffort.RAPID_RECOVERY
    threat = replace(threat, defender=who.but(guard=who.guard.but(effort=effort)))
    bar = barred or bar_to_effort(who, effort) or bar_to_way(play, threat, way, tried)
    open_anyway = [one.guarding.weapon for one in plain if not one.bar]
    found = [
        one
        for one in (
            [] if bar or not who.turn.attacked_with else _candidates(play, threat, way, common)
        )
        if not one.bar and one.guarding.weapon not in open_anyway
    ]
    if not found:
        bar = bar or Bar(RAPID_RECOVERY, _NOTHING_TO_RECOVER(name=who.name))
        yield Option(f"{effort}_{way}", RAPID_RECOVERY.title, None, barred=bar)
    for place, one in enumerate(found):
        for option in _variants(play, one, replace(one.defense(place), effort=effort)):
            id, label = f"{effort}_{option.id}", _RECOVERED(defense=option.label)
            defense = option.value and replace(option.value, id=id)
            yield Option(id, label, defense, option.score, True, option.barred)


def _candidates(
    play: Play, threat: Threat, way: DefenseKind, common: list[Line]
) -> list[_Candidate]:
    """The best mode of each object or hand, with all modifiers counted. The best comes first."""
    found = [
        _Candidate(
            guarding,
            _score(play, guarding, common),
            bar_to_means(play, guarding),
            bar_in_place(play, guarding),
            breaks_on(play, threat, guarding.weapon)
            if guarding.weapon and way is DefenseKind.PARRY
            else 0,
        )
        for guarding in means_of(play, threat, way)
    ]
    if len(found) < 2:
        return found
    best: dict[str | None, _Candidate] = {}
    for one in sorted(found, key=lambda one: one.rank):
        weapon = one.guarding.weapon
        thing = (weapon.id if weapon.natural else item_of(weapon)) if weapon else None
        best.setdefault(thing, one)
    return list(best.values())


def retreat_lines(book: Rulebook, guarding: Guarding) -> list[Line]:
    return RETREATING.lines(book, guarding.threat.defender, retreat_bonus(guarding))


def _score(play: Play, guarding: Guarding, common: list[Line]) -> Score:
    threat, (base, own) = guarding.threat, own_score(play, guarding)
    lines = [*own, *common, *guarding_lines(play.book, guarding)]
    guard = threat.defender.guard
    if threat.attacker and threat.danger is Danger.MELEE:
        if guard.retreated_from == threat.attacker:
            lines += retreat_lines(play.book, guarding)
    elif (
        threat.attacker
        and guard.dropped_from == threat.attacker
        and guarding.way is DefenseKind.DODGE
    ):
        lines += DROPPING.lines(play.book, threat.defender, DROP_BONUS)
    return play.tally(
        DEFENSE,
        threat.defender.id,
        base,
        _label(guarding),
        lines,
        tags=_TAGS[guarding.way],
        about=guarding,
    )


def _label(guarding: Guarding, risk: int = 0) -> Words:
    title, weapon = _RULES[guarding.way].title, guarding.weapon
    if weapon is None:
        return title
    bare = weapon.hand and weapon is PUNCHES.get(weapon.hand)
    on_the_left = weapon.hand is hand_toward(guarding.who, Facing.LEFT)
    means: Words = (_LEFT_HAND if on_the_left else _RIGHT_HAND) if bare else weapon.name
    if risk:
        means = _WILL_BREAK(means=means) if risk > CERTAIN else _MAY_BREAK(means=means, risk=risk)
    return _WITH(defense=title, means=means)


def _variants(play: Play, one: _Candidate, plain: Defense) -> Choices:
    guarding, bar = one.guarding, one.bar
    threat, label = guarding.threat, _label(guarding, one.breaks_on)
    area = threat.danger is Danger.AREA
    no_plain = Bar(DIVE_FOR_COVER, _ONLY_DIVE) if area and not threat.plain_dodge else None
    stepping = plain.score.plus(*retreat_lines(play.book, guarding))
    variants = [
        (plain, label, bar or one.bar_in_place or no_plain),
        (
            replace(plain, id=f"RETREATING_{plain.id}", score=stepping, retreats=True),
            _RETREATING(defense=label),
            bar or bar_to_retreat(threat),
        ),
    ]
    if plain.way is DefenseKind.DODGE:
        id, drop = ("DIVE_FOR_COVER", DIVING) if area else ("DODGE_AND_DROP", DROPPING)
        diving = plain.score.plus(*drop.lines(play.book, threat.defender, DROP_BONUS))
        dive = replace(plain, id=id, score=diving, drops=True)
        variants.append((dive, drop.rule.title, bar or bar_to_drop(threat)))
        why = _NO_TUMBLE(name=threat.defender.name)
        stiff = bar_to(may_tumble, play.book, threat.defender, why)
        variants += [
            (
                replace(d, id=f"ACROBATIC_{d.id}", acrobatic=True),
                _TUMBLING(defense=words),
                b or stiff,
            )
            for d, words, b in variants
        ]
    for defense, words, barred in variants:
        lasting = defense.retreats or defense.drops or defense.acrobatic or defense.futile
        yield Option(defense.id, words, defense, defense.score.total, lasting, barred)


_RULES = {DefenseKind.DODGE: DODGE, DefenseKind.PARRY: PARRY, DefenseKind.BLOCK: BLOCK}
_ALL_IDS = {
    DefenseKind.DODGE: (
        "DODGE",
        "RETREATING_DODGE",
        "DODGE_AND_DROP",
        "DIVE_FOR_COVER",
        "ACROBATIC_DODGE",
    ),
    DefenseKind.PARRY: ("PARRY", "RETREATING_PARRY"),
    DefenseKind.BLOCK: ("BLOCK", "RETREATING_BLOCK"),
}
_RIGHT_HAND = Text("right hand", "правая рука")
_LEFT_HAND = Text("left hand", "левая рука")
_WITH = Text("{defense} ({means})", "{defense} ({means})")
_RETREATING = Text("{defense}, retreating", "{defense} с отступлением")
_TUMBLING = Text("{defense}, with Acrobatics", "{defense} с акробатикой")
_RECOVERED = Text(
    "{defense}, with Rapid Recovery for 1 FP", "{defense}, с быстрым возвратом оружия за 1 FP"
)
_NOTHING_TO_RECOVER = Text(
    "Rapid Recovery would give {name} no parry that is not open already.",
    "{name}: быстрый возврат оружия не даст нового парирования.",
)
_ONLY_DIVE = Text(
    "Only diving for cover helps against an area attack.",
    "От атаки по площади спасает только прыжок в укрытие.",
)
_NOTHING_FOR_IT = Text(
    "{name} has nothing ready to do it with.", "{name} не держит наготове ничего подходящего."
)
_MAY_BREAK = Text("{means}; breaks on {risk} in 6", "{means}; сломается с шансом {risk} из 6")
_WILL_BREAK = Text("{means}; will break and not hold", "{means}; сломается и не отведёт удара")
_NO_TUMBLE = Text(
    "{name} cannot make an Acrobatic Dodge now.", "{name} сейчас не может уклониться с акробатикой."
)
