from itertools import combinations

from hypothesis import given, settings

from benchmarks.peers.legal_actions import RULES, legal_actions
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, PUT_BACK, discard, lay_off, meld
from chalicelib.rummy.cards import parse_cards
from chalicelib.rummy.deal import deal
from chalicelib.rummy.moves import play, preview
from chalicelib.rummy.state import view_on_turn
from tests.support.strategies import rngs, seeds


def accepted_by_the_engine(state):
    hand = sorted(state.hands[state.turn])
    tries = [DRAW_STOCK, DRAW_DISCARD, PUT_BACK, *map(discard, hand)]
    tries += [lay_off(meld_id + 1, (card,)) for meld_id in range(len(state.melds)) for card in hand]
    tries += [meld(cards) for size in range(3, len(hand) + 1) for cards in combinations(hand, size)]
    return sorted(action for action in tries if preview(RULES, state, (action,)).problem is None)


def listed(state):
    return sorted(legal_actions(view_on_turn(RULES, state, (0, 0))))


def test_long_runs_and_full_sets_are_listed_in_every_part():
    hand = parse_cards("9C 10C JC QC KC AD 2D KD KH KS")
    state = deal(RULES, 10, 2, 1, bytes(32))._replace(hands=(hand, ()), step="play")
    assert listed(state) == accepted_by_the_engine(state)
    assert sum(action.type == "meld" for action in listed(state)) == 6 + 5


@settings(max_examples=4)
@given(seeds, rngs)
def test_random_play_chooses_among_exactly_the_actions_that_the_engine_accepts(seed, rng):
    state = deal(RULES, 6, 2, 0, seed)
    while not state.ending:
        actions = listed(state)
        assert actions == accepted_by_the_engine(state)
        state, _ = play(RULES, state, (rng.choice(actions),))
