"""Taking hold of a foe, and letting go."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Id, Location, Whole
from tableref.core.record import Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_conscious
from tableref.rulesets.gurps.basics.holds import (
    GRAPPLE,
    GRAPPLING_SKILLS,
    hold_on,
    release,
    required_hold,
    set_hold,
)
from tableref.rulesets.gurps.basics.limbs import free_hands, spare_hands
from tableref.rulesets.gurps.basics.skills import dx_or
from tableref.rulesets.gurps.basics.weapons import READY_WEAPON, drop, find_weapon
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.locations import called_part, part_name, trunk
from tableref.rulesets.gurps.melee.attack import (
    CONTACT_ROLLS,
    MeleeOutcome,
    attack_score,
    engage,
    make_contact,
    no_contact,
)
from tableref.rulesets.gurps.melee.modifiers import MeleeDeclaration, Swing
from tableref.rulesets.gurps.melee.weapon_choice import fist_of
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Hold
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.examples import SWORD, alone, duel


@record
class GrappleOutcome(MeleeOutcome):
    """Whether a grapple took hold."""

    odds_over = ("hit", "landed")
    public_odds = ("hit",)


@GURPS.action(
    "grapple",
    GRAPPLE.title,
    timing=Timing.OWN_TURN,
    rolls=[CONTACT_ROLLS],
    questions=[WHICH_DEFENSE],
    example=duel({"skills": [{"name": "Wrestling", "level": 13}]}),
)
class Grapple(Action, MeleeDeclaration):
    """Grab a foe, with DX, Judo, Sumo Wrestling or Wrestling. They are then at -4 with the part
    that is held, and cannot move off or retreat.
    ru: Захват противника: у него −4 на действия схваченной частью тела, и он не может уйти или
    отступить."""

    location: Anyone[Location] = "TORSO"
    """The part to hold, by id or kind. Its penalty is halved.
    ru: Зона | Часть тела для захвата, по id или виду. Её штраф делится пополам."""
    hands: Anyone[Annotated[int, Whole(1, 100)] | None] = None
    """How many hands hold. Without it, all that are free. A humanoid has two.
    ru: Руки | Сколько рук держат. По умолчанию все свободные. У гуманоида их две."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.MELEE)
        if not free_hands(actor):
            raise Illegal(GRAPPLE, _HANDS_FULL(name=actor.name), "action.actor")

    def resolve(self, play: Play) -> GrappleOutcome:
        who, foe = play[self.actor], play[self.target]
        free = spare_hands(who, (other for other in play.everyone if other.id != foe.id))
        if (self.hands or 1) > free:
            raise Illegal(GRAPPLE, _HANDS_FULL(name=who.name), "action.hands")
        part = called_part(foe, self.location) or trunk(foe)
        if part.kind in (PartKind.VITALS, PartKind.EYE):
            raise Illegal(GRAPPLE, _NO_GRIP, "action.location")
        fist = fist_of(who)
        commitment = engage(play, self, fist)
        who = play[self.actor]
        swing = Swing(who, foe, fist, self, commitment, part, grappling=True)
        contact = make_contact(
            play, swing, attack_score(play, swing, dx_or(who, *GRAPPLING_SKILLS))
        )
        if contact.landed:
            set_hold(play, foe.id, Hold(by=who.id, location=part.id, hands=self.hands or free))
        return GrappleOutcome(**contact._asdict())

    def summary(self, play: Play, outcome: GrappleOutcome) -> Words:
        foe = play[self.target]
        hold = hold_on(foe, self.actor)
        if not outcome.landed or hold is None:
            return no_contact(play, self, outcome)
        return _GRABS(name=play[self.actor].name, target=foe.name, part=part_name(hold.location))


@record
class LetGoOutcome(Outcome):
    """What was let go."""

    released: bool
    """Whether a foe was released.
    ru: Отпущен | Отпущен ли противник."""
    dropped: bool
    """Whether a weapon was dropped.
    ru: Оружие брошено | Брошено ли оружие."""

    odds_over = ("released", "dropped")


@GURPS.action(
    "let-go",
    Text("Let go", "Отпустить"),
    timing=Timing.ANY_TIME,
    example=alone({"weapons": [SWORD]}, weapon="sword"),
)
class LetGo(Action):
    """Drop a weapon, or release a foe from a hold. It takes no time.
    ru: Бросить оружие или отпустить противника. Времени не занимает."""

    actor: OwnCombatant[CombatantId]
    """Who lets go.
    ru: Кто действует | Кто отпускает."""
    weapon: Anyone[Id | None] = None
    """The id of the weapon to drop.
    ru: Оружие | Id оружия, которое нужно выронить."""
    target: Anyone[CombatantId | None] = None
    """Who is released.
    ru: Цель | Кого отпускают."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_conscious(actor)

    def resolve(self, play: Play) -> LetGoOutcome:
        if not self.weapon and not self.target:
            raise Refusal(Code.MISSING_FIELD, _OF_WHAT, field="action.weapon")
        if self.target:
            required_hold(play, self.actor, self.target)
            release(play, self.actor, self.target)
        if self.weapon:
            weapon = find_weapon(play[self.actor], self.weapon)
            if not weapon.in_hand:
                raise Illegal(READY_WEAPON, _NOT_HELD(weapon=weapon.name), "action.weapon")
            drop(play, self.actor, weapon.is_part_of)
        return LetGoOutcome(released=bool(self.target), dropped=bool(self.weapon))

    def summary(self, play: Play, outcome: LetGoOutcome) -> Words:
        who = play[self.actor]
        names = [find_weapon(who, self.weapon).name] if self.weapon else []
        return _LETS_GO(
            name=who.name, what=names + ([play[self.target].name] if self.target else [])
        )


_HANDS_FULL = Text("{name} has too few free hands.", "{name}: не хватает свободных рук.")
_NO_GRIP = Text("That part cannot be grabbed.", "За эту часть тела не схватить.")
_GRABS = Text("{name} grabs {target} by the {part}.", "{name} проводит захват ({target}, {part}).")
_OF_WHAT = Text("Name a weapon or a target.", "Укажите оружие или противника.")
_NOT_HELD = Text('"{weapon}" is not in hand.', "«{weapon}» не в руках.")
_LETS_GO = Text("{name} lets go of {what}.", "{name} отпускает: {what}.")
