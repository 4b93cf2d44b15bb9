"""A small neural network that forecasts how a round will end for one seat. It has one hidden layer."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from math import dist, hypot
from pathlib import Path
from typing import NamedTuple, TypeAlias

POINTS_SCALE = 25
WEIGHTS = Path(__file__).with_name("weights")

Features: TypeAlias = Mapping[str, float]
Layer: TypeAlias = Sequence[Sequence[float]]
"""By unit: the bias, then a weight for each input."""


class Forecast(NamedTuple):
    goes_out: float
    won: float
    lost: float


class Network:
    def __init__(self, inputs: Sequence[str], hidden: Layer, output: Layer) -> None:
        self.inputs, self._hidden, self._output = inputs, _measured(hidden), _measured(output)

    def forecast(self, features: Features) -> Forecast:
        values = list(map(features.get, self.inputs, repeat(0.0)))
        levels = [level if level > 0 else 0.0 for level in _apply(self._hidden, values)]
        goes_out, won, lost = _apply(self._output, levels)
        return Forecast(goes_out, won * POINTS_SCALE, lost * POINTS_SCALE)


@cache
def read_network(name: str) -> Network:
    return Network(**json.loads((WEIGHTS / f"{name}.json").read_bytes()))


def _measured(layer: Layer) -> list[tuple[tuple[float, ...], float]]:
    return [(tuple(weights), bias + hypot(*weights) ** 2 / 2) for bias, *weights in layer]


def _apply(units: list[tuple[tuple[float, ...], float]], inputs: Sequence[float]) -> list[float]:
    # w·x = (|w|² + |x|² - |w - x|²) / 2. Python 3.11 has no dot product, and `dist` is the one such loop it runs in C.
    point = tuple(map(float, inputs))
    own = hypot(*point) ** 2 / 2
    return [offset + own - (gap := dist(weights, point)) * gap / 2 for weights, offset in units]
