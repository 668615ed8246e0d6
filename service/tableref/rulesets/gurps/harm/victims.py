"""Harm to several combatants at once."""

from collections.abc import Iterable, Sequence

from tableref.core.errors import Invalid
from tableref.core.record import OfTarget, Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.harm.hit import Harm, Wound
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.ruleset import Play


@record
class Victim(Outcome):
    """What one combatant took."""

    target: str
    """The combatant's id."""
    wounds: OfTarget[list[Wound]]
    """Each wound, in order."""
    injury: OfTarget[int]
    """The injury from all of them."""


def victims(ids: Iterable[str], harms: Sequence[Harm]) -> list[Victim]:
    by_id = {id: [harm.wound for harm in harms if harm.blow.hit.target.id == id] for id in ids}
    return [
        Victim(target=id, wounds=wounds, injury=sum(wound.injury for wound in wounds))
        for id, wounds in by_id.items()
    ]


def toll(play: Play, hurt: Iterable[Victim]) -> Words:
    """The end of a summary."""
    conditions = [worst_condition(play[victim.target]) for victim in hurt if victim.injury]
    return _ALL(conditions=conditions) if conditions else _NOBODY


def require_each_once(ids: Sequence[str], field: str, first: int = 0) -> None:
    """`first` is the place of the first id in the list that `field` names."""
    seen = set()
    for place, id in enumerate(ids, first):
        if id in seen:
            raise Invalid(_TWICE(id=id), f"{field}[{place}].target", _ONCE)
        seen.add(id)


_ALL = Text("{conditions}", "{conditions}")
_NOBODY = Text("nobody is hurt", "никто не пострадал")
_TWICE = Text('"{id}" is already in this action.', "«{id}» уже участвует в этом действии.")
_ONCE = Text("each combatant once", "каждый участник по одному разу")
