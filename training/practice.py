"""Plays the rounds that the network learns from.

Beside the move that the learner chooses, it now and then plays a rival move for one turn. So it also learns what the
moves that it avoids are worth, which the coach must know.
"""

import random
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean

from benchmarks.arena.contest import share_of_win
from benchmarks.arena.table import Player, after_offering, dealt, seed_of
from chalicelib.bots.memory import Memory, first_memory
from chalicelib.bots.network import Features
from chalicelib.bots.players import family_of
from chalicelib.bots.rank import Candidate, Deliberation, Weights
from chalicelib.bots.stakes import USUAL_RESULT, Race, forecast_of, race_features, standing_of
from chalicelib.rummy.actions import DRAW_STOCK, PASS, Actions, discard
from chalicelib.rummy.moves import is_legal
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variants.registry import variant_of
from training.league import PAST_SELF, STYLES, League, practice_table

_MOST_ROUNDS_IN_A_MATCH = 20
_LONGEST_RACE = 500
_RIVALS_FROM_THE_RANKING = 0.2
_RIVALS_AT_RANDOM = 0.1
"""The shares of turns that get a rival move of each kind."""
_NO_MARGIN = forecast_of(0)[2:]


class Notes:
    """The learner's positions, and the ends of its rounds, as numbered rows."""

    def __init__(self) -> None:
        self.features: list[Features] = []
        """An end has none."""
        self.known: list[Sequence[float]] = []
        """The part of the round's result that was already certain, in the form of a forecast."""
        self.following: dict[int, int] = {}
        self.races: list[tuple[Race, float]] = []
        """The score before a round, and whether the match was then won."""

    def add(self, features: Features, known: Sequence[float]) -> int:
        self.features.append(features)
        self.known.append(known)
        return len(self.known) - 1


def practise(league: League, weights: Weights, past: Weights, noise: float, rounds: int, label: str) -> Notes:
    """Plays whole matches for two sides, and single rounds at other tables, until it has played that many rounds."""
    notes, rng = Notes(), random.Random(seed_of(label))
    while rounds > 0:
        rules, seats = practice_table(league, rng)
        names = rng.choices(list(league.opponents), list(league.opponents.values()), k=seats - 1)
        others = [partial(_best_move, past) if name == PAST_SELF else STYLES[name](rng) for name in names]
        for _ in range(league.crowd_rounds if seats > 2 else 1):
            rounds -= _Table(rules, others, weights, noise, notes, rng).play()
    return notes


def _best_move(weights: Weights, view: SeatView, memory: Memory | None, _: random.Random) -> Actions:
    return family_of(view.rules).hard(view, memory, weights).rank()[0].move


def _ends_turn(candidate: Candidate) -> bool:
    return candidate.move[-1] not in (DRAW_STOCK, PASS)


