"""The features that every game shares: the unseen cards, the opponents, and what a discard may give away."""

from functools import cache
from itertools import combinations

from chalicelib.bots.counting import Supply
from chalicelib.bots.masks import completers, neighbours
from chalicelib.bots.memory import Memory, first_memory
from chalicelib.bots.network import Features
from chalicelib.rummy.cards import JOKER, RANK, SUIT, Card
from chalicelib.rummy.masks import BIT, EVERY_LANE, LANE, mask_of
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import variant_of

LONG_ROUND = 12
"""After this many turns each, a round is no likelier to end than it was."""
_BESIDE_A_THROW = 0.5
"""Players keep their pairs, so a card is less often held beside one that was thrown away."""
_AFTER_PASSING_OVER = 0.25
"""A pair is seldom held by one who has left a card that would have completed it."""


class Opponents:
    """What can be guessed of the other hands, and most of all of the next player's, to whom a discard is offered."""

    def __init__(self, view: SeatView, memory: Memory | None, unseen: Supply) -> None:
        self._view, self._unseen = view, unseen
        self._memory = memory = memory or first_memory(len(view.card_counts), None)
        self.seats = variant_of(view.rules).opponents(view)
        self.next_seat = seat = self.seats[0]
        self.next_cards, self.next_known = view.card_counts[seat], memory.held[seat]
        self.fewest_cards = min([view.card_counts[other] for other in self.seats])
        self._past_king = past_king = view.rules.past_king
        self.holds, self._thrown = mask_of(self.next_known), mask_of(memory.shed[seat])
        self.collects, self.spurns = neighbours(self.holds, past_king), neighbours(self._thrown, past_king)
        # A lone opponent has thrown or left every card of the pile, but for one that this seat could take.
        lone_opponent_left = memory.pile if len(self.seats) == 1 else b""
        self._passed_over = mask_of(lone_opponent_left or memory.shed[view.seat]) & ~self.holds
        self._unknown_share = max(0, self.next_cards - len(self.next_known)) / unseen.size
        # A turn adds a card to the pile, unless it took one from there.
        turns = max(view.discard_count + sum(map(len, memory.held)), view.idle_turns) / len(view.card_counts)
        self.turns = LONG_ROUND if memory.stock else min(turns, LONG_ROUND)
        self._gifts: dict[Card, Features] = {}

    def points_held(self, seat: int) -> float:
        """Estimates what a seat's hand counts."""
        known, rules = self._memory.held[seat], self._view.rules
        return rules.hand_points(known) + self._unseen.mean_points(rules) * (self._view.card_counts[seat] - len(known))

    def features(self) -> Features:
        """Describes the table, which no choice of this move changes."""
        view, count = self._view, len(self.seats)
        return {
            "several_opponents": count > 1,
            "share_of_the_field": 1 - 1 / count,
            "several_decks": view.rules.decks > 1,
            "turns": self.turns / 6,
            "first_turns": min(self.turns, 4) / 4,
            "unseen_jokers": min(self._unseen.joker_share, 0.2) * 10,
            "unseen_points": self._unseen.mean_points(view.rules) / 4 - 1.5,
            "next_keeps_a_discard": bool(self.next_known),
            "next_known_cards": min(len(self.next_known), 6) / 3,
            "most_known_cards": min(max([len(self._memory.held[seat]) for seat in self.seats]), 4) / 2,
        }

    def hand_size_features(self) -> Features:
        """Describes how near the others are to going out, in a game where hands shrink."""
        counts, fewest = [self._view.card_counts[seat] for seat in self.seats], self.fewest_cards
        return {
            "fewest_cards": min(fewest, 15) / 10,
            "fewest_cards_is_1": fewest == 1,
            "fewest_cards_is_2": fewest == 2,
            "fewest_cards_is_3": fewest == 3,
            "fewest_cards_at_most_5": fewest <= 5,
            "short_hands": sum([1 / max(count, 1) for count in counts]),
            "next_is_short": 1 / max(self.next_cards, 1),
            "mean_cards": min(sum(counts) / len(counts), 20) / 10,
            "others_points": min(sum(map(self.points_held, self.seats)) / len(counts), 200) / 60,
        }

    def discard_features(self, card: Card) -> Features:
        """Describes how likely the next player is to make a meld with this card."""
        if card not in self._gifts:
            bit, melds = BIT[card], min(self.pairs_for(card), 1.0)
            same_rank = EVERY_LANE << RANK[card] if bit else 0
            in_suit = neighbours(bit, self._past_king) & (0xFFFF << LANE * SUIT[card] if bit else 0)
            self._gifts[card] = {
                "discard_melds": melds * 3,
                "discard_melds_late": melds * self.turns / 2,
                "discard_melds_with_known": min(self.pairs_for(card, only_with=self.holds), 1.0) * 2,
                "discard_joins_a_known_rank": bool(same_rank & ~bit & self.holds),
                "discard_joins_a_known_run": bool(in_suit & self.holds),
                "discard_has_a_known_twin": bool(bit & self.holds),
                "twin_was_passed_over": bool(bit & self._passed_over),
                "rank_was_passed_over": bool(same_rank & self._passed_over),
                "neighbour_was_passed_over": bool(in_suit & self._passed_over),
                "rank_was_thrown": bool(same_rank & self._thrown),
                "neighbour_was_thrown": bool(in_suit & self._thrown),
            }
        return self._gifts[card]

    def pairs_for(self, card: Card, only_with: int = -1) -> float:
        """Estimates how many pairs the next player holds that make a meld with this card.

        `only_with` is a mask: a pair counts only if one of its cards is in it.
        """
        return sum(
            [
                self._copies(a) * self._copies(b) * (_AFTER_PASSING_OVER if thirds & self._passed_over else 1.0)
                for a, b, thirds in _partners(card, self._past_king)
                if (BIT[a] | BIT[b]) & only_with
            ]
        )

    def _copies(self, card: Card) -> float:
        if BIT[card] & self.holds:
            return 1.0
        return self._unseen.counts[card] * self._unknown_share * (_BESIDE_A_THROW if BIT[card] & self.spurns else 1.0)


@cache
def _partners(card: Card, past_king: int) -> list[tuple[Card, Card, int]]:
    """Lists each pair that makes a meld with this card, with a mask of all the cards that would complete that pair."""
    near = [other for other in range(JOKER) if BIT[other] & neighbours(BIT[card], past_king)]
    pairs = [(a, b, completers(BIT[a], BIT[b], past_king)) for a, b in combinations(near, 2)]
    return [pair for pair in pairs if pair[2] & BIT[card]]
