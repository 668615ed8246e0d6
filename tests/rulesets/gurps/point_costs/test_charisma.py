"""What Charisma costs."""

import pytest

BOOK = {"preset": "BOOK"}


@pytest.mark.parametrize(("rules", "points"), [(None, 30), (BOOK, 15)])
def test_three_levels_of_charisma(gurps, rules, points):
    ann = {"id": "ann", "traits": [{"name": "CHARISMA", "level": 3}]}
    outcome = gurps("charisma-cost", {"actor": "ann"}, [ann], rules=rules).outcome
    assert outcome == {"levels": 3, "points": points, "bonus": 3}
