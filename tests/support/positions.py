"""Positions for the bots' tests: written out, or met in play."""

from benchmarks.arena.table import PLAYERS, positions
from chalicelib.rummy.cards import parse_cards
from chalicelib.rummy.melds import read_meld
from chalicelib.rummy.moves import play
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.registry import variant_of

LEVELS = ("easy", "normal", "hard")


def position(hand, *, table=(), rules, opened=True, step="play", discard="2C", stock="3D 9C", other=None, **more):
    """Seat 0 is on turn, against one player."""
    melds = tuple(read_meld(rules, parse_cards(cards)) for cards in table)
    hands = (parse_cards(hand), parse_cards(other or "2D 4C 6D 8C 10C QC KD"))
    owners = (1,) * len(melds)
    return Round(
        hands, parse_cards(stock), parse_cards(discard), melds, owners, (opened, True), b"", 1, 0, step, **more
    )


def view_of(rules, state):
    return variant_of(rules).view_on_turn(rules, state, (0,) * len(state.hands))


def finish_turn(rules, state, decide):
    """The round once the seat on turn has made all its moves."""
    seat = state.turn
    for _ in range(3):
        state, _ = play(rules, state, decide(view_of(rules, state)))
        if state.ending or state.turn != seat:
            return state
    raise AssertionError("the turn did not end")


def played_positions(rules, seats, rng):
    """The round and the memory before each move of a round among computer players of mixed levels."""
    players = [PLAYERS[rng.choice(LEVELS)] for _ in range(seats)]
    dealt = variant_of(rules).deal(rules, seats, 0, rng.randbytes(32))
    return [each for each in positions(rules, dealt, players, (0,) * seats, rng) if not each[0].ending]
