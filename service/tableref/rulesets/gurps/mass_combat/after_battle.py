"""After a battle: retreat, pursuit and the recovery of casualties."""

from enum import auto
from typing import Annotated, Any

from tableref.core.action import Action, Timing
from tableref.core.dice import Dice
from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import Choice, CombatantId, Flag, Model, Whole, real
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
)
from tableref.rulesets.gurps.basics.named_skills import LEADERSHIP, best_use, ways_to_use
from tableref.rulesets.gurps.basics.skills import find_ability, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.voice import require_speech
from tableref.rulesets.gurps.ruleset import GURPS, Play

PURSUING = GURPS.rule(
    "gurps.pursue-retreat", Text("Pursuing a retreating force", "Преследование отступающих"), "MC38"
)
RECOVERING = GURPS.rule(
    "gurps.recover-casualties", Text("Recovering casualties", "Восстановление потерь"), "MC38"
)

COMMAND = RollKind("leadership", LEADERSHIP.title, PURSUING, under=True)
IMPULSE = RollKind(
    "impulse",
    Text("1-3 pursue, 4-6 hold", "1–3: преследовать, 4–6: остаться на поле боя"),
    PURSUING,
)
LOGISTICS = RollKind("logistics", Text("Logistic losses", "Потери тыла"), PURSUING)

# In percentage points.
PURSUIT_LOSSES = 5
PER_SUPERIORITY = 5
LOGISTIC_LOSSES_PER_PIP = 5
HOLDING_SAVES = 5
RECOVERY_STEP = 5
WIPED_OUT = 100


class Orders(Choice):
    """What a victor does about a retreating force."""

    PURSUE = auto()
    """ru: Преследовать"""
    HOLD = auto()
    """ru: Остаться на поле боя"""


class Force(Model):
    """One side of a battle, as the last round left it."""

    casualties: Anyone[Annotated[int, Whole(0, WIPED_OUT)]]
    """Its casualties, in percent. At 100 it is wiped out.
    ru: Потери | Потери в процентах. При 100 сторона уничтожена."""
    troop_strength: Anyone[Annotated[int, Whole(0, 2_000_000_000)] | None] = None
    """Its Troop Strength before the battle.
    ru: Сила войск | Сила войск до сражения."""
    speed: Anyone[Annotated[float, real(0, 1_000_000)] | None] = None
    """How fast it travels, in any unit that both sides share. Give both speeds or neither.
    ru: Скорость | Скорость в любых общих для сторон единицах. Укажите обе скорости или ни одной."""


class Battle(Model):
    """How a battle ended."""

    victor: Anyone[Force]
    """The side that holds the field.
    ru: Победитель | Сторона, за которой осталось поле."""
    loser: Anyone[Force]
    """The side that retreated, surrendered or was wiped out.
    ru: Проигравший | Сторона, которая отступила, сдалась или уничтожена."""
    retreated: Anyone[Flag] = True
    """Whether the loser retreated.
    ru: Отступление | Отступил ли проигравший."""
    retreat_margin: Anyone[Annotated[int, Whole(-100, 100)]] = 0
    """The margin by which the retreating side won the last round. 0 or less if it did not.
    ru: Степень победы отступавших | Степень победы отступавших в последнем раунде. 0 или меньше,
    если победы не было."""

    @property
    def loser_got_away(self) -> bool:
        return self.retreated and self.loser.casualties < WIPED_OUT


@named(PURSUING)
def can_be_pursued(battle: Battle) -> bool:
    return battle.loser_got_away


@named(RECOVERING)
def loser_recovers(battle: Battle) -> bool:
    return battle.victor.casualties == battle.loser.casualties == WIPED_OUT


@record
class AfterBattleOutcome(Outcome):
    """What a battle finally cost."""

    pursued: bool
    """Whether the victor pursued.
    ru: Преследование | Преследовал ли победитель."""
    victor_casualties: int
    """The victor's lasting casualties, in percent.
    ru: Потери победителя | Безвозвратные потери победителя, в процентах."""
    loser_casualties: int
    """The loser's lasting casualties, in percent.
    ru: Потери проигравшего | Безвозвратные потери проигравшего, в процентах."""
    logistic_losses: int
    """The loser's logistic losses from a pursuit, in percent.
    ru: Потери тыла | Потери тыла проигравшего при преследовании, в процентах."""
    victor_troop_strength: int | None
    """The victor's remaining Troop Strength, if it was given."""
    loser_troop_strength: int | None
    """The loser's remaining Troop Strength, if it was given."""

    odds_over = ("pursued", "victor_casualties", "loser_casualties", "logistic_losses")


