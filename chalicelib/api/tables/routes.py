"""Finding games, coming and going."""

from chalicelib.api.games import shapes as wire
from chalicelib.api.games import views
from chalicelib.api.http.call import Call
from chalicelib.api.http.fields import CodeRequest, cursor_for
from chalicelib.api.http.routing import Router
from chalicelib.api.tables import shapes
from chalicelib.api.tables.views import inbox_entry, lobby_view
from chalicelib.service.tables import attendance, inbox, lobbies, seating

router = Router("Tables")

_KEYED_ERRORS = ("not_found", "idempotency_key_reused", "too_many_games")
_JOIN_ERRORS = ("not_found", "game_full", "wrong_status", "too_many_games")


@router.route("POST", "/v1/games", status=201, is_keyed=True, errors=(*_KEYED_ERRORS, "scenarios_disabled"))
def create_game(call: Call, body: shapes.CreateGameRequest) -> wire.Game:
    """Create a game

    The caller hosts it. It starts by itself when the last seat is taken, which is at once if the rest are bots."""
    game = seating.create_game(call.backend, call.player.id, call.idempotency_key, body.to_setup())
    return views.player_view(game, call.player.id)


@router.route("GET", "/v1/games")
def list_games(call: Call, query: shapes.InboxQuery) -> shapes.Inbox:
    """Read the inbox

    The caller's games, latest change first. `finished` also holds cancelled games, and those left by choice."""
    page = inbox.read_inbox(call.backend, call.player.id, query.filter, query.cursor, query.limit)
    answer: shapes.Inbox = {"items": [inbox_entry(game, call.player.id) for game in page.games]}
    if page.next_position:
        answer["next_cursor"] = cursor_for(page.next_position)
    return answer


@router.route("POST", "/v1/join", errors=_JOIN_ERRORS)
def join_game(call: Call, body: CodeRequest) -> wire.Game:
    """Join a game by its code

    A player who is already seated gets the game too."""
    return views.player_view(seating.join_game(call.backend, call.player.id, body.code), call.player.id)


@router.route("GET", "/v1/lobbies")
def list_lobbies(call: Call, query: shapes.LobbiesQuery) -> shapes.LobbyList:
    """List open public tables

    By variant, then the longest waiting first. A page may be short and still have a `next_cursor`. A table of Gin,
    Rummy 500 or Indian Rummy, or with a house rule, is listed only under `variant` or `all`."""
    page = lobbies.list_lobbies(call.backend, query.variant, query.cursor, query.limit, list_all=query.all)
    answer: shapes.LobbyList = {"items": [lobby_view(game) for game in page.games]}
    if page.next_position:
        answer["next_cursor"] = cursor_for(page.next_position)
    return answer


@router.route("POST", "/v1/quick-match", is_keyed=True, errors=_KEYED_ERRORS)
def quick_match(call: Call, body: shapes.QuickMatchRequest) -> wire.Game:
    """Play with whoever is waiting

    Joins the public table that has waited longest, or opens one: default rules and `next_round: auto`. It is played to
    100 points; Rummy 500 to 500, and Indian Rummy with a pool of 101."""
    game = seating.quick_match(call.backend, call.player.id, call.idempotency_key, body.variant, body.seat_count)
    return views.player_view(game, call.player.id)


@router.route("POST", "/v1/games/{id}/start", errors=("not_host", "not_enough_players", "wrong_status"))
def start_game(call: Call, body: shapes.StartRequest) -> wire.Game:
    """Start before every seat is taken

    For the host, with two or more players. A game that has already started is returned as it is."""
    game = attendance.start(call.backend, call.player.id, call.game_id, body.fill_with_bots)
    return views.player_view(game, call.player.id)


@router.route("POST", "/v1/games/{id}/leave", status=204)
def leave_game(call: Call) -> None:
    """Leave a game

    In a lobby this frees the seat. After the deal it is final, and a computer player takes the seat."""
    attendance.leave(call.backend, call.player.id, call.game_id)


@router.route("POST", "/v1/games/{id}/resume", errors=("wrong_status",))
def resume_game(call: Call) -> wire.Game:
    """Take a seat back

    For a player who lost it by missing three turns in a row, while the game lasts. It also takes up a `paused` game."""
    return views.player_view(attendance.resume(call.backend, call.player.id, call.game_id), call.player.id)


@router.route("POST", "/v1/games/{id}/kick", errors=("not_host", "wrong_status"))
def kick_player(call: Call, body: shapes.KickRequest) -> wire.Game:
    """Remove a player from the lobby

    For the host. That player cannot join again."""
    return views.player_view(
        attendance.kick(call.backend, call.player.id, call.game_id, body.player_id), call.player.id
    )


@router.route("POST", "/v1/games/{id}/rematch", errors=_JOIN_ERRORS)
def rematch(call: Call) -> wire.Game:
    """Play a finished game again

    The first caller hosts a private lobby with the same rules, settings and bots, and as many seats as were played.
    Later callers join it."""
    return views.player_view(seating.rematch(call.backend, call.player.id, call.game_id), call.player.id)
