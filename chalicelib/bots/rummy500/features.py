"""The features of a position in Rummy 500."""

from functools import lru_cache

from chalicelib.bots.counting import NextPlayer
from chalicelib.bots.masks import Wanted, bridges, completers, neighbours
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.bots.rummy500.discards import out_of_sight
from chalicelib.rummy.cards import ACE, JOKER, RANK, Cards
from chalicelib.rummy.masks import BIT, mask_of, mask_points
from chalicelib.rummy.state import SeatView

_KEPT_POINTS = 0.9
"""Players shed their high cards, so one that is held counts a little less than one in the stock."""
_ACES = mask_of(card for card in range(JOKER) if RANK[card] == ACE)
_HIGH = mask_of(card for card in range(JOKER) if RANK[card] == ACE or RANK[card] >= 9)


class Outlook:
    """What stays the same through one move is worked out once."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self._rules = rules = view.rules
        self.supply = supply = out_of_sight(view, memory)
        self._next = following = NextPlayer(view, memory, supply)
        self._pairs_for = lru_cache(maxsize=None)(following.pairs_for)
        others = [seat for seat in range(len(view.card_counts)) if seat != view.seat]
        known = {seat: memory.held[seat] if memory else b"" for seat in others}
        average = supply.mean_points(rules)
        self.points_held = {
            seat: rules.hand_points(held) + _KEPT_POINTS * average * (view.card_counts[seat] - len(held))
            for seat, held in known.items()
        }
        """By other seat, an estimate."""
        self._next_holds, self._others_hold = mask_of(following.held), mask_of(b"".join(known.values()))
        self._next_unknown = view.card_counts[following.seat] - len(following.held)
        counts, stock = [view.card_counts[seat] for seat in others], view.stock_count
        self._setting = {
            "share_of_wins": 1 / len(others),
            "stock": min(stock, 40) / 20,
            "turns_of_stock": min(stock / len(view.card_counts), 5) / 5,
            "stock_is_low": 2 / (2 + stock),
            "last_turn": stock < len(view.card_counts),
            "several_decks": rules.decks > 1,
            "next_cards": min(view.card_counts[following.seat], 20) / 10,
            "next_is_short": 1 / view.card_counts[following.seat],
            "fewest_cards": min(*counts, 8) / 4,
            "fewest_cards_is_1": min(counts) == 1,
            "others_are_short": sum([1 / count for count in counts]),
            "mean_cards": min(sum(counts) / len(others), 20) / 10,
            "others_points": min(sum(self.points_held.values()) / len(others), 200) / 60,
            "next_unknown_cards": min(self._next_unknown, 15) / 10,
            "joker_chance": min(supply.joker_share, 0.2) * 10,
            "unseen_points": average / 8,
        }

    def features(self, hand: Cards, pile: Cards, wanted: Wanted, *, is_drawing: bool = False) -> Features:
        """Describes the position after this seat's discard or, if it `is_drawing`, before a draw from the stock."""
        held, piled = mask_of(hand), mask_of(pile)
        in_pile = completers(piled, piled, self._rules.ace_high)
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
        rules, share, ace_high = self._rules, self.supply.share, self._rules.ace_high
        jokers, completing = hand.count(JOKER), completers(held, held, ace_high)
        melded, fitting = held & completing, held & wanted.fitting
        loose = held & ~melded & ~fitting
        outs = completers(loose, loose, ace_high) & ~held
        # The cards of a pair whose third is still to be had.
        paired = loose & completers(loose, outs & ~self._others_hold, ace_high)
        loose_count = loose.bit_count()
        return {
            "cards": min(len(hand), 25) / 10,
            "is_short": 1 / len(hand),
            "points": rules.hand_points(hand) / 60,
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
            "draw_pairs": share(neighbours(loose, ace_high)),
            "draw_bridges": share(bridges(wanted, loose, ace_high)) * 8,
        }

    def _of_the_pile_for_oneself(self, pile: Cards, held: int, piled: int, wanted: Wanted) -> Features:
        ace_high, both = self._rules.ace_high, held | piled
        completing = completers(both, both, ace_high)
        playable = completing | wanted.fitting
        # Nobody else can dig for these, unless with cards that are hidden.
        own = piled & completers(held, both, ace_high)
        reach = _reach(pile, playable)
        to_come = completers(piled, held, ace_high) & ~both
        return {
            "can_dig": bool(own),
            "own_dig_points": self._points(own) / 20,
            "points_freed_by_dig": self._points(held & completing & ~completers(held, held, ace_high)) / 20,
            "own_dig_depth": min(len(reach), 20) / 8,
            "own_dig_ballast": self._points(mask_of(reach) & ~playable) / 40,
            "pile_melds_with_pair": bool(piled & completers(held, held, ace_high)),
            "draw_opens_dig": self.supply.share(to_come) * 3,
            "draw_opens_high_dig": self.supply.share(to_come & _HIGH) * 3,
        }

    def _of_the_pile_for_others(self, pile: Cards, piled: int, in_pile: int, wanted: Wanted) -> Features:
        ace_high, points, top = self._rules.ace_high, self._rules.card_points, pile[-1]
        theirs = piled | self._next_holds
        for_next = completers(theirs, theirs, ace_high) | wanted.fitting
        anyones = piled | self._others_hold
        chances = [self._pairs_for(card) if card != JOKER else 1.0 for card in pile[-12:]]
        to_come = self.supply.share(in_pile & ~piled)
        with_top = self.supply.share(completers(BIT[top], theirs, ace_high) & ~theirs)
        return {
            "pile_points_for_anyone": self._points(piled & (in_pile | wanted.fitting)) / 20,
            "pile_points_for_next": self._points(piled & for_next) / 20,
            "next_dig_depth": min(len(_reach(pile, for_next)), 20) / 8,
            "pile_points_with_known": self._points(piled & completers(anyones, anyones, ace_high)) / 20,
            "discard_fits_table": bool(BIT[top] & wanted.fitting),
            "pile_jokers": min(pile.count(JOKER), 2),
            "discard_points": points[top] / 10,
            "discard_melds": min(chances[-1], 1.5),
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
