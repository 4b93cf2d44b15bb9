"""The hand and the open pile under a real finger."""

from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.dragging import corners, drag_by_finger, slide, tap, touch
from tests.browser.layout import RANKS, resize

BO = "2S QC QD"
PILE = "3D 7H QS KD 10H 10S 5D 6D AH 3H JD"


def selected(phone):
    return phone.page.locator(".held[aria-pressed=true]")


def test_a_tap_that_slides_selects_the_card_that_it_began_on(room):
    ada, _ = room.table(stacked("3C 5C 7D 9D JS KS 2H 4H 6H 8H", BO))
    for step in ((0, 0), (12, 0), (-12, 0), (0, 12), (0, -12), (9, 9), (18, 0)):
        slide(ada, ada.card("7D"), step)
        expect(selected(ada)).to_have_attribute("data-card", "7D")
        tap(ada, ada.card("7D"))
        expect(selected(ada)).to_have_count(0)
    ada.card("9D").press("Space")
    expect(selected(ada)).to_have_attribute("data-card", "9D")
    assert ada.cards() == "3C 5C 7D 9D JS KS 2H 4H 6H 8H"


def test_a_hand_that_shrinks_to_one_row_hides_no_card_and_takes_the_next_tap(room):
    ada, _ = room.table(stacked("KC KD KH 3C 5D 7D 9S JS 4H", BO))
    ada.draw()
    ada.page.emulate_media(reduced_motion="no-preference")
    ada.page.evaluate("""new MutationObserver(() => window.hadSign ||= Boolean(document.querySelector(".more")))
        .observe(document.body, { childList: true, subtree: true })""")
    ada.lay("KC KD KH")
    expect(ada.hand).to_have_count(7)
    ada.page.until("!document.getAnimations().length")
    tap(ada, ada.card("4H"))
    expect(selected(ada)).to_have_attribute("data-card", "4H")
    assert ada.page.evaluate("hadSign") is False


def test_a_card_is_dragged_straight_up_out_of_three_rows_also_when_they_scroll(room):
    hand = [rank + suit for suit in "CD" for rank in RANKS[1:10]] + ["4S", "8S"]
    ada, _ = room.table(stacked(" ".join(hand), BO, stock="KH", discard="KS", melds=[(1, "5S 6S 7S")]), variant="basic")
    ada.draw()
    start, end = corners(ada, ada.card("4S"), ada.meld("5S 6S 7S"))
    touch(ada, start, start | {"y": start["y"] - 30}, start | {"y": end["y"]}, end)
    expect(ada.meld("4S 5S 6S 7S")).to_be_visible()

    resize(ada.page, 360, 560)
    expect(ada.page.get_by_role("button", name="more cards")).to_be_visible()
    ada.page.locator(".hand").evaluate("hand => hand.scrollTo(0, 0)")
    order = ada.cards()
    slide(ada, ada.card("4D"), (0, -20), (0, -45))
    expect(ada.card("8S")).to_be_in_viewport(ratio=0.8)
    assert (ada.cards(), selected(ada).count()) == (order, 0)
    start, end = corners(ada, ada.card("8S"), ada.meld("4S 5S 6S 7S"))
    touch(ada, start, start | {"y": start["y"] - 30}, start | {"y": end["y"]}, end)
    expect(ada.meld("4S 5S 6S 7S 8S")).to_be_visible()


def test_the_open_pile_takes_the_room_that_the_melds_leave(room):
    def table(pile):
        return room.table(
            stacked("7C 7D 8S", BO, stock="4C", discard=pile, melds=[(1, "5S 6S 7S")]), variant="rummy500"
        )[0]

    cards = table(PILE).page.locator(".fanned")
    assert min(card.bounding_box()["height"] for card in cards.all()) > 60
    ada = table(f"{PILE} 2H 4H 5H 6H 8H 9H JH QH KH 2D 4D 8D 9D 10D AD AC 2C 3C")
    for card in ada.page.locator(".fanned").all():
        expect(card).to_be_in_viewport(ratio=0.9)
    expect(ada.page.locator(".more")).to_have_count(0)


def test_with_a_dig_staged_a_tap_on_the_top_discard_can_still_be_undone(room):
    ada, bo = room.table(stacked("7C 7D 8S", BO, stock="4C", discard=PILE), variant="rummy500")
    tap(ada, ada.button("Take 3 discards"))
    expect(ada.hand).to_have_count(6)
    tap(ada, ada.button("Take the discard"))
    expect(ada.hand).to_have_count(4)
    ada.press("Undo")
    assert (ada.cards(), bo.event_types()[-1]) == ("7C 7D 8S", "round_started")
    ada.press("Take 3 discards")
    ada.press("Take the discard")
    drag_by_finger(ada, ada.card("8S"), ada.page.locator(".fanned").first)
    expect(ada.prompt).to_contain_text("Waiting for Bo")
    assert (ada.cards(), bo.event_types()[-2:]) == ("7C 7D JD", ["drew_discard", "discarded"])
