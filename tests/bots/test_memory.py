from collections import Counter

import msgpack
from hypothesis import given, settings

from chalicelib.bots.counting import known_stock, unseen
from chalicelib.bots.memory import Memory, first_memory, remember
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, PUT_BACK, discard
from chalicelib.rummy.cards import parse_card, parse_cards
from chalicelib.rummy.events import public
from chalicelib.rummy.moves import play
from chalicelib.rummy.rules import BASIC, ROMME
from tests.support.positions import played_positions, position, view_of
from tests.support.strategies import rngs, tables


def after(rules, state, *moves):
    memory = first_memory(2, state.discard[-1])
    for move in moves:
        state, events = play(rules, state, move)
        memory = remember(memory, [public(event) for event in events])
    return state, memory


@settings(max_examples=40)
@given(tables(), rngs)
def test_what_is_remembered_is_true_small_and_survives_storage(table, rng):
    rules, seats = table
    for state, memory in played_positions(rules, seats, rng):
        view = view_of(rules, state)
        assert tuple(memory.pile) == state.discard
        assert all(Counter(held) <= Counter(hand) for held, hand in zip(memory.held, state.hands, strict=True))
        if stock := known_stock(view, memory):
            assert tuple(stock) == (state.stock or state.discard)
        hidden = Counter(state.stock) - Counter(memory.stock)
        for seat, hand in enumerate(state.hands):
            if seat != state.turn:
                hidden += Counter(hand) - Counter(memory.held[seat])
        assert +Counter(dict(enumerate(unseen(view, memory).counts))) == hidden
        stored = msgpack.packb(memory)
        assert Memory(*msgpack.unpackb(stored, use_list=False)) == memory
        assert len(stored) <= len(rules.deck()) + 8 * len(state.hands) + 9


def test_a_pile_that_was_turned_over_is_a_known_stock():
    state = position("4S 9D KH", rules=BASIC, step="draw", stock="3D 9C", discard="7C")
    moves = [move for card in ("3D", "9C", "7C") for move in ((DRAW_STOCK,), (discard(parse_card(card)),))]
    state, memory = after(BASIC, state, *moves)
    assert tuple(known_stock(view_of(BASIC, state), memory)) == state.stock == parse_cards("3D 9C")


def test_a_taken_discard_is_remembered_until_it_is_played():
    state = position("4S 9D KH", rules=ROMME, step="draw", discard="7C")
    assert after(ROMME, state, (DRAW_DISCARD, discard(parse_card("KH"))))[1].held[0] == bytes(parse_cards("7C"))
    assert after(ROMME, state, (DRAW_DISCARD, discard(parse_card("7C"))))[1].held[0] == b""


def test_a_card_put_back_is_on_the_pile_again():
    state = position("4S 9D KH", rules=ROMME, opened=False, step="draw", discard="7C")
    assert after(ROMME, state, (DRAW_DISCARD,), (PUT_BACK,))[1] == first_memory(2, parse_card("7C"))


def test_discards_from_before_a_scenario_began_are_not_mistaken_for_known_ones():
    state = position("4S 9D KH", rules=BASIC, step="draw", stock="", discard="5H 6H 7C")
    state, memory = after(BASIC, state, (DRAW_STOCK,), (discard(parse_card("KH")),))
    assert (memory.held[0], known_stock(view_of(BASIC, state), memory)) == (b"", b"")
