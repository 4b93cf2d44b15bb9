"""What `hard` weighs in Canasta: the pile, how much to lay, the discard, and whether to go out."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from chalicelib.bots.canasta.features import Outlook
from chalicelib.bots.canasta.plans import Plan, can_play_on
from chalicelib.bots.canasta.scripted import best_discards, finished, may_leave_the_pile
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.bots.stakes import Stakes, stakes_at, standing_of
from chalicelib.rummy.actions import DRAW_STOCK, PASS, Actions
from chalicelib.rummy.cards import Card
from chalicelib.rummy.moves import played_out
from chalicelib.rummy.variants.canasta.judge import CARD_POINTS
from chalicelib.rummy.variants.canasta.scoring import final_score, on_the_table
from chalicelib.rummy.variants.canasta.state import SIDES

_MOST_OPENINGS = 2
_PLANS_WITH_EVERY_DISCARD = 2
_MOST_DISCARDS = 7
# In units: how far a lead may swing in the rest of a round, and by what the hidden hands turn out to count.
_SWING_OF_THE_REST = 30
_SWING_OF_HIDDEN_HANDS = 3


class CanastaDeliberation(Deliberation):
    scores_in_play = True
    unit = 20

    @cached_property
    def stakes(self) -> Stakes:
        return stakes_at(standing_of(self.view, self.points_on_table, self.unit), self.weights.race, _SWING_OF_THE_REST)

    @cached_property
    def points_on_table(self) -> list[float]:
        sides = [on_the_table(self.view, side).total / self.unit for side in range(SIDES)]
        return sides * (len(self.view.card_counts) // SIDES)

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(self.view, self.memory)

    def candidates(self) -> list[Candidate]:
        """Tries each plan with its likeliest discard, and the best plans with others."""
        view, rivals, start = self.view, self._outlook.rivals, Plan(self.view)
        starts = [start] if view.step == "play" else list(islice(start.with_pile(), _MOST_OPENINGS))
        plans = {(plan.hand, *plan.wilds_laid): plan for each in filter(can_play_on, starts) for plan in _plans(each)}
        choices = [(plan, best_discards(plan, rivals)) for plan in plans.values()]
        tried = [(self._discarding(plan, cards[0]), plan, cards) for plan, cards in choices]
        tried.sort(key=lambda each: -each[0].worth)
        found = [candidate for candidate, _, _ in tried]
        for _, plan, cards in tried[:_PLANS_WITH_EVERY_DISCARD]:
            others = dict.fromkeys((*cards[1:_MOST_DISCARDS], *plan.wilds[:1]))
            found += [self._discarding(plan, card) for card in others if card != cards[0]]
        if view.step == "draw" and may_leave_the_pile(view):
            found.append(self._leaving_the_pile(start))
        ways_out = [out for each in starts if (out := each.going_out())]
        return found + [self.describe(finished(out)) for out in ways_out if not (found and rivals.would_win_after(out))]

    def describe(self, move: Actions) -> Candidate:
        view = self.view
        if move[-1] in (DRAW_STOCK, PASS):
            return self._leaving_the_pile(Plan(view))
        end = played_out(view, move)
        if end.ending:
            return self._ending(move, final_score(end._replace(hands=()), view.seat % SIDES).total)
        (card,), hand = move[-1].cards, end.hands[view.seat]
        after = view._replace(hand=(*hand, card), melds=end.melds, owners=end.owners, opened=end.opened)
        plan = Plan(after._replace(discards=end.discard[:-1], variant_state=end.variant_state))
        return self._discarding(plan, card)._replace(move=move)

    def _discarding(self, plan: Plan, card: Card) -> Candidate:
        move, on_table = plan.move(card), plan.score.total
        scored = on_table / self.unit - self.points_on_table[self.view.seat]
        return self.weigh(move, self._outlook.features(plan, card), scored)

    def _leaving_the_pile(self, plan: Plan) -> Candidate:
        if self.view.stock_count:
            return self.weigh((DRAW_STOCK,), self._outlook.features(plan, None))
        return self._ending((PASS,), plan.score.total - sum([CARD_POINTS[card] for card in plan.hand]))

    def _ending(self, move: Actions, points: int) -> Candidate:
        """`points` is what the side scores, before the partner's hand is taken off."""
        seat, rivals = self.view.seat, self._outlook.rivals
        won = (points - rivals.points_held(seat)) / self.unit - self.points_on_table[seat]
        lost = -rivals.points_held(rivals.next_seat) / self.unit
        return Candidate(move, self.stakes.of_result(won, lost, _SWING_OF_HIDDEN_HANDS))


def _plans(start: Plan) -> Iterator[Plan]:
    """Yields ways to go on, from laying nothing more to laying nearly all."""
    yield start
    for plan in islice(filter(can_play_on, start.openings()), _MOST_OPENINGS) if start.shortfall else (start,):
        laid_off = plan.laying_off()
        melded = laid_off.melding()
        yield from (plan, plan.completing(most_wilds=0), plan.completing(), plan.laying_off(keep=2).completing(1))
        yield from (laid_off, laid_off.completing(), melded, melded.completing(1), melded.completing())
        yield melded.completing().melding(fewest=2)
