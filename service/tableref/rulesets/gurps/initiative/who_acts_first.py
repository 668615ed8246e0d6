"""Contests for who acts first: their modifiers, and Cascading Waits."""

from dataclasses import dataclass
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.errors import Illegal, Invalid
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag, Id, Model, at_most
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, NamedModifier, Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.hexes import NO_YARDS, hexes
from tableref.rulesets.gurps.basics.skills import Ability, attribute, find_ability, score_for
from tableref.rulesets.gurps.basics.success import Verdict, success_roll
from tableref.rulesets.gurps.basics.weapons import (
    find_weapon,
    weapon_skill,
)
from tableref.rulesets.gurps.initiative.gun_in_mind import gun_in_mind
from tableref.rulesets.gurps.initiative.surprise import HeadStart, reward
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.examples import PISTOL, pair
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
    Aim or watched zone points to, or the first that they have ready.
    ru: Оружие | Id оружия, которым он воспользуется. По умолчанию дистанционное оружие, на которое
    указывают навык, прицеливание или зона ожидания, либо первое из готовых."""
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
    return quickness(book, entrant.who) + RACING.lines(book, entrant)


def quickness(book: Rulebook, who: Combatant) -> list[Line]:
    return book.effects.lines(who, [QUICKNESS])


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
    hampered: tuple[str, ...] = ()
    """In Who Draws First?, the ids of those who failed the DX roll of close combat and drew
    nothing.
    ru: Помеха | В «Кто выхватит первым?» id тех, кто провалил бросок DX в бою вплотную и ничего не
    выхватил."""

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
            entrant = enter(play, racer, f"action.waiters[{place}]")
            who = entrant.who
            lines = [*racing_lines(play.book, entrant), *WAITING.lines(play.book, entrant)]
            verdict = success_roll(play, score_for(play, RACE, who, entrant.skill, lines), rank)
            ahead = always_first.ruling(play.book, who)
            if ahead.value:
                play.note(ahead.rule, _AHEAD, who.id)
            standings.setdefault((ahead.value, *rank(verdict)), []).append(who.id)
        sequence = [standings[key] for key in sorted(standings, reverse=True)]
        set_off_in_order(play, sequence)
        return race_outcome(play, sequence)

    def summary(self, play: Play, outcome: RaceOutcome) -> Words:
        return who_is_first(play, outcome)


def enter(play: Play, racer: Racer, field: str) -> Entrant:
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
        weapon = gun_in_mind(play, who, skill)
    if skill is None:
        skill = weapon_skill(play, who, weapon) if weapon else attribute(who, Attribute.DX)
    return Entrant(who, racer, weapon, skill)


def rank(verdict: Verdict) -> tuple[bool, int]:
    return verdict.succeeded, verdict.margin


def race_outcome(play: Play, sequence: list[list[str]]) -> RaceOutcome:
    first = sequence[0][0] if len(sequence[0]) == 1 else None
    placed = reward(play, (first,) if first else (), HeadStart())
    return RaceOutcome(first=first, sequence=sequence, first_in_order=placed)


def who_is_first(play: Play, outcome: RaceOutcome) -> Words:
    names = [play[id].name for id in outcome.sequence[0]]
    return (_FIRST if outcome.first else _TOGETHER)(names=names)


_TWICE = Text("Someone is listed twice.", "Кто-то указан дважды.")
_AHEAD = Text(
    "{name} goes before all who lack this trait.", "{name} опережает всех, у кого нет этой черты."
)
_FIRST = Text("{names} acts first.", "Раньше действует {names}.")
_TOGETHER = Text("These act at once: {names}.", "Одновременно действуют: {names}.")
