"""The Ready maneuver: drawing, stowing, picking up, fixing, and any other small task."""

from functools import partial
from typing import Annotated, NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.errors import Code, Illegal, Invalid, Refusal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GivenBy, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag, Id, Name
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.handing_over import TAKEN, as_used_by, hand_over
from tableref.rulesets.gurps.basics.hands import occupy_hands
from tableref.rulesets.gurps.basics.skills import Ability, attribute, find_ability, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.weapons import find_weapon, item_of, set_readiness
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.suppression import MOST_FUSES
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.attacking import (
    Commitment,
    Maneuvering,
    commit,
    require_an_attack,
)
from tableref.rulesets.gurps.turns.claims import fits_what_is_picked_up
from tableref.rulesets.gurps.turns.clearing import FIXING, require_fixable, work_on
from tableref.rulesets.gurps.turns.drawing import require_room, take_in
from tableref.rulesets.gurps.turns.examples import HOLSTERED, alone
from tableref.rulesets.gurps.turns.hampered import (
    JOSTLED,
    Crowded,
    gets_it_done,
    require_a_free_hand,
)
from tableref.rulesets.gurps.turns.putting_out import PUTTING_OUT, Extinguishing
from tableref.rulesets.gurps.turns.relief import Relieving
from tableref.rulesets.gurps.turns.tasks import require_a_task_skill

READYING = GURPS.rule("gurps.ready", Text("Ready", "Подготовка"), "B382", verified=False)
PICKING_UP = GURPS.rule(
    "gurps.pick-up", Text("Picking something up", "Подъём с земли"), "B383", verified=False
)

HASTE = RollKind("ready", Text("Ready in haste", "Подготовка в спешке"), READYING, under=True)
READY_ROLLS = [HASTE, JOSTLED]

LIVE = Fact(
    "live-grenade-taken",
    Text(
        "{name} holds {weapon}, with its fuse burning.", "{name} держит горящую гранату: {weapon}."
    ),
)


@named(PICKING_UP)
def reaches_the_ground(posture: Posture) -> bool:
    return posture not in (Posture.STANDING, Posture.CROUCHING)


class HurriedRoll(NamedTuple):
    modifier: NamedModifier
    penalty: int
    takes_skill: bool
    """Whether a skill may replace DX."""


@named(READYING)
def hurried_rolls(commitment: Commitment) -> tuple[HurriedRoll, ...]:
    """The DX rolls that a Ready needs."""
    return ()


class Readying(Maneuvering, Crowded):
    """The fields that say on what terms a Ready is made."""


def make_ready(
    play: Play, id: str, given: Readying, weapon: Weapon | None, skill: Ability | None = None
) -> bool:
    """Spend a Ready on one's own weapon or on something else, and say whether it came off."""
    commitment = commit(play, id, given, Deed.READY)
    play.emit(AIM_LOST, id, aim=None)
    who = play[id]
    for modifier, penalty, skilled in hurried_rolls(play.book, commitment):
        ability = attribute(who, Attribute.DX)
        if skill and skilled:
            require_a_task_skill(who, skill, modifier.rule)
            ability = skill
        score = score_for(play, HASTE, who, ability, modifier.lines(play.book, who, penalty))
        if not success_roll(play, score, success_alone).succeeded:
            return False
    return gets_it_done(play, id, given, weapon)


@record
class ReadyOutcome(Outcome):
    """Whether a Ready came off."""

    done: bool
    """Whether it did. One that is made in haste or in close combat can fail. With `fix`, whether
    the weapon works again.
    ru: Выполнено | Удалось ли. Не удаться может подготовка в спешке или в бою вплотную. С `fix` —
    устранён ли отказ."""

    odds_over = ("done",)


