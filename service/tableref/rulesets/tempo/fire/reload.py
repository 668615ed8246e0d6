"""Reloading, whole or step by step."""

from typing import Annotated

from tableref.core.action import Timing
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.model import Id, Whole
from tableref.core.record import OfActor, record
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.exposure import lose_aim
from tableref.rulesets.tempo.fire.examples import corridor
from tableref.rulesets.tempo.fire.firing import RECOIL_BUILDS
from tableref.rulesets.tempo.fire.guns import (
    AMMUNITION,
    RELOADING,
    cannot_fire,
    change_gun,
    find_gun,
    guns_of,
)
from tableref.rulesets.tempo.gear import ReloadStep, Weapon
from tableref.rulesets.tempo.initiative import Turn, TurnOutcome, whose_turn
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.settings import Rating
from tableref.rulesets.tempo.state import Combatant, Deed
from tableref.rulesets.tempo.zones import path_of

BY_STEPS = TEMPO.assumed(
    "tempo.reload-by-steps",
    Text(
        "The steps of a reload may be taken separately",
        "Шаги перезарядки можно выполнять по отдельности",
    ),
)
EJECTED_LOST = TEMPO.assumed(
    "tempo.ejected-rounds",
    Text("Rounds left in the old load go with it", "Остаток старого заряда выбрасывается"),
)

RELOAD_FACTS = {
    ReloadStep.EJECT: Fact(
        "ejected",
        Text("{name} ejects the old load ({gun}).", "{name} выбрасывает старый заряд ({gun})."),
    ),
    ReloadStep.LOAD: Fact(
        "loaded", Text("{name} puts in a new load ({gun}).", "{name} ставит новый заряд ({gun}).")
    ),
    ReloadStep.MAKE_READY: Fact(
        "made-ready",
        Text("{name} makes {gun} ready to fire.", "{name} приводит оружие в готовность ({gun})."),
    ),
}
STEADIED = Fact(
    "recoil-cleared", Text("{name} sheds the dispersion.", "{name}: рассеяние сброшено.")
)


@record
class ReloadOutcome(TurnOutcome):
    """How far a reload came."""

    weapon: str
    """The id of the gun."""
    steps: list[ReloadStep]
    """The steps that were taken."""
    ready: bool
    """Whether the reload is finished.
    ru: Готово | Закончена ли перезарядка."""
    loaded: OfActor[int | None]
    """The rounds now in the gun, if they are counted."""

    odds_over = ("cost", "ready")


