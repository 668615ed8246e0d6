"""Luck: the best of three throws for one's own roll, or the worst for an attack on oneself."""

from tableref.core.action import Action, references
from tableref.core.effect_limits import NO_LEVELS
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.luck import LuckRules
from tableref.core.moments import afflict
from tableref.core.tally import Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import HALF_AN_HOUR, HOUR, MINUTE
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant

LUCK = GURPS.trait(
    "luck",
    Text("Luck", "Удача"),
    "B66",
    verified=False,
    does=Text(
        "Once an hour, may name a roll in `dice.luck`: the best of three throws counts, or"
        " the worst for an attack on the bearer.",
        "Раз в час можно указать бросок в `dice.luck`: из трёх попыток берётся лучшая, а"
        " для атаки по обладателю — худшая.",
    ),
    levels=NO_LEVELS,
    also_called=("Везение", "Удачливость"),
)
EXTRAORDINARY_LUCK = GURPS.trait(
    "extraordinary-luck",
    Text("Extraordinary Luck", "Необычайная удача"),
    "B66",
    does=Text("Is Luck, once in 30 minutes.", "Как Удача, но раз в 30 минут."),
    includes=(LUCK,),
    levels=NO_LEVELS,
    also_called=("Luck, Extraordinary", "Luck (Extraordinary)", "Экстраординарная удача"),
)
RIDICULOUS_LUCK = GURPS.trait(
    "ridiculous-luck",
    Text("Ridiculous Luck", "Невероятная удача"),
    "B66",
    does=Text("Is Luck, once in 10 minutes.", "Как Удача, но раз в 10 минут."),
    includes=(LUCK,),
    levels=NO_LEVELS,
    also_called=("Luck, Ridiculous", "Luck (Ridiculous)", "Нелепая удача"),
)
LUCK_SPENT = GURPS.effect(
    "luck-spent",
    GURPS.assumed("gurps.luck-spent", Text("Luck is spent", "Удача потрачена")),
    does=Text(
        "Luck cannot be used. The book counts real time: the GM removes this effect when that is"
        " up, or it runs out after as much game time.",
        "Удачей пользоваться нельзя. По книге считается реальное время: когда оно выйдет, эффект"
        " снимает ведущий; либо он истекает сам за такое же игровое время.",
    ),
    levels=NO_LEVELS,
)

SPENT = Fact("luck-spent", Text("{name} spends Luck.", "{name} тратит Удачу."))

_WAITS = {RIDICULOUS_LUCK: 10 * MINUTE, EXTRAORDINARY_LUCK: HALF_AN_HOUR, LUCK: HOUR}

# By the names of rolls. Any other roll under a score is lucky when it is one's own and low.
ATTACKS = frozenset({"attack", "feint", "malediction", "parry-strike"})
DAMAGE = frozenset({"damage", "counter-damage", "follow-up", "blast"})
BEST_HIGH = frozenset(
    {"reaction", "combat-reaction", "initiative", "hp-restored", "logistics"}
    | {"breakage", "fragments", "occupant-hit", "stray"}
)
BEST_LOW = frozenset(
    {"ailment", "burning", "weakness", "months", "freeze", "mishap-damage"}
    | {"fright-table", "fright-dice"}
)
_ROLLED_BY_OTHERS = frozenset({"reaction", "combat-reaction", "occupant-hit", "stray"})


def _require(action: Action, who: Combatant, kind: RollKind, field: str) -> None:
    if not LUCK.level(who):
        raise Illegal(LUCK.rule, _HAS_NONE(name=who.name), f"{field}.who")
    if LUCK_SPENT.level(who):
        raise Illegal(LUCK_SPENT.rule, _NOT_YET(name=who.name), f"{field}.who", _ONCE_RESTORED)
    if not kind.under and kind.name not in DAMAGE | BEST_HIGH | BEST_LOW:
        raise Illegal(LUCK.rule, _NO_BETTER(roll=kind.label), f"{field}.key", _A_PLAIN_ROLL)
    named = [id for id, _ in references(action, "action")]
    if kind.name in ATTACKS | DAMAGE and named and who.id not in named:
        raise Illegal(LUCK.rule, _A_BYSTANDER(name=who.name), f"{field}.who")


def _wants_low(score: Score, id: str) -> bool | None:
    name, own = score.kind.name, score.who == id
    if name in ATTACKS:
        return own
    if name in DAMAGE:
        return not own
    if own or score.who is None or name in _ROLLED_BY_OTHERS:
        return name not in BEST_HIGH
    return None


def _spend(play: Play, id: str) -> None:
    wait = next((wait for kind, wait in _WAITS.items() if kind.level(play[id])), HOUR)
    afflict(play, id, LUCK_SPENT, seconds=wait, fact=SPENT)


GURPS.effects.luck = LuckRules(LUCK.rule, _require, _wants_low, _spend)

_HAS_NONE = Text("{name} does not have Luck.", "{name} не обладает Удачей.")
_NOT_YET = Text("{name} has spent their Luck.", "{name}: Удача уже потрачена.")
_ONCE_RESTORED = Text(
    "the same once `luck-spent` has run out, or `edit` has removed it",
    "то же, когда эффект `luck-spent` истечёт или будет снят через `edit`",
)
_NO_BETTER = Text(
    'On the roll "{roll}", no throw is plainly better than another.',
    "В броске «{roll}» нельзя однозначно выбрать лучшую попытку.",
)
_A_PLAIN_ROLL = Text(
    "a success, damage or reaction roll; or else the chosen throw in `dice.rolls`",
    "бросок успеха, повреждений или реакции; либо выбранная попытка в `dice.rolls`",
)
_A_BYSTANDER = Text(
    "{name} neither makes this attack nor is its target.",
    "{name} не проводит эту атаку и не является её целью.",
)
