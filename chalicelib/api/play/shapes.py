"""The requests and answers of the routes for playing."""

from typing import NotRequired

from pydantic import Field

from chalicelib.api.games.event_shapes import CatchUpQuery, GameEvent
from chalicelib.api.games.result_shapes import Meld
from chalicelib.api.games.shapes import Game
from chalicelib.api.games.views import Sort
from chalicelib.api.http.fields import LARGEST_INT, Counter, LargeHand
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.shapes import Problem, Shape
from chalicelib.api.play.actions import MoveAction
from chalicelib.games.game import Choice
from chalicelib.rummy.actions import MOST_ACTIONS


class DecisionRequest(Body):
    round_number: int = Field(ge=1, le=LARGEST_INT, description="The round that has just ended.")
    choice: Choice


class MoveRequest(Body):
    expected_version: Counter = Field(
        description="The `version` of the game that this move answers. It is stale once a later version has an event."
    )
    actions: list[MoveAction] = Field(min_length=1, max_length=MOST_ACTIONS, description="In order, all or nothing.")


class MoveCheckRequest(Body):
    expected_version: Counter | None = Field(None, description="If given, it is checked as a move's is.")
    actions: list[MoveAction] = Field(max_length=MOST_ACTIONS, description="The actions staged so far.")


class WishesRequest(Body):
    cards: LargeHand = Field(description="All that you would buy. A card that is named twice counts once.")
    round_number: Counter | None = Field(
        None, description="If given, the call is refused in any other round, so that a late copy does no harm."
    )
    buys_left: Counter | None = Field(
        None, description="If given, a change is refused once you have bought since, so that a copy renews no wish."
    )


class GameQuery(CatchUpQuery):
    sort: Sort = Field("suit", description="The order of `you.hand`. By default `suit`.")


class MoveOutcome(Shape):
    game: Game
    events: list[GameEvent]
    """The move's events, with the computer players' replies."""
    replayed: bool
    """True if this move had already been applied."""


class MoveCheck(Shape):
    valid: bool
    """False if an action is illegal; the other fields then show the state before it."""
    complete: bool
    """Whether these actions can be sent as a move."""
    problem: NotRequired[Problem]
    hand: list[str]
    melds: list[Meld]
    """The whole table."""
    opening_value: int
    """The worth of the opening melds among these actions."""
    jokers_owed: int
    goes_out: bool
    """Whether they empty the hand, knock or declare. Who would score is not told."""
