"""A table of a game that the page cannot play, made by another client."""

from playwright.sync_api import expect


def test_the_page_says_so_rather_than_offer_the_wrong_moves(room):
    ada = room.phone("Ada")
    room.guest("Bo").join(ada.create_table(variant="gin"))
    expect(ada.page.get_by_text("This page cannot show this game")).to_be_visible()
    expect(ada.hand).to_have_count(0)
