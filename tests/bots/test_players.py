import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.arena.soak import soak
from benchmarks.arena.table import PLAYERS, play_round
from chalicelib.bots.memory import Memory, first_memory
from chalicelib.bots.players import choose_move
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, PUT_BACK
from chalicelib.rummy.cards import parse_card, parse_cards
from chalicelib.rummy.discards import must_play_taken
from chalicelib.rummy.moves import play
from chalicelib.rummy.rules import BASIC, ROMME
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.players import late_move
from tests.support.positions import (
    LEVELS,
    finish_turn,
    hint,
    played_positions,
    position,
    view_of,
    with_hidden_cards_shuffled,
)
from tests.support.strategies import crowded_turns, rngs, tables


def move_of(level, rules, state, memory=None):
    return choose_move(level, view_of(rules, state), memory, random.Random(0))


@pytest.mark.parametrize("variant", REGISTRY)
@pytest.mark.parametrize("rounds", [20, pytest.param(100, marks=pytest.mark.slow)])
def test_rounds_over_mixed_options_all_finish_without_an_illegal_move(variant, rounds):
    endings = [soak(variant, f"test:{rounds}:{number}") for number in range(rounds)]
    assert endings.count("stalemate") < 0.3 * rounds


@pytest.mark.parametrize("variant", REGISTRY)
@settings(max_examples=5)
@given(st.data(), rngs)
def test_changing_hidden_cards_never_changes_a_move_or_a_hint(variant, data, rng):
    rules, seats = data.draw(tables([variant]))
    changed = 0
    for state, memory in played_positions(rules, seats, rng)[::2]:
        other = with_hidden_cards_shuffled(state, memory, rng)
        changed += other.hands != state.hands
        assert hint(view_of(rules, other)) == hint(view_of(rules, state))
        for level in LEVELS:
            assert move_of(level, rules, other, memory) == move_of(level, rules, state, memory)
    assert changed


@pytest.mark.parametrize("level", [*LEVELS, "late"])
@given(crowded_turns(10), rngs)
def test_a_bot_or_the_time_out_finishes_a_turn_that_a_person_began(level, turn, rng):
    rules, state = turn
    decide = late_move if level == "late" else lambda view: choose_move(level, view, None, rng)
    beginnings = [(DRAW_STOCK,), (DRAW_DISCARD,)]
    if must_play_taken(rules, state.opened[0]):
        beginnings.append((DRAW_DISCARD, PUT_BACK))
    for beginning in beginnings:
        after = finish_turn(rules, play(rules, state, beginning)[0], decide)
        assert after.ending or after.turn == 1


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=30)
@given(crowded_turns(21), st.booleans(), rngs)
def test_a_bot_plays_out_a_scenario_with_part_of_the_deck_and_a_past_it_never_saw(level, turn, has_no_stock, rng):
    rules, state = turn
    if has_no_stock:
        state = state._replace(stock=(), discard=state.stock + state.discard)
    assert play_round(rules._replace(stalemate_turns=10), state, [PLAYERS[level]] * 2, (0, 0), rng).ending


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_goes_out_by_taking_the_discard_and_swapping_a_joker(level):
    state = position("9D 9H KC", rules=ROMME, table=["4S JK 6S"], step="draw", discard="5S")
    assert play(ROMME, state, move_of(level, ROMME, state))[0].ending == "out"


def test_hard_holds_its_melds_back_early_and_lays_them_when_an_opponent_is_nearly_out():
    hand, table = "10H JH QH KC KD KS 5S 6S 2D 8C 4H", ["3C 4C 5C", "7D 8D 9D"]
    early = position(hand, rules=BASIC, other="AC AD 2S 3H 6H 7S 9C 9S 10S JC")
    late = position(hand, rules=BASIC, table=table, other="AC")
    cards_left = [len(play(BASIC, state, move_of("hard", BASIC, state))[0].hands[0]) for state in (early, late)]
    assert cards_left[0] > cards_left[1] == 4


def test_hard_lays_down_before_a_stalemate_can_catch_it():
    state = position("10H JH QH KC KD KS 5S 6S 2D 8C", rules=ROMME, idle_turns=ROMME.stalemate_turns - 1)
    assert len(play(ROMME, state, move_of("hard", ROMME, state))[0].hands[0]) == 3


@pytest.mark.parametrize("unknown", ["", " 2D 7C 9H AS"])
def test_hard_does_not_feed_the_pair_that_it_saw_the_next_player_take(unknown):
    for pair, safe in (("KC KS", "QD"), ("QC QS", "KH")):
        state = position(
            "KH QD 4S 5S", rules=BASIC, table=["10C 10H 10S", "AC AD AH"], discard="2C 7D JC", other=pair + unknown
        )
        memory = first_memory(2, None)._replace(pile=bytes(state.discard), held=(b"", bytes(parse_cards(pair))))
        assert move_of("hard", BASIC, state, memory)[-1].cards == (parse_card(safe),)


def test_hard_passes_over_a_useful_discard_when_it_knows_that_the_stock_goes_out():
    def draw(stock):
        state = position("4S 5S 9H", rules=BASIC, table=["KC KD KS"], step="draw", discard="KH", stock=stock)
        return move_of("hard", BASIC, state, Memory(bytes(state.discard), bytes(state.stock), (b"", b""), (b"", b"")))[
            0
        ]

    assert draw("6S QD") == DRAW_STOCK
    assert draw("QD 6S") == DRAW_DISCARD
