"""Responses to an attack. They are declared before any roll."""

from enum import auto

from tableref.core.keys import Question, RollKind
from tableref.core.model import Choice
from tableref.core.play import Bar, Option
from tableref.core.tally import Line, Score
from tableref.core.text import Text
from tableref.rulesets.tempo.initiative import cannot_act, pay
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.state import Combatant
from tableref.rulesets.tempo.trials import TEST_DICE, rating, roll_test
from tableref.rulesets.tempo.weapons import wielding

RESPONSE_GAP = TEMPO.rule(
    "tempo.response",
    Text("A response needs initiatives within 3", "Для ответа разница в ИН не больше 3"),
)
PARRYING = TEMPO.rule("tempo.parry", Text("Parry", "Парирование"))
LEANING = TEMPO.rule("tempo.lean", Text("Target leans away", "Цель отклоняется"))
STEPPING_BACK = TEMPO.rule("tempo.step-back", Text("Target steps back", "Цель отступает"))

PARRY = RollKind("parry", Text("Parry", "Парирование"), TEST_DICE)
WHICH_RESPONSE = Question("response", Text("which response?", "какое ответное действие?"))

WIDEST_GAP = 3


class Response(Choice):
    """What the target does about an attack."""

    NONE = auto()
    PARRY = auto()
    LEAN = auto()
    STEP_BACK = auto()


COSTS = {Response.NONE: 0, Response.PARRY: 3, Response.LEAN: 1, Response.STEP_BACK: 1}
EVASIONS = {Response.LEAN: (LEANING, -1), Response.STEP_BACK: (STEPPING_BACK, -2)}


def respond(play: Play, attacker: Combatant, defender: Combatant, *, room: bool) -> Response:
    """Ask for the response and pay for it. Call it before the attacker pays."""
    barred = _no_response(play, attacker, defender)
    cornered = None if room else Bar(STEPPING_BACK, _NO_ROOM)
    in_debt = defender.ip is not None and defender.ip < COSTS[Response.PARRY]
    score = parry_rating(play, defender).total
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
        Option(Response.NONE, _NONE, Response.NONE),
    ]
    response = play.ask(WHICH_RESPONSE, defender.id, options)
    if barred:
        play.note(barred.rule, _NO_RESPONSE, defender.id, why=barred.why)
    pay(play, defender.id, COSTS[response])
    return response


def evasion(response: Response) -> list[Line]:
    return [Line(*EVASIONS[response])] if response in EVASIONS else []


def parry_rating(play: Play, defender: Combatant) -> Score:
    """With whichever weapon, or bare hands, does it best."""
    choices = (wielding(play, defender, weapon) for weapon in (*defender.weapons, None))
    scores = (rating(play, PARRY, defender, held.ability, limbs=held.limbs) for held in choices)
    return max(scores, key=lambda score: score.total)


def parries(play: Play, defender: str, attack: int) -> bool:
    score = parry_rating(play, play[defender])
    return roll_test(play, score, lambda result: result >= attack, needed=attack) >= attack


def _no_response(play: Play, attacker: Combatant, defender: Combatant) -> Bar | None:
    if refusal := cannot_act(play, defender):
        return Bar(TEMPO.rules[str(refusal.rule)], refusal.words)
    if (
        attacker.ip is not None
        and defender.ip is not None
        and abs(attacker.ip - defender.ip) > WIDEST_GAP
    ):
        return Bar(RESPONSE_GAP, _TOO_FAR_APART(gap=abs(attacker.ip - defender.ip)))
    return None


_PARRY = Text("Parry (3 IP)", "Парирование (3 ИН)")
_LEAN = Text("Lean away (1 IP, −1 to the attack)", "Отклониться (1 ИН, −1 к атаке)")
_STEP_BACK = Text("Step back 1 m (1 IP, −2 to the attack)", "Отступить на 1 м (1 ИН, −2 к атаке)")
_NONE = Text("No response", "Без ответа")
_NO_ROOM = Text("There is no room to step back.", "Отступать некуда.")
_NO_RESPONSE = Text("No response: {why}", "Ответа нет: {why}")
_TOO_FAR_APART = Text("The two initiatives differ by {gap}.", "Разница в инициативе равна {gap}.")
