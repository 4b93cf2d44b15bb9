"""What a computer player is. Each family's `levels.py` has one for each level, as `LEVELS`."""

import random
from collections.abc import Callable
from typing import Literal, TypeAlias

from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.state import SeatView

Level: TypeAlias = Literal["easy", "normal", "hard"]
Strategy: TypeAlias = Callable[[SeatView, Memory | None, random.Random], Actions]
