"""Hiding: one roll sets a threshold, which holds until something changes."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GmLevel
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag
from tableref.core.record import OfActor, Outcome, Public, record
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.ambush import Ids
from tableref.rulesets.tempo.claims import may_be_hidden
from tableref.rulesets.tempo.environment import CONCEALMENT, DISTINCTNESS, factor_lines
from tableref.rulesets.tempo.exposure import reveal
from tableref.rulesets.tempo.grades import Concealment, Distinctness
from tableref.rulesets.tempo.initiative import Turn, TurnOutcome, whose_turn
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.state import Hiding
from tableref.rulesets.tempo.trials import (
    SUCCESS,
    TEST_DICE,
    chosen_skill,
    rating,
    roll_test,
)

THRESHOLD = TEMPO.rule("tempo.threshold", Text("Detection threshold", "Порог обнаружения"))
HIDE_COST = TEMPO.assumed(
    "tempo.hide-cost", Text("The time that hiding takes", "Время маскировки"), setting="hide_cost"
)

HIDE = RollKind("hide", Text("Hiding", "Маскировка"), TEST_DICE)

HID = Fact(
    "hid",
    Text(
        "{name} is hidden, with a threshold of {threshold}.",
        "{name}: порог обнаружения — {threshold}.",
    ).about("name", "threshold"),
)


def needed_to_find(hiding: Hiding | None) -> int:
    """A tie goes to the hider, and bad hiding is no worse than none."""
    return max(SUCCESS, hiding.threshold + 1) if hiding else SUCCESS


@record
class HideOutcome(TurnOutcome):
    """How well something is hidden."""

    test_result: OfActor[int]
    """The hider's test result."""
    threshold: OfActor[int]
    """That result with any inverted modifiers. It is the same for every searcher.
    ru: Порог обнаружения | РТ с инвертированными модификаторами. Он один для всех ищущих."""
    needed: OfActor[int]
    """The test result that a searcher needs."""

    odds_over = ("threshold",)


@TEMPO.action(
    "hide",
    Text("Hide", "Маскировка"),
    timing=Timing.OWN_TURN,
    rolls=[HIDE],
    example={
        "combatants": [
            {
                "id": "chris",
                "name": "Chris",
                "stealth": 9,
                "training": 4,
                "personality": 4,
                "wounds": [{"count": 4}],
            }
        ],
        "action": {"actor": "chris", "concealment": "PARTIAL", "distinctness": "BLENDS_IN"},
        "dice": {"rolls": [{"key": "hide", "faces": [3, 4, 4]}]},
    },
)
class Hide(Turn):
    """Hide oneself or something else. One roll sets the threshold that every searcher must beat,
    and it cannot be rolled again until the hider moves or the surroundings change.
    ru: Спрятаться или спрятать что-то. Один бросок задаёт порог для всех, кто ищет."""

    target: Annotated[CombatantId | None, Limit(may_be_hidden)] = None
    """Who or what is hidden. Without it, the actor.
    ru: Цель | Кого или что прячут. По умолчанию самого действующего."""
    skill: GmLevel[SkillOrLevel | None] = None
    """A level, or the name of the actor's skill. Without it, `stealth`.
    ru: Навык | Уровень или название навыка действующего. По умолчанию `stealth`."""
    concealment: Anyone[Concealment] = Concealment.NONE
    """How much of the hidden one is out of sight.
    ru: Скрытость | Насколько спрятанный скрыт от глаз."""
    distinctness: Anyone[Distinctness] = Distinctness.NORMAL
    """How far the hidden one differs from the background.
    ru: Различимость | Насколько спрятанный отличается от фона."""
    invert: Anyone[Flag] = True
    """Whether to put those two into the threshold, and not on each searcher's roll.
    ru: Инверсия | Внести оба фактора в порог, а не в бросок каждого ищущего."""

    def resolve(self, play: Play) -> HideOutcome:
        hider, hidden = play[self.actor], play[self.target or self.actor]
        if hidden.hiding:
            field = "action.target" if self.target else "action.actor"
            raise Illegal(THRESHOLD, _ALREADY(name=hidden.name), field, _AFTER_A_RESET)
        ability = chosen_skill(hider, self.skill, "stealth")
        threshold = result = roll_test(play, rating(play, HIDE, hider, ability), needed=None)
        if self.invert:
            for line in (
                *factor_lines(play.book, CONCEALMENT, self.concealment),
                *factor_lines(play.book, DISTINCTNESS, self.distinctness),
            ):
                threshold -= line.value
                play.note(line.rule, _INVERTED, hidden.id, factor=line.label, value=-line.value)
        hiding = Hiding(
            threshold=threshold,
            concealment=self.concealment,
            distinctness=self.distinctness,
            inverted=self.invert,
        )
        needed = needed_to_find(hiding)
        play.note(THRESHOLD, _NEEDS, hidden.id, threshold=threshold, needed=needed)
        play.emit(HID(threshold=threshold), hidden.id, hiding=hiding)
        play.note(HIDE_COST, _TAKES, cost=play.settings.hide_cost)
        return HideOutcome(
            cost=self.settle(play, hider, play.settings.hide_cost),
            next=whose_turn(play.everyone),
            test_result=result,
            threshold=threshold,
            needed=needed,
        )

    def summary(self, play: Play, outcome: HideOutcome) -> Words:
        return HID.text(name=play[self.target or self.actor].name, threshold=outcome.threshold)


