"""Carries a game forward until a person must act: computer turns, the end of a round, the next deal."""

from collections.abc import Callable
from functools import partial
from random import Random

from chalicelib.bots.memory import remember
from chalicelib.bots.players import Level, choose_move
from chalicelib.games.change import Draft
from chalicelib.games.game import Game
from chalicelib.games.rounds import end_game, end_round, start_round
from chalicelib.rummy.actions import DRAW_STOCK, PASS, Actions
from chalicelib.rummy.events import ends_turn, marked, public
from chalicelib.rummy.moves import offer_discard, play
from chalicelib.rummy.state import SeatView

MOVES_IN_A_BOT_TURN = 8
"""Far more than a turn needs. A computer player that is still at it by then has its turn finished for it."""


def advance(draft: Draft) -> None:
    while not draft.game.is_over:
        game = draft.game
        if game.round is None:
            if reason := _reason_to_end(game):
                end_game(draft, reason)
            elif game.settings.next_round == "auto" or not game.waiting_for:
                start_round(draft)
            else:
                return
        elif game.round.ending or lacks_players(game):
            end_round(draft)
        elif level := game.seats[game.round.turn].bot:
            _play_bot_turn(draft, level)
        else:
            return


def apply_actions(draft: Draft, actions: Actions, *, automatic: bool = False) -> bool:
    """Plays a move for the seat on turn, and says whether that ended its turn. A Refusal leaves the draft as it was."""
    game = draft.game
    state = game.round_in_play()
    if state.wishes and actions == (DRAW_STOCK,):
        state = offer_discard(game.rules, state, game.scores, partial(_bots_answer, draft))
    state, events = play(game.rules, state, actions)
    draft.events += [marked(event, automatic=True) for event in events] if automatic else events
    memory = game.memory
    if memory is not None:
        try:
            memory = remember(memory, [public(event) for event in events])
        except Exception as failure:
            draft.bot_failures.append(failure)
            memory = None
    has_ended_turn = bool(events) and ends_turn(events[-1])
    if has_ended_turn:
        deadline = draft.now + game.settings.turn_seconds * 1000
        draft.game = game._replace(round=state, memory=memory, deadline=deadline, clock=None, was_reminded=False)
    else:
        draft.game = game._replace(round=state, memory=memory)
    if game.settings.untimed or (has_ended_turn and game.away):
        draft.restart_clock()
    return has_ended_turn or state.ending is not None


def finish_late_turn(draft: Draft) -> None:
    _play_turn(draft, lambda game: game.variant.late_move(game.view_on_turn()), automatic=True)


def lacks_players(game: Game) -> bool:
    """Says whether the game must end. Stand-ins and those who are out of a pool do not count as opponents."""
    is_anybody_gone = game.eliminated or any(seat.left for seat in game.seats)
    return bool(is_anybody_gone) and (not game.is_contested or _is_abandoned(game))


def _is_abandoned(game: Game) -> bool:
    staying = {number: seat for number, seat in enumerate(game.seats) if seat.left is None}
    return game.count_sides(staying) < 2 or all(seat.bot for seat in staying.values())


def _play_bot_turn(draft: Draft, level: Level) -> None:
    rng = Random(draft.rng.getrandbits(64))
    _play_turn(draft, lambda game: choose_move(level, game.view_on_turn(), game.memory, rng), automatic=False)


def _bots_answer(draft: Draft, offer: SeatView) -> Actions | None:
    level = draft.game.seats[offer.seat].bot
    try:
        return choose_move(level, offer, draft.game.memory, draft.rng) if level else None
    except Exception as failure:  # A faulty computer player must not keep another from drawing.
        draft.bot_failures.append(failure)
        return (PASS,)


def _play_turn(draft: Draft, choose: Callable[[Game], Actions], *, automatic: bool) -> None:
    try:
        for _ in range(MOVES_IN_A_BOT_TURN):
            if apply_actions(draft, choose(draft.game), automatic=automatic):
                return
        raise RuntimeError("the turn did not end")
    except Exception as failure:  # A faulty computer player must not leave the table stuck.
        draft.bot_failures.append(failure)
    while not apply_actions(draft, draft.game.variant.passive_move(draft.game.view_on_turn()), automatic=automatic):
        pass


def _reason_to_end(game: Game) -> str | None:
    was_played_out = game.last_round is not None and game.last_round.reason != "abandoned"
    if was_played_out and (limit := game.variant.limit_reached(game.rules, game.scores, game.round_number)):
        return limit
    if _is_abandoned(game):
        return "abandoned"
    return None if game.is_contested and any(map(game.is_person_in_play, game.contenders)) else "pool"
