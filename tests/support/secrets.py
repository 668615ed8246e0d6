"""What players are told of an action, played in an encounter that no store keeps."""

import copy
from collections import defaultdict
from contextlib import suppress
from functools import cache, lru_cache

import orjson

from tableref.core.action import Timing
from tableref.core.budget import Budget
from tableref.core.errors import Refusal
from tableref.core.reading import read
from tableref.core.text import LANGS, Voice
from tableref.encounters import acting, log, queries, views
from tableref.encounters.access import Viewer
from tableref.encounters.repository import Seen, Written
from tableref.encounters.requests import declaration_of
from tableref.encounters.state import Part, State, combatant_part, dumps
from tableref.encounters.stores.base import Mark

GM = Viewer(None)
SHARES, TRAITS = 12, 6


class Table:
    """One player plays everyone who is not hidden."""

    def __init__(self, kind, request, hidden):
        self.kind, self.hidden, ruleset = kind, hidden, kind.ruleset
        self.request = {k: v for k, v in request.items() if k not in ("combatants", "rules")}
        members = [_part(ruleset, orjson.dumps(one)) for one in request["combatants"]]
        order = [one["id"] for one in members]
        player = {"id": "p", "name": None, "combatants": [id for id in order if id not in hidden]}
        player |= {"prompts": "AUTO", "mayGiveDice": True, "mayGiveModifiers": True}
        parts = {
            "head": Part({"expires": 0}),
            "secrets": Part({"seed": "", "tokens": {}}),
            "table": _table(ruleset, orjson.dumps(request.get("rules") or {})),
            "roster": Part({"order": order, "hidden": list(hidden)}),
            "players": Part({"all": [player]}),
            "undo": Part({"version": 0}),
        }
        parts |= {f"combatant:{one['id']}": one for one in members}
        self.state = State.empty("id", ruleset).but(parts, Mark(1, ""))
        self.player = Viewer(player)

    def play(self):
        """The GM declares it, so that it may be anyone's."""
        declared = self._declaration(override=True)
        change = acting.declare(self.kind, declared, self.state, GM)
        self.after = self.state.but(change.parts, Mark(2, ""))
        entry = log.entry_for(change, change.parts, self.state, self.after, None)
        self.entry = orjson.loads(dumps(entry | {"at": 0, "expires": 0}))
        return self

    def ruling(self, viewer, lang="en"):
        return views.resolution(Written(self.after, viewer, self.entry), lang)

    def log_entry(self, lang):
        """It is also what a stream sends."""
        return views.log_entry(Seen(self.after, self.player), self.entry, lang)

    @property
    def is_the_players(self):
        actor = self.request["action"].get("actor")
        return self.kind.timing is not Timing.GM_ONLY and actor and actor not in self.hidden

    def refusal(self):
        try:
            acting.declare(self.kind, self._declaration(), self.state, self.player)
        except Refusal as refusal:
            return _told(refusal)
        return None

    def odds(self):
        seen = Seen(self.state, self.player)
        try:
            return queries.odds(seen, self.kind, self._declaration(), Budget(20_000))
        except Refusal as refusal:
            return {"refused": _told(refusal)}

    def legal_actions(self):
        seen = Seen(self.state, self.player)
        return [queries.legal_actions(seen, id, "en") for id in self.player.player["combatants"]]

    def _declaration(self, **more):
        return read(declaration_of(self.kind), self.request | more)


def _told(refusal):
    return [refusal.code.name, refusal.rule, *(refusal.detail(Voice(lang)) for lang in LANGS)]


@cache
def _table(ruleset, text):
    rules = read(ruleset.rules_model, orjson.loads(text))
    json = {"name": None, "prompts": "AUTO", "rules": rules.model_dump(mode="json")}
    return Part(json, ruleset.rulebook(rules))


@lru_cache(maxsize=64)
def _part(ruleset, text):
    return combatant_part(read(ruleset.combatant, orjson.loads(text)))


