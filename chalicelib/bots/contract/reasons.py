"""The coach's reasons in Contract Rummy."""

from collections.abc import Iterator

from chalicelib.bots.contract.plans import fitting, helps, prospect
from chalicelib.bots.reasons import Effect, Explainer, Reason
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.cards import JOKER, Card
from chalicelib.rummy.masks import BIT


class ContractExplainer(Explainer):
    def _merits(self, best: Effect, others: list[Effect]) -> Iterator[Reason]:
        view = self._view
        if best.ending == "out":
            yield Reason("goes_out")
        if best.ending == "no_card":
            yield Reason("leaves_discard", view.discard_top)
        if self._lays_contract(best):
            yield Reason("lays_contract")
        for card in best.taken:
            use = "takes_to_meld" if view.opened[view.seat] else "takes_for_contract"
            yield Reason("takes_wild" if card == JOKER else use if helps(view, card) else "takes_to_keep", card)
        if self._laid(best):
            yield Reason("lays_down")
        assert best.thrown is not None
        is_spare = self._is_collecting(best) and not self._sets_back(best.thrown, best)
        yield Reason("spare_card" if is_spare else "least_needed", best.thrown)

    def _fault_of_laying(self, move: Actions, better: Actions) -> Reason:
        played, best = self.effect(move), self.effect(better)
        if self._lays_contract(best) and not self._lays_contract(played):
            return Reason("missed_contract")
        reason = super()._fault_of_laying(move, better)
        return Reason("other_melds") if reason.code == "laid_too_soon" else reason

    def _plain_faults(self, card: Card, played: Effect, better: Card, best: Effect) -> Iterator[Reason]:
        if card == JOKER:
            yield Reason("threw_wild", card)
        if self._is_collecting(played) and self._sets_back(card, played):
            yield Reason("set_contract_back", card)
        if BIT[card] & fitting(self._judge, played.table) and not BIT[better] & fitting(self._judge, best.table):
            yield Reason("fed_table" if self._is_collecting(played) else "threw_lay_off", card)

    def _finer_faults(self, card: Card, played: Effect, better: Card, best: Effect) -> Iterator[Reason]:
        points = self._judge.card_points
        if self._is_collecting(played) and self._is_collecting(best) and self._outs(best) > self._outs(played):
            yield Reason("lost_chances", card, number=self._outs(best) - self._outs(played))
        if points[better] > points[card] + 1:
            yield Reason("kept_points", better, number=points[better])
        yield Reason("kept_less_useful", card, (better,))

    def _lays_contract(self, effect: Effect) -> bool:
        return len(effect.table) > len(self._view.melds)

    def _is_collecting(self, effect: Effect) -> bool:
        return not self._view.opened[self._view.seat] and not self._lays_contract(effect)

    def _sets_back(self, card: Card, effect: Effect) -> bool:
        return prospect(self._view, effect.kept).missing > prospect(self._view, (*effect.kept, card)).missing

    def _outs(self, effect: Effect) -> int:
        """Counts the unseen cards that would bring the contract nearer."""
        ahead = prospect(self._view, effect.kept)
        return round(self._unseen.share(ahead.outs()) * self._unseen.size) if ahead.missing else 0
