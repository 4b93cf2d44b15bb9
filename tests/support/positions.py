"""Positions for the bots' tests: written out, or met in play."""

from itertools import islice

from benchmarks.arena.table import PLAYERS, dealt, positions
from chalicelib.bots.coach import advise
from chalicelib.rummy.cards import parse_cards, without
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


def hint(view):
    return advise(view, None).move


def with_hidden_cards_shuffled(state, memory, rng):
    """Another round that looks the same from the seat on turn, even to one who has followed every event."""
    others = [seat for seat in range(len(state.hands)) if seat != state.turn]
    unknown = len(state.stock) - len(memory.stock)
    hidden = [
        *state.stock[:unknown],
        *(card for seat in others for card in without(state.hands[seat], memory.held[seat])),
    ]
    rng.shuffle(hidden)
    cards = iter(hidden)
    hands = list(state.hands)
    for seat in others:
        hands[seat] = (*memory.held[seat], *islice(cards, len(hands[seat]) - len(memory.held[seat])))
    return state._replace(hands=tuple(hands), stock=(*cards, *memory.stock), seed=rng.randbytes(32))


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
    start = dealt(rules, seats, 0, rng.randbytes(32))
    return [each for each in positions(rules, start, players, (0,) * seats, rng) if not each[0].ending]
