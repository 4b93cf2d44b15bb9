"""What a player's finished games add up to. It names other players by id alone."""

from collections.abc import Iterable
from typing import NamedTuple

from chalicelib.accounts.ratings import GAMES_TO_BE_RANKED, Rating

OPPONENTS_KEPT = 50


class Stats(NamedTuple):
    variant: str
    played: int = 0
    won: int = 0
    abandoned: int = 0
    """This counts the games that the player left, by choice or by missing turns."""
    rated_games: int = 0
    rating: Rating = Rating()

    @property
    def is_ranked(self) -> bool:
        return self.rated_games >= GAMES_TO_BE_RANKED

    def after_game(self, *, has_won: bool, has_left: bool, rating: Rating | None) -> "Stats":
        counts = self.played + 1, self.won + has_won, self.abandoned + has_left, self.rated_games + bool(rating)
        return Stats(self.variant, *counts, rating or self.rating)

    def without_game(self, *, has_won: bool, has_left: bool, rating_change: int | None) -> "Stats":
        """Undoes `after_game`. The rating moves back by what the game changed, whatever has been played since."""
        stats = self._replace(played=self.played - 1, won=self.won - has_won, abandoned=self.abandoned - has_left)
        if rating_change is None:
            return stats
        if self.rated_games <= 1:
            return stats.without_rating()
        rating = self.rating._replace(mean=self.rating.mean - rating_change)
        return stats._replace(rated_games=self.rated_games - 1, rating=rating)

    def without_rating(self) -> "Stats":
        return self._replace(rated_games=0, rating=Rating())


class Career(NamedTuple):
    stats: tuple[Stats, ...] = ()
    opponents: tuple[tuple[str, int], ...] = ()
    """Each one's id and the time of the last game together, latest first."""
    unchecked_before: str | None = None
    """While the games of an earlier release are being counted: how far back among the player's games that has got."""

    def stats_in(self, variant: str) -> Stats:
        return next((each for each in self.stats if each.variant == variant), Stats(variant))

    def with_stats(self, stats: Stats) -> "Career":
        others = [each for each in self.stats if each.variant != stats.variant]
        return self._replace(stats=tuple(sorted([stats, *others] if stats.played else others)))

    def with_opponents(self, player_ids: Iterable[str], at: int) -> "Career":
        latest = dict(self.opponents)
        latest |= {player_id: max(at, latest.get(player_id, 0)) for player_id in player_ids}
        return self._replace(opponents=tuple(sorted(latest.items(), key=lambda each: -each[1])[:OPPONENTS_KEPT]))
