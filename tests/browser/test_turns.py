"""What a player can do in a turn."""

from playwright.sync_api import expect

from tests.browser.devices import stacked

BO = "2S 9C KD"


def test_the_hand_is_sorted_by_suit_rank_or_melds(room):
    ada, _ = room.table(stacked("9H 2C JK 9C 4S 5S 9D KH 3S", BO, stock="AD 6D"))
    assert ada.cards() == "2C 9C 9D 3S 4S 5S 9H KH JK"
    ada.press("Sort")
    assert ada.cards() == "2C 3S 4S 5S 9C 9D 9H KH JK"
    ada.press("Sort")
    expect(ada.page.locator(".held[data-group]")).to_have_count(7)
    assert ada.cards().endswith("2C KH")
    ada.page.reload()
    expect(ada.button("Sort")).to_contain_text("by melds")


def test_a_refusal_shows_the_servers_reason_and_undo_takes_a_meld_back(room):
    ada, bo = room.table(stacked("7C 7D 7H 9S KH", BO))
    ada.draw()
    ada.lay("7C 7D 9S")
    expect(ada.alert).to_contain_text("is not a set or a run")
    ada.card("9S").click()
    ada.lay("7H")
    ada.discard("KH")
    expect(ada.alert).to_have_text("Your melds are worth 21 points; opening takes 30.")
    ada.press("Undo")
    expect(ada.melds).to_have_count(0)
    expect(ada.prompt).to_contain_text("Opening: 0 of 30")
    assert ada.cards() == "2C 7C 7D 9S 7H KH"
    assert bo.event_types()[-1] == "drew_stock"


def test_a_taken_discard_can_be_put_back(room):
    ada, bo = room.table(stacked("7C 9S KH", BO, discard="QD"))
    ada.press("Take the discard")
    expect(ada.card("QD")).to_be_visible()
    ada.press("Put back")
    expect(ada.button("Take the discard")).to_be_disabled()
    ada.draw()
    assert ada.cards() == "2C 7C 9S KH"
    assert bo.event_types()[-3:] == ["drew_discard", "put_back", "drew_stock"]


def test_the_player_is_asked_when_cards_could_be_played_in_two_ways(room):
    melds = [(1, "5H 6H 7H"), (1, "9D 9H JK")]
    ada, bo = room.table(stacked("JK JK JK 9S 4D", BO, melds=melds, opened=[True, True]))
    ada.draw()
    ada.play_on("5H 6H 7H", "JK")
    ada.press("At the low end")
    ada.play_on("9D 9H JK", "9S")
    ada.press("Lay off")
    ada.lay("4D JK JK")
    ada.press("As a set")
    ada.press("Lay down")
    assert [(meld["kind"], " ".join(meld["cards"])) for meld in bo.get()["round"]["melds"]] == [
        ("run", "JK 5H 6H 7H"),
        ("set", "9D 9H 9S JK"),
        ("set", "4D JK JK"),
    ]
    assert ada.cards() == "2C"


def test_one_of_two_twins_can_be_played(room):
    ada, _ = room.table(stacked("KH KH 9S", BO))
    ada.draw()
    ada.card("KH").last.click()
    ada.press("Discard")
    assert ada.cards() == "2C 9S KH"


def test_a_hint_sets_the_move_up_without_playing_it(room):
    ada, bo = room.table(stacked("KC KD KH 3C 4C", BO, stock="2C 8D", discard="9H"))
    ada.press("Hint")
    expect(ada.prompt).to_have_text("Hint: draw from the stock. 9♥\ufe0e does too little for this hand.")
    ada.draw()
    ada.press("Hint")
    expect(ada.meld("KC KD KH")).to_be_visible()
    assert bo.get()["round"]["melds"] == []
    ada.press("Go out")
    expect(ada.heading("You went out")).to_be_visible()


def test_a_table_without_hints_offers_neither_a_hint_nor_the_meld_order(room):
    ada, _ = room.table(stacked("7C 9S KH", BO), hints=False)
    expect(ada.button("Hint")).to_have_count(0)
    ada.press("Sort")
    ada.press("Sort")
    expect(ada.button("Sort")).to_contain_text("by suit")


def test_the_prompt_and_the_meter_follow_a_taken_discard_into_the_opening(room):
    ada, _ = room.table(stacked("KC KD KH 2S 3S 9H", "2H 9C", discard="4S"))
    meter = ada.page.locator(".meter")
    ada.press("Take the discard")
    ada.lay("KC KD KH")
    expect(ada.prompt).to_contain_text("too, or undo and put it back. Opening: 30 of 30, without 4")
    expect(meter).not_to_have_attribute("data-reached", "true")
    ada.press("Undo")
    ada.lay("2S 3S 4S")
    expect(ada.prompt).to_have_text("Meld more to open, or undo. Opening: 9 of 30")
    ada.lay("KC KD KH")
    expect(meter).to_have_attribute("data-reached", "true")


def test_a_hint_adds_to_what_is_staged_and_never_takes_it_away(room):
    ada, _ = room.table(stacked("KC KD KH 7S 8S 9S 10S 4H", "2H 9C"))
    ada.draw()
    ada.lay("8S 9S 10S")
    ada.press("Hint")
    expect(ada.melds).to_have_count(2)
    expect(ada.meld("8S 9S 10S")).to_be_visible()
    expect(ada.meld("KC KD KH")).to_be_visible()


def test_a_hint_that_does_not_fit_what_is_staged_is_only_told(room):
    ada, _ = room.table(stacked("5C 5D 5H 6H 7H 8H 9H KS", "2H 9C"))
    ada.draw()
    ada.lay("5H 6H 7H")
    ada.press("Hint")
    expect(ada.prompt).to_contain_text("Hint: you could undo, and meld")
    expect(ada.melds).to_have_count(1)
    expect(ada.meld("5H 6H 7H")).to_be_visible()


def test_a_round_of_basic_rummy_ends_with_a_tap_on_the_discard_pile(room):
    ada, bo = room.table(stacked("7C 7D 7H 9S", "2S 9C KD", stock="2C 3C 7S"), variant="basic")
    ada.draw()
    ada.lay("7C 7D 7H")
    ada.select("2C")
    ada.press("Put the card on the discard pile")
    bo.draw_and_discard("KD")
    expect(ada.prompt).to_contain_text("Your turn")
    ada.draw()
    ada.play_on("7C 7D 7H", "7S")
    ada.select("9S")
    ada.press("Put the card on the discard pile")
    expect(ada.heading("You went out")).to_be_visible()
