"""What an old browser gets. Today's Chromium stands in for it, with the newer features taken away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import TV, Device, stacked
from tests.browser.layout import assert_readable
from tests.browser.onlookers import end_round, pair, seat_players
from tests.support.waiting import eventually

NEWER_THAN_THE_TV = """
    delete Array.prototype.at;
    delete Array.prototype.findLast;
    delete Element.prototype.replaceChildren;
    delete Intl.Segmenter;
"""
CHROMIUM_79_LACKS = "dvh|:has"
CHROMIUM_78_LACKS = r"dvh|:has|max\("
SAFARI_15_3_LACKS = "dvh|:has|overflow-anchor"


def open_without(room, lacked, place):
    """Opens the page with every `@supports` rule that asks for one of these features removed."""
    device = Device(room.page(**TV), room)
    # An old browser cannot parse the player's script.
    device.page.route("**/assets/phone-*", lambda route: route.fulfill(body="", content_type="text/javascript"))
    device.page.goto(room.url + place)
    device.page.evaluate(
        """lacked => {
            const [sheet] = document.styleSheets;
            for (const [index, rule] of [...sheet.cssRules].map((rule, index) => [index, rule]).reverse())
                if (rule instanceof CSSSupportsRule && rule.conditionText.match(lacked)) sheet.deleteRule(index);
        }""",
        lacked,
    )
    return device


@pytest.mark.parametrize(
    ("lacked", "place", "is_told"),
    [
        ("nothing", "", False),
        (CHROMIUM_79_LACKS, "#tv", False),
        (CHROMIUM_79_LACKS, "", True),
        (CHROMIUM_78_LACKS, "#tv", True),
        (SAFARI_15_3_LACKS, "#tv", True),
    ],
)
def test_a_browser_that_is_too_old_for_a_screen_is_told_so_in_both_languages(room, lacked, place, is_told):
    device = open_without(room, lacked, place)
    for title in ("This browser is too old", "Dieser Browser ist zu alt"):
        expect(device.heading(title)).to_be_visible(visible=is_told)
    if is_told:
        assert_readable(device.page, ignoring="#screen", may_scroll=False)


def test_a_tv_without_the_newer_library_calls_shows_a_round_and_its_result(room):
    host, guests = seat_players(room, variant="basic", seat_count=2, scenario=stacked("8C 8D 8H", "2S 9C"))
    tv = Device(room.page(**TV), room)
    tv.page.add_init_script(NEWER_THAN_THE_TV)
    tv.page.goto(f"{room.url}#tv")
    expect(pair(tv, host).prompt).to_have_text("Christopher to draw")
    end_round(host, *guests)
    expect(tv.heading("went out")).to_be_visible()


@pytest.mark.parametrize(
    ("classes", "fault"), [("row", "div.row is a flex box with a gap"), ("dismiss", r"\.dismiss uses .*padding-block")]
)
def test_a_style_that_the_oldest_tv_lacks_fails_any_test_in_which_a_tv_shows_it(room, classes, fault):
    tv = room.tv()
    expect(tv.heading("Pair this TV")).to_be_visible()
    tv.page.evaluate(
        "className => document.body.append(Object.assign(document.createElement('div'), { className }))", classes
    )
    eventually(lambda: tv.settle() or room.faults)
    assert re.search(fault, room.faults.pop())
