"""Maneuvers that roll nothing: Aim, Evaluate, and declaring any other."""

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Id
from tableref.core.record import OfActor, Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import (
    require_able,
    require_another,
    require_conscious,
)
from tableref.rulesets.gurps.basics.hands import occupy_hands
from tableref.rulesets.gurps.basics.limbs import grip
from tableref.rulesets.gurps.basics.weapons import choose_weapon
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.fatigue import (
    SPENDING_FP,
    SpendingFp,
    require_fp,
    spend_on_a_power,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MOST_AIM, Aim, Evaluation
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.choosing import choose, is_bound, require_a_choice, take
from tableref.rulesets.gurps.turns.entangled import require_unentangled
from tableref.rulesets.gurps.turns.examples import PISTOL, alone, duel
from tableref.rulesets.gurps.turns.maneuvers import (
    MANEUVERS,
    TERMS,
    WAIT,
    attacks_left,
    maneuver_in_hand,
)
from tableref.rulesets.gurps.turns.move_allowance import move_of, step_of
from tableref.rulesets.gurps.turns.moving import movement_left
from tableref.rulesets.gurps.turns.switching import SWITCH_ROLLS, switching

AIMING = GURPS.rule("gurps.aim", Text("Aim", "Прицеливание"), "B364", verified=False)
EVALUATE = GURPS.rule("gurps.evaluate", Text("Evaluate", "Оценка"), "B364")

AIMED = Fact("aimed", Text("{name} takes aim.", "{name} целится."))
EVALUATED = Fact("evaluated", Text("{name} sizes up a foe.", "{name} оценивает противника."))
CONCENTRATED = Fact("concentrated", Text("{name} concentrates.", "{name} сосредоточивается."))

MOST_EVALUATE = 3


@record
class ManeuverOutcome(Outcome):
    """What a maneuver leaves the actor."""

    maneuver: Maneuver
    """The maneuver.
    ru: Манёвр | Выбранный манёвр."""
    attacks_left: Public[int]
    """The attacks, or Readies, left in it."""
    movement_left: OfActor[float]
    """The movement points left or, where it allows only steps, the yards."""
    move: OfActor[int]
    """The actor's Move, after encumbrance and low HP or FP."""

    odds_over = ("maneuver",)


@GURPS.action(
    "choose-maneuver",
    MANEUVERS.title,
    timing=Timing.OWN_TURN,
    rolls=[SWITCH_ROLLS, AFTERMATH_ROLLS],
    example=alone(maneuver="ALL_OUT_DEFENSE_DODGE"),
)
class ChooseManeuver(Action, SpendingFp):
    """Choose the turn's maneuver. That is all there is to Do Nothing, All-Out Defense and
    Concentrate. Any other is then carried out by its own actions, which can also choose it.
    ru: Выбор манёвра на ход. Бездействию, Тотальной защите и Концентрации больше ничего не нужно;
    прочие выполняются своими действиями."""

    actor: OwnCombatant[CombatantId]
    """Whose turn it is.
    ru: Кто действует | Чей ход."""
    maneuver: Anyone[Maneuver]
    """The maneuver. A Wait is the action `wait`.
    ru: Манёвр | Выбранный манёвр. Для ожидания есть действие `wait`."""
    switch: Anyone[Id | None] = None
    """The id of a trait to turn on or off: `insubstantiality` or `invisibility` with Ready, or
    `berserk` with Concentrate. A berserker gives it with the maneuver to take if they calm down.
    ru: Переключить черту | Id черты, которую нужно включить или выключить: `insubstantiality` или
    `invisibility` при Подготовке либо `berserk` при Концентрации. Берсерк указывает манёвр, который
    выполнит, если успокоится."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_conscious(actor)
        require_a_choice(play, actor, Maneuver.DO_NOTHING, Maneuver.CONCENTRATE)

    def resolve(self, play: Play) -> ManeuverOutcome:
        if self.maneuver is not Maneuver.DO_NOTHING:
            require_able(play[self.actor])
        if self.maneuver is Maneuver.WAIT:
            raise Illegal(WAIT, _HOLD_WHAT, "action.maneuver")
        with switching(play, self.actor, self.switch, self.maneuver):
            require_unentangled(play, play[self.actor], self.maneuver)
            if self.maneuver is Maneuver.CONCENTRATE:
                self._concentrate(play)
            else:
                choose(play, self.actor, self.maneuver, self.maneuver, lambda who, current: False)
        if self.spend_fp:
            require_fp(play[self.actor], SPENDING_FP, "action.spendFp")
            spend_on_a_power(play, self.actor, self.spend_fp)
        who = play[self.actor]
        return ManeuverOutcome(
            maneuver=self.maneuver,
            attacks_left=attacks_left(who),
            movement_left=movement_left(who, self.maneuver),
            move=move_of(who),
        )

    def left_as_it_was(self, play: Play) -> dict[str, object]:
        return {"move": move_of(play[self.actor])}

    def _concentrate(self, play: Play) -> None:
        """In a turn order, a caster who spends it on nothing else can still `cast` with it."""
        who, more = play[self.actor], 1
        is_free = not (who.turn.done or self.switch or self.spend_fp)
        if who.spells and is_free and is_bound(play, who):
            more = int(maneuver_in_hand(who) is None)
            choose(play, who.id, self.maneuver, self.maneuver, lambda who, current: False)
        else:
            take(play, who.id, self.maneuver)
        seconds = max(1, min(MOST_AIM, play[who.id].concentration + more))
        play.emit(CONCENTRATED, who.id, concentration=seconds)

    def summary(self, play: Play, outcome: ManeuverOutcome) -> Words:
        return _TAKES(name=play[self.actor].name, maneuver=TERMS[self.maneuver].label)


@record
class PreparationOutcome(Outcome):
    """How long an attack has been prepared."""

    seconds: Public[int]
    """The turns in a row that count toward it.
    ru: Секунды | Сколько ходов подряд засчитано."""

    odds_over = ("seconds",)


@GURPS.action("aim", AIMING.title, timing=Timing.OWN_TURN, example=duel({"weapons": [PISTOL]}))
class TakeAim(Action):
    """Aim a ready ranged weapon for a turn. Turns in a row at one target add up.
    ru: Ход прицеливания из готового оружия. Ходы подряд по одной цели складываются."""

    actor: OwnCombatant[CombatantId]
    """Who aims.
    ru: Кто действует | Кто целится."""
    target: Anyone[CombatantId]
    """Who is aimed at.
    ru: Цель | В кого целятся."""
    weapon: Anyone[Id | None] = None
    """The id of the weapon. It may be left out if only one ranged weapon is ready.
    ru: Оружие | Id оружия. Можно опустить, если наготове только одно дистанционное."""
    braced: Anyone[Flag] = False
    """Whether it is braced. A two-handed weapon then allows no step.
    ru: С упора | Оружие на упоре. С двуручным тогда нельзя сделать шаг."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        require_unentangled(play, actor, Maneuver.AIM)
        require_a_choice(play, actor, Maneuver.AIM)

    def resolve(self, play: Play) -> PreparationOutcome:
        require_another(self.actor, self.target)
        weapon = choose_weapon(play[self.actor], self.weapon, lambda w: not w.reach and not w.db)
        take(play, self.actor, Maneuver.AIM)
        occupy_hands(play, self.actor, weapon)
        who = play[self.actor]
        turn, aim = who.turn, who.aim
        if self.braced and len(grip(weapon)) > 1:
            if turn.moved:
                raise Illegal(AIMING, _NO_STEP, "action.braced")
            turn = turn.but(moved=float(step_of(who)))
        same = aim and aim.target == self.target and aim.weapon in (None, weapon.id)
        seconds = min(MOST_AIM, aim.seconds + 1) if aim and same else 1
        aim = Aim(target=self.target, seconds=seconds, weapon=weapon.id, braced=self.braced)
        play.emit(AIMED, who.id, aim=aim, turn=turn)
        return PreparationOutcome(seconds=seconds)

    def summary(self, play: Play, outcome: PreparationOutcome) -> Words:
        target = play[self.target].name
        return _AIMS(name=play[self.actor].name, target=target, seconds=outcome.seconds)


@GURPS.action("evaluate", EVALUATE.title, timing=Timing.OWN_TURN, example=duel())
class Evaluate(Action):
    """Size up a foe, for +1 to the next turn's melee attacks and feints on them. Turns in a row
    add up to +3.
    ru: Изучение противника: +1 к атакам в ближнем бою и финтам в следующий ход. Ходы подряд дают до
    +3."""

    actor: OwnCombatant[CombatantId]
    """Who evaluates.
    ru: Кто действует | Кто оценивает."""
    target: Anyone[CombatantId]
    """The foe.
    ru: Цель | Противник."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        require_a_choice(play, actor, Maneuver.EVALUATE)

    def resolve(self, play: Play) -> PreparationOutcome:
        require_another(self.actor, self.target)
        take(play, self.actor, Maneuver.EVALUATE)
        before = play[self.actor].evaluation
        so_far = before.bonus if before and before.target == self.target else 0
        bonus = min(MOST_EVALUATE, so_far + 1)
        play.emit(EVALUATED, self.actor, evaluation=Evaluation(target=self.target, bonus=bonus))
        return PreparationOutcome(seconds=bonus)

    def summary(self, play: Play, outcome: PreparationOutcome) -> Words:
        target = play[self.target].name
        return _EVALUATES(name=play[self.actor].name, target=target, bonus=outcome.seconds)


_HOLD_WHAT = Text("To Wait, use the action `wait`.", "Для ожидания есть действие `wait`.")
_TAKES = Text("{name} takes {maneuver}.", "{name} выбирает манёвр «{maneuver}».")
_NO_STEP = Text(
    "A braced two-handed weapon allows no step.", "С двуручным оружием на упоре шаг невозможен."
)
_AIMS = Text(
    "{name} has aimed at {target} for {seconds:second|seconds}.",
    "{name} целится {seconds:секунду|секунды|секунд} (цель: {target}).",
).in_plain_sight("seconds")
_EVALUATES = Text(
    "{name} sizes up {target}, for {bonus:+}.", "{name} оценивает противника ({target}): {bonus:+}."
).in_plain_sight("bonus")
