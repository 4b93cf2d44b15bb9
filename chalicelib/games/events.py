"""What happens to a game, beyond the cards played in a round."""

from typing import Literal, NamedTuple, TypeAlias

from chalicelib.common.records import compared_by_type
from chalicelib.games.game import Choice, GameResult, LeaveReason, RoundResult
from chalicelib.rummy.cards import Card, Cards
from chalicelib.rummy.events import RoundEvent

Canceller: TypeAlias = Literal["players", "app", "organiser"]


@compared_by_type
class PlayerJoined(NamedTuple):
    player_id: str


@compared_by_type
class PlayerLeft(NamedTuple):
    player_id: str
    seat: int | None
    reason: LeaveReason


@compared_by_type
class PlayerReturned(NamedTuple):
    player_id: str
    seat: int


@compared_by_type
class RoundStarted(NamedTuple):
    round_number: int
    dealer: int
    turn: int
    stock_count: int
    discard_top: Card | None
    deal_commitment: bytes
    hands: tuple[Cards, ...]
    wild_card: Card | None = None
    covered: Cards = ()
    """The cards that the deal turned up before `discard_top`, oldest first."""


@compared_by_type
class TurnTimedOut(NamedTuple):
    seat: int


@compared_by_type
class HostChanged(NamedTuple):
    seat: int


@compared_by_type
class Decided(NamedTuple):
    seat: int
    choice: Choice


@compared_by_type
class RoundEnded(NamedTuple):
    result: RoundResult


@compared_by_type
class GameEnded(NamedTuple):
    result: GameResult


@compared_by_type
class CalledOff(NamedTuple):
    by: Canceller


@compared_by_type
class RematchCreated(NamedTuple):
    rematch_id: str


Event: TypeAlias = (
    RoundEvent
    | PlayerJoined
    | PlayerLeft
    | PlayerReturned
    | RoundStarted
    | TurnTimedOut
    | HostChanged
    | Decided
    | RoundEnded
    | GameEnded
    | CalledOff
    | RematchCreated
)
