"""A card joins a meld that is only staged."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import stacked

BO = "2S 9C KD"


def laid(guest):
    return [" ".join(meld["cards"]) for meld in guest.get()["round"]["melds"]]


def test_a_card_joins_a_staged_run_at_either_end_counts_for_the_opening_and_is_undone_alone(room):
    ada, bo = room.table(stacked("7H 8H 9H 10H JH 4S KS", BO))
    ada.draw()
    ada.lay("8H 9H 10H")
    ada.select("JH")
    expect(ada.meld("8H 9H 10H")).to_have_attribute("data-fits", "true")
    ada.meld("8H 9H 10H").click()
    expect(ada.prompt).to_contain_text("Opening: 37 of 30")
    ada.play_on("8H 9H 10H JH", "7H")
    expect(ada.prompt).to_contain_text("Opening: 44 of 30")
    ada.press("Undo")
    expect(ada.meld("8H 9H 10H JH")).to_be_visible()
    ada.press("Undo")
    expect(ada.meld("8H 9H 10H")).to_be_visible()
    ada.play_on("8H 9H 10H", "JH 7H")
    ada.discard("KS")
    assert (laid(bo), bo.event_types()[-2:]) == (["7H 8H 9H 10H JH"], ["melded", "discarded"])


def test_a_joker_and_a_taken_discard_join_melds_that_were_staged_before_the_last(room):
    ada, bo = room.table(stacked("2H 3H 4H 3C 3D 3S 5S 6S 7S JK KS QD", BO, discard="3H"), variant="kalooki")
    ada.press("Take the discard")
    for meld in ("2H 3H 4H", "3C 3D 3S", "5S 6S 7S"):
        ada.lay(meld)
    ada.play_on("2H 3H 4H", "JK")
    ada.press("At the low end")
    ada.play_on("3C 3D 3S", "3H")
    ada.discard("KS")
    assert laid(bo) == ["JK 2H 3H 4H", "3C 3D 3H 3S", "5S 6S 7S"]


@pytest.mark.parametrize("variant", ["basic", "rummy500"])
def test_a_staged_meld_grows_also_after_a_lay_off_elsewhere(room, variant):
    ada, bo = room.table(stacked("8H 9H 10H JH QH 8S KS", BO, melds=[(1, "5S 6S 7S")]), variant=variant)
    ada.draw()
    ada.lay("8H 9H 10H")
    ada.play_on("8H 9H 10H", "JH")
    ada.play_on("5S 6S 7S", "8S")
    ada.play_on("8H 9H 10H JH", "QH")
    ada.discard("KS")
    assert laid(bo) == ["5S 6S 7S 8S", "8H 9H 10H JH QH"]
    assert bo.event_types()[-4:] == ["melded", "laid_off", "laid_off", "discarded"]
