"""Ways to put cards on the table in Canasta. Each takes a number of steps that the thirteen ranks bound."""

from collections.abc import Iterator
from copy import copy
from typing import Self

from chalicelib.rummy.actions import DRAW_DISCARD, Actions, discard, lay_off, meld
from chalicelib.rummy.cards import ACE, KING, RANK, Card, Cards
from chalicelib.rummy.melds import MIN_MELD
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.canasta.judge import (
    CANASTA,
    CARD_POINTS,
    FEWEST_NATURALS,
    MOST_WILDS,
    RED_THREES,
    THREE,
    WILDS,
    is_frozen,
)
from chalicelib.rummy.variants.canasta.scoring import SideScore, on_the_table
from chalicelib.rummy.variants.canasta.state import SIDES, canasta_round, canastas_needed, pile_bar, side_melds

RANKS = (ACE, *range(KING, THREE, -1))
"""The ranks that can be melded at any time, the dearest first."""
_CARDS_TO_KEEP = 2
"""One to discard, and one so as not to go out."""


class Plan:
    """A hand and its side's melds, by rank, after some actions. Each public method returns a new plan."""

    def __init__(self, view: SeatView) -> None:
        self.view, self.pile = view, view.discards
        self.held: list[Cards] = [()] * (KING + 1)
        self.wilds: Cards = ()
        """The jokers come last, and are laid first."""
        self.card_count = 0
        self._take(view.hand)
        self.sizes, self.wilds_laid = [0] * (KING + 1), [0] * (KING + 1)
        self._ids: dict[int, int] = {}
        for meld_id, each in side_melds(view.melds, view.owners, view.seat).items():
            self._ids[each.rank], self.sizes[each.rank] = meld_id, len(each.cards)
            self.wilds_laid[each.rank] = sum([card in WILDS for card in each.cards])
        self._before = on_the_table(view, view.seat % SIDES)
        self._red_threes, self._meld_count, self.points = self._before.red_threes, len(view.melds), 0
        self.shortfall = 0 if view.opened[view.seat] else canasta_round(view).minimums[view.seat % SIDES]
        """The points that the side still needs to open."""
        self._actions: Actions = ()
        self._unsent: dict[int, Cards] = {}

    @property
    def hand(self) -> Cards:
        return (*(card for cards in self.held for card in cards), *self.wilds)

    @property
    def canastas(self) -> int:
        return sum([size >= CANASTA for size in self.sizes])

    @property
    def score(self) -> SideScore:
        """What the side then has on the table."""
        mixed = [bool(wilds) for size, wilds in zip(self.sizes, self.wilds_laid, strict=True) if size >= CANASTA]
        return SideScore(self._before.melded_points + self.points, mixed.count(False), sum(mixed), self._red_threes)

    @property
    def discards(self) -> list[Card]:
        """One card of each rank, and the cheapest wild card."""
        return [*(cards[0] for cards in self.held if cards), *self.wilds[:1]]

    def move(self, card: Card | None) -> Actions:
        """Returns the actions, and then this discard."""
        plan = self._copy()
        plan._send()
        return plan._actions if card is None else (*plan._actions, discard(card))

    def with_pile(self) -> Iterator[Self]:
        """Yields the ways to take the pile, the one that costs least first."""
        view, top = self.view, self.pile[-1]
        rank, has_opened = RANK[top], not self.shortfall
        if pile_bar(view.hand, self.pile, has_opened=has_opened):
            return
        naturals, is_free = len(self.held[rank]), has_opened and not is_frozen(self.pile)
        from_hand = 0 if is_free and self.sizes[rank] else min(naturals, FEWEST_NATURALS)
        wilds = 0 if self.sizes[rank] else FEWEST_NATURALS - from_hand
        if wilds > min(1, len(self.wilds)):
            return
        first = self._copy()
        first._actions, first.card_count = (DRAW_DISCARD,), first.card_count + 1
        first.held[rank] += (top,)
        first._lay(rank, 1 + from_hand, wilds)
        for plan in first.openings() if first.shortfall else (first,):
            plan._send()
            plan._red_threes += sum([card in RED_THREES for card in self.pile])
            plan._take(tuple(card for card in self.pile[:-1] if card not in RED_THREES))
            plan.pile = ()
            yield plan

    def openings(self) -> Iterator[Self]:
        """Yields ways to reach the minimum, each with one more wild card. They may empty the hand."""
        for count in range(len(self.wilds) + 1):
            plan, wilds = self._copy(), count
            from_wilds = sum([CARD_POINTS[card] for card in self.wilds[len(self.wilds) - count :]])
            for rank in sorted(RANKS, key=lambda rank: (not self.sizes[rank], -self._worth(rank))):
                naturals, needs_wild = len(plan.held[rank]), len(plan.held[rank]) < MIN_MELD and not plan.sizes[rank]
                if plan._unsent and plan.shortfall <= from_wilds and wilds <= plan._room_for_wilds():
                    break
                if naturals and not (needs_wild and (naturals < FEWEST_NATURALS or not wilds)):
                    from_wilds -= CARD_POINTS[plan.wilds[-1]] if needs_wild else 0
                    plan._lay(rank, naturals, needs_wild)
                    wilds -= needs_wild
            plan._spread_wilds(wilds)
            if not plan.shortfall:
                yield plan

    def laying_off(self, keep: int = 0) -> Self:
        """Adds natural cards to the side's melds, but for `keep` of each rank."""
        plan = self._copy()
        for rank in sorted(RANKS, key=lambda rank: -self.sizes[rank]):
            spare = min(len(plan.held[rank]) - keep, plan.card_count - _CARDS_TO_KEEP)
            if plan.sizes[rank] and spare > 0:
                plan._lay(rank, spare, 0)
        return plan

    def melding(self, fewest: int = MIN_MELD) -> Self:
        """Melds each new rank of which it holds that many. A pair takes a wild card."""
        plan = self._copy()
        for rank in sorted(RANKS, key=lambda rank: -len(self.held[rank])):
            naturals = len(plan.held[rank])
            wilds = max(0, MIN_MELD - naturals)
            if naturals >= fewest and not plan.sizes[rank] and plan._can_spare(naturals, wilds):
                plan._lay(rank, naturals, wilds)
        return plan

    def completing(self, most_wilds: int = MOST_WILDS, keep: int = _CARDS_TO_KEEP) -> Self:
        """Makes the canastas that it can with no more wild cards in each than that, the nearest first."""
        plan = self._copy()
        for rank in sorted(RANKS, key=lambda rank: -self.sizes[rank] - len(self.held[rank])):
            lacking = CANASTA - plan.sizes[rank]
            naturals = min(lacking, len(plan.held[rank]))
            wilds = lacking - naturals
            has_room = wilds <= min(most_wilds, MOST_WILDS - plan.wilds_laid[rank])
            if lacking > 0 and has_room and plan._can_spare(naturals, wilds, keep):
                plan._lay(rank, naturals, wilds)
        return plan

    def going_out(self) -> Self | None:
        """Returns the way to go out that scores most, if there is one. It leaves the last discard, or nothing.

        A side that has not opened then goes out concealed, which needs no minimum.
        """
        new = [len(self.held[rank]) for rank in RANKS if not self.sizes[rank]]
        if new.count(1) > 1 or new.count(FEWEST_NATURALS) > len(self.wilds):
            return None
        ways = [way for card in (None, *self.discards) if (way := self._laying_all_but(card))]
        return max(ways, key=lambda way: way.score.total, default=None)

    def _laying_all_but(self, kept: Card | None) -> Self | None:
        plan = self._copy()
        if kept in WILDS:
            plan.wilds = plan.wilds[1:]
        elif kept is not None:
            plan.held[RANK[kept]] = plan.held[RANK[kept]][1:]
        for rank in (*RANKS, THREE):
            naturals = len(plan.held[rank])
            wilds = 0 if plan.sizes[rank] else max(0, MIN_MELD - naturals)
            if naturals and wilds > min(len(plan.wilds), rank != THREE):
                return None
            if naturals:
                plan._lay(rank, naturals, wilds)
        plan = plan.completing(keep=0)
        plan._spread_wilds(len(plan.wilds))
        if plan.wilds or plan.canastas < canastas_needed(len(self.view.card_counts)):
            return None
        plan.card_count = 0
        plan._take(() if kept is None else (kept,))
        return plan

    def _worth(self, rank: int) -> int:
        return sum([CARD_POINTS[card] for card in self.held[rank]])

    def _can_spare(self, naturals: int, wilds: int, keep: int = _CARDS_TO_KEEP) -> bool:
        return wilds <= len(self.wilds) and self.card_count - naturals - wilds >= keep

    def _room_for_wilds(self) -> int:
        return sum([MOST_WILDS - self.wilds_laid[rank] for rank in RANKS if self.sizes[rank]])

    def _spread_wilds(self, count: int) -> None:
        """Adds wild cards to the longest melds, and to a natural canasta only as a last resort."""

        def order(rank: int) -> tuple[bool, int]:
            return self.sizes[rank] >= CANASTA and not self.wilds_laid[rank], -self.sizes[rank]

        for rank in sorted(RANKS, key=order) if count else ():
            if self.sizes[rank] and (added := min(count, MOST_WILDS - self.wilds_laid[rank])):
                self._lay(rank, 0, added)
                count -= added

    def _take(self, cards: Cards) -> None:
        self.card_count += len(cards)
        for card in cards:
            if card in WILDS:
                self.wilds = tuple(sorted((*self.wilds, card)))
            else:
                self.held[RANK[card]] += (card,)

    def _lay(self, rank: int, naturals: int, wilds: int) -> None:
        kept, kept_wilds = len(self.held[rank]) - naturals, len(self.wilds) - wilds
        cards = self.held[rank][kept:] + self.wilds[kept_wilds:]
        self.held[rank], self.wilds = self.held[rank][:kept], self.wilds[:kept_wilds]
        self._unsent[rank] = self._unsent.get(rank, ()) + cards
        self.sizes[rank] += len(cards)
        self.wilds_laid[rank] += wilds
        self.card_count -= len(cards)
        points = sum([CARD_POINTS[card] for card in cards])
        self.points, self.shortfall = self.points + points, max(0, self.shortfall - points)

    def _send(self) -> None:
        """Turns what has been laid into one action for each rank."""
        for rank, cards in self._unsent.items():
            self._actions += (lay_off(self._ids[rank], cards) if rank in self._ids else meld(cards),)
            if rank not in self._ids:
                self._meld_count += 1
                self._ids = self._ids | {rank: self._meld_count}
        self._unsent = {}

    def _copy(self) -> Self:
        plan = copy(self)
        plan.held, plan.sizes, plan.wilds_laid = self.held[:], self.sizes[:], self.wilds_laid[:]
        plan._unsent = dict(self._unsent)
        return plan


def can_play_on(plan: Plan) -> bool:
    """Says whether the plan leaves a card to keep after the discard."""
    return plan.card_count >= _CARDS_TO_KEEP
