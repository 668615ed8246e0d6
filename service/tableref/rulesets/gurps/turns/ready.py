"""The Ready maneuver: drawing, stowing, picking up, reloading, and any other small task."""

from typing import Annotated, NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Illegal, Invalid, Refusal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag, Id, Name, Whole
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, Public, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.skills import Ability, attribute, find_ability, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.weapons import find_weapon, item_of, set_readiness
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.stance import Posture, Reloading
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.attacking import (
    Commitment,
    Maneuvering,
    commit,
    require_an_attack,
)
from tableref.rulesets.gurps.turns.drawing import require_room, take_in
from tableref.rulesets.gurps.turns.examples import HOLSTERED, PISTOL, alone

READYING = GURPS.rule("gurps.ready", Text("Ready", "Подготовка"), "B382", verified=False)
PICKING_UP = GURPS.rule(
    "gurps.pick-up", Text("Picking something up", "Подъём с земли"), "B383", verified=False
)
RELOADING = GURPS.rule("gurps.reload", Text("Reloading", "Перезарядка"), "B373", verified=False)

HASTE = RollKind("ready", Text("Ready in haste", "Подготовка в спешке"), READYING, under=True)

TAKEN = Fact("weapon-taken", Text("{name}'s {weapon} is taken.", "{name} теряет: {weapon}."))
GAINED = Fact("weapon-gained", Text("{name} takes {weapon}.", "{name} подбирает: {weapon}."))
LOADING = Fact("reloading", Text("{name} reloads {weapon}.", "{name} перезаряжает: {weapon}."))

MOST_WEAPONS = 200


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


def _make_ready(play: Play, id: str, given: Maneuvering, skill: Ability | None = None) -> bool:
    """Spend a Ready, and say whether it came off."""
    commitment = commit(play, id, given, Deed.READY)
    play.emit(AIM_LOST, id, aim=None)
    who = play[id]
    for modifier, penalty, skilled in hurried_rolls(play.book, commitment):
        ability = skill if skill and skilled else attribute(who, Attribute.DX)
        score = score_for(play, HASTE, who, ability, modifier.lines(play.book, who, penalty))
        if not success_roll(play, score, success_alone).succeeded:
            return False
    return True


@record
class ReadyOutcome(Outcome):
    """Whether a Ready came off."""

    done: bool
    """Whether it did. Only one that is made in haste can fail.
    ru: Выполнено | Удалось ли. Не удаться может только подготовка в спешке."""

    odds_over = ("done",)


