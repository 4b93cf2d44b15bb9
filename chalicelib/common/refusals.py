"""The one error that every layer raises when it says no."""

from typing import Literal, TypeAlias

Case: TypeAlias = Literal[
    "swaps_disabled",
    "no_such_joker",
    "set_incomplete",
    "must_open_with_it",
    "must_play_it",
    "must_play_deepest",
    "left_game",
    "eliminated",
    "already_seated",
    "other_round",
    "unknown_game",
    "unknown_join_code",
    "unknown_screen_code",
    "unknown_transfer_code",
    "unknown_recovery_key",
    "not_at_table",
    "unknown_club",
    "unknown_club_code",
    "unknown_tournament",
    "unknown_message",
    "not_a_member",
    "has_partner",
    "tournament_open",
    "tournament_started",
    "tournament_over",
    "forbidden_word",
    "moved_too_often",
]
"""The `reason` of a refusal whose code has several meanings for a player."""


class Refusal(Exception):
    """A request that is understood and turned down. Nothing has changed.

    `code` is the contract's error code, `detail` a sentence for the player, and `facts` the values in that sentence.
    """

    def __init__(self, code: str, detail: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.detail = detail
        self.facts = facts

    def at_action(self, index: int) -> "Refusal":
        return Refusal(self.code, self.detail, **self.facts, action_index=index)

    def within(self, parent: str) -> "Refusal":
        """Returns a refusal of a field as that of the same field inside `parent`. Any other stays as it is."""
        match self.facts.get("errors"):
            case [{"field": field, "message": message}]:
                return invalid_field(f"{parent}.{field}", message)
        return self


def invalid_field(field: str, message: str, **facts: object) -> Refusal:
    return Refusal("invalid_request", f"{field}: {message}", errors=[{"field": field, "message": message}], **facts)


def key_reused() -> Refusal:
    return Refusal("idempotency_key_reused", "That Idempotency-Key was already used for a different request.")
