"""The register that every tempo module declares its rules, actions and tables in."""

from tableref.core import play, rules
from tableref.core.ruleset import Ruleset
from tableref.core.text import Text
from tableref.rulesets.tempo.settings import Settings
from tableref.rulesets.tempo.state import Combatant
from tableref.rulesets.tempo.when import When

TEMPO = Ruleset("tempo", Combatant, Settings, When)

Play = play.Play[Combatant, Settings]
Rulebook = rules.Rulebook[Settings]


def cite(play: Play, *applied: rules.Rule) -> None:
    """Show as steps some rules whose titles say all that there is to say."""
    for rule in applied:
        play.note(rule, _SENTENCE, title=rule.title)


AT_MOST = Text("at most {most}", "не больше {most}")
WITHIN = Text("at most {meters} m", "не больше {meters} м")
_SENTENCE = Text("{title}.", "{title}.")
