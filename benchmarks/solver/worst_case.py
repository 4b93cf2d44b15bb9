"""The hands that give the solver most work, found by changing one card at a time and keeping what is harder."""

import random
from time import process_time

from chalicelib.rummy.cards import JOKER, Cards, parse_cards
from chalicelib.rummy.rules import ROMME
from chalicelib.rummy.solver import new_melds
from chalicelib.rummy.solver.arranging import least_deadwood, most_valuable
from chalicelib.rummy.solver.search import MOST_VALUE, Search, fewest_points

RULES = ROMME._replace(decks=3, jokers=8, ace_points=25)
"""A dear ace makes the search's bounds loosest."""
HAND = 20
_HARDEST_FOUND = (
    "4C 5C 6C 4D 5D 6D 4H 5H 6H 4S 5S 6S",
    "2C 5C 6C 3D 3D 5D 6D 7D 2H 5H 6H 2S 5S 6S",
    "4C 5C 6C 7C 4D 5D 6D 7D 4H 5H 6H 7H 4S 5S 6S 7S",
    "2C 3C 4C 6C 8C 9C KC 2D 3D 4D 6D 2H 3H 4H 2S 3S 4S 6S",
)


def known_hard_hands() -> list[Cards]:
    return [(*cards, *(JOKER,) * (HAND - len(cards))) for cards in map(parse_cards, _HARDEST_FOUND)]


def hardest_hand(hand: Cards, steps: int) -> Cards:
    rng = random.Random(steps)
    most = _work(hand)
    for _ in range(steps):
        changed = list(hand)
        changed[rng.randrange(HAND - hand.count(JOKER))] = card = rng.randrange(JOKER)
        if changed.count(card) <= RULES.decks and (work := _work(tuple(changed))) >= most:
            hand, most = tuple(sorted(changed)), work
    return hand


def cold_seconds(hand: Cards) -> float:
    """CPU time for both answers of an analysis, with empty caches: the median of five runs."""
    times = []
    for _ in range(5):
        forget_pieces()
        started = process_time()
        least_deadwood(RULES, hand)
        most_valuable(RULES, hand)
        times.append(process_time() - started)
    return sorted(times)[2]


def forget_pieces() -> None:
    for function in vars(new_melds).values():
        if hasattr(function, "cache_clear"):
            function.cache_clear()


def _work(hand: Cards) -> int:
    """Remainders solved, times pieces to try: it follows the time taken, and is the same on every run."""
    melds = new_melds.new_melds(RULES, hand)
    searches = [Search(RULES, goal, hand, melds) for goal in (fewest_points(RULES), MOST_VALUE)]
    for search in searches:
        search.gain()
    return len(melds) * sum(search.work for search in searches)
