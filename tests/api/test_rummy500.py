"""Rummy 500 as a client meets it. tests/cases/ has more turns."""

import pytest

from chalicelib.rummy.cards import NAMES
from tests.support.moves import DRAW, PASS, PUT_BACK, TAKE, discard, lay_off, meld, stacked, swap, take
from tests.support.stacks import InMemory


def rummy500(hand="7C 7D 2S 4H", other="9S 10D", *, pile="3D 7H QS KD", stock="4C 6C", melds=(), scores=(), **body):
    laid = [{"owner": 1, "cards": cards.split()} for cards in melds]
    scenario = stacked(hand, other, stock=stock, discard=pile, melds=laid, scores=list(scores))
    return body.pop("stack", InMemory()).table(2, "rummy500", scenario=scenario, **body)


def melded(game):
    return [seat["melded_points"] for seat in game["seats"]]


@pytest.mark.parametrize(("seats", "cards", "hand"), [(2, 54, 13), (3, 54, 7), (4, 54, 7), (5, 108, 7), (6, 108, 7)])
def test_the_deck_and_the_hands_follow_the_size_of_the_table(seats, cards, hand):
    game, _ = InMemory().table(seats, "rummy500")
    assert (len(game["you"]["hand"]), game["round"]["stock_count"]) == (hand, cards - seats * hand - 1)


def test_a_table_made_for_five_keeps_two_decks_when_it_starts_with_two():
    game, (ada, _) = InMemory().table(2, "rummy500", seat_count=5)
    assert ada.act(game, "start").ok["round"]["stock_count"] == 108 - 26 - 1


def test_a_draw_from_the_pile_tells_everybody_its_cards():
    game, (ada, bob) = rummy500()
    ada.move(game, take(3), meld("7C 7D 7H")).ok
    drew = bob.events(game, game["event_seq"])[0]
    assert (drew["card"], drew["cards"], drew["discard_top"]) == ("7H", ["7H", "QS", "KD"], "3D")
    assert (bob.view(game)["round"]["taken_card"], bob.view(game)["round"]["discards"]) == ("7H", ["3D"])


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        ([TAKE, discard("KD")], "cannot_discard_taken_card"),
        ([take(1), discard("KD")], "cannot_discard_taken_card"),
        ([take(4), meld("7C 7D 7H")], "taken_card_unused"),
        ([take(2), PUT_BACK], "action_not_allowed"),
        ([TAKE, PASS], "action_not_allowed"),
        ([take(2), take(1)], "already_drew"),
        ([TAKE, swap(1, "KD")], "invalid_swap"),
    ],
)
def test_a_wrong_move_is_refused_and_changes_nothing(actions, code):
    game, (ada, _) = rummy500()
    assert ada.move(game, *actions).code == code
    assert ada.view(game) == game


def test_a_deep_draw_can_be_staged_and_is_complete_once_its_deepest_card_is_played():
    game, (ada, _) = rummy500()
    staged, done = (
        ada.act(game, "moves/check", {"actions": actions}).ok for actions in ([take(3)], [take(3), meld("7C 7D 7H")])
    )
    assert (staged["valid"], staged["problem"]["code"], len(staged["hand"])) == (True, "taken_card_unused", 7)
    assert done["complete"]


def test_a_retry_with_another_count_is_another_move():
    game, (ada, _) = rummy500(pile="7S 7H QS")
    ada.move(game, take(3), meld("7C 7D 7S")).ok
    assert ada.move(game, take(3), meld("7C 7D 7S")).ok["replayed"]
    assert ada.move(game, take(2), meld("7C 7D 7S")).code == "stale_version"


@pytest.mark.parametrize(
    ("cards", "points"), [("AS 2S 3S", 6), ("QS KS AS", 35), ("AS AD AH", 45), ("2S JK 4S", 21), ("JK 2S 3S", 20)]
)
def test_a_joker_is_always_15_and_an_ace_is_unless_it_is_below_a_two(cards, points):
    game, (ada, _) = rummy500(f"{cards} 9H", pile="KD")
    after = ada.move(game, TAKE, meld(cards)).ok["game"]
    assert (after["round"]["melds"][0]["points"], melded(after)) == (points, [points, 0])


def test_a_joker_that_is_swapped_scores_for_whoever_plays_it_again():
    game, (ada, _) = rummy500("5S AS 9H 2S", melds=["3S 4S JK 6S"], rules={"joker_swap": True})
    assert melded(game) == [0, 28]
    after = ada.move(game, TAKE, swap(1, "5S"), lay_off(1, "JK"), lay_off(1, "2S AS")).ok["game"]
    assert melded(after) == [5 + 15 + 2 + 1, 13]
    (run,) = after["round"]["melds"]
    assert (" ".join(run["cards"]), run["laid_by"]) == ("AS 2S 3S 4S 5S 6S JK", [0, 0, 1, 1, 0, 1, 0])


def test_with_the_stock_empty_a_player_takes_or_passes_and_a_late_one_passes():
    stack = InMemory()
    game, (ada, _) = rummy500(stock="", stack=stack, turn_seconds=60)
    assert (game["you"]["allowed"], ada.move(game, DRAW).code) == (["draw_discard", "pass"], "action_not_allowed")
    stack.clock.advance(60)
    stack.sweep()
    _, passed, ended = ada.events(game, game["event_seq"])
    assert (passed["automatic"], ended["round_result"]["reason"]) == (True, "stock_out")
    assert [seat["score"] for seat in ended["round_result"]["seats"]] == [-20, -19]


@pytest.mark.parametrize(("scores", "status"), [((520, 519), "between_rounds"), ((520, 518), "finished")])
def test_the_game_goes_on_while_the_leaders_are_level(scores, status):
    game, (ada, _) = rummy500(stock="", scores=scores)
    assert ada.move(game, PASS).ok["game"]["status"] == status


def test_a_hand_of_sixty_cards_can_be_sorted_analysed_hinted_and_timed_out():
    stack, pile = InMemory(), [*NAMES[:52], *NAMES[:9], "JK", "JK", "JK"]
    scenario = stacked("AD AH 9S", "9H 10D", stock="4D 6D", discard=" ".join(pile))
    game, (ada, _) = stack.table(2, "rummy500", rules={"decks": 2, "jokers": 4}, scenario=scenario, turn_seconds=60)
    game = ada.move(game, take(len(pile)), meld("AC AD AH")).ok["game"]
    hand, path = game["you"]["hand"], f"/v1/games/{game['id']}"
    assert (len(hand), sorted(ada.get(f"{path}?sort=melds").ok["you"]["hand"])) == (64, sorted(hand))
    analysis = ada.post("/v1/analysis", {"variant": "rummy500", "rules": {"decks": 2, "jokers": 4}, "cards": hand}).ok
    assert analysis["deadwood_points"] < 50
    assert ada.act(game, "moves/check", {"actions": ada.get(f"{path}/hint").ok["actions"]}).ok["complete"]
    stack.clock.advance(60)
    stack.sweep()
    assert ada.view(game)["seats"][0]["card_count"] == 63
