"""What the computer did in a seat that somebody left is not told as theirs."""

from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.endings import catch_up, seated
from tests.browser.onlookers import watch


def test_a_round_that_the_computer_won_in_a_left_seat_is_the_computers_on_every_screen(room):
    ada = room.phone("Ada")
    scenario = stacked("KC KD 9S", "2S 9C", "3S 8C", stock="5D 7H 4C KH 6C", discard="2D", turn=0)
    me, bo, cy = seated(room, ada, ("Bo", "Cy"), variant="basic", scenario=scenario)
    me.draw_and_discard("5D")
    bo.draw_and_discard("7H")
    me.post("leave")
    cy.draw_and_discard("4C")
    ada.page.reload()
    catch_up(ada, me)
    expect(ada.heading("The computer (for you) went out")).to_be_visible()
    expect(ada.page.locator(".showdown > li").first).to_contain_text("The computer (for you)")
    expect(ada.page.locator(".last-turn")).to_contain_text("computer")
    expect(watch(room, bo).heading("The computer (for Ada) went out")).to_be_visible()

    ada.press("Score sheet")
    expect(ada.sheet.locator("tbody td").first).to_contain_text("computer")
    ada.press("Close")
    ada.press("Replay the round")
    holder = ada.sheet.locator(".replay-hands .grow").first
    ada.press("Next turn")
    expect(holder).to_have_text("You")
    expect(ada.sheet.get_by_role("status")).to_contain_text("You drew")
    ada.sheet.get_by_role("slider").press("End")
    expect(holder).to_have_text("The computer (for you)")
    expect(ada.sheet.get_by_role("status")).to_contain_text("computer")
