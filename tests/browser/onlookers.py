"""TVs and watchers, at tables whose players call the API directly."""

from tests.browser.devices import Device, spoken
from tests.browser.layout import LONG_NAMES, seat_long_names


def seat_players(room, **body):
    host = room.guest(LONG_NAMES[0])
    host.game_id, guests = seat_long_names(room, host.token, **body)
    return host, guests


def pair(tv, player):
    player.post("screens", {"code": tv.code()})
    tv.page.locator("[data-version]").wait_for()
    tv.settle()
    return tv


def watch(room, player, **options):
    watcher = Device(room.page(**options), room)
    watcher.page.goto(f"{room.url}#watch/{player.get()['watch_token']}")
    return watcher


def end_round(*players):
    while (game := players[0].get())["status"] == "playing" and "last_round" not in game:
        player = players[game["round"]["turn"]]
        player.move(*player.get("/hint")["actions"])


def cards_on(device):
    """Every card that the screen draws or names, outside the coach's review of its own player."""
    device.settle()
    cards = device.page.locator(":is(.card[aria-label], .card-word):not(.costliest *)")
    return set(cards.evaluate_all("all => all.map(x => x.ariaLabel)"))


def named(cards):
    return set(spoken(cards).split(", "))
