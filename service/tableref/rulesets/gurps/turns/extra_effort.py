"""Extra effort in combat: who may use an option, paying for it, and a critical failure's injury."""

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.play import Bar
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.fatigue import EXTRA_EFFORT, bar_to_spending, pay_for_effort
from tableref.rulesets.gurps.harm.locations import part_name, trunk
from tableref.rulesets.gurps.harm.mishaps import knock
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import ExtraEffort, Maneuver
from tableref.rulesets.gurps.turns.exertion import gave_out
from tableref.rulesets.gurps.turns.maneuvers import TERMS

FEVERISH_DEFENSE = GURPS.rule(
    "gurps.feverish-defense", Text("Feverish Defense", "Лихорадочная защита"), "B357"
)
FLURRY_OF_BLOWS = GURPS.rule(
    "gurps.flurry-of-blows", Text("Flurry of Blows", "Шквал ударов"), "B357"
)
MIGHTY_BLOWS = GURPS.rule("gurps.mighty-blows", Text("Mighty Blows", "Могучие удары"), "B357")
HEROIC_CHARGE = GURPS.rule(
    "gurps.heroic-charge", Text("Heroic Charge", "Героический рывок"), "MA131"
)
GIANT_STEP = GURPS.rule("gurps.giant-step", Text("Giant Step", "Гигантский шаг"), "MA131")
RAPID_RECOVERY = GURPS.rule(
    "gurps.rapid-recovery", Text("Rapid Recovery", "Быстрый возврат оружия"), "MA131"
)
ONE_OF_EACH = GURPS.rule(
    "gurps.one-extra-effort",
    Text(
        "One offensive and one defensive kind of extra effort a turn",
        "За ход одно атакующее и одно защитное сверхусилие",
    ),
    "MA131",
    verified=False,
)

PUSHED = Fact(
    "extra-effort", Text("{name} uses {option}.", "{name} прилагает сверхусилие: «{option}».")
)

_RULES = {
    ExtraEffort.FEVERISH_DEFENSE: FEVERISH_DEFENSE,
    ExtraEffort.RAPID_RECOVERY: RAPID_RECOVERY,
    ExtraEffort.FLURRY_OF_BLOWS: FLURRY_OF_BLOWS,
    ExtraEffort.MIGHTY_BLOWS: MIGHTY_BLOWS,
    ExtraEffort.HEROIC_CHARGE: HEROIC_CHARGE,
    ExtraEffort.GIANT_STEP: GIANT_STEP,
}
_DEFENSIVE = (ExtraEffort.FEVERISH_DEFENSE, ExtraEffort.RAPID_RECOVERY)
_PAID_ONCE = (ExtraEffort.RAPID_RECOVERY, ExtraEffort.HEROIC_CHARGE, ExtraEffort.GIANT_STEP)
_ONLY_IN = {
    ExtraEffort.MIGHTY_BLOWS: (Maneuver.ATTACK,),
    ExtraEffort.HEROIC_CHARGE: (Maneuver.MOVE_AND_ATTACK,),
    ExtraEffort.GIANT_STEP: (Maneuver.ATTACK, Maneuver.DEFENSIVE_ATTACK),
}
_STAND_INS = {PartKind.ARM: PartKind.LEG, PartKind.HAND: PartKind.FOOT}
_STRAIN = Damage.parse("1 injury")


def bar_to_effort(who: Combatant, effort: ExtraEffort) -> Bar | None:
    if bar := bar_to_spending(who, _RULES[effort]):
        return bar
    used = _used(who, effort)
    return _not_both(who, used) if used and used is not effort else None


def require_effort(
    who: Combatant, maneuver: Maneuver, effort: ExtraEffort, field: str
) -> ExtraEffort:
    if (fitting := _ONLY_IN.get(effort)) and maneuver not in fitting:
        why = _OTHER_MANEUVER(
            option=_RULES[effort].title,
            maneuver=TERMS[maneuver].label,
            fitting=[TERMS[one].label for one in fitting],
        )
        raise Illegal(_RULES[effort], why, field)
    if bar := bar_to_effort(who, effort):
        raise Illegal(bar.rule, bar.why, field)
    return effort


def push(play: Play, id: str, effort: ExtraEffort) -> None:
    """Pay for an option, which may leave its user helpless. It needs `AFTERMATH_ROLLS`."""
    who = play[id]
    if effort in _PAID_ONCE and _used(who, effort) is effort:
        return
    fact = PUSHED(option=_RULES[effort].title)
    if effort in _DEFENSIVE:
        play.emit(fact, id, guard=who.guard.but(effort=effort))
    else:
        play.emit(fact, id, turn=who.turn.but(effort=effort))
    pay_for_effort(play, id)


def push_on(play: Play, id: str, effort: ExtraEffort) -> None:
    """The same in one's own action, which ends there if the cost is too much."""
    push(play, id, effort)
    if play[id].helpless:
        raise gave_out(play[id])


def strain(play: Play, id: str, limb: str) -> None:
    """After a critical failure. Call it through `play.afterwards`."""
    part = part_like(play[id], limb)
    play.note(EXTRA_EFFORT, _STRAINED, id, part=part_name(part.id))
    knock(play, id, _STRAIN, part, 1)


def part_like(who: Combatant, id: str) -> BodyPart:
    """A body that is not humanoid has the nearest thing that it can offer."""
    kind = PartKind[id.rpartition("_")[2]]
    stand_in = _STAND_INS.get(kind, kind)
    exact = next((part for part in who.parts if part.id == id), None)
    return exact or who.part(kind) or who.part(stand_in) or trunk(who)


def _used(who: Combatant, like: ExtraEffort) -> ExtraEffort | None:
    return who.guard.effort if like in _DEFENSIVE else who.turn.effort


def _not_both(who: Combatant, used: ExtraEffort) -> Bar:
    return Bar(ONE_OF_EACH, _ALREADY(name=who.name, option=_RULES[used].title))


_OTHER_MANEUVER = Text(
    "{option} cannot be part of {maneuver}. Leave it out, or give another `maneuver`: {fitting}.",
    "Сверхусилие «{option}» невозможно в манёвре «{maneuver}». Уберите его или укажите другой"
    " `maneuver`: {fitting}.",
)
_ALREADY = Text(
    "{name} has used {option} this turn, and can use no other extra effort of that kind.",
    "{name} в этот ход уже применяет сверхусилие «{option}»; другое того же рода невозможно.",
)
_STRAINED = Text(
    "A critical failure with extra effort costs {name} 1 HP ({part}), whatever the DR.",
    "Критический провал при сверхусилии: {name} теряет 1 HP ({part}), DR не защищает.",
)
