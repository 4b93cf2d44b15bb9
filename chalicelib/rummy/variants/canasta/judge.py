"""Canasta's cards and melds: twos are wild, threes are special, and there are only sets."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from chalicelib.rummy.cards import ACE, JOKER, RANK, Card, Cards, parse_cards, without
from chalicelib.rummy.judge import Grouping, HeldMeld, Judge
from chalicelib.rummy.meld_faults import Fault
from chalicelib.rummy.melds import MIN_MELD, End, Kind, Meld
from chalicelib.rummy.rules import Rules

MeldFault: TypeAlias = Literal["no_runs", "too_few_naturals", "too_many_wilds", "red_three", "black_threes"]
CanastaKind: TypeAlias = Literal["natural", "mixed"]

THREE = 3
CANASTA = 7
FEWEST_NATURALS = 2
MOST_WILDS = 3
WILDS = frozenset(parse_cards("2C 2D 2H 2S JK"))
RED_THREES = frozenset(parse_cards("3D 3H"))
CARD_POINTS = tuple(
    0 if card in RED_THREES else 50 if card == JOKER else 20 if rank in (ACE, 2) else 10 if rank >= 8 else 5
    for card, rank in enumerate(RANK)
)
BLACK_THREES_GO_LAST = Fault("black_threes", "black threes can be melded only in the move that goes out")


def canasta_kind(meld: Meld) -> CanastaKind | None:
    return None if len(meld.cards) < CANASTA else "mixed" if meld.cards[-1] in WILDS else "natural"


def is_frozen(pile: Iterable[Card]) -> bool:
    return any(card in WILDS or card in RED_THREES for card in pile)


def blocks_the_pile(card: Card) -> bool:
    return card in WILDS or RANK[card] == THREE


class CanastaJudge(Judge):
    def __init__(self, rules: Rules, wild_card: Card | None = None) -> None:
        self.rules, self.card_points = rules, CARD_POINTS

    def is_wild(self, card: Card) -> bool:
        return card in WILDS

    def read_meld(self, cards: Cards, kind: Kind | None = None) -> Meld | Fault:
        naturals, wilds = sorted(card for card in cards if card not in WILDS), sorted(filter(self.is_wild, cards))
        if kind == "run":
            return Fault("no_runs", "Canasta has no runs")
        if len(cards) < MIN_MELD:
            return Fault("too_few_cards", "a meld needs at least three cards")
        if len({RANK[card] for card in naturals}) > 1:
            return Fault("mixed_ranks", "the natural cards of a meld must all have the same rank")
        if len(naturals) < FEWEST_NATURALS:
            return Fault("too_few_naturals", "a meld needs at least two cards that are not wild")
        if not RED_THREES.isdisjoint(naturals):
            return Fault("red_three", "red threes are never melded")
        if len(wilds) > MOST_WILDS:
            return Fault("too_many_wilds", "a meld may hold at most three wild cards", MOST_WILDS)
        if wilds and RANK[naturals[0]] == THREE:
            return Fault("black_threes", "black threes take no wild card")
        return Meld("set", (*naturals, *wilds), RANK[naturals[0]])

    def extended(self, meld: Meld, cards: Cards, end: End = "high") -> Meld | Fault:
        return self.read_meld(meld.cards + cards)

    def wilds_in(self, meld: Meld) -> list[tuple[int, Cards]]:
        return [(index, ()) for index, card in enumerate(meld.cards) if card in WILDS]

    def accepts(self, meld: Meld) -> Cards:
        return tuple(card for card in range(meld.rank - 1, JOKER, 13) if card not in RED_THREES)

    def meld_points(self, meld: Meld) -> int:
        return self.points(meld.cards)

    def meld_facts(self, meld: Meld) -> Mapping[str, object]:
        kind = canasta_kind(meld)
        return {"canasta": kind} if kind else {}

    def by_rank(self, cards: Cards) -> list[Card]:
        return sorted(cards, key=lambda card: (card in WILDS, card == JOKER, RANK[card], card))

    def best(self, cards: Cards) -> Grouping:
        """Wild cards go first to the dearest pairs, and then wherever there is room. Threes count as loose."""
        wilds = sorted(filter(self.is_wild, cards), reverse=True)
        ranks = sorted({RANK[card] for card in cards if not blocks_the_pile(card)})
        groups = [[card for card in cards if RANK[card] == rank] for rank in ranks]
        for group in sorted(groups, key=self.points, reverse=True):
            if wilds and len(group) == FEWEST_NATURALS:
                group.append(wilds.pop(0))
        groups = [group for group in groups if len(group) >= MIN_MELD]
        for group in sorted(groups, key=len, reverse=True):
            room = MOST_WILDS - (group[-1] in WILDS)
            group += wilds[:room]
            del wilds[:room]
        melds = [meld for group in groups if isinstance(meld := self.read_meld(tuple(group)), Meld)]
        loose = without(cards, [card for group in groups for card in group])
        return Grouping(tuple(HeldMeld(meld, meld.cards) for meld in melds), tuple(sorted(loose)))

    def richest(self, cards: Cards) -> Grouping:
        return self.best(cards)
