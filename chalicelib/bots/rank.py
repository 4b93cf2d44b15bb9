"""How `hard` chooses in every game. The same ranking serves hints, the coach and training."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple

from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features, Network
from chalicelib.bots.stakes import Race, Stakes, stakes_at, standing_of
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import SeatView

WEIGHTS = Path(__file__).with_name("weights")


class Weights(NamedTuple):
    """All that `make train` learns for a game."""

    network: Network
    race: Race


class Candidate(NamedTuple):
    move: Actions
    worth: float
    """In points, as `Stakes` counts them. Only its difference from another candidate's has a meaning."""
    features: Features | None = None
    """The position that the move leaves, unless its worth needed no forecast."""
    scored: float = 0
    """The points that the move itself scores, in a game that scores in play."""


class Deliberation(ABC):
    """One seat's thinking about one move. A game supplies the candidate moves and their features."""

    scores_in_play: ClassVar[bool] = False
    unit: ClassVar[int] = 1
    """How many of the game's points count as one in worths and forecasts, which keeps all games on one scale."""

    def __init__(self, view: SeatView, memory: Memory | None, weights: Weights | None = None) -> None:
        self.view, self.memory = view, memory
        self.weights = weights or shipped_weights(self.weights_name(view.rules))

    @abstractmethod
    def candidates(self) -> list[Candidate]:
        """Weighs the moves that are worth a look, of which there is at least one.

        A move either ends the turn or draws from the stock.
        """

    @abstractmethod
    def describe(self, move: Actions) -> Candidate:
        """Weighs any legal move of that form, however poor."""

    @classmethod
    def weights_name(cls, rules: Rules) -> str:
        return rules.variant

    @cached_property
    def stakes(self) -> Stakes:
        return stakes_at(standing_of(self.view, unit=self.unit), self.weights.race)

    @property
    def points_on_table(self) -> Sequence[float]:
        """By seat, what has been scored in play so far, in units."""
        return (0,) * len(self.view.card_counts)

    def rank(self) -> list[Candidate]:
        """Returns the candidates, the best first."""
        return sorted(self.candidates(), key=lambda candidate: -candidate.worth)

    def weigh(self, move: Actions, features: Features, scored: float = 0) -> Candidate:
        worth = self.stakes.of_forecast(self.weights.network.forecast(features), scored)
        return Candidate(move, worth, features, scored)


@cache
def shipped_weights(name: str) -> Weights:
    """Reads a game's weights at its first use, so that other requests do not pay for them."""
    stored = json.loads((WEIGHTS / f"{name}.json").read_bytes())
    return Weights(Network(stored["inputs"], stored["layers"]), Race(**stored["race"]))
