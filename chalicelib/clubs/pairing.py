"""Who meets whom. Entrants are numbers, and whoever is at no table has a bye."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from math import ceil
from random import Random
from typing import NamedTuple, TypeAlias

Pair: TypeAlias = tuple[int, int]

BYE = -1
"""An odd field is made even with this stand-in. Whoever meets it sits out."""
NEAREST = 8
"""Matching a large field in full takes seconds, so each entrant is first offered this many new opponents."""
SWAPS = 2000
SHARE_BY_LOT = 0.03
# What a pair costs. Any amount of a later fault is accepted to avoid one of an earlier.
_SECOND_BYE, _SECOND_MEETING, _POINTS_APART = 10**14, 10**11, 10**5


class Field(NamedTuple):
    points: dict[int, float]
    """The entrants who are to be paired, best first."""
    meetings: Counter[Pair]
    """How often two entrants have met, in both orders."""
    byes: Counter[int]

    def times_met(self, one: int, other: int) -> int:
        return self.byes[max(one, other)] if BYE in (one, other) else self.meetings[one, other]


def round_robin(count: int, rounds_played: int) -> list[tuple[int, ...]]:
    """Uses the circle method: one entrant stays in place, and the others move on by one seat in each round."""
    first, *others = (*range(count), *[BYE] * (count % 2))
    circle = [first, *others[rounds_played:], *others[:rounds_played]]
    return [pair for pair in islice(zip(circle, reversed(circle), strict=True), len(circle) // 2) if BYE not in pair]


def swiss_pairs(field: Field, rounds_left: int) -> list[tuple[int, ...]]:
    """Returns the pairs with the fairest bye, then the fewest repeats, and then the closest points. Best first."""
    order = [*field.points, *[BYE] * (len(field.points) % 2)]
    places, points = {each: place for place, each in enumerate(order)}, field.points | {BYE: -1}

    def cost(one: int, other: int) -> int:
        repeats = field.times_met(one, other) * (_SECOND_BYE if BYE in (one, other) else _SECOND_MEETING)
        return repeats + round(2 * (points[one] - points[other])) ** 2 * _POINTS_APART + places[other] - places[one]

    new = [pair for pair in combinations(order, 2) if not field.times_met(*pair)]
    pairs = _cheapest_matching({pair: cost(*pair) for pair in _nearest(new)})
    if 2 * len(pairs) < len(order):
        pairs = _cheapest_matching({pair: cost(*pair) for pair in combinations(order, 2)})
    # While each has half the field still to meet, a round without repeats exists (Dirac's theorem).
    fewest_new = min(sum(not field.times_met(one, other) for other in order if other != one) for one in order)
    if 2 * (fewest_new - rounds_left + 1) < len(order) and fewest_new:
        pairs = _looking_ahead(pairs, new, len(order), rounds_left)
    return sorted((pair for pair in pairs if BYE not in pair), key=lambda pair: min(map(places.__getitem__, pair)))


def swiss_groups(field: Field, size: int, smallest: int, rng: Random) -> list[tuple[int, ...]]:
    """Seats neighbours in the standings together, and then swaps players apart who have met.

    No quick method finds the best tables of three or more, so this searches for a fixed number of swaps.
    """
    count, table_count = len(field.points), ceil(len(field.points) / size)
    short = table_count * size - count
    fits = not short or (smallest < size and short <= table_count)
    sizes = [size] * (table_count - short) + [smallest] * short if fits else [size] * (count // size)
    lowest_first = list(field.points)[::-1]
    resting = sorted(lowest_first, key=field.byes.__getitem__)[: count - sum(sizes)]
    order = (each for each in field.points if each not in resting)
    return _with_fewest_repeats([list(islice(order, each)) for each in sizes], field, rng)


def _nearest(pairs: Iterable[Pair]) -> Iterable[Pair]:
    offered: Counter[int] = Counter()
    for one, other in pairs:
        offered[one] += 1
        if offered[one] <= NEAREST or other == BYE:
            yield one, other


def _cheapest_matching(costs: dict[Pair, int]) -> list[Pair]:
    """Returns as many of these pairs as share no entrant, at the least cost."""
    import networkx  # It loads slowly, and only a Swiss needs it.

    graph = networkx.Graph((one, other, {"weight": cost}) for (one, other), cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def _looking_ahead(best: list[Pair], new: Iterable[Pair], count: int, rounds_left: int) -> list[Pair]:
    """Keeps the best pairs unless they would force a repeat later, as can happen when a small field plays long.

    The plan depends only on who has met, so one that works now still works after its own first round.
    """
    unmet = sorted((min(pair), max(pair)) for pair in new)
    after_best = _plan([pair for pair in unmet if pair not in best], count, rounds_left - 1)
    if len(after_best) == rounds_left - 1:
        return best
    plan = _plan(unmet, count, rounds_left)
    return plan[0] if len(plan) > 1 + len(after_best) else best


def _plan(unmet: Sequence[Pair], count: int, rounds: int) -> list[list[Pair]]:
    """Returns up to this many rounds in which nobody meets twice."""
    plan: list[list[Pair]] = []
    while len(plan) < rounds and 2 * len(pairs := _cheapest_matching(dict.fromkeys(unmet, 1))) == count:
        plan.append(pairs)
        unmet = [pair for pair in unmet if pair not in pairs]
    return plan


def _with_fewest_repeats(tables: list[list[int]], field: Field, rng: Random) -> list[tuple[int, ...]]:
    def repeats(entrant: int, table: Iterable[int], but: int) -> int:
        return sum(field.meetings[entrant, other] for other in table if other != but)

    def change(own: list[int], one: int, table: list[int], other: int) -> int:
        before = repeats(one, own, one) + repeats(other, table, other)
        return repeats(one, table, other) + repeats(other, own, one) - before

    best, least, total = [tuple(table) for table in tables], 0, 0
    for _ in range(SWAPS if len(tables) > 1 else 0):
        crowded = [(table, each) for table in tables for each in table if repeats(each, table, each)]
        if not crowded:
            break
        own, one = rng.choice(crowded)
        swaps = [
            (change(own, one, table, other), other, table) for table in tables if table is not own for other in table
        ]
        # Of the swaps that help, the one between the closest points is made, and otherwise the least harmful.
        difference, other, table = min(
            swaps, key=lambda swap: (max(swap[0], -1), abs(field.points[one] - field.points[swap[1]]) + rng.random())
        )
        if difference >= 0 and rng.random() < SHARE_BY_LOT:  # Without this, the search can circle in a dead end.
            difference, other, table = rng.choice(swaps)
        own[own.index(one)], table[table.index(other)] = other, one
        if (total := total + difference) < least:
            best, least = [tuple(table) for table in tables], total
    return best
