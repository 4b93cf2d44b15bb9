"""Draws the README's picture. It runs only when pytest is given this file: see docs/page.md."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.onlookers import pair
from tests.support.server import ROOT

HEIGHT, BEZEL = 600, 8
SCENARIO = stacked(
    "3C KC 3D 7C 7D 7H AS 9S 5H 10H JH QH JK",
    "4D 4S 4H KS 2C 9D 6S 5D",
    "QD 2H 2S 6C 6D 8D 8H 10D JD KD 5C 5S 3S",
    "8S KH 2D AH",
    stock="7S 9H 3H QS 2C 4C 5C 6C 7C 8C 9C 10C JC QC KC 2D 3D 4D 5D 6D 7D 8D 9D 10D",
    discard="2S",
    melds=[(1, "8C 9C 10C JC"), (1, "QC QD QS"), (3, "3H 4H JK 6H 7H"), (3, "AC AD AS"), (3, "9S 10S JS")],
    opened=[False, True, False, True],
    scores=[12, 48, 31, 0],
    turn=1,
)


def side_by_side(*devices):
    shots = [Image.open(BytesIO(device.page.screenshot())) for device in devices]
    shots = [shot.resize((shot.width * HEIGHT // shot.height, HEIGHT), Image.Resampling.LANCZOS) for shot in shots]
    width = sum(shot.width + 2 * BEZEL for shot in shots)
    picture = Image.new("RGB", (width, HEIGHT + 2 * BEZEL), "#15171c")
    left = 0
    for shot in shots:
        picture.paste(shot, (left + BEZEL, BEZEL))
        left += shot.width + 2 * BEZEL
    return picture.quantize(256, kmeans=2)


def test_a_tv_and_a_phone_in_mid_turn(room):
    ada = room.phone("Ada", viewport={"width": 390, "height": 780}, device_scale_factor=2)
    game = room.call("POST", "games", {"variant": "romme", "seat_count": 4, "scenario": SCENARIO}, ada.token())
    bo, chidi, dana = guests = [room.guest(name) for name in ("Bo", "Chidi", "Dana")]
    for guest in guests:
        guest.join(game["join_code"])
    tv = pair(room.tv(), bo)
    turns = [
        (bo, [{"type": "meld", "cards": ["4D", "4S", "4H"]}], "KS"),
        (chidi, [], "QD"),
        (dana, [{"type": "lay_off", "meld_id": 5, "cards": ["8S"]}], "KH"),
    ]
    for guest, plays, discard in turns:
        guest.move({"type": "draw_stock"})
        guest.move(*plays, {"type": "discard", "card": discard})

    ada.page.goto(f"{room.url}#game/{game['id']}")
    ada.press("Not now")
    ada.draw()
    ada.lay("7C 7D 7H")
    ada.select("10H JH QH")
    expect(tv.news).to_contain_text("Ada drew")
    side_by_side(tv, ada).save(ROOT / "docs/images/table.png", optimize=True)
