"""Holidays and outages: the times during which a game's clock stands still.

The deadline is worked out afresh from the start of the turn, so no stoppage is ever counted twice, or for longer than
it lasted. The game keeps the end of each holiday, so that a move can set the next deadline without a read.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from chalicelib.games.game import Clock, Game

SHORTEST_TURN_FOR_HOLIDAYS = 24 * 3600


class Stoppage(NamedTuple):
    start: int
    end: int


def allows_holidays(game: Game) -> bool:
    is_slow = game.settings.turn_seconds >= SHORTEST_TURN_FOR_HOLIDAYS
    return is_slow and game.status in ("playing", "between_rounds")


def clock_of(game: Game, now: int) -> Clock:
    assert game.deadline is not None
    # In a record of format 2, a holiday may have put the whole turn after the return.
    started_at = min(game.deadline - game.time_allowed, now)
    return game.clock or Clock(started_at, started_at + game.time_allowed)


def with_stoppages(
    game: Game, clock: Clock, holidays: Mapping[int, Sequence[Stoppage]], outages: Iterable[Stoppage], now: int
) -> Game:
    """Returns the game with its deadline and its list of who is away set right. `holidays` are by seat."""
    awaited = [each for seat in game.on_the_clock for each in holidays.get(seat, ())]
    deadline = deadline_with(clock, [*awaited, *outages])
    away = tuple((seat, each.end) for seat in sorted(holidays) for each in holidays[seat] if now < each.end)
    if deadline == game.deadline:
        return game._replace(away=away)
    return game._replace(away=away, deadline=deadline, clock=clock, was_reminded=False)


def deadline_with(clock: Clock, stoppages: Iterable[Stoppage]) -> int:
    """Stoppages may overlap. One that begins after the time is up adds nothing."""
    counted_until, deadline = clock
    for start, end in sorted(stoppages):
        if counted_until < end and start < deadline:
            deadline += end - max(start, counted_until)
            counted_until = end
    return deadline
