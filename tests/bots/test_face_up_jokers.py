"""A joker on the discard pile that cannot be played at once."""

from random import Random

import pytest

from benchmarks.arena.jokers import gain_from_taking
from chalicelib.bots.players import choose_move
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK
from chalicelib.rummy.cards import JOKER
from chalicelib.rummy.rules import BASIC, ROMME
from tests.support.positions import finish_turn, hint, position, view_of


def facing_a_joker(rules, hand="2C 9D KH 5S", **more):
    return position(hand, rules=rules, table=["7C 7D 7H 7S"], step="draw", discard="4D JK", **more)


@pytest.mark.parametrize("rules", [BASIC, ROMME])
@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("other", ["3H", "3H 8C JD", None])
def test_an_opened_player_takes_it_and_keeps_it(rules, level, other):
    state = facing_a_joker(rules, other=other)
    assert hint(view_of(rules, state))[0] == DRAW_DISCARD
    assert JOKER in finish_turn(rules, state, lambda view: choose_move(level, view, None, Random(1))).hands[0]


@pytest.mark.parametrize(
    "why_not",
    [
        {"opened": False},
        {"hand": "2C", "other": "3H 8C JD"},
        {"hand": "2C 9D KH", "other": "3H"},
        {"idle_turns": ROMME.stalemate_turns - 2},
        {"hand": "JK"},
    ],
    ids=[
        "it would have to open",
        "it would be the only card",
        "the other is on their last",
        "a stalemate is next",
        "no other card",
    ],
)
def test_normal_leaves_it_when_it_would_only_cost_points(why_not):
    assert choose_move("normal", view_of(ROMME, facing_a_joker(ROMME, **why_not)), None, Random(1)) == (DRAW_STOCK,)


def test_playing_both_choices_out_bears_the_rule_and_its_exception_out():
    def gained(own, other):
        return sum(gain_from_taking(ROMME, own, other, f"test {number}") for number in range(40))

    assert gained(1, 3) < 0 < gained(4, 7)
