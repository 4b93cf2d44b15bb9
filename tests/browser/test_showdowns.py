"""The end of a round and of a game, in each of the five games."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import spoken, stacked
from tests.browser.endings import (
    GIN_MELDS,
    INDIAN_HANDS,
    after_ada_went_out,
    catch_up,
    each_moves,
    finish_with,
    gin_deal,
    go_out,
    indian_deal,
    seated,
    show,
)
from tests.support.moves import DRAW

MINUS = "\N{MINUS SIGN}"
TIMES = "\N{MULTIPLICATION SIGN}"


def hand_of(phone, name):
    return phone.page.locator(".showdown > li").filter(has=phone.page.locator(".grow", has_text=re.compile(f"^{name}")))


def expect_account(phone, name, gain, words=None):
    expect(hand_of(phone, name).locator(".gain")).to_have_text(f"{gain} this round, total")
    expect(hand_of(phone, name).locator(".sum")).to_have_text([words] if words else [])


def group(phone, name, label):
    cards = hand_of(phone, name).get_by_role("group", name=label, exact=True).get_by_role("img")
    return ", ".join(cards.evaluate_all("all => all.map(card => card.ariaLabel)"))


def test_each_way_to_win_at_gin_shows_its_own_sum(room):
    ada = room.phone("Ada")

    def knock(scenario, card):
        finish_with(seated(room, ada, variant="gin", scenario=scenario)[0], "knock", card)

    knock(gin_deal(), "KC")
    expect(ada.heading("You knocked and won")).to_be_visible()
    expect_account(ada, "You", "+20", f"23 {MINUS} 3 deadwood")
    assert group(ada, "Bo", "Laid off") == spoken("7H 8H")
    assert group(ada, "Bo", "Deadwood 23") == spoken("AH 3D 4S 5C KD")

    knock(gin_deal(defender="7H 8H 2C 2D 2S 3D 4D 5D 6D AH"), "KC")
    expect(ada.heading("Bo undercut the knock")).to_be_visible()
    expect_account(ada, "Bo", "+27", f"3 {MINUS} 1 deadwood + 25 for undercut")
    expect(hand_of(ada, "You")).to_contain_text("Knocked")

    knock(gin_deal(f"{GIN_MELDS} 3H"), "KC")
    expect(ada.heading("You went gin")).to_be_visible()
    expect_account(ada, "You", "+63", "38 deadwood + 25 for gin")
    assert group(ada, "Bo", "Laid off") == ""

    knock(gin_deal(f"{GIN_MELDS} 3H", discard="10S"), None)
    expect(ada.heading("You went big gin")).to_be_visible()
    expect_account(ada, "You", "+69", "38 deadwood + 31 for big gin")


def test_the_end_of_a_gin_match_shows_its_bonuses(room):
    ada = room.phone("Ada")
    finish_with(seated(room, ada, variant="gin", scenario=gin_deal(scores=[90, 40]))[0], "knock", "KC")
    expect(ada.heading("You win")).to_be_visible()
    expect(ada.standings.first).to_contain_text("Bonus 225")
    ada.press("Score sheet")
    expect(ada.sheet.get_by_role("row", name="Total").get_by_role("cell")).to_have_text(["110", "40"])
    expect(ada.sheet.get_by_role("row", name="Bonus").get_by_role("cell")).to_have_text(["225", "0"])


def test_an_indian_declaration_shows_why_each_hand_pays_and_who_is_out_of_the_pool(room):
    ada = room.phone("Ada")
    scenario = indian_deal(INDIAN_HANDS[:5], turn=4, scores=[0, 70, 0, 0, 0])
    table = {"variant": "indian", "scenario": scenario, "rules": {"pool": 101}}
    players = seated(room, ada, ("Bo", "Cy", "Di", "Ed"), **table)
    players[4].move({"type": "drop"})
    finish_with(players[0], "declare", "7D")
    expect(ada.heading("You declared")).to_be_visible()
    assert group(ada, "You", "Pure run") == spoken("4H 5H 6H")
    assert group(ada, "You", "Run") == spoken("9C JK JC")
    expect_account(ada, "Bo", "+40", "No pure run, so every card counts: 103, capped at 40 for having had no turn")
    expect_account(ada, "Cy", "+40", "No second run, so all other cards count: 86, capped at 40 for having had no turn")
    expect_account(ada, "Di", "+25", "The loose cards count: 25")
    expect_account(ada, "Ed", "+20", "20 for dropping")
    expect(hand_of(ada, "Di").locator("[data-wild]")).to_have_attribute("aria-label", spoken("8H"))
    expect(ada.page.locator(".showdown > li", has_text="Out of the pool")).to_have_text([re.compile("^BBo")])

    ada.press("Play on")
    while (game := players[0].get())["status"] == "playing":
        players[game["round"]["turn"]].move({"type": "drop"})
    expect(ada.heading("stayed in and won")).to_be_visible()
    ada.press("Score sheet")
    expect(ada.sheet.get_by_role("row", name="Round 2").get_by_role("cell").nth(1)).to_have_text("out")


def test_rummy_500_sets_what_was_melded_against_what_was_left(room):
    ada = room.phone("Ada")
    scenario = stacked("KC KD KH", "AS 9C", melds=[(1, "2H 3H 4H")])
    go_out(seated(room, ada, variant="rummy500", scenario=scenario)[0])
    expect_account(ada, "You", "+30", f"30 melded {MINUS} 0 in hand")
    expect_account(ada, "Bo", f"{MINUS}15", f"9 melded {MINUS} 24 in hand")


@pytest.mark.parametrize(
    ("variant", "winner", "loser"),
    [
        ("basic", ("+44", f"(11 + 11) {TIMES} 2 from the other hands"), ("0", "11 in hand")),
        ("romme", ("0",), ("+22", f"11 in hand {TIMES} 2")),
    ],
)
def test_going_out_all_at_once_shows_its_multiplier(room, variant, winner, loser):
    ada, *_ = after_ada_went_out(room, ("Bo", "Cy"), variant=variant, rules={"all_at_once_multiplier": 2})
    expect_account(ada, "You", *winner)
    expect_account(ada, "Bo", *loser)


def test_a_round_that_is_followed_at_once_by_the_next_is_shown_once(room):
    ada, me, bo = after_ada_went_out(room, next_round="auto", rules={"target_score": 100})
    expect(ada.sheet.get_by_role("heading", name="You went out")).to_be_visible()
    expect_account(ada, "Bo", "+11", "11 in hand")
    bo.move(DRAW)
    bo.move({"type": "discard", "card": bo.get()["you"]["hand"][0]})
    expect(ada.sheet).to_contain_text("It is your turn.")
    ada.press("On to round 2")
    expect(ada.sheet).to_be_hidden()
    ada.page.reload()
    show(ada, me)
    expect(ada.sheet).to_be_hidden()


def test_a_rated_games_standings_gain_the_rating_changes(room):
    ada = room.phone("Ada")
    _, bo = players = seated(room, ada, rated=True)
    each_moves(players)
    bo.post("leave")
    expect(ada.standings).to_contain_text([re.compile(r"Rating \+\d+"), re.compile(rf"Left.*Rating {MINUS}\d+")])
    change = bo.get()["result"]["standings"][0]["rating_change"]
    expect(ada.standings.first.locator("small")).to_have_text(f"Rating +{change}")


def test_a_rated_game_that_was_left_before_a_move_changes_no_rating(room):
    ada = room.phone("Ada")
    _, bo = seated(room, ada, rated=True)
    bo.post("leave")
    expect(ada.standings).to_contain_text(["Rating unchanged", "Rating unchanged"])


def test_an_open_score_sheet_gains_the_round_that_ends_under_it(room):
    ada = room.phone("Ada")
    me, bo = seated(room, ada, scenario=stacked("2S 9C", "KC KD KH", turn=1))
    ada.press("Menu")
    ada.press("Score sheet")
    expect(ada.sheet).to_contain_text("No round has ended yet.")
    go_out(bo)
    catch_up(ada, me)
    expect(ada.sheet.get_by_role("row", name="Round 1").get_by_role("cell")).to_have_text(["11", "0 won"])
    expect(ada.sheet).not_to_contain_text("No round has ended yet.")
    ada.press("Round 1")
    expect(ada.sheet.get_by_role("heading", name="Bo went out")).to_be_visible()
    ada.press("Back to the score sheet")
    expect(ada.sheet.get_by_role("row", name="Total").get_by_role("cell")).to_have_text(["11", "0"])
