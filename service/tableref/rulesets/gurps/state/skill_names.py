"""The skills and senses that the rules know by name, in English and Russian."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tableref.core.model import upper_snake
from tableref.core.notation import folded, tidied
from tableref.core.text import Text, Words

# By the attribute that they are based on. Russian answers use the first of the other names.
_SKILLS = {
    "DX": {
        "Acrobatics": "Акробатика",
        "Aerobatics": "Воздушная акробатика; Аэробатика",
        "Axe/Mace": "Топор/булава; Топоры/булавы",
        "Beam Weapons": "Лучевое оружие",
        "Boating": "Малые корабли; Управление лодкой",
        "Bow": "Лук",
        "Boxing": "Бокс",
        "Brawling": "Драка",
        "Broadsword": "Палаш; Широкий меч",
        "Climbing": "Лазание; Лазанье",
        "Cloak": "Плащ",
        "Crossbow": "Арбалет",
        "Driving": "Вождение",
        "Escape": "Побег; Высвобождение",
        "Fast-Draw": "Быстрое выхватывание; Выхватывание",
        "Flail": "Цеп",
        "Force Sword": "Силовой меч",
        "Forced Entry": "Выламывание; Силовой взлом",
        "Gunner": "Тяжёлое оружие",
        "Guns": "Огнестрельное оружие; Огнестрел",
        "Innate Attack": "Природная атака; Врождённая атака",
        "Jitte/Sai": "Дзитте/сай",
        "Judo": "Дзюдо",
        "Jumping": "Прыжки",
        "Karate": "Карате; Каратэ",
        "Knife": "Нож",
        "Kusari": "Кусари",
        "Lance": "Пика",
        "Main-Gauche": "Дага",
        "Mount": "Скакун",
        "Pickpocket": "Карманное воровство; Карманная кража",
        "Piloting": "Пилотирование",
        "Polearm": "Древковое оружие",
        "Rapier": "Рапира",
        "Riding": "Верховая езда",
        "Saber": "Сабля",
        "Shield": "Щит",
        "Shortsword": "Короткий меч",
        "Sling": "Праща",
        "Smallsword": "Шпага",
        "Spear": "Копьё",
        "Staff": "Посох",
        "Stealth": "Скрытность",
        "Sumo Wrestling": "Сумо; Борьба сумо",
        "Throwing": "Метание",
        "Throwing Art": "Искусство метания",
        "Thrown Weapon": "Метательное оружие; Метание оружия",
        "Tonfa": "Тонфа",
        "Two-Handed Axe/Mace": "Двуручный топор/булава",
        "Two-Handed Flail": "Двуручный цеп",
        "Two-Handed Sword": "Двуручный меч",
        "Whip": "Кнут",
        "Wrestling": "Борьба",
        # Techniques
        "Arm Lock": "Залом руки",
        "Choke Hold": "Удушающий захват",
        "Disarming": "Обезоруживание; Разоружение",
        "Dual-Weapon Attack": "Атака двумя оружиями; Атака парным оружием",
        "Kicking": "Удар ногой; Пинок",
        "Off-Hand Weapon Training": "Владение неосновной рукой",
        "Push Kick": "Толчок ногой",
        "Quick-Shot": "Быстрый выстрел",
        "Retain Weapon": "Удержание оружия",
        "Sweep": "Подсечка",
    },
    "IQ": {
        "Acting": "Артистизм; Актёрское мастерство",
        "Alchemy": "Алхимия",
        "Animal Handling": "Обращение с животными",
        "Area Knowledge": "Знание местности",
        "Armoury": "Оружейное дело; Оружейник; Armory",
        "Camouflage": "Маскировка; Камуфляж",
        "Connoisseur": "Знаток; Ценитель",
        "Cooking": "Кулинария; Готовка",
        "Current Affairs": "Текущие события; Свежие новости",
        "Diagnosis": "Диагностика",
        "Diplomacy": "Дипломатия",
        "Electronics Operation": "Использование электроники",
        "Esoteric Medicine": "Эзотерическая медицина",
        "Fast-Talk": "Заговаривание зубов",
        "First Aid": "Первая помощь",
        "Hidden Lore": "Тайное знание",
        "History": "История",
        "Interrogation": "Допрос",
        "Leadership": "Лидерство",
        "Lockpicking": "Взлом; Взлом замков",
        "Merchant": "Торговое дело; Торговля",
        "Mimicry": "Подражание звукам",
        "Naturalist": "Натуралист",
        "Navigation": "Навигация",
        "Occultism": "Оккультизм",
        "Physician": "Врачебное дело",
        "Psychology": "Психология",
        "Public Speaking": "Публичное выступление; Ораторское искусство",
        "Research": "Исследование; Исследования",
        "Savoir-Faire": "Хорошие манеры; Этикет",
        "Shadowing": "Слежка",
        "Strategy": "Стратегия",
        "Streetwise": "Знание улиц",
        "Surgery": "Хирургия",
        "Tactics": "Тактика",
        "Thaumatology": "Тауматология",
        "Traps": "Ловушки",
        "Ventriloquism": "Чревовещание",
        "Veterinary": "Ветеринария",
    },
    "HT": {
        "Carousing": "Пирушки; Кутёж",
        "Hiking": "Ходьба; Пешие походы",
        "Running": "Бег",
        "Sex Appeal": "Сексапильность",
        "Singing": "Пение",
        "Swimming": "Плавание",
    },
    "PER": {
        "Body Language": "Язык тела",
        "Detect Lies": "Определение лжи; Распознавание лжи",
        "Observation": "Наблюдение; Наблюдательность",
        "Scrounging": "Собирание; Добывание",
        "Search": "Обыск",
        "Survival": "Выживание",
        "Tracking": "Следопыт; Выслеживание",
        # Senses
        "Hearing": "Слух",
        "Taste and Smell": "Вкус и обоняние; Вкус; Обоняние; Taste; Smell; Taste & Smell;"
        " Taste/Smell",
        "Touch": "Осязание",
        "Vision": "Зрение",
    },
    "WILL": {"Fright Check": "Проверка страха; Бросок страха", "Intimidation": "Запугивание"},
}
# A specialty may also be the name of a skill, as in `Kicking (Karate)`.
_SPECIALTIES = {
    "Ammo": "боеприпасы; патроны; патрон",
    "Arctic": "арктика",
    "Arrow": "стрела; стрелы",
    "Automobile": "автомобиль",
    "Buckler": "баклер",
    "Business": "бизнес",
    "Desert": "пустыня",
    "Grenade": "граната",
    "Grenade Launcher": "гранатомёт",
    "High Society": "высшее общество; высший свет",
    "Horse": "лошадь; лошади",
    "Jungle": "джунгли",
    "Land": "суша; наземная",
    "Light Machine Gun": "ручной пулемёт",
    "Long Arm": "длинноствольное оружие",
    "Machine Gun": "пулемёт",
    "Motorcycle": "мотоцикл",
    "Mountain": "горы",
    "Pistol": "пистолет",
    "Plains": "равнины",
    "Politics": "политика",
    "Rifle": "винтовка",
    "Sea": "море; морская",
    "Shotgun": "дробовик; ружьё",
    "Small Arms": "стрелковое оружие",
    "Submachine Gun": "пистолет-пулемёт",
    "Swampland": "болота",
    "Sword": "меч",
    "Woodlands": "лес; леса",
}
_PARTS = re.compile(r"([^(]*?) ?(?:/ ?(?:TL|ТУ) ?([^ (]*))? ?(?:\((.+)\))?", re.IGNORECASE)


class _Entry(NamedTuple):
    english: str
    russian: tuple[str, ...]
    attribute: str | None = None


class SkillName(NamedTuple):
    """What a name such as `Guns/TL8 (Rifle)` means, in whichever language it was typed."""

    english: str
    """The whole name. One that the rules do not know stays as it was typed."""
    title: Words
    """The same for answers."""
    base: str
    """In English, with no tech level or specialty."""
    specialty: str | None = None
    """In English, if it is known."""
    attribute: str | None = None
    """What a known skill is based on."""
    spellings: tuple[str, ...] = ()
    """Every way to write the whole name."""


def _key(name: str) -> str:
    return folded(name).replace("ё", "е").replace("-", " ")


def _index(*entries: _Entry) -> dict[str, _Entry]:
    return {_key(name): entry for entry in entries for name in (entry.english, *entry.russian)}


_BY_NAME = _index(
    *(
        _Entry(english, tuple(russian.split("; ")), attribute)
        for attribute, skills in _SKILLS.items()
        for english, russian in skills.items()
    )
)
KNOWN_SKILLS = [english for skills in _SKILLS.values() for english in skills]
_BY_SPECIALTY = _BY_NAME | _index(
    *(_Entry(english, tuple(russian.split("; "))) for english, russian in _SPECIALTIES.items())
)


@lru_cache(maxsize=4096)
def read_skill_name(name: str) -> SkillName:
    parts = _PARTS.fullmatch(tidied(name))
    if parts is None:
        return SkillName(name, name, name, spellings=(name,))
    base, tech_level, typed = parts.groups()
    special = _BY_SPECIALTY.get(_key(typed), _Entry(typed, (typed,))) if typed else None
    specialty = special.english if special else None
    skill = _BY_NAME.get(_key(base))
    if skill is None:
        return SkillName(name, name, base, specialty, spellings=(name,))
    levels = ("", "") if tech_level is None else (f"/TL{tech_level}", f"/ТУ{tech_level}")
    endings = [f" ({one})" for one in (special.english, *special.russian)] if special else ["", ""]
    title = Text(skill.english + levels[0] + endings[0], skill.russian[0] + levels[1] + endings[1])
    spellings = [
        one + level + ending
        for one in (skill.english, *skill.russian)
        for level in levels
        for ending in endings
    ]
    spellings += [spelling.replace("ё", "е") for spelling in spellings]
    every = tuple(dict.fromkeys((*spellings, name)))
    return SkillName(title.en, title, skill.english, specialty, skill.attribute, every)


def english_name(name: str) -> str:
    """`Fast-Draw (Ammo)` for «Быстрое выхватывание (боеприпасы)» or `fast-draw (ammo)`."""
    return read_skill_name(name).english


def skill_title(name: str) -> Words:
    """A skill's name for a message, which gives it in the language of the answer."""
    return read_skill_name(name).title


def skill_aliases(ids: Iterable[str]) -> dict[str, str]:
    """For a `Choice` of skills such as `FAST_TALK`, so that it takes their Russian names too."""
    return {
        upper_snake(spelling): id
        for id in ids
        for spelling in read_skill_name(id.replace("_", " ")).spellings
    }


def covers(wanted: str, name: str) -> bool:
    """Whether a name is the wanted skill, perhaps with a tech level or a specialty added."""
    general, given = read_skill_name(wanted), read_skill_name(name)
    return _key(general.base) == _key(given.base) and (
        general.specialty is None or _key(general.specialty) == _key(given.specialty or "")
    )
