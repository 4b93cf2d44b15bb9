"""This family's players, by level."""

from chalicelib.bots.declaring.easy import easy_move
from chalicelib.bots.declaring.hard import hard_move
from chalicelib.bots.declaring.normal import normal_move
from chalicelib.bots.strategy import by_level

LEVELS = by_level(easy_move, normal_move, hard_move)
