"""The others' moves are played back. The page's clock is stopped, and moves only when a test says so."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.devices import spoken, stacked
from tests.browser.endings import GIN_DEFENDER, GIN_MELDS, finish_with, gin_deal, go_out, seated
from tests.browser.layout import assert_readable
from tests.browser.onlookers import cards_on, named
from tests.browser.playing_back import (
    LONGEST_MS,
    MOVING,
    assert_shows_the_servers_game,
    hear,
    is_playing,
    moving_table,
    moving_tv,
    seen,
    steps,
)
from tests.support.moves import DRAW, TAKE, discard, lay_off, meld, swap

STOCK = "2C 3H 4C 5C 6C 7C 8C 10C JC QC AC 2D 3D 4D 6D 7D"
BO_TO_MOVE = stacked("2H 4S 9C", "KC KD KH 9H 2S 5D", "JH 3C 7S", stock=STOCK, discard="8D KS", turn=1)
WITH_A_JOKER = BO_TO_MOVE | {"melds": [{"owner": 0, "cards": ["8H", "JK", "10H"]}], "opened": [True] * 3}


def step(counts, top, melds, flying):
    return {"counts": counts, "top": spoken(top), "melds": list(map(spoken, melds)), "flying": flying}


def throw_what_is_drawn(*players):
    for player in players:
        player.move(discard(player.move(DRAW)["events"][-1]["card"]))


def lap(room, **body):
    """Bo and Cy have moved, and Ada's phone shows Bo's draw."""
    ada, me, bo, cy = moving_table(room, ("Bo", "Cy"), scenario=BO_TO_MOVE, **body)
    throw_what_is_drawn(bo, cy)
    hear(ada, me)
    assert is_playing(ada)
    return ada, me


def test_each_event_is_shown_in_turn_and_moves_that_arrive_meanwhile_follow(room):
    ada, me, bo, cy = moving_table(room, ("Bo", "Cy"), scenario=WITH_A_JOKER)
    tv = moving_tv(room, me)
    bo.move(TAKE, swap(1, "9H"), meld("KC KD KH KS"), lay_off(1, "JK") | {"end": "low"}, discard("2S"))
    kings, run = "KC KD KH KS", "JK 8H 9H 10H"
    expected = [
        step([3, 7, 3], "8D", ["8H JK 10H"], spoken("KS")),
        step([3, 7, 3], "8D", ["8H 9H 10H"], spoken("9H JK")),
        step([3, 3, 3], "8D", ["8H 9H 10H", kings], spoken(kings)),
        step([3, 2, 3], "8D", [run, kings], spoken("JK")),
        step([3, 1, 3], "2S", [run, kings], spoken("8D 2S")),
        step([3, 1, 4], "2S", [run, kings], "back"),
        step([3, 1, 3], "2S", [f"{run} JH", kings], spoken("JH")),
        step([3, 1, 2], "7S", [f"{run} JH", kings], spoken("2S 7S")),
    ]
    playing = {device: steps(device) for device in (ada, tv)}
    for device, each in playing.items():
        hear(device, me)
        assert [next(each), next(each)] == expected[:2]
    expect(ada.prompt).to_contain_text("Bo swapped 9♥")

    cy.move(DRAW)
    cy.move(lay_off(1, "JH"), discard("7S"))
    for device, each in playing.items():
        hear(device, me)
        assert list(each) == expected[2:]
        assert_shows_the_servers_game(device)
    expect(ada.prompt).to_contain_text("Your turn")


def test_a_tv_keeps_new_cards_marked_through_the_discard(room):
    _, me, bo, cy = moving_table(room, ("Bo", "Cy"), scenario=WITH_A_JOKER)
    tv = moving_tv(room, me)
    bo.move(TAKE, meld("KC KD KH"), discard("2S"))
    cy.move(DRAW)
    hear(tv, me)
    assert [tv.page.locator("[data-fresh]").count() for _ in steps(tv)] == [0, 3, 3, 3]


def test_a_card_flies_from_where_it_lay_to_where_it_will_lie(room):
    ada, me, _ = moving_table(room, scenario=stacked("2H 4S 9C", "KC KD", stock="QH 3H"))
    stock = ada.page.locator("[data-stock]").bounding_box()
    ada.draw()
    # One's own move is not played back: the card can be chosen while it is in the air.
    assert not is_playing(ada)
    face, flight = ada.card("QH").locator(".card"), ada.page.locator(".flight")
    expect(face).to_be_hidden()
    ada.page.clock.run_for(32)
    assert flight.bounding_box() == pytest.approx(stock, abs=12)
    ada.page.clock.run_for(336)
    assert flight.bounding_box() == pytest.approx(ada.card("QH").bounding_box(), abs=12)
    ada.page.clock.run_for(100)
    expect(face).to_be_visible()
    expect(flight).to_have_count(0)

    ada.discard("QH")
    assert not is_playing(ada)
    assert seen(ada)["flying"] == spoken("2D QH")
    assert me.get()["round"]["discard_top"] == "QH"


def test_a_deep_draw_leaves_the_open_pile_card_by_card(room):
    scenario = stacked("2H 4S 9C", "KC KD 2S 5D", discard="3D KS 8D 9H", turn=1)
    ada, me, bo = moving_table(room, variant="rummy500", scenario=scenario)
    bo.move(TAKE | {"count": 3}, meld("KC KD KS"), discard("2S"))
    hear(ada, me)
    expect(ada.page.locator(".open-pile .card")).to_have_count(1)
    assert [each["flying"] for each in steps(ada)] == [spoken("KS 8D 9H"), spoken("KC KD KS"), spoken("2S")]
    assert_shows_the_servers_game(ada)


def test_a_turn_that_ran_out_and_a_rebuilt_stock_are_shown(own_server):
    room = own_server.start(forgive_outages=False)
    scenario = stacked("2H 4S 9C", "KC KD", stock="", discard="3D 8D 9H", turn=1)
    ada, me, _ = moving_table(room, scenario=scenario, turn_seconds=5000)
    own_server.skip(5001)
    while "turn_timed_out" not in me.event_types():
        me.get()
    hear(ada, me)
    shown = [(each["flying"], ada.prompt.inner_text()) for each in steps(ada)]
    assert [flying for flying, _ in shown[:3]] == ["", "back, back", "back"]
    for (_, told), words in zip(shown, ["ran out of time", "the new stock", "Bo drew", "Your turn"], strict=True):
        assert words in told


def test_the_winning_melds_come_before_the_result_and_the_next_deal_after_it(room):
    scenario = gin_deal(GIN_DEFENDER, f"{GIN_MELDS} 3C", discard="KC", turn=1)
    ada, me, bo = moving_table(room, variant="gin", scenario=scenario, next_round="auto")
    tv = moving_tv(room, me)
    finish_with(bo, "knock", "KC")
    for device in (ada, tv):
        hear(device, me)
        playing = steps(device)
        assert [next(playing)["flying"], next(playing)["flying"]] == [spoken("KC"), "back"]
        assert not cards_on(device) & named(f"{GIN_MELDS} 3C")
        next(playing)
        device.page.clock.run_for(1200)
        expect(device.page.locator(".finale")).to_contain_text("Bo knocked and won")
        assert cards_on(device) >= named(f"{GIN_MELDS} 3C")
        expect(device.heading("Bo knocked and won")).to_have_count(0)
        assert_readable(device.page)
        device.page.clock.run_for(3000)
        expect(device.heading("Bo knocked and won")).to_be_visible()

    assert seen(ada)["counts"] == [0, 0]
    ada.press("On to round 2")
    ada.page.clock.run_for(500)
    assert set(seen(ada)["flying"].split(", ")) >= named(" ".join(me.get()["you"]["hand"]))
    tv.page.clock.run_for(12_000)
    while not seen(tv)["flying"]:
        assert is_playing(tv)
        tv.page.clock.run_for(200)
    assert set(seen(tv)["flying"].split(", ")) == {"back", spoken(me.get()["round"]["discard_top"])}
    for device in (ada, tv):
        assert_shows_the_servers_game(device)


def test_a_new_game_is_dealt_once_and_then_the_computer_is_seen_to_play(room):
    ada = room.phone("Ada", **MOVING)
    ada.stop_the_clock()
    me = ada.elsewhere()
    game = me.host(variant="basic", seat_count=2, bots=["easy"])
    ada.page.goto(f"{room.url}#game/{game['id']}")
    hear(ada, me)
    shown = list(steps(ada))
    assert [each["counts"] for each in shown[:2]] == [[0, 0], [10, 10]]
    ada.page.clock.run_for(1500)
    ada.page.reload()
    hear(ada, me)
    assert not is_playing(ada)

    ada.draw()
    ada.page.clock.run_for(500)
    ada.discard(ada.cards().split()[0])
    hear(ada, me)
    assert [each["counts"][1] for each in steps(ada)][:2] == [10, 11]
    assert_shows_the_servers_game(ada)


def test_a_tap_on_the_stock_skips_and_draws(room):
    ada, me = lap(room)
    ada.page.locator("[data-stock]").tap(force=True)
    expect(ada.card("4C")).to_be_attached()
    assert me.get()["you"]["hand"].count("4C") == 1


def test_a_tap_on_a_card_skips_and_selects_it(room):
    ada, _ = lap(room)
    ada.select("9C")
    assert not is_playing(ada)
    expect(ada.card("9C")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("wait_ms", "by_key"), [(0, True), (1550, False)], ids=["earlier table", "last card in the air"]
)
def test_a_discard_that_the_player_has_not_seen_is_not_taken(room, wait_ms, by_key):
    ada, me = lap(room)
    ada.page.clock.run_for(wait_ms)
    pile = ada.button("Take the discard")
    pile.press("Enter") if by_key else pile.tap(force=True)
    ada.settle()
    assert (is_playing(ada), seen(ada)["flying"], seen(ada)["top"]) == (False, "", spoken("3H"))
    assert me.get()["round"]["phase"] == "draw"


@pytest.mark.parametrize("next_round", ["everyone", "auto"])
def test_taps_that_skip_the_end_of_a_round_play_nothing_and_choose_nothing(room, next_round):
    scenario = stacked("2S 9C", "KC KD KH", turn=1)
    ada, me, bo = moving_table(room, scenario=scenario, next_round=next_round, rules={"max_rounds": 3})
    go_out(bo)
    hear(ada, me)
    version = me.get()["version"]
    ada.page.locator("[data-stock]").tap(force=True)
    expect(ada.heading("Bo went out")).to_be_visible()
    way_on = ada.button("(Play on|On to round 2)")
    way_on.tap(force=True)
    ada.settle()
    expect(way_on).to_be_visible()
    assert me.get()["version"] == version
    ada.page.clock.run_for(500)
    way_on.tap()
    expect(way_on).to_be_hidden()


def test_a_key_skips(room):
    ada, _ = lap(room)
    ada.page.keyboard.press("Escape")
    assert_shows_the_servers_game(ada)


def test_a_long_catch_up_leaves_out_the_earliest_turns(room):
    scenario = stacked("2H 4S 9C", "KC KD", stock=f"{STOCK} 8S 9S 10S JS QS 3S 5S 6S", discard="KS")
    players = seated(room, room.phone("Ada"), scenario=scenario)
    tv = moving_tv(room, players[0])
    throw_what_is_drawn(*players * 10)
    hear(tv, players[0])
    tv.page.clock.run_for(500)
    stock = int(tv.page.get_by_text("Stock ").inner_text().split()[1])
    assert 4 < stock < 18
    tv.page.clock.run_for(LONGEST_MS - 500)
    assert_shows_the_servers_game(tv)


def test_playback_takes_a_twentieth_of_a_clock_that_is_running_out(room):
    ada, me, bo, cy = moving_table(room, ("Bo", "Cy"), scenario=BO_TO_MOVE, turn_seconds=3000)
    now = datetime.now().astimezone() + timedelta(seconds=2990)
    ada.page.clock.set_system_time(now)
    bo.move(TAKE, meld("KC KD KH KS"), discard("2S"))
    throw_what_is_drawn(cy)
    hear(ada, me)
    left = datetime.fromisoformat(me.get()["deadline"]) - now
    ada.page.clock.run_for(left // timedelta(milliseconds=20) + 1)
    expect(ada.prompt).to_contain_text("Your turn")
    assert not is_playing(ada)


def test_nothing_is_played_back_in_a_hidden_tab_or_with_reduced_motion(room):
    ada, me, bo, cy = moving_table(room, ("Bo", "Cy"), scenario=BO_TO_MOVE)
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""

    def moves_after_a_turn_by(player):
        throw_what_is_drawn(player)
        hear(ada, me)
        return is_playing(ada) or bool(seen(ada)["flying"])

    assert moves_after_a_turn_by(bo)
    ada.page.evaluate(hide, True)
    assert not is_playing(ada)
    assert not moves_after_a_turn_by(cy)
    ada.page.evaluate(hide, False)
    ada.page.emulate_media(reduced_motion="reduce")
    assert not moves_after_a_turn_by(me)
