"""Tunes the weights of Rummy 500's hard player by temporal-difference learning.

It needs numpy. Its deals are labelled `tune`, so no match of the arena has been seen here.
"""

import argparse
import json
import random
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]
from tqdm import tqdm

from benchmarks.arena.options import random_table_of
from benchmarks.arena.table import PLAYERS, Player, play_round, seed_of
from benchmarks.arena.tune import Experience, Model
from chalicelib.bots.digging.hard import WEIGHTS, Deliberation, is_beyond_the_network
from chalicelib.bots.digging.outlook import FEATURE_COUNT
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import POINTS_SCALE, Forecast, Network, read_network
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import choose_rules, variant_of
from chalicelib.rummy.variants.rummy500_points import LaidBy

HIDDEN_UNITS = 32
ROUNDS_PER_STEP = 250
STEPS_KEPT = 40
TRACE = 0.6
OPPONENTS = {"normal": 0.6, "learner": 0.4}


class Learner:
    """The hard player with noise on its choices, so that it also sees what it would not have chosen."""

    def __init__(self, network: Network, noise: float) -> None:
        self.network, self.noise = network, noise
        self.features: list[list[float]] = []
        self.melded: list[list[int]] = []
        """At each of those positions, every seat's points on the table."""

    def __call__(self, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
        if is_beyond_the_network(view):
            return PLAYERS["normal"](view, memory, rng)
        noise = self.noise * (5 if rng.random() < 0.1 else 1)
        options = Deliberation(view, memory, self.network).options()
        option = max(options, key=lambda option: option.worth + rng.gauss(0, noise))
        if option.features:
            assert isinstance(view.own, LaidBy)
            melded = list(view.own.points(view.rules, view.melds, len(view.card_counts)))
            melded[view.seat] += option.play.points if option.play else 0
            self.features.append(option.features)
            self.melded.append(melded)
        return option.move(view)


class ModelOfGains(Model):
    """It forecasts only what is still to be gained, so each step also learns the points that were laid during it."""

    def targets(self, experience: Experience) -> Any:
        hidden, output = self.average
        levels = np.maximum(experience.features @ hidden[:, 1:].T + hidden[:, 0], 0)
        surprises = levels @ output[:, 1:].T + output[:, 0] - experience.outcomes
        corrections = np.zeros_like(surprises)
        for rows_left in range(1, experience.rows_left.max() + 1):
            rows = np.flatnonzero(experience.rows_left == rows_left)
            corrections[rows] = (1 - TRACE) * surprises[rows + 1] + TRACE * corrections[rows + 1]
        return experience.outcomes + corrections


def untrained(rng: random.Random) -> Network:
    shapes = (HIDDEN_UNITS, FEATURE_COUNT + 1), (len(Forecast._fields), HIDDEN_UNITS + 1)
    return Network(*([[rng.gauss(0, 0.1) for _ in range(width)] for _ in range(units)] for units, width in shapes))


def practice_table(rng: random.Random) -> tuple[Rules, int]:
    """With no target, so that the learner plays for points."""
    if rng.random() < 0.08:
        rules, seats = random_table_of("rummy500", rng)
        rules = rules._replace(joker_points=min(rules.joker_points, 50))
    else:
        seats = rng.choice([2, 2, 2, 2, 2, 3, 4, 4, 4, 4, 5, 6])
        rules = choose_rules("rummy500", {}, seats)
    return rules._replace(target_score=None), seats


def practise(network: Network, noise: float, label: str) -> Experience:
    rng = random.Random(label)
    features: list[list[float]] = []
    outcomes: list[list[float]] = []
    rows_left: list[int] = []
    for number in range(ROUNDS_PER_STEP):
        rules, seats = practice_table(rng)
        names = ["learner", *rng.choices(list(OPPONENTS), list(OPPONENTS.values()), k=seats - 1)]
        players: list[Player] = [PLAYERS.get(name) or Learner(network, noise) for name in names]
        start = variant_of(rules).deal(rules, seats, rng.randrange(seats), seed_of(label, number))
        end = play_round(rules, start, players, (0,) * seats, rng)
        settled = variant_of(rules).settle(rules, end)
        for seat, player in enumerate(players):
            if isinstance(player, Learner):
                features += player.features
                rows_left += reversed(range(len(player.features)))
                for melded in player.melded:
                    to_come = [(gain - laid) / POINTS_SCALE for gain, laid in zip(settled.gains, melded, strict=True)]
                    others = (sum(to_come) - to_come[seat]) / (seats - 1)
                    outcomes.append([settled.winner == seat, to_come[seat], others])
    return Experience(np.array(features, dtype=np.float32), np.array(outcomes), np.array(rows_left))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena.tune_rummy500", description=__doc__)
    parser.add_argument("--steps", type=int, default=36, help=f"of {ROUNDS_PER_STEP} rounds each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="instead of the weights that the hard player uses")
    args = parser.parse_args()
    model = ModelOfGains(args.seed, read_network(args.start) if args.start else untrained(random.Random(args.seed)))
    recent: deque[Experience] = deque(maxlen=STEPS_KEPT)
    for step in tqdm(range(args.steps), unit="step"):
        to_go = 1 - step / args.steps
        recent.append(practise(model.network(), 0.5 + 1.5 * to_go, f"tune:{args.seed}:{step}"))
        # Early play is poor, so the older half of it is left out.
        kept = list(recent)[-(step + 1 if args.start else step // 2 + 1) :]
        if not args.start or step >= STEPS_KEPT // 4:
            model.learn(Experience(*map(np.concatenate, zip(*kept, strict=True))), 0.0005 + 0.002 * to_go)
        network = model.network()
        text = json.dumps({"hidden": network.hidden, "output": network.output}).replace("], ", "],\n")
        args.out.write_text(text + "\n")


if __name__ == "__main__":
    main()
