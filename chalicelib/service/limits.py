"""The limits on how often a player, or a network address, may do something.

A player's count is written in the same transaction as the deed, so a race cannot pass a limit, and a request that is
refused or repeated does not count.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from ipaddress import IPv6Address, ip_address
from math import ceil
from typing import NamedTuple

from chalicelib.common.refusals import Refusal
from chalicelib.service.backend import Backend, retried
from chalicelib.storage import keys
from chalicelib.storage.store import Put
from chalicelib.storage.tallies import StoredTally, load_tally

MINUTE = 60 * 1000
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Limit(NamedTuple):
    setting: str
    window: int
    complaint: str

    def most(self, backend: Backend) -> int:
        return int(getattr(backend.settings, self.setting))

    def tally(self, backend: Backend, owner: str) -> StoredTally:
        """`owner` is what `of_player` or `of_address` gives."""
        return load_tally(backend.store, keys.tally(owner, self.setting), self.window)

    def refusal(self, backend: Backend, until: int) -> Refusal:
        seconds = ceil((until - backend.clock()) / 1000)
        detail = f"{self.complaint} Try again in {_in_words(seconds)}."
        return Refusal("rate_limited", detail, limit_name=self.setting, limit=self.most(backend), retry_after=seconds)


GAMES = Limit("max_games_per_hour", HOUR, "You have begun too many games in the last hour.")
INVITATIONS = Limit("max_invitations_per_day", DAY, "You have sent too many invitations in the last day.")
REPORTS = Limit("max_reports_per_day", DAY, "You have sent too many reports in the last day.")
REACTIONS = Limit("max_reactions_per_minute", MINUTE, "You are reacting too often.")
MESSAGES = Limit("max_messages_per_minute", MINUTE, "You are sending too many messages.")
CLUB_ENTRIES = Limit("max_club_entries_per_hour", HOUR, "You have made or joined too many clubs and tournaments.")
CALL_OFFS = Limit("max_call_offs_per_hour", HOUR, "You have offered too often to call a game off.")
REVIEWS = Limit("max_reviews_per_minute", MINUTE, "You have asked for too many reviews in the last minute.")
CHAT_ALERTS = Limit("max_chat_alerts_per_hour", HOUR, "Too many alerts have gone to your chat in the last hour.")
GUESTS = Limit("max_guests_per_hour", HOUR, "Too many players have signed up from your network.")
SCREENS = Limit("max_screens_per_hour", HOUR, "Too many TVs have been set up from your network.")
WRONG_CODES = Limit("max_wrong_codes_per_hour", HOUR, "Too many wrong codes have come from your network.")


def of_player(player_id: str) -> str:
    return keys.player(player_id).partition


def of_address(text: str) -> str | None:
    """Returns the partition that counts an address, or None for this machine.

    A home has a whole /64 of IPv6 addresses, so those count as one.
    """
    try:
        address = ip_address(text)
    except ValueError:
        return None  # The request came through no network.
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return None if address.is_loopback else keys.address_partition(sha256(address.packed[:8]).digest()[:16])


def charge(backend: Backend, limit: Limit, player_id: str, amount: int = 1) -> Put:
    """Returns the write that counts the action, which must be committed with it."""
    return charge_tally(backend, limit, limit.tally(backend, of_player(player_id)), amount)


def charge_tally(backend: Backend, limit: Limit, stored: StoredTally, amount: int = 1) -> Put:
    """Does the same for a counter that has been read already."""
    most, now = limit.most(backend), backend.clock()
    until = stored.tally.time_with_room(amount, most) if amount <= most else now + limit.window
    if now < until:
        raise limit.refusal(backend, until)
    return stored.adding(amount, now)


@retried
def spend(backend: Backend, limit: Limit, owner: str | None) -> None:
    """Counts a deed on its own."""
    if owner is not None:
        backend.store.write(charge_tally(backend, limit, limit.tally(backend, owner)))


@contextmanager
def trying_a_code(backend: Backend, owner: str | None) -> Iterator[None]:
    """Past the limit a right code is refused too, or guessing would go on working."""
    if owner is not None:
        charge_tally(backend, WRONG_CODES, WRONG_CODES.tally(backend, owner))  # It is only checked here.
    try:
        yield
    except Refusal as refusal:
        if refusal.code in ("not_found", "unauthenticated"):
            spend(backend, WRONG_CODES, owner)
        raise


def _in_words(seconds: int) -> str:
    size, unit = (3600, "hour") if seconds > 2 * 3600 else (60, "minute") if seconds > 60 else (1, "second")
    count = ceil(seconds / size)
    return f"{count} {unit}{'' if count == 1 else 's'}"
