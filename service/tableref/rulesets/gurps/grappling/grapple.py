"""Taking hold of a foe, and letting go."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.errors import Code, Illegal, Invalid, Refusal
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Id, Location, Whole
from tableref.core.record import Outcome, record
from tableref.core.rules import Rule
from tableref.core.tally import NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_conscious
from tableref.rulesets.gurps.basics.claims import was_attacked
from tableref.rulesets.gurps.basics.concentration import keep_concentration
from tableref.rulesets.gurps.basics.holds import (
    ARM_LOCK,
    CHOKE_HOLD,
    GRAPPLE,
    GRAPPLING_SKILLS,
    LOCKING_SKILLS,
    WRESTING,
    hold_on,
    many_arms,
    release,
    required_hold,
    set_hold,
)
from tableref.rulesets.gurps.basics.limbs import (
    arm_of,
    grappling_hands,
    grip_without_hands,
    is_worn,
)
from tableref.rulesets.gurps.basics.skills import Ability, dx_or, known_skills
from tableref.rulesets.gurps.basics.unarmed import BODY
from tableref.rulesets.gurps.basics.weapons import (
    READY_WEAPON,
    drop,
    find_weapon,
    is_strapped_on,
    item_of,
)
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.immunity import require_a_solid_body
from tableref.rulesets.gurps.harm.locations import called_part, part_name, trunk
from tableref.rulesets.gurps.melee.attack import (
    CONTACT_ROLLS,
    MeleeOutcome,
    best_attack,
    engage,
    make_contact,
    no_contact,
)
from tableref.rulesets.gurps.melee.fighting_skills import technique_or_default
from tableref.rulesets.gurps.melee.swing import MeleeDeclaration
from tableref.rulesets.gurps.melee.weapon_choice import fist_of, foes_weapon
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Hold, HoldTechnique
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.dual_weapon import DUAL_LIMITS
from tableref.rulesets.gurps.turns.examples import SWORD, alone, duel

GRABBING_A_WEAPON = NamedModifier(WRESTING)


class _Technique(NamedTuple):
    rule: Rule
    part: PartKind
    defaults: dict[str, int]
    most_over_skill: int


_TECHNIQUES = {
    HoldTechnique.CHOKE_HOLD: _Technique(
        CHOKE_HOLD, PartKind.NECK, {"Judo": -2, "Wrestling": -3}, 0
    ),
    HoldTechnique.ARM_LOCK: _Technique(ARM_LOCK, PartKind.ARM, dict.fromkeys(LOCKING_SKILLS, 0), 4),
}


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
    technique: Anyone[HoldTechnique | None] = None
    """A Choke Hold on the neck or an Arm Lock on an arm, with no penalty for the location. Each
    takes two hands, and Judo or Wrestling. An Arm Lock needs a hold on the foe, or `afterParry`.
    ru: Приём | Удушающий захват шеи или залом руки, без штрафа за зону. Нужны две руки и Дзюдо или
    Борьба. Для залома нужно уже держать противника либо указать `afterParry`."""
    after_parry: Annotated[Flag, Limit(was_attacked)] = False
    """Whether an Arm Lock follows the actor's bare-handed parry of this foe.
    ru: После парирования | Залом руки делается сразу после того, как атаку этого противника
    парировали голыми руками."""
    at_weapon: Anyone[Id | None] = None
    """The id of the foe's weapon, to grab that at -4. `use-hold` can then wrest it away.
    ru: Оружие цели | Id оружия противника, чтобы схватиться за него с −4. Отнять его можно затем
    через `use-hold`."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.MELEE)
        if grappling_hands(actor, ()) < 1:
            raise Illegal(GRAPPLE, _HANDS_FULL(name=actor.name), "action.actor", _to_free(actor))

    def resolve(self, play: Play) -> GrappleOutcome:
        who, foe = play[self.actor], play[self.target]
        require_a_solid_body(play, who, foe)
        free = grappling_hands(who, (other for other in play.everyone if other.id != foe.id))
        if (self.hands or 1) > free:
            raise Illegal(GRAPPLE, _HANDS_FULL(name=who.name), "action.hands", _to_free(who))
        if self.technique and self.at_weapon:
            raise Invalid(_ONE_OR_OTHER, "action.technique")
        hands = self.hands or free
        seized = self._seized(foe)
        part = self._part(play, foe, seized)
        skills = self._skills(who, foe, hands)
        means = BODY if grip_without_hands(who) else fist_of(who)
        swing = engage(play, self, means, closes_in=True)
        if swing.commitment.dual_weapon and hands > 1:
            raise Illegal(DUAL_LIMITS, _ONE_HAND_EACH, "action.hands", "1")
        aimed = None if self.technique or seized else part
        swing = replace(swing, part=aimed, grappling=True, at_weapon=seized)
        lines = GRABBING_A_WEAPON.lines(play.book, who, -4 if seized else 0)
        lines += many_arms(play.book, who, hands)
        contact = make_contact(play, swing, best_attack(play, swing, skills, lines))
        if contact.landed:
            item = item_of(seized) if seized else None
            hold = Hold(by=who.id, location=part.id, hands=hands, fresh=bool(seized))
            set_hold(play, foe.id, hold.but(technique=self.technique, weapon=item))
            play.afterwards(keep_concentration, play, foe.id)
        return GrappleOutcome(**contact.told)

    def summary(self, play: Play, outcome: GrappleOutcome) -> Words:
        foe = play[self.target]
        hold = hold_on(foe, self.actor)
        if not outcome.landed or hold is None:
            return no_contact(play, self, outcome)
        text = _SEIZES if hold.weapon else _GRABS[hold.technique]
        return text(name=play[self.actor].name, target=foe.name, part=part_name(hold.location))

    def _seized(self, foe: Combatant) -> Weapon | None:
        weapon = foes_weapon(foe, self.at_weapon) if self.at_weapon else None
        if weapon and is_strapped_on(foe, weapon):
            raise Illegal(WRESTING, _STRAPPED(weapon=weapon.name), "action.atWeapon")
        return weapon

    def _part(self, play: Play, foe: Combatant, seized: Weapon | None) -> BodyPart:
        if seized:
            hand = arm_of(seized, foe).replace("_ARM", "_HAND")
            exact = next((part for part in foe.parts if part.id == hand), None)
            return exact or foe.part(PartKind.HAND) or trunk(foe)
        part = called_part(foe, self.location, play.book) or trunk(foe)
        if part.kind in (PartKind.VITALS, PartKind.EYE):
            raise Illegal(GRAPPLE, _NO_GRIP, "action.location")
        if self.technique is None:
            return part
        technique = _TECHNIQUES[self.technique]
        # The torso is the default, and so stands for no choice.
        held = foe.part(technique.part) if part is trunk(foe) else part
        if held is None or held.kind is not technique.part:
            raise Illegal(technique.rule, _WRONG_PART, "action.location")
        return held

    def _skills(self, who: Combatant, foe: Combatant, hands: int) -> list[Ability]:
        if self.technique is None:
            return dx_or(who, *GRAPPLING_SKILLS)
        rule, _, defaults, over = _TECHNIQUES[self.technique]
        parents = [(s, by) for name, by in defaults.items() for s in known_skills(who, name)]
        if not parents or hands < 2:
            raise Illegal(rule, _BEYOND(technique=rule.title), "action.technique")
        if rule is ARM_LOCK and not self.after_parry and not hold_on(foe, who.id):
            raise Illegal(rule, _NO_OPENING, "action.technique")
        return technique_or_default(who, rule.title.en, rule.title, parents, over)


