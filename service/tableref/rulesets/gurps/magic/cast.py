"""The action `cast`, through which every spell goes."""

from dataclasses import replace
from math import ceil
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal, Invalid
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Id, camel
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_alert
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.magic.casters import (
    bar_to_casting,
    base_skill,
    spell_of,
    title_by_id,
)
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS, Casting
from tableref.rulesets.gurps.magic.claims import KNOWS_THE_OTHER_SPELL, SPEAKS_FOR_THE_SUBJECTS
from tableref.rulesets.gurps.magic.critical_failure import BACKFIRE_ROLLS
from tableref.rulesets.gurps.magic.delivering import (
    ATTACK_SPELL_ROLLS,
    Delivering,
    go_on_with_held,
    hold,
    plan_delivery,
)
from tableref.rulesets.gurps.magic.energy import time_multiple_at
from tableref.rulesets.gurps.magic.known import known_as
from tableref.rulesets.gurps.magic.modifiers import CAST
from tableref.rulesets.gurps.magic.orders import ORDERED, SpellOrder, carry_out, give_up
from tableref.rulesets.gurps.magic.outcome import CastOutcome, told
from tableref.rulesets.gurps.magic.procedure import (
    concentrate,
    cost_of,
    go_on_for,
    require_a_chance_at,
    roll_to_cast,
    work,
)
from tableref.rulesets.gurps.magic.protecting import protect
from tableref.rulesets.gurps.magic.resisting import RESIST_ROLLS
from tableref.rulesets.gurps.magic.running import MAINTAINING, drop_the_spent
from tableref.rulesets.gurps.magic.taking_effect import RESULT_ROLLS, take_effect
from tableref.rulesets.gurps.magic.terms import casting_time, note_the_ground, settle
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import SpellBegun, SpellChoices
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.choosing import require_the_turn, take


