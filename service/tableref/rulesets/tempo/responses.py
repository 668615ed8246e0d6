"""Responses to an attack. They are declared before any roll."""

from collections.abc import Sequence
from enum import auto

from tableref.core.keys import Question, RollKind
from tableref.core.model import Choice
from tableref.core.play import Bar, Option
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text
from tableref.rulesets.tempo.exposure import leave_cover, reveal
from tableref.rulesets.tempo.initiative import out_of_ip, pay
from tableref.rulesets.tempo.ruleset import TEMPO, Play, Rulebook, cite
from tableref.rulesets.tempo.state import Combatant, Pace
from tableref.rulesets.tempo.trials import TEST_DICE, rating, roll_test
from tableref.rulesets.tempo.weapons import wielding
from tableref.rulesets.tempo.wounds import out_of_the_fight

RESPONSE_GAP = TEMPO.rule(
    "tempo.response",
    Text("A response needs initiatives within 3", "Для ответа разница в ИН не больше 3"),
)
ONE_RESPONSE = TEMPO.assumed(
    "tempo.one-response",
    Text(
        "One response to one action, by the IP that both had before it",
        "Один ответ на одно действие; сравнивается ИН до его оплаты",
    ),
)
NONE_IN_A_COMBO = TEMPO.assumed(
    "tempo.combo-no-response",
    Text("No responses until a combo ends", "До конца связки ответные действия невозможны"),
)
NONE_AT_A_SPRINT = TEMPO.assumed(
    "tempo.sprint-no-response",
    Text("No responses at a sprint", "При быстром беге ответные действия невозможны"),
)
PARRYING = TEMPO.rule("tempo.parry", Text("Parry", "Парирование"))
PAST_A_PARRY = TEMPO.assumed(
    "tempo.past-a-parry",
    Text(
        "An attack that beats a parry still counts its success level from 15",
        "Успешность атаки, преодолевшей парирование, отсчитывается от 15",
    ),
)
LEANING = TEMPO.rule("tempo.lean", Text("Target leans away", "Цель отклоняется"))
STEPPING_BACK = TEMPO.rule("tempo.step-back", Text("Target steps back", "Цель отступает"))

PARRY = RollKind("parry", Text("Parry", "Парирование"), TEST_DICE)
WHICH_RESPONSE = Question("response", Text("which response?", "какое ответное действие?"))

WIDEST_GAP = 3


class Response(Choice):
    """What the target does about an attack."""

    NONE = auto()
    """ru: Без ответа"""
    PARRY = auto()
    """ru: Парирование"""
    LEAN = auto()
    """ru: Отклонение"""
    STEP_BACK = auto()
    """ru: Шаг назад"""


COSTS = {Response.NONE: 0, Response.PARRY: 3, Response.LEAN: 1, Response.STEP_BACK: 1}
EVASIONS = {Response.LEAN: (LEANING, -1), Response.STEP_BACK: (STEPPING_BACK, -2)}


def respond(
    play: Play,
    attacker: Combatant,
    defender: Combatant,
    view: Sequence[Line],
    *,
    room: bool,
    too_far: Bar | None = None,
) -> Response:
    """Ask for the response and pay for it. `attacker` is as they were before paying."""
    barred = too_far or no_response(play, attacker, defender)
    cornered = None if room else Bar(STEPPING_BACK, _NO_ROOM)
    in_debt = defender.ip is not None and defender.ip < COSTS[Response.PARRY]
    score = None if barred else parry_rating(play, defender, view).total
    options = [
        Option(Response.PARRY, _PARRY, Response.PARRY, score, lasting=in_debt, barred=barred),
        Option(Response.LEAN, _LEAN, Response.LEAN, lasting=True, barred=barred),
        Option(
            Response.STEP_BACK,
            _STEP_BACK,
            Response.STEP_BACK,
            lasting=True,
            barred=barred or cornered,
        ),
        Option(Response.NONE, NO_RESPONSE, Response.NONE),
    ]
    response = play.ask(WHICH_RESPONSE, defender.id, options)
    if not too_far:
        explain_response(play, defender, barred, made=response is not Response.NONE)
    pay(play, defender.id, COSTS[response])
    if response is Response.STEP_BACK:
        reveal(play, defender.id)
        leave_cover(play, defender.id)
    return response


