"""Corrosion takes DR from the armor on the part that it strikes."""

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow, Harm
from tableref.rulesets.gurps.harm.locations import part_name
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import MOST_LAYERS, Armor
from tableref.rulesets.gurps.state.body import BodyPart, InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant

CORROSION = GURPS.rule(
    "gurps.corrosion", Text("Corrosion of DR", "Разъедание DR"), "B379", verified=False
)

CORRODED = Fact(
    "corroded",
    Text("{name} loses {points} DR on the {part}.", "{name} теряет {points} DR ({part})."),
)

DAMAGE_PER_DR = 5


def dr_corroded(play: Play, blow: Blow, reaching: int) -> int:
    """`reaching` is the basic damage that got past any cover."""
    if blow.hit.damage.type is not DamageType.CORROSION or blow.inside:
        return 0
    there = sum(max(layer.figures) for layer in blow.hit.target.armor if layer.covers(blow.part))
    points = min(there, reaching // DAMAGE_PER_DR)
    if points:
        play.note(CORROSION, _EATS, blow.hit.target.id, basic=reaching, points=points)
    return points


def corrode(play: Play, harm: Harm) -> None:
    if points := harm.wound.dr_lost:
        who = play[harm.who.id]
        fact = CORRODED(points=points, part=part_name(harm.blow.part.id, who))
        play.emit(fact, who.id, armor=armor_after(who, harm))


def armor_after(who: Combatant, harm: Harm) -> tuple[Armor, ...]:
    """The outer layer goes first. A layer that covers more than the part is split in two."""
    part, left = harm.blow.part, harm.wound.dr_lost
    pieces = [[layer] for layer in who.armor]
    for piece in sorted(pieces, key=lambda one: (one[0].natural, one[0].flexible)):
        layer = piece[0]
        if not layer.covers(part) or not (points := min(left, max(layer.figures))):
            continue
        left -= points
        here, elsewhere = _divide(who, layer, part)
        if elsewhere and sum(map(len, pieces)) < MOST_LAYERS:
            piece.append(layer.but(locations=elsewhere))
            layer = layer.but(locations=here)
        if layer.natural and who.tolerance is InjuryTolerance.LIVING:
            layer = layer.but(uncorroded=layer.uncorroded or layer.figures)
        piece[0] = layer.with_figures([max(0, dr - points) for dr in layer.figures])
    return tuple(layer for piece in pieces for layer in piece)


def regrown(layer: Armor, points: int) -> Armor:
    """Living DR heals as HP do."""
    if len(layer.uncorroded) != len(layer.figures):
        return layer
    lost = max(0, max(layer.uncorroded) - max(layer.figures) - points)
    layer = layer.with_figures([max(0, dr - lost) for dr in layer.uncorroded])
    return layer if lost else layer.but(uncorroded=())


def _divide(
    who: Combatant, layer: Armor, part: BodyPart
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The ids that a layer covers at this part, and elsewhere. Torso and vitals share armor."""
    covered = [other for other in who.parts if layer.covers(other)]
    wider = (other for other in covered if other.id != part.id and part.among((other.id,)))
    here = (next(wider, part).id,)
    return here, tuple(other.id for other in covered if not other.among(here))


_EATS = Text(
    "{basic} corrosion damage takes {points} DR, from the outer layer first.",
    "Разъедающие повреждения ({basic}) снимают {points} DR, начиная с внешнего слоя.",
)
