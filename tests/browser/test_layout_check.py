"""The check that other tests rely on finds each kind of fault, and passes what is sound."""

import pytest

from tests.browser.layout import LONG_NAMES, NINETEEN_MELDS, layout_faults

BOX = "width: 60px; height: 20px; white-space: nowrap"
AT_TOP = "position: absolute; top: 0; left: 0; margin: 0"
TALL = "<p style='margin-top: 900px'>Low</p>"


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context(viewport={"width": 400, "height": 300}) as context:
        yield context.new_page()


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        (f"<p style='{AT_TOP}'>One</p><p style='{AT_TOP}'>Two</p>", "“One” overlaps “Two”"),
        (f"<p style='{BOX}; overflow: hidden; text-overflow: ellipsis'>Christopher</p>", "is cut off by p"),
        (f"<div style='{BOX}; overflow: hidden'>One<br>Two</div>", "“Two” is cut off by div"),
        ("<p style='margin-left: 380px'>Christopher</p>", "runs off the screen"),
        ("<p style='margin-top: -30px'>High</p>", "runs off the screen"),
        ("<p style='position: fixed; top: 290px'>Low</p>", "runs off the screen"),
        (f"<p style='{AT_TOP}'>One</p><div style='{AT_TOP}; {BOX}; background: red'></div>", "is covered by div"),
        ("<p style='font-size: 7px'>Tiny</p>", "is 7.0 px high"),
        ("<main class='play' style='font-size: 10.9px'>Small</main>", "is 10.9 px high"),
        ("<style>p::after { content: 'new'; font-size: 9px }</style><p>Card</p>", "“new” is 9.0 px high"),
        ("<p class='buttons' style='margin-top: 290px'><button>Meld</button></p>", "is not wholly on the screen"),
        ("<p class='buttons'><button style='width: 20px'>Meld</button></p>", "is wider than its button"),
        (f"<div class='card' style='{BOX}; margin-left: 380px'></div>", "“a card” runs off the screen"),
        (f"<dialog><p style='{BOX}; overflow: hidden'>Christopher</p></dialog>", "is cut off by p"),
    ],
)
def test_each_kind_of_fault_is_found(page, html, fault):
    page.set_content(f"<!doctype html>{html}<script>document.querySelector('dialog')?.showModal()</script>")
    (found,) = layout_faults(page)
    assert fault in found


@pytest.mark.parametrize("html", [TALL, f"<div style='height: 50px; overflow: auto'>{TALL}</div><p>After</p>"])
def test_what_must_be_scrolled_to_is_a_fault_only_where_nobody_can_scroll(page, html):
    page.set_content(f"<!doctype html><h1 style='line-height: 1'>Close<br>lines</h1>{html}")
    assert layout_faults(page) == []
    assert len(layout_faults(page, may_scroll=False)) == 1


def test_the_crowded_table_is_as_full_as_promised():
    assert ([len(name) for name in LONG_NAMES], len(NINETEEN_MELDS)) == ([32] * 6, 19)