@GURPS.action(
    "ready",
    READYING.title,
    timing=Timing.OWN_TURN,
    rolls=[HASTE],
    example=alone({"weapons": [HOLSTERED]}, weapon="pistol"),
)
class Ready(Action, Maneuvering):
    """Draw, ready, pick up or put away a weapon or shield, or do some other task of a second.
    ru: Достать, подготовить, поднять или убрать оружие или щит либо потратить секунду на другое
    дело."""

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
    hand: Anyone[Hand | None] = None
    """The hand that takes it. Without it, the weapon's own `hand`.
    ru: Кисть | Рука, которая берёт оружие. По умолчанию его `hand`."""
    task: Anyone[Name | None] = None
    """With no weapon, what is done, such as `open the door`.
    ru: Задача | Что делают, если не с оружием, например `открыть дверь`."""
    skill: GmLevel[SkillOrLevel | None] = None
    """What replaces DX in a task done on the move: a melee skill or technique for a shove, or
    Forced Entry for a door or obstacle. With a weapon of another's, the actor's skill with it.
    ru: Навык | Что заменяет DX в деле на ходу: рукопашный навык или техника для толчка, Взлом для
    двери или преграды. Для чужого оружия — навык действующего с ним."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor)

    def resolve(self, play: Play) -> ReadyOutcome:
        who = play[self.actor]
        skill = find_ability(who, self.skill, "action.skill") if self.skill else None
        if self.weapon is None:
            if self.stow or self.owner or self.hand:
                raise Refusal(Code.MISSING_FIELD, _WHICH, field="action.weapon")
            return ReadyOutcome(done=_make_ready(play, who.id, self, skill))
        owner = play[self.owner or self.actor]
        weapon = find_weapon(owner, self.weapon)
        self._require_within_reach(play, weapon, own=owner.id == who.id)
        if not self.stow:
            require_room(play, who, weapon.but(hand=self.hand or weapon.hand))
        if not _make_ready(play, who.id, self):
            return ReadyOutcome(done=False)
        if owner.id != who.id:
            self._take_over(play, owner.id, weapon)
        if not self.stow:
            take_in(play, who.id, weapon, self.hand)
        set_readiness(play, who.id, weapon, Readiness.STOWED if self.stow else Readiness.READY)
        return ReadyOutcome(done=True)

    def summary(self, play: Play, outcome: ReadyOutcome) -> Words:
        who = play[self.actor]
        if not outcome.done:
            return _BOTCHED(name=who.name)
        if self.weapon is None:
            return _DOES(name=who.name, task=self.task or READYING.title)
        weapon = find_weapon(who, self.weapon)
        return (_STOWS if self.stow else _READIES)(name=who.name, weapon=weapon.name)

    def _require_within_reach(self, play: Play, weapon: Weapon, *, own: bool) -> None:
        state = weapon.readiness
        if self.stow:
            possible = own and weapon.in_hand
        elif own:
            possible = state is not Readiness.BROKEN
        else:
            possible = state is Readiness.DROPPED
        if not possible:
            raise Illegal(READYING, _CANNOT(weapon=weapon.name), "action.weapon")
        if state is Readiness.DROPPED:
            flung = play[self.actor].flung
            if own and flung and flung.weapon == item_of(weapon):
                why = _TOO_FAR(weapon=weapon.name, yards=flung.yards)
                raise Illegal(PICKING_UP, why, "action.weapon", "move")
            posture = play[self.actor].posture
            require_allowed(reaches_the_ground, play.book, posture, _TOO_HIGH, "action.weapon")

    def _take_over(self, play: Play, owner: str, weapon: Weapon) -> None:
        who, theirs = play[self.actor], play[owner].weapons
        # The owner's skill does not come with the weapon.
        modes = [mode.but(skill=self.skill) for mode in theirs if mode.is_part_of(weapon)]
        names = {name for held in who.weapons for name in (held.id, item_of(held))}
        clash = names & {name for mode in modes for name in (mode.id, item_of(mode))}
        if clash or len(who.weapons) + len(modes) > MOST_WEAPONS:
            raise Invalid(_NO_ROOM(name=who.name), "action.weapon")
        left = tuple(mode for mode in theirs if not mode.is_part_of(weapon))
        play.emit(TAKEN(weapon=weapon.name), owner, weapons=left)
        play.emit(GAINED(weapon=weapon.name), who.id, weapons=(*who.weapons, *modes))


@record
class ReloadOutcome(Outcome):
    """How far a reload has come."""

    done: bool
    """Whether rounds went in.
    ru: Выполнено | Вложены ли заряды."""
    seconds_left: Public[int]
    """The Ready maneuvers still needed before they do."""
    loaded: int
    """The rounds in the weapon now."""

    odds_over = ("done",)


@GURPS.action(
    "reload",
    RELOADING.title,
    timing=Timing.OWN_TURN,
    rolls=[HASTE],
    example=alone({"weapons": [{**PISTOL, "loaded": 0}]}, weapon="pistol"),
)
class Reload(Action, Maneuvering):
    """Spend one Ready on reloading. The rounds go in when the weapon's reload time has been
    spent: one round if that time is for each, and otherwise all.
    ru: Одна Подготовка на перезарядку. Патроны появятся в оружии, когда пройдёт всё время
    перезарядки."""

    actor: OwnCombatant[CombatantId]
    """Who reloads.
    ru: Кто действует | Кто перезаряжает."""
    weapon: Anyone[Id]
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    seconds: Anyone[Annotated[int, Whole(1, 9999)] | None] = None
    """The reload time, in place of that in the weapon's `shots`.
    ru: Секунды | Время перезарядки вместо указанного в `shots` оружия."""
    rounds: Anyone[Annotated[int, Whole(1, 10_000)] | None] = None
    """The most rounds that go in, if there are too few for a full load.
    ru: Заряды | Сколько зарядов можно вложить, если на полный боезапас не хватает."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor)
        if not any(map(_has_room, actor.weapons)):
            raise Illegal(RELOADING, _NOT_LOADABLE, "action.weapon")

    def resolve(self, play: Play) -> ReloadOutcome:
        weapon = find_weapon(play[self.actor], self.weapon)
        shots, loaded = weapon.shots, weapon.loaded or 0
        if shots is None or not _has_room(weapon):
            raise Illegal(RELOADING, _NOT_LOADABLE, "action.weapon")
        needed = self.seconds or shots.reload
        if needed is None:
            raise Refusal(Code.MISSING_FIELD, _HOW_LONG(weapon=weapon.name), field="action.seconds")
        begun = play[self.actor].reloading
        spent = begun.seconds if begun and begun.weapon == weapon.id else 0
        fact = LOADING(weapon=weapon.name)
        if not _make_ready(play, self.actor, self):
            return ReloadOutcome(done=False, seconds_left=max(1, needed - spent), loaded=loaded)
        if spent + 1 < needed:
            play.emit(fact, self.actor, reloading=Reloading(weapon=weapon.id, seconds=spent + 1))
            return ReloadOutcome(done=False, seconds_left=needed - spent - 1, loaded=loaded)
        # A round stays in the chamber while the magazine is changed.
        full = loaded + 1 if shots.each_round else shots.capacity + min(loaded, shots.chamber)
        loaded = min(full, loaded + (self.rounds or full))
        weapons = tuple(
            mode.but(loaded=min(loaded, mode.shots.full))
            if mode.shots and mode.is_part_of(weapon)
            else mode
            for mode in play[self.actor].weapons
        )
        play.emit(fact, self.actor, weapons=weapons, reloading=None)
        return ReloadOutcome(done=True, seconds_left=0, loaded=loaded)

    def summary(self, play: Play, outcome: ReloadOutcome) -> Words:
        who = play[self.actor]
        text = _LOADED if outcome.done else _STILL_LOADING
        weapon = find_weapon(who, self.weapon).name
        return text(name=who.name, weapon=weapon, left=outcome.seconds_left)


