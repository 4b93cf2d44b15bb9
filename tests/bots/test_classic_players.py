"""The hard player of Basic and Rommé."""

import random

import pytest

from benchmarks.arena.table import PLAYERS, seed_of
from chalicelib.bots.classic.distance import Distances
from chalicelib.bots.masks import wanted_by
from chalicelib.bots.memory import first_memory
from chalicelib.bots.planner import Position, best_plan
from chalicelib.rummy.actions import DRAW_STOCK
from chalicelib.rummy.cards import JOKER, parse_card, parse_cards
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.moves import play
from chalicelib.rummy.rules import BASIC, ROMME
from chalicelib.rummy.solver.search import fewest_cards
from chalicelib.rummy.variants.registry import variant_of
from tests.support.positions import position, view_of

FULL_HAND = "AC AD 2S 3H 6H 7S 9C 9S 10S JC"


def hard_move(view, memory):
    return PLAYERS["hard"](view, memory, None)


def distance(hand, discard=None, rules=BASIC, table=()):
    state = position(hand, rules=rules, table=table)
    return Distances(rules, state.hands[0], wanted_by(rules, state.melds)).without(discard and parse_card(discard))


@pytest.mark.parametrize(
    ("hand", "more", "draws", "nearer"),
    [
        ("4S 5S 9H", {}, 1, "3S 6S"),
        ("4S 5S 9H KC", {"discard": "KC"}, 1, "3S 6S"),
        ("4S 5S 5H", {}, 1, "3S 6S 5C 5D"),
        ("4S 5S 9H 9D KC 2D", {}, 2, "3S 6S 9C 9S"),
        ("4S 5S 9H 9D KC JK", {}, 1, "3S 6S 9C 9S"),
        ("KS AS 7H", {"rules": ROMME}, 1, "QS"),
        ("9H", {"table": ["4S 5S 6S"]}, 1, "3S 7S"),
        ("8S 9H", {"table": ["4S 5S 6S"]}, 1, "7S"),
    ],
)
def test_the_distance_counts_the_draws_and_the_cards_of_every_best_arrangement(hand, more, draws, nearer):
    assert distance(hand, **more)[:2] == (draws, mask_of(parse_cards(nearer)))


def test_a_hand_one_draw_away_goes_out_with_each_card_named():
    rng, checked = random.Random(0), 0
    low_cards = [card for card in BASIC.deck() if card % 13 < 5]
    for _ in range(60):
        hand = tuple(sorted(rng.sample(low_cards, 7)))
        found = Distances(BASIC, hand, wanted_by(BASIC, ())).without(None)
        for card in range(JOKER):
            if found.draws == 1 and BIT[card] & found.nearer and card not in hand:
                checked += 1
                assert best_plan(Position(BASIC, (*hand, card), (), True), fewest_cards(BASIC)).goes_out
    assert checked > 50


def test_the_work_on_a_crowded_hand_is_bounded():
    hand = parse_cards(" ".join(rank + suit for rank in "45678" for suit in "CDHS"))
    distances = Distances(ROMME, hand, wanted_by(ROMME, ()))
    distances.without(None)
    assert 2_000 <= distances._work < 2_500


def test_it_lays_down_against_a_collector_but_keeps_enough_cards_not_to_warn_them():
    rules = BASIC._replace(target_score=100)
    pile = "2C 3C 5C 7C 3D 5D 7D 8D 2H 5H"
    state = position("10H JH QH KC KD KS 4S 5S 2D 8C 4H", rules=rules, other=FULL_HAND, discard=pile)
    memory = first_memory(2, None)._replace(pile=bytes(state.discard), held=(b"", bytes(parse_cards("AC 9S"))))
    assert len(play(rules, state, hard_move(view_of(rules, state), memory))[0].hands[0]) == 4


def test_it_holds_its_melds_back_more_often_where_going_out_all_at_once_pays():
    def lays(multiplier):
        rules, count = ROMME._replace(all_at_once_multiplier=multiplier), 0
        for number in range(60):
            dealt = variant_of(rules).deal(rules, 2, 1, seed_of("at once", number))
            drawn, _ = play(rules, dealt._replace(opened=(False, True), idle_turns=4), (DRAW_STOCK,))
            short = drawn._replace(hands=(drawn.hands[0], drawn.hands[1][:6]))
            count += len(hard_move(view_of(rules, short), None)) > 1
        return count

    assert lays(2) < lays(1)


def test_it_keeps_a_king_and_a_two_together_where_runs_turn_the_corner():
    def thrown(rules):
        state = position("KS 2S 7D 7H 9C", rules=rules, table=["3C 4C 5C"])
        return hard_move(view_of(rules, state), None)[-1].cards

    assert thrown(ROMME) == parse_cards("KS")
    assert thrown(ROMME._replace(wrap_around=True)) == parse_cards("9C")
