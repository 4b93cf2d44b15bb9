"""Choosing a language, and the page in German: every screen can be read, and has no English on it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import test_tv
from tests.browser.audit import PHONE_SIZES
from tests.browser.devices import PHONE, stacked
from tests.browser.endings import show
from tests.browser.full_tables import full_table
from tests.browser.german import foreign_words, in_german
from tests.browser.layout import assert_readable, resize
from tests.browser.modules import allow_imports
from tests.browser.onlookers import end_round, pair, seat_players, watch
from tests.browser.test_phone_table import SIZES

VARIANTS = ("romme", "rummy500", "gin", "indian", "canasta", "contract")


def assert_german(device, sizes=PHONE_SIZES):
    device.settle()
    expect(device.page.locator(".loading")).to_have_count(0)
    assert foreign_words(device) == set()
    for size in sizes:
        resize(device.page, *size)
        assert_readable(device.page)


def assert_sheet_is_german(phone, button):
    phone.press(button)
    assert_german(phone)
    phone.press("Close")


@pytest.mark.parametrize(
    ("languages", "expected"),
    [(["de-AT"], "de"), (["fr", "DE-ch", "en"], "de"), (["en-US", "de"], "en"), (["fr"], "en")],
)
def test_the_browsers_first_language_that_the_page_has_is_the_only_one_fetched(room, languages, expected):
    page = room.page(**PHONE)
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: {languages} }})")
    page.goto(room.url)
    expect(page.locator(f"html[lang={expected}] input[name=name]")).to_be_visible()
    fetched = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name).join()")
    assert set(re.findall(r"assets/\w+-(\w\w)-", fetched)) == {expected}


def test_the_language_chosen_in_account_outlasts_the_account(room):
    ada = room.phone("Ada")
    ada.follow("Account")
    expect(ada.main).to_contain_text("The German is machine-written.")
    assert "language" in foreign_words(ada)
    ada.choose("Language", "Deutsch")
    expect(ada.field("Sprache")).to_have_value("de")

    ada.elsewhere().call("DELETE", "me")
    ada.page.reload()
    expect(ada.page.locator("html[lang=de] input[name=name]")).to_be_visible()
    assert_german(ada)


def test_a_round_is_played_in_german(room):
    deal = stacked("JH QH KH 7C 7D 7S 9D", "2S 9C", stock="AH 3C 4C 5C 6C", scores=[0, 0])
    ada = in_german(room.phone("Ada"))
    body = {"variant": "romme", "bots": ["easy"], "scenario": deal}
    ada.page.goto(f"{room.url}#game/{ada.elsewhere().call('POST', 'games', body)['id']}")
    expect(ada.page.locator(".seat-name").filter(has_text="Leichter Bot")).to_be_visible()
    for card, letter, name in (("JH", "B", "Herz-Bube"), ("QH", "D", "Herz-Dame")):
        expect(ada.card(card).locator("text").first).to_have_text(letter)
        expect(ada.card(card)).to_have_accessible_name(re.compile(f"^{name}"))
    ada.draw()
    ada.stop_long_timers()
    ada.lay("JH QH 9D")
    expect(ada.alert).to_contain_text(re.compile("B♥. D♥. 9♦. ist weder Satz noch Folge. Die Karten einer Folge"))
    assert_german(ada)

    ada.page.reload()
    ada.lay("JH QH KH AH")
    ada.lay("7C 7D 7S")
    assert foreign_words(ada) == set()
    ada.discard("9D")
    expect(ada.main).to_contain_text("Du hast Schluss gemacht")
    assert_german(ada)
    for sheet in ("Score sheet", "Replay the round", "Check the deal"):
        assert_sheet_is_german(ada, sheet)
    ada.press("Tally up")
    ada.press("End the game")
    expect(ada.heading("Du gewinnst")).to_be_visible()
    assert_german(ada)


def test_computer_players_have_german_names_that_fit_and_differ(room):
    ada = in_german(room.phone("Ada"))
    me = ada.elsewhere()
    deal = stacked("2H 9S", "3H 9C", "4H 9D", "5H 8S", "6H 8C", "7H 8D", melds=[(1, "KC KD KH")], turn=0)
    me.host(seat_count=6, bots=["normal"] * 5, scenario=deal)
    show(ada, me)
    assert len(set(ada.page.locator(".seat-name").all_inner_texts())) == 6
    assert_german(ada)
    assert_sheet_is_german(ada, "Menu")
    tv = watch(room, me, locale="de-DE")
    expect(tv.melds).to_have_accessible_name(re.compile("^Satz von Mittlerer Bot,"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_full_table_and_its_guide_are_german(room, variant):
    phone = in_german(full_table(room, variant))
    assert_german(phone, SIZES[:2])
    phone.draw()
    phone.stop_long_timers()
    phone.press("Discard")
    expect(phone.alert).to_be_visible()
    assert_german(phone, SIZES)
    phone.press("Menu")
    assert_german(phone, SIZES[:1])
    phone.agree("Spielanleitung")
    assert_german(phone, SIZES[:1])


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_tvs_full_table_and_its_results_are_german(room, variant):
    def assert_tv_is_german():
        assert foreign_words(tv) == set()
        test_tv.assert_readable_at_every_size(tv)

    tv = room.tv(locale="de-DE")
    host, guests = seat_players(room, variant=variant, turn_seconds=300, **test_tv.FULL_TABLES[variant])
    pair(tv, host)
    assert_tv_is_german()
    end_round(host, *guests)
    expect(tv.main).to_contain_text("Entscheidung")
    assert_tv_is_german()
    host.post("decision", {"round_number": 1, "choice": "finish"})
    expect(tv.page.locator(".code")).to_be_visible()
    assert_tv_is_german()


def test_home_its_screens_and_a_lobby_are_german(room):
    english, bo = room.table()
    bo.host(seat_count=3, invite=[english.elsewhere().player_id()])
    english.page.goto(room.url)
    ada = in_german(english)
    assert_german(ada)
    assert_sheet_is_german(ada, "Quick match")
    for screen in ("tables", "people", "leaderboards", "account", ""):
        ada.page.goto(f"{room.url}#{screen}")
        assert_german(ada)

    ada.press("New table")
    ada.sheet.locator("details").evaluate_all("all => all.forEach(each => (each.open = true))")
    for variant in VARIANTS:
        ada.sheet.get_by_label("Spiel", exact=True).select_option(variant)
        assert foreign_words(ada) == set()
    assert_german(ada)
    ada.press("Create the table")
    expect(ada.page.locator(".code")).to_be_visible()
    assert_german(ada)

    tv = room.tv(locale="de-DE")
    expect(tv.page.locator(".code")).to_be_visible()
    assert foreign_words(tv) == set()
    test_tv.assert_readable_at_every_size(tv)


def test_a_refusal_is_worded_from_its_facts_and_never_from_its_detail(room):
    page = allow_imports(room.page(), "de")
    page.goto(room.url)
    limit = {"code": "rate_limited", "limit_name": "max_reactions_per_minute"}
    problems = [
        ({"code": "from_a_later_release"}, 0),
        ({"code": "not_found", "reason": "from_a_later_release"}, 0),
        ({"code": "invalid_request", "errors": [{"field": "rules.decks", "message": "English"}]}, 0),
        ({"code": "no_away_days_left", "away_days_left": 1}, 0),
        (limit, 61),
    ]
    script = """async problems => {
        const { inWords } = await import("./assets/net/refusals.js");
        return problems.map(([problem, retryAfterSeconds]) => inWords({ ...problem, problem, retryAfterSeconds }));
    }"""
    assert page.evaluate(script, [[problem | {"detail": "English"}, wait] for problem, wait in problems]) == [
        "Das hat nicht geklappt. Versuch es noch einmal oder lade die Seite neu.",
        "Das gibt es nicht oder nicht mehr.",
        "Diese Regeln passen nicht zusammen.",
        "Das ist zu lang: Du hast noch 1 Urlaubstag.",
        "Du reagierst zu oft. Versuch es in 2 Minuten wieder.",
    ]
