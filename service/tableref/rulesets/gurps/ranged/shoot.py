"""Firing or throwing a weapon at one target."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Id, Whole
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.ranged.attack import RANGED_QUESTIONS, RANGED_ROLLS, take_shot
from tableref.rulesets.gurps.ranged.declaring import Firing, declare
from tableref.rulesets.gurps.ranged.examples import knife_throw, rifle_shot
from tableref.rulesets.gurps.ranged.legal_shot import weapon_to_fire, weapon_to_throw
from tableref.rulesets.gurps.ranged.outcome import ShootOutcome, told, was_a_spell
from tableref.rulesets.gurps.ranged.quick_shooting import (
    DRAW_BOW,
    QUICK_SHOOTING,
    as_if_drawn,
    draw_and_loose,
)
from tableref.rulesets.gurps.ranged.shot import Circumstances
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.turns.attacking import require_an_attack


@GURPS.action(
    "shoot",
    Text("Shoot", "Выстрел"),
    timing=Timing.OWN_TURN,
    rolls=[DRAW_BOW, *RANGED_ROLLS],
    questions=RANGED_QUESTIONS,
    example=rifle_shot(
        {"hp": 12, "armor": [{"dr": 12, "locations": ["TORSO"]}]}, shots=10, aimSeconds=1
    ),
)
class Shoot(Action, Circumstances, Firing):
    """Fire one shot or a burst: the attack roll, the target's dodge, and each hit's location,
    damage and effects. A weapon with an `area` also strikes those in `nearTarget`, whose distances
    are from the shooter for a cone, and from the target for a circle.
    ru: Выстрел или очередь: бросок атаки, уклонение цели, а для каждого попадания — зона,
    повреждения и последствия. Оружие с `area` задевает и тех, кто в `nearTarget`: для конуса их
    расстояния считают от стрелка, для круга — от цели."""

    actor: OwnCombatant[CombatantId]
    """Who shoots.
    ru: Кто действует | Кто стреляет."""
    target: Anyone[CombatantId]
    """Who is shot at.
    ru: Цель | В кого стреляют."""
    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of the weapon. It may be left out if only one ranged weapon is ready. A Missile
    spell that is held comes first, and can be named by its id.
    ru: Оружие | Id оружия. Можно опустить, если наготове только одно дистанционное. Удерживаемое
    метательное заклинание идёт первым, и его можно указать по id."""
    shots: Anyone[Annotated[int, Whole(1, MOST_SHOTS)]] = 1
    """How many rounds to fire.
    ru: Выстрелы | Сколько выстрелов сделать."""
    quick_shooting: Anyone[Flag] = False
    """Whether to draw a bow and shoot at once, with an arrow that is already in hand. It takes a
    roll at Bow-6, and the shot is at -6 too.
    ru: Скоростная стрельба | Натянуть лук и сразу выстрелить, когда стрела уже в руке. Нужен бросок
    Лука с −6, и сам выстрел тоже с −6."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.RANGED)

    def resolve(self, play: Play) -> ShootOutcome:
        weapon = weapon_to_fire(play[self.actor], self.weapon)
        if not self.quick_shooting:
            shot = declare(play, self.actor, self, self.target, weapon, self, self.shots)
            return take_shot(play, shot)
        if self.aim_seconds:
            raise Illegal(QUICK_SHOOTING, _NO_TIME_TO_AIM, "action.aimSeconds", "0")
        bow, unaimed = as_if_drawn(play, play[self.actor], weapon), self.but(aim_seconds=0)
        shot = declare(play, self.actor, self, self.target, bow, unaimed, self.shots)
        return draw_and_loose(play, shot)

    def summary(self, play: Play, outcome: ShootOutcome) -> Words:
        named = [w for w in play[self.actor].weapons if self.weapon in (None, w.id)]
        thrown = all(w.thrown for w in named if not w.reach and not w.db)
        area = all(w.area for w in named if not w.reach and not w.db)
        return told(
            play,
            self.actor,
            outcome,
            thrown=thrown,
            area=area,
            spell=was_a_spell(play, self.actor, self.weapon),
        )


@GURPS.action(
    "throw",
    Text("Throw", "Метание"),
    timing=Timing.OWN_TURN,
    rolls=RANGED_ROLLS,
    questions=RANGED_QUESTIONS,
    example=knife_throw(),
)
class Throw(Action, Circumstances, Firing):
    """Throw a weapon at someone, who may dodge, block or parry it. It leaves the hand. A grenade
    does no harm until `explode` or `stun-grenade` sets it off.
    ru: Метание оружия в цель, которая может уклониться, блокировать или парировать. Гранату затем
    взрывает `explode` или `stun-grenade`."""

    actor: OwnCombatant[CombatantId]
    """Who throws.
    ru: Кто действует | Кто метает."""
    target: Anyone[CombatantId]
    """Who it is thrown at.
    ru: Цель | В кого метают."""
    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of the weapon. It may be left out if only one that can be thrown is ready.
    ru: Оружие | Id оружия. Можно опустить, если наготове только одно метательное."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.RANGED)

    def resolve(self, play: Play) -> ShootOutcome:
        weapon = weapon_to_throw(play[self.actor], self.weapon)
        shot = declare(play, self.actor, self, self.target, weapon, self, thrown=True)
        return take_shot(play, shot)

    def summary(self, play: Play, outcome: ShootOutcome) -> Words:
        area = any(w.area for w in play[self.actor].weapons if w.id == self.weapon)
        return told(
            play,
            self.actor,
            outcome,
            thrown=True,
            area=area,
            spell=was_a_spell(play, self.actor, self.weapon),
        )


_NO_TIME_TO_AIM = Text(
    "A bow that is not yet drawn cannot have been aimed.", "Из ненатянутого лука нельзя целиться."
)
