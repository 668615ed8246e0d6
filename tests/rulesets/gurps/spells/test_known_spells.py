"""The register of known spells, its tables, and its page of the docs."""

import re
from pathlib import Path

import pytest

from tableref.rulesets.gurps.magic.known import KNOWN_SPELLS, find
from tests.rulesets.gurps.scenes.known_spells import BOB, cast, gurps, mage, on_bob, said, spells_on

PAGE = (Path(__file__).parents[4] / "docs" / "gurps-spells.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["ice-dagger", "Ice Dagger", "ICE_DAGGER", "ледяной  кинжал"])
def test_a_spell_is_found_by_its_id_or_either_name(name):
    assert find(name).id == "ice-dagger"


@pytest.mark.parametrize("id", KNOWN_SPELLS)
def test_each_is_cast_from_its_id_alone_and_worded_in_russian(id):
    known = KNOWN_SPELLS[id].spell
    energy = None if known.cost.fixed is not None else max(2, int(known.cost.least or 0))
    ann = mage(id, traits=[{"name": "MAGERY", "level": 2}])
    action = {"actor": "ann", "spell": id, "energy": energy}
    ruling = gurps("cast", action, [ann], {"cast": 5}, lang="ru")
    assert ruling.outcome["works"]
    assert KNOWN_SPELLS[id].title.ru in ruling["summary"]
    assert f"`{id}`" in PAGE


@pytest.mark.parametrize(
    ("pounds", "energy"), [(1, 1), (2, 2), (10, 2), (50, 3), (51, 4), (200, 4), (201, 8), (400, 12)]
)
def test_what_apportation_costs(client, pounds, energy):
    found = client.get("/v1/gurps/tables/apportation/lookup", params={"value": pounds}).json()
    assert found["result"] == energy


@pytest.mark.parametrize(("energy", "pounds"), [(3, 50), (7, 200), (8, 300)])
def test_apportation_goes_by_weight_and_not_by_size(energy, pounds):
    ruling = on_bob("apportation", {"sm": 2}, {"withstand": 16}, energy=energy)
    assert (ruling.outcome["paid"], ruling.outcome["maintenance"]) == (energy, energy)
    assert f"up to {pounds} lb" in said(ruling)


def test_light_is_a_spell_on_and_continual_light_is_not():
    everyone = [mage("light", "continual-light"), BOB]
    lasting = cast("continual-light", cast("light", everyone).combatants, energy=4)
    assert (spells_on(lasting), "a torch" in said(lasting)) == (["light"], True)
    assert lasting.outcome["duration"] in range(2 * 86_400, 13 * 86_400, 86_400)


def test_sense_foes_costs_at_least_2():
    assert [on_bob("sense-foes", radius=r).outcome["paid"] for r in (1, 2, 3)] == [2, 2, 3]


def test_the_table_gives_page_figures_and_whether_it_was_checked(client):
    def look_up(name, **more):
        params = {"value": name, **more}
        return client.get("/v1/gurps/tables/spells/lookup", params=params).json()["result"]

    shield = look_up("Магический щит")
    assert (shield["page"], shield["cost"], shield["verified"]) == ("M167", "2 per DB", True)
    assert look_up("stun")["verified"] is False
    assert look_up("clumsiness", lang="ru")["duration"] == "1 мин"


def test_the_examples_of_the_page_print_what_their_comments_say(capsys):
    source = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    exec(source, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", source, re.MULTILINE)
