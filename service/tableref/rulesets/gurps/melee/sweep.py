"""Knocking a foe's legs away."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.model import Id
from tableref.core.permission import require_allowed
from tableref.core.record import record
from tableref.core.rules import named
from tableref.core.tally import Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.concentration import keep_concentration
from tableref.rulesets.gurps.basics.contests import OPPOSITION, Winner, quick_contest
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL
from tableref.rulesets.gurps.basics.holds import GRAPPLING_SKILLS, resistance
from tableref.rulesets.gurps.basics.limbs import grip
from tableref.rulesets.gurps.basics.media import is_aloft
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import (
    Ability,
    attribute,
    dx_or,
    known_skills,
    score_for,
)
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.basics.unarmed import KICK
from tableref.rulesets.gurps.basics.weapons import choose_weapon, weapon_skill
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.immunity import require_a_solid_body
from tableref.rulesets.gurps.melee.attack import (
    CONTACT_ROLLS,
    MeleeOutcome,
    best_attack,
    engage,
    make_contact,
    no_contact,
)
from tableref.rulesets.gurps.melee.fighting_skills import (
    load_lines,
    technique_or_default,
    under_load,
)
from tableref.rulesets.gurps.melee.strike import lower_if_unwieldy
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.melee.weapon_choice import require_legs
from tableref.rulesets.gurps.melee.wrong_target import FromOutside, wrong_target
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.examples import duel

SWEEP = GURPS.rule("gurps.sweep", Text("Sweep", "Подсечка"), "MA81")

SWEEP_DEFAULT = -3
SWEEPING_ST = Tally[Maneuver]()

_UNARMED_SKILLS = (*GRAPPLING_SKILLS, "Karate", "Brawling", "Boxing")


@named(SWEEP)
def teaches_sweep(skill: str) -> bool:
    return skill in ("Judo", "Karate", "Sumo Wrestling")


@record
class SweepOutcome(MeleeOutcome):
    """What a sweep did."""

    target_falls: bool
    """Whether the target lost the contest, and fell.
    ru: Цель падает | Проиграла ли цель состязание и упала."""
    wrong_target: str | None = None
    """The id of someone else in the target's hex, if the blow hit them instead.
    ru: Случайное попадание | Id того, в кого пришёлся удар вместо цели."""

    odds_over = ("landed", "target_falls")


@GURPS.action(
    "sweep",
    SWEEP.title,
    timing=Timing.OWN_TURN,
    rolls=[CONTACT_ROLLS, CHECK, OPPOSITION],
    questions=[WHICH_DEFENSE],
    example=duel({"skills": [{"name": "Judo", "level": 15}]}),
)
class Sweep(Action, FromOutside):
    """Attack with the Sweep technique or its default. If that lands, a Quick Contest decides
    whether the foe falls.
    ru: Атака подсечкой. Если она прошла, быстрое состязание решает, упадёт ли противник."""

    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of a two-handed weapon of reach 2 or more. Without one, a leg sweeps.
    ru: Оружие | Id двуручного оружия с досягаемостью от 2. Без него подсечка делается ногой."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.MELEE)

    def resolve(self, play: Play) -> SweepOutcome:
        foe = play[self.target]
        require_a_solid_body(play, play[self.actor], foe)
        if not _has_footing(foe):
            raise Illegal(SWEEP, _NO_LEGS(name=foe.name), "action.target")
        weapon, skill = self._means(play, play[self.actor])
        swing = engage(play, self, weapon, bystanders=self.bystanders)
        contact = make_contact(play, swing, best_attack(play, swing, [skill]))
        falls, stray = contact.landed and _topples(play, swing, skill), None
        if contact.astray and swing.spacing.bystanders:
            stray = play.afterwards(_sweep_another, play, swing, skill)
        play.afterwards(lower_if_unwieldy, play, swing)
        return SweepOutcome(**contact.told, target_falls=falls, wrong_target=stray)

    def summary(self, play: Play, outcome: SweepOutcome) -> Words:
        if outcome.wrong_target:
            return _CATCHES(name=play[self.actor].name, other=play[outcome.wrong_target].name)
        if not outcome.landed:
            return no_contact(play, self, outcome)
        text = _FLOORS if outcome.target_falls else _HOLDS
        return text(name=play[self.actor].name, target=play[self.target].name)

    def _means(self, play: Play, who: Combatant) -> tuple[Weapon, Ability]:
        if self.weapon:
            weapon = choose_weapon(who, self.weapon, _is_long)
            parents = [weapon_skill(play, who, weapon)]
        else:
            require_legs(who)
            taught = [name for name in _UNARMED_SKILLS if teaches_sweep(play.book, name)]
            weapon, parents = KICK, known_skills(who, *taught)
        defaults = [(parent, SWEEP_DEFAULT) for parent in parents]
        skills = technique_or_default(who, "Sweep", SWEEP.title, defaults)
        skills = skills or known_skills(who, "Sweep")
        if not skills:
            why = _UNTRAINED(name=who.name)
            for name in filter(who.skill, _UNARMED_SKILLS):
                require_allowed(teaches_sweep, play.book, name, why, "action.actor")
            raise Illegal(SWEEP, why, "action.actor")
        return weapon, max(skills, key=lambda skill: under_load(who, skill))


def _has_footing(who: Combatant) -> bool:
    down = who.posture in (Posture.LYING, Posture.CRAWLING, Posture.SITTING)
    return not (down or who.vehicle or who.lacks(PartKind.LEG) or is_aloft(who))


def _topples(play: Play, swing: Swing, skill: Ability) -> bool:
    who, foe = swing.attacker, swing.target
    force = SWEEPING_ST.lines(play.book, swing.commitment.maneuver)
    load = load_lines(play.book, who, skill, swing.weapon, attack_roll=False)
    ours = max(
        score_for(play, CHECK, who, skill, load),
        score_for(play, CHECK, who, attribute(who, Attribute.ST), force),
        key=lambda score: score.total,
    )
    theirs = resistance(play, play[foe.id], dx_or(foe, "Acrobatics", *GRAPPLING_SKILLS), [])
    falls = quick_contest(play, ours, theirs).winner is Winner.ACTOR
    if falls:
        fall_down(play, foe.id)
        play.afterwards(keep_concentration, play, foe.id)
    return falls


def _sweep_another(play: Play, swing: Swing, skill: Ability) -> str | None:
    stray = wrong_target(play, swing, skill)
    if stray and _has_footing(stray.target):
        _topples(play, stray, skill)
    return stray.target.id if stray else None


def _is_long(weapon: Weapon) -> bool:
    return bool(weapon.reach and weapon.reach.farthest > 1 and len(grip(weapon)) > 1)


_NO_LEGS = Text(
    "{name} has no footing to lose. Strike or grapple instead.",
    "{name} не стоит на ногах. Вместо подсечки можно ударить или схватить.",
)
_UNTRAINED = Text(
    "{name} has no skill that teaches Sweep. Try a slam, or a grapple and a takedown.",
    "{name} не владеет навыком для подсечки. Можно пойти на таран либо схватить и повалить.",
)
_CATCHES = Text(
    "{name}'s sweep catches {other} instead.",
    "{name} подсекает не ту цель: под удар попадает {other}.",
)
_FLOORS = Text("{name} sweeps {target} down.", "{name} делает подсечку, и {target} падает.")
_HOLDS = Text(
    "{name} sweeps, but {target} stays up.", "{name} делает подсечку, но {target} не падает."
)
