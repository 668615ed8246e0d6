"""GURPS Character Sheet files. Their `calc` blocks are read, and nothing is computed again."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import load_penalty
from tableref.rulesets.gurps.state.skill_names import english_name
from tableref.sheets.draft import (
    Draft,
    Item,
    Mode,
    Pool,
    SkillRow,
    SpellRow,
    TraitRow,
    basic_lift,
    encumbrance_level,
)
from tableref.sheets.gcs_body import read_body
from tableref.sheets.gcs_rows import (
    DEFENSES,
    bonus_of,
    enabled,
    features_of,
    filled,
    in_use,
    is_equipped,
    name_of,
    read_item,
    read_traits,
)
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.values import Row, at, mapping, number, pounds, rows, shown, text, whole
from tableref.sheets.weapon_skills import SheetSkills, SkillChoice

_NEWEST = 5
_SCORES = ("st", "dx", "iq", "ht", "will", "per", "hp", "fp", "basic_speed", "basic_move")
_SENSES = {
    "vision": "Vision",
    "hearing": "Hearing",
    "taste_smell": "Taste and Smell",
    "touch": "Touch",
    "fright_check": "Fright Check",
}
_SPELL = {
    "class": "spell_class",
    "cost": "casting_cost",
    "maintenance": "maintenance_cost",
    "time": "casting_time",
    "duration": "duration",
    "resist": "resist",
}
_READING_PEOPLE = ("detect lies", "body language")
_STATS = {
    "st": "strength",
    "reach": "reach",
    "acc": "accuracy",
    "range": "range",
    "rof": "rate_of_fire",
    "shots": "shots",
    "bulk": "bulk",
    "rcl": "recoil",
}


def read_gcs(sheet: Row, report: Report) -> Draft:
    if (version := whole(sheet.get("version")) or 0) > _NEWEST:
        report.warn(SheetWarningCode.ASSUMED, None, _NEWER(version=version), str(version))
    profile, calc = mapping(sheet.get("profile")), mapping(sheet.get("calc"))
    traits = enabled(sheet.get("traits") or sheet.get("advantages"))
    skills, spells = enabled(sheet.get("skills")), enabled(sheet.get("spells"))
    spells = [row for row in spells if not _is_a_group(row)]
    carried = enabled(sheet.get("equipment"))
    worn = {id(row) for row in in_use(sheet.get("equipment"))}
    draft = Draft(
        name=text(profile.get("name")) or text(profile.get("title")),
        scores={**_scores(sheet), "sm": text(profile.get("SM")) or "0"},
        gender=text(profile.get("gender")),
        muscle={"thr": text(calc.get("thrust")), "sw": text(calc.get("swing"))},
        handedness=text(profile.get("handedness")),
        traits=read_traits(traits),
        spells=list(map(_spell, spells)),
        pools=list(_pools(sheet)),
        gear=[read_item(row, natural=False, ready=id(row) in worn) for row in carried],
        attributes=_own_attributes(sheet),
        counts_fencing_load=True,
        lists_bonuses=True,
        notes=[text(row.get("markdown") or row.get("text")) for row in enabled(sheet.get("notes"))],
    )
    draft.has_fp = "hp" not in draft.scores or draft.scores.get("fp", "0") != "0"
    draft.encumbrance = _encumbrance(sheet, draft, report)
    counted = _from_empathy(traits)
    learned = [row for row in skills + spells if at(row, "calc", "level")]
    draft.skills = [_skill(row, counted, draft.encumbrance) for row in learned]
    known = SheetSkills(draft)
    for row, skill in zip(learned, draft.skills, strict=True):
        known.pass_on_load(skill, _named_in(row, row.get("default"), "name"))
    gear = list(zip(carried, draft.gear, strict=True))
    own = list(zip(traits, draft.traits, strict=True))
    for row, item in gear:
        draft.modes += _modes(row, item, known)
    for row, trait, spell in (
        *((row, trait, None) for row, trait in own),
        *((row, None, None) for row in skills),
        *((row, None, spell) for row, spell in zip(spells, draft.spells, strict=True)),
    ):
        if row.get("weapons"):
            item = replace(read_item(row, natural=True), trait=trait, spell=spell)
            draft.modes += _modes(row, item, known)
    sources: list[tuple[Row, TraitRow | Item]] = [
        *own,
        *((row, item) for row, item in gear if item.ready),
    ]
    _read_defenses(calc, [row for row, _ in sources], draft)
    packed = [row for row, item in gear if is_equipped(row) and not item.ready]
    _take_out_packed_shield([row for row, _ in sources], packed, draft)
    read_body(sheet, sources, draft, report)
    return draft


def _scores(sheet: Row) -> dict[str, str]:
    scores = {}
    for row in rows(sheet.get("attributes")):
        name, calc = text(row.get("attr_id")).lower(), row.get("calc")
        if name not in _SCORES or not isinstance(calc, dict):
            continue
        scores[name] = text(calc.get("value", 0))  # A zero may be left out.
        if name in ("hp", "fp"):
            left = (whole(scores[name]) or 0) - (whole(row.get("damage")) or 0)
            scores[f"current_{name}"] = text(calc.get("current", left))
    return scores


def _own_attributes(sheet: Row) -> dict[str, str]:
    """Pools and figures for reference, which GCS itself does not roll against, are left out."""
    found = {}
    for id, kind, row in _further_attributes(sheet):
        if text(kind.get("type")) in ("integer", ""):
            name = _SENSES.get(id) or text(kind.get("full_name")) or text(kind.get("name")) or id
            found[name] = text(at(row, "calc", "value"))
    return found


def _pools(sheet: Row) -> Iterator[Pool]:
    for id, kind, row in _further_attributes(sheet):
        if text(kind.get("type")) in ("pool", ""):
            full = text(at(row, "calc", "value"))
            left = (whole(full) or 0) - (whole(row.get("damage")) or 0)
            names = (text(kind.get("full_name")), text(kind.get("name")), id)
            yield Pool(names, full, text(mapping(row.get("calc")).get("current", left)))


def _further_attributes(sheet: Row) -> Iterator[tuple[str, Row, Row]]:
    """The id, definition and row of each that a combatant has no field for."""
    kinds = {text(kind.get("id")): kind for kind in rows(at(sheet, "settings", "attributes"))}
    for row in rows(sheet.get("attributes")):
        if (id := text(row.get("attr_id"))).lower() not in _SCORES:
            yield id, kinds.get(id, {}), row


def _is_a_group(row: Row) -> bool:
    """An empty one has no `children`."""
    is_empty = not row.keys() & {"calc", "weapons", "points", *_SPELL.values()}
    return "children" in row or text(row.get("type")).endswith("container") or is_empty


def _spell(row: Row) -> SpellRow:
    figures = {ours: filled(row, row.get(theirs)) for ours, theirs in _SPELL.items()}
    return SpellRow(name_of(row), text(at(row, "calc", "level")), figures)


def _from_empathy(traits: list[Row]) -> dict[str, int]:
    """What the sheet's Empathy has put into the skills that the rules add it to."""
    return {
        skill: amount
        for row in traits
        if name_of(row).lower().startswith("empathy")
        for feature, amount in features_of(row, "skill_bonus")
        if (skill := english_name(text(at(feature, "name", "qualifier"))).lower())
        in _READING_PEOPLE
    }


