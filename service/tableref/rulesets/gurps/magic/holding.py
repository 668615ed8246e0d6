"""What Missile and Melee spells share: they wait in the hand, and work on whom they reach."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from tableref.core.events import Fact
from tableref.core.text import Text, Words
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.success import success_roll
from tableref.rulesets.gurps.defenses.defend import SPELL_ROLLS
from tableref.rulesets.gurps.magic.casters import filled, title_of
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.critical_failure import BACKFIRE_ROLLS
from tableref.rulesets.gurps.magic.known import damage_of, listed, result_of
from tableref.rulesets.gurps.magic.metal_armor import as_the_spell_meets
from tableref.rulesets.gurps.magic.modifiers import CAST, spell_score
from tableref.rulesets.gurps.magic.resisting import RESIST_ROLLS, resists
from tableref.rulesets.gurps.magic.running import MAGIC_AT_WORK
from tableref.rulesets.gurps.magic.taking_effect import RESULT_ROLLS
from tableref.rulesets.gurps.magic.working import let_work
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.held_spell import HeldSpell
from tableref.rulesets.gurps.state.spell_result import SpellResult
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.state.weapon import Weapon

RESISTED_ON_CONTACT = GURPS.rule(
    "gurps.resisted-on-contact",
    Text("A held spell is resisted on contact", "Заклинанию в руке сопротивляются при касании"),
    "B240",
    verified=False,
)
LOST_WITH_THE_SENSES = GURPS.assumed(
    "gurps.held-spell-fades",
    Text("A held spell fades if its caster passes out", "Без сознания заклинание не удержать"),
)

SPELL_ROLLS += [CAST, RESIST_ROLLS, RESULT_ROLLS, BACKFIRE_ROLLS]

HOLDS = Fact("spell-held", Text("{name} holds {spell}.", "{name} держит заклинание «{spell}»."))
LET_GO = Fact(
    "spell-released",
    Text("{name} no longer holds {spell}.", "{name} больше не держит заклинание «{spell}»."),
)


@dataclass(frozen=True, slots=True)
class InHand:
    who: Combatant
    """The caster, as they were while they held it."""
    spell: Spell
    held: HeldSpell

    @property
    def title(self) -> Words:
        return title_of(self.spell)

    @property
    def result(self) -> SpellResult:
        return result_of(self.spell) or SpellResult()

    @property
    def damage(self) -> Damage | None:
        cost = self.spell.cost
        by_the_point = is_a_missile(self.spell) and cost and cost.fixed == 1
        spell = self.spell.but(cost=None) if by_the_point else self.spell
        return damage_of(spell, self.held.energy)

    @property
    def afflicts(self) -> bool:
        return bool(self.result.effect or self.result.modifiers or self.spell.resistance)

    @property
    def modes(self) -> list[Weapon]:
        """The sheet's lines for its attack."""
        return [mode for mode in self.who.weapons if mode.spell == self.spell.id]

    def leave(self, play: Play) -> None:
        magic = play[self.who.id].magic_with(held=None)
        play.emit(LET_GO(spell=self.title), self.who.id, magic=magic, aim=None)

    def meets(self, play: Play, target: Combatant) -> Combatant:
        return as_the_spell_meets(play, self.spell, target)

    def reach(self, play: Play, target: str) -> Callable[[], object] | None:
        who, mana = play[self.who.id], play.settings.mana
        casting = Casting(who, self.spell, (target,), self.held.energy, mana=mana)
        if not self.spell.resistance:
            return partial(let_work, play, replace(casting, skill=self.spell.skill))
        play.note(RESISTED_ON_CONTACT, _ROLLED_AGAIN, who.id, spell=self.title)
        score = spell_score(play, casting)
        verdict = success_roll(play, score, lambda v: v.succeeded and (v.result, v.margin))
        if not verdict.succeeded or resists(play, casting, target, score, verdict):
            return None
        casting = replace(casting, skill=score.total, margin=verdict.margin_of_success)
        return partial(let_work, play, casting)


def in_hand(who: Combatant) -> tuple[Spell, HeldSpell] | None:
    held = who.magic_now.held
    spell = held and listed(who, held.spell)
    return (filled(spell), held) if spell and held else None


def is_a_missile(spell: Spell) -> bool:
    """A spell of both classes is thrown."""
    return SpellClass.MISSILE in spell.classes


def put_in_hand(play: Play, id: str, spell: Spell, held: HeldSpell) -> None:
    play.emit(HOLDS(spell=title_of(spell)), id, magic=play[id].magic_with(held=held))


@MAGIC_AT_WORK.at(Moment.TIME_PASSES, priority=161)
def fade_if_senseless(play: Play, id: str, level: int, seconds: int) -> None:
    who = play[id]
    if who.senseless and (found := in_hand(who)):
        spell = InHand(who, *found)
        play.note(LOST_WITH_THE_SENSES, _FADES, id, spell=spell.title)
        spell.leave(play)


_FADES = Text(
    "{name} can hold {spell} no longer, and it fades.",
    "{name} больше не может держать заклинание «{spell}», и оно гаснет.",
)
_ROLLED_AGAIN = Text(
    "{spell} can be resisted, so {name} rolls for it again on contact.",
    "Заклинанию «{spell}» можно сопротивляться, и {name} бросает на него ещё раз при касании.",
)
