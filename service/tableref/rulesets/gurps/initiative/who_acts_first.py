"""Who acts first: Cascading Waits and Who Draws First?"""

from dataclasses import dataclass, replace
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.errors import Illegal, Invalid
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag, Id, Model, at_most
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, NamedModifier, Score, Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able, require_another
from tableref.rulesets.gurps.basics.contests import Winner, quick_contest, victory
from tableref.rulesets.gurps.basics.hexes import NO_YARDS, hexes
from tableref.rulesets.gurps.basics.skills import Ability, attribute, find_ability, score_for
from tableref.rulesets.gurps.basics.success import Result, Verdict, success_roll
from tableref.rulesets.gurps.basics.weapons import (
    READY_WEAPON,
    find_weapon,
    set_readiness,
    weapon_skill,
)
from tableref.rulesets.gurps.initiative.gun_in_mind import gun_in_mind
from tableref.rulesets.gurps.initiative.surprise import HeadStart, reward
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.drawing import require_room, take_in
from tableref.rulesets.gurps.turns.examples import HOLSTERED, PISTOL, pair
from tableref.rulesets.gurps.turns.fast_draw import FAST_DRAW, draw_lines, fast_draw_skill
from tableref.rulesets.gurps.turns.move_allowance import step_of
from tableref.rulesets.gurps.turns.waiting import set_off_in_order

CASCADING_WAITS = GURPS.rule(
    "gurps.cascading-waits", Text("Cascading Waits", "Встречные ожидания"), "MA108"
)
BASIC_SPEED = GURPS.rule("gurps.race-speed", Text("Basic Speed", "Базовая скорость"), "MA108")
GROUND = GURPS.rule("gurps.race-distance", Text("Ground to cover", "Нужное перемещение"), "MA108")
LATE = GURPS.rule("gurps.race-late", Text("Late interruption", "Позднее вмешательство"), "MA108")
WHO_DRAWS_FIRST = GURPS.rule(
    "gurps.who-draws-first", Text("Who Draws First?", "Кто выхватит первым?"), "MA103"
)

RACE = RollKind(
    "race", Text("Acting first", "Опережение"), CASCADING_WAITS, under=True, shared=True
)

QUICKNESS = GURPS.tag(
    "quickness",
    Text(
        "Cascading Waits, and Who Draws First? with a ready weapon",
        "Встречные ожидания и «Кто выхватит первым?» с оружием наготове",
    ),
    asked_for=True,
)

AGAINST_A_READY_WEAPON = -10
OUTDRAWN = NamedModifier(WHO_DRAWS_FIRST)

DRAW_MODIFIERS = {
    "HAND_ON_WEAPON": (
        4,
        NamedModifier(WHO_DRAWS_FIRST, Text("Hand on the weapon", "Рука на оружии")),
    ),
    "GREASED": (1, NamedModifier(WHO_DRAWS_FIRST, Text("Greased scabbard", "Смазанные ножны"))),
    "LONGER": (-1, NamedModifier(WHO_DRAWS_FIRST, Text("Longer weapon", "Более длинное оружие"))),
    "HEAVIER": (-1, NamedModifier(WHO_DRAWS_FIRST, Text("Heavier weapon", "Более тяжёлое оружие"))),
}


class Racer(Model):
    """Someone who means to act before another."""

    who: CombatantId
    """Their id.
    ru: Кто | Id участника."""
    weapon: Id | None = None
    """The id of the weapon that they will use. Without it, the ranged weapon that their skill,
    Aim or watched zone points to, or the only one that they have ready.
    ru: Оружие | Id оружия, которым он воспользуется. По умолчанию дистанционное оружие, на которое
    указывают навык, прицеливание или зона ожидания, либо единственное готовое."""
    skill: SkillOrLevel | None = None
    """The skill for what they will do. Without it, the weapon's, or else DX.
    ru: Навык | Навык для задуманного. По умолчанию навык оружия, иначе DX."""
    yards: Yards = NO_YARDS
    """How far they must move to do it.
    ru: Ярды | Сколько для этого нужно пройти."""
    late: Flag = False
    """Whether they interrupt late.
    ru: С опозданием | Он вмешивается с опозданием."""


@dataclass(frozen=True, slots=True)
class Entrant:
    who: Combatant
    given: Racer
    weapon: Weapon | None
    skill: Ability


