"""Minor, Major and Great Healing, and what all spells that restore HP have in common."""

from functools import partial

from tableref.core.dice import ONE_DIE
from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import DAY, in_words
from tableref.rulesets.gurps.harm.mishaps import injure
from tableref.rulesets.gurps.harm.regaining import HEALING
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.known import HOOK_ROLLS, KnownSpell, declare, known_as, result_of
from tableref.rulesets.gurps.magic.modifiers import SPELL_ROLL
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.spells.healing_times import keep_healing
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.spell_healings import MOST_TIMES, SpellHealing

SAFE_PHYSICIAN = 15
ALL_HP = 1_000_000

HEALING_ONESELF = GURPS.rule(
    "gurps.healing-oneself", Text("Healing oneself", "Лечение самого себя"), "B248"
)
HEALING_AGAIN = GURPS.rule(
    "gurps.healing-again", Text("Healed already today", "Повторное лечение за день"), "B248"
)
HEALING_DAY = GURPS.assumed(
    "gurps.healing-day",
    Text(
        "Failed healing spells count as tries, for 24 hours from the first",
        "Неудачные заклинания лечения тоже считаются попытками, в течение суток с первой",
    ),
)
HEALING_GONE_WRONG = GURPS.assumed(
    "gurps.healing-gone-wrong",
    Text(
        "A healing spell that fails critically does 1d injury",
        "Критический провал лечения наносит 1к ранения",
    ),
)

HARM_DONE = RollKind(
    "healing-harm", Text("Harm to the patient", "Вред пациенту"), HEALING_GONE_WRONG
)
HOOK_ROLLS.append(HARM_DONE)

MINOR_HEALING = declare(
    "minor-healing",
    Text("Minor Healing", "Малое исцеление"),
    "M91",
    cost="1-3",
    duration="Permanent",
    result={"hp": 1},
    does=Text(
        "Restores 1 HP for each point of energy. −3 for each earlier try on that subject that day.",
        "Восстанавливает 1 HP за единицу энергии. −3 за каждую прежнюю попытку на той же цели за"
        " сутки.",
    ),
    also_called=("Малое лечение",),
)
MAJOR_HEALING = declare(
    "major-healing",
    Text("Major Healing", "Большое исцеление"),
    "M91",
    cost="1-4",
    duration="Permanent",
    result={"hp": 2},
    does=Text(
        "Restores 2 HP for each point of energy. −3 for each earlier try on that subject that day.",
        "Восстанавливает 2 HP за единицу энергии. −3 за каждую прежнюю попытку на той же цели за"
        " сутки.",
    ),
    also_called=("Большое лечение", "Сильное исцеление", "Сильное лечение"),
)
GREAT_HEALING = declare(
    "great-healing",
    Text("Great Healing", "Великое исцеление"),
    "M91",
    cost="20",
    time="1 min",
    duration="Permanent",
    result={"hp": ALL_HP},
    does=Text(
        "Restores all HP. One try a day on each subject, whoever casts it.",
        "Восстанавливает все HP. На одну цель — одна попытка в сутки, кто бы ни колдовал.",
    ),
    also_called=("Великое лечение", "Полное исцеление"),
)


def _earlier(caster: Combatant, spell: KnownSpell, subject: str) -> SpellHealing | None:
    tries = (one for one in caster.magic_now.healings if one.spell == spell.id and not one.lent)
    return next((one for one in tries if one.subject == subject), None)


def _times(casting: Casting, spell: KnownSpell) -> int:
    earlier = (_earlier(casting.who, spell, id) for id in casting.subjects)
    return max((one.times for one in earlier if one), default=0)


@SPELL_ROLL.line(HEALING_AGAIN)
def repeats(casting: Casting) -> int | None:
    spell = known_as(casting.spell)
    return -3 * _times(casting, spell) or None if spell and spell in _REPEATABLE else None


@SPELL_ROLL.line(HEALING_ONESELF)
def on_oneself(casting: Casting) -> int | None:
    who, result = casting.who, result_of(casting.spell)
    heals = result and result.hp and who.id in casting.subjects
    return who.current_hp - who.hp or None if heals else None


@GREAT_HEALING.prepares
def once_a_day(play: Play, casting: Casting) -> Casting:
    for id in casting.subjects:
        for caster in play.everyone:
            if earlier := _earlier(caster, GREAT_HEALING, id):
                words = _TRIED_TODAY(name=play[id].name, time=in_words(earlier.seconds))
                raise Illegal(GREAT_HEALING.rule, words, "action.target", _ANOTHER_WAY)
    return casting


def _count(spell: KnownSpell, play: Play, casting: Casting) -> None:
    for id in casting.subjects:
        if old := _earlier(play[casting.caster], spell, id):
            play.note(HEALING_DAY, _EVERY_TRY, casting.caster)
        times = old and old.but(times=min(MOST_TIMES, old.times + 1))
        new = times or SpellHealing(spell=spell.id, subject=id, seconds=DAY)
        keep_healing(play, casting.caster, new, old)


def _is_a_physician(spell: KnownSpell, play: Play, casting: Casting) -> bool:
    skill = casting.who.skill("Physician")
    return bool(skill and skill.level >= SAFE_PHYSICIAN) and not _times(casting, spell)


def harm_the_patient(play: Play, casting: Casting) -> None:
    for id in casting.subjects:
        play.note(HEALING, _GOES_WRONG, id)
        injure(play, id, max(1, play.roll(play.tally(HARM_DONE, casting.caster), ONE_DIE)))


_REPEATABLE = (MINOR_HEALING, MAJOR_HEALING)
for _spell in (*_REPEATABLE, GREAT_HEALING):
    _spell.hooks.tried = partial(_count, _spell)
    _spell.hooks.never_backfires = partial(_is_a_physician, _spell)
    _spell.hooks.backfire = harm_the_patient

_TRIED_TODAY = Text(
    "Great Healing has been tried on {name} today. It can be tried again after {time}.",
    "{name}: Великое исцеление сегодня уже пробовали. Повторить можно через {time}.",
)
_EVERY_TRY = Text(
    "Every try counts as a repeat, even a failed one, for 24 hours from the first.",
    "Повтором считается любая попытка, даже неудачная, в течение суток с первой.",
)
_ANOTHER_WAY = Text(
    "another subject or spell, or `pass-time` first",
    "другая цель или заклинание либо сначала `pass-time`",
)
_GOES_WRONG = Text(
    "The healing goes wrong, and harms {name}.", "Лечение идёт во вред: {name} получает ранение."
)
