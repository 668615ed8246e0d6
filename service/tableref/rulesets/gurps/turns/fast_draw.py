"""Readying a weapon or its ammunition in no time."""

from dataclasses import dataclass, replace
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GivenBy, OwnCombatant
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
from tableref.rulesets.gurps.basics.hands import occupy_hands
from tableref.rulesets.gurps.basics.limbs import grip, side_of
from tableref.rulesets.gurps.basics.postures import CUSTOM_POSTURES, POSTURE, posture_row
from tableref.rulesets.gurps.basics.skills import (
    GRAPPLED,
    Ability,
    find_ability,
    is_held_by,
    score_for,
    specialties,
)
from tableref.rulesets.gurps.basics.success import Result, require_a_chance, success_roll
from tableref.rulesets.gurps.basics.weapons import find_weapon, set_readiness
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.skill_names import covers, read_skill_name
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import MOST_ATTACKS, Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.choosing import choose, require_the_turn
from tableref.rulesets.gurps.turns.claims import is_fast_draw
from tableref.rulesets.gurps.turns.drawing import take_in
from tableref.rulesets.gurps.turns.drawing_ammo import (
    ammunition_skill,
    draw_ammunition,
    is_for_ammunition,
    require_a_second_to_save,
)
from tableref.rulesets.gurps.turns.examples import HOLSTERED, alone
from tableref.rulesets.gurps.turns.hampered import (
    JOSTLED,
    Crowded,
    gets_it_done,
    require_a_free_hand,
)
from tableref.rulesets.gurps.turns.maneuvers import TERMS, attacks_left
from tableref.rulesets.gurps.turns.move_allowance import step_of
from tableref.rulesets.gurps.turns.reload import has_room

FAST_DRAWING = GURPS.rule(
    "gurps.fast-draw", Text("Fast-Draw", "Быстрое выхватывание"), "B194", verified=False
)
MOVING = GURPS.rule("gurps.draw-moving", Text("Drawing on the move", "На ходу"), "MA103")
OFF_HAND = GURPS.rule("gurps.draw-off-hand", Text("Off hand", "Неосновная рука"), "MA103")
AGAIN = GURPS.rule("gurps.draw-again", Text("Earlier draws", "Повторное выхватывание"), "MA103")
UPSIDE_DOWN = GURPS.rule("gurps.draw-upside-down", Text("Upside down", "Вниз головой"), "MA103")

FAST_DRAW = RollKind("fast-draw", FAST_DRAWING.title, FAST_DRAWING, under=True, shared=True)

DREW = Fact("drew", Text("{name} goes for a weapon.", "{name} хватается за оружие."))

QUICK_HAND = {"weapons": [HOLSTERED], "skills": [{"name": "Fast-Draw (Pistol)", "level": 13}]}


@dataclass(frozen=True, slots=True)
class Drawing:
    who: Combatant
    hand: Hand
    upside_down: bool = False


DRAWING = Tally[Drawing]()


@CUSTOM_POSTURES.read_by
@DRAWING.line(POSTURE)
def posture(drawing: Drawing, book: Rulebook | None = None) -> int | None:
    return posture_row(drawing.who.posture, book).melee or None


@DRAWING.line(GRAPPLED)
def held_arm(drawing: Drawing) -> int | None:
    """A hold on the torso is counted with the skill itself."""
    who = drawing.who
    return (
        -4 if is_held_by(who, f"{side_of(who, drawing.hand)}_ARM") and not is_held_by(who) else None
    )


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
        name = ability.name or ""
        other_skill = read_skill_name(name).attribute and not covers("Fast-Draw", name)
        if other_skill:
            raise Illegal(FAST_DRAWING, _OTHER_SKILL(skill=ability.label), field, _A_SPECIALTY)
        return replace(ability, attribute=ability.attribute or Attribute.DX)
    skill = (weapon.skill and weapon.skill.name) or weapon.skill_name
    names = folded(f"{weapon.id} {weapon.name} {read_skill_name(skill).english if skill else ''}")

    def fit(ability: Ability) -> tuple[bool, int]:
        spellings = read_skill_name(ability.name or "").spellings
        kinds = {folded(one.partition("(")[2].rstrip(")")) for one in spellings}
        return any(kind and kind in names for kind in kinds), ability.level

    known = [
        one for one in specialties(who, "Fast-Draw") if fit(one)[0] or not is_for_ammunition(one)
    ]
    return max(known, key=fit, default=None)


