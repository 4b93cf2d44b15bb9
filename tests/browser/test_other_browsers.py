"""A round in Firefox, with reduced motion, and in WebKit, with the animations on."""

from contextlib import suppress

import pytest

from tests.browser import webdriver
from tests.browser.devices import Room, stacked
from tests.browser.pages import script
from tests.support.waiting import eventually

ADA = "4S 5S 6S 7C 7D 7H 9D 10D JD JK KC"
BO = "QC QH QS 8S 2C 3C"
IS_AT_REST = """window.isSettled()
    && !document.querySelector("html[data-tapped], [data-playback]")
    && !document.getAnimations().some(
        (each) => each.playState === "running" && each.effect.getTiming().iterations < Infinity)"""
# A card is tapped by its corner, as the rest may lie under other cards.
FIND_SPOT = f"""
    const [selector, name] = arguments;
    const isNamed = (each) => (each.ariaLabel ?? each.textContent).match(name);
    const target = {IS_AT_REST} && [...document.querySelectorAll(selector)].find(isNamed);
    if (!target) return null;
    target.scrollIntoView({{ block: "nearest" }});
    const {{ left, top, width, height }} = target.getBoundingClientRect();
    const [x, y] = target.matches(".held") ? [14, 22] : [width / 2, height / 2];
    const spot = [left + x, top + y].map(Math.round);
    return target.contains(document.elementFromPoint(...spot)) ? spot : null;
"""
TAKE_NOTES = """
    window.hasPlayedBack = false;
    const observer = new MutationObserver(() => (window.hasPlayedBack ||= !!document.querySelector("[data-playback]")));
    observer.observe(document.body, { childList: true, attributes: true, subtree: true });
    window.faults = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        window.addEventListener(type, (event) => window.faults.push(`${event.message ?? event.reason ?? type}`));
    }
"""


class Window:
    """A browser's window, worked by pointer and keyboard."""

    def __init__(self, send):
        self.send = send

    def run(self, code, *arguments):
        return self.send("ExecuteScript", script=code, args=arguments)

    def until(self, code, *arguments):
        with suppress(AssertionError):
            return eventually(lambda: self.run(code, *arguments))
        pytest.fail(f"No {arguments} in:\n{self.run('return [document.body.innerText, window.faults]')}")

    def open(self, url, width, height):
        self.send("Navigate", url="about:blank")
        self.send("SetWindowRect", width=width, height=height)
        self.send("Navigate", url=url)
        self.run(script("pages.js") + TAKE_NOTES)

    def see(self, text):
        self.until(f"return {IS_AT_REST} && document.body.innerText.includes(arguments[0])", text)

    def tap(self, selector, name=""):
        x, y = self.until(FIND_SPOT, selector, name)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def type(self, text):
        self.act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def act(self, device, actions):
        self.send("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])

    def press(self, name):
        self.tap("button", f"^{name}")

    def select(self, cards):
        for card in cards.split():
            self.tap(f".held[data-card='{card}']")
            self.until("return !!document.querySelector(arguments[0])", f"[data-card='{card}'][aria-pressed=true]")

    def lay(self, cards, prompt):
        self.select(cards)
        self.press("Meld")
        self.see(prompt)

    def assert_faultless(self):
        options = {"mayScroll": True, "ignored": ".unseen", "smallestPx": 10}
        check = f"const check = {script('layout.js')} return [...window.faults, ...check(arguments[0])]"
        assert self.run(check, options) == []


@pytest.fixture
def window(engine, tmp_path):
    with engine(tmp_path) as send:
        yield Window(send)


@pytest.mark.parametrize("engine", [webdriver.firefox, webdriver.webkit])
def test_a_newcomer_follows_a_join_link_and_wins_a_round_which_a_watcher_sees(engine, window, server):
    bo = Room(None, server.url).guest("Bo")
    game = bo.host(scenario=stacked(BO, ADA, stock="8H 8D 7S 6D 3D", discard="KS", turn=1))
    window.open(f"{server.url}/#join/{game['join_code']}", 500, 860)
    window.tap("input")
    window.type("Ada\ue007")
    window.press("Sit down")
    window.see("Your turn")

    window.press("Draw from the stock")
    window.until("return !!document.querySelector(arguments[0])", ".held[data-card='8H']")
    window.lay("7C 7D 7H", "21 of 30")
    window.lay("9D 10D JD JK", "60 of 30")
    window.assert_faultless()
    assert window.run("return document.documentElement.scrollHeight - innerHeight") == 0
    window.select("8H")
    window.press("Discard")
    window.see("Waiting for Bo")

    bo.move({"type": "draw_stock"})
    bo.move({"type": "meld", "cards": ["QC", "QH", "QS"]}, {"type": "discard", "card": "8D"})
    window.see("Your turn")
    window.press("Draw from the stock")
    window.select("7S")
    window.tap(".meld", "7 of clubs")
    window.until("return !document.querySelector(arguments[0])", ".held[data-card='7S']")
    window.select("4S 5S 6S")
    window.press("Meld")
    window.until("return !document.querySelector(arguments[0])", ".held[data-card='4S']")
    window.select("KC")
    window.press("Discard")
    window.see("You went out")
    window.assert_faultless()
    assert bo.get()["last_round"]["winner"] == 1
    assert engine is webdriver.firefox or window.run("return window.hasPlayedBack")

    window.open(f"{server.url}/#watch/{game['watch_token']}", 1280, 860)
    window.see("Ada went out")
    window.assert_faultless()
