"""What a player is told of the time when they were away."""

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.devices import stacked


def region(phone, name):
    return phone.page.get_by_role("region", name=name)


def test_the_table_and_home_warn_before_the_last_missed_turn(own_server):
    deal = stacked("KC KD 4S", "3H 5D 8C", stock="QS 3C 4C 5C 9H 10H JH QH")
    ada, bo = own_server.start(forgive_outages=False).table(deal, turn_seconds=300)
    warning = ada.page.get_by_text("you lose your seat")
    for card, warnings in (("3H", 0), ("5D", 1)):
        own_server.skip(301)
        bo.draw_and_discard(card)
        expect(ada.page.locator(".game")).to_have_attribute("data-version", str(bo.get()["version"]))
        expect(warning).to_have_count(warnings)
    assert_usable(ada)
    ada.follow("Your games")
    expect(region(ada, "Your games")).to_contain_text("Miss one more turn, and you lose your seat")

    ada.follow("with Bo")
    ada.draw()
    ada.discard("4S")
    expect(warning).to_have_count(0)


def test_home_shows_a_game_that_began_and_ended_since_the_last_visit_once(room):
    ada, bo, cy = room.phone("Ada"), room.guest("Bo"), room.guest("Cy")
    me = ada.elsewhere()
    cy.join(me.host()["join_code"])
    ada.page.goto(f"{room.url}#game/{cy.game_id}")
    cy.post("leave")
    expect(ada.standings.first).to_be_visible()
    ada.page.goto("about:blank")
    bo.join(me.host()["join_code"])
    bo.post("leave")

    ada.page.goto(room.url)
    expect(region(ada, "Ended since your last visit").get_by_role("link")).to_have_text(["Rommé with Bo You win"])
    expect(region(ada, "Finished").get_by_role("link")).to_contain_text(["with Cy"])

    ada.page.reload()
    expect(region(ada, "Finished").get_by_role("link")).to_have_count(2)
    expect(region(ada, "Ended since your last visit")).to_have_count(0)


def test_an_open_home_screen_follows_an_invitation_without_polling(room):
    """Beside an open socket, the page polls only once a minute."""
    ada, bo = room.phone("Ada"), room.guest("Bo")
    me, frames = ada.elsewhere(), []
    ada.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    ada.follow("Account")
    ada.follow("Your games")
    while not frames:
        ada.settle()

    bo.host(invite=[me.player_id()])
    expect(ada.button("Accept")).to_be_visible()
    bo.call("DELETE", f"games/{bo.game_id}/invitations/{me.player_id()}")
    expect(ada.button("Accept")).to_have_count(0)
    bo.post("invitations", {"player_id": me.player_id()})
    expect(ada.button("Accept")).to_be_visible()

    bo.game_id = me.host(invite=[bo.player_id()])["id"]
    bo.post("decline")
    expect(region(ada, "Your games")).to_contain_text("Bo has declined")
