"""The defenses that are open against a threat, each with its score, and why the others are not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from tableref.core.errors import Refusal
from tableref.core.keys import Question, RollKind
from tableref.core.permission import bar_to
from tableref.core.play import Bar, Option
from tableref.core.rules import named
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import HELPLESS, IS_HELPLESS, IS_PINNED, PINNED
from tableref.rulesets.gurps.basics.limbs import free_hands, spare_hands
from tableref.rulesets.gurps.basics.skills import Ability, dx_or, find_ability, known_skills
from tableref.rulesets.gurps.basics.tags import BLOCK_TAG, DODGE_TAG, PARRY_TAG
from tableref.rulesets.gurps.basics.unarmed import KICK, PUNCHES
from tableref.rulesets.gurps.basics.weapons import is_usable, item_of
from tableref.rulesets.gurps.defenses.modifiers import (
    ANY_DEFENSE,
    ONE_DEFENSE,
    DefenseKind,
    Guarding,
    bare_hands,
    retreat_bonus,
)
from tableref.rulesets.gurps.defenses.scores import (
    BLOCK,
    DODGE,
    PARRY,
    own_block,
    own_dodge,
    own_parry,
)
from tableref.rulesets.gurps.defenses.threat import Danger, Evasion, Threat, comes_from_behind
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand, Unarmed
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import DefensiveBenefit, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.maneuvers import TERMS, Defenses

ACTIVE_DEFENSE = GURPS.rule(
    "gurps.active-defense", Text("Active defense", "Активная защита"), "B374"
)
UNAWARE = GURPS.rule("gurps.unaware", Text("Attacked unawares", "Неожиданная атака"), "B391")
DODGE_AND_DROP = GURPS.rule(
    "gurps.dodge-and-drop", Text("Dodge and Drop", "Уклонение с падением"), "B377", verified=False
)
DIVE_FOR_COVER = GURPS.rule(
    "gurps.dive-for-cover", Text("Diving for cover", "Прыжок в укрытие"), "B377", verified=False
)
RETREAT = GURPS.rule("gurps.retreat", Text("Retreat", "Отступление"), "B377", verified=False)
ACROBATIC_DODGE = GURPS.rule(
    "gurps.acrobatic-dodge",
    Text("Acrobatic Dodge", "Акробатическое уклонение"),
    "B375",
    verified=False,
)
ONE_BLOCK = GURPS.rule(
    "gurps.one-block", Text("One block a turn", "Один блок за ход"), "B375", verified=False
)
UNBALANCED = GURPS.rule(
    "gurps.unbalanced-weapon", Text("Unbalanced weapon", "Несбалансированное оружие"), "B376"
)

DEFENSE = RollKind("defense", Text("Defense", "Защита"), ACTIVE_DEFENSE, under=True, shared=True)
WHICH_DEFENSE = Question("defense", Text("which defense?", "какая защита?"))

DROP_BONUS = 3
TUMBLE = 2
BARE_HANDED = ("Boxing", "Brawling", "Judo", "Karate", "Sumo Wrestling", "Wrestling")
_WAYS = {
    Danger.MELEE: tuple(DefenseKind),
    Danger.THROWN: tuple(DefenseKind),
    Danger.MISSILE: (DefenseKind.DODGE, DefenseKind.BLOCK),
    Danger.SHOT: (DefenseKind.DODGE,),
    Danger.AREA: (DefenseKind.DODGE,),
}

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


Choices = Iterator[Option[Defense | None]]
NO_DEFENSE: Option[Defense | None] = Option("NONE", Text("No defense", "Без защиты"), None)


@named(ACROBATIC_DODGE)
def may_tumble(who: Combatant) -> bool:
    return not who.guard.acrobatic and who.skill("Acrobatics") is not None


def bar_to_all(threat: Threat) -> Bar | None:
    who = threat.defender
    if who.helpless:
        return Bar(HELPLESS, IS_HELPLESS(name=who.name))
    if who.pinned:
        return Bar(PINNED, IS_PINNED(name=who.name))
    if threat.unaware or comes_from_behind(who, threat.attacker, threat.facing):
        return Bar(UNAWARE, _DOES_NOT_SEE(name=who.name))
    return _by_maneuver(who, Defenses.NONE)


def evasive_options(play: Play, threat: Threat, evasion: Evasion) -> Choices:
    lines = [*evasion.lines, *threat.lines]
    score = play.tally(
        DEFENSE, threat.defender.id, evasion.base, evasion.label, lines, tags=(DODGE_TAG,)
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
    for way in _WAYS[threat.danger] if automatic else DefenseKind:
        bar = barred or _bar_to_way(threat, way, tried)
        ways = [] if bar else list(_means(play, threat, way))
        if not ways:
            bar = bar or Bar(_RULES[way], _NOTHING_FOR_IT(name=who.name))
            for id in _ALL_IDS[way]:
                yield Option(id, _RULES[way].title, None, barred=bar)
            continue
        scored = [(_bar_to_means(g), _score(play, g, common), g) for g in ways]
        scored.sort(key=lambda entry: (entry[0] is not None, -entry[1].total))
        for place, (bar, score, guarding) in enumerate(scored):
            suffix = f":{guarding.weapon.id}" if place and guarding.weapon else ""
            defense = Defense(f"{way}{suffix}", score, way, guarding.weapon, guarding.skill)
            if plain_only:
                yield Option(defense.id, _label(guarding), defense, score.total, barred=bar)
            else:
                yield from _variants(play, guarding, defense, bar)


def _means(play: Play, threat: Threat, way: DefenseKind) -> Iterator[Guarding]:
    who = threat.defender
    if way is DefenseKind.DODGE:
        yield Guarding(threat, way)
        return
    best: dict[str, Guarding] = {}
    for weapon in who.weapons:
        if _serves(weapon, way) and is_usable(who, weapon) and (skill := skill_if_any(who, weapon)):
            other = best.get(item_of(weapon))
            guarding = Guarding(threat, way, weapon, skill)
            if other is None or _own(play, guarding)[0] > _own(play, other)[0]:
                best[item_of(weapon)] = guarding
    yield from best.values()
    if way is DefenseKind.PARRY and not who.body:
        for hand in free_hands(who)[: max(0, spare_hands(who, play.everyone))]:
            skills = dx_or(who, *BARE_HANDED)
            yield max(
                (Guarding(threat, way, PUNCHES[hand], s) for s in skills), key=partial(_worth, play)
            )


def _worth(play: Play, guarding: Guarding) -> tuple[int, int]:
    """Judo and Karate may parry better at a lower level."""
    return _own(play, guarding)[0] + (bare_hands.by_the_book(guarding) or 0), retreat_bonus(
        guarding
    )


def _serves(weapon: Weapon, way: DefenseKind) -> bool:
    if way is DefenseKind.BLOCK:
        return bool(weapon.db) or weapon.block is not None
    if weapon.parry:
        return weapon.parry.possible
    return bool(weapon.reach) and not weapon.db and not weapon.natural


def skill_if_any(who: Combatant, weapon: Weapon) -> Ability | None:
    """A defender's faulty weapon entry is no reason to refuse the attack."""
    try:
        skill = find_ability(who, weapon.skill, "") if weapon.skill else None
    except Refusal:
        name = weapon.skill.name if weapon.skill else None
        return next(iter(known_skills(who, name)), None) if name else None
    if skill and skill.name is None:
        return replace(skill, label=weapon.name, name=weapon.skill_name, attribute=Attribute.DX)
    return skill


