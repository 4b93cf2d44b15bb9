"""Says why a move is good, or how it falls short of a better one.

A network gives no reasons. So these are plain facts about the moves, tried in the order in which they usually matter.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from chalicelib.bots.counting import unseen
from chalicelib.bots.features import Opponents
from chalicelib.bots.masks import completers, neighbours, wanted_by
from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import DRAW_STOCK, PASS, Actions
from chalicelib.rummy.cards import JOKER, Card, Cards
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.melds import Kind, Meld
from chalicelib.rummy.moves import played_out
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import judge_of

_OWN_REASONS = ("knock", "drop")
"""These ways to end a turn have reasons named after them."""
_HIGH_CARD = 8
_ONE_MELD = 4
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

    def fault(self, move: Actions, better: Actions, *, blames_discard: bool) -> Reason:
        """`blames_discard` says that the discard lost more than the choice of what to lay down."""
        played, best = self.effect(move), self.effect(better)
        if of_plan := next(self._faults_of_plan(played, best), None):
            return of_plan
        of_laying = self._fault_of_laying(move, better)
        if played.thrown is None or best.thrown is None or played.thrown == best.thrown:
            return of_laying
        plain = next(self._plain_faults(played.thrown, played, best.thrown, best), None)
        if not blames_discard:
            return plain or of_laying
        return plain or next(self._finer_faults(played.thrown, played, best.thrown, best))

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

    def _fault_of_laying(self, move: Actions, better: Actions) -> Reason:
        swapped, to_swap = ([each.cards[0] for each in side if each.type == "swap_joker"] for side in (move, better))
        if to_swap and not swapped:
            return Reason("missed_swap", to_swap[0])
        played, best = self.effect(move), self.effect(better)
        extra = self._laid(played) - self._laid(best)
        if 0 <= extra <= _ONE_MELD and played.kept.count(JOKER) < best.kept.count(JOKER):
            return Reason("spent_joker")
        if extra:
            return Reason("laid_too_soon" if extra > 0 else "held_too_long", number=abs(extra))
        return Reason("other_melds")

    def _plain_faults(self, card: Card, played: Effect, better: Card, best: Effect) -> Iterator[Reason]:
        """Yields what is wrong with discarding `card` rather than `better`, whatever else was laid down."""
        rules = self._view.rules
        if self._judge.is_wild(card):
            yield Reason("threw_wild", card)
        held = self._grouped((*played.kept, card))
        if card not in held.deadwood and len(self._loose(played)) > len(self._loose(best)):
            yield Reason("broke_meld", card, kind=next(each.meld.kind for each in held.melds if card in each.cards))
        offered, otherwise = wanted_by(rules, played.table), wanted_by(rules, best.table)
        if rules.joker_swap and BIT[card] & offered.replacing and not BIT[better] & otherwise.replacing:
            yield Reason("fed_joker", card)
        if BIT[card] & offered.fitting and not BIT[better] & otherwise.fitting:
            yield Reason("fed_table", card)

    def _finer_faults(self, card: Card, played: Effect, better: Card, best: Effect) -> Iterator[Reason]:
        judge, others = self._judge, self._opponents
        pile = self._view.discards[: -len(played.taken) or None]
        in_pile, piled = self._partners(card, pile), mask_of(pile)
        melding = completers(piled, piled, self._view.rules.past_king)
        if BIT[card] & melding and not BIT[better] & melding:
            yield Reason("fed_pile", card, in_pile)
        if others.pairs_for(card, others.holds) > others.pairs_for(better, others.holds) + _CLEARLY_RISKIER:
            yield Reason("fed_opponent", card, self._partners(card, others.next_known), others.next_seat)
        if (outs := self._outs_of(card, played)) > self._outs_of(better, best):
            yield Reason("broke_pair", card, number=outs)
        if judge.card_points[better] > judge.card_points[card] + 1:
            yield Reason("kept_points", better, number=judge.card_points[better])
        if others.pairs_for(card) > others.pairs_for(better) + _CLEARLY_RISKIER:
            yield Reason("risky_discard", card, (better,), others.next_seat)
        if len(in_pile) > len(self._partners(better, pile)):
            yield Reason("fed_pile", card, in_pile)
        yield Reason("kept_less_useful", card, (better,))

    def _partners(self, card: Card, among: Iterable[Card]) -> Cards:
        near = neighbours(BIT[card], self._view.rules.past_king)
        return tuple(dict.fromkeys(other for other in among if BIT[other] & near))

    def _laid(self, effect: Effect) -> int:
        """Counts the cards that the move adds to the table."""
        return max(
            0, sum([len(meld.cards) for meld in effect.table]) - sum([len(meld.cards) for meld in self._view.melds])
        )

    def _loose(self, effect: Effect) -> Cards:
        return tuple([card for card in self._grouped(effect.kept).deadwood if not self._judge.is_wild(card)])

    def _outs_of(self, card: Card, effect: Effect) -> int:
        """Counts the unseen cards that would have made a meld of this discard and a loose card that was kept."""
        loose = self._loose(effect)
        if card in loose:
            return 0
        outs = completers(BIT[card], mask_of(loose), self._view.rules.past_king)
        return round(self._unseen.share(outs) * self._unseen.size)
