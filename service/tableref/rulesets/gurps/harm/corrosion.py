"""Corrosion takes DR from the armor on the part that it strikes."""

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.ablation import ablated
from tableref.rulesets.gurps.harm.hit import Blow, Harm
from tableref.rulesets.gurps.harm.locations import part_name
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

ABLATED = Fact(
    "dr-worn", Text("{name} loses {points} DR to wear.", "{name} теряет {points} DR от износа.")
)

DAMAGE_PER_DR = 5


def dr_corroded(play: Play, blow: Blow, reaching: int) -> int:
    """`reaching` is the basic damage that got past any cover."""
    if blow.inside:
        return 0
    armor = ablated(blow.hit.target.armor, blow.ablation)
    there = sum(max(layer.figures) for layer in armor if _in_the_way(layer, blow))
    points = min(there, reaching // DAMAGE_PER_DR)
    if points:
        play.note(CORROSION, _EATS, blow.hit.target.id, basic=reaching, points=points)
    return points


def wear_armor(play: Play, harm: Harm) -> None:
    if points := harm.wound.dr_lost:
        who = play[harm.who.id]
        corroded = any(piece.blow.corrosion for piece in harm.pieces or (harm,))
        part = part_name(harm.blow.part.id, who)
        fact = CORRODED(points=points, part=part) if corroded else ABLATED(points=points)
        play.emit(fact, who.id, armor=armor_after(who, harm))


def armor_after(who: Combatant, harm: Harm) -> tuple[Armor, ...]:
    for piece in harm.pieces or (harm,):
        if piece.blow.ablation:
            who = who.but(armor=ablated(who.armor, piece.blow.ablation))
        if piece.blow.corrosion:
            who = who.but(armor=_corroded(who, piece.blow))
    return who.armor


def _corroded(who: Combatant, blow: Blow) -> tuple[Armor, ...]:
    """The outer layer goes first. A layer that covers more than the part is split in two, unless
    it is ablative, and so wears as a whole."""
    left = blow.corrosion
    pieces = [[layer] for layer in who.armor]
    for piece in sorted(pieces, key=lambda one: one[0].depth):
        layer = piece[0]
        if not _in_the_way(layer, blow) or not (points := min(left, max(layer.figures))):
            continue
        left -= points
        here, elsewhere = _divide(who, layer, blow.part)
        if elsewhere and not layer.wears and sum(map(len, pieces)) < MOST_LAYERS:
            piece.append(layer.but(locations=elsewhere))
            layer = layer.but(locations=here)
        living = who.tolerance is InjuryTolerance.LIVING
        piece[0] = layer.less(points, heals=layer.of_the_body and (living or bool(layer.wears)))
    return tuple(layer for piece in pieces for layer in piece)


def _in_the_way(layer: Armor, blow: Blow) -> bool:
    return layer.covers(blow.part) and layer.meets(blow.hit.damage, blow.hit.struck_side)


def regrown(layer: Armor, points: int) -> Armor:
    """Natural DR that was corroded or worn away heals as HP do."""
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
