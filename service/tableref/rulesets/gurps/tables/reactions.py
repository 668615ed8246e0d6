"""The modifiers of a reaction roll."""

from tableref.core.tables import Row, keyed_table
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.columns import MODIFIER_COLUMNS
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.social.reactions import (
    COMBAT_REACTION,
    FOREIGN,
    INTRUDING,
    INTRUSION,
    KNOWS_MERCHANT,
    MASTER_MERCHANT_BONUS,
    MERCHANT_BONUS,
    MOST_APPARENT_STRENGTH,
    NO_SHARED_LANGUAGE,
    PROPOSED_PRICE,
    REACTION,
    REACTION_MODIFIERS,
)
from tableref.rulesets.gurps.traits.social import CHARISMA

_MODIFIERS = (
    (
        "CHARISMA",
        Text("Charisma, a level", "Харизма, за уровень"),
        CHARISMA.adds_to(REACTION.name),
        CHARISMA.rule,
    ),
    (
        "STRONGER",
        Text("The PCs look stronger, up to", "Персонажи выглядят сильнее, до"),
        MOST_APPARENT_STRENGTH,
        COMBAT_REACTION,
    ),
    (
        "WEAKER",
        Text("The PCs look weaker, down to", "Персонажи выглядят слабее, до"),
        -MOST_APPARENT_STRENGTH,
        COMBAT_REACTION,
    ),
    ("NO_SHARED_LANGUAGE", FOREIGN.label, NO_SHARED_LANGUAGE, COMBAT_REACTION),
    ("INTRUDING", INTRUSION.label, INTRUDING, COMBAT_REACTION),
    ("MERCHANT", KNOWS_MERCHANT.title, MERCHANT_BONUS, KNOWS_MERCHANT),
    (
        "MASTER_MERCHANT",
        Text("Merchant at 20 or more, instead", "Торговое дело 20 и выше, вместо +1"),
        MASTER_MERCHANT_BONUS,
        KNOWS_MERCHANT,
    ),
    (
        "PRICE_FAVORS_NPC",
        Text("Each full 10% of price in the NPC's favor", "Каждые полные 10% цены в пользу NPC"),
        1,
        PROPOSED_PRICE,
    ),
    (
        "PRICE_FAVORS_PC",
        Text(
            "Each full 10% of price in the PC's favor", "Каждые полные 10% цены в пользу персонажа"
        ),
        -1,
        PROPOSED_PRICE,
    ),
)

GURPS.table(
    keyed_table(
        "reaction-modifiers",
        REACTION_MODIFIERS.title,
        REACTION_MODIFIERS,
        MODIFIER_COLUMNS,
        lambda book: (Row((id, label, value), rule) for id, label, value, rule in _MODIFIERS),
    )
)
