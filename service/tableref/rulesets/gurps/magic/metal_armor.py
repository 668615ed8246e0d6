"""Metal armor, which some spells all but ignore."""

import re

from tableref.core.text import Text
from tableref.rulesets.gurps.magic.known import result_of
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import Armor
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.spells import Spell

METAL_ARMOR = GURPS.rule(
    "gurps.metal-armor", Text("Metal armor and a spell", "Металлическая броня и заклинание"), "M196"
)
METAL_BY_NAME = GURPS.assumed(
    "gurps.metal-by-name",
    Text(
        "Armor that does not say is metal if its name says so",
        "Броня без пометки считается металлической, если об этом говорит её название",
    ),
)

_METAL = re.compile(
    r"mail\b|\b(?:steel|iron|bronze|metal|plate\b|corselet|breastplate|lorica"
    r"|scale (?:armor|leg|sl)|sollerets|greathelm|pot.helm|barrel helm|legionary helm)"
    r"|кольчу|\bлат(?:ы|н)|сталь|желез|бронз|металл|кирас",
    re.IGNORECASE,
)
_NOT_METAL = re.compile(r"leather|ceramic|trauma|ballistic|wood|кож|керами|дерев", re.IGNORECASE)


def is_metal(layer: Armor) -> bool:
    if layer.options and layer.options.metal is not None:
        return layer.options.metal
    name = "" if layer.of_the_body or layer.force_field else layer.name or ""
    return bool(_METAL.search(name) and not _NOT_METAL.search(name))


def as_the_spell_meets(play: Play, spell: Spell, who: Combatant) -> Combatant:
    """The target of its damage, with each layer of metal at the spell's DR for it."""
    result = result_of(spell)
    if result is None or (most := result.metal_dr) is None:
        return who
    armor = []
    for layer in who.armor:
        said = layer.options is not None and layer.options.metal is not None
        if is_metal(layer):
            rule = METAL_ARMOR if said else METAL_BY_NAME
            play.note(rule, _CONDUCTS, who.id, layer=layer.name or _A_LAYER, dr=most)
            layer = layer.with_figures([min(most, dr) for dr in layer.figures])
        elif not (said or layer.of_the_body or layer.force_field) and max(layer.figures) > most:
            play.note(METAL_BY_NAME, _NO_METAL, who.id, layer=layer.name or _A_LAYER, dr=most)
        armor.append(layer)
    return who.but(armor=tuple(armor))


_A_LAYER = Text("A layer of armor", "Слой брони")
_CONDUCTS = Text(
    "{layer} is metal, and has DR {dr} against this spell.",
    "{layer} — металл: против этого заклинания у него DR {dr}.",
)
_NO_METAL = Text(
    "{layer} is taken not to be metal. With `options.metal` it would have DR {dr}.",
    "{layer}: считается, что это не металл. С `options.metal` было бы DR {dr}.",
)
