"""How the turns since one's own are told."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.endings import catch_up, gin_deal, seated
from tests.browser.layout import assert_readable, resize
from tests.support.moves import DRAW, TAKE, discard, lay_off, meld, swap

NAMES = ("Bo", "Cy", "Dee", "Eve", "Flo")
HANDS = ("2H 4S 9C", "KC KD KH 8H JK 10H QC QD QH 2S 5D", "9H JH 3C 7S", "JK 2D 4H", "10S 3D", "6S 6H")
WORDS = {
    "en-GB": (
        ["Bo", "stock", "9 cards"],
        "Cy took 2♠, swapped 9♥ for a joker in Bo’s 8♥–10♥, laid off Joker on Bo’s kings and discarded 7♠.",
    ),
    "de-DE": (
        ["Bo", "Talon", "9 Karten"],
        "Cy nimmt 2♠, tauscht 9♥ gegen den Joker in der Folge 8♥–10♥ von Bo, "
        "legt Joker an die Könige von Bo an und wirft 7♠ ab.",
    ),
}


def text_of(locator):
    return [text.replace("\ufe0e", "") for text in locator.all_text_contents()]


@pytest.mark.parametrize("locale", WORDS)
def test_a_busy_lap_is_a_line_for_each_turn_and_a_tap_tells_it_in_sentences(room, locale):
    line, sentence = WORDS[locale]
    ada = room.phone("Ada")
    me, bo, cy, *others = seated(room, ada, NAMES, scenario=stacked(*HANDS, opened=[True] * 6, turn=1))
    bo.move(DRAW)
    bo.move(meld("KC KD KH"), meld("8H JK 10H"), meld("QC QD QH"), discard("2S"))
    cy.move(TAKE, swap(2, "9H"), lay_off(1, "JK"), discard("7S"))
    for player, card in zip(others, ("2D", "10S", "6S"), strict=True):
        player.draw_and_discard(card)
    phone = room.phone(url=ada.page.url, locale=locale, storage_state=ada.page.context.storage_state())
    catch_up(phone, me)

    turns = phone.news.locator("tbody tr")
    expect(turns).to_have_count(5)
    assert text_of(turns.last.locator("th, td")) == [*line, "2♠"]
    for size in ((640, 304), (568, 320), (360, 560)):
        resize(phone.page, *size)
        assert_readable(phone.page, smallest_px=11, ignoring=".bar, .dock")
        expect(phone.news).to_contain_text("Flo")
    phone.news.click()
    expect(phone.sheet).to_be_visible()
    assert sentence in text_of(phone.sheet.get_by_role("listitem"))


def test_what_the_computer_plays_for_someone_who_left_is_not_told_as_theirs(room):
    ada = room.phone("Ada")
    me, bo, _ = seated(room, ada, NAMES[:2], scenario=stacked("2H 4S 9C", "KC 3D 8S", "9H JH 3C", turn=1))
    bo.move(DRAW)
    bo.post("leave")
    catch_up(ada, me)
    ada.press("Since your turn")
    _, own, stood_in = text_of(ada.sheet.get_by_role("listitem"))
    assert own == "Bo drew and left the game."
    assert stood_in.startswith("The computer, for Bo, discarded")


def test_big_gin_is_told_as_big_gin_in_the_next_round(room):
    ada = room.phone("Ada")
    scenario = gin_deal("7H 8H 2C 2D 2S KD 5C 3D AH 4S", "4H 5H 6H 9C 9D 9S JS QS KS 10S", discard="9H", turn=1)
    me, bo = seated(room, ada, variant="gin", scenario=scenario, next_round="auto")
    bo.move(TAKE, {"type": "knock"})
    catch_up(ada, me)
    expect(ada.news).to_contain_text("Bo went big gin.")
