"""What only one family of games has on the wire: its actions, its events, and its fields in the shared shapes."""

from chalicelib.api.games.variants import canasta, classic, contract, gin, indian, rummy500
from chalicelib.api.games.variants.base import Wire

WIRES: dict[str, Wire] = {
    "classic": classic.ClassicWire(),
    "gin": gin.GinWire(),
    "rummy500": rummy500.Rummy500Wire(),
    "indian": indian.IndianWire(),
    "canasta": canasta.CanastaWire(),
    "contract": contract.ContractWire(),
}
"""By the variant's `family`."""
