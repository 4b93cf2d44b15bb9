"""The features of a hand of thirteen cards in Indian Rummy, and of the table around it."""

from chalicelib.bots.counting import unseen
from chalicelib.bots.features import Opponents
from chalicelib.bots.indian.routes import Distance, Routes
from chalicelib.bots.indian.turns import Standing, naturals, run_completers, standing_of
from chalicelib.bots.masks import completers, neighbours
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.indian import INDIAN
from chalicelib.rummy.variants.indian.hands import IndianJudge
from chalicelib.rummy.variants.indian.turn import indian_options
from chalicelib.rummy.variants.registry import variant_of

_TURNS_TO_A_RESHUFFLE = 3


class Outlook:
    """`hand` has thirteen cards, or fourteen with the one that is drawn or on offer."""

    def __init__(self, view: SeatView, memory: Memory | None, judge: IndianJudge, hand: Cards) -> None:
        self.judge, self.hand = judge, hand
        self.routes = Routes(judge, hand)
        self.standing = standing_of(judge, hand)
        is_reshuffle_near = view.stock_count < _TURNS_TO_A_RESHUFFLE * (len(variant_of(view.rules).opponents(view)) + 1)
        remembered = memory._replace(pile=b"") if memory and is_reshuffle_near else memory
        aside = () if view.wild_card is None else (view.wild_card,)
        self.live = unseen(view._replace(hand=view.hand + aside), remembered)
        self._opponents = Opponents(view, memory, self.live)
        self._wild_rank = mask_of(card for card in range(JOKER) if judge.is_wild(card))
        self._wild_share = self.live.joker_share + self.live.share(self._wild_rank)
        self._setting = {**self._opponents.features(), "wild_chance": self._wild_share * 10}

    def features(self, given_up: Card | None, distance: Distance, discard: Card | None) -> Features:
        """Describes the hand less the card `given_up`, after `discard` or, with none, before a draw from the stock."""
        judge, share = self.judge, self.live.share
        hand = self.hand if given_up is None else without(self.hand, (given_up,))
        real = naturals(judge, hand)
        runs_lacking, uncounted = self._standing_without(given_up, hand)
        penalty = min(indian_options(INDIAN).max_penalty, judge.points(uncounted))
        run_outs = share(run_completers(mask_of(hand if runs_lacking == 2 else uncounted)))
        loose, unmelded = mask_of(distance.loose), mask_of(distance.loose + distance.waiting)
        outs = share(distance.outs & ~self._wild_rank) + distance.wild_helps * self._wild_share
        return {
            **self._setting,
            "draws_next": discard is None,
            **({} if discard is None else self._opponents.discard_features(discard)),
            "discard_is_wild": discard is not None and judge.is_wild(discard),
            "missing": distance.missing / 2,
            "missing_at_most_1": distance.missing <= 1,
            "missing_at_most_2": distance.missing <= 2,
            "gaps_beyond_wilds": (distance.gaps - len(hand) + len(real)) / 2,
            "pure_run_gaps": distance.pure_gaps,
            "wild_helps": distance.wild_helps,
            "routes": distance.routes / 8,
            "draw_comes_nearer": outs * 3,
            "draw_declares": outs * 5 if distance.missing <= 1 else 0,
            "draw_leaves_1_missing": outs * 3 if distance.missing == 2 else 0,
            "speed": outs**0.5 * 4 / max(distance.missing, 1),
            "outs_spurned": share(distance.outs & self._opponents.spurns) * 8,
            "outs_collected": share(distance.outs & self._opponents.collects) * 10,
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
            "penalty_late": penalty * self._setting["turns"] / 40,
            "penalty_a_run_would_save": penalty * run_outs / 5 if runs_lacking else 0,
            "uncounted_cards": len(uncounted) / 6,
            "points": judge.points(real) / 40 - 2,
            "loose_points": judge.points(distance.loose) / 15,
            "waiting_points": judge.points(distance.waiting) / 25,
            "waiting_uncounted": sum([bool(BIT[card] & mask_of(uncounted)) for card in distance.waiting]) / 4,
        }

    def _standing_without(self, given_up: Card | None, hand: Cards) -> Standing:
        runs_lacking, uncounted = self.standing
        if given_up is None:
            return self.standing
        if given_up in uncounted:
            return Standing(runs_lacking, without(uncounted, (given_up,)))
        return standing_of(self.judge, hand)
