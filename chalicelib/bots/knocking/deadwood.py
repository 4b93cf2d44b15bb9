"""The deadwood of a Gin hand held as a bit mask.

The solver gives the same answers, but a player asks hundreds of times a turn. With one deck, no joker and a low ace,
only the choice of sets needs a search: whatever they leave falls into runs in just one way.
"""

from functools import lru_cache

from chalicelib.bots.masks import BIT, completers
from chalicelib.rummy.cards import ACE, KING, card_of
from chalicelib.rummy.melds import MIN_MELD
from chalicelib.rummy.variants.gin import GIN

_LANE = 0xFFFF
_EVERY_LANE = 0x0001_0001_0001_0001
_RANK_POINTS = (0, *(GIN.card_points[card_of(rank, 0)] for rank in range(ACE, KING + 1)))


def _points_by_lane() -> list[int]:
    table = [0]
    for worth in _RANK_POINTS:
        table += [total + worth for total in table]
    return table


_LANE_POINTS = _points_by_lane()


def bits_of(mask: int) -> list[int]:
    """A mask for each card."""
    bits = []
    while mask:
        bits.append(lowest := mask & -mask)
        mask ^= lowest
    return bits


def points(mask: int) -> int:
    table = _LANE_POINTS
    return table[mask & _LANE] + table[mask >> 16 & _LANE] + table[mask >> 32 & _LANE] + table[mask >> 48]


POINTS = {bit: points(bit) for bit in BIT if bit}
"""By the mask of one card."""


def loose_cards(hand: int) -> int:
    """The cards outside the melds that leave the fewest points."""
    ways = _leftovers(hand)
    return ways[0] if len(ways) == 1 else min(ways, key=points)


def deadwood(hand: int) -> int:
    return points(loose_cards(hand))


@lru_cache(maxsize=2048)
def after_best_discard(hand: int) -> tuple[int, int]:
    """For a hand that has drawn: the least deadwood that it can keep, in points and in cards."""
    return min([_less_the_highest(loose) for loose in _leftovers(hand)])


def melding(hand: int) -> int:
    """The other cards that would make or lengthen a meld."""
    return completers(hand, hand, False) & ~hand


def _less_the_highest(loose: int) -> tuple[int, int]:
    if not loose:
        return 0, 0
    ranks = (loose | loose >> 16 | loose >> 32 | loose >> 48) & _LANE
    return points(loose) - _RANK_POINTS[ranks.bit_length() - 1], loose.bit_count() - 1


def _leftovers(hand: int) -> list[int]:
    """The loose cards of each arrangement that could be the best."""
    clubs, diamonds, hearts, spades = hand & _LANE, hand >> 16 & _LANE, hand >> 32 & _LANE, hand >> 48
    set_ranks = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
    in_sets, in_runs = set_ranks * _EVERY_LANE & hand, _in_runs(hand)
    if not in_sets & in_runs:
        return [hand ^ in_sets ^ in_runs]
    rests = [hand]
    for rank in bits_of(set_ranks):
        whole = rank * _EVERY_LANE & hand
        threes = [whole ^ bit for bit in bits_of(whole & in_runs)] if whole.bit_count() > MIN_MELD else []
        rests += [rest ^ meld for rest in rests for meld in (whole, *threes)]
    return [rest ^ _in_runs(rest) for rest in rests]


def _in_runs(hand: int) -> int:
    starts = hand & hand >> 1 & hand >> 2
    return starts | starts << 1 | starts << 2
