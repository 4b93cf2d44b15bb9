"""The route that finds the best melds in a hand."""

from pydantic import Field

from chalicelib.api.games.meld_views import held_melds_view
from chalicelib.api.games.result_shapes import HandMeld
from chalicelib.api.games.rule_requests import RulesChoice
from chalicelib.api.http.call import Call
from chalicelib.api.http.fields import CardText, LargeHand, to_card, to_cards
from chalicelib.api.http.routing import Router
from chalicelib.api.http.shapes import Shape
from chalicelib.rummy.cards import names
from chalicelib.service.play.analysis import analyse

router = Router("Playing")


class AnalysisRequest(RulesChoice):
    cards: LargeHand = Field(
        description="At most 20: 14 in Indian Rummy, 33 in Contract Rummy, and any number in Rummy 500 and Canasta."
    )
    wild_card: CardText | None = Field(None, description="For Indian Rummy. Without it, only jokers are wild.")


class Analysis(Shape):
    melds: list[HandMeld]
    """The melds that leave the fewest points in the hand. In Indian Rummy, only those that count."""
    deadwood: list[str]
    deadwood_points: int
    opening_melds: list[HandMeld]
    """The melds that are worth most together. In Indian Rummy, `melds` and those that do not count yet. In
    Contract Rummy, those that meet `rules.first_contract`, or none."""
    opening_value: int


@router.route("POST", "/v1/analysis")
def analyse_hand(call: Call, body: AnalysisRequest) -> Analysis:
    """Find the best melds in a hand

    The cards must fit the deck of the given rules. The answer is exact, except for some very large hands.
    It belongs to no table, so `hints: false` does not stop it."""
    judge, best, richest = analyse(body.chosen_rules(), to_cards(body.cards), to_card(body.wild_card))
    return {
        "melds": held_melds_view(judge, best),
        "deadwood": names(best.deadwood),
        "deadwood_points": judge.points(best.deadwood),
        "opening_melds": held_melds_view(judge, richest),
        "opening_value": sum(judge.meld_points(held.meld) for held in richest.melds),
    }
