"""Spells that protect their subject."""

from functools import cache

from tableref.core.text import Text
from tableref.rulesets.gurps.defenses.modifiers import DEFENSE_TRAITS, Guarding
from tableref.rulesets.gurps.defenses.threat import Danger, Facing
from tableref.rulesets.gurps.harm.layers import lent_armor
from tableref.rulesets.gurps.magic.known import declare
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.armor import Armor
from tableref.rulesets.gurps.state.combatant import Combatant

SHIELD = declare(
    "shield",
    Text("Shield", "Щит"),
    "M167",
    cost="2 per DB",
    maintenance="Half",
    duration="1 min",
    result={"effect": "magic-shield", "energyPerLevel": 2, "mostLevels": 4},
    does=Text(
        "+1 DB for each 2 energy, up to 4, against any attack from the front. It adds to a real"
        " shield, and gives no Block.",
        "+1 к бонусу защиты за каждые 2 единицы энергии, до +4, против любых атак спереди."
        " Складывается с настоящим щитом, но блокировать не позволяет.",
    ),
    also_called=("Магический щит",),
)
MAGIC_SHIELD = GURPS.effect(
    "magic-shield",
    SHIELD.rule,
    does=Text(
        "Adds its level to defenses against attacks from the front.",
        "Добавляет свой уровень к защите от атак спереди.",
    ),
)
GURPS.assumed(
    "gurps.shield-spell-bullets",
    Text(
        "The Shield spell's DB counts against bullets too",
        "Бонус защиты от заклинания «Щит» действует и против пуль",
    ),
)


@DEFENSE_TRAITS.line(MAGIC_SHIELD)
def from_the_front(guarding: Guarding, level: int) -> int | None:
    threat = guarding.threat
    covered = threat.side is Facing.FRONT and threat.danger is not Danger.AREA
    return level if covered and not threat.at_weapon else None


ARMOR = declare(
    "armor",
    Text("Armor", "Доспех"),
    "M167",
    cost="2 per DR",
    maintenance="Half",
    duration="1 min",
    result={"effect": "magic-armor", "energyPerLevel": 2, "mostLevels": 5},
    does=Text(
        "+1 DR for each 2 energy, up to 5, on top of any armor.",
        "+1 DR за каждые 2 единицы энергии, до +5, вдобавок к любой броне.",
    ),
    also_called=("Armour", "Броня", "Доспехи"),
)
MAGIC_ARMOR = GURPS.effect(
    "magic-armor",
    ARMOR.rule,
    does=Text(
        "Adds its level to DR all over, as a layer of rigid armor.",
        "Добавляет свой уровень к DR всего тела, как слой жёсткой брони.",
    ),
)


@cache
def _layer(dr: int) -> Armor:
    return Armor(dr=dr)


@lent_armor.changed_by(MAGIC_ARMOR, priority=80)
def one_more_layer(who: Combatant, level: int, book: tuple[Armor, ...]) -> tuple[Armor, ...]:
    return (*book, _layer(level))
