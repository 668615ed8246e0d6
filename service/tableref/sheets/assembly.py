"""From what a sheet says to a combatant that any action accepts."""

from fractions import Fraction
from typing import Any

from tableref.core.errors import Refusal
from tableref.core.model import Whole, camel
from tableref.core.reading import read
from tableref.core.text import Text
from tableref.rulesets.gurps.state.body import HUMANOID
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.sheet import Encumbrance
from tableref.sheets.armor import build_armor
from tableref.sheets.body import build_body
from tableref.sheets.counted import (
    take_out_of_skills,
    with_arm_st,
    with_dr_counted_once,
    with_uncounted_parry,
)
from tableref.sheets.defenses import armed, share_defenses
from tableref.sheets.draft import Draft
from tableref.sheets.energy_reserve import read_reserve, spent_reserve
from tableref.sheets.other_traits import build_other_traits
from tableref.sheets.report import Report
from tableref.sheets.skills import build_attributes, build_skills
from tableref.sheets.spells import build_spells
from tableref.sheets.statuses import with_statuses
from tableref.sheets.traits import build_traits, injury_tolerance, read_traits, with_lasting_effects
from tableref.sheets.values import mended_whole, number, slug, whole
from tableref.sheets.weapons import build_weapons

_SCORES = (
    *("st", "dx", "iq", "ht", "hp", "fp", "will", "per"),
    *("basic_speed", "basic_move", "sm", "current_hp", "current_fp"),
)
_LEFT = ("l", "лев", "лів", "gauch", "izq", "zurd", "esq", "canhot", "sinistr", "mancin")
_NOT_MALE = ("f", "w", "ж", "n/a", "none", "neuter", "sexless")


def assemble(draft: Draft, id: str | None, report: Report) -> Combatant:
    id = id or slug(draft.name) or "character"
    if not draft.name:
        report.missing("name", _NAME, id)
    given = {"id": id, "name": draft.name[:200] or id}
    read_reserve(draft, report)
    readings = read_traits(draft, report)
    take_out_of_skills(readings, draft, report)
    body = build_body(draft.places, report)
    parts = tuple(part for part, _ in body)
    who = read(Combatant, given | _scores(draft, report) | _state(draft, report)).but(
        male=not draft.gender.lower().startswith(_NOT_MALE),
        encumbrance=list(Encumbrance)[draft.encumbrance],
        injury_tolerance=injury_tolerance(readings),
        traits=build_traits(readings, draft, report),
        skills=build_skills(draft.skills, report),
        body=() if parts == HUMANOID else parts,
        armor=build_armor(body, draft, report),
    )
    who = with_dr_counted_once(who, readings, body, draft)
    who = who.but(attributes=build_attributes(who, draft.attributes))
    who = who.but(spells=build_spells(draft, report), magic=spent_reserve(who, draft))
    share_defenses(draft)
    weapons = with_arm_st(who, build_weapons(who, draft, report), readings, report)
    who = with_uncounted_parry(armed(who, weapons, draft, report), readings)
    who = with_lasting_effects(with_statuses(who, draft.statuses, report), readings, draft)
    who = who.but(other_traits=build_other_traits(who, readings, draft, report))
    if draft.handedness.lower().startswith(_LEFT):
        who = who.but(left_handed=True)
    # Read back as a request would be, so that nothing is given out that would be refused.
    return read(Combatant, who.model_dump(mode="json"))


def _scores(draft: Draft, report: Report) -> dict[str, Any]:
    scores: dict[str, Any] = {}
    for name in _SCORES:
        field, written = camel(name), draft.scores.get(name, "")
        value = number(written)
        if value is None and (mended := mended_whole(written)) is not None and "." not in written:
            report.unreadable(field, field, written, mended)
            value = Fraction(mended)
        if value is None:
            usual = scores[field] = getattr(read(Combatant, {"id": "any", **scores}), name)
            if written:
                report.unreadable(field, field, written, usual)
            elif not name.startswith("current") and (name != "fp" or draft.has_fp):
                report.missing(field, field, usual)
        elif name == "basic_speed":
            fitting = report.within(field, int(value), 0, 998)
            scores[field] = max(0.0, float(value)) if fitting == int(value) else float(fitting)
        else:
            bounds = next(m for m in Combatant.model_fields[name].metadata if isinstance(m, Whole))
            most = bounds.high
            if name.startswith("current"):
                most, stated = scores[name[-2:]], whole(draft.scores.get(name[-2:]))
                # A spirit with 0 of 0 HP is unhurt, so it must not become 0 of 1.
                value += 0 if stated is None else most - stated
            scores[field] = report.within(field, int(value), bounds.low, most)
    return scores


def _state(draft: Draft, report: Report) -> dict[str, str]:
    state = {}
    for field, written in draft.state.items():
        if written.lower() in ("", "undefined", "none", "null"):
            continue
        try:
            read(Combatant, {"id": "any", field: written})
            state[field] = written
        except Refusal:
            report.unreadable(field, field, written)
    return state


_NAME = Text("Name", "Имя")
