"""What can be guessed of the other hand from the cards that it took, passed over and threw."""

from functools import cache
from itertools import combinations
from math import exp
from typing import NamedTuple

from chalicelib.bots.gin.moves import POINTS, melding
from chalicelib.bots.masks import EVERY_CARD, completers, neighbours
from chalicelib.bots.memory import Memory
from chalicelib.rummy.masks import BIT, bits_of, mask_of
from chalicelib.rummy.state import SeatView

# These were chosen by search, to foretell best the hidden cards of a mix of players.
_DEALT_MELD = 0.01
_MELD_PER_TURN = 0.007
_SPURNED_MELD = 0.22
_BOTH_TAKEN = 1.5
_TAKEN_FOR_NO_MELD = 0.07
_POINT_PER_TURN = 0.013
_ABOVE_ITS_DISCARDS = 0.3
_BESIDE_ITS_DISCARDS = 0.46

_MOST_TELLING_TURNS = 10
_NEAR_CERTAIN = 0.95


class _Triple(NamedTuple):
    """A meld of three cards."""

    mask: int
    cards: list[int]
    extensions: int


class Opponent:
    """Cards are masks of one bit. The chances are rough, and the network learns how far to trust them."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        seat = 1 - view.seat
        hand = mask_of(view.hand)
        pile = mask_of(memory.pile) if memory else 0 if view.discard_top is None else BIT[view.discard_top]
        self.taken = mask_of(memory.held[seat]) if memory else 0
        self.shed = [BIT[card] for card in memory.shed[seat]] if memory else []
        self.unseen = EVERY_CARD & ~(hand | pile | self.taken)
        self._turns = min(view.idle_turns / 2, _MOST_TELLING_TURNS)
        self._melds = self._likely_melds(pile)
        self.melded = dict.fromkeys(bits_of(self.unseen | self.taken), 0.0)
        """By card, the chance that it is in one of that hand's melds."""
        for triple, chance in self._melds:
            for card in triple.cards:
                self.melded[card] += chance * (_NEAR_CERTAIN - self.melded[card])
        self.holds = self._likely_cards(view.card_counts[seat] - self.taken.bit_count())
        """By card, the chance that it is in that hand."""

    def lengthens(self, card: int) -> float:
        """Returns the chance that this card fits on one of its melds, whether as a discard or as a lay-off."""
        return min(1.0, sum([chance for triple, chance in self._melds if triple.extensions & card]))

    def completes(self, card: int) -> float:
        """Returns the chance that it has two loose cards that make a meld with this one."""
        holds, melded = self.holds, self.melded
        pairs = (pair for pair in partners(card) if pair[0] in holds and pair[1] in holds)
        return min(1.0, sum([(holds[a] - melded[a]) * (holds[b] - melded[b]) for a, b in pairs]))

    def _likely_melds(self, pile: int) -> list[tuple[_Triple, float]]:
        taken, out_of_reach = self.taken, ~(self.unseen | self.taken)
        by_luck = _DEALT_MELD + _MELD_PER_TURN * self._turns
        melds, explanations = [], []
        for triple in _triples():
            if not triple.mask & out_of_reach:
                # It threw or passed over every card in the pile, and would have wanted one that fits.
                odds = _SPURNED_MELD if triple.extensions & pile else 1.0
                if shown := triple.mask & taken:
                    explanations.append((triple, odds * _BOTH_TAKEN ** (shown.bit_count() - 1)))
                else:
                    melds.append((triple, odds * by_luck))
        # The melds that could explain why a card was taken compete with each other.
        rivals = {
            card: _TAKEN_FOR_NO_MELD + sum([odds for triple, odds in explanations if triple.mask & card])
            for card in bits_of(taken)
        }
        for triple, odds in explanations:
            melds.append((triple, odds / max([rivals[card] for card in triple.cards if card & taken])))
        return melds

    def _likely_cards(self, hidden_count: int) -> dict[int, float]:
        ceiling = max([POINTS[card] for card in self.shed[-2:]], default=10)
        spurned = neighbours(sum(set(self.shed)), False)
        odds = {
            card: exp(-_POINT_PER_TURN * self._turns * POINTS[card])
            * (_ABOVE_ITS_DISCARDS if POINTS[card] > ceiling else 1.0)
            * (_BESIDE_ITS_DISCARDS if card & spurned else 1.0)
            for card in bits_of(self.unseen)
        }
        melded = self.melded
        loose_count = max(hidden_count / 4, hidden_count - sum([melded[card] for card in odds]))
        scale = loose_count / (sum(odds.values()) or 1.0)
        holds = {card: min(_NEAR_CERTAIN, melded[card] + scale * each) for card, each in odds.items()}
        return holds | dict.fromkeys(bits_of(self.taken), 1.0)


@cache
def partners(card: int) -> list[tuple[int, int]]:
    """Lists the pairs that make a meld with this card."""
    return [(a, b) for a, b in combinations(bits_of(neighbours(card, False)), 2) if completers(a, b, False) & card]


@cache
def _triples() -> list[_Triple]:
    masks = sorted({card | a | b for card in POINTS for a, b in partners(card)})
    return [_Triple(mask, bits_of(mask), melding(mask)) for mask in masks]
