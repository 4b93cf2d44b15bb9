"""Rummy 500: the discard pile lies open and can be dug into, and every card on the table scores for whoever laid it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.actions import PASS, Action, Actions, ActionType
from chalicelib.rummy.cards import NAMES
from chalicelib.rummy.discards import barred_by_taking
from chalicelib.rummy.events import DrewFromPile, Passed
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.possible import ways_to_lay
from chalicelib.rummy.rules import BASIC, Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.scoring import Settlement
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.turn import Turn, not_allowed
from chalicelib.rummy.variants.base import Limit, Variant
from chalicelib.rummy.variants.rummy500_points import LaidBy, MeldedPoints, Rummy500Judge

RUMMY_500 = BASIC._replace(variant="rummy500", ace_high=True, ace_points=15, taken_discard="free", target_score=500)
_MOST_SEATS_FOR_ONE_DECK = 4


class Rummy500Turn(Turn):
    own: LaidBy

    def require_complete(self) -> None:
        if self.step == "open":
            raise self._taken_card_unused()
        super().require_complete()

    def _pass(self, action: Action) -> None:
        if self.stock or self.step != "draw":
            raise not_allowed(action, "You can pass only in place of a draw, when the stock is empty.")
        self.events.append(Passed(self.seat))
        self._end_round("stock_out")

    def _draw_stock(self, action: Action) -> None:
        self._require_not_drawn()
        if not self.stock:
            raise not_allowed(action, "The stock is empty: take from the discard pile, or pass.")
        super()._draw_stock(action)

    def _draw_discard(self, action: Action) -> None:
        self._require_not_drawn()
        if action.depth > (size := len(self.discard)):
            raise Refusal("invalid_draw", f"You cannot take {action.depth} cards from a pile of {size}.", limit=size)
        cards, self.discard = self.discard[-action.depth :], self.discard[: -action.depth]
        self.taken = cards[0]
        if action.depth == 1:
            self.step, self.barred = "play", barred_by_taking(self.rules, self.hand, self.taken)
        else:
            self.step = "open"
        self.hand += cards
        self.events.append(DrewFromPile(self.seat, cards, self._discard_top()))

    def _meld(self, action: Action) -> None:
        super()._meld(action)
        self.own = self.own.with_new_meld(self.seat, self.melds[-1])

    def _replace_meld(self, meld_id: int, meld: Meld) -> int:
        self.own = self.own.with_changed_meld(self.seat, meld_id, self.melds[meld_id - 1], meld)
        return super()._replace_meld(meld_id, meld)

    def _taken_card_unused(self) -> Refusal:
        assert self.taken is not None
        card = NAMES[self.taken]
        detail = f"You took the pile down to {card}, so you must meld it or lay it off in the same move."
        return Refusal("taken_card_unused", detail, card=card)

    ACTIONS: ClassVar[Mapping[ActionType, Callable[[Any, Action], None]]] = {
        "pass": _pass,
        "draw_stock": _draw_stock,
        "draw_discard": _draw_discard,
        "meld": _meld,
        "lay_off": Turn._lay_off,
        "swap_joker": Turn._swap_joker,
        "discard": Turn._discard,
    }


class Rummy500(Variant):
    defaults = RUMMY_500
    options = (
        *("decks", "jokers", "hand_size", "ace_high", "ace_points", "joker_points", "joker_swap", "rediscard"),
        *("stalemate_turns", "target_score", "max_rounds", "wrap_around", "must_discard", "meld_jokers"),
        "joker_discard",
    )
    quick_match_options: ClassVar[Mapping[str, object]] = {}
    turn = Rummy500Turn
    judge = Rummy500Judge
    family = "digging"

    def defaults_for(self, seat_count: int) -> Rules:
        return RUMMY_500 if seat_count <= _MOST_SEATS_FOR_ONE_DECK else RUMMY_500._replace(decks=2, jokers=4)

    def cards_dealt(self, rules: Rules, seat_count: int) -> int:
        return rules.hand_size or (13 if seat_count == 2 else 7)

    def require_reachable(self, rules: Rules, scenario: Scenario) -> None:
        """The stock may be empty, and a total negative."""

    def set_out(self, rules: Rules, state: Round) -> Round:
        by_meld = tuple((owner,) * len(meld.cards) for owner, meld in zip(state.owners, state.melds, strict=True))
        return state._replace(own=LaidBy(by_meld))

    def allowed(self, rules: Rules, state: Round) -> list[ActionType]:
        if state.has_drawn:
            return [*ways_to_lay(self.turn, rules, state), "discard"]
        return ["draw_stock", "draw_discard"] if state.stock else ["draw_discard", "pass"]

    def view_on_turn(self, rules: Rules, state: Round, scores: tuple[int, ...]) -> SeatView:
        return super().view_on_turn(rules, state, scores)._replace(discards=state.discard)

    def passive_move(self, view: SeatView) -> Actions:
        return (PASS,) if view.step == "draw" and not view.stock_count else super().passive_move(view)

    def settle(self, rules: Rules, state: Round) -> Settlement:
        assert isinstance(state.own, LaidBy)
        melded = state.own.points(rules, state.melds, len(state.hands))
        gains = tuple(points - rules.hand_points(hand) for points, hand in zip(melded, state.hands, strict=True))
        return Settlement(state.turn if state.ending == "out" else None, gains, MeldedPoints(melded))

    def limit_reached(self, rules: Rules, scores: Sequence[int], rounds_played: int) -> Limit | None:
        is_tied = scores.count(max(scores)) > 1
        return super().limit_reached(rules._replace(target_score=None) if is_tied else rules, scores, rounds_played)