def battle_example(loser_speed: int, **action: object) -> dict[str, Any]:
    return {
        "action": {
            "victor": {"casualties": 20, "troopStrength": 1200, "speed": 20},
            "loser": {"casualties": 35, "troopStrength": 900, "speed": loser_speed},
            "leadership": 12,
            **action,
        }
    }


@GURPS.action(
    "after-battle",
    Text("After a battle", "После сражения"),
    timing=Timing.ANY_TIME,
    rolls=[COMPLEMENTARY, COMMAND, IMPULSE, LOGISTICS],
    example=battle_example(20, cavalrySuperiority=True),
)
class AfterBattle(Action, Battle):
    """Settle a Mass Combat battle: whether a retreating force is pursued, and what casualties each
    side recovers.
    ru: Итоги массового сражения: преследуют ли отступающих и какие потери вернёт каждая сторона."""

    any_own_level = True

    actor: OwnCombatant[CombatantId | None] = None
    """The victor's commander.
    ru: Кто действует | Командир победителей."""
    leadership: GmLevel[SkillOrLevel | None] = None
    """The commander's Leadership: a level, or its name on the sheet. Without it, the actor's.
    ru: Лидерство | Лидерство командира: уровень или название на листе. По умолчанию навык
    действующего."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, for a modifier to the Leadership roll. They need an `actor`.
    ru: Комплементарный навык | Навыки, которые бросаются сначала и дают модификатор к Лидерству.
    Для них нужен `actor`."""
    orders: Anyone[Orders] = Orders.PURSUE
    """What the commander wants. The troops obey if the Leadership roll succeeds.
    ru: Приказ | Чего хочет командир. Войска слушаются при успехе Лидерства."""
    cavalry_superiority: Anyone[Flag] = False
    """Whether the victor has cavalry superiority.
    ru: Превосходство в кавалерии | У победителя превосходство в кавалерии."""
    air_superiority: Anyone[Flag] = False
    """Whether the victor has air superiority.
    ru: Превосходство в воздухе | У победителя превосходство в воздухе."""

    def resolve(self, play: Play) -> AfterBattleOutcome:
        self._require_sense()
        won, lost, logistic = self.victor.casualties, self.loser.casualties, 0
        pursued = self._pursues(play)
        if pursued:
            more = PURSUIT_LOSSES + PER_SUPERIORITY * (
                self.cavalry_superiority + self.air_superiority
            )
            lost = min(WIPED_OUT, lost + more)
            play.note(PURSUING, _PURSUES, more=more)
            pips = play.roll(play.tally(LOGISTICS), Dice(1))
            logistic = max(0, min(WIPED_OUT, pips * LOGISTIC_LOSSES_PER_PIP))
        elif self.loser_got_away:
            won = max(0, won - HOLDING_SAVES)
            play.note(PURSUING, _HOLDS, fewer=HOLDING_SAVES)
        play.note(RECOVERING, _VICTOR_RECOVERS, before=won, after=recovered(won))
        won = recovered(won)
        if (ruling := loser_recovers.ruling(play.book, self)).value:
            play.note(ruling.rule, _LOSER_RECOVERS, before=lost, after=recovered(lost))
            lost = recovered(lost)
        return AfterBattleOutcome(
            pursued=pursued,
            victor_casualties=won,
            loser_casualties=lost,
            logistic_losses=logistic,
            victor_troop_strength=_remaining(self.victor, won),
            loser_troop_strength=_remaining(self.loser, lost),
        )

    def summary(self, play: Play, outcome: AfterBattleOutcome) -> Words:
        text = _AFTER_PURSUIT if outcome.pursued else _WITHOUT_PURSUIT
        return text(won=outcome.victor_casualties, lost=outcome.loser_casualties)

    def _require_sense(self) -> None:
        if self.victor.casualties == WIPED_OUT > self.loser.casualties:
            raise Invalid(_NO_VICTOR, "action.victor.casualties", _UNDER_ALL)
        if (self.victor.speed is None) != (self.loser.speed is None):
            field = f"action.{'victor' if self.victor.speed is None else 'loser'}.speed"
            raise Refusal(Code.MISSING_FIELD, _ONE_SPEED, field=field, accepted=_BOTH_SPEEDS)

    def _pursues(self, play: Play) -> bool:
        ruling = can_be_pursued.ruling(play.book, self)
        if not ruling.value:
            play.note(ruling.rule, _NO_PURSUIT)
            return False
        field = "action.leadership"
        if self.actor:
            require_speech(play[self.actor], _TO_COMMAND)
            ways = ways_to_use(play.book, play[self.actor], LEADERSHIP, self.leadership, field)
            helped = roll_complements(play, self.actor, self.complementary)
            score = best_use(play, COMMAND, play[self.actor], ways, helped.lines)
        elif self.complementary:
            raise Refusal(Code.MISSING_FIELD, _WHOSE_SKILLS, field="action.actor")
        elif self.leadership:
            score = score_for(play, COMMAND, None, find_ability(None, self.leadership, field))
        else:
            raise Refusal(Code.MISSING_FIELD, _WHO_LEADS, field=field, accepted=_A_LEADER)
        if success_roll(play, score, success_alone).succeeded:
            return self.orders is Orders.PURSUE
        pursues = play.roll(play.tally(IMPULSE), Dice(1), lambda pips: pips <= 3) <= 3
        play.judge(Orders.PURSUE if pursues else Orders.HOLD)
        return pursues


