"""Surprise and ambush, as a fight begins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.dice import Dice
from tableref.core.errors import Illegal, Invalid
from tableref.core.events import Fact
from tableref.core.hooks import quality
from tableref.core.keys import RollKind
from tableref.core.model import MOST_COMBATANTS, CombatantId, Flag, Model, at_most
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import NamedModifier, total
from tableref.core.telling import lines_telling_of, score_telling_of
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import why_helpless
from tableref.rulesets.gurps.basics.any_skill import ways_to_roll
from tableref.rulesets.gurps.basics.contests import OPPOSITION, Winner, quick_contest
from tableref.rulesets.gurps.basics.named_skills import best_use
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import can_be_mentally_stunned
from tableref.rulesets.gurps.state.stance import Surprise
from tableref.rulesets.gurps.turns.examples import pair
from tableref.rulesets.gurps.turns.order import TURN_ORDER, in_order
from tableref.rulesets.gurps.turns.recovery import RECOVERED, SURPRISE
from tableref.rulesets.gurps.turns.upkeep import without

SMARTER = GURPS.rule("gurps.smarter-leader", Text("Smarter leader", "Более умный лидер"), "B393")
LEADERSHIP = GURPS.rule(
    "gurps.initiative-leader",
    Text("Tactics, or no leader", "Тактика или отсутствие лидера"),
    "B393",
    verified=False,
)
AMBUSH = GURPS.rule("gurps.ambush", Text("Ambush", "Засада"), "TS21", verified=False)

INITIATIVE = RollKind("initiative", Text("Initiative", "Инициатива"), SURPRISE, shared=True)
FREEZE = RollKind("freeze", Text("Seconds frozen", "Секунды оцепенения"), SURPRISE)

SURPRISED = Fact("surprised", Text("{name} is taken by surprise.", "{name}: замешательство."))
GOES_FIRST = Fact("goes-first", Text("{name} will act first.", "{name} будет ходить раньше всех."))
BEFORE_THE_FIGHT = Fact(
    "earlier-deeds-cleared",
    Text("{name} has yet to act in this fight.", "{name}: в этом бою действий ещё не было."),
)

Team = Annotated[tuple[CombatantId, ...], at_most(MOST_COMBATANTS, at_least=1)]

SMARTER_LEADER, TACTICS, MASTER_TACTICS, LEADERLESS = 1, 1, 2, -2

# Of all that a side's members bring under these two, only the best counts.
SIDES_INITIATIVE = GURPS.tag(
    "side-initiative",
    Text("The initiative of one's side", "Инициатива своей стороны"),
    asked_for=True,
)
LEADERS_INITIATIVE = GURPS.tag(
    "leader-initiative",
    Text("The initiative of a side that one leads", "Инициатива стороны, которую возглавляешь"),
    asked_for=True,
)

NO_LEADER = NamedModifier(LEADERSHIP)
LEADERS_IQ = NamedModifier(SMARTER)
LEADERS_TACTICS = NamedModifier(LEADERSHIP)


@dataclass(frozen=True, slots=True)
class HeadStart:
    """A win in a contest before the fight."""

    margin: int = 0
    ambushed: bool = False


@quality
def can_freeze(who: Combatant) -> bool:
    """Whether total surprise is any worse than partial."""
    return True


@named(TURN_ORDER)
def wins_first_place(start: HeadStart) -> bool:
    return False


def reward(play: Play, winners: tuple[str, ...], start: HeadStart) -> bool:
    """Put the winners first in the order to come, if the rules do."""
    ruling = wins_first_place.ruling(play.book, start)
    if not ruling.value or not winners or in_order(play):
        return False
    play.note(ruling.rule, _FIRST_PLACE, names=[play[id].name for id in winners])
    for id in winners:
        play.emit(GOES_FIRST, id, acts_first=True)
    for who in play.everyone:
        if who.turn.deeds and not who.wait:  # Only what is done from now on uses up round 1.
            play.emit(BEFORE_THE_FIGHT, who.id, turn=who.turn.but(deeds=()))
    return True


def require_apart(ours: tuple[str, ...], theirs: tuple[str, ...], field: str) -> None:
    if set(ours) & set(theirs):
        raise Invalid(_BOTH_SIDES, field, _OTHERS)


def _require_leader(play: Play, members: tuple[str, ...], field: str) -> None:
    if (first := play[members[0]]).helpless:
        raise Illegal(SURPRISE, why_helpless(first), f"{field}[0]", _ANOTHER_FIRST)


class Party(Model):
    """One side of a fight that is about to begin."""

    members: Team
    """Their ids. The first is the leader.
    ru: Состав | Их id. Первый — лидер."""
    leaderless: Flag = False
    """Whether nobody leads them.
    ru: Без лидера | Ими никто не руководит."""


@record
class SurpriseOutcome(Outcome):
    """Who was surprised."""

    winner: Winner
    """The side that acts as usual: `ACTOR` for `side`. A tie surprises nobody.
    ru: Победитель | Сторона, которая действует как обычно: `ACTOR` для `side`. При ничьей никто не
    застигнут."""
    surprised: list[str]
    """The ids of those who are mentally stunned."""
    frozen: int
    """The turns before the totally surprised may roll to recover.
    ru: Оцепенение | Сколько ходов застигнутые полностью не могут бросать на выход из
    замешательства."""

    odds_over = ("winner", "frozen")


@GURPS.action(
    "surprise",
    SURPRISE.title,
    timing=Timing.GM_ONLY,
    rolls=[INITIATIVE, FREEZE],
    example=pair({"iq": 12}, side={"members": ["ann"]}, opponents={"members": ["bob"]}),
)
class TakeBySurprise(Action):
    """Roll for partial surprise, or apply total surprise. The surprised are mentally stunned, and
    `end-turn` rolls for their recovery.
    ru: Частичная или полная внезапность. Застигнутые врасплох ментально оглушены и приходят в себя
    в `end-turn`."""

    side: Party
    """One side. In total surprise, the side that springs it.
    ru: Сторона | Одна из сторон. При полной внезапности — нападающая."""
    opponents: Party
    """The other side.
    ru: Противники | Другая сторона."""
    total: Flag = False
    """Whether the opponents expected nothing at all. Those with Combat Reflexes do not freeze.
    ru: Полная | Противники совсем ничего не ждали. Обладатели Боевых рефлексов не цепенеют."""

    def resolve(self, play: Play) -> SurpriseOutcome:
        require_apart(self.side.members, self.opponents.members, "action.opponents.members")
        _require_leader(play, self.side.members, "action.side.members")
        if not self.total:
            _require_leader(play, self.opponents.members, "action.opponents.members")
        return _take_by_surprise(play, self.side, self.opponents, total=self.total)

    def summary(self, play: Play, outcome: SurpriseOutcome) -> Words:
        return _who_is_surprised(play, outcome.surprised)


def _take_by_surprise(play: Play, side: Party, opponents: Party, *, total: bool) -> SurpriseOutcome:
    winner, frozen = Winner.ACTOR, 0
    if not total:
        ours, theirs = _initiative(play, side, opponents), _initiative(play, opponents, side)
        if ours <= theirs:
            winner = Winner.TIE if ours == theirs else Winner.OPPONENT
    elif any(can_freeze(play[id]) and _can_be_surprised(play[id]) for id in opponents.members):
        frozen = min(1000, max(0, play.roll(play.tally(FREEZE), Dice(1))))
    losers = {Winner.ACTOR: opponents.members, Winner.OPPONENT: side.members}
    surprised = [id for id in dict.fromkeys(losers.get(winner, ())) if _can_be_surprised(play[id])]
    for id in dict.fromkeys((*side.members, *opponents.members)):
        who = play[id]
        if id in surprised:
            partial = not total or not can_freeze(who)
            play.emit(
                SURPRISED,
                id,
                conditions=who.and_also(Condition.MENTALLY_STUNNED),
                surprise=Surprise(frozen=0 if partial else frozen, partial=partial),
            )
        elif who.surprise and not in_order(play):
            # Before the fight, a new ruling on surprise replaces the last, such as an ambush's.
            conditions = without(who, Condition.MENTALLY_STUNNED)
            play.emit(RECOVERED, id, conditions=conditions, surprise=None)
    return SurpriseOutcome(winner=winner, surprised=surprised, frozen=frozen)


def _can_be_surprised(who: Combatant) -> bool:
    """A sleeper can, and is stunned on waking."""
    return not who.dead and can_be_mentally_stunned(who)


def _who_is_surprised(play: Play, ids: Sequence[str]) -> Words:
    return _SURPRISED(names=[play[id].name for id in ids]) if ids else _NOBODY


def _initiative(play: Play, ours: Party, theirs: Party) -> int:
    book, leader = play.book, play[ours.members[0]]
    able = [play[id] for id in ours.members if not play[id].helpless]
    alertness = [book.effects.lines(who, [SIDES_INITIATIVE]) for who in able]
    if not ours.leaderless:
        alertness.append(book.effects.lines(leader, [LEADERS_INITIATIVE]))
    allies, rival = ours.members[1:], theirs.members[0]
    lines = lines_telling_of(max(filter(None, alertness), key=total, default=[]), *allies)
    if ours.leaderless:
        lines += NO_LEADER.lines(book, leader, LEADERLESS)
    else:
        smarter = not theirs.leaderless and leader.iq > play[rival].iq
        lines += lines_telling_of(LEADERS_IQ.lines(book, leader, SMARTER_LEADER * smarter), rival)
        tactics = leader.skill("Tactics")
        bonus = (MASTER_TACTICS if tactics.level >= 20 else TACTICS) if tactics else None
        lines += LEADERS_TACTICS.lines(book, leader, bonus)
    score = play.tally(INITIATIVE, leader.id, lines=lines)
    return play.roll(score_telling_of(score, rival, *allies), Dice(1))


@record
class AmbushOutcome(Outcome):
    """Who got the better of an ambush."""

    winner: Winner
    """`ACTOR` for the ambushers, and `OPPONENT` for their victims.
    ru: Победитель | `ACTOR` — засада, `OPPONENT` — её жертвы."""
    margin: int
    """The margin of victory."""
    first_in_order: bool
    """Whether the winners take first place in the turn order.
    ru: Первым ходит | Получают ли победители первое место в очерёдности ходов."""
    surprised: tuple[str, ...] = ()
    """The ids of those whom partial surprise leaves mentally stunned.
    ru: В замешательстве | Id тех, кого ментально оглушила частичная внезапность."""

    odds_over = ("winner", "first_in_order")


AMBUSH_EXAMPLE = pair(ambushers=["ann"], victims=["bob"], skill=13, victimSkill="Per")


@GURPS.action(
    "ambush",
    AMBUSH.title,
    timing=Timing.GM_ONLY,
    rolls=[CHECK, OPPOSITION, INITIATIVE],
    example=AMBUSH_EXAMPLE,
)
class Ambush(Action):
    """The Quick Contest of an ambush, at the scores that the GM gives, and then the roll for
    partial surprise. The first of each side leads it.
    ru: Быстрое состязание при засаде, с уровнями от ведущего, а затем бросок на частичную
    внезапность. Первый в каждой стороне — её лидер."""

    ambushers: Team
    """Their ids. The first one rolls, with the key `check`.
    ru: Засада | Их id. Бросает первый, с ключом `check`."""
    victims: Team
    """Their ids. The first one rolls, with the key `opposition`.
    ru: Жертвы | Их id. Бросает первый, с ключом `opposition`."""
    skill: SkillOrLevel
    """The ambushers' effective score, or the name of the first one's skill or attribute.
    ru: Навык | Эффективный уровень засады либо название навыка или атрибута первого из них."""
    victim_skill: SkillOrLevel
    """The same for the victims.
    ru: Навык жертвы | То же для жертв."""
    contest_only: Flag = False
    """Whether to leave surprise out, or to the action `surprise`, as for total surprise or a side
    with no leader.
    ru: Только состязание | Не разыгрывать внезапность либо оставить её действию `surprise`,
    например для полной внезапности или стороны без лидера."""

    def resolve(self, play: Play) -> AmbushOutcome:
        require_apart(self.ambushers, self.victims, "action.victims")
        _require_leader(play, self.ambushers, "action.ambushers")
        _require_leader(play, self.victims, "action.victims")
        hunter, prey = play[self.ambushers[0]], play[self.victims[0]]
        hiding = ways_to_roll(play, hunter, self.skill, "action.skill")
        watching = ways_to_roll(play, prey, self.victim_skill, "action.victimSkill")
        winner, margin = quick_contest(
            play,
            best_use(play, CHECK, hunter, hiding),
            best_use(play, OPPOSITION, prey, watching),
        )
        winners = {Winner.ACTOR: self.ambushers, Winner.OPPONENT: self.victims}.get(winner, ())
        first = reward(play, winners, HeadStart(margin, ambushed=winner is Winner.OPPONENT))
        sides = Party(members=self.ambushers), Party(members=self.victims)
        surprise = None
        if not self.contest_only:
            surprise = play.afterwards(_take_by_surprise, play, *sides, total=False)
        surprised = tuple(surprise.surprised) if surprise else ()
        return AmbushOutcome(
            winner=winner, margin=margin, first_in_order=first, surprised=surprised
        )

    def summary(self, play: Play, outcome: AmbushOutcome) -> Words:
        contest = _AMBUSH_WORDS[outcome.winner](margin=outcome.margin)
        if self.contest_only:
            return contest
        return _AND_THEN(contest=contest, surprise=_who_is_surprised(play, outcome.surprised))


_FIRST_PLACE = Text(
    "First in the turn order: {names}.", "Первое место в очерёдности ходов: {names}."
).in_plain_sight()
_BOTH_SIDES = Text("Someone is on both sides.", "Кто-то указан на обеих сторонах.")
_OTHERS = Text("combatants who are not on the first side", "участники не с первой стороны")
_ANOTHER_FIRST = Text(
    "someone who can act as the first of the side; against a helpless side, a `total` `surprise`",
    "первым в стороне — тот, кто может действовать; против беспомощных — `surprise` с `total`",
)
_SURPRISED = Text("Taken by surprise: {names}.", "В замешательстве: {names}.")
_NOBODY = Text("Nobody is surprised.", "Никто не застигнут врасплох.")
_AND_THEN = Text("{contest} {surprise}", "{contest} {surprise}")
_AMBUSH_WORDS = {
    Winner.ACTOR: Text(
        "The ambush succeeds by {margin}.", "Засада удаётся со степенью победы {margin}."
    ),
    Winner.OPPONENT: Text(
        "The ambush fails by {margin}.", "Засада раскрыта со степенью победы {margin}."
    ),
    Winner.TIE: Text("Neither side gets the drop on the other.", "Засада не даёт перевеса никому."),
}
