"""The shared screen, at tables whose players call the API directly."""

import re
from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.endings import after_ada_went_out
from tests.browser.layout import CONTRACT_MELDS, LONG_NAMES, NINETEEN_MELDS, TWENTY_STACKS, assert_readable, resize
from tests.browser.onlookers import cards_on, end_round, named, pair, seat_players, watch

TV_SIZES = [(1280, 720), (1920, 1080)]
PHONE_SIZES = [(360, 640), (844, 390)]
DECK = [rank + suit for suit in "CDHS" for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"]]
GIN_HAND = "AS 2S 3S 4H 5H 6H 7C 8C 9C 10C"
SHORT_GAME = {"variant": "basic", "seat_count": 2, "scenario": stacked("8C 8D 8H", "2S 9C")}


def six_seats(winning_hand, melds=NINETEEN_MELDS, hand_size=13, pile_size=1, **extra):
    """Seat 0 can end the round in its first turn. The others hold what three decks have left."""
    used = [*winning_hand.split(), *extra.values(), *(card for _, cards in melds for card in cards.split())]
    rest = list((Counter(DECK * 3) - Counter(used)).elements())
    Random(0).shuffle(rest)
    *hands, discard, stock = (" ".join(rest.pop() for _ in range(size)) for size in [hand_size] * 5 + [pile_size, 4])
    scenario = stacked(winning_hand, *hands, stock=stock, discard=discard, melds=melds, **extra)
    return {"scenario": scenario, "rules": {"decks": 3}}


FULL_TABLES = {
    "romme": six_seats("QC QD QH"),
    "basic": six_seats("QC QD QH", hand_size=6),
    "rummy500": six_seats("QC QD QH", hand_size=7, pile_size=40),
    "gin": {"scenario": stacked(GIN_HAND, "KS KD KC QH JD 9D 7S 4D 3D 2H", stock="JC 6D 8D 10H"), "seat_count": 2},
    "indian": six_seats(f"{GIN_HAND} QC QD QS", melds=(), wild_card="KH"),
    "canasta": {
        "scenario": stacked(
            "AH AS 2C JK", "4C 4D 4H JK", "4C 5H", "4D 6H", stock="4H 4S 3S", discard="2D 3C 4S", melds=TWENTY_STACKS
        ),
        "seat_count": 4,
    },
    "contract": six_seats("QC QD QH JC JD JH", melds=CONTRACT_MELDS),
}


def assert_readable_at_every_size(tv):
    for size in PHONE_SIZES + TV_SIZES:
        resize(tv.page, *size)
        is_tv = size in TV_SIZES
        assert_readable(tv.page, may_scroll=not is_tv, smallest_px=size[1] / 60 if is_tv else 10)


def assert_names_are_whole(tv, count):
    for name in LONG_NAMES[:count]:
        expect(tv.main).to_contain_text(name)


@pytest.mark.parametrize("variant", FULL_TABLES)
def test_a_full_table_and_its_results_can_be_read_at_every_size_and_show_no_hand_in_play(room, variant):
    table = FULL_TABLES[variant]
    scenario = table["scenario"]
    host, guests = seat_players(room, variant=variant, turn_seconds=300, **table)
    tv = pair(room.tv(), host)
    expect(tv.prompt).to_contain_text("Christopher to ")
    expect(tv.melds).to_have_count(len(scenario["melds"]))
    spread_melds = [] if variant == "canasta" else scenario["melds"]
    public = [card for meld in spread_melds for card in meld["cards"]] + scenario["discard"]
    assert cards_on(tv) == named(" ".join([*public, scenario.get("wild_card", "")]))
    assert_names_are_whole(tv, len(guests) + 1)
    assert_readable_at_every_size(tv)

    end_round(host, *guests)
    expect(tv.main).to_contain_text(re.compile(r"Waiting for Christopher to decide\. \d:\d\d left"))
    assert cards_on(tv) >= named(" ".join(scenario["hands"][1]))
    assert_readable_at_every_size(tv)

    host.post("decision", {"round_number": 1, "choice": "finish"})
    expect(tv.standings).to_have_count(len(guests) + 1)
    expect(tv.page.locator(".code")).to_be_visible()
    assert_names_are_whole(tv, len(guests) + 1)
    assert_readable_at_every_size(tv)


def test_the_pairing_code_and_a_lobby_of_long_names_can_be_read_at_every_size(room):
    tv, host = room.tv(), room.guest(LONG_NAMES[0])
    expect(tv.heading("Pair this TV")).to_be_visible()
    assert_readable_at_every_size(tv)
    lobby = room.call("POST", "games", {"variant": "romme", "seat_count": 6}, host.token)
    host.game_id = lobby["id"]
    for name in LONG_NAMES[2:]:
        room.guest(name).join(lobby["join_code"])
    pair(tv, host)
    expect(tv.main).to_contain_text("3 days for a turn")
    assert_readable_at_every_size(tv)


def test_a_round_that_is_dealt_at_once_first_leaves_the_last_result_on_show(room):
    host, guests = seat_players(room, next_round="auto", rules={"max_rounds": 3}, **SHORT_GAME)
    tv = pair(room.tv(), host)
    watcher = watch(room, host)
    expect(watcher.prompt).to_have_text("Christopher to draw")
    for screen in (tv, watcher):
        screen.page.evaluate("window.now = Date.now(); Date.now = () => now")
    end_round(host, *guests)
    for screen in (tv, watcher):
        expect(screen.heading("went out")).to_be_visible()
        expect(screen.main).to_contain_text("Round 2 has been dealt.")
    assert cards_on(tv) == named("2S 9C")

    watcher.button("Show the table").click()
    expect(watcher.main).to_contain_text("Stock")
    tv.page.evaluate("now += 60_000")
    expect(tv.main).to_contain_text("Stock")


def test_a_finished_game_shows_a_code_that_takes_the_tv_to_a_new_table(room):
    host, _ = seat_players(room, **SHORT_GAME)
    tv = pair(room.tv(), host)
    host.post("leave")
    expect(tv.prompt).to_have_text("This TV was unpaired from its table.")

    host, (guest,) = seat_players(room, **SHORT_GAME)
    pair(tv, host)
    guest.post("leave")
    expect(tv.heading("wins")).to_be_visible()
    newcomer = room.guest("Cy")
    newcomer.game_id = room.call("POST", "games", {"variant": "gin", "bots": ["easy"]}, newcomer.token)["id"]
    pair(tv, newcomer)
    expect(tv.heading("Gin Rummy")).to_be_visible()
    tv.page.reload()
    expect(tv.heading("Gin Rummy")).to_be_visible()
    expect(tv.page.locator(".code")).to_have_count(0)


def test_unpairing_in_the_finished_game_darkens_the_tv_that_shows_its_rematch(room):
    tv, (ada, me, bo) = room.tv(), after_ada_went_out(room, rules={"max_rounds": 1})
    ada.pair(tv)
    for player in (bo, me):
        player.post("rematch")
    expect(tv.prompt).to_contain_text("to draw")
    ada.press("Menu")
    ada.press("Show on a TV")
    ada.press("Unpair every TV")
    expect(tv.prompt).to_have_text("This TV was unpaired from its table.")


def test_a_replaced_link_and_an_unpaired_tv_say_so_and_offer_a_way_on(room):
    host, guests = seat_players(room, **SHORT_GAME)
    tv, watcher = pair(room.tv(), host), watch(room, host)
    for screen in (tv, watcher):
        expect(screen.connection).to_have_text("Live")

    host.post("watch-token")
    expect(watcher.main).to_contain_text("The host may have replaced it.")
    assert_readable_at_every_size(watcher)
    watcher.page.get_by_role("link", name="Pair this screen as a TV").click()
    expect(watcher.heading("Pair this TV")).to_be_visible()
    host.move({"type": "draw_stock"})
    expect(tv.news).to_contain_text("drew")

    room.call("DELETE", f"games/{host.game_id}/screens", None, host.token)
    expect(tv.prompt).to_have_text("This TV was unpaired from its table.")
    assert_readable_at_every_size(tv)
    pair(tv, guests[0])
    expect(tv.prompt).to_have_text("Christopher to play")


def test_a_code_that_has_expired_gives_way_to_a_new_one(room):
    tv = room.tv()
    first = tv.code()
    token = tv.page.evaluate("JSON.parse(localStorage['rummy:/:pairing']).screen_token")
    room.call("DELETE", "screen", None, token)
    expect(tv.page.locator(".code")).not_to_have_text(first)
    expect(tv.prompt).to_have_count(0)


def test_a_watcher_follows_a_game_that_was_restored_to_an_earlier_state(room):
    host, _ = seat_players(room, **SHORT_GAME)
    backup = room.call("GET", f"watch/{host.get()['watch_token']}")
    host.move({"type": "draw_stock"})
    watcher = watch(room, host)
    expect(watcher.prompt).to_have_text("Christopher to play")
    watcher.page.route("**/v1/watch/*", lambda route: route.fulfill(json=backup))
    watcher.page.evaluate("dispatchEvent(new Event('online'))")
    expect(watcher.prompt).to_have_text("Christopher to draw")
    expect(watcher.news).not_to_contain_text("drew")
