"""Expected values are those of GURPS Game Aid, GCS and the Fantasy Grounds ruleset."""

import pytest


@pytest.fixture
def look_up(client):
    def result(table, value, **query):
        path = f"/v1/gurps/tables/{table}/lookup"
        return client.get(path, params={"value": value, **query}).json()["result"]

    return result


RANGES = {
    1: 0,
    3: -1,
    4: -2,
    8: -4,
    10: -4,
    20: -6,
    21: -7,
    101: -11,
    500: -14,
    1500: -17,
    10001: -23,
}
SIZES = {1: -11, 4: -7, 5: -7, 36: -2, 54: -1, 73: 1, 180: 2}
BURSTS = {1: 0, 4: 0, 8: 1, 9: 2, 16: 3, 17: 4, 49: 5, 50: 6, 200: 8, 400: 9}


@pytest.mark.parametrize(("yards", "penalty"), RANGES.items())
def test_range_takes_the_larger_row_and_goes_on_without_end(look_up, yards, penalty):
    assert look_up("speed-range", yards) == penalty


@pytest.mark.parametrize(("inches", "sm"), SIZES.items())
def test_size_modifier(look_up, inches, sm):
    assert look_up("size", f"{inches} in") == sm


@pytest.mark.parametrize(("shots", "bonus"), BURSTS.items())
def test_rapid_fire_adds_one_for_each_doubling_past_100(look_up, shots, bonus):
    assert look_up("rapid-fire", shots) == bonus


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [
        (1, "1d-6", "1d-5"),
        (5, "1d-4", "1d-3"),
        (9, "1d-2", "1d-1"),
        (10, "1d-2", "1d"),
        (12, "1d-1", "1d+2"),
        (13, "1d", "2d-1"),
        (18, "1d+2", "3d"),
        (19, "2d-1", "3d+1"),
        (27, "3d-1", "5d+1"),
        (30, "3d", "5d+2"),
        (45, "5d", "7d+1"),
        (60, "7d-1", "9d"),
        (44, "4d+1", "7d-1"),
        (109, "11d", "13d"),
        (120, "13d", "15d"),
    ],
)
def test_damage_by_st(look_up, st, thrust, swing):
    assert look_up("damage-by-st", st) == {"thrust": thrust, "swing": swing}


def test_an_unlisted_st_can_be_interpolated(look_up):
    # 4d+1 to 5d is three steps, and 7d-1 to 7d+1 two. Four fifths of the way is two and one.
    settings = '{"unlistedSt": "INTERPOLATE"}'
    assert look_up("damage-by-st", 44, settings=settings) == {"thrust": "5d-1", "swing": "7d"}


def test_meters_are_converted_exactly(look_up):
    assert look_up("speed-range", "18.288 m") == -6  # 20 yards
    assert look_up("speed-range", "18.289 m") == -7


def test_a_value_off_the_table_is_told_the_range(client):
    problem = client.get("/v1/gurps/tables/rapid-fire/lookup?value=0").json()
    assert (problem["status"], problem["code"], problem["field"]) == (400, "OFF_TABLE", "value")
    assert "from 1" in problem["accepted"]


@pytest.mark.parametrize("table", ["speed-range", "size", "rapid-fire", "damage-by-st"])
def test_a_table_is_listed_and_has_a_cell_for_each_column(client, table):
    assert table in [entry["id"] for entry in client.get("/v1/gurps/tables").json()["tables"]]
    found = client.get(f"/v1/gurps/tables/{table}").json()
    assert {len(row["cells"]) for row in found["rows"]} == {len(found["columns"])}


@pytest.mark.parametrize(
    ("table", "value", "expected"),
    [
        ("hit-locations", "skull", {"lowest": 3, "highest": 4, "toHit": -7, "chink": -10, "dr": 2}),
        ("vehicle-hit-locations", "VITALS", {"lowest": 17, "toHit": -3}),
        ("wounding", "NECK", {"crushing": 1.5, "cutting": 2, "impaling": 2}),
        ("wounding", "VITALS", {"crushing": None, "piercing": 3, "tightBeam": 2}),
        ("target-posture", "KNEELING", {"torso": -1, "random": -1}),
        ("visibility", "UNSEEN", {"modifier": -6, "cap": 9}),
        ("opportunity-fire", 8, {"modifier": -4, "mayAim": False}),
        ("crippling", 10, {"limb": 6, "extremity": 4, "eye": 2}),
        ("occupant-hit", 4, {"sm1": 14, "sm4": 9, "sm11": 3}),
        ("occupant-hit", 300, {"sm5": 17, "sm6": 16, "sm11": 8}),
    ],
)
def test_rows_of_the_ranged_and_harm_tables(look_up, table, value, expected):
    assert expected.items() <= look_up(table, value).items()


@pytest.mark.parametrize(
    ("table", "value", "house", "book"),
    [
        ("random-hit-location", 15, "HAND", "HAND"),
        ("critical-hit", 3, "TRIPLE_DAMAGE", "TRIPLE_DAMAGE"),
        ("critical-head-blow", 7, "EYE_HIT", "EYE_HIT"),
        ("knockdown", "SKULL", -10, -10),
        ("aim", 7, 2, 2),
        ("fall-velocity", 14, 17, 17),
        ("suppression-fire", "TWO_YARDS_MOUNTED", 8, 8),
        ("ranged-modifiers", "WATCHING_A_LANE", 0, -2),
        ("ranged-modifiers", "QUICK_SHOT", -3, 0),
    ],
)
def test_single_figures_by_the_house_and_the_book(look_up, table, value, house, book):
    assert (look_up(table, value), look_up(table, value, preset="BOOK")) == (house, book)
