"""Checking a deal against what the phone showed, without crypto.subtle."""

import re
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.browser.devices import spoken, stacked
from tests.browser.endings import DECLARABLE, KINGS, VARIANTS, catch_up, finish_with, seated, show
from tests.browser.modules import allow_imports
from tests.support.moves import DRAW, DROP, PUT_BACK, TAKE

MATCHES = "Your cards match the shuffle."
DIFFERS = "This deal does not check out."
GAME_ANSWERS = re.compile(r"/v1/games/\w+(\?after=\d+)?$")
# Frames then come without the game, as large ones do, so that the page reads it.
STRIP_FRAMES = """() => {
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
    Object.defineProperty(MessageEvent.prototype, "data", {
        get() { return JSON.stringify({ ...JSON.parse(get.call(this)), game: undefined, events: undefined }); },
    });
}"""


def play_until_a_draw(phone, players, *, is_tapped=False):
    """Everyone draws and discards, until the phone has shown its player drawing from the stock."""
    while True:
        catch_up(phone, players[0])
        player = players[players[0].get()["round"]["turn"]]
        allowed = player.get()["you"]["allowed"]
        if "draw_stock" in allowed:
            phone.draw() if is_tapped and player is players[0] else player.move(DRAW)
            if player is players[0]:
                return catch_up(phone, player)
        else:
            player.move({"type": "pass"} if "pass" in allowed else discard_from(player))


def discard_from(player):
    return {"type": "discard", "card": player.get()["you"]["hand"][0]}


def end_and_check(phone, players):
    for player in players[1:]:
        player.post("leave")
    phone.press("Check the deal")


def findings(phone, answer):
    expect(phone.sheet.locator(".verdict")).to_be_visible()
    return " ".join(phone.sheet.get_by_role("listitem").filter(has=phone.page.get_by_label(answer)).all_inner_texts())


def tamper(phone, address, change):
    def answer(route):
        body = phone.room.forward(route).json()
        change(body)
        route.fulfill(json=body)

    phone.page.evaluate(STRIP_FRAMES)
    phone.page.route(address, answer)


def other_than(card):
    return "2C" if card == "AS" else "AS"


def test_the_pages_sha256_agrees_with_hashlib_across_block_boundaries(room):
    texts = [*("x" * length for length in range(200)), "Rommé ♠ 🃏"]
    digests = allow_imports(room.phone().page).evaluate(
        "async texts => texts.map((await import('./assets/results/deal/sha256.js')).sha256)", texts
    )
    assert digests == [sha256(text.encode()).hexdigest() for text in texts]


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_honest_deal_of_each_game_checks_out(room, variant):
    ada = room.phone("Ada")
    players = seated(room, ada, variant=variant)
    play_until_a_draw(ada, players, is_tapped=True)
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(MATCHES)
    checked = findings(ada, "Yes:")
    for claim in ("got during the round", "your hand", "on the table", "saw yourself draw", "at the end"):
        assert claim in checked
    shown = ada.sheet.locator(".card").evaluate_all("all => all.map(card => card.ariaLabel)")
    assert sorted(shown) == sorted(map(spoken, players[0].get("/rounds/1")["hands"][0]))


@pytest.mark.parametrize("first", [0, 1])
def test_a_deal_with_an_extra_first_card_checks_out_for_either_seat(room, first):
    ada = room.phone("Ada")
    hands = ["KC KD KH", "2S 9C"] if first else ["2S 9C", "KC KD KH"]
    players = seated(room, ada, scenario=stacked(*hands, turn=1 - first), rules={"extra_first_card": True})
    players[1 - first].move({"type": "meld", "cards": ["KC", "KD", "KH"]}, {"type": "discard", "card": "2D"})
    ada.press("Play on")
    expect(ada.hand).to_have_count(13 if first else 14)
    play_until_a_draw(ada, players)
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(MATCHES)


@pytest.mark.parametrize(
    ("variant", "moves"), [("romme", [TAKE, PUT_BACK, DRAW]), ("indian", [DROP])], ids=["put back", "dropped"]
)
def test_a_card_that_is_put_back_and_a_drop_check_out(room, variant, moves):
    ada = room.phone("Ada")
    players = seated(room, ada, ("Bo", "Cy"), variant=variant)
    first = players[players[0].get()["round"]["turn"]]
    for action in moves:
        first.move(action)
        catch_up(ada, players[0])
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(MATCHES)


def test_a_round_of_gin_that_the_same_dealer_deals_again_checks_out(room):
    ada = room.phone("Ada")
    me, bo = players = seated(room, ada, variant="gin", scenario=stacked("KC KD 4H", "2S 9C", stock="2C 3C", turn=0))
    dealer = me.get()["round"]["dealer"]
    me.move({"type": "draw_discard"}, {"type": "discard", "card": "4H"})
    ada.press("Play on")
    expect(ada.hand).to_have_count(10)
    assert bo.get()["round"]["dealer"] == dealer
    play_until_a_draw(ada, players)
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(MATCHES)


def test_a_deal_that_passes_over_a_seat_that_is_out_of_the_pool_checks_out(room):
    ada = room.phone("Ada")
    scenario = stacked(DECLARABLE, "AS 9D", "3S 9H", discard="7D", wild_card="8S", scores=[0, 100, 0])
    players = seated(room, ada, ("Bo", "Cy"), variant="indian", scenario=scenario, rules={"pool": 101})
    finish_with(players[0], "declare", "7D")
    ada.press("Play on")
    expect(ada.hand).to_have_count(13)
    play_until_a_draw(ada, players)
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(MATCHES)


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_honest_round_checks_out_after_a_turn_that_ran_out_while_the_page_was_closed(own_server, variant):
    room = own_server.start(forgive_outages=False)
    ada = room.phone("Ada")
    me, bo = players = seated(room, ada, variant=variant, turn_seconds=300)
    ada.page.goto("about:blank")
    while not me.get()["you"]["missed_turns"]:
        own_server.skip(301)
    show(ada, me)
    ada.page.reload()
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(MATCHES)
    assert "turn_timed_out" in bo.event_types()


