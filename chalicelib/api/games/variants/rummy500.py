"""Rummy 500 on the wire."""

from collections.abc import Mapping
from typing import ClassVar, NotRequired

from chalicelib.api.games import result_shapes
from chalicelib.api.games import shapes as shared
from chalicelib.api.games.variants.base import Wire
from chalicelib.api.http.shapes import Shape
from chalicelib.rummy.judge import Judge
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.rummy500.points import LaidBy, MeldedPoints


class MeldFields(Shape):
    laid_by: NotRequired[list[int]]
    """In Rummy 500's `round.melds`: for each card, the seat that put it there and scores it."""


class SeatFields(Shape):
    melded_points: NotRequired[int]
    """In a round of Rummy 500: the worth of the cards that this seat has put on the table."""


class Rummy500Wire(Wire):
    shapes: ClassVar[Mapping[type, type]] = {
        result_shapes.Meld: MeldFields,
        shared.Seat: SeatFields,
        result_shapes.RoundSeat: SeatFields,
    }

    def melds(self, state: Round) -> list[MeldFields]:
        assert isinstance(state.variant_state, LaidBy)
        return [{"laid_by": list(seats)} for seats in state.variant_state.by_meld]

    def seats(self, rules: Rules, state: Round) -> list[SeatFields]:
        assert isinstance(state.variant_state, LaidBy)
        return [{"melded_points": each} for each in state.variant_state.points(rules, state.melds, len(state.hands))]

    def result_seats(self, judge: Judge, breakdown: MeldedPoints) -> list[SeatFields]:
        return [{"melded_points": each} for each in breakdown.by_seat]
