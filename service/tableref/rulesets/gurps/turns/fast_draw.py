"""Readying a weapon in no time."""

from dataclasses import dataclass, replace

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag, Id
from tableref.core.notation import folded
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.limbs import grip
from tableref.rulesets.gurps.basics.postures import POSTURE, POSTURES
from tableref.rulesets.gurps.basics.skills import (
    GRAPPLED,
    Ability,
    find_ability,
    is_held_by,
    known_skills,
    score_for,
)
from tableref.rulesets.gurps.basics.success import Result, require_a_chance, success_roll
from tableref.rulesets.gurps.basics.weapons import find_weapon, set_readiness
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import MOST_ATTACKS, Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.choosing import choose, require_the_turn
from tableref.rulesets.gurps.turns.drawing import take_in
from tableref.rulesets.gurps.turns.examples import HOLSTERED, alone
from tableref.rulesets.gurps.turns.maneuvers import TERMS, attacks_left
from tableref.rulesets.gurps.turns.move_allowance import step_of

FAST_DRAWING = GURPS.rule(
    "gurps.fast-draw", Text("Fast-Draw", "Быстрое выхватывание"), "B194", verified=False
)
MOVING = GURPS.rule("gurps.draw-moving", Text("Drawing on the move", "На ходу"), "MA103")
OFF_HAND = GURPS.rule("gurps.draw-off-hand", Text("Off hand", "Неосновная рука"), "MA103")
AGAIN = GURPS.rule("gurps.draw-again", Text("Earlier draws", "Повторное выхватывание"), "MA103")
UPSIDE_DOWN = GURPS.rule("gurps.draw-upside-down", Text("Upside down", "Вниз головой"), "MA103")

FAST_DRAW = RollKind("fast-draw", FAST_DRAWING.title, FAST_DRAWING, under=True, shared=True)

DREW = Fact("drew", Text("{name} goes for a weapon.", "{name} хватается за оружие."))

_NOT_WEAPONS = ("ammo", "arrow")

QUICK_HAND = {"weapons": [HOLSTERED], "skills": [{"name": "Fast-Draw (Pistol)", "level": 13}]}


@dataclass(frozen=True, slots=True)
class Drawing:
    who: Combatant
    hand: Hand
    upside_down: bool = False


DRAWING = Tally[Drawing]()


@DRAWING.line(POSTURE)
def posture(drawing: Drawing) -> int | None:
    return POSTURES[drawing.who.posture].melee or None


@DRAWING.line(GRAPPLED)
def held_arm(drawing: Drawing) -> int | None:
    """A hold on the torso is counted with the skill itself."""
    who = drawing.who
    return -4 if is_held_by(who, f"{drawing.hand}_ARM") and not is_held_by(who) else None


@DRAWING.line(UPSIDE_DOWN)
def hanging(drawing: Drawing) -> int | None:
    return -2 if drawing.upside_down else None


@DRAWING.line(MOVING)
def moving(drawing: Drawing) -> int | None:
    return -2 if drawing.who.maneuver in (Maneuver.MOVE, Maneuver.MOVE_AND_ATTACK) else None


@DRAWING.line(OFF_HAND)
def off_hand(drawing: Drawing) -> int | None:
    return -4 if drawing.hand is Hand.LEFT else None


@DRAWING.line(AGAIN)
def again(drawing: Drawing) -> int | None:
    return -2 * drawing.who.turn.draws.count(drawing.hand) or None


@named(FAST_DRAWING)
def may_fast_draw(maneuver: Maneuver) -> bool:
    return bool({Deed.MELEE, Deed.RANGED, Deed.SUPPRESSION} & set(TERMS[maneuver].deeds))


def draw_lines(play: Play, who: Combatant, weapon: Weapon, *, upside_down: bool) -> list[Line]:
    return DRAWING.lines(play.book, Drawing(who, _hand(weapon), upside_down))


def fast_draw_skill(
    who: Combatant, weapon: Weapon, wanted: SkillOrLevel | None, field: str
) -> Ability | None:
    """The specialty that the weapon or its skill is named for, or else the best for any weapon."""
    if wanted:
        ability = find_ability(who, wanted, field)
        return replace(ability, attribute=ability.attribute or Attribute.DX)
    names = folded(f"{weapon.id} {weapon.name} {weapon.skill and weapon.skill.name}")
    fits = []
    for skill in who.skills:
        if folded(skill.name).startswith("fast-draw"):
            specialty = folded(skill.name.partition("(")[2].rstrip(")"))
            named_for = bool(specialty) and specialty in names
            if named_for or specialty not in _NOT_WEAPONS:
                fits.append((named_for, skill.level, skill.name))
    return known_skills(who, max(fits)[2])[0] if fits else None


@record
class FastDrawOutcome(Outcome):
    """How a Fast-Draw went."""

    result: Result
    """On a failure the weapon is ready but the turn is spent; on a critical one it is dropped.
    ru: Результат | При провале оружие готово, но ход потрачен; при критическом оно падает."""

    odds_over = ("result",)


