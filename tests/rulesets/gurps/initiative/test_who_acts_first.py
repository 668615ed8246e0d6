"""Who Draws First? and Cascading Waits."""

import pytest

from tests.support.fights import PISTOL, Fight, skills, traits

HOLSTERED = {"weapons": [{**PISTOL, "readiness": "STOWED"}]}
STANDOFF = {
    "fighter": {"who": "ann", "weapon": "pistol"},
    "opponent": {"who": "bob", "weapon": "pistol"},
}


@pytest.mark.parametrize(("off", "score"), [(None, 21), ("house.draw-first-modifiers", 14)])
def test_who_draws_first_takes_speed_and_counts_reflexes_once(off, score):
    quick = {**HOLSTERED, **skills(Fast_Draw=13)}
    fight = Fight({**quick, **skills(Fast_Draw=14), **traits("COMBAT_REFLEXES")}, quick, off=off)
    ruling = fight("who-draws-first", {"race.ann": 10, "race.bob": 10}, **STANDOFF)
    assert (ruling.roll("race.ann")["score"], ruling.outcome["first"]) == (score, "ann")


def test_a_ready_weapon_beats_a_draw_at_minus_ten_and_wins_ties():
    fight = Fight({"weapons": [PISTOL]}, {**HOLSTERED, **skills(Fast_Draw=23)})
    assert (
        fight("who-draws-first", {"race.ann": 10, "race.bob": 10}, **STANDOFF).outcome["first"]
        == "ann"
    )


@pytest.mark.parametrize(("rolled", "first"), [(10, "ann"), (18, "bob")])
def test_the_only_one_with_fast_draw_rolls_it_alone(rolled, first):
    fight = Fight({**HOLSTERED, **skills(Fast_Draw=12)}, HOLSTERED)
    assert fight("who-draws-first", {"fast-draw": rolled}, **STANDOFF).outcome["first"] == first


@pytest.mark.parametrize(("off", "score"), [(None, 16), ("house.move-and-wait", 18)])
def test_cascading_waits_take_speed_ground_and_bulk(off, score):
    fight = Fight({"weapons": [PISTOL]}, traits("ENHANCED_TIME_SENSE"), off=off).start()
    fight("wait")
    fight("end-turn")
    fight("wait", actor="bob")
    waiters = [{"who": "ann", "weapon": "pistol", "yards": 1}, {"who": "bob"}]
    ruling = fight("cascading-waits", {"race.ann": 5, "race.bob": 16}, waiters=waiters)
    assert ruling.roll("race.ann")["score"] == score
    assert ruling.outcome["sequence"] == [["bob"], ["ann"]]
    assert fight("end-turn", actor="bob").outcome["turn"] == "ann"


GUNMAN = {"hp": 99, "weapons": [PISTOL]}
WAITERS = [{"who": "ann"}, {"who": "bob"}]
MISS = {"attack": 15}


def standoff(*, ordered, bob=14, off=None):
    """Both wait, and Ann rolls 10 in the contest. With `bob` at 12, they tie."""
    fight = Fight(GUNMAN, GUNMAN | {"basicSpeed": 7}, off=off)
    if ordered:
        fight.start()
    fight("wait")
    if ordered:
        fight("end-turn")
    fight("wait", actor="bob")
    fight("cascading-waits", {"race.ann": 10, "race.bob": bob}, waiters=WAITERS)
    return fight


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("winner_does", ["shoot", "end-turn"])
def test_the_loser_acts_only_after_the_winner(ordered, winner_does):
    fight = standoff(ordered=ordered)
    assert fight.forbids("shoot", actor="bob") == "gurps.turn-order"
    assert fight.forbids("move", actor="bob", forward=1) == "gurps.turn-order"
    fight(winner_does, MISS if winner_does == "shoot" else None, actor="ann")
    assert fight("shoot", MISS, actor="bob").outcome["shots"] == 1


@pytest.mark.parametrize(("first", "second"), [("ann", "bob"), ("bob", "ann")])
def test_after_a_tie_either_may_be_played_first(first, second):
    fight = standoff(ordered=True, bob=12)
    fight("shoot", MISS, actor=first)
    assert fight("end-turn", actor=first).outcome["turn"] == second
    assert fight("shoot", MISS, actor=second).outcome["shots"] == 1


def test_a_waiter_beaten_by_the_one_whose_turn_it_is_acts_after_them():
    fight = Fight(GUNMAN, GUNMAN).start()
    fight("wait")
    fight("end-turn")
    fight("cascading-waits", {"race.ann": 14, "race.bob": 6}, waiters=WAITERS)
    assert fight.forbids("shoot") == fight.forbids("trigger-wait") == "gurps.turn-order"
    fight("shoot", MISS, actor="bob")
    assert fight("shoot", MISS).outcome["shots"] == 1


def test_a_contest_before_the_fight_gives_each_one_action_in_the_first_round():
    fight = standoff(ordered=False)
    assert fight("start-combat").outcome["turn"] == "ann"
    fight("shoot", MISS)
    assert fight.forbids("shoot", actor="bob") == "gurps.turn-order"
    fight("end-turn")
    fight("shoot", MISS, actor="bob")
    assert fight.forbids("shoot", actor="bob") == "gurps.attacks-per-turn"


