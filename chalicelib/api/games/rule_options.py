"""A variant and its options, as a request chooses them."""

from pydantic import Field

from chalicelib.api.http.fields import VariantName
from chalicelib.api.http.parsing import Body
from chalicelib.rummy.rules import VARIANTS, EmptyStock, Rules, Scoring


class RuleOptions(Body):
    """Changes to a variant's rules. An option that is left out keeps the variant's value."""

    decks: int | None = Field(None, ge=1, le=3, description="52-card decks.")
    jokers: int | None = Field(None, ge=0, le=8, description="Jokers in all.")
    hand_size: int | None = Field(None, ge=3, le=15, description="Cards dealt to each player.")
    opening_points: int | None = Field(None, ge=0, le=60, description="Least value of the first lay-down.")
    ace_high: bool | None = Field(None, description="Whether an ace may also follow the king.")
    ace_points: int | None = Field(None, ge=1, le=25, description="An ace's value, except below the two.")
    joker_points: int | None = Field(None, ge=0, le=100, description="The value of a joker left in the hand.")
    joker_swap: bool | None = Field(None, description="Whether a joker on the table can be swapped for its card.")
    rediscard: bool | None = Field(None, description="Whether the discard just taken may be discarded.")
    empty_stock: EmptyStock | None = Field(None, description="How the stock is rebuilt.")
    scoring: Scoring | None = Field(None, description="Who scores the cards left in hands.")
    stalemate_turns: int | None = Field(None, ge=10, le=500, description="Idle turns in a row that end a round.")
    target_score: int | None = Field(None, ge=1, le=10_000, description="The total that ends the game.")
    max_rounds: int | None = Field(None, ge=1, le=100, description="The round after which the game ends.")


class RulesChoice(Body):
    variant: VariantName
    rules: RuleOptions | None = None

    def chosen_rules(self) -> Rules:
        return VARIANTS[self.variant]._replace(**(self.rules.model_dump(exclude_none=True) if self.rules else {}))
