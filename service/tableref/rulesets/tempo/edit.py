"""The GM adds or removes effects."""

from tableref.core.action import Timing
from tableref.core.editing import Editing, apply_edit
from tableref.core.record import Outcome, record
from tableref.core.text import Text
from tableref.rulesets.tempo.ruleset import TEMPO, Play


@record
class EditEffectsOutcome(Outcome):
    """What an edit changed."""

    any_change: bool
    """Whether the effects are now different.
    ru: Есть изменения | Изменились ли эффекты."""

    odds_over = ("any_change",)


@TEMPO.action(
    "edit-effects",
    Text("Edit effects", "Правка эффектов"),
    timing=Timing.GM_ONLY,
    example={
        "combatants": [{"id": "chris", "name": "Chris"}],
        "action": {
            "target": "chris",
            "addEffects": [{"id": "dazzled", "modifiers": [{"roll": "attack", "value": -1}]}],
        },
    },
)
class EditEffects(Editing):
    """Add or remove some of a combatant's effects, and leave the others. It costs no IP.
    ru: Добавляет или снимает отдельные эффекты участника, не трогая остальные. ИН не тратится."""

    def resolve(self, play: Play) -> EditEffectsOutcome:
        changed = apply_edit(play, self.edited(play[self.target]), {"effects": "addEffects"})
        return EditEffectsOutcome(any_change=bool(changed))