def _own(play: Play, guarding: Guarding) -> tuple[int, list[Line]]:
    who, weapon, skill = guarding.threat.defender, guarding.weapon, guarding.skill
    if weapon is None or skill is None:
        return own_dodge(play.book, who)
    return (own_parry if guarding.way is DefenseKind.PARRY else own_block)(
        play.book, who, weapon, skill.level
    )


def retreat_lines(book: Rulebook, guarding: Guarding) -> list[Line]:
    return RETREATING.lines(book, guarding.threat.defender, retreat_bonus(guarding))


def _score(play: Play, guarding: Guarding, common: list[Line]) -> Score:
    threat, (base, own) = guarding.threat, _own(play, guarding)
    lines = [*own, *common, *ONE_DEFENSE.lines(play.book, guarding)]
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
        DEFENSE, threat.defender.id, base, _label(guarding), lines, tags=_TAGS[guarding.way]
    )


def _label(guarding: Guarding) -> Words:
    title, weapon = _RULES[guarding.way].title, guarding.weapon
    if weapon is None:
        return title
    bare = weapon.hand and weapon is PUNCHES.get(weapon.hand)
    return _WITH(defense=title, means=_HANDS[weapon.hand] if bare else weapon.name)


def _variants(play: Play, guarding: Guarding, plain: Defense, bar: Bar | None) -> Choices:
    threat, label = guarding.threat, _label(guarding)
    area = threat.danger is Danger.AREA
    no_plain = Bar(DIVE_FOR_COVER, _ONLY_DIVE) if area and not threat.plain_dodge else None
    stepping = plain.score.plus(*retreat_lines(play.book, guarding))
    variants = [
        (plain, label, bar or no_plain),
        (
            replace(plain, id=f"RETREATING_{plain.id}", score=stepping, retreats=True),
            _RETREATING(defense=label),
            bar or _bar_to_retreat(threat),
        ),
    ]
    if plain.way is DefenseKind.DODGE:
        id, drop = ("DIVE_FOR_COVER", DIVING) if area else ("DODGE_AND_DROP", DROPPING)
        diving = plain.score.plus(*drop.lines(play.book, threat.defender, DROP_BONUS))
        dive = replace(plain, id=id, score=diving, drops=True)
        variants.append((dive, drop.rule.title, bar or _bar_to_drop(threat)))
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
        lasting = defense.retreats or defense.drops or defense.acrobatic
        yield Option(defense.id, words, defense, defense.score.total, lasting, barred)


