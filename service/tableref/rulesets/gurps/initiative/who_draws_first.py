"""Who Draws First?, a standoff in which one or both must draw."""

from dataclasses import dataclass, replace

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.model import Flag, Id
from tableref.core.rules import Origin, named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.basics.contests import Winner, quick_contest, victory
from tableref.rulesets.gurps.basics.skills import Ability, score_for
from tableref.rulesets.gurps.basics.success import Result, success_roll
from tableref.rulesets.gurps.basics.weapons import (
    READY_WEAPON,
    find_weapon,
    set_readiness,
)
from tableref.rulesets.gurps.initiative.who_acts_first import (
    AGAINST_A_READY_WEAPON,
    DRAW_MODIFIERS,
    RACE,
    WHO_DRAWS_FIRST,
    Entrant,
    RaceOutcome,
    Racer,
    enter,
    quickness,
    race_outcome,
    racing_lines,
    rank,
    who_is_first,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.drawing import require_room, take_in
from tableref.rulesets.gurps.turns.examples import HOLSTERED, pair
from tableref.rulesets.gurps.turns.fast_draw import FAST_DRAW, draw_lines, fast_draw_skill
from tableref.rulesets.gurps.turns.hampered import (
    UP_CLOSE,
    Crowded,
    gets_it_done,
    require_a_free_hand,
)

JOSTLED_DRAW = RollKind("close-draw", UP_CLOSE.title, UP_CLOSE, under=True, shared=True)
OUTDRAWN = NamedModifier(WHO_DRAWS_FIRST)


@named(WHO_DRAWS_FIRST)
def a_draw_is_a_race(entrant: Entrant) -> bool:
    """Whether the modifiers of Cascading Waits count in Who Draws First?"""
    return False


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
    rolls=[JOSTLED_DRAW, RACE, FAST_DRAW],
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
    close_combat: Flag = False
    """Whether the two share a hex, so that a draw takes a DX roll first. That is always so for one
    who is held, or holds a foe.
    ru: Вплотную | Оба в одном гексе, и перед выхватыванием нужен бросок DX. Для того, кто в захвате
    или держит противника, это всегда так."""

    def resolve(self, play: Play) -> RaceOutcome:
        require_another(self.fighter.who, self.opponent.who, "action.opponent.who")
        ours = _draw(play, self.fighter, self.opponent, "action.fighter", "action.opponent")
        theirs = _draw(play, self.opponent, self.fighter, "action.opponent", "action.fighter")
        if ours.ready and theirs.ready:
            raise Illegal(WHO_DRAWS_FIRST, _BOTH_READY, "action", _INSTEAD)
        free = [draw for draw in (ours, theirs) if self._is_unhindered(play, draw)]
        first = _standoff(play, *free) if len(free) == 2 else next(iter(free), None)
        for draw in (first,) if first else free:
            take_in(play, draw.entrant.who.id, draw.weapon, None)
            set_readiness(play, draw.entrant.who.id, draw.weapon, Readiness.READY)
        ids = [str(self.fighter.who), str(self.opponent.who)]
        sequence = [[id] for id in (ids if first is ours else ids[::-1])] if first else [ids]
        hampered = tuple(id for id in ids if all(draw.entrant.who.id != id for draw in free))
        return replace(race_outcome(play, sequence), hampered=hampered)

    def summary(self, play: Play, outcome: RaceOutcome) -> Words:
        return _NEITHER if len(outcome.hampered) == 2 else who_is_first(play, outcome)

    def _is_unhindered(self, play: Play, draw: _Draw) -> bool:
        crowded = Crowded(close_combat=self.close_combat)
        id = draw.entrant.who.id
        return draw.ready or gets_it_done(play, id, crowded, draw.weapon, JOSTLED_DRAW)


def _draw(play: Play, duelist: Duelist, foe: Duelist, field: str, foe_field: str) -> _Draw:
    entrant = enter(play, duelist, field)
    who = entrant.who
    weapon = find_weapon(who, duelist.weapon, f"{field}.weapon")
    other = find_weapon(play[foe.who], foe.weapon, f"{foe_field}.weapon")
    if weapon.readiness in (Readiness.DROPPED, Readiness.BROKEN):
        raise Illegal(READY_WEAPON, _NOT_AT_HAND(weapon=weapon.name), f"{field}.weapon")
    require_room(play, who, weapon, f"{field}.weapon")
    if weapon.readiness is not Readiness.READY:
        require_a_free_hand(play, who, field=f"{field}.who")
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
    first = success_roll(play, _score(play, ours, fast=both_fast), rank)
    second = success_roll(play, _score(play, theirs, fast=both_fast), rank)
    return {Winner.ACTOR: ours, Winner.OPPONENT: theirs}.get(victory(first, second).winner)


def _score(play: Play, draw: _Draw, *, fast: bool = False) -> Score:
    who = draw.entrant.who
    lines = [] if draw.ready else list(draw.lines)
    if draw.ready:
        lines += quickness(play.book, who)
    # A Fast-Draw level on a sheet has the fighter's quickness in it already.
    lines += _race_lines(
        play.book, draw.entrant, [*lines, *(quickness(play.book, who) if fast else ())]
    )
    skill = draw.fast_draw if fast and draw.fast_draw else draw.entrant.skill
    return score_for(play, RACE, who, skill, lines)


def _race_lines(book: Rulebook, entrant: Entrant, counted: list[Line]) -> list[Line]:
    ruling = a_draw_is_a_race.ruling(book, entrant)
    if not ruling.value:
        return []
    rules = {line.rule for line in counted}
    return [
        line
        if line.rule.origin is Origin.GM
        else replace(line, rule=ruling.rule, label=line.label or line.rule.title)
        for line in racing_lines(book, entrant)
        if line.rule not in rules
    ]


_BOTH_READY = Text("Both weapons are ready already.", "Оружие уже наготове у обоих.")
_INSTEAD = Text(
    "the action `start-combat` or `cascading-waits`",
    "начало боя (`start-combat`) или встречные ожидания (`cascading-waits`)",
)
_NOT_AT_HAND = Text(
    '"{weapon}" is dropped or broken, and cannot be drawn. Name another.',
    "Оружие «{weapon}» брошено или сломано, его не выхватить. Укажите другое.",
)
_NEITHER = Text(
    "Both are hampered, and neither gets a weapon out.",
    "Противники мешают друг другу, и оружие не выхватывает никто.",
)
