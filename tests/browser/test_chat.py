"""Talk at the table, and calling a game off."""

from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.endings import seated, show
from tests.browser.onlookers import pair


def said(phone):
    """The newest comes first."""
    return phone.page.get_by_role("list", name="Messages").locator("p")


def unread(phone):
    return phone.page.locator(".badge.unread")


def test_a_message_is_counted_until_it_is_read_stays_text_and_is_answered(room):
    ada = room.phone("Ada", contrast="more")
    me, bo = seated(room, ada)
    expect(ada.button("React or chat")).to_be_visible()
    ada.stop_long_timers()
    ada.settle()
    bo.post("messages", {"text": "<img src=x> Good luck"})
    expect(ada.page.locator(".bubble")).to_contain_text("Bo <img src=x> Good luck")
    expect(unread(ada)).to_have_text("1")
    ada.page.goto(room.url)
    expect(unread(ada)).to_have_attribute("aria-label", "1 new message")
    show(ada, me)
    ada.press("React or chat")
    ada.field("Message").fill("  Thanks!")
    ada.press("Send")
    expect(said(ada)).to_have_text(["Thanks!", "<img src=x> Good luck"])
    expect(ada.field("Message")).to_have_value("")
    assert (unread(ada).count(), "unread_messages" in me.call("GET", "games")["counts"]) == (0, False)
    assert_usable(ada)
    ada.field("Message").fill("x" * 501)
    ada.press("Send")
    expect(ada.alert).to_contain_text("A message has 1 to 500 characters")
    expect(ada.field("Message")).to_have_value("x" * 501)


def test_a_message_can_be_reported_and_blocking_its_sender_hides_it(room):
    ada = room.phone("Ada")
    me, bo = seated(room, ada)
    rude = bo.post("messages", {"text": "Rude"})
    ada.press("React or chat")
    ada.agree("Bo")
    ada.press("Report this message")
    ada.press("Send the report")
    assert [(each["reason"], each["message_id"]) for each in me.call("GET", "me/export")["reports"]] == [
        ("abuse", rude["id"])
    ]
    ada.press("Done")
    ada.press("Block")
    ada.agree("Block")
    ada.press("Close")
    ada.press("React or chat")
    expect(ada.sheet).to_contain_text("Nobody has said anything yet.")


def test_strangers_are_offered_only_reactions(room):
    ada = room.phone("Ada")
    seated(room, ada, visibility="public")
    ada.press("React")
    assert ada.field("Message").count() == ada.button("React or chat").count() == 0


def test_an_offer_to_call_off_is_shown_withdrawn_and_agreed_to(room):
    ada = room.phone("Ada")
    me, bo = seated(room, ada)
    tv = pair(room.tv(), bo)
    ada.press("Menu")
    ada.press("Call the game off")
    ada.agree("Offer it")
    assert "call_off_until" in bo.get()["seats"][0]
    ada.press("You have offered to call the game off. Withdraw")
    bo.post("call-off")
    assert bo.get()["status"] == "playing"
    ada.press("Bo offers to call the game off. Answer")
    expect(ada.sheet).to_contain_text("The game ends now")
    ada.agree("Call it off")
    expect(ada.main).to_contain_text("This game was called off, and counts for nothing.")
    expect(tv.main).to_contain_text("This game was called off.")
    ada.follow("Back to your games")
    expect(ada.page.locator(f"a[href='#game/{me.game_id}']")).to_contain_text("Called off")
