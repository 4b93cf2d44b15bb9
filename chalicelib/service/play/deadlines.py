"""Acting on a deadline that has passed. Time during which the service was down is given back first."""

from chalicelib.games.deadlines import deadline_after_outages, enforce_deadline, is_overdue, move_deadline
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend
from chalicelib.service.play.outages import known_outages
from chalicelib.service.play.saving import save
from chalicelib.storage.games import StoredGame, load_game
from chalicelib.storage.uptime import credited_through, outage_credit


def caught_up(backend: Backend, stored: StoredGame, viewer: int | None) -> StoredGame:
    """The game with an overdue deadline acted on, unless it is the viewer who is late."""

    def is_another_late(game: Game) -> bool:
        return is_overdue(game, backend.clock()) and viewer not in game.waiting_for

    def attempt() -> StoredGame:
        latest = load_game(backend.store, stored.game.id)
        return act_on_deadline(backend, latest) if is_another_late(latest.game) else latest

    return backend.retrying(attempt) if is_another_late(stored.game) else stored


def act_on_deadline(backend: Backend, stored: StoredGame) -> StoredGame:
    """For a game that is overdue. Raises Conflict."""
    game = stored.game
    assert game.deadline is not None
    began = game.deadline - game.time_allowed
    outages = known_outages(backend) if game.status != "lobby" else ()
    moment = backend.moment()
    if outages and began < outages[-1].end:
        deadline = deadline_after_outages(game.deadline, credited_through(backend.store, game) or began, outages)
        if moment.now < deadline:
            change = move_deadline(game, deadline, moment)
            return save(backend, stored, change, outage_credit(change.game, outages[-1].end))
    return save(backend, stored, enforce_deadline(game, moment))
