"""Canasta, through the page's own controls."""

import re

from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.full_tables import full_table
from tests.browser.layout import assert_readable


def stack(phone, name):
    return phone.page.get_by_role("button", name=re.compile(name))


def test_a_round_goes_from_a_frozen_pile_to_going_out_with_two_canastas(room):
    melds = [(0, "KC KC KD KD KH KH")]
    scenario = stacked("QC QD KS 3H 9S", "4C 5C 6C", stock="QS 7D 8D", discard="QC 2C QD QH", melds=melds)
    ada, _ = room.table(scenario, variant="canasta")
    expect(ada.page.get_by_role("img", name="1 red three")).to_be_visible()
    ada.press("4 frozen")
    expect(ada.sheet.locator(".card")).to_have_count(4)
    ada.press("Close")
    ada.press("Take")
    expect(ada.prompt).to_contain_text("with a natural pair")
    ada.lay("QH QC QD")
    expect(ada.hand).to_have_count(6)
    ada.select("QC QD QS 2C")
    stack(ada, "3 cards, 0 wild").click()
    ada.select("KS")
    stack(ada, "6 cards, 0 wild").click()
    expect(ada.main).to_contain_text("Your side · 2 canastas")
    ada.discard("9S")
    expect(ada.heading("You went out")).to_be_visible()
    expect(ada.main).to_contain_text("150 melded + 800 for canastas + 100 for red threes + 100 for going out")


def test_twenty_melds_and_forty_cards_can_be_read_and_played(room):
    phone = full_table(room, "canasta")
    phone.draw()
    expect(phone.hand).to_have_count(40)
    for meld in phone.melds.all():
        expect(meld).to_be_in_viewport(ratio=0.9)
    assert phone.melds.count() == 20
    assert_readable(phone.page)
    phone.lay("4C 4D JK")
    phone.select("KH KS 2C 2D")
    stack(phone, "wild: king.*hearts$").click()
    phone.discard("3S")
    expect(phone.prompt).to_contain_text("Waiting for")
    assert [meld.get("canasta") for meld in phone.game()["round"]["melds"]].count("mixed") == 1


def test_the_host_chooses_a_partner_in_the_lobby(room):
    ada, guests = room.phone("Ada"), [room.guest(name) for name in ("Bo", "Cy", "Di")]
    ada.press("New table")
    ada.sheet.get_by_label("Game", exact=True).select_option("Canasta")
    assert ada.choices("Seats") == ["2", "4"]
    ada.choose("Seats", "4")
    ada.press("Create the table")
    code = ada.code()
    guests[0].join(code)
    expect(ada.field("Your partner")).to_contain_text("Bo")
    ada.choose("Your partner", "Bo")
    ada.settle()
    for guest in guests[1:]:
        guest.join(code)
    expect(ada.page.locator(".seat", has_text="partner")).to_contain_text("Bo")
