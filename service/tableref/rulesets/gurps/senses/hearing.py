"""Hearing a sound at a distance."""

from collections.abc import Iterator
from enum import auto
from fractions import Fraction
from typing import Annotated, Any

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import Choice, CombatantId, Model, Whole
from tableref.core.notation import LARGEST, read_decimal
from tableref.core.record import Outcome, record
from tableref.core.tables import Column, ColumnType, Found, OffTable, Row, Table, keyed_table
from tableref.core.tally import Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.columns import MODIFIER_COLUMNS
from tableref.rulesets.gurps.basics.skills import HEARING_SENSE, score_for, sense
from tableref.rulesets.gurps.basics.success import LEAST_SKILL, success_alone, success_roll
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.health import Condition

HEARING_ROLL = GURPS.rule("gurps.hearing", Text("Hearing", "Слух"), "B358")
SOUNDS = GURPS.rule(
    "gurps.sound-distance",
    Text("Distance of a sound", "Расстояние до источника звука"),
    "B358",
    verified=False,
)
GUNSHOT = GURPS.rule("gurps.gunshot", Text("Hearing a gunshot", "Звук выстрела"), "B412")

LISTENING = RollKind("hearing", HEARING_ROLL.title, HEARING_ROLL, under=True)

ROOMS_AWAY = 5
MOST_LOUDNESS = 4


class Sound(Choice):
    """A sound with a known base distance."""

    LEAVES = auto()
    """ru: Шелест листьев"""
    QUIET_TALK = auto()
    """ru: Тихий разговор"""
    NORMAL_TALK = auto()
    """ru: Обычный разговор"""
    LIGHT_TRAFFIC = auto()
    """ru: Редкие машины"""
    LOUD_TALK = auto()
    """ru: Громкий разговор"""
    NOISY_OFFICE = auto()
    """ru: Шумный офис"""
    NORMAL_TRAFFIC = auto()
    """ru: Обычное уличное движение"""
    SOFT_ROCK_BAND = auto()
    """ru: Негромкая рок-группа"""
    HEAVY_TRAFFIC = auto()
    """ru: Плотное уличное движение"""
    JET_TAKEOFF = auto()
    """ru: Взлёт реактивного самолёта"""
    LOUD_ROCK_BAND = auto()
    """ru: Громкая рок-группа"""
    LOUDEST_CONCERT = auto()
    """ru: Самый громкий концерт"""

    @property
    def yards(self) -> Fraction:
        """Each carries twice as far as the one before."""
        return Fraction(2 ** list(Sound).index(self), 4)


_SOUND_WORDS = {
    Sound.LEAVES: Text("Rustling leaves", "Шелест листьев"),
    Sound.QUIET_TALK: Text("Quiet talk", "Тихий разговор"),
    Sound.NORMAL_TALK: Text("Normal talk", "Обычный разговор"),
    Sound.LIGHT_TRAFFIC: Text("Light traffic", "Редкие машины"),
    Sound.LOUD_TALK: Text("Loud talk", "Громкий разговор"),
    Sound.NOISY_OFFICE: Text("Noisy office", "Шумный офис"),
    Sound.NORMAL_TRAFFIC: Text("Normal traffic", "Обычное уличное движение"),
    Sound.SOFT_ROCK_BAND: Text("Soft rock band", "Негромкая рок-группа"),
    Sound.HEAVY_TRAFFIC: Text("Heavy traffic", "Плотное уличное движение"),
    Sound.JET_TAKEOFF: Text("Jet takeoff", "Взлёт реактивного самолёта"),
    Sound.LOUD_ROCK_BAND: Text("Loud rock band", "Громкая рок-группа"),
    Sound.LOUDEST_CONCERT: Text("Loudest concert", "Самый громкий концерт"),
}


class Silencer(Choice):
    """What muffles a gun."""

    NONE = auto()
    """ru: Нет"""
    ORDINARY = auto()
    """ru: Обычный"""
    BEST = auto()
    """ru: Лучший"""


SILENCERS = {Silencer.NONE: 0, Silencer.ORDINARY: -4, Silencer.BEST: -6}


class Gunfire(Model):
    """One attack with a gun."""

    shots: Anyone[Annotated[int, Whole(1, MOST_SHOTS)]] = 1
    """The rounds fired.
    ru: Выстрелы | Сделанные выстрелы."""
    pellets: Anyone[Annotated[int, Whole(1, 1000)]] = 1
    """The pellets in each, which count toward the shooter's rapid-fire bonus.
    ru: Дробины | Дробинок в каждом. Они учитываются в бонусе стрелка за скорострельность."""
    loudness: Anyone[Annotated[int, Whole(-MOST_LOUDNESS, MOST_LOUDNESS)]] = 0
    """The modifier for the gun and the surroundings.
    ru: Громкость | Модификатор за оружие и обстановку."""
    silencer: Anyone[Silencer] = Silencer.NONE
    """The gun's silencer.
    ru: Глушитель | Глушитель на оружии."""