@TEMPO.action(
    "reload",
    Text("Reload", "Перезарядка"),
    timing=Timing.OWN_TURN,
    example={
        "combatants": corridor({"loaded": 0, "spare": 60}, ip=15, recoil=6),
        "action": {"actor": "gunner"},
    },
)
class Reload(Turn):
    """Reload a gun: eject, load and make ready, at 3 IP or more for each step. It clears
    dispersion, and loses the aim.
    ru: Перезарядка по шагам, от 3 ИН за каждый. Сбрасывает рассеяние и прицеливание."""

    deed = Deed.RELOAD

    weapon: Anyone[Id | None] = None
    """The id of the gun. Without it, the actor's first that needs it most.
    ru: Оружие | Id оружия. По умолчанию первое из тех, которым это нужнее всего."""
    steps: Anyone[Annotated[int, Whole(1, len(ReloadStep))] | None] = None
    """How many steps to take now. Without it, all that are left.
    ru: Шаги | Сколько шагов сделать сейчас. По умолчанию все оставшиеся."""
    fetch_cost: Anyone[Rating] = 0
    """Further IP on the step of loading, for ammunition that is not at hand.
    ru: Достать боеприпас | Дополнительные ИН на установку заряда, если патроны не под рукой."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        super().require(play, actor)
        refusals = [_cannot_reload(gun) for gun in guns_of(actor)]
        if all(refusals) and refusals[0]:
            raise refusals[0]

    def resolve(self, play: Play) -> ReloadOutcome:
        fighter = play[self.actor]
        gun = self._gun(play, fighter)
        order = list(ReloadStep)
        left = order[order.index(gun.next_reload_step or ReloadStep.EJECT) :]
        steps = left[: self.steps]
        if len(steps) < len(order):
            cite(play, BY_STEPS)
        cost = 0
        for step, following in zip(steps, [*left[1:], None], strict=False):
            if step is ReloadStep.EJECT and gun.rounds:
                cite(play, EJECTED_LOST)
            cost += getattr(gun, f"{step.lower()}_cost")
            cost += self.fetch_cost if step is ReloadStep.LOAD else 0
            gun = _after(gun, step).but(next_reload_step=following)
            change_gun(play, RELOAD_FACTS[step](gun=gun.title), self.actor, gun)
        play.note(RELOADING, _TAKES, steps=len(steps), cost=cost)
        if fighter.recoil:
            cite(play, RECOIL_BUILDS)
            play.emit(STEADIED, self.actor, recoil=0)
        lose_aim(play, self.actor)
        return ReloadOutcome(
            cost=self.settle(play, fighter, cost, gun.limbs),
            next=whose_turn(play.everyone),
            weapon=gun.id,
            steps=steps,
            ready=gun.next_reload_step is None,
            loaded=gun.rounds,
        )

    def summary(self, play: Play, outcome: ReloadOutcome) -> Words:
        fighter = play[self.actor]
        gun = find_gun(fighter, outcome.weapon, [])
        text = _RELOADS if outcome.ready else RELOAD_FACTS[outcome.steps[-1]].text
        return text(name=fighter.name, gun=gun.title)

    def _gun(self, play: Play, fighter: Combatant) -> Weapon:
        wanting = [gun for gun in guns_of(fighter) if not _cannot_reload(gun)]
        wanting.sort(key=lambda gun: (not gun.next_reload_step, not cannot_fire(gun)))
        gun = find_gun(fighter, self.weapon, wanting)
        if refusal := _cannot_reload(gun):
            raise refusal
        if gun.capacity is None and gun.loaded is not None:
            field = f"{path_of(play, fighter)}.weapons[{fighter.weapons.index(gun)}].capacity"
            raise Refusal(Code.MISSING_FIELD, _HOW_MANY, field=field, accepted=_A_FULL_LOAD)
        return gun


def _cannot_reload(gun: Weapon) -> Illegal | None:
    if gun.next_reload_step is ReloadStep.MAKE_READY:
        return None
    if gun.capacity and gun.rounds == gun.capacity and not gun.next_reload_step:
        return Illegal(RELOADING, _FULL(gun=gun.title), "action.weapon", _A_FIRED_GUN)
    if gun.spare == 0:
        return Illegal(AMMUNITION, _NO_SPARE(gun=gun.title), "action.weapon", _WITH_SPARES)
    return None


def _after(gun: Weapon, step: ReloadStep) -> Weapon:
    if gun.capacity is None or step is ReloadStep.MAKE_READY:
        return gun
    if step is ReloadStep.EJECT:
        return gun.but(loaded=0)
    if gun.spare is None:
        return gun.but(loaded=gun.capacity)
    rounds = min(gun.capacity, gun.spare)
    return gun.but(loaded=rounds, spare=gun.spare - rounds)


_FULL = Text("{gun} is fully loaded.", "Оружие «{gun}» полностью заряжено.")
_NO_SPARE = Text(
    "There are no spare rounds for {gun}.", "Для оружия «{gun}» нет запасных патронов."
)
_HOW_MANY = Text(
    "To reload a gun whose rounds are counted, give its capacity.",
    "Чтобы перезарядить оружие со счётом патронов, укажите его ёмкость.",
)
_A_FULL_LOAD = Text("the rounds in a full load", "число патронов в полном заряде")
_TAKES = Text(
    "Reloading takes {cost} IP for {steps:step|steps}.",
    "Перезарядка: {cost} ИН за {steps:шаг|шага|шагов}.",
).in_plain_sight("cost", "steps")
_RELOADS = Text("{name} reloads {gun}.", "{name} перезаряжает оружие ({gun}).")
_A_FIRED_GUN = Text("a gun that is short of rounds", "оружие, заряженное не полностью")
_WITH_SPARES = Text("a gun with spare rounds", "оружие, к которому есть запасные патроны")
