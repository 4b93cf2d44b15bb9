"""Contract Rummy: each round demands its own melds, and a discard can be bought out of turn."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from chalicelib.common.refusals import invalid_field
from chalicelib.rummy.actions import Actions, discard
from chalicelib.rummy.cards import Card, without
from chalicelib.rummy.late import costliest
from chalicelib.rummy.rules import ROMME, Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variant import Settlement, Variant
from chalicelib.rummy.variants.contract import state as contracts
from chalicelib.rummy.variants.contract.state import (
    CONTRACTS,
    MOST_BUYS,
    ContractOptions,
    ContractRound,
    contract_of,
    contract_options,
    contract_round,
)
from chalicelib.rummy.variants.contract.turn import ContractTurn

CONTRACT_RULES = ROMME._replace(
    variant="contract",
    jokers=2,
    hand_size=None,
    opening_points=0,
    ace_points=15,
    joker_points=15,
    taken_discard="free",
    stalemate_turns=300,
    variant_options=ContractOptions(),
)
_MOST_SEATS_FOR_TWO_DECKS = 4


class ContractRummy(Variant):
    title = "Contract Rummy"
    defaults = CONTRACT_RULES
    options = (*ContractOptions._fields, "decks", "jokers", "stalemate_turns")
    family = "contract"
    turn = ContractTurn
    refusal_codes = ("contract_not_met",)
    limits = ("last_contract",)
    quick_match_options: ClassVar[Mapping[str, object]] = {}
    most_cards = max(each.cards_dealt for each in CONTRACTS.values()) + 2 * MOST_BUYS + 1

    def defaults_for(self, seat_count: int) -> Rules:
        return CONTRACT_RULES if seat_count <= _MOST_SEATS_FOR_TWO_DECKS else CONTRACT_RULES._replace(decks=3, jokers=3)

    def cards_dealt(self, rules: Rules, seat_count: int, round_number: int = 1) -> int:
        return contract_of(rules, round_number).cards_dealt

    def require_playable(self, rules: Rules, seat_count: int) -> None:
        options = contract_options(rules)
        if options.first_contract > options.last_contract:
            raise invalid_field("rules.first_contract", f"cannot come after last_contract, {options.last_contract}")
        super().require_playable(rules, seat_count)

    def stack(self, rules: Rules, seat_count: int, scenario: Scenario, seed: bytes) -> Round:
        state = super().stack(rules, seat_count, scenario, seed)
        return state._replace(opened=scenario.opened or tuple(seat in state.owners for seat in range(seat_count)))

    def prepare(self, rules: Rules, state: Round, round_number: int, scores: Sequence[int] = ()) -> Round:
        contract, seats = contract_of(rules, round_number), len(state.hands)
        buys = 0 if contract.takes_whole_hand else contract_options(rules).max_buys
        own = ContractRound(contract.number, (buys,) * seats)
        return state._replace(opened=(False,) * seats, variant_state=own, wishes=((),) * seats)

    def buyers(self, state: Round) -> list[int]:
        return contracts.buyers(state)

    def buys_left(self, state: Round, seat: int) -> int:
        return contract_round(state).buys_left[seat]

    def allowed(self, rules: Rules, state: Round) -> list[str]:
        if not state.has_drawn:
            return ["draw_stock", "draw_discard"]
        if not state.opened[state.turn]:
            return ["meld", "discard"]
        return ["discard"] if contract_round(state).has_just_opened else ["lay_off", "swap_joker", "discard"]

    def by_melds(self, rules: Rules, state: Round, seat: int) -> list[Card]:
        """Puts first the cards that the hand has towards its contract."""
        from chalicelib.rummy.variants.contract.routes import cards_in, prospect_of  # A move does without it.

        hand = tuple(sorted(state.hands[seat]))
        routes = () if state.opened[seat] else prospect_of(contract_round(state).contract, hand).routes
        towards = [card for route in routes[:1] for held in route.held for card in cards_in(held)]
        return [*towards, *without(hand, towards)]

    def late_move(self, view: SeatView) -> Actions:
        """Keeps what the contract needs or, once that is laid, what fits the table."""
        from chalicelib.rummy.variants.contract.routes import prospect_of

        if view.step != "play":
            return self.passive_move(view)
        judge = self.judge(view.rules)
        if view.opened[view.seat]:
            fitting = {card for meld in view.melds for card in judge.accepts(meld)}
            spare = [card for card in view.hand if card not in fitting and not judge.is_wild(card)]
        else:
            spare = list(filter(prospect_of(contract_round(view).contract, view.hand).can_spare, view.hand))
        return (discard(costliest(judge, spare or view.hand)),)

    def settle(self, rules: Rules, state: Round) -> Settlement:
        return Settlement(state.turn if state.ending == "out" else None, tuple(map(rules.hand_points, state.hands)))

    def limit_reached(self, rules: Rules, scores: Sequence[int], rounds_played: int) -> str | None:
        is_last = contract_of(rules, rounds_played).number == contract_options(rules).last_contract
        return "last_contract" if is_last else None
