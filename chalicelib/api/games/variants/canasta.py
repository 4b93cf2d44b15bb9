"""Canasta on the wire."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, NotRequired

from chalicelib.api.games import result_shapes
from chalicelib.api.games import shapes as shared
from chalicelib.api.games.event_shapes import GameEvent, TypeFields
from chalicelib.api.games.variants.base import Fields, Wire
from chalicelib.api.http.shapes import Problem, Shape, Values
from chalicelib.rummy.cards import NAMES, names
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.canasta.judge import CanastaKind, MeldFault, is_frozen
from chalicelib.rummy.variants.canasta.scoring import GOING_OUT, SideScores
from chalicelib.rummy.variants.canasta.state import SIDES, DrewTwo, PassedLate, PileBar, RedThree, canasta_round
from chalicelib.rummy.variants.canasta.turn import TurnFault


class RoundFields(Shape):
    frozen: NotRequired[bool]
    """In Canasta: whether the pile holds a wild card or a red three. For a side that has not opened, it is frozen
    in any case."""


class MeldFields(Shape):
    canasta: NotRequired[Annotated[str, Values(CanastaKind)]]
    """In Canasta, on a meld of seven cards or more. A `natural` one has no wild card."""


class SeatFields(Shape):
    red_threes: NotRequired[int]
    """In a round of Canasta: how many this seat has laid down."""


class YouFields(Shape):
    opening_points: NotRequired[int]
    """In a round of Canasta: what your side's first melds must be worth. It takes the place of the one in `rules`."""


class RoundSide(Shape):
    """How a side's gain in a round of Canasta came about."""

    side: int
    melded_points: int
    natural_canastas: int
    mixed_canastas: int
    canasta_points: int
    red_threes: int
    red_three_points: int
    """Negative if the side has no meld."""
    going_out_points: int
    hand_points: int
    """Of all the side's hands. They are taken off."""
    gained: int


class ResultFields(Shape):
    sides: NotRequired[list[RoundSide]]
    """In Canasta, unless the round was abandoned."""
    concealed: NotRequired[bool]
    """In Canasta: whether the winner went out concealed."""


class EventFields(Shape):
    cards: NotRequired[list[str]]
    """In Canasta for two, `drew_stock` has all the cards drawn, only for that seat, except in a replay."""
    count: NotRequired[int]
    """In that event and in `red_three`: how many cards came from the stock."""
    replacement: NotRequired[str]
    """In `red_three`: the card drawn in its place, only for that seat, except in a replay."""


class ProblemFields(Shape):
    reason: Annotated[str, Values((PileBar, MeldFault, TurnFault))]
    """In `cannot_take_pile`: what stands in the way."""
    canastas_needed: NotRequired[int]


class CanastaWire(Wire):
    events: ClassVar[Mapping[str, TypeFields]] = {
        "drew_stock": TypeFields({"seat"}, {"card", "cards", "count", "automatic"}),
        "red_three": TypeFields({"seat", "card", "count"}, {"replacement"}),
    }
    shapes: ClassVar[Mapping[type, type]] = {
        shared.Round: RoundFields,
        shared.Seat: SeatFields,
        shared.You: YouFields,
        result_shapes.Meld: MeldFields,
        result_shapes.HandMeld: MeldFields,
        result_shapes.RoundResult: ResultFields,
        GameEvent: EventFields,
        Problem: ProblemFields,
    }
    merits: ClassVar[Mapping[str, str]] = {
        "takes_pile": "{card} can be played, and brings a pile of {count}.",
        "leaves_pile": "The pile is not worth the cards that it would take.",
        "plays_for_more": "Your side is likely to gain more by playing on than by going out.",
        "makes_canasta": "This makes a canasta.",
        "freezes_pile": "{card} freezes the pile, so the other side needs a natural pair to take it.",
        "blocks_pile": "{card} keeps the next player from taking the pile.",
        "keeps_for_pile": "Cards that stay in the hand can win the pile, or make a better meld.",
    }
    faults: ClassVar[Mapping[str, str]] = {
        "out_too_early": "Your side was likely to gain more by playing on.",
        "missed_pile": "The pile of {count} was worth taking.",
        "needless_pile": "The pile of {count} was not worth the cards that it took.",
        "missed_canasta": "You could have made a canasta.",
        "spent_wild": "It was better to keep a wild card.",
        "laid_too_many": "It was better to hold {count} back, to fight for the pile.",
        "missed_freeze": "It was worth {card} to keep the other side from the pile.",
        "missed_block": "{card} would have kept the next player from the pile.",
        "fed_their_meld": "{card} fits a meld of the other side, so it offers them the pile.",
        "broke_natural_pair": "{card} was part of a natural pair, which can take even a frozen pile.",
    }

    def round(self, rules: Rules, state: Round) -> RoundFields:
        return {"frozen": is_frozen(state.discard)}

    def seats(self, rules: Rules, state: Round) -> list[SeatFields]:
        return [{"red_threes": len(cards)} for cards in canasta_round(state).red_threes]

    def you(self, rules: Rules, state: Round, seat: int) -> YouFields:
        return {"opening_points": canasta_round(state).minimums[seat % SIDES]}

    def result(self, breakdown: SideScores) -> ResultFields:
        sides: list[RoundSide] = [
            {
                "side": side,
                "melded_points": score.melded_points,
                "natural_canastas": score.natural_canastas,
                "mixed_canastas": score.mixed_canastas,
                "canasta_points": score.canasta_points,
                "red_threes": score.red_threes,
                "red_three_points": score.red_three_points,
                "going_out_points": score.going_out_points,
                "hand_points": score.hand_points,
                "gained": score.total,
            }
            for side, score in enumerate(breakdown.sides)
        ]
        return {"sides": sides, "concealed": any(score.going_out_points > GOING_OUT for score in breakdown.sides)}

    def event(self, rules: Rules, event: RedThree | DrewTwo | PassedLate, shows_private_cards: bool) -> Fields:
        match event if shows_private_cards else event.public():
            case RedThree(seat, card, count, drawn):
                shown = {} if drawn is None else {"replacement": NAMES[drawn]}
                return {"type": "red_three", "seat": seat, "card": NAMES[card], "count": count, **shown}
            case DrewTwo(seat, cards, count):
                private = {"card": NAMES[cards[0]], "cards": names(cards)} if cards else {}
                return {"type": "drew_stock", "seat": seat, "count": count, **private}
        return {"type": "passed", "seat": event.seat}
