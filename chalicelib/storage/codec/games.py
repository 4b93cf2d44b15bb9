"""The stored form of a game."""

from typing import Any

from chalicelib.bots.memory import Memory
from chalicelib.games.game import (
    Clock,
    ErasedRating,
    ExternalRef,
    Game,
    GameResult,
    Invitation,
    RoundResult,
    Seat,
    TableSettings,
    WishChanges,
)
from chalicelib.storage.codec.layout import Each, Layout
from chalicelib.storage.codec.rounds import ROUND, SCENARIO, VARIANT_RECORD, read_rules, write_rules

SETTINGS = Layout(
    TableSettings,
    "seat_count turn_seconds next_round visibility hints",
    added=["shuffle_seats", "untimed", "rated", "fill_with_bots_after", "quick_match"],
)
EXTERNAL_REF = Layout(ExternalRef, "app_id text")
ROUND_RESULT = Layout(
    RoundResult,
    "number reason winner seed dealer hands gains scores",
    added=["breakdown", "wild_card", "stand_ins"],
    nested={"breakdown": VARIANT_RECORD},
)
GAME_RESULT = Layout(GameResult, "reason standings", added=["bonuses", "rating_changes", "is_void"])

_SEAT = Layout(Seat, "player_id name bot score missed_turns last_move_seq left left_seq played_on said_finish")
_GAME = Layout(
    Game,
    "id rules settings seats join_code watch_secret created_at updated_at version event_seq status host deadline "
    "was_reminded round round_number round_first_seq memory last_round result rematch_id scenario kicked departed",
    added=[
        "rounds_won",
        "eliminated",
        "invitations",
        "rematch_of",
        "external_ref",
        "away",
        "clock",
        "erased_ratings",
        "app_ids",
        "partner",
        "wish_changes",
        "call_offs",
        "has_chat",
        "club_id",
        "tournament_id",
    ],
    nested={
        "settings": SETTINGS,
        "seats": Each(_SEAT),
        "round": ROUND,
        "memory": Layout(Memory, "pile stock held shed hidden"),
        "last_round": ROUND_RESULT,
        "result": GAME_RESULT,
        "scenario": SCENARIO,
        "invitations": Each(Layout(Invitation, "player_id name at state is_withheld", added=["sender_id"])),
        "clock": Layout(Clock, "started_at due_at"),
        "erased_ratings": Each(Layout(ErasedRating, "seat mean doubt rated_games")),
        "external_ref": EXTERNAL_REF,
        "wish_changes": Layout(WishChanges, "event_seq minute by_seat"),
    },
)


def write_game(game: Game) -> Any:
    """The variant's name is stored between the id and the rules."""
    stored = _GAME.write(game)
    return (game.id, game.rules.variant, write_rules(game.rules), *stored[2:])


def read_game(stored: Any) -> Game:
    return _GAME.read((stored[0], read_rules(stored[1], stored[2]), *stored[3:]))
