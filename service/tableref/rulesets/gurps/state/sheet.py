"""The part of a combatant that a character sheet gives."""

from enum import auto
from typing import Annotated

from pydantic import Field

from tableref.core import combatant
from tableref.core.hooks import quality
from tableref.core.model import Bonus, Choice, Flag, Whole, at_most, real
from tableref.core.notation import folded
from tableref.rulesets.gurps.state.armor import Armor
from tableref.rulesets.gurps.state.body import HUMANOID, BodyPart, InjuryTolerance, PartKind
from tableref.rulesets.gurps.state.skill_names import covers, english_name, read_skill_name
from tableref.rulesets.gurps.state.traits import OwnAttribute, Skill, Trait
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

Score = Annotated[int, Whole(0, 999)]


class Encumbrance(Choice):
    """How heavy a load is."""

    NONE = auto()
    """ru: Нет"""
    LIGHT = auto()
    """ru: Лёгкая"""
    MEDIUM = auto()
    """ru: Средняя"""
    HEAVY = auto()
    """ru: Тяжёлая"""
    EXTRA_HEAVY = auto()
    """ru: Сверхтяжёлая"""

    @property
    def level(self) -> int:
        return _LEVELS[self]


_LEVELS = {load: level for level, load in enumerate(Encumbrance)}


class Sheet(combatant.Combatant):
    st: Annotated[int, Whole(0, 100_000)] = 10
    """Strength.
    ru: ST | Сила."""
    dx: Score = 10
    """Dexterity.
    ru: DX | Ловкость."""
    iq: Score = 10
    """Intelligence.
    ru: IQ | Интеллект."""
    ht: Score = 10
    """Health.
    ru: HT | Здоровье."""
    hp: Annotated[int, Whole(1, 1_000_000)] = Field(default_factory=lambda s: max(1, s["st"]))
    """Hit Points when unhurt. Defaults to ST.
    ru: HP | Единицы жизни без ранений. По умолчанию ST."""
    fp: Score = Field(default_factory=lambda s: s["ht"])
    """Fatigue Points when rested. Defaults to HT; 0 for something that never tires.
    ru: FP | Единицы усталости после отдыха. По умолчанию HT; 0 у тех, кто не устаёт."""
    will: Score = Field(default_factory=lambda s: s["iq"])
    """Will. Defaults to IQ.
    ru: Воля | По умолчанию равна IQ."""
    per: Score = Field(default_factory=lambda s: s["iq"])
    """Perception. Defaults to IQ.
    ru: Восприятие | По умолчанию равно IQ."""
    basic_speed: Annotated[float, real(0, 999)] = Field(
        default_factory=lambda s: (s["dx"] + s["ht"]) / 4
    )
    """Basic Speed. Defaults to (DX + HT) / 4.
    ru: Базовая скорость | По умолчанию (DX + HT) / 4."""
    basic_move: Annotated[int, Whole(0, 100_000)] = Field(
        default_factory=lambda s: int(s["basic_speed"])
    )
    """Basic Move, before encumbrance. Defaults to Basic Speed, rounded down.
    ru: Базовое движение | Без учёта нагрузки. По умолчанию Базовая скорость, округлённая вниз."""
    sm: Bonus = 0
    """Size Modifier.
    ru: SM | Модификатор размера."""
    encumbrance: Encumbrance = Encumbrance.NONE
    """The load carried.
    ru: Нагрузка | Тяжесть ноши."""
    dodge_bonus: Bonus = 0
    """Any bonus to Dodge other than from `traits` or a shield, which the rules add.
    ru: Бонус к уклонению | Любой бонус к Уклонению, кроме черт из `traits` и щита: их добавляют
    правила."""
    parry_bonus: Bonus = 0
    """The same for every Parry.
    ru: Бонус к парированию | То же для каждого Парирования."""
    block_bonus: Bonus = 0
    """The same for every Block.
    ru: Бонус к блоку | То же для каждого Блока."""
    male: Flag = True
    """Whether a blow to the groin hurts more than one to the torso.
    ru: Мужчина | Удар в пах болезненнее удара в торс."""
    left_handed: Flag = False
    """Whether the master hand is the left one. A weapon's `hand` is still `RIGHT` for the master
    hand.
    ru: Левша | Основная рука — левая. В поле `hand` оружия основная рука по-прежнему `RIGHT`."""
    injury_tolerance: InjuryTolerance = InjuryTolerance.LIVING
    """What the body is made of.
    ru: Устойчивость к ранениям | Из чего состоит тело."""
    body: Annotated[tuple[BodyPart, ...], at_most(100)] = ()
    """The hit locations of a body that is not humanoid. Empty for a humanoid.
    ru: Тело | Зоны попадания негуманоидного тела. У гуманоида список пуст."""
    attributes: Annotated[tuple[OwnAttribute, ...], at_most(100)] = ()
    """Further scores to roll against by name. A sense that is not here equals Perception.
    ru: Другие атрибуты | Прочие значения для бросков по названию. Чувство, которого здесь нет,
    равно Восприятию."""
    traits: Annotated[tuple[Trait, ...], at_most(100)] = ()
    """Advantages and disadvantages.
    ru: Черты | Преимущества и недостатки."""
    skills: Annotated[tuple[Skill, ...], at_most(1000)] = ()
    """Skills and techniques.
    ru: Навыки | Навыки и техники."""
    weapons: Annotated[tuple[Weapon, ...], at_most(200)] = ()
    """Weapon modes and shields.
    ru: Оружие | Режимы оружия и щиты."""
    armor: Annotated[tuple[Armor, ...], at_most(200)] = ()
    """Layers of DR, worn and natural.
    ru: Броня | Слои DR, надетые и природные."""

    @property
    def parts(self) -> tuple[BodyPart, ...]:
        return self.body or HUMANOID

    @property
    def locations(self) -> list[str]:
        """Every name that means a part of this body."""
        return list(dict.fromkeys([*(p.id for p in self.parts), *(p.kind for p in self.parts)]))

    @property
    def off_side(self) -> str:
        """How the ids of parts begin on the side away from the master hand."""
        return "RIGHT" if self.left_handed else "LEFT"

    @property
    def shield(self) -> Weapon | None:
        ready = [w for w in self.weapons if w.db and w.readiness is Readiness.READY]
        return max(ready, key=lambda weapon: weapon.db, default=None)

    def part(self, kind: PartKind) -> BodyPart | None:
        if self.lacks(kind):
            return None
        return next((part for part in self.parts if part.kind is kind), None)

    def lacks(self, kind: PartKind) -> bool:
        """Sheets keep the usual hit locations for a creature that has not got all of them."""
        return kind is not PartKind.TORSO and kind in missing_parts(self)

    @property
    def skill_names(self) -> list[str]:
        names = [one.name for one in self.skills] + [one.name for one in self.attributes]
        return [spelling for name in names for spelling in read_skill_name(name).spellings]

    def skill(self, name: str) -> Skill | None:
        """The skill of that name, or the best of its specialties: `Guns` finds `Guns (Rifle)`."""
        return max(self.skills_named(name), key=lambda skill: skill.level, default=None)

    def skills_named(self, name: str) -> list[Skill]:
        """The name may be English or Russian, and so may the sheet."""
        found = [skill for skill in self.skills if covers(name, skill.name)]
        wanted = folded(english_name(name))
        return [skill for skill in found if folded(skill.english) == wanted] or found


@quality
def missing_parts(who: Sheet) -> frozenset[PartKind]:
    """The kinds of part that are not there to be hit, though `parts` may list them."""
    return frozenset()
