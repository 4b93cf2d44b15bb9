"""A hand sorted into melds and loose cards, as a showdown or an analysis shows it."""

from typing import NamedTuple

from chalicelib.common.records import compared_by_type
from chalicelib.rummy.cards import Cards
from chalicelib.rummy.melds import Meld


class HeldMeld(NamedTuple):
    meld: Meld
    """With a joker in each place where one card stands for another."""
    cards: Cards
    """The cards that are really in those places."""


class Grouping(NamedTuple):
    melds: tuple[HeldMeld, ...]
    deadwood: Cards
    """Sorted."""
    laid_off: Cards = ()
    """On the melds of the player who knocked."""


@compared_by_type
class Showdown(NamedTuple):
    """A result's `breakdown`, in a game where melds stay in the hand."""

    hands: tuple[Grouping, ...]
    dropped: tuple[bool, ...] = ()
    """By seat, in a game that has drops."""
