"""From a sheet's spells to a combatant's."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from tableref.core.dice import Dice
from tableref.core.notation import LONGEST
from tableref.core.text import Text
from tableref.rulesets.gurps.magic.known import KnownSpell, find
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.ranged import Accuracy, Range
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.state.magic import MOST_SPELLS
from tableref.rulesets.gurps.state.spell_result import SpellResult
from tableref.rulesets.gurps.state.spells import Spell
from tableref.sheets.draft import Draft, Mode, SpellRow
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.spell_text import SpellDamage
from tableref.sheets.stats import parsed
from tableref.sheets.values import mended, mended_whole, slug, unused

_MOST_NAMED = 8
_HELD = frozenset({SpellClass.MISSILE, SpellClass.MELEE})
_RESISTIBLE = frozenset({SpellClass.REGULAR, SpellClass.AREA, SpellClass.MELEE})

_Noted = dict[Text, list[str]]
"""The names of the spells that each warning is about."""


def build_spells(draft: Draft, report: Report) -> tuple[Spell, ...]:
    """Also gives each row its id, and leaves in its modes what a weapon can hold."""
    modes: dict[SpellRow | None, list[Mode]] = defaultdict(list)
    for mode in draft.modes:
        modes[mode.item.spell].append(mode)
    ids: set[str] = set()
    spells: list[Spell] = []
    noted: _Noted = defaultdict(list)
    if len(draft.spells) > MOST_SPELLS:
        report.too_many("spells", MOST_SPELLS)
    for row in draft.spells[:MOST_SPELLS]:
        row.id = unused(slug(row.name) or "spell", ids)
        attacks = [(m, SpellDamage.read(m.stats.get("damage", ""), row.name)) for m in modes[row]]
        level, spell = mended_whole(row.level), None
        if not level:
            noted[_NO_LEVEL].append(row.name or row.id)
        else:
            skill = report.within(f"spells[{len(spells)}].skill", level, -999, 999)
            spells.append(spell := _spell(row, skill, attacks, draft, noted))
        for mode, said in attacks:
            _as_a_weapon(mode, said, spell)
    for words, names in noted.items():
        listed = [name[:80] for name in names[:_MOST_NAMED]] + ["…"] * bool(names[_MOST_NAMED:])
        report.warn(_CODES[words], "spells", words(names=listed), ", ".join(listed))
    return tuple(spells)


def _spell(
    row: SpellRow, skill: int, attacks: list[tuple[Mode, SpellDamage]], draft: Draft, noted: _Noted
) -> Spell:
    # A lost character in a figure was the dash of a range.
    figures = {field: [*mended(said), said][0][:LONGEST] for field, said in row.figures.items()}
    given = {"id": row.id, "name": row.name[:200] or None, "skill": skill}
    spell = Spell.model_validate(given | {field: said for field, said in figures.items() if said})
    known, name = find(row.name), row.name or row.id
    if known and _is_another(spell, known.spell):
        noted[_ANOTHER].append(name)
        # What it leaves out would still be taken from the known spell.
        nothing = {"maintenance": "-", "resist": "-"}
        spell = spell.filled_from(Spell.model_validate(given | nothing))
        notes = ", ".join(filter(None, (figures.get("class"), figures.get("cost"))))
        return spell.but(result=_result(spell, attacks, noted) or SpellResult(notes=notes))
    if known:
        usual = known.spell
        if draft.drops_resistance and spell.classes < usual.classes:
            spell = spell.but(class_=usual.class_)  # Game Aid keeps only the first of GCA's.
        if own := _changed(known.result, attacks):
            noted[_CHANGED].append(name)
        elif other := _other_damage(known, attacks):
            noted[_NOT_USED].append(name)
            own = known.result.but(notes=other)
        return spell.but(resist=spell.filled_from(usual).resist, result=own)
    is_untold = draft.drops_resistance and not (spell.resist or spell.resistance)
    if is_untold and spell.classes & _RESISTIBLE:
        noted[_UNRESISTED].append(name)
    return spell.but(result=_result(spell, attacks, noted))


def _is_another(spell: Spell, usual: Spell) -> bool:
    """Whether it shares no more than its name with a known spell."""
    if spell.class_ and spell.class_.kinds and spell.classes.isdisjoint(usual.classes):
        return SpellClass.SPECIAL not in spell.classes | usual.classes
    buys_dr = [bool(one.cost and one.cost.unit.endswith("dr")) for one in (spell, usual)]
    return buys_dr == [True, False]


def _changed(usual: SpellResult, attacks: list[tuple[Mode, SpellDamage]]) -> SpellResult | None:
    """The known result with the sheet's figures, if they are others."""
    mode, said = next(((mode, said) for mode, said in attacks if said.dice), (None, None))
    if not (mode and said and said.dice and usual.damage):
        return None
    damage = said.damage if said.damage and _kind(said.damage) != _kind(usual.damage) else None
    # With no rate, `3d burn` is what the caster usually throws, and not what one point buys.
    dice = said.dice if said.energy or said.scales else usual.damage.dice
    damage = replace(damage or usual.damage, dice=dice)
    changes = {"damage": damage, **_flight(mode)}
    if said.energy and said.energy != (usual.energy_per_level or 1):
        changes["energy_per_level"] = said.energy
    result = usual.but(**changes)
    return None if result == usual else result


def _other_damage(known: KnownSpell, attacks: list[tuple[Mode, SpellDamage]]) -> str:
    """The sheet's text, if it has other dice than those that the spell's effect does."""
    for mode, said in attacks if known.each_second else ():
        written = mode.stats.get("damage", "")
        if written and (said.dice or parsed(Dice, written.split()[0])) != known.each_second:
            return written
    return ""


