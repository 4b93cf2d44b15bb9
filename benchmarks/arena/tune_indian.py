"""Tunes the weights of Indian Rummy's hard player by temporal-difference learning.

It needs numpy. Its deals are labelled `tune`, so no match of the arena has been seen here.
"""

import argparse
import json
import random
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]
from tqdm import tqdm

from benchmarks.arena.options import random_table_of
from benchmarks.arena.table import PLAYERS, Player, play_round, seed_of
from benchmarks.arena.tune import Experience, Model
from chalicelib.bots.declaring.hard import WEIGHTS, options
from chalicelib.bots.declaring.outlook import FEATURE_COUNT
from chalicelib.bots.declaring.turns import declaration
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import POINTS_SCALE, Forecast, Network, read_network
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.scoring import Settlement
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.indian import INDIAN
from chalicelib.rummy.variants.indian_hands import IndianJudge
from chalicelib.rummy.variants.registry import variant_of

HIDDEN_UNITS = 24
ROUNDS_PER_STEP = 250
STEPS_KEPT = 60
TRACE = 0.25
"""Lower than in the other games: how a round ends says little about one turn of it."""
OPPONENTS = {"normal": 0.1, "learner": 0.9}


class Learner:
    """The hard player with noise on its choices. It never drops, so that it learns what playing on costs."""

    def __init__(self, network: Network, noise: float) -> None:
        self.network, self.noise = network, noise
        self.chosen: list[list[float]] = []

    def __call__(self, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
        if declaring := declaration(view, IndianJudge(view.rules, view.wild_card)):
            return declaring
        noise = self.noise * (5 if rng.random() < 0.1 else 1)
        found = options(view, memory, self.network)
        if not found:
            return PLAYERS["normal"](view, memory, rng)
        option = max(found, key=lambda option: option.worth + rng.gauss(0, noise))
        self.chosen.append(option.features)
        return option.move


class SteadierModel(Model):
    def targets(self, experience: Experience) -> Any:
        hidden, output = self.average
        levels = np.maximum(experience.features @ hidden[:, 1:].T + hidden[:, 0], 0)
        forecasts, targets = levels @ output[:, 1:].T + output[:, 0], experience.outcomes.copy()
        for rows_left in range(1, experience.rows_left.max() + 1):
            rows = np.flatnonzero(experience.rows_left == rows_left)
            targets[rows] = (1 - TRACE) * forecasts[rows + 1] + TRACE * targets[rows + 1]
        return targets


def outcome(settled: Settlement, seat: int) -> Sequence[float]:
    """The others pay whoever declares, so a win costs them only one more loser's points, shared among them all."""
    has_won, opponents = settled.winner == seat, len(settled.gains) - 1
    return has_won, has_won * sum(settled.gains) / opponents**2 / POINTS_SCALE, settled.gains[seat] / POINTS_SCALE


def practice_table(rng: random.Random) -> tuple[Rules, int]:
    """Mostly the usual cards, but other decks too, since the weights serve every table."""
    if rng.random() < 0.12:
        rules, seats = random_table_of("indian", rng)
        return INDIAN._replace(decks=rules.decks, jokers=rules.jokers, stalemate_turns=60), seats
    return INDIAN._replace(stalemate_turns=60), 2 if rng.random() < 0.75 else rng.choice([3, 3, 4, 4, 5, 6])


def practise(network: Network, noise: float, label: str) -> Experience:
    rng = random.Random(label)
    features: list[list[float]] = []
    outcomes: list[Sequence[float]] = []
    rows_left: list[int] = []
    for number in range(ROUNDS_PER_STEP):
        rules, seats = practice_table(rng)
        names = ["learner", *rng.choices(list(OPPONENTS), list(OPPONENTS.values()), k=seats - 1)]
        players: list[Player] = [PLAYERS.get(name) or Learner(network, noise) for name in names]
        start = variant_of(rules).deal(rules, seats, rng.randrange(seats), seed_of(label, number))
        settled = variant_of(rules).settle(rules, play_round(rules, start, players, (0,) * seats, rng))
        for seat, player in enumerate(players):
            if isinstance(player, Learner):
                features += player.chosen
                outcomes += [outcome(settled, seat)] * len(player.chosen)
                rows_left += reversed(range(len(player.chosen)))
    return Experience(np.array(features, dtype=np.float32), np.array(outcomes), np.array(rows_left))


def untrained(rng: random.Random) -> Network:
    shapes = (HIDDEN_UNITS, FEATURE_COUNT + 1), (len(Forecast._fields), HIDDEN_UNITS + 1)
    return Network(*([[rng.gauss(0, 0.1) for _ in range(width)] for _ in range(units)] for units, width in shapes))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena.tune_indian", description=__doc__)
    parser.add_argument("--steps", type=int, default=50, help=f"of {ROUNDS_PER_STEP} rounds each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="instead of the weights that the hard player uses")
    args = parser.parse_args()
    model = SteadierModel(args.seed, read_network(args.start) if args.start else untrained(random.Random(args.seed)))
    recent: deque[Experience] = deque(maxlen=STEPS_KEPT)
    for step in tqdm(range(args.steps), unit="step"):
        to_go = 1 - step / args.steps
        recent.append(practise(model.network(), 0.1 + 0.5 * to_go, f"tune:{args.seed}:{step}"))
        # Early play is poor, so the oldest of it is left out.
        kept = list(recent)[-(step + 1 if args.start else 3 * step // 4 + 1) :]
        if not args.start or step >= STEPS_KEPT // 4:
            experience = Experience(*map(np.concatenate, zip(*kept, strict=True)))
            for _ in range(2):  # Rounds cost far more than learning from them does.
                model.learn(experience, 0.0005 + 0.002 * to_go)
        network = model.network()
        text = json.dumps({"hidden": network.hidden, "output": network.output}).replace("], ", "],\n")
        args.out.write_text(text + "\n")


if __name__ == "__main__":
    main()