def _skill(row: Row, from_empathy: dict[str, int], encumbrance: int) -> SkillRow:
    name = name_of(row)
    basis = text(at(row, "calc", "rsl")) if "/" not in text(row.get("difficulty")) else ""
    counted = from_empathy.get(english_name(name).lower(), 0)
    # A switch decides whether a load hinders Acrobatics.
    if english_name(name) == "Acrobatics" or load_penalty(name, 1):
        counted = -encumbrance * (whole(row.get("encumbrance_penalty_multiplier")) or 0)
    specialties = (
        filled(row, row.get(key)) for key in ("specialization", "optional_specialization")
    )
    return SkillRow(
        _with_specialty(name, ", ".join(filter(None, specialties))),
        text(at(row, "calc", "level")),
        basis or text(row.get("difficulty")),
        counted,
        text(row.get("tags") or row.get("categories")),
    )


def _with_specialty(name: str, specialty: str) -> str:
    return f"{name} ({specialty})" if specialty else name


def _named_in(row: Row, default: object, key: str) -> str:
    """A default's name or specialty, as text or as the qualifier of a criterion."""
    return filled(row, at(default, key, "qualifier") or at(default, key))


def _skill_choices(row: Row, weapon: Row) -> Iterator[SkillChoice]:
    for default in rows(weapon.get("defaults")):
        kind, modifier = text(default.get("type")).lower(), whole(default.get("modifier")) or 0
        if kind == "dx":
            yield SkillChoice("DX", modifier)
        elif kind == "skill":
            name, specialty = (_named_in(row, default, key) for key in ("name", "specialization"))
            yield SkillChoice(_with_specialty(name, specialty), modifier)


def _modes(row: Row, item: Item, known: SheetSkills) -> Iterator[Mode]:
    for weapon in rows(row.get("weapons")):
        if weapon.get("hide"):
            continue
        calc = mapping(weapon.get("calc"))
        stats = {
            ours: shown(calc.get(theirs)) or shown(weapon.get(theirs))
            for ours, theirs in _STATS.items()
        }
        stats["damage"] = shown(calc.get("damage"), " + ") or _raw_damage(weapon.get("damage"))
        stats |= {defense: shown(weapon.get(defense)) for defense in ("parry", "block")}
        scores = {defense: shown(calc.get(defense)) for defense in ("parry", "block")}
        stats["notes"] = filled(row, weapon.get("usage_notes"))
        stats["level"] = shown(calc.get("level"))
        level = whole(calc.get("level")) or None
        usage, muscle = filled(row, weapon.get("usage")), text(at(weapon, "damage", "st"))
        mode = Mode(item, usage, _is_melee(weapon), level, stats, scores, muscle)
        choices = list(_skill_choices(row, weapon))
        mode.defaults = dict(choices)
        mode.skill, learned = known.used_with(choices, item.natural)
        if learned and load_penalty(learned.name, 1) and mode.melee:
            mode.skill_load = learned.counted
        yield mode


