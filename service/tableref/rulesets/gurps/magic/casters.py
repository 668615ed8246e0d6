"""Who can cast a spell, and what mana and skill do to every casting."""

from collections.abc import Callable
from typing import NamedTuple

from tableref.core.changes import names_items
from tableref.core.errors import Unknown
from tableref.core.hooks import quality
from tableref.core.notation import folded
from tableref.core.play import Bar
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.limbs import SIDES, arms, legs_lost, parts_of, sound_hands
from tableref.rulesets.gurps.basics.voice import can_speak
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS
from tableref.rulesets.gurps.magic.known import find, known_as, listed
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.ailments import AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import Mana
from tableref.rulesets.gurps.state.spells import Spell

MANA = GURPS.rule("gurps.mana", Text("Mana", "Мана"), "B235")
GURPS.assumed("gurps.usual-mana", Text("Mana is normal", "Уровень маны обычный"), setting="mana")
RITUALS = GURPS.rule("gurps.spell-ritual", Text("Magic rituals", "Магические ритуалы"), "B237")
TAKEN_FOR_A_MAGE = GURPS.assumed(
    "gurps.spells-without-magery",
    Text(
        "Whoever has a spell can cast it, and without Magery counts as having one level",
        "Кто знает заклинание, тот может его творить; без Магичности её уровень считается за 1",
    ),
)


class ManaLevel(NamedTuple):
    title: Text
    says: Text
    modifier: int = 0
    mages_only: bool = False


MANA_LEVELS = {
    Mana.NONE: ManaLevel(
        Text("No mana", "Нет маны"), Text("Nobody can cast.", "Колдовать нельзя.")
    ),
    Mana.LOW: ManaLevel(
        Text("Low mana", "Низкая мана"),
        Text(
            "Only mages can cast. Critical failures are mild.",
            "Колдуют только маги. Критические провалы безобидны.",
        ),
        -5,
        mages_only=True,
    ),
    Mana.NORMAL: ManaLevel(
        Text("Normal mana", "Обычная мана"),
        Text("Only mages can cast.", "Колдуют только маги."),
        mages_only=True,
    ),
    Mana.HIGH: ManaLevel(
        Text("High mana", "Высокая мана"),
        Text("Anyone who knows a spell can cast it.", "Колдует любой, кто знает заклинание."),
    ),
    Mana.VERY_HIGH: ManaLevel(
        Text("Very high mana", "Очень высокая мана"),
        Text(
            "Anyone can cast. Every failure is critical, and a mage's FP return next turn.",
            "Колдует любой. Всякий провал критический, а FP мага возвращаются в следующий ход.",
        ),
    ),
}


def _can_gesture(who: Combatant) -> bool:
    """A body with no arms makes its own kind of gesture."""
    held = {hold.location for hold in who.held_by}
    free = [hand for hand in sound_hands(who) if held.isdisjoint(parts_of(who, hand))]
    return not who.pinned and (bool(free) or arms(who) not in range(1, len(SIDES) + 1))


def _moves_freely(who: Combatant) -> bool:
    whole = len(sound_hands(who)) >= min(len(SIDES), arms(who)) and not legs_lost(who)
    return whole and not who.held_by and not who.ailments_of(AilmentKind.BINDING)


class Ritual(NamedTuple):
    title: Text
    is_possible: Callable[[Combatant], bool]


_RITUALS = {
    20: Ritual(Text("none", "не нужен"), lambda who: True),
    15: Ritual(
        Text("a word or a small gesture", "слово или лёгкий жест"),
        lambda who: can_speak(who) or _can_gesture(who),
    ),
    10: Ritual(
        Text("quiet words and a gesture", "тихие слова и жест"),
        lambda who: can_speak(who) and _can_gesture(who),
    ),
}
_FULL_RITUAL = Ritual(
    Text("speech, with hands and feet free", "речь, свободные руки и ноги"),
    lambda who: can_speak(who) and _moves_freely(who),
)


