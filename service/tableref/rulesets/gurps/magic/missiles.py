"""Missile spells: building one up, holding it, and the weapon that it is thrown as."""

from math import ceil

from tableref.core.dice import Dice
from tableref.core.errors import Illegal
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
from tableref.rulesets.gurps.magic.casters import counted_magery, magery, title_of
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.energy import bar_to_paying, pay, reduction
from tableref.rulesets.gurps.magic.holding import (
    InHand,
    fade_if_senseless,
    in_hand,
    is_a_missile,
    put_in_hand,
)
from tableref.rulesets.gurps.magic.running import MAGIC_AT_WORK
from tableref.rulesets.gurps.notation.damage import NO_WOUNDING, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.held_spell import MOST_BUILDING, HeldSpell
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.choosing import take
from tableref.rulesets.gurps.turns.order import in_order

MISSILE_SPELL = GURPS.rule(
    "gurps.missile-spell", Text("Missile spell", "Метательное заклинание"), "B240"
)
REDUCED_ONCE = GURPS.rule(
    "gurps.missile-cost",
    Text("Skill lowers a missile's whole cost once", "Скидка за навык даётся на весь снаряд разом"),
    "B240",
    verified=False,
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


def seconds_to_build(play: Play, who: Combatant, spell: Spell, energy: int, done: int = 0) -> int:
    """The seconds that this much energy takes, when `done` are spent already."""
    title, left = title_of(spell), MOST_BUILDING - done
    if not left or not can_grow(spell):
        raise Illegal(MISSILE_SPELL, _FULL(spell=title), "action.energy", _THROW_IT)
    each = energy_a_second(spell, counted_magery(play, who))
    least = 1 if done or not spell.cost else max(1, ceil(spell.cost.least or 1))
    most = each if in_order(play) else each * left
    if not least <= energy <= most:
        why = _PER_SECOND(name=who.name, spell=title, each=each, seconds=MOST_BUILDING)
        instead = _THIS_TURN if in_order(play) else _BETWEEN
        raise Illegal(MISSILE_SPELL, why, "action.energy", instead(least=least, most=most))
    return ceil(energy / each)


def energy_a_second(spell: Spell, talent: int) -> int:
    """Even Magery 0 can put in the least that the spell takes."""
    return max(1, talent) * max(1, spell.cost.magery_times_a_second if spell.cost else 1)


def can_grow(spell: Spell) -> bool:
    """One whose cost has a limit of its own is cast whole."""
    return spell.cost is None or spell.cost.most is None


def require_its_own_cost(who: Combatant, spell: Spell, energy: int) -> None:
    """As for any spell with a range of levels, Magery may raise the limit."""
    cost = spell.cost
    if cost is None or cost.least is None or cost.most is None:
        return
    least, most = ceil(cost.least), ceil(cost.most)
    if energy > (most := max(most, least * (magery(who) or 0)) if least < most else most):
        why, instead = _FULL(spell=title_of(spell)), _BETWEEN(least=least, most=most)
        raise Illegal(MISSILE_SPELL, why, "action.energy", instead)


def enlarge(play: Play, id: str, spell: Spell, held: HeldSpell, energy: int) -> tuple[int, int]:
    """Concentrate, and put more in with no roll. Gives what is paid, and the seconds taken."""
    who, mana = play[id], play.settings.mana
    seconds = seconds_to_build(play, who, spell, energy, held.seconds)
    total, off = held.energy + energy, reduction(Casting(who, spell, mana=mana))
    owed = 0 if held.free else max(0, total - off) - max(0, held.energy - off)
    if bar := bar_to_paying(who, owed):
        raise Illegal(bar.rule, bar.why, "action.energy")
    for _ in range(seconds):
        take(play, id, Maneuver.CONCENTRATE)
    if not play[id].magic_now.held:  # A fire or a poison has hurt them meanwhile.
        return 0, seconds
    put_in_hand(play, id, spell, held.but(energy=total, seconds=held.seconds + seconds))
    text = _GROWS_FREE if held.free else _GROWS
    play.note(REDUCED_ONCE, text, id, spell=title_of(spell), energy=total, paid=owed)
    pay(play, id, owed, mana=mana)
    return owed, seconds


@WOUNDED.then_for(MAGIC_AT_WORK, priority=161, rolls=[KEEP_MISSILE])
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
    who, damage = missile.meets(play, play[id]), weapon.damage or HARMLESS
    suffer(play, roll_harm(play, Hit(who, damage, trunk(who).id, id, riders=weapon.riders)))
    if damage.explodes:
        play.note(MISSILE_SPELL, _BLAST, id, damage=str(damage))
    result = missile.result
    if not result.damage or result.effect or result.modifiers or result.notes:
        play.note(MISSILE_SPELL, _THE_REST, id, spell=missile.title)


_FULL = Text("{spell} can grow no more.", "Заклинание «{spell}» больше нельзя нарастить.")
_THROW_IT = Text("no `energy`, and a `target` to throw it", "без `energy`, с целью для броска")
_PER_SECOND = Text(
    "{name} can put up to {each} energy a second into {spell}, for at most {seconds} seconds.",
    "{name} может вкладывать в «{spell}» до {each} ед. энергии в секунду, не дольше {seconds}"
    " секунд.",
)
_BETWEEN = Text("{least} to {most}", "от {least} до {most}")
_THIS_TURN = Text(
    "{least} to {most} this turn; `cast` it again next turn to add more",
    "от {least} до {most} в этот ход; чтобы добавить ещё, повторите `cast` в следующий",
)
_GROWS = Text(
    "{spell} now holds {energy} energy. With the reduction taken once, {name} pays {paid} more.",
    "В заклинании «{spell}» теперь {energy} ед. энергии. Скидка даётся один раз, и {name}"
    " доплачивает {paid}.",
).about("name", "energy", "paid")
_GROWS_FREE = Text(
    "{spell} now holds {energy} energy. After a critical success, {name} pays {paid}.",
    "В заклинании «{spell}» теперь {energy} ед. энергии. После критического успеха {name} платит"
    " {paid}.",
).about("name", "energy", "paid")
_DROPPED = Text(
    "{name} loses hold of {spell}, and is hit by it.",
    "{name} не удерживает заклинание «{spell}», и оно бьёт по самому заклинателю.",
)
_BLAST = Text(
    "The blast of {damage} on anyone near {name} is left to the GM: use `explode`.",
    "{name}: взрыв ({damage}) для тех, кто рядом, разыгрывает мастер действием `explode`.",
).about("name", "damage")
_THE_REST = Text(
    "What else {spell} does to {name} is left to the GM.",
    "{name}: прочее действие заклинания «{spell}» определяет мастер.",
)
