"""Tables of time, movement, melee and wounds."""

from collections.abc import Iterator

from tableref.core.tables import Column, ColumnType, Found, Row, Table, whole_number
from tableref.core.text import Text
from tableref.rulesets.tempo.ambush import AMBUSH, SURPRISES, VANTAGE, VANTAGE_BONUS
from tableref.rulesets.tempo.blows import ATTACKING, FREE_ATTACK, MELEE_SIZE
from tableref.rulesets.tempo.fire.aiming import AIM_COST, COMPENSATION
from tableref.rulesets.tempo.fire.guns import RELOADING, SHOOTING
from tableref.rulesets.tempo.fire.modifiers import AIM, LEAD
from tableref.rulesets.tempo.gear import RELOAD_STEP_COST, SAMPLE_WORDS, SHOT_COST, ArmorSample
from tableref.rulesets.tempo.initiative import COMBO, COMBO_COST, COMPENSATION_COST, STRIKE_COST
from tableref.rulesets.tempo.melee import FREE_ATTACK_COST
from tableref.rulesets.tempo.movement import (
    MOVEMENT,
    PACE_RULES,
    PACE_WORDS,
    least_cost,
    meters_per_ip,
)
from tableref.rulesets.tempo.responses import COSTS, EVASIONS, PARRYING, RESPONSE_GAP, Response
from tableref.rulesets.tempo.ruleset import TEMPO, Rulebook
from tableref.rulesets.tempo.settings import Settings, graded
from tableref.rulesets.tempo.state import Combatant, Condition, Pace
from tableref.rulesets.tempo.stealth.hide import HIDE, HIDE_COST
from tableref.rulesets.tempo.stealth.search import (
    CONCENTRATION,
    CONCENTRATION_COST,
    SEARCH_COST,
    SEARCHING,
)
from tableref.rulesets.tempo.tables.columns import COST, MODIFIER, Listed, by_rule, keyed, listed
from tableref.rulesets.tempo.tactics import APPROACH_WORDS, OWN_TACTIC, TACTIC_COST, TACTICS
from tableref.rulesets.tempo.trials import (
    AFTER_COMBO,
    BASIC_TEST,
    COMBO_PENALTY,
    CONCENTRATING,
    EXTRA_ACTION,
    LIMB_MULTIPLE,
    LIMB_WOUNDS,
    OUT_OF_STANCE,
    SIMULTANEOUS,
    SUCCESS,
    SUCCESS_LEVEL,
    WOUND_PENALTY,
    success_level,
)
from tableref.rulesets.tempo.unseen import BLIND_ATTACK
from tableref.rulesets.tempo.weapons import FIST, SAMPLE_DAMAGE
from tableref.rulesets.tempo.wounds import (
    CONDITION_WORDS,
    DEATH,
    ORDINARY_PERSONALITY,
    ORDINARY_TRAINING,
    SAMPLE_ARMOR,
    TRAINING,
    wound_limits,
)
from tableref.rulesets.tempo.zones import CALLED_ATTACK, KIND_WORDS, ZONE_EFFECTS, effect_of_kind

_WEAPONS = {
    sample: Text(words.en.capitalize(), words.ru.capitalize())
    for sample, words in SAMPLE_WORDS.items()
}
_ARMOR = {
    ArmorSample.LIGHT: Text("Light armor", "Лёгкая броня"),
    ArmorSample.MEDIUM: Text("Medium armor", "Средняя броня"),
    ArmorSample.HEAVY: Text("Heavy armor", "Тяжёлая броня"),
}
_PRINTED_LEVELS = 6
_FARTHEST_RESULT = 1_000_000


