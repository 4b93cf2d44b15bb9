"""The options that the engine reads, and the variants that name a set of them."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.common.refusals import invalid_field
from chalicelib.rummy.cards import ACE, HIGH_ACE, JOKER, KING, RANK, Card, Cards

EmptyStock: TypeAlias = Literal["turn_over", "reshuffle"]
Scoring: TypeAlias = Literal["bounty", "penalty"]

MIN_SEATS = 2
MAX_SEATS = 6
MIN_STOCK = 8
LAST_POSSIBLE_ROUND = 100


class Rules(NamedTuple):
    decks: int
    jokers: int
    hand_size: int | None
    opening_points: int
    ace_high: bool
    ace_points: int
    joker_points: int
    joker_swap: bool
    rediscard: bool
    empty_stock: EmptyStock
    scoring: Scoring
    stalemate_turns: int = 100
    target_score: int | None = None
    max_rounds: int | None = None

    @property
    def top_rank(self) -> int:
        """The highest place in a run."""
        return HIGH_ACE if self.ace_high else KING

    @property
    def card_points(self) -> tuple[int, ...]:
        """By card: what it counts in a hand."""
        return _card_points(self.ace_points, self.joker_points)

    def hand_points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.card_points.__getitem__, cards))

    def cards_dealt(self, seat_count: int) -> int:
        if self.hand_size is not None:
            return self.hand_size
        return 10 if seat_count == 2 else 7 if seat_count <= 4 else 6

    def deck(self) -> Cards:
        """Every card in play, unshuffled."""
        return tuple(range(JOKER)) * self.decks + (JOKER,) * self.jokers


@cache
def _card_points(ace_points: int, joker_points: int) -> tuple[int, ...]:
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
)
VARIANTS = {"basic": BASIC, "romme": ROMME}


def require_playable(rules: Rules, seat_count: int) -> None:
    """Refuses options that do not work for some number of players up to `seat_count`."""
    deck_size = len(rules.deck())
    for players in range(MIN_SEATS, seat_count + 1):
        hand_size = rules.cards_dealt(players)
        if deck_size - players * hand_size - 1 < MIN_STOCK:
            raise invalid_field(
                "rules.hand_size",
                f"dealing {hand_size} of {deck_size} cards to each of {players} players leaves fewer than "
                f"{MIN_STOCK} in the stock; deal fewer cards or add a deck",
            )
        if rules.opening_points > 10 * hand_size:
            raise invalid_field("rules.opening_points", f"at most {10 * hand_size} with hands of {hand_size} cards")
