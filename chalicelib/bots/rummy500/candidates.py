"""What `hard` weighs in Rummy 500: ways to draw, to lay part of its hand and to discard."""

from collections.abc import Iterator
from functools import cached_property

from chalicelib.bots.counting import is_last_turn
from chalicelib.bots.masks import wanted_by
from chalicelib.bots.planner import Plan
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.bots.rummy500.discards import best_discards
from chalicelib.bots.rummy500.features import Outlook
from chalicelib.bots.rummy500.normal import normal_move
from chalicelib.bots.rummy500.plays import Play, Plays
from chalicelib.bots.stakes import Stakes, stakes_at, standing_of
from chalicelib.rummy.actions import DRAW_STOCK, PASS, Actions
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.moves import played_out
from chalicelib.rummy.solver.pieces import Piece
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variants.rummy500.points import LaidBy

_MOST_CARDS_IN_REACH = 45
"""In the hand and the pile together. The network has seen too little of more."""
_PLAYS_VARIED = 2
_PLAYS_WITH_EVERY_DISCARD = 2
_MOST_PIECES_HELD_BACK = 5
_MOST_DISCARDS = 10
# In points: how far a lead may swing in the rest of a round of two, and by what the hidden hands turn out to count.
_SWING_OF_THE_REST = 32
_SWING_OF_HIDDEN_HANDS = 7


