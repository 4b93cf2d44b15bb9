"""The fullest table of each game, on small screens."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.full_tables import FULL_TABLES, full_table
from tests.browser.layout import assert_readable, resize
from tests.browser.modules import allow_imports

SMALLEST = (360, 560)
SIZES = (SMALLEST, (640, 304), (568, 320), (844, 390), (390, 844), (1280, 720))
BUTTONS_IN_VIEW = """part => {
    const frame = part.getBoundingClientRect();
    const boxes = [...part.querySelectorAll("button")].map(each => each.getBoundingClientRect());
    return boxes.flatMap((box, index) => box.top >= frame.top - 6 && box.top + 26 <= frame.bottom ? index : []);
}"""


def assert_fits_every_size(phone):
    for size in SIZES:
        resize(phone.page, *size)
        assert_readable(phone.page)
        assert phone.page.evaluate("document.documentElement.scrollHeight") == size[1]


@pytest.mark.parametrize("variant", FULL_TABLES)
def test_all_can_be_read_before_and_after_the_draw_and_beside_a_refusal(room, variant):
    phone = full_table(room, variant, contrast="more")
    assert_fits_every_size(phone)
    names = phone.page.locator(".seat-name").all_inner_texts()
    assert len(set(names)) == len(names)
    phone.draw()
    phone.stop_long_timers()
    phone.press("Discard")
    expect(phone.alert).to_have_text("Select the one card to discard.")
    assert_fits_every_size(phone)
    assert [fault["id"] for fault in Axe().run(phone.page).response["violations"]] == []


def test_melds_out_of_view_are_counted_and_one_that_fits_comes_into_view(room):
    phone = full_table(room, "romme")
    resize(phone.page, *SMALLEST)
    melds, sign, seen = phone.page.locator(".melds"), phone.page.locator(".more"), set()
    for _ in range(3):
        in_view = melds.evaluate(BUTTONS_IN_VIEW)
        expect(sign).to_have_accessible_name(f"{19 - len(in_view)} more melds")
        seen.update(in_view)
        sign.click()
    assert len(seen) == 19

    phone.draw()
    melds.evaluate("part => part.scrollTo(0, 0)")
    expect(phone.meld("4C 4D 4H")).not_to_be_in_viewport()
    phone.select("4S")
    expect(phone.meld("4C 4D 4H")).to_be_in_viewport(ratio=0.9)

    turns = phone.news.locator("tbody tr")
    expect(turns).to_have_count(5)
    for turn in turns.all():
        expect(turn).to_be_in_viewport(ratio=0.9)
    expect(turns.last.get_by_role("cell")).to_have_text(["J♦\ufe0e", "1 card", "9♦\ufe0e"])
    phone.press("Since your turn")
    expect(phone.sheet).to_contain_text("laid off 8♠\ufe0e on Grandmother Wilhelmina Wolfgang2’s 4♠\ufe0e–7♠\ufe0e")


def test_a_hand_that_took_the_whole_pile_can_be_read_and_played(room):
    phone = full_table(room, "rummy500")
    phone.press("Take 30 discards")
    expect(phone.hand).to_have_count(43)
    for size in SIZES:
        resize(phone.page, *size)
        assert_readable(phone.page)
    resize(phone.page, *SMALLEST)
    expect(phone.page.get_by_role("button", name="more cards")).to_be_visible()
    phone.lay("AC AD AH")
    phone.discard("KH")
    expect(phone.prompt).to_contain_text("Waiting for")


def test_names_are_shortened_only_as_far_as_they_must_be_and_stay_distinct(room):
    page = allow_imports(room.phone().page)
    script = """async names => (await import('./assets/play/short-names.js'))
        .withShortNames({ seats: names.map((name, seat) => ({ name, seat })) }).seats.map(seat => seat.name)"""
    family = ["Ann", "Ann Montgomery-Whitfield", "Christopher Featherstonehaugh", "Oma 2"]
    assert page.evaluate(script, family) == ["Ann", "Ann M", "Christopher", "Oma 2"]
    alike = ["W" * 15 + middle + "W" * 15 for middle in "ab"] + ["👨‍👩‍👧" * 4 + "語" * 12]
    first, second, joined = page.evaluate(script, alike)
    assert (first[-2:], second[-2:]) == ("…1", "…2")
    assert joined.removesuffix("…").replace("👨‍👩‍👧", "").strip("語") == ""
