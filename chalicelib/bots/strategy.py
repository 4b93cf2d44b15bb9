"""What a computer player is. Each family's `levels.py` has one for each level, as `LEVELS`."""

import random
from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias

from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.state import SeatView

Level: TypeAlias = Literal["easy", "normal", "hard"]
Strategy: TypeAlias = Callable[[SeatView, Memory | None, random.Random], Actions]


def by_level(
    easy: Callable[[SeatView, random.Random], Actions],
    normal: Callable[[SeatView], Actions],
    hard: Callable[[SeatView, Memory | None], Actions],
) -> Mapping[Level, Strategy]:
    """Only `easy` gets chance, and only `hard` a memory."""
    return {
        "easy": lambda view, _, rng: easy(view, rng),
        "normal": lambda view, *_: normal(view),
        "hard": lambda view, memory, _: hard(view, memory),
    }
