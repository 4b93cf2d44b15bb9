"""Groups a hand of Contract Rummy into melds: those of its contract, or any."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from chalicelib.rummy.cards import ACE, HIGH_ACE, JOKER, RANK, Cards, card_of, without
from chalicelib.rummy.judge import Grouping, HeldMeld, Judge
from chalicelib.rummy.melds import MIN_MELD, End, Meld
from chalicelib.rummy.solver.pieces import Piece, packed, run_piece
from chalicelib.rummy.solver.search import Search, fewest_points
from chalicelib.rummy.variants.contract.routes import Route, cards_in, places_of, prospect_of
from chalicelib.rummy.variants.contract.state import SHORTEST_RUN, Contract, are_joined

_MOST_LAY_DOWNS = 12
_MOST_JOKERS_IN_A_PIECE = 3
_MOST_WORK = 60_000
_ENDS: tuple[End, ...] = ("high", "low")


def lay_downs(judge: Judge, contract: Contract, cards: Cards) -> list[Grouping]:
    """Lists ways to lay the contract, each as long as it can be. The one that leaves least comes first."""
    missing, routes = prospect_of(contract, tuple(sorted(cards)))
    ways = [] if missing else [_lengthened(judge, _melds_of(route), cards) for route in routes[:_MOST_LAY_DOWNS]]
    by_rest = {way.deadwood: way for way in ways if not (way.deadwood and contract.takes_whole_hand)}
    return sorted(by_rest.values(), key=lambda way: (len(way.deadwood), judge.points(way.deadwood)))


def least_deadwood(judge: Judge, cards: Cards) -> Grouping:
    hand, rules = tuple(sorted(cards)), judge.rules
    pieces = [*_set_pieces(judge, hand), *_run_pieces(judge, hand)]
    chosen = Search(rules, fewest_points(rules), hand, pieces, most_work=_MOST_WORK).pieces()
    melds: list[Meld] = []
    for meld in sorted((piece.meld for piece in chosen if piece.meld), key=lambda meld: meld.rank):
        lower = next((other for other in melds if are_joined(other, meld) or _is_same_set(other, meld)), None)
        whole = lower and judge.read_meld(lower.cards + meld.cards, meld.kind)
        if lower and isinstance(whole, Meld):
            melds[melds.index(lower)] = whole
        else:
            melds.append(meld)
    return _lengthened(judge, melds, hand)


def _melds_of(route: Route) -> list[Meld]:
    melds = []
    for target, held in zip(route.targets, map(cards_in, route.held), strict=True):
        if target.suit is None:
            melds.append(Meld("set", (*held, *[JOKER] * (MIN_MELD - len(held))), target.rank))
        else:
            melds.append(Meld("run", tuple(card if card in held else JOKER for card in places_of(target)), target.rank))
    return melds


def _lengthened(judge: Judge, melds: Sequence[Meld], hand: Cards) -> Grouping:
    """Adds the hand's other cards wherever they fit and join no two runs."""
    melds = list(melds)
    rest = without(hand, [card for meld in melds for card in meld.cards])
    while step := next(_additions(judge, melds, rest), None):
        index, melds[index], cards = step
        rest = without(rest, cards)
    return Grouping(tuple(HeldMeld(meld, meld.cards) for meld in melds), tuple(sorted(rest)))


def _additions(judge: Judge, melds: Sequence[Meld], rest: Cards) -> Iterator[tuple[int, Meld, Cards]]:
    for index, cards in lay_off_choices(judge, melds, rest):
        others = [*melds[:index], *melds[index + 1 :]]
        for end in _ENDS:
            longer = judge.extended(melds[index], cards, end)
            if isinstance(longer, Meld) and not any(are_joined(longer, other) for other in others):
                yield index, longer, cards


def lay_off_choices(judge: Judge, melds: Sequence[Meld], hand: Cards) -> Iterator[tuple[int, Cards]]:
    """Yields cards for the meld at an index, the best first: a card that fits, one that a joker leads to, a joker."""
    runs_first = sorted(range(len(melds)), key=lambda index: melds[index].kind)
    yield from ((index, (card,)) for index in runs_first for card in judge.accepts(melds[index]) if card in hand)
    if JOKER in hand:
        for index, meld in enumerate(melds):
            beyond = (meld.rank - 2, meld.rank + len(meld.cards) + 1) if meld.kind == "run" else ()
            cards = [card_of(place, meld.suit) for place in beyond if ACE <= place <= HIGH_ACE]
            yield from ((index, (JOKER, card)) for card in cards if card in hand)
        yield from ((index, (JOKER,)) for index in reversed(runs_first))


def _is_same_set(first: Meld, second: Meld) -> bool:
    return first.kind == second.kind == "set" and first.rank == second.rank


def _set_pieces(judge: Judge, hand: Cards) -> Iterator[Piece]:
    """A set of six cards or more can be split, so none is listed."""
    for rank in {RANK[card] for card in hand if card != JOKER}:
        naturals = [card for card in hand if RANK[card] == rank]
        for count in range(max(1, MIN_MELD - hand.count(JOKER)), 2 * MIN_MELD):
            for chosen in dict.fromkeys(combinations(naturals, count)):
                cards = (*chosen, *[JOKER] * (MIN_MELD - count))
                yield Piece(packed(cards), cards, len(cards) - count, judge.points(chosen), 0, Meld("set", cards, rank))


def _run_pieces(judge: Judge, hand: Cards) -> Iterator[Piece]:
    """A joker may also take the place of a card that is held, to free that card for another meld."""
    jokers = min(hand.count(JOKER), _MOST_JOKERS_IN_A_PIECE)
    for suit, low, size in _windows():
        places = [card_of(place, suit) for place in range(low, low + size)]
        held = [card for card in places if card in hand]
        for count in range(max(1, size - jokers), len(held) + 1):
            for chosen in combinations(held, count):
                cards = tuple(card if card in chosen else JOKER for card in places)
                if size == SHORTEST_RUN or JOKER not in (cards[0], cards[-1]):
                    yield run_piece(cards, low, judge.rules.ace_points)


def _windows() -> Iterable[tuple[int, int, int]]:
    sizes = range(SHORTEST_RUN, 2 * SHORTEST_RUN)
    return ((suit, low, size) for suit in range(4) for size in sizes for low in range(ACE, HIGH_ACE - size + 2))
