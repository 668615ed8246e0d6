"""Spells that take hold of a body."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.keys import RollKind
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import STEP_BEGINS, Step
from tableref.rulesets.gurps.basics.limbs import grip
from tableref.rulesets.gurps.basics.penalties import lowers
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.voice import can_speak
from tableref.rulesets.gurps.basics.weapons import drop, is_strapped_on
from tableref.rulesets.gurps.conditions.incapacitating import feels_pain
from tableref.rulesets.gurps.magic.casters import base_skill
from tableref.rulesets.gurps.magic.casting import Casting, Worked
from tableref.rulesets.gurps.magic.known import declare
from tableref.rulesets.gurps.magic.running import spoil
from tableref.rulesets.gurps.magic.spell_effects import shake_off
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.turns.relief import RELIEVED, Relief, relieved_by_a_ready

ITCH = declare(
    "itch",
    Text("Itch", "Зуд"),
    "M35",
    cost="2",
    duration="Until scratched",
    resist="HT",
    result={"effect": "itch"},
    does=Text(
        "−2 DX until a Ready with `relieve` is spent on scratching, or a second out of the fight.",
        "−2 к DX, пока цель не почешется: нужна Подготовка с `relieve` или секунда вне боя.",
    ),
    also_called=("Чесотка",),
)
ITCHING = GURPS.effect(
    "itch", ITCH.rule, *lowers(Attribute.DX, by=2), levels=NO_LEVELS, does=ITCH.does
)
SCRATCHING = GURPS.assumed(
    "gurps.scratching",
    Text("Out of a fight, an Itch is scratched at once", "Вне боя от Зуда избавляются сразу"),
)


@relieved_by_a_ready.changed_by(ITCHING, priority=80)
def can_be_scratched(who: Combatant, level: int, book: frozenset[str]) -> frozenset[str]:
    return book | {ITCHING.id}


@RELIEVED.then_for(ITCHING, priority=80)
def scratched(play: Play, relief: Relief, level: int) -> None:
    if relief.effect == ITCHING.id:
        shake_off(play, relief.who.id, ITCHING)


@STEP_BEGINS.then_for(ITCHING, priority=80)
def scratched_at_leisure(play: Play, step: Step, level: int) -> None:
    if step.spent.at_leisure and not step.who.helpless:
        play.note(SCRATCHING, _SCRATCHES, step.who.id)
        shake_off(play, step.who.id, ITCHING)


GESTURING = GURPS.rule(
    "gurps.keeping-gestures",
    Text("Keeping up a spell's gestures", "Удержание жестов заклинания"),
    "M35",
)
WHICH_HAND = GURPS.assumed(
    "gurps.spasm-hand",
    Text(
        "Spasm strikes the weapon hand, or the other if that one is empty",
        "Спазм сводит ведущую руку, а если она пуста — другую",
    ),
)
GESTURES = RollKind("gestures", GESTURING.title, GESTURING, under=True, shared=True)
PAIN_THRESHOLD = NamedModifier(GESTURING, Text("Pain threshold", "Болевой порог"))


def _is_gesturing(play: Play, who: Combatant) -> bool:
    """From skill 15 a word will do in place of a gesture, and from 20 neither is needed."""
    if (begun := who.magic_now.begun) is None:
        return False
    mana, enough = begun.mana or play.settings.mana, 15 if can_speak(who) else 20
    return any(one.id == begun.spell and base_skill(one, mana) < enough for one in who.spells)


def _keep_gesturing(play: Play, id: str, by: Attribute, lines: list[Line]) -> None:
    who = play[id]
    if _is_gesturing(play, who):
        score = score_for(play, GESTURES, who, attribute(who, by), lines, deliberate=False)
        if not success_roll(play, score, success_alone).succeeded:
            spoil(play, id)


SPASM = declare(
    "spasm",
    Text("Spasm", "Спазм"),
    "M35",
    cost="2",
    resist="HT",
    does=Text(
        "A hand drops what it holds. A caster in the middle of gestures rolls DX or starts over.",
        "Рука роняет то, что держит. Заклинатель, занятый жестами, бросает DX или начинает заново.",
    ),
    also_called=("Судорога",),
)


@SPASM.acts(rolls=[GESTURES])
def a_hand_opens(play: Play, casting: Casting, worked: Worked) -> None:
    for id in casting.subjects:
        who = play[id]
        held = [one for one in who.weapons if one.in_hand and not is_strapped_on(who, one)]
        if held:
            first = min(held, key=lambda one: (Hand.RIGHT not in grip(one), one.readiness))
            play.note(WHICH_HAND, _SEIZES, id, weapon=first.name)
            drop(play, id, first.is_part_of)
        else:
            play.note(SPASM.rule, _EMPTY_HANDED, id)
        _keep_gesturing(play, id, Attribute.DX, [])


PAIN = declare(
    "pain",
    Text("Pain", "Боль"),
    "M36",
    cost="2",
    time="2 sec",
    duration="1 sec",
    resist="HT",
    result={"effect": "stab-of-pain"},
    does=Text(
        "−3 to DX and its skills on the next turn. A caster in the middle of gestures rolls Will or"
        " starts over.",
        "−3 к DX и зависящим навыкам на следующий ход. Заклинатель, занятый жестами, бросает Волю"
        " или начинает заново.",
    ),
    left_to_gm=Text(
        "a Will roll not to cry out, and a DX roll for anyone in a precarious place.",
        "бросок Воли, чтобы не вскрикнуть, и бросок DX для того, кто рискует сорваться.",
    ),
)
GURPS.effect("stab-of-pain", PAIN.rule, *lowers(Attribute.DX, by=3), levels=NO_LEVELS)


@PAIN.acts()
def gestures_falter(play: Play, casting: Casting, worked: Worked) -> None:
    for id in casting.subjects:
        felt = feels_pain(play[id])
        modifier = 3 if felt < 1 else -4 if felt > 1 else 0
        _keep_gesturing(
            play, id, Attribute.WILL, PAIN_THRESHOLD.lines(play.book, play[id], modifier)
        )


CLUMSINESS = declare(
    "clumsiness",
    Text("Clumsiness", "Неуклюжесть"),
    "M36",
    cost="1-5",
    maintenance="Half",
    duration="1 min",
    resist="HT",
    result={"effect": "clumsiness"},
    does=Text(
        "−1 to DX and its skills for each point of energy.",
        "−1 к DX и зависящим навыкам за единицу энергии.",
    ),
    also_called=("Неловкость",),
)
GURPS.effect("clumsiness", CLUMSINESS.rule, *lowers(Attribute.DX, each_level=1))

declare(
    "stun",
    Text("Stun", "Оглушение"),
    "M37",
    cost="2",
    resist="HT",
    result={"effect": "stun"},
    verified=False,
    does=Text(
        "Stuns. The subject rolls HT each turn to recover.",
        "Оглушает. Чтобы прийти в себя, цель каждый ход бросает HT.",
    ),
)
declare(
    "total-paralysis",
    Text("Total Paralysis", "Полный паралич"),
    "M40",
    kind="Melee",
    cost="5",
    duration="1 min",
    resist="HT",
    result={"effect": "paralysis", "ignoresArmor": True, "mustTouch": ["SKULL", "FACE", "EYE"]},
    verified=False,
    does=Text(
        "A touch on the head, through any armor. The subject falls and cannot move.",
        "Касание головы, сквозь любую броню. Цель падает и не может двигаться.",
    ),
)

_SCRATCHES = Text("{name} has time to scratch.", "{name} успевает почесаться.")
_SEIZES = Text(
    "The spasm strikes the hand that holds {weapon}.", "Спазм сводит руку, в которой «{weapon}»."
)
_EMPTY_HANDED = Text(
    "{name} holds no weapon. Anything else in the hand is left to the GM.",
    "{name} не держит оружия. Что ещё выпадает из руки, решает ведущий.",
)
