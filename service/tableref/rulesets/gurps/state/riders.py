"""What an attack carries besides its damage."""

from collections import ChainMap
from enum import auto
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import StringConstraints, model_validator

from tableref.core.combatant import CUSTOM_PREFIX, MOST_SECONDS, EffectId
from tableref.core.errors import Invalid, Misfit, Unknown
from tableref.core.model import Bonus, Choice, Flag, Model, Name, Whole, at_most, camel
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.traits import Attribute

if TYPE_CHECKING:
    from tableref.core.effects import EffectKind

STUN_ID = "stun"
MOST_BINDING_ST = 100_000
RIDER_EFFECTS: ChainMap[str, "EffectKind"] = ChainMap()
"""The catalogue of effects, which is built on top of this module and adds itself."""

Seconds = Annotated[int, Whole(1, MOST_SECONDS)]


class Delivery(Choice):
    """How a rider reaches its victim. `HIT` meets DR, which adds to the roll against an affliction.
    `FOLLOW_UP` and `SIDE_EFFECT` need the attack to penetrate. Nothing stops `DIRECT`."""

    HIT = auto()
    """ru: Попадание"""
    FOLLOW_UP = auto()
    """ru: Через рану"""
    SIDE_EFFECT = auto()
    """ru: Побочный эффект"""
    BLOOD = auto()
    """ru: Через кровь"""
    CONTACT = auto()
    """ru: Через кожу"""
    RESPIRATORY = auto()
    """ru: При вдыхании"""
    DIGESTIVE = auto()
    """ru: С пищей"""
    VISION = auto()
    """ru: Через зрение"""
    HEARING = auto()
    """ru: Через слух"""
    SMELL = auto()
    """ru: Через обоняние"""
    DIRECT = auto()
    """ru: Напрямую"""


class KnownPoison(Choice):
    """A poison whose figures the rules know."""

    ARSENIC = auto()
    """ru: Мышьяк"""
    COBRA_VENOM = auto()
    """ru: Яд кобры"""
    CYANIDE = auto()
    """ru: Цианид"""
    MUSTARD_GAS = auto()
    """ru: Иприт"""
    NERVE_GAS = auto()
    """ru: Нервно-паралитический газ"""
    TEAR_GAS = auto()
    """ru: Слезоточивый газ"""


class Onset(Choice):
    """When a rider gives a condition: unless it is resisted; on a failure by 5 or a critical one;
    or as a symptom, while its damage has cost that share of HP."""

    FAILURE = auto()
    """ru: При провале"""
    BAD_FAILURE = auto()
    """ru: При провале на 5 и больше"""
    THIRD_LOST = auto()
    """ru: После потери трети HP"""
    HALF_LOST = auto()
    """ru: После потери половины HP"""
    TWO_THIRDS_LOST = auto()
    """ru: После потери двух третей HP"""


class BindingOption(Choice):
    """`ENGULFING` pins and silences, `UNBREAKABLE` takes no damage, `ONE_SHOT` cannot be layered,
    and `STICKY` binds whoever strikes it bare-handed."""

    ENGULFING = auto()
    """ru: Обволакивающие"""
    UNBREAKABLE = auto()
    """ru: Неразрушимые"""
    ONE_SHOT = auto()
    """ru: Без наслоения"""
    STICKY = auto()
    """ru: Липкие"""


class RiderCondition(Model):
    """A condition that a rider gives. It lasts a minute for each point by which the roll failed,
    or 20 − HT minutes as a side effect."""

    id: EffectId
    """`stun`, or the id of a condition or trait in the catalogue or in `rules.custom`.
    ru: ID | `stun` (оглушение) либо id состояния или черты из каталога или из `rules.custom`."""
    level: Annotated[int, Whole(1, 100)] = 1
    """Its level, such as the size of an attribute penalty.
    ru: Уровень | Уровень, например величина штрафа к атрибуту."""
    when: Onset = Onset.FAILURE
    """What brings it on.
    ru: Когда | Что его вызывает."""
    seconds: Seconds | None = None
    """A fixed duration.
    ru: Секунды | Постоянная длительность."""
    seconds_per_point: Seconds = 60
    """The duration for each point of failure, if it is extended or reduced.
    ru: Секунд за очко | Длительность за каждое очко провала, если она увеличена или сокращена."""
    permanent: Flag = False
    """Whether it lasts until the GM ends it.
    ru: Навсегда | Действует, пока ведущий его не снимет."""

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        if self.id == STUN_ID or self.id.startswith(CUSTOM_PREFIX):
            return self
        kind = RIDER_EFFECTS.get(self.id)
        if kind is None or kind.kept_in:
            raise Misfit(Unknown(_EFFECT, self.id, [STUN_ID, *sorted(RIDER_EFFECTS)], "id"))
        kind.limits.require(self.level, (), named_in="id")
        return self


