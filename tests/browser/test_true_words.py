"""What the page says of seats, standings and endings is true of the table."""

import re

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.endings import GIN_MELDS, after_ada_went_out, decide, finish_with, gin_deal, seated
from tests.browser.layout import LONG_NAMES, assert_readable
from tests.browser.onlookers import pair, watch


def test_a_seat_that_is_held_is_offered_only_to_its_invitee(room):
    ada, bo, cy = room.phone("Ada"), room.phone("Bo"), room.phone("Cy")
    ada.create_table(invite=[bo.elsewhere().player_id()])
    expect(ada.main).to_contain_text("Only those who are invited can join")
    link = ada.page.get_by_label("Join link").input_value()
    cy.page.goto(link)
    expect(cy.main).to_contain_text("Every seat is taken, or held for somebody who is invited.")
    expect(cy.button("Sit down")).to_have_count(0)
    assert_usable(cy)
    bo.page.goto(link)
    bo.press("Sit down")
    expect(bo.hand.first).to_be_visible()


def test_a_seat_that_is_held_just_before_the_tap_is_no_longer_offered(room):
    host, ada = room.guest("Bo"), room.phone("Ada")
    ada.stop_long_timers()
    ada.page.goto(f"{room.url}#join/{host.host()['join_code']}")
    expect(ada.button("Sit down")).to_be_visible()
    host.post("invitations", {"player_id": room.guest("Cy").player_id()})
    ada.press("Sit down")
    expect(ada.main).to_contain_text("held for somebody who is invited")
    expect(ada.button("Sit down")).to_have_count(0)


def test_the_tv_shows_who_is_invited_to_a_rematch_and_who_has_declined(room):
    _, me, bo, _ = after_ada_went_out(room, ("Bo", "Cy"))
    tv = pair(room.tv(), me)
    decide(me, "finish")
    bo.call("POST", f"games/{me.post('rematch')['id']}/decline")
    rows = tv.page.locator(".roster li .grow")
    expect(rows).to_have_text(["Ada host", "Cy invited", "Bo declined"])


def test_the_tv_has_room_for_a_lobby_of_held_seats_and_declined_invitations(room):
    host, guests = room.guest(LONG_NAMES[0]), [room.guest(name) for name in LONG_NAMES[1:]]
    host.host(seat_count=6, invite=[guest.player_id() for guest in guests])
    tv = pair(room.tv(locale="de-DE", viewport={"width": 1280, "height": 720}), host)
    expect(tv.main).to_contain_text("Nur Eingeladene")
    assert_readable(tv.page, may_scroll=False)
    for guest in guests:
        guest.call("POST", f"games/{host.game_id}/decline")
    expect(tv.page.locator(".roster li", has_text="abgelehnt")).to_have_count(5)
    assert_readable(tv.page, may_scroll=False)


def test_big_gin_is_told_as_big_gin_to_the_player_who_lost_to_it(room):
    ada = room.phone("Ada")
    for discard, card, deed in (("10S", None, "went big gin"), ("KC", "KC", "went gin")):
        first, second = gin_deal(f"{GIN_MELDS} 3H")["hands"]
        scenario = gin_deal(discard=discard, turn=1) | {"hands": [second, first]}
        finish_with(seated(room, ada, variant="gin", scenario=scenario)[1], "knock", card)
        expect(ada.page.locator(".last-turn")).to_contain_text(deed)


def test_gins_standings_show_no_sum_that_puts_the_loser_ahead(room):
    ada = room.phone("Ada")
    me, _ = seated(room, ada, variant="gin", scenario=gin_deal(scores=[5, 40]))
    finish_with(me, "knock", "KC")
    decide(me, "finish")
    expect(ada.heading("Bo wins")).to_be_visible()
    expect(ada.standings.locator(".total")).to_have_text(["40", "25"])
    expect(ada.standings.last.locator("small")).to_have_text("Bonus 25")
    expect(ada.main).to_contain_text("Bonuses do not change who wins.")


def test_the_standings_say_why_a_leaver_with_the_best_total_has_lost(room):
    ada, me, _ = after_ada_went_out(room, variant="basic")
    me.post("leave")
    expect(ada.heading("Bo wins")).to_be_visible()
    expect(ada.main).to_contain_text("Whoever left ranks below those who stayed.")
    # She went out herself, before she left.
    expect(ada.main).to_contain_text("You went out")


def test_a_watcher_is_not_told_of_a_rematch_that_was_cancelled(room):
    _, me, _ = after_ada_went_out(room)
    decide(me, "finish")
    me.call("POST", f"games/{me.post('rematch')['id']}/leave")
    watcher = watch(room, me)
    expect(watcher.main).to_contain_text("If they play again, ask a player for the new link.")
    expect(watcher.main).not_to_contain_text(re.compile("rematch", re.IGNORECASE))
