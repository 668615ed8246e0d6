"""Reloading, a Ready at a time."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Id, Whole
from tableref.core.record import OfActor, Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.weapons import find_weapon
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Reloading
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.claims import reload_time
from tableref.rulesets.gurps.turns.examples import PISTOL, alone
from tableref.rulesets.gurps.turns.hampered import require_a_free_hand
from tableref.rulesets.gurps.turns.ready import READY_ROLLS, Readying, make_ready
from tableref.rulesets.gurps.turns.spare import require_spare, use_spare

RELOADING = GURPS.rule("gurps.reload", Text("Reloading", "Перезарядка"), "B373", verified=False)

LOADING = Fact("reloading", Text("{name} reloads {weapon}.", "{name} перезаряжает: {weapon}."))


@record
class ReloadOutcome(Outcome):
    """How far a reload has come."""

    done: bool
    """Whether rounds went in.
    ru: Выполнено | Вложены ли заряды."""
    seconds_left: Public[int]
    """The Ready maneuvers still needed before they do."""
    loaded: OfActor[int]
    """The rounds in the weapon now."""

    odds_over = ("done",)


@GURPS.action(
    "reload",
    RELOADING.title,
    timing=Timing.OWN_TURN,
    rolls=READY_ROLLS,
    example=alone({"weapons": [{**PISTOL, "loaded": 0}]}, weapon="pistol"),
)
class Reload(Action, Readying):
    """Spend one Ready on reloading. The rounds go in when the weapon's reload time has been
    spent: one round if that time is for each, and otherwise all. They come out of its `spare`, if
    that is counted.
    ru: Одна Подготовка на перезарядку. Заряды появятся в оружии, когда пройдёт всё время
    перезарядки. Если задан `spare`, они берутся из него."""

    actor: OwnCombatant[CombatantId]
    """Who reloads.
    ru: Кто действует | Кто перезаряжает."""
    weapon: Anyone[Id]
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    seconds: Annotated[Annotated[int, Whole(1, 9999)] | None, Limit(reload_time)] = None
    """The reload time, in place of that in the weapon's `shots`.
    ru: Секунды | Время перезарядки вместо указанного в `shots` оружия."""
    rounds: Anyone[Annotated[int, Whole(1, 10_000)] | None] = None
    """The most rounds that go in, if there are too few for a full load.
    ru: Заряды | Сколько зарядов можно вложить, если на полный боезапас не хватает."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor)
        if not any(map(has_room, actor.weapons)):
            raise Illegal(RELOADING, _NOT_LOADABLE, "action.weapon")

    def resolve(self, play: Play) -> ReloadOutcome:
        weapon = find_weapon(play[self.actor], self.weapon)
        shots, loaded = weapon.shots, weapon.loaded or 0
        if shots is None or not has_room(weapon):
            raise Illegal(RELOADING, _NOT_LOADABLE, "action.weapon")
        require_spare(play[self.actor], weapon)
        require_a_free_hand(play, play[self.actor])
        needed = self.seconds or shots.reload
        if needed is None:
            raise Refusal(Code.MISSING_FIELD, _HOW_LONG(weapon=weapon.name), field="action.seconds")
        spent = seconds_spent(play[self.actor], weapon)
        if not make_ready(play, self.actor, self, weapon):
            return ReloadOutcome(done=False, seconds_left=max(1, needed - spent), loaded=loaded)
        if spent + 1 < needed:
            gain_a_second(play, self.actor, weapon)
            return ReloadOutcome(done=False, seconds_left=needed - spent - 1, loaded=loaded)
        loaded = put_rounds_in(play, self.actor, weapon, self.rounds)
        return ReloadOutcome(done=True, seconds_left=0, loaded=loaded)

    def left_as_it_was(self, play: Play) -> dict[str, object]:
        weapon = find_weapon(play[self.actor], self.weapon)
        needed = self.seconds or (weapon.shots.reload if weapon.shots else None) or 1
        left = max(1, needed - seconds_spent(play[self.actor], weapon))
        return {"loaded": weapon.loaded or 0, "seconds_left": left}

    def summary(self, play: Play, outcome: ReloadOutcome) -> Words:
        who = play[self.actor]
        weapon = find_weapon(who, self.weapon)
        text = _LOADED if outcome.done else _STILL_LOADING if weapon.in_hand else _DROPS
        return text(name=who.name, weapon=weapon.name, left=outcome.seconds_left)


def seconds_spent(who: Combatant, weapon: Weapon) -> int:
    return who.reloading.seconds if who.reloading and who.reloading.weapon == weapon.id else 0


def gain_a_second(play: Play, id: str, weapon: Weapon, **also: object) -> None:
    reloading = Reloading(weapon=weapon.id, seconds=seconds_spent(play[id], weapon) + 1)
    play.emit(LOADING(weapon=weapon.name), id, reloading=reloading, **also)


def put_rounds_in(play: Play, id: str, weapon: Weapon, most: int | None = None) -> int:
    """Finish a reload, and give the rounds that the weapon then holds."""
    shots, loaded = weapon.shots, weapon.loaded or 0
    assert shots is not None
    # A round stays in the chamber while the magazine is changed.
    full = loaded + 1 if shots.each_round else shots.capacity + min(loaded, shots.chamber)
    loaded += use_spare(play, id, weapon, min(full - loaded, most or full))
    who = play[id]
    weapons = tuple(
        mode.but(loaded=min(loaded, mode.shots.full))
        if mode.shots and mode.is_part_of(weapon)
        else mode
        for mode in who.weapons
    )
    goes_on = shots.each_round and loaded < shots.full and not play.settings.fast_draw_each_round
    play.emit(
        LOADING(weapon=weapon.name),
        id,
        weapons=weapons,
        reloading=None,
        drew_ammo_for=who.drew_ammo_for if goes_on else None,
    )
    return loaded


def has_room(weapon: Weapon) -> bool:
    shots = weapon.shots
    return bool(shots and not shots.thrown and weapon.in_hand and (weapon.loaded or 0) < shots.full)


_NOT_LOADABLE = Text(
    "Only a weapon that is in hand and not full can be reloaded.",
    "Перезарядить можно лишь оружие, которое в руках и заряжено не полностью.",
)
_HOW_LONG = Text(
    '"{weapon}" has no reload time. Give it in seconds, or in its shots, as in "8(3)".',
    "У оружия «{weapon}» нет времени перезарядки. Укажите его в seconds или в shots: «8(3)».",
)
_DROPS = Text(
    "{name} tries to reload {weapon}, and drops it.",
    "{name} пытается перезарядить и роняет: {weapon}.",
)
_LOADED = Text("{name} has reloaded {weapon}.", "{name} заканчивает перезарядку: {weapon}.")
_STILL_LOADING = Text(
    "{name} reloads {weapon}, with {left:second|seconds} to go.",
    "{name} перезаряжает: {weapon}; ещё {left:секунда|секунды|секунд}.",
).in_plain_sight("left")
