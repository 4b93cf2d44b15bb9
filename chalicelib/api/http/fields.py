"""Request fields that several routes share."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, Field, WithJsonSchema

from chalicelib.api.http.parsing import Body
from chalicelib.common.ids import CODE_LENGTH, parse_code
from chalicelib.games.names import LONGEST_NAME
from chalicelib.rummy.cards import NAMES, Card, Cards, parse_card
from chalicelib.rummy.rules import MAX_SEATS, MIN_SEATS
from chalicelib.rummy.variants.registry import REGISTRY

LARGEST_INT = 2**31 - 1
"""Generated clients hold integers in 32 bits."""


def _name(typed: str) -> str:
    from chalicelib.common import text  # Not on the move path.

    name = text.tidied(typed)
    if text.is_blank(name) or len(name) > LONGEST_NAME:
        raise ValueError(f"must be 1 to {LONGEST_NAME} characters, not all of them invisible")
    if text.has_controls(name):
        raise ValueError("must not contain control characters")
    return name


def tidy_lines(typed: str) -> str:
    """Reads a text that may have line breaks."""
    from chalicelib.common import text  # Not on the move path.

    lines = text.tidied(typed).expandtabs(1).splitlines()
    if any(map(text.has_controls, lines)):
        raise ValueError("must not contain control characters other than line breaks")
    return "\n".join(lines)


Name = Annotated[
    str,
    AfterValidator(_name),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": LONGEST_NAME}),
    Field(description="1 to 32 characters after trimming: any script and emoji, not all invisible, no controls."),
]
CardText = Annotated[
    str,
    AfterValidator(lambda text: NAMES[parse_card(text)]),
    # A pattern would make generated clients refuse the other spellings that are read, such as "th" and "Q♥".
    WithJsonSchema({"type": "string", "format": "card"}),
]
Code = Annotated[
    str,
    AfterValidator(lambda text: parse_code(text)),
    WithJsonSchema({"type": "string", "minLength": CODE_LENGTH}),
    Field(description="8 characters, in any case, with or without spaces and hyphens."),
]
Id = Annotated[str, Field(max_length=64)]
if TYPE_CHECKING:
    VariantName = str
else:
    VariantName = Literal[tuple(REGISTRY)]
SeatCount = Annotated[int, Field(ge=MIN_SEATS, le=MAX_SEATS)]
Counter = Annotated[int, Field(ge=0, le=LARGEST_INT)]

MOST_CARDS = 20
Hand = Annotated[list[CardText], Field(max_length=MOST_CARDS)]
LargeHand = Annotated[list[CardText], Field(max_length=max(variant.most_cards for variant in REGISTRY.values()))]
"""The variant then applies its own limit."""


def to_card(text: str | None) -> Card | None:
    return None if text is None else parse_card(text)


def to_cards(texts: list[str]) -> Cards:
    return tuple(map(parse_card, texts))


class CodeRequest(Body):
    code: Code