class Noise(Model):
    """What there is to hear, and how far off."""

    sound: Anyone[Sound | None] = None
    """A sound from the table. Give this, `baseDistance` or `gunfire`.
    ru: Звук | Звук из таблицы. Укажите его, `baseDistance` или `gunfire`."""
    base_distance: Anyone[Yards | None] = None
    """The distance at which the sound is heard at no modifier.
    ru: Базовое расстояние | Расстояние, на котором звук слышен без модификатора."""
    distance: Anyone[Yards | None] = None
    """The listener's distance. It goes with `sound` or `baseDistance`.
    ru: Расстояние | Расстояние до слушающего. Указывается вместе с `sound` или `baseDistance`."""
    gunfire: Anyone[Gunfire | None] = None
    """The shots that make the sound. With no `baseDistance` they are several rooms away.
    ru: Стрельба | Выстрелы, от которых идёт звук. Без `baseDistance` они через несколько комнат."""

    @property
    def base_yards(self) -> Fraction | None:
        if self.sound:
            return self.sound.yards
        return self.base_distance.yards if self.base_distance else None


NOISE = Tally[Noise]()


def distance_modifier(ratio: Fraction) -> int:
    """For a multiple of the base distance. Between steps, the worse one counts."""
    doublings = ratio.numerator.bit_length() - ratio.denominator.bit_length()
    return -doublings - (Fraction(2) ** doublings < ratio)


@NOISE.line(SOUNDS)
def how_far(noise: Noise) -> int | None:
    base = noise.base_yards
    return distance_modifier(noise.distance.yards / base) if base and noise.distance else None


@NOISE.line(GUNSHOT)
def gunshot(noise: Noise) -> int | None:
    if noise.gunfire is None:
        return None
    return noise.gunfire.loudness + (0 if noise.base_yards else ROOMS_AWAY) or None


@NOISE.line(GURPS.rule("gurps.silencer", Text("Silencer", "Глушитель"), "B412"))
def silencer(noise: Noise) -> int | None:
    return SILENCERS[noise.gunfire.silencer] or None if noise.gunfire else None


@record
class HearOutcome(Outcome):
    """Whether a sound was heard."""

    heard: bool
    """Whether it was.
    ru: Услышано | Услышан ли звук."""
    margin: int | None
    """Effective Hearing minus the roll, if one could be made."""

    odds_over = ("heard",)


def hearing_example(**action: object) -> dict[str, Any]:
    return {
        "combatants": [{"id": "guard", "name": "Guard", "per": 11}],
        "action": {"actor": "guard", **action},
    }


@GURPS.action(
    "hear",
    Text("Hearing roll", "Проверка слуха"),
    timing=Timing.ANY_TIME,
    rolls=[LISTENING],
    example=hearing_example(sound="NORMAL_TALK", distance=8),
)
class Hear(Action, Noise):
    """Roll Hearing to notice a sound or gunfire at a distance.
    ru: Проверка слуха, чтобы заметить звук или выстрел на расстоянии."""

    actor: OwnCombatant[CombatantId]
    """Who may hear it.
    ru: Кто действует | Кто может услышать."""

    def resolve(self, play: Play) -> HearOutcome:
        self._require_one_sound()
        who = play[self.actor]
        if who.senseless or Condition.DEAFENED in who.conditions:
            play.note(HEARING_ROLL, _CANNOT_HEAR, who.id)
            return HearOutcome(heard=False, margin=None)
        lines = NOISE.lines(play.book, self)
        score = score_for(play, LISTENING, who, sense(who, HEARING_SENSE), lines)
        if score.total < 3:
            play.note(LEAST_SKILL, _TOO_FAINT, who.id, score=score.total)
            return HearOutcome(heard=False, margin=None)
        verdict = success_roll(play, score, success_alone)
        return HearOutcome(heard=verdict.succeeded, margin=verdict.margin)

    def summary(self, play: Play, outcome: HearOutcome) -> Words:
        return (_HEARS if outcome.heard else _HEARS_NOTHING)(name=play[self.actor].name)

    def _require_one_sound(self) -> None:
        if self.sound and self.base_distance:
            raise Invalid(_TWO_BASES, "action.baseDistance", _ONE_BASE)
        for field, given in (("baseDistance", self.base_distance), ("distance", self.distance)):
            if given and not given.amount:
                raise Invalid(_NO_DISTANCE, f"action.{field}", _ABOVE_ZERO)
        if self.base_yards and not self.distance:
            raise Refusal(
                Code.MISSING_FIELD, _HOW_FAR, field="action.distance", accepted=_ABOVE_ZERO
            )
        if not self.base_yards and (self.distance or not self.gunfire):
            field = "action.baseDistance" if self.gunfire else "action.sound"
            raise Refusal(Code.MISSING_FIELD, _HOW_LOUD, field=field, accepted=_ONE_BASE)


