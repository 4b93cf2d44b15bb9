"""Holidays at a slow table. The game keeps a copy of each, so that a move can set the next deadline without a read."""

from collections.abc import Mapping

from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.game import Game

SHORTEST_TURN_SECONDS = 24 * 3600


def allows_holidays(game: Game) -> bool:
    is_slow = game.settings.turn_seconds >= SHORTEST_TURN_SECONDS
    return is_slow and game.status in ("playing", "between_rounds")


def note_holidays(game: Game, returns: Mapping[int, int], moment: Moment) -> Change:
    """`returns` gives, for some seats, when the latest holiday ends or ended."""
    assert game.deadline is not None
    earlier, turn = dict(game.away), game.settings.turn_seconds * 1000
    deadline, away = game.deadline, earlier | dict(returns)
    if not (game.is_paused or game.settings.untimed):
        for seat in set(game.waiting_for) & returns.keys():
            if returns[seat] < earlier.get(seat, 0):
                deadline = min(deadline, returns[seat] + turn)
        deadline = game._replace(away=tuple(away.items())).after_holidays(deadline)
    changed = game._replace(
        away=tuple(sorted((seat, until) for seat, until in away.items() if moment.now < until)),
        deadline=deadline,
        was_reminded=game.was_reminded and deadline == game.deadline,
    )
    return Change(game) if changed == game else Draft(changed, moment).commit()
