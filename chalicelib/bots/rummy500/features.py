"""The features of a position in Rummy 500."""

from functools import cache

from chalicelib.bots.features import Opponents
from chalicelib.bots.masks import Wanted, bridges, completers, neighbours
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.bots.rummy500.discards import out_of_sight
from chalicelib.rummy.cards import ACE, JOKER, RANK, Cards
from chalicelib.rummy.masks import BIT, mask_of, mask_points
from chalicelib.rummy.state import SeatView

_ACES = mask_of(card for card in range(JOKER) if RANK[card] == ACE)
_HIGH = mask_of(card for card in range(JOKER) if RANK[card] == ACE or RANK[card] >= 9)


class Outlook:
    """What stays the same through one move is worked out once."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self._rules = view.rules
        self.supply = out_of_sight(view, memory)
        self.opponents = others = Opponents(view, memory, self.supply)
        self._pairs_for = cache(others.pairs_for)
        self._others_hold = mask_of(card for seat in others.seats for card in memory.held[seat]) if memory else 0
        self._next_unknown = others.next_cards - len(others.next_known)
        stock, seats = view.stock_count, len(view.card_counts)
        self._setting = {
            **others.features(),
            **others.hand_size_features(),
            "stock": min(stock, 40) / 20,
            "turns_of_stock": min(stock / seats, 5) / 5,
            "stock_is_low": 2 / (2 + stock),
            "last_turn": stock < seats,
            "next_unknown_cards": min(self._next_unknown, 15) / 10,
        }

    def features(self, hand: Cards, pile: Cards, wanted: Wanted, *, is_drawing: bool = False) -> Features:
        """Describes the position after this seat's discard or, if it `is_drawing`, before a draw from the stock."""
        held, piled = mask_of(hand), mask_of(pile)
        in_pile = completers(piled, piled, self._rules.past_king)
        return {
            "draws_next": is_drawing,
            **self._setting,
            **self._of_the_hand(hand, held, wanted),
            **self._of_the_pile_for_oneself(pile, held, piled, wanted),
            **({} if is_drawing else self._of_the_pile_for_others(pile, piled, in_pile, wanted)),
            "pile_points": self._points(piled) / 60,
            "pile_cards": min(len(pile), 25) / 10,
            "table_fits": self.supply.share(wanted.fitting) * 4,
        }

    def _of_the_hand(self, hand: Cards, held: int, wanted: Wanted) -> Features:
        rules, share, past_king = self._rules, self.supply.share, self._rules.past_king
        jokers, completing = hand.count(JOKER), completers(held, held, past_king)
        melded, fitting = held & completing, held & wanted.fitting
        loose = held & ~melded & ~fitting
        outs = completers(loose, loose, past_king) & ~held
        # The cards of a pair whose third is still to be had.
        paired = loose & completers(loose, outs & ~self._others_hold, past_king)
        loose_count = loose.bit_count()
        return {
            "cards": min(len(hand), 25) / 10,
            "is_short": 1 / len(hand),
            "points": min(rules.hand_points(hand), 300) / 60,
            "jokers": min(jokers, 3),
            "joker_points": jokers * rules.joker_points / 30,
            "held_meld_points": self._points(melded) / 30,
            "held_meld_cards": melded.bit_count() / 5,
            "held_lay_off_points": self._points(fitting & ~melded) / 15,
            "held_lay_off_cards": (fitting & ~melded).bit_count() / 2,
            "loose_cards": loose_count / 10,
            "loose_is_0": loose_count == 0,
            "loose_is_1": loose_count == 1,
            "loose_is_2": loose_count == 2,
            "paired_points": self._points(paired) / 40,
            "lone_cards": (loose & ~paired).bit_count() / 5,
            "draw_melds": share(outs) * 4,
            "draw_melds_high": share(outs & _HIGH) * 4,
            "draw_lengthens": share(completing & ~outs) * 4,
            "draw_pairs": share(neighbours(loose, past_king)),
            "draw_bridges": share(bridges(wanted, loose, past_king)) * 8,
        }

    def _of_the_pile_for_oneself(self, pile: Cards, held: int, piled: int, wanted: Wanted) -> Features:
        past_king, both = self._rules.past_king, held | piled
        completing = completers(both, both, past_king)
        playable = completing | wanted.fitting
        # Nobody else can dig for these, unless with cards that are hidden.
        own = piled & completers(held, both, past_king)
        reach = _reach(pile, playable)
        to_come = completers(piled, held, past_king) & ~both
        return {
            "can_dig": bool(own),
            "own_dig_points": self._points(own) / 20,
            "points_freed_by_dig": self._points(held & completing & ~completers(held, held, past_king)) / 20,
            "own_dig_depth": min(len(reach), 20) / 8,
            "own_dig_ballast": self._points(mask_of(reach) & ~playable) / 40,
            "pile_melds_with_pair": bool(piled & completers(held, held, past_king)),
            "draw_opens_dig": self.supply.share(to_come) * 3,
            "draw_opens_high_dig": self.supply.share(to_come & _HIGH) * 3,
        }

    def _of_the_pile_for_others(self, pile: Cards, piled: int, in_pile: int, wanted: Wanted) -> Features:
        past_king, points, top = self._rules.past_king, self._rules.card_points, pile[-1]
        theirs = piled | self.opponents.holds
        for_next = completers(theirs, theirs, past_king) | wanted.fitting
        anyones = piled | self._others_hold
        chances = [self._pairs_for(card) if card != JOKER else 1.0 for card in pile[-12:]]
        to_come = self.supply.share(in_pile & ~piled)
        with_top = self.supply.share(completers(BIT[top], theirs, past_king) & ~theirs)
        return {
            "pile_points_for_anyone": self._points(piled & (in_pile | wanted.fitting)) / 20,
            "pile_points_for_next": self._points(piled & for_next) / 20,
            "next_dig_depth": min(len(_reach(pile, for_next)), 20) / 8,
            "pile_points_with_known": self._points(piled & completers(anyones, anyones, past_king)) / 20,
            "discard_fits_table": bool(BIT[top] & wanted.fitting),
            "pile_jokers": min(pile.count(JOKER), 2),
            **self.opponents.discard_features(top),
            "discard_points": min(points[top], 20) / 10,
            "pile_melds_for_next": min(sum(chances), 4) / 2,
            "pile_melds_points": min(sum(map(float.__mul__, chances, [float(points[card]) for card in pile[-12:]])), 40)
            / 15,
            "pile_pairs_outs": to_come * 3,
            "next_holds_pile_out": min(to_come * self._next_unknown, 3),
            "next_holds_high_pile_out": min(self.supply.share(in_pile & ~piled & _HIGH) * self._next_unknown, 3),
            "next_holds_discard_out": min(with_top * self._next_unknown, 3),
        }

    def _points(self, mask: int) -> int:
        return mask_points(mask & ~_ACES) + self._rules.ace_points * (mask & _ACES).bit_count()


def _reach(pile: Cards, playable: int) -> Cards:
    """Returns the pile from the deepest of these cards up."""
    return next((pile[at:] for at, card in enumerate(pile) if BIT[card] & playable), ())
