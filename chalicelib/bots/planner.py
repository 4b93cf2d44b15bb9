"""The best use of a turn after the draw: the opening, joker swaps, melds and lay-offs.

Any turn can be put in that order, so the planner tries each opening and each choice of swaps, and leaves the rest to
the exact search.
"""

from collections.abc import Iterator
from typing import NamedTuple

from chalicelib.rummy.actions import Action, Actions, lay_off, meld, swap_joker
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.discards import must_play_taken
from chalicelib.rummy.melds import Meld, extended, jokers_in, swapped
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.arranging import joined
from chalicelib.rummy.solver.lay_offs import lay_offs, slots_on
from chalicelib.rummy.solver.new_melds import new_melds
from chalicelib.rummy.solver.pieces import OVERDRAWN, Piece, has_plain_runs, packed
from chalicelib.rummy.solver.search import IMPOSSIBLE, MOST_VALUE, MOST_WORK, Goal, Search
from chalicelib.rummy.state import SeatView

WORK_LIMIT = 300_000
"""Steps after which the planner tries no further opening or choice of swaps. Dealt hands stay far below it."""
_SETTLE_SHARE = 10
"""Once it is known whether the hand goes out, a better plan is worth only this fraction of the limit."""
# What it takes to set a search up, in the steps of a search.
_STEPS_TO_BEGIN = 100
_STEPS_FOR_A_PIECE = 10
_STEPS_FOR_A_SLOT = 40


class Allowance:
    """Steps of search that several plans share. Once they are spent, a plan is legal but may not be the best."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    @property
    def is_spent(self) -> bool:
        return self.steps <= 0


class Position(NamedTuple):
    rules: Rules
    hand: Cards
    table: tuple[Meld, ...]
    has_opened: bool
    must_open_with: Card | None = None
    """A taken discard. If the hand has opened, it binds only under `taken_discard: always`."""


class Swap(NamedTuple):
    meld_id: int
    card: Card


class Plan(NamedTuple):
    left: Cards
    """The hand before the discard, sorted."""
    opening: tuple[Piece, ...] = ()
    swaps: tuple[Swap, ...] = ()
    pieces: tuple[Piece, ...] = ()
    house_rules: Rules | None = None
    """The rules, if they may forbid joining two runs that meet."""

    @property
    def lays_cards(self) -> bool:
        return bool(self.opening or self.pieces)

    @property
    def goes_out(self) -> bool:
        return len(self.left) <= 1

    def actions(self) -> Actions:
        """Everything before the discard."""
        actions: list[Action] = [meld(piece.cards, piece.meld.kind) for piece in self.opening if piece.meld]
        actions += [swap_joker(*swap) for swap in self.swaps]
        actions += [meld(new.cards, new.kind) for new in self._new_melds()]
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
        return [*melds, *self._new_melds()]

    def _new_melds(self) -> tuple[Meld, ...]:
        return joined((piece.meld for piece in self.pieces if piece.meld), self.house_rules)


def position_of(view: SeatView) -> Position:
    bound = view.taken if view.step == "open" else None
    return Position(view.rules, view.hand, view.melds, view.opened[view.seat], bound)


def best_plan(position: Position, goal: Goal, work_limit: int = WORK_LIMIT, allowance: Allowance | None = None) -> Plan:
    """The plan that gains most. It lays nothing if there is no opening, or no play for the card that must be used.

    An `allowance` bounds all but the search for an opening.
    """
    planner = _Planner(position.rules, goal, work_limit, allowance)
    plan = planner.plan(position)
    return planner.keeping_a_card(position) if position.rules.must_discard and not plan.left else plan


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
    def __init__(self, rules: Rules, goal: Goal, work_limit: int, allowance: Allowance | None) -> None:
        self.rules, self.goal, self.work_limit, self.allowance = rules, goal, work_limit, allowance
        self.work = 0

    @property
    def has_spent_allowance(self) -> bool:
        return self.allowance is not None and self.allowance.is_spent

    def plan(self, position: Position) -> Plan:
        if not position.has_opened:
            return self.with_opening(position)
        required = position.must_open_with if must_play_taken(self.rules, has_opened=True) else None
        return self.after_opening(position.hand, position.table, required)[1]

    def keeping_a_card(self, position: Position) -> Plan:
        """Holds each card back in turn, the cheapest first, until the rest can all be laid."""
        plans = []
        for card in sorted(set(position.hand), key=lambda card: (self._cost_of((card,)), card)):
            plan = self.plan(position._replace(hand=without(position.hand, (card,))))
            plans.append(plan._replace(left=tuple(sorted((*plan.left, card)))))
            if not plan.left or self.has_spent_allowance:
                break
        return min(plans, key=lambda plan: (not plan.lays_cards, self._cost_of(plan.left)))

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

    def after_opening(self, hand: Cards, table: tuple[Meld, ...], required: Card | None = None) -> tuple[int, Plan]:
        """The best plan, after its cost: how far it falls short of laying every card for nothing."""
        rules, goal = self.rules, self.goal
        own_jokers = hand.count(JOKER)
        keep_jokers, house_rules = own_jokers - (required == JOKER), None if has_plain_runs(rules) else rules
        best: tuple[int, Plan] | None = None
        for swaps, cards, melds in self._swap_choices(hand, table, possible_swaps(rules, hand, table)):
            slots = slots_on(rules, melds)
            pieces = new_melds(rules, cards) + lay_offs(rules, cards, slots)
            most_work = self.allowance.steps if self.allowance else MOST_WORK
            search = Search(rules, goal, cards, pieces, slots, keep_jokers, required, most_work)
            jokers = own_jokers + len(swaps)
            points = rules.hand_points(cards) - jokers * rules.joker_points
            cost = goal.card * (len(cards) - jokers) + goal.point * points + max(0, goal.joker) * jokers - search.gain()
            # A joker won by a swap is not one of the hand's own, so playing it costs nothing.
            cost += min(0, goal.joker) * len(swaps)
            self.work += search.work + len(pieces) + len(slots)
            if self.allowance:
                setting_up = _STEPS_TO_BEGIN + _STEPS_FOR_A_PIECE * len(pieces) + _STEPS_FOR_A_SLOT * len(slots)
                self.allowance.steps = search.work_left - setting_up
            if cost < (-IMPOSSIBLE // 2 if best is None else best[0]):
                chosen = tuple(search.pieces())
                played = [card for piece in chosen for card in piece.cards]
                if required is None or played.count(required) > (len(swaps) if required == JOKER else 0):
                    best = cost, Plan(tuple(sorted(without(cards, played))), (), swaps, chosen, house_rules)
            if (best is not None and best[0] == 0) or self.work > self.work_limit or self.has_spent_allowance:
                break
        return best or (-IMPOSSIBLE, Plan(tuple(sorted(hand))))

    def _cost_of(self, left: Cards) -> int:
        goal, real = self.goal, [card for card in left if card != JOKER]
        return goal.card * len(real) + goal.point * self.rules.hand_points(real) + goal.joker * left.count(JOKER)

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
