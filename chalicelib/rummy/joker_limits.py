"""The house rule `meld_jokers`. The engine and the solver both ask here."""

from collections.abc import Sequence
from itertools import pairwise

from chalicelib.rummy.cards import JOKER, Card
from chalicelib.rummy.rules import JokerLimit


def obeys(limit: JokerLimit, cards: Sequence[Card], *, is_run: bool) -> bool:
    """For a meld's cards as they lie."""
    if limit == "any":
        return True
    if limit == "one":
        return cards.count(JOKER) <= 1
    if limit == "not_adjacent" and is_run:
        return (JOKER, JOKER) not in pairwise(cards)
    # In a set, `not_adjacent` comes to the same as `half`: one joker in three cards, and two in four.
    return 2 * cards.count(JOKER) <= len(cards)
