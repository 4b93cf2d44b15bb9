"""Finding games, coming and going."""

from chalicelib.api.games import shapes as wire
from chalicelib.api.games import views
from chalicelib.api.http.call import Call
from chalicelib.api.http.fields import CodeRequest
from chalicelib.api.http.paging import paged
from chalicelib.api.http.routing import Router
from chalicelib.api.invitations import invitation_view
from chalicelib.api.tables import lists, requests
from chalicelib.api.tables.lists import inbox_entry, lobby_view
from chalicelib.common.ids import parse_code
from chalicelib.common.refusals import invalid_field
from chalicelib.service.chat.messages import unread_on_home_screen
from chalicelib.service.limits import trying_a_code
from chalicelib.service.tables import attendance, calling_off, listing, opening, seating
from chalicelib.storage.messages import Room

router = Router("Tables")

INVITATIONS_IN_THE_INBOX = 10
_KEYED_ERRORS = ("not_found", "idempotency_key_reused", "too_many_games")
_JOIN_ERRORS = ("not_found", "game_full", "wrong_status", "too_many_games")


@router.route("POST", "/v1/games", status=201, keyed="always", errors=(*_KEYED_ERRORS, "scenarios_disabled"))
def create_game(call: Call, body: requests.CreateGameRequest) -> wire.Game:
    """Create a game

    The caller hosts it. It starts by itself when the last seat is taken, which is at once if the rest are bots."""
    game = opening.create_game(call.backend, call.player.id, call.idempotency_key, body.to_setup())
    return views.player_view(game, call.player.id)


@router.route("GET", "/v1/games")
def list_games(call: Call, query: requests.InboxQuery) -> lists.Inbox:
    """Read the inbox

    The caller's games, latest change first. `finished` also holds cancelled games, and those left by choice."""
    player_id = call.player.id
    page, active, your_turn, inviting = listing.read_inbox(
        call.backend, player_id, query.filter, query.cursor, query.limit
    )
    unread = unread_on_home_screen(call.backend, player_id, [each.game for each in (*active, *page.games)])
    counts: lists.InboxCounts = {"your_turn": your_turn, "active": len(active), "invitations": len(inviting)}
    if in_games := sum(unread.get(Room("game", each.game.id), 0) for each in active):
        counts["unread_messages"] = in_games
    if in_clubs := sum(count for room, count in unread.items() if room.kind == "club"):
        counts["unread_club_messages"] = in_clubs
    items = [inbox_entry(each, player_id, unread.get(Room("game", each.game.id), 0)) for each in page.games]
    answer: lists.Inbox = {"items": items, "counts": counts}
    if query.cursor is None:
        answer["invitations"] = [invitation_view(each.game, player_id) for each in inviting[:INVITATIONS_IN_THE_INBOX]]
    return paged(answer, page.next_position)


@router.route("POST", "/v1/join", errors=_JOIN_ERRORS)
def join_game(call: Call, body: CodeRequest) -> wire.Game:
    """Join a game by its code

    A player who is already seated gets the game too. One who is invited takes the seat that is held for them."""
    with trying_a_code(call.backend, call.network):
        return views.player_view(seating.join_game(call.backend, call.player.id, body.code), call.player.id)


@router.route("GET", "/v1/join/{code}", errors=("invalid_request", "game_full", "wrong_status"))
def preview_table(call: Call) -> lists.Lobby:
    """Look at a table before joining it

    As the list of lobbies would show it. Once it has started, this is refused as joining is."""
    try:
        code = parse_code(call.path("code"))
    except ValueError as fault:
        raise invalid_field("code", str(fault)) from None
    with trying_a_code(call.backend, call.network):
        return lobby_view(seating.preview_table(call.backend, call.player.id, code))


@router.route("GET", "/v1/lobbies")
def list_lobbies(call: Call, query: requests.LobbiesQuery) -> lists.LobbyList:
    """List open public tables

    By variant, then the longest waiting first. A page may be short and still have a `next_cursor`."""
    page = listing.list_lobbies(call.backend, call.player.id, query.variant, query.cursor, query.limit)
    return paged(lists.LobbyList(items=[lobby_view(each.game) for each in page.games]), page.next_position)


