"""Where harm comes from, as traits and armor name it."""

from enum import auto

from tableref.core.model import Choice


class HarmSource(Choice):
    """What an attack or hazard is made of, apart from its damage type. A trait or a layer of DR
    may also name a damage type, or a whole class such as `METABOLIC_HAZARDS` or `PHYSICAL`."""

    FIRE = auto()
    """ru: Огонь"""
    COLD = auto()
    """ru: Холод"""
    ELECTRICITY = auto()
    """ru: Электричество"""
    ACID = auto()
    """ru: Кислота"""
    WATER = auto()
    """ru: Вода"""
    WIND = auto()
    """ru: Ветер"""
    SOUND = auto()
    """ru: Звук"""
    SUNLIGHT = auto()
    """ru: Солнечный свет"""
    SILVER = auto()
    """ru: Серебро"""
    IRON = auto()
    """ru: Железо"""
    WOOD = auto()
    """ru: Дерево"""
    MAGIC = auto()
    """ru: Магия"""
    PSIONICS = auto()
    """ru: Псионика"""
    HOLY = auto()
    """ru: Святость"""
    UNHOLY = auto()
    """ru: Скверна"""
    AXIOMATIC = auto()
    """ru: Сила порядка"""
    POISON = auto()
    """ru: Яд"""
    DISEASE = auto()
    """ru: Болезнь"""
    SICKNESS = auto()
    """ru: Недомогание"""
    RADIATION = auto()
    """ru: Радиация"""
    MIND_CONTROL = auto()
    """ru: Контроль разума"""
    VACUUM = auto()
    """ru: Вакуум"""
    PRESSURE = auto()
    """ru: Давление"""
    DEHYDRATION = auto()
    """ru: Обезвоживание"""
    LIGHT = auto()
    """ru: Свет"""
    ACCELERATION = auto()
    """ru: Перегрузка"""
    METABOLIC_HAZARDS = auto()
    """ru: Метаболические угрозы"""
    PROJECTILES = auto()
    """ru: Снаряды"""
    PHYSICAL = auto()
    """ru: Физические атаки"""
    ENERGY = auto()
    """ru: Энергетические атаки"""
    CRUSHING = auto()
    """ru: Дробящие"""
    CUTTING = auto()
    """ru: Режущие"""
    IMPALING = auto()
    """ru: Проникающие"""
    PIERCING = auto()
    """ru: Пробивающие"""
    BURNING = auto()
    """ru: Обжигающие"""
    CORROSION = auto()
    """ru: Разъедающие"""
    TOXIC = auto()
    """ru: Токсические"""
    FATIGUE = auto()
    """ru: Изнуряющие"""


_CLASSES = {
    HarmSource.METABOLIC_HAZARDS: {HarmSource.POISON, HarmSource.DISEASE, HarmSource.SICKNESS},
    HarmSource.PHYSICAL: {
        HarmSource.CRUSHING,
        HarmSource.CUTTING,
        HarmSource.IMPALING,
        HarmSource.PIERCING,
    },
    HarmSource.ENERGY: {
        HarmSource.BURNING,
        HarmSource.FIRE,
        HarmSource.COLD,
        HarmSource.ELECTRICITY,
        HarmSource.SOUND,
        HarmSource.RADIATION,
    },
}


def with_classes(*sources: HarmSource) -> frozenset[HarmSource]:
    """These, and each class that one of them belongs to."""
    classes = (name for name, members in _CLASSES.items() if not members.isdisjoint(sources))
    return frozenset((*sources, *classes))


# The first word of each is the one that answers give.
_WORDS = {
    HarmSource.FIRE: "fire heat flame огонь жар пламя",
    HarmSource.COLD: "cold ice frost холод лёд лед мороз",
    HarmSource.ELECTRICITY: "electricity electrical electric lightning электричество молния",
    HarmSource.ACID: "acid кислота",
    HarmSource.WATER: "water вода",
    HarmSource.WIND: "wind ветер",
    HarmSource.SOUND: "sound sonic звук",
    HarmSource.SUNLIGHT: "sunlight солнце",
    HarmSource.SILVER: "silver серебро",
    HarmSource.IRON: "iron железо",
    HarmSource.WOOD: "wood дерево",
    HarmSource.MAGIC: "magic magical магия",
    HarmSource.PSIONICS: "psionics psi псионика пси",
    HarmSource.HOLY: "holy святость",
    HarmSource.UNHOLY: "unholy скверна",
    HarmSource.AXIOMATIC: "axiomatic порядок",
    HarmSource.POISON: "poison venom яд",
    HarmSource.DISEASE: "disease болезнь",
    HarmSource.SICKNESS: "sickness недомогание",
    HarmSource.RADIATION: "radiation радиация",
    HarmSource.MIND_CONTROL: "mind-control контроль-разума",
    HarmSource.VACUUM: "vacuum вакуум",
    HarmSource.PRESSURE: "pressure давление",
    HarmSource.DEHYDRATION: "dehydration обезвоживание",
    HarmSource.LIGHT: "light свет",
    HarmSource.PROJECTILES: "projectile снаряд",
    HarmSource.ACCELERATION: "acceleration перегрузка",
}
SOURCE_WORDS = {word: source for source, words in _WORDS.items() for word in words.split()}
"""What damage text may call each source."""


def words_for(sources: frozenset[HarmSource]) -> list[str]:
    return [words.split()[0] for source, words in _WORDS.items() if source in sources]
