"""Fast-Draw (Ammo) and Fast-Draw (Arrow), which shorten a reload."""

from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Ability, specialties
from tableref.rulesets.gurps.basics.success import Result
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import covers, skill_title
from tableref.rulesets.gurps.state.weapon import MOST_SPARE, Weapon
from tableref.rulesets.gurps.turns.reload import gain_a_second, seconds_spent
from tableref.rulesets.gurps.turns.spare import require_spare, use_spare

FAST_RELOAD = GURPS.rule(
    "gurps.fast-draw-ammo",
    Text("Fast-Draw of ammunition", "Быстрое выхватывание боеприпасов"),
    "B194",
    verified=False,
)
ROUND_BY_ROUND = GURPS.assumed(
    "gurps.fast-draw-each-round",
    Text(
        "Fast-Draw saves one second in all when rounds are loaded singly",
        "При заряжании по одному выхватывание сберегает одну секунду на всю перезарядку",
    ),
    setting="fast_draw_each_round",
)

AMMO, ARROW = "Fast-Draw (Ammo)", "Fast-Draw (Arrow)"


def is_for_ammunition(skill: Ability) -> bool:
    return skill.name is not None and (covers(AMMO, skill.name) or covers(ARROW, skill.name))


def ammunition_skill(who: Combatant, weapon: Weapon, given: Ability | None) -> Ability:
    """Arrow serves bows and crossbows, and Ammo all else. A bare level serves either."""
    needed = ARROW if weapon.shoots_slowly else AMMO
    if given and (given.name is None or covers(needed, given.name)):
        return given
    if known := None if given else specialties(who, needed):
        return max(known, key=lambda skill: skill.level)
    why = _NEEDS(weapon=weapon.name, skill=skill_title(needed))
    raise Illegal(FAST_RELOAD, why, "action.skill", _OR_RELOAD)


def require_a_second_to_save(who: Combatant, weapon: Weapon) -> None:
    shots = weapon.shots
    if shots is None or shots.reload is None:
        raise Refusal(Code.MISSING_FIELD, _HOW_LONG(weapon=weapon.name), field="action.weapon")
    require_spare(who, weapon)
    if who.drew_ammo_for == weapon.id:
        rule = ROUND_BY_ROUND if shots.each_round else FAST_RELOAD
        raise Illegal(rule, _ONCE, "action.weapon", _RELOAD)
    if shots.reload - seconds_spent(who, weapon) < 2:
        raise Illegal(FAST_RELOAD, _LAST_SECOND, "action.weapon", _RELOAD)


def draw_ammunition(play: Play, id: str, weapon: Weapon, result: Result) -> None:
    if result in (Result.SUCCESS, Result.CRITICAL_SUCCESS):
        gain_a_second(play, id, weapon, drew_ammo_for=weapon.id)
        play.note(FAST_RELOAD, _SAVED)
        return
    spilled = result is Result.CRITICAL_FAILURE
    play.note(FAST_RELOAD, _SPILLED if spilled else _DROPPED_ONE)
    use_spare(play, id, weapon, MOST_SPARE if spilled else 1)


_NEEDS = Text(
    'Reloading "{weapon}" quickly takes {skill}.',
    "Чтобы быстро перезарядить оружие «{weapon}», нужен навык «{skill}».",
)
_OR_RELOAD = Text(
    "that skill, or the action reload without it", "этот навык; без него — действие reload"
)
_HOW_LONG = Text(
    '"{weapon}" has no reload time to shorten. Give it in its shots, as in "8(3)".',
    "У оружия «{weapon}» нет времени перезарядки. Укажите его в shots оружия: «8(3)».",
)
_ONCE = Text(
    "Fast-Draw has already shortened this reload.",
    "Быстрое выхватывание уже сократило эту перезарядку.",
)
_LAST_SECOND = Text(
    "The last second of a reload cannot be saved.", "Последнюю секунду перезарядки не сберечь."
)
_RELOAD = Text("the action reload", "действие reload")
_SAVED = Text(
    "The reload takes a second less.", "Перезарядка сокращается на секунду."
).in_plain_sight()
_DROPPED_ONE = Text(
    "One round falls, and the turn is spent.", "Один заряд падает, ход потрачен."
).in_plain_sight()
_SPILLED = Text(
    "The whole supply spills, and the turn is spent.", "Весь запас рассыпается, ход потрачен."
).in_plain_sight()
