"""Times whole rounds of Indian Rummy among hard players, and exits with 1 if a target is missed.

Once the only person at a table has dropped, the computer players finish the round within that request.
"""

import argparse
import random
import sys
from statistics import median, quantiles
from time import process_time
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.arena.table import PLAYERS, play_round, seed_of
from chalicelib.rummy.variants.registry import choose_rules, variant_of

MOST_SECONDS = 3.0


class Table(NamedTuple):
    name: str
    seats: int
    options: dict[str, object]
    most_seconds_at_the_99th: float


# No drops, the fewest wild cards and the latest stalemate make the longest rounds.
SLOWEST: dict[str, object] = {"jokers": 0, "stalemate_turns": 500, "first_drop": 200, "middle_drop": 200}
TABLES = (
    Table("default options", 2, {}, 0.5),
    Table("default options", 5, {}, 0.5),
    Table("slowest options, one deck", 2, SLOWEST | {"decks": 1}, MOST_SECONDS),
    Table("slowest options", 5, SLOWEST, MOST_SECONDS),
)


def timed_round(table: Table, label: str) -> tuple[float, bool]:
    """Its CPU seconds, with the engine's share, and whether it ended in stalemate."""
    rules, rng = choose_rules("indian", table.options, table.seats), random.Random(label)
    dealt = variant_of(rules).deal(rules, table.seats, 0, seed_of(label))
    started = process_time()
    end = play_round(rules, dealt, [PLAYERS["hard"]] * table.seats, (0,) * table.seats, rng)
    return process_time() - started, end.ending == "stalemate"


def measure(table: Table, rounds: int, seed: str) -> bool:
    title = f"indian, {table.seats} hard players, {table.name}"
    played = [timed_round(table, f"{seed}:{number}") for number in tqdm(range(rounds), title, leave=False)]
    seconds, stalemates = zip(*played, strict=True)
    slow = quantiles(seconds, n=100, method="inclusive")[-1]
    is_met = slow <= table.most_seconds_at_the_99th and max(seconds) <= MOST_SECONDS
    print(
        "ok  " if is_met else "MISS",
        f"{title}: median {median(seconds) * 1000:.0f} ms, 99th percentile {slow * 1000:.0f} ms, "
        f"longest {max(seconds) * 1000:.0f} ms of {rounds:,} rounds, {sum(stalemates)} in stalemate; "
        f"targets {table.most_seconds_at_the_99th * 1000:.0f} ms and {MOST_SECONDS * 1000:.0f} ms",
        flush=True,
    )
    return bool(is_met)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena.indian_rounds", description=__doc__)
    parser.add_argument("--rounds", type=int, default=300, help="at each table")
    parser.add_argument("--seed", default="arena", help="any text; use another while you change a player")
    args = parser.parse_args()
    results = [measure(table, max(2, args.rounds), args.seed) for table in TABLES]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
