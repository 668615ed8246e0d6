"""The Critical Hit Table and the Critical Head Blow Table."""

from tableref.core.dice import THREE_DICE
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import CriticalEffect as Effect
from tableref.rulesets.gurps.harm.hit import Hit
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import HEAD, BodyPart, PartKind

CRITICAL_HIT = GURPS.rule(
    "gurps.critical-hit", Text("Critical hit", "Критическое попадание"), "B556"
)

CRITICAL = RollKind(
    "critical", Text("Critical hit table", "Таблица критических попаданий"), CRITICAL_HIT
)

CRITICAL_HITS = {
    3: Effect.TRIPLE_DAMAGE,
    4: Effect.HALF_DR,
    5: Effect.DOUBLE_DAMAGE,
    6: Effect.MAXIMUM_DAMAGE,
    7: Effect.MAJOR_WOUND,
    8: Effect.DOUBLE_SHOCK,
    **dict.fromkeys((9, 10, 11), Effect.NORMAL),
    12: Effect.DROPS_EVERYTHING,
    **dict.fromkeys((13, 14), Effect.MAJOR_WOUND),
    15: Effect.MAXIMUM_DAMAGE,
    16: Effect.DOUBLE_DAMAGE,
    17: Effect.HALF_DR,
    18: Effect.TRIPLE_DAMAGE,
}
HEAD_BLOWS = {
    3: Effect.MAXIMUM_DAMAGE_NO_DR,
    **dict.fromkeys((4, 5), Effect.HALF_DR_MAJOR_WOUND),
    **dict.fromkeys((6, 7), Effect.EYE_HIT),
    8: Effect.DAZED,
    **dict.fromkeys((9, 10, 11), Effect.NORMAL),
    **dict.fromkeys((12, 13), Effect.DEAFENED_OR_SCARRED),
    14: Effect.DROPS_WEAPON,
    15: Effect.MAXIMUM_DAMAGE,
    16: Effect.DOUBLE_DAMAGE,
    17: Effect.HALF_DR_ROUNDED_UP,
    18: Effect.TRIPLE_DAMAGE,
}

MULTIPLIERS = {Effect.DOUBLE_DAMAGE: 2, Effect.TRIPLE_DAMAGE: 3}
MAXIMUM = frozenset({Effect.MAXIMUM_DAMAGE, Effect.MAXIMUM_DAMAGE_NO_DR})
MAJOR = frozenset({Effect.MAJOR_WOUND, Effect.HALF_DR_MAJOR_WOUND})

EFFECT_WORDS = {
    Effect.NORMAL: Text("normal damage", "обычные повреждения"),
    Effect.TRIPLE_DAMAGE: Text("triple damage", "тройные повреждения"),
    Effect.DOUBLE_DAMAGE: Text("double damage", "двойные повреждения"),
    Effect.MAXIMUM_DAMAGE: Text("maximum damage", "максимальные повреждения"),
    Effect.MAXIMUM_DAMAGE_NO_DR: Text("maximum damage, no DR", "максимальные повреждения, без DR"),
    Effect.HALF_DR: Text("half DR, rounded down", "половина DR с округлением вниз"),
    Effect.HALF_DR_ROUNDED_UP: Text("half DR, rounded up", "половина DR с округлением вверх"),
    Effect.HALF_DR_MAJOR_WOUND: Text(
        "half DR, rounded up, and a major wound",
        "половина DR с округлением вверх и серьёзное ранение",
    ),
    Effect.MAJOR_WOUND: Text("a major wound", "серьёзное ранение"),
    Effect.DOUBLE_SHOCK: Text("double shock; a limb goes numb", "двойной шок; конечность немеет"),
    Effect.EYE_HIT: Text("the eye is hit", "попадание в глаз"),
    Effect.DAZED: Text("must Do Nothing next turn", "бездействие на следующем ходу"),
    Effect.DEAFENED_OR_SCARRED: Text("deafened or scarred", "глухота или шрам"),
    Effect.DROPS_WEAPON: Text("drops a weapon", "роняет оружие"),
    Effect.DROPS_EVERYTHING: Text("drops everything held", "роняет всё, что держит"),
}
GURPS.terms.update(EFFECT_WORDS.items())


def roll_critical(play: Play, hit: Hit, part: BodyPart) -> tuple[Effect, BodyPart]:
    """The effect, and the part that is hit after it."""
    table = HEAD_BLOWS if part.kind in HEAD else CRITICAL_HITS

    def row(total: int) -> Effect:
        return table[min(max(total, 3), 18)]

    effect = row(play.roll(play.tally(CRITICAL, hit.attacker), THREE_DICE, row))
    if effect is Effect.EYE_HIT:
        eye = _eye_in_sight(hit, part)
        effect, part = (effect, eye) if eye else (table[4], part)
    play.judge(effect)
    play.note(CRITICAL_HIT, _EFFECT, effect=EFFECT_WORDS[effect])
    return effect, part


def _eye_in_sight(hit: Hit, struck: BodyPart) -> BodyPart | None:
    eye = hit.target.part(PartKind.EYE)
    if eye is None or hit.from_behind or PartKind.EYE in hit.out_of_sight:
        return None
    better_covered = hit.cover and hit.cover.hides(eye) and not hit.cover.hides(struck)
    return None if better_covered else eye


def dr_left(effect: Effect | None, dr: int) -> int:
    """What a critical hit leaves of DR, after any armor divisor."""
    match effect:
        case Effect.MAXIMUM_DAMAGE_NO_DR:
            return 0
        case Effect.HALF_DR:
            return dr // 2
        case Effect.HALF_DR_ROUNDED_UP | Effect.HALF_DR_MAJOR_WOUND:
            return (dr + 1) // 2
    return dr


_EFFECT = Text("Critical hit: {effect}.", "Критическое попадание: {effect}.").in_plain_sight()
