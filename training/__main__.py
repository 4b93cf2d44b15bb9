"""Trains a game's hard player from nothing. The same seed gives the same weights, and a stopped run resumes."""

import argparse
import os
import pickle
import random
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

# The work is shared out among processes, and threads would make sums depend on the machine.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from tqdm import tqdm

from chalicelib.bots.players import family_of
from chalicelib.bots.rank import WEIGHTS, Weights
from chalicelib.rummy.variants.registry import REGISTRY
from training.league import LEAGUES, League
from training.learning import FIRST_RACE, OUTPUTS, Experience, FastNetwork, Model, fitted_race
from training.practice import practise

PARTS_IN_A_STEP = 4
BATCHES_PER_ROUND = 1.5
KEPT_SHARE = 0.7
"""Of the steps so far, the latest ones that are still learned from. The play of the others was too poor."""


class Progress(NamedTuple):
    model: Model
    history: list[Weights]
    """The weights that played each step, and last those for the next."""


class Run(NamedTuple):
    league: League
    seed: int
    folder: Path

    def train(self, jobs: int | None) -> Weights:
        self.folder.mkdir(parents=True, exist_ok=True)
        saved, steps = self.folder / "progress", self.league.steps
        progress: Progress = pickle.loads(saved.read_bytes()) if saved.exists() else self._beginning()
        done = len(progress.history) - 1
        kept = {step: pickle.loads((self.folder / str(step)).read_bytes()) for step in _kept_steps(done - 1)}
        with ProcessPoolExecutor(jobs) as pool:
            for step in tqdm(range(done, steps), initial=done, total=steps, unit="step", disable=None):
                to_go, history = 1 - step / steps, progress.history
                play = partial(self._experience, history[-1], history[len(history) // 2 :], 0.25 + 0.6 * to_go**2)
                labels = [f"train:{self.seed}:{step}:{part}" for part in range(PARTS_IN_A_STEP)]
                kept[step] = Experience.joined(list(pool.map(play, labels)))
                kept = {each: kept[each] for each in _kept_steps(step)}
                self._learn(progress, Experience.joined(list(kept.values())), to_go)
                _save(self.folder / str(step), kept[step])
                _save(saved, progress)
        return progress.history[-1]

    def _beginning(self) -> Progress:
        """Plays at random for a while, to find out which features the game has and their usual values."""
        blank = Weights(FastNetwork([], [np.zeros((OUTPUTS, 1), np.float32)]), FIRST_RACE)
        notes = practise(self.league, blank, blank, 1, self.league.rounds // PARTS_IN_A_STEP, f"train:{self.seed}")
        inputs = sorted({name for features in notes.features for name in features})
        model = Model(inputs, Experience.of(notes, inputs).features.mean(axis=0), self.seed)
        return Progress(model, [Weights(model.network(), FIRST_RACE)])

    def _experience(self, weights: Weights, past: Sequence[Weights], noise: float, label: str) -> Experience:
        opponent = random.Random(label).choice(past)
        notes = practise(self.league, weights, opponent, noise, self.league.rounds // PARTS_IN_A_STEP, label)
        return Experience.of(notes, weights.network.inputs)

    def _learn(self, progress: Progress, experience: Experience, to_go: float) -> None:
        progress.model.learn(experience, 0.0002 + 0.002 * to_go, int(BATCHES_PER_ROUND * self.league.rounds))
        progress.history.append(Weights(progress.model.network(), fitted_race(experience.races)))


def _kept_steps(latest: int) -> range:
    return range(max(0, latest - int(KEPT_SHARE * latest)), latest + 1)


def _save(path: Path, value: object) -> None:
    """Replaces the file in one step, so that a run can be stopped at any moment."""
    draft = path.with_suffix(".new")
    draft.write_bytes(pickle.dumps(value))
    draft.replace(path)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("variant", choices=REGISTRY)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, help="default: as many as the shipped weights had")
    parser.add_argument("--rounds", type=int, help="in each step (default: as for the shipped weights)")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where an unfinished run is kept")
    parser.add_argument("--out", type=Path, help="default: the weights that the server uses")
    args = parser.parse_args(arguments)
    rules = REGISTRY[args.variant].defaults
    name = family_of(rules).hard.weights_name(rules)
    league = LEAGUES[name]
    league = league._replace(steps=args.steps or league.steps, rounds=args.rounds or league.rounds)
    folder = args.work / f"{name}-{args.seed}-{league.steps}x{league.rounds}"
    network, race = Run(league, args.seed, folder).train(args.jobs)
    assert isinstance(network, FastNetwork)
    out = args.out or WEIGHTS / f"{name}.json"
    out.write_text(network.as_json(race))
    shutil.rmtree(folder)
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()