def _by_maneuver(who: Combatant, *limits: Defenses) -> Bar | None:
    terms = TERMS[who.maneuver] if who.maneuver else None
    if terms and terms.defenses in limits:
        return Bar(terms.rule, _NOT_AFTER(name=who.name, maneuver=terms.label))
    return None


def _bar_to_way(threat: Threat, way: DefenseKind, tried: DefenseKind | None) -> Bar | None:
    who = threat.defender
    if way not in _WAYS[threat.danger]:
        return Bar(ACTIVE_DEFENSE, _NOT_THIS_WAY)
    if way is tried:
        return Bar(TERMS[Maneuver.ALL_OUT_DEFENSE_DOUBLE].rule, _ANOTHER_WAY)
    if way is DefenseKind.BLOCK and who.guard.blocked:
        return Bar(ONE_BLOCK, _BLOCKED(name=who.name))
    return _by_maneuver(who, Defenses.DODGE_OR_BLOCK) if way is DefenseKind.PARRY else None


def _bar_to_means(guarding: Guarding) -> Bar | None:
    who, weapon = guarding.threat.defender, guarding.weapon
    used = who.turn.attacked_with
    if weapon is None:
        kicks = [KICK.id, *(item_of(w) for w in who.weapons if w.unarmed is Unarmed.KICK)]
        return _by_maneuver(who, Defenses.HAMPERED) if set(kicks) & set(used) else None
    if item_of(weapon) not in used:
        return None
    steadied = who.turn.benefit is DefensiveBenefit.UNBALANCED_PARRY
    if (
        guarding.way is DefenseKind.PARRY
        and weapon.parry
        and weapon.parry.unbalanced
        and not steadied
    ):
        return Bar(UNBALANCED, _SWUNG_OUT(weapon=weapon.name))
    return _by_maneuver(who, Defenses.HAMPERED)


def _bar_to_retreat(threat: Threat) -> Bar | None:
    who = threat.defender
    if threat.danger is not Danger.MELEE:
        return Bar(RETREAT, _MELEE_ONLY)
    rooted = who.posture in (Posture.SITTING, Posture.KNEELING) or who.stunned or who.held_by
    if rooted or who.guard.retreated_from:
        return Bar(RETREAT, _NO_RETREAT(name=who.name))
    return _by_maneuver(who, Defenses.HAMPERED, Defenses.DODGE_OR_BLOCK)


def _bar_to_drop(threat: Threat) -> Bar | None:
    who = threat.defender
    if threat.danger is Danger.MELEE:
        return Bar(DODGE_AND_DROP, _RANGED_ONLY)
    if who.posture is Posture.LYING and threat.danger is not Danger.AREA:
        return Bar(DODGE_AND_DROP, _ALREADY_DOWN(name=who.name))
    return None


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
_HANDS: dict[Hand | None, Text] = {
    Hand.RIGHT: Text("right hand", "правая рука"),
    Hand.LEFT: Text("left hand", "левая рука"),
}
_WITH = Text("{defense} ({means})", "{defense} ({means})")
_RETREATING = Text("{defense}, retreating", "{defense} с отступлением")
_TUMBLING = Text("{defense}, with Acrobatics", "{defense} с акробатикой")
_DOES_NOT_SEE = Text("{name} does not see it coming.", "{name} не замечает атаки.")
_ALREADY_DOWN = Text("{name} is already lying down.", "{name} уже лежит.")
_NOT_THIS_WAY = Text("This attack cannot be met that way.", "От такой атаки так не защититься.")
_ANOTHER_WAY = Text("The second defense must differ.", "Вторая защита должна быть другой.")
_ONLY_DIVE = Text(
    "Only diving for cover helps against an area attack.",
    "От атаки по площади спасает только прыжок в укрытие.",
)
_NOTHING_FOR_IT = Text("{name} has nothing ready to do it with.", "{name}: для этого ничего нет.")
_NOT_AFTER = Text(
    "{name} cannot defend so after {maneuver}.",
    "{name} не может так защищаться после манёвра «{maneuver}».",
)
_BLOCKED = Text("{name} has already blocked this turn.", "{name}: блок в этот ход уже был.")
_SWUNG_OUT = Text(
    '"{weapon}" is unbalanced, and has attacked this turn.',
    "«{weapon}» — несбалансированное оружие, и им уже атаковали в этот ход.",
)
_MELEE_ONLY = Text("One can retreat only from melee.", "Отступать можно только в ближнем бою.")
_RANGED_ONLY = Text(
    "Dropping helps only against ranged attacks.", "Падение помогает лишь от дистанционных атак."
)
_NO_RETREAT = Text(
    "{name} has retreated already, or is sitting, kneeling, stunned or grappled.",
    "{name}: отступление уже было, либо мешает положение, оглушение или захват.",
)
_NO_TUMBLE = Text(
    "{name} cannot make an Acrobatic Dodge now.", "{name} сейчас не может уклониться с акробатикой."
)
