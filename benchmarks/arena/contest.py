"""One player against copies of another, over mirrored deals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.arena.table import Player, play_match
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.variants.registry import variant_of

_Z_95 = 1.96


class WinRate(NamedTuple):
    rate: float
    low: float
    high: float
    """The ends of the 95% interval."""

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.low:.1%} to {self.high:.1%})"


def mirrored_share(rules: Rules, seats: int, player: Player, opponent: Player, label: str) -> float:
    """Plays the same deals with `player` on each side in turn, and gives the share of those matches that it won."""
    shares = []
    for side in range(rules.side_count or seats):
        players = [player if rules.side_of(seat) == side else opponent for seat in range(seats)]
        shares.append(share_of_win(rules, play_match(rules, players, label), side))
    return fmean(shares)


def share_of_win(rules: Rules, scores: Sequence[int], side: int) -> float:
    """Equal leaders share the win."""
    leads = [variant_of(rules).lead(rules, score) for score in scores[: rules.side_count]]
    return 1 / leads.count(max(leads)) if leads[side] == max(leads) else 0.0


def win_rate(shares: Sequence[float]) -> WinRate:
    """Matches on the same deals are not independent, so the interval is taken over whole mirrored groups."""
    rate, groups = fmean(shares), len(shares)
    variance = stdev(shares) ** 2
    # Wilson's interval holds near 0 and 100%. `trials` is the number of coin tosses that would vary as these groups do.
    trials = groups * rate * (1 - rate) / variance if variance else groups
    slack = _Z_95**2 / trials
    middle, margin = rate + slack / 2, sqrt(slack * rate * (1 - rate) + slack**2 / 4)
    return WinRate(rate, (middle - margin) / (1 + slack), (middle + margin) / (1 + slack))
