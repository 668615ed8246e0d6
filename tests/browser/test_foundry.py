"""The Foundry module, run on a stand-in for Foundry from another origin than the service's."""

import json
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.server import free_port

STAND_IN = Path(__file__).parent / "foundry"
MODULE = Path(__file__).parents[2] / "deploy" / "foundry"
BOB = "<i>Bob</i>"


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(MODULE if path.startswith("/module/") else STAND_IN)
        return super().translate_path(path.removeprefix("/module"))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def foundry():
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def join(new_context, foundry, service):
    """Opens a user's page. The module throws no dice, so the test's are put into its requests."""
    context = new_context()
    dice = {"attack": [3, 3, 3], "defense": [6, 5, 4], "damage": [4, 5], "knockdown": [6, 5, 4]}

    def load_dice(route):
        request = route.request.post_data_json
        rolls = [{"key": key, "faces": faces} for key, faces in dice.items()]
        request["dice"] = {**request.get("dice", {}), "rolls": rolls}
        route.continue_(post_data=json.dumps(request))

    def open_page(user, query="", address=service):
        page = context.new_page()
        page.goto(f"{foundry}/?user={user}&service={address}&{query}")
        page.locator("#controls button").wait_for()
        return page

    context.route(f"{service}/v1/gurps/actions/*", load_dice)
    open_page.dice = dice
    return open_page


def aim(page, attacker, target):
    page.evaluate(
        """async ([attacker, target]) => {
          canvas.tokens.controlled = [(await fromUuid(`Scene.s.Token.${attacker}`)).object];
          game.user.targets = new Set([(await fromUuid(`Scene.s.Token.${target}`)).object]);
        }""",
        [attacker, target],
    )
    page.locator("#controls button").click()


def attack(page, attacker, target, weapon):
    aim(page, attacker, target)
    option = page.locator("option", has_text=weapon)
    page.locator("[name=weapon]").select_option(option.get_attribute("value"))
    page.locator("dialog button").first.click()


def state(page, name):
    return page.evaluate(
        """async (name) => {
          const { actor } = await fromUuid(`Scene.s.Token.${name}`);
          return [actor.system.HP.value, [...actor.statuses].sort()];
        }""",
        name,
    )


def test_a_player_shoots_the_owner_defends_and_the_gm_applies_and_reverts(join):
    gm, shooter, target = join("gm"), join("first"), join("second")
    attack(shooter, "ann", "bob", "Pistol")

    expect(target.locator("dialog h1")).to_have_text(BOB)
    expect(gm.locator("dialog")).to_have_count(0)
    target.get_by_role("button", name="Dodge (9)", exact=True).click()

    card = shooter.locator("#chat .tableref")
    card.locator("summary").click()
    # 24 feet away and 18 up is 30 feet, or 10 yards: -4.
    expect(card).to_contain_text("−4 Speed/range")
    expect(card.locator(".throw").first).to_contain_text("9 vs 10")
    expect(card.locator(".summary")).to_contain_text(BOB)
    expect(card.locator("i, button")).to_have_count(0)
    assert state(gm, "bob") == [12, []]

    # 2d+2 is 11, less DR 2: a major wound, and the knockdown roll fails.
    gm.get_by_role("button", name="Apply").click()
    expect(target.locator("#chat")).to_contain_text("Applied")
    assert state(target, "bob") == [3, ["prone", "reeling", "shock4", "stun"]]
    gm.get_by_role("button", name="Revert").click()
    expect(target.locator("#chat")).to_contain_text("For the GM to apply")
    assert state(target, "bob") == [12, []]


def test_the_gm_parries_for_a_token_that_no_player_owns(join):
    gm, player = join("gm"), join("first")
    join.dice["defense"] = [3, 3, 4]
    attack(player, "ann", "orc", "Broadsword")
    gm.get_by_role("button", name=re.compile(r"Parry.*\(10\)")).first.click()
    expect(gm.locator("#chat .throw").last).to_contain_text("10 vs 10")
    expect(gm.locator("#chat .throw")).to_have_count(2)


def test_the_maneuvers_of_both_tokens_and_the_attackers_shock_count(join):
    gm = join("gm")
    gm.evaluate(
        """async () => {
          const tokens = ["ann", "orc"].map((name) => fromUuid(`Scene.s.Token.${name}`));
          for (const { actor } of await Promise.all(tokens)) {
            actor.system.conditions.maneuver = "aoa_determined";
            actor.statuses.add("shock1");
          }
        }"""
    )
    join.dice["damage"] = [1]
    attack(gm, "ann", "orc", "Broadsword")
    # Skill 14, +4 for the maneuver and -1 for shock; after an All-Out Attack there is no defense.
    expect(gm.locator("#chat .throw").first).to_contain_text("9 vs 17")
    expect(gm.locator("#chat .throw").nth(1)).to_contain_text("Damage")


