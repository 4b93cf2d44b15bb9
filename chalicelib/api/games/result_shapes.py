"""Melds and results, which both a game and its events show."""

from typing import Annotated, NotRequired

from chalicelib.api.http.shapes import Shape, Values
from chalicelib.rummy.melds import Kind
from chalicelib.rummy.variants.registry import REGISTRY

_LIMITS = tuple(variant.limits for variant in REGISTRY.values())


class MeldJoker(Shape):
    index: int
    stands_for: list[str]
    """The cards that can be swapped for it, where `joker_swap` and `swap_from_sets` allow a swap."""


class HandMeld(Shape):
    """A meld that is not on a table."""

    kind: Annotated[str, Values(Kind)]
    cards: list[str]
    """A run from low to high; a set in the order C D H S, then jokers."""
    points: int
    jokers: list[MeldJoker]
    """The cards that stand for another. A run with none is pure."""
    accepts: list[str]
    """The single cards, jokers aside, that could be laid off."""


class Meld(HandMeld):
    """A meld on the table."""

    id: int
    """Counts from 1 in each round."""
    owner: int


class RoundSeat(Shape):
    seat: int
    cards: list[str]
    hand_points: int
    gained: int
    score: int
    stand_in: NotRequired[bool]
    """True if the seat's player had left when the round ended, so that a computer player had the hand."""
    melds: NotRequired[list[HandMeld]]
    """In a game where melds stay in the hand. With `laid_off` and `deadwood`, they make up `cards`."""
    laid_off: NotRequired[list[str]]
    """What this seat added to another's melds in the showdown."""
    deadwood: NotRequired[list[str]]
    deadwood_points: NotRequired[int]
    """Before any `max_penalty`."""


class RoundResult(Shape):
    number: int
    reason: Annotated[str, Values(("out", "stalemate", "stock_out", "abandoned"))]
    winner: NotRequired[int]
    """Who went out."""
    seed: str
    deal_commitment: str
    dealer: int
    seats: list[RoundSeat]
    wild_card: NotRequired[str]


class Standing(Shape):
    seat: int
    rank: int
    score: int
    bonus: NotRequired[int]
    """It is not in `score`, and changes no rank."""
    rating_change: NotRequired[int]
    """In a rated game, shortly after its end. It is 0 for a seat that left or timed out before its first move."""


class GameResult(Shape):
    reason: Annotated[str, Values(("decided", _LIMITS, "deadline", "abandoned", "time_limit"))]
    standings: list[Standing]
    """Best first."""
    void: NotRequired[bool]
    """True if the operator has taken the game out of the statistics and ratings."""
