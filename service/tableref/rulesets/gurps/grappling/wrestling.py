"""The contests of a grapple: takedown and pin."""

from collections.abc import Callable, Iterator
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GmOnly, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, at_most
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.concentration import keep_concentration
from tableref.rulesets.gurps.basics.contests import (
    EXTREME_SCORES,
    OPPOSITION,
    Winner,
    are_extreme,
    at_ten,
    quick_contest,
    regular_contest,
)
from tableref.rulesets.gurps.basics.holds import (
    GRAPPLING_SKILLS,
    firm_up_grips,
    many_arms,
    release,
    require_holding,
    required_hold,
    resistance,
    set_hold,
    shield_lines,
    wrestling_bonus,
)
from tableref.rulesets.gurps.basics.limbs import spare_hands
from tableref.rulesets.gurps.basics.media import bring_down
from tableref.rulesets.gurps.basics.postures import (
    CUSTOM_POSTURES,
    POSTURE,
    POSTURE_WORDS,
    POSTURES,
    fall_down,
    posture_row,
)
from tableref.rulesets.gurps.basics.skills import attribute, best_score, dx_or, score_for
from tableref.rulesets.gurps.basics.special_st import GRAPPLING_ST
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.turns.attacking import (
    RAPID_STRIKE,
    Maneuvering,
    commit,
    require_an_attack,
)
from tableref.rulesets.gurps.turns.examples import duel

TAKEDOWN = GURPS.rule("gurps.takedown", Text("Takedown", "Сваливание"), "B370")
PIN = GURPS.rule("gurps.pin", Text("Pin", "Удержание"), "B370", verified=False)
SEVERAL_ON_ONE = GURPS.rule(
    "gurps.several-on-one",
    Text("Several on one foe", "Несколько на одного"),
    "B392",
    verified=False,
)

PINNED = Fact("pinned", Text("{name} is pinned.", "{name} в удержании."))
IN_ANNS_GRIP = {"heldBy": [{"by": "ann"}]}

PIN_PER_SM = PIN_FREE_HANDS = 3
TAKEDOWN_HELPERS, PIN_HELPERS, HELPERS_SHARE = 2, 3, 5

FROM_A_LOW_POSTURE = NamedModifier(POSTURE)
LARGER = NamedModifier(PIN, Text("Larger", "Крупнее"))
MORE_FREE_HANDS = NamedModifier(PIN, Text("More free hands", "Больше свободных рук"))
HELPING = NamedModifier(SEVERAL_ON_ONE)


@named(TAKEDOWN)
def can_be_taken_down(posture: Posture) -> bool:
    return posture is Posture.STANDING


@named(PIN)
def can_be_pinned(posture: Posture) -> bool:
    return posture in (Posture.LYING, Posture.CRAWLING)


@named(EXTREME_SCORES)
def pin_is_brought_to_ten(scores: tuple[int, int]) -> bool:
    return are_extreme(*scores)


@record
class WrestlingOutcome(Outcome):
    """Who won a contest in a grapple."""

    winner: Winner
    """Who won.
    ru: Победитель | Кто победил."""

    odds_over = ("winner",)


