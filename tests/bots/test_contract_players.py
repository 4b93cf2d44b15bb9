import random
from itertools import combinations

import pytest

from benchmarks.arena.soak import soak
from benchmarks.arena.table import PLAYERS, play_round
from chalicelib.bots.players import choose_move
from chalicelib.games.setups import standard_rules
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK
from chalicelib.rummy.cards import JOKER, NAMES, SUIT, parse_cards, without
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.moves import offer_discard, play
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.variants.contract.grouping import lay_downs
from chalicelib.rummy.variants.contract.state import CONTRACTS, are_joined
from chalicelib.rummy.variants.registry import REGISTRY, judge_of
from tests.support.positions import LEVELS

VARIANT = REGISTRY["contract"]
RULES = standard_rules("contract", 3)
JUDGE = judge_of(RULES)


def position(hand, *, contract=1, top="2C", melds=(), step="play", turn=0):
    """Seat 0 holds the hand, at a table of three."""
    hands = (parse_cards(hand), parse_cards("2D 4C 6D 8C"), parse_cards("3D 5C 7D 9C"))
    table = tuple((owner, parse_cards(cards)) for owner, cards in melds)
    scenario = Scenario(hands, parse_cards(top), parse_cards("AS AS 2S 2S 3S 3S"), table, turn=turn)
    return VARIANT.stack(RULES.with_options({"first_contract": contract}), 3, scenario, b"")._replace(step=step)


def move_of(level, state):
    return choose_move(level, VARIANT.view_on_turn(RULES, state, (0,) * 3), None, random.Random(0))


def after(level, state):
    return play(RULES, state, move_of(level, state))[0]


def test_rounds_over_mixed_options_finish_without_an_illegal_move_and_seldom_in_stalemate():
    assert [soak("contract", f"test:{number}") for number in range(15)].count("stalemate") <= 1


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("contract", "size"), [(1, 1), (3, 30), (5, 2), (6, 30), (7, 12), (7, 30)])
def test_a_bot_plays_out_a_hand_of_any_size(level, contract, size):
    rng, rules = random.Random(size), RULES.with_options({"first_contract": contract, "stalemate_turns": 10})
    deck = tuple(rng.sample(rules.deck(), 60))
    state = VARIANT.stack(rules, 2, Scenario((deck[:size], deck[30:40]), deck[40:41], deck[41:]), b"")
    assert play_round(rules, state, [PLAYERS[level]] * 2, (0, 0), rng).ending


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("top", "cards"), [("KS", 8), ("QD", 6)])
def test_a_bot_buys_the_discard_only_if_it_brings_the_contract_nearer(level, top, cards):
    def ask(view):
        return PLAYERS[level](view, None, random.Random(0))

    state = position("KC KD 7H 7S 4D 10C", top=top, step="draw", turn=1)
    assert len(play(RULES, offer_discard(RULES, state, (0,) * 3, ask), (DRAW_STOCK,))[0].hands[0]) == cards


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_takes_the_discard_that_completes_its_contract(level):
    assert move_of(level, position("KC KD KH 7H 7S 4D 10C", top="7C", step="draw"))[0] == DRAW_DISCARD


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_keeps_what_its_contract_needs_and_gives_up_a_meld_that_is_no_part_of_it(level):
    state = position("4H 5H 6H 9S 10S JS KC KD KH", contract=3)
    assert NAMES[move_of(level, state)[-1].cards[0]][0] == "K"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_lays_the_last_contract_only_with_its_whole_hand(level):
    runs = "AH 2H 3H 4H 6S 7S 8S 9S 10D JD QD KD"
    assert after(level, position(f"{runs} JK", contract=7)).ending == "out"
    assert not after(level, position(f"{runs} 4C", contract=7)).melds


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_swaps_a_joker_to_reach_its_last_card(level):
    state = position("6H 10H", melds=[(0, "KC KD KH"), (1, "5H JK 7H 8H")])
    assert after(level, state).hands[0] == ()


def can_lay_by_trial(kinds, cards, laid=()):
    if not kinds:
        return not any(are_joined(*pair) for pair in combinations(laid, 2))
    size = 4 if kinds[0] == "run" else 3
    for chosen in set(combinations(sorted(cards), size)):
        naturals = sorted((card for card in chosen if card != JOKER), key=lambda card: (card % 13 or 13, card))
        for places in combinations(range(size), size - len(naturals)):
            for order in (sorted(naturals), naturals):
                rest = iter(order)
                meld = JUDGE.read_meld(tuple(JOKER if at in places else next(rest) for at in range(size)), kinds[0])
                if isinstance(meld, Meld) and can_lay_by_trial(kinds[1:], without(cards, chosen), (*laid, meld)):
                    return True
    return False


@pytest.mark.parametrize("number", [1, 2, 3, 5])
def test_the_search_finds_a_contract_in_each_hand_in_which_trying_every_meld_does(number):
    rng, contract, found = random.Random(number), CONTRACTS[number], 0
    deck = [card for card in RULES.deck() if card == JOKER or SUIT[card] < 2]
    for _ in range(40):
        hand = tuple(rng.sample(deck, 13))
        expected = can_lay_by_trial(["run"] * contract.runs + ["set"] * contract.sets, hand)
        assert bool(lay_downs(JUDGE, contract, hand)) == expected, [NAMES[card] for card in hand]
        found += expected
    assert found
