"""A blow's way through layers with options: what wears away, and how deep it gets."""

from collections.abc import Sequence

from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.harm.protection import Protection
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import Ablation, Armor

ABLATION = GURPS.rule("gurps.ablative-dr", Text("Ablative DR", "Разрушаемое DR"), "B47")

DAMAGE_PER_SEMI_ABLATIVE_DR = 10


def pass_through_layers(play: Play, blow: Blow, protection: Protection) -> None:
    """Fill in the blow's fields that depend on which layer stops what."""
    left, lost = max(0, blow.basic - protection.cover), {}
    for place, layer, dr in protection.layers:
        stopped = min(left, int(dr))
        if layer.tough_skin and left:
            blow.scratches = True
        if layer.wears:
            whole = layer.wears is Ablation.ABLATIVE
            points = stopped if whole else left // DAMAGE_PER_SEMI_ABLATIVE_DR
            lost[place] = min(points, max(layer.figures))
        left -= stopped
        if layer.force_field:
            blow.on_the_surface = left
    if total := sum(lost.values()):
        armor = blow.hit.target.armor
        blow.ablation = tuple(lost.get(n, 0) for n, layer in enumerate(armor) if layer.wears)
        play.note(ABLATION, _WEARS, blow.hit.target.id, points=total)


def ablated(armor: Sequence[Armor], points: Sequence[int]) -> tuple[Armor, ...]:
    """`points` has an entry for each layer that wears."""
    each = iter(points)
    return tuple(
        layer.less(lost, heals=layer.of_the_body)
        if layer.wears and (lost := next(each, 0))
        else layer
        for layer in armor
    )


_WEARS = Text("The hit wears away {points} DR.", "Попадание разрушает {points} DR.").about(
    "name", "points"
)