# Statistics: what is on a sheet, and cannot be told by looking.
NUMBERS = {
    "gurps": "st dx iq ht hp fp will per basicSpeed basicMove dodgeBonus parryBonus blockBonus"
    " reactionBonus currentHp currentFp",
    "tempo": "melee shooting stealth attention initiativeBonus training personality toughness",
}
ARMOR = {
    "gurps": [{"dr": 1}, {"dr": 2, "flexible": True}, {"dr": 3}, {"dr": 40}, {"dr": 50}],
    "tempo": [{"rating": 1}, {"rating": 2}, {"rating": 8}],
}
WEAPON = {
    "gurps": {
        "skill": [9, 15, 18],
        "damage": ["1d-4 cr", "1d-3 cut", "1d-3(2) imp", "2d pi", "2d+1 pi", "2d(2) pi"],
        "st": [7, 13],
        "acc": [1, 6],
        "range": ["3/4000", "700/4000"],
        "rcl": [1, 3],
        "bulk": [-1, -6],
        "rof": [15, 20],
        "shots": ["40(3)", "50(4)"],
        "parry": [1],
        "weight": [1, 4],
        "malf": [15],
    },
    "tempo": {
        "skill": [3, 7],
        "damage": ["1d4", "1d6", "1d6+1"],
        "effectiveRange": ["40 m", "90 m"],
        "dispersion": [4, 8],
        "rateOfFire": [14, 20],
        "optics": [1],
        "capacity": [40, 50],
    },
}


def variants(ruleset, one, random, but):
    """The combatant as they are, and then with each statistic changed, a few at a time, and with
    some of the traits. Each comes with a name for the change."""
    yield "as given", one
    changes = defaultdict(list)
    for name, changed in other_statistics(ruleset, one):
        changes[name.rpartition(" ")[0]].append((name, changed))
    picked = [
        pair for values in changes.values() for pair in random.sample(values, len(values))[:2]
    ]
    random.shuffle(picked)
    traits = [pair for pair in other_traits(ruleset, one) if not but.match(pair[0])]
    groups = [picked[start::SHARES] for start in range(SHARES)]
    for group in groups + [[pair] for pair in random.sample(traits, min(len(traits), TRAITS))]:
        names, merged = [], one
        for name, changed in group:
            with suppress(Refusal):  # Such as a magazine for a sword, or current HP above HP.
                tried = merged | {key: new for key, new in changed.items() if new != one.get(key)}
                _part(ruleset, orjson.dumps(tried))
                names, merged = [*names, name], tried
        yield ", ".join(names), merged


def other_statistics(ruleset, one):
    """The combatant with one statistic changed, for each statistic, with a name for the change."""
    whole = _part(ruleset, orjson.dumps(one))
    for name in NUMBERS[ruleset.id].split():
        for step in (-3, 1, 5, 6):
            yield f"{name} {step:+}", one | {name: (whole[name] or 0) + step}
    for place, skill in enumerate(one.get("skills", [])):
        for step in (-3, 1, 5):
            level = {"level": skill.get("level", 10) + step}
            yield f"{skill['name']} {step:+}", _with(one, "skills", place, level)
    for armor in ARMOR[ruleset.id]:
        yield f"armor {str(armor).replace(' ', '')}", one | {"armor": [armor]}
    for place, weapon in enumerate(one.get("weapons", [])):
        for name, values in WEAPON[ruleset.id].items():
            for value in values:
                changed = _with(one, "weapons", place, {name: value})
                yield f"{weapon['id']} {name} {str(value).replace(' ', '')}", changed


def other_traits(ruleset, one):
    for trait in ruleset.effects.kinds.values():
        if trait.trait:
            entry = {"name": trait.trait}
            if trait.needs_source:
                entry["sources"] = sorted(trait.sources)[:1]
            yield trait.id, one | {"traits": [*one.get("traits", []), entry]}


def _with(one, field, place, values):
    items = copy.deepcopy(one[field])
    items[place] |= values
    return one | {field: items}


def differences(ours, theirs, path=""):
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for name in ours:
            yield from differences(ours[name], theirs[name], f"{path}.{name}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for one, other in zip(ours, theirs, strict=True):
            name = isinstance(one, dict) and (one.get("key") or one.get("rule") or one.get("kind"))
            yield from differences(one, other, f"{path}[{name or ''}]")
    elif isinstance(ours, list) and isinstance(theirs, list):
        yield path, [x for x in ours if x not in theirs], [x for x in theirs if x not in ours]
    elif ours != theirs:
        yield path, ours, theirs
