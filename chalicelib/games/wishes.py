"""The cards that a seat would buy out of turn. They are secret, so a change keeps the version and makes no event."""

from chalicelib.common.refusals import Refusal
from chalicelib.games.change import Change
from chalicelib.games.game import Game, WishChanges
from chalicelib.rummy.cards import Cards

MOST_CHANGES = 12
"""For one seat in a minute in which nobody moves. Each change can make a move start again, so the count is kept in
the game itself, and no setting lifts it."""
_MINUTE = 60_000


def set_wishes(
    game: Game, seat: int, cards: Cards, round_number: int | None, buys_left: int | None, now: int
) -> Change:
    """`round_number` and `buys_left` are what the caller saw, if it says."""
    state, wishes = game.round_in_play(), tuple(sorted(set(cards)))
    if not state.wishes:
        raise Refusal("action_not_allowed", "Nothing can be bought in this game.", action="wish")
    if not game.sees_hand(seat):
        raise Refusal("not_your_turn", "You have left this game.", reason="left_game")
    if round_number not in (None, game.round_number):
        detail = f"The table is playing round {game.round_number}, not round {round_number}."
        raise Refusal(
            "wrong_status", detail, game_status=game.status, round_number=game.round_number, reason="other_round"
        )
    if wishes == state.wishes[seat]:
        return Change(game)
    if buys_left not in (None, game.variant.buys_left(state, seat)):
        raise Refusal(
            "stale_version", "You have bought a card since you last saw the game.", current_version=game.version
        )
    return Change(game._replace(round=state.with_wishes(seat, wishes), wish_changes=_counted(game, seat, now)))


def _counted(game: Game, seat: int, now: int) -> WishChanges:
    changes, period = game.wish_changes, (game.event_seq, now // _MINUTE)
    counts = list(changes.by_seat) if changes and changes[:2] == period else [0] * len(game.seats)
    if counts[seat] >= MOST_CHANGES:
        seconds = 1 + (_MINUTE - 1 - now % _MINUTE) // 1000
        detail = "You have changed your wishes too often. Try again after the next move, or in a minute."
        raise Refusal("rate_limited", detail, limit=MOST_CHANGES, retry_after=seconds)
    counts[seat] += 1
    return WishChanges(*period, tuple(counts))
