"""Whether to pay for a drop rather than play a hand on."""

from chalicelib.bots.declaring.turns import own_of
from chalicelib.bots.network import Forecast
from chalicelib.rummy.state import SeatView

_MARGIN = 2.0
"""In a close case it plays, which gives a person a game."""
_STAYING_IN = 20
"""What a seat with no points to spare is still worth, in points."""


def should_drop(view: SeatView, playing_on: Forecast) -> bool:
    rules = view.rules
    cost = own_of(view).drop_cost(rules, view.seat)
    most_lost = rules.max_penalty
    limits = [limit for limit in (rules.pool, rules.target_score) if limit is not None]
    if limits:
        room = min(limits) - view.scores[view.seat]
        if cost >= room:
            return False
        most_lost = min(most_lost, room + _STAYING_IN)
    # The forecast is for the usual `max_penalty`, and for a seat that has every point to lose.
    wins = min(1.0, max(0.0, playing_on.goes_out))
    lost = min(playing_on.lost, (1 - wins) * most_lost)
    won = min(playing_on.won, wins * rules.max_penalty)
    return lost - max(0.0, won) > cost + _MARGIN
