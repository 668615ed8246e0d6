"""Searching, and concentrating on what is sought."""

from enum import auto
from math import ceil, log2
from typing import Annotated

from tableref.core.action import Timing
from tableref.core.claims import Claim, Limit
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GmLevel
from tableref.core.keys import RollKind
from tableref.core.model import MOST_COMBATANTS, Bonus, Choice, CombatantId, Flag, real
from tableref.core.record import OfActor, record
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.claims import as_concealed, as_distinct, real_scale
from tableref.rulesets.tempo.environment import (
    APPARENT_SIZE,
    CONCEALMENT,
    DISTINCTNESS,
    PER_SCALE,
    SCALE_AS_GIVEN,
    View,
    factor_lines,
)
from tableref.rulesets.tempo.exposure import require_foe
from tableref.rulesets.tempo.grades import Concealment, Distinctness
from tableref.rulesets.tempo.initiative import Turn, TurnOutcome, whose_turn
from tableref.rulesets.tempo.ruleset import TEMPO, Play, Rulebook, cite
from tableref.rulesets.tempo.state import Combatant, Deed, Hiding
from tableref.rulesets.tempo.stealth.hide import THRESHOLD, needed_to_find
from tableref.rulesets.tempo.trials import (
    SUCCESS,
    TEST_DICE,
    chosen_skill,
    rating,
    roll_test,
)

SEARCHING = TEMPO.rule("tempo.search", Text("Search", "Поиск"))
PERIPHERY = TEMPO.rule("tempo.periphery", Text("On the periphery", "Периферийное восприятие"))
CONCENTRATION = TEMPO.rule("tempo.concentration", Text("Concentration", "Концентрация"))
UNHURRIED = TEMPO.rule(
    "tempo.unhurried-search",
    Text(
        "With no hurry, all that is in line of sight is a normal space to search",
        "При протяжённом поиске нормальное пространство — вся зона прямой видимости",
    ),
)
SEARCH_SPACE = TEMPO.assumed(
    "tempo.search-space", Text("Search space", "Пространство поиска"), setting="search_space_step"
)
SPACE_LIMIT = TEMPO.assumed(
    "tempo.search-space-limit",
    Text("Limit of the search space modifier", "Предел модификатора пространства поиска"),
    setting="search_space_limit",
)
PITCH = TEMPO.assumed(
    "tempo.pitch", Text("Difference in pitch", "Отличие по частотам"), setting="pitch_bonus"
)
NEVER_EASIER = TEMPO.assumed(
    "tempo.search-needs-fifteen",
    Text(
        "A searcher needs 15 however low the threshold is",
        "Для обнаружения нужен РТ от 15, каким бы низким ни был порог",
    ),
)
CHARGED_ONCE = TEMPO.assumed(
    "tempo.inverted-once",
    Text(
        "Modifiers that are in the threshold are not charged to the searcher again",
        "Модификаторы, вошедшие в порог, к ищущему повторно не применяются",
    ),
)
NOT_ON_THE_SEARCH = TEMPO.assumed(
    "tempo.concentration-free",
    Text(
        "Concentration hinders other tests as one more action, but not the search",
        "Как дополнительное действие концентрация мешает другим тестам, но не самому поиску",
    ),
)
CONCENTRATION_COST = TEMPO.assumed(
    "tempo.concentration-cost",
    Text("The time that concentrating takes", "Время на концентрацию"),
    setting="concentration_cost",
)
SIGHT_ONLY = TEMPO.assumed(
    "tempo.senses",
    Text(
        "Of the surroundings, only distinctness counts for senses other than sight",
        "Для всех чувств, кроме зрения, из факторов обстановки важна только различимость",
    ),
)

SEARCH = RollKind("search", Text("Search", "Поиск"), TEST_DICE)

FOUND = Fact("found", Text("{name} is found by {searcher}.", "{searcher} находит цель: {name}."))
FOCUSED = Fact("concentrated", Text("{name} concentrates.", "{name} концентрирует внимание."))
RELAXED = Fact(
    "stopped-concentrating", Text("{name} stops concentrating.", "{name} прекращает концентрацию.")
)

