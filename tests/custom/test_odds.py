"""Odds under several kinds of custom rule at once are the frequencies of the rulings."""

import pytest

from tests.support.custom import BLESSED, BOB, KNIGHT, STRIKE, adding, figure, own
from tests.support.effects import by_brute_force
from tests.support.properties import odds_table
from tests.support.referees import request


def rows(table, *cells):
    return {"id": f"my.{table}", "title": table, "table": table, "rows": cells}


GUNNER = {
    "id": "ann",
    "weapons": [{"id": "gun", "damage": 4, "effectiveRange": 50, "dispersion": 3}],
}


@pytest.mark.parametrize(
    ("ruleset", "kind", "action", "scene", "given", "thrown", "custom"),
    [
        (
            "gurps",
            "strike",
            STRIKE | {"telegraphic": True},
            [KNIGHT | {"posture": "KNEELING", "effects": [{"id": "my.blessed"}]}, BOB],
            {"critical": 10, "critical-miss": 10, "damage": [4]},
            {"attack": 3, "defense": 3},
            [
                BLESSED,
                figure("gurps.telegraphic-attack", 1, was=4),
                rows("postures", ["KNEELING", -4, -2, 2]),
                rows("success-roll", [11, 7, 11, 16], [12, 7, 12, 16]),
                adding("damage", skill="Broadsword"),
            ],
        ),
        (
            "tempo",
            "shoot",
            STRIKE | {"distance": 20},
            [GUNNER, {"id": "bob"}],
            {},
            {"attack": 3},
            [
                rows("zones", ["TORSO", "VULNERABLE", -1, 3]),
                rows("range", ["1/2", 1, 0]),
                adding("attack", 2, zone="VULNERABLE"),
            ],
        ),
    ],
)
def test_by_brute_force(ruleset, kind, action, scene, given, thrown, custom):
    found = odds_table(ruleset, kind, request(action, scene, given, rules=own(*custom)))
    assert found == by_brute_force(ruleset, kind, action, scene, given, thrown, rules=own(*custom))
    assert len(found) > 1
