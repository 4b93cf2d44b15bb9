"""The Chalice app. Every request passes through `_respond`, which logs it and turns any failure into a problem."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from chalice.app import Chalice, Request, Response, RestAPIEventHandler, RouteEntry
from pydantic_core import to_json

from chalicelib.api.http import problems
from chalicelib.api.http.call import Call, NotModified
from chalicelib.api.http.cors import ANY_ORIGIN, cors_headers, preflight_headers
from chalicelib.api.http.parsing import Body, parse_body, parse_query
from chalicelib.api.http.routing import Route
from chalicelib.common import aws, telemetry
from chalicelib.common.ids import is_id, new_id
from chalicelib.common.once import once
from chalicelib.common.refusals import Refusal
from chalicelib.service.backend import Backend
from chalicelib.storage.codec.packing import UnknownFormat
from chalicelib.storage.store import Conflict, StoreUnavailable

_Methods: TypeAlias = dict[str, RouteEntry]
_UNKNOWN = "unknown"


class _LazyRoutes(Mapping[str, _Methods]):
    """Chalice's route table. It loads all the routes only when the first ones will not do, for a short cold start."""

    def __init__(self, first: dict[str, _Methods], load_all: Callable[[], dict[str, _Methods]]) -> None:
        self._first, self._load_all = first, load_all

    def __getitem__(self, path: str) -> _Methods:
        return self._first.get(path) or self._load_all()[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._load_all())

    def __len__(self) -> int:
        return len(self._load_all())


class _Json(Response):
    def to_dict(self, binary_types: list[str] | None = None) -> dict[str, Any]:
        """Text is spared Chalice's search for a binary content type, which costs a move about 2%."""
        return super().to_dict(None if isinstance(self.body, str) else binary_types)


class _Dispatcher(RestAPIEventHandler):
    def _validate_binary_response(self, request_headers: object, response_headers: object) -> bool:
        """The gateway decides this by itself for an icon, and all else is text. It would cost a move about 2%."""
        return True


class Api(Chalice):
    # Chalice keeps the current request on the app, where threads would see each other's.
    _thread = threading.local()

    def __init__(
        self, backend: Backend, load_routes: Callable[[], Sequence[Route]], first: Sequence[Route] = ()
    ) -> None:
        """`first` must have every method of its paths. A request for any other path loads the other routes."""
        super().__init__("rummy-api", configure_logs=False)
        self.backend = backend
        self.routes: Any = _LazyRoutes(self._entries(first), once(lambda: self._entries(load_routes())))

    @property
    def current_request(self) -> Request | None:
        return getattr(self._thread, "request", None)

    @current_request.setter
    def current_request(self, request: Request | None) -> None:
        self._thread.request = request

    def __call__(self, event: Any, context: Any) -> dict[str, Any]:
        target = event["requestContext"]
        if target["httpMethod"] not in self.routes.get(target["resourcePath"], ()):
            # Chalice would answer with an error of its own, which is no problem document.
            return self._respond(Request(event, context), _UNKNOWN, self._no_such_route).to_dict()
        dispatcher = _Dispatcher(self.routes, self.api, self.log, self.debug, self._get_middleware_handlers("http"))
        self.lambda_context, self.current_request = context, dispatcher.create_request_object(event, context)
        answer: dict[str, Any] = dispatcher(event, context)
        return answer

    def _entries(self, routes: Sequence[Route]) -> dict[str, _Methods]:
        entries: dict[str, _Methods] = {}
        for route in routes:
            entry = self._entry(route.method, route.path, route.handler.__name__, partial(_run, route))
            entries.setdefault(route.path, {})[route.method] = entry
        for path, methods in entries.items():
            methods["OPTIONS"] = self._entry("OPTIONS", path, "preflight", self._preflight)
        return entries

    def _entry(self, method: str, path: str, operation: str, answer: Callable[[Call], Response]) -> RouteEntry:
        """The entry names no content types, so that a wrong one gets our problem rather than Chalice's error."""

        def view(**_: str) -> Response:
            request = self.current_request
            assert request is not None
            return self._respond(request, operation, answer)

        return RouteEntry(view, operation, path, method)

    def _respond(self, request: Request, operation: str, answer: Callable[[Call], Response]) -> Response:
        settings, call = self.backend.settings, Call(self.backend, request)
        origins = settings.cors_origins
        request_id = request.context.get("requestId") or new_id(self.backend.rng)
        # The route is logged rather than the path, which can hold a watch token.
        route = request.path if operation != _UNKNOWN or request.path in self.routes else None
        with telemetry.log_line(settings, request_id=request_id, operation=operation, route=route):
            if request.uri_params and is_id(game_id := request.uri_params.get("id", "")):
                telemetry.note(id=game_id)
            response = _answer_or_problem(call, answer)
            telemetry.note(status=response.status_code)
        response.headers = {
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
            "X-Request-Id": request_id,
            **(ANY_ORIGIN if "*" in origins else cors_headers(origins, call.header("origin"))),
            **call.response_headers,
            **response.headers,
        }
        return response

    def _preflight(self, call: Call) -> Response:
        return Response("", {**preflight_headers(self.routes[call.request.path])}, 204)

    def _no_such_route(self, call: Call) -> Response:
        if call.request.path not in self.routes:
            raise Refusal("not_found", "There is no route at that path. /openapi.json lists the routes.")
        allowed = call.response_headers["Allow"] = ", ".join(self.routes[call.request.path])
        raise Refusal("method_not_allowed", f"That path takes only {allowed}.")


def _run(route: Route, call: Call) -> Response:
    call.admits_banned, call.is_move = route.access.admits_banned, route.is_move
    if route.names_a_game:
        call.read_game_ahead()
    route.access.check(call)
    if route.is_write and not route.is_move:
        call.guard_writes()
    arguments: dict[str, Any] = {}
    if query := route.query:
        arguments["query"] = parse_query(query, call.request.query_params)
    if body := route.body:
        arguments["body"] = parse_body(body, call.raw_body, call.header("content-type"))
    elif route.is_write and call.raw_body:
        # A field sent here, such as new rules for a rematch, must not seem to have been accepted.
        parse_body(Body, call.raw_body, call.header("content-type"))
    answer = route.handler(call, **arguments)
    if isinstance(answer, Response):
        return answer
    if answer is None:
        return Response("", {}, route.status)
    return _Json(to_json(answer, exclude_none=True).decode(), {"Content-Type": "application/json"}, route.status)


def _answer_or_problem(call: Call, answer: Callable[[Call], Response]) -> Response:
    try:
        with aws.time_limit():
            return answer(call)
    except NotModified:
        return Response("", {}, 304)
    except Refusal as refused:
        refusal = refused
    except UnknownFormat as failure:
        telemetry.report("Errors", failure)
        refusal = problems.newer_record()
    except Exception as failure:
        telemetry.report("Errors", failure)
        is_passing = isinstance(failure, StoreUnavailable | Conflict) or aws.is_outage(failure)
        refusal = problems.unavailable() if is_passing else problems.internal_error()
    telemetry.note(code=refusal.code)
    document = problems.problem(refusal)
    return Response(to_json(document).decode(), {**problems.problem_headers(refusal)}, document["status"])
