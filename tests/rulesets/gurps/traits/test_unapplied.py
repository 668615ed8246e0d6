"""A ruling names the traits that it did not apply, if they could have changed it."""

import pytest

from tableref import Refusal
from tests.support.sheets import gcs, imported, melee, resolved

SWORD = {"id": "sword", "skill": 14, "damage": "1d+2 cut", "reach": 1}
ANN = {"id": "ann", "weapons": [SWORD]}
JADE = {"name": "Vulnerability (Jade)", "level": 2}


def said(ruling):
    steps = ruling["steps"]
    return [(one["who"], one["text"]) for one in steps if one["rule"] == "gurps.unapplied-traits"]


def blow(bob, ann=ANN, faces=(3, 3, 3), **envelope):
    dice = {"rolls": [{"key": "attack", "faces": faces}, {"key": "defense", "faces": [5, 5, 5]}]}
    action = {"actor": "ann", "target": bob["id"], "weapon": "sword"}
    return resolved("strike", action, ann, bob, dice=dice, **envelope)


def bearing(*traits):
    return {"id": "bob", "otherTraits": traits}


def checked(who, skill):
    return said(resolved("check", {"actor": who["id"], "skill": skill}, who))


def test_an_unknown_vulnerability_shows_on_a_wound_and_not_on_a_miss():
    bob = bearing(JADE, {"name": "Greed"}, {"name": "Quirk: Hums in a fight"})
    assert said(blow(bob)) == [
        ("bob", "Not applied for bob, and may change this: Vulnerability (Jade) 2.")
    ]
    assert said(blow(bob, faces=(5, 5, 5))) == []
    assert said(blow({"id": "bob"}, ANN | {"otherTraits": [JADE]})) == []


def test_it_is_said_in_russian():
    limit = {"name": "Хрупкость", "note": "только днём", "partlyApplied": True}
    ((_, text),) = said(blow(bearing(limit), lang="ru"))
    assert text.endswith("на исход может повлиять: Хрупкость, в части «только днём».")


def test_a_name_that_tells_nothing_shows_in_a_fight_unless_the_caller_says_otherwise():
    assert said(blow(bearing({"name": "Zorblax"}), faces=(5, 5, 5)))
    assert not checked(bearing({"name": "Zorblax"}), "IQ")
    assert not said(blow(bearing({"name": "Zorblax", "bearsOn": []})))
    assert said(blow(bearing({"name": "Greed", "bearsOn": ["WOUNDS"]})))


def test_a_trait_shows_only_on_the_rolls_that_it_names():
    assert checked(bearing({"name": "Sticky", "rolls": ["Climbing"]}), "Climbing")
    assert not checked(bearing({"name": "Sticky", "rolls": ["Climbing"]}), "Swimming")
    # Bob dodges. A bare-handed parry is only offered.
    assert said(blow(bearing({"name": "Nimble", "rolls": ["dodge"]})))
    assert not said(blow(bearing({"name": "Nimble", "rolls": ["parry"]})))


@pytest.mark.parametrize(
    ("name", "kind", "action"),
    [
        ("Dependency (Mana)", "pass-time", {"hours": 1}),
        ("Appearance (Hideous)", "reaction", {"actor": "bob"}),
        ("Invertebrate", "grapple", {"actor": "ann", "target": "bob"}),
        ("Clinging", "fall", {"target": "bob", "height": 3}),
        ("Hyperspectral Vision", "check", {"actor": "bob", "skill": "Vision"}),
        ("Claustrophobia", "fright-check", {"targets": ["bob"]}),
    ],
)
def test_each_shows_on_its_own_topic_and_not_on_a_blow(name, kind, action):
    bob = bearing({"name": name})
    assert [who for who, _ in said(resolved(kind, action, ANN, bob))] == ["bob"]
    assert said(blow(bob)) == []


def test_the_blind_are_reminded_of_their_other_senses():
    blind = ANN | {"traits": [{"name": "BLINDNESS"}], "otherTraits": [{"name": "Detect (Heat)"}]}
    action = {"actor": "ann", "target": "bob", "weapon": "sword"}
    assert [who for who, _ in said(resolved("strike", action, blind, {"id": "bob"}))] == ["ann"]


def test_there_is_one_short_step_for_each_combatant():
    many = [{"name": f"Odd gift {n}"} for n in range(9)]
    steps = said(blow(bearing(*many), ANN | {"otherTraits": many[:1]}))
    assert [who for who, _ in steps] == ["ann", "bob"]
    assert steps[1][1].endswith("Odd gift 5, and 3 more in `otherTraits`.")


def test_an_imported_sheet_speaks_only_where_it_should():
    sticky = {"type": "conditional_modifier", "situation": "to Climbing on wood", "amount": 2}
    traits = [
        {"name": "Splinter Lore", "features": [sticky]},
        {"name": "Counts his steps", "tags": ["Quirk"]},
        {"name": "Wanderlust", "tags": ["Disadvantage", "Mental"]},
        {"name": "Glass Heart", "tags": ["Exotic", "Physical"], "levels": 2},
    ]
    who = imported(gcs(traits=traits), id="bob")["combatant"]
    assert {one["name"] for one in who["otherTraits"]} == {one["name"] for one in traits}
    assert said(blow(who))[0][1].endswith(": Glass Heart 2.")
    assert checked(who, "Climbing")[0][1].endswith(": Splinter Lore (+2 to Climbing on wood).")


def test_what_an_attack_leaves_unapplied_shows_when_it_is_used():
    sting = {"name": "Sting", "weapons": [melee()], "modifiers": [{"name": "Symptoms, 1/3 HP"}]}
    claw = {"name": "Claw", "weapons": [melee()]}
    who = imported(gcs(traits=[sting, claw]), id="ann")["combatant"]

    def struck(weapon):
        action = {"actor": "ann", "target": "bob", "weapon": weapon}
        return said(resolved("strike", action, who, {"id": "bob"}))

    assert "Symptoms" in struck("sting")[0][1]
    assert struck("claw") == []


def test_a_misspelled_roll_is_refused():
    with pytest.raises(Refusal) as caught:
        checked(bearing({"name": "Nimble", "rolls": ["dogde"]}), "DX")
    assert caught.value.field == "combatants[0].otherTraits[0].rolls[0]"


def test_an_unknown_name_in_traits_points_to_the_other_list():
    with pytest.raises(Refusal, match="otherTraits") as caught:
        checked({"id": "bob", "traits": [{"name": "HARD_TO_KIL"}]}, "DX")
    assert caught.value.field == "combatants[0].traits[0].name"
    assert caught.value.suggestion == "HARD_TO_KILL"