def _has_room(weapon: Weapon) -> bool:
    shots = weapon.shots
    return bool(shots and not shots.thrown and weapon.in_hand and (weapon.loaded or 0) < shots.full)


_WHICH = Text("Say which weapon.", "Укажите оружие.")
_CANNOT = Text('That cannot be done with "{weapon}" now.', "С «{weapon}» сейчас так нельзя.")
_TOO_HIGH = Text(
    "Picking something up takes a lower posture.", "Чтобы поднять предмет, нужно опуститься ниже."
)
_TOO_FAR = Text(
    '"{weapon}" flew off, and there are {yards:yard|yards} still to go.',
    "До «{weapon}» нужно пройти ещё {yards:ярд|ярда|ярдов}.",
)
_NO_ROOM = Text(
    "{name} has a weapon of that id already, or too many.",
    "{name}: оружие с таким id уже есть, либо его слишком много.",
)
_BOTCHED = Text("{name} is too hasty, and the Ready fails.", "{name} в спешке не справляется.")
_DOES = Text("{name} takes a second: {task}.", "{name} тратит секунду: {task}.")
_READIES = Text("{name} readies {weapon}.", "{name} готовит к бою: {weapon}.")
_STOWS = Text("{name} puts {weapon} away.", "{name} убирает: {weapon}.")
_NOT_LOADABLE = Text(
    "Only a weapon that is in hand and not full can be reloaded.",
    "Перезарядить можно лишь оружие, которое в руках и заряжено не полностью.",
)
_HOW_LONG = Text('"{weapon}" has no reload time.', "У «{weapon}» не указано время перезарядки.")
_LOADED = Text("{name} has reloaded {weapon}.", "{name} заканчивает перезарядку: {weapon}.")
_STILL_LOADING = Text(
    "{name} reloads {weapon}, with {left:second|seconds} to go.",
    "{name} перезаряжает: {weapon}; ещё {left:секунда|секунды|секунд}.",
)
