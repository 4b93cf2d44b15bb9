"""The CPU time of the hard player's turns."""

import random
from time import process_time

from benchmarks.arena.table import PLAYERS, play_match
from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import SeatView


def turn_seconds(rules: Rules, seats: int, opponent: str, label: str) -> list[float]:
    """Of each turn of a match, the draw and the rest together, with any offers to buy since the last."""
    turns = [0.0]

    def timed(view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
        started = process_time()
        actions = PLAYERS["hard"](view, memory, rng)
        turns[-1] += process_time() - started
        if view.step != "buy" and actions[-1].type not in ("draw_stock", "draw_discard"):
            turns.append(0.0)
        return actions

    play_match(rules, [timed, *[PLAYERS[opponent]] * (seats - 1)], label)
    return turns[:-1]
