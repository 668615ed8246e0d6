"""Traits that make recovery faster, or rule it out."""

from tableref.core.dice import Dice
from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import TIME_PASSED
from tableref.rulesets.gurps.harm.aftermath import WOUNDED
from tableref.rulesets.gurps.harm.healing import HEALS
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.harm.regaining import heals_naturally, regrowth_months
from tableref.rulesets.gurps.recovery.rest import hp_per_recovery
from tableref.rulesets.gurps.recovery.wake_up import Unconscious, seconds_unconscious
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import EXTREMITIES, LIMBS, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant

RAPID_HEALING = GURPS.trait(
    "rapid-healing",
    Text("Rapid Healing", "Быстрое заживление"),
    "B79",
    Adds(to=HEALS, value=5),
    does=Text(
        "+5 on HT rolls to regain HP or get over crippling.",
        "+5 к броскам HT на восстановление HP и на длительность увечья.",
    ),
    levels=NO_LEVELS,
    also_called=("Быстрое исцеление", "Быстрое выздоровление"),
)
VERY_RAPID_HEALING = GURPS.trait(
    "very-rapid-healing",
    Text("Very Rapid Healing", "Очень быстрое заживление"),
    "B79",
    does=Text(
        "As Rapid Healing, and a day's rest restores twice the HP.",
        "Как Быстрое заживление, и день покоя возвращает вдвое больше HP.",
    ),
    includes=(RAPID_HEALING,),
    levels=NO_LEVELS,
    also_called=("Rapid Healing, Very", "Rapid Healing (Very)", "Очень быстрое исцеление"),
)


@hp_per_recovery.changed_by(VERY_RAPID_HEALING, priority=16)
def twice_the_hp(who: Combatant, level: int, book: int) -> int:
    return 2 * book


RECOVERY = GURPS.trait(
    "recovery",
    Text("Recovery", "Быстрое пробуждение"),
    "B80",
    does=Text(
        "Is unconscious for minutes in place of hours, and seconds in place of minutes.",
        "Остаётся без сознания минуты вместо часов и секунды вместо минут.",
    ),
    levels=NO_LEVELS,
    also_called=("Восстановление",),
)


@seconds_unconscious.changed_by(RECOVERY, priority=16)
def sixty_times_sooner(out: Unconscious, level: int, book: int) -> int:
    return max(1, book // 60)


UNHEALING = GURPS.trait(
    "unhealing-total",
    Text("Unhealing (Total)", "Неисцелимость (полная)"),
    "B160",
    verified=False,
    does=Text(
        "Regains no HP from rest, First Aid or a physician. Bleeding can still be stopped.",
        "Не восстанавливает HP от покоя, первой помощи и ухода врача. Кровь остановить можно.",
    ),
    levels=NO_LEVELS,
    also_called=("Unhealing", "Total Unhealing", "Неисцелимость", "Неисцеляемость"),
)
PARTLY_UNHEALING = GURPS.trait(
    "unhealing-partial",
    Text("Unhealing (Partial)", "Неисцелимость (частичная)"),
    "B160",
    verified=False,
    does=Text(
        "As Unhealing (Total), except under the effect `able-to-heal`.",
        "Как полная Неисцелимость, пока нет эффекта `able-to-heal`.",
    ),
    levels=NO_LEVELS,
    also_called=("Partial Unhealing", "Unhealing (Heals only)", "Неисцеляемость (частичная)"),
)
ABLE_TO_HEAL = GURPS.effect(
    "able-to-heal",
    GURPS.rule(
        "gurps.able-to-heal", Text("Able to heal", "Условие исцеления"), "B160", verified=False
    ),
    does=Text(
        "The one condition under which someone with Unhealing (Partial) heals is met.",
        "Выполнено условие, при котором заживают раны при частичной Неисцелимости.",
    ),
    levels=NO_LEVELS,
)


@heals_naturally.changed_by(UNHEALING, priority=16)
def never(who: Combatant, level: int, book: bool) -> bool:
    return False


@heals_naturally.changed_by(PARTLY_UNHEALING, priority=26)
def under_one_condition(who: Combatant, level: int, book: bool) -> bool:
    return book and bool(ABLE_TO_HEAL.level(who))


REGROWTH = GURPS.trait(
    "regrowth",
    Text("Regrowth", "Отращивание"),
    "B80",
    verified=False,
    does=Text(
        "A lost hand or foot grows back in 1d+1 months, and an arm, leg or eye in 2d+2.",
        "Потерянная кисть или ступня отрастает за 1d+1 месяцев, а рука, нога или глаз — за 2d+2.",
    ),
    levels=NO_LEVELS,
    also_called=("Отращивание конечностей", "Восстановление конечностей"),
)
_MONTHS_TO_REGROW = {
    **dict.fromkeys(EXTREMITIES, Dice(1, 1)),
    **dict.fromkeys((*LIMBS, PartKind.EYE), Dice(2, 2)),
}


@regrowth_months.changed_by(REGROWTH, priority=16)
def grows_back(who: Combatant, level: int, book: dict[PartKind, Dice]) -> dict[PartKind, Dice]:
    return _MONTHS_TO_REGROW


@WOUNDED.then_for(REGROWTH, priority=86)
def starts_anew(play: Play, suffered: Suffered, level: int) -> None:
    """The months of an earlier injury to the part no longer count."""
    if suffered.harm.wound.destroyed:
        who, lost = play[suffered.who.id], suffered.harm.blow.part.id
        play.emit(
            TIME_PASSED,
            who.id,
            recoveries=tuple(entry for entry in who.recoveries if entry.location != lost),
            recuperation=who.counting(
                mending=tuple(part for part in who.counted.mending if part.location != lost)
            ),
        )
