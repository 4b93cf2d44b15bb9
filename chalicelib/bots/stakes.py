"""What a result of this round is worth to the match.

A forecast has two numbers for the points that are still to be scored in play, by this seat and by an average opponent.
The rest describe the margin by which the round is won or lost: the share of each band of points that it will cover.
Near the end of a match, some of those bands matter far more than others.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import log, sqrt, tanh
from operator import mul
from typing import NamedTuple

from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import variant_of

BANDS = tuple(pairwise((0, 1, 12, 25, 40, 60, 80, 110, 220)))
USUAL_RESULT = 25
"""In points. It is also the unit of a forecast's first two numbers."""

_OVERSHOOT = 15
"""A round seldom gives just the points that are needed, so a race is longer than it looks."""
_CHANCE_PER_POINT = 0.0005
"""Points count a little for their own sake, so that a match that is as good as decided is still played well."""
_SURE = 0.01


def forecast_of(margin: float) -> list[float]:
    """Returns the forecast of a round that is certain to be won by this margin, or lost if it is negative."""
    covered = [min(max((sign * margin - low) / (high - low), 0), 1) for sign in (1, -1) for low, high in BANDS]
    return [0, 0, *covered]


class Race(NamedTuple):
    """The features of the match's score, or the weight of each in the log-odds of winning it."""

    lead: float
    lead_as_a_ratio: float
    length: float
    """The better player is the likelier to win, the longer the race."""


def race_features(own_need: float, rival_need: float) -> Race:
    """Describes the score by the points that each side still needs to win the match."""
    own, rival = ((max(need, 0) + _OVERSHOOT) / USUAL_RESULT for need in (own_need, rival_need))
    length = sqrt(own + rival)
    return Race((rival - own) / length, log(rival / own), length)


class Standing(NamedTuple):
    """A seat and its strongest opponent, each by how far it has come towards the target."""

    own: float
    rival: float
    target: float | None


def standing_of(view: SeatView, on_table: Sequence[float] = (), unit: int = 1) -> Standing:
    """`on_table` has each seat's points so far in this round, in units, in a game that scores in play."""
    rules = view.rules
    limits = [limit / unit for limit in (rules.target_score, variant_of(rules).knockout_score(rules)) if limit]
    totals = [score / unit + (on_table[seat] if on_table else 0) for seat, score in enumerate(view.scores)]
    own, target = totals[view.seat], min(limits, default=None)
    totals = [total for seat, total in enumerate(totals) if rules.side_of(seat) != rules.side_of(view.seat)]
    # Under penalties, a seat wins by the points that its opponent collects.
    return Standing(own, max(totals), target) if rules.scoring == "bounty" else Standing(min(totals), own, target)


class Stakes:
    """Values results in points, each weighed by how much it moves the chance of beating the strongest opponent."""

    def __init__(self, standing: Standing, race: Race, swing: float = 0, most_at_stake: int = BANDS[-1][1]) -> None:
        """A game that scores in play says how far a lead may yet `swing` in this round."""
        self.standing, self._race, self._swing, self._most_at_stake = standing, race, swing, most_at_stake
        self._now = self._utility(0, 0, swing)
        won, lost = self._utility(USUAL_RESULT, 0, swing), self._utility(0, USUAL_RESULT, swing)
        self._per_point = max((won - lost) / (2 * USUAL_RESULT), _CHANCE_PER_POINT)

    @cached_property
    def _by_band(self) -> list[float]:
        """Values each band of points won, and then each band lost. A game that scores in play never asks."""
        bands = [(min(low, self._most_at_stake), min(high, self._most_at_stake)) for low, high in BANDS]
        won = [self.of_result(high, 0) - self.of_result(low, 0) for low, high in bands]
        return won + [self.of_result(0, high) - self.of_result(0, low) for low, high in bands]

    def of_result(self, won: float, lost: float, doubt: float = 0) -> float:
        """Values a round that gains this seat `won` and its opponent `lost`, give or take `doubt`."""
        return (self._utility(won, lost, doubt) - self._now) / self._per_point

    def of_forecast(self, forecast: Sequence[float], scored: float = 0) -> float:
        """Values the forecast after a move that has itself `scored` some points."""
        own, other, *bands = forecast
        if self._swing:
            return self.of_result(scored + own * USUAL_RESULT, other * USUAL_RESULT, self._swing)
        return float(sum(map(mul, self._by_band, bands)))

    def _chance(self, won: float, lost: float, doubt: float) -> float:
        """Returns the chance of winning the match after such a round."""
        own, rival, target = self.standing.own + won, self.standing.rival + lost, self.standing.target
        if target is None:
            return 0.5
        is_over = _logistic((max(own, rival) - target + 0.5) / (doubt or _SURE))
        later = _logistic(sum(map(mul, self._race, race_features(target - own, target - rival))))
        return is_over * _logistic((own - rival) / (doubt or _SURE)) + (1 - is_over) * later

    def _utility(self, won: float, lost: float, doubt: float) -> float:
        own, rival, target = self.standing
        # Points past the target win nothing more, unless both sides can pass it in one round.
        lead = won - lost if target is None or self._swing else min(won, target - own) - min(lost, target - rival)
        return self._chance(won, lost, doubt) + _CHANCE_PER_POINT * lead


stakes_at = lru_cache(maxsize=64)(Stakes)
"""The stakes stay the same through a round, in most games."""


def _logistic(value: float) -> float:
    return (1 + tanh(value / 2)) / 2
