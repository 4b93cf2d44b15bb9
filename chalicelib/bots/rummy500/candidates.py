"""What `hard` weighs in Rummy 500: ways to draw, to lay part of its hand and to discard."""

from collections.abc import Iterator

from chalicelib.bots.counting import is_last_turn
from chalicelib.bots.masks import wanted_by
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Forecast, read_network
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.bots.rummy500.discards import best_discards
from chalicelib.bots.rummy500.features import Outlook
from chalicelib.bots.rummy500.normal import normal_move
from chalicelib.bots.rummy500.plays import Play, Plays, without_the_pile
from chalicelib.bots.rummy500.standing import Standing
from chalicelib.rummy.cards import JOKER, Card, without
from chalicelib.rummy.solver.pieces import Piece
from chalicelib.rummy.state import SeatView

_MOST_CARDS_IN_REACH = 45
"""In the hand and the pile together. The network has seen too little of more."""
_PLAYS_VARIED = 2
_PLAYS_WITH_EVERY_DISCARD = 2
_MOST_PIECES_HELD_BACK = 5
_MOST_DISCARDS = 10


class Rummy500Deliberation(Deliberation):
    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        super().__init__(view, memory)
        self._plays, self._outlook, self._standing = Plays(view), Outlook(view, memory), Standing(view)

    def worth(self, forecast: Forecast, scored: float) -> float:
        others = dict.fromkeys(self._outlook.points_held, forecast.lost)
        return self._standing.prospects(scored + forecast.won, others, ends_round=False)

    def candidates(self) -> list[Candidate]:
        """Tries each draw with all laid, the best draws with less laid, and the best of all with other discards."""
        view = self.view
        if is_last_turn(view) or len(view.hand) + len(view.discards) > _MOST_CARDS_IN_REACH:
            return [Candidate(normal_move(view), 0)]
        fullest = [self._plays.lay_most()] if view.step == "play" else filter(self._is_allowed, self._plays.digs())
        tried = self._best_first(list(fullest))
        varied = [less for _, play, _ in tried[:_PLAYS_VARIED] for less in self._holding_back(play)]
        tried = sorted(tried + self._best_first(varied), key=lambda each: -each[0].worth)
        found = [candidate for candidate, _, _ in tried]
        for _, play, other_discards in tried[:_PLAYS_WITH_EVERY_DISCARD]:
            found += [self._ending_with(play, card) for card in other_discards]
        return found if view.step == "play" else [*found, self._leaving_the_pile()]

    def _best_first(self, plays: list[Play]) -> list[tuple[Candidate, Play, list[Card]]]:
        """Pairs each play with its likeliest discard and the discards not yet tried, the best play first."""
        tried = []
        for play in plays:
            cards = best_discards(self.view, play, self._outlook.supply)[:_MOST_DISCARDS]
            tried.append((self._ending_with(play, cards[0] if cards else None), play, cards[1:]))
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

    def _ending_with(self, play: Play, card: Card | None) -> Candidate:
        view = self.view
        if card is None or play.plan.goes_out:
            return Candidate(play.move(card), self._worth_of_ending(play.points))
        pile = (*view.discards[: len(view.discards) - len(play.taken)], card)
        features = self._outlook.features(without(play.plan.left, (card,)), pile, wanted_by(view.rules, play.table))
        return self.weigh(play.move(card), features, read_network("rummy500"), play.points)

    def _leaving_the_pile(self) -> Candidate:
        view = self.view
        if not view.stock_count:
            return Candidate(without_the_pile(view), self._worth_of_ending(-view.rules.hand_points(view.hand)))
        features = self._outlook.features(view.hand, view.discards, self._plays.wanted, is_drawing=True)
        return self.weigh(without_the_pile(view), features, read_network("rummy500"))

    def _worth_of_ending(self, gain: int) -> float:
        caught = {seat: -points for seat, points in self._outlook.points_held.items()}
        return self._standing.prospects(gain, caught, ends_round=True)
