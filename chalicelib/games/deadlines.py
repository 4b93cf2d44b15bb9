"""When a game's time is up, and what then happens."""

from chalicelib.games.absence import note_missed_turn, take_silent_seats
from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.events import TurnTimedOut
from chalicelib.games.flow import advance, finish_late_turn, lacks_players
from chalicelib.games.game import Game
from chalicelib.games.lobby import cancel, close
from chalicelib.games.rounds import end_game, end_round, start_round


def is_overdue(game: Game, now: int) -> bool:
    return game.deadline is not None and game.deadline <= now


def next_due(game: Game) -> int | None:
    """Returns the time of the reminder if that is still to come, or else the deadline."""
    settings = game.settings
    if game.deadline is None or game.was_reminded or game.status == "lobby" or settings.untimed or settings.is_live:
        return game.deadline
    return game.deadline - settings.turn_seconds * 1000 // 4


def remind_if_due(game: Game, now: int) -> Change:
    """Marks the reminder as given, which players cannot see and so keeps the version."""
    due = next_due(game)
    return Change(game._replace(was_reminded=True) if due is not None and due <= now else game)


def enforce_deadline(game: Game, moment: Moment) -> Change:
    """Acts on the deadline of a game that is overdue."""
    draft = Draft(game, moment)
    if game.status == "lobby":
        close(draft)
    elif game.settings.untimed:
        take_silent_seats(draft)
        _end_as_it_stands(draft, "abandoned")
    elif game.is_paused:
        take_silent_seats(draft)
    elif game.round is not None:
        _time_out_turn(draft, game.round.turn)
    elif not game.variant.has_limit(game.rules):
        end_game(draft, "deadline")
    else:
        _time_out_decision(draft)
    advance(draft)
    draft.restart_clock()
    return draft.commit()


def end_now(game: Game, moment: Moment, reason: str = "abandoned") -> Change:
    """Ends a game for the operator or a tournament. A lobby is cancelled, and a round in play does not score."""
    if game.is_over:
        return Change(game)
    draft = Draft(game, moment)
    if game.status == "lobby":
        cancel(draft)
    else:
        _end_as_it_stands(draft, reason)
    return draft.commit()


def _end_as_it_stands(draft: Draft, reason: str) -> None:
    if draft.game.round is not None:
        end_round(draft)
    end_game(draft, reason)


def _time_out_turn(draft: Draft, seat: int) -> None:
    draft.events.append(TurnTimedOut(seat))
    finish_late_turn(draft)
    note_missed_turn(draft, seat)


def _time_out_decision(draft: Draft) -> None:
    for seat in draft.game.waiting_for:
        draft.events.append(TurnTimedOut(seat))
        draft.change_seat(seat, draft.game.seats[seat]._replace(played_on=draft.game.round_number))
        note_missed_turn(draft, seat)
    # Dealt here, since a new host would otherwise be asked all over again.
    if not lacks_players(draft.game):
        start_round(draft)