@GURPS.action(
    "ready",
    READYING.title,
    timing=Timing.OWN_TURN,
    rolls=[*READY_ROLLS, FIXING, PUTTING_OUT.rolls],
    example=alone({"weapons": [HOLSTERED]}, weapon="pistol"),
)
class Ready(Action, Readying, Extinguishing, Relieving):
    """Draw, ready, pick up, put away or fix a weapon, shed a shield, or do some other task of a
    second.
    ru: Достать, подготовить, поднять, убрать или починить оружие, сбросить щит либо потратить
    секунду на другое дело."""

    actor: OwnCombatant[CombatantId]
    """Who does it.
    ru: Кто действует | Кто это делает."""
    weapon: Anyone[Id | None] = None
    """The id of the weapon. A dropped one is picked up, which takes a low posture.
    ru: Оружие | Id оружия. Упавшее подбирают, для чего нужно низкое положение."""
    owner: Anyone[CombatantId | None] = None
    """Who dropped it, if not the actor. It passes to the actor, with all its modes.
    ru: Владелец | Кто его уронил, если не сам действующий. Оно переходит к действующему со всеми
    режимами."""
    stow: Anyone[Flag] = False
    """Whether to put it away instead.
    ru: Убрать | Убрать оружие, а не достать."""
    drop: Anyone[Flag] = False
    """Whether to let it fall instead. That is how a strapped shield is shed.
    ru: Сбросить | Бросить его на землю. Так избавляются от пристёгнутого щита."""
    fix: Anyone[Flag] = False
    """Whether to work on its malfunction instead. A mechanical fault takes an hour, out of combat.
    ru: Устранить отказ | Устранять отказ оружия. На поломку уходит час, вне боя."""
    hand: Anyone[Hand | None] = None
    """The hand that takes it. Without it, the weapon's own `hand`.
    ru: Рука | Рука, которая берёт оружие. По умолчанию его `hand`."""
    task: Anyone[Name | None] = None
    """With no weapon, what is done, such as `open the door`.
    ru: Задача | Что делают, если не с оружием, например `открыть дверь`."""
    skill: Annotated[
        SkillOrLevel | None, Limit(fits_what_is_picked_up, given_by=GivenBy.MODIFIERS_IF_A_LEVEL)
    ] = None
    """What replaces DX in a task done on the move: a melee skill or technique for a shove, or
    Forced Entry for a door or obstacle. With a weapon of another's, the actor's skill with it.
    ru: Навык | Что заменяет DX в деле на ходу: рукопашный навык или техника для толчка,
    Выламывание (Forced Entry) для двери или препятствия. Для чужого оружия — навык владения им."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor)

    def resolve(self, play: Play) -> ReadyOutcome:
        spend = partial(make_ready, play, self.actor, self, None)
        if self.relieve:
            also = self.weapon or self.put_out
            return ReadyOutcome(done=self.get_relief(play, self.actor, spend, also=also))
        if self.extinguishes(weapon=self.weapon):
            return ReadyOutcome(done=self.fight_fire(play, self.actor, spend))
        who = play[self.actor]
        skill = find_ability(who, self.skill, "action.skill") if self.skill else None
        if self.weapon is None:
            if self.stow or self.drop or self.fix or self.owner or self.hand:
                raise Refusal(Code.MISSING_FIELD, _WHICH, field="action.weapon")
            require_a_free_hand(play, who)
            return ReadyOutcome(done=make_ready(play, who.id, self, None, skill))
        if self.stow + self.drop + self.fix > 1:
            raise Invalid(_ONE_THING, "action.fix" if self.fix else "action.drop", _ONE_OF_THREE)
        owner = play[self.owner or self.actor]
        weapon, own = find_weapon(owner, self.weapon), owner.id == who.id
        self._require_within_reach(play, weapon, own=own)
        if self.fix:
            require_fixable(play, weapon)
        taking = not (self.stow or self.drop or self.fix)
        gripped = weapon.but(hand=self.hand or weapon.hand)
        if taking:
            require_room(play, who, gripped)
        require_a_free_hand(play, who, gripped if taking or self.stow else None)
        if not make_ready(play, who.id, self, weapon if own else None):
            return ReadyOutcome(done=False)
        if self.fix:
            return ReadyOutcome(done=work_on(play, who.id, weapon))
        if taking:
            self._take(play, owner.id, weapon)
        else:
            set_readiness(
                play, who.id, weapon, Readiness.STOWED if self.stow else Readiness.DROPPED
            )
        return ReadyOutcome(done=True)

    def summary(self, play: Play, outcome: ReadyOutcome) -> Words:
        if self.put_out:
            return self.fire_summary(play, self.actor, done=outcome.done)
        who = play[self.actor]
        if not outcome.done and not self.fix:
            return _BOTCHED(name=who.name)
        if self.relieve:
            return self.relief_summary(play, self.actor)
        if self.weapon is None:
            return _DOES(name=who.name, task=self.task or READYING.title)
        weapon = find_weapon(who, self.weapon)
        if self.fix:
            ruined = weapon.readiness is Readiness.BROKEN
            text = _FIXES if outcome.done else _RUINS if ruined else _NOT_FIXED
        else:
            text = _STOWS if self.stow else _SHEDS if self.drop else _READIES
        return text(name=who.name, weapon=weapon.name)

    def _take(self, play: Play, owner: str, weapon: Weapon) -> None:
        if owner != self.actor:
            self._take_over(play, owner, weapon)
        take_in(play, self.actor, weapon, self.hand)
        set_readiness(play, self.actor, weapon, Readiness.READY)
        occupy_hands(play, self.actor, find_weapon(play[self.actor], weapon.id))
        fuses = list(play[owner].fuses)
        burning = [fuse for fuse in fuses if fuse.weapon == weapon.id]
        if burning and weapon.readiness is Readiness.DROPPED and weapon.thrown:
            fuses.remove(burning[-1])
            if owner != self.actor:
                play.emit(TAKEN(weapon=weapon.name), owner, fuses=tuple(fuses))
                fuses = list(play[self.actor].fuses)
            held = (*fuses, burning[-1].but(in_hand=True))[-MOST_FUSES:]
            play.emit(LIVE(weapon=weapon.name), self.actor, fuses=held)

    def _require_within_reach(self, play: Play, weapon: Weapon, *, own: bool) -> None:
        state = weapon.readiness
        if self.stow or self.drop or self.fix:
            why = None if own and weapon.in_hand else _NOT_IN_HAND
        elif state is Readiness.BROKEN:
            why = _BROKEN
        else:
            why = None if own or state is Readiness.DROPPED else _NOT_DROPPED
        if why:
            raise Illegal(READYING, why(weapon=weapon.name), "action.weapon")
        if state is Readiness.DROPPED:
            flung = play[self.actor].flung
            if own and flung and flung.weapon == item_of(weapon):
                too_far = _TOO_FAR(weapon=weapon.name, yards=flung.yards)
                raise Illegal(PICKING_UP, too_far, "action.weapon", "move")
            posture = play[self.actor].posture
            require_allowed(reaches_the_ground, play.book, posture, _TOO_HIGH, "action.weapon")

    def _take_over(self, play: Play, owner: str, weapon: Weapon) -> None:
        who, theirs = play[self.actor], filter(weapon.is_part_of, play[owner].weapons)
        modes = [as_used_by(play.book, who, mode, self.skill) for mode in theirs]
        hand_over(play, owner, who.id, weapon, modes, "action.weapon")


_WHICH = Text("Say which weapon.", "Укажите оружие.")
_ONE_THING = Text("A Ready does one thing.", "За одну Подготовку делается что-то одно.")
_ONE_OF_THREE = Text("one of stow, drop and fix", "одно из stow, drop и fix")
_NOT_IN_HAND = Text(
    '"{weapon}" is not in the actor\'s hands. Ready it first.',
    "Оружие «{weapon}» не в руках у действующего. Сначала возьмите его.",
)
_BROKEN = Text(
    '"{weapon}" is broken or used up. Choose another weapon.',
    "Оружие «{weapon}» сломано или израсходовано. Выберите другое.",
)
_NOT_DROPPED = Text(
    '"{weapon}" can be picked up only once its owner has dropped it.',
    "Оружие «{weapon}» можно подобрать, только когда владелец его уронит.",
)
_TOO_HIGH = Text(
    "Picking something up takes a lower posture. Kneel first, with `change-posture`.",
    "Чтобы поднять предмет, нужно опуститься ниже. Сначала встаньте на колено (`change-posture`).",
)
_TOO_FAR = Text(
    '"{weapon}" flew off, and there are {yards:yard|yards} still to go.',
    "До оружия «{weapon}» нужно пройти ещё {yards:ярд|ярда|ярдов}.",
)
_BOTCHED = Text("{name} spends the Ready, but it fails.", "{name} тратит Подготовку впустую.")
_SHEDS = Text("{name} sheds {weapon}.", "{name} сбрасывает: {weapon}.")
_FIXES = Text("{name} gets {weapon} working again.", "{name} устраняет отказ: {weapon}.")
_NOT_FIXED = Text(
    "{name} works on {weapon}, which still does not fire.",
    "{name} чинит оружие, но «{weapon}» пока не стреляет.",
)
_RUINS = Text("{name} ruins {weapon} for good.", "{name} окончательно ломает: {weapon}.")
_DOES = Text("{name} takes a second: {task}.", "{name} тратит секунду: {task}.")
_READIES = Text("{name} readies {weapon}.", "{name} готовит к бою: {weapon}.")
_STOWS = Text("{name} puts {weapon} away.", "{name} убирает: {weapon}.")
