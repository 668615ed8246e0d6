"""What a player is never sent."""

import json
import re

import pytest

from tableref.rulesets import RULESETS
from tests.encounters.table import ANN, BOB, ORC, RIFLE, SECRETS, blow, shot
from tests.support.encounters import refused
from tests.support.referees import Refused
from tests.support.secrets import Table


def assert_nothing_leaks(*answers, also=()):
    text = json.dumps(answers, ensure_ascii=False)
    # Ids are random hexadecimal, and could hold the digits by chance.
    text = "".join(part for part in text.split('"') if not _is_random(part))
    assert [secret for secret in (*SECRETS, *also) if secret in text] == []


def _is_random(text):
    digits = text.removeprefix("gurps-") if text.startswith("gurps-") else text
    is_id = len(digits) == 16 or (len(digits) == 32 and digits is not text)
    return is_id and all(c in "0123456789abcdef" for c in digits)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_fight_with_a_hidden_combatant_gives_no_number_of_theirs_away(start, lang):
    gm = start("gurps", [ANN, ORC], hidden=["orc"], seed="the secret seed")
    ann = gm.seat("ann", mayGiveDice=True)
    told = [ann.act("shoot", key="k", **shot("ann", "orc", attack=10, defense=15), lang=lang)]
    gm.act("damage", **blow(4300, "orc"))
    gm.act("check", action={"actor": "orc", "skill": "Secret Lore"})
    gm.edit("orc", combatant={"st": 12}, reset=["currentHp", "shock"])
    gm.act("shoot", **shot("orc", "ann", attack=10))
    told += [ann.show(lang=lang), ann.answer("defense", option="NONE", lang=lang)]
    gm.undo()
    gm.remove("orc")
    told += [ann.act("shoot", key="k", **shot("ann", "orc", attack=10, defense=15), lang=lang)]
    told += [ann.whole_log(lang=lang)]
    whole = gm.whole_log(lang=lang)
    assert all(secret in json.dumps(whole) for secret in SECRETS)
    seeds = [entry["seed"] for entry in whole if entry["seed"]]
    assert_nothing_leaks(*told, also=["the secret seed", *seeds])


def test_the_attacker_sees_their_own_rolls_and_only_the_result_of_the_defense(start):
    gm = start("gurps", [ANN, ORC], hidden=["orc"])
    ruling = gm.seat("ann", mayGiveDice=True).act(
        "shoot", **shot("ann", "orc", attack=10, defense=15)
    )
    assert (ruling.roll("attack")["score"], len(ruling.roll("damage")["faces"])) == (14, 5)
    defense = ruling.roll("defense.orc")
    assert [defense[f] for f in ("result", "score", "faces", "margin")] == [
        "FAILURE",
        None,
        None,
        None,
    ]
    assert (ruling.outcome["hits"], ruling.outcome["injury"]) == (1, None)
    assert ruling.outcome["wounds"][0]["effectiveDr"] is None
    assert {name for name, value in ruling.who("orc").items() if value is not None} == {
        "id",
        "name",
    }
    assert ruling.who("ann")["weapons"][0]["loaded"] == 29


def test_a_hidden_combatants_prompt_has_no_options(start):
    gm = start("gurps", [ANN, ORC], hidden=["orc"], prompts="ASK")
    ann = gm.seat("ann", mayGiveDice=True)
    paused = ann.act("shoot", **shot("ann", "orc", attack=10))
    for prompt in (paused["prompt"], ann.show()["prompt"], ann.whole_log()[-1]["prompt"]):
        assert (prompt["who"], prompt["options"]) == ("orc", None)
    assert gm.show()["prompt"]["options"]


def test_odds_against_a_hidden_combatant_stop_at_the_attack_roll(start):
    gm = start("gurps", [ANN, BOB, ORC], hidden=["orc"])
    ann = gm.seat("ann")
    odds = ann.odds("shoot", **shot("ann", "orc"))
    assert odds["hit"]["fraction"] == "49/54"
    assert [odds[field] for field in ("outcomes", "landed", "injury")] == [None] * 3
    assert ann.odds("shoot", **shot("ann", "bob")) == gm.odds("shoot", **shot("ann", "bob"))


