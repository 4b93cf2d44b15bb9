"""What a Canasta player can tell of the other side, and of the cards that it cannot see."""

from functools import cached_property

from chalicelib.bots.canasta.plans import Plan
from chalicelib.bots.memory import Memory
from chalicelib.rummy.cards import JOKER, KING, RANK, Card
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.canasta.judge import CARD_POINTS, RED_THREES, THREE, WILDS, blocks_the_pile
from chalicelib.rummy.variants.canasta.scoring import GOING_OUT, on_the_table
from chalicelib.rummy.variants.canasta.state import SIDES, canasta_round, side_melds

WILD = 2
"""Where cards are counted by rank, the jokers count with the twos."""
KIND = (*RANK[:JOKER], WILD)
_IN_THE_DECK = (0, 8, 12, 4, *[8] * (KING - THREE))
"""By kind, without the red threes."""
_USUAL_CARD = 13
"""What an unknown card in a hand counts."""


class Rivals:
    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self.view, seats = view, len(view.card_counts)
        self.next_seat = (view.seat + 1) % seats
        self.known = [b"" if memory is None or seat == view.seat else memory.held[seat] for seat in range(seats)]
        self.score = on_the_table(view, self.next_seat % SIDES)
        self.has_opened = view.opened[self.next_seat]
        self.minimum = canasta_round(view).minimums[self.next_seat % SIDES]
        self.melds = {meld.rank: meld for meld in side_melds(view.melds, view.owners, self.next_seat).values()}

    @cached_property
    def unseen(self) -> list[int]:
        """By kind: the cards whose place is not known."""
        view, counts = self.view, list(_IN_THE_DECK)
        for cards in (view.hand, view.discards, *(meld.cards for meld in view.melds), *self.known):
            for card in cards:
                counts[KIND[card]] -= card not in RED_THREES and counts[KIND[card]] > 0
        return counts

    @cached_property
    def unseen_count(self) -> int:
        return max(1, sum(self.unseen))

    def chance_of_holding(self, kind: int, count: int) -> float:
        """Estimates the chance that the next player has at least one or two cards of this kind."""
        known = self.known[self.next_seat]
        lacking, copies = count - sum([KIND[card] == kind for card in known]), self.unseen[kind]
        if lacking <= 0:
            return 1.0
        each = min(0.99, max(0, self.view.card_counts[self.next_seat] - len(known)) / self.unseen_count)
        none = (1 - each) ** copies
        return 1 - none - (lacking > 1) * none * copies * each / (1 - each)

    def chance_of_losing_the_pile(self, card: Card, *, is_frozen: bool) -> float:
        """Estimates the chance that the next player can play this discard."""
        if blocks_the_pile(card):
            return 0.0
        pair = self.chance_of_holding(RANK[card], 2)
        if is_frozen or not self.has_opened:
            return pair
        if RANK[card] in self.melds:
            return 1.0
        return pair + (self.chance_of_holding(RANK[card], 1) - pair) * self.chance_of_holding(WILD, 1)

    def points_held(self, side: int) -> int:
        """Estimates what the side's hands count, this seat's own aside."""
        view = self.view
        return sum(
            sum([CARD_POINTS[card] for card in known]) + _USUAL_CARD * max(0, view.card_counts[seat] - len(known))
            for seat, known in enumerate(self.known)
            if seat % SIDES == side % SIDES and seat != view.seat
        )

    def would_win_after(self, going_out: Plan) -> bool:
        """Says whether the other side would probably win the game if this seat went out now."""
        view = self.view
        own = view.scores[view.seat] + going_out.score.total + GOING_OUT - self.points_held(view.seat)
        other = view.scores[self.next_seat] + self.score.total - self.points_held(self.next_seat)
        return view.rules.target_score is not None and other >= view.rules.target_score and other > own

    def wilds_laid(self) -> int:
        return sum([card in WILDS for meld in self.melds.values() for card in meld.cards])