@record
class FastDrawOutcome(Outcome):
    """How a Fast-Draw went."""

    result: Result
    """On a failure the weapon is ready but the turn is spent; on a critical one it is dropped.
    With ammunition, a failure drops a round and a critical one all. Failing the DX roll of close
    combat is a failure that readies nothing.
    ru: Результат | При провале оружие готово, но ход потрачен; при критическом оно падает. Из
    боеприпасов падает один заряд или весь запас. Провал броска DX в бою вплотную — провал, при
    котором ничего не готово."""
    ammunition: bool = False
    """Whether it was ammunition that was drawn."""
    hampered: bool = False
    """Whether the DX roll of close combat failed, so that there was no Fast-Draw roll."""

    odds_over = ("result",)


@GURPS.action(
    "fast-draw",
    FAST_DRAWING.title,
    timing=Timing.OWN_TURN,
    rolls=[JOSTLED, FAST_DRAW],
    example=alone(QUICK_HAND, weapon="pistol"),
)
class FastDraw(Action, Crowded):
    """Draw a stowed weapon as part of a maneuver, at no cost in time if the roll succeeds. For a
    weapon that is in hand and not full, draw its ammunition, which takes a second off the reload.
    ru: Выхватывание убранного оружия: при успехе оно не отнимает времени. Для неполного оружия в
    руках выхватываются боеприпасы, и перезарядка сокращается на секунду."""

    actor: OwnCombatant[CombatantId]
    """Who draws.
    ru: Кто действует | Кто выхватывает."""
    weapon: Anyone[Id]
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    skill: Annotated[
        SkillOrLevel | None, Limit(is_fast_draw, given_by=GivenBy.MODIFIERS_IF_A_LEVEL)
    ] = None
    """The Fast-Draw specialty, or its level, which holds any +1 for Combat Reflexes as on a sheet.
    Without it, the one named for the weapon or its skill, or else the best but Ammo and Arrow.
    Those two are for ammunition.
    ru: Навык | Специализация Быстрого выхватывания или её уровень, уже с +1 за Боевые рефлексы, как
    на листе. По умолчанию названная по оружию или его навыку, иначе лучшая. Специализации
    «боеприпасы» и «стрела» служат только для перезарядки."""
    upside_down: Anyone[Flag] = False
    """Whether the actor hangs upside down.
    ru: Вниз головой | Действующий висит вниз головой."""
    hand: Anyone[Hand | None] = None
    """The hand that takes it. Without it, the weapon's own `hand`.
    ru: Рука | Рука, которая берёт оружие. По умолчанию его `hand`."""
    maneuver: Anyone[Maneuver | None] = None
    """The turn's maneuver. Without it, the one under way, or else Attack; for ammunition, Ready.
    ru: Манёвр | Манёвр хода. По умолчанию уже начатый, иначе атака, а для боеприпасов —
    подготовка."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        require_the_turn(play, actor)
        if not any(w.readiness is Readiness.STOWED or has_room(w) for w in actor.weapons):
            raise Illegal(FAST_DRAWING, _NOT_STOWED, "action.weapon")

    def resolve(self, play: Play) -> FastDrawOutcome:
        weapon = find_weapon(play[self.actor], self.weapon)
        reloads = has_room(weapon)
        skill = self._skill(play[self.actor], weapon, reloads=reloads)
        if reloads:
            require_a_second_to_save(play[self.actor], weapon)
        require_a_free_hand(play, play[self.actor])
        usual = Maneuver.READY if reloads else Maneuver.ATTACK
        maneuver = choose(play, self.actor, self.maneuver, usual, _has_time)
        if not (reloads and Deed.READY in TERMS[maneuver].deeds):
            why = _NOT_NOW(maneuver=TERMS[maneuver].label)
            require_allowed(may_fast_draw, play.book, maneuver, why, "action.maneuver")
        if reloads:
            hand = self.hand or Hand.RIGHT
        else:
            weapon = take_in(play, self.actor, weapon, self.hand)
            hand = _hand(weapon)
        who = play[self.actor]
        lines = DRAWING.lines(play.book, Drawing(who, hand, self.upside_down))
        score = score_for(play, FAST_DRAW, who, skill, lines)
        require_a_chance(score)
        if not gets_it_done(play, who.id, self, weapon):
            _count_the_draw(play, who.id, hand, maneuver, in_time=False)
            return FastDrawOutcome(result=Result.FAILURE, hampered=True)
        verdict = success_roll(play, score)
        _count_the_draw(play, who.id, hand, maneuver, in_time=verdict.succeeded)
        if reloads:
            draw_ammunition(play, who.id, weapon, verdict.result)
        else:
            fumbled = verdict.result is Result.CRITICAL_FAILURE
            set_readiness(play, who.id, weapon, Readiness.DROPPED if fumbled else Readiness.READY)
            if not fumbled:
                occupy_hands(play, who.id, weapon)
        return FastDrawOutcome(result=verdict.result, ammunition=reloads)

    def summary(self, play: Play, outcome: FastDrawOutcome) -> Words:
        who = play[self.actor]
        fast, slow, fumbled = _AMMUNITION if outcome.ammunition else (_FAST, _SLOW, _FUMBLED)
        text = {Result.FAILURE: slow, Result.CRITICAL_FAILURE: fumbled}.get(outcome.result, fast)
        weapon = find_weapon(who, self.weapon).name
        return (_HAMPERED if outcome.hampered else text)(name=who.name, weapon=weapon)

    def _skill(self, who: Combatant, weapon: Weapon, *, reloads: bool) -> Ability:
        if not reloads and weapon.readiness is not Readiness.STOWED:
            raise Illegal(FAST_DRAWING, _NOT_STOWED, "action.weapon")
        skill = fast_draw_skill(who, weapon, self.skill, "action.skill")
        if reloads:
            return ammunition_skill(who, weapon, skill if self.skill else None)
        if skill is None:
            raise Illegal(FAST_DRAWING, _UNTRAINED(name=who.name), "action.skill", _OR_READY)
        if weapon.shots and not weapon.thrown and is_for_ammunition(skill):
            raise Illegal(FAST_DRAWING, _ONLY_RELOADS(skill=skill.label), "action.skill", _OR_READY)
        return skill


def _count_the_draw(play: Play, id: str, hand: Hand, maneuver: Maneuver, *, in_time: bool) -> None:
    """One that is not in time takes the rest of the turn."""
    who = play[id]
    turn = who.turn.but(draws=(*who.turn.draws, hand)[-MOST_ATTACKS:])
    if in_time:
        play.emit(DREW, id, turn=turn)
        return
    # What has been done already keeps its maneuver, and so its limits on defense.
    untouched = not turn.deeds and not turn.done and turn.moved <= step_of(who)
    spent = Maneuver.READY if untouched and Deed.READY not in TERMS[maneuver].deeds else maneuver
    play.emit(
        DREW,
        id,
        turn=turn.but(attacks_left=0, done=True),
        maneuver=spent,
        wait=who.wait and who.wait.but(maneuver=spent, triggered=True),
    )


def _hand(weapon: Weapon) -> Hand:
    return (grip(weapon) or (Hand.RIGHT,))[0]


def _has_time(who: Combatant, current: Maneuver) -> bool:
    return attacks_left(who) > 0 or (current is Maneuver.MOVE and not who.turn.draws)


_NOT_STOWED = Text(
    "Only a stowed weapon can be drawn, or ammunition for one that is in hand and not full.",
    "Выхватить можно лишь убранное оружие либо боеприпасы для неполного оружия в руках.",
)
_OR_READY = Text(
    "the action ready, which needs no skill", "действие ready: для него навык не нужен"
)
_OTHER_SKILL = Text("{skill} is not Fast-Draw.", "«{skill}» — не Быстрое выхватывание.")
_A_SPECIALTY = Text(
    "a specialty of Fast-Draw, or a level", "специализация Быстрого выхватывания или уровень"
)
_ONLY_RELOADS = Text(
    "{skill} draws ammunition, not the weapon.",
    "Навыком «{skill}» выхватывают боеприпасы, а не само оружие.",
)
_HAMPERED = Text(
    "{name} is hampered by the foe, and loses the turn.",
    "{name} теряет ход: противник мешает выхватыванию.",
)
_AMMUNITION = (
    Text(
        "{name} has ammunition for {weapon} out in an instant.",
        "{name} мгновенно выхватывает боеприпасы ({weapon}).",
    ),
    Text(
        "{name} drops a round for {weapon}, and loses the turn.",
        "{name} роняет заряд ({weapon}) и теряет ход.",
    ),
    Text(
        "{name} spills all the ammunition for {weapon}, and loses the turn.",
        "{name} рассыпает все боеприпасы ({weapon}) и теряет ход.",
    ),
)
_UNTRAINED = Text("{name} does not know Fast-Draw.", "{name} не владеет быстрым выхватыванием.")
_NOT_NOW = Text(
    "Fast-Draw cannot be used during {maneuver}.",
    "В манёвре «{maneuver}» быстрое выхватывание невозможно.",
)
_FAST = Text("{name} draws {weapon} in an instant.", "{name} мгновенно выхватывает: {weapon}.")
_SLOW = Text("{name} spends the turn drawing {weapon}.", "{name} весь ход достаёт: {weapon}.")
_FUMBLED = Text("{name} draws {weapon} and drops it.", "{name} выхватывает и роняет: {weapon}.")
