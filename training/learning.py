"""Fits the network to practice by temporal differences, and the chance of the match by logistic regression."""

import json
from collections.abc import Sequence
from itertools import pairwise, repeat
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from chalicelib.bots.network import Features, Network
from chalicelib.bots.stakes import BANDS, USUAL_RESULT, Race, forecast_of
from training.practice import Notes

Array = NDArray[Any]

HIDDEN_UNITS = (64, 24)
TRACE = 0.4
"""The lambda of TD(lambda): how far a position learns from what happened, rather than from the next forecast."""
BATCH = 512
DECAY = 450
"""Divided by the root of the number of rows. Results are mostly luck, and a network that fits it plays badly."""
OUTPUTS = len(forecast_of(0))
FIRST_RACE = Race(lead=1.5, lead_as_a_ratio=0, length=0)
_WIDTHS = [max((high - low) / USUAL_RESULT, 0.3) for low, high in BANDS]
ERROR_WEIGHTS = np.array([1, 1, *_WIDTHS, *_WIDTHS], np.float32)
"""An error counts by its band's width. Fitting the expected margin itself lets the rare large results dominate."""


class Experience(NamedTuple):
    """`Notes`, as arrays."""

    features: Array
    known: Array
    following: Array
    """The next row, or -1."""
    is_end: Array
    races: Array
    """The features of the score, and then the result."""

    @classmethod
    def of(cls, notes: Notes, inputs: Sequence[str]) -> Self:
        return cls(
            np.array([list(map(row.get, inputs, repeat(0))) for row in notes.features], np.float32),
            np.array(notes.known, np.float32),
            np.array([notes.following.get(row, -1) for row in range(len(notes.known))]),
            np.array([not row for row in notes.features]),
            np.array([[*race, won] for race, won in notes.races]).reshape(-1, len(FIRST_RACE) + 1),
        )

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        starts = np.cumsum([0, *(len(part.known) for part in parts[:-1])])
        shifted = [
            part._replace(following=np.where(part.following < 0, -1, part.following + start))
            for part, start in zip(parts, starts, strict=True)
        ]
        return cls(*map(np.concatenate, zip(*shifted, strict=True)))


class FastNetwork(Network):
    """Gives the same forecasts with numpy, which the server does without."""

    def __init__(self, inputs: Sequence[str], layers: Sequence[Array]) -> None:
        self.inputs, self.layers = inputs, layers
        self._parts = [(np.ascontiguousarray(layer[:, 1:]), layer[:, 0].copy()) for layer in layers]

    def forecast(self, features: Features) -> list[float]:
        levels = np.fromiter(map(features.get, self.inputs, repeat(0.0)), np.float32, len(self.inputs))
        for weights, bias in self._parts[:-1]:
            levels = np.maximum(weights.dot(levels) + bias, 0)
        weights, bias = self._parts[-1]
        forecast: list[float] = (weights.dot(levels) + bias).tolist()
        return forecast

    def as_json(self, race: Race) -> str:
        layers = [layer.astype(float).round(4).tolist() for layer in self.layers]
        text = json.dumps({"race": race._asdict(), "inputs": self.inputs, "layers": layers}, separators=(",", ":"))
        return text.replace("],", "],\n") + "\n"


class Model:
    """The network while it is trained with AdamW. The running average of its weights is what plays."""

    def __init__(self, inputs: Sequence[str], centre: Array, seed: int) -> None:
        """`centre` is the usual value of each input. Learning is much faster when that is taken off."""
        self.inputs, self.centre, self.rng = inputs, centre, np.random.default_rng(seed)
        self.layers = [
            self.rng.normal(0, width**-0.5, (height, width + 1)).astype(np.float32)
            for width, height in pairwise((len(inputs), *HIDDEN_UNITS, OUTPUTS))
        ]
        self.layers[-1] *= 0
        self.average = [layer.copy() for layer in self.layers]
        self.momentum = [np.zeros_like(layer) for layer in self.layers]
        self.variance = [np.full_like(layer, 1e-4) for layer in self.layers]

    def network(self) -> FastNetwork:
        first = self.average[0].copy()
        first[:, 0] -= first[:, 1:] @ self.centre
        return FastNetwork(self.inputs, [first, *(layer.copy() for layer in self.average[1:])])

    def learn(self, experience: Experience, rate: float, batches: int) -> None:
        targets, rows = self._targets(experience), np.flatnonzero(experience.following >= 0)
        for _ in range(batches):
            batch = self.rng.choice(rows, BATCH)
            levels = _forward(self.layers, experience.features[batch] - self.centre)
            errors = (levels[-1] - targets[batch]) * (ERROR_WEIGHTS / BATCH)
            self._descend(levels, errors, rate, DECAY / len(rows) ** 0.5)

    def _targets(self, experience: Experience) -> Array:
        """Returns what each row should forecast."""
        forecasts = _forward(self.network().layers, experience.features)[-1]
        expected = experience.known + forecasts * ~experience.is_end[:, None]
        following = np.where(experience.following < 0, np.arange(len(expected)), experience.following)
        returns, at_once = expected[following], (1 - TRACE) * expected
        # Each pass looks one row further ahead. What lies beyond the last weighs about one percent.
        for _ in range(4):
            returns = (at_once + TRACE * returns)[following]
        targets: Array = returns - experience.known
        return targets

    def _descend(self, levels: list[Array], errors: Array, rate: float, decay: float) -> None:
        for index in reversed(range(len(self.layers))):
            layer, inputs = self.layers[index], levels[index]
            slope = np.column_stack([errors.sum(axis=0), errors.T @ inputs])
            if index:
                errors = errors @ layer[:, 1:] * (inputs > 0)
            self.momentum[index] += 0.1 * (slope - self.momentum[index])
            self.variance[index] += 0.005 * (slope**2 - self.variance[index])
            layer -= rate * (self.momentum[index] / (np.sqrt(self.variance[index]) + 1e-7) + decay * layer)
            self.average[index] += 0.004 * (layer - self.average[index])


def _forward(layers: Sequence[Array], inputs: Array) -> list[Array]:
    """Returns the inputs of each layer, and then the outputs."""
    levels = [inputs]
    for layer in layers:
        outputs = levels[-1] @ layer[:, 1:].T + layer[:, 0]
        levels.append(outputs if layer is layers[-1] else np.maximum(outputs, 0, out=outputs))
    return levels


def fitted_race(races: Array) -> Race:
    """Takes Newton's steps from `FIRST_RACE`, which also holds the weights steady while there are few matches."""
    features, won, first = races[:, :-1], races[:, -1], np.array(FIRST_RACE)
    weights, pull = first.copy(), 10
    for _ in range(20):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (chances * (1 - chances)) @ features + pull * np.eye(len(first))
        weights += 0.5 * np.linalg.solve(curvature, features.T @ (won - chances) - pull * (weights - first))
    return Race(*weights.round(4).tolist())
