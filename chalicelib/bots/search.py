"""The goals that `planner.best_plan` takes, under the name that docs/bots.md gives them."""

from chalicelib.rummy.solver.search import MOST_VALUE, SPARING_JOKERS, Goal, fewest_cards, fewest_points

__all__ = ["MOST_VALUE", "SPARING_JOKERS", "Goal", "fewest_cards", "fewest_points"]
