"""Computer players for Canasta. Suits never matter there, so they think in ranks."""

from chalicelib.bots.canasta.candidates import CanastaDeliberation
from chalicelib.bots.canasta.reasons import CanastaExplainer
from chalicelib.bots.canasta.scripted import easy_move, normal_move
from chalicelib.bots.players import Family

FAMILY = Family(easy_move, normal_move, CanastaDeliberation, CanastaExplainer)
