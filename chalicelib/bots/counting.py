"""What a player can count: which cards may still be drawn, and how near the end is."""

from chalicelib.bots.memory import Memory
from chalicelib.rummy.cards import JOKER
from chalicelib.rummy.masks import BIT
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import SeatView


class Supply:
    """A bag of cards to draw from."""

    def __init__(self, counts: list[int]) -> None:
        self.counts = counts
        self.size = max(1, sum(counts))
        self.joker_share = counts[JOKER] / self.size
        by_copies = [0] * 4
        for bit, count in zip(BIT[:JOKER], counts, strict=False):
            by_copies[count] |= bit
        self._thrice = by_copies[3]
        self._twice = by_copies[2] | self._thrice
        self._once = by_copies[1] | self._twice

    def mean_points(self, rules: Rules) -> float:
        return sum(map(int.__mul__, self.counts, rules.card_points)) / self.size

    def share(self, mask: int) -> float:
        """Returns the chance that a card drawn is one of these."""
        copies = (mask & self._once).bit_count() + (mask & self._twice).bit_count() + (mask & self._thrice).bit_count()
        return copies / self.size


def unseen(view: SeatView, memory: Memory | None) -> Supply:
    """Returns the cards whose place this seat does not know."""
    counts = [view.rules.decks] * JOKER + [view.rules.jokers]
    seen = list(view.hand)
    for meld in view.melds:
        seen += meld.cards
    if memory:
        seen += memory.pile + memory.stock
        for seat, held in enumerate(memory.held):
            if seat != view.seat:
                seen += held
    elif view.discard_top is not None:
        seen.append(view.discard_top)
    for card in seen:
        if counts[card]:
            counts[card] -= 1
    return Supply(counts)


def known_stock(view: SeatView, memory: Memory | None) -> bytes:
    """Returns the next cards of a turned-over stock, top first, if the memory holds all of it."""
    if memory is None or view.rules.empty_stock != "turn_over":
        return b""
    if view.stock_count:
        return memory.stock if len(memory.stock) == view.stock_count else b""
    return memory.pile if len(memory.pile) == view.discard_count else b""


def supply_of(cards: bytes) -> Supply:
    return Supply([cards.count(card) for card in range(JOKER + 1)])


def fewest_held_by_others(view: SeatView) -> int:
    return min(count for seat, count in enumerate(view.card_counts) if seat != view.seat)


def is_last_turn(view: SeatView) -> bool:
    """Says whether a stalemate could catch this hand before its next turn."""
    return view.idle_turns + len(view.card_counts) >= view.rules.stalemate_turns