@GURPS.action(
    "cast",
    Text("Cast a spell", "Заклинание"),
    timing=Timing.OWN_TURN,
    rolls=[CAST, RESIST_ROLLS, RESULT_ROLLS, BACKFIRE_ROLLS, ATTACK_SPELL_ROLLS, AFTERMATH_ROLLS],
    questions=[WHICH_DEFENSE],
    example={
        "combatants": [
            {
                "id": "ann",
                "traits": [{"name": "MAGERY", "level": 2}],
                "spells": [
                    {
                        "id": "hex",
                        "skill": 15,
                        "cost": 3,
                        "maintenance": "Half",
                        "duration": "1 min",
                        "resist": "Will",
                        "result": {"modifiers": [{"roll": "attack", "value": -2}]},
                    }
                ],
            },
            {"id": "bob"},
        ],
        "action": {"actor": "ann", "spell": "hex", "target": "bob", "distance": 2},
    },
)
class Cast(Action, Delivering, SpellChoices):
    """Cast a spell: concentration, the roll, the energy, resistance and the result. With no turn
    order one call does it all. In a turn order each call is one second, so repeat it until the
    spell is rolled. For a spell in hand, `energy` enlarges it and `target` attacks with it.
    ru: Сотворение заклинания: концентрация, бросок, энергия, сопротивление и действие. Без
    очерёдности ходов всё делает один вызов. В бою каждый вызов — одна секунда: повторяйте его до
    броска. Если заклинание уже в руке, `energy` наращивает его, а `target` атакует им."""

    actor: OwnCombatant[CombatantId]
    """Who casts.
    ru: Кто действует | Кто творит заклинание."""
    spell: Annotated[Id, KNOWS_THE_OTHER_SPELL]
    """The id or name of one of the actor's `spells`.
    ru: Заклинание | Id или название заклинания из `spells` действующего."""
    willing: Annotated[Flag, SPEAKS_FOR_THE_SUBJECTS] = False
    """Whether the subjects waive their rolls to resist.
    ru: Без сопротивления | Цели отказываются от броска сопротивления."""
    order: Anyone[SpellOrder | None] = None
    """What to do with this spell, which is begun, held or on, in place of casting it. If it is on
    several subjects, `target` says which.
    ru: Распоряжение | Что сделать с этим начатым, удерживаемым или действующим заклинанием вместо
    сотворения. Если оно наложено на несколько целей, нужную указывает `target`."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_alert(actor)
        require_the_turn(play, actor)
        if not actor.spells and not actor.magic:
            raise Illegal(CASTING_SPELLS, _NO_SPELLS(name=actor.name), "action.actor", _A_CASTER)

    def resolve(self, play: Play) -> CastOutcome:
        who = play[self.actor]
        if self.order is SpellOrder.PROTECT:
            self._require_only("target", "distance", "order")
            protect(play, who, spell_of(who, self.spell), self.target, self.distance)
            return CastOutcome()
        if self.order:
            self._require_only("target", "order")
            paid = carry_out(play, who.id, self.order, self._spell_id(who), self.target)
            return CastOutcome(paid=paid)
        spell = spell_of(who, self.spell)
        if (known := known_as(spell)) and known.passive:
            take_effect(play, Casting(who, spell, mana=self.mana or play.settings.mana))
            return CastOutcome(works=True)
        if held := who.magic_now.held:
            if held.spell != spell.id:
                why = _HOLDS_ONE(name=who.name, spell=title_by_id(who, held.spell))
                raise Illegal(CASTING_SPELLS, why, "action.spell", _LET_IT_GO)
            self._require_only("target", "distance", "energy", *Delivering.model_fields)
            return go_on_with_held(play, self)
        return self._as_begun(play)._cast(play, spell)

    def _spell_id(self, who: Combatant) -> str:
        """A spell that has left the sheet can still be ended."""
        magic = who.magic_now
        at_work = [
            one.spell for one in (magic.begun, magic.held, *magic.on, *magic.protecting) if one
        ]
        return self.spell if self.spell in at_work else spell_of(who, self.spell).id

    def _require_only(self, *used: str) -> None:
        for name, field in type(self).model_fields.items():
            if name not in ("actor", "spell", *used) and vars(self)[name] != field.default:
                raise Invalid(_ONLY_IN_CASTING, f"action.{camel(name)}")

    def goes_on_with(self, who: Combatant) -> SpellBegun | None:
        """The casting under way, if this is its next second."""
        begun = who.magic_now.begun
        return begun if begun and who.concentration and begun.spell == self._spell_id(who) else None

    def _as_begun(self, play: Play) -> "Cast":
        """With what it leaves out taken from the first second of the casting."""
        if not (begun := self.goes_on_with(play[self.actor])):
            return self
        gone = begun.target is not None and begun.target not in play
        begun = begun.but(targets=tuple(id for id in begun.targets if id in play))
        if gone and not self.target:
            raise Invalid(_SUBJECT_GONE, "action.target")
        left_out = (n for n, f in SpellChoices.model_fields.items() if vars(self)[n] == f.default)
        whole = self.but(**{name: vars(begun)[name] for name in left_out})
        if {whole.target, *whole.targets} <= {begun.target, *begun.targets}:
            return whole.but(willing=self.willing or begun.willing)
        # What was said of the first subjects does not pass to others.
        return whole.but(resistance=self.resistance)

    def _cast(self, play: Play, spell: Spell) -> CastOutcome:
        id = self.actor
        if bar := bar_to_casting(play, play[id], spell, self.mana or play.settings.mana):
            raise Illegal(bar.rule, bar.why, "action.spell")
        take(play, id, Maneuver.CONCENTRATE)
        drop_the_spent(play, id)
        if (begun := play[id].magic_now.begun) and begun.spell != spell.id:
            give_up(play, id)
        casting = settle(play, play[id], spell, self)
        if self.willing and casting.against:
            raise Invalid(_A_SPELL_RESISTS, "action.willing")
        casting, building = plan_delivery(play, casting, self)
        if casting.is_held:
            self._require_what_a_held_spell_uses(is_built_up=bool(building))
        multiple = time_multiple_at(base_skill(spell, casting.mana))
        # A missile is rolled for in its first second, and grows afterwards.
        growing = (building or 1) - 1
        seconds = ceil(multiple) if building else casting_time(play, casting, self.seconds)
        cost_of(play, casting)
        require_a_chance_at(play, casting)
        if left := concentrate(play, casting, self, seconds, willing=self.willing):
            return CastOutcome(seconds=seconds - left, turns_left=left)
        note_the_ground(play, casting, self)
        at_stake = ceil(casting.energy / (building or 1))
        rolled = roll_to_cast(play, casting, at_stake, willing=self.willing)
        result = rolled.verdict.result
        outcome = CastOutcome()
        if rolled.verdict.succeeded and not casting.is_held:
            outcome = work(play, rolled, self, willing=self.willing)
        outcome = replace(outcome, result=result, paid=rolled.paid, seconds=seconds)
        if not rolled.verdict.succeeded or not casting.is_held:
            return outcome
        if growing and not play[id].helpless and not play[id].stunned:
            go_on_for(play, casting, growing)
            outcome = replace(outcome, seconds=seconds + growing)
        return hold(play, casting, self, outcome, built_for=building or 1)

    def _require_what_a_held_spell_uses(self, *, is_built_up: bool) -> None:
        if self.maintain:
            raise Illegal(MAINTAINING, _ONCE_IT_IS_ON, "action.maintain")
        unused = ["unseen", "willing", "against", "maintenance", "duration", "resistance"]
        for name in [*unused, "seconds"] if is_built_up else unused:
            if vars(self)[name]:
                raise Invalid(_NO_USE_IN_HAND, f"action.{name}")

    def summary(self, play: Play, outcome: CastOutcome) -> Words:
        who = play.as_it_began(self.actor)
        if self.order:
            title = title_by_id(who, self._spell_id(who))
            return ORDERED[self.order].text(name=who.name, spell=title)
        spell = spell_of(who, self.spell)
        return told(play, who, spell, outcome, self.target if outcome.attack else None)


_A_SPELL_RESISTS = Text(
    "It is the other spell that resists, and nobody can waive its roll. Leave this out.",
    "Сопротивляется само чужое заклинание, и отказаться от его броска нельзя. Уберите это поле.",
)
_NO_SPELLS = Text("{name} knows no spells.", "{name} не знает заклинаний.")
_A_CASTER = Text(
    'a combatant with `spells`, such as [{"id": "fireball", "skill": 15}]',
    'участник со списком `spells`, например [{"id": "fireball", "skill": 15}]',
)
_HOLDS_ONE = Text(
    "{name} is holding {spell}, and can cast nothing else.",
    "{name} держит заклинание «{spell}» и не может творить другие.",
)
_LET_IT_GO = Text(
    "first attack with the spell in hand, or let it fade with the `order` CANCEL",
    "сначала атаковать заклинанием в руке либо развеять его (`order`: CANCEL)",
)
_ONLY_IN_CASTING = Text(
    "This counts only as a spell is cast. Leave it out.",
    "Это поле учитывается только при сотворении заклинания. Уберите его.",
)
_NO_USE_IN_HAND = Text(
    "This does not count for a spell that is cast into the hand. Leave it out.",
    "Для заклинания, которое творят в руку, это поле не учитывается. Уберите его.",
)
_SUBJECT_GONE = Text(
    "The subject of the casting is no longer here. Name another, or give the `order` CANCEL.",
    "Цели заклинания здесь больше нет. Укажите другую либо отмените его (`order`: CANCEL).",
)
_ONCE_IT_IS_ON = Text(
    "A Missile or Melee spell is not on until it lands. Then give the `order` MAINTAIN.",
    "Метательное или контактное заклинание начинает действовать при попадании. Тогда его и"
    " поддерживают (`order`: MAINTAIN).",
)
