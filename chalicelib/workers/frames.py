"""Builds the frames of a socket that asked for the game, from the same views that the routes answer with."""

from collections.abc import Mapping

from chalicelib.accounts.tokens import token_hash
from chalicelib.api.chat import message_view
from chalicelib.api.games import views
from chalicelib.api.games.event_views import event_views
from chalicelib.api.games.shapes import Game as GameView
from chalicelib.games.change import Change
from chalicelib.games.game import Game
from chalicelib.games.watching import watch_token
from chalicelib.notify.notices import MESSAGE_TYPES, Notice, notice_of
from chalicelib.notify.sockets import LONGEST_FRAME, frame_text
from chalicelib.service.backend import Backend
from chalicelib.service.notices.messages import heard_by
from chalicelib.service.watching.onlookers import games_for
from chalicelib.storage.games import find_game
from chalicelib.storage.history import LoggedEvent, latest_change
from chalicelib.storage.screens import find_screen
from chalicelib.storage.sockets import Subscriber


def frame_for(
    backend: Backend, subscriber: Subscriber, notice: Notice, change: Change | None
) -> Mapping[str, object] | None:
    """Returns the notice, with the game and its new events if the subscriber wants them and may read them now.

    A message's notice has the message, and is None if they may no longer hear it.
    """
    bare = notice.payload()
    if notice.type in MESSAGE_TYPES:
        heard = heard_by(backend, notice, [subscriber.player_id]) if subscriber.player_id else None
        return heard and bare | {"message": message_view(heard[0])}
    if not subscriber.with_game or notice.type != "game_changed":
        return bare
    change = change or _change_if_still_latest(backend, notice)
    if change is None or (view := _view(backend, subscriber, change.game)) is None:
        return bare
    game, events = change.game, change.events
    first_seq = game.event_seq - len(events) + 1
    logged = [LoggedEvent(seq, game.version, notice.at, event) for seq, event in enumerate(events, first_seq)]
    frame = bare | {"game": view, "events": event_views(game, view["you"]["seat"] if "you" in view else None, logged)}
    return frame if len(frame_text(frame).encode()) <= LONGEST_FRAME else bare


def _change_if_still_latest(backend: Backend, notice: Notice) -> Change | None:
    """A delivery that comes from the queue holds no game."""
    stored = find_game(backend.store, notice.game_id)
    return latest_change(stored) if stored and notice_of(stored.game, notice.type) == notice else None


def _view(backend: Backend, subscriber: Subscriber, game: Game) -> GameView | None:
    if subscriber.player_id is not None:
        return None if game.find_seat(subscriber.player_id) is None else views.player_view(game, subscriber.player_id)
    if subscriber.screen_id is not None:
        stored = find_screen(backend.store, subscriber.screen_id, backend.clock())
        shown = games_for(backend, stored.screen) if stored else []
        return views.screen_view(game) if shown and shown[-1].game.id == game.id else None
    return views.watcher_view(game) if token_hash(watch_token(game)) == subscriber.token_hash else None
