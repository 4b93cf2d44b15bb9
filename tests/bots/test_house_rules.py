"""The computer players and hints make use of house rules, beyond obeying them."""

from random import Random

import pytest

from chalicelib.bots.players import choose_move
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK
from chalicelib.rummy.rules import ROMME
from tests.support.positions import LEVELS, finish_turn, hint, position, view_of


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("option", "hand", "table"),
    [
        ({"wrap_around": True}, "KS AS 2S 9D", []),
        ({"wrap_around": True}, "2H 3H 9D", ["QH KH AH"]),
        ({"must_discard": True}, "5C 6C 7C 8C", []),
        ({"meld_jokers": "not_adjacent"}, "5H 6H JK JK", []),
        ({"meld_jokers": "one"}, "5H 6H JK 9C 9D JK", []),
        ({"meld_jokers": "half"}, "7S JK JK", ["4S JK 6S"]),
        ({"joker_discard": False}, "5C 5D 5H 5S JK", []),
    ],
)
def test_each_level_finds_the_way_out(level, option, hand, table):
    rules = ROMME._replace(**option)
    state = position(hand, rules=rules, table=table)
    assert finish_turn(rules, state, lambda view: choose_move(level, view, None, Random(1))).ending == "out"


def test_a_meld_is_held_when_laying_it_would_leave_nothing_to_discard():
    rules = ROMME._replace(must_discard=True)
    after = finish_turn(rules, position("5C 6C 7C", rules=rules), hint)
    assert (after.melds, len(after.hands[0])) == ((), 2)


@pytest.mark.parametrize(("binding", "draw"), [("opening", DRAW_STOCK), ("free", DRAW_DISCARD)])
def test_a_free_discard_is_taken_for_a_meld_that_does_not_open_yet(binding, draw):
    rules = ROMME._replace(taken_discard=binding)
    state = position("3C 3D 9H KS 6D", rules=rules, opened=False, step="draw", discard="3H")
    assert hint(view_of(rules, state))[0] == draw


@pytest.mark.parametrize("level", LEVELS)
def test_a_face_up_joker_is_left_where_it_must_be_played_and_cannot_be(level):
    rules = ROMME._replace(taken_discard="always")
    state = position("2C 9D KH 5S", rules=rules, step="draw", discard="JK")
    assert choose_move(level, view_of(rules, state), None, Random(1)) == (DRAW_STOCK,)
