"""The options on the wire, in requests and in answers. Both models are made from the options' one declaration."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, NotRequired

from pydantic import Field, create_model
from typing_extensions import TypedDict

from chalicelib.api.http.fields import VariantName
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.values import Values
from chalicelib.rummy import rules as domain
from chalicelib.rummy.options import FIRST_OPTIONS, OPTIONS, Option
from chalicelib.rummy.variants.registry import choose_rules, variant_of


def _in_a_request(option: Option) -> tuple[Any, Any]:
    meaning, low, high = option.about[:3]
    return option.type | None, Field(None, ge=low, le=high, description=meaning)


def _in_an_answer(option: Option) -> Any:
    shown: Any = Annotated[str, Values(option.choices)] if option.choices else option.type
    return shown if option.name in FIRST_OPTIONS and not option.may_be_unset else NotRequired[shown]


if TYPE_CHECKING:
    RuleOptions = Body
    Rules = dict[str, object]
else:
    RuleOptions = create_model(
        "RuleOptions",
        __base__=Body,
        __doc__="Changes to a variant's rules. An option that is left out keeps the variant's value, and "
        "one that the variant lacks is refused.",
        **{name: _in_a_request(option) for name, option in OPTIONS.items()},
    )
    Rules = TypedDict("Rules", {name: _in_an_answer(option) for name, option in OPTIONS.items()})
    Rules.__doc__ = (
        "The variant's options as they are in force. RuleOptions says what each means. The required fields are sent "
        "for every variant, also where they are fixed; `GET /v1/variants` lists those that a request may hold."
    )


class RulesChoice(Body):
    variant: VariantName
    rules: RuleOptions | None = None

    def chosen_rules(self, seat_count: int = domain.MIN_SEATS) -> domain.Rules:
        return choose_rules(self.variant, self.rules.model_dump(exclude_none=True) if self.rules else {}, seat_count)


@lru_cache(maxsize=64)
def rules_view(rules: domain.Rules) -> Rules:
    """Cached, since most tables play a variant as it comes. Callers must not change the result."""
    shown = (*FIRST_OPTIONS, *variant_of(rules).options)
    return {name: value for name in shown if (value := getattr(rules, name)) is not None}
