"""An Energy Reserve, which a sheet may have as a trait, as a pool of points, or as both."""

import re

from tableref.core.text import Text
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import Magic
from tableref.sheets.draft import Draft, Pool, TraitRow
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.trait_reading import read_trait
from tableref.sheets.values import whole

_ID = "energy-reserve"
_RESERVE = re.compile(r"(?i)er$|energy reserve|(?:резерв|запас) энергии|энергетический резерв")
_MANA = re.compile(r"(?:mp|mana|mana points|magicka|magic points|мана)$", re.IGNORECASE)


def read_reserve(draft: Draft, report: Report) -> None:
    """A pool holds all that traits have put into it, so its size replaces their levels."""
    if pool := _pool(draft, _RESERVE):
        listed = [row for row in draft.traits if _RESERVE.match(row.name)]
        own = [row for row in listed if any(one.id == _ID for one in read_trait(row).kinds)]
        for row in own[1:]:
            draft.traits.remove(row)
        if own:
            own[0].level = whole(pool.full)
        elif not listed:  # Otherwise it is the pool of a power that is no magic.
            name = next(name for name in pool.names if _RESERVE.match(name))
            name = name if name[2:] else "Energy Reserve"
            draft.traits.append(TraitRow(name, whole(pool.full)))
    if draft.spells and (pool := _pool(draft, _MANA)):
        name = next(filter(None, pool.names))[:80]
        code, severity = SheetWarningCode.NOT_APPLIED, SheetWarningSeverity.MEDIUM
        report.warn(code, "spells", _OWN_POOL(name=name), name, severity)


def spent_reserve(who: Combatant, draft: Draft) -> Magic | None:
    size = sum(trait.level for trait in who.traits if trait.name == "ENERGY_RESERVE")
    pool = _pool(draft, _RESERVE)
    left = whole(pool.left) if pool else None
    return who.magic_with(reserve_spent=0 if left is None else min(max(size - left, 0), size))


def _pool(draft: Draft, called: re.Pattern[str]) -> Pool | None:
    filled = (pool for pool in draft.pools if (whole(pool.full) or 0) > 0)
    return next((pool for pool in filled if any(map(called.match, pool.names))), None)


_OWN_POOL = Text(
    'Spells are not paid from the pool "{name}". To use it so, give the trait `ENERGY_RESERVE`.',
    "Заклинания не оплачиваются из запаса «{name}». Чтобы тратить его, добавьте черту"
    " `ENERGY_RESERVE`.",
)
