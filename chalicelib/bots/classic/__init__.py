"""Computer players for the classic games, in which melds are laid down in play."""

from chalicelib.bots.classic.candidates import ClassicDeliberation
from chalicelib.bots.classic.easy import easy_move
from chalicelib.bots.classic.normal import normal_move
from chalicelib.bots.players import Family

FAMILY = Family(easy_move, normal_move, ClassicDeliberation)
