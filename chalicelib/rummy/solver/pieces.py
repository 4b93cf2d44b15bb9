"""The groups in which cards can leave a hand: new melds and lay-offs.

Only groups that cannot be split are listed, which loses nothing: a long run is two short ones, and three or more
cards laid off on one end of a run are a run themselves.

What a piece uses up is packed into one integer, with a field for each card, one for jokers, and one for each place
on the table. Every field has a spare top bit, so one subtraction takes a piece out and shows whether it was there.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from chalicelib.rummy.cards import ACE, HIGH_ACE, JOKER, KING, RANK, SUIT, Card, Cards, card_of
from chalicelib.rummy.melds import FULL_SET, MIN_MELD, End, Meld, accepts
from chalicelib.rummy.rules import Rules

CARD_BITS = 3
JOKER_SHIFT = JOKER * CARD_BITS
JOKER_FIELD = 0b11111
SLOT_SHIFT = JOKER_SHIFT + 5
SLOT_BITS = 2
MAX_SLOTS = 112
"""Both ends of every meld that three decks and eight jokers can make."""
UNIT = tuple(1 << card * CARD_BITS for card in range(JOKER + 1))
NATURALS = UNIT[JOKER] - 1
OVERDRAWN = (
    sum(UNIT[:JOKER]) << 2 | UNIT[JOKER] << 4 | sum(2 << SLOT_SHIFT + SLOT_BITS * slot for slot in range(MAX_SLOTS))
)
_LONGEST_SPAN = 2 * MIN_MELD - 1


class Piece(NamedTuple):
    uses: int
    cards: Cards
    jokers: int
    points: int
    """What its cards other than jokers count in a hand."""
    value: int = 0
    """What a new meld counts towards an opening."""
    meld: Meld | None = None
    """None for a lay-off."""
    meld_id: int = 0
    end: End = "high"


class Slot(NamedTuple):
    """A place on the table that takes cards: a set of three, or one end of a run."""

    unit: int
    meld_id: int
    end: End
    room: int
    takes: Cards
    """What a set lacks, or the next one or two cards of a run, nearest first."""
    is_run: bool


def packed(cards: Iterable[Card]) -> int:
    return sum([UNIT[card] for card in cards])


def new_melds(rules: Rules, cards: Cards, *, every_place: bool = False) -> list[Piece]:
    """Of runs made of the same cards, only the one worth most is listed, unless `every_place` is set."""
    jokers = cards.count(JOKER)
    ranks_by_suit = [0] * 4
    suits_by_rank = [0] * (KING + 1)
    for card in cards:
        if card != JOKER:
            ranks_by_suit[SUIT[card]] |= 1 << RANK[card]
            suits_by_rank[RANK[card]] |= 1 << SUIT[card]
    fewest = max(1, MIN_MELD - jokers)
    top_rank, ace_points = rules.top_rank, rules.ace_points
    pieces: list[Piece] = []
    for suit, ranks in enumerate(ranks_by_suit):
        if ranks.bit_count() >= fewest:
            pieces += _runs(suit, ranks, jokers, top_rank, ace_points, every_place)
    for rank, suits in enumerate(suits_by_rank):
        if suits.bit_count() >= fewest:
            pieces += _sets(rank, suits, min(jokers, FULL_SET - 1), ace_points)
    return pieces


def slots_on(rules: Rules, table: Sequence[Meld]) -> list[Slot]:
    slots: list[Slot] = []
    for meld_id, meld in enumerate(table, 1):
        slots += _slots(rules, meld_id, meld)
    return slots


def lay_offs(rules: Rules, cards: Cards, slots: Iterable[Slot]) -> list[Piece]:
    """Every lay-off but those of jokers alone."""
    points = rules.card_points
    has_joker = JOKER in cards
    pieces = []
    for unit, meld_id, end, _, takes, is_run in slots:
        groups: list[Cards] = [(card,) for card in (takes[:1] if is_run else takes) if card in cards]
        if is_run and len(takes) == 2:
            near, far = takes
            if groups and has_joker:
                groups.append((near, JOKER))
            if far in cards:
                groups += [(card, far) for card in (near, JOKER) if card in cards]
        for group in groups:
            in_hand = sum([points[card] for card in group if card != JOKER])
            pieces.append(Piece(packed(group) + unit, group, group.count(JOKER), in_hand, 0, None, meld_id, end))
    return pieces


@lru_cache(maxsize=1024)
def _slots(rules: Rules, meld_id: int, meld: Meld) -> tuple[Slot, ...]:
    unit = 1 << SLOT_SHIFT + 2 * SLOT_BITS * (meld_id - 1)
    if meld.kind == "set":
        return (Slot(unit, meld_id, "high", 1, accepts(rules, meld), False),) if len(meld.cards) < FULL_SET else ()
    ends: tuple[tuple[int, End, range], ...] = (
        (unit, "high", range(meld.rank + len(meld.cards), rules.top_rank + 1)),
        (unit << SLOT_BITS, "low", range(meld.rank - 1, ACE - 1, -1)),
    )
    return tuple(
        Slot(bit, meld_id, end, len(places), tuple(card_of(place, meld.suit) for place in places[:2]), True)
        for bit, end, places in ends
        if places
    )


@lru_cache(maxsize=1024)
def _sets(rank: int, suits: int, jokers: int, ace_points: int) -> tuple[Piece, ...]:
    held = [card_of(rank, suit) for suit in range(4) if suits >> suit & 1]
    each = ace_points if rank == ACE else min(rank, 10)
    pieces = []
    for size in (FULL_SET, MIN_MELD):
        for wild in range(min(jokers, size - 1) + 1):
            for naturals in combinations(held, size - wild):
                cards = (*naturals, *(JOKER,) * wild)
                meld = Meld("set", cards, rank)
                pieces.append(Piece(packed(cards), cards, wild, each * len(naturals), each * size, meld))
    return tuple(pieces)


@lru_cache(maxsize=4096)
def _runs(suit: int, ranks: int, jokers: int, top_rank: int, ace_points: int, every_place: bool) -> tuple[Piece, ...]:
    if top_rank == HIGH_ACE and ranks >> ACE & 1:
        ranks |= 1 << HIGH_ACE
    pieces: list[Piece] = []
    for first in range(ACE, top_rank + 1):
        if ranks >> first & 1:
            ahead = ranks >> first & (1 << _LONGEST_SPAN) - 1
            pieces += _runs_from(suit, first, ahead, jokers, top_rank, ace_points, every_place)
    return tuple(pieces)


@lru_cache(maxsize=4096)
def _runs_from(
    suit: int, first: int, ahead: int, jokers: int, top_rank: int, ace_points: int, every_place: bool
) -> tuple[Piece, ...]:
    """The runs whose lowest real card is at `first`. Bit n of `ahead` says that the card n places on is held."""
    later = [first + step for step in range(1, _LONGEST_SPAN) if ahead >> step & 1]
    pieces = []
    for count in range(len(later), -1, -1):
        for others in combinations(later, count):
            places = (first, *others)
            for length in range(max(MIN_MELD, places[-1] - first + 1), len(places) + jokers + 1):
                runs = [
                    _run(suit, places, low, length, ace_points) for low in _unsplittable_lows(places, length, top_rank)
                ]
                pieces += runs if every_place else sorted(runs, key=lambda run: run.value)[-1:]
    return tuple(pieces)


def _unsplittable_lows(places: tuple[int, ...], length: int, top_rank: int) -> Iterator[int]:
    first, last = places[0], places[-1]
    for low in range(max(ACE, last - length + 1), min(first, top_rank - length + 1) + 1):
        # A second run could start at any place that leaves three cards, one of them real, on both sides.
        if max(first + 1, low + MIN_MELD) > min(last, low + length - MIN_MELD):
            yield low


@lru_cache(maxsize=4096)
def _run(suit: int, places: tuple[int, ...], low: int, length: int, ace_points: int) -> Piece:
    span = range(low, low + length)
    cards = tuple([card_of(place, suit) if place in places else JOKER for place in span])
    points = sum([ace_points if place in (ACE, HIGH_ACE) else min(place, 10) for place in places])
    value = sum([ace_points if place == HIGH_ACE else min(place, 10) for place in span])
    return Piece(packed(cards), cards, length - len(places), points, value, Meld("run", cards, low))