def recovered(casualties: int) -> int:
    return casualties // 2 // RECOVERY_STEP * RECOVERY_STEP


def _remaining(force: Force, casualties: int) -> int | None:
    strength = force.troop_strength
    return None if strength is None else strength * (WIPED_OUT - casualties) // WIPED_OUT


_NO_VICTOR = Text(
    "A force that is wiped out cannot beat one that is not.",
    "Уничтоженные войска не могут победить уцелевшие.",
)
_UNDER_ALL = Text("less than 100, unless both have 100", "меньше 100, если только не у обоих 100")
_ONE_SPEED = Text("Only one side has a speed.", "Скорость указана только у одной стороны.")
_BOTH_SPEEDS = Text("both speeds, or neither", "обе скорости или ни одной")
_WHO_LEADS = Text("A pursuit takes a Leadership roll.", "Для преследования нужен бросок Лидерства.")
_TO_COMMAND = Text("give orders", "отдавать приказы")
_WHOSE_SKILLS = Text(
    "Complementary skills need a commander.", "Для комплементарных навыков нужен командир."
)
_A_LEADER = Text("a level, or the commander as the actor", "уровень либо командир в поле actor")
_NO_PURSUIT = Text("The loser cannot be pursued.", "Преследовать проигравшего невозможно.")
_PURSUES = Text(
    "The pursuit adds {more}% to the loser's casualties.",
    "Преследование добавляет к потерям проигравшего {more}%.",
)
_HOLDS = Text(
    "Holding the field takes {fewer}% off the victor's casualties.",
    "Победитель остаётся на поле боя, и его потери меньше на {fewer}%.",
)
_VICTOR_RECOVERS = Text(
    "The victor's casualties go from {before}% to {after}%.",
    "Потери победителя: было {before}%, стало {after}%.",
)
_LOSER_RECOVERS = Text(
    "The loser's casualties go from {before}% to {after}%.",
    "Потери проигравшего: было {before}%, стало {after}%.",
)
_AFTER_PURSUIT = Text(
    "After a pursuit, the victor has lost {won}% and the loser {lost}%.",
    "После преследования потери победителя — {won}%, проигравшего — {lost}%.",
)
_WITHOUT_PURSUIT = Text(
    "With no pursuit, the victor has lost {won}% and the loser {lost}%.",
    "Преследования нет; потери победителя — {won}%, проигравшего — {lost}%.",
)
_PURSUIT_ROWS = (
    (
        "PURSUIT",
        Text("Pursuit: the loser's casualties", "Преследование: потери врага"),
        PURSUIT_LOSSES,
    ),
    ("CAVALRY", Text("With cavalry superiority", "При превосходстве в кавалерии"), PER_SUPERIORITY),
    ("AIR", Text("With air superiority", "При превосходстве в воздухе"), PER_SUPERIORITY),
    (
        "LOGISTICS",
        Text("Logistic losses, for each pip of 1d", "Потери тыла, за каждое очко на 1d"),
        LOGISTIC_LOSSES_PER_PIP,
    ),
    (
        "HOLD",
        Text("Holding: the victor's casualties", "Без преследования: свои потери"),
        -HOLDING_SAVES,
    ),
)

GURPS.table(
    keyed_table(
        "pursuit",
        PURSUING.title,
        PURSUING,
        (
            Column("cause", Text("Cause", "Причина"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("losses", Text("Losses", "Потери"), ColumnType.INTEGER, "%"),
        ),
        lambda book: map(Row, _PURSUIT_ROWS),
    )
)
