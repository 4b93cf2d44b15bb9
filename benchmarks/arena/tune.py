"""Tunes the hard player's weights by temporal-difference learning: `python -m benchmarks.arena.tune VARIANT`.

It needs numpy. Its deals are labelled `tune`, so no match of the arena has been seen here.
"""

import argparse
import json
import random
from collections import deque
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np  # type: ignore[import-not-found, unused-ignore]
from tqdm import tqdm

from benchmarks.arena.options import random_table
from benchmarks.arena.table import PLAYERS, Player, play_round, seed_of
from chalicelib.bots.laying.hard import WEIGHTS, Deliberation
from chalicelib.bots.laying.outlook import FEATURE_COUNT
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import POINTS_SCALE, Forecast, Network, read_network
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.rules import VARIANTS, Rules
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variants.registry import variant_of

HIDDEN_UNITS = 40
ROUNDS_PER_STEP = 500
STEPS_KEPT = 80
BATCHES_PER_STEP = 400
BATCH = 512
TRACE = 0.6
"""The lambda of TD(lambda): how far a position learns from what happened rather than from the next forecast."""
OPPONENTS = {"baseline": 0.7, "normal": 0.2, "learner": 0.1}


class Experience(NamedTuple):
    """One row for each position that a learner chose, a round's rows together and in order."""

    features: Any
    outcomes: Any
    rows_left: Any
    """How many later rows belong to the same seat and round."""


class Learner:
    """The hard player with noise on its choices, so that it also sees what it would not have chosen."""

    def __init__(self, network: Network, noise: float) -> None:
        self.network, self.noise = network, noise
        self.chosen: list[list[float]] = []

    def __call__(self, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
        options = Deliberation(view, memory, self.network).options()
        noise = self.noise * (8 if rng.random() < 0.1 else 1)
        option = max(options, key=lambda option: option.worth + rng.gauss(0, noise))
        if option.features:
            self.chosen.append(option.features)
        return option.actions()


class Model:
    """The network as arrays, trained with Adam. The running average of the weights is what plays."""

    def __init__(self, seed: int, start: Network | None) -> None:
        self.rng = np.random.default_rng(seed)
        shapes = (HIDDEN_UNITS, FEATURE_COUNT + 1), (len(Forecast._fields), HIDDEN_UNITS + 1)
        self.layers = [self.rng.normal(0, 0.1, shape) for shape in shapes]
        if start:
            self.layers = [np.array(start.hidden), np.array(start.output)]
        self.average = [layer.copy() for layer in self.layers]
        self.momentum = [np.zeros_like(layer) for layer in self.layers]
        self.variance = [np.full_like(layer, 1e-3) for layer in self.layers]

    def network(self) -> Network:
        return Network(*(layer.round(4).tolist() for layer in self.average))

    def targets(self, experience: Experience) -> Any:
        forecasts = _forward(self.average, experience.features)[1]
        targets = experience.outcomes.copy()
        for rows_left in range(1, experience.rows_left.max() + 1):
            rows = np.flatnonzero(experience.rows_left == rows_left)
            targets[rows] = (1 - TRACE) * forecasts[rows + 1] + TRACE * targets[rows + 1]
        return targets

    def learn(self, experience: Experience, rate: float) -> None:
        targets = self.targets(experience)
        for _ in range(BATCHES_PER_STEP):
            rows = self.rng.integers(len(targets), size=BATCH)
            inputs = experience.features[rows]
            levels, forecasts = _forward(self.layers, inputs)
            error = (forecasts - targets[rows]) / BATCH
            hidden_error = error @ self.layers[1][:, 1:] * (levels > 0)
            for index, (unit_error, unit_inputs) in enumerate(((hidden_error, inputs), (error, levels))):
                layer = self.layers[index]
                slope = np.column_stack([unit_error.sum(axis=0), unit_error.T @ unit_inputs]) + 1e-4 * layer
                self.momentum[index] += 0.1 * (slope - self.momentum[index])
                self.variance[index] += 0.002 * (slope**2 - self.variance[index])
                layer -= rate * self.momentum[index] / (np.sqrt(self.variance[index]) + 1e-8)
                self.average[index] += 0.005 * (layer - self.average[index])


def _forward(layers: list[Any], inputs: Any) -> tuple[Any, Any]:
    hidden, output = layers
    levels = np.maximum(inputs @ hidden[:, 1:].T + hidden[:, 0], 0)
    return levels, levels @ output[:, 1:].T + output[:, 0]


def outcome(rules: Rules, end: Round, seat: int) -> list[float]:
    """What a perfect forecast would have said, in the network's units."""
    gained = variant_of(rules).settle(rules, end).gains
    own, others = gained[seat], (sum(gained) - gained[seat]) / (len(gained) - 1)
    won, lost = (own, others) if rules.scoring == "bounty" else (others, own)
    return [end.ending == "out" and end.turn == seat, won / POINTS_SCALE, lost / POINTS_SCALE]


def practice_table(variant: Rules, rng: random.Random) -> tuple[Rules, int]:
    """Mostly the variant itself, but other options too, since the weights serve every table with its scoring."""
    if rng.random() < 0.06:
        rules, seats = random_table(rng)
        return rules._replace(scoring=variant.scoring, stalemate_turns=40, joker_points=variant.joker_points), seats
    return variant, 2 if rng.random() < 0.8 else rng.choice([3, 4, 4, 5, 6])


def practise(variant: Rules, network: Network, noise: float, label: str) -> Experience:
    rng = random.Random(label)
    features: list[list[float]] = []
    outcomes: list[list[float]] = []
    rows_left: list[int] = []
    for number in range(ROUNDS_PER_STEP):
        rules, seats = practice_table(variant, rng)
        names = ["learner", *rng.choices(list(OPPONENTS), list(OPPONENTS.values()), k=seats - 1)]
        players: list[Player] = [PLAYERS.get(name) or Learner(network, noise) for name in names]
        start = variant_of(rules).deal(rules, seats, rng.randrange(seats), seed_of(label, number))
        end = play_round(rules, start, players, (0,) * seats, rng)
        for seat, player in enumerate(players):
            if isinstance(player, Learner):
                features += player.chosen
                outcomes += [outcome(rules, end, seat)] * len(player.chosen)
                rows_left += reversed(range(len(player.chosen)))
    return Experience(np.array(features, dtype=np.float32), np.array(outcomes), np.array(rows_left))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--steps", type=int, default=200, help=f"of {ROUNDS_PER_STEP} rounds each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="instead of the weights that the hard player uses")
    args = parser.parse_args()
    variant = VARIANTS[args.variant]
    model = Model(args.seed, read_network(args.start) if args.start else None)
    recent: deque[Experience] = deque(maxlen=STEPS_KEPT)
    for step in tqdm(range(args.steps), unit="step"):
        to_go = 1 - step / args.steps
        recent.append(practise(variant, model.network(), 0.1 + 0.3 * to_go, f"tune:{args.seed}:{step}"))
        # Early play is poor, so the older half of it is left out.
        kept = list(recent)[-(step + 1 if args.start else step // 2 + 1) :]
        if not args.start or step >= STEPS_KEPT // 8:
            model.learn(Experience(*map(np.concatenate, zip(*kept, strict=True))), 0.0005 + 0.002 * to_go)
        network = model.network()
        text = json.dumps({"hidden": network.hidden, "output": network.output}).replace("], ", "],\n")
        (args.out or WEIGHTS / f"{variant.scoring}.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