def test_a_refusal_keeps_its_reason_only_if_that_is_not_about_the_hidden(start):
    gm = start("gurps", [ANN, ORC], hidden=["orc"])
    ann = gm.seat("ann")
    probe = {"actor": "ann", "skill": "DX", "opponent": "orc", "opponentSkill": "Secret Lor"}
    with refused("UNKNOWN_NAME", suggestion="Secret Lore"):
        gm.act("contest", action=probe)
    for call in (ann.act, ann.odds):
        problems = []
        for guess in ("Secret Lor", "Secret Lore"):
            with refused("FORBIDDEN", field="action.opponentSkill") as problem:
                call("contest", action=probe | {"opponentSkill": guess})
            problems.append(problem)
        assert problems[0] == problems[1]
        assert_nothing_leaks(problems)
    assert ann.act("contest", action=probe | {"opponentSkill": "ST"})["status"] == "RESOLVED"
    with refused("UNKNOWN_NAME", suggestion="rifle"):
        ann.act("shoot", action=shot("ann", "orc")["action"] | {"weapon": "rifl"})


def test_a_refusal_does_not_tell_a_hidden_combatants_weapon_from_one_that_they_lack(rest):
    ann = rest("gurps", [ANN | {"weapons": []}, ORC], hidden=["orc"]).seat("ann")
    problems = []
    for guess in ("rifle", "axe"):
        with pytest.raises(Refused) as raised:
            ann.act("ready", action={"actor": "ann", "owner": "orc", "weapon": guess})
        problems.append(raised.value.problem)
    assert problems[0] == problems[1]


def test_hiding_someone_withholds_their_past_and_revealing_them_does_not_open_it(rest):
    gm = rest("gurps", [ANN, ORC])
    ann = gm.seat("ann", mayGiveDice=True)
    request = shot("ann", "orc", attack=10, defense=15)
    ann.act("shoot", key="k", **request)
    gm.edit("orc", hidden=True)
    assert_nothing_leaks(ann.whole_log(), ann.act("shoot", key="k", **request))
    version = gm.act("damage", **blow(4300, "orc"))["version"]
    gm.edit("orc", hidden=False)
    hurt, revealed = ann.log(after=version - 1)["entries"]
    assert_nothing_leaks(hurt)
    assert revealed["combatants"][0]["hp"] == 7351


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_what_was_told_before_someone_was_hidden_keeps_no_digit_or_sign(rest, lang):
    gm = rest("gurps", [ANN, ORC])
    gm.act("shoot", **shot("orc", "ann", attack=10, defense=15))
    gm.edit("orc", hidden=True)
    entry = gm.seat("ann").whole_log(lang=lang)[1]
    theirs = [event for event in entry["events"] if event["who"] == "orc"]
    prose = " ".join([entry["summary"], *(x["text"] for x in entry["steps"] + theirs)])
    assert "?" in prose
    assert not re.search(r"\d|[-+]\?", prose), prose


def test_a_hidden_combatants_own_player_sees_them(rest):
    gm = rest("gurps", [ANN, ORC], hidden=["orc"])
    orc = gm.seat("orc")
    ruling = orc.act("check", action={"actor": "orc", "skill": "Secret Lore"})
    assert (ruling.roll("check")["score"], ruling.who("orc")["hp"], ruling["seed"]) == (
        16,
        7351,
        None,
    )


def test_digits_in_a_name_are_not_veiled(rest):
    gm = rest("gurps", [ANN, ORC | {"name": "Orc 2"}], hidden=["orc"])
    ann = gm.seat("ann")
    gm.act("damage", **blow(4300, "orc"))
    summary = ann.whole_log()[-1]["summary"]
    assert "Orc 2" in summary
    assert not any(map(str.isdigit, summary.replace("Orc 2", "")))


def test_a_chase_on_a_visible_pursuer_withholds_the_hidden_quarrys_skill(rest):
    gm = rest("gurps", [ANN, ORC], hidden=["orc"])
    ann = gm.seat("ann")
    sides = {"quarry": {"runner": "orc", "skill": "Secret Lore"}, "pursuer": {"runner": "ann"}}
    assert "Secret Lore" in json.dumps(
        gm.act("start-chase", action=sides | {"band": "SHORT"}).who("ann")
    )
    assert ann.show().who("ann")["chase"]["band"] == "SHORT"
    assert_nothing_leaks(ann.show(), ann.whole_log())


