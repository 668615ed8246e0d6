"""The lesser spells of the Healing college: lending strength, resting faster, and waking."""

from collections.abc import Iterable

from tableref.core.effects import EffectKind, Source
from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.tally import NamedModifier
from tableref.core.telling import telling_of
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import HOUR, MINUTE, in_words
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.conditions.helpless import SLEEP, UNCONSCIOUSNESS
from tableref.rulesets.gurps.harm.regaining import kept_unconscious
from tableref.rulesets.gurps.magic.casting import Casting, Worked
from tableref.rulesets.gurps.magic.known import declare, is_known_as, known_as
from tableref.rulesets.gurps.magic.restoring import end_stun
from tableref.rulesets.gurps.magic.running import SPELL_ENDED, Running
from tableref.rulesets.gurps.magic.spell_effects import shake_off
from tableref.rulesets.gurps.recovery.mortal_wound import is_dying
from tableref.rulesets.gurps.recovery.rest import Resting, quickened_rest
from tableref.rulesets.gurps.recovery.wake_up import wake
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.spells.healing import harm_the_patient
from tableref.rulesets.gurps.spells.healing_times import keep_healing, take_back
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.magic import Mana
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.spell_healings import SpellHealing
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.state.traits import Attribute

LEND_ENERGY = declare(
    "lend-energy",
    Text("Lend Energy", "Передача энергии"),
    "M89",
    cost="1/pt",
    duration="Permanent",
    result={"fp": 1},
    reduced_by_skill=False,
    does=Text(
        "Restores 1 FP for each point of energy. Skill does not lower its cost.",
        "Восстанавливает 1 FP за единицу энергии. Навык не снижает стоимость.",
    ),
    also_called=("Одолжить энергию", "Передать энергию"),
)


@LEND_ENERGY.prepares
def only_to_another(play: Play, casting: Casting) -> Casting:
    if casting.caster in casting.subjects:
        raise Illegal(LEND_ENERGY.rule, _TO_ANOTHER, "action.target")
    return casting


LEND_VITALITY = declare(
    "lend-vitality",
    Text("Lend Vitality", "Передача жизненной силы"),
    "M89",
    cost="1/pt",
    duration="1 hr",
    result={"hp": 1},
    reduced_by_skill=False,
    does=Text(
        "Restores 1 HP for each point of energy, which are lost again when it ends. Skill does not"
        " lower its cost.",
        "Восстанавливает 1 HP за единицу энергии, но с концом заклинания они исчезают. Навык не"
        " снижает стоимость.",
    ),
    also_called=("Передача жизни", "Передача здоровья", "Одолжить здоровье"),
)
LEND_VITALITY.hooks.backfire = harm_the_patient


@LEND_VITALITY.acts()
def only_lent(play: Play, casting: Casting, worked: Worked) -> None:
    seconds = casting.duration or HOUR
    for id in casting.subjects:
        gained = play[id].current_hp - play.as_it_began(id).current_hp
        if (lent := gained if len(casting.subjects) > 1 else worked.healed) <= 0:
            continue
        loan = SpellHealing(
            spell=LEND_VITALITY.id, subject=casting.caster, seconds=seconds, lent=lent
        )
        keep_healing(play, id, loan)
        play.note(LEND_VITALITY.rule, _LENT, id, points=lent, time=in_words(seconds))


@SPELL_ENDED.then(priority=82)
def lost_early(play: Play, running: Running) -> None:
    """When it runs its time, the subject's own clock takes the HP."""
    caster, on = running
    if (left := on.seconds or 0) <= 1 or not is_known_as(caster, on.spell, LEND_VITALITY):
        return
    for id in filter(play.__contains__, on.subjects):
        loans = [
            one for one in play[id].magic_now.healings if one.lent and one.subject == caster.id
        ]
        if loans:
            take_back(play, id, min(loans, key=lambda one: abs(one.seconds - left)))


RECOVER_ENERGY = declare(
    "recover-energy",
    Text("Recover Energy", "Восстановление энергии"),
    "M89",
    kind="Special",
    cost="0",
    passive=True,
    does=Text(
        "Needs no casting. Rest restores 1 FP in 5 minutes at skill 15, and in 2 minutes at 20, but"
        " not in low mana.",
        "Творить его не нужно. Отдых возвращает 1 FP за 5 минут при навыке 15 и за 2 минуты при 20,"
        " но не при низкой мане.",
    ),
)
RECOVERING = GURPS.effect(
    "recover-energy",
    RECOVER_ENERGY.rule,
    levels=range(1, 3),
    does=Text(
        "Comes with the spell: level 1 at skill 15, and 2 at 20. Rest restores 1 FP in 5 or 2"
        " minutes.",
        "Есть у того, кто знает заклинание: уровень 1 при навыке 15 и 2 при 20. Отдых возвращает"
        " 1 FP за 5 или за 2 минуты.",
    ),
)


