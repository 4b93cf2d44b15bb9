"""Contract Rummy's melds: a set takes any suits and any number of cards, and a run has at least four."""

from chalicelib.rummy import melds
from chalicelib.rummy.cards import JOKER, KING, RANK, SUIT, Card, Cards
from chalicelib.rummy.judge import Grouping, Judge
from chalicelib.rummy.meld_faults import Fault, meld_fault
from chalicelib.rummy.melds import MIN_MELD, End, Kind, Meld
from chalicelib.rummy.variants.contract.state import SHORTEST_RUN, contract_of

_TOO_LONG = Fault("run_too_long", "a run has its ace low or high, but not both", KING)


class ContractJudge(Judge):
    def read_meld(self, cards: Cards, kind: Kind | None = None) -> Meld | Fault:
        naturals = [card for card in cards if card != JOKER]
        if len(cards) < MIN_MELD or not naturals:
            return meld_fault(self.rules, cards)
        is_one_rank = len({RANK[card] for card in naturals}) == 1
        if kind != "run" and is_one_rank:
            return Meld("set", tuple(sorted(cards)), RANK[naturals[0]])
        if kind == "set" or len({SUIT[card] for card in naturals}) > 1:
            return meld_fault(self.rules, cards, kind)
        if len(cards) < SHORTEST_RUN:
            return Fault("run_too_short", "a run needs at least four cards in this game")
        return _TOO_LONG if len(cards) > KING else super().read_meld(cards, "run")

    def extended(self, meld: Meld, cards: Cards, end: End = "high") -> Meld | Fault:
        if meld.kind == "set":
            return self.read_meld(meld.cards + cards, "set")
        return _TOO_LONG if len(meld.cards) + len(cards) > KING else super().extended(meld, cards, end)

    def swapped(self, meld: Meld, card: Card) -> Meld | Fault:
        if meld.kind == "set":
            return Fault("joker_in_set", "In this game a joker can be swapped out of a run, but not out of a set.")
        return super().swapped(meld, card)

    def wilds_in(self, meld: Meld) -> list[tuple[int, Cards]]:
        return [(index, ()) for index in meld.wild_places] if meld.kind == "set" else melds.jokers_in(meld)

    def accepts(self, meld: Meld) -> Cards:
        if meld.kind == "set":
            return tuple(range(meld.rank - 1, JOKER, KING))
        return super().accepts(meld) if len(meld.cards) < KING else ()

    def best(self, cards: Cards) -> Grouping:
        from chalicelib.rummy.variants.contract.grouping import least_deadwood  # A move does without it.

        return least_deadwood(self, cards)

    def richest(self, cards: Cards) -> Grouping:
        """Finds the melds that meet the first contract and leave the fewest points, or none."""
        from chalicelib.rummy.variants.contract.grouping import lay_downs

        return next(iter(lay_downs(self, contract_of(self.rules, 1), cards)), Grouping((), tuple(sorted(cards))))
