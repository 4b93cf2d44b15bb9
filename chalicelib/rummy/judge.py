"""How a game reads cards: which are wild, what makes a meld, what they count, and how a hand is best grouped."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from chalicelib.common.records import compared_by_type
from chalicelib.rummy import melds
from chalicelib.rummy.cards import JOKER, NAMES, RANK, Card, Cards, names
from chalicelib.rummy.meld_faults import Fault, lay_off_fault, meld_fault
from chalicelib.rummy.melds import End, Kind, Meld
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.arranging import Arrangement, least_deadwood, most_valuable


class HeldMeld(NamedTuple):
    meld: Meld
    """It has a joker in each place where one card stands for another."""
    cards: Cards
    """The cards that are really in those places."""


class Grouping(NamedTuple):
    """A hand sorted into melds and loose cards, as a showdown or an analysis shows it."""

    melds: tuple[HeldMeld, ...]
    deadwood: Cards
    """Sorted."""
    laid_off: Cards = ()
    """The cards that went on another player's melds in a showdown."""


@compared_by_type
class Showdown(NamedTuple):
    """A result's `breakdown`, in a game where melds stay in the hand."""

    hands: tuple[Grouping, ...]
    dropped: tuple[bool, ...] = ()
    """By seat, in a game that has drops."""


class Judge:
    """The engine and the views read cards only through this. A variant overrides what differs from the usual rules."""

    def __init__(self, rules: Rules, wild_card: Card | None = None) -> None:
        self.rules = rules
        self.card_points = rules.card_points

    def is_wild(self, card: Card) -> bool:
        return card == JOKER

    def points(self, cards: Iterable[Card]) -> int:
        """Adds up what the cards count in a hand."""
        return sum(map(self.card_points.__getitem__, cards))

    def read_meld(self, cards: Cards, kind: Kind | None = None) -> Meld | Fault:
        """Returns the meld that the cards make, or why they make none."""
        return melds.read_meld(self.rules, cards, kind) or meld_fault(self.rules, cards, kind)

    def extended(self, meld: Meld, cards: Cards, end: End = "high") -> Meld | Fault:
        """Returns the meld with the cards laid off on it, or why they do not fit."""
        return melds.extended(self.rules, meld, cards, end) or lay_off_fault(self.rules, meld, cards)

    def swapped(self, meld: Meld, card: Card) -> Meld | Fault:
        """Returns the meld with `card` in place of a wild card that stands for it, or a fault with a whole sentence."""
        changed = melds.swapped(meld, card)
        if changed is None:
            return Fault("no_such_joker", f"No joker in {' '.join(names(meld.cards))} stands for {NAMES[card]}.")
        if melds.is_too_short_for_swap(self.rules, meld):
            words = "At this table a joker can be swapped only out of a set of four, so first lay off the fourth card."
            return Fault("set_incomplete", words)
        return changed

    def wilds_in(self, meld: Meld) -> list[tuple[int, Cards]]:
        """Returns the index of each card that stands for another, with the cards that it stands for."""
        return melds.jokers_in(meld)

    def accepts(self, meld: Meld) -> Cards:
        """Returns the single cards, wild ones aside, that could be laid off."""
        return melds.accepts(self.rules, meld)

    def meld_points(self, meld: Meld) -> int:
        return melds.meld_points(self.rules, meld)

    def meld_facts(self, meld: Meld) -> Mapping[str, object]:
        """Returns whatever else a view says of a meld, by field."""
        return {}

    def by_rank(self, cards: Cards) -> list[Card]:
        return sorted(cards, key=lambda card: (card == JOKER, RANK[card], card))

    def best(self, cards: Cards) -> Grouping:
        """Finds the grouping that leaves the fewest points to count."""
        return as_grouping(least_deadwood(self.rules, cards))

    def tidiest(self, cards: Cards) -> Grouping:
        """Groups the cards as a player would hold them, which includes melds that do not count yet."""
        return self.best(cards)

    def richest(self, cards: Cards) -> Grouping:
        """Finds the grouping whose melds are worth most together."""
        return as_grouping(most_valuable(self.rules, cards))


def as_grouping(arrangement: Arrangement) -> Grouping:
    return Grouping(tuple([HeldMeld(meld, meld.cards) for meld in arrangement.melds]), arrangement.deadwood)
