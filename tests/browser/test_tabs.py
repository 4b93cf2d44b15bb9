"""A browser has one token for all its tabs, and for a guest it is the only way back to their games."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import Phone
from tests.browser.late_answers import hold_next_answer


def another_tab(phone, place="", *, is_asleep=False):
    """A tab that is asleep is not told of what the others store."""
    tab = Phone(phone.room.tab(phone.page.context), phone.room)
    if is_asleep:
        tab.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    tab.page.goto(phone.room.url + place)
    return tab


def see_what_was_stored(tab, by):
    """Each tab has a copy of the storage, which the others' writes reach a little later."""
    tab.page.wait_for_function("token => localStorage['rummy:/:guest']?.includes(token)", arg=by.token())


def code_of(guest):
    return guest.call("POST", "me/transfer-codes")["code"]


def sign_in(phone, code):
    phone.field("Recovery key or transfer code").fill(code)
    phone.press("Sign in")


def test_a_welcome_screen_gives_way_when_another_tab_makes_a_player(room):
    first = room.phone()
    second = another_tab(first)
    expect(second.field("Your name")).to_be_visible()
    first.enter_name("Ada")
    expect(second.main).to_contain_text("Playing as Ada")


@pytest.mark.parametrize("is_under_way", [False, True])
def test_a_name_typed_in_a_second_tab_leaves_the_first_tabs_player(room, is_under_way):
    first = room.phone()
    second = another_tab(first, is_asleep=True)
    second.field("Your name").fill("Bo")
    if is_under_way:
        second.stop_long_timers()
        release = hold_next_answer(second, "**/v1/players")
        second.page.keyboard.press("Enter")
        second.page.wait_for_function("() => window.isHeld")
    first.enter_name("Ada")
    token = first.token()
    see_what_was_stored(second, by=first)
    release() if is_under_way else second.page.keyboard.press("Enter")
    expect(second.main).to_contain_text("Playing as Ada")
    assert second.token() == token


def test_a_transfer_code_does_not_replace_a_player_of_whom_it_gave_no_warning(room):
    first = room.phone()
    second = another_tab(first, is_asleep=True)
    second.press("I already have games")
    first.enter_name("Ada")
    see_what_was_stored(second, by=first)
    sign_in(second, code := code_of(room.guest("Bo")))
    expect(second.alert).to_contain_text("Another tab has changed who plays")
    assert second.elsewhere().call("GET", "me")["name"] == "Ada"
    assert room.call("POST", "sign-in", {"transfer_code": code})["player"]["name"] == "Bo"


def test_a_question_left_open_does_not_delete_the_player_who_has_signed_in_since(room):
    first, bo = room.phone("Ada", url=f"{room.url}#account"), room.guest("Bo")
    second = another_tab(first, "#account", is_asleep=True)
    second.press("Delete my account")
    first.press("Enter a code from another phone")
    sign_in(first, code_of(bo))
    expect(first.main).to_contain_text("Playing as Bo")
    see_what_was_stored(second, by=first)
    second.press("Delete for good")
    expect(second.alert).to_contain_text("Another tab has changed who plays")
    assert first.elsewhere().player_id() == bo.player_id()


def test_a_late_answer_to_a_deletion_leaves_the_next_player(room):
    first = room.phone("Ada", url=f"{room.url}#account")
    first.press("Delete my account")
    first.stop_long_timers()
    release = hold_next_answer(first, "**/v1/me")
    first.button("Delete for good").click()
    first.page.wait_for_function("() => window.isHeld")
    second = another_tab(first)
    second.enter_name("Bo")
    see_what_was_stored(first, by=second)
    release()
    expect(first.main).to_contain_text("Playing as Bo")


@pytest.mark.parametrize("meanwhile", ["waits", "reloads", "takes a new name"])
def test_a_player_outlasts_a_server_that_was_started_on_the_wrong_database(own_server, tmp_path, meanwhile):
    ada = own_server.start().phone("Ada")
    token, right_folder = ada.token(), own_server.folder
    own_server.folder = tmp_path / "elsewhere"
    own_server.folder.mkdir()
    own_server.start()
    ada.page.reload()
    expect(ada.field("Your name")).to_be_visible()
    ada.settle()
    if meanwhile == "takes a new name":
        ada.enter_name("Ada again")
    own_server.folder = right_folder
    own_server.start()
    ada.enter_name("Ada once more") if meanwhile == "waits" else ada.page.reload()
    expect(ada.main.get_by_text("Ada", exact=True)).to_be_visible()
    assert ada.token() == token
