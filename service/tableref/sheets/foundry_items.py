"""Game Aid 1.0 keeps in items what earlier versions list in the actor. Here they become lists."""

from collections.abc import Callable, Iterator

from tableref.sheets.values import Row, at, mapping, number, rows, text, whole

_LISTS = {"feature": "ads", "skill": "skills", "spell": "spells", "equipment": "equipment"}
# Early builds keep an item's fields one step down, under these keys.
_PARTS = {"fea": "ads", "ski": "skills", "spl": "spells", "eqt": "equipment"}
_ATTACKS = {"meleeAttack": ("melee", "mel"), "rangedAttack": ("ranged", "rng")}
_DEEPEST = 20


def with_lists(actor: Row, system: Row) -> Row:
    """The actor's `system`, with each list that it lacks made from its items."""
    items = rows(actor.get("items"))
    by_id = {text(item.get("_id") or item.get("id")): item for item in items}
    by_id.pop("", None)
    holder = by_id.get(text(system.get("holderItemId")))
    lists: dict[str, list[Row]] = {}
    for item in items:
        outer = [_fields(one)[1] for one in _containers(item, by_id)]
        kind, row = _fields(item)
        off = any(one.get("disabled") for one in (row, *outer))
        if kind == "equipment":
            carried = all(
                one.get("_carried", one.get("carried")) is not False for one in (row, *outer)
            )
            equipped = not off and all(one.get("equipped") is not False for one in (row, *outer))
            kind, row = "carried" if carried else "other", row | {"equipped": equipped}
        elif off:
            continue
        if item is not holder:
            names = [text(one.get("name")) for one in reversed(outer)]
            lists.setdefault(kind, []).append(row | {"containers": names})
        for name, attack in _attacks(item, row, item is holder):
            lists.setdefault(name, []).append(attack)
    made: Row = {name: found for name, found in lists.items() if not rows(system.get(name))}
    gear = {name: made.pop(name, []) for name in ("carried", "other")}
    if not any(rows(at(system, "equipment", name)) for name in gear):
        made["equipment"] = gear
    return system | made


def _containers(item: Row, by_id: dict[str, Row]) -> Iterator[Row]:
    for _ in range(_DEEPEST):
        if (outer := by_id.get(text(at(item, "system", "containedBy")))) is None:
            return
        yield (item := outer)


def _fields(item: Row) -> tuple[str, Row]:
    """The list that an item belongs in, and its row there."""
    system = mapping(item.get("system"))
    part = next((key for key in _PARTS if isinstance(system.get(key), dict)), "")
    row = system | mapping(system.get(part)) | {"contains": None, "collapsed": None}
    name = text(item.get("name")) or text(row.get("name"))
    if (specialty := text(row.get("specialization"))) and specialty not in name:
        name = f"{name} ({specialty})"
    row["name"] = name
    if "importedLevel" in row:
        row["import"] = row["importedLevel"]
    return _PARTS.get(part) or _LISTS.get(text(item.get("type")).removesuffix("V2"), ""), row


def _attacks(item: Row, owner: Row, loose: bool) -> Iterator[tuple[str, Row]]:
    """`loose` attacks belong to no trait or object, and so go by their own names."""
    for action in rows(at(item, "system", "actions")):
        if found := _ATTACKS.get(text(action.get("type"))):
            row = action | mapping(action.get(found[1]))
            name = (loose and text(row.get("name"))) or owner["name"]
            yield found[0], row | {"name": name}


def as_written(attack: Row) -> Row:
    """An attack whose statistics are objects, with each as a weapon table gives it."""
    row = attack | {ours: attack[theirs] for theirs, ours in _RENAMED.items() if theirs in attack}
    for stat, write in _WRITERS.items():
        if isinstance(parts := row.get(stat), dict) and "value" not in parts:
            row[stat] = write(parts)
    level = whole(row.get("level")) or whole(row.get("import"))
    for defense in ("parry", "block"):
        if isinstance(parts := row.get(defense), dict) and "value" not in parts:
            row[defense] = _defense(parts, level, whole(row.get(f"{defense}Level")))
    return row


def _figure(parts: Row, key: str, before: str = "", after: str = "") -> str:
    """Nothing for a zero, which is how a part is left out."""
    return f"{before}{text(parts[key])}{after}" if number(parts.get(key)) else ""


def _mark(parts: Row, key: str, mark: str) -> str:
    return mark if parts.get(key) else ""


def _defense(parts: Row, level: int | None, shown: int | None) -> str:
    """The finished score. The modifier is from half the level, and holds every bonus."""
    if not (parts.get("canParry") or parts.get("canBlock")):
        return "No"
    modifier = whole(parts.get("modifier")) or 0
    score = shown or (3 + level // 2 + modifier if level else f"{modifier:+}")
    return f"{score}{_mark(parts, 'fencing', 'F')}{_mark(parts, 'unbalanced', 'U')}"


def _reach(parts: Row) -> str:
    close = _mark(parts, "closeCombat", "C")
    ends = [end for end in dict.fromkeys((close or _figure(parts, "min"), _farthest(parts))) if end]
    return "-".join(ends) + _mark(parts, "changeRequiresReady", "*") if ends else ""


def _farthest(parts: Row) -> str:
    return _figure(parts, "max") or _figure(parts, "min")


def _range(parts: Row) -> str:
    times = _mark(parts, "musclePowered", "x")
    if not (most := _figure(parts, "max", times, _mark(parts, "inMiles", " mi"))):
        return ""
    return _figure(parts, "halfDamage", times, "/") + _figure(parts, "min", times, "-") + most


def _rate_of_fire(parts: Row) -> str:
    modes = (
        _figure(mode, "shotsPerAttack")
        + _figure(mode, "secondaryProjectiles", "x")
        + _mark(mode, "fullAutoOnly", "!")
        + _mark(mode, "highCyclicControlledBursts", "#")
        for mode in (mapping(parts.get(key)) for key in ("mode1", "mode2"))
    )
    return _mark(parts, "jet", "Jet") or "/".join(filter(None, modes))


def _shots(parts: Row) -> str:
    if parts.get("thrown"):  # Game Aid reads the 1 of `T(1)` as a count.
        return "T" + (_figure(parts, "reloadTime", "(", ")") or _figure(parts, "count", "(", ")"))
    if not (count := _figure(parts, "count")):
        return ""
    reload = _figure(parts, "reloadTime", "(", _mark(parts, "reloadTimeIsPerShot", "i") + ")")
    return count + _figure(parts, "inChamber", "+") + _figure(parts, "duration", "x", "s") + reload


def _accuracy(parts: Row) -> str:
    base = _figure(parts, "base") or "0"
    return _mark(parts, "jet", "Jet") or base + _figure(parts, "scope", "+")


def _bulk(parts: Row) -> str:
    normal = _figure(parts, "normal")
    return normal and normal + _figure(parts, "giant", "/") + _mark(parts, "retractingStock", "*")


_RENAMED = {"importedLevel": "import", "rateOfFire": "rof", "recoil": "rcl"}
_WRITERS: dict[str, Callable[[Row], str]] = {
    "reach": _reach,
    "acc": _accuracy,
    "range": _range,
    "rof": _rate_of_fire,
    "shots": _shots,
    "bulk": _bulk,
    "rcl": lambda parts: _figure(parts, "shot") + _figure(parts, "slug", "/"),
}