RACING = Tally[Entrant]()
WAITING = Tally[Entrant]()
"""What counts in Cascading Waits alone."""


@named(CASCADING_WAITS)
def always_first(who: Combatant) -> bool:
    """Whether a waiter goes before all who are not so, whatever the dice."""
    return False


def racing_lines(book: Rulebook, entrant: Entrant) -> list[Line]:
    return _quickness(entrant.who) + RACING.lines(book, entrant)


def _quickness(who: Combatant) -> list[Line]:
    return GURPS.effects.lines(who, [QUICKNESS])


@RACING.line(BASIC_SPEED)
def speed(entrant: Entrant) -> int | None:
    return int(entrant.who.basic_speed)


@RACING.line(GROUND)
def ground(entrant: Entrant) -> int | None:
    yards = hexes(entrant.given.yards)
    return 2 if not yards else None if yards <= step_of(entrant.who) else -yards


@RACING.line(LATE)
def late(entrant: Entrant) -> int | None:
    return -2 if entrant.given.late else None


@named(WHO_DRAWS_FIRST)
def a_draw_is_a_race(entrant: Entrant) -> bool:
    """Whether the modifiers of Cascading Waits count in Who Draws First?"""
    return False


@record
class RaceOutcome(Outcome):
    """Who acts first."""

    first: str | None
    """The id of the one who acts first. Null if several act at once.
    ru: Первый | Id того, кто действует первым. Null, если несколько действуют разом."""
    sequence: list[list[str]]
    """Everyone's ids in the order that they act. Those in one list act at once."""
    first_in_order: bool
    """Whether the winner takes first place in the turn order of the fight to come."""

    odds_over = ("first",)


WAITS_EXAMPLE = pair(
    {"weapons": [PISTOL]},
    {"dx": 12},
    waiters=[{"who": "ann", "weapon": "pistol"}, {"who": "bob", "yards": 1}],
)


@GURPS.action(
    "cascading-waits",
    CASCADING_WAITS.title,
    timing=Timing.GM_ONLY,
    rolls=[RACE],
    example=WAITS_EXAMPLE,
)
class CascadingWaits(Action):
    """Settle the order of Waits that set each other off. The waiters then act in that order.
    Where turns are kept, each ends with `end-turn`.
    ru: В каком порядке срабатывают Ожидания, которые запускают друг друга."""

    waiters: Annotated[tuple[Racer, ...], at_most(20, at_least=2)]
    """Those who would act.
    ru: Ожидающие | Те, кто хочет действовать."""

    def resolve(self, play: Play) -> RaceOutcome:
        if len({racer.who for racer in self.waiters}) < len(self.waiters):
            raise Invalid(_TWICE, "action.waiters")
        standings: dict[tuple[bool, bool, int], list[str]] = {}
        for place, racer in enumerate(self.waiters):
            entrant = _entrant(play, racer, f"action.waiters[{place}]")
            who = entrant.who
            lines = [*racing_lines(play.book, entrant), *WAITING.lines(play.book, entrant)]
            verdict = success_roll(play, score_for(play, RACE, who, entrant.skill, lines), _rank)
            ahead = always_first.ruling(play.book, who)
            if ahead.value:
                play.note(ahead.rule, _AHEAD, who.id)
            standings.setdefault((ahead.value, *_rank(verdict)), []).append(who.id)
        sequence = [standings[key] for key in sorted(standings, reverse=True)]
        set_off_in_order(play, sequence)
        return _outcome(play, sequence)

    def summary(self, play: Play, outcome: RaceOutcome) -> Words:
        return _summary(play, outcome)


class Duelist(Racer):
    """Someone in a standoff. Their weapon's `readiness` says whether they must draw."""

    weapon: Id
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    fast_draw: SkillOrLevel | None = None
    """Their Fast-Draw for it. Without it, as in the action `fast-draw`, if they know any.
    ru: Быстрое выхватывание | Быстрое выхватывание для него. По умолчанию как в действии
    `fast-draw`, если навык есть."""
    upside_down: Flag = False
    """Whether they hang upside down.
    ru: Вниз головой | Боец висит вниз головой."""
    hand_on_weapon: Flag = False
    """Whether their hand is already on it.
    ru: Рука на оружии | Рука уже лежит на оружии."""
    greased: Flag = False
    """Whether the scabbard is greased.
    ru: Смазано | Ножны смазаны."""
    heavier: Flag = False
    """Whether it is the heavier of the two weapons. The longer is known from reach.
    ru: Тяжелее | Это оружие тяжелее другого. Какое длиннее, видно по досягаемости."""


