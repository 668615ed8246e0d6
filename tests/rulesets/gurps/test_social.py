"""Reactions, Influence rolls, lies and Contacts."""

from fractions import Fraction

import icepool
import pytest

from tableref.core.model import upper_snake
from tests.support.referees import Library, chance

BOOK = {"preset": "BOOK"}
# For cases that differ only in their numbers, one way of calling is enough.
quick = Library("gurps")


def person(id, traits=(), skills=None, **more):
    listed = [{"name": name, "level": level} for name, level in (skills or {}).items()]
    return {"id": id, "traits": [{"name": name} for name in traits], "skills": listed, **more}


def influence(referee, skill, ann=None, bob=None, rolls=None, rules=None, **action):
    cast = [ann or person("ann", skills={skill: 12}), bob or person("bob")]
    action = {"actor": "ann", "target": "bob", "skill": upper_snake(skill), **action}
    return referee("influence", action, cast, rolls, rules=rules)


@pytest.mark.parametrize(
    ("lowest", "highest", "reaction", "before_a_fight", "in_a_fight", "request_bonus"),
    [
        (-5, 0, "DISASTROUS", "ATTACKS_WITHOUT_MERCY", "FIGHTS_ON", 0),
        (1, 3, "VERY_BAD", "ATTACKS", "FIGHTS_ON", 0),
        (4, 6, "BAD", "ATTACKS_UNLESS_OUTNUMBERED", "FIGHTS_ON", 0),
        (7, 9, "POOR", "THREATENS", "FIGHTS_ON", 0),
        (10, 12, "NEUTRAL", "PARTS_WAYS", "BACKS_OFF", 0),
        (13, 15, "GOOD", "DOES_NOT_ATTACK", "FLEES", 1),
        (16, 18, "VERY_GOOD", "BEFRIENDS", "FLEES_OR_SURRENDERS", 3),
        (19, 30, "EXCELLENT", "MAY_JOIN", "SURRENDERS", 5),
    ],
)
def test_each_band_of_reactions_has_its_conduct(
    lowest, highest, reaction, before_a_fight, in_a_fight, request_bonus
):
    def react(total, situation):
        action = {"situation": situation, "reactionModifier": total - 10}
        return quick("reaction", action, rolls={"reaction": 10}).outcome

    assert react(lowest, "POTENTIAL_COMBAT") == {
        "total": lowest,
        "reaction": reaction,
        "conduct": before_a_fight,
        "requestBonus": request_bonus,
    }
    assert react(highest, "COMBAT")["conduct"] == in_a_fight
    assert react(highest, "GENERAL")["reaction"] == reaction


def test_a_reaction_before_a_fight_adds_up_its_modifiers(gurps):
    ann = {"id": "ann", "reactionBonus": -1, "traits": [{"name": "CHARISMA", "level": 3}]}
    action = {"actor": "ann", "apparentStrength": 1, "noSharedLanguage": True, "intruding": True}
    ruling = gurps("reaction", {**action, "situation": "POTENTIAL_COMBAT"}, [ann], {"reaction": 10})
    assert ruling.outcome["total"] == 10 + 3 - 1 + 1 - 2 - 2
    assert gurps("reaction", action, [ann], {"reaction": 10}).outcome["total"] == 12


@pytest.mark.parametrize(
    ("merchant", "side", "price", "modifier"),
    [(12, "BUY", 75, 1 - 2), (20, "BUY", 130, 2 + 3), (12, "SELL", 119, 1 - 1), (0, "SELL", 80, 2)],
)
def test_a_reaction_in_trade_counts_merchant_and_the_price(merchant, side, price, modifier):
    ann = person("ann", skills={"Merchant": merchant} if merchant else {})
    proposal = {"side": side, "fairPrice": 100, "price": price}
    action = {"actor": "ann", "situation": "TRADE", "proposal": proposal}
    assert quick("reaction", action, [ann]).roll("reaction")["score"] == modifier


