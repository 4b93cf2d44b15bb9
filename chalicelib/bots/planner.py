"""The best use of a turn after the draw: the opening, joker swaps, melds and lay-offs.

Any turn can be put in that order, so the planner tries each opening and each choice of swaps, and leaves the rest to
the exact search.
"""

from collections.abc import Iterator
from typing import NamedTuple

from chalicelib.rummy.actions import Action, Actions, lay_off, meld, swap_joker
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.melds import Meld, extended, jokers_in, swapped
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.arranging import joined
from chalicelib.rummy.solver.pieces import OVERDRAWN, Piece, lay_offs, new_melds, packed, slots_on
from chalicelib.rummy.solver.search import MOST_VALUE, Goal, Search
from chalicelib.rummy.state import SeatView

WORK_LIMIT = 300_000
"""Steps after which the planner tries no further opening or choice of swaps. Dealt hands stay far below it."""
_SETTLE_SHARE = 10
"""Once it is known whether the hand goes out, a better plan is worth only this fraction of the limit."""


class Position(NamedTuple):
    rules: Rules
    hand: Cards
    table: tuple[Meld, ...]
    has_opened: bool
    must_open_with: Card | None = None


class Swap(NamedTuple):
    meld_id: int
    card: Card


class Plan(NamedTuple):
    left: Cards
    """The hand before the discard, sorted."""
    opening: tuple[Piece, ...] = ()
    swaps: tuple[Swap, ...] = ()
    pieces: tuple[Piece, ...] = ()

    @property
    def goes_out(self) -> bool:
        return len(self.left) <= 1

    def actions(self) -> Actions:
        """Everything before the discard."""
        actions: list[Action] = [meld(piece.cards, piece.meld.kind) for piece in self.opening if piece.meld]
        actions += [swap_joker(*swap) for swap in self.swaps]
        actions += [meld(new.cards, new.kind) for new in joined(piece.meld for piece in self.pieces if piece.meld)]
        actions += [lay_off(piece.meld_id, piece.cards, piece.end) for piece in self.pieces if not piece.meld]
        return tuple(actions)

    def table_after(self, rules: Rules, table: tuple[Meld, ...]) -> list[Meld]:
        melds = [*table, *(piece.meld for piece in self.opening if piece.meld)]
        for meld_id, card in self.swaps:
            melds[meld_id - 1] = swapped(melds[meld_id - 1], card) or melds[meld_id - 1]
        for piece in self.pieces:
            if not piece.meld:
                target = melds[piece.meld_id - 1]
                melds[piece.meld_id - 1] = extended(rules, target, piece.cards, piece.end) or target
        return [*melds, *joined(piece.meld for piece in self.pieces if piece.meld)]


def position_of(view: SeatView) -> Position:
    bound = view.taken if view.step == "open" else None
    return Position(view.rules, view.hand, view.melds, view.opened[view.seat], bound)


def best_plan(position: Position, goal: Goal, work_limit: int = WORK_LIMIT) -> Plan:
    """The plan that gains most. It lays nothing if there is no opening, or none with the card that must be used."""
    planner = _Planner(position.rules, goal, work_limit)
    if position.has_opened:
        return planner.after_opening(position.hand, position.table)[1]
    return planner.with_opening(position)


def possible_swaps(rules: Rules, hand: Cards, table: tuple[Meld, ...]) -> list[Swap]:
    if not rules.joker_swap:
        return []
    return [
        Swap(meld_id, card)
        for meld_id, target in enumerate(table, 1)
        if JOKER in target.cards
        for card in dict.fromkeys(card for _, stands_for in jokers_in(target) for card in stands_for)
        if card in hand
    ]