def _costs(settings: Settings) -> list[Listed]:
    return [
        by_rule(ATTACKING, STRIKE_COST),
        by_rule(FREE_ATTACK, FREE_ATTACK_COST),
        by_rule(COMBO, COMBO_COST, Text("Each action of a combo", "Каждое действие связки")),
        by_rule(OWN_TACTIC, TACTIC_COST, Text("Changing tactic", "Смена тактики")),
        by_rule(COMPENSATION, COMPENSATION_COST),
        by_rule(PARRYING, COSTS[Response.PARRY]),
        *(by_rule(rule, COSTS[response]) for response, (rule, _) in EVASIONS.items()),
        by_rule(SHOOTING, SHOT_COST, Text("Shot or burst", "Выстрел или очередь")),
        by_rule(AIM, AIM_COST),
        by_rule(LEAD, AIM_COST),
        by_rule(RELOADING, RELOAD_STEP_COST, Text("Each step of a reload", "Шаг перезарядки")),
        by_rule(SEARCHING, SEARCH_COST),
        ("HIDE", HIDE.label, settings.hide_cost, HIDE_COST),
        ("CONCENTRATE", CONCENTRATION.title, settings.concentration_cost, CONCENTRATION_COST),
    ]


def _paces(book: Rulebook) -> Iterator[Row]:
    settings = book.settings
    for pace, rule in PACE_RULES.items():
        cells: tuple[float | None, ...]
        if pace is Pace.SPRINT:
            cells = (None, None, float(settings.sprint_distance.meters))
        else:
            cells = (float(1 / meters_per_ip(settings, pace)), least_cost(settings, pace), None)
        yield Row((pace.value, PACE_WORDS[pace], *cells), rule)


def _test_modifiers(settings: Settings) -> list[Listed]:
    in_limb = Text("Each wound of a limb in use", "Каждая рана задействованной конечности")
    return [
        by_rule(WOUND_PENALTY, settings.wound_penalty, Text("Each wound", "Каждая рана")),
        by_rule(LIMB_WOUNDS, LIMB_MULTIPLE * settings.wound_penalty, in_limb),
        by_rule(OUT_OF_STANCE, settings.out_of_stance_penalty),
        by_rule(AFTER_COMBO, COMBO_PENALTY),
        by_rule(
            SIMULTANEOUS, EXTRA_ACTION, Text("Each extra action", "Каждое дополнительное действие")
        ),
        by_rule(CONCENTRATING, EXTRA_ACTION),
    ]


def _melee_modifiers(book: Rulebook) -> list[Row]:
    effects = {kind: effect_of_kind(kind, book) for kind in ZONE_EFFECTS}
    larger = Text("Each scale by which the target is larger", "Цель крупнее: за единицу масштаба")
    entries: list[Listed] = [
        *((key.value, APPROACH_WORDS[key], n, OWN_TACTIC) for key, n in TACTICS.items() if n),
        *(
            (kind.value, KIND_WORDS[kind], effect.to_hit, effect.custom_rule or CALLED_ATTACK)
            for kind, effect in effects.items()
            if effect.to_hit
        ),
        *(by_rule(rule, value) for rule, value in EVASIONS.values()),
        by_rule(MELEE_SIZE, 1, larger),
        by_rule(VANTAGE, VANTAGE_BONUS),
        by_rule(BLIND_ATTACK, book.settings.blind_attack_penalty),
    ]
    return [Row((id, name, value), rule) for id, name, value, rule in entries]


def _responses(book: Rulebook) -> Iterator[Row]:
    for response, (rule, value) in {Response.PARRY: (PARRYING, 0), **EVASIONS}.items():
        yield Row((response.value, rule.title, COSTS[response], value), rule)
    yield Row(("FREE_ATTACK", FREE_ATTACK.title, FREE_ATTACK_COST, 0), FREE_ATTACK)


def _conditions(settings: Settings) -> Iterator[Listed]:
    rules = {
        Condition.LOST_HEART: ORDINARY_PERSONALITY,
        Condition.COLLAPSED: ORDINARY_TRAINING,
        Condition.DEAD: DEATH,
    }
    limits = wound_limits(settings, Combatant(id="ordinary"))
    for condition, rule in rules.items():
        yield condition, CONDITION_WORDS[condition], limits[condition] + 1, rule