def explain_response(play: Play, responder: Combatant, barred: Bar | None, *, made: bool) -> None:
    if barred:
        play.note(barred.rule, _NOT_OPEN, responder.id, why=barred.why)
    elif made and responder.ip is not None:
        cite(play, ONE_RESPONSE)


_EVADED = {response: NamedModifier(rule) for response, (rule, _) in EVASIONS.items()}


def evasion(book: Rulebook, defender: Combatant, response: Response) -> list[Line]:
    if response not in EVASIONS:
        return []
    return _EVADED[response].lines(book, defender, EVASIONS[response][1])


def parry_rating(play: Play, defender: Combatant, view: Sequence[Line]) -> Score:
    """With whichever melee weapon, or bare hands, does it best."""
    weapons = [weapon for weapon in defender.weapons if not weapon.is_gun]
    choices = (wielding(play, defender, weapon) for weapon in (*weapons, None))
    distinct = dict.fromkeys((held.ability, held.limbs) for held in choices)
    # As a parry does not answer to its skill, `melee` means attacks alone.
    scores = (
        rating(play, PARRY, defender, ability._replace(name=None), view, limbs)
        for ability, limbs in distinct
    )
    return max(scores, key=lambda score: score.total)


def parries(play: Play, defender: str, attack: int, view: Sequence[Line]) -> bool:
    score = parry_rating(play, play[defender], view)
    holds = roll_test(play, score, lambda result: result >= attack, needed=attack) >= attack
    if holds:
        play.note(PARRYING, _HOLDS)
    else:
        cite(play, PAST_A_PARRY)
    return holds


def no_response(play: Play, opponent: Combatant, responder: Combatant) -> Bar | None:
    """Why one fighter cannot respond to another, if they cannot."""
    if barred := preoccupied(play, responder):
        return barred
    if refusal := out_of_ip(responder):
        return Bar(TEMPO.rules[str(refusal.rule)], refusal.words)
    if opponent.ip is None or responder.ip is None:
        return None
    # Simultaneous actions begin together, whichever of them has been paid for.
    paid = opponent.simultaneous.paid if opponent.simultaneous else 0
    gap = abs(opponent.ip + paid - responder.ip)
    return Bar(RESPONSE_GAP, _TOO_FAR_APART(gap=gap)) if gap > WIDEST_GAP else None


def preoccupied(play: Play, fighter: Combatant) -> Bar | None:
    """Why a fighter cannot react at all, whatever their IP."""
    if refusal := out_of_the_fight(play, fighter):
        return Bar(TEMPO.rules[str(refusal.rule)], refusal.words)
    if fighter.combo:
        return Bar(NONE_IN_A_COMBO, _IN_A_COMBO(name=fighter.name))
    if fighter.pace is Pace.SPRINT:
        return Bar(NONE_AT_A_SPRINT, _SPRINTING(name=fighter.name))
    return None


NO_RESPONSE = Text("No response", "Без ответа")
_PARRY = Text("Parry (3 IP)", "Парирование (3 ИН)")
_LEAN = Text("Lean away (1 IP, −1 to the attack)", "Отклонение (1 ИН, −1 к атаке)")
_STEP_BACK = Text("Step back 1 m (1 IP, −2 to the attack)", "Шаг назад на 1 м (1 ИН, −2 к атаке)")
_NO_ROOM = Text("There is no room to step back.", "Отступать некуда.")
_NOT_OPEN = Text("No response is open. {why}", "Ответить нельзя. {why}")
_HOLDS = Text(
    "The parry equals or beats the attack, and holds.",
    "РТ парирования не меньше РТ атаки: она отбита.",
).in_plain_sight()
_IN_A_COMBO = Text("{name} is in the middle of a combo.", "{name} выполняет связку.")
_SPRINTING = Text("{name} is sprinting.", "{name} тратит раунд на быстрый бег.")
_TOO_FAR_APART = Text("The two initiatives differ by {gap}.", "Разница в инициативе равна {gap}.")