def _raw_damage(damage: object) -> str:
    """Only the type, so that it is warned of: raw dice lack levels and bonuses."""
    return text(at(damage, "type")) or text(damage)


def _is_melee(weapon: Row) -> bool:
    kind = text(weapon.get("type"))
    if kind in ("melee_weapon", "ranged_weapon"):
        return kind == "melee_weapon"
    first = text(weapon.get("id"))[:1]
    return first == "w" if first in ("w", "W") else "reach" in weapon


def _encumbrance(sheet: Row, draft: Draft, report: Report) -> int:
    load = sum((_weight(row, report) for row in rows(sheet.get("equipment"))), Fraction(0))
    lift = pounds(at(sheet, "calc", "basic_lift"))
    if lift is None:
        lift = basic_lift(whole(draft.scores.get("st")) or 0)
        if load:
            report.warn(SheetWarningCode.DERIVED, "encumbrance", _NO_LIFT(lift=lift, load=load))
    if load > 10 * lift:
        report.warn(SheetWarningCode.OUT_OF_RANGE, "encumbrance", _OVERLOADED(load=load))
    return encumbrance_level(load, lift)


def _weight(top: Row, report: Report) -> Fraction:
    """Of an item and its contents. Early files store no totals."""
    stored = text(at(top, "calc", "extended_weight"))
    parts = [(top, stored, Fraction(1))]
    if not stored:
        parts = [
            (row, text(row.get("weight")), number(row.get("quantity", 1)) or Fraction(0))
            for row in enabled([top])
        ]
    total = Fraction(0)
    for row, written, count in parts:
        weight = pounds(written or 0)
        if weight is None:
            report.unreadable("encumbrance", name_of(row)[:80], written)
        total += (weight or 0) * count
    return total


def _read_defenses(calc: Row, sources: list[Row], draft: Draft) -> None:
    stored = calc.get("dodge")
    dodges = [whole(dodge) for dodge in stored[:5]] if isinstance(stored, list) else []
    for defense in DEFENSES:
        draft.bonuses[defense] = (
            whole(calc.get(f"{defense}_bonus")) or 0
            if dodges
            else sum(bonus_of(row, defense) for row in sources)
        )
    draft.best_dodge = (whole(draft.scores.get("basic_speed")) or 0) + 3 + draft.bonuses["dodge"]
    if len(dodges) > draft.encumbrance:
        draft.dodge = dodges[draft.encumbrance]
        # A sheet may define Dodge its own way, but what it stores for the badly hurt is halved.
        if not any(_is_low(draft, pool) for pool in ("hp", "fp")):
            draft.best_dodge = dodges[0]


def _take_out_packed_shield(sources: list[Row], packed: list[Row], draft: Draft) -> None:
    """Some versions of GCS count an equipped shield even inside a container that is not."""
    db = min(sum(bonus_of(row, defense) for row in packed) for defense in DEFENSES)
    if db <= 0 or draft.bonuses["block"] < db + sum(bonus_of(row, "block") for row in sources):
        return
    draft.bonuses = {defense: bonus - db for defense, bonus in draft.bonuses.items()}
    draft.best_dodge = draft.best_dodge and draft.best_dodge - db
    draft.add_to_scores(-db)


def _is_low(draft: Draft, pool: str) -> bool:
    """Sheets differ in how they round a third, so this errs on the high side."""
    left, full = (whole(draft.scores.get(name)) for name in (f"current_{pool}", pool))
    return left is not None and full is not None and 3 * left <= full + 2


_NEWER = Text(
    "GCS format {version} is newer than any known here, and is read as format 5.",
    "Формат GCS {version} новее известных и прочитан как формат 5.",
)
_NO_LIFT = Text(
    "The sheet stores no Basic Lift, so it is taken from ST: {lift} lb, with a load of {load} lb.",
    "На листе нет Базового груза, он вычислен по ST: {lift:фунт|фунта|фунтов}."
    " Ноша весит {load:фунт|фунта|фунтов}.",
)
_OVERLOADED = Text(
    "A load of {load} lb is over ten times Basic Lift, and is taken as extra-heavy.",
    "Ноша весит {load:фунт|фунта|фунтов}: это больше десяти Базовых грузов,"
    " она принята за сверхтяжёлую нагрузку.",
)
