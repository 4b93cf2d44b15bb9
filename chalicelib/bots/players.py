"""What the rest of the application asks of the computer players."""

import random
from typing import Literal, TypeAlias

from chalicelib.bots.laying.easy import easy_move
from chalicelib.bots.laying.hard import hard_move
from chalicelib.bots.laying.normal import normal_move
from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.state import SeatView

Level: TypeAlias = Literal["easy", "normal", "hard"]


def choose_move(level: Level, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    """The next legal move of the seat on turn, from any step. Ask again until the turn has ended."""
    if level == "easy":
        return easy_move(view, rng)
    if level == "hard":
        return hard_move(view, memory)
    return normal_move(view)


def hint(view: SeatView) -> Actions:
    """A legal next move, always the same for the same view. It goes out if the hand can."""
    return normal_move(view)