def _to_free(who: Combatant) -> Words | None:
    """What fills the hands, by one mode of each object."""
    held = [w for w in who.weapons if w.in_hand and not is_worn(w) and not is_strapped_on(who, w)]
    ids = {item_of(weapon): weapon.id for weapon in reversed(held)}
    return _DROP_FIRST(weapons=list(reversed(ids.values()))) if ids else None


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
            if is_strapped_on(play[self.actor], weapon):
                raise Illegal(READY_WEAPON, _SHED_IT(weapon=weapon.name), "action.weapon")
            drop(play, self.actor, weapon.is_part_of)
        return LetGoOutcome(released=bool(self.target), dropped=bool(self.weapon))

    def summary(self, play: Play, outcome: LetGoOutcome) -> Words:
        who = play[self.actor]
        weapon = find_weapon(who, self.weapon).name if self.weapon else None
        target = play[self.target].name if self.target else None
        text = _LETS_GO_OF_BOTH if weapon and target else _DROPS if weapon else _RELEASES
        return text(name=who.name, weapon=weapon, target=target)


_HANDS_FULL = Text(
    "{name} has too few free hands. Let go of something first.",
    "{name} не может схватить: не хватает свободных рук. Сначала что-нибудь отпустите.",
)
_DROP_FIRST = Text(
    "first the action `let-go`, which takes no time, for what is in hand: {weapons}",
    "сначала действие `let-go` (времени не занимает) для того, что в руках: {weapons}",
)
_NO_GRIP = Text(
    "That part cannot be grabbed. Choose another.",
    "За эту часть тела не схватить. Выберите другую.",
)
_ONE_OR_OTHER = Text(
    "Give `atWeapon` or this, not both.", "Укажите либо `atWeapon`, либо это поле."
)
_STRAPPED = Text(
    '"{weapon}" is strapped on, and cannot be wrested away. Grapple the arm instead.',
    "«{weapon}» держится на ремнях, и отнять его нельзя. Можно схватить за руку.",
)
_WRONG_PART = Text(
    "A Choke Hold takes the neck, and an Arm Lock an arm.",
    "Удушающий захват берут за шею, а залом — за руку.",
)
_BEYOND = Text(
    "{technique} takes two free hands, and Judo or Wrestling. A plain grapple needs neither.",
    "Для приёма «{technique}» нужны две свободные руки и Дзюдо или Борьба. Простой захват возможен"
    " и без этого.",
)
_NO_OPENING = Text(
    "Grapple the foe first or, if the actor has just parried them bare-handed, give `afterParry`.",
    "Сначала схватите противника, а если его атаку только что парировали голыми руками, укажите"
    " `afterParry`.",
)
_GRABS = {
    None: Text(
        "{name} grabs {target} by the {part}.",
        "{name} проводит захват ({part}); {target} в захвате.",
    ),
    HoldTechnique.CHOKE_HOLD: Text(
        "{name} gets {target} in a Choke Hold.",
        "{name} проводит удушающий захват, и {target} задыхается.",
    ),
    HoldTechnique.ARM_LOCK: Text(
        "{name} locks {target}'s {part}.", "{name} проводит залом ({part}); {target} в захвате."
    ),
}
_SEIZES = Text(
    "{name} grabs {target}'s weapon.", "{name} хватается за оружие, которое держит {target}."
)
_ONE_HAND_EACH = Text(
    "Half of a Dual-Weapon Attack grabs with one hand.",
    "В атаке двумя оружиями хватают только одной рукой.",
)
_SHED_IT = Text(
    '"{weapon}" is strapped on. Shed it with the action `ready` and `drop`.',
    "«{weapon}» держится на ремнях. Чтобы сбросить его, нужна Подготовка: `ready` с `drop`.",
)
_OF_WHAT = Text("Name a weapon or a target.", "Укажите оружие или противника.")
_NOT_HELD = Text('"{weapon}" is not in hand.', "«{weapon}» не в руках.")
_DROPS = Text("{name} lets go of {weapon}.", "{name} выпускает из рук «{weapon}».")
_RELEASES = Text("{name} lets go of {target}.", "{name} разжимает захват; {target} на свободе.")
_LETS_GO_OF_BOTH = Text(
    "{name} lets go of {weapon} and of {target}.",
    "{name} выпускает из рук «{weapon}» и разжимает захват; {target} на свободе.",
)
