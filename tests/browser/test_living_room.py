"""Two phones and a TV, over plain HTTP."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.onlookers import cards_on, named

ADA = "4S 5S 6S 7S 7C 7D 7H 9D 10D JD JK 2H KC"
BO = "QC QH QS 8S QD 2C 3C 5C 9H 10H JH 3D 9S"


def scan(image):
    expect(image).not_to_have_js_property("naturalWidth", 0)
    (barcode,) = zxingcpp.read_barcodes(Image.open(BytesIO(image.screenshot())))
    return barcode.text


def test_two_phones_and_a_tv_play_a_romme_round_and_a_rematch(room):
    tv, ada = room.tv(), room.phone("Ada")
    assert ada.page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    code = ada.create_table(scenario=stacked(ADA, BO, stock="AH 8H 6H 6D", discard="KS"))
    ada.pair(tv)
    expect(tv.page.locator(".code")).to_have_text(code)
    bo = room.phone("Bo", url=scan(tv.page.get_by_alt_text("QR code")))
    bo.press("Sit down")
    expect(bo.prompt).to_have_text("Waiting for Ada…")
    expect(tv.prompt).to_have_text("Ada to draw")
    for device in (ada, bo, tv):
        expect(device.connection).to_have_text("Live")
    assert cards_on(tv) == named("KS")

    # Ada opens, with the points counted as she goes.
    ada.draw()
    ada.lay("7C 7D 7H")
    expect(ada.prompt).to_contain_text("Opening: 21 of 30")
    ada.lay("4S 5S 6S 7S")
    ada.lay("9D 10D JD JK")
    expect(ada.prompt).to_contain_text("Opening: 82 of 30")
    expect(tv.melds).to_have_count(0)
    ada.discard("KC")
    expect(tv.prompt).to_have_text("Bo to draw")
    expect(tv.news).to_contain_text("discarded")
    assert cards_on(tv) == named("7C 7D 7H 4S 5S 6S 7S 9D 10D JD JK KC")
    expect(bo.news.get_by_role("cell")).to_contain_text(["stock", "11 cards", "K♣"])

    # Bo opens, lays off, takes the joker and plays it again.
    bo.draw()
    bo.lay("QC QH QS")
    bo.play_on("4S 5S 6S 7S", "8S")
    bo.play_on("9D 10D JD JK", "QD")
    expect(bo.prompt).to_contain_text("Now play the joker")
    bo.lay("2C 3C JK 5C")
    bo.discard("3D")
    for device in (ada, tv):
        for meld in ("QC QH QS", "4S 5S 6S 7S 8S", "9D 10D JD QD", "2C 3C JK 5C"):
            expect(device.meld(meld)).to_be_visible()

    ada.draw()
    ada.discard("6H")

    # Bo goes out.
    bo.draw()
    bo.lay("8H 9H 10H JH")
    bo.play_on("4S 5S 6S 7S 8S", "9S")
    bo.discard("6D")
    expect(bo.heading("You went out")).to_be_visible()
    expect(bo.main).to_contain_text("Waiting for Ada to decide.")
    expect(tv.heading("Bo went out")).to_be_visible()
    expect(ada.heading("Bo went out")).to_be_visible()
    expect(ada.main).to_contain_text("Bo drew, melded")
    assert cards_on(ada) == named("8H 9H 10H JH 9S 4S 8S 6D AH 2H")
    assert cards_on(tv) == named("AH 2H")

    ada.press("Tally up")
    ada.press("End the game")
    for device, winner in ((ada, "Bo wins"), (bo, "You win"), (tv, "Bo wins")):
        expect(device.heading(winner)).to_be_visible()
        expect(device.standings.locator(".total")).to_have_text(["0", "13"])
    ada.press("Score sheet")
    expect(ada.sheet.get_by_role("row").last.get_by_role("cell")).to_have_text(["13", "0"])
    ada.press("Close")

    bo.press("Rematch")
    expect(tv.page.locator(".code")).to_have_text(bo.code())
    ada.press("Join the rematch")
    for phone in (ada, bo):
        expect(phone.hand).to_have_count(13)
    expect(tv.prompt).to_contain_text("to draw")


def test_a_tv_stays_paired_across_a_reload_until_it_is_unpaired(room):
    tv = room.tv()
    first_code = tv.code()
    ada, _ = room.table(stacked(ADA, BO))
    ada.pair(tv)
    tv.page.reload()
    expect(tv.prompt).to_have_text("Ada to draw")
    tv.button("Unpair").click()
    expect(tv.heading("Pair this TV")).to_be_visible()
    assert tv.code() != first_code


def test_a_tv_at_localhost_says_why_it_has_no_qr_code(room):
    tv, ada = room.tv(f"{room.server_url}/"), room.phone("Ada")
    ada.create_table()
    ada.pair(tv)
    expect(tv.heading("At the table")).to_be_visible()
    expect(tv.main).to_contain_text("Phones cannot reach this address")
    expect(tv.page.get_by_alt_text("QR code")).to_have_count(0)


def test_a_spectator_follows_the_game_without_a_name(room):
    ada, bo = room.table(stacked(ADA, BO))
    spectator = room.phone(url=f"{room.url}#watch/{bo.get()['watch_token']}", viewport={"width": 1280, "height": 720})
    expect(spectator.prompt).to_have_text("Ada to draw")
    ada.draw()
    expect(spectator.prompt).to_have_text("Ada to play")
    assert cards_on(spectator) == named("2D")


def test_twenty_long_melds_fit_the_tv_and_twenty_cards_fit_the_phone(room):
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    runs = [ranks[:3], ranks[3:7], ranks[7:10], ranks[10:], ranks]
    melds = [(owner, " ".join(rank + suit for rank in run)) for suit in "CDHS" for owner, run in enumerate(runs)]
    hand = " ".join(rank + suit for rank in ranks[3:] for suit in "HS")
    scenario = stacked(hand, "2C", "3C", "4C", "5C", "6C", stock="AD 3D", melds=melds, opened=[True] * 6)
    tv, ada = room.tv(), room.phone("Ada")
    code = ada.create_table(scenario=scenario, seat_count=6, rules={"decks": 3})
    for number in range(5):
        room.guest(f"{'W' * 31}{number}").join(code)
    expect(ada.hand).to_have_count(20)
    ada.pair(tv)

    expect(tv.melds).to_have_count(20)
    for part in (tv.melds.first, tv.melds.last, tv.page.locator(".seat").last):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert ada.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [360, 640]
    owns_a_square = """cards => cards.map(card => {
        const { left, top } = card.getBoundingClientRect();
        const corners = [[3, 3], [43, 3], [3, 43], [43, 43]];
        return corners.every(([x, y]) => card.contains(document.elementFromPoint(left + x, top + y)));
    })"""
    assert ada.hand.evaluate_all(owns_a_square) == [True] * 20