class _Table:
    """The learner has seat 0."""

    def __init__(
        self, rules: Rules, others: Sequence[Player], weights: Weights, noise: float, notes: Notes, rng: random.Random
    ) -> None:
        self.rules, self.others, self.weights, self.noise, self.notes, self.rng = (
            rules,
            others,
            weights,
            noise,
            notes,
            rng,
        )
        self.variant, self.family, self.seats = variant_of(rules), family_of(rules), len(others) + 1
        self.scores, self.sides = (0,) * self.seats, rules.side_count or self.seats

    def play(self) -> int:
        """Returns the number of rounds that it played."""
        rules, variant, races = self.rules, self.variant, []
        is_match = self.sides == 2 and rules.max_rounds is None
        for number in range(1, _MOST_ROUNDS_IN_A_MATCH + 1):
            state = dealt(rules, self.seats, self.rng.randrange(self.seats), self.rng.randbytes(32), self.scores)
            view = variant.view_on_turn(rules, state._replace(turn=0), self.scores)
            own, rival, target = standing_of(view, unit=self.family.hard.unit)
            gains = variant.settle(rules, self._play_round(state)).gains
            if not is_match or target is None or target > _LONGEST_RACE:
                break
            races.append(race_features(target - own, target - rival))
            self.scores = tuple(map(sum, zip(self.scores, gains, strict=True)))
            if variant.limit_reached(rules, self.scores, number):
                self.notes.races += [(race, share_of_win(rules, self.scores, 0)) for race in races]
                break
        return number

    def _play_round(self, state: Round) -> Round:
        notes, rows = self.notes, []
        state, memory = self._until_own_move(state, first_memory(self.seats, state.discard_top))
        while not state.ending:
            thinking = self._deliberation(state, memory)
            ranked = thinking.rank()
            chosen = self._explore(ranked)
            if chosen.features:
                rows.append(self._note(thinking, chosen))
                for rival in self._rivals(thinking, ranked, chosen):
                    row = self._note(thinking, rival)
                    notes.following[row] = self._follow(state, memory, rival.move)
            state, memory = self._until_own_move(*self._after(state, memory, chosen.move))
        notes.following.update(pairwise([*rows, self._note_end(state)]))
        return state

    def _explore(self, ranked: list[Candidate]) -> Candidate:
        """Chooses with a little noise. Half of the time it spurns a sure result, or a drop would teach it nothing."""
        if self.rng.random() < 0.5:
            ranked = [each for each in ranked if each.features] or ranked
        return max(ranked, key=lambda each: each.worth + self.rng.gauss(0, self.noise))

    def _rivals(self, thinking: Deliberation, ranked: list[Candidate], chosen: Candidate) -> list[Candidate]:
        """Picks other ways to end the turn. The best that ends it by another action, such as a knock, is always one."""
        if not _ends_turn(chosen):
            return []
        others = [each for each in ranked if each.features and _ends_turn(each) and each is not chosen]
        alike = [each for each in others if each.move[-1].type == chosen.move[-1].type]
        rivals = [each for each in others if each.move[-1].type != chosen.move[-1].type][:1]
        luck = self.rng.random()
        if luck < _RIVALS_AT_RANDOM:
            move = (*chosen.move[:-1], discard(self.rng.choice(thinking.view.hand)))
            rivals += [thinking.describe(move)] if is_legal(thinking.view, move) else []
        elif luck < _RIVALS_AT_RANDOM + _RIVALS_FROM_THE_RANKING and alike:
            rivals += self.rng.choices(alike, [1 / place for place in range(1, len(alike) + 1)])
        return [rival for rival in rivals if rival.features]

    def _follow(self, state: Round, memory: Memory, move: Actions) -> int:
        """Plays this move and the learner's next turn, and returns the row of where that leads."""
        while True:
            state, memory = self._until_own_move(*self._after(state, memory, move))
            if state.ending:
                return self._note_end(state)
            thinking = self._deliberation(state, memory)
            best = thinking.rank()[0]
            if best.features and _ends_turn(best):
                return self._note(thinking, best)
            move = best.move

    def _until_own_move(self, state: Round, memory: Memory) -> tuple[Round, Memory]:
        while state.turn and not state.ending:
            view = self.variant.view_on_turn(self.rules, state, self.scores)
            move = self.others[state.turn - 1](view, memory, self.rng)
            state, memory = self._after(state, memory, move)
        return state, memory

    def _after(self, state: Round, memory: Memory, move: Actions) -> tuple[Round, Memory]:
        players: list[Player] = [partial(_best_move, self.weights), *self.others]
        return after_offering(self.rules, state, memory, move, players, self.scores, self.rng)

    def _deliberation(self, state: Round, memory: Memory) -> Deliberation:
        return self.family.hard(self.variant.view_on_turn(self.rules, state, self.scores), memory, self.weights)

    def _note(self, thinking: Deliberation, candidate: Candidate) -> int:
        assert candidate.features
        own, *others = thinking.points_on_table[: self.sides]
        return self.notes.add(candidate.features, _in_play(own + candidate.scored, fmean(others)))

    def _note_end(self, end: Round) -> int:
        settled, unit = self.variant.settle(self.rules, end), self.family.hard.unit
        own, others = settled.gains[0] / unit, fmean(settled.gains[1 : self.sides]) / unit
        if self.family.hard.scores_in_play:
            return self.notes.add({}, _in_play(own, others))
        if self.rules.scoring == "bounty":
            return self.notes.add({}, forecast_of(own - others))
        # The others pay whoever wins. So this seat's win costs them only one more loser's points, shared among them.
        is_own_doing = settled.winner == 0 or self.seats == 2
        return self.notes.add({}, forecast_of(is_own_doing * others / (self.seats - 1) - own))


def _in_play(own: float, others: float) -> list[float]:
    return [own / USUAL_RESULT, others / USUAL_RESULT, *_NO_MARGIN]
