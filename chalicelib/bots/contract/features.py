"""The features of a position in Contract Rummy."""

from chalicelib.bots.contract.plans import Plan, fitting, prospect
from chalicelib.bots.counting import unseen
from chalicelib.bots.features import Opponents
from chalicelib.bots.masks import neighbours
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.rummy.cards import JOKER, RANK, SUIT, Card, Cards, without
from chalicelib.rummy.masks import BIT, EVERY_LANE, LANE, bits_of, mask_of
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.contract.routes import Route
from chalicelib.rummy.variants.contract.state import contract_round
from chalicelib.rummy.variants.registry import judge_of

_TURNS_TO_A_RESHUFFLE = 3
_ROUTES_TIMED = 6
_LEAST_CHANCE = 0.005
"""Even a card of which none is unseen comes back in the end."""


class Outlook:
    """What stays the same through one move is worked out once."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self._view, self._judge = view, judge_of(view.rules)
        is_reshuffle_near = view.stock_count < _TURNS_TO_A_RESHUFFLE * len(view.card_counts)
        self.live = unseen(view, memory._replace(pile=b"") if memory and is_reshuffle_near else memory)
        self.opponents = others = Opponents(view, memory, self.live)
        own = contract_round(view)
        self._contract, self._buys_left = own.contract, own.buys_left[view.seat]
        opened = [seat for seat in others.seats if view.opened[seat]]
        self._danger = sum([1 / view.card_counts[seat] for seat in opened])
        self._next_has_opened = view.opened[others.next_seat]
        self._takers = [
            seat for seat in others.seats if not view.opened[seat] and (seat == others.next_seat or own.buys_left[seat])
        ]
        self._taken = [mask_of(memory.held[seat]) for seat in self._takers] if memory else []
        self._thrown = [mask_of(memory.shed[seat]) for seat in self._takers] if memory else []
        self._setting = {
            **others.features(),
            **others.hand_size_features(),
            "sets": own.contract.sets / 2,
            "runs": own.contract.runs / 2,
            "takes_whole_hand": own.contract.takes_whole_hand,
            "somebody_opened": bool(opened),
            "share_opened": len(opened) / len(others.seats),
            "next_opened": self._next_has_opened,
            "danger": self._danger,
            "takers": len(self._takers) / 3,
        }

    def features(self, plan: Plan, card: Card | None) -> Features:
        """Describes the position after the plan and this discard or, with none, before a draw from the stock."""
        hand = plan.left if card is None else without(plan.left, (card,))
        on_table, points = fitting(self._judge, plan.table), self._view.rules.hand_points(hand) / 60
        return {
            **self._setting,
            "draws_next": card is None,
            "cards": len(hand) / 10,
            "points": points,
            "points_in_danger": points * min(self._danger, 1) * 2,
            "jokers": hand.count(JOKER),
            "table_fits": self.live.share(on_table) * 3,
            **(
                self._after_opening(hand, on_table)
                if plan.has_opened
                else self._before_opening(plan.left, card, on_table)
            ),
            **({} if card is None else self._of_the_discard(card, on_table)),
        }

    def _after_opening(self, hand: Cards, on_table: int) -> Features:
        loose = mask_of(hand) & ~on_table
        misfits = sum([bool(BIT[card] & loose) for card in hand])
        near = (loose << 1 | loose >> 1) & on_table
        return {
            "opened": True,
            "misfits": min(misfits, 8) / 4,
            "misfits_0": misfits == 0,
            "misfits_1": misfits == 1,
            "misfits_2": misfits == 2,
            "nearly_out": 2 / (1 + misfits),
            "misfit_points": self._view.rules.hand_points(card for card in hand if BIT[card] & loose) / 25,
            "misfit_ranks": len({RANK[card] for card in hand if BIT[card] & loose}) / 4,
            "draw_leads_to_a_misfit": self.live.share(near) * 15,
            "misfits_collected": (loose & self.opponents.collects).bit_count() / 2,
        }

    def _before_opening(self, hand: Cards, card: Card | None, on_table: int) -> Features:
        ahead, share, points = prospect(self._view, hand), self.live.share, self._view.rules.card_points
        routes = [route for route in ahead.routes if card is None or route.spare & BIT[card]]
        if card is not None and not routes:
            return self._before_opening(without(hand, (card,)), None, on_table)
        missing, outs = ahead.missing, ahead.outs(without=card)
        chance = share(outs) + self.live.joker_share if missing else 0
        jokers = hand.count(JOKER)
        turns, route = min(
            ((self._turns_to_go(each, jokers), each) for each in routes[:_ROUTES_TIMED]), default=(9, None)
        )
        gone = BIT[card] if card is not None and hand.count(card) == 1 else 0
        spare = route.spare & ~gone if route else 0
        kept = mask_of(hand) & ~gone
        beside = sum([share(EVERY_LANE << RANK[each]) for each in set(hand) if BIT[each] & spare])
        return {
            "missing": min(missing, 7) / 3,
            "missing_0": missing == 0,
            "missing_1": missing == 1,
            "missing_2": missing == 2,
            "missing_in_danger": min(missing, 3) * min(self._danger, 1),
            "draw_comes_nearer": chance * 4,
            "draw_completes": chance * 8 if missing == 1 else 0,
            "draw_leaves_1_missing": chance * 5 if missing == 2 else 0,
            "speed": chance**0.5 * 3 / max(missing, 1),
            "turns_to_go": turns,
            "routes": min(len(routes), 16) ** 0.5 / 3,
            "outs_spurned": share(outs & self.opponents.spurns) * 8,
            "outs_collected": share(outs & self.opponents.collects) * 8,
            "buys_left": min(self._buys_left, 4) / 3 * (len(self._view.card_counts) > 2),
            "spare_cards_that_fit": (spare & on_table).bit_count() / 2,
            "spare_points": sum([points[each] for each in hand if BIT[each] & spare]) / 40,
            "spare_cards_with_a_neighbour": (spare & (kept << 1 | kept >> 1)).bit_count() / 3,
            "spare_cards_near_a_run": (spare & (kept << 2 | kept >> 2)).bit_count() / 3,
            "pairs": sum([(kept & EVERY_LANE << rank).bit_count() > 1 for rank in range(1, 14)]) / 3,
            "twins": (len(hand) - (card is not None) - jokers - kept.bit_count()) / 2,
            "draw_pairs_a_spare_card": beside * 4,
        }

    def _turns_to_go(self, route: Route, jokers: int) -> float:
        """Rates how long the route's gaps take to fill. Jokers fill those that would take longest."""
        waits: list[float] = []
        for target, held in zip(route.targets, route.held, strict=True):
            gaps = (
                [target.mask] * (target.size - held.bit_count()) if target.suit is None else bits_of(target.mask ^ held)
            )
            waits += [1 / (self.live.share(gap) + self.live.joker_share + _LEAST_CHANCE) for gap in gaps]
        return sum([wait / place for place, wait in enumerate(sorted(waits, reverse=True)[jokers:], 1)]) / 40

    def _of_the_discard(self, card: Card, on_table: int) -> Features:
        """The next player may lay it off, and any who has not opened may take or buy it."""
        contract, fits = self._contract, card == JOKER or bool(BIT[card] & on_table)
        feeds, takers = fits and self._next_has_opened, len(self._takers) ** 0.5
        for_sets = EVERY_LANE << RANK[card] if BIT[card] and contract.sets else 0
        for_runs = neighbours(BIT[card], 1) & 0xFFFF << LANE * SUIT[card] if BIT[card] and contract.runs else 0
        return {
            "discard_feeds_next": feeds,
            "discard_feeds_a_short_hand": feeds * 2 / self.opponents.next_cards,
            "discard_is_a_joker": card == JOKER,
            "discard_fits_the_table": fits,
            "discard_joins_a_known_set": sum([bool(for_sets & cards) for cards in self._taken]),
            "discard_joins_a_known_run": sum([min((for_runs & cards).bit_count(), 2) for cards in self._taken]) / 2,
            "discard_rank_unseen": takers * self.live.share(for_sets) * 8,
            "discard_neighbours_unseen": takers * self.live.share(for_runs) * 8,
            "discard_rank_was_thrown": sum([bool(for_sets & cards) for cards in self._thrown]) / 2,
            "discard_neighbour_was_thrown": sum([bool(for_runs & cards) for cards in self._thrown]) / 2,
        }
