"""What a variant can add to requests and answers. Its state and its events show only what these methods name."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from chalicelib.api.games.event_shapes import TypeFields
from chalicelib.rummy.judge import Judge
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Round

Fields: TypeAlias = Mapping[str, object]


class Wire:
    """Each view returns the fields to add. One that returns a list has an entry for each seat or meld, or none."""

    actions: ClassVar[Mapping[str, TypeFields]] = {}
    """The variant's own actions, by type."""
    events: ClassVar[Mapping[str, TypeFields]] = {}
    """The variant's own events, and the shared ones to which it adds a field, by type."""
    shapes: ClassVar[Mapping[type, type]] = {}
    """By shared shape, the variant's additions to it in the contract: fields, with their values and descriptions."""
    merits: ClassVar[Mapping[str, str]] = {}
    faults: ClassVar[Mapping[str, str]] = {}
    """The sentences of the coach's reasons that only this variant gives, by code."""

    def round(self, rules: Rules, state: Round) -> Fields:
        return {}

    def melds(self, state: Round) -> Sequence[Fields]:
        return ()

    def seats(self, rules: Rules, state: Round) -> Sequence[Fields]:
        return ()

    def you(self, rules: Rules, state: Round, seat: int) -> Fields:
        """Only this seat's own player is shown these."""
        return {}

    def result(self, breakdown: Any) -> Fields:
        return {}

    def result_seats(self, judge: Judge, breakdown: Any) -> Sequence[Fields]:
        return ()

    def event(self, rules: Rules, event: Any, shows_private_cards: bool) -> Fields:
        raise TypeError(f"no view shows {type(event).__name__}")
