"""A tap that cannot act says why, only legal steps are lit, and a server that hangs is owned up to."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.dragging import drag_by_finger, tap
from tests.browser.endings import INDIAN_HANDS, indian_deal
from tests.browser.late_answers import hold_next_answer

BO = "2S 9C QD"
STOCK = "Draw from the stock"


def assert_says(phone, target, reason):
    tap(phone, phone.button(target) if isinstance(target, str) else target)
    expect(phone.alert).to_contain_text(reason)
    phone.button("Dismiss").press("Enter")
    expect(phone.alert).to_have_count(0)


def assert_lit(phone, count):
    phone.settle()
    expect(phone.page.locator("[data-ready], [data-beckons], [data-fits]")).to_have_count(count)


def table(room, scenario, **body):
    ada, bo = room.table(scenario, **body)
    ada.stop_long_timers()
    return ada, bo


def test_each_control_says_why_it_cannot_act_before_during_and_after_a_turn(room):
    ada, bo = table(room, stacked("KC KD KH 9S", BO, melds=[(1, "5S 6S 7S")], opened=[False, True]))
    for target in ("Meld", "Discard", ada.melds):
        assert_says(ada, target, "Draw a card first.")
    assert_says(ada, "Undo", "There is nothing to undo.")
    drag_by_finger(ada, ada.card("9S"), ada.button("Take the discard"))
    expect(ada.alert).to_have_text("Draw a card first.")
    assert bo.event_types()[-1] == "round_started"
    ada.press("Take the discard")
    ada.press("Put back")
    assert_says(ada, "Take the discard", "You put that card back")
    ada.draw()
    assert_says(ada, STOCK, "You have your card for this turn.")
    ada.discard("9S")
    for target in (STOCK, "Hint", "Meld", ada.melds):
        assert_says(ada, target, "It is not your turn yet.")


@pytest.mark.parametrize(
    ("variant", "scenario", "reasons"),
    [
        ("gin", stacked("KC 9S", BO, stock="3C 4C 5C 6C"), {STOCK: "or pass.", ".knock-limit": "10 or less"}),
        ("rummy500", stacked("KC 9S", BO, stock=""), {STOCK: "The stock is empty.", "Meld": "The stock is empty."}),
        ("indian", indian_deal(INDIAN_HANDS[:2]), {"Discard": "Draw a card first.", ".wild-card": "cannot be taken"}),
    ],
    ids=["gin", "rummy500", "indian"],
)
def test_each_game_has_its_own_reasons(room, variant, scenario, reasons):
    ada, _ = table(room, scenario, variant=variant)
    for target, reason in reasons.items():
        assert_says(ada, ada.page.locator(target) if target.startswith(".") else target, reason)


def test_nothing_is_lit_that_the_server_would_refuse(room):
    deal = stacked("2H 3H 4H KC KD KH 8S JK", BO, discard="QS", melds=[(1, "5S 6S 7S")], opened=[False, True])
    ada, _ = room.table(deal, rules={"joker_discard": False, "taken_discard": "free", "rediscard": False})
    ada.press("Take the discard")

    def assert_selecting_lights(cards, count):
        ada.select(cards)
        assert_lit(ada, count)
        for card in cards.split():
            tap(ada, ada.card(card))

    # A legal discard lights its button and the pile.
    for cards, count in {"QS": 0, "JK": 0, "8S": 2, "2H 3H KC": 0, "2H 3H 4H": 1}.items():
        assert_selecting_lights(cards, count)
    ada.lay("2H 3H 4H")
    assert_selecting_lights("8S", 0)
    ada.lay("KC KD KH")
    assert_selecting_lights("8S", 3)


def test_a_meld_is_not_lit_for_the_card_that_must_be_kept_to_discard(room):
    deal = stacked("KC KD 8S", BO, stock="KH", melds=[(1, "5S 6S 7S")])
    ada, _ = room.table(deal, variant="basic", rules={"must_discard": True})
    ada.draw()
    ada.lay("KC KD KH")
    ada.select("8S")
    assert_lit(ada, 2)


@pytest.mark.parametrize(
    ("call", "cards", "button", "words", "left"),
    [
        ("moves/check", "KC KD KH", "Meld", "No answer from the server yet.", "4H 2C 9S"),
        ("moves", "KC", "Discard", "Your move is saved", "4H 2C KD 9S KH"),
    ],
    ids=["check", "move"],
)
def test_a_server_that_hangs_is_told_of_in_two_seconds_and_the_hand_stays_free(room, call, cards, button, words, left):
    ada, bo = room.table(stacked("KC KD KH 9S 4H", BO))
    ada.draw()
    ada.select(cards)
    expect(ada.connection).to_have_text("Live")
    ada.stop_the_clock()
    release = hold_next_answer(ada, f"**/{call}")
    ada.button(button).press("Enter")
    ada.page.until("isHeld")
    ada.page.clock.run_for(2000)
    expect(ada.prompt).to_contain_text(words)
    expect(ada.connection).to_have_text("No answer")

    ada.card("4H").press("Shift+Home")
    ada.select("9S")
    ada.button(button).press("Enter")
    expect(ada.alert).to_have_text("Still waiting for the server.")
    release()
    expect(ada.alert).to_have_count(0)
    expect(ada.connection).to_have_text("Live")
    expect(ada.card("9S")).to_have_attribute("aria-pressed", "true")
    assert (ada.cards(), bo.event_types().count("discarded")) == (left, int(call == "moves"))
