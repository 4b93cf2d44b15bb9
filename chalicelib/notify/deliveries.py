"""A delivery, how often it is tried, and what the service needs of a channel and of the queue."""

import json
from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from chalicelib.games.change import Change
from chalicelib.games.game import GameResult
from chalicelib.notify.notices import Notice

Kind: TypeAlias = Literal["greeting", "hang_up", "socket", "push", "web_push", "chat", "webhook"]
QUEUED_KINDS = ("web_push", "chat", "webhook")
"""These go to other people's servers, which may be slow, so the stream worker never sends them itself."""

HOUR = 3600
LONGEST_PAUSE = 11 * HOUR
"""SQS hides a message for at most 12 hours from when it was received."""
JITTER = 0.1
"""A pause is lengthened by up to this share, so that what failed together does not all come back together."""

# Seconds before each further attempt. A prompt for a socket or a phone is soon worthless; an integrator may be down.
_SOCKET_PAUSES = (1, 2, 5)
_ALERT_PAUSES = (5, 30, 120, 600, 1800)
_PAUSES: dict[Kind, tuple[int, ...]] = {
    "greeting": _SOCKET_PAUSES,
    "hang_up": _SOCKET_PAUSES,
    "socket": _SOCKET_PAUSES,
    "push": (5, 30, 120),
    "web_push": _ALERT_PAUSES,
    "chat": _ALERT_PAUSES,
    "webhook": (5, 30, 120, 600, 1800, HOUR, 3 * HOUR, 6 * HOUR, *[10 * HOUR] * 6),
}
MOST_ATTEMPTS = len(_PAUSES["webhook"]) + 1
"""The queue's maxReceiveCount, after which a webhook is dead-lettered."""
Address = TypeVar("Address", contravariant=True)
QUEUE_BATCH = 10
"""The most deliveries that SQS takes in one call."""


class Delivery(NamedTuple):
    kind: Kind
    receiver: str
    """The id of a connection, a device or an app, or for a chat the player's."""
    notice: Notice | None = None
    player_ids: tuple[str, ...] = ()
    """The device's owner, or the app's players whom the notice concerns."""
    actor_id: str | None = None
    """In a push or an alert, this is the player who caused it, if one did."""
    external_ref: str | None = None
    """It is sent only in a webhook to the app that set it."""
    result: GameResult | None = None
    """It is sent only in a webhook for `game_ended`. It is queued, since the game may be removed before a retry."""
    seated_ids: tuple[str | None, ...] = ()
    """With `result`, this is the player in each seat, leavers included."""
    change: Change | None = None
    """It saves a frame or a push from reading the game. It holds every card, so it is never written to a queue."""

    def pause_after(self, attempts: int, rng: Random, at_least: int) -> int | None:
        """Returns the seconds until the next attempt, or None when it is time to give up."""
        pauses = _PAUSES[self.kind]
        if attempts > len(pauses):
            return None
        return min(int(max(pauses[attempts - 1], at_least) * rng.uniform(1, 1 + JITTER)), LONGEST_PAUSE)

    def to_json(self) -> str:
        """The fields are named, for whoever reads the dead-letter queue."""
        fields = {name: value for name, value in self._asdict().items() if name != "change"}
        nested = {"notice": self.notice and self.notice._asdict(), "result": self.result and self.result._asdict()}
        return json.dumps(fields | nested)


def read_delivery(text: str) -> Delivery:
    fields = json.loads(text)
    if fields["kind"] not in _PAUSES:
        raise ValueError("not a kind of delivery")
    notice = fields["notice"] and Notice(**fields["notice"])
    result = _read_result(**fields["result"]) if fields.get("result") else None
    later = fields.get("actor_id"), fields.get("external_ref"), result, tuple(fields.get("seated_ids", ()))
    return Delivery(fields["kind"], fields["receiver"], notice, tuple(fields["player_ids"]), *later)


def _read_result(reason: str, standings: list[list[int]], is_void: bool = False, **by_seat: list[int]) -> GameResult:
    places = tuple((seat, rank, score) for seat, rank, score in standings)
    bonuses, rating_changes = (tuple(by_seat.get(name, ())) for name in ("bonuses", "rating_changes"))
    return GameResult(reason, places, bonuses, rating_changes, is_void)


class Gone(Exception):
    """The address will not work again."""


class Undelivered(Exception):
    """The receiver did not take it, but may later. The message is one of our own phrases, and is safe to log."""

    def __init__(self, reason: str, retry_after: int = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after
        """The receiver asked to be left alone for this many seconds."""


class Channel(Protocol[Address]):
    def send(self, address: Address, notice: Notice) -> None:
        """Raises Gone or Undelivered."""


class Connections(Protocol):
    """The open WebSockets, by connection id."""

    def post(self, connection_id: str, frame: Mapping[str, object]) -> None:
        """Raises Gone, also while the connection is still being opened."""

    def close(self, connection_id: str) -> None: ...


class Queue(Protocol):
    def put(self, deliveries: Sequence[Delivery]) -> None:
        """If this raises, some of them may have been queued."""
