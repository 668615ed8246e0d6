"""A Missile spell in hand: the weapon that it is thrown as, and keeping hold of it."""

from dataclasses import replace

from tableref.core.dice import Dice
from tableref.core.keys import RollKind
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.held_spell import Missile, missile_of
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import WOUNDED, suffer
from tableref.rulesets.gurps.harm.hit import Hit, Suffered
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.rolling import roll_harm
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.critical_failure import SPELL_DICE
from tableref.rulesets.gurps.magic.holding import (
    InHand,
    fade_if_senseless,
    in_hand,
    is_a_missile,
)
from tableref.rulesets.gurps.magic.known import HOOK_ROLLS
from tableref.rulesets.gurps.magic.running import MAGIC_AT_WORK
from tableref.rulesets.gurps.magic.working import let_work
from tableref.rulesets.gurps.notation.damage import NO_WOUNDING, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Weapon

MISSILE_SPELL = GURPS.rule(
    "gurps.missile-spell", Text("Missile spell", "Метательное заклинание"), "B240"
)

KEEP_MISSILE = RollKind(
    "keep-missile",
    Text("Keeping hold of a missile", "Удержание снаряда"),
    MISSILE_SPELL,
    under=True,
    shared=True,
)

INNATE_ATTACK = "Innate Attack"
HARMLESS = Damage(Dice(0), DamageType.CRUSHING, modifiers=frozenset({NO_WOUNDING}))


class HeldMissile(InHand):
    @property
    def weapon(self) -> Weapon:
        """The sheet's line gives the skill, and what the spell's result leaves out."""
        result, id = self.result, self.spell.id
        line = next((mode for mode in self.modes if not mode.reach), Weapon(id=id))
        known = self.who.skill(INNATE_ATTACK)
        return line.but(
            id=id,
            name=self.title,  # It is never stored, so its name can be in the ruling's language.
            spell=id,
            natural=True,
            blockable=True,
            skill=line.skill or (known and SkillOrLevel(name=known.name)),
            skill_name=line.skill_name if line.skill else INNATE_ATTACK,
            damage=self.damage or HARMLESS,
            riders=result.riders,
            acc=result.acc or line.acc,
            range=result.range or line.range,
        )


@missile_of.changed_by(MAGIC_AT_WORK, priority=60)
def held_missile(who: Combatant, level: int, usual: Missile | None) -> Missile | None:
    found = in_hand(who)
    return HeldMissile(who, *found) if found and is_a_missile(found[0]) else usual


@WOUNDED.then_for(MAGIC_AT_WORK, priority=161, rolls=[KEEP_MISSILE, SPELL_DICE, HOOK_ROLLS])
def keep_hold(play: Play, suffered: Suffered, level: int) -> None:
    who = play[suffered.who.id]
    if (found := in_hand(who)) is None:
        return
    spell = HeldMissile(who, *found)
    if is_a_missile(spell.spell) and who.current_hp < suffered.who.current_hp and not who.dead:
        will = score_for(play, KEEP_MISSILE, who, attribute(who, Attribute.WILL), deliberate=False)
        if not success_roll(play, will, success_alone).succeeded:
            _drop_on_oneself(play, spell)
            return
    fade_if_senseless(play, who.id, level, 1)


def _drop_on_oneself(play: Play, missile: HeldMissile) -> None:
    id, weapon = missile.who.id, missile.weapon
    play.note(MISSILE_SPELL, _DROPPED, id, spell=missile.title)
    missile.leave(play)
    casting = Casting(play[id], missile.spell, (id,), missile.held.energy, mana=play.settings.mana)
    if damage := missile.damage:
        who = missile.meets(play, play[id])
        suffer(play, roll_harm(play, Hit(who, damage, trunk(who).id, id, riders=weapon.riders)))
        if damage.explodes:
            play.note(MISSILE_SPELL, _BLAST, id, damage=str(damage))
    play.afterwards(let_work, play, replace(casting, skill=missile.spell.skill))


_DROPPED = Text(
    "{name} loses hold of {spell}, and is hit by it.",
    "{name} не удерживает заклинание «{spell}», и оно бьёт по самому заклинателю.",
)
_BLAST = Text(
    "The blast of {damage} on anyone near {name} is left to the GM: use `explode`.",
    "{name}: взрыв ({damage}) для тех, кто рядом, разыгрывает ведущий действием `explode`.",
).about("name", "damage")
