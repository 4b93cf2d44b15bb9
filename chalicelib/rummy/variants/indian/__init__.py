"""Indian Rummy: thirteen cards stay in the hand until one player declares them all, and a poor hand can be dropped."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from chalicelib.rummy.deal import to_the_left
from chalicelib.rummy.judge import Showdown
from chalicelib.rummy.rules import ROMME, Rules
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variant import Settlement, Variant
from chalicelib.rummy.variants.indian.hands import IndianJudge, card_to_declare
from chalicelib.rummy.variants.indian.turn import IndianOptions, IndianRound, IndianTurn, indian_options

INDIAN = ROMME._replace(
    variant="indian",
    edition=2,
    jokers=2,
    opening_points=0,
    ace_points=10,
    joker_points=0,
    joker_swap=False,
    stalemate_turns=300,
    variant_options=IndianOptions(),
)


class Indian(Variant):
    title = "Indian Rummy"
    defaults = INDIAN
    options = (*IndianOptions._fields, "decks", "jokers", "target_score", "max_rounds", "stalemate_turns")
    family = "indian"
    turn = IndianTurn
    refusal_codes = ("cannot_take_wild", "invalid_declaration")
    limits = ("pool", *Variant.limits)
    quick_match_options: ClassVar[Mapping[str, object]] = {"pool": 101}
    most_cards = 14
    has_wild_card = True
    keeps_melds_in_hand = True

    def implied_options(self, rules: Rules) -> Mapping[str, Any]:
        return {"first_drop": 25, "middle_drop": 50} if indian_options(rules).pool == 201 else {}

    def prepare(self, rules: Rules, state: Round, round_number: int, scores: Sequence[int] = ()) -> Round:
        nobody = (False,) * len(state.hands)
        return state._replace(variant_state=IndianRound(nobody, nobody))

    def allowed(self, rules: Rules, state: Round) -> list[str]:
        assert isinstance(state.variant_state, IndianRound)
        judge = IndianJudge(rules, state.wild_card)
        if state.has_drawn:
            return ["discard"] if card_to_declare(judge, state.hands[state.turn]) is None else ["discard", "declare"]
        may_take = state.variant_state.may_take(judge, state.discard[-1])
        return ["draw_stock", "draw_discard", "drop"] if may_take else ["draw_stock", "drop"]

    def opponents(self, view: SeatView) -> list[int]:
        assert isinstance(view.variant_state, IndianRound)
        return to_the_left(
            view.seat, len(view.card_counts), [view.seat, *view.variant_state.sitting_out(view.card_counts)]
        )

    def settle(self, rules: Rules, state: Round) -> Settlement:
        seats, judge = state.variant_state, IndianJudge(rules, state.wild_card)
        assert isinstance(seats, IndianRound)
        hands = [judge.best(hand) for hand in state.hands]
        gains = [seats.penalty(rules, seat, judge.points(hand.deadwood)) for seat, hand in enumerate(hands)]
        winner = None
        if seats.shown is not None:
            winner, hands[state.turn] = state.turn, seats.shown
        elif state.ending == "dropped":
            (winner,) = to_the_left(state.turn, len(hands), seats.sitting_out([len(hand) for hand in state.hands]))
        if winner is not None:
            gains[winner] = 0
        return Settlement(winner, tuple(gains), Showdown(tuple(hands), seats.has_dropped))

    def knockout_score(self, rules: Rules) -> int | None:
        return indian_options(rules).pool

    def limit_reached(self, rules: Rules, scores: Sequence[int], rounds_played: int) -> str | None:
        still_in = sum(not self.is_out(rules, score) for score in scores)
        return "pool" if still_in < 2 else super().limit_reached(rules, scores, rounds_played)
