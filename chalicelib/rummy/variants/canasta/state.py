"""What a round of Canasta remembers, the events that only it has, and who may take the pile."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self, TypeAlias

from chalicelib.common.records import compared_by_type
from chalicelib.rummy.actions import DRAW_STOCK, Action
from chalicelib.rummy.cards import RANK, Card, Cards
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variants.canasta.judge import FEWEST_NATURALS, RED_THREES, blocks_the_pile, is_frozen

PileBar: TypeAlias = Literal["blocked", "frozen", "one_card"]

SIDES = 2
LATE_PASS = Action("pass", depth=0)
"""It passes even where the pile must be taken. No request can spell it."""


def cards_drawn(seat_count: int) -> int:
    return 2 if seat_count == SIDES else 1


def canastas_needed(seat_count: int) -> int:
    return 2 if seat_count == SIDES else 1


@compared_by_type
class CanastaRound(NamedTuple):
    minimums: tuple[int, ...]
    """By side: what its first melds must be worth."""
    red_threes: tuple[Cards, ...]
    is_exposed: tuple[bool, ...]
    """By seat: whether it has lost the chance to go out concealed."""
    earlier_melds: int
    """How many melds were on the table as this turn began."""


@compared_by_type
class RedThree(NamedTuple):
    seat: int
    set_aside: Card
    drawn: int
    """1 if it was replaced. It is not if it came with the pile, or if the stock was empty."""
    replacement: Card | None = None
    """None in the public form of the event."""

    @property
    def ends_turn(self) -> bool:
        return False

    def public(self) -> Self:
        return self._replace(replacement=None)

    def action(self) -> None:
        return None


@compared_by_type
class DrewTwo(NamedTuple):
    """Takes the place of `DrewStock` at a table of two."""

    seat: int
    cards: Cards
    """Empty in the public form of the event."""
    drawn: int
    """It is 1 if the stock had no more."""
    automatic: bool = False

    @property
    def ends_turn(self) -> bool:
        return False

    def public(self) -> Self:
        return self._replace(cards=())

    def action(self) -> Action:
        return DRAW_STOCK


@compared_by_type
class PassedLate(NamedTuple):
    """Takes the place of `Passed` where only a late player may pass, so that the pass can be replayed."""

    seat: int
    automatic: bool = False

    @property
    def ends_turn(self) -> bool:
        return True

    def public(self) -> Self:
        return self

    def action(self) -> Action:
        return LATE_PASS


def canasta_round(state: Round | SeatView) -> CanastaRound:
    assert isinstance(state.variant_state, CanastaRound)
    return state.variant_state


def side_melds(melds: Sequence[Meld], owners: Sequence[int], seat: int) -> dict[int, Meld]:
    """Returns the melds of this seat and its partner, by id."""
    return {index + 1: meld for index, meld in enumerate(melds) if (owners[index] - seat) % SIDES == 0}


def lay_red_threes(state: Round, seat: int, *, replaces: bool = True) -> tuple[Round, list[RedThree]]:
    """Lays down each red three in the seat's hand, and any that replaces one."""
    hand, stock, laid = list(state.hands[seat]), state.stock, []
    while (three := next((card for card in hand if card in RED_THREES), None)) is not None:
        drawn, stock = stock[:replaces], stock[replaces:]
        hand.remove(three)
        hand += drawn
        laid.append(RedThree(seat, three, len(drawn), *drawn))
    if not laid:
        return state, []
    own = canasta_round(state)
    hands, threes = list(state.hands), list(own.red_threes)
    hands[seat], threes[seat] = tuple(hand), (*threes[seat], *(event.set_aside for event in laid))
    return state._replace(hands=tuple(hands), stock=stock, variant_state=own._replace(red_threes=tuple(threes))), laid


def pile_bar(hand: Cards, pile: Cards, *, has_opened: bool) -> PileBar | None:
    """Says why this hand may not take the pile, if there is a reason before it tries to play the top card."""
    if blocks_the_pile(pile[-1]):
        return "blocked"
    if (is_frozen(pile) or not has_opened) and sum(RANK[card] == RANK[pile[-1]] for card in hand) < FEWEST_NATURALS:
        return "frozen"
    return "one_card" if len(hand) == len(pile) == 1 else None


def must_take_pile(state: Round | SeatView, seat: int, hand: Cards, pile: Cards) -> bool:
    """Says whether the seat may not pass when the stock is empty."""
    ranks = [meld.rank for meld in side_melds(state.melds, state.owners, seat).values()]
    return RANK[pile[-1]] in ranks and not is_frozen(pile) and not pile_bar(hand, pile, has_opened=True)
