"""How well one combatant makes out another, through darkness and fog and by whichever sense."""

from typing import Annotated, Any, NamedTuple

from tableref.core.claims import Claim, Limit
from tableref.core.given_by import Anyone, GivenBy
from tableref.core.hooks import quality
from tableref.core.model import Flag, Model, Whole
from tableref.core.rules import Rule
from tableref.core.tally import Line, NamedModifier, cited, total
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.holds import hold_on
from tableref.rulesets.gurps.basics.visibility import (
    PENALTIES,
    VISIBILITY,
    WORST_VISIBILITY,
    Visibility,
    can_see,
    is_used_to_blindness,
)
from tableref.rulesets.gurps.ruleset import Play, Rulebook
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.vehicle import Engine

TOTAL = -WORST_VISIBILITY

MAKING_OUT = NamedModifier(VISIBILITY)


def _is_known_to_be_warm(claim: Claim[Combatant]) -> Words | None:
    foe = claim.target
    if not claim.value or foe is None or (foe.id not in claim.hidden and is_warm(foe)):
        return None
    return _OWN_WARMTH


class Surroundings(Model):
    """What lies between the actor and the target."""

    darkness: Anyone[Annotated[int, Whole(0, TOTAL)]] = 0
    """The penalty for darkness, as a positive number. At 10 it is total, and hides each of the two
    from the other. Traits such as Night Vision lessen it.
    ru: Темнота | Штраф за темноту, положительным числом. При 10 она полная, и противники не видят
    друг друга. Его снижают черты вроде Ночного зрения."""
    fog: Anyone[Annotated[int, Whole(0, TOTAL)]] = 0
    """The same for fog or smoke, against which seeing in the dark is no help.
    ru: Туман или дым | То же для тумана или дыма: от них зрение в темноте не помогает."""
    warm: Annotated[Flag | None, Limit(_is_known_to_be_warm, given_by=GivenBy.MODIFIERS)] = None
    """For Infravision, whether the target gives off heat. Without it, the living and powered
    vehicles do.
    ru: Цель тёплая | Для Инфразрения: излучает ли цель тепло. По умолчанию тёплыми считаются живые
    существа и транспорт с двигателем."""

    @property
    def surroundings(self) -> dict[str, Any]:
        """These fields alone, to pass on to another model."""
        return {name: getattr(self, name) for name in Surroundings.model_fields}


class Look(NamedTuple):
    who: Combatant
    target: Combatant | None
    given: Surroundings
    stated: Visibility = Visibility.VISIBLE
    """What the caller says, which no trait of sight betters."""
    touching: bool = False
    """Whether one of the two holds the other."""

    @property
    def warm(self) -> bool:
        if self.given.warm is None:
            return self.target is not None and is_warm(self.target)
        return self.given.warm


class Gloom(NamedTuple):
    darkness: int
    lessened_by: Rule | None = None


class Appearance(NamedTuple):
    visibility: Visibility = Visibility.VISIBLE
    hidden_by: Rule | None = None


class OtherSense(NamedTuple):
    """A sense that can stand in for sight."""

    rule: Rule
    rough: bool = False
    """It rolls with size, speed and range, and adds nothing against a foe who is seen."""


class View(NamedTuple):
    visibility: Visibility = Visibility.VISIBLE
    """How well the target is seen. One that is only sensed stays unseen."""
    penalty: int = 0
    """What anyone would take, before `aids`."""
    aids: tuple[tuple[Rule, int], ...] = ()
    sense: OtherSense | None = None
    """What will take all of the penalty away, if it finds the unseen target."""
    hidden_by: Rule | None = None

    @property
    def seen(self) -> bool:
        return self.visibility is Visibility.VISIBLE

    @property
    def lost(self) -> bool:
        """Whether it is not known which way the target is."""
        return self.visibility in (Visibility.UNSEEN, Visibility.HIDDEN)

    @property
    def net(self) -> int:
        return 0 if self.sense else self.penalty + sum(value for _, value in self.aids)

    def lines(self, book: Rulebook, who: Combatant) -> list[Line]:
        """What traits give back of `penalty`."""
        lines = [cited(self.hidden_by)] if self.hidden_by else []
        for rule, value in self.aids:
            lines += MAKING_OUT.lines(book, who, value, rule=rule)
        if self.sense:
            lines += MAKING_OUT.lines(book, who, -self.penalty - total(lines), rule=self.sense.rule)
        return lines