@record
class ResetHidingOutcome(Outcome):
    """Whose hiding ended."""

    revealed: list[str]
    """The ids of those who were hidden, and no longer are."""
    count: Public[int]
    """How many they are.
    ru: Число | Сколько целей потеряло маскировку."""

    odds_over = ("count",)


@TEMPO.action(
    "reset-hiding",
    Text("Reset hiding", "Сбросить маскировку"),
    timing=Timing.GM_ONLY,
    example={
        "combatants": [{"id": "chris", "name": "Chris", "hiding": {"threshold": 22}}],
        "action": {"targets": ["chris"]},
    },
)
class ResetHiding(Action):
    """End hiding because the surroundings have changed: the sun has risen, the smoke has gone.
    ru: Снимает маскировку, когда изменилась обстановка: взошло солнце, рассеялся дым."""

    targets: Ids | None = None
    """Whose surroundings changed. Without it, everyone's.
    ru: Цели | У кого изменилась обстановка. По умолчанию у всех."""

    def resolve(self, play: Play) -> ResetHidingOutcome:
        named = [f for f in play.everyone if self.targets is None or f.id in self.targets]
        hidden = [fighter.id for fighter in named if fighter.hiding]
        for id in hidden:
            reveal(play, id)
        return ResetHidingOutcome(revealed=hidden, count=len(hidden))

    def summary(self, play: Play, outcome: ResetHidingOutcome) -> Words:
        names = [play[id].name for id in outcome.revealed]
        return _REVEALED(names=names) if names else _NOBODY


_ALREADY = Text(
    "The threshold of {name} stands until they move or the surroundings change.",
    "{name}: порог обнаружения не меняется, пока неизменны положение и обстановка.",
)
_INVERTED = Text(
    "{factor}. Inverted, it gives the threshold {value:+}.",
    "{factor}. После инверсии порог получает {value:+}.",
).about("name", "value")
_NEEDS = Text(
    "The threshold is {threshold}, so a searcher needs {needed}.",
    "Порог равен {threshold}, поэтому для обнаружения нужен РТ {needed}.",
).about("name", "threshold", "needed")
_TAKES = Text("Hiding takes {cost} IP.", "Маскировка занимает {cost} ИН.").in_plain_sight("cost")
_REVEALED = Text("No longer hidden: {names}.", "Маскировка сброшена: {names}.")
_NOBODY = Text("Nobody was hidden.", "Никто не был замаскирован.")
_AFTER_A_RESET = Text("hiding anew after `reset-hiding`", "новая маскировка после `reset-hiding`")
