"""What the rest of the application asks of the computer players."""

import random
from collections.abc import Mapping
from functools import cache
from importlib import import_module

from chalicelib.bots.memory import Memory
from chalicelib.bots.strategy import Level, Strategy
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import variant_of


@cache
def _levels(family: str) -> Mapping[Level, Strategy]:
    """Each family is imported at first use, so that a move among people loads none."""
    levels: Mapping[Level, Strategy] = import_module(f"chalicelib.bots.{family}.levels").LEVELS
    return levels


def choose_move(level: Level, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    """The next legal move of the seat on turn, from any step. Ask again until the turn has ended."""
    return _levels(variant_of(view.rules).family)[level](view, memory, rng)


def hint(view: SeatView) -> Actions:
    """A legal next move, always the same for the same view. It goes out if the hand can."""
    return choose_move("normal", view, None, random.Random(0))
