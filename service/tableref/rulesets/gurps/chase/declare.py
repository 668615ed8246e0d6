"""Declaring a side's maneuver for a round, and rolling its stunt."""

from enum import auto
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Illegal, Invalid, Refusal, one_of
from tableref.core.given_by import Anyone, GmBonus, GmLevel, GmOnly, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import Bonus, Choice, CombatantId, Model, Whole, at_most, camel
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, Public, Secret, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
)
from tableref.rulesets.gurps.basics.named_skills import best_use
from tableref.rulesets.gurps.basics.success import require_a_chance, success_alone, success_roll
from tableref.rulesets.gurps.chase.examples import foot_chase
from tableref.rulesets.gurps.chase.maneuvers import (
    CHASE_MANEUVERS,
    PENALTY_PER_STUNT_BONUS,
    STUNTS,
    TACTICS,
)
from tableref.rulesets.gurps.chase.sides import (
    CHASES,
    DOWN,
    HURT_IN_A_CHASE,
    find_chase,
    is_hampered,
    keep,
    open_chases,
    party,
    require_transport,
    role_of,
    standing,
    ways_to_travel,
    with_casualties,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.chase import (
    MOST_COMPANIONS,
    MOST_COVER_PENALTY,
    MOST_STUNT_PENALTY,
    ChaseEnding,
    ChaseManeuver,
    ChasePlan,
    ChaseRole,
    ChaseState,
    RangeBand,
    Transport,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.turns.exertion import goes_on

STUNT = RollKind("stunt", STUNTS.title, STUNTS, under=True, shared=True)

_STOPPED = {
    ChaseRole.QUARRY: ChaseEnding.QUARRY_STOPPED,
    ChaseRole.PURSUER: ChaseEnding.PURSUER_STOPPED,
}
_AFTER_A_CLOSE_CALL = (ChaseManeuver.EMERGENCY_ACTION, ChaseManeuver.STOP)

RISK = NamedModifier(STUNTS, shows_zero=True)


class Wipeout(Choice):
    """What comes of losing control. A close call leaves only Emergency Action or Stop next round;
    a wreck ends the chase."""

    CLOSE_CALL = auto()
    """ru: На волосок"""
    WRECK = auto()
    """ru: Крушение"""


class ChaseStunt(Model):
    """A risk taken for a bonus to the Chase Roll."""

    penalty: Anyone[Annotated[int, Whole(PENALTY_PER_STUNT_BONUS, MOST_STUNT_PENALTY)]]
    """The penalty taken on the roll, as a positive number. Each full 2 earns +1.
    ru: Штраф | Взятый на бросок штраф, положительным числом. Каждые полные 2 дают +1."""
    wipeout: Anyone[Wipeout]
    """What a failure means here, as the GM rules.
    ru: Авария | Что здесь означает провал, по решению ведущего."""
    skill: GmLevel[SkillOrLevel | None] = None
    """What is rolled, such as Acrobatics. Without it, the same as for the Chase Roll.
    ru: Навык | Что бросается, например Акробатика. По умолчанию то же, что для броска погони."""


class ChaseMove(Model):
    """What a side does for a round."""

    maneuver: Anyone[ChaseManeuver] = ChaseManeuver.MOVE
    """The maneuver.
    ru: Манёвр | Выбранный манёвр."""
    modifier: GmBonus[Bonus | None] = None
    """Its modifier to the Chase Roll, in place of ours. We have none for `ATTACK`, `EMBARK`,
    `MOBILITY_ESCAPE` and `MOBILITY_PURSUIT`, so those need it.
    ru: Модификатор | Его модификатор к броску погони вместо нашего. Для `ATTACK`, `EMBARK`,
    `MOBILITY_ESCAPE` и `MOBILITY_PURSUIT` он обязателен."""
    stunt: Anyone[ChaseStunt | None] = None
    """For `STUNT` and `STUNT_ESCAPE`, the stunt.
    ru: Трюк | Трюк для `STUNT` и `STUNT_ESCAPE`."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, such as Area Knowledge, for a modifier to this round's Chase Roll.
    ru: Комплементарный навык | Навыки, например Знание местности, которые бросаются сначала и дают
    модификатор к броску погони в этом раунде."""
    transport: Anyone[Transport | None] = None
    """For `EMBARK`, how the side travels from the next round on. Without it, on foot.
    ru: Транспорт | Для `EMBARK`: на чём сторона движется со следующего раунда. Без него —
    пешком."""
    cover_penalty: GmOnly[Annotated[int, Whole(0, MOST_COVER_PENALTY)]] = 0
    """For a quarry that weaves among cover, the GM's penalty to the pursuer's shots, as a positive
    number.
    ru: Штраф за укрытие | Штраф ведущего к выстрелам по преследуемому, петляющему среди укрытий,
    положительным числом."""
    bystanders: Anyone[Annotated[tuple[CombatantId, ...], at_most(MOST_COMPANIONS)]] = ()
    """Those whom a quarry weaves among, nearest to the pursuer first. Stray rounds may hit them.
    ru: Посторонние | Те, среди кого петляет преследуемый, начиная с ближайшего к преследующему.
    В них могут попасть шальные пули."""


@named(CHASE_MANEUVERS)
def may_weave(role: ChaseRole) -> bool:
    return False


def declared(
    play: Play, chase: ChaseState, role: ChaseRole, move: ChaseMove, path: str
) -> ChaseState:
    """The chase with this side's plan made, or ended by its stop or wreck."""
    _require_legal(play, chase, role, move, path)
    _require_complete(move, path)
    _require_weaving(play, chase, role, move, path)
    side, transport = chase.side(role), None
    if move.maneuver is ChaseManeuver.EMBARK:
        transport = move.transport or Transport()
        require_transport(play, side.runner, transport, f"{path}.transport")
        if transport.vehicle == side.vehicle or transport.vehicle in party(
            play, chase.side(role.other)
        ):
            raise Illegal(CHASE_MANEUVERS, _NO_CHANGE, f"{path}.transport", _OTHER_TRANSPORT)
    if move.maneuver is not ChaseManeuver.STOP and not goes_on(play, side.runner):
        return with_casualties(play, chase)
    plan = ChasePlan(
        maneuver=move.maneuver,
        modifier=move.modifier,
        complementary_bonus=roll_complements(play, side.runner, move.complementary, path).bonus,
        transport=transport,
        cover_penalty=move.cover_penalty,
        bystanders=tuple(dict.fromkeys(map(str, move.bystanders))),
    )
    chase = chase.with_side(role, plan=plan)
    if move.maneuver is ChaseManeuver.STOP:
        return chase.but(ending=_STOPPED[role])
    if not (stunt := move.stunt):
        return chase
    rolled_with = side.but(skill=stunt.skill or side.skill)
    ways = ways_to_travel(play, side.runner, rolled_with, f"{path}.stunt")
    runner = play[side.runner]
    score = best_use(play, STUNT, runner, ways, RISK.lines(play.book, runner, -stunt.penalty))
    require_a_chance(score)
    if success_roll(play, score, success_alone).succeeded:
        bonus = stunt.penalty // PENALTY_PER_STUNT_BONUS
        return chase.with_side(role, plan=plan.but(stunt_bonus=bonus))
    return wiped_out(play, chase, role, stunt.wipeout)


def wiped_out(play: Play, chase: ChaseState, role: ChaseRole, wipeout: Wipeout) -> ChaseState:
    side = chase.side(role)
    play.note(STUNTS, _WIPEOUTS[wipeout], side.runner)
    if wipeout is Wipeout.WRECK:
        return chase.but(ending=DOWN[role])
    return chase.with_side(role, plan=side.plan and side.plan.but(close_call=True))


def _require_legal(
    play: Play, chase: ChaseState, role: ChaseRole, move: ChaseMove, path: str
) -> None:
    side, tactic, field = chase.side(role), TACTICS[move.maneuver], f"{path}.maneuver"
    runner = play[side.runner]
    if side.plan:
        raise Illegal(CHASES, _ALREADY(name=runner.name), field, _NEXT_ROUND)
    if role is ChaseRole.PURSUER and not chase.quarry.plan:
        raise Illegal(CHASES, _QUARRY_FIRST, field)
    if (side.close_call or is_hampered(play, side)) and move.maneuver not in _AFTER_A_CLOSE_CALL:
        rule = CHASE_MANEUVERS if side.close_call else HURT_IN_A_CHASE
        raise Illegal(rule, _SHAKEN(name=runner.name), field, one_of(_AFTER_A_CLOSE_CALL))
    if tactic.only_for not in (None, role):
        raise Illegal(CHASE_MANEUVERS, _OTHER_SIDE(maneuver=tactic.title), field)
    if tactic.close_only and chase.band is not RangeBand.CLOSE:
        raise Illegal(CHASE_MANEUVERS, _TOO_FAR(maneuver=tactic.title), field)


def _require_complete(move: ChaseMove, path: str) -> None:
    tactic = TACTICS[move.maneuver]
    for name, needed, allowed in (
        ("modifier", tactic.modifier is None, True),
        ("stunt", tactic.stunt, tactic.stunt),
        ("transport", False, move.maneuver is ChaseManeuver.EMBARK),
    ):
        given, field = getattr(move, name) is not None, f"{path}.{name}"
        if needed and not given:
            raise Refusal(Code.MISSING_FIELD, _NEEDED(maneuver=tactic.title), field=field)
        if given and not allowed:
            raise Invalid(_NOT_USED(maneuver=tactic.title), field, _LEAVE_OUT)


def _require_weaving(
    play: Play, chase: ChaseState, role: ChaseRole, move: ChaseMove, path: str
) -> None:
    for name in ("cover_penalty", "bystanders"):
        if getattr(move, name):
            field = f"{path}.{camel(name)}"
            require_allowed(may_weave, play.book, role, _NO_WEAVING, field)
            if TACTICS[move.maneuver].static:
                raise Illegal(CHASE_MANEUVERS, _STANDS_STILL, field)
    for place, bystander in enumerate(move.bystanders):
        if role_of(play, chase, bystander):
            why = _TAKES_PART(name=play[bystander].name)
            raise Illegal(CHASES, why, f"{path}.bystanders[{place}]")


@record
class ChaseManeuverOutcome(Outcome):
    """What a side has declared."""

    role: ChaseRole
    """The actor's side."""
    stunt_bonus: Public[int]
    """What a stunt earned for the Chase Roll.
    ru: Бонус за трюк | Что трюк дал к броску погони."""
    close_call: bool
    """Whether a failed stunt led to a close call.
    ru: На волосок | Привёл ли неудачный трюк к опасному моменту."""
    ending: ChaseEnding | None
    """How the chase ended, if it has.
    ru: Исход | Чем кончилась погоня, если она кончилась."""
    chase: Secret[ChaseState]
    """The whole chase, as it stands in the pursuer's `chase`."""

    odds_over = ("stunt_bonus", "close_call", "ending")


@GURPS.action(
    "chase-maneuver",
    Text("Declare a chase maneuver", "Объявить манёвр погони"),
    timing=Timing.ANY_TIME,
    rolls=[COMPLEMENTARY, STUNT],
    example=foot_chase(
        {"actor": "thief", "maneuver": "STUNT", "stunt": {"penalty": 4, "wipeout": "CLOSE_CALL"}}
    ),
)
class DeclareChaseManeuver(Action, ChaseMove):
    """Declare one side's maneuver for this round of a chase, and roll its stunt. The quarry
    declares first. Both must declare before anyone makes a `chase-attack`.
    ru: Манёвр одной из сторон на этот раунд погони и бросок на трюк. Первым объявляет
    преследуемый."""

    actor: OwnCombatant[CombatantId]
    """The runner of either side.
    ru: Кто действует | Тот, кто бежит или ведёт транспорт любой из сторон."""
    pursuer: Anyone[CombatantId | None] = None
    """The pursuer's runner. Needed only if the actor is in several chases.
    ru: Преследующий | Тот, кто преследует. Нужен, только если действующий участвует в
    нескольких погонях."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        open_chases(play, lambda chase: _runs_in(chase, actor.id), "action.actor")

    def resolve(self, play: Play) -> ChaseManeuverOutcome:
        holder, chase = find_chase(play, self.pursuer, lambda chase: _runs_in(chase, self.actor))
        role = ChaseRole.QUARRY if chase.quarry.runner == self.actor else ChaseRole.PURSUER
        chase = with_casualties(play, chase)
        if not chase.ending:
            chase = declared(play, chase, role, self, "action")
        keep(play, holder, chase)
        plan = chase.side(role).plan
        return ChaseManeuverOutcome(
            role=role,
            stunt_bonus=plan.stunt_bonus if plan else 0,
            close_call=bool(plan and plan.close_call),
            ending=chase.ending,
            chase=chase,
        )

    def summary(self, play: Play, outcome: ChaseManeuverOutcome) -> Words:
        name = play[self.actor].name
        if outcome.ending:
            return standing(play, outcome.chase)
        if outcome.close_call:
            return _WIPEOUTS[Wipeout.CLOSE_CALL](name=name)
        text = _PULLS_IT_OFF if outcome.stunt_bonus else _DECLARES
        return text(name=name, maneuver=TACTICS[self.maneuver].title, bonus=outcome.stunt_bonus)


def _runs_in(chase: ChaseState, who: str) -> bool:
    return who in (chase.quarry.runner, chase.pursuer.runner)


_WIPEOUTS = {
    Wipeout.CLOSE_CALL: Text("{name} has a close call.", "{name} едва избегает крушения."),
    Wipeout.WRECK: Text("{name} wipes out.", "{name} терпит крушение."),
}
_DECLARES = Text("{name} declares {maneuver}.", "{name} объявляет манёвр «{maneuver}».")
_PULLS_IT_OFF = Text(
    "{name} pulls off the stunt: {bonus:+} to the Chase Roll.",
    "{name} выполняет трюк: {bonus:+} к броску погони.",
).in_plain_sight("bonus")
_ALREADY = Text(
    "{name} has declared a maneuver already.", "{name} не может объявить второй манёвр за раунд."
)
_NEXT_ROUND = Text("a maneuver in the next round", "манёвр в следующем раунде")
_QUARRY_FIRST = Text("The quarry declares first.", "Первым манёвр объявляет преследуемый.")
_SHAKEN = Text(
    "{name} must regain control or stop.",
    "{name} может выбрать только Экстренное действие или Остановку.",
)
_OTHER_SIDE = Text(
    "Only the other side may take {maneuver}.",
    "Манёвр «{maneuver}» доступен только другой стороне.",
)
_TOO_FAR = Text("{maneuver} needs Close range.", "Манёвр «{maneuver}» возможен только вплотную.")
_NEEDED = Text("{maneuver} needs this field.", "Для манёвра «{maneuver}» нужно это поле.")
_NOT_USED = Text("{maneuver} does not use this field.", "Манёвру «{maneuver}» это поле не нужно.")
_LEAVE_OUT = Text("nothing, with this maneuver", "ничего при этом манёвре")
_NO_CHANGE = Text("The side cannot change to that transport.", "На этот транспорт не пересесть.")
_OTHER_TRANSPORT = Text(
    "a vehicle that neither side uses, or none for a side that has one",
    "свободный транспорт либо ничего, чтобы спешиться",
)
_NO_WEAVING = Text("This side gains nothing by weaving.", "Петляние этой стороне ничего не даёт.")
_STANDS_STILL = Text("A side that stands still cannot weave.", "Стоя на месте, нельзя петлять.")
_TAKES_PART = Text(
    "{name} is in the chase, and no bystander.",
    "{name} участвует в погоне и не считается посторонним.",
)
