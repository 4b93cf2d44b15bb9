"""A browser that has forgotten its player gets the games back."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_usable

OFFER = "Keep your games safe"
KEY_FIELD = "Recovery key or transfer code"


def with_a_game(room, **options):
    ada = room.phone("Ada", **options)
    room.guest("Bo").join(ada.elsewhere().host()["join_code"])
    return ada


def game_entry(phone):
    return phone.page.get_by_role("link", name="Rommé with Bo")


def forget(phone):
    """Clears the site's data, as Safari does after a week."""
    origin = phone.room.url.rstrip("/")
    phone.page.goto("about:blank")
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    phone.page.goto(phone.room.url)
    expect(phone.field("Your name")).to_be_visible()


@pytest.mark.parametrize("way", ["link", "file", "typed"])
def test_a_browser_whose_storage_was_cleared_gets_its_games_back(room, way):
    ada = with_a_game(room)
    ada.press(OFFER)
    link = ada.field("Recovery link").input_value()
    with ada.page.expect_download() as download:
        ada.press("Save as a file")
    forget(ada)

    if way == "link":
        ada.page.goto(link)
        ada.press("Sign in")
    else:
        ada.press("I already have games")
    if way == "file":
        assert_usable(ada)
        ada.field("Open the key’s file").set_input_files(download.value.path())
    if way == "typed":
        ada.field(KEY_FIELD).fill(" ".join(link[-24:].lower()))
        ada.press("Sign in")

    expect(game_entry(ada)).to_be_visible()
    expect(ada.button(OFFER)).to_have_count(0)
    assert link[-24:] not in ada.page.url + ada.page.evaluate("JSON.stringify(localStorage)")


def test_a_request_that_arrives_after_its_retry_leaves_the_shown_key_working(room):
    ada, delayed = with_a_game(room), []

    def delay(route):
        delayed.append(route.request.headers)
        route.abort()

    ada.page.route("**/me/recovery-key", delay, times=1)
    ada.press(OFFER)
    link = ada.field("Recovery link").input_value()
    assert ada.page.request.post(f"{room.server_url}/v1/me/recovery-key", headers=delayed[0]).status == 201
    forget(ada)

    ada.page.goto(link)
    ada.press("Sign in")
    expect(game_entry(ada)).to_be_visible()


def test_the_key_is_offered_once_there_is_something_to_lose_and_until_it_is_saved(room):
    ada = room.phone("Ada", url=f"{room.server_url}/")
    ada.page.evaluate("() => { navigator.storage.persist = async () => (window.wasAsked = true); }")
    ada.elsewhere().host(bots=["easy"])
    expect(ada.page.get_by_role("link", name="Rommé with Easy bot")).to_be_visible()
    assert (ada.button(OFFER).count(), ada.page.evaluate("window.wasAsked")) == (0, None)

    room.guest("Bo").join(ada.elsewhere().host()["join_code"])
    ada.press(OFFER)
    assert ada.page.evaluate("window.wasAsked")
    first = ada.field("Recovery link").input_value()
    assert_usable(ada)
    ada.press("Close")

    ada.press(OFFER)
    expect(ada.sheet).to_contain_text("the old one stops working")
    ada.press("Make a new key")
    ada.press("Copy")
    ada.press("Close")
    expect(ada.button(OFFER)).to_have_count(0)

    other = room.phone(url=first)
    other.press("Sign in")
    expect(other.alert).to_contain_text("has been replaced")


def test_signing_out_the_phone_that_made_the_key_warns_first_and_that_phone_says_so(room):
    old = with_a_game(room)
    key = old.elsewhere().call("POST", "me/recovery-key")["recovery_key"]
    new = room.phone(url=f"{room.url}#recover/{key}")
    new.press("Sign in")
    new.follow("Account")
    expect(new.main).to_contain_text("You have a recovery key.")

    new.press("Sign out")
    expect(new.sheet).to_contain_text("Your present recovery key stops working too")
    new.agree("Sign out")

    expect(new.main).to_contain_text("your games are lost without a recovery key")
    expect(old.main).to_contain_text("This phone was signed out")
    assert_usable(old)


def test_a_games_link_in_another_browser_offers_to_bring_the_games_there(room):
    ada = room.guest("Ada")
    game = ada.host(bots=["easy"])
    phone = room.phone(url=f"{room.url}#game/{game['id']}")
    expect(phone.main).to_contain_text("This browser does not know you yet")
    phone.press("I already have games")
    phone.field(KEY_FIELD).fill("hello")
    phone.press("Sign in")
    expect(phone.alert).to_contain_text("A recovery key has 24")

    phone.field(KEY_FIELD).fill(f"Your transfer {ada.call('POST', 'me/transfer-codes')['code']}")
    phone.press("Sign in")
    expect(phone.hand.first).to_be_visible()
