"""Rummy 500: the discard pile lies open and can be dug into, and every card on the table scores for whoever laid it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from chalicelib.rummy.actions import PASS, Actions
from chalicelib.rummy.rules import BASIC, Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variant import Settlement, Variant
from chalicelib.rummy.variants.rummy500.legal_plays import ways_to_lay
from chalicelib.rummy.variants.rummy500.points import LaidBy, MeldedPoints
from chalicelib.rummy.variants.rummy500.turn import Rummy500Turn

RUMMY_500 = BASIC._replace(variant="rummy500", ace_high=True, ace_points=15, taken_discard="free", target_score=500)
_MOST_SEATS_FOR_ONE_DECK = 4


class Rummy500(Variant):
    title = "Rummy 500"
    defaults = RUMMY_500
    options = (
        *("decks", "jokers", "hand_size", "ace_high", "ace_points", "joker_points", "joker_swap", "rediscard"),
        *("stalemate_turns", "target_score", "max_rounds", "wrap_around", "must_discard", "meld_jokers"),
        "joker_discard",
    )
    family = "rummy500"
    turn = Rummy500Turn
    quick_match_options: ClassVar[Mapping[str, object]] = {}
    most_cards = len(BASIC._replace(decks=3, jokers=8).deck())
    has_open_pile = True
    plays_off_ties = True

    def defaults_for(self, seat_count: int) -> Rules:
        return RUMMY_500 if seat_count <= _MOST_SEATS_FOR_ONE_DECK else RUMMY_500._replace(decks=2, jokers=4)

    def cards_dealt(self, rules: Rules, seat_count: int, round_number: int = 1) -> int:
        return rules.hand_size or (13 if seat_count == 2 else 7)

    def require_reachable(self, rules: Rules, scenario: Scenario) -> None:
        """The stock may be empty, and a total negative."""

    def prepare(self, rules: Rules, state: Round, round_number: int, scores: Sequence[int] = ()) -> Round:
        by_meld = tuple((owner,) * len(meld.cards) for owner, meld in zip(state.owners, state.melds, strict=True))
        return state._replace(variant_state=LaidBy(by_meld))

    def allowed(self, rules: Rules, state: Round) -> list[str]:
        if state.has_drawn:
            return [*ways_to_lay(rules, state), "discard"]
        return ["draw_stock", "draw_discard"] if state.stock else ["draw_discard", "pass"]

    def passive_move(self, view: SeatView) -> Actions:
        return (PASS,) if view.step == "draw" and not view.stock_count else super().passive_move(view)

    def settle(self, rules: Rules, state: Round) -> Settlement:
        assert isinstance(state.variant_state, LaidBy)
        melded = state.variant_state.points(rules, state.melds, len(state.hands))
        gains = tuple(points - rules.hand_points(hand) for points, hand in zip(melded, state.hands, strict=True))
        return Settlement(state.turn if state.ending == "out" else None, gains, MeldedPoints(melded))