def test_a_regular_contest_does_not_show_how_far_the_scores_were_moved(start):
    gm = start("gurps", [ANN | {"will": 18}, ORC | {"will": 16}], hidden=["orc"], seed="s")
    sides = {"actor": "ann", "skill": "Will", "opponent": "orc", "opponentSkill": "Will"}
    own = gm.seat("ann").act("contest", action=sides | {"type": "REGULAR"})["rolls"][0]
    assert (own["base"], own["modifiers"], own["score"], own["margin"]) == (18, [], None, None)
    assert [line["value"] for line in gm.whole_log()[-1]["rolls"][0]["modifiers"]] == [-6]


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "fires 1 round and scores 1 hit (torso) for 3 injury; Ann is at 7 HP"), ("ru", "7 HP")],
)
def test_a_player_reads_their_own_wound_but_not_the_damage_roll(rest, lang, words):
    orc = ORC | {"weapons": [RIFLE | {"damage": "1d+3 pi"}]}
    gm = rest("gurps", [ANN | {"armor": [{"dr": 2}]}, orc], hidden=["orc"])
    gm.act("shoot", **shot("orc", "ann", attack=10, defense=15, damage=[2]))
    entry = gm.seat("ann").whole_log(lang=lang)[1]
    assert words in entry["summary"]
    assert "?" not in entry["summary"]
    wound = entry["outcome"]["wounds"][0]
    assert (entry["outcome"]["injury"], wound["shock"], wound["basicDamage"]) == (3, 3, None)


def test_a_hidden_combatants_player_reads_their_own_wound_and_the_others_do_not(rest):
    gm = rest("gurps", [ANN, BOB], hidden=["ann", "bob"])
    ann, watcher = gm.seat("ann", prompts="AUTO"), gm.seat()
    gm.act("shoot", **shot("bob", "ann", attack=10, defense=15, damage=[1] * 5))
    assert "for 5 injury; Ann is at 5 HP" in ann.whole_log()[-1]["summary"]
    assert "for ? injury; Ann is at ? HP" in watcher.whole_log()[-1]["summary"]


def test_a_hidden_feint_shows_in_the_defense_without_its_size(rest):
    sword = {"id": "sword", "skill": 14, "damage": "sw cut", "reach": 1}
    orc = ORC | {"weapons": [sword], "feint": {"target": "ann", "penalty": 3}}
    gm = rest("gurps", [ANN, orc], hidden=["orc"])
    ann = gm.seat("ann")
    swing = shot("orc", "ann", attack=10)
    gm.act("strike", **swing | {"action": {"actor": "orc", "target": "ann"}})
    assert gm.show()["prompt"]["options"][0]["score"] == 8 - 3
    for prompt in (ann.show()["prompt"], ann.whole_log()[-1]["prompt"]):
        assert {option["score"] for option in prompt["options"]} == {None}
    defense = ann.answer("defense", option="DODGE").roll("defense.ann")
    lines = [(line["rule"], line["value"]) for line in defense["modifiers"]]
    assert (lines, defense["score"], defense["margin"]) == ([("gurps.feint", None)], None, None)


def test_an_entry_with_no_marks_keeps_every_number_of_its_summary_withheld():
    request = shot("orc", "ann", attack=10, defense=15) | {"combatants": [ANN, ORC]}
    table = Table(RULESETS["gurps"].actions["shoot"], request, ["orc"]).play()
    del table.entry["marks"]
    for lang in ("en", "ru"):
        entry = table.log_entry(lang)
        assert not re.search(r"\d", entry["summary"])
        assert entry["outcome"]["wounds"][0]["basicDamage"] is None
        assert_nothing_leaks(entry["rolls"], entry["steps"], entry["outcome"])


def test_the_risk_of_breaking_a_weapon_does_not_give_the_weight_of_a_hidden_one(rest):
    sword = {"id": "sword", "skill": 14, "damage": "sw cut", "reach": 1, "weight": 1}
    sides = [ANN | {"weapons": [sword]}, ORC | {"weapons": [sword | {"weight": 5}]}]
    gm = rest("gurps", sides, hidden=["orc"])
    ann = gm.seat("ann", mayGiveDice=True)
    swing = shot(attack=10, defense=8) | {"action": {"actor": "orc", "target": "ann"}}
    assert "breaks on 4 in 6" in str(gm.act("strike", **swing)["prompt"])
    assert "breaks on ?" in str(ann.show()["prompt"])
    assert "breaks on 4" not in str([ann.show(), ann.whole_log()])
    breakage = ann.answer("defense", option="PARRY").roll("breakage.ann")
    assert (breakage["base"], breakage["score"]) == (None, None)
