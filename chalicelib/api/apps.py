"""An integrator adds its players, and makes and reads games without acting as one of them."""

from typing import Annotated, NotRequired, TypeVar, cast

from pydantic import AfterValidator, Field, WithJsonSchema

from chalicelib.accounts.apps import EXTERNAL_ID_PATTERN, LONGEST_EXTERNAL_ID, parse_external_id
from chalicelib.accounts.players import Player as Account
from chalicelib.api.accounts.shapes import NameRequest, Player
from chalicelib.api.accounts.views import player_view
from chalicelib.api.games import shapes as wire
from chalicelib.api.games.event_shapes import EventPage, EventsQuery
from chalicelib.api.games.event_views import event_views
from chalicelib.api.games.views import outline_view, screen_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.paging import Paged, PageQuery, paged
from chalicelib.api.http.routing import APP, Router
from chalicelib.api.http.shapes import Shape, Time
from chalicelib.api.tables.requests import CreateGameRequest
from chalicelib.common.timestamps import timestamp
from chalicelib.games.game import ExternalRef, Game
from chalicelib.rummy.rules import MAX_SEATS
from chalicelib.service.accounts import apps
from chalicelib.service.play import reading
from chalicelib.service.tables import app_games, app_lists, calling_off

LONGEST_EXTERNAL_REF = 256

router = Router("Apps")


def _distinct(external_ids: list[str]) -> list[str]:
    if len(set(external_ids)) < len(external_ids):
        raise ValueError("must not name a player twice")
    return external_ids


class AppPlayerRequest(NameRequest):
    external_id: Annotated[
        str, AfterValidator(parse_external_id), WithJsonSchema({"type": "string", "pattern": EXTERNAL_ID_PATTERN})
    ] = Field(description="The app's own id for the person: 1 to 128 ASCII characters without spaces.")


class CreateAppGameRequest(CreateGameRequest):
    players: Annotated[list[Annotated[str, Field(max_length=LONGEST_EXTERNAL_ID)]], AfterValidator(_distinct)] = Field(
        min_length=1, max_length=MAX_SEATS, description="External ids. They sit down at once, and the first hosts."
    )
    external_ref: str | None = Field(
        None,
        min_length=1,
        max_length=LONGEST_EXTERNAL_REF,
        description="The app's own name for the game. Its webhooks repeat it.",
    )


class AppGamesQuery(PageQuery):
    filter: app_lists.Filter = Field(
        "all", description="By default `all`. `active` includes lobbies, and `finished` includes cancelled games."
    )
    external_ref: str | None = Field(
        None, max_length=LONGEST_EXTERNAL_REF, description="Only the games to which the app gave exactly this name."
    )


class AppPlayer(Shape):
    id: str
    external_id: str
    name: str
    created_at: Time
    banned: NotRequired[bool]
    """True while the operator has banned the player."""


class AppPlayerList(Paged):
    items: list[AppPlayer]


class AppGame(wire.GameOutline):
    """A game in an app's list. It has no cards; `getAppGame` gives the table."""

    created_at: Time
    round_number: int
    """0 before the deal."""
    external_ref: NotRequired[str]
    """For the app that set it."""
    join_code: NotRequired[str]
    """In the lobby."""
    rematch_id: NotRequired[str]


class AppGameList(Paged):
    items: list[AppGame]


View = TypeVar("View", wire.Game, AppGame)


@router.route("POST", "/v1/app/players", access=APP, errors=("banned",))
def add_app_player(call: Call, body: AppPlayerRequest) -> Player:
    """Add one of the app's players, or rename them

    With `external_id` in the header `Acting-Player`, the app can then call the player routes as that player. Sending
    it again gives the same player, unless they have been deleted since."""
    return player_view(apps.put_player(call.backend, call.app, body.external_id, body.name))


@router.route("GET", "/v1/app/players", access=APP)
def list_app_players(call: Call, query: PageQuery) -> AppPlayerList:
    """List the app's players

    Newest first, without those who have been deleted."""
    players, position = app_lists.list_players(call.backend, call.app.id, query.cursor, query.limit)
    return paged(AppPlayerList(items=list(map(_listed_player, players))), position)


