"""Scripted opponents for the hard player to practise against.

Each has habits of its own, drawn afresh for every table, so that what is learnt suits more than one such player.
"""

import random
from dataclasses import dataclass, replace
from functools import lru_cache

from benchmarks.arena.baseline import connections
from chalicelib.bots.classic.normal import discard_choices, lay_most
from chalicelib.bots.counting import fewest_held_by_others, is_last_turn
from chalicelib.bots.gin import moves as gin
from chalicelib.bots.masks import completers, wanted_by
from chalicelib.bots.memory import Memory
from chalicelib.bots.planner import Plan, Position, best_plan
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions, discard
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.masks import BIT, bits_of, mask_of
from chalicelib.rummy.solver.search import fewest_cards
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.gin.deadwood import deadwood, loose_cards


@dataclass(frozen=True)
class Holder:
    """Keeps its melds in hand, in a classic game."""

    alarm: int
    """It lays all it can once an opponent has this many cards or fewer."""
    patience: int
    """It also does so while the pile has this many discards for each seat."""
    opens_early: bool
    """Whether it lays an opening as soon as it has one, and holds only the rest."""
    takes_pairs: bool
    """Whether it also takes a discard that connects with two of its loose cards."""
    per_point: float
    """How much it likes to shed a point, in cards that would complete a meld."""
    caution: float
    """How much it dislikes a discard that fits the table, in the same unit."""

    def __call__(self, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
        if view.step == "play":
            return self._finish(view, self._laid(view), rng)
        if view.step == "draw_stock":
            return (DRAW_STOCK,)
        taking = view.after_taking()
        if taking.step == "play":
            return (DRAW_DISCARD,) if self._wants(view, taking) else (DRAW_STOCK,)
        laid = self._laid(taking)
        return (DRAW_DISCARD, *self._finish(taking, laid, rng)) if laid.lays_cards else (DRAW_STOCK,)

    def _wants(self, view: SeatView, taking: SeatView) -> bool:
        card, loose = taking.taken, _unmatched(view, view.hand)
        assert card is not None
        if card == JOKER or len(_unmatched(view, taking.hand)) <= len(loose):
            return True
        return self.takes_pairs and card not in loose and connections(view.rules, card, loose) >= 2

    def _laid(self, view: SeatView) -> Plan:
        is_hurried = (
            fewest_held_by_others(view) <= self.alarm
            or view.discard_count >= self.patience * len(view.card_counts)
            or is_last_turn(view)
        )
        is_opening = self.opens_early and not view.opened[view.seat]
        if is_hurried or is_opening or len(_unmatched(view, view.hand)) <= 1:
            most = lay_most(view)
            if is_hurried or most.goes_out:
                return most
            if is_opening:
                played = [card for piece in most.opening for card in piece.cards]
                return Plan(without(view.hand, played), most.opening)
        return Plan(view.hand)

    def _finish(self, view: SeatView, laid: Plan, rng: random.Random) -> Actions:
        if not laid.left:
            return laid.actions()
        rules, loose = view.rules, _unmatched(view, laid.left)
        choices = [card for card in loose if card not in (view.barred, JOKER)] or discard_choices(view, laid.left)
        fitting = wanted_by(rules, view.melds).fitting

        def merit(card: Card) -> float:
            kept = mask_of(loose) & ~BIT[card] if loose.count(card) == 1 else mask_of(loose)
            waits = completers(kept, kept, rules.ace_high).bit_count()
            feeds = bool(BIT[card] & fitting)
            return waits + self.per_point * rules.card_points[card] - self.caution * feeds + rng.random() / 4

        return (*laid.actions(), discard(max(choices, key=merit)))


def random_holder(rng: random.Random) -> Holder:
    return Holder(
        alarm=rng.choice([0, 1, 2, 2, 3, 3, 4, 4, 5]),
        patience=rng.choice([6, 9, 100, 100, 100, 100]),
        opens_early=rng.random() < 0.15,
        takes_pairs=rng.random() < 0.15,
        per_point=rng.uniform(0, 0.15),
        caution=rng.choice([0, 2]),
    )


def random_collector(rng: random.Random) -> Holder:
    """Returns one who keeps discards as a holder does, but lays down at once."""
    return replace(random_holder(rng), patience=0, takes_pairs=True)


def _unmatched(view: SeatView, cards: Cards) -> Cards:
    """Those with no place in a meld or on the table, whether or not the hand may open."""
    return _left_in(Position(view.rules, cards, view.melds, has_opened=True))


@lru_cache(maxsize=16)
def _left_in(position: Position) -> Cards:
    return best_plan(position, fewest_cards(position.rules)).left


@dataclass(frozen=True)
class Knocker:
    """Plays Gin. It takes a discard only into a meld."""

    limit: int
    """The most deadwood that it likes to knock with."""
    hurry: int
    """With a stock as short as this, it knocks whenever it may."""
    per_card: float
    """What a loose card costs it beyond its points."""
    hope: float
    """The chance that it gives to each card that would meld."""
    counts_cards: bool = False
    """Whether it gives up on a card that it has seen go."""

    def __call__(self, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
        hand = mask_of(view.hand)
        if view.step != "play":
            is_on_offer = view.step != "draw_stock" and view.discard_top is not None
            takes = is_on_offer and gin.melding(hand) & mask_of(view.after_taking().hand)
            return (DRAW_DISCARD,) if takes else gin.leave_the_discard(view)
        knock = gin.best_knock(view)
        if knock and (knock[1] <= self.limit or view.stock_count <= self.hurry):
            return gin.earliest_knock(view)
        choices = gin.loose_discards(view) if self.hope else view.discardable()
        gone = hand | mask_of(b"".join([memory.pile, *memory.held]) if memory and self.counts_cards else ())
        return (discard(min(choices, key=lambda card: self._prospect(hand ^ BIT[card], gone) + rng.random() / 2)),)

    def _prospect(self, kept: int, gone: int) -> float:
        now, outs = self._cost(kept), bits_of(gin.melding(kept) & ~gone) if self.hope else []
        return now - self.hope * sum([max(0, now - self._cost(kept | out)) for out in outs])

    def _cost(self, hand: int) -> float:
        return deadwood(hand) + self.per_card * loose_cards(hand).bit_count()


def random_knocker(rng: random.Random) -> Knocker:
    if rng.random() < 0.35:
        return Knocker(limit=10, hurry=0, per_card=0, hope=0)
    limit = rng.choice([0, 0, 0, 0, 0, 0, 1, 3, 5, 10])
    per_card = rng.uniform(0, 80 / (1 + limit))
    return Knocker(limit, rng.randint(3, 10), per_card, rng.uniform(0.04, 0.15), counts_cards=rng.random() < 0.7)
