"""The house rule `all_at_once_multiplier`: going out without having put a card on the table in an earlier turn."""

from typing import NamedTuple

from chalicelib.common.records import compared_by_type
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.scoring import Settlement
from chalicelib.rummy.state import Round


@compared_by_type
class LaidEarlier(NamedTuple):
    """A round's `own`, kept only under this rule."""

    by_seat: tuple[bool, ...]

    def also_by(self, seat: int) -> "LaidEarlier":
        return LaidEarlier((*self.by_seat[:seat], True, *self.by_seat[seat + 1 :]))


@compared_by_type
class AllAtOnce(NamedTuple):
    """A result's `breakdown`."""

    multiplier: int


def keeping_track(rules: Rules, state: Round) -> Round:
    """In a scenario, a seat that owns a meld or has had to open has laid earlier."""
    if rules.all_at_once_multiplier == 1:
        return state
    had_to_open = rules.opening_points > 0
    by_seat = tuple(seat in state.owners or (had_to_open and opened) for seat, opened in enumerate(state.opened))
    return state._replace(own=LaidEarlier(by_seat))


def multiplied(rules: Rules, state: Round, settlement: Settlement) -> Settlement:
    winner, factor = settlement.winner, rules.all_at_once_multiplier
    if winner is None or not isinstance(state.own, LaidEarlier) or state.own.by_seat[winner]:
        return settlement
    return Settlement(winner, tuple(factor * gain for gain in settlement.gains), AllAtOnce(factor))
