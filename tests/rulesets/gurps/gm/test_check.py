"""Success rolls."""

import pytest

from tests.support.referees import chance


# As GURPS Game Aid and the Fantasy Grounds ruleset judge them.
@pytest.mark.parametrize(
    ("skill", "rolled", "result"),
    [
        (3, 4, "CRITICAL_SUCCESS"),
        (3, 5, "FAILURE"),
        (3, 13, "CRITICAL_FAILURE"),
        (6, 15, "FAILURE"),
        (7, 16, "FAILURE"),
        (10, 3, "CRITICAL_SUCCESS"),
        (10, 11, "FAILURE"),
        (14, 5, "SUCCESS"),
        (15, 6, "SUCCESS"),
        (15, 17, "CRITICAL_FAILURE"),
        (16, 16, "SUCCESS"),
        (16, 17, "FAILURE"),
        (20, 17, "FAILURE"),
        (20, 18, "CRITICAL_FAILURE"),
    ],
)
def test_success_roll(gurps, skill, rolled, result):
    outcome = gurps("check", {"skill": skill}, rolls={"check": rolled}).outcome
    assert outcome == {"result": result, "margin": skill - rolled}


def test_no_roll_is_allowed_below_three_unless_it_is_forced(gurps):
    assert gurps.forbidding_rule("check", {"skill": 2}) == "gurps.minimum-skill"
    forced = gurps("check", {"skill": 2, "forced": True}, rolls={"check": 4})
    assert forced.outcome["result"] == "CRITICAL_SUCCESS"


@pytest.mark.parametrize(("skill", "score"), [("guns", 11), ("DX", 7), ("HT", 10), ("Running", 12)])
def test_shock_hinders_dx_iq_and_their_skills(gurps, skill, score):
    skills = [
        {"name": "Guns (Rifle)", "level": 14},
        {"name": "Running", "level": 12, "attribute": "HT"},
    ]
    ann = {"id": "ann", "shock": 3, "skills": skills}
    assert gurps("check", {"actor": "ann", "skill": skill}, [ann]).roll("check")["score"] == score


def test_the_odds_of_skill_twelve(gurps):
    rows = gurps.odds("check", {"skill": 12})["outcomes"]
    assert {row["result"]: chance(row) * 216 for row in rows} == {
        "CRITICAL_SUCCESS": 4,
        "SUCCESS": 156,
        "FAILURE": 52,
        "CRITICAL_FAILURE": 4,
    }


@pytest.mark.parametrize(("rolled", "bonus"), [(4, 2), (12, 1), (13, -1), (18, -2)])
@pytest.mark.parametrize(
    ("kind", "more"), [("check", {}), ("contest", {"opponentSkill": 10})], ids=["check", "contest"]
)
def test_a_complementary_skill_modifies_the_roll(gurps, kind, more, rolled, bonus):
    helped = [{"skill": "Research", "level": 12, "helper": "bob"}]
    action = {"skill": 10, "complementary": helped, **more}
    ruling = gurps(kind, action, [{"id": "bob"}], {"complementary": rolled})
    assert ruling.roll("check")["score"] == 10 + bonus


def test_a_complementary_skill_needs_someone_to_roll_it(gurps):
    action = {"skill": 10, "complementary": [{"skill": "Research", "level": 12}]}
    assert gurps.refusal("check", action)["field"] == "action.complementary[0].helper"


@pytest.mark.parametrize("condition", ["DEAD", "UNCONSCIOUS"])
def test_only_the_dead_make_no_roll(gurps, condition):
    asked = ("check", {"actor": "ann", "skill": "HT"}, [{"id": "ann", "conditions": [condition]}])
    if condition == "DEAD":
        assert gurps.forbidding_rule(*asked) == "gurps.helpless"
    else:
        assert gurps(*asked).roll("check")["score"] == 10


def test_a_skill_with_several_specialties_must_be_named_in_full(gurps):
    guns = [{"name": "Guns (Rifle)", "level": 9}, {"name": "Guns (Pistol)", "level": 15}]
    action = {"actor": "ann", "skill": "Guns"}
    refusal = gurps.refusal("check", action, [{"id": "ann", "skills": guns}])
    assert (refusal["field"], refusal["accepted"]) == (
        "action.skill",
        "Guns (Rifle), Guns (Pistol)",
    )
    assert gurps("check", action, [{"id": "ann", "skills": guns[:1]}]).roll("check")["score"] == 9
