"""Traits of those who see in the dark, or do without sight."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds, EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.media import medium_of
from tableref.rulesets.gurps.basics.sensing import SENSING_TRAITS, Sensing
from tableref.rulesets.gurps.basics.speed_range import range_penalty
from tableref.rulesets.gurps.basics.view import TOTAL, Gloom, Look, OtherSense, gloom, other_sense
from tableref.rulesets.gurps.melee import modifiers as melee
from tableref.rulesets.gurps.melee.modifiers import MELEE_TRAITS
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.ranged import modifiers as ranged
from tableref.rulesets.gurps.ranged.modifiers import RANGED_TRAITS
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.senses.vision import SIGHT_TRAITS, Spotting
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.stance import MoveMedium

NIGHT_VISION = GURPS.trait(
    "night-vision",
    Text("Night Vision", "Ночное зрение"),
    "B71",
    levels=range(1, TOTAL),
    does=Text(
        "Each level takes 1 off the penalty for darkness, unless that is total.",
        "Каждый уровень снижает штраф за темноту на 1, если она не полная.",
    ),
    also_called=("Ночное видение",),
)


@gloom.changed_by(NIGHT_VISION, priority=13)
def needs_some_light(look: Look, level: int, book: Gloom) -> Gloom:
    if book.darkness == TOTAL:
        return book
    return Gloom(max(0, book.darkness - level), NIGHT_VISION.rule)


INFRAVISION = GURPS.trait(
    "infravision",
    Text("Infravision", "Инфразрение"),
    "B60",
    levels=NO_LEVELS,
    does=Text(
        "No penalty for darkness against a warm target, and +2 to Vision to spot one.",
        "Нет штрафа за темноту против тёплой цели; +2 к Зрению, чтобы её заметить.",
    ),
    also_called=("Инфракрасное зрение", "Инфравидение", "Тепловое зрение"),
)


@gloom.changed_by(INFRAVISION, priority=23)
def sees_heat(look: Look, level: int, book: Gloom) -> Gloom:
    return Gloom(0, INFRAVISION.rule) if look.warm else book


@SIGHT_TRAITS.line(INFRAVISION)
def heat_stands_out(spotting: Spotting, level: int) -> int:
    return 2 * spotting.look.warm


HYPERSPECTRAL_VISION = GURPS.trait(
    "hyperspectral-vision",
    Text("Hyperspectral Vision", "Гиперспектральное зрение"),
    "B60",
    Adds(to="vision", value=3),
    verified=False,
    levels=NO_LEVELS,
    does=Text(
        "No penalty for darkness if there is any light, or against a warm target.",
        "Нет штрафа за темноту, если есть хоть какой-то свет или цель тёплая.",
    ),
)


@gloom.changed_by(HYPERSPECTRAL_VISION, priority=29)
def sees_any_light(look: Look, level: int, book: Gloom) -> Gloom:
    return Gloom(0, HYPERSPECTRAL_VISION.rule) if look.warm or book.darkness < TOTAL else book


DARK_VISION = GURPS.trait(
    "dark-vision",
    Text("Dark Vision", "Темновидение"),
    "B47",
    verified=False,
    levels=NO_LEVELS,
    does=Text(
        "No penalty for darkness, even total. It is no help against fog, smoke or invisibility.",
        "Нет штрафа за темноту, даже полную. Против тумана, дыма и невидимости не помогает.",
    ),
    also_called=("Darkvision", "Зрение в темноте", "Видение в темноте", "Тёмное зрение"),
)


@gloom.changed_by(DARK_VISION, priority=33)
def needs_no_light(look: Look, level: int, book: Gloom) -> Gloom:
    return Gloom(0, DARK_VISION.rule)


_BY_VIBRATION = Text(
    "{where}, a Per roll with size, speed and range finds an unseen foe. The attack takes no"
    " penalty for visibility, and no net bonus from those three.",
    "{where} находит невидимого противника броском Восприятия с учётом размера, скорости и"
    " расстояния. Атака идёт без штрафа за видимость, но и без общей прибавки от этих трёх.",
)


def _vibration_sense(id: str, title: Text, where: Text, *names: str, in_water: bool) -> EffectKind:
    does = Text(_BY_VIBRATION.en.format(where=where.en), _BY_VIBRATION.ru.format(where=where.ru))
    kind = GURPS.trait(id, title, "B96", levels=NO_LEVELS, does=does, also_called=names)
    sense = OtherSense(kind.rule, rough=True)

    @other_sense.changed_by(kind, priority=23 if in_water else 13)
    def in_its_medium(look: Look, level: int, book: OtherSense | None) -> OtherSense | None:
        both = filter(None, (look.who, look.target))
        felt = all((medium_of(one) is MoveMedium.WATER) is in_water for one in both)
        return sense if felt else book

    return kind


VIBRATION_SENSE = _vibration_sense(
    "vibration-sense",
    Text("Vibration Sense", "Чувство вибрации"),
    Text("In air", "В воздухе"),
    *("Vibration Sense (Air)", "Чувство вибраций", "Виброчувствительность"),
    in_water=False,
)
VIBRATION_SENSE_WATER = _vibration_sense(
    "vibration-sense-water",
    Text("Vibration Sense (Water)", "Чувство вибрации (вода)"),
    Text("In water", "В воде"),
    in_water=True,
)


def _detect(id: str, title: Text, whom: Text, *names: str) -> EffectKind:
    does = Text(
        f"As Vibration Sense, but it finds {whom.en}, in air or water. It must be Precise.",
        f"Как Чувство вибрации, но находит {whom.ru}, в воздухе и в воде. Должно быть точным.",
    )
    return GURPS.trait(
        id, title, "B48", verified=False, levels=NO_LEVELS, does=does, also_called=names
    )


DETECT_HEAT = _detect(
    "detect-heat",
    Text("Detect (Heat, Precise)", "Обнаружение (тепло, точное)"),
    Text("a warm foe", "тёплого противника"),
    "Detect (Precise, Heat)",
)
DETECT_LIFE = _detect(
    "detect-life",
    Text("Detect (Life, Precise)", "Обнаружение (жизнь, точное)"),
    Text("a living foe", "живого противника"),
    "Detect (Precise, Life)",
)
ACUTE_DETECT = GURPS.trait(
    "acute-detect",
    Text("Acute Detect", "Обострённое обнаружение"),
    "B35",
    verified=False,
    does=Text(
        "+1 a level to find a foe by Detect.", "+1 за уровень к поиску противника Обнаружением."
    ),
)


@other_sense.changed_by(DETECT_HEAT, priority=29)
def by_heat(look: Look, level: int, book: OtherSense | None) -> OtherSense | None:
    return OtherSense(DETECT_HEAT.rule, rough=True) if look.warm else book


@other_sense.changed_by(DETECT_LIFE, priority=28)
def by_life(look: Look, level: int, book: OtherSense | None) -> OtherSense | None:
    foe = look.target
    lives = foe and foe.tolerance is InjuryTolerance.LIVING and not (foe.dead or foe.vehicle)
    return OtherSense(DETECT_LIFE.rule, rough=True) if lives else book


@SENSING_TRAITS.line(ACUTE_DETECT)
def detects_better(sensing: Sensing, level: int) -> int:
    return level * (sensing.sense.rule in (DETECT_HEAT.rule, DETECT_LIFE.rule))


def _is_rough(kind: EffectKind) -> None:
    MELEE_TRAITS.line(kind)(lambda swing, level: _roughly_struck(swing, kind))
    RANGED_TRAITS.line(kind)(lambda shot, level: _roughly_shot(shot, kind))


for _kind in (VIBRATION_SENSE, VIBRATION_SENSE_WATER, DETECT_HEAT, DETECT_LIFE):
    _is_rough(_kind)


def _roughly_struck(swing: Swing, kind: EffectKind) -> int:
    """A blow has its size modifier already, but none for range."""
    sense = swing.view.sense
    if sense is None or sense.rule is not kind.rule or swing.feinting:
        return 0
    size = melee.size.before_effects(swing.book, swing) or 0
    return min(-size, range_penalty(swing.spacing.yards or 0, swing.book))


def _roughly_shot(shot: Shot, kind: EffectKind) -> int:
    sense = shot.view.sense
    if sense is None or sense.rule is not kind.rule:
        return 0
    return min(0, -shot.target.sm - (ranged.speed_and_range(shot.book, shot) or 0))


_BY_SCANNING = Text(
    "Darkness and fog cost nothing. A Per roll finds an unseen foe, who is then fought at no"
    " penalty for visibility.",
    "Темнота и туман не мешают. Невидимого противника находит бросок Восприятия, после чего штрафа"
    " за видимость нет.",
)
SCANNING_SENSE = GURPS.trait(
    "scanning-sense",
    Text("Scanning Sense", "Сканирующее чувство"),
    "B81",
    verified=False,
    levels=NO_LEVELS,
    does=_BY_SCANNING,
    also_called=("Radar", "Imaging Radar", "Ladar", "Para-Radar", "Радар", "Сканирование"),
)
SONAR = GURPS.trait(
    "sonar",
    Text("Sonar", "Сонар"),
    "B81",
    verified=False,
    levels=NO_LEVELS,
    does=Text(f"{_BY_SCANNING.en} It needs hearing.", f"{_BY_SCANNING.ru} Нужен слух."),
    also_called=("Scanning Sense (Sonar)", "Echolocation", "Эхолокация"),
)


@other_sense.changed_by(SONAR, priority=33)
def by_echoes(look: Look, level: int, book: OtherSense | None) -> OtherSense | None:
    return book if Condition.DEAFENED in look.who.conditions else OtherSense(SONAR.rule)


@other_sense.changed_by(SCANNING_SENSE, priority=43)
def by_scanning(look: Look, level: int, book: OtherSense | None) -> OtherSense | None:
    return OtherSense(SCANNING_SENSE.rule)
