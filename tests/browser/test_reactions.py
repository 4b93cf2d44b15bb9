"""Saying a few set words at the table."""

from playwright.sync_api import expect

from tests.browser.endings import seated, show


def bubble(phone):
    return phone.page.locator(".bubble")


def test_a_reaction_is_sent_and_anothers_is_shown_and_announced_once(room):
    ada = room.phone("Ada")
    me, bo = seated(room, ada)
    ada.stop_the_clock()
    bo.post("reactions", {"key": "good_luck"})
    expect(bubble(ada)).to_contain_text("Bo Good luck!")
    expect(ada.page.get_by_role("log")).to_contain_text("Bo: Good luck!")
    ada.page.clock.run_for(3000)
    expect(bubble(ada)).to_have_count(0)
    ada.page.clock.resume()
    ada.page.reload()
    ada.stop_long_timers()
    show(ada, me)
    ada.press("React")
    expect(ada.sheet.get_by_role("listitem")).to_contain_text("Bo Good luck!")
    assert bubble(ada).count() == 0
    ada.press("Thanks!")
    expect(bubble(ada)).to_contain_text("You Thanks!")
    assert {(each["seat"], each["key"]) for each in bo.get("/reactions")["items"]} == {(1, "good_luck"), (0, "thanks")}


def test_hidden_reactions_are_only_listed_and_arrive_without_a_socket(room):
    ada = room.phone("Ada")
    _, bo = seated(room, ada)
    ada.page.route("**/socket-tickets", lambda route: route.abort())
    ada.page.reload()
    ada.press("React")
    ada.press("Hide speech bubbles at the table")
    bo.post("reactions", {"key": "oops"})
    expect(ada.sheet.get_by_role("listitem")).to_contain_text("Bo Oops!")
    assert bubble(ada).count() == 0


def test_nobody_is_offered_to_react_to_the_computer(room):
    ada = room.phone("Ada")
    game = ada.elsewhere().host(bots=["easy"])
    ada.page.goto(f"{room.url}#game/{game['id']}")
    expect(ada.hand.first).to_be_visible()
    expect(ada.button("React")).to_have_count(0)
