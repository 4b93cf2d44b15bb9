"""`make soak`: many clients, sweeps and stream deliveries over the real app, with one store call in ten faulted."""

import argparse
import sys

from tqdm import tqdm

from chalicelib.rummy.variants.registry import REGISTRY
from tests.soak.simulation import World

parser = argparse.ArgumentParser(prog="make soak ARGS=", description=__doc__)
parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same run")
parser.add_argument("--moves", type=int, default=100_000, help="acknowledged moves to play")
parser.add_argument("--unconditional", action="store_true", help="drop every write's condition: the checks must fail")
options = parser.parse_args()

try:
    with tqdm(total=options.moves, unit=" moves", disable=None) as bar:
        world = World(
            options.seed,
            options.moves,
            conditional=not options.unconditional,
            on_progress=lambda moves: bar.update(moves - bar.n),
        )
        counts, faults = world.run()
except AssertionError as violation:
    sys.exit(f"FAILED with --seed {options.seed} --moves {options.moves}: {violation!r}")

print(
    f"Passed: {counts['moves']:,} moves acknowledged, {counts['replayed']:,} replayed and {counts['refused']:,} "
    f"refused, in {counts['games']:,} games with {counts['RoundEnded']:,} rounds and {counts['TurnTimedOut']:,} "
    f"time-outs; {counts['calls']:,} calls."
)
print("Games dealt:", ", ".join(f"{counts[variant]:,} {variant}" for variant in REGISTRY))
print(f"Recounted: {counts['rated']:,} rated games, and {counts['ranked']:,} places on the boards.")
print("Faults:")
for fault, count in faults.most_common():
    print(f"{count:>10,}  {fault}")
