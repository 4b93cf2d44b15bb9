"""A table of a game that the page cannot play, made by another client."""

from playwright.sync_api import expect


def test_the_page_says_so_rather_than_offer_the_wrong_moves(room):
    ada, bo = room.phone("Ada"), room.guest("Bo")
    table = room.call("POST", "games", {"variant": "gin"}, bo.token)
    dealt = room.call("POST", "join", {"code": table["join_code"]}, ada.token())
    assert dealt["you"]["hand"]

    ada.page.goto(f"{room.url}#game/{table['id']}")

    expect(ada.page.get_by_text("This page cannot show this game")).to_be_visible()
    expect(ada.hand).to_have_count(0)
