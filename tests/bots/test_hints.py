from hypothesis import assume, given, settings
from hypothesis import strategies as st

from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, PUT_BACK
from chalicelib.rummy.cards import parse_card
from chalicelib.rummy.moves import play
from chalicelib.rummy.rules import BASIC, ROMME
from tests.support.brute_force import hands_left
from tests.support.positions import finish_turn, hint, position, view_of
from tests.support.strategies import crowded_turns


@given(crowded_turns(6), st.sampled_from([DRAW_STOCK, DRAW_DISCARD]))
def test_a_hint_goes_out_whenever_any_move_does(turn, draw):
    rules, before = turn
    drawn, _ = play(rules, before, (draw,))
    assume(any(len(hand) <= 1 for hand in hands_left(rules, drawn)))
    for state in (drawn, before) if draw == DRAW_DISCARD else (drawn,):
        assert play(rules, state, hint(view_of(rules, state)))[0].ending == "out"


@settings(max_examples=60)
@given(crowded_turns(21))
def test_a_hint_for_the_largest_hands_is_legal_and_fits_a_request(turn):
    def checked_hint(view):
        actions = hint(view)
        assert 1 <= len(actions) <= 40
        assert all(len(action.cards) <= 20 for action in actions)
        return actions

    finish_turn(*turn, checked_hint)


def test_a_hint_leaves_a_useless_discard_alone():
    state = position("4S 9D KH", rules=BASIC, step="draw", discard="7C")
    assert hint(view_of(BASIC, state)) == (DRAW_STOCK,)


def test_a_hint_puts_back_a_card_that_cannot_open():
    state = position("4S 4D 4H 9D KH", rules=ROMME, opened=False, step="open", taken=parse_card("4S"))
    assert hint(view_of(ROMME, state)) == (PUT_BACK, DRAW_STOCK)


def test_a_hint_draws_from_the_stock_when_any_card_from_there_goes_out():
    state = position("KC KD KH 5C 6C 7C 5D 6D 7D", rules=ROMME, opened=False, step="draw", discard="5H")
    assert finish_turn(ROMME, state, hint).ending == "out"


def test_a_hint_keeps_a_pair_and_sheds_a_lone_high_card():
    state = position("8D 9D KH 2S", rules=BASIC, table=["4C 5C 6C", "JC JH JS"], other="2D QC")
    assert hint(view_of(BASIC, state))[-1].cards == (parse_card("KH"),)
