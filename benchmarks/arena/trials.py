"""What each variant's computer players are measured against."""

from collections.abc import Mapping
from typing import NamedTuple

LADDER = ("hard:normal", "normal:easy")


class Trial(NamedTuple):
    yardstick: str = "normal"
    hard_wins: Mapping[str, float] = {}
    """By opponent: the share of two-seat matches that `hard` should win."""
    has_patient: bool = True

    @property
    def pairings(self) -> tuple[str, ...]:
        held_out = ["hard:patient"] if self.has_patient else []
        return tuple(dict.fromkeys((f"hard:{self.yardstick}", *held_out, *LADDER)))


TRIALS = {
    "basic": Trial("baseline", {"baseline": 0.87, "patient": 0.8}),
    "romme": Trial("baseline", {"baseline": 0.83, "patient": 0.8}),
    "kalooki": Trial("baseline"),
    "gin": Trial("simple", {"simple": 0.84, "patient": 0.7}),
    "rummy500": Trial(),
    "indian": Trial(hard_wins={"normal": 0.65}),
    "canasta": Trial(has_patient=False),
    "contract": Trial(has_patient=False),
}
