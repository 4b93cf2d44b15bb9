"""The one place where errors become HTTP: RFC 9457 problem documents."""

from typing import Any

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.variants.registry import REGISTRY

CONTENT_TYPE = "application/problem+json"
RETRY_AFTER_SECONDS = 1

RULE_CODES = (
    "not_your_turn",
    "must_draw_first",
    "already_drew",
    "must_draw_stock",
    "cannot_put_back",
    "card_not_in_hand",
    "invalid_meld",
    "unknown_meld",
    "invalid_lay_off",
    "invalid_swap",
    "not_opened",
    "opening_too_low",
    "taken_card_unused",
    "joker_not_replayed",
    "cannot_discard_taken_card",
    "cannot_discard_joker",
    "must_discard_last",
    "draw_must_end_move",
    "turn_already_over",
    "action_not_allowed",
    "invalid_draw",
    *(code for variant in REGISTRY.values() for code in variant.refusal_codes),
)
_CODES_BY_STATUS = {
    400: ("invalid_request",),
    401: ("unauthenticated",),
    403: (
        "not_host",
        "not_organiser",
        "chat_disabled",
        "hints_disabled",
        "scenarios_disabled",
        "banned",
        "sign_ups_closed",
    ),
    404: ("not_found",),
    405: ("method_not_allowed",),
    409: (
        "stale_version",
        "wrong_status",
        "game_full",
        "not_enough_players",
        "idempotency_key_reused",
        "too_many_games",
        "identity_in_use",
        "no_away_days_left",
        "alert_failed",
        "club_full",
        "too_many_clubs",
        "last_organiser",
        "tournament_full",
    ),
    413: ("body_too_large",),
    415: ("unsupported_media_type",),
    422: RULE_CODES,
    429: ("rate_limited",),
    500: ("internal_error",),
    503: ("unavailable",),
}
STATUS = {code: status for status, codes in _CODES_BY_STATUS.items() for code in codes}


def problem(refusal: Refusal) -> Any:
    """Returns the problem document, with the refusal's facts as fields."""
    return {
        "type": f"urn:rummy-api:problem:{refusal.code}",
        "title": refusal.code.replace("_", " ").capitalize(),
        "status": STATUS[refusal.code],
        "code": refusal.code,
        "detail": refusal.detail,
        **refusal.facts,
    }


def problem_headers(refusal: Refusal) -> dict[str, str]:
    headers = {"Content-Type": CONTENT_TYPE}
    if STATUS[refusal.code] == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif STATUS[refusal.code] in (429, 503):
        headers["Retry-After"] = str(refusal.facts.get("retry_after", RETRY_AFTER_SECONDS))
    return headers


def unavailable() -> Refusal:
    return Refusal("unavailable", "The server is busy. Send the same request again.")


def newer_record() -> Refusal:
    return Refusal("unavailable", "A newer release of the server stored this. Try again once it has been upgraded.")


def internal_error() -> Refusal:
    return Refusal("internal_error", "Something went wrong on the server. Send the same request again.")
