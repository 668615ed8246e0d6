"""Getting out of a Binding, by struggling or by cutting."""

from tableref.core.errors import Illegal
from tableref.core.keys import Rolls
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.contests import OPPOSITION, Winner, quick_contest
from tableref.rulesets.gurps.basics.holds import BREAK_FREE
from tableref.rulesets.gurps.basics.limbs import is_used_with
from tableref.rulesets.gurps.basics.skills import attribute, known_skills, score_for
from tableref.rulesets.gurps.basics.special_st import GRAPPLING_ST
from tableref.rulesets.gurps.basics.success import CHECK, success_alone, success_roll
from tableref.rulesets.gurps.basics.tags import MELEE_TAG
from tableref.rulesets.gurps.basics.weapons import choose_weapon, weapon_skill
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.binding import (
    BINDING,
    THE_BINDING,
    bind,
    damage_binding,
    has_option,
    st_of,
    strongest_binding,
    unbind,
)
from tableref.rulesets.gurps.harm.carried import title_of
from tableref.rulesets.gurps.harm.fatigue import tire
from tableref.rulesets.gurps.harm.hit import Hit
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.rolling import roll_harm
from tableref.rulesets.gurps.melee.weapon_choice import damage_with
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import BindingOption
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.turns.attacking import Maneuvering, commit

BINDING_ROLLS: list[Rolls] = [CHECK, OPPOSITION, AFTERMATH_ROLLS]
STRAY_SKILL = 9


def escape(play: Play, given: Maneuvering, actor: str, victim: str, weapon: str | None) -> Winner:
    """One try at the victim's strongest binding. The actor wins if that is then gone."""
    binding = strongest_binding(play[victim])
    if weapon:
        _cut(play, given, actor, victim, weapon)
    elif actor == victim:
        commit(play, actor, given, Deed.MELEE, target=victim)
        _struggle(play, play[actor])
    else:
        raise Illegal(BINDING, _NEEDS_A_WEAPON, "action.weapon")
    return Winner.OPPONENT if play[victim].ailment(binding.id) else Winner.ACTOR


def _struggle(play: Play, who: Combatant) -> None:
    binding = strongest_binding(who)
    ways = [
        score_for(play, CHECK, who, attribute(who, Attribute.ST), tags=(BREAK_FREE, GRAPPLING_ST)),
        # Escape is made for the bound, so being bound is no penalty to it.
        *(
            score_for(play, CHECK, who, skill, tags=(BREAK_FREE,)).without(BINDING)
            for skill in known_skills(who, "Escape")
        ),
    ]
    theirs = play.tally(OPPOSITION, None, st_of(binding), title_of(binding.cause))
    if quick_contest(play, max(ways, key=lambda way: way.total), theirs).winner is Winner.ACTOR:
        unbind(play, who.id, binding)
    else:
        play.afterwards(tire, play, who.id, 1)


def _cut(play: Play, given: Maneuvering, actor: str, victim: str, weapon_id: str) -> None:
    """The victim's −4 is the DX penalty for being bound."""
    require_able(play[actor])
    weapon = choose_weapon(play[actor], weapon_id, lambda one: bool(one.reach or one.natural))
    commit(play, actor, given, Deed.MELEE, target=victim, using=weapon)
    who, binding = play[actor], strongest_binding(play[victim])
    damage, follow_up = damage_with(play, who, weapon)
    score = score_for(play, CHECK, who, weapon_skill(play, who, weapon), tags=(MELEE_TAG,))
    sure = actor == victim and is_used_with(weapon, "Innate Attack")
    if sure or success_roll(play, score, success_alone).succeeded:
        damage_binding(play, Hit(play[victim], damage, THE_BINDING, actor))
        bare = weapon.reach and (weapon.unarmed or weapon.natural)
        if actor != victim and bare and has_option(binding, BindingOption.STICKY):
            bind(play, actor, binding.cause)
    elif actor != victim:
        hit = Hit(play[victim], damage, trunk(play[victim]).id, actor, follow_up=follow_up)
        play.afterwards(_may_hit_the_victim, play, hit, score.total)


def _may_hit_the_victim(play: Play, hit: Hit, skill: int) -> None:
    play.note(BINDING, _MAY_HIT, hit.target.id)
    score = play.tally(CHECK, hit.attacker, min(STRAY_SKILL, skill), _BY_MISTAKE, bearer="")
    if success_roll(play, score, success_alone).succeeded:
        suffer(play, roll_harm(play, hit))


_NEEDS_A_WEAPON = Text(
    "Name the weapon that cuts someone else free.",
    "Укажите оружие, которым разрезают чужие путы.",
)
_MAY_HIT = Text("The miss may hit {name}.", "Промах может задеть того, кто в путах ({name}).")
_BY_MISTAKE = Text("A hit by mistake", "Случайное попадание")
