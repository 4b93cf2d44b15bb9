"""The home screen says what is true now."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.devices import stacked
from tests.browser.late_answers import hold_next_answer
from tests.browser.layout import LONG_NAMES, seat_long_names


def entry(phone, name):
    return phone.page.get_by_role("link", name=name)


def test_home_says_that_it_is_loading_and_then_comes_whole_within_six_requests(room):
    ada, requested = room.phone("Ada"), []
    ada.elsewhere().host(bots=["easy"])
    ada.page.goto("about:blank")
    ada.stop_the_clock()
    release = hold_next_answer(ada, "**/v1/games?*")
    ada.page.on("request", lambda request: request.url.startswith("http") and requested.append(request.url))
    ada.page.goto(room.url)
    ada.page.until("isHeld && isSettled()")
    expect(ada.main).to_contain_text("Loading your games…")
    expect(ada.button("Play the computer")).to_have_count(0)
    release()
    expect(entry(ada, "Rommé with Easy bot")).to_be_visible()
    ada.page.clock.run_for(4000)
    ada.settle()
    assert len(requested) <= 6, requested


def test_the_countdown_runs_and_an_untimed_game_has_none(room):
    ada = room.phone("Ada")
    deal = {"bots": ["easy"], "scenario": stacked("9S KH", "2S KD")}
    ada.elsewhere().host(turn_seconds=300, **deal)
    ada.elsewhere().host(variant="basic", untimed=True, **deal)
    ada.stop_the_clock()
    ada.page.reload()
    expect(entry(ada, "Basic Rummy").locator("small")).to_have_text("Round 1")
    # No answer may come, since one would have the screen drawn again anyway.
    ada.page.route("**/v1/**", lambda _: None)
    before = re.search(r"\d:\d\d left", entry(ada, "Rommé").inner_text())[0]
    ada.page.clock.run_for(2000)
    expect(entry(ada, "Rommé")).not_to_contain_text(before)
    expect(entry(ada, "Rommé")).to_contain_text(re.compile(r"\d:\d\d left"))


def test_a_game_that_goes_on_without_the_player_says_that_they_left(room):
    ada = room.phone("Ada")
    here = ada.elsewhere()
    here.game_id, _ = seat_long_names(room, here.token, variant="romme", seat_count=3)
    expect(entry(ada, "Rommé with")).to_be_visible()
    ada.page.goto("about:blank")
    here.post("leave")
    ada.page.goto(room.url)
    expect(ada.page.get_by_role("region", name="Finished")).to_contain_text("You left this game")
    expect(ada.main).not_to_contain_text("Waiting for")


def test_a_lost_seat_is_shown(room):
    ada = room.phone("Ada")
    seat_long_names(room, ada.token(), variant="romme", seat_count=3)

    # Three real time-outs would take too long.
    def lose_the_seat(route):
        inbox = room.forward(route).json()
        for game in inbox["items"]:
            game["seats"][0] |= {"has_left": True, "left_reason": "missed_turns", "bot": "normal"}
            game["waiting_for"] = [1]
        route.fulfill(json=inbox)

    ada.page.route("**/v1/games?*", lose_the_seat)
    ada.page.reload()
    expect(entry(ada, "Seat lost")).to_contain_text("You missed three turns")


def test_a_game_that_is_lost_by_three_time_outs_says_so_and_not_that_the_player_left(own_server):
    deal = stacked("KC KD 4S", "3H 5D 8C", stock="QS 3C 4C 5C 9H 10H JH QH")
    ada, bo = own_server.start(forgive_outages=False).table(deal, turn_seconds=300)
    for card in ("3H", "5D"):
        own_server.skip(301)
        bo.draw_and_discard(card)
    own_server.skip(301)
    expect(ada.standings.last).to_contain_text("Missed three turns")
    expect(ada.main).to_contain_text("Too few players stayed.")
    ada.follow("Your games")
    expect(ada.main).to_contain_text("You missed three turns. Bo wins")


def test_a_removed_player_is_told_even_if_the_page_was_closed_but_one_who_left_is_not(room):
    ada, bo, cy = room.phone("Ada"), room.guest("Bo"), room.guest("Cy")
    for host in (bo, cy):
        ada.page.goto(f"{room.url}#join/{host.host(seat_count=3)['join_code']}")
        ada.press("Sit down")
        expect(ada.heading("Waiting for 1 more player")).to_be_visible()
    here = ada.elsewhere()
    ada.page.goto("about:blank")
    bo.post("kick", {"player_id": here.player_id()})
    here.call("POST", f"games/{cy.game_id}/leave")
    ada.page.goto(room.url)
    expect(ada.page.get_by_text("removed you")).to_have_text(["Bo removed you from their table of Rommé."])
    ada.press("OK")
    ada.page.reload()
    expect(ada.button("New table")).to_be_visible()
    expect(ada.main).not_to_contain_text("removed you")


def test_a_socket_is_replaced_after_the_server_was_away(room):
    ada, _ = room.table(stacked("9S KH", "2S KD"))
    expect(ada.connection).to_have_text("Live")
    ada.page.route("**/v1/**", lambda route: route.fulfill(status=503, json={"code": "unavailable"}))
    ada.page.evaluate("dispatchEvent(new Event('online'))")
    expect(ada.connection).to_have_text("Offline")
    with ada.page.expect_websocket():
        ada.page.unroute("**/v1/**")
    expect(ada.connection).to_have_text("Live")


def test_a_full_home_screen_with_the_operators_words_can_be_read(own_server):
    announcement, support_url = "<b>Closed</b> on Sunday.", "https://help.example.com/rummy"
    room = own_server.start(announcement=announcement, support_url=support_url)
    ada = room.phone(contrast="more")

    def expect_words():
        expect(ada.page.get_by_role("region", name="Announcement")).to_have_text(announcement)
        expect(entry(ada, "Help and support")).to_have_attribute("href", support_url)
        assert_usable(ada)

    expect_words()
    ada.enter_name(LONG_NAMES[-1])
    seat_long_names(room, ada.token(), variant="romme")
    room.guest(LONG_NAMES[-1]).host(invite=[ada.elsewhere().player_id()])
    expect(ada.button("Accept")).to_be_visible()
    expect(entry(ada, "and 3 others")).to_be_visible()
    expect_words()


def test_a_lobby_that_is_gone_after_its_time_is_not_blamed_on_its_host(room):
    ada, bo = room.phone("Ada"), room.guest("Bo")
    ada.page.goto(f"{room.url}#join/{bo.host(seat_count=3)['join_code']}")
    ada.press("Sit down")
    expect(ada.heading("Waiting for 1 more player")).to_be_visible()
    address, player_id = ada.page.url, ada.elsewhere().player_id()
    ada.page.goto("about:blank")
    bo.post("kick", {"player_id": player_id})  # To the page, this looks just like the lobby's removal.

    ada.page.clock.set_fixed_time(datetime.now() + timedelta(days=45))
    ada.page.goto(address)

    expect(ada.alert).to_have_text("No table that you can join has that code.")
