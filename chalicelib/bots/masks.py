"""The questions that a player asks many times a turn, answered on the bit masks of `rummy.masks`.

Bit 14 of a suit's lane holds a copy of the ace while runs are worked out, and is folded back before a mask is returned.
`past_king` is that property of the rules.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chalicelib.rummy.cards import ACE, HIGH_ACE, KING
from chalicelib.rummy.masks import BIT, EVERY_LANE, LANE, mask_of
from chalicelib.rummy.melds import Meld, accepts, is_too_short_for_swap, jokers_in
from chalicelib.rummy.rules import Rules

_ACES = EVERY_LANE << ACE
_TWOS, _KINGS = EVERY_LANE << 2, EVERY_LANE << KING
_ACE_LIFT = HIGH_ACE - ACE
EVERY_CARD = sum(BIT)


class Wanted(NamedTuple):
    """The cards that some melds have a use for."""

    fitting: int
    replacing: int
    """The cards that could be swapped for a joker."""
    above: int
    """The cards of `fitting` that go on the high end of a run."""
    below: int


def neighbours(mask: int, past_king: int) -> int:
    """Returns the cards that are two thirds of a meld together with one of these."""
    lifted = _lifted(mask, past_king)
    near = _folded(lifted << 1 | lifted >> 1 | lifted << 2 | lifted >> 2, past_king) | _same_rank(mask)
    return near | (mask & _KINGS) >> KING - 2 | (mask & _TWOS) << KING - 2 if past_king > 1 else near


def completers(first: int, second: int, past_king: int) -> int:
    """Returns the cards that make a meld with one card of `first` and another of `second`."""
    a, b = _lifted(first, past_king), _lifted(second, past_king)
    adjacent = a & b >> 1 | b & a >> 1
    gapped = a & b >> 2 | b & a >> 2
    runs = _folded(adjacent >> 1 | adjacent << 2 | gapped << 1, past_king)
    if past_king > 1:
        runs |= _round_the_corner(first, second) | _round_the_corner(second, first)
    a1, a2, a3 = _rotations(first)
    b1, b2, b3 = _rotations(second)
    return runs | (a1 & (b2 | b3) | a2 & (b1 | b3) | a3 & (b1 | b2)) & EVERY_CARD


def wanted_by(rules: Rules, table: Iterable[Meld]) -> Wanted:
    fitting = replacing = above = below = 0
    for meld in table:
        wanted = _wanted_by(rules, meld)
        fitting |= wanted[0]
        replacing |= wanted[1]
        above |= wanted[2]
        below |= wanted[3]
    return Wanted(fitting, replacing, above, below)


def bridges(wanted: Wanted, mask: int, past_king: int) -> int:
    """Returns the cards that could be laid off on a run, and would let one of these follow."""
    lifted = _lifted(mask, past_king)
    return wanted.above & lifted >> 1 | wanted.below & lifted << 1


@lru_cache(maxsize=2048)
def _wanted_by(rules: Rules, meld: Meld) -> Wanted:
    fitting = mask_of(accepts(rules, meld))
    jokers = [] if is_too_short_for_swap(rules, meld) else jokers_in(meld)
    replacing = mask_of(card for _, cards in jokers for card in cards)
    if meld.kind == "set":
        return Wanted(fitting, replacing, 0, 0)
    lowest = 1 << LANE * meld.suit + meld.rank
    return Wanted(fitting, replacing, fitting & lowest << len(meld.cards), fitting & lowest >> 1)


def _round_the_corner(first: int, second: int) -> int:
    """Returns the third card of K-A-2, where `first` has the earlier of the other two."""
    kings, aces, twos = first >> KING & EVERY_LANE, first >> ACE & EVERY_LANE, second >> 2 & EVERY_LANE
    return (kings & second >> ACE) << 2 | (kings & twos) << ACE | (aces & twos) << KING


def _lifted(mask: int, past_king: int) -> int:
    return mask | (mask & _ACES) << _ACE_LIFT if past_king else mask


def _folded(mask: int, past_king: int) -> int:
    return (mask | mask >> _ACE_LIFT & _ACES if past_king else mask) & EVERY_CARD


def _rotations(mask: int) -> tuple[int, int, int]:
    """Returns the same ranks in each of the three other suits, with stray bits above the last lane."""
    twice = mask | mask << 4 * LANE
    return twice >> LANE, twice >> 2 * LANE, twice >> 3 * LANE


def _same_rank(mask: int) -> int:
    one, two, three = _rotations(mask)
    return (one | two | three) & EVERY_CARD
