"""The playground's first two views, used as a person would use them."""

import json
import re
import subprocess
from pathlib import Path

import httpx2
from playwright.sync_api import expect

from tests.browser.forms import enter, give_dice, place

ACTOR = Path(__file__).parent / "foundry" / "actor.json"
MARKUP = "<img src=x onerror=alert(1)> O'Neil"


def roll(page, key):
    return page.locator(f'.roll[data-key="{key}"]')


def settled(page):
    expect(page.locator(".ruling[aria-busy=false], .odds[aria-busy=false]")).to_have_count(2)


def test_an_attack_pauses_at_the_defense_and_is_answered_in_place(visit):
    page = visit()
    give_dice(page, attack=[3, 3, 4])
    page.get_by_label("Ask at each choice").check()

    expect(page.locator(".prompt")).to_contain_text("Bob")
    expect(roll(page, "attack").locator(".die")).to_have_text(["3", "3", "4"])
    # Skill 14, Acc 4, 20 yards and ten shots.
    expect(roll(page, "attack").locator(".value")).to_have_text(["14", "+4", "−6", "+2"])
    expect(roll(page, "defense.bob")).to_have_count(0)

    page.locator(".prompt").get_by_role("button", name=re.compile("drop", re.IGNORECASE)).click()
    expect(roll(page, "defense.bob")).to_contain_text("vs 11")
    expect(page.locator("#summary")).to_contain_text("Ann fires 10 rounds")
    expect(page.locator(".code pre")).to_contain_text('"key": "defense.bob"')


def test_the_odds_follow_an_edit(visit):
    page = visit()
    hit = page.locator(".odds .bar").first
    expect(hit).to_contain_text("90.7%49/54")
    enter(page, "action.distance", "100")
    expect(hit).to_contain_text("50%1/2")


def test_custom_rules_count_in_rulings_and_tables_and_their_titles_stay_text(visit):
    def give(rule):
        box.fill(json.dumps({"custom": [rule]}))
        box.blur()

    page = visit()
    page.locator(".rules summary").first.click()
    box = page.get_by_label("Your own rules")
    rule = {"id": "my.ranges", "title": MARKUP, "table": "speed-range", "rows": [[25, -1]]}
    give(rule | {"table": "range"})
    expect(page.locator(".rules .failure")).to_contain_text("rules.custom[0].table")
    give(rule)
    expect(roll(page, "attack").locator(".value")).to_have_text(["14", "+4", "−1", "+2"])
    expect(roll(page, "attack")).to_contain_text(MARKUP)
    expect(page.locator(".rules b")).to_have_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)

    page.evaluate("location.hash = '#/tables/gurps/speed-range'")
    expect(page.locator(".table tbody tr")).to_have_count(1)


def test_a_character_file_takes_the_place_of_a_combatant_and_stays_for_the_next_action(visit):
    page = visit()
    page.locator("input[type=file]").first.set_input_files(ACTOR)
    expect(page.locator("#summary")).to_contain_text("Guard fires")
    expect(roll(page, "attack")).to_contain_text("Pistol")
    page.get_by_role("combobox", name="Action").select_option("contest")
    expect(page).to_have_url(re.compile("contest"))
    expect(place(page, "combatants[0].name").locator("input")).to_have_value("Guard")


def test_a_dropped_file_replaces_the_combatant_under_it_and_a_wrong_one_is_explained(visit):
    page = visit()

    def drop(text):
        files = page.evaluate_handle(
            """text => {
              const files = new DataTransfer();
              files.items.add(new File([text], "sheet.json"));
              return files;
            }""",
            text,
        )
        place(page, "combatants[1].id").dispatch_event("drop", {"dataTransfer": files})

    drop("A shopping list")
    expect(page.get_by_role("region", name="Combatants").get_by_role("alert")).to_be_visible()
    drop(ACTOR.read_text("utf-8"))
    expect(place(page, "action.target").locator("option:checked")).to_have_text("Guard")


def test_an_error_stands_beside_its_field_until_it_is_corrected(visit):
    page = visit()
    damage = "combatants[0].weapons[0].damage"
    enter(page, damage, "lots")
    expect(place(page, damage).locator(".fault")).to_contain_text("lots")
    expect(place(page, damage).locator("input")).to_have_attribute("aria-invalid", "true")
    enter(page, damage, "2d pi")
    expect(page.locator(".fault")).to_have_count(0)


def test_a_house_rule_is_marked_and_goes_when_it_is_switched_off(visit):
    page = visit()
    page.locator(".rules > summary").click()
    page.get_by_label("Find a rule").fill("blind-cap")
    page.locator(".switches").get_by_role("button").click()
    mark = page.locator('.ruling .badge.house[title$="house.blind-cap"]')
    expect(mark.first).to_have_text("house")
    expect(page.get_by_role("switch")).to_have_count(1)
    page.get_by_role("switch", name="house.blind-cap").uncheck()
    expect(page.locator(".code pre")).to_contain_text('"off": ["house.blind-cap"]')
    expect(mark).to_have_count(0)


