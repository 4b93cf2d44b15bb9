"""Checks the meld solver and Gin against their peers. It needs requirements/solver.txt, and exits with 1 on a miss."""

import argparse
import sys

from benchmarks.solver.gin_lockstep import DIFFERENCES, Disagreement, play_in_lockstep
from benchmarks.solver.open_spiel import disagreements
from benchmarks.solver.rummikub import race
from benchmarks.solver.worst_case import RULES, cold_seconds, hardest_hand, known_hard_hands
from chalicelib.rummy.cards import JOKER, names

GIN_HANDS = 10_000
GIN_ROUNDS = 1_000
RACKS = 300
LEAST_SPEED_UP = 20
MOST_SECONDS = 0.2


def report(is_met: bool, text: str) -> bool:
    print("ok  " if is_met else "MISS", text, flush=True)
    return is_met


def check_open_spiel() -> bool:
    wrong = disagreements(GIN_HANDS)
    for hand in wrong[:5]:
        print("    ", *names(hand))
    return report(not wrong, f"OpenSpiel agrees on {GIN_HANDS - len(wrong):,} of {GIN_HANDS:,} ten-card hands")


def check_gin_rounds() -> bool:
    try:
        seen = play_in_lockstep(GIN_ROUNDS)
    except Disagreement as disagreement:
        return report(False, f"Gin in lockstep with OpenSpiel: {disagreement}")
    endings = ", ".join(f"{seen[ending]} {ending}" for ending in ("knock", "undercut", "gin", "stock_out"))
    report(True, f"OpenSpiel agrees on {GIN_ROUNDS:,} rounds of Gin ({endings}) and {seen['positions']:,} positions")
    for difference, words in DIFFERENCES.items():
        print(f"     but for {seen[difference]:,} cases where the rules differ: {words}")
    return True


def check_rummikub() -> bool:
    ours, theirs = race(RACKS)
    return report(
        theirs / ours >= LEAST_SPEED_UP,
        f"14-card hands take {ours * 1000:.3f} ms, and {theirs * 1000:.1f} ms in rummikub-solver: "
        f"{theirs / ours:.0f} times faster (target {LEAST_SPEED_UP})",
    )


def check_worst_hands(steps: int) -> list[bool]:
    results = []
    for known in known_hard_hands():
        hand = hardest_hand(known, steps)
        seconds = cold_seconds(hand)
        text = f"worst 20 cards with {hand.count(JOKER)} jokers: {seconds * 1000:.0f} ms"
        cards = " ".join(names(hand))
        if hand.count(JOKER) == RULES.jokers:
            results.append(report(seconds < MOST_SECONDS, f"{text} (target {MOST_SECONDS * 1000:.0f}): {cards}"))
        else:
            print(f"     {text}: {cards}", flush=True)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--climb", type=int, default=50, help="changes to try on each hard hand, to find a harder one")
    args = parser.parse_args()
    sys.exit(
        0 if all([check_open_spiel(), check_gin_rounds(), check_rummikub(), *check_worst_hands(args.climb)]) else 1
    )


if __name__ == "__main__":
    main()
