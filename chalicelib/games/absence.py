"""Leaving, missing turns and coming back. A game waits for its only person rather than end without them."""

from chalicelib.common.refusals import Refusal
from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.events import PlayerLeft, PlayerReturned
from chalicelib.games.flow import advance
from chalicelib.games.game import MISSED_TURNS_TO_LEAVE, Game, LeaveReason
from chalicelib.games.lobby import free_seat


def leave(game: Game, seat: int, moment: Moment) -> Change:
    leaver = game.seats[seat]
    if game.is_over or leaver.left == "left":
        return Change(game)
    if game.status == "lobby":
        return free_seat(game, seat, "left", moment)
    draft = Draft(game, moment)
    hand_seat_to_bot(draft, seat, "left")
    awaited = _absentee_to_wait_for(draft.game)
    if awaited is not None:
        _give_seat_back(draft, awaited, MISSED_TURNS_TO_LEAVE)
        draft.make_host(awaited)
    advance(draft)
    # A decision's clock may have stood still for the leaver's holiday, which no longer counts.
    if awaited is not None or (draft.game.round is None and draft.game.clock):
        draft.restart_clock()
    return draft.commit()


def resume(game: Game, seat: int, moment: Moment) -> Change:
    absent = game.seats[seat]
    if game.is_over:
        raise game.wrong_status()
    if absent.left == "left":
        raise Refusal(
            "wrong_status", "You left this game by choice, which is final.", game_status=game.status, reason="left_game"
        )
    if absent.left is None and not game.is_paused:
        return Change(game)
    draft = Draft(game, moment)
    _give_seat_back(draft, seat, missed_turns=0)
    if game.is_paused:
        # If the game was waiting for somebody else, they are no longer its only person.
        for other in range(len(game.seats)):
            _take_seat_if_forfeited(draft, other)
        advance(draft)
        draft.restart_clock()
    return draft.commit()


def note_presence(draft: Draft, seat: int) -> None:
    """Ends a run of missed turns, and with it any pause."""
    was_paused = draft.game.is_paused
    draft.change_seat(seat, draft.game.seats[seat]._replace(missed_turns=0))
    if was_paused:
        draft.restart_clock()


def note_missed_turn(draft: Draft, seat: int) -> None:
    late = draft.game.seats[seat]
    draft.change_seat(seat, late._replace(missed_turns=late.missed_turns + 1))
    _take_seat_if_forfeited(draft, seat)


def take_silent_seats(draft: Draft) -> None:
    """Hands the seats that the game waited for to bots. They leave at one moment, so their totals rank them."""
    left_seq = draft.last_seq + 1
    for seat in draft.game.waiting_for:
        hand_seat_to_bot(draft, seat, "missed_turns")
        draft.change_seat(seat, draft.game.seats[seat]._replace(left_seq=left_seq))


def hand_seat_to_bot(draft: Draft, seat: int, reason: LeaveReason) -> None:
    leaver = draft.game.seats[seat]
    assert leaver.player_id is not None
    draft.events.append(PlayerLeft(leaver.player_id, seat, reason))
    # One who had already left by missing turns keeps that place in the standings.
    left_seq = leaver.left_seq or (0 if draft.game.is_eliminated(seat) else draft.last_seq)
    draft.change_seat(seat, leaver._replace(bot="normal", left=reason, left_seq=left_seq))
    if seat == draft.game.host:
        draft.replace_host()


def _take_seat_if_forfeited(draft: Draft, seat: int) -> None:
    late, people = draft.game.seats[seat], sum(each.is_person for each in draft.game.seats)
    if late.is_person and late.missed_turns >= MISSED_TURNS_TO_LEAVE and people > 1 and draft.game.is_contested:
        hand_seat_to_bot(draft, seat, "missed_turns")


def _absentee_to_wait_for(game: Game) -> int | None:
    """If only computer players are left, returns the last person to have lost their seat by missing turns."""
    staying = [seat for seat in game.seats if seat.left is None]
    if not staying or any(seat.is_person for seat in staying):
        return None
    absent = [n for n, seat in enumerate(game.seats) if seat.left == "missed_turns" and not game.is_eliminated(n)]
    return max(absent, key=lambda number: game.seats[number].left_seq, default=None)


def _give_seat_back(draft: Draft, seat: int, missed_turns: int) -> None:
    absent = draft.game.seats[seat]
    assert absent.player_id is not None
    draft.change_seat(seat, absent._replace(bot=None, left=None, left_seq=0, missed_turns=missed_turns))
    draft.events.append(PlayerReturned(absent.player_id, seat))
