"""Faking an attack, to lower a foe's defenses."""

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId
from tableref.core.record import OfActor, Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.basics.contests import OPPOSITION
from tableref.rulesets.gurps.basics.holds import shake_off_slack_holds
from tableref.rulesets.gurps.basics.skills import best_score, dx_or, score_for
from tableref.rulesets.gurps.basics.success import Verdict, require_a_chance, success_roll
from tableref.rulesets.gurps.basics.view import Surroundings, looking_back
from tableref.rulesets.gurps.basics.weapons import is_usable
from tableref.rulesets.gurps.defenses.means import BARE_HANDED, skill_if_any
from tableref.rulesets.gurps.melee.attack import FEINT, handling_lines
from tableref.rulesets.gurps.melee.close_combat import spacing_of
from tableref.rulesets.gurps.melee.fighting_skills import load_lines
from tableref.rulesets.gurps.melee.swing import MeleeDeclaration, Swing
from tableref.rulesets.gurps.melee.weapon_choice import Arms, means_of, skill_with
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Opening
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.turns.attacking import Maneuvering, commit, require_an_attack
from tableref.rulesets.gurps.turns.examples import SWORD, duel

FEINTING = RollKind("feint", FEINT.title, FEINT, under=True)

FEINTED = Fact("feinted", Text("{name} feints.", "{name} делает финт."))


@record
class FeintOutcome(Outcome):
    """What a feint won."""

    penalty: OfActor[int]
    """What the foe's defenses lose against the feinter's melee attacks, through the next turn.
    ru: Штраф | Сколько теряют защиты противника против рукопашных атак финтящего до конца
    следующего хода."""

    odds_over = ("penalty",)


@GURPS.action(
    "feint",
    FEINT.title,
    timing=Timing.OWN_TURN,
    rolls=[FEINTING, OPPOSITION],
    example=duel({"weapons": [SWORD]}, {"dx": 12}),
)
class Feint(Action, Arms, Surroundings, Maneuvering):
    """Fake a melee attack. The foe resists with the best of DX and their melee and shield
    skills.
    ru: Ложная атака в ближнем бою. Противник отвечает лучшим из DX и навыков оружия и щита."""

    actor: OwnCombatant[CombatantId]
    """Who feints.
    ru: Кто действует | Кто делает финт."""
    target: Anyone[CombatantId]
    """The foe.
    ru: Цель | Противник."""
    distance: Anyone[Yards | None] = None
    """The distance to the foe, with 0 for close combat. Without it, any reach will do.
    ru: Расстояние | Расстояние до противника, 0 — вплотную. Без него подходит любая
    досягаемость."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.FEINT)

    def resolve(self, play: Play) -> FeintOutcome:
        require_another(self.actor, self.target)
        foe = play[self.target]
        if foe.helpless:
            raise Illegal(FEINT, _UNWATCHED(name=foe.name), "action.target")
        weapon = means_of(play[self.actor], self)
        commitment = commit(play, self.actor, self, Deed.FEINT)
        shake_off_slack_holds(play, self.actor)
        who = play[self.actor]
        spacing = spacing_of(play, who.id, foe.id, weapon, self.distance)
        plain = MeleeDeclaration(actor=who.id, target=foe.id).but(**self.surroundings)
        swing = Swing(
            who, foe, weapon, plain, commitment, spacing=spacing, feinting=True, book=play.book
        )
        watching = looking_back(swing.look, foe)
        if not watching.seen and not watching.sense:
            raise Illegal(FEINT, _UNWATCHED(name=foe.name), "action.target")
        lines = handling_lines(play, swing)
        skill, _ = skill_with(play, who, weapon)
        lines += load_lines(play.book, who, skill, weapon, attack_roll=False)
        score = score_for(play, FEINTING, who, skill, lines)
        require_a_chance(score)
        penalty = _lead(success_roll(play, score, _lead))
        if penalty:
            held = [w for w in foe.weapons if (w.reach or w.db) and is_usable(foe, w)]
            skills = [
                *filter(None, (skill_if_any(foe, w) for w in held)),
                *dx_or(foe, *BARE_HANDED),
            ]
            resisting = best_score(play, OPPOSITION, foe, skills, deliberate=False)
            penalty = min(10_000, max(0, penalty - _lead(success_roll(play, resisting, _lead))))
        play.emit(
            FEINTED, who.id, feint=Opening(target=foe.id, penalty=penalty) if penalty else None
        )
        return FeintOutcome(penalty=penalty)

    def summary(self, play: Play, outcome: FeintOutcome) -> Words:
        text = _FOOLS if outcome.penalty else _FAILS
        return text(name=play[self.actor].name, target=play[self.target].name, by=outcome.penalty)


def _lead(verdict: Verdict) -> int:
    return verdict.margin_of_success if verdict.succeeded else 0


_UNWATCHED = Text("{name} cannot see a feint.", "{name} не может увидеть финт.")
_FOOLS = Text(
    "{name} feints, and {target} will defend at −{by}.",
    "{name} делает финт: {target} будет защищаться со штрафом −{by}.",
).about("name", "by")
_FAILS = Text("{name} feints to no effect.", "{name} делает финт, но безуспешно.")
