"""Ratings, by the Plackett-Luce model of the openskill library, on a scale that begins at 1,500."""

from collections.abc import Sequence
from typing import NamedTuple

FIRST_RATING = 1500.0
_FIRST_DOUBT = 250.0
_LUCK = 250.0
"""How far one game's play strays from a player's strength. Cards leave much to chance, so ratings move slowly."""
_DRIFT = 10.0
"""Doubt that each game adds, so that a rating can still follow a player who improves."""


class Rating(NamedTuple):
    mean: float = FIRST_RATING
    doubt: float = _FIRST_DOUBT

    @property
    def shown(self) -> int:
        return round(self.mean)


def after_game(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    """Rank 1 is best, and equal ranks are a tie."""
    from openskill.models import PlackettLuce  # Only a rated game's end needs it.

    model = PlackettLuce(mu=FIRST_RATING, sigma=_FIRST_DOUBT, beta=_LUCK, tau=_DRIFT)
    teams = model.rate([[model.rating(*rating)] for rating in ratings], ranks=[float(rank) for rank in ranks])
    return [Rating(player.mu, player.sigma) for (player,) in teams]
