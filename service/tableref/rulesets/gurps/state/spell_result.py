"""What a spell does, as data: the same for a known spell and for a request's own."""

from enum import auto
from typing import Annotated, Self

from pydantic import StringConstraints, model_validator

from tableref.core.combatant import EffectId, EffectModifier
from tableref.core.errors import Invalid, Misfit
from tableref.core.model import Choice, Flag, Model, Whole, at_most, camel
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.ranged import Accuracy, Range
from tableref.rulesets.gurps.state.armor import Dr
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.riders import AttackRider


class Deflected(Choice):
    """What a Blocking spell turns aside. `MISSILES` are any shot, throw or Missile spell, and
    `ENERGY` is an attack of fire, lightning or the like."""

    MISSILES = auto()
    """ru: Снаряды"""
    ENERGY = auto()
    """ru: Энергия"""
    MELEE = auto()
    """ru: Удары"""


class Ended(Choice):
    """What a spell ends on its subject: a stun, or a spell that is on."""

    __public_name__ = "GurpsEndedBySpell"

    STUN = auto()
    """ru: Оглушение"""
    SPELL = auto()
    """ru: Заклинание"""


class SpellResult(Model):
    """What a spell does to each subject that does not resist. Amounts are for one level, and energy
    buys levels."""

    energy_per_level: Annotated[int, Whole(1, 1000)] | None = None
    """The energy that buys a level, before any multiplier for size or area. Without it, a spell of
    fixed cost has one level, and any other has one for each unit of its cost.
    ru: Энергии за уровень | Сколько энергии стоит уровень, без множителя за размер или область. По
    умолчанию у заклинания с постоянной стоимостью один уровень, а у прочих — по уровню за каждую
    единицу стоимости."""
    most_levels: Annotated[int, Whole(1, 100)] | None = None
    """The most levels that it can have, unless the caster's Magery is higher.
    ru: Предел уровней | Наибольшее число уровней, если Магичность заклинателя не выше."""
    damage: Damage | None = None
    """The damage of each level. Dice and adds are both multiplied.
    ru: Повреждения | Повреждения за уровень. Умножаются и кубики, и добавка."""
    acc: Accuracy | None = None
    """The Acc of a Missile spell.
    ru: Точность | Точность заклинания-снаряда."""
    range: Range | None = None
    """The range of a Missile spell.
    ru: Дальность | Дальность заклинания-снаряда."""
    riders: Annotated[tuple[AttackRider, ...], at_most(10)] = ()
    """Afflictions, poisons and bindings that come with its damage.
    ru: Воздействия | Воздействия, яды и путы, которые сопровождают повреждения."""
    metal_dr: Dr | None = None
    """The DR that metal armor has against a Missile or Melee spell.
    ru: DR металла | Какое DR у металлической брони против снаряда или касания."""
    ignores_armor: Flag = False
    """Whether a Melee spell acts through armor, and so through a block or a bare-handed parry.
    ru: Сквозь броню | Контактное заклинание действует сквозь броню, а значит, и при блоке или
    парировании голой рукой."""
    must_touch: Annotated[tuple[PartKind, ...], at_most(20)] = ()
    """The kinds of part that a Melee spell must touch. With none, any will do.
    ru: Куда коснуться | Каких частей тела должно коснуться контактное заклинание. Без списка —
    любых."""
    hp: Annotated[int, Whole(1, 1_000_000)] | None = None
    """The HP that each level restores.
    ru: HP | Сколько HP восстанавливает уровень."""
    fp: Annotated[int, Whole(1, 1_000_000)] | None = None
    """The FP that each level restores.
    ru: FP | Сколько FP восстанавливает уровень."""
    effect: EffectId | None = None
    """What the subject bears, at the spell's level and for its duration: `stun`, the id of an
    effect or trait in the catalogue, or a `my.` effect of the table's own.
    ru: Эффект | Что получает цель, на уровне заклинания и на время его действия: `stun`
    (оглушение), id эффекта или черты из каталога либо собственный эффект стола `my.`."""
    modifiers: Annotated[tuple[EffectModifier, ...], at_most(20)] = ()
    """What each level adds to the subject's rolls, for the spell's duration.
    ru: Модификаторы | Что каждый уровень прибавляет к броскам цели на время действия заклинания."""
    while_inside: Flag = False
    """Whether the effect and modifiers of an Area spell are on those in the area for only as long
    as they stay there. `move` has `leavesArea` and `entersArea`.
    ru: Только внутри | Эффект и модификаторы областного заклинания действуют, лишь пока участник
    находится в области. Выход и вход указывают в `move`: `leavesArea` и `entersArea`."""
    ends: Ended | None = None
    """What it ends.
    ru: Прекращает | Что оно прекращает."""
    deflects: Annotated[tuple[Deflected, ...], at_most(3)] = ()
    """The attacks that a Blocking spell turns aside.
    ru: Отводит | Какие атаки отводит блокирующее заклинание."""
    notes: Annotated[str, StringConstraints(min_length=1, max_length=2000)] | None = None
    """What it does that no other field says. The ruling hands this to the GM.
    ru: Заметки | Действие, не описанное другими полями. В решении оно передаётся ведущему."""

    @property
    def needs_a_subject(self) -> bool:
        """Whether it does something to a combatant."""
        given = (self.damage, self.hp, self.fp, self.effect, self.modifiers)
        return any(given) or self.ends is Ended.STUN

    @property
    def does_something(self) -> bool:
        return self.needs_a_subject or bool(self.ends or self.deflects or self.notes)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.damage and self.damage.muscle:
            raise Misfit(Invalid(_BY_MUSCLE, "damage", _DICE))
        for field in ("acc", "range", "riders"):
            if vars(self)[field] and not self.damage:
                raise Misfit(Invalid(_NEEDS_DAMAGE, camel(field)))
        return self


_BY_MUSCLE = Text("A spell's damage does not go by ST.", "Повреждения заклинания не зависят от ST.")
_DICE = Text('dice for one level, as in "1d-1 burn"', "кубики за один уровень: «1к-1 обж»")
_NEEDS_DAMAGE = Text(
    'This needs `damage` as well. Give "aff" if only the riders count.',
    "Вместе с этим нужно указать `damage`. Если действуют только воздействия, укажите «возд».",
)
