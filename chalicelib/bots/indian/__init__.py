"""Computer players for Indian Rummy, in which a whole hand is declared at once."""

from chalicelib.bots.indian.candidates import IndianDeliberation
from chalicelib.bots.indian.easy import easy_move
from chalicelib.bots.indian.normal import normal_move
from chalicelib.bots.players import Family

FAMILY = Family(easy_move, normal_move, IndianDeliberation)