SEARCH_COST = 6
PERIPHERY_PENALTY = -3
CONCENTRATION_BONUS = 3
LEAST_SPACE, MOST_SPACE = 0.001, 1_000_000

SPACE = NamedModifier(SEARCH_SPACE)
SPACE_OVER_LIMIT = NamedModifier(SPACE_LIMIT)
ON_THE_PERIPHERY = NamedModifier(PERIPHERY)
IN_FOCUS = NamedModifier(CONCENTRATION)
DISTINCT_PITCH = NamedModifier(PITCH, shows_zero=True)
SIZE_SEEN = NamedModifier(APPARENT_SIZE)


class Sense(Choice):
    """The sense that a search is made with."""

    SIGHT = auto()
    """ru: Зрение"""
    HEARING = auto()
    """ru: Слух"""
    OTHER = auto()
    """ru: Другое чувство"""


def _as_distinct_to_the_eye(claim: Claim[Combatant]) -> Words | None:
    return as_distinct(claim) if claim.part.sense is Sense.SIGHT else None


def space_lines(book: Rulebook, space: float) -> list[Line]:
    """A space between two doublings counts as the larger."""
    settings = book.settings
    value = settings.search_space_step * ceil(log2(space))
    limit = settings.search_space_limit
    excess = value - max(-limit, min(limit, value))
    return SPACE.lines(book, None, value) + SPACE_OVER_LIMIT.lines(book, None, -excess)


def attention_lines(
    book: Rulebook, who: Combatant | None, *, periphery: bool, concentrating: bool
) -> list[Line]:
    lines = ON_THE_PERIPHERY.lines(book, who, PERIPHERY_PENALTY * periphery)
    focus = PERIPHERY_PENALTY if periphery else CONCENTRATION_BONUS
    return lines + IN_FOCUS.lines(book, who, focus * concentrating)


def time_to_concentrate(play: Play) -> int:
    cost = play.settings.concentration_cost
    play.note(CONCENTRATION_COST, _ANOTHER_ACTION, cost=cost)
    return cost


@record
class SearchOutcome(TurnOutcome):
    """How a search came out."""

    found: bool
    """Whether the searcher found what was there.
    ru: Найдено | Нашёл ли ищущий то, что там было."""
    test_result: OfActor[int]
    """The searcher's test result."""
    needed: int
    """The result that it took: 15, or 1 more than a higher threshold."""

    odds_over = ("found",)


