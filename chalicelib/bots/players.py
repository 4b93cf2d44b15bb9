"""What the rest of the application asks of the computer players."""

import random
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import variant_of

if TYPE_CHECKING:
    from chalicelib.bots.rank import Deliberation
    from chalicelib.bots.reasons import Explainer

Level: TypeAlias = Literal["easy", "normal", "hard"]


class Family(NamedTuple):
    """The computer players of games that are played alike. Only `easy` gets random numbers."""

    easy: Callable[[SeatView, random.Random], Actions]
    normal: Callable[[SeatView], Actions]
    hard: "type[Deliberation]"
    explainer: "type[Explainer] | None" = None
    """It gives the coach's reasons, in a game whose melds are not the usual sets and runs."""


def family_of(rules: Rules) -> Family:
    """Imports the family at first use, so that a move among people loads none."""
    family: Family = import_module(f"chalicelib.bots.{variant_of(rules).family}").FAMILY
    return family


def choose_move(level: Level, view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    """Returns the next legal move of the seat on turn, from any step. Ask again until the turn has ended."""
    family = family_of(view.rules)
    if level == "hard":
        return family.hard(view, memory).rank()[0].move
    return family.easy(view, rng) if level == "easy" else family.normal(view)
