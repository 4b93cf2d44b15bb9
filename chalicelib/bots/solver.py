"""The solver, under the name that docs/bots.md gives it."""

from chalicelib.rummy.solver.arranging import Arrangement, least_deadwood, most_valuable

__all__ = ["Arrangement", "least_deadwood", "most_valuable"]