class _Planner:
    def __init__(self, rules: Rules, goal: Goal, work_limit: int) -> None:
        self.rules, self.goal, self.work_limit = rules, goal, work_limit
        self.work = 0

    def with_opening(self, position: Position) -> Plan:
        hand, table = position.hand, position.table
        best_cost, best = None, Plan(hand)
        ideal: tuple[int, Plan] | None = None
        for opening in self._openings(hand, position.must_open_with):
            # No opening can do better than a player who needs none.
            ideal = ideal or self.after_opening(hand, table)
            rest = without(hand, [card for piece in opening for card in piece.cards])
            cost, plan = self.after_opening(rest, (*table, *(piece.meld for piece in opening if piece.meld)))
            cost -= min(0, self.goal.joker) * sum(piece.jokers for piece in opening)
            if best_cost is None or cost < best_cost:
                best_cost, best = cost, plan._replace(opening=opening)
            is_settled = best.goes_out or not ideal[1].goes_out
            if best_cost <= ideal[0] or self.work * (_SETTLE_SHARE if is_settled else 1) > self.work_limit:
                break
        return best

    def after_opening(self, hand: Cards, table: tuple[Meld, ...]) -> tuple[int, Plan]:
        """The best plan, after its cost: how far it falls short of laying every card for nothing."""
        rules, goal = self.rules, self.goal
        own_jokers = hand.count(JOKER)
        best: tuple[int, Plan] | None = None
        for swaps, cards, melds in self._swap_choices(hand, table, possible_swaps(rules, hand, table)):
            slots = slots_on(rules, melds)
            pieces = new_melds(rules, cards) + lay_offs(rules, cards, slots)
            search = Search(rules, goal, cards, pieces, slots, keep_jokers=own_jokers)
            jokers = own_jokers + len(swaps)
            points = rules.hand_points(cards) - jokers * rules.joker_points
            cost = goal.card * (len(cards) - jokers) + goal.point * points + max(0, goal.joker) * jokers - search.gain()
            # A joker won by a swap is not one of the hand's own, so playing it costs nothing.
            cost += min(0, goal.joker) * len(swaps)
            self.work += search.work + len(pieces) + len(slots)
            if best is None or cost < best[0]:
                chosen = tuple(search.pieces())
                left = without(cards, [card for piece in chosen for card in piece.cards])
                best = cost, Plan(tuple(sorted(left)), (), swaps, chosen)
            if cost == 0 or self.work > self.work_limit:
                break
        assert best is not None
        return best

    def _swap_choices(
        self, hand: Cards, table: tuple[Meld, ...], swaps: list[Swap]
    ) -> Iterator[tuple[tuple[Swap, ...], Cards, tuple[Meld, ...]]]:
        """Each choice of swaps with the hand and table that it leaves, the most swaps first."""
        for index, (meld_id, card) in enumerate(swaps):
            changed = swapped(table[meld_id - 1], card) if card in hand else None
            if changed:
                after = (*table[: meld_id - 1], changed, *table[meld_id:])
                # A run from ace to ace can give up two jokers for the same card.
                later = swaps[index if changed.kind == "run" and JOKER in changed.cards else index + 1 :]
                for more, cards, melds in self._swap_choices((*without(hand, (card,)), JOKER), after, later):
                    yield (Swap(meld_id, card), *more), cards, melds
        yield (), hand, table

    def _openings(self, hand: Cards, required: Card | None) -> Iterator[tuple[Piece, ...]]:
        """Every opening that stops as soon as it is enough; what else can be melded is found afterwards."""
        rules = self.rules
        search = Search(rules, MOST_VALUE, hand, new_melds(rules, hand))
        if search.gain() < rules.opening_points:
            return
        pieces = sorted(new_melds(rules, hand, every_place=True), key=lambda piece: (piece.jokers, -piece.value))

        def complete(chosen: tuple[Piece, ...], state: int, short: int, start: int) -> Iterator[tuple[Piece, ...]]:
            if short <= 0:
                yield chosen
            elif search.gain_within(state) >= short:
                self.work += 1
                for index in range(start, len(pieces)):
                    piece = pieces[index]
                    if not (state - piece.uses) & OVERDRAWN:
                        yield from complete((*chosen, piece), state - piece.uses, short - piece.value, index)

        whole = packed(hand)
        if required is None:
            yield from complete((), whole, rules.opening_points, 0)
            return
        for piece in pieces:
            if required in piece.cards:
                yield from complete((piece,), whole - piece.uses, rules.opening_points - piece.value, 0)
