"""One request, as a route handler sees it."""

import re
from hashlib import blake2b
from typing import NamedTuple, TypeVar
from urllib.parse import quote, unquote

from chalice.app import Request
from pydantic_core import to_json

from chalicelib.accounts.apps import App, parse_external_id
from chalicelib.accounts.players import Player
from chalicelib.common import telemetry
from chalicelib.common.ids import id_from, is_id, new_id
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.service.accounts.authentication import (
    Conditions,
    GuardedStore,
    act_as,
    authenticate,
    authenticate_app,
    authenticate_screen,
    note_call,
    unknown_acting_player,
)
from chalicelib.service.backend import Backend
from chalicelib.storage import keys
from chalicelib.storage.apps import StoredApp
from chalicelib.storage.players import StoredPlayer
from chalicelib.storage.screens import StoredScreen
from chalicelib.storage.wrappers import ReadingAhead

T = TypeVar("T")

LONGEST_IDEMPOTENCY_KEY = 255

_PRINTABLE = re.compile(r"[ -~]+")
_AUTHORITY = re.compile(r"([A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(:\d{1,5})?")


class NotModified(Exception):
    """Ends a request with 304."""


class Caller(NamedTuple):
    """A player, calling from a device of their own or through their app."""

    player: Player
    device_id: str | None = None
    app: App | None = None
    records: tuple[StoredApp | StoredPlayer, ...] = ()
    """The credential was found in these records."""

    @property
    def conditions(self) -> Conditions:
        return [record.unchanged() for record in self.records]