CLEAR = View()


@quality
def is_warm(who: Combatant) -> bool:
    if who.vehicle:
        return who.vehicle.engine is not Engine.NONE
    return who.tolerance is InjuryTolerance.LIVING


@quality
def gloom(look: Look) -> Gloom:
    return Gloom(look.given.darkness)


@quality
def appearance(look: Look) -> Appearance:
    """How the target shows in good light."""
    return Appearance()


@quality
def other_sense(look: Look) -> OtherSense | None:
    return None


def view_of(look: Look) -> View:
    who, given = look.who, look.given
    shown = appearance(look)
    dark = gloom(look) if given.darkness else Gloom(0)
    visibility, penalty = _by_sight(look, shown.visibility, dark.darkness)
    unaided = _by_sight(look, shown.visibility, given.darkness)[1] if dark.lessened_by else penalty
    aids = [(dark.lessened_by, penalty - unaided)] if dark.lessened_by else []
    # Whole cover stops every sense.
    sense = other_sense(look) if penalty and look.stated is not Visibility.HIDDEN else None
    if sense and visibility is Visibility.VISIBLE:
        aids += [] if sense.rough else [(sense.rule, -penalty)]
        sense = None
    return View(visibility, unaided, tuple(aids), sense, shown.hidden_by if can_see(who) else None)


def is_all_clear(
    one: Combatant, other: Combatant, given: Surroundings, stated: Visibility = Visibility.VISIBLE
) -> bool:
    """Whether two plainly see each other, so that no view need be worked out."""
    dim = given.darkness or given.fog or stated is not Visibility.VISIBLE
    return not (dim or one.borne or other.borne)


def are_joined(one: Combatant, other: Combatant) -> bool:
    return bool(hold_on(one, other.id) or hold_on(other, one.id))


def looking_back(look: Look, target: Combatant) -> View:
    """The view that the target has of the looker."""
    return view_of(Look(target, look.who, look.given.but(warm=None)))


def note_if_not_darkness(play: Play, look: Look) -> None:
    """A caller may give `HIDDEN` for total darkness, which the looker could cope with."""
    if look.stated is Visibility.HIDDEN and look.given.darkness < TOTAL:
        dark = view_of(Look(look.who, look.target, look.given.but(darkness=TOTAL)))
        if dark.seen or dark.sense:
            play.note(VISIBILITY, _TAKEN_AS_COVER, look.who.id)


def _by_sight(look: Look, shown: Visibility, darkness: int) -> tuple[Visibility, int]:
    fog, stated = look.given.fog, look.stated
    located = stated is Visibility.LOCATED or (look.touching and stated is Visibility.VISIBLE)
    if not can_see(look.who) or TOTAL in (darkness, fog):
        worst = Visibility.UNSEEN if is_used_to_blindness(look.who) else Visibility.HIDDEN
        visibility = Visibility.LOCATED if located else worst
        return visibility, PENALTIES[visibility]
    if stated is Visibility.VISIBLE and shown is not Visibility.VISIBLE:
        stated = Visibility.LOCATED if located else shown
    return stated, max(WORST_VISIBILITY, PENALTIES[stated] - darkness - fog)


_OWN_WARMTH = Text(
    "A combatant's warmth comes from their sheet. Leave this out.",
    "Излучает ли участник тепло, определяет его лист. Уберите это поле.",
)
_TAKEN_AS_COVER = Text(
    "The target is taken to be behind whole cover. If it is only dark, give `darkness` 10 instead:"
    " {name} can cope with that.",
    "Считается, что цель целиком за укрытием. Если дело лишь в темноте, укажите `darkness` 10:"
    " {name} умеет действовать и без света.",
)
