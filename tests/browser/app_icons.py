"""Draws the installed app's icons from the page's own. It is run by name, like readme_picture.py."""

from chalicelib.web.installing import ICONS
from tests.support.server import ROOT


def test_draw_the_icons(browser):
    drawing = (ROOT / "clients/web/src/icon.svg").read_text(encoding="utf-8")
    for name, size in ICONS.items():
        page = browser.new_page(viewport={"width": size, "height": size})
        # A launcher may cut the icon to a circle, so the cards keep a margin.
        page.set_content(f'<body style="margin: 0; padding: 10%; background: #12603f; line-height: 0">{drawing}')
        assert page.screenshot(path=ROOT / "chalicelib/web/icons" / name).startswith(b"\x89PNG")
