"""Traits of those who are hard to see or hear."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.events import Fact
from tableref.core.moments import afflict
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import HEARING_SENSE, SENSES, VISION
from tableref.rulesets.gurps.basics.view import Appearance, Look, Surroundings, appearance
from tableref.rulesets.gurps.basics.visibility import Visibility
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.senses.noticing import STEALTH_TRAITS, Sneaking
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.switching import Switch, declare_switch

INVISIBILITY = GURPS.trait(
    "invisibility",
    Text("Invisibility", "Невидимость"),
    "B63",
    verified=False,
    levels=NO_LEVELS,
    does=Text(
        "Foes attack at −6 once they find the bearer, or at −4 if a weapon or armor shows, and"
        " defend at −4. With nothing showing, +9 to Stealth. A Ready switches it off and on.",
        "Противники, найдя невидимку, атакуют с −6 (с −4, если видно оружие или доспех) и"
        " защищаются с −4. Если ничего не видно, +9 к Скрытности. Переключается Подготовкой.",
    ),
)
INVISIBILITY_WITH_GEAR = GURPS.trait(
    "invisibility-with-gear",
    Text("Invisibility (Can Carry Objects)", "Невидимость (со снаряжением)"),
    "B63",
    verified=False,
    levels=NO_LEVELS,
    includes=(INVISIBILITY,),
    does=Text("What is carried or worn is invisible too.", "Невидимо и всё, что надето и в руках."),
)
VISIBLE = GURPS.effect(
    "visible",
    GURPS.rule("gurps.visible", Text("Visible", "Видимый облик"), "B63", verified=False),
    levels=NO_LEVELS,
    does=Text("Invisibility is switched off.", "Невидимость выключена."),
)
SEE_INVISIBLE = GURPS.trait(
    "see-invisible",
    Text("See Invisible", "Видение невидимого"),
    "B83",
    verified=False,
    levels=NO_LEVELS,
    does=Text("Sees those who have Invisibility.", "Видит тех, у кого есть Невидимость."),
    also_called=("Видеть невидимое",),
)

VANISHED = Fact("vanished", Text("{name} turns invisible.", "{name} исчезает из виду."))
APPEARED = Fact("appeared", Text("{name} turns visible.", "{name} снимает невидимость."))


@appearance.changed_by(INVISIBILITY, priority=13, of=lambda look: look.target)
def unseen(look: Look, level: int, book: Appearance) -> Appearance:
    return _appearance_of(look.target) if look.target else book


@appearance.changed_by(SEE_INVISIBLE, priority=23)
def seen_all_the_same(look: Look, level: int, book: Appearance) -> Appearance:
    return Appearance() if book.hidden_by is INVISIBILITY.rule else book


@STEALTH_TRAITS.line(INVISIBILITY)
def nothing_to_see(sneaking: Sneaking, level: int) -> int:
    by_sight = sneaking.against == VISION or sneaking.against not in SENSES
    foe = sneaking.opponent
    shown = (
        appearance(Look(foe, sneaking.who, Surroundings())) if foe else _appearance_of(sneaking.who)
    )
    return 9 * (by_sight and shown.visibility is Visibility.UNSEEN)


def _appearance_of(who: Combatant) -> Appearance:
    if VISIBLE.level(who):
        return Appearance()
    carries = any(w.in_hand for w in who.weapons) or any(not a.natural for a in who.armor)
    shows = carries and not INVISIBILITY_WITH_GEAR.level(who)
    return Appearance(Visibility.LOCATED if shows else Visibility.UNSEEN, INVISIBILITY.rule)


def _switch(play: Play, id: str) -> None:
    if VISIBLE.level(play[id]):
        play.emit(VANISHED, id, effects=tuple(e for e in play[id].effects if e.id != VISIBLE.id))
    else:
        afflict(play, id, VISIBLE, fact=APPEARED)


for _kind in (INVISIBILITY, INVISIBILITY_WITH_GEAR):
    declare_switch(Switch(_kind, lambda who: Maneuver.READY, _switch))


SILENCE = GURPS.trait(
    "silence",
    Text("Silence", "Тишина"),
    "B85",
    does=Text(
        "+1 a level to Stealth against hearing, or +2 while keeping still.",
        "+1 за уровень к Скрытности против слуха, а в неподвижности +2.",
    ),
    also_called=("Бесшумность",),
)


@STEALTH_TRAITS.line(SILENCE)
def nothing_to_hear(sneaking: Sneaking, level: int) -> int:
    by_ear = sneaking.against == HEARING_SENSE or sneaking.against not in SENSES
    return by_ear * level * (2 if sneaking.still else 1)
