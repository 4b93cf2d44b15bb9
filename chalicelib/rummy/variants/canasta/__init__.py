"""Classic Canasta: two sides build melds of seven cards, and fight for a pile that is taken whole."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from chalicelib.common.refusals import invalid_field
from chalicelib.rummy.actions import DRAW_DISCARD, PASS, Actions, lay_off
from chalicelib.rummy.cards import RANK
from chalicelib.rummy.deal import to_the_left
from chalicelib.rummy.events import RoundEvent
from chalicelib.rummy.rules import ROMME, Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variant import Settlement, Variant
from chalicelib.rummy.variants.canasta.judge import FEWEST_NATURALS, THREE, WILDS, is_frozen
from chalicelib.rummy.variants.canasta.scoring import SideScores, final_score, opening_minimum
from chalicelib.rummy.variants.canasta.state import (
    LATE_PASS,
    SIDES,
    CanastaRound,
    lay_red_threes,
    must_take_pile,
    pile_bar,
    side_melds,
)
from chalicelib.rummy.variants.canasta.turn import CanastaTurn

CANASTA_RULES = ROMME._replace(
    variant="canasta",
    jokers=4,
    hand_size=None,
    opening_points=opening_minimum(0),
    ace_points=20,
    joker_points=50,
    joker_swap=False,
    scoring="bounty",
    target_score=5000,
    side_count=SIDES,
)


class Canasta(Variant):
    title = "Canasta"
    defaults = CANASTA_RULES
    options = ("target_score", "max_rounds")
    family = "canasta"
    turn = CanastaTurn
    refusal_codes = ("cannot_take_pile", "must_take_pile", "cannot_go_out")
    quick_match_options: ClassVar[Mapping[str, object]] = {}
    seat_counts = (2, 4)
    most_cards = len(CANASTA_RULES.deck())
    has_open_pile = True
    plays_off_ties = True

    def cards_dealt(self, rules: Rules, seat_count: int, round_number: int = 1) -> int:
        return 15 if seat_count == SIDES else 11

    def deal(
        self, rules: Rules, seat_count: int, dealer: int, seed: bytes, scores: Sequence[int] = (), round_number: int = 1
    ) -> Round:
        state = super().deal(rules, seat_count, dealer, seed, scores, round_number)
        while is_frozen(state.discard[-1:]):
            state = state._replace(discard=state.discard + state.stock[:1], stock=state.stock[1:])
        return state

    def stack(self, rules: Rules, seat_count: int, scenario: Scenario, seed: bytes) -> Round:
        state = super().stack(rules, seat_count, scenario, seed)
        ranks = [(owner % SIDES, meld.rank) for owner, meld in zip(state.owners, state.melds, strict=True)]
        for index, (side, rank) in enumerate(ranks):
            if rank == THREE or (side, rank) in ranks[:index]:
                raise invalid_field(
                    f"scenario.melds.{index}.cards", "a side has one meld of a rank, and none of threes"
                )
        if not all(self.after_deal(state)[0].hands):
            raise invalid_field("scenario.stock", "too short to replace the red threes, which would empty a hand")
        return state

    def require_reachable(self, rules: Rules, scenario: Scenario) -> None:
        for seat, score in enumerate(scenario.scores):
            if score != scenario.scores[seat % SIDES]:
                raise invalid_field(f"scenario.scores.{seat}", "partners have the same total")

    def prepare(self, rules: Rules, state: Round, round_number: int, scores: Sequence[int] = ()) -> Round:
        seats = range(len(state.hands))
        opened_sides = {seat % SIDES for seat in seats if state.opened[seat] or seat in state.owners}
        own = CanastaRound(
            minimums=tuple(map(opening_minimum, scores[:SIDES] or (0,) * SIDES)),
            red_threes=((),) * len(seats),
            is_exposed=tuple(seat in state.owners for seat in seats),
            earlier_melds=len(state.melds),
        )
        return state._replace(opened=tuple(seat % SIDES in opened_sides for seat in seats), variant_state=own)

    def after_deal(self, state: Round) -> tuple[Round, Sequence[RoundEvent]]:
        events: list[RoundEvent] = []
        for seat in to_the_left(state.dealer, len(state.hands)):
            state, laid = lay_red_threes(state, seat)
            events += laid
        return state, events

    def allowed(self, rules: Rules, state: Round) -> list[str]:
        seat, pile = state.turn, state.discard
        hand, has_opened = state.hands[seat], state.opened[seat]
        if state.has_drawn:
            return ["meld", "lay_off", "discard"] if has_opened else ["meld", "discard"]
        rank = RANK[pile[-1]]
        naturals = sum(RANK[card] == rank for card in hand)
        has_meld = any(meld.rank == rank for meld in side_melds(state.melds, state.owners, seat).values())
        has_use = has_meld or naturals + (not WILDS.isdisjoint(hand)) >= FEWEST_NATURALS
        taking = ["draw_discard"] if has_use and not pile_bar(hand, pile, has_opened=has_opened) else []
        if state.stock:
            return ["draw_stock", *taking]
        return taking if must_take_pile(state, seat, hand, pile) else [*taking, "pass"]

    def opponents(self, view: SeatView) -> list[int]:
        return super().opponents(view)[::SIDES]

    def late_move(self, view: SeatView) -> Actions:
        return (LATE_PASS,) if view.step == "draw" and not view.stock_count else super().late_move(view)

    def passive_move(self, view: SeatView) -> Actions:
        if view.step != "draw" or view.stock_count:
            return super().passive_move(view)
        if not must_take_pile(view, view.seat, view.hand, view.discards):
            return (PASS,)
        top, own = view.discards[-1], side_melds(view.melds, view.owners, view.seat)
        (meld_id,) = (meld_id for meld_id, meld in own.items() if meld.rank == RANK[top])
        return (DRAW_DISCARD, lay_off(meld_id, (top,)))

    def settle(self, rules: Rules, state: Round) -> Settlement:
        sides = tuple(final_score(state, side) for side in range(SIDES))
        gains = tuple(sides[seat % SIDES].total for seat in range(len(state.hands)))
        return Settlement(state.turn if state.ending == "out" else None, gains, SideScores(sides))
