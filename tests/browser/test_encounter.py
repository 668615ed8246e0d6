"""The playground's third view."""

import re

from playwright.sync_api import expect

from tests.browser.forms import give_dice
from tests.browser.relay import Relay


def start(visit, hide=False):
    gm = visit("#/encounter")
    gm.get_by_label("Name, if any").fill("<b>The bridge</b>")
    if hide:
        gm.get_by_label("Hide statistics").last.check()
    gm.get_by_role("button", name="Start as the GM").click()
    expect(gm.locator(".live")).to_have_text("Live")
    return gm


def invite(gm, visit, name):
    gm.get_by_label("Whom they play").select_option(label=name)
    gm.get_by_role("button", name="Make a link").click()
    player = visit(gm.get_by_label(f"Link for {name}").input_value())
    expect(player.locator(".live")).to_have_text("Live")
    return player


def hit_points(page, id):
    return page.locator(f'.member[data-id="{id}"] .bar b').first


def test_two_pages_see_a_shot_its_defense_and_its_undo_live(visit):
    gm = start(visit)
    player = invite(gm, visit, "Bob")
    expect(player.locator(".toolbar h2")).to_have_text("<b>The bridge</b>")
    expect(player.get_by_role("button", name="Undo")).to_have_count(0)

    give_dice(gm, attack=[2, 2, 3], defense=[6, 6, 5], damage=[3, 3, 3, 3, 3])
    gm.get_by_role("button", name="Declare").click()
    player.locator(".prompt").get_by_role("button", name="Dodge 8", exact=True).click()
    for page in (gm, player):
        # 15 damage against DR 12.
        expect(hit_points(page, "bob")).to_have_text("9")
        expect(page.locator(".log > li").first).to_contain_text("3 injury")
        expect(page.locator(".prompt")).to_have_count(0)

    gm.get_by_role("button", name="Undo").click()
    for page in (gm, player):
        expect(hit_points(page, "bob")).to_have_text("12")
        expect(page.locator(".entry > :first-child")).to_have_text(["5", "4", "3", "2", "1"])


def test_a_player_sees_no_hidden_statistics_and_loses_a_revoked_link(visit):
    gm = start(visit, hide=True)
    player = invite(gm, visit, "Ann")
    player.get_by_role("button", name="Odds").click()
    expect(player.locator(".outlook .bar").first).to_contain_text("Hit")
    player.get_by_role("button", name="Declare").click()
    expect(player.locator(".log > li").first).to_contain_text("Ann fires")
    expect(hit_points(gm, "bob")).to_be_visible()
    expect(hit_points(player, "bob")).to_have_count(0)
    assert not re.search(r"undefined|null|NaN", player.inner_text("main"))

    gm.get_by_role("button", name="Revoke").click()
    expect(player.get_by_role("alert")).to_contain_text("revoked")


def test_an_action_whose_reply_is_lost_is_made_once(visit):
    gm = start(visit)
    lost = []

    def lose_the_reply(route):
        lost.append(route.fetch().json()["version"])
        route.abort()

    gm.route("**/actions/shoot", lose_the_reply, times=1)
    with gm.expect_response("**/actions/shoot") as retried:
        gm.get_by_role("button", name="Declare").click()
    assert lost == [retried.value.json()["version"]] == [2]


def test_a_page_whose_connection_is_cut_catches_up_with_no_gap_or_repeat(visit, service):
    gm = start(visit)
    with Relay(service) as relay:
        watcher = visit(gm.url.replace(service, relay.url))
        expect(watcher.locator(".entry > :first-child")).to_have_text(["1"])

        relay.cut()
        expect(watcher.locator(".live")).to_have_text("Not connected")
        gm.get_by_role("combobox", name="Action").select_option("check")
        gm.get_by_role("button", name="Declare").click()
        expect(gm.locator(".entry")).to_have_count(2)
        gm.get_by_role("button", name="Undo").click()
        expect(gm.locator(".entry")).to_have_count(3)
        assert watcher.locator(".entry").count() == 1

        relay.mend()
        expect(watcher.locator(".live")).to_have_text("Live")
        gm.get_by_role("button", name="Declare").click()
        expect(watcher.locator(".entry > :first-child")).to_have_text(["4", "3", "2", "1"])
        expect(watcher.locator(".toolbar")).to_contain_text("version 4")


def test_a_phone_says_the_result_beside_the_button_until_it_is_undone(visit):
    gm = start(visit)
    gm.set_viewport_size({"width": 360, "height": 740})
    gm.get_by_role("combobox", name="Action").select_option("check")
    gm.get_by_role("button", name="Declare").click()
    expect(gm.locator(".entry")).to_have_count(2)
    summary = gm.locator(".entry > :nth-child(2)").first.inner_text()
    expect(gm.locator(".outlook").get_by_text(summary)).to_be_visible()
    gm.get_by_role("button", name="Undo").click()
    expect(gm.locator(".outlook")).to_be_empty()


def test_a_page_that_is_told_of_lost_changes_says_so_and_follows_on(visit):
    gm = start(visit)
    lost = 'event: end\ndata: {"status": 409, "code": "CONFLICT", "field": "after"}\n\n'
    gm.route("**/events?*", lambda route: route.fulfill(body=lost), times=1)
    gm.reload()
    expect(gm.get_by_role("alert")).to_contain_text("lost the newest changes")
    gm.get_by_role("combobox", name="Action").select_option("check")
    gm.get_by_role("button", name="Declare").click()
    expect(gm.locator(".entry > :first-child")).to_have_text(["2"])


def test_a_player_is_not_offered_the_fields_that_are_the_gms(visit):
    gm = start(visit)
    for page, offered in ((gm, 1), (invite(gm, visit, "Ann"), 0)):
        adder = page.locator('.adder[data-path="action+"]')
        adder.locator("summary").click()
        expect(adder.locator("b", has_text="Darkness")).to_have_count(1)
        expect(adder.locator("b", has_text="Unaware")).to_have_count(offered)