def _levels(book: Rulebook) -> Iterator[Row]:
    step = book.settings.success_level_step
    yield Row((None, SUCCESS - 1, 0), BASIC_TEST)
    for low in range(SUCCESS, SUCCESS + _PRINTED_LEVELS * step, step):
        yield Row((low, low + step - 1, success_level(book.settings, low)))


def _look_up_level(book: Rulebook, value: str) -> Found:
    result = whole_number(value, -_FARTHEST_RESULT, _FARTHEST_RESULT)
    level = success_level(book.settings, result)
    return Found(str(result), level, None if level else BASIC_TEST)


listed("action-costs", Text("What actions cost", "Стоимость действий"), ATTACKING, _costs, COST)
listed(
    "test-modifiers",
    Text("Modifiers of any test", "Модификаторы любого теста"),
    BASIC_TEST,
    _test_modifiers,
)
keyed(
    "melee-modifiers",
    Text("Modifiers in melee", "Модификаторы ближнего боя"),
    ATTACKING,
    (MODIFIER,),
    _melee_modifiers,
)
listed(
    "tactics",
    Text("Tactics", "Тактика боя"),
    OWN_TACTIC,
    lambda _: [(key, APPROACH_WORDS[key], value, OWN_TACTIC) for key, value in TACTICS.items()],
)
listed(
    "sample-damage",
    SAMPLE_DAMAGE.title,
    SAMPLE_DAMAGE,
    lambda settings: [
        by_rule(FIST, settings.fist_damage, Text("Fist", "Кулак")),
        *(
            (k, name, graded(settings.sample_damage, k), SAMPLE_DAMAGE)
            for k, name in _WEAPONS.items()
        ),
    ],
    Column("damage", Text("Damage", "Повреждения"), ColumnType.INTEGER),
)
listed(
    "sample-armor",
    SAMPLE_ARMOR.title,
    SAMPLE_ARMOR,
    lambda settings: [
        (key, name, graded(settings.sample_armor, key), SAMPLE_ARMOR)
        for key, name in _ARMOR.items()
    ],
    Column("rating", Text("Rating", "Рейтинг"), ColumnType.INTEGER),
)
listed(
    "conditions",
    Text("When an ordinary person drops out", "Когда обычный человек выбывает из боя"),
    TRAINING,
    _conditions,
    Column("wounds", Text("Wounds, from", "Ран, от"), ColumnType.INTEGER),
)
keyed(
    "movement",
    MOVEMENT.title,
    MOVEMENT,
    (
        Column("perMeter", Text("Cost of a meter", "Стоимость метра"), ColumnType.NUMBER, "IP"),
        Column("leastCost", Text("Least cost", "Наименьшая стоимость"), ColumnType.INTEGER, "IP"),
        Column("perRound", Text("In a whole round", "За весь раунд"), ColumnType.NUMBER, "m"),
    ),
    _paces,
)
keyed(
    "responses", Text("Responses", "Ответные действия"), RESPONSE_GAP, (COST, MODIFIER), _responses
)
keyed(
    "ambush",
    Text("Ambushes", "Засады"),
    AMBUSH,
    (
        Column("ipLost", Text("Victims lose", "Потеря ИН"), ColumnType.INTEGER, "IP"),
        Column("vantage", VANTAGE.title, ColumnType.INTEGER),
    ),
    lambda _: [
        Row((key.value, it.label, it.ip_lost, VANTAGE_BONUS * it.allows_vantage), it.reading)
        for key, it in SURPRISES.items()
    ],
)
TEMPO.table(
    Table(
        "success-level",
        SUCCESS_LEVEL.title,
        SUCCESS_LEVEL,
        (
            Column("lowest", Text("Test result, from", "РТ, от"), ColumnType.INTEGER),
            Column("highest", Text("Test result, to", "РТ, до"), ColumnType.INTEGER),
            Column("level", SUCCESS_LEVEL.title, ColumnType.INTEGER),
        ),
        _levels,
        _look_up_level,
        Text("any test result", "любой результат теста"),
    )
)
