"""A turn of Contract Rummy: a player's only melds are the contract, and a draw from the stock may sell the discard."""

from itertools import combinations
from typing import Literal, TypeAlias

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.actions import Action
from chalicelib.rummy.cards import JOKER, Cards, without
from chalicelib.rummy.events import Bought
from chalicelib.rummy.melding import MeldingTurn
from chalicelib.rummy.melds import Kind, Meld
from chalicelib.rummy.turn import Turn, not_allowed
from chalicelib.rummy.variants.contract.judge import ContractJudge
from chalicelib.rummy.variants.contract.state import SHORTEST_RUN, ContractRound, are_joined, buyers

TurnFault: TypeAlias = Literal[
    "other_melds",
    "runs_join",
    "cards_left",
    "already_opened",
    "just_opened",
    "contract_first",
    "joker_in_set",
    "run_too_short",
]


class ContractTurn(MeldingTurn):
    ACTIONS = (*Turn.ACTIONS, "meld", "lay_off", "swap_joker")
    JUDGE = ContractJudge
    variant_state: ContractRound

    def do_draw_stock(self, action: Action) -> None:
        self._require_not_drawn()
        top = self._discard_top()
        if (buyer := next((seat for seat in buyers(self.before) if top in self.wishes[seat]), None)) is not None:
            self._sell_to(buyer)
        super().do_draw_stock(action)

    def do_meld(self, action: Action) -> None:
        self._require_drawn()
        if self.has_opened:
            detail = "You have laid your contract, so from now on you can only lay off."
            raise not_allowed(action, detail, reason="already_opened")
        super().do_meld(action)

    def do_lay_off(self, action: Action) -> None:
        self._require_an_earlier_contract(action)
        super().do_lay_off(action)

    def do_swap_joker(self, action: Action) -> None:
        self._require_an_earlier_contract(action)
        super().do_swap_joker(action)

    def do_discard(self, action: Action) -> None:
        super().do_discard(action)
        self.variant_state = self.variant_state._replace(thrown_by=self.seat, has_just_opened=False)

    def _sell_to(self, buyer: int) -> None:
        card, penalty_card = self.discard[-1], self.stock[0]
        self.discard, self.stock = self.discard[:-1], self.stock[1:]
        hands, wishes, buys_left = list(self.before.hands), list(self.wishes), list(self.variant_state.buys_left)
        hands[buyer] += (card, penalty_card)
        wishes[buyer] = without(wishes[buyer], (card,))
        buys_left[buyer] -= 1
        self.before, self.wishes = self.before._replace(hands=tuple(hands)), tuple(wishes)
        self.variant_state = self.variant_state._replace(buys_left=tuple(buys_left))
        self.events.append(Bought(buyer, card, penalty_card, self._discard_top()))

    def _read_meld(self, cards: Cards, kind: Kind | None = None) -> Meld:
        """One card with jokers is read as a run once the contract has its sets."""
        could_be_either = len(cards) >= SHORTEST_RUN and cards.count(JOKER) == len(cards) - 1
        has_its_sets = [meld.kind for meld in self._new_melds()].count("set") >= self.variant_state.contract.sets
        return super()._read_meld(cards, kind or ("run" if could_be_either and has_its_sets else None))

    def _finish_opening(self) -> None:
        contract, melds = self.variant_state.contract, self._new_melds()
        kinds, facts = [meld.kind for meld in melds], {"sets": contract.sets, "runs": contract.runs}
        if (kinds.count("set"), kinds.count("run")) != (contract.sets, contract.runs):
            detail = f"This round's contract is exactly {contract.in_words}, all in one move."
            raise Refusal("contract_not_met", detail, reason="other_melds", **facts)
        if any(are_joined(first, second) for first, second in combinations(melds, 2)):
            detail = "Two runs of one suit may not join end to end."
            raise Refusal("contract_not_met", detail, reason="runs_join", **facts)
        if contract.takes_whole_hand and self.hand:
            detail = "The last contract takes your whole hand, with no discard."
            raise Refusal("contract_not_met", detail, reason="cards_left", **facts)
        super()._finish_opening()
        self.variant_state = self.variant_state._replace(has_just_opened=True)

    def _require_an_earlier_contract(self, action: Action) -> None:
        self._require_drawn()
        if not self.has_opened:
            raise Refusal("not_opened", "First lay your contract.", reason="contract_first")
        if self.variant_state.has_just_opened:
            raise not_allowed(action, "You can lay off and swap from your next turn on.", reason="just_opened")

    def _new_melds(self) -> tuple[Meld, ...]:
        return self.melds[len(self.before.melds) :]
