"""Contract Rummy on the wire."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, NotRequired

from chalicelib.api.games import shapes as shared
from chalicelib.api.games.variants.base import Wire
from chalicelib.api.http.shapes import Problem, Shape, Values
from chalicelib.rummy.cards import JOKER, names
from chalicelib.rummy.masks import BIT
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.contract.state import contract_round
from chalicelib.rummy.variants.contract.turn import TurnFault


class RoundContract(Shape):
    """The melds that each player must lay, all in one move."""

    number: int
    """From 1 to 7. The seventh takes the whole hand."""
    sets: int
    runs: int


class RoundFields(Shape):
    contract: NotRequired[RoundContract]


class SeatFields(Shape):
    buys_left: NotRequired[int]
    """In a round of Contract Rummy. It is 0 throughout the seventh contract."""


class YouFields(Shape):
    lacking: NotRequired[list[str]]
    """In a round of Contract Rummy: the cards that would each bring your hand nearer to the contract."""


class ProblemFields(Shape):
    reason: Annotated[str, Values(TurnFault)]
    sets: NotRequired[int]
    """In `contract_not_met`, with `runs`: the contract."""
    runs: NotRequired[int]


class ContractWire(Wire):
    shapes: ClassVar[Mapping[type, type]] = {
        shared.Round: RoundFields,
        shared.Seat: SeatFields,
        shared.You: YouFields,
        Problem: ProblemFields,
    }
    merits: ClassVar[Mapping[str, str]] = {
        "lays_contract": "This lays your contract, and lets you lay off from your next turn on.",
        "takes_for_contract": "{card} brings your contract one card nearer.",
        "spare_card": "Your contract does not need {card}.",
    }
    faults: ClassVar[Mapping[str, str]] = {
        "missed_contract": "You could have laid your contract.",
        "set_contract_back": "Without {card}, your contract is one card further off.",
        "threw_lay_off": "{card} fits a meld on the table, so you could have laid it off.",
        "lost_chances": "With {card}, {count} more could have brought your contract nearer.",
    }

    def round(self, rules: Rules, state: Round) -> RoundFields:
        contract = contract_round(state).contract
        return {"contract": {"number": contract.number, "sets": contract.sets, "runs": contract.runs}}

    def seats(self, rules: Rules, state: Round) -> list[SeatFields]:
        return [{"buys_left": left} for left in contract_round(state).buys_left]

    def you(self, rules: Rules, state: Round, seat: int) -> YouFields:
        from chalicelib.rummy.variants.contract.routes import prospect_of  # The other games do without it.

        if state.opened[seat]:
            return {"lacking": []}
        prospect = prospect_of(contract_round(state).contract, tuple(sorted(state.hands[seat])))
        outs = prospect.outs()
        cards = [*(card for card in range(JOKER) if BIT[card] & outs), *[JOKER][: rules.jokers]]
        return {"lacking": names(cards) if prospect.missing else []}