@dataclass(frozen=True, slots=True)
class _Draw:
    entrant: Entrant
    weapon: Weapon
    fast_draw: Ability | None
    lines: list[Line]

    @property
    def ready(self) -> bool:
        return self.weapon.readiness is Readiness.READY


DRAW_EXAMPLE = pair(
    {"weapons": [HOLSTERED], "basicSpeed": 6},
    {"weapons": [HOLSTERED]},
    fighter={"who": "ann", "weapon": "pistol"},
    opponent={"who": "bob", "weapon": "pistol", "handOnWeapon": True},
)


@GURPS.action(
    "who-draws-first",
    WHO_DRAWS_FIRST.title,
    timing=Timing.GM_ONLY,
    rolls=[RACE, FAST_DRAW],
    example=DRAW_EXAMPLE,
)
class WhoDrawsFirst(Action):
    """Settle a standoff in which one or both must draw. Whoever is first has the weapon ready.
    ru: Кто первым выхватит оружие. У первого оно оказывается наготове."""

    fighter: Duelist
    """One of the two.
    ru: Боец | Один из двоих."""
    opponent: Duelist
    """The other.
    ru: Соперник | Второй из двоих."""

    def resolve(self, play: Play) -> RaceOutcome:
        require_another(self.fighter.who, self.opponent.who, "action.opponent.who")
        ours = _draw(play, self.fighter, self.opponent, "action.fighter", "action.opponent")
        theirs = _draw(play, self.opponent, self.fighter, "action.opponent", "action.fighter")
        if ours.ready and theirs.ready:
            raise Illegal(WHO_DRAWS_FIRST, _BOTH_READY, "action", _INSTEAD)
        first = _standoff(play, ours, theirs)
        for draw in (first,) if first else (ours, theirs):
            take_in(play, draw.entrant.who.id, draw.weapon, None)
            set_readiness(play, draw.entrant.who.id, draw.weapon, Readiness.READY)
        ids = [str(self.fighter.who), str(self.opponent.who)]
        if first is None:
            return _outcome(play, [ids])
        return _outcome(play, [[id] for id in (ids if first is ours else ids[::-1])])

    def summary(self, play: Play, outcome: RaceOutcome) -> Words:
        return _summary(play, outcome)


def _entrant(play: Play, racer: Racer, field: str) -> Entrant:
    who = play[racer.who]
    try:
        require_able(who)
    except Illegal as refusal:
        refusal.field = f"{field}.who"
        raise
    skill = find_ability(who, racer.skill, f"{field}.skill") if racer.skill else None
    if racer.weapon:
        weapon: Weapon | None = find_weapon(who, racer.weapon, f"{field}.weapon")
    else:
        weapon = gun_in_mind(who, skill, f"{field}.weapon")
    if skill is None:
        skill = weapon_skill(play, who, weapon) if weapon else attribute(who, Attribute.DX)
    return Entrant(who, racer, weapon, skill)


def _draw(play: Play, duelist: Duelist, foe: Duelist, field: str, foe_field: str) -> _Draw:
    entrant = _entrant(play, duelist, field)
    who = entrant.who
    weapon = find_weapon(who, duelist.weapon, f"{field}.weapon")
    other = find_weapon(play[foe.who], foe.weapon, f"{foe_field}.weapon")
    if weapon.readiness in (Readiness.DROPPED, Readiness.BROKEN):
        raise Illegal(READY_WEAPON, _NOT_AT_HAND(weapon=weapon.name), f"{field}.weapon")
    require_room(play, who, weapon, f"{field}.weapon")
    longer = weapon.reach and other.reach and weapon.reach.farthest > other.reach.farthest
    strong = weapon.st and who.st * 2 >= weapon.st.st * 3
    circumstances = {
        "HAND_ON_WEAPON": duelist.hand_on_weapon,
        "GREASED": duelist.greased,
        "LONGER": longer,
        "HEAVIER": duelist.heavier and not strong,
    }
    lines: list[Line] = []
    for name, (value, modifier) in DRAW_MODIFIERS.items():
        lines += modifier.lines(play.book, who, value if circumstances[name] else None)
    skill = fast_draw_skill(who, weapon, duelist.fast_draw, f"{field}.fastDraw")
    lines += draw_lines(play, who, weapon, upside_down=duelist.upside_down)
    return _Draw(entrant, weapon, skill, lines)


