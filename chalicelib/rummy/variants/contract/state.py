"""The contracts, the options, and what a round of Contract Rummy remembers."""

from typing import Annotated, NamedTuple

from chalicelib.common.records import compared_by_type
from chalicelib.rummy.deal import to_the_left
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.rules import About, Rules
from chalicelib.rummy.state import Round, SeatView

SHORTEST_RUN = 4
MOST_BUYS = 10
_CARDS_FOR_A_PURCHASE = 2
"""The stock must hold the buyer's penalty card and the draw."""


class Contract(NamedTuple):
    number: int
    sets: int
    runs: int
    cards_dealt: int
    takes_whole_hand: bool = False

    @property
    def in_words(self) -> str:
        counts = (("set", self.sets), ("run", self.runs))
        return " and ".join(f"{count} {kind}{'s' * (count > 1)}" for kind, count in counts if count)


CONTRACTS = {
    each.number: each
    for each in (
        Contract(1, sets=2, runs=0, cards_dealt=10),
        Contract(2, sets=1, runs=1, cards_dealt=10),
        Contract(3, sets=0, runs=2, cards_dealt=10),
        Contract(4, sets=3, runs=0, cards_dealt=12),
        Contract(5, sets=2, runs=1, cards_dealt=12),
        Contract(6, sets=1, runs=2, cards_dealt=12),
        Contract(7, sets=0, runs=3, cards_dealt=12, takes_whole_hand=True),
    )
}


class ContractOptions(NamedTuple):
    first_contract: Annotated[int, About("The contract of the first round.", 1, len(CONTRACTS))] = 1
    last_contract: Annotated[int, About("The contract after which the game ends.", 1, len(CONTRACTS))] = len(CONTRACTS)
    max_buys: Annotated[int, About("How often a seat may buy in a round. 0 turns buying off.", 0, MOST_BUYS)] = 3


@compared_by_type
class ContractRound(NamedTuple):
    number: int
    """The contract's."""
    buys_left: tuple[int, ...]
    thrown_by: int | None = None
    """The seat that threw the top discard, unless it was turned up."""
    has_just_opened: bool = False
    """Whether the seat on turn has laid its contract in this turn."""

    @property
    def contract(self) -> Contract:
        return CONTRACTS[self.number]


def contract_options(rules: Rules) -> ContractOptions:
    options: ContractOptions = rules.variant_options
    return options


def contract_of(rules: Rules, round_number: int) -> Contract:
    options = contract_options(rules)
    return CONTRACTS[min(options.first_contract + round_number - 1, options.last_contract)]


def contract_round(state: Round | SeatView) -> ContractRound:
    assert isinstance(state.variant_state, ContractRound)
    return state.variant_state


def are_joined(first: Meld, second: Meld) -> bool:
    """Says whether two melds are runs of one suit that meet end to end."""
    meet = first.rank + len(first.cards) == second.rank or second.rank + len(second.cards) == first.rank
    return meet and first.kind == second.kind == "run" and first.suit == second.suit


def buyers(state: Round) -> list[int]:
    """Lists the seats that could buy the top discard if the seat on turn drew from the stock, the nearest first."""
    own = contract_round(state)
    if state.has_drawn or len(state.stock) < _CARDS_FOR_A_PURCHASE:
        return []
    others = to_the_left(state.turn, len(state.hands), [state.turn])
    return [seat for seat in others if own.buys_left[seat] and seat != own.thrown_by and not state.opened[seat]]
