"""Random tables from the whole range of legal options."""

import random

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.rules import MAX_SEATS, MIN_SEATS, Rules, require_playable


def random_table(rng: random.Random) -> tuple[Rules, int]:
    """Playable rules, and a number of seats."""
    while True:
        seats = rng.randint(MIN_SEATS, MAX_SEATS)
        rules = Rules(
            decks=rng.randint(1, 3),
            jokers=rng.randint(0, 8),
            hand_size=rng.choice([None, rng.randint(3, 15), rng.randint(3, 15)]),
            opening_points=rng.choice([0, 30, rng.randint(1, 60)]),
            ace_high=rng.random() < 0.5,
            ace_points=rng.choice([1, 11, rng.randint(1, 25)]),
            joker_points=rng.choice([15, 20, rng.randint(0, 100)]),
            joker_swap=rng.random() < 0.5,
            rediscard=rng.random() < 0.5,
            empty_stock="turn_over" if rng.random() < 0.5 else "reshuffle",
            scoring="bounty" if rng.random() < 0.5 else "penalty",
            stalemate_turns=rng.choice([100, rng.randint(10, 500)]),
            target_score=rng.choice([None, 100, rng.randint(1, 10_000)]),
        )
        try:
            require_playable(rules, seats)
        except Refusal:
            continue
        return rules, seats
