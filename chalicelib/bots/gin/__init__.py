"""Computer players for Gin, where melds stay in the hand until somebody knocks."""

from chalicelib.bots.gin.candidates import GinDeliberation
from chalicelib.bots.gin.easy import easy_move
from chalicelib.bots.gin.normal import normal_move
from chalicelib.bots.players import Family

FAMILY = Family(easy_move, normal_move, GinDeliberation)
