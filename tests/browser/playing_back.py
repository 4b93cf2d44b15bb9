"""Screens that play moves back. Every other test asks for reduced motion, and so sees each move at once."""

from playwright.sync_api import expect

from tests.browser.devices import PHONE, Device
from tests.browser.endings import seated
from tests.browser.onlookers import watch

MOVING = {"reduced_motion": "no-preference"}
SMALL_TV = {"viewport": {"width": 1280, "height": 720}}
LONGEST_MS = 7000
_SEEN = """() => {
    const all = (selector, read, within = document) => [...within.querySelectorAll(selector)].map(read);
    const name = card => card?.ariaLabel ?? "back";
    return {
        counts: all(".seat", seat => parseInt(seat.querySelector(".seat-cards")?.textContent ?? 0)),
        top: document.querySelector("[data-discards]")?.ariaLabel,
        melds: all(".meld", meld => all(".card", name, meld).join(", ")),
        flying: all(".flight", flight => name(flight.querySelector("[role=img]"))).join(", "),
    };
}"""


def moving_table(room, names=("Bo",), **body):
    """Ada's phone with its clock stopped, and a Guest for each seat."""
    ada = room.phone("Ada", **MOVING)
    players = seated(room, ada, names, **body)
    ada.stop_the_clock()
    return ada, *players


def moving_tv(room, player):
    tv = watch(room, player, **SMALL_TV | MOVING)
    expect(tv.connection).to_have_attribute("data-state", "live")
    tv.stop_the_clock()
    return tv


def hear(device, player):
    """Waits until the device has the player's latest move, of which it has then shown only the first step."""
    expect(device.page.locator("[data-version]")).to_have_attribute("data-version", str(player.get()["version"]))
    device.settle()


def is_playing(device):
    return device.page.locator("[data-playback]").count() > 0


def seen(device):
    return device.page.evaluate(_SEEN)


def steps(device):
    """Lets playback run to its end, and yields what is seen as each step begins. The last is the server's game."""
    screen = device.page.locator("[data-version]")
    for _ in range(20):
        step = screen.get_attribute("data-playback")
        yield seen(device)
        if step is None:
            return
        while screen.get_attribute("data-playback") == step:
            device.page.clock.run_for(150)
    raise AssertionError("Playback does not end.")


def assert_shows_the_servers_game(device):
    """Compares the screen with the same address, opened afresh with reduced motion."""
    page = device.page
    assert not is_playing(device)
    page.clock.run_for(1500)
    expect(page.locator(".flight, [data-awaited]")).to_have_count(0)
    options = PHONE | {"viewport": page.viewport_size, "storage_state": page.context.storage_state()}
    fresh = Device(device.room.page(**options), device.room)
    fresh.page.goto(page.url)
    expect(fresh.connection).to_have_attribute("data-state", "live")
    fresh.settle()
    device.settle()
    assert device.main.aria_snapshot() == fresh.main.aria_snapshot()
