"""Says why a move is good, or how it falls short of a better one.

A network gives no reasons. So these are plain facts about the moves, tried in the order in which they usually matter.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from chalicelib.bots.counting import unseen
from chalicelib.bots.features import Opponents
from chalicelib.bots.masks import completers, neighbours
from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import DRAW_STOCK, PASS, Actions
from chalicelib.rummy.cards import Card, Cards
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.melds import Kind, Meld
from chalicelib.rummy.moves import played_out
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import judge_of

_OWN_REASONS = ("knock", "drop")
"""These ways to end a turn have reasons named after them."""
_HIGH_CARD = 8
_CLEARLY_RISKIER = 0.03
"""In pairs that the next player can be expected to hold for a discard."""


class Reason(NamedTuple):
    code: str
    card: Card | None = None
    cards: Cards = ()
    seat: int | None = None
    kind: Kind | None = None
    number: int | None = None
    """Of cards or of points, as the code says."""


class Effect(NamedTuple):
    """What a move does, whichever actions it does that with."""

    ending: str
    """`out`, `no_card` for leaving the pile alone, or else the type of its last action."""
    taken: Cards = ()
    thrown: Card | None = None
    kept: Cards = ()
    table: tuple[Meld, ...] = ()
    deadwood: int = 0
    """The points that a knock shows."""


class Explainer:
    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self._view, self._judge = view, judge_of(view.rules, view.wild_card)
        self._unseen = unseen(view, memory)
        self._opponents = Opponents(view, memory, self._unseen)
        self.effect, self._grouped = cache(self._effect), cache(self._judge.tidiest)

    def merit(self, move: Actions, alternatives: Sequence[Actions]) -> Reason:
        return next(self._merits(self.effect(move), list(map(self.effect, alternatives))))

    def fault(self, move: Actions, better: Actions) -> Reason:
        played, best = self.effect(move), self.effect(better)
        return next(self._faults_of_plan(played, best), None) or next(self._faults_of_discard(played, best))

    def _effect(self, move: Actions) -> Effect:
        view, last = self._view, move[-1]
        if last in (DRAW_STOCK, PASS):
            return Effect("no_card", kept=view.hand)
        end = played_out(view, move)
        taken = (view.discards or (view.discard_top or 0,))[-move[0].depth :] if move[0].type == "draw_discard" else ()
        kept, shown = tuple(sorted(end.hands[view.seat])), getattr(end.variant_state, "shown", None)
        deadwood = self._judge.points(shown.deadwood) if shown else 0
        ending = "out" if not kept or (shown and not shown.deadwood) else last.type
        thrown = last.cards[0] if last.type == "discard" else None
        return Effect(ending, taken, thrown, kept, tuple(sorted(end.melds)), deadwood)

    def _merits(self, best: Effect, others: list[Effect]) -> Iterator[Reason]:
        view, judge = self._view, self._judge
        if best.ending == "out":
            yield Reason("goes_out")
        if best.ending in _OWN_REASONS:
            yield Reason(f"good_{best.ending}", number=best.deadwood or None)
        if best.ending == "no_card":
            top = view.taken if view.step == "open" else None if view.step == "draw_stock" else view.discard_top
            is_barred = top is None or (view.wild_card is not None and judge.is_wild(top))
            yield Reason("only_draw") if is_barred else Reason("leaves_discard", top)
        if any(other.ending == "out" for other in others):
            yield Reason("stays_in")
        if any(other.ending == "knock" for other in others):
            yield Reason("waits_to_knock")
        if best.taken:
            card = best.taken[0]
            is_used = best.kept.count(card) <= view.hand.count(card) or card not in self._loose(best)
            yield Reason("takes_wild" if judge.is_wild(card) else "takes_to_meld" if is_used else "takes_to_keep", card)
        if self._laid(best):
            yield Reason("lays_down")
        if any(self._laid(other) for other in others if not other.taken):
            yield Reason("holds_back")
        assert best.thrown is not None
        card, points = best.thrown, judge.card_points[best.thrown]
        if not self._outs_of(card, best) and card in self._loose(best._replace(kept=(*best.kept, card))):
            yield Reason("sheds_points" if points >= _HIGH_CARD else "sheds_loose_card", card)
        yield Reason("least_needed", card)

    def _faults_of_plan(self, played: Effect, best: Effect) -> Iterator[Reason]:
        """Yields what is wrong with the way that the turn begins or ends."""
        if "out" in (played.ending, best.ending):
            is_missed, is_early = played.ending != "out", best.ending != "out"
            yield Reason("missed_going_out" if is_missed else "went_out_too_soon" if is_early else "scored_less")
        for ending in _OWN_REASONS:
            if best.ending == ending:
                code = "weaker" if played.ending == ending else "missed"
                yield Reason(f"{code}_{ending}", number=best.deadwood or None)
            if played.ending == ending:
                yield Reason(f"early_{ending}", number=played.deadwood or None)
        if played.taken != best.taken:
            if not best.taken:
                yield Reason("needless_take", played.taken[0])
            yield Reason("wrong_depth" if played.taken else "missed_discard", best.taken[0])
        if played.ending == "no_card" or best.ending == "no_card":
            yield Reason("needless_take" if best.ending == "no_card" else "missed_discard", self._view.taken)

    def _faults_of_discard(self, played: Effect, best: Effect) -> Iterator[Reason]:
        """Yields what is wrong with the discard, and with the cards laid before it."""
        judge, others, card, better = self._judge, self._opponents, played.thrown, best.thrown
        extra_laid = self._laid(played) - self._laid(best)
        if card is None or better is None or card == better:
            yield _fault_of_laying(extra_laid)
        assert card is not None
        assert better is not None
        if judge.is_wild(card):
            yield Reason("threw_wild", card)
        held = self._grouped((*played.kept, card))
        if card not in held.deadwood and len(self._loose(played)) > len(self._loose(best)):
            yield Reason("broke_meld", card, kind=next(each.meld.kind for each in held.melds if card in each.cards))
        if self._fits(card, played) and not self._fits(better, best):
            yield Reason("fed_table", card)
        if others.pairs_for(card, others.holds) > others.pairs_for(better, others.holds) + _CLEARLY_RISKIER:
            near = neighbours(BIT[card], self._view.rules.past_king)
            taken = tuple(dict.fromkeys(known for known in others.next_known if BIT[known] & near))
            yield Reason("fed_opponent", card, taken, others.next_seat)
        if extra_laid:
            yield _fault_of_laying(extra_laid)
        if (outs := self._outs_of(card, played)) > self._outs_of(better, best):
            yield Reason("broke_pair", card, number=outs)
        if judge.card_points[better] > judge.card_points[card] + 1:
            yield Reason("kept_points", better, number=judge.card_points[better])
        if others.pairs_for(card) > others.pairs_for(better) + _CLEARLY_RISKIER:
            yield Reason("risky_discard", card, (better,), others.next_seat)
        yield Reason("kept_less_useful", card, (better,))

    def _laid(self, effect: Effect) -> int:
        """Counts the cards that the move adds to the table."""
        return max(
            0, sum([len(meld.cards) for meld in effect.table]) - sum([len(meld.cards) for meld in self._view.melds])
        )

    def _loose(self, effect: Effect) -> Cards:
        return tuple([card for card in self._grouped(effect.kept).deadwood if not self._judge.is_wild(card)])

    def _fits(self, card: Card, effect: Effect) -> bool:
        return any(card in self._judge.accepts(meld) for meld in effect.table)

    def _outs_of(self, card: Card, effect: Effect) -> int:
        """Counts the unseen cards that would have made a meld of this discard and a loose card that was kept."""
        loose = self._loose(effect)
        if card in loose:
            return 0
        outs = completers(BIT[card], mask_of(loose), self._view.rules.past_king)
        return round(self._unseen.share(outs) * self._unseen.size)


def _fault_of_laying(extra_laid: int) -> Reason:
    if not extra_laid:
        return Reason("other_melds")
    return Reason("laid_too_soon" if extra_laid > 0 else "held_too_long", number=abs(extra_laid))
