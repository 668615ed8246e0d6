"""What a crippled or numb part does to its owner."""

from dataclasses import replace

from tableref.core.events import Fact
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.core.timers import Timer
from tableref.rulesets.gurps.basics.limbs import lame
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.weapons import drop_from_crippled_hands
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.locations import crippled_name, part_name
from tableref.rulesets.gurps.harm.severity import CRIPPLING
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import EXTREMITIES, LIMBS, BodyPart, PartKind
from tableref.rulesets.gurps.state.health import Condition, NumbPart
from tableref.rulesets.gurps.state.resilience import can_be_crippled
from tableref.rulesets.gurps.state.stance import Posture

LAMED = GURPS.rule(
    "gurps.crippled-leg",
    Text("A crippled leg or foot brings one down", "С покалеченной ногой не устоять"),
    "B421",
    verified=False,
)
NUMBED = GURPS.rule(
    "gurps.numb-limb",
    Text("A critical hit numbs a limb", "От критического попадания немеет конечность"),
    "B556",
    verified=False,
)

CRIPPLED = Fact(
    "crippled", Text("{name}'s {part} is crippled.", "{name} получает увечье ({part}).")
)
PART_FAILED = replace(CRIPPLED, text=Text(CRIPPLED.text.en, "{name}: {part} выходит из строя."))
MAIMED = Fact(
    "part-destroyed",
    Text("{name}'s {part} is destroyed.", "{name} получает необратимое увечье ({part})."),
)
WENT_NUMB = Fact("numbed", Text("{name}'s {part} goes numb.", "{name}: немеет {part}."))
FEELING_BACK = Fact(
    "numbness-eased", Text("{name}'s numbness eases.", "{name}: онемение понемногу проходит.")
)
GURPS.timer(Timer("numb", "seconds", FEELING_BACK, removes=True))


@named(CRIPPLING)
def conditions_from_crippling(harm: Harm) -> tuple[Condition, ...]:
    """What a crippled part costs beyond its own use."""
    return ()


def cripple(play: Play, harm: Harm) -> None:
    who, part = play[harm.blow.hit.target.id], harm.blow.part
    name, costs = crippled_name(part.id), conditions_from_crippling.ruling(play.book, harm)
    if Condition.MUTE in costs.value:
        play.note(costs.rule, _VOICE_LOST, who.id)
    play.emit(
        (PART_FAILED if who.vehicle else CRIPPLED)(part=name),
        who.id,
        crippled=_with(who.crippled, part.id),
        conditions=who.and_also(*costs.value),
    )
    if harm.wound.destroyed:
        play.emit(MAIMED(part=name), who.id, destroyed=_with(who.destroyed, part.id))
    _lose_the_use(play, who.id, part)


def go_numb(play: Play, id: str, part: BodyPart) -> None:
    who = play[id]
    if part.kind not in LIMBS | EXTREMITIES or not can_be_crippled(who):
        return
    numb = NumbPart(location=part.id, seconds=max(2, 16 - who.ht))
    others = [other for other in who.numb if other.location != numb.location]
    play.note(NUMBED, _NUMB_FOR, id, seconds=numb.seconds)
    play.emit(WENT_NUMB(part=part_name(numb.location)), id, numb=(*others, numb))
    _lose_the_use(play, id, part)


def _lose_the_use(play: Play, id: str, part: BodyPart) -> None:
    """An arm lets go of what it holds, and a leg gives way."""
    drop_from_crippled_hands(play, id)
    who = play[id]
    upright = who.posture in (Posture.STANDING, Posture.CROUCHING) and not who.vehicle
    if part.kind in (PartKind.LEG, PartKind.FOOT) and upright and lame(who):
        play.note(LAMED, _CANNOT_STAND, who.id)
        fall_down(play, who.id)


def _with(parts: tuple[str, ...], part: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*parts, part)))


_VOICE_LOST = Text(
    "{name} cannot use their voice until the wound is healed.",
    "{name} не может пользоваться голосовым аппаратом, пока ранение не будет вылечено.",
)
_CANNOT_STAND = Text("{name} can no longer stand.", "{name} больше не может стоять.")
_NUMB_FOR = Text(
    "The limb is useless for {seconds:second|seconds}.",
    "Конечность не действует {seconds:секунду|секунды|секунд}.",
).about("name", "seconds")
