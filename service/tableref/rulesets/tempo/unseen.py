"""Attacks on someone who is hidden, by a fighter who has not found them."""

from tableref.core.errors import Illegal
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import TORSO
from tableref.rulesets.tempo.state import Combatant

BLIND_ATTACK = TEMPO.assumed(
    "tempo.blind-attack",
    Text("Blind attack on a target not found", "Атака вслепую: цель не обнаружена"),
    setting="blind_attack_penalty",
)
FIND_FIRST = TEMPO.assumed(
    "tempo.find-first",
    Text(
        "A hidden target must be found before it is aimed at, or a zone is called",
        "Чтобы прицелиться или объявить зону, замаскированную цель нужно обнаружить",
    ),
)

BLINDLY = NamedModifier(BLIND_ATTACK, shows_zero=True)


def unseen(target: Combatant, by: Combatant) -> bool:
    return target.hiding is not None and by.id not in target.hiding.found_by


def blind_lines(play: Play, attacker: Combatant, target: Combatant) -> list[Line]:
    penalty = play.settings.blind_attack_penalty if unseen(target, attacker) else None
    return BLINDLY.lines(play.book, attacker, penalty)


def require_found(play: Play, actor: str, target: str) -> None:
    if unseen(play[target], play[actor]):
        why = _CANNOT_AIM(name=play[actor].name, target=play[target].name)
        raise Illegal(FIND_FIRST, why, "action.target", _A_SEEN_TARGET)


def require_zone_seen(
    play: Play, actor: str, target: str, zone: str, field: str = "action.zone"
) -> None:
    """A combo must be finished, even if its target has hidden since it was declared."""
    if zone != TORSO and not play[actor].combo and unseen(play[target], play[actor]):
        why = _CANNOT_CALL(name=play[actor].name, target=play[target].name)
        raise Illegal(FIND_FIRST, why, field, _NO_ZONE)


_CANNOT_AIM = Text(
    "{name} has not found {target}, and cannot aim. Search first, or fire blind.",
    "{name} не видит цель ({target}) и не может прицелиться. Сначала нужен успешный поиск;"
    " без него можно стрелять вслепую.",
)
_CANNOT_CALL = Text(
    "{name} has not found {target}, and cannot call a zone. Search first, or attack blind.",
    "{name} не видит цель ({target}) и не может объявить зону. Сначала нужен успешный поиск;"
    " без него можно атаковать вслепую.",
)
_NO_ZONE = Text("the torso (`TORSO`)", "корпус (`TORSO`)")
_A_SEEN_TARGET = Text(
    "someone who is not hidden, or has the actor in `hiding.foundBy`",
    "цель без маскировки или та, у которой действующий указан в `hiding.foundBy`",
)
