"""A route is declared once, and both Chalice and the OpenAPI document are fed from that.

A handler takes a Call, and may take `body` and `query`, whose annotations name their models. Its return annotation
names the answer, its name becomes the operation id, and its docstring the summary and description.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from pydantic import BaseModel

from chalicelib.api.http.call import Call

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Access(NamedTuple):
    security: tuple[dict[str, list[str]], ...]
    """These are OpenAPI's security requirements, of which any one will do."""
    check: Callable[[Call], object]
    admits_banned: bool = False


OPEN = Access((), lambda _: None)
PLAYER = Access(({"playerToken": []}, {"appToken": [], "actingPlayer": []}), lambda call: call.player)
EVEN_IF_BANNED = PLAYER._replace(admits_banned=True)
DEVICE = Access(({"playerToken": []},), lambda call: call.player)
APP = Access(({"appToken": []},), lambda call: call.app)
SCREEN = Access(({"screenToken": []},), lambda call: call.screen)

Keyed: TypeAlias = Literal["always", "optionally", "never"]
"""Whether a route takes an Idempotency-Key."""


class Route(NamedTuple):
    method: str
    path: str
    handler: Callable[..., Any]
    tag: str | None
    """None keeps the route out of the OpenAPI document."""
    access: Access
    status: int
    errors: tuple[str, ...]
    """The codes that are particular to this route."""
    keyed: Keyed
    has_etag: bool
    is_move: bool
    """A move's write is not tied to its credential: a transaction costs far more, and a move lets nobody in."""

    @property
    def is_write(self) -> bool:
        return self.method != "GET"

    @property
    def names_a_game(self) -> bool:
        return "/games/{id}" in self.path

    @property
    def body(self) -> type[BaseModel] | None:
        return self.handler.__annotations__.get("body")

    @property
    def query(self) -> type[BaseModel] | None:
        return self.handler.__annotations__.get("query")

    @property
    def answer(self) -> Any:
        return self.handler.__annotations__["return"]


class Router:
    def __init__(self, tag: str | None) -> None:
        self.tag = tag
        self.routes: list[Route] = []

    def route(
        self,
        method: str,
        path: str,
        *,
        access: Access = PLAYER,
        status: int = 200,
        errors: tuple[str, ...] = (),
        keyed: Keyed = "never",
        has_etag: bool = False,
        is_move: bool = False,
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            route = Route(method, path, handler, self.tag, access, status, errors, keyed, has_etag, is_move)
            self.routes.append(route)
            return handler

        return register
