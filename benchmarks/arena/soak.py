"""Rounds among mixed levels under random options, in search of an illegal move or a round that never ends."""

import random

from benchmarks.arena.options import random_table_of
from benchmarks.arena.table import PLAYERS, dealt, play_round, seed_of
from chalicelib.rummy.state import Ending
from chalicelib.rummy.variants.registry import variant_of


def soak(name: str, label: str) -> Ending | None:
    """Plays one round. Raises a Refusal or UnfinishedRound if a bot goes wrong."""
    rng = random.Random(label)
    rules, seats = random_table_of(name, rng)
    players = [PLAYERS[level] for level in rng.choices(["easy", "normal", "hard"], k=seats)]
    limit = variant_of(rules).knockout_score(rules) or rules.target_score or 1000
    totals = [rng.randrange(limit) for _ in range(seats)]
    scores = tuple(totals[rules.side_of(seat)] for seat in range(seats))
    start = dealt(rules, seats, rng.randrange(seats), seed_of(label), scores, rng.randint(1, 7))
    return play_round(rules, start, players, scores, rng).ending
