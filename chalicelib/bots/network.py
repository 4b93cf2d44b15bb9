"""A small neural network that forecasts how a round will end for one seat. It has one hidden layer."""

import json
from collections.abc import Sequence
from math import dist, hypot
from pathlib import Path
from typing import NamedTuple, TypeAlias

POINTS_SCALE = 25
"""The points that one unit of output stands for."""

Layer: TypeAlias = Sequence[Sequence[float]]
"""By unit: the bias, then a weight for each input."""


class Forecast(NamedTuple):
    goes_out: float
    """The chance of being the one who does. Play ignores it: it is a steadier signal for tuning than points are."""
    won: float
    """The points to expect in this seat's favour, against an average opponent."""
    lost: float


class Network:
    def __init__(self, hidden: Layer, output: Layer) -> None:
        self.hidden, self.output = hidden, output
        self._hidden, self._output = _measured(hidden), _measured(output)

    def forecast(self, features: Sequence[float]) -> Forecast:
        levels = [level if level > 0 else 0.0 for level in _apply(self._hidden, features)]
        goes_out, won, lost = _apply(self._output, levels)
        return Forecast(goes_out, won * POINTS_SCALE, lost * POINTS_SCALE)


def read_network(path: Path) -> Network:
    return Network(**json.loads(path.read_bytes()))


def _measured(layer: Layer) -> list[tuple[tuple[float, ...], float]]:
    return [(tuple(weights), bias + hypot(*weights) ** 2 / 2) for bias, *weights in layer]


def _apply(units: list[tuple[tuple[float, ...], float]], inputs: Sequence[float]) -> list[float]:
    # w·x = (|w|² + |x|² - |w - x|²) / 2. Python 3.11 has no dot product, and `dist` is the one such loop it runs in C.
    point = tuple(map(float, inputs))
    own = hypot(*point) ** 2 / 2
    return [offset + own - (gap := dist(weights, point)) * gap / 2 for weights, offset in units]
