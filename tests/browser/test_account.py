"""A player's name, phones, holiday and data."""

import json
from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.layout import LONG_NAMES


def at_account(room, name="Ada"):
    return room.phone(name, url=f"{room.url}#account", contrast="more")


def test_a_player_moves_to_a_new_phone_renames_there_and_signs_the_old_one_out(room):
    old, new = at_account(room, LONG_NAMES[-1]), room.phone(contrast="more")
    old.elsewhere().host(bots=["easy"])
    assert_usable(old)
    old.press("Move to a new phone")
    code = old.field("Transfer code").input_value()
    assert_usable(old)
    old.page.goto(f"{room.url}#")

    new.press("I already have games")
    new.field("Recovery key or transfer code").fill("0000 0000 0000")
    new.press("Sign in")
    expect(new.alert).to_contain_text("unknown, has expired or has been used")
    new.field("Recovery key or transfer code").fill(f"Here it is: {code.lower()}.")
    new.press("Sign in")
    expect(new.page.get_by_role("link", name="Rommé with Easy bot")).to_be_visible()

    new.follow("Account")
    new.press("Change name")
    new.field("Your name").fill("Adele")
    new.press("Save")
    old.page.clock.install()
    old.page.clock.fast_forward("00:20")
    old.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(old.main).to_contain_text("Playing as Adele")

    new.press("Sign out")
    new.agree("Sign out")
    expect(old.field("Your name")).to_be_visible()


def test_a_phone_that_has_a_player_is_warned_before_it_becomes_another(room):
    code = room.guest("Ada").call("POST", "me/transfer-codes")["code"]
    phone = at_account(room, "Guest")
    phone.press("Enter a code from another phone")
    expect(phone.sheet).to_contain_text("this phone will stop being Guest.")
    assert_usable(phone)
    phone.field("Recovery key or transfer code").fill(code)
    phone.press("Sign in")
    expect(phone.main).to_contain_text("Playing as Ada")


def test_a_name_that_is_refused_is_explained_in_a_sentence(room):
    ada = room.phone()
    ada.field("Your name").fill("A" * 33)
    ada.press("Let\u2019s play")
    expect(ada.alert).to_contain_text("That name must")
    expect(ada.alert).to_contain_text("32")


def test_a_holiday_is_started_extended_to_its_last_day_and_ended(room):
    ada = at_account(room)
    ada.press("Holiday")
    ada.field("Away for").select_option(index=6)
    ada.press("Start the holiday")
    assert ada.elsewhere().call("GET", "me")["away_days_left"] == 23
    ada.follow("Your games")
    expect(ada.main).to_contain_text("You are on holiday until")
    ada.press("Change")
    assert_usable(ada)
    assert len(ada.choices("Stay away for another")) == 23
    ada.field("Stay away for another").select_option(index=22)
    ada.press("Extend the holiday")
    assert ada.elsewhere().call("GET", "me")["away_days_left"] == 0
    ada.press("Change")
    ada.press("I am back")
    expect(ada.main).not_to_contain_text("on holiday")
    assert "away_until" not in ada.elsewhere().call("GET", "me")


def test_the_export_has_every_page_and_a_deleted_account_leaves_nothing_on_the_phone(room):
    ada = at_account(room)
    here = ada.elsewhere()
    games = {here.host()["id"] for _ in range(51)}
    assert "next_cursor" in here.call("GET", "me/export")
    with ada.page.expect_download() as download:
        ada.press("Download my data")
    export = json.loads(download.value.path().read_text())
    assert (export["account"]["player"]["name"], {each["game"]["id"] for each in export["games"]}) == ("Ada", games)

    ada.press("Delete my account")
    ada.press("Keep it")
    assert here.call("GET", "me")["name"] == "Ada"
    ada.press("Delete my account")
    ada.press("Delete for good")
    expect(ada.field("Your name")).to_be_visible()
    assert ada.page.evaluate("Object.keys(localStorage)") == []
    with pytest.raises(HTTPError, match="401"):
        here.call("GET", "me")
