"""Checks a custom rule's rows for hit locations and for wounding modifiers."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product

from tableref.core.custom.rows import BACKWARDS, GivenRow, GivenRows
from tableref.core.custom.tables import CustomRows
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.locations import CustomLocation
from tableref.rulesets.gurps.harm.wounding import ORGANS, CustomWounding, wounding_modifier
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.state.body import HUMANOID, BodyPart, InjuryTolerance, PartKind

HUMAN_KINDS = tuple(dict.fromkeys(part.kind for part in HUMANOID))
BODIES = {
    InjuryTolerance.UNLIVING: Text("Unliving", "неживое тело"),
    InjuryTolerance.HOMOGENOUS: Text("Homogenous", "однородное тело"),
}
DAMAGE_CODES = {
    "crushing": Text("cr", "дроб"),
    "cutting": Text("cut", "реж"),
    "impaling": Text("imp", "прон"),
    "smallPiercing": Text("pi-", "пб-"),
    "piercing": Text("pi", "пб"),
    "largePiercing": Text("pi+", "пб+"),
    "hugePiercing": Text("pi++", "пб++"),
    "burning": Text("burn", "обж"),
    "tightBeam": Text("tbb", "обж (узкий луч)"),
    "corrosion": Text("cor", "рзед"),
    "toxic": Text("tox", "токс"),
}
DAMAGES = {column: Damage.parse(f"1 {code.en}") for column, code in DAMAGE_CODES.items()}

_LEAST_WOUNDING, _MOST_WOUNDING = Fraction(1, 100), 100
_ROW_FOR = {
    PartKind.LIMB: PartKind.ARM,
    PartKind.EXTREMITY: PartKind.HAND,
    PartKind.WINDOW: PartKind.TORSO,
    PartKind.WHEEL: PartKind.TORSO,
}

Figures = Mapping[str, Mapping[str, Fraction]]


def read_locations(given: GivenRows) -> CustomRows[dict[str, CustomLocation]]:
    parts = {part.id: part for part in HUMANOID}
    rows = given.by_id(parts)
    own = {id: _location(parts[id], row) for id, row in rows.items()}
    rolls = {id: own.get(id, part).rolls for id, part in parts.items()}
    for id, row in rows.items():
        if rolls[id] == parts[id].rolls:
            continue
        for other, theirs in rolls.items():
            a_pair = parts[other].kind is parts[id].kind and theirs == rolls[id]
            if not a_pair and (shared := set(theirs) & set(rolls[id])):
                end = "lowest" if rolls[id][0] in shared else "highest"
                raise row.wrong(end, _TAKEN(total=min(shared), other=other), _ONE_PART_EACH)
        for total in parts[id].rolls:
            if not any(total in theirs for theirs in rolls.values()):
                end = "highest" if rolls[id] and total > rolls[id][-1] else "lowest"
                raise row.wrong(end, _HITS_NOTHING(total=total), _ONE_PART_EACH)
    return CustomRows(given.rule, own)


def _location(part: BodyPart, row: GivenRow) -> CustomLocation:
    rolls: tuple[int, ...] = ()
    if row.cells["lowest"] is not None or row.cells["highest"] is not None:
        rolls = tuple(range(row.whole("lowest", 3, 18), row.whole("highest", 3, 18) + 1))
        if not rolls:
            raise row.wrong("highest", BACKWARDS, _ONE_PART_EACH)
    own = CustomLocation(part, row.whole("toHit"), row.whole("chink"), rolls)
    if row.whole("dr", 0, 100_000) != part.dr:
        raise row.wrong("dr", _DR_OF_THE_BODY, str(part.dr))
    return own


def read_wounding(given: GivenRows) -> CustomRows[CustomWounding]:
    figures: Figures = {
        id: {
            column: row.number(column, _LEAST_WOUNDING, _MOST_WOUNDING)
            for column, damage in DAMAGES.items()
            if row.cells[column] is not None or reaches(id, damage)
        }
        for id, row in given.by_id([*HUMAN_KINDS, *BODIES]).items()
    }
    changed = {}
    for body, kind, (column, damage) in product(InjuryTolerance, PartKind, DAMAGES.items()):
        modifier = _custom_modifier(figures, body, kind, column)
        if modifier and modifier != wounding_modifier(body, kind, damage):
            changed[body, kind, damage.type, damage.tight_beam] = modifier
    return CustomRows(given.rule, CustomWounding(frozenset(figures), changed))


def reaches(row: str, damage: Damage) -> bool:
    """The table has no figure for what cannot be aimed at the vitals."""
    return row != PartKind.VITALS or damage.precise


def _custom_modifier(
    figures: Figures, body: InjuryTolerance, kind: PartKind, column: str
) -> Fraction | None:
    """A body's row is for its torso. Its other parts follow where it is unlike flesh."""
    row, damage = _ROW_FOR.get(kind, kind), DAMAGES[column]
    of_part, of_body, of_torso = (
        figures.get(id, {}).get(column) for id in (row, body, PartKind.TORSO)
    )
    if body not in BODIES or kind in ORGANS:
        return of_part
    if damage.type.pointed:
        return of_body
    like_flesh = of_body in (None, of_torso, wounding_modifier(body, PartKind.TORSO, damage))
    return of_part if like_flesh and row is not PartKind.TORSO else of_body or of_part


_TAKEN = Text("A roll of {total} hits {other} too.", "Бросок {total} попадает ещё и в {other}.")
_HITS_NOTHING = Text("A roll of {total} would hit nothing.", "Бросок {total} никуда не попадает.")
_ONE_PART_EACH = Text(
    "rows that give each roll from 3 to 18 to one part, or the same rolls to a left and a right",
    "строки, где каждый бросок от 3 до 18 отдан одной части тела либо левой и правой вместе",
)
_DR_OF_THE_BODY = Text(
    "A part's own DR belongs to the combatant. Change it in their `body` or `armor`.",
    "Собственное DR части тела относится к участнику. Меняйте его в `body` или `armor`.",
)
