"""The register that every GURPS module declares its rules, actions and tables in."""

from tableref.core import play, rules
from tableref.core.ruleset import Ruleset
from tableref.rulesets.gurps.settings import Settings
from tableref.rulesets.gurps.state.combatant import Combatant

GURPS = Ruleset("gurps", Combatant, Settings)

Play = play.Play[Combatant, Settings]
Rulebook = rules.Rulebook[Settings]