def _known_well(spells: Iterable[Spell]) -> list[tuple[EffectKind, int]]:
    skills = [one.skill for one in spells if one.skill >= 15 and known_as(one) is RECOVER_ENERGY]
    return [(RECOVERING, 2 if max(skills) >= 20 else 1)] if skills else []


GURPS.effects.add_source(Source("spells", _known_well))


@quickened_rest.changed_by(RECOVERING, priority=80)
def drawing_on_mana(resting: Resting, level: int, book: int | None) -> int | None:
    if resting.settings.mana in (Mana.NONE, Mana.LOW):
        return book
    return (2 if level > 1 else 5) * MINUTE


@RECOVER_ENERGY.acts()
def works_by_itself(play: Play, casting: Casting, worked: Worked) -> None:
    play.note(RECOVER_ENERGY.rule, RECOVER_ENERGY.does, casting.caster)


AWAKEN = declare(
    "awaken",
    Text("Awaken", "Пробуждение"),
    "M90",
    kind="Area",
    cost="1",
    does=Text(
        "Ends stun. Sleepers and the unconscious roll HT plus the caster's margin to wake: −3 after"
        " an injury, −6 if drugged. It does nothing at 0 FP or less.",
        "Снимает оглушение. Спящие и потерявшие сознание бросают HT с бонусом в степень успеха"
        " заклинателя: −3 после ранения, −6 под действием снадобий. При 0 FP и ниже бесполезно.",
    ),
)
DRUGGED = GURPS.assumed(
    "gurps.drugged",
    Text(
        "Unconsciousness from an affliction counts as drugged",
        "Обморок от воздействия считается действием снадобья",
    ),
)
ROUSING = RollKind("awaken", AWAKEN.title, AWAKEN.rule, under=True, shared=True)
MARGIN = NamedModifier(AWAKEN.rule, Text("The caster's margin", "Степень успеха заклинателя"))
INJURED = NamedModifier(AWAKEN.rule, Text("Unconscious from injury", "Без сознания от ран"))
UNDER_A_DRUG = NamedModifier(DRUGGED, Text("Drugged", "Под действием снадобья"))


@AWAKEN.acts(rolls=[ROUSING])
def rouse(play: Play, casting: Casting, worked: Worked) -> None:
    if not casting.subjects:
        play.note(AWAKEN.rule, _NOBODY_THERE, casting.caster)
    for id in casting.subjects:
        who = play[id]
        if who.dead or (tires(who) and who.current_fp <= 0):
            play.note(AWAKEN.rule, _PAST_WAKING, id)
            continue
        end_stun(play, id)
        if who.senseless and (is_dying(who) or kept_unconscious(who)):
            play.note(AWAKEN.rule, _PAST_WAKING, id)
        elif who.senseless and _stirs(play, casting, play[id]):
            for kind in (SLEEP, UNCONSCIOUSNESS):
                shake_off(play, id, kind)
            wake(play, play[id])
        if who.tired:
            play.note(AWAKEN.rule, _VERY_TIRED, id)


def _stirs(play: Play, casting: Casting, who: Combatant) -> bool:
    hurt = Condition.UNCONSCIOUS in who.conditions and (who.current_hp < who.hp or who.knocked_out)
    drugged = UNCONSCIOUSNESS.level(who)
    lines = [
        *MARGIN.lines(play.book, who, telling_of(max(0, casting.margin), casting.caster)),
        *(UNDER_A_DRUG if drugged else INJURED).lines(
            play.book, who, -6 if drugged else -3 if hurt else 0
        ),
    ]
    score = score_for(play, ROUSING, who, attribute(who, Attribute.HT), lines, deliberate=False)
    return success_roll(play, score, success_alone).succeeded


_LENT = Text(
    "{name} will lose these {points} HP again after {time}.",
    "{name} снова потеряет эти {points} HP через {time}.",
).about("name", "points", "time")
_TO_ANOTHER = Text(
    "Lend Energy gives FP to someone else. Name them in `target`.",
    "Передача энергии отдаёт FP другому. Укажите его в `target`.",
)
_NOBODY_THERE = Text(
    "No combatant is named as being in the area, so who wakes is left to the GM.",
    "В области не указан никто из участников: кто проснётся, решает ведущий.",
)
_PAST_WAKING = Text("The spell cannot rouse {name}.", "{name}: пробудить заклинанием невозможно.")
_VERY_TIRED = Text(
    "Not applied, and left to the GM: {name} is very tired, and loses 1 FP in an hour.",
    "Не применено, решает ведущий: {name} почти без сил и через час теряет 1 FP.",
)
