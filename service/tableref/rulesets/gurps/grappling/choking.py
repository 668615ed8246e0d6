"""Choking a held foe, or wrenching a locked arm."""

from tableref.core.dice import Dice
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.tally import NamedModifier, Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.breathing import Airless, Lack, suffers_from
from tableref.rulesets.gurps.basics.contests import OPPOSITION, Victory, Winner, quick_contest
from tableref.rulesets.gurps.basics.holds import (
    ARM_LOCK,
    CHOKE_HOLD,
    LOCKING_SKILLS,
    set_hold,
    shield_lines,
)
from tableref.rulesets.gurps.basics.skills import attribute, best_score, known_skills, score_for
from tableref.rulesets.gurps.basics.special_st import GRAPPLING_ST
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.hit import Blow, Harm, Hit, Wound
from tableref.rulesets.gurps.harm.locations import parts_named
from tableref.rulesets.gurps.harm.wound import wound_from
from tableref.rulesets.gurps.notation.damage import NO_KNOCKBACK, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Hold, HoldTechnique
from tableref.rulesets.gurps.state.traits import Attribute

CHOKE = GURPS.rule("gurps.choke", Text("Choke or strangle", "Удушение"), "B370", verified=False)

STRANGLED = Fact("strangled", Text("{name} cannot breathe.", "{name} задыхается."))

CHOKING_HANDS = NamedModifier(CHOKE, Text("Hands", "Число рук"))
AROUND_THE_TORSO = NamedModifier(CHOKE, Text("Around the torso", "За торс"))
IN_A_CHOKE_HOLD = NamedModifier(CHOKE_HOLD)


def stops_breath(hold: Hold) -> bool:
    return hold.strangling or hold.technique is HoldTechnique.CHOKE_HOLD


def choke(play: Play, who: Combatant, foe: Combatant, hold: Hold) -> tuple[Winner, Wound | None]:
    part = held_part(foe, hold)
    squeezes = part.kind is PartKind.TORSO and who.sm > foe.sm
    if (part.kind is not PartKind.NECK or foe.lacks(PartKind.NECK)) and not squeezes:
        raise Illegal(CHOKE, _NOTHING_TO_DO, "action.target")
    hands = -5 if hold.hands == 1 else 2 * (hold.hands - 2)
    lines = [
        *CHOKING_HANDS.lines(play.book, who, hands),
        *AROUND_THE_TORSO.lines(play.book, who, -5 * squeezes),
        *IN_A_CHOKE_HOLD.lines(play.book, who, 3 * (hold.technique is HoldTechnique.CHOKE_HOLD)),
    ]
    ours = score_for(play, CHECK, who, attribute(who, Attribute.ST), lines, tags=(GRAPPLING_ST,))
    won = quick_contest(play, ours, endurance(play, foe))
    wound = crush(play, who, foe, part, won)
    if (
        wound
        and wound.injury
        and not stops_breath(hold)
        and suffers_from(Lack(foe, Airless.CHOKED))
    ):
        set_hold(play, foe.id, hold.but(strangling=True), STRANGLED)
    return won.winner, wound


def wrench(play: Play, who: Combatant, foe: Combatant, hold: Hold) -> tuple[Winner, Wound | None]:
    part = held_part(foe, hold)
    if part.id in foe.crippled:
        raise Illegal(ARM_LOCK, _CRIPPLED_ALREADY, "action.target")
    cramped = shield_lines(play.book, who)
    scores = [
        score_for(play, CHECK, who, attribute(who, Attribute.ST), tags=(GRAPPLING_ST,)),
        *(score_for(play, CHECK, who, s, cramped) for s in known_skills(who, *LOCKING_SKILLS)),
    ]
    won = quick_contest(play, max(scores, key=lambda score: score.total), endurance(play, foe))
    rigid = tuple(layer for layer in foe.armor if not layer.bends)
    return won.winner, crush(play, who, foe.but(armor=rigid), part, won)


def held_part(foe: Combatant, hold: Hold) -> BodyPart:
    return parts_named(foe, hold.location, "action.target")[0]


def endurance(play: Play, foe: Combatant) -> Score:
    either = [attribute(foe, Attribute.ST), attribute(foe, Attribute.HT)]
    return best_score(play, OPPOSITION, foe, either, deliberate=False)


def crush(play: Play, who: Combatant, foe: Combatant, part: BodyPart, won: Victory) -> Wound | None:
    if won.winner is not Winner.ACTOR:
        return None
    damage = Damage(Dice(0, won.margin), DamageType.CRUSHING, modifiers=frozenset({NO_KNOCKBACK}))
    blow = Blow(Hit(foe, damage, part.id, who.id), part, None, won.margin)
    harm = Harm(blow, wound_from(play, blow))
    play.afterwards(suffer, play, harm)
    return harm.wound


_NOTHING_TO_DO = Text(
    "Nothing can be done with this hold. To choke, grapple the neck, or the torso of a smaller"
    " foe. Or grapple with an Arm Lock, or grab a weapon.",
    "Из этого захвата ничего не сделать. Чтобы душить, схватите за шею, а противника поменьше —"
    " за торс. Можно также заломить руку или схватиться за оружие.",
)
_CRIPPLED_ALREADY = Text(
    "That arm is crippled already. Take another hold.",
    "Эта рука уже покалечена. Возьмите другой захват.",
)