@TEMPO.action(
    "search",
    Text("Search", "Поиск"),
    timing=Timing.OWN_TURN,
    rolls=[SEARCH],
    example={
        "combatants": [
            {"id": "guard", "name": "Guard", "attention": 6},
            {"id": "chris", "name": "Chris", "hiding": {"threshold": 22, "concealment": "PARTIAL"}},
        ],
        "action": {"actor": "guard", "target": "chris", "concentrate": True},
    },
)
class Search(View, Turn):
    """Look or listen for something, for 6 IP. It takes 15, or more than the threshold of a target
    who is hidden.
    ru: Осмотреться или прислушаться за 6 ИН. Нужно набрать 15 и превысить порог того, кто
    прячется."""

    deed = Deed.SEARCH

    target: Anyone[CombatantId | None] = None
    """Who or what is sought. Without it, something that is not hidden.
    ru: Цель | Кого или что ищут. Без значения — нечто неспрятанное."""
    skill: GmLevel[SkillOrLevel | None] = None
    """A level, or the name of the actor's skill. Without it, `attention`.
    ru: Навык | Уровень или название навыка действующего. По умолчанию `attention`."""
    sense: Anyone[Sense] = Sense.SIGHT
    """What is searched with. Lighting, transparency, concealment and size count only for sight.
    ru: Чувство | Каким чувством ищут. Освещение, прозрачность, скрытость и размер важны только для
    зрения."""
    concealment: Annotated[Concealment | None, Limit(as_concealed)] = None
    """How much of the target is out of sight. Without it, as their `hiding` has it. It does not
    count if their threshold holds concealment already.
    ru: Скрытость | Какая часть цели не видна. По умолчанию по её `hiding`. Не учитывается, если уже
    входит в её порог."""
    distinctness: Annotated[Distinctness | None, Limit(_as_distinct_to_the_eye)] = None
    """How far the target differs from the background. Without it, for sight, as their `hiding`
    has it. It does not count for sight if their threshold holds distinctness already.
    ru: Различимость | Насколько цель отличается от фона. Для зрения по умолчанию по её `hiding`, и
    не учитывается, если уже входит в её порог."""
    distinct_pitch: Anyone[Flag] = False
    """Whether a sound differs in pitch from the background.
    ru: Отличие по частотам | Звук отличается от фона по частотам."""
    apparent_scale: Annotated[Bonus | None, Limit(real_scale)] = None
    """How large the target looks. Without it, their `scale`.
    ru: Видимый масштаб | Какой большой кажется цель. По умолчанию её `scale`."""
    periphery: Anyone[Flag] = False
    """Whether the target is outside the searcher's focus.
    ru: Периферийное восприятие | Цель вне фокуса внимания ищущего."""
    concentrate: Anyone[Flag] = False
    """Whether to concentrate for this search alone. That is another action, and adds its IP. The
    action `concentrate` lasts.
    ru: Концентрация | Сконцентрироваться только на этот поиск. Это ещё одно действие, и оно тоже
    стоит ИН. Действие `concentrate` длится дольше."""
    space: Anyone[Annotated[float, real(LEAST_SPACE, MOST_SPACE)]] = 1.0
    """The space searched, as a multiple of what can normally be searched in 3 seconds.
    ru: Пространство поиска | Область поиска в долях той, что обычно осматривают за 3 секунды."""
    unhurried: Anyone[Flag] = False
    """Whether it is a long search of what is in line of sight. It takes no penalty for `space`,
    is not counted in IP, and cannot be made during a round.
    ru: Протяжённый поиск | Долгий осмотр всего, что в прямой видимости. Без штрафа за `space` и без
    затрат ИН; в раунде невозможен."""

    def resolve(self, play: Play) -> SearchOutcome:
        searcher = play[self.actor]
        self._check(searcher)
        target = play[self.target] if self.target else None
        hiding = target.hiding if target else None
        ability = chosen_skill(searcher, self.skill, "attention")
        if self.unhurried:
            cite(play, UNHURRIED)
        cost = 0 if self.unhurried else SEARCH_COST
        if self.concentrate and not (searcher.concentrating or self.unhurried):
            cost += time_to_concentrate(play)
        concentrating = self.concentrate or searcher.concentrating
        if concentrating:
            cite(play, NOT_ON_THE_SEARCH)
        lines = [
            *self._surroundings(play, target, hiding),
            *space_lines(play.book, min(self.space, 1) if self.unhurried else self.space),
            *attention_lines(
                play.book, searcher, periphery=self.periphery, concentrating=concentrating
            ),
        ]
        needed = needed_to_find(hiding)
        if hiding:
            play.note(THRESHOLD, _AGAINST, self.target, threshold=hiding.threshold)
            if hiding.threshold + 1 < SUCCESS:
                cite(play, NEVER_EASIER)
        score = rating(play, SEARCH, searcher, ability, lines, deed=self.deed)
        result = roll_test(play, score, lambda result: result >= needed, needed=None)
        # A margin would tell the searcher the threshold.
        play.judge(
            "SUCCESS" if result >= needed else "FAILURE", None if hiding else result - needed
        )
        if target and hiding and result >= needed:
            finders = tuple(dict.fromkeys((*hiding.found_by, str(self.actor))))[-MOST_COMBATANTS:]
            play.emit(FOUND(searcher=searcher.name), target.id, hiding=hiding.but(found_by=finders))
        return SearchOutcome(
            cost=self.settle(play, searcher, cost),
            next=whose_turn(play.everyone),
            found=result >= needed,
            test_result=result,
            needed=needed,
        )

    def summary(self, play: Play, outcome: SearchOutcome) -> Words:
        name = play[self.actor].name
        if not outcome.found:
            return _FINDS_NOTHING(name=name, result=outcome.test_result)
        if not self.target:
            return _FINDS_IT(name=name, result=outcome.test_result)
        return _FINDS(name=name, target=play[self.target].name, result=outcome.test_result)

    def _check(self, searcher: Combatant) -> None:
        if self.target:
            require_foe(SEARCHING, self.actor, self.target)
        if self.unhurried and searcher.ip is not None:
            raise Illegal(UNHURRIED, _NO_TIME, "action.unhurried", _AFTER_THE_FIGHT)
        if self.concentrate and searcher.simultaneous and not searcher.concentrating:
            raise Illegal(CONCENTRATION, _CONCENTRATE_FIRST, "action.concentrate")

    def _surroundings(
        self, play: Play, target: Combatant | None, hiding: Hiding | None
    ) -> list[Line]:
        settings = play.settings
        if self.sense is not Sense.SIGHT:
            cite(play, SIGHT_ONLY)
            lines = factor_lines(play.book, DISTINCTNESS, self.distinctness or Distinctness.NORMAL)
            if self.distinct_pitch and self.sense is Sense.HEARING:
                lines += DISTINCT_PITCH.lines(play.book, target, settings.pitch_bonus)
            return lines

        lines = self.view_lines(play.book)
        known = hiding or Hiding(threshold=0)
        counted = False
        for factor, given, own in (
            (CONCEALMENT, self.concealment, known.concealment),
            (DISTINCTNESS, self.distinctness, known.distinctness),
        ):
            if known.inverted and factor_lines(play.book, factor, own):
                counted = True
            else:
                lines += factor_lines(play.book, factor, given or own)
        if counted:
            cite(play, CHARGED_ONCE)
        real_scale = target.scale if target else 0
        if scale := real_scale if self.apparent_scale is None else self.apparent_scale:
            cite(play, SCALE_AS_GIVEN)
            lines += SIZE_SEEN.lines(play.book, target, PER_SCALE * scale)
        return lines


