"""The features of a hand of thirteen cards in Indian Rummy, and of the table around it."""

from chalicelib.bots.counting import unseen
from chalicelib.bots.indian.routes import Distance, Routes
from chalicelib.bots.indian.turns import Standing, naturals, opponents_of, run_completers, standing_of
from chalicelib.bots.masks import completers, neighbours
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.indian import INDIAN
from chalicelib.rummy.variants.indian.hands import IndianJudge
from chalicelib.rummy.variants.indian.turn import indian_options

_LATE_TURN = 12
"""After this many turns each, a round is no likelier to end than it was."""
_TURNS_TO_A_RESHUFFLE = 3


class Outlook:
    """`hand` has thirteen cards, or fourteen with the one that is drawn or on offer."""

    def __init__(self, view: SeatView, memory: Memory | None, judge: IndianJudge, hand: Cards) -> None:
        self.judge, self.hand = judge, hand
        self.routes = Routes(judge, hand)
        self.standing = standing_of(judge, hand)
        opponents = opponents_of(view)
        if memory and view.stock_count < _TURNS_TO_A_RESHUFFLE * (len(opponents) + 1):
            memory = memory._replace(pile=b"")  # The discards are about to be live again.
        aside = () if view.wild_card is None else (view.wild_card,)
        self.live = unseen(view._replace(hand=view.hand + aside), memory)
        self._wild_rank = mask_of(card for card in range(JOKER) if judge.is_wild(card))
        self._wild_share = self.live.joker_share + self.live.share(self._wild_rank)
        taken = [min(4, len(memory.held[seat])) if memory else 0 for seat in opponents]
        turns = min(_LATE_TURN, view.idle_turns / (len(opponents) + 1))
        self._table = {
            "share_of_wins": 1 / len(opponents),
            "opponents": len(opponents) / 3,
            "turns": turns / 6,
            "first_turns": min(turns, 4) / 3,
            "most_taken": max(taken) / 2,
            "all_taken": sum(taken) / 4,
            "wild_chance": self._wild_share * 10,
            "one_deck": view.rules.decks == 1,
        }

    def features(self, thrown: Card | None, distance: Distance, *, draws_next: bool = False) -> Features:
        """Describes the hand without `thrown`. It is about to draw if `draws_next`, and otherwise the others move."""
        judge, share = self.judge, self.live.share
        hand = self.hand if thrown is None else without(self.hand, (thrown,))
        real = naturals(judge, hand)
        runs_lacking, uncounted = self._standing_without(thrown, hand)
        penalty = min(indian_options(INDIAN).max_penalty, judge.points(uncounted))
        run_outs = share(run_completers(mask_of(hand if runs_lacking == 2 else uncounted)))
        loose, unmelded = mask_of(distance.loose), mask_of(distance.loose + distance.waiting)
        outs = share(distance.outs & ~self._wild_rank) + distance.wild_helps * self._wild_share
        return {
            "draws_next": draws_next,
            **self._table,
            "missing": distance.missing / 2,
            "missing_at_most_1": distance.missing <= 1,
            "missing_at_most_2": distance.missing <= 2,
            "gaps_beyond_wilds": (distance.gaps - len(hand) + len(real)) / 2,
            "pure_run_gaps": distance.pure_gaps,
            "wild_helps": distance.wild_helps,
            "routes": distance.routes / 8,
            "draw_comes_nearer": outs * 3,
            "draw_declares": outs * 5 if distance.missing <= 1 else 0,
            "draw_fills_a_gap": share(distance.filling & ~self._wild_rank) * 6,
            "wilds": (len(hand) - len(real)) / 2,
            "lacks_pure_run": runs_lacking == 2,
            "lacks_second_run": runs_lacking == 1,
            "draw_gives_pure_run": run_outs * 8 if runs_lacking == 2 else 0,
            "draw_gives_second_run": run_outs * 8 if runs_lacking == 1 else 0,
            "draw_gives_run": share(run_completers(unmelded)) * 8,
            "draw_melds": share(completers(unmelded, unmelded, True)) * 6,
            "draw_pairs_unmelded": share(neighbours(unmelded, True)) * 2,
            "draw_pairs_loose": share(neighbours(loose, True)) * 2,
            "loose_cards": len(distance.loose) / 3,
            "twin_cards": (len(real) - mask_of(real).bit_count()) / 2,
            "penalty": penalty / 25,
            "uncounted_cards": len(uncounted) / 6,
            "points": judge.points(real) / 40 - 2,
            "loose_points": judge.points(distance.loose) / 15,
            "waiting_points": judge.points(distance.waiting) / 25,
            "waiting_uncounted": sum([bool(BIT[card] & mask_of(uncounted)) for card in distance.waiting]) / 4,
        }

    def _standing_without(self, thrown: Card | None, hand: Cards) -> Standing:
        runs_lacking, uncounted = self.standing
        if thrown is None:
            return self.standing
        if thrown in uncounted:
            return Standing(runs_lacking, without(uncounted, (thrown,)))
        return standing_of(self.judge, hand)