@pytest.mark.parametrize("empty_stock", ["reshuffle", "turn_over"])
def test_draws_from_a_rebuilt_stock_check_out_across_reloads(room, empty_stock):
    ada = room.phone("Ada")
    rules = {"hand_size": 14, "jokers": 0, "empty_stock": empty_stock}
    players = seated(room, ada, ("Bo", "Cy"), variant="basic", rules=rules)
    while players[0].event_types().count("stock_rebuilt") < 2:
        play_until_a_draw(ada, players)
        ada.page.reload()
    play_until_a_draw(ada, players)
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(MATCHES)


def shown_a_changed_hand(room):
    """After her draw, Ada's phone is shown another card in her hand, and then the true hand again."""

    def change_a_card(game):
        game["you"]["hand"][0] = other_than(game["you"]["hand"][0])

    ada = room.phone("Ada")
    players = seated(room, ada)
    play_until_a_draw(ada, players)
    tamper(ada, GAME_ANSWERS, change_a_card)
    players[0].move(discard_from(players[0]))
    catch_up(ada, players[0])
    ada.page.unroute_all(behavior="wait")
    play_until_a_draw(ada, players)
    return ada, players


def test_a_hand_that_was_changed_in_mid_round_is_caught(room):
    ada, players = shown_a_changed_hand(room)
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(DIFFERS)
    assert findings(ada, "No:").split("\n")[1:] == ["It gives your hand, each time that this device showed it"]


@pytest.mark.parametrize(
    "retell",
    [lambda game: game.update(scenario=True), lambda game: game["you"].update(seat=1)],
    ids=["stacked", "seat"],
)
def test_the_server_cannot_void_the_notes_by_describing_the_table_anew(room, retell):
    ada, players = shown_a_changed_hand(room)
    tamper(ada, GAME_ANSWERS, retell)
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(DIFFERS)
    assert re.search("describes the table.*your hand", findings(ada, "No:"), re.DOTALL)


def test_a_hand_that_the_seed_never_dealt_is_caught_though_the_history_agrees_with_the_seed(room):
    def slip_in_a_card(game):
        if hand := game["you"].get("hand"):
            hand[0] = other_than(hand[0])

    ada = room.phone("Ada")
    tamper(ada, GAME_ANSWERS, slip_in_a_card)
    end_and_check(ada, seated(room, ada))
    expect(ada.sheet).to_contain_text(DIFFERS)
    assert "your hand" in findings(ada, "No:")
    assert "every card of the server" in findings(ada, "Yes:")


@pytest.mark.parametrize("is_covered_up", [False, True])
def test_a_draw_that_was_not_the_top_of_the_stock_is_caught_even_behind_an_invented_new_stock(room, is_covered_up):
    def invent_a_new_stock(history):
        started, *events = history["events"]
        rebuilt = {"seq": started["seq"] + 1, "type": "stock_rebuilt", "stock_count": started["stock_count"]}
        history["events"] = [started, rebuilt, *(event | {"seq": event["seq"] + 1} for event in events)]

    ada = room.phone("Ada")
    players = seated(room, ada)
    dealt = players[0].get()["you"]["hand"]

    def change_the_draw(game):
        if len(hand := game["you"].get("hand", [])) > len(dealt):
            (drawn,) = {card for card in hand if hand.count(card) > dealt.count(card)}
            game["you"]["hand"] = [*dealt, other_than(drawn)]

    tamper(ada, GAME_ANSWERS, change_the_draw)
    if is_covered_up:
        tamper(ada, "**/rounds/1", invent_a_new_stock)
    play_until_a_draw(ada, players)
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(DIFFERS)
    assert "your hand" in findings(ada, "No:")
    assert ("every card of the server" in findings(ada, "No:")) == is_covered_up


def test_a_seed_that_was_changed_after_the_deal_is_caught_though_it_has_a_fitting_seal(room):
    ada = room.phone("Ada")
    players = seated(room, ada)
    forged = {"seed": "0" * 64, "deal_commitment": sha256(b"0" * 64).hexdigest()}
    tamper(ada, GAME_ANSWERS, lambda game: game.get("last_round", {}).update(forged))
    end_and_check(ada, players)
    expect(ada.sheet).to_contain_text(DIFFERS)
    assert "got during the round" in findings(ada, "No:")


def test_a_device_claims_only_what_it_saw(room):
    ada = room.phone("Ada")
    players = seated(room, ada)
    late, later = (room.phone(storage_state=guest_alone(ada)) for _ in range(2))
    play_until_a_draw(ada, players)
    show(late, players[0])
    end_and_check(late, players)
    expect(late.sheet).to_contain_text("Partly checked.")
    assert "1 move of yours" in findings(late, "Not checked:")

    show(later, players[0])
    later.press("Check the deal")
    expect(later.sheet).to_contain_text("This device cannot vouch for this deal.")
    assert "this device" not in findings(later, "Yes:")


def guest_alone(phone):
    """The storage of another device of the same player."""
    state = phone.page.context.storage_state()
    (origin,) = state["origins"]
    origin["localStorage"] = [each for each in origin["localStorage"] if each["name"].endswith(":guest")]
    return state


def test_a_stacked_round_is_not_passed_off_as_shuffled(room):
    ada = room.phone("Ada")
    end_and_check(ada, seated(room, ada, scenario=KINGS))
    expect(ada.sheet).to_contain_text("there is no shuffle to check")