@TEMPO.action(
    "concentrate",
    Text("Concentrate", "Концентрация"),
    timing=Timing.OWN_TURN,
    example={"combatants": [{"id": "guard", "name": "Guard"}], "action": {"actor": "guard"}},
)
class Concentrate(Turn):
    """Fix one's attention on one thing or one sense, for 6 IP, or stop for none. While it lasts, a
    search gets +3 in focus and a further −3 on the periphery, and any other test −3, as for one
    more action.
    ru: За 6 ИН сосредоточиться на чём-то одном: +3 к поиску в фокусе внимания, −3 ко всем прочим
    тестам. Прекратить концентрацию можно бесплатно."""

    stop: Anyone[Flag] = False
    """Whether to stop concentrating.
    ru: Прекратить | Прекратить концентрацию."""

    def resolve(self, play: Play) -> TurnOutcome:
        before, cost = play[self.actor], 0 if self.stop else time_to_concentrate(play)
        play.emit(RELAXED if self.stop else FOCUSED, self.actor, concentrating=not self.stop)
        return TurnOutcome(cost=self.settle(play, before, cost), next=whose_turn(play.everyone))

    def summary(self, play: Play, outcome: TurnOutcome) -> Words:
        return (RELAXED if self.stop else FOCUSED).text(name=play[self.actor].name)


_AGAINST = Text(
    "The search must beat a threshold of {threshold}.", "Поиск должен превысить порог {threshold}."
).about("name", "threshold")
_ANOTHER_ACTION = Text(
    "Concentrating is another action, and takes {cost} IP.",
    "Концентрация — ещё одно действие, она занимает {cost} ИН.",
).in_plain_sight("cost")
_NO_TIME = Text(
    "A round leaves no time for an unhurried search.",
    "Во время раунда протяжённый поиск невозможен.",
)
_CONCENTRATE_FIRST = Text(
    "Concentration hinders the other simultaneous actions, so it must begin before them.",
    "Концентрация мешает остальным совмещённым действиям, поэтому её нужно начать до них.",
)
_FINDS_IT = Text(
    "{name} finds what was sought, with {result}.", "{name} находит искомое: РТ {result}."
).about("name", "result")
_FINDS = Text(
    "{name} finds {target}, with {result}.", "{name} находит цель ({target}): РТ {result}."
).about("name", "result")
_FINDS_NOTHING = Text(
    "{name} finds nothing, with {result}.", "{name} ничего не находит: РТ {result}."
).about("name", "result")
_AFTER_THE_FIGHT = Text(
    "a plain search, or this one after `end-combat`",
    "обычный поиск либо этот же после `end-combat`",
)