def test_assumed_lines_are_marked(visit):
    page = visit("#/resolve/tempo/strike")
    expect(page.locator(".ruling .badge.assumed").first).to_have_text("assumed")


def test_a_change_gives_a_combatants_name_and_not_its_id(visit):
    page = visit("#/resolve/tempo/shoot")
    enter(page, "combatants[0].lastTarget", "gunner")
    expect(page.locator(".ruling .change", has_text="Last target")).to_have_text(
        "Last target: Gunner → Chris"
    )


def test_a_typed_name_stays_text_and_each_snippet_repeats_the_call(visit, service):
    page = visit()
    enter(page, "combatants[0].name", MARKUP)
    expect(page.locator("#summary")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    summary, code = page.locator("#summary").inner_text(), page.locator(".code pre")

    curl = subprocess.run(code.inner_text(), shell=True, check=True, capture_output=True)
    assert json.loads(curl.stdout)["summary"] == summary

    page.get_by_role("button", name="GraphQL").click()
    query, variables = code.all_inner_texts()
    call = {"query": query, "variables": json.loads(variables)}
    answer = httpx2.post(f"{service}/graphql", json=call, timeout=60).json()
    assert answer["data"]["gurpsShoot"]["summary"] == summary

    page.get_by_role("button", name="JavaScript").click()
    assert page.evaluate(f"async () => {{ {code.inner_text()} return ruling.summary; }}") == summary


def test_every_action_opens_with_a_ruling_and_odds(visit, client):
    page = visit()
    for ruleset in ("gurps", "tempo"):
        for action in client.get(f"/v1/{ruleset}/actions").json()["actions"]:
            address = f"/v1/{ruleset}/actions/{action['kind']}"
            page.evaluate("to => location.hash = to", f"/resolve/{ruleset}/{action['kind']}")
            page.locator(".code pre", has_text=f"{address} ").wait_for()
            settled(page)
            assert page.locator(".failure, .fault").all_inner_texts() == [], address
            assert not re.search(r"undefined|NaN|\[object", page.inner_text("main")), address


def test_the_form_can_be_worked_with_the_keyboard_alone(visit):
    page = visit()
    place(page, "action+").locator("summary").press("Enter")
    expect(page.get_by_label("Find a field")).to_be_focused()
    page.keyboard.type("darkness\n")
    expect(place(page, "action.darkness").locator("input")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("3")
    page.keyboard.press("Tab")
    expect(roll(page, "attack")).to_contain_text("−3Visibility")


def test_a_russian_phone_gets_russian_and_nothing_wider_than_its_screen(visit):
    page = visit(locale="ru-RU", viewport={"width": 360, "height": 740})
    expect(roll(page, "attack")).to_contain_text("Атака")
    expect(page.locator(".about")).to_contain_text("Выстрел или очередь")
    expect(page.get_by_label("Расстояние")).to_have_value("20")
    settled(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_label("Расстояние").fill("10")
    page.get_by_role("button", name="EN", exact=True).click()
    expect(page.get_by_label("Distance")).to_have_value("10")


def test_a_table_is_found_by_a_word_then_looked_up_and_saved(visit):
    page = visit()
    page.get_by_role("link", name="Tables").click()
    links = page.locator(".table-list a")
    expect(links.and_(page.locator("[data-id=damage-by-st]"))).to_be_visible()
    page.get_by_label("Search the tables").fill("скорость")
    expect(links.and_(page.locator("[data-id=damage-by-st]"))).to_have_count(0)
    links.and_(page.locator("[data-id=speed-range]")).click()

    expect(page.locator(".table h2")).to_contain_text("Speed")
    expect(page.locator(".results[aria-busy=true]")).to_have_count(0)
    page.get_by_label("Value", exact=True).fill("25 m")
    page.keyboard.press("Enter")
    expect(page.locator(".answer b")).to_have_text("−7")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.suggested_filename == "speed-range.csv"

    page.get_by_label("Search the tables").fill("zzzz")
    expect(page.locator(".table-list")).to_have_text("No table has that word.")


def test_a_search_opens_its_best_match_and_a_linked_table_is_in_sight_in_the_list(visit, client):
    page = visit("#/tables/gurps/speed-range")
    current = page.locator(".table-list [aria-current=true]")
    expect(current).to_be_in_viewport()
    found = client.get("/v1/gurps/tables", params={"search": "range"}).json()["tables"]
    page.get_by_label("Search the tables").fill("range")
    expect(page.locator(".table-list a")).to_contain_text([table["title"] for table in found])
    expect(current).to_have_attribute("data-id", found[0]["id"])


def test_a_name_in_capitals_is_not_taken_for_a_value_of_an_enum(visit):
    shown = """async () => {
        const words = await import('/static/words.js');
        words.learnRussian(await (await fetch('/openapi.json')).json());
        return words.shown(['AKM', 'LEFT_ARM']);
    }"""
    assert visit("healthz").evaluate(shown) == "AKM, Left arm"
