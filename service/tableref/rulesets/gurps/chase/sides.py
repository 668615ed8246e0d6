"""Finding a chase, who is on each side of it, and whether they can go on."""

from collections.abc import Callable
from typing import NamedTuple

from tableref.core.errors import Code, Illegal, Invalid, Refusal, Unknown, one_of
from tableref.core.events import Fact
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.any_skill import ways_to_roll
from tableref.rulesets.gurps.basics.holds import holds_back, is_slack
from tableref.rulesets.gurps.basics.limbs import lame
from tableref.rulesets.gurps.basics.media import is_falling
from tableref.rulesets.gurps.basics.mobility import bar_to_moving
from tableref.rulesets.gurps.basics.named_skills import SkillUse
from tableref.rulesets.gurps.basics.skills import attribute, known_skills
from tableref.rulesets.gurps.chase.bands import BANDS
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.chase import (
    ChaseEnding,
    ChaseRole,
    ChaseSide,
    ChaseState,
    Transport,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.vehicles.dodge import VEHICLE_HANDLING

CHASES = GURPS.rule("gurps.chase", Text("Chase", "Погоня"), "ACT2:31-35", verified=False)
HURT_IN_A_CHASE = GURPS.assumed(
    "gurps.chase-hurt",
    Text("Stunned, fallen or disabled in a chase", "Оглушение, падение и увечья в погоне"),
)

CHASE_WENT_ON = Fact("chase-went-on", Text("{name}'s chase goes on.", "{name} продолжает погоню."))
CHASE_ENDED = Fact("chase-ended", Text("{name}'s chase is over.", "{name} заканчивает погоню."))

DOWN = {ChaseRole.QUARRY: ChaseEnding.QUARRY_DOWN, ChaseRole.PURSUER: ChaseEnding.PURSUER_DOWN}


class Found(NamedTuple):
    holder: str
    chase: ChaseState


def party(play: Play, side: ChaseSide) -> list[str]:
    """The ids of everyone and everything on a side."""
    ride = play[side.vehicle].vehicle if side.vehicle and side.vehicle in play else None
    aboard = [side.vehicle, *ride.aboard] if side.vehicle and ride else []
    return list(dict.fromkeys([side.runner, *side.companions, *aboard]))


def role_of(play: Play, chase: ChaseState, who: str) -> ChaseRole | None:
    return next((role for role in ChaseRole if who in party(play, chase.side(role))), None)


def open_chases(play: Play, fits: Callable[[ChaseState], object], field: str) -> list[Found]:
    held = [Found(who.id, who.chase) for who in play.everyone if who.chase and fits(who.chase)]
    if still_on := [found for found in held if not found.chase.ending]:
        return still_on
    raise Illegal(CHASES, _OVER if held else _NOT_STARTED, field, _A_CHASE)


def find_chase(play: Play, pursuer: str | None, fits: Callable[[ChaseState], object]) -> Found:
    """The only open chase that fits, with everyone that it names among the combatants."""
    found = open_chases(
        play,
        lambda chase: pursuer in (None, chase.pursuer.runner) and fits(chase),
        "action.pursuer" if pursuer else "action",
    )
    if len(found) > 1:
        pursuers = one_of([chase.pursuer.runner for _, chase in found])
        raise Refusal(Code.MISSING_FIELD, _WHICH, field="action.pursuer", accepted=pursuers)
    holder, chase = found[0]
    place = [who.id for who in play.everyone].index(holder)
    for role in ChaseRole:
        side, path = chase.side(role), f"combatants[{place}].chase.{role.lower()}"
        require_present(play, side.runner, f"{path}.runner")
        require_transport(play, side.runner, side, path)
    return found[0]


def require_present(play: Play, id: str, field: str) -> None:
    if id not in play:
        raise Unknown(_COMBATANT, id, [who.id for who in play.everyone], field)


def require_transport(play: Play, runner: str, transport: Transport, path: str) -> None:
    if play[runner].vehicle:
        raise Invalid(_A_VEHICLE(name=play[runner].name), f"{path}.runner", _ITS_OPERATOR)
    if transport.vehicle:
        require_present(play, transport.vehicle, f"{path}.vehicle")
        if not play[transport.vehicle].vehicle:
            name = play[transport.vehicle].name
            raise Invalid(_NO_VEHICLE(name=name), f"{path}.vehicle", _WITH_VEHICLE)
    ways_to_travel(play, runner, transport, path)


def ways_to_travel(
    play: Play, runner: str, transport: Transport, path: str = "action"
) -> list[SkillUse]:
    who, field = play[runner], f"{path}.skill"
    vehicle = play[transport.vehicle].vehicle if transport.vehicle else None
    skill = transport.skill or (vehicle.skill if vehicle else None)
    if vehicle and not skill:
        raise Refusal(Code.MISSING_FIELD, _NO_CONTROL_SKILL, field=field, accepted=_A_SKILL)
    if not skill:
        return [SkillUse(a) for a in (attribute(who, Attribute.DX), *known_skills(who, "Running"))]
    handling = tuple(VEHICLE_HANDLING.lines(play.book, who, vehicle.handling if vehicle else 0))
    ways = ways_to_roll(play, who, skill, field)
    return [SkillUse(way.ability, (*way.lines, *handling)) for way in ways]


def is_down(play: Play, side: ChaseSide) -> bool:
    runner = play[side.runner]
    if side.vehicle:
        return runner.helpless or play[side.vehicle].helpless
    stuck = lame(runner) or is_falling(runner) or bar_to_moving(runner) is not None
    return runner.helpless or stuck or _held_fast(play, runner)


def is_floored(play: Play, side: ChaseSide) -> bool:
    return not side.vehicle and play[side.runner].posture is Posture.LYING


def is_hampered(play: Play, side: ChaseSide) -> bool:
    """Such a runner can only take Emergency Action or stop."""
    return play[side.runner].stunned or is_floored(play, side)


def with_casualties(play: Play, chase: ChaseState) -> ChaseState:
    """The chase, ended if a side can no longer go on."""
    for role in ChaseRole:
        if not chase.ending and is_down(play, chase.side(role)):
            play.note(HURT_IN_A_CHASE, _CANNOT_GO_ON, chase.side(role).runner)
            return chase.but(ending=DOWN[role])
    return chase


def keep(play: Play, holder: str, chase: ChaseState) -> None:
    play.emit(CHASE_ENDED if chase.ending else CHASE_WENT_ON, holder, chase=chase)


def standing(play: Play, chase: ChaseState) -> Words:
    """Where the chase stands, as a sentence."""
    names = {role.lower(): play[chase.side(role).runner].name for role in ChaseRole}
    text = _ENDINGS[chase.ending] if chase.ending else _GOES_ON
    return text(band=BANDS[chase.band].title, **names)


def _held_fast(play: Play, who: Combatant) -> bool:
    return any(not is_slack(play, hold) and holds_back(who, play[hold.by]) for hold in who.held_by)


_COMBATANT = Text("combatant", "участник")
_OVER = Text("The chase is over.", "Погоня окончена.")
_NOT_STARTED = Text("There is no such chase.", "Такой погони нет.")
_A_CHASE = Text("a chase that `start-chase` has begun", "погоня, начатая действием `start-chase`")
_WHICH = Text("Several chases are on; say whose.", "Погонь несколько, укажите преследующего.")
_A_VEHICLE = Text("{name} is a vehicle.", "{name} — транспорт.")
_ITS_OPERATOR = Text(
    "its operator, with the vehicle in the field vehicle", "водитель, а транспорт — в поле vehicle"
)
_NO_VEHICLE = Text("{name} cannot be driven.", "{name} — не транспорт.")
_WITH_VEHICLE = Text("the id of a vehicle", "id транспорта")
_NO_CONTROL_SKILL = Text(
    "A vehicle's Chase Roll needs a control skill.", "Для броска погони нужен навык управления."
)
_A_SKILL = Text(
    "a level or a skill's name, here or on the vehicle",
    "уровень или название навыка, здесь либо у транспорта",
)
_CANNOT_GO_ON = Text("{name} cannot go on.", "{name} не может продолжать.")
_GOES_ON = Text(
    "{pursuer} chases {quarry} at {band} range.",
    "{quarry} убегает, {pursuer} преследует, дистанция — {band}.",
)
_ENDINGS = {
    ChaseEnding.ESCAPED: Text("{quarry} escapes.", "{quarry} уходит от погони."),
    ChaseEnding.QUARRY_STOPPED: Text("{quarry} stops fleeing.", "{quarry} останавливается."),
    ChaseEnding.PURSUER_STOPPED: Text("{pursuer} gives up the chase.", "{pursuer} бросает погоню."),
    ChaseEnding.QUARRY_DOWN: Text(
        "{quarry} can flee no farther.", "{quarry} не может бежать дальше."
    ),
    ChaseEnding.PURSUER_DOWN: Text(
        "{pursuer} is out of the chase.", "{pursuer} выбывает из погони."
    ),
}
