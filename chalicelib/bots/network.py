"""A small neural network, which turns the features of a position into a forecast of its round."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from math import dist, hypot
from typing import TypeAlias

Features: TypeAlias = Mapping[str, float]
"""By name, each scaled to lie roughly between 0 and 1. One that is left out counts as 0."""
Layer: TypeAlias = Sequence[Sequence[float]]
"""By unit: the bias, then a weight for each input."""


class Network:
    def __init__(self, inputs: Sequence[str], layers: Sequence[Layer]) -> None:
        self.inputs = inputs
        self._layers = [[(tuple(row), bias + hypot(*row) ** 2 / 2) for bias, *row in layer] for layer in layers]

    def forecast(self, features: Features) -> list[float]:
        levels = list(map(float, map(features.get, self.inputs, repeat(0.0))))
        for units in self._layers[:-1]:
            levels = [level if level > 0 else 0.0 for level in _apply(units, levels)]
        return _apply(self._layers[-1], levels)


def _apply(units: list[tuple[tuple[float, ...], float]], inputs: Sequence[float]) -> list[float]:
    # w·x = (|w|² + |x|² - |w - x|²) / 2. Python 3.11 has no dot product, and `dist` is the one such loop it runs in C.
    point = tuple(inputs)
    own = hypot(*point) ** 2 / 2
    return [offset + own - (gap := dist(weights, point)) * gap / 2 for weights, offset in units]
