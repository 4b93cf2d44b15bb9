"""What the cards of a round count, and how a hand is best grouped. A variant overrides what differs from Basic."""

from collections.abc import Iterable
from typing import ClassVar

from chalicelib.rummy.cards import JOKER, Card, Cards
from chalicelib.rummy.groupings import Grouping, HeldMeld
from chalicelib.rummy.melds import Meld, meld_points
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.arranging import Arrangement, least_deadwood, most_valuable


class Judge:
    MOST_CARDS: ClassVar[int] = 20
    """In a hand that a request describes."""

    def __init__(self, rules: Rules, wild_card: Card | None = None) -> None:
        self.rules = rules
        self.card_points = rules.card_points

    def is_wild(self, card: Card) -> bool:
        return card == JOKER

    def points(self, cards: Iterable[Card]) -> int:
        """What they count in a hand."""
        return sum(map(self.card_points.__getitem__, cards))

    def meld_points(self, meld: Meld) -> int:
        return meld_points(self.rules, meld)

    def best(self, cards: Cards) -> Grouping:
        """The one that leaves the fewest points to count."""
        return as_grouping(least_deadwood(self.rules, cards))

    def tidiest(self, cards: Cards) -> Grouping:
        """As a player would hold the cards: it also has melds that do not count yet."""
        return self.best(cards)

    def richest(self, cards: Cards) -> Grouping:
        """The one whose melds are worth most together."""
        return as_grouping(most_valuable(self.rules, cards))


def as_grouping(arrangement: Arrangement) -> Grouping:
    return Grouping(tuple([HeldMeld(meld, meld.cards) for meld in arrangement.melds]), arrangement.deadwood)