class AttackRider(Model):
    """An affliction, poison or binding that comes with a hit. One with a roll to resist and no
    other effect stuns. One that is only a name or notes is left to the GM."""

    name: Name | None = None
    """What it is called.
    ru: Название | Как это называется."""
    notes: Annotated[str, StringConstraints(min_length=1, max_length=2000)] | None = None
    """What it does that no other field says. The ruling hands this to the GM.
    ru: Заметки | Действие, не описанное другими полями. В решении оно передаётся ведущему."""
    poison: KnownPoison | None = None
    """A known poison, which fills in the fields that are left out.
    ru: Яд | Известный яд, по которому заполняются пропущенные поля."""
    delivery: Delivery | None = None
    """How it gets in. Without it, damage is a follow-up and anything else comes with the hit.
    ru: Путь | Как оно проникает. По умолчанию повреждения идут через рану, а прочее — с
    попаданием."""
    sources: Annotated[tuple[HarmSource, ...], at_most(20)] = ()
    """What it is, for Resistant and Immunity. Toxic damage and agents default to poison.
    ru: Источники | Его природа, для Устойчивости и Иммунитета. Токсические повреждения и
    отравляющие вещества по умолчанию считаются ядом."""
    resist: Bonus | None = None
    """The modifier to the roll that resists it: 0 for plain HT. Without it there is no roll, unless
    the attack is an affliction or this is a side effect or Malediction.
    ru: Сопротивление | Модификатор броска сопротивления: 0 — чистое HT. Без него броска нет, кроме
    атак-воздействий, побочных эффектов и проклятий."""
    resisted_by: Attribute | None = None
    """What resists it. The default is HT, or Will against a Malediction.
    ru: Атрибут | Чем сопротивляются. По умолчанию HT, а против проклятия — Воля."""
    malediction: Annotated[int, Whole(1, 3)] | None = None
    """Its level of Malediction: a contest of Will, with no defense or DR. Use it with `contest`.
    ru: Проклятие | Уровень проклятия: состязание Воли без защиты и DR. Применяется действием
    `contest`."""
    damage: Damage | None = None
    """The damage of each cycle. `attackDamage` replaces it.
    ru: Повреждения | Повреждения за каждый цикл. При `attackDamage` берутся повреждения атаки."""
    attack_damage: Flag = False
    """Whether its damage is the attack's own, which is then Resistible, Cyclic or an agent.
    ru: Повреждения атаки | Относится к повреждениям самой атаки: им сопротивляются, они повторяются
    или действуют как отравляющее вещество."""
    damage_if_resisted: Damage | None = None
    """The damage on a successful roll.
    ru: Повреждения при успехе | Повреждения при успешном сопротивлении."""
    conditions: Annotated[tuple[RiderCondition, ...], at_most(10)] = ()
    """The conditions and symptoms that it gives.
    ru: Состояния | Состояния и симптомы, которые оно вызывает."""
    delay: Annotated[int, Whole(0, MOST_SECONDS)] | None = None
    """The seconds before it acts. For a poison, each +1 SM doubles them and each −1 halves them.
    ru: Задержка | Секунды до начала действия. У яда каждый +1 SM удваивает их, а −1 делит
    пополам."""
    cycles: Annotated[int, Whole(1, 100)] | None = None
    """How many times it acts, the first included. A successful roll ends it.
    ru: Циклы | Сколько раз оно действует, считая первый. Успешное сопротивление его прекращает."""
    interval: Seconds | None = None
    """The seconds between cycles.
    ru: Интервал | Секунды между циклами."""
    dose: Annotated[int, Whole(1, 64)] = 1
    """The doses. Each doubling doubles damage, gives −2 to resist, and halves delay and interval.
    ru: Доза | Число доз. Каждое удвоение удваивает повреждения, даёт −2 к сопротивлению и вдвое
    сокращает задержку и интервал."""
    binding: Annotated[int, Whole(1, MOST_BINDING_ST)] | None = None
    """The ST of the Binding that it puts on its victim.
    ru: Путы | ST пут, которые оно накладывает."""
    binding_options: Annotated[tuple[BindingOption, ...], at_most(4)] = ()
    """What is special about the Binding.
    ru: Свойства пут | Особенности пут."""

    @property
    def doublings(self) -> int:
        return self.dose.bit_length() - 1

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        damages = self.damage or self.attack_damage or self.poison
        after_the_wound = self.delivery in (Delivery.FOLLOW_UP, Delivery.SIDE_EFFECT)
        symptoms = any(one.when.endswith("LOST") for one in self.conditions)
        for field, needs, lacking in (
            ("cycles", "interval", (self.cycles or 1) > 1 and not (self.interval or self.poison)),
            ("interval", "cycles", self.interval and not (self.cycles or self.poison)),
            ("damage_if_resisted", "damage", self.damage_if_resisted and not damages),
            ("conditions", "damage", symptoms and not damages),
            ("binding_options", "binding", self.binding_options and not self.binding),
        ):
            if lacking:
                raise Misfit(Invalid(_NEEDS(field=needs), camel(field)))
        if self.attack_damage and (self.poison or after_the_wound):
            raise Misfit(Invalid(_OWN_DAMAGE, "attackDamage"))
        for field in ("damage", "damage_if_resisted"):
            if (damage := vars(self)[field]) and damage.affliction:
                raise Misfit(Invalid(_NO_DAMAGE, camel(field)))
        return self


_EFFECT = Text("effect", "эффект")
_NEEDS = Text("This needs `{field}` as well.", "Вместе с этим нужно указать `{field}`.")
_OWN_DAMAGE = Text(
    "The attack's own damage cannot be a follow-up or a side effect, or a `poison`. Give that a"
    " rider of its own.",
    "Повреждения самой атаки не бывают сопутствующими или побочными и не сочетаются с `poison`."
    " Опишите это отдельной записью.",
)
_NO_DAMAGE = Text(
    "An affliction is no damage. Give its modifier in `resist`.",
    "Воздействие — не повреждения. Укажите его модификатор в `resist`.",
)