def test_the_odds_of_a_reaction_are_those_of_three_dice(gurps):
    rows = gurps.odds("reaction", {"reactionModifier": 2})["outcomes"]
    total = 3 @ icepool.d6 + 2
    by_reaction = {row["reaction"]: chance(row) for row in rows}
    assert by_reaction["EXCELLENT"] == total.probability(">=", 19)
    assert by_reaction["BAD"] == total.probability("<=", 6)


@pytest.mark.parametrize(
    ("skill", "ours", "reaction"),
    [("Streetwise", 11, "GOOD"), ("Sex Appeal", 11, "VERY_GOOD"), ("Streetwise", 12, "BAD")],
)
def test_a_win_gives_a_good_reaction_and_a_tie_a_bad_one(gurps, skill, ours, reaction):
    ruling = influence(gurps, skill, rolls={"influence": ours, "resistance": 10})
    assert ruling.outcome["reaction"] == reaction


@pytest.mark.parametrize(
    ("ours", "rolled", "reaction"), [(14, 11, "NEUTRAL"), (14, 3, "BAD"), (8, 16, "VERY_GOOD")]
)
def test_diplomacy_keeps_the_better_of_its_result_and_a_reaction_roll(ours, rolled, reaction):
    rolls = {"influence": ours, "resistance": 10, "reaction": rolled}
    assert influence(quick, "Diplomacy", rolls=rolls).outcome["reaction"] == reaction


def test_reaction_modifiers_and_complementary_skills_count_on_an_influence_roll(gurps):
    ann = person("ann", ["CHARISMA"], {"Carousing": 12}, iq=12)
    helping = [{"skill": "Carousing"}]
    ruling = influence(
        gurps,
        "Fast-Talk",
        ann,
        None,
        {"complementary": 4},
        reactionModifier=-2,
        complementary=helping,
    )
    assert ruling.roll("influence")["score"] == 12 - 5 + 1 - 2 + 2


@pytest.mark.parametrize(
    ("trait", "skill", "empath", "rolled"),
    [
        ("UNFAZEABLE", "Intimidation", True, False),
        ("UNFAZEABLE", "Streetwise", False, True),
        ("INDOMITABLE", "Streetwise", False, False),
        ("INDOMITABLE", "Streetwise", True, True),
    ],
)
def test_some_people_cannot_be_swayed(trait, skill, empath, rolled):
    ann = person("ann", ["EMPATHY"] * empath, {skill: 12})
    ruling = influence(
        quick, skill, ann, person("bob", [trait]), {"influence": 5, "resistance": 15}
    )
    assert ("influence" in ruling.roll_keys, ruling.outcome["influenced"]) == (rolled, rolled)


@pytest.mark.parametrize(
    ("skill", "known", "house"),
    [
        ("Diplomacy", {"Diplomacy": 13}, 13),
        ("Diplomacy", {"Diplomacy": 11, "Intimidation": 16}, 12),
        ("Fast-Talk", {"Fast-Talk": 16}, 12),
        ("Fast-Talk", {"Detect Lies": 14}, 14),
        ("Fast-Talk", {"Detect Lies": 14, "Body Language": 15}, 15),
    ],
)
def test_influence_is_resisted_with_a_skill_only_by_the_house_rule(skill, known, house):
    bob = person("bob", skills=known, will=12)
    scores = [
        influence(quick, skill, bob=bob, rules=rules).roll("resistance")["score"]
        for rules in (None, BOOK)
    ]
    assert scores == [house, 12]


def test_failed_intimidation_leads_to_a_reaction_roll_less_the_margin(gurps):
    ann = person("ann", ["CHARISMA"], {"Intimidation": 12})
    rolls = {"influence": 14, "resistance": 8, "reaction": 13}
    ruling = influence(gurps, "Intimidation", ann, None, rolls, intruding=True)
    assert ruling.lines("reaction") == {
        "gurps.charisma": 1,
        "gurps.combat-reaction": -2,
        "house.failed-intimidation": -3,
    }
    assert (ruling.outcome["reaction"], ruling.outcome["conduct"]) == ("POOR", "THREATENS")


