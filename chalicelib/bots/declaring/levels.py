"""This family's players, by level."""

from collections.abc import Mapping

from chalicelib.bots.declaring.easy import easy_move
from chalicelib.bots.declaring.hard import hard_move
from chalicelib.bots.declaring.normal import normal_move
from chalicelib.bots.strategy import Level, Strategy

LEVELS: Mapping[Level, Strategy] = {
    "easy": lambda view, _, rng: easy_move(view, rng),
    "normal": lambda view, *_: normal_move(view),
    "hard": lambda view, memory, _: hard_move(view, memory),
}
