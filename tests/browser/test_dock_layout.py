"""The hand and its buttons on the narrowest and the lowest screens, in German, whose labels are the longest."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.endings import INDIAN_HANDS, indian_deal
from tests.browser.layout import assert_readable, resize

SIZES = ((320, 568), (360, 560), (568, 320), (640, 304))
HAND = "KC KD KH 2S 3S 5S 7S 9S 2H 4H 6H 8H 10H"
BO = "4S 9C QD"


@pytest.mark.parametrize(
    ("variant", "scenario", "steps"),
    [
        ("romme", stacked(HAND, BO, discard="QS"), ["Take the discard"]),
        ("basic", stacked(HAND, BO), ["Draw from the stock", "Hint"]),
        ("rummy500", stacked(HAND, BO, stock=""), []),
        ("gin", stacked("4H 5H 6H 9C 9D 9S JS QS 2H 7D", BO.replace("9C", "8C")), ["Take the discard"]),
        ("indian", indian_deal(INDIAN_HANDS[:2]), []),
    ],
    ids=["put back", "lay down", "pass", "knock", "drop"],
)
def test_every_button_and_its_label_is_in_view(room, variant, scenario, steps):
    ada, _ = room.table(scenario, variant=variant, turn_seconds=3000)
    for step in steps:
        ada.press(step)
    ada.page.evaluate("localStorage.setItem('rummy-language', 'de')")
    ada.page.reload()
    expect(ada.button("Abwerfen")).to_be_visible()
    for size in SIZES:
        resize(ada.page, *size)
        assert_readable(ada.page)
        expect(ada.page.locator(".dock .more")).to_have_count(0)
