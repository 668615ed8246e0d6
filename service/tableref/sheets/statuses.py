"""From Game Aid's statuses to a posture, shock, conditions and effects."""

import re

from tableref.core.reading import read
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.sheets.report import Report, SheetWarningCode

_POSTURES = ("prone", "kneel", "crouch", "sit", "crawl")
_CONDITIONS = {
    "stun": Condition.STUNNED,
    "mentalstun": Condition.MENTALLY_STUNNED,
    "disabled": Condition.UNCONSCIOUS,
    "deaf": Condition.DEAFENED,
    "silence": Condition.MUTE,
    "dead": Condition.DEAD,
}
_EFFECTS = {
    **{same: same for same in ("agony", "coughing", "drowsy", "drunk", "euphoria", "nauseated")},
    **{same: same for same in ("retching", "tipsy")},
    **{f"{pain}_pain": f"{pain}-pain" for pain in ("mild", "moderate", "severe", "terrible")},
    "moderate_pain2": "moderate-pain",
    "severe_pain2": "severe-pain",
    "sleeping": "sleep",
    "blind": "blinded",
    "bleed": "bleeding",
    "burn": "on-fire",
    "suffocate": "suffocating",
}
# Game Aid does not say how much is burning, and has pains of -3 and -5 that the book lacks.
_NEAREST = ("burn", "moderate_pain2", "severe_pain2")
# These follow from HP, FP and the maneuver, or only mark a token.
_IGNORED = re.compile(r"reeling|exhausted|maneuver|standing|waiting|stealth|sprint|num[0-9]+")


def with_statuses(who: Combatant, statuses: list[str], report: Report) -> Combatant:
    effects, left = {}, []
    for status in dict.fromkeys(statuses):
        if status in _POSTURES:
            who = who.but(posture=read(Combatant, {"id": "any", "posture": status}).posture)
        elif status in _CONDITIONS:
            who = who.but(conditions=(*who.conditions, _CONDITIONS[status]))
        elif shock := re.fullmatch("shock([1-4])", status):
            who = who.but(shock=max(who.shock, int(shock[1])))
        elif status in _EFFECTS:
            effects[_EFFECTS[status]] = {"id": _EFFECTS[status]}
            if status in _NEAREST:
                words = _TAKEN_AS(status=status, effect=GURPS.effects.kinds[_EFFECTS[status]].title)
                report.warn(SheetWarningCode.ASSUMED, "effects", words, status)
        elif not _IGNORED.fullmatch(status):
            left.append(status[:40])
    if left:
        said = ", ".join(left[:20])
        report.warn(SheetWarningCode.NOT_APPLIED, "effects", _BY_HAND(statuses=said), said)
    if not effects:
        return who
    return who.but(effects=read(Combatant, {"id": "any", "effects": [*effects.values()]}).effects)


_TAKEN_AS = Text(
    'The status "{status}" is taken as "{effect}".', "Статус «{status}» понят как «{effect}»."
)
_BY_HAND = Text(
    "These statuses say too little for the rules to apply them, so the GM must: {statuses}.",
    "Этих статусов правилам недостаточно, их учитывает ведущий: {statuses}.",
)
