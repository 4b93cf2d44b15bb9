"""The inbox and the list of lobbies, as they are sent."""

from typing import Annotated, NotRequired, cast

from chalicelib.api.games import shapes as wire
from chalicelib.api.games.event_shapes import GameEvent
from chalicelib.api.games.event_views import event_views
from chalicelib.api.games.rule_options import Rules, rules_view
from chalicelib.api.games.views import invited_view, outline_view, settings_view
from chalicelib.api.http.paging import Paged
from chalicelib.api.http.shapes import Shape, Values
from chalicelib.api.invitations import Invitation
from chalicelib.games.game import Game
from chalicelib.rummy.rules import Scoring
from chalicelib.storage.games import StoredGame
from chalicelib.storage.history import numbered


class InboxEntry(wire.GameOutline):
    your_seat: int
    round_number: NotRequired[int]
    """0 before the deal."""
    scoring: NotRequired[Annotated[str, Values(Scoring)]]
    """With `penalty` the least total wins, and otherwise the most."""
    last_event: NotRequired[GameEvent]
    rematch_id: NotRequired[str]
    invited: NotRequired[list[wire.Invitee]]
    """In a lobby: those who have not answered yet, and those who have declined."""
    unread_messages: NotRequired[int]
    """If there are any. It counts up to 99."""


class InboxCounts(Shape):
    """Whatever the filter and the page."""

    your_turn: int
    active: int
    invitations: int
    unread_messages: NotRequired[int]
    """In the active games, if there are any."""
    unread_club_messages: NotRequired[int]
    """If there are any. `listClubs` says in which."""


class Inbox(Paged):
    items: list[InboxEntry]
    counts: NotRequired[InboxCounts]
    invitations: NotRequired[list[Invitation]]
    """On the first page: the newest 10, so that a home screen is one call."""


class Lobby(wire.GameOutline):
    """A table that has not started."""

    join_code: str
    rules: Rules
    settings: wire.TableSettings
    free_seats: NotRequired[int]
    """Those that are neither taken nor held for somebody who is invited."""
    scenario: NotRequired[bool]
    """True if the host has chosen the cards of the first deal. Say so before the player sits down."""


class LobbyList(Paged):
    items: list[Lobby]


def inbox_entry(stored: StoredGame, player_id: str, unread_messages: int) -> InboxEntry:
    game, commit = stored.game, stored.tail[-1]
    seat = game.seat_of(player_id)
    entry = cast(InboxEntry, outline_view(game))
    entry |= {
        "your_seat": seat,
        "round_number": game.round_number,
        "scoring": game.rules.scoring,
        "last_event": event_views(game, seat, numbered(commit, commit.events())[-1:])[0],
    }
    if game.rematch_id is not None:
        entry["rematch_id"] = game.rematch_id
    if game.status == "lobby":
        entry["invited"] = invited_view(game)
    if unread_messages:
        entry["unread_messages"] = unread_messages
    return entry


def lobby_view(game: Game) -> Lobby:
    view = cast(Lobby, outline_view(game))
    view |= {
        "join_code": game.join_code,
        "rules": rules_view(game.rules),
        "settings": settings_view(game.settings),
        "free_seats": game.free_seats if game.status == "lobby" else 0,
    }
    if game.scenario is not None:
        view["scenario"] = True
    return view
