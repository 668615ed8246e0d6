"""Coming round after knocking oneself out."""

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId
from tableref.core.record import Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.clock import HALF_AN_HOUR, pass_time
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.critical_misses import CRITICAL_MISS
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.turns.upkeep import without

WAKING = RollKind("waking", Text("Waking up", "Пробуждение"), CRITICAL_MISS, under=True)

WOKE = Fact("woke", Text("{name} wakes up.", "{name} приходит в сознание."))


@record
class WakeUpOutcome(Outcome):
    """How half an hour of being knocked out ended."""

    awake: bool
    """Whether they are conscious again.
    ru: В сознании | Пришёл ли он в сознание."""

    odds_over = ("awake",)


@GURPS.action(
    "wake-up",
    WAKING.label,
    timing=Timing.GM_ONLY,
    rolls=[WAKING],
    example={
        "combatants": [{"id": "bob", "conditions": ["UNCONSCIOUS"], "knockedOut": True}],
        "action": {"target": "bob"},
    },
)
class WakeUp(Action):
    """Roll HT, once each half hour, for someone whom a critical miss knocked out.
    ru: Бросок HT раз в полчаса, чтобы очнуться после нокаута от критического промаха."""

    target: CombatantId
    """Who is knocked out.
    ru: Цель | Кто в нокауте."""

    def resolve(self, play: Play) -> WakeUpOutcome:
        who = play[self.target]
        if who.dead or not who.knocked_out or Condition.UNCONSCIOUS not in who.conditions:
            raise Illegal(CRITICAL_MISS, _NOT_OUT(name=who.name), "action.target")
        pass_time(play, who.id, HALF_AN_HOUR)
        who = play[who.id]
        score = score_for(play, WAKING, who, attribute(who, Attribute.HT))
        awake = success_roll(play, score, success_alone).succeeded
        if awake:
            conditions = without(who, Condition.UNCONSCIOUS)
            play.emit(WOKE, who.id, conditions=conditions, knocked_out=False)
        return WakeUpOutcome(awake=awake)

    def summary(self, play: Play, outcome: WakeUpOutcome) -> Words:
        return (WOKE.text if outcome.awake else _STILL_OUT)(name=play[self.target].name)


_NOT_OUT = Text(
    "{name} is not knocked out by a critical miss. Other unconsciousness ends by heal.",
    "{name} не в нокауте от критического промаха. Прочую потерю сознания снимает heal.",
)
_STILL_OUT = Text("{name} is out for another half hour.", "{name} без сознания ещё полчаса.")
