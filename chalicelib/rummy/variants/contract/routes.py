"""How far a hand is from its contract, and by which routes. Each route gives every meld a rank, or a part of a suit.

A hand is a mask of `rummy.masks` for each copy of a card, one above the other in one integer.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from chalicelib.rummy.cards import ACE, HIGH_ACE, JOKER, KING, Card, Cards, card_of
from chalicelib.rummy.masks import BIT, EVERY_LANE, LANE, mask_of
from chalicelib.rummy.melds import MIN_MELD
from chalicelib.rummy.variants.contract.state import SHORTEST_RUN, Contract

_COPY = 4 * LANE
_FIRST_COPY = (1 << _COPY) - 1
_EVERY_COPY = sum(1 << _COPY * copy for copy in range(3))
_MOST_ROUTES = 48
"""A hand with more is far from its contract, or has it many times over."""


class Target(NamedTuple):
    """A shortest meld. A run has its `suit` and the place of its lowest card, and a set only a `rank`."""

    mask: int
    size: int
    rank: int
    suit: int | None = None


class Route(NamedTuple):
    targets: tuple[Target, ...]
    held: tuple[int, ...]
    """By target: the hand's cards in it."""
    lacking: int
    """A mask of the cards that would fill a gap."""
    spare: int
    """A mask of the cards of which a copy is left over."""


class Prospect(NamedTuple):
    missing: int
    """The cards that the hand still needs, once its jokers are used."""
    routes: tuple[Route, ...]
    """Those with the fewest gaps."""

    def outs(self, without: Card | None = None) -> int:
        """Returns a mask of the cards that bring the hand nearer, also after it has given up a spare card."""
        outs, bit = 0, -1 if without is None else BIT[without]
        for route in self.routes:
            if without is None or route.spare & bit:
                outs |= route.lacking
        return outs

    def can_spare(self, card: Card) -> bool:
        return any(route.spare & BIT[card] for route in self.routes)


@lru_cache(maxsize=256)
def prospect_of(contract: Contract, hand: Cards) -> Prospect:
    """`hand` must be sorted. The work is bounded by the 44 places for a run, to the power of three."""
    lengths = [SHORTEST_RUN] * contract.runs
    if contract.takes_whole_hand:
        lengths[0] = min(max(len(hand), contract.cards_dealt + 1) - sum(lengths[1:]), KING)
    held = 0
    for card in hand:
        copies = (held & BIT[card] * _EVERY_COPY).bit_count()
        held |= BIT[card] << _COPY * copies
    search = _Search(held, [*map(_runs, lengths), *[_sets()] * contract.sets])
    gaps = sum(lengths) + MIN_MELD * contract.sets - search.most_held
    return Prospect(max(not search.routes, gaps - hand.count(JOKER)), tuple(search.routes))


def cards_in(held: int) -> Cards:
    return tuple([card for card in range(JOKER) for _ in range((held & BIT[card] * _EVERY_COPY).bit_count())])


def places_of(run: Target) -> Iterator[Card]:
    assert run.suit is not None
    return (card_of(place, run.suit) for place in range(run.rank, run.rank + run.size))


class _Search:
    """Chooses the runs first, since a set can do with any suit, and tries the fullest targets first."""

    def __init__(self, held: int, melds: list[tuple[Target, ...]]) -> None:
        self.most_held = 0
        self.routes: list[Route] = []
        by_kind = {id(targets): _fullest_first(targets, held) for targets in melds}
        self._choices = [by_kind[id(targets)] for targets in melds]
        if all(self._choices):
            self._extend(held, (), (), 0, 0, 0)

    def _extend(
        self, rest: int, targets: tuple[Target, ...], held: tuple[int, ...], lacking: int, count: int, start: int
    ) -> None:
        choices, later = self._choices[len(targets)], self._choices[len(targets) + 1 :]
        alike = 1 + sum([other is choices for other in later])
        from_others = sum([other[0][0] for other in later if other is not choices])
        for index in range(start, len(choices)):
            most, target = choices[index]
            if count + alike * most + from_others < self.most_held + (len(self.routes) >= _MOST_ROUTES):
                break
            taken, left, gaps = _take(target, rest)
            if not taken or (target.suit is not None and any(_meet(target, other) for other in targets)):
                continue
            total = count + taken.bit_count()
            if later:
                next_start = index if later[0] is choices else 0
                self._extend(left, (*targets, target), (*held, taken), lacking | gaps, total, next_start)
            elif total >= self.most_held:
                if total > self.most_held:
                    self.most_held, self.routes = total, []
                self.routes.append(Route((*targets, target), (*held, taken), lacking | gaps, left & _FIRST_COPY))


def _take(target: Target, held: int) -> tuple[int, int, int]:
    """Returns the cards that go into the target, those that are left, and a mask of those that it then lacks."""
    if target.suit is not None:
        taken = held & target.mask
        copies = held & taken * _EVERY_COPY
        return taken, held ^ copies | copies >> _COPY, target.mask ^ taken
    taken = held & target.mask * _EVERY_COPY
    while taken.bit_count() > MIN_MELD:
        taken &= taken - 1
    return taken, held ^ taken, target.mask if taken.bit_count() < MIN_MELD else 0


def _fullest_first(targets: tuple[Target, ...], held: int) -> list[tuple[int, Target]]:
    if targets[0].suit is None:
        counts = [min(MIN_MELD, (held & target.mask * _EVERY_COPY).bit_count()) for target in targets]
    else:
        counts = [(held & target.mask).bit_count() for target in targets]
    return sorted([each for each in zip(counts, targets, strict=True) if each[0]], key=lambda each: -each[0])


def _meet(run: Target, other: Target) -> bool:
    return run.suit == other.suit and (run.rank + run.size == other.rank or other.rank + other.size == run.rank)


@cache
def _runs(size: int) -> tuple[Target, ...]:
    runs = (Target(0, size, low, suit) for suit in range(4) for low in range(ACE, HIGH_ACE - size + 2))
    return tuple(run._replace(mask=mask_of(places_of(run))) for run in runs)


@cache
def _sets() -> tuple[Target, ...]:
    return tuple(Target(EVERY_LANE << rank, MIN_MELD, rank) for rank in range(ACE, KING + 1))
