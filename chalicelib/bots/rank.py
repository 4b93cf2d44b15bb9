"""How `hard` chooses in every game: a game lists its candidate moves, and each is weighed by a forecast."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Features, Forecast, Network
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.state import SeatView


class Candidate(NamedTuple):
    move: Actions
    worth: float
    features: Features | None = None
    forecast: Forecast | None = None


class Deliberation(ABC):
    """One seat's thinking about one move."""

    def __init__(self, view: SeatView, memory: Memory | None) -> None:
        self.view, self.memory = view, memory

    @abstractmethod
    def candidates(self) -> list[Candidate]:
        """Lists the moves that are worth weighing. There is at least one."""

    @abstractmethod
    def worth(self, forecast: Forecast, scored: float) -> float:
        """Returns what a forecast is worth, after a move that has `scored` some points itself."""

    def rank(self) -> list[Candidate]:
        """Returns the candidates, the best first."""
        return sorted(self.candidates(), key=lambda candidate: -candidate.worth)

    def weigh(
        self, move: Actions, features: Features, network: Network, scored: float = 0, cost: float = 0
    ) -> Candidate:
        forecast = network.forecast(features)
        return Candidate(move, self.worth(forecast, scored) - cost, features, forecast)
