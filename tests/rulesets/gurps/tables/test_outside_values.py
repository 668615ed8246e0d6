"""Whole tables, written out from other sources. Each test names its own."""

import pytest


@pytest.fixture
def table(client):
    """The named columns of each row, by the row's id."""

    def read(id, *columns, preset="HOUSE"):
        answer = client.get(f"/v1/gurps/tables/{id}", params={"preset": preset}).json()
        places = [[column["id"] for column in answer["columns"]].index(name) for name in columns]
        return {row["cells"][0]: tuple(row["cells"][n] for n in places) for row in answer["rows"]}

    return read


# Movement and defenses, as GURPS Game Aid has them.
BOOK_MANEUVERS = {
    "DO_NOTHING": ("NONE", "ANY"),
    "CHANGE_POSTURE": ("NONE", "ANY"),
    "WAIT": ("NONE", "ANY"),
    "MOVE": ("FULL", "ANY"),
    "MOVE_AND_ATTACK": ("FULL", "DODGE_OR_BLOCK"),
    **dict.fromkeys(
        ("AIM", "EVALUATE", "ATTACK", "FEINT", "CONCENTRATE", "READY", "DEFENSIVE_ATTACK"),
        ("STEP", "ANY"),
    ),
    **{
        f"ALL_OUT_ATTACK_{option}": ("HALF", "NONE")
        for option in ("DETERMINED", "STRONG", "DOUBLE", "FEINT", "SUPPRESSION")
    },
    "ALL_OUT_DEFENSE_DODGE": ("HALF", "ANY"),
    **{f"ALL_OUT_DEFENSE_{option}": ("STEP", "ANY") for option in ("PARRY", "BLOCK", "DOUBLE")},
    "COMMITTED_ATTACK_DETERMINED": ("TWO_STEPS", "HAMPERED"),
    "COMMITTED_ATTACK_STRONG": ("TWO_STEPS", "HAMPERED"),
}
# The house rules give each of these the movement and defenses of the matching attack.
HOUSE_MANEUVERS = {
    "ALL_OUT_READY": ("HALF", "NONE"),
    "COMMITTED_READY": ("TWO_STEPS", "HAMPERED"),
    "MOVE_AND_READY": ("FULL", "DODGE_OR_BLOCK"),
}


def test_what_each_maneuver_leaves_of_movement_and_defenses(table):
    assert table("maneuvers", "movement", "defenses", preset="BOOK") == BOOK_MANEUVERS
    assert table("maneuvers", "movement", "defenses") == BOOK_MANEUVERS | HOUSE_MANEUVERS


def test_how_many_attacks_or_readies_a_maneuver_holds(table):
    counts = {id: count for id, (count,) in table("maneuvers", "actions").items()}
    assert {id for id, count in counts.items() if count > 1} == {
        "ALL_OUT_ATTACK_DOUBLE",
        "ALL_OUT_ATTACK_FEINT",
    }
    ids = ("AIM", "MOVE", "ALL_OUT_DEFENSE_DOUBLE", "ATTACK", "READY", "ALL_OUT_ATTACK_DOUBLE")
    assert [counts[id] for id in ids] == [0, 0, 0, 1, 1, 2]


def test_skill_defaults_are_those_of_the_gcs_library(table):
    library = {
        "ACTING": ("IQ", -5),
        "DETECT_LIES": ("PER", -6),
        "DIPLOMACY": ("IQ", -6),
        "FAST_TALK": ("IQ", -5),
        "INTIMIDATION": ("WILL", -5),
        "LEADERSHIP": ("IQ", -5),
        "MERCHANT": ("IQ", -5),
        "SAVOIR_FAIRE": ("IQ", -4),
        "SEX_APPEAL": ("HT", -3),
        "STEALTH": ("DX", -5),
        "STREETWISE": ("IQ", -5),
    }
    ours = table("social-skill-defaults", "attribute", "penalty")
    assert {id: ours[id] for id in library} == library
    others = table("social-skill-defaults", "attribute", "otherDefaults")
    assert others["STEALTH"] == ("DX", "IQ − 5")
    assert others["INTIMIDATION"] == ("WILL", "Acting − 3")


def test_cruising_speeds_are_those_of_the_basic_set(table):
    """B466, in mph for each yard a second of Top Speed."""
    assert table("cruising-speed", "wheels", "tracks", "legs") == {
        "VERY_BAD": (0.1, 0.15, 0.2),
        "BAD": (0.25, 0.5, 0.5),
        "AVERAGE": (0.5, 1, 1),
        "GOOD": (1.25, 1.25, 1.25),
    }


def test_pursuit_costs_what_mass_combat_says(table):
    """MC38, in percentage points."""
    assert table("pursuit", "losses") == {
        "PURSUIT": (5,),
        "CAVALRY": (5,),
        "AIR": (5,),
        "LOGISTICS": (5,),
        "HOLD": (-5,),
    }


@pytest.mark.parametrize(("preset", "guns", "thrown"), [("BOOK", 6, 0), ("HOUSE", 3, 3)])
def test_techniques_are_those_of_the_gcs_library(table, preset, guns, thrown):
    """None can exceed its skill. The house rules stop Quick-Shot at +3, and open it to throws."""
    assert table("techniques", "hard", "default", "mostLevels", preset=preset) == {
        "KICKING": (True, -2, 2),
        "SWEEP": (True, -3, 3),
        "QUICK_SHOT": (False, -6, guns),
        "QUICK_SHOT_THROWN": (False, -6, thrown),
    }


def test_prices_are_those_of_the_expanded_reaction_table(table):
    """The house rules' own examples confirm 100% at Neutral and 80% at Very Good."""
    assert table("reaction-prices", "sellsOpening", "sellsBest", "buysOpening", "buysBest") == {
        "DISASTROUS": (None, None, None, None),
        "VERY_BAD": (300, 150, 33.33, 66.67),
        "BAD": (200, 100, 50, 100),
        "POOR": (120, 100, 75, 100),
        "NEUTRAL": (100, 100, 100, 100),
        "GOOD": (100, 100, 100, 100),
        "VERY_GOOD": (100, 80, 100, 150),
        "EXCELLENT": (100, 50, 100, 200),
    }
