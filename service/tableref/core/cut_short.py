"""An action that a rule ends before it has done anything. That is a ruling, not a refusal."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Any, get_args, get_origin, get_type_hints

from tableref.core.action import Action
from tableref.core.play import Play
from tableref.core.record import Outcome
from tableref.core.text import Words


@dataclass(eq=False)
class CutShort(Exception):
    """Raised in the middle of any action. What has been rolled and changed so far stands."""

    summary: Words
    nothing: Mapping[type, object]
    """For each enum that an outcome must hold, the value which says that nothing was done."""

    def outcome(self, kind: Any, action: Action, play: Play[Any, Any]) -> Outcome:
        hints, known = get_type_hints(kind), action.left_as_it_was(play)
        blanks = {
            field.name: self._blank(hints[field.name], vars(action).get(field.name))
            for field in fields(kind)
            if field.name not in known and field.default is field.default_factory is MISSING
        }
        outcome: Outcome = kind(**blanks, **known)
        return outcome

    def _blank(self, kind: Any, declared: object) -> object:
        """Text, such as the target's id, repeats the action's field of the same name."""
        if type(None) in get_args(kind):
            return None
        if kind is str:
            return "" if declared is None else str(declared)
        return self.nothing[kind] if kind in self.nothing else (get_origin(kind) or kind)()