@router.route("POST", "/v1/quick-match", keyed="always", errors=_KEYED_ERRORS)
def quick_match(call: Call, body: requests.QuickMatchRequest) -> wire.Game:
    """Play with whoever is waiting

    Joins the public table that has waited longest for just such a request, or opens one: default rules, shuffled
    seats and `next_round: auto`. Each variant has its own ending, which the game's `rules` show."""
    game = opening.quick_match(call.backend, call.player.id, call.idempotency_key, body.to_search())
    return views.player_view(game, call.player.id)


@router.route("POST", "/v1/games/{id}/start", errors=("not_host", "not_enough_players", "wrong_status"))
def start_game(call: Call, body: requests.StartRequest) -> wire.Game:
    """Start before every seat is taken

    For the host, with a number of players that the variant is for. Open invitations are withdrawn.
    A game that has already started is returned as it is."""
    game = attendance.start(call.backend, call.player.id, call.game_id, body.fill_with_bots)
    return views.player_view(game, call.player.id)


@router.route("PUT", "/v1/games/{id}/partner", errors=("not_host", "wrong_status"))
def choose_partner(call: Call, body: requests.PartnerRequest) -> wire.Game:
    """Choose your partner

    For the host, in the lobby of a game with partners. At the deal that player is seated opposite, also with
    `shuffle_seats`. If nobody fits the choice by then, the seats stay as they are. Not in a quick match."""
    game = attendance.choose_partner(call.backend, call.player.id, call.game_id, body.partner)
    return views.player_view(game, call.player.id)


@router.route("POST", "/v1/games/{id}/leave", status=204, errors=("wrong_status",))
def leave_game(call: Call, query: requests.LeaveQuery) -> None:
    """Leave a game

    In a lobby this frees the seat. After the deal it is final, and a computer player takes the seat."""
    attendance.leave(call.backend, call.player.id, call.game_id, lobby_only=query.lobby_only)


@router.route("POST", "/v1/games/{id}/resume", errors=("wrong_status",))
def resume_game(call: Call) -> wire.Game:
    """Take a seat back

    For a player who lost it by missing three turns in a row, while the game lasts. It also takes up a `paused` game."""
    return views.player_view(attendance.resume(call.backend, call.player.id, call.game_id), call.player.id)


@router.route("POST", "/v1/games/{id}/call-off", errors=("wrong_status",))
def offer_call_off(call: Call) -> wire.Game:
    """Offer to call a game off, or agree to it

    From the deal on. Once every person who is still playing has an offer standing, the game is `cancelled` and counts
    for nothing. An offer lapses after `turn_seconds`, five minutes at least, or when a round ends. It makes no move
    stale."""
    return views.player_view(calling_off.offer(call.backend, call.player.id, call.game_id), call.player.id)


@router.route("DELETE", "/v1/games/{id}/call-off", errors=("wrong_status",))
def withdraw_call_off(call: Call) -> wire.Game:
    """Withdraw your offer to call a game off

    It is `wrong_status` if the game has ended meanwhile."""
    return views.player_view(calling_off.withdraw_offer(call.backend, call.player.id, call.game_id), call.player.id)


@router.route("POST", "/v1/games/{id}/kick", errors=("not_host", "wrong_status"))
def kick_player(call: Call, body: requests.KickRequest) -> wire.Game:
    """Remove a player from the lobby

    For the host. That player cannot join again, unless the host invites them."""
    return views.player_view(
        attendance.kick(call.backend, call.player.id, call.game_id, body.player_id), call.player.id
    )


@router.route("POST", "/v1/games/{id}/rematch", errors=_JOIN_ERRORS)
def rematch(call: Call) -> wire.Game:
    """Play a finished game again

    The first caller hosts a private lobby with the same rules, settings and bots, and as many seats as were played.
    Everyone who did not leave by choice is invited, and accepts by calling this too. It starts once no invitation is
    open and two seats are taken. With turns of under an hour, it is cancelled after ten minutes."""
    return views.player_view(opening.rematch(call.backend, call.player.id, call.game_id), call.player.id)
