"""What the rest of the application asks of the computer players."""

import random
from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal, TypeAlias

from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import variant_of

Level: TypeAlias = Literal["easy", "normal", "hard"]
Strategy: TypeAlias = Callable[[SeatView, Memory | None, random.Random], Actions]


@cache
def _laying() -> Mapping[Level, Strategy]:
    from chalicelib.bots.laying.easy import easy_move
    from chalicelib.bots.laying.hard import hard_move
    from chalicelib.bots.laying.normal import normal_move

    return {
        "easy": lambda view, _, rng: easy_move(view, rng),
        "normal": lambda view, *_: normal_move(view),
        "hard": lambda view, memory, _: hard_move(view, memory),
    }


STRATEGIES = {"laying": _laying}
"""By a variant's `family`. Each is imported at first use, so that a move among people loads none."""


def choose_move(level: Level, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    """The next legal move of the seat on turn, from any step. Ask again until the turn has ended."""
    return STRATEGIES[variant_of(view.rules).family]()[level](view, memory, rng)


def hint(view: SeatView) -> Actions:
    """A legal next move, always the same for the same view. It goes out if the hand can."""
    return choose_move("normal", view, None, random.Random(0))
