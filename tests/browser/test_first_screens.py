"""A new AWS account runs ten functions at once, and a phone's line may be slow. So a first screen has a budget."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, TV, Phone
from tests.browser.onlookers import pair

MOST_REQUESTS = 6
MOST_BYTES = 80_000
EXTRAS = "**/assets/extras-*"

in_each_language = pytest.mark.parametrize("locale", ["en-GB", "de-DE"])


def assert_within_budget(room, locale, address, drawn, like=None, device=PHONE):
    """Opens the page with an empty cache, and the storage of `like`. Requests after the sixth are never answered.

    Nor is the second script, which a table asks for once it is drawn.
    `drawn` is a selector. The bytes are those of every answer's body, gzipped."""
    page = room.page(storage_state=like and like.page.context.storage_state(), locale=locale, **device)
    asked, sizes = [], {}

    def answer(route):
        asked.append(route.request.url)
        if len(asked) <= MOST_REQUESTS and "/extras-" not in route.request.url:
            response = room.forward(route)
            sizes[route.request.url] = len(gzip.compress(response.body(), 6))
            route.fulfill(response=response)

    page.route("**/*", answer)
    page.goto(room.url + address, wait_until="commit")
    expect(page.locator(drawn).first).to_be_visible()
    page.until("[...document.images].every(image => image.naturalWidth > 0)")
    expect(page.locator("html")).to_have_attribute("lang", locale[:2])
    print(locale, address[:6], drawn, len(sizes), "requests", sum(sizes.values()), "bytes")
    assert sum(sizes.values()) <= MOST_BYTES, sizes
    page.unroute_all(behavior="ignoreErrors")
    page.close()


@in_each_language
def test_a_players_first_screens_keep_to_the_budget(room, locale):
    assert_within_budget(room, locale, "", "input[name=name]")

    ada = room.phone("Ada")
    game = room.call("POST", "games", {"variant": "romme"}, ada.token())
    room.guest("Bo").join(game["join_code"])
    assert_within_budget(room, locale, "", f"a[href='#game/{game['id']}']", like=ada)
    assert_within_budget(room, locale, f"#game/{game['id']}", "main:has(.held) .news bdi", like=ada)

    lobby = room.call("POST", "games", {"variant": "romme", "seat_count": 3}, ada.token())
    assert_within_budget(room, locale, f"#game/{lobby['id']}", "img.qr", like=ada)
    assert_within_budget(room, locale, f"#join/{lobby['join_code']}", "main :text('Ada')", like=room.phone("Bo"))


@in_each_language
def test_a_shared_screens_first_screens_keep_to_the_budget(room, locale):
    assert_within_budget(room, locale, "#tv", ".code", device=TV)

    host = room.guest("Ada")
    code = host.host()["join_code"]
    tv = pair(room.tv(), host)
    assert_within_budget(room, locale, "#tv", "img.qr", like=tv, device=TV)

    room.guest("Bo").join(code)
    for address in ("#tv", f"#watch/{host.get()['watch_token']}"):
        assert_within_budget(room, locale, address, ".news bdi", like=tv, device=TV)


def test_a_second_visit_asks_only_for_the_document(room):
    page = room.page()
    fetched = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
        .filter(entry => entry.entryType === "navigation" || entry.name.includes("/assets/"))
        .map(entry => entry.transferSize > 0)"""
    for expected in ([True, True, True], [True, False, False]):
        page.goto(room.url)
        expect(page.get_by_label("Your name")).to_be_visible()
        assert page.evaluate(fetched) == expected
        page.goto("about:blank")


def without_extras(room, address=""):
    """A player's page to which the server answers as it does after a deployment."""
    phone = Phone(room.page(storage_state=room.phone("Ada").page.context.storage_state(), **PHONE), room)
    phone.page.route(EXTRAS, lambda route: route.fulfill(status=404))
    phone.page.goto(room.url + address)
    return phone


def test_a_sheet_whose_script_is_missing_says_so_and_the_next_tap_tries_again(room):
    phone = without_extras(room)
    phone.press("New table")
    expect(phone.sheet).to_contain_text("could not be loaded")
    # A real tap would start a try of its own.
    phone.button("Close").dispatch_event("click")

    phone.page.unroute(EXTRAS)
    phone.press("New table")
    expect(phone.button("Create the table")).to_be_visible()


def test_a_screen_whose_script_is_missing_offers_a_reload(room):
    phone = without_extras(room, "#account")
    with phone.page.expect_navigation():
        phone.button("Reload the page").click()
    expect(phone.main).to_contain_text("could not be loaded")

    phone.page.unroute(EXTRAS)
    phone.page.keyboard.press("Tab")
    expect(phone.heading("Account")).to_be_visible()


def test_a_page_whose_script_is_missing_offers_a_reload_in_its_language(room):
    page = room.page(locale="de-DE", **PHONE)
    page.route("**/assets/phone-*", lambda route: route.fulfill(status=404), times=1)
    page.goto(room.url)
    expect(page.get_by_role("button")).to_have_text(["Seite neu laden"])
    page.get_by_role("button").click()
    expect(page.locator("input[name=name]")).to_be_visible()


def test_the_address_leads_from_a_phones_script_to_a_tvs_and_back(room):
    phone = room.phone("Ada")
    phone.page.evaluate("location.hash = 'tv'")
    expect(phone.page.locator("html.shared .code")).to_have_text(re.compile(r"\w{4} \w{4}"))
    phone.page.evaluate("history.back()")
    expect(phone.button("New table")).to_be_visible()
