"""Times the solver beside rummikub-solver, whose tiles are two decks of cards by another name."""

import random
from time import process_time

from rummikub_solver import RuleSet, SolverMode  # type: ignore[import-not-found, unused-ignore]

from benchmarks.solver.worst_case import forget_pieces
from chalicelib.rummy.cards import JOKER
from chalicelib.rummy.rules import ROMME
from chalicelib.rummy.solver.arranging import least_deadwood

HAND = 14


def race(count: int) -> tuple[float, float]:
    """Our mean CPU seconds for a hand, and theirs. Their set-up is not timed; our caches start empty."""
    rng = random.Random("rummikub")
    deck = [card for card in ROMME.deck() if card != JOKER]
    hands = [(*rng.sample(deck, HAND - index % 3), *(JOKER,) * (index % 3)) for index in range(count)]
    ruleset = RuleSet()
    games = [ruleset.new_game() for _ in hands]
    for game, hand in zip(games, hands, strict=True):
        # Their tiles are in the order of our cards: by colour, then number, and the joker last.
        game.add_rack(*(ruleset.tiles[card] for card in hand))
    ruleset.solve(games[0], SolverMode.TOTAL_VALUE)
    forget_pieces()

    started = process_time()
    for hand in hands:
        least_deadwood(ROMME, hand)
    between = process_time()
    for game in games:
        ruleset.solve(game, SolverMode.TOTAL_VALUE)
    return (between - started) / count, (process_time() - between) / count
