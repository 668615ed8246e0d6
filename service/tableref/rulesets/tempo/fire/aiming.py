"""Preparing a shot: compensation, aim and lead."""

from typing import Annotated, ClassVar

from tableref.core.action import Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.model import CombatantId, Whole
from tableref.core.record import Public, record
from tableref.core.rules import Rule
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.exposure import require_foe
from tableref.rulesets.tempo.fire.examples import corridor
from tableref.rulesets.tempo.fire.guns import guns_of
from tableref.rulesets.tempo.fire.modifiers import AIM, LEAD
from tableref.rulesets.tempo.initiative import COMPENSATION_COST, Turn, TurnOutcome, whose_turn
from tableref.rulesets.tempo.ruleset import AT_MOST, TEMPO, Play, cite
from tableref.rulesets.tempo.state import FAST_PACES, MOST_AIM, Combatant, Pace, Stance
from tableref.rulesets.tempo.unseen import require_found

COMPENSATION = TEMPO.rule("tempo.compensation", Text("Compensation", "Компенсация"))
CLEARS_ALL = TEMPO.assumed(
    "tempo.compensation-clears-all",
    Text(
        "One compensation covers stance, dispersion, movement and a change of target",
        "Одна компенсация покрывает выход из положения атаки, рассеяние, движение и смену цели",
    ),
)
ACQUIRE_FIRST = TEMPO.assumed(
    "tempo.acquire-first",
    Text(
        "The first 3 IP at a new target are compensation, and give no bonus",
        "Первые 3 ИН по новой цели уходят на компенсацию и не дают бонуса",
    ),
)

COMPENSATED = Fact("compensated", Text("{name} compensates.", "{name} выполняет компенсацию."))
AIMED = Fact(
    "aimed",
    Text(
        "{name} aims at {target}, for {bonus:+}.", "{name} целится (цель: {target}): {bonus:+}."
    ).in_plain_sight("bonus"),
)
LED = Fact(
    "led",
    Text(
        "{name} leads {target}, for {bonus:+}.",
        "{name} берёт упреждение (цель: {target}): {bonus:+}.",
    ).in_plain_sight("bonus"),
)

AIM_COST = 3


def compensate(play: Play, id: str, target: str | None) -> None:
    cite(play, CLEARS_ALL)
    changes: dict[str, object] = {}
    if target and target != play[id].last_target:
        changes = {"last_target": str(target), "aim": 0, "lead": 0}
    play.emit(
        COMPENSATED, id, stance=Stance.NORMAL, recoil=0, pace=Pace.STILL, toward=None, **changes
    )


@TEMPO.action(
    "compensate",
    Text("Compensate", "Компенсация"),
    timing=Timing.OWN_TURN,
    example={
        "combatants": corridor(ip=12, recoil=6, pace="WALK"),
        "action": {"actor": "gunner", "target": "chris"},
    },
)
class Compensate(Turn):
    """Spend 3 IP to regain the stance, shed dispersion, stop moving, and take a target into the
    sights.
    ru: За 3 ИН вернуться в положение атаки, сбросить рассеяние, остановиться и взять цель на
    прицел."""

    target: Anyone[CombatantId | None] = None
    """Whom to take into the sights, so that a shot at them is no snap shot.
    ru: Цель | Кого взять на прицел, чтобы выстрел по нему не был выстрелом навскидку."""

    def resolve(self, play: Play) -> TurnOutcome:
        if self.target:
            require_foe(COMPENSATION, self.actor, self.target)
            require_found(play, self.actor, self.target)
        compensate(play, self.actor, self.target)
        cost = self.settle(play, play[self.actor], COMPENSATION_COST)
        return TurnOutcome(cost=cost, next=whose_turn(play.everyone))

    def summary(self, play: Play, outcome: TurnOutcome) -> Words:
        return COMPENSATED.text(name=play[self.actor].name)


@record
class AimOutcome(TurnOutcome):
    """How far aiming or leading has come."""

    bonus: Public[int]
    """The aim or the lead that the actor now has, up to 3.
    ru: Бонус | Нынешнее прицеливание или упреждение действующего, до 3."""

    odds_over = ("cost", "bonus")


class Tracking(Turn):
    """What aiming and leading share. `builds` is the fighter's field that holds the bonus."""

    rule: ClassVar[Rule]
    fact: ClassVar[Fact]
    builds: ClassVar[str]

    target: Anyone[CombatantId]
    """Who is followed.
    ru: Цель | За кем следят."""
    steps: Anyone[Annotated[int, Whole(1, MOST_AIM + 1)]] = 1
    """How many times to spend 3 IP. At a new target, the first only takes them into the sights.
    ru: Шаги | Сколько раз потратить 3 ИН. Для новой цели первый раз только берёт её на прицел."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        super().require(play, actor)
        if actor.pace in FAST_PACES:
            raise Illegal(cls.rule, _AT_A_RUN(name=actor.name), "action.actor")
        guns_of(actor)

    def resolve(self, play: Play) -> AimOutcome:
        require_foe(self.rule, self.actor, self.target)
        require_found(play, self.actor, self.target)
        is_new = play[self.actor].last_target != self.target
        if is_new:
            cite(play, ACQUIRE_FIRST)
            compensate(play, self.actor, self.target)
        bonus = getattr(play[self.actor], self.builds) + self.steps - is_new
        if bonus > MOST_AIM:
            useful = self.steps - (bonus - MOST_AIM)
            accepted = AT_MOST(most=useful) if useful else None
            raise Illegal(self.rule, _NO_MORE(most=MOST_AIM), "action.steps", accepted)
        fact = self.fact(target=play[self.target].name, bonus=bonus)
        play.emit(fact, self.actor, **{self.builds: bonus})
        cost = self.settle(play, play[self.actor], AIM_COST * self.steps)
        return AimOutcome(cost=cost, next=whose_turn(play.everyone), bonus=bonus)

    def summary(self, play: Play, outcome: AimOutcome) -> Words:
        name, target = play[self.actor].name, play[self.target].name
        return self.fact.text(name=name, target=target, bonus=outcome.bonus)


@TEMPO.action(
    "aim",
    Text("Aim", "Прицеливание"),
    timing=Timing.OWN_TURN,
    example={
        "combatants": corridor(ip=12),
        "action": {"actor": "gunner", "target": "chris", "steps": 3},
    },
)
class Aim(Tracking):
    """Aim: +1 on the next shot for every 3 IP, up to +3. It cannot be done at a run or in a jump;
    compensate to stop.
    ru: +1 к следующему выстрелу за каждые 3 ИН, до +3. На бегу и в прыжке целиться нельзя."""

    rule, fact, builds = AIM, AIMED, "aim"


@TEMPO.action(
    "lead",
    Text("Lead", "Упреждение"),
    timing=Timing.OWN_TURN,
    example={
        "combatants": corridor(ip=12, lastTarget="chris"),
        "action": {"actor": "gunner", "target": "chris", "steps": 2},
    },
)
class Lead(Tracking):
    """Lead a fast target: every 3 IP cancel 1 point of the penalty on the next shot, up to 3. It
    cannot be done at a run or in a jump.
    ru: Каждые 3 ИН снимают 1 из штрафа за скорость цели на следующий выстрел, всего до 3."""

    rule, fact, builds = LEAD, LED, "lead"


_AT_A_RUN = Text(
    "{name} is running or jumping, and must compensate first.",
    "{name} бежит или прыгает: сначала нужна компенсация.",
)
_NO_MORE = Text("It goes no higher than {most:+}.", "Больше {most:+} получить нельзя.")