def test_an_all_out_attack_leaves_no_defense_until_its_card_is_reverted(join):
    gm = join("gm", "combat&away=first")
    join.dice.update(attack=[6, 6, 5], damage=[1])
    aim(gm, "ann", "orc")
    gm.get_by_label("Maneuver").select_option("ALL_OUT_ATTACK_STRONG")
    gm.get_by_role("button", name="Roll").click()
    expect(gm.locator("#chat footer")).to_contain_text("Ann: All-Out Attack (Strong)")
    gm.get_by_role("button", name="Apply").click()
    expect(gm.locator("#chat")).to_contain_text("Applied")

    join.dice["attack"] = [3, 3, 3]
    attack(gm, "orc", "ann", "Broadsword")
    expect(gm.locator("#chat > li").nth(1).locator(".throw b")).to_have_text(["Attack", "Damage"])
    gm.get_by_role("button", name="Revert").click()
    attack(gm, "orc", "ann", "Broadsword")
    expect(gm.get_by_role("button", name="Dodge (9)", exact=True)).to_be_visible()


def test_a_scene_that_is_measured_in_hexes_is_read_in_yards(join):
    gm = join("gm")
    gm.evaluate("Object.assign(canvas.scene.grid, { distance: 1, units: 'hexes' })")
    aim(gm, "ann", "orc")
    expect(gm.get_by_label("Distance")).to_have_value("1 yd")


def test_two_cards_both_count_and_reverting_one_keeps_the_other(join):
    gm = join("gm", "away=first&away=second")
    join.dice["damage"] = [1, 1]
    for count in (1, 2):
        attack(gm, "ann", "bob", "Pistol")
        gm.get_by_role("button", name="Dodge (9)", exact=True).click()
        expect(gm.get_by_role("button", name="Apply")).to_have_count(count)
    for count in (1, 2):
        gm.get_by_role("button", name="Apply").first.click()
        expect(gm.get_by_role("button", name="Revert")).to_have_count(count)
    assert state(gm, "bob") == [8, ["shock2"]]
    gm.get_by_role("button", name="Revert").last.click()
    expect(gm.get_by_role("button", name="Apply")).to_have_count(1)
    assert state(gm, "bob") == [10, ["shock2"]]


def test_the_statuses_of_a_token_count_and_a_closed_prompt_takes_the_best_defense(join):
    gm = join("gm", "away=second&lang=ru")
    gm.evaluate(
        "fromUuid('Scene.s.Token.bob').then(t => t.actor.toggleStatusEffect('stun', {active: 1}))"
    )
    attack(gm, "ann", "bob", "Pistol")
    expect(gm.locator("dialog h1")).to_have_text(BOB)
    gm.get_by_role("button", name="Close").click()
    expect(gm.locator("#chat .throw").nth(1)).to_contain_text("15 против 5")


def test_an_owner_who_never_answers_does_not_hold_up_the_attack(join):
    player = join("first")
    player.evaluate("game.settings.set('tableref', 'defenseSeconds', 1)")
    attack(player, "ann", "bob", "Pistol")
    expect(player.locator("#notifications")).to_contain_text("Waiting for Second player")
    expect(player.locator("#chat .throw").nth(1)).to_contain_text("15 vs 9")


def test_what_goes_wrong_is_said_in_a_notification(join, service):
    nowhere = f"http://127.0.0.1:{free_port()}"
    player = join("first", address=nowhere)
    notifications = player.locator("#notifications")
    player.locator("#controls button").click()
    expect(notifications).to_contain_text("Select one token")
    aim(player, "ann", "bob")
    expect(notifications).to_contain_text(f"No tableref service answers at {nowhere}")

    player.evaluate("address => game.settings.set('tableref', 'address', address)", service + "/")
    attack(player, "ann", "bob", "Broadsword")
    expect(notifications).to_contain_text(re.compile("reach", re.IGNORECASE))
    expect(player.locator("#chat li")).to_have_count(0)


def test_both_languages_have_the_same_messages_with_the_same_blanks():
    english, russian = (
        {
            key: sorted(re.findall(r"{\w+}", text))
            for key, text in json.loads((MODULE / "lang" / name).read_bytes()).items()
        }
        for name in ("en.json", "ru.json")
    )
    assert english == russian
    source = "".join(path.read_text("utf-8") for path in (MODULE / "scripts").iterdir())
    used = re.findall(r'(?:say\("|"TABLEREF\.)([\w.]+)"', source)
    assert used
    assert {f"TABLEREF.{key}" for key in used} <= set(english)