def _look_up_multiple(book: Rulebook, value: str) -> Found:
    multiple = read_decimal(value.strip())
    if not multiple or multiple > LARGEST:
        raise OffTable(value)
    return Found(value.strip(), distance_modifier(multiple))


_CANNOT_HEAR = Text("{name} cannot hear.", "{name} ничего не может услышать.")
_TOO_FAINT = Text(
    "Effective Hearing is {score}, which allows no roll.",
    "Эффективный Слух равен {score}, бросок невозможен.",
).about("name", "score")
_HEARS = Text("{name} hears it.", "{name} слышит звук.")
_HEARS_NOTHING = Text("{name} hears nothing.", "{name} ничего не слышит.")
_TWO_BASES = Text("The sound has a base distance already.", "У звука уже есть базовое расстояние.")
_ONE_BASE = Text("either sound or baseDistance", "либо sound, либо baseDistance")
_NO_DISTANCE = Text("The distance cannot be 0.", "Расстояние не может быть нулевым.")
_ABOVE_ZERO = Text("a distance above 0", "расстояние больше 0")
_HOW_FAR = Text("Say how far away the listener is.", "Укажите, как далеко слушающий.")
_HOW_LOUD = Text("Say how far the sound carries.", "Укажите, как далеко слышен звук.")
_PRINTED_SHOTS = 200
_BURST = Text("Shots in the burst, from {shots}", "Выстрелов в очереди, от {shots}")
_GUNSHOT_ROWS = (
    ("ROOMS_AWAY", Text("Several rooms away", "Через несколько комнат"), ROOMS_AWAY),
    (
        "LOUD",
        Text("Loud gun or quiet place, up to", "Громкое оружие или тишина, до"),
        MOST_LOUDNESS,
    ),
    ("QUIET", Text("Quiet gun or loud place, down to", "Тихое оружие или шум, до"), -MOST_LOUDNESS),
    ("SILENCER", Text("Silencer", "Глушитель"), SILENCERS[Silencer.ORDINARY]),
    ("BEST_SILENCER", Text("The best silencers", "Лучшие глушители"), SILENCERS[Silencer.BEST]),
)


def _gunshot_rows(book: Rulebook) -> Iterator[Row]:
    """Then a row for each size of burst at which these rules add more."""
    yield from map(Row, _GUNSHOT_ROWS)
    last = 0
    for shots in range(1, _PRINTED_SHOTS + 1):
        for line in NOISE.lines(book, Noise(gunfire=Gunfire(shots=shots))):
            of_the_burst = GUNSHOT not in (line.rule, line.rule.replaces)
            if of_the_burst and not line.overridden_by and line.value != last:
                last = line.value
                yield Row((f"SHOTS_{shots}", _BURST(shots=shots), last), line.rule)


GURPS.table(
    keyed_table(
        "hearing-distance",
        Text("Hearing: base distances", "Слух: базовые расстояния"),
        SOUNDS,
        (
            Column("sound", Text("Sound", "Звук"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("yards", Text("Base distance", "Базовое расстояние"), ColumnType.NUMBER, "yd"),
        ),
        lambda book: (Row((id, label, float(id.yards))) for id, label in _SOUND_WORDS.items()),
    )
)
GURPS.table(
    Table(
        "hearing-range",
        Text("Hearing: modifier for distance", "Слух: модификатор за расстояние"),
        HEARING_ROLL,
        (
            Column(
                "multiple",
                Text("Times the base distance, up to", "Базовых расстояний, до"),
                ColumnType.NUMBER,
            ),
            Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER),
        ),
        lambda book: (Row((2.0**n, distance_modifier(Fraction(2) ** n))) for n in range(-4, 11)),
        _look_up_multiple,
        Text("any multiple of the base distance above 0", "любая кратность больше 0"),
    )
)
GURPS.table(
    keyed_table(
        "gunshot-hearing",
        GUNSHOT.title,
        GUNSHOT,
        MODIFIER_COLUMNS,
        _gunshot_rows,
    )
)
