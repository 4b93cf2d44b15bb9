"""What every answer's shape is made from.

Shapes are typed dictionaries, so mypy checks the code that builds them and pydantic derives their schemas, while a
request pays for neither. Values that may gain members are plain strings: a closed enum breaks shipped clients.
"""

from typing import Annotated, Any, NotRequired, get_args

from pydantic import ConfigDict, WithJsonSchema, with_config
from typing_extensions import TypedDict

from chalicelib.api.http.problems import STATUS
from chalicelib.common.refusals import Case
from chalicelib.games.game import Status
from chalicelib.rummy.meld_faults import Reason

VALUES_KEY = "x-values"
Time = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
# Without a format, Java's and Kotlin's generators make a BigDecimal, which Kotlin writes as a string.
Points = Annotated[float, WithJsonSchema({"type": "number", "format": "double"})]


class Values:
    """For `Annotated[str, ...]`."""

    def __init__(self, source: object) -> None:
        """`source` is a Literal, a union of them, or a tuple of strings."""
        self.source = source

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return handler(schema) | {VALUES_KEY: list(dict.fromkeys(_strings_in(self.source)))}


@with_config(ConfigDict(use_attribute_docstrings=True))
class Shape(TypedDict):
    pass


class FieldError(Shape):
    field: str
    """A path with dots, such as `actions.0.card`."""
    message: str


class Problem(Shape):
    """An RFC 9457 problem document. The facts in `detail` also come as fields, for translation."""

    type: str
    title: str
    status: int
    code: Annotated[str, Values(tuple(STATUS))]
    """What a program should act on."""
    detail: str
    """A sentence that can be shown to a player."""
    errors: NotRequired[list[FieldError]]
    action_index: NotRequired[int]
    """The action that was refused, counted from 0."""
    current_version: NotRequired[int]
    reason: NotRequired[Annotated[str, Values((Reason, "unknown_acting_player", "address_removed", Case))]]
    """In `invalid_meld` and `invalid_lay_off`: what is wrong with the cards. In `unauthenticated`: that
    the app's token is good, but `Acting-Player` names none of its players. In `alert_failed`: that the chat
    does not know the address, which has been removed. The other values tell apart the cases of one code, as
    `detail` does."""
    game_status: NotRequired[Annotated[str, Values(Status)]]
    round_number: NotRequired[int]
    points: NotRequired[int]
    required_points: NotRequired[int]
    required_players: NotRequired[int]
    card: NotRequired[str]
    cards: NotRequired[list[str]]
    meld_id: NotRequired[int]
    jokers_owed: NotRequired[int]
    limit: NotRequired[int]
    limit_name: NotRequired[str]
    """In `rate_limited`: the operator's limit that was reached, such as `max_public_tables`. `limit` is its value."""
    retry_after: NotRequired[int]
    """With a `limit` in `rate_limited`: the seconds in `Retry-After`."""
    away_days_left: NotRequired[int]
    action: NotRequired[str]
    """In `action_not_allowed`: its type."""


def _strings_in(source: object) -> list[str]:
    if isinstance(source, str):
        return [source]
    return [
        value for part in (source if isinstance(source, tuple) else get_args(source)) for value in _strings_in(part)
    ]
