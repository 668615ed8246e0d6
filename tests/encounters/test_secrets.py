"""Over every action: a player learns nothing of a hidden combatant but what is in plain sight, and
is kept from nothing else. `TABLEREF_SECRETS_ROUNDS=50` makes a wider search."""

import os
import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tableref.core.errors import Refusal
from tableref.encounters import withholding
from tableref.rulesets import RULESETS
from tests.support.arbitrary import examples_of
from tests.support.plain_sight import SEEN, SEEN_TRAITS, plain_sight
from tests.support.secrets import GM, Table, differences, variants

ROUNDS = int(os.environ.get("TABLEREF_SECRETS_ROUNDS", "1"))
KINDS = [
    kind
    for ruleset in RULESETS.values()
    for kind in ruleset.actions.values()
    if any(example.get("combatants") for example in examples_of(kind))
]
every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda k: f"{k.ruleset.id}-{k.id}")


def scenes(kind, random):
    """Each of the first two combatants of an example is hidden: the actor, and then the target."""
    examples = [example for example in examples_of(kind) if example.get("combatants")]
    for example in [examples[0], *random.choices(examples, k=ROUNDS - 1)]:
        for place in range(min(2, len(example["combatants"]))):
            yield {**example, "dice": {"seed": str(random.random())}}, place


def tables(kind, example, place, random):
    """The same scene with other statistics for the hidden one."""
    everyone = list(example["combatants"])
    for change, one in variants(kind.ruleset, everyone[place], random, but=SEEN_TRAITS):
        everyone[place] = one
        yield change, Table(kind, example | {"combatants": everyone}, [one["id"]])


def compared(kind, scenes, random):
    """How many pairs looked the same, and what a player was told differently of them."""
    pairs, leaks = Counter(), []
    for example, place in scenes:
        first = {}
        for number, (change, table) in enumerate(tables(kind, example, place, random)):
            for asked, sight, told in answers(table, thorough=number < 3):
                earlier, before = first.setdefault((asked, sight), (change, told))
                if before is not told:
                    pairs[asked] += 1
                    leaks += [(earlier, change, *found) for found in differences(before, told)]
    return pairs, leaks


def answers(table, *, thorough):
    """What was asked, what could be seen of it, and what the player was told."""
    try:
        table.play()
    except Refusal:
        if table.is_the_players:
            yield "refusal", None, table.refusal()
        return
    sight = plain_sight(table.kind.ruleset, table.ruling(GM), table.hidden)
    yield "ruling", sight, {"en": table.ruling(table.player), "ru": table.log_entry("ru")}
    if thorough and table.is_the_players:
        odds = table.odds()
        yield "odds", "refused" in odds, odds
        yield "legal actions", None, table.legal_actions()


@every_kind
def test_other_statistics_give_the_same_answer_when_the_same_is_seen(kind):
    random = Random(kind.id)
    pairs, leaks = compared(kind, scenes(kind, random), random)
    assert leaks == []
    assert pairs["ruling"] >= 8


WILL = {"skill": "Will", "opponentSkill": "Will", "type": "REGULAR"}


@pytest.mark.parametrize(
    ("ruleset", "id", "action", "place", "leak"),
    [
        ("gurps", "contest", WILL, 1, "modifiers"),
        ("gurps", "pin", {}, 1, "modifiers"),
        ("tempo", "strike", {}, 0, "margin"),
    ],
)
def test_the_search_finds_the_leaks_of_showing_a_visible_combatants_rolls_whole(
    monkeypatch, ruleset, id, action, place, leak
):
    kind = RULESETS[ruleset].actions[id]
    strong = {"will": 16} if action else {}
    example = kind.example | {
        "action": kind.example["action"] | action,
        "combatants": [one | strong for one in kind.example["combatants"]],
    }
    seeded = [(example | {"dice": {"seed": seed}}, place) for seed in "abcd"]
    assert compared(kind, seeded, Random(0))[1] == []
    monkeypatch.setattr(withholding, "_open_roll", lambda roll, *_: roll)
    assert any(leak in path for _, _, path, *_ in compared(kind, seeded, Random(0))[1])


COUNTED = {
    "en": r"\? (rounds|bullets|hits|yards|m\b|IP \()",
    "ru": r"\? (выстрелов|пуль|попаданий|ярдов|м\b)",
}
HURT = {"en": r"\? (injury|wounds|HP)", "ru": r"ранение \?|\? (ран\b|HP)"}
# In these, one side's score is set by comparing it with the other's. So is a reaction.
COMPARED = ("pin", "use-hold", "surprise", "ambush", "cast")
INJURIES = ("injury", "wounds", "shock", "knockback")


def numbers_in(value, names):
    if isinstance(value, list):
        return [found for item in value for found in numbers_in(item, names)]
    if not isinstance(value, dict):
        return []
    own = [(n, value[n]) for n in value if n in names and not isinstance(value[n], list)]
    inner = [item for name, item in value.items() if name not in ("chase", "haggle", "ownWound")]
    return own + numbers_in(inner, names)


def played(kind, random):
    for _ in range(4):
        for example, place in scenes(kind, random):
            with suppress(Refusal):
                yield Table(kind, example, [example["combatants"][place]["id"]]).play()


@every_kind
def test_a_player_is_told_their_own_numbers_and_what_is_in_plain_sight(kind):
    tables = list(played(kind, Random(kind.id)))
    assert tables
    for table in tables:
        for lang in ("en", "ru"):
            assert_told_enough(
                table, table.ruling(GM, lang), table.ruling(table.player, lang), lang
            )


def assert_told_enough(table, whole, told, lang):
    def in_view(ruling, part, who="who"):
        return [one for one in ruling[part] if one[who] and one[who] not in table.hidden]

    for part, who in (("combatants", "id"), ("events", "who")):
        lost = differences(in_view(whole, part, who), in_view(told, part, who))
        assert [path for path, *_ in lost if not re.search("chase|haggles", path)] == []
    for own, shown in zip(in_view(whole, "rolls"), in_view(told, "rolls"), strict=True):
        kept = ["dice", "faces", "base", "baseLabel", "result"]
        if table.kind.id not in COMPARED and "reaction" not in own["key"]:
            kept += ["modifiers", "score", "total", *["margin"] * own["under"]]
        assert [shown[name] for name in kept] == [own[name] for name in kept]
    assert numbers_in(told["outcome"], SEEN) == numbers_in(whole["outcome"], SEEN)
    prose = " ".join([told["summary"], *(one["text"] for one in told["steps"] + told["events"])])
    assert not re.search(COUNTED[lang], prose)
    struck = {one["who"] for one in whole["events"] if {"currentHp", "wounds"} & {*one["fields"]}}
    aimed_at = re.findall(r"'(?:target|id|striker)': '(.+?)'", str(table.request["action"]))
    if struck and struck.union(aimed_at).isdisjoint(table.hidden):
        assert not re.search(HURT[lang], told["summary"])
        assert numbers_in(told["outcome"], INJURIES) == numbers_in(whole["outcome"], INJURIES)
