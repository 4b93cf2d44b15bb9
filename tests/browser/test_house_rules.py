"""A table with house rules, made by another client, as the page shows it."""

from playwright.sync_api import expect

from tests.browser.devices import stacked


def test_how_to_play_tells_the_tables_own_rules(room):
    ada, _ = room.table(variant="romme", rules={"taken_discard": "free", "meld_jokers": "one", "must_discard": True})
    ada.press("Menu")
    ada.press("How to play")
    expect(ada.sheet).to_contain_text("A meld may hold one joker.")
    expect(ada.sheet).to_contain_text("Your last card must be discarded.")
    for other_tables_rule in ("keep a discard only", "turn the corner"):
        expect(ada.sheet).not_to_contain_text(other_tables_rule)


def test_one_who_has_opened_is_told_to_play_a_discard_that_must_be_played(room):
    scenario = stacked("KC KD 5H", "2S 9C", discard="KH", opened=[True, True], turn=0)
    ada, _ = room.table(scenario, variant="romme", rules={"taken_discard": "always"})
    ada.press("Take the discard")
    expect(ada.prompt).to_contain_text("Play K")


def test_a_deal_with_an_extra_first_card_checks_out(room):
    ada, bo = room.table(stacked("KC KD KH", "2S 9C", turn=0), rules={"extra_first_card": True})
    ada.lay("KC KD KH")
    ada.discard("2D")
    ada.press("Play on")
    expect(ada.hand).to_have_count(13)
    bo.move({"type": "discard", "card": bo.get()["you"]["hand"][0]})
    ada.draw()
    bo.post("leave")
    expect(ada.heading("You win")).to_be_visible()
    ada.press("Score sheet")
    ada.press("Check deal 2")
    expect(ada.sheet.get_by_label("Yes:")).to_have_count(3)
    expect(ada.sheet.get_by_label("No:")).to_have_count(0)