@pytest.mark.parametrize(("bluff", "reaction"), [(False, "BAD"), (True, "VERY_BAD")])
def test_by_the_book_failed_intimidation_needs_no_reaction_roll(bluff, reaction):
    rolls = {"influence": 14, "resistance": 8}
    ruling = influence(quick, "Intimidation", rolls=rolls, rules=BOOK, bluff=bluff)
    assert (ruling.outcome["reaction"], ruling.roll_keys) == (reaction, ["influence", "resistance"])


def detect(referee, ann, bob=None, **more):
    envelope = {key: more.pop(key) for key in ("rules", "rolls") if key in more}
    action = {"actor": "ann", "target": "bob", **more}
    return referee("detect-lies", action, [ann, bob or person("bob")], **envelope)


@pytest.mark.parametrize(
    ("skill", "known", "house", "book"),
    [
        ("DETECT_LIES", {}, 13, 13 - 6 + 3),
        ("DETECT_LIES", {"Detect Lies": 9}, 13, 12),
        ("DETECT_LIES", {"Detect Lies": 12}, 15, 15),
        ("BODY_LANGUAGE", {"Body Language": 9}, 13, 12),
        ("BODY_LANGUAGE", {"Detect Lies": 12}, 13, 12 - 4 + 3),
    ],
)
def test_an_empath_rolls_iq_in_place_of_the_skill_and_its_bonus(skill, known, house, book):
    ann = person("ann", ["EMPATHY"], known, iq=13)
    scores = [
        detect(quick, ann, skill=skill, rules=r).roll("detection")["score"] for r in (None, BOOK)
    ]
    assert scores == [house, book]


def test_iq_is_refused_without_the_house_rule_or_without_empathy(gurps):
    empath = person("ann", ["EMPATHY"])
    assert detect(gurps.forbidding_rule, empath, useIq=True, rules=BOOK) == "house.empathy-iq"
    assert detect(gurps.forbidding_rule, person("ann"), useIq=True) == "gurps.empathy"
    untrained = detect(gurps.forbidding_rule, person("ann"), skill="BODY_LANGUAGE")
    assert untrained == "gurps.untrained-skill"


def test_a_liar_resists_with_the_best_of_iq_acting_and_fast_talk_and_wins_a_tie(gurps):
    bob = person("bob", skills={"Acting": 12, "Fast-Talk": 14}, iq=13)
    ruling = detect(gurps, person("ann"), bob, level=14, rolls={"detection": 9, "deception": 9})
    assert (ruling.roll("deception")["score"], ruling.outcome["seenThrough"]) == (14, False)


BANKER = {"name": "banker", "skill": "Finance", "level": 15, "frequency": 9, "field": "Business"}
CONNECTED = [{"id": "ann", "contacts": [BANKER]}]


def test_a_contact_must_be_reached_and_then_know_the_answer(gurps):
    missed = gurps("consult-contact", {"actor": "ann"}, CONNECTED, {"appearance": 10})
    assert (missed.outcome["reached"], missed.roll_keys) == (False, ["appearance"])
    odds = gurps.odds("consult-contact", {"actor": "ann"}, CONNECTED)
    assert chance(odds["answered"]) == Fraction(81, 216) * Fraction(206, 216)


@pytest.mark.parametrize("skill", ["Current Affairs", "current affairs/TL8 (business)"])
def test_a_contact_knows_the_current_affairs_of_their_field_by_the_house_rule(gurps, skill):
    action = {"actor": "ann", "skill": skill}
    ruling = gurps("consult-contact", action, CONNECTED, {"appearance": 9})
    assert ruling.roll("knowledge")["score"] == 15
    refused = gurps.forbidding_rule("consult-contact", action, CONNECTED, rules=BOOK)
    assert refused == "house.contact-current-affairs"


@pytest.mark.parametrize("skill", ["Current Affairs (Sports)", "Surgery"])
def test_a_contact_knows_nothing_outside_their_field(skill):
    action = {"actor": "ann", "skill": skill}
    assert quick.forbidding_rule("consult-contact", action, CONNECTED) == "gurps.contact"
