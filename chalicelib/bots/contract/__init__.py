"""Computer players for Contract Rummy. They are also asked, out of turn, whether they would buy a discard."""

from chalicelib.bots.contract.candidates import ContractDeliberation
from chalicelib.bots.contract.reasons import ContractExplainer
from chalicelib.bots.contract.scripted import easy_move, normal_move
from chalicelib.bots.players import Family

FAMILY = Family(easy_move, normal_move, ContractDeliberation, ContractExplainer)
