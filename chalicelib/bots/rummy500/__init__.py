"""Computer players for Rummy 500, in which the discard pile can be dug into."""

from chalicelib.bots.players import Family
from chalicelib.bots.rummy500.candidates import Rummy500Deliberation
from chalicelib.bots.rummy500.easy import easy_move
from chalicelib.bots.rummy500.normal import normal_move

FAMILY = Family(easy_move, normal_move, Rummy500Deliberation)
