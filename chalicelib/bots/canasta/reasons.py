"""The coach's reasons in Canasta."""

from collections.abc import Iterator

from chalicelib.bots.canasta.plans import Plan
from chalicelib.bots.canasta.rivals import Rivals
from chalicelib.bots.memory import Memory
from chalicelib.bots.reasons import Effect, Explainer, Reason
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.cards import RANK, Card
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.canasta.judge import CANASTA, THREE, WILDS, is_frozen

_CLEARLY_RISKIER = 0.05
"""In the chance of losing the pile."""


class CanastaExplainer(Explainer):
    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        super().__init__(view, memory)
        self._rivals = Rivals(view, memory)

    def _effect(self, move: Actions) -> Effect:
        effect = super()._effect(move)
        return effect._replace(taken=effect.taken[-1:])

    def _merits(self, best: Effect, others: list[Effect]) -> Iterator[Reason]:
        view = self._view
        if best.ending == "out":
            yield Reason("goes_out")
        if any(other.ending == "out" for other in others):
            yield Reason("plays_for_more")
        if best.ending == "no_card":
            yield Reason("leaves_pile" if any(other.taken for other in others) else "only_draw")
        if best.taken:
            yield Reason("takes_pile", best.taken[0], number=len(view.discards))
        if self._would_lose_by_going_out():
            yield Reason("stays_in")
        if _canastas(best) > sum(len(meld.cards) >= CANASTA for meld in view.melds):
            yield Reason("makes_canasta")
        assert best.thrown is not None
        if best.thrown in WILDS and not self._is_frozen(best):
            yield Reason("freezes_pile", best.thrown)
        if best.thrown in WILDS or RANK[best.thrown] == THREE:
            yield Reason("blocks_pile", best.thrown)
        if self._laid(best):
            yield Reason("lays_down")
        yield Reason("keeps_for_pile") if any(map(self._laid, others)) else Reason("least_needed", best.thrown)

    def _faults_of_plan(self, played: Effect, best: Effect) -> Iterator[Reason]:
        if played.ending == "out" != best.ending:
            yield Reason("went_out_too_soon" if self._would_lose_by_going_out() else "out_too_early")
        if played.taken != best.taken and best.ending != "out":
            yield Reason("needless_pile" if played.taken else "missed_pile", number=len(self._view.discards))
        yield from super()._faults_of_plan(played, best)

    def _fault_of_laying(self, move: Actions, better: Actions) -> Reason:
        played, best = self.effect(move), self.effect(better)
        extra = self._laid(played) - self._laid(best)
        if _canastas(played) < _canastas(best):
            return Reason("missed_canasta")
        if _wilds_laid(played) > _wilds_laid(best):
            return Reason("spent_wild")
        if extra:
            return Reason("laid_too_many" if extra > 0 else "held_too_long", number=abs(extra))
        return Reason("other_melds")

    def _plain_faults(self, card: Card, played: Effect, better: Card, best: Effect) -> Iterator[Reason]:
        if card in WILDS:
            yield Reason("threw_wild", card)
        if RANK[card] in self._rivals.melds and self._risk(card, played) == 1 > self._risk(better, best):
            yield Reason("fed_their_meld", card)

    def _finer_faults(self, card: Card, played: Effect, better: Card, best: Effect) -> Iterator[Reason]:
        if self._risk(card, played) > self._risk(better, best) + _CLEARLY_RISKIER:
            if better in WILDS or RANK[better] == THREE:
                yield Reason("missed_freeze" if better in WILDS else "missed_block", better)
            yield Reason("risky_discard", card, (better,), self._rivals.next_seat)
        if RANK[card] != THREE and sum(RANK[other] == RANK[card] for other in played.kept) == 1:
            yield Reason("broke_natural_pair", card)
        yield Reason("kept_less_useful", card, (better,))

    def _would_lose_by_going_out(self) -> bool:
        start = Plan(self._view)
        ways = [plan.going_out() for plan in ([start] if self._view.step == "play" else start.with_pile())]
        return any(way and self._rivals.would_win_after(way) for way in ways)

    def _is_frozen(self, effect: Effect) -> bool:
        """Says whether the pile is frozen just before the discard."""
        return not effect.taken and is_frozen(self._view.discards)

    def _risk(self, card: Card, effect: Effect) -> float:
        return self._rivals.chance_of_losing_the_pile(card, is_frozen=self._is_frozen(effect))


def _canastas(effect: Effect) -> int:
    return sum(len(meld.cards) >= CANASTA for meld in effect.table)


def _wilds_laid(effect: Effect) -> int:
    return sum(card in WILDS for meld in effect.table for card in meld.cards)
