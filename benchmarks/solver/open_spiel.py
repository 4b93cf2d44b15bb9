"""Gin rummy's deadwood is Basic Rummy's without jokers, so OpenSpiel can check the solver."""

import random

import pyspiel  # type: ignore[import-not-found, unused-ignore]

from chalicelib.rummy.cards import JOKER, RANK, Cards, parse_card
from chalicelib.rummy.rules import BASIC
from chalicelib.rummy.solver.arranging import least_deadwood


def disagreements(count: int) -> list[Cards]:
    gin = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    their_number = {parse_card(gin.card_string(number)): number for number in range(JOKER)}
    rng = random.Random("open-spiel")
    wrong = []
    for index in range(count):
        # Most random hands have one meld or none, so every second hand comes from a few ranks, where melds overlap.
        lowest, span = (rng.randrange(13), rng.randint(4, 7)) if index % 2 else (0, 13)
        hand = tuple(rng.sample([card for card in range(JOKER) if (RANK[card] - lowest) % 13 < span], 10))
        theirs = gin.min_deadwood([their_number[card] for card in hand])
        if BASIC.hand_points(least_deadwood(BASIC, hand).deadwood) != theirs:
            wrong.append(hand)
    return wrong
