"""A table's rules. Each option is declared once, and requests, answers and storage follow from that declaration."""

from collections.abc import Iterable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args

from chalicelib.rummy.cards import ACE, HIGH_ACE, JOKER, KING, RANK, Card, Cards

JokerLimit: TypeAlias = Literal["any", "not_adjacent", "half", "one"]
Scoring: TypeAlias = Literal["bounty", "penalty"]

MIN_SEATS = 2
MAX_SEATS = 6
LAST_POSSIBLE_ROUND = 100


class About(NamedTuple):
    """Marks a field as an option, and says what it means and which values it takes."""

    meaning: str
    low: int | None = None
    high: int | None = None
    needs: str | None = None
    """Another option, which must be on for this one to be."""


class Option(NamedTuple):
    name: str
    type: Any
    """`int`, `bool` or a Literal of strings."""
    may_be_unset: bool
    about: About

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.type)


def options_declared_by(record: type) -> dict[str, Option]:
    options = {}
    for name, annotation in record.__annotations__.items():
        if hasattr(annotation, "__metadata__"):
            declared, about = get_args(annotation)
            types = get_args(declared) if isinstance(declared, UnionType) else (declared,)
            options[name] = Option(name, types[0], NoneType in types, about)
    return options


class Rules(NamedTuple):
    """Holds the options that several games share. One game's own options are in `variant_options`."""

    decks: Annotated[int, About("52-card decks.", 1, 3)]
    jokers: Annotated[int, About("Jokers in all.", 0, 8)]
    hand_size: Annotated[
        int | None,
        About("Cards dealt to each player. If unset, it depends on how many play.", 3, 15),
    ]
    opening_points: Annotated[int, About("Least value of the first lay-down.", 0, 60)]
    ace_high: Annotated[bool, About("Whether an ace may also follow the king.")]
    ace_points: Annotated[int, About("An ace's value, except below the two.", 1, 25)]
    joker_points: Annotated[int, About("The value of a joker in the hand, and on a table whose melds score.", 0, 100)]
    joker_swap: Annotated[bool, About("Whether a joker on the table can be swapped for its card.")]
    rediscard: Annotated[bool, About("Whether the discard just taken may be discarded.")]
    empty_stock: Annotated[Literal["turn_over", "reshuffle"], About("How the stock is rebuilt.")]
    scoring: Annotated[Scoring, About("Who scores the cards left in hands.")]
    stalemate_turns: Annotated[int, About("Idle turns in a row that end a round.", 10, 500)] = 100
    target_score: Annotated[int | None, About("The total that ends the game.", 1, 10_000)] = None
    max_rounds: Annotated[int | None, About("The round after which the game ends.", 1, LAST_POSSIBLE_ROUND)] = None

    variant: str = "basic"
    """Its name in the registry. It is here so that a cache keyed on the rules keeps variants apart."""
    edition: int = 1
    """Rises when a variant's fixed rules are corrected. A game keeps its edition, so it replays as it was played."""

    # House rules. The default of each leaves the game as it is without it.
    all_at_once_multiplier: Annotated[
        int, About("Multiplies a round's gains if its winner had put no card on the table before that turn.", 1, 4)
    ] = 1
    wrap_around: Annotated[bool, About("Whether K-A-2 is a run. Needs `ace_high`.", needs="ace_high")] = False
    must_discard: Annotated[bool, About("Whether the last card must be discarded.")] = False
    meld_jokers: Annotated[JokerLimit, About("How many jokers a meld may hold, and where.")] = "any"
    taken_discard: Annotated[
        Literal["opening", "free", "always"], About("When a discard that is taken must be played at once.")
    ] = "opening"
    joker_discard: Annotated[bool, About("Whether a joker may be discarded while another card can be.")] = True
    extra_first_card: Annotated[
        bool, About("Whether the first player is dealt the card that would be turned up, and begins without drawing.")
    ] = False
    swap_from_sets: Annotated[
        Literal["any", "complete"],
        About("With `complete`, a joker can be swapped out of a set only if it has four cards."),
    ] = "any"

    side_count: int | None = None
    """In a game with partners, the seats take turns to belong to this many sides. The variant fixes it."""
    variant_options: Any = None
    """A named tuple of the variant's own options, if it has any."""

    def options(self) -> dict[str, Any]:
        """Returns every option by name, the variant's own included."""
        shared = {name: getattr(self, name) for name in SHARED_OPTIONS}
        return shared | self.variant_options._asdict() if self.variant_options else shared

    def with_options(self, changes: Mapping[str, Any]) -> "Rules":
        rules = self._replace(**{name: value for name, value in changes.items() if name in self._fields})
        others = {name: value for name, value in changes.items() if name not in self._fields}
        return rules._replace(variant_options=self.variant_options._replace(**others)) if others else rules

    @property
    def has_house_rules(self) -> bool:
        return any(getattr(self, name) != self._field_defaults[name] for name in HOUSE_RULES)

    def side_of(self, seat: int) -> int:
        """Without partners, each seat is a side of its own."""
        return seat % self.side_count if self.side_count else seat

    def has_partners(self, seat_count: int) -> bool:
        return self.side_count is not None and seat_count > self.side_count

    @property
    def top_rank(self) -> int:
        """The highest place in a run that does not turn the corner."""
        return HIGH_ACE if self.ace_high else KING

    @property
    def past_king(self) -> int:
        """How many ranks may follow the king in a run of three: none, the ace, or the ace and the two."""
        return self.ace_high + self.wrap_around

    @property
    def longest_run(self) -> int:
        return KING if self.wrap_around else self.top_rank

    @property
    def card_points(self) -> tuple[int, ...]:
        """By card: what it counts in a hand."""
        return points_by_card(self.ace_points, self.joker_points)

    def hand_points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.card_points.__getitem__, cards))

    def cards_dealt(self, seat_count: int) -> int:
        if self.hand_size is not None:
            return self.hand_size
        return 10 if seat_count == 2 else 7 if seat_count <= 4 else 6

    def deck(self) -> Cards:
        """Returns every card in play, unshuffled."""
        return tuple(range(JOKER)) * self.decks + (JOKER,) * self.jokers


SHARED_OPTIONS = options_declared_by(Rules)
BASE_OPTIONS = Rules._fields[: Rules._fields.index("variant")]
"""Every game has a value for these, even where a table cannot change it."""
HOUSE_RULES = tuple(name for name in SHARED_OPTIONS if name not in BASE_OPTIONS)


@cache
def points_by_card(ace_points: int, joker_points: int) -> tuple[int, ...]:
    return (*(ace_points if rank == ACE else min(rank, 10) for rank in RANK[:JOKER]), joker_points)


BASIC = Rules(
    decks=1,
    jokers=2,
    hand_size=None,
    opening_points=0,
    ace_high=False,
    ace_points=1,
    joker_points=15,
    joker_swap=False,
    rediscard=False,
    empty_stock="turn_over",
    scoring="bounty",
)
ROMME = Rules(
    decks=2,
    jokers=6,
    hand_size=13,
    opening_points=30,
    ace_high=True,
    ace_points=11,
    joker_points=20,
    joker_swap=True,
    rediscard=True,
    empty_stock="reshuffle",
    scoring="penalty",
    variant="romme",
)
VARIANTS = {"basic": BASIC, "romme": ROMME}
"""Ready rules for programs that call the solver. `variants/registry.py` lists every game."""