@GURPS.action(
    "fast-draw",
    FAST_DRAWING.title,
    timing=Timing.OWN_TURN,
    rolls=[FAST_DRAW],
    example=alone(QUICK_HAND, weapon="pistol"),
)
class FastDraw(Action):
    """Draw a stowed weapon as part of a maneuver, at no cost in time if the roll succeeds.
    ru: Выхватывание убранного оружия: при успехе оно не отнимает времени."""

    actor: OwnCombatant[CombatantId]
    """Who draws.
    ru: Кто действует | Кто выхватывает."""
    weapon: Anyone[Id]
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    skill: GmLevel[SkillOrLevel | None] = None
    """The Fast-Draw specialty, or its level, which holds any +1 for Combat Reflexes as on a sheet.
    Without it, the one named for the weapon or its skill, or else the best but Ammo and Arrow.
    ru: Навык | Специализация Быстрого выхватывания или её уровень, уже с +1 за Боевые рефлексы, как
    на листе. По умолчанию названная по оружию или его навыку, иначе лучшая, кроме Ammo и Arrow."""
    upside_down: Anyone[Flag] = False
    """Whether the actor hangs upside down.
    ru: Вниз головой | Действующий висит вниз головой."""
    hand: Anyone[Hand | None] = None
    """The hand that takes it. Without it, the weapon's own `hand`.
    ru: Рука | Рука, которая берёт оружие. По умолчанию его `hand`."""
    maneuver: Anyone[Maneuver | None] = None
    """The turn's maneuver. Without it, the one under way, or else Attack.
    ru: Манёвр | Манёвр хода. По умолчанию уже начатый, иначе атака."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        require_the_turn(play, actor)
        if not any(weapon.readiness is Readiness.STOWED for weapon in actor.weapons):
            raise Illegal(FAST_DRAWING, _NOT_STOWED, "action.weapon")

    def resolve(self, play: Play) -> FastDrawOutcome:
        weapon = find_weapon(play[self.actor], self.weapon)
        if weapon.readiness is not Readiness.STOWED:
            raise Illegal(FAST_DRAWING, _NOT_STOWED, "action.weapon")
        skill = fast_draw_skill(play[self.actor], weapon, self.skill, "action.skill")
        if skill is None:
            raise Illegal(FAST_DRAWING, _UNTRAINED(name=play[self.actor].name), "action.skill")
        maneuver = choose(play, self.actor, self.maneuver, Maneuver.ATTACK, _has_room)
        why = _NOT_NOW(maneuver=TERMS[maneuver].label)
        require_allowed(may_fast_draw, play.book, maneuver, why, "action.maneuver")
        weapon = take_in(play, self.actor, weapon, self.hand)
        who = play[self.actor]
        lines = draw_lines(play, who, weapon, upside_down=self.upside_down)
        score = score_for(play, FAST_DRAW, who, skill, lines)
        require_a_chance(score)
        verdict = success_roll(play, score)
        turn = who.turn.but(draws=(*who.turn.draws, _hand(weapon))[-MOST_ATTACKS:])
        if verdict.succeeded:
            play.emit(DREW, who.id, turn=turn)
        else:
            # What has been done already keeps its maneuver, and so its limits on defense.
            untouched = not turn.deeds and not turn.done and turn.moved <= step_of(who)
            spent = Maneuver.READY if untouched else maneuver
            play.emit(
                DREW,
                who.id,
                turn=turn.but(attacks_left=0, done=True),
                maneuver=spent,
                wait=who.wait and who.wait.but(maneuver=spent, triggered=True),
            )
        fumbled = verdict.result is Result.CRITICAL_FAILURE
        set_readiness(play, who.id, weapon, Readiness.DROPPED if fumbled else Readiness.READY)
        return FastDrawOutcome(result=verdict.result)

    def summary(self, play: Play, outcome: FastDrawOutcome) -> Words:
        who = play[self.actor]
        text = {Result.FAILURE: _SLOW, Result.CRITICAL_FAILURE: _FUMBLED}.get(outcome.result, _FAST)
        return text(name=who.name, weapon=find_weapon(who, self.weapon).name)


def _hand(weapon: Weapon) -> Hand:
    return (grip(weapon) or (Hand.RIGHT,))[0]


def _has_room(who: Combatant, current: Maneuver) -> bool:
    return attacks_left(who) > 0 or (current is Maneuver.MOVE and not who.turn.draws)


_NOT_STOWED = Text("Only a stowed weapon can be drawn.", "Выхватить можно лишь убранное оружие.")
_UNTRAINED = Text("{name} does not know Fast-Draw.", "{name} не владеет быстрым выхватыванием.")
_NOT_NOW = Text(
    "Fast-Draw cannot be used during {maneuver}.",
    "В манёвре «{maneuver}» быстрое выхватывание невозможно.",
)
_FAST = Text("{name} draws {weapon} in an instant.", "{name} мгновенно выхватывает: {weapon}.")
_SLOW = Text("{name} spends the turn drawing {weapon}.", "{name} весь ход достаёт: {weapon}.")
_FUMBLED = Text("{name} draws {weapon} and drops it.", "{name} выхватывает и роняет: {weapon}.")
