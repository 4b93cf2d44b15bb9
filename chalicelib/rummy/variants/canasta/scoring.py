"""What a side's cards are worth in Canasta."""

from collections.abc import Sequence
from typing import NamedTuple

from chalicelib.common.records import compared_by_type
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variants.canasta.judge import CANASTA, CARD_POINTS, canasta_kind
from chalicelib.rummy.variants.canasta.state import SIDES, CanastaRound, canasta_round, side_melds

NATURAL_CANASTA = 500
MIXED_CANASTA = 300
RED_THREE = 100
GOING_OUT = 100
_ALL_RED_THREES = 4
_MINIMUMS = ((0, 15), (1500, 50), (3000, 90))
"""Each is for a total below its first number."""
_HIGHEST_MINIMUM = 120


class SideScore(NamedTuple):
    melded_points: int
    natural_canastas: int
    mixed_canastas: int
    red_threes: int
    going_out_points: int = 0
    hand_points: int = 0

    @property
    def canasta_points(self) -> int:
        return NATURAL_CANASTA * self.natural_canastas + MIXED_CANASTA * self.mixed_canastas

    @property
    def red_three_points(self) -> int:
        points = RED_THREE * self.red_threes * (2 if self.red_threes == _ALL_RED_THREES else 1)
        return points if self.melded_points else -points

    @property
    def total(self) -> int:
        bonuses = self.canasta_points + self.red_three_points + self.going_out_points
        return self.melded_points + bonuses - self.hand_points


@compared_by_type
class SideScores(NamedTuple):
    """A result's `breakdown`."""

    sides: tuple[SideScore, ...]


def opening_minimum(total: int) -> int:
    return next((minimum for below, minimum in _MINIMUMS if total < below), _HIGHEST_MINIMUM)


def on_the_table(state: Round | SeatView, side: int) -> SideScore:
    """Counts the side's melds and red threes."""
    melds = side_melds(state.melds, state.owners, side).values()
    kinds = list(map(canasta_kind, melds))
    points = sum([CARD_POINTS[card] for meld in melds for card in meld.cards])
    threes = sum(map(len, canasta_round(state).red_threes[side::SIDES]))
    return SideScore(points, kinds.count("natural"), kinds.count("mixed"), threes)


def is_concealed(own: CanastaRound, seat: int, melds: Sequence[Meld]) -> bool:
    """Says whether the seat on turn, if its hand is empty, has gone out concealed."""
    return not own.is_exposed[seat] and any(len(meld.cards) >= CANASTA for meld in melds[own.earlier_melds :])


def final_score(end: Round, side: int) -> SideScore:
    has_gone_out = end.ending == "out" and end.turn % SIDES == side
    bonus = GOING_OUT * (1 + is_concealed(canasta_round(end), end.turn, end.melds)) if has_gone_out else 0
    held = sum([CARD_POINTS[card] for hand in end.hands[side::SIDES] for card in hand])
    return on_the_table(end, side)._replace(going_out_points=bonus, hand_points=held)
