"""The fullest table that the page must show, and a check that everything on a screen can be read."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.devices import stacked

# Each has 32 characters. Two differ only in the last, two only in their last word, and one is as wide as any can be.
LONG_NAMES = (
    "Christopher Montgomery-Whitfield",
    "Alexandria Featherstonehaugh III",
    "Alexandria Featherstonehaugh Jnr",
    "Grandmother Wilhelmina Wolfgang1",
    "Grandmother Wilhelmina Wolfgang2",
    "W" * 32,
)
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
_RUNS = [[rank + suit for rank in RANKS[start:end]] for suit in "CDHS" for start, end in ((0, 3), (3, 7), (7, 13))]
_SETS = [[rank + suit for suit in "CDH"] for rank in RANKS[:7]]
NINETEEN_MELDS = [(number % 6, " ".join(cards)) for number, cards in enumerate(_RUNS + _SETS)]
CONTRACT_MELDS = [
    (number % 5 + 1, cards) for number, (_, cards) in enumerate(NINETEEN_MELDS) if number % 3 or number > 11
]
TWENTY_STACKS = [(side, f"{rank}C {rank}D {rank}{'HS'[side]}") for rank in ["A", *RANKS[4:]] for side in (0, 1)]
TWENTY_STACKS[1] = (1, "AC AD 2S")
CROWDED_HANDS = ("4S 8C 8D 8H 9C 10D JH QS KS", "2S 9D", "3S 10C JC", "5S QC", "6S KC KD", "7S 9H")

_FIND_FAULTS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def layout_faults(page, *, may_scroll=True, ignoring=None, smallest_px=10):
    """Text that overlaps, is covered, cut off (by an ellipsis too), off the screen or tiny; and cards out of view.

    At the table, text under 11 px is tiny, and the buttons below the hand must be in view without scrolling.
    With a sheet open, only the sheet counts. What can be scrolled to is in view, unless `may_scroll` is false.
    `ignoring` is a selector."""
    # For a moment after a tap, the guard against double taps covers that spot.
    expect(page.locator("html[data-tapped]")).to_have_count(0)
    ignored = ", ".join(filter(None, [".unseen", ignoring]))
    return page.evaluate(_FIND_FAULTS, {"mayScroll": may_scroll, "ignored": ignored, "smallestPx": smallest_px})


def assert_readable(page, **options):
    faults = layout_faults(page, **options)
    assert not faults, "\n".join([f"At {page.viewport_size}:", *faults])


def resize(page, width, height):
    """Returns once the page has settled, had its resize event and drawn a frame."""
    page.settle()
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def crowded_scenario(hands=CROWDED_HANDS, **changes):
    layout = {"stock": "AS 9S 10S JS QD QH KH 10H", "discard": "JD", "melds": NINETEEN_MELDS, "opened": [True] * 6}
    return stacked(*hands, **layout | changes)


def seat_long_names(room, host_token, **body):
    """Deals a game for the host and the next LONG_NAMES. Returns the game's id and the other seats' Guests."""
    body = {"seat_count": 6, **body}
    game = room.call("POST", "games", body, host_token)
    guests = [room.guest(name) for name in LONG_NAMES[1 : body["seat_count"]]]
    for guest in guests:
        guest.join(game["join_code"])
    return game["id"], guests


def crowded_table(room, phone_options=None, **body):
    """Six long names and 19 melds of Rommé, unless `body` says otherwise. Returns seat 0's phone and five Guests."""
    phone = room.phone(LONG_NAMES[0], **phone_options or {})
    body = {"variant": "romme", "scenario": crowded_scenario(), **body}
    game_id, guests = seat_long_names(room, phone.token(), **body)
    phone.page.goto(f"{room.url}#game/{game_id}")
    expect(phone.hand.first).to_be_visible()
    return phone, guests