class Rummy500Deliberation(Deliberation):
    scores_in_play = True

    @cached_property
    def stakes(self) -> Stakes:
        swing = _SWING_OF_THE_REST * (2 / len(self.view.card_counts)) ** 0.5
        return stakes_at(standing_of(self.view, self.points_on_table), self.weights.race, swing)

    @property
    def points_on_table(self) -> tuple[int, ...]:
        return self._points_in(self.view)

    @cached_property
    def _plays(self) -> Plays:
        return Plays(self.view)

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(self.view, self.memory)

    def candidates(self) -> list[Candidate]:
        """Tries each draw with all laid, the best draws with less laid, and the best of all with other discards."""
        view = self.view
        if is_last_turn(view) or len(view.hand) + len(view.discards) > _MOST_CARDS_IN_REACH:
            return [self.describe(normal_move(view))]
        fullest = [self._plays.lay_most()] if view.step == "play" else filter(self._is_allowed, self._plays.digs())
        tried = self._best_first(list(fullest))
        if ways_out := [each for each, play, _ in tried if play.plan.goes_out and not self._loses_the_match(play)]:
            return ways_out
        varied = [less for _, play, _ in tried[:_PLAYS_VARIED] for less in self._holding_back(play)]
        tried = sorted(tried + self._best_first(varied), key=lambda each: -each[0].worth)
        found = [candidate for candidate, _, _ in tried]
        for _, play, other_discards in tried[:_PLAYS_WITH_EVERY_DISCARD]:
            found += [self._discarding(play, card) for card in other_discards]
        found += [] if view.step == "play" else [self._leaving_the_pile()]
        losing = [each for each, play, _ in tried if play.plan.goes_out]
        return [each for each in found if each not in losing] or found

    def describe(self, move: Actions) -> Candidate:
        view = self.view
        if move[-1] in (DRAW_STOCK, PASS):
            return self._leaving_the_pile()
        end = played_out(view, move)
        scored, hand = self._points_in(end)[view.seat] - self.points_on_table[view.seat], end.hands[view.seat]
        if end.ending:
            return self._ending(move, scored - view.rules.hand_points(hand))
        return self._playing_on(move, hand, end.discard, end.melds, scored)

    def _best_first(self, plays: list[Play]) -> list[tuple[Candidate, Play, list[Card]]]:
        """Pairs each play with its likeliest discard and the discards not yet tried, the best play first."""
        tried = []
        for play in plays:
            cards = best_discards(self.view, play, self._outlook.supply)[:_MOST_DISCARDS]
            tried.append((self._discarding(play, cards[0] if cards else None), play, cards[1:]))
        return sorted(tried, key=lambda each: -each[0].worth)

    def _is_allowed(self, play: Play) -> bool:
        """The top card may be taken with nothing laid, but not so often that the round stands still."""
        view = self.view
        if not play.taken:
            return True
        if len(play.taken) > 1:
            return play.plays_deepest
        return play.plan.lays_cards or (view.stock_count > 0 and view.idle_turns < 2 * len(view.card_counts))

    def _holding_back(self, fullest: Play) -> Iterator[Play]:
        """Cards that stay in the hand offer the others no lay-off, and may yet reach into the pile."""
        pieces = fullest.plan.pieces
        if fullest.plan.swaps or fullest.has_more or not pieces:
            return
        needed = [piece for piece in pieces if len(fullest.taken) > 1 and fullest.taken[0] in piece.cards][:1]
        choices = [pieces[:at] + pieces[at + 1 :] for at in range(min(len(pieces), _MOST_PIECES_HELD_BACK))]
        plays = [self._with_only(fullest, chosen) for chosen in dict.fromkeys([*choices, tuple(needed)])]
        if any(JOKER in piece.cards for piece in pieces):
            plays.append(self._plays.sparing_jokers(fullest.taken))
        yield from (play for play in plays if play.plan.left != fullest.plan.left and self._is_allowed(play))

    def _with_only(self, fullest: Play, pieces: tuple[Piece, ...]) -> Play:
        left = without(self.view.hand + fullest.taken, [card for piece in pieces for card in piece.cards])
        return self._plays.following(fullest.taken, fullest.plan._replace(left=tuple(sorted(left)), pieces=pieces))

    def _discarding(self, play: Play, card: Card | None) -> Candidate:
        view = self.view
        if card is None or play.plan.goes_out:
            return self._ending(play.move(card), play.points)
        pile = (*view.discards[: len(view.discards) - len(play.taken)], card)
        return self._playing_on(play.move(card), without(play.plan.left, (card,)), pile, play.table, play.points)

    def _playing_on(self, move: Actions, hand: Cards, pile: Cards, table: tuple[Meld, ...], scored: int) -> Candidate:
        rules = self.view.rules
        # A move that is too long for one request stops before its discard, and may leave no pile.
        features = self._outlook.features(hand, pile, wanted_by(rules, table), is_drawing=not pile)
        candidate = self.weigh(move, features, scored)
        if self.view.stock_count:
            return candidate
        # With no stock, the next player can end the round whenever that suits them.
        return candidate._replace(
            worth=min(candidate.worth, self._ending(move, scored - rules.hand_points(hand)).worth)
        )

    def _leaving_the_pile(self) -> Candidate:
        view = self.view
        if not view.stock_count:
            return self._ending((PASS,), -view.rules.hand_points(view.hand))
        # It can lay after the draw what it could lay now, so those points need no forecast.
        play = self._plays.lay_most()
        if not play.plan.left:
            play = self._plays.following((), Plan(view.hand))
        wanted = wanted_by(view.rules, play.table)
        features = self._outlook.features(play.plan.left, view.discards, wanted, is_drawing=True)
        return self.weigh((DRAW_STOCK,), features, play.points)

    def _ending(self, move: Actions, gain: int) -> Candidate:
        return Candidate(move, self.stakes.of_result(gain, -self._caught_with(), _SWING_OF_HIDDEN_HANDS))

    def _loses_the_match(self, going_out: Play) -> bool:
        """Says whether the strongest opponent would probably end the round at the target, and ahead."""
        own, rival, target = self.stakes.standing
        rival_after = rival - self._caught_with()
        return target is not None and rival_after > max(target, own + going_out.points)

    def _caught_with(self) -> float:
        others = self._outlook.opponents
        return sum(map(others.points_held, others.seats)) / len(others.seats)

    def _points_in(self, state: SeatView | Round) -> tuple[int, ...]:
        assert isinstance(state.variant_state, LaidBy)
        return state.variant_state.points(self.view.rules, state.melds, len(self.view.card_counts))