class Wrestle(Action, Maneuvering):
    actor: OwnCombatant[CombatantId]
    """Who tries it. Their roll key is `check`.
    ru: Кто действует | Кто пытается. Ключ его броска — `check`."""
    target: Anyone[CombatantId]
    """The foe. Their roll key is `opposition`.
    ru: Цель | Противник. Ключ его броска — `opposition`."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.MELEE)
        require_holding(play, actor)

    def _spend(self, play: Play) -> Combatant:
        commitment = commit(play, self.actor, self, Deed.MELEE, target=self.target)
        if commitment.rapid_strike:
            raise Illegal(RAPID_STRIKE, _NOT_RAPID, "action.rapidStrike")
        firm_up_grips(play, self.actor)
        return play[self.actor]

    def _said(self, play: Play, text: Text) -> Words:
        return text(name=play[self.actor].name, target=play[self.target].name)


class WrestleTogether(Wrestle):
    helpers: GmOnly[Annotated[tuple[CombatantId, ...], at_most(PIN_HELPERS)]] = ()
    """Allies who also hold the foe and join in: two at most in a takedown, and three in a pin. The
    best score is rolled, plus a fifth of each other.
    ru: Помощники | Союзники, которые тоже держат противника и помогают: не больше двух, чтобы
    повалить, и трёх в удержании. Берётся лучшее значение и пятая часть каждого из остальных."""

    def _require_helpers(self, play: Play, most: int) -> None:
        if len({self.actor, *self.helpers}) <= len(self.helpers) or len(self.helpers) > most:
            raise Illegal(SEVERAL_ON_ONE, _TOO_MANY(most=most), "action.helpers")
        for place, id in enumerate(self.helpers):
            try:
                require_able(play[id])
                required_hold(play, id, self.target)
            except Illegal as refusal:
                refusal.field = f"action.helpers[{place}]"
                raise

    def _together(self, play: Play, score_of: Callable[[Combatant], Score]) -> Score:
        scores = {id: score_of(play[id]) for id in (self.actor, *self.helpers)}
        best, *others = sorted(scores, key=lambda id: -scores[id].total)
        score = scores[best]
        for id in others:
            share = max(0, scores[id].total) // HELPERS_SHARE
            label = _HELPS(name=play[id].name)
            score = score.plus(*HELPING.lines(play.book, play[id], share, label))
        return score


@GURPS.action(
    "takedown",
    TAKEDOWN.title,
    timing=Timing.OWN_TURN,
    rolls=[CHECK, OPPOSITION],
    example=duel({"st": 12}, IN_ANNS_GRIP),
)
class Takedown(WrestleTogether):
    """Bear a held foe to the ground, in a Quick Contest of the best of ST, DX and grappling skill.
    The loser, whichever it is, falls and loses their grip.
    ru: Быстрое состязание, чтобы повалить схваченного противника. Проигравший падает и теряет
    захват."""

    def resolve(self, play: Play) -> WrestlingOutcome:
        foe = play[self.target]
        why = _WRONG_POSTURE(name=foe.name, posture=POSTURE_WORDS[foe.posture])
        require_allowed(can_be_taken_down, play.book, foe.posture, why, "action.target")
        required_hold(play, self.actor, self.target)
        self._require_helpers(play, TAKEDOWN_HELPERS)
        who = self._spend(play)
        ours = self._together(play, lambda one: _toppling(play, one))
        theirs = resistance(
            play, foe, dx_or(foe, *GRAPPLING_SKILLS), wrestling_bonus(play.book, foe), GRAPPLING_ST
        )
        winner = quick_contest(play, ours, theirs).winner
        if winner is not Winner.TIE:
            loser, other = (foe, who) if winner is Winner.ACTOR else (who, foe)
            bring_down(play, loser.id)
            fall_down(play, loser.id)
            play.afterwards(keep_concentration, play, loser.id)
            release(play, loser.id, other.id)
        return WrestlingOutcome(winner=winner)

    def summary(self, play: Play, outcome: WrestlingOutcome) -> Words:
        texts = {Winner.ACTOR: _TAKES_DOWN, Winner.OPPONENT: _GOES_DOWN}
        return self._said(play, texts.get(outcome.winner, NO_CHANGE))


@GURPS.action(
    "pin",
    PIN.title,
    timing=Timing.OWN_TURN,
    rolls=[CHECK, OPPOSITION],
    example=duel({"st": 12}, {**IN_ANNS_GRIP, "posture": "LYING"}),
)
class Pin(WrestleTogether):
    """Pin a foe who is down and held by the torso, in a Regular Contest of ST. A pinned foe can
    only try to break free.
    ru: Обычное состязание ST, чтобы прижать лежащего противника, схваченного за торс."""

    def resolve(self, play: Play) -> WrestlingOutcome:
        foe = play[self.target]
        why = _WRONG_POSTURE(name=foe.name, posture=POSTURE_WORDS[foe.posture])
        require_allowed(can_be_pinned, play.book, foe.posture, why, "action.target")
        hold = required_hold(play, self.actor, self.target)
        if hold.location != trunk(foe).id or hold.pinned:
            raise Illegal(PIN, _BY_THE_TORSO, "action.target")
        self._require_helpers(play, PIN_HELPERS)
        self._spend(play)
        winner = Winner.ACTOR if foe.helpless else regular_contest(play, self._scores)
        if winner is Winner.ACTOR:
            set_hold(play, foe.id, hold.but(pinned=True), PINNED)
        return WrestlingOutcome(winner=winner)

    def summary(self, play: Play, outcome: WrestlingOutcome) -> Words:
        return self._said(play, _PINS if outcome.winner is Winner.ACTOR else NO_CHANGE)

    def _scores(self, play: Play) -> tuple[Score, Score]:
        who, foe = play[self.actor], play[self.target]
        ours = self._together(
            play, lambda one: strength_score(play, CHECK, one, *_leverage(play.book, one, foe))
        )
        theirs = strength_score(play, OPPOSITION, foe, *_leverage(play.book, foe, who))
        ruling = pin_is_brought_to_ten.ruling(play.book, (ours.total, theirs.total))
        return at_ten(play, ours, theirs, ruling.rule) if ruling.value else (ours, theirs)


def strength_score(
    play: Play, kind: RollKind, who: Combatant, *lines: Line, tags: tuple[str, ...] = ()
) -> Score:
    st, trained = attribute(who, Attribute.ST), wrestling_bonus(play.book, who)
    return score_for(play, kind, who, st, [*trained, *lines], tags=(GRAPPLING_ST, *tags))


def free_arms(book: Rulebook, who: Combatant) -> list[Line]:
    return many_arms(book, who, spare_hands(who, ()))


def _toppling(play: Play, who: Combatant) -> Score:
    penalty = posture_row(who.posture, play.book).melee
    own = CUSTOM_POSTURES.rule_in(play.book) if penalty != POSTURES[who.posture].melee else None
    low = FROM_A_LOW_POSTURE.lines(play.book, who, penalty, rule=own)
    cramped = [*low, *shield_lines(play.book, who)]
    return max(
        strength_score(play, CHECK, who, *low),
        best_score(play, CHECK, who, dx_or(who, *GRAPPLING_SKILLS), cramped),
        key=lambda score: score.total,
    )


def _leverage(book: Rulebook, who: Combatant, foe: Combatant) -> Iterator[Line]:
    yield from LARGER.lines(book, who, PIN_PER_SM * max(0, who.sm - foe.sm))
    yield from free_arms(book, who)
    freer = spare_hands(who, ()) > spare_hands(foe, ())
    yield from MORE_FREE_HANDS.lines(book, who, PIN_FREE_HANDS * freer)


_NOT_RAPID = Text(
    "A contest cannot be part of a Rapid Strike.",
    "Борцовский приём не может быть частью быстрого удара.",
)
_WRONG_POSTURE = Text(
    "That cannot be done while {name} is {posture}. Take a foe down first, and then pin them.",
    "Так нельзя, пока {name} {posture}. Стоящего сначала валят, а удерживают уже на земле.",
)
_BY_THE_TORSO = Text(
    "A pin needs a hold on the torso that is not yet a pin. Grapple the torso first.",
    "Для удержания нужен захват торса, который ещё не стал удержанием. Схватите за торс.",
)
_TOO_MANY = Text(
    "Name at most {most} helpers, each once, and not the actor.",
    "Помощников не больше {most}; каждого указывают один раз, а самого действующего не указывают.",
)
_HELPS = Text("{name} helps", "Помогает {name}")
_TAKES_DOWN = Text("{name} takes {target} down.", "{name} валит противника с ног: {target} падает.")
_GOES_DOWN = Text(
    "{name} tries a takedown and falls.", "{name} пытается повалить противника и падает."
)
_PINS = Text("{name} pins {target}.", "{name} проводит удержание; {target} не может двигаться.")
NO_CHANGE = Text("{name} and {target} struggle to no effect.", "{name} и {target} борются впустую.")