def test_a_winners_shot_before_the_order_is_set_was_the_first_turn():
    fight = standoff(ordered=False)
    fight("shoot", MISS)
    begun = fight("start-combat").outcome
    assert (begun["order"], begun["turn"], begun["round"]) == (["ann", "bob"], "bob", 1)


def test_by_the_book_the_winner_interrupts_a_faster_foe():
    fight = standoff(ordered=False, off="house.contest-sets-order")
    begun = fight("start-combat").outcome
    assert (begun["order"], begun["turn"]) == (["bob", "ann"], "ann")
    assert fight.forbids("shoot", actor="bob") == "gurps.turn-order"


RIFLE = {"id": "rifle", "skill": "Guns (Rifle)", "damage": "5d pi", "bulk": -3}
BUTT = {"id": "butt", "item": "rifle", "skill": 10, "damage": "thr cr", "reach": 1}
BLADE = {"id": "blade", "skill": 10, "damage": "thr imp", "reach": 1}
RIFLEMAN = {"skills": [{"name": "Guns (Rifle)", "level": 15}, {"name": "Karate", "level": 12}]}


@pytest.mark.parametrize(
    ("weapons", "given", "score"),
    [
        ([RIFLE], {"skill": "Guns (Rifle)"}, 19),
        ([RIFLE, BLADE], {"skill": "Guns"}, 19),
        ([RIFLE, BUTT], {}, 19),
        ([RIFLE], {"skill": 11}, 15),
        ([RIFLE], {"skill": "Karate"}, 19),
        ([RIFLE, BLADE], {}, 17),
    ],
)
def test_bulk_counts_for_whoever_means_to_shoot_though_no_weapon_is_named(weapons, given, score):
    """Each score has +5 for Basic Speed and +2 for standing still."""
    fight = Fight(RIFLEMAN | {"weapons": weapons})
    ruling = fight("cascading-waits", waiters=[{"who": "ann", **given}, {"who": "bob"}])
    assert ruling.roll("race.ann")["score"] == score


@pytest.mark.parametrize(
    ("weapons", "score", "taken"),
    [([RIFLE, PISTOL], 19, "rifle"), ([PISTOL, RIFLE], 18, "pistol")],
)
def test_of_several_guns_the_first_is_taken_and_a_step_says_so(gurps, weapons, score, taken):
    fighters = Fight(RIFLEMAN | {"weapons": weapons}).combatants
    ruling = gurps("cascading-waits", {"waiters": WAITERS}, fighters)
    assert ruling.roll("race.ann")["score"] == score
    [step] = [step for step in ruling["steps"] if step["rule"] == "gurps.waiters-weapon"]
    assert taken in step["text"]


def test_a_gun_whose_skill_is_unknown_leaves_the_waiter_at_dx():
    fight = Fight({"weapons": [RIFLE | {"skill": "Zap Gun"}]})
    assert fight("cascading-waits", waiters=WAITERS).roll("race.ann")["score"] == 17


def turns(fight, count):
    begun = [fight("start-combat"), *(fight("end-turn") for _ in range(count - 1))]
    return [(ruling.outcome["round"], ruling.outcome["turn"]) for ruling in begun]


@pytest.mark.parametrize("ends_turns", [False, True])
def test_a_losers_shot_before_the_order_is_set_was_the_turn_of_round_one(ends_turns):
    fight = standoff(ordered=False)
    fight.combatants += [{"id": "cid", "basicSpeed": 8}, {"id": "dan", "basicSpeed": 4}]
    for actor in ("ann", "bob"):
        fight("shoot", MISS, actor=actor)
        if ends_turns:
            fight("end-turn", actor=actor)
    second = [(2, id) for id in ("ann", "cid", "bob", "dan")]
    assert turns(fight, 6) == [(1, "cid"), (1, "dan"), *second]
    assert not fight["bob"]["place"]["actedEarly"]


@pytest.mark.parametrize(("shoots_after", "first"), [(True, "bob"), (False, "ann")])
def test_only_a_shot_after_the_draw_uses_up_the_winners_turn(shoots_after, first):
    fight = Fight(GUNMAN, HOLSTERED | {"basicSpeed": 7})
    fight("shoot", MISS)
    fight("who-draws-first", **STANDOFF)
    if shoots_after:
        fight("shoot", MISS)
    assert turns(fight, 1) == [(1, first)]


@pytest.mark.parametrize(
    ("ann", "bob", "first", "hampered"),
    [(10, 10, "ann", []), (11, 10, "bob", ["ann"]), (11, 11, None, ["ann", "bob"])],
)
def test_a_draw_in_close_combat_needs_a_dx_roll(gurps, ann, bob, first, hampered):
    fight = Fight(HOLSTERED, HOLSTERED, referee=gurps)
    rolls = {"close-draw.ann": ann, "close-draw.bob": bob}
    race = {} if hampered else {"race.ann": 6, "race.bob": 12}
    outcome = fight("who-draws-first", rolls | race, closeCombat=True, **STANDOFF).outcome
    assert (outcome["first"], outcome["hampered"]) == (first, hampered)
    armed = [id for id in ("ann", "bob") if fight[id]["weapons"][0]["readiness"] == "READY"]
    assert armed == ([first] if first else [])
