"""The messages of a game or a club, as they come."""

import threading
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, Self

from rummy_client.errors import NoAnswer
from rummy_client.subscription import POLL_BESIDE_SOCKET_SECONDS
from rummy_client.types import Message


class Chat:
    """`RummyClient.follow_messages` makes it. A frame only prompts a read, so none is missed or yielded twice."""

    def __init__(self, room_id: str, newest_first: Callable[[], Iterator[Message]], poll_seconds: float) -> None:
        self._room_id, self._newest_first, self._poll_seconds = room_id, newest_first, poll_seconds
        self._last_id = next((message["id"] for message in newest_first()), "")
        self._has_news = threading.Event()
        self._on_close: Callable[[], None] = lambda: None
        self._is_closed = self._is_live = False

    def __iter__(self) -> Iterator[Message]:
        """Yields each new message once, in order, until the chat is closed. The player's own are among them."""
        while not self._is_closed:
            self._has_news.clear()
            pause = POLL_BESIDE_SOCKET_SECONDS if self._is_live else self._poll_seconds
            try:
                news = list(takewhile(lambda message: message["id"] > self._last_id, self._newest_first()))
            except NoAnswer:
                news, pause = [], self._poll_seconds
            for message in reversed(news):
                self._last_id = message["id"]
                yield message
            if not self._is_closed:
                self._has_news.wait(pause)

    def close(self) -> None:
        was_closed, self._is_closed = self._is_closed, True
        self._has_news.set()
        if not was_closed:
            self._on_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _on_socket(self, is_ready: bool) -> None:
        self._is_live = is_ready
        self._has_news.set()

    def _on_frame(self, frame: Any) -> None:
        if "message" in frame and self._room_id in (frame.get("game_id"), frame.get("club_id")):
            self._has_news.set()
