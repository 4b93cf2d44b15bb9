"""The client: every operation of the API, and what is built on them."""

import copy
import re
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple, Self

from rummy_client.calls import Call
from rummy_client.chat import Chat
from rummy_client.operations import Operations
from rummy_client.sockets import Socket
from rummy_client.staging import StagedMove
from rummy_client.subscription import Subscription
from rummy_client.transport import Transport
from rummy_client.types import Game, MoveAction, MoveOutcome, SocketTicketRequest


class _Holder(NamedTuple):
    """Whom a request or a socket is for."""

    token: str | None = None
    acting_player: str | None = None
    watch_token: str | None = None


class _Channel:
    """One holder's socket, and the subscriptions and chats that share it."""

    def __init__(self, get_url: Callable[[], str]) -> None:
        self.socket = Socket(get_url, self)
        self.followers: tuple[Subscription | Chat, ...] = ()

    def of_game(self, game_id: object) -> list[Subscription]:
        return [each for each in self.followers if isinstance(each, Subscription) and each.game["id"] == game_id]

    def on_socket(self, is_ready: bool) -> None:
        for follower in self.followers:
            follower._on_socket(is_ready)

    def on_frame(self, frame: Any) -> None:
        for follower in self.followers:
            if isinstance(follower, Chat) or follower.game["id"] == frame.get("game_id"):
                follower._on_frame(frame)


class RummyClient(Operations):
    """A client for the token of a player, a TV or an app, or for none. Any thread may use it."""

    def __init__(
        self, url: str, token: str | None = None, *, timeout: float = 10, attempts: int = 6, poll_seconds: float = 2
    ) -> None:
        """`timeout` is the seconds for each attempt, and `poll_seconds` applies while there is no socket."""
        self._holder = _Holder(None if token is None else _header_value("token", token))
        self._attempts, self._poll_seconds = attempts, poll_seconds
        self._channels: dict[_Holder, _Channel] = {}
        self._channels_lock = threading.Lock()
        self._transport = Transport(url, timeout, on_recovery=self._replace_sockets)

    @property
    def token(self) -> str | None:
        return self._holder.token

    def with_token(self, token: str) -> Self:
        """Returns a client for this token, which shares this one's connections."""
        return self._for(_Holder(_header_value("token", token)))

    def sign_up(self, name: str) -> Self:
        """Makes a new player, and returns a client for them. Keep its `token`, which is their only way back in."""
        return self.with_token(self.create_player(name=name)["token"])

    def acting_for(self, external_id: str) -> Self:
        """Returns a client with which an app calls the players' routes as one of its own players."""
        return self._for(_Holder(self.token, _header_value("external id", external_id)))

    def move(self, game: Game, actions: list[MoveAction]) -> MoveOutcome:
        """Makes a move in the Game that the player chose it from. If that has changed, it raises StaleVersion."""
        return self.submit_move(game["id"], expected_version=game["version"], actions=actions)

    def stage(self, game: Game) -> StagedMove:
        return StagedMove(self, game["id"], game["version"])

    def subscribe(self, game_id: str, *, after: int | None = None) -> Subscription:
        """Follows one of this player's games. Its events begin now, or after the `seq` in `after`."""
        background = self._for(self._holder, attempts=1)
        return background._follow(self.get_game(game_id), after, lambda seq: background.get_game(game_id, after=seq))

    def watch(self, watch_token: str, *, after: int | None = None) -> Subscription:
        """Follows a game as a watcher, who needs no token and sees no hand."""
        background = self._for(_Holder(watch_token=watch_token.strip()), attempts=1)
        game = self.watch_game(watch_token)
        return background._follow(game, after, lambda seq: background.watch_game(watch_token, after=seq))

    def follow_messages(self, *, game_id: str | None = None, club_id: str | None = None) -> Chat:
        """Follows what is said at a table or in a club from now on. It marks nothing as read."""
        if (game_id is None) == (club_id is None):
            raise ValueError("Pass either game_id or club_id")
        room_id, read = (game_id or club_id or "").strip(), self.all_messages if game_id else self.all_club_messages
        chat = Chat(room_id, lambda: read(room_id, mark_read=False), self._poll_seconds)
        chat._on_close = lambda: self._unfollow(chat)
        with self._channels_lock:
            self._share_socket(chat)
        return chat

    def close(self) -> None:
        """Ends the connections and subscriptions of this client, and of all that share them."""
        for channel in list(self._channels.values()):
            for follower in channel.followers:
                follower.close()
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, call: Call) -> Any:
        """Gives the answer to a write to the subscriptions of its game too."""
        token, acting_player, _ = self._holder
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if acting_player:
            headers["Acting-Player"] = acting_player
        channel = self._channels.get(self._holder)
        subscriptions = channel.of_game(call.path.get("id")) if channel and call.method != "GET" else []
        with ExitStack() as stack:
            takers = [stack.enter_context(subscription._writing()) for subscription in subscriptions]
            answer = self._transport.send(call, headers, self._attempts)
            for take in takers:
                take(copy.deepcopy(answer))
        return answer

    def _for(self, holder: _Holder, attempts: int | None = None) -> Self:
        client = copy.copy(self)
        client._holder, client._attempts = holder, attempts or self._attempts
        return client

    def _follow(self, game: Game, after: int | None, fetch: Callable[[int], Game]) -> Subscription:
        subscription = Subscription(game, after, self._poll_seconds, self._transport.server_time)
        with self._channels_lock:
            subscription._start(fetch, on_close=lambda: self._unfollow(subscription))
            self._share_socket(subscription)
        return subscription

    def _share_socket(self, follower: Subscription | Chat) -> None:
        """Call it with the lock held."""
        channel = self._channels.setdefault(self._holder, _Channel(self._socket_url))
        channel.followers += (follower,)
        if len(channel.followers) == 1:
            channel.socket.open()
        elif channel.socket.is_ready:
            follower._on_socket(is_ready=True)

    def _unfollow(self, follower: Subscription | Chat) -> None:
        with self._channels_lock:
            channel = self._channels[self._holder]
            channel.followers = tuple(each for each in channel.followers if each is not follower)
            if channel.followers:
                return
            del self._channels[self._holder]
        channel.socket.close()

    def _socket_url(self) -> str:
        request: SocketTicketRequest = {"with_game": True}
        if self._holder.watch_token:
            request["watch_token"] = self._holder.watch_token
        return self.create_socket_ticket(**request)["url"]

    def _replace_sockets(self) -> None:
        """A server that was restored has forgotten its sockets, which on AWS may stay open and silent."""
        for channel in list(self._channels.values()):
            channel.socket.hang_up()


def _header_value(name: str, text: str) -> str:
    if not re.fullmatch("[!-~]+", value := text.strip()):
        raise ValueError(f"The {name} must be printable ASCII with no spaces, and not empty")
    return value