def _kind(damage: Damage) -> tuple[object, ...]:
    return damage.type, damage.divisor, damage.explodes


def _flight(mode: Mode) -> dict[str, Any]:
    found = {
        "acc": parsed(Accuracy, mode.stats.get("acc", "")),
        "range": parsed(Range, mode.stats.get("range", "")),
    }
    return {} if mode.melee else {stat: value for stat, value in found.items() if value}


def _result(
    spell: Spell, attacks: list[tuple[Mode, SpellDamage]], noted: _Noted
) -> SpellResult | None:
    """By the first mode that has damage. All else that the modes say goes to the GM."""
    fields: dict[str, Any] = {}
    notes = []
    for mode, said in attacks:
        if fields or not _deals_damage(spell, mode, said):
            words = said.remark if said.blow and not said.damage else mode.stats.get("damage", "")
            notes.append(": ".join(filter(None, (mode.usage, words))) if words else "")
        else:
            fields = {"damage": said.damage, "energy_per_level": _energy(spell, said, noted)}
            fields |= _flight(mode) if SpellClass.MISSILE in spell.classes else {}
            if spell.classes.isdisjoint((SpellClass.MISSILE, SpellClass.AREA)):
                noted[_ARMOR_COUNTS].append(spell.name or spell.id)
            notes.append(said.remark)
        notes.append(mode.stats.get("notes", ""))
    if told := "; ".join(dict.fromkeys(filter(None, notes)))[:2000]:
        fields["notes"] = told
    return SpellResult(**fields) if fields else None


def _deals_damage(spell: Spell, mode: Mode, said: SpellDamage) -> bool:
    """Whether casting it does the damage. A jet must still be aimed, and so stays a weapon."""
    if said.damage is None:
        return False
    if spell.classes & _HELD:
        return True
    is_aimed = bool(mode.defaults or mode.level) and SpellClass.AREA not in spell.classes
    has_a_rate = said.energy or said.scales or (spell.cost and spell.cost.fixed is not None)
    return bool(has_a_rate) and not is_aimed


def _energy(spell: Spell, said: SpellDamage, noted: _Noted) -> int | None:
    cost = spell.cost
    if said.energy or (cost and cost.fixed is not None):
        return said.energy
    noted[_RATE_ASSUMED].append(spell.name or spell.id)
    return min(max(1, int(cost.least or 1)), 1000) if cost else 1


def _as_a_weapon(mode: Mode, said: SpellDamage, spell: Spell | None) -> None:
    """The blow that carries the spell, or else one level of it."""
    rate = "/point" if said.energy == 1 or (said.scales and not said.energy) else ""
    mode.stats["damage"] = said.blow or (f"{said.damage}{rate}" if said.damage else "aff")
    mode.remark = "" if said.blow else said.remark or ("" if said.damage else mode.item.name)
    if spell and not (spell.classes & _HELD or mode.level or mode.defaults):
        mode.level = spell.skill  # It has no attack roll but that of its casting.


_NO_LEVEL = Text(
    "These spells have no level on the sheet, and are left out: {names}.",
    "У этих заклинаний на листе нет уровня, и они пропущены: {names}.",
)
_ANOTHER = Text(
    "These differ in class or cost from the known spells of their names, so the known results are"
    " not used: {names}.",
    "Эти заклинания отличаются классом или стоимостью от одноимённых известных, поэтому известные"
    " результаты не применяются: {names}.",
)
_CHANGED = Text(
    "These have the sheet's damage, Acc and range, which are not those of the known spells:"
    " {names}.",
    "Повреждения, Точность и дальность этих заклинаний взяты с листа и отличаются от известных:"
    " {names}.",
)
_NOT_USED = Text(
    "The sheet's damage for these is not that of the known spells, which is used. Each casting"
    " tells the GM the sheet's: {names}.",
    "Повреждения этих заклинаний на листе не такие, как у известных. Применяются известные, а"
    " данные листа сообщаются ведущему при сотворении: {names}.",
)
_UNRESISTED = Text(
    "Game Aid does not keep what resists a spell. Give `resist` to any of these that is resisted:"
    " {names}.",
    "Game Aid не хранит, чем сопротивляются заклинанию. Укажите `resist` у тех из них, которым"
    " можно сопротивляться: {names}.",
)
_RATE_ASSUMED = Text(
    "The sheet does not say how the damage of these grows, so each time their least cost is paid"
    " gives it once: {names}.",
    "На листе не сказано, как растут повреждения этих заклинаний. Принято, что они даются за каждую"
    " наименьшую стоимость: {names}.",
)
_ARMOR_COUNTS = Text(
    "DR is taken to protect against these. If it does not, put `(∞)` after the dice in `result`:"
    " {names}.",
    "Принято, что DR защищает от этих заклинаний. Если нет, поставьте `(∞)` после кубиков в"
    " `result`: {names}.",
)
_CODES = {
    _NO_LEVEL: SheetWarningCode.MISSING,
    _ANOTHER: SheetWarningCode.ASSUMED,
    _CHANGED: SheetWarningCode.DERIVED,
    _NOT_USED: SheetWarningCode.ASSUMED,
    _UNRESISTED: SheetWarningCode.MISSING,
    _RATE_ASSUMED: SheetWarningCode.ASSUMED,
    _ARMOR_COUNTS: SheetWarningCode.ASSUMED,
}