class Call:
    def __init__(self, backend: Backend, request: Request) -> None:
        self.backend = backend
        self.request = request
        self.response_headers: dict[str, str] = {}
        self.admits_banned = False
        self.is_move = False
        # Not cached_property: on Python 3.11 that holds one lock across all requests.
        self._caller: Caller | None = None
        self._app: StoredApp | None = None
        self._screen: StoredScreen | None = None

    def header(self, name: str) -> str:
        return str(self.request.headers.get(name) or "").strip(" \t")

    def path(self, name: str) -> str:
        """The gateway leaves path parameters percent-encoded."""
        return unquote((self.request.uri_params or {})[name])

    @property
    def raw_body(self) -> bytes:
        raw = self.request.raw_body
        return raw.encode() if isinstance(raw, str) else raw

    @property
    def origin(self) -> str:
        """Returns the scheme and the host at which the caller reached the server."""
        scheme, host = "https" if self.header("x-forwarded-proto") == "https" else "http", self.header("host")
        return f"{scheme}://{host if _AUTHORITY.fullmatch(host) else 'localhost'}"

    @property
    def root_url(self) -> str:
        """Returns the page's address, which behind a REST API ends in the stage. The route must have no parameter."""
        prefix = (self.request.context.get("path") or "").rpartition(self.request.path)[0]
        return f"{self.origin}{quote(prefix, safe='/%')}/"

    @property
    def network(self) -> str | None:
        """Returns what the limits on an address count this request against.

        An app's server has one address for everybody.
        """
        from chalicelib.service import limits  # Not on the move path.

        if self._caller is not None and self._caller.app is not None:
            return limits.of_player(self._caller.player.id)
        return limits.of_address((self.request.context.get("identity") or {}).get("sourceIp") or "")

    @property
    def game_id(self) -> str:
        return self.path("id")

    @property
    def round_number(self) -> int:
        """0, which no round has, if it is not a number."""
        text = self.path("number")
        return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0

    @property
    def bearer_token(self) -> str:
        scheme, _, token = self.header("authorization").partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Refusal("unauthenticated", "Send your token in the header Authorization: Bearer TOKEN.")
        return token.strip()

    @property
    def player(self) -> Player:
        return self.caller.player

    @property
    def device_id(self) -> str:
        """Refuses an app, for what must not outlast its token."""
        if self.caller.device_id is None:
            raise invalid_field("Acting-Player", "this needs a device, and an app has none; for notices, set a webhook")
        return self.caller.device_id

    @property
    def caller(self) -> Caller:
        self._caller = self._caller or self._identify_caller()
        return self._caller

    @property
    def app(self) -> App:
        self._app = self._app or self._identify_app()
        return self._app.app

    @property
    def external_id(self) -> str:
        """Returns the id that ends the path. It is refused wherever a part of it may have been lost on the way."""
        context = self.request.context
        if context.get("isPathDecoded") or context.get("path", "").endswith("/") or self.request.query_params:
            raise invalid_field("external_id", "may have been altered in the path; send it to POST /v1/app/players")
        try:
            return parse_external_id(self.path("external_id"))
        except ValueError as reason:
            raise invalid_field("external_id", str(reason)) from None

    @property
    def screen(self) -> StoredScreen:
        self._screen = self._screen or authenticate_screen(self.backend, self.bearer_token)
        return self._screen

    @property
    def idempotency_key(self) -> str:
        key = self.header("idempotency-key")
        if len(key) > LONGEST_IDEMPOTENCY_KEY or not _PRINTABLE.fullmatch(key):
            message = (
                f"send this header, with 1 to {LONGEST_IDEMPOTENCY_KEY} ASCII characters that are new for each request"
            )
            raise invalid_field("Idempotency-Key", message)
        return key

    def id_for_new(self, kind: str) -> str:
        """Returns the id for something that the caller makes. With an Idempotency-Key, a repeat gets the same one."""
        if "idempotency-key" not in self.request.headers:
            return new_id(self.backend.rng)
        return id_from(blake2b(f"{kind} {self.player.id} {self.idempotency_key}".encode()).digest())

    def answer_if_changed(self, content: T) -> T:
        """Tags the answer with a digest of its content, and ends the request if the client has that answer already.

        A version would not do for a tag: once a backup is restored, its number is used again for another state.
        """
        etag = f'"{blake2b(to_json(content), digest_size=12).hexdigest()}"'
        self.response_headers |= {"ETag": etag, "Cache-Control": "private, no-cache"}
        known = {tag.strip().removeprefix("W/") for tag in self.header("if-none-match").split(",")}
        if etag in known or "*" in known:
            raise NotModified
        return content

    def read_game_ahead(self) -> None:
        """The token names its record and the path names the game, so one batch can fetch both."""
        if is_id(game_id := self.game_id):
            self.backend = self.backend.with_store(ReadingAhead(self.backend.store, keys.game(game_id)))

    def guard_writes(self) -> None:
        """From here on, a write lands only while the player's or the app's credential is still good."""
        store = self.backend.store
        if self._caller is not None:
            conditions = () if self._caller.app else self._caller.conditions
            store = GuardedStore(store, conditions, lambda: self._identify_caller_again().conditions)
        elif self._app is not None:
            store = GuardedStore(store, (), lambda: [self._identify_app().unchanged()])
        self.backend = self.backend.with_store(store)

    def _identify_app(self) -> StoredApp:
        return authenticate_app(self.backend, self.bearer_token)

    def _identify_caller(self) -> Caller:
        caller = self._holder_of_token()
        telemetry.note(player_id=caller.player.id)
        if not self.admits_banned:
            caller.player.require_not_banned()
        return caller

    def _identify_caller_again(self) -> Caller:
        """An external id may have passed to a new player meanwhile."""
        caller = self._identify_caller()
        if caller.player.id != self.player.id:
            raise unknown_acting_player()
        return caller

    def _holder_of_token(self) -> Caller:
        token, external_id = self.bearer_token, self.header("acting-player")
        if token.startswith("app_") != bool(external_id):
            raise Refusal("unauthenticated", "On this route, an app token and the header Acting-Player go together.")
        if external_id:
            app, stored = act_as(self.backend, token, external_id)
            return Caller(stored.player, app=app.app, records=(app, stored))
        stored, device = authenticate(self.backend, token)
        if self._caller is None and not self.is_move:  # A move's game keeps the guest anyway.
            stored = note_call(self.backend, stored)
        return Caller(stored.player, device.id, records=(stored,))
