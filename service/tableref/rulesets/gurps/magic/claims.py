"""What a player may not decide or find out by casting a spell."""

from tableref.core.claims import Limit
from tableref.core.given_by import GivenBy
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.claims import PlayersClaim
from tableref.rulesets.gurps.magic.casters import spell_of
from tableref.rulesets.gurps.magic.known import result_of
from tableref.rulesets.gurps.state.spell_claims import as_declared, is_as_begun, subjects_declared
from tableref.rulesets.gurps.state.spell_result import Ended


def _speaks_for_the_subjects(claim: PlayersClaim) -> Words | None:
    begun = claim.actor.magic_now.begun
    if begun and begun.willing and is_as_begun(claim, "target", "targets"):
        return None
    subjects = subjects_declared(claim)
    return None if subjects and all(id in claim.own for id in subjects) else _THEIR_CHOICE


def _knows_the_other_spell(claim: PlayersClaim) -> Words | None:
    """Being refused or not would tell which spells a hidden combatant has on."""
    who, target = claim.actor, as_declared(claim, "target")
    if target not in claim.hidden or claim.action.order or not who.spells:
        return None
    spell = spell_of(who, claim.value)
    result, resistance = result_of(spell), spell.resistance
    if not (resistance and resistance.by_spell) and not (result and result.ends is Ended.SPELL):
        return None
    against = as_declared(claim, "against")
    in_view = (one for one in claim.combatants.values() if one.id not in claim.hidden)
    seen = (on for one in in_view for on in one.magic_now.on if target in on.subjects)
    known = any(on.spell == against for on in seen)
    return None if known or is_as_begun(claim, "target", "against") else _THEIR_SPELLS


SPEAKS_FOR_THE_SUBJECTS = Limit(_speaks_for_the_subjects)
KNOWS_THE_OTHER_SPELL = Limit(_knows_the_other_spell, given_by=GivenBy.ANYONE, keeps_a_secret=True)

_THEIR_CHOICE = Text(
    "A player can waive the roll only for their own combatants. Leave this out.",
    "Игрок может отказаться от сопротивления только за своих участников. Уберите это поле.",
)
_THEIR_SPELLS = Text(
    "The spells that a hidden combatant has on are secret. In `against`, name one that someone in"
    " view has cast on them.",
    "Какие заклинания действуют у скрытого участника — тайна. Укажите в `against` то, которое"
    " наложил на него кто-то из открытых участников.",
)
