"""Counterspell."""

from dataclasses import replace

from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.text import Text
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.known import declare, is_the_same, listed
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.spells import Spell

COUNTERSPELL = declare(
    "counterspell",
    Text("Counterspell", "Контрзаклинание"),
    "M121",
    cost="Half countered spell",
    time="5 sec",
    resist="Subject spell",
    result={"ends": "SPELL"},
    by_size=False,
    does=Text(
        "Ends one running spell that the caster also knows, for half of its cost before any"
        " reduction. The roll is against the lower of the two skills.",
        "Прекращает одно действующее заклинание, известное и самому заклинателю, за половину его"
        " стоимости без скидок. Бросок делается против меньшего из двух навыков.",
    ),
    also_called=("Counter Spell", "Контрзаклятие"),
)


@COUNTERSPELL.prepares
def by_the_other_spell(play: Play, casting: Casting) -> Casting:
    if casting.against is None:
        if not casting.energy:
            raise Refusal(Code.MISSING_FIELD, _NOTHING_THERE, field="action.energy")
        return casting
    caster, on = casting.against
    theirs, who = listed(play[caster], on.spell) or Spell(id=on.spell, skill=0), casting.who
    remembered = (spell for spell in who.spells if spell.id not in who.magic_now.forgotten)
    skills = [spell.skill for spell in remembered if is_the_same(spell, theirs)]
    if not skills:
        raise Illegal(COUNTERSPELL.rule, _NOT_KNOWN(name=who.name), "action.against", _A_KNOWN_ONE)
    base = min(casting.spell.skill, max(skills))
    return replace(casting, base=base, energy=max(1, (on.energy + 1) // 2))


_NOTHING_THERE = Text(
    "No running spell is on record here. Name its subject or its caster in `target`, or give half"
    " of its cost in `energy`.",
    "Действующих заклинаний здесь не записано. Укажите в `target` объект или заклинателя либо в"
    " `energy` — половину стоимости отменяемого заклинания.",
)
_NOT_KNOWN = Text(
    "{name} does not know that spell, and so cannot counter it.",
    "{name} не знает этого заклинания и потому не может его отменить.",
)
_A_KNOWN_ONE = Text(
    "a spell that is in the caster's own `spells` too",
    "заклинание, которое есть и в `spells` самого заклинателя",
)