def _standoff(play: Play, ours: _Draw, theirs: _Draw) -> _Draw | None:
    if ours.ready or theirs.ready:
        ready, drawing = (ours, theirs) if ours.ready else (theirs, ours)
        if drawing.fast_draw is None:
            return ready
        behind = OUTDRAWN.lines(play.book, drawing.entrant.who, AGAINST_A_READY_WEAPON)
        slow = _score(play, drawing, fast=True).plus(*behind)
        beaten = quick_contest(play, _score(play, ready), slow).winner is Winner.OPPONENT
        return drawing if beaten else ready
    both_fast = bool(ours.fast_draw and theirs.fast_draw)
    for draw, other in () if both_fast else ((ours, theirs), (theirs, ours)):
        if draw.fast_draw:
            who = draw.entrant.who
            lines = list(draw.lines)
            verdict = success_roll(play, score_for(play, FAST_DRAW, who, draw.fast_draw, lines))
            if verdict.succeeded:
                return draw
            if verdict.result is Result.CRITICAL_FAILURE:
                set_readiness(play, who.id, draw.weapon, Readiness.DROPPED)
                return other
    first = success_roll(play, _score(play, ours, fast=both_fast), _rank)
    second = success_roll(play, _score(play, theirs, fast=both_fast), _rank)
    return {Winner.ACTOR: ours, Winner.OPPONENT: theirs}.get(victory(first, second).winner)


def _score(play: Play, draw: _Draw, *, fast: bool = False) -> Score:
    who = draw.entrant.who
    lines = [] if draw.ready else list(draw.lines)
    if draw.ready:
        lines += _quickness(who)
    # A Fast-Draw level on a sheet has the fighter's quickness in it already.
    lines += _race_lines(play.book, draw.entrant, [*lines, *(_quickness(who) if fast else ())])
    skill = draw.fast_draw if fast and draw.fast_draw else draw.entrant.skill
    return score_for(play, RACE, who, skill, lines)


def _race_lines(book: Rulebook, entrant: Entrant, counted: list[Line]) -> list[Line]:
    ruling = a_draw_is_a_race.ruling(book, entrant)
    if not ruling.value:
        return []
    rules = {line.rule for line in counted}
    return [
        replace(line, rule=ruling.rule, label=line.label or line.rule.title)
        for line in racing_lines(book, entrant)
        if line.rule not in rules
    ]


def _rank(verdict: Verdict) -> tuple[bool, int]:
    return verdict.succeeded, verdict.margin


def _outcome(play: Play, sequence: list[list[str]]) -> RaceOutcome:
    first = sequence[0][0] if len(sequence[0]) == 1 else None
    placed = reward(play, (first,) if first else (), HeadStart())
    return RaceOutcome(first=first, sequence=sequence, first_in_order=placed)


def _summary(play: Play, outcome: RaceOutcome) -> Words:
    names = [play[id].name for id in outcome.sequence[0]]
    return (_FIRST if outcome.first else _TOGETHER)(names=names)


_TWICE = Text("Someone is listed twice.", "Кто-то указан дважды.")
_AHEAD = Text(
    "{name} goes before all who lack this trait.", "{name} опережает всех, у кого нет этой черты."
)
_BOTH_READY = Text("Both weapons are ready already.", "Оружие уже наготове у обоих.")
_INSTEAD = Text(
    "the action `start-combat` or `cascading-waits`",
    "начало боя (`start-combat`) или встречные ожидания (`cascading-waits`)",
)
_NOT_AT_HAND = Text('"{weapon}" cannot be drawn.', "«{weapon}» невозможно выхватить.")
_FIRST = Text("{names} acts first.", "Раньше действует {names}.")
_TOGETHER = Text("These act at once: {names}.", "Одновременно действуют: {names}.")
