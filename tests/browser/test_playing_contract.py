"""Contract Rummy, through the page's own controls."""

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.devices import stacked
from tests.browser.endings import catch_up, seated

DEAL = stacked("7H 7S KC KD 4D", "2S 9C 7C", "3S 8C KH", stock="AS KS 5D 6D 9H JH 10H 4C", discard="JD", turn=1)


def test_a_tap_on_the_discard_buys_it_and_the_contract_goes_down_in_one_move(room):
    ada = room.phone("Ada")
    me, bo, cy = seated(room, ada, ("Bo", "Cy"), variant="contract", scenario=DEAL)
    expect(ada.prompt).to_contain_text("Contract 1: 2 sets")
    bo.draw_and_discard("7C")
    ada.press("Wish for the discard, 7 of clubs")
    expect(ada.button("Wish for the discard")).to_have_attribute("aria-pressed", "true")
    cy.draw_and_discard("3S")
    catch_up(ada, me)
    assert sorted(ada.cards().split()) == ["4D", "7C", "7H", "7S", "KC", "KD", "KS"]

    ada.draw()
    ada.lay("7C 7H 7S")
    expect(ada.prompt).to_contain_text("That is not the contract yet.")
    ada.lay("KC KD KS")
    expect(ada.prompt).to_contain_text("From your next turn you can lay off.")
    ada.discard("4D")
    expect(ada.prompt).to_contain_text("Waiting for Bo")
    expect(ada.button("Wishes")).to_have_count(0)


def test_the_cards_that_the_contract_lacks_are_offered_as_wishes(room):
    ada = room.phone("Ada", contrast="more")
    me, *_ = seated(room, ada, ("Bo", "Cy"), variant="contract", scenario=DEAL)
    ada.press("Wishes")
    assert_usable(ada)
    ada.sheet.get_by_role("button", name="king of hearts").click()
    ada.press("Save")
    expect(ada.button("Wishes")).to_contain_text("1 card")
    assert me.get()["you"]["wishes"] == ["KH"]


def test_a_purchase_has_its_own_line_among_the_turns_of_a_busy_lap(room):
    ada = room.phone("Ada")
    deal = stacked("7H 7S", "2S 7C", "3S 8C", "4S 9C", "5S 6C", stock="AS KS 5D 6D 9H JH 10H", turn=1)
    me, *others = seated(room, ada, ("Bo", "Cy", "Dee", "Eve"), variant="contract", scenario=deal)
    others[3].call("PUT", f"games/{me.game_id}/wishes", {"cards": ["7C"]})
    for player, card in zip(others, ("7C", "3S", "4S", "5S"), strict=True):
        player.draw_and_discard(card)
    catch_up(ada, me)
    expect(ada.news.get_by_role("row", name="bought")).to_contain_text("Evebought 7♣")
