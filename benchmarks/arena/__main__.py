"""Measures the computer players on seeded deals, and exits with 1 if a target is missed."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, median, quantiles, stdev
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from benchmarks.arena.coaching import blunder_played_out, loss_in_a_round
from benchmarks.arena.contest import mirrored_share, win_rate
from benchmarks.arena.jokers import gain_from_taking
from benchmarks.arena.soak import soak
from benchmarks.arena.table import PLAYERS
from benchmarks.arena.timing import turn_seconds
from benchmarks.arena.trials import LADDER, TRIALS
from chalicelib.games.setups import standard_rules
from chalicelib.rummy.rules import MAX_SEATS, MIN_SEATS, VARIANTS
from chalicelib.rummy.variants.registry import REGISTRY

T = TypeVar("T")

MOST_TURN_SECONDS = 0.05
TIMED_MATCHES = 50
PARTS = ("matches", "timing", "soak", "jokers", "coach")
COACHED_ROUNDS = 200
BLUNDERS = 500
JOKER_POSITIONS = 1000
JOKER_HAND_SIZES = (1, 2, 3, 4, 7)


class Arena(NamedTuple):
    seed: str
    jobs: int

    def run(self, title: str, play: Callable[[str], T], count: int, unit: str) -> list[T]:
        labels = [f"{self.seed}:{number}" for number in range(count)]
        with ProcessPoolExecutor(self.jobs) as pool:
            return list(tqdm(pool.map(play, labels), title, count, leave=False, unit=unit))

    def contest(self, variant: str, seats: int, pairing: str, matches: int) -> bool:
        player, opponent = pairing.split(":")
        title = f"{variant}, {seats} seats, {player} against {opponent}"
        rules = standard_rules(variant, seats)
        sides = rules.side_count or seats
        play = partial(mirrored_share, rules, seats, PLAYERS[player], PLAYERS[opponent])
        shares = self.run(title, play, max(2, matches // sides), "deal")
        result = win_rate(shares)
        text = f"{title}: {result} of {len(shares) * sides:,} matches"
        if (player, seats) == ("hard", 2) and (target := TRIALS[variant].hard_wins.get(opponent)):
            return _report(result.rate >= target, f"{text}; target {target:.0%}")
        if pairing in LADDER:
            return _report(result.low > 1 / sides, f"{text}; the interval must clear {1 / sides:.0%}")
        return _report(None, f"{text}; par is {1 / sides:.0%}")

    def timing(self, variant: str, seats: int) -> bool:
        title = f"{variant}, {seats} seats, CPU time of a hard turn"
        play = partial(turn_seconds, standard_rules(variant, seats), seats, TRIALS[variant].yardstick)
        matches = self.run(title, play, TIMED_MATCHES, "match")
        turns = [seconds for match in matches for seconds in match]
        slow = quantiles(turns, n=100)[-1]
        return _report(
            slow <= MOST_TURN_SECONDS,
            f"{title}: median {median(turns) * 1000:.1f} ms, 99th percentile {slow * 1000:.1f} ms, "
            f"longest {max(turns) * 1000:.0f} ms of {len(turns):,}; target {MOST_TURN_SECONDS * 1000:.0f} ms",
        )

    def jokers(self, variant: str, own_cards: int) -> bool:
        title, cells = f"{variant}, points gained by taking a joker with {own_cards} in hand", []
        for other_cards in JOKER_HAND_SIZES:
            play = partial(gain_from_taking, VARIANTS[variant], own_cards, other_cards)
            gained = self.run(title, play, JOKER_POSITIONS, "position")
            cells.append(f"against {other_cards}: {fmean(gained):+.1f} ±{_margin(gained):.1f}")
        return _report(None, f"{title}; {', '.join(cells)}")

    def losses(self, variant: str) -> bool:
        title, rules = f"{variant}, the coach's loss in a round", standard_rules(variant, 2)
        easy, normal, hard = (
            fmean(self.run(title, partial(loss_in_a_round, rules, level), COACHED_ROUNDS, "round"))
            for level in ("easy", "normal", "hard")
        )
        return _report(easy > normal > hard == 0, f"{title}: easy {easy:.1f}, normal {normal:.1f}, hard {hard:.1f}")

    def blunders(self, variant: str) -> bool:
        title = f"{variant}, the loss of {BLUNDERS} blunders"
        both = self.run(title, partial(blunder_played_out, standard_rules(variant, 2)), BLUNDERS, "blunder")
        judged, real = zip(*both, strict=True)
        text = f"{title}: {fmean(judged):.1f} as judged, {fmean(real):.1f} ±{_margin(real):.1f} when played out"
        return _report(fmean(real) > _margin(real), text)

    def soak(self, variant: str, rounds: int) -> bool:
        endings = Counter(self.run(f"{variant}, mixed options", partial(soak, variant), rounds, "round"))
        counts = ", ".join(f"{count:,} {ending}" for ending, count in endings.most_common())
        return _report(None not in endings, f"{variant}, {rounds:,} rounds of mixed options, no illegal move: {counts}")


def _margin(values: Sequence[float]) -> float:
    """Returns half the width of their mean's 95% interval."""
    return 1.96 * stdev(values) / sqrt(len(values))


def _report(is_met: bool | None, text: str) -> bool:
    """None is a figure with no target."""
    print({None: "    ", True: "ok  ", False: "MISS"}[is_met], text, flush=True)
    return is_met is not False


def _pairing(text: str) -> str:
    names = text.split(":")
    if len(names) != 2 or not set(names) <= set(PLAYERS):
        raise argparse.ArgumentTypeError(f"write PLAYER:OPPONENT, each one of {', '.join(PLAYERS)}")
    return text


def _results(args: argparse.Namespace) -> Iterator[bool]:
    arena = Arena(args.seed, args.jobs)
    tables = [
        (variant, seats) for seats in args.seats for variant in args.variants if seats in REGISTRY[variant].seat_counts
    ]
    if "matches" in args.only:
        for variant, seats in tables:
            for pairing in args.pairings or TRIALS[variant].pairings:
                yield arena.contest(variant, seats, pairing, args.matches or (2000 if seats == 2 else 400))
    if "timing" in args.only:
        yield from (arena.timing(*table) for table in tables)
    if "soak" in args.only:
        yield from (arena.soak(variant, args.rounds) for variant in args.variants)
    if "coach" in args.only:
        yield from (check(variant) for variant in args.variants for check in (arena.losses, arena.blunders))
    if "jokers" in args.only:
        classic = [variant for variant in args.variants if variant in VARIANTS]
        yield from (arena.jokers(variant, own_cards) for variant in classic for own_cards in JOKER_HAND_SIZES)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--variants", nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--seats", nargs="+", type=int, choices=range(MIN_SEATS, MAX_SEATS + 1), default=[2, 4])
    parser.add_argument("--pairings", nargs="+", type=_pairing, metavar="PLAYER:OPPONENT")
    parser.add_argument("--matches", type=int, help="for each pairing (default: 2,000 with two seats, else 400)")
    parser.add_argument("--rounds", type=int, default=5_000, help="of the soak, for each variant")
    parser.add_argument("--seed", default="arena", help="any text; use another while you change a player")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    sys.exit(0 if all(list(_results(parser.parse_args()))) else 1)


if __name__ == "__main__":
    main()
