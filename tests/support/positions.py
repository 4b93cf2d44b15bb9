"""Positions for the bots' tests: written out, or drawn from a seeded generator."""

import random

from benchmarks.arena.options import random_table
from benchmarks.arena.table import PLAYERS, positions, seed_of
from chalicelib.rummy.cards import JOKER, RANK, SUIT, parse_cards, without
from chalicelib.rummy.melds import read_meld
from chalicelib.rummy.moves import play
from chalicelib.rummy.state import Round, view_on_turn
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
    return view_on_turn(rules, state, (0,) * len(state.hands))


def finish_turn(rules, state, decide):
    """The round once the seat on turn has made all its moves."""
    seat = state.turn
    for _ in range(3):
        state, _ = play(rules, state, decide(view_of(rules, state)))
        if state.ending or state.turn != seat:
            return state
    raise AssertionError("the turn did not end")


def crowded_cards(rules, rng):
    """The deck's cards of a few neighbouring ranks, shuffled, so that melds overlap and twins are common."""
    lowest = rng.randrange(13)
    ranks = {(lowest + step) % 13 + 1 for step in range(rng.randint(3, 8))}
    suits = rng.sample(range(4), rng.randint(1, 4))
    cards = [card for card in rules.deck() if RANK[card] in ranks and SUIT[card] in suits]
    cards += [JOKER] * rules.jokers
    rng.shuffle(cards)
    return cards


def crowded_turn(rng, most_cards):
    """Rules, and a round in the draw step whose hand has much to do with the table."""
    while True:
        rules, _ = random_table(rng)
        rules = rules._replace(jokers=min(rules.jokers, rng.randint(2, 8)), joker_swap=rng.random() < 0.75)
        cards = crowded_cards(rules, rng)
        table = []
        for _ in range(rng.randint(0, 12)):
            group = rng.sample(cards, min(len(cards), rng.randint(3, 4)))
            if len(table) < 3 and (found := read_meld(rules, group)):
                table.append(found)
                cards = list(without(cards, group))
        size = rng.randint(1, most_cards - 1)
        if len(cards) >= size + 3:
            break
    opened = rules.opening_points == 0 or rng.random() < 0.4
    hands = (tuple(cards[3 : size + 3]), (cards[0],))
    return rules, Round(hands, (cards[1],), (cards[2],), tuple(table), (1,) * len(table), (opened, True), b"", 1, 0)


def played_positions(label, rounds):
    """The rules, round and memory before each move of some rounds among mixed players, under mixed options."""
    rng = random.Random(label)
    for number in range(rounds):
        rules, seats = random_table(rng)
        rules = rules._replace(stalemate_turns=min(rules.stalemate_turns, 40))
        players = [PLAYERS[rng.choice(LEVELS)] for _ in range(seats)]
        for state, memory in positions(
            rules, variant_of(rules).deal(rules, seats, 0, seed_of(label, number)), players, (0,) * seats, rng
        ):
            if not state.ending:
                yield rules, state, memory
