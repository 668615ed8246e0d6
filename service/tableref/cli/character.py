"""`tableref import`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from tableref.api.operations.characters import ImportQuery
from tableref.cli.asking import add_output_options, aligned, read_input, report
from tableref.core.reading import read
from tableref.core.text import Text, Voice
from tableref.rulesets.gurps.defenses.scores import own_dodge, with_shield
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.armor import Armor
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.state.traits import Trait
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.sheets import CharacterImport, import_character
from tableref.sheets.defenses import shown_scores


def declare(add_command: Callable[..., ArgumentParser]) -> None:
    command = add_command("import", help="turn a GCS, Game Aid or GCA 5 file into a combatant")
    command.add_argument("file", nargs="?", default="-", help="the file; - or none for stdin")
    command.add_argument("--id", help="the combatant's id (default: made from the name)")
    command.add_argument("--actor", help="the name or number of one in a list of actors")
    add_output_options(command)
    command.set_defaults(run=_run)


def _run(options: Namespace) -> int:
    voice = Voice(options.lang or "en")

    def ask() -> CharacterImport:
        query = read(ImportQuery, {"id": options.id, "actor": options.actor, "lang": voice.lang})
        return import_character(read_input(options.file), query.lang, query.id, query.actor)

    return report(options, ask, lambda answer: _readable(answer, voice))


def _readable(answer: CharacterImport, voice: Voice) -> str:
    who = answer.combatant
    dodge = with_shield(who, own_dodge(GURPS.rulebook(None), who))
    lines = [
        f"{who.name}  ({who.id}, {answer.format})",
        _SCORES(**dict(who), dodge=dodge).say(voice),
    ]
    sections: dict[Text, list[list[object]]] = {
        _TRAITS: [_trait(trait) for trait in who.traits],
        _OTHER_TRAITS: [[one.name, one.level or "", one.note or ""] for one in who.other_traits],
        _ATTRIBUTES: [[own.name, own.level] for own in who.attributes],
        _SKILLS: [[skill.name, skill.level] for skill in who.skills],
        _WEAPONS: [_weapon(who, weapon, voice) for weapon in who.weapons],
        _SPELLS: [_spell(spell) for spell in who.spells],
        _ARMOR: [_layer(layer, voice) for layer in who.armor],
        _WARNINGS: [[one.severity, one.field, one.message] for one in answer.warnings],
    }
    for title, rows in sections.items():
        if rows:
            lines += ["", title.say(voice), *(f"  {line}" for line in aligned(rows))]
    return "\n".join(lines)


def _trait(trait: Trait) -> list[object]:
    about = ", ".join((*trait.sources, *trait.other_sources))
    return [trait.name, trait.level if trait.level > 1 else "", about]


def _weapon(who: Combatant, weapon: Weapon, voice: Voice) -> list[object]:
    values = {name: getattr(weapon, name, None) for name in _STATS} | shown_scores(who, weapon)
    stats = [
        f"{label.say(voice)} {values[name]}"
        for name, label in _STATS.items()
        if values[name] is not None
    ]
    if weapon.readiness is not Readiness.READY:
        stats.append(weapon.readiness)
    return [weapon.id, values["skill"] or "-", weapon.damage or "-", ", ".join(stats)]


def _spell(spell: Spell) -> list[object]:
    costs = " / ".join(str(one) for one in (spell.cost, spell.upkeep) if one)
    figures = (spell.class_, costs, spell.time, spell.duration, spell.resistance)
    return [spell.id, spell.skill, *(one or "" for one in figures)]


def _layer(layer: Armor, voice: Voice) -> list[object]:
    splits = [f"{split.dr} {'/'.join(k.code for k in split.types)}" for split in layer.against]
    dr = ", ".join([str(layer.dr), *splits, *([_FLEXIBLE.say(voice)] if layer.flexible else [])])
    if limits := layer.options and (*layer.options.only_against, *layer.options.sides):
        dr += f" {_ONLY(limits=list(map(str, limits))).say(voice)}"
    return [layer.name, dr, " ".join(layer.locations)]


_SCORES = Text(
    "ST {st}  DX {dx}  IQ {iq}  HT {ht}  Will {will}  Per {per}  HP {current_hp}/{hp}"
    "  FP {current_fp}/{fp}\nSpeed {basic_speed}  Move {basic_move}  SM {sm}  Dodge {dodge}"
    "  Encumbrance {encumbrance}  {injury_tolerance}",
    "ST {st}  DX {dx}  IQ {iq}  HT {ht}  Воля {will}  Восприятие {per}  HP {current_hp}/{hp}"
    "  FP {current_fp}/{fp}\nСкорость {basic_speed}  Движение {basic_move}  SM {sm}"
    "  Уклонение {dodge}  Нагрузка {encumbrance}  {injury_tolerance}",
)
_STATS = {
    "reach": Text("Reach", "Досягаемость"),
    "parry": Text("Parry", "Парирование"),
    "block": Text("Block", "Блок"),
    "acc": Text("Acc", "Точность"),
    "range": Text("Range", "Дальность"),
    "rof": Text("RoF", "Скорострельность"),
    "shots": Text("Shots", "Боезапас"),
    "rcl": Text("Rcl", "Отдача"),
}
_TRAITS = Text("Traits", "Черты")
_OTHER_TRAITS = Text("Left to the GM", "Решает ведущий")
_ONLY = Text("(only {limits})", "(только {limits})")
_ATTRIBUTES = Text("Other attributes", "Другие атрибуты")
_SKILLS = Text("Skills", "Навыки")
_WEAPONS = Text("Weapons", "Оружие")
_SPELLS = Text("Spells", "Заклинания")
_ARMOR = Text("DR", "DR")
_FLEXIBLE = Text("flexible", "гибкий")
_WARNINGS = Text("Warnings", "Предупреждения")
