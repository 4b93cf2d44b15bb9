"""What a seated player does once the cards are dealt."""

from chalicelib.common.refusals import Refusal
from chalicelib.games.absence import note_presence
from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.events import Decided
from chalicelib.games.flow import advance, apply_actions
from chalicelib.games.game import Choice, Game
from chalicelib.games.rounds import end_game
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.moves import Preview, preview


def make_move(game: Game, seat: int, actions: Actions, moment: Moment) -> Change:
    require_turn(game, seat)
    draft = Draft(game, moment)
    ended_turn = apply_actions(draft, actions)
    draft.change_seat(seat, game.seats[seat]._replace(last_move_seq=draft.last_seq))
    # Only a whole turn ends a run of missed ones, or drawing alone would keep the others waiting for ever.
    if game.seats[seat].missed_turns and (ended_turn or game.is_paused):
        note_presence(draft, seat)
    if ended_turn:
        advance(draft)
    return draft.commit()


def check_move(game: Game, seat: int, actions: Actions) -> Preview:
    state = game.round_in_play()
    if state.turn == seat:
        return preview(game.rules, state, actions)
    hand = state.hands[seat] if game.sees_hand(seat) else ()
    return Preview(False, _not_your_turn(), hand, state.melds, state.owners)


def require_hints(game: Game) -> None:
    if not game.settings.hints:
        raise Refusal("hints_disabled", "Hints are turned off at this table.")


def decide(game: Game, seat: int, round_number: int, choice: Choice, moment: Moment) -> Change:
    decider = game.seats[seat]
    if _is_recorded(game, seat, round_number, choice):
        return Change(game)
    if game.status != "between_rounds":
        raise game.wrong_status()
    if round_number != game.round_number:
        detail = f"The table is deciding after round {game.round_number}, not round {round_number}."
        raise Refusal(
            "wrong_status", detail, game_status=game.status, round_number=game.round_number, reason="other_round"
        )
    if game.settings.next_round == "host":
        game.require_host(seat)
    elif not decider.is_person:
        raise Refusal("not_your_turn", "You have left this game.", reason="left_game")
    elif game.is_eliminated(seat):
        raise Refusal("not_your_turn", "You are out of this game.", reason="eliminated")

    draft = Draft(game, moment)
    draft.events.append(Decided(seat, choice))
    if choice == "finish":
        draft.change_seat(seat, decider._replace(said_finish=True))
        end_game(draft, "decided")
    else:
        draft.change_seat(seat, decider._replace(played_on=round_number))
        note_presence(draft, seat)
        advance(draft)
    return draft.commit()


def _is_recorded(game: Game, seat: int, round_number: int, choice: Choice) -> bool:
    if choice == "play_on":
        return round_number <= game.seats[seat].played_on
    return game.seats[seat].said_finish and round_number == game.round_number


def require_turn(game: Game, seat: int) -> None:
    if game.round_in_play().turn != seat:
        raise _not_your_turn()


def _not_your_turn() -> Refusal:
    return Refusal("not_your_turn", "It is not your turn.")
