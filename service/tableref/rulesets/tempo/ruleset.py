"""The register that every tempo module declares its rules, actions and tables in."""

from tableref.core import play, rules
from tableref.core.ruleset import Ruleset
from tableref.rulesets.tempo.settings import Settings
from tableref.rulesets.tempo.state import Combatant

TEMPO = Ruleset("tempo", Combatant, Settings)

Play = play.Play[Combatant, Settings]
Rulebook = rules.Rulebook[Settings]
