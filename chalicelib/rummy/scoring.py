"""What a finished round adds to each total, and which way totals rank."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from chalicelib.rummy.state import Ending


class Settlement(NamedTuple):
    winner: int | None
    gains: tuple[int, ...]
    """By seat."""
    breakdown: object = None
    """A record of the variant's own that says how they came about."""
    reason: Ending | None = None
    """In place of the round's ending, where only the hands can tell it."""


class Method(NamedTuple):
    gains: Callable[[Sequence[int], int | None], tuple[int, ...]]
    """From the points in each hand, and the winner."""
    most_wins: bool


def _bounty(hands: Sequence[int], winner: int | None) -> tuple[int, ...]:
    return tuple(sum(hands) if seat == winner else 0 for seat in range(len(hands)))


def _penalty(hands: Sequence[int], _: int | None) -> tuple[int, ...]:
    return tuple(hands)


METHODS = {"bounty": Method(_bounty, most_wins=True), "penalty": Method(_penalty, most_wins=False)}
"""By the option `scoring`."""