def ritual_at(skill: int) -> Ritual:
    return next((ritual for least, ritual in _RITUALS.items() if skill >= least), _FULL_RITUAL)


def base_skill(spell: Spell, mana: Mana) -> int:
    """What cost, time and ritual go by. Only low mana changes it."""
    return spell.skill + MANA_LEVELS[mana].modifier


@quality
def magery(who: Combatant) -> int | None:
    """The level of their talent for spells. None if they have no such trait."""
    return None


def counted_magery(play: Play, who: Combatant) -> int:
    """For a limit on a spell's size."""
    if (level := magery(who)) is None:
        play.note(TAKEN_FOR_A_MAGE, _AS_MAGERY_1, who.id)
        return 1
    return level


def note_a_lack_of_magery(play: Play, who: Combatant, mana: Mana) -> None:
    if magery(who) is None and MANA_LEVELS[mana].mages_only:
        play.note(TAKEN_FOR_A_MAGE, _AS_A_MAGE, who.id)


def filled(spell: Spell) -> Spell:
    """With the fields that it leaves out taken from the known spell of its name."""
    known = known_as(spell)
    return spell.filled_from(known.spell) if known else spell


def title_of(spell: Spell) -> Words:
    known = known_as(spell)
    if known and (spell.name is None or find(spell.name) is known):
        return known.title
    return spell.name or spell.id


names_items(Combatant, "spells")(lambda spell, who: title_of(spell))


def title_by_id(who: Combatant, id: str) -> Words:
    return title_of(spell) if (spell := listed(who, id)) else id


def is_called(spell: Spell, name: str) -> bool:
    """By its id or name, or by any name of the known spell that it is."""
    if folded(name) in (folded(spell.id), folded(spell.name or "")):
        return True
    return (known := find(name)) is not None and known_as(spell) is known


def spell_of(who: Combatant, id: str, field: str = "action.spell") -> Spell:
    """One of their spells, by its id or else its name."""
    named = (spell for spell in who.spells if is_called(spell, id))
    if spell := listed(who, id) or next(named, None):
        return filled(spell)
    raise Unknown(_SPELL, id, [spell.id for spell in who.spells], field)


def bar_to_casting(play: Play, who: Combatant, spell: Spell, mana: Mana) -> Bar | None:
    if mana is Mana.NONE:
        return Bar(MANA, _NO_MANA)
    if spell.id in who.magic_now.forgotten:
        return Bar(CASTING_SPELLS, _FORGOTTEN(name=who.name, spell=title_of(spell)))
    ritual = ritual_at(base_skill(spell, mana))
    if not ritual.is_possible(who):
        return Bar(RITUALS, _NO_RITUAL(name=who.name, spell=title_of(spell), ritual=ritual.title))
    return None


_SPELL = Text("spell", "заклинание")
_NO_MANA = Text(
    "There is no mana here, so no spell can be cast.", "Здесь нет маны, и колдовать нельзя."
)
_FORGOTTEN = Text(
    "{name} has forgotten {spell}, and rolls IQ each week to remember it.",
    "{name} не помнит заклинание «{spell}». Вспомнить его можно броском IQ раз в неделю.",
)
_NO_RITUAL = Text(
    "{name} cannot perform the ritual of {spell}. At this skill it needs {ritual}.",
    "{name} не может выполнить ритуал заклинания «{spell}». Для этого навыка он таков: {ritual}.",
)
_AS_A_MAGE = Text(
    "{name} has no Magery in `traits`, but knows the spell, and so is taken to be able to cast it.",
    "{name}: Магичность в чертах не указана, но заклинание известно, поэтому творить его можно.",
)
_AS_MAGERY_1 = Text(
    "For the size of the spell, {name} counts as having Magery 1.",
    "{name}: для предела силы заклинания Магичность считается за 1.",
)
