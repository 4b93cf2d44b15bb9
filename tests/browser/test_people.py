"""Invitations, rematches, blocks, reports, statistics and leaderboards."""

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.endings import each_moves
from tests.browser.layout import LONG_NAMES
from tests.support.waiting import eventually

WIDE = LONG_NAMES[-1]


def beat(phone, loser, **body):
    """A game that the other player gives up."""
    winner = phone.elsewhere()
    loser.join(winner.host(**body)["join_code"])
    each_moves([winner, loser])
    loser.post("leave")


def reload_until(phone, text):
    """Opponents and figures are counted a moment after the game."""

    def has_come():
        phone.page.reload()
        phone.settle()
        return text in phone.main.inner_text()

    eventually(has_come)


def with_an_opponent(room):
    ada, bo = room.phone("Ada", contrast="more"), room.guest(WIDE)
    beat(ada, bo)
    ada.follow("People")
    expect(ada.heading("Played with")).to_be_visible()
    reload_until(ada, WIDE)
    return ada, bo


def test_a_recent_opponent_is_invited_declines_is_invited_again_and_withdrawn(room):
    ada, bo = with_an_opponent(room)
    assert_usable(ada)
    ada.press("Invite")
    expect(ada.sheet).to_contain_text(f"Invited: {WIDE}")
    assert ada.choices("Computer players") == ["None"]
    ada.press("Create the table")
    expect(ada.main).to_contain_text(f"{WIDE} invited")
    bo.game_id = ada.game()["id"]
    bo.post("decline")
    expect(ada.main).to_contain_text(f"{WIDE} declined")
    assert_usable(ada)
    ada.press("Invite people")
    assert_usable(ada)
    ada.press(f"Invite {WIDE}")
    expect(ada.sheet).to_contain_text("Invited")
    assert len(bo.call("GET", "invitations")["items"]) == 1
    ada.press("Close")
    ada.press("Withdraw")
    expect(ada.main).to_contain_text("Free seat")
    assert bo.call("GET", "invitations")["items"] == []


def test_an_invitation_and_a_rematch_are_answered_on_the_home_screen(room):
    ada, bo = room.phone("Ada", contrast="more"), room.guest(WIDE)
    here = ada.elsewhere()
    here.game_id = bo.host(invite=[here.player_id()], turn_seconds=3600, rules={"jokers": 4})["id"]
    expect(ada.main).to_contain_text(f"{WIDE} invites you to Rommé 1 hour for a turn.")
    ada.press("Details")
    expect(ada.sheet).to_contain_text("Jokers: 4")
    assert_usable(ada)
    ada.agree("Accept")
    assert ada.game()["status"] == "playing"

    ada.follow("Your games")
    bo.post("leave")
    bo.post("rematch")
    expect(ada.main).to_contain_text(f"{WIDE} offers a rematch of Rommé")
    ada.press("Accept")
    assert ada.game()["id"] == here.get()["rematch_id"]


def test_a_player_is_blocked_and_unblocked(room):
    ada, bo = with_an_opponent(room)
    ada.press(WIDE)
    ada.press("Block")
    assert_usable(ada)
    ada.agree("Block")
    expect(ada.sheet).to_contain_text("You have blocked this player.")
    ada.press("Close")
    expect(ada.page.get_by_role("region", name="Blocked")).to_contain_text(WIDE)
    expect(ada.button("Invite")).to_have_count(0)
    assert [each["id"] for each in ada.elsewhere().call("GET", "me/blocks")["items"]] == [bo.player_id()]
    ada.press("Unblock")
    expect(ada.button("Invite")).to_be_visible()
    assert ada.elsewhere().call("GET", "me/blocks")["items"] == []


def test_a_player_at_the_table_is_reported(room):
    ada, bo = room.phone("Ada", contrast="more"), room.guest(WIDE)
    bo.join(ada.create_table(seat_count=3))
    ada.press(WIDE)
    ada.press("Report")
    assert_usable(ada)
    ada.choose("What is wrong", "Keeping the table waiting")
    ada.field("Anything to add").fill("Every turn.")
    ada.press("Send the report")
    expect(ada.sheet).to_contain_text("Thank you")
    (report,) = ada.elsewhere().call("GET", "me/export")["reports"]
    assert (report["player_id"], report["reason"], report["note"]) == (bo.player_id(), "stalling", "Every turn.")


def test_a_recent_opponent_is_reported_from_people_for_the_last_game_together(room):
    ada, bo = with_an_opponent(room)
    beat(ada, room.guest("Cy"))
    ada.press(WIDE)
    ada.press("Report")
    ada.press("Send the report")
    expect(ada.sheet).to_contain_text("Thank you")
    (report,) = ada.elsewhere().call("GET", "me/export")["reports"]
    assert (report["player_id"], report["game_id"]) == (bo.player_id(), bo.game_id)

    ada.press("Done")
    ada.elsewhere().call("DELETE", f"me/games/{bo.game_id}")
    ada.press("Report")
    expect(ada.sheet).to_contain_text("none in your list has this player")


def test_five_rated_games_put_a_player_on_the_board_and_in_their_statistics(room):
    ada, bo = room.phone(LONG_NAMES[0], contrast="more"), room.guest(WIDE)
    ada.follow("Leaderboards")
    ada.choose("Game", "Indian Rummy")
    expect(ada.main).to_contain_text("Play five rated games")
    for _ in range(5):
        beat(ada, bo, variant="indian", rated=True)
    reload_until(ada, WIDE)
    reload_until(ada, "which is number 1")
    assert_usable(ada)
    rating = bo.call("GET", "leaderboards/indian")["you"]["rating"]
    ada.press(WIDE)
    expect(ada.sheet.get_by_role("cell")).to_have_text(["5", "0", "5", str(rating)])
    assert_usable(ada)


def test_the_statistics_fit_a_narrow_phone_in_german(room):
    ada = room.phone("Ada", viewport={"width": 320, "height": 568})
    beat(ada, room.guest("Bo"), variant="rummy500", rated=True)
    ada.page.evaluate("localStorage.setItem('rummy-language', 'de')")
    ada.page.goto(f"{room.url}#account")
    reload_until(ada, "Wertung")
    figures = ada.page.locator(".figures")
    assert figures.evaluate("table => table.offsetWidth - table.previousElementSibling.offsetWidth") <= 0