@router.route(
    "POST",
    "/v1/app/games",
    access=APP,
    status=201,
    keyed="always",
    errors=("not_found", "idempotency_key_reused", "too_many_games", "scenarios_disabled"),
)
def create_app_game(call: Call, body: CreateAppGameRequest) -> wire.Game:
    """Create a game for the app's players

    It starts at once if it is full. The answer is what `getAppGame` gives."""
    app_id, ref = call.app.id, body.external_ref
    setup = body.to_setup(len(body.players))._replace(external_ref=ExternalRef(app_id, ref) if ref else None)
    game = app_games.create_for_app(call.backend, app_id, call.idempotency_key, body.players, setup)
    return _app_view(game, app_id, apps.external_ids(call.backend, app_id, game.player_ids))


@router.route("GET", "/v1/app/games", access=APP)
def list_app_games(call: Call, query: AppGamesQuery) -> AppGameList:
    """List the games of the app's players

    Every game that `getAppGame` would give, whoever made it, newest first. A page may be short and still have a
    `next_cursor`."""
    app_id = call.app.id
    games, position = app_lists.list_games(
        call.backend, app_id, query.filter, query.external_ref, query.cursor, query.limit
    )
    items = [_with_own_names(_listed_game(game), game, app_id, external_ids) for game, external_ids in games]
    return paged(AppGameList(items=items), position)


@router.route("GET", "/v1/app/games/{id}", access=APP, has_etag=True)
def get_app_game(call: Call) -> wire.Game:
    """Get a game of one of the app's players

    The watcher's view, with the lobby's join code, and an `external_id` on the seats of the app's own players."""
    stored, external_ids = app_games.look_as_app(call.backend, call.app.id, call.game_id)
    return call.answer_if_changed(_app_view(stored.game, call.app.id, external_ids))


@router.route("GET", "/v1/app/games/{id}/events", access=APP)
def list_app_game_events(call: Call, query: EventsQuery) -> EventPage:
    """Read the events of a game of one of the app's players

    Oldest first, without any private card."""
    stored, _ = app_games.look_as_app(call.backend, call.app.id, call.game_id)
    events, has_more = reading.read_events(call.backend, stored, query.after, query.limit)
    return {"items": event_views(stored.game, None, events), "has_more": has_more}


@router.route("POST", "/v1/app/games/{id}/call-off", access=APP, errors=("not_host", "wrong_status"))
def call_off_app_game(call: Call) -> wire.Game:
    """Call off a game of the app's players

    It is `cancelled` at once, and counts for nothing. Every person who is still playing must be the app's own."""
    game, external_ids = calling_off.call_off_as_app(call.backend, call.app.id, call.game_id)
    return _app_view(game, call.app.id, external_ids)


def _app_view(game: Game, app_id: str, external_ids: dict[str, str]) -> wire.Game:
    return _with_own_names(screen_view(game), game, app_id, external_ids)


def _listed_player(player: Account) -> AppPlayer:
    assert player.external_id is not None
    view = AppPlayer(
        id=player.id, external_id=player.external_id, name=player.name, created_at=timestamp(player.created_at)
    )
    if player.banned_at is not None:
        view["banned"] = True
    return view


def _listed_game(game: Game) -> AppGame:
    view = cast(AppGame, outline_view(game))
    view |= {"created_at": timestamp(game.created_at), "round_number": game.round_number}
    if game.status == "lobby":
        view["join_code"] = game.join_code
    if game.rematch_id is not None:
        view["rematch_id"] = game.rematch_id
    return view


def _with_own_names(view: View, game: Game, app_id: str, external_ids: dict[str, str]) -> View:
    """Adds the app's own names for the game and for its players."""
    for seat in view["seats"]:
        if external_id := external_ids.get(seat.get("player_id", "")):
            seat["external_id"] = external_id
    if game.external_ref is not None and game.external_ref.app_id == app_id:
        view["external_ref"] = game.external_ref.text
    return view
