"""Sending and reading messages, and counting those that are unread."""

from collections.abc import Iterable

from chalicelib.common import telemetry
from chalicelib.common.refusals import invalid_field, key_reused
from chalicelib.games.game import Game
from chalicelib.games.watching import belongs
from chalicelib.service import limits
from chalicelib.service.backend import Backend, retried
from chalicelib.service.chat.rooms import Said, admit, visible_senders
from chalicelib.storage import keys
from chalicelib.storage.clubs import each_membership
from chalicelib.storage.directory import key_digest
from chalicelib.storage.messages import (
    Latest,
    Message,
    Room,
    load_last_read,
    load_latest,
    messages_at,
    messages_before,
)

READS_PER_PAGE = 4
"""Messages that the reader may not see are skipped; this bounds the reading when there are many."""


@retried
def send(backend: Backend, player_id: str, room: Room, idempotency_key: str, text: str) -> Message:
    """The counter is read before the receipt, so that a copy which took the last place is recognised, not refused."""
    condition, game = admit(backend, player_id, room)
    digest, sent_before = key_digest(idempotency_key), limits.MESSAGES.tally(backend, limits.of_player(player_id))
    for earlier in messages_at(backend.store, [keys.own_message(player_id, digest)]):
        if (earlier.room, earlier.text) != (room, text):
            raise key_reused()
        telemetry.count("Replays")
        return earlier
    if game is not None and not belongs(game, player_id):
        raise game.left_already()
    _require_allowed_words(backend, text)
    charge = limits.charge_tally(backend, limits.MESSAGES, sent_before)
    latest = load_latest(backend.store, [room]).get(room, Latest(room))
    message = Message(room, max(backend.clock(), latest.at + 1), player_id, digest, text)
    backend.store.write(*latest.adding(message), condition, charge)
    return message


@retried
def read(
    backend: Backend, player_id: str, room: Room, before: int | None, limit: int, *, marks_read: bool
) -> tuple[list[Said], str | None]:
    """Returns a page, newest first, and the position of the next. Only the first page marks anything as read."""
    condition, page = admit(backend, player_id, room).condition, list[Said]()
    is_marking, position = marks_read and before is None, None
    for _ in range(READS_PER_PAGE):
        wanted = limit - len(page)
        found = messages_before(backend.store, room, before, wanted + 1)
        senders = visible_senders(backend, player_id, (each.sender_id for each in found[:wanted]))
        page += [Said(each, senders[each.sender_id]) for each in found[:wanted] if each.sender_id in senders]
        position = found[wanted - 1].id if len(found) > wanted else None
        if position is None or len(page) == limit:
            break
        before = int(position)
    if (
        is_marking
        and page
        and (last_read := load_last_read(backend.store, player_id, [room])[room]).at < page[0].message.at
    ):
        backend.store.write(last_read.moved_to(page[0].message.at), condition)
    return page, position


def unread_on_home_screen(backend: Backend, player_id: str, games: Iterable[Game]) -> dict[Room, int]:
    """Counts in these games, and in all the player's clubs."""
    rooms = [Room("game", game.id) for game in games if game.has_chat and belongs(game, player_id)]
    clubs = each_membership(backend.store, player_id) if backend.settings.chat else ()
    return unread_counts(backend, player_id, [*rooms, *(Room("club", club_id) for club_id, _ in clubs)])


def unread_counts(backend: Backend, player_id: str, rooms: Iterable[Room]) -> dict[Room, int]:
    """Leaves out the rooms that have none. A player's own messages, and those that they cannot see, do not count."""
    latest = load_latest(backend.store, rooms) if backend.settings.chat else {}
    last_read, days = load_last_read(backend.store, player_id, latest), backend.settings.retention_days
    expired_before = backend.clock() - days * limits.DAY if days else 0
    unread = {
        room: [
            sender for at, sender in each.sent if at > max(last_read[room].at, expired_before) and sender != player_id
        ]
        for room, each in latest.items()
    }
    visible = visible_senders(backend, player_id, (sender for senders in unread.values() for sender in senders))
    return {room: total for room, senders in unread.items() if (total := sum(each in visible for each in senders))}


def _require_allowed_words(backend: Backend, text: str) -> None:
    from chalicelib.common.text import holds_word  # Not on the move path.

    if holds_word(text, backend.settings.forbidden_words):
        raise invalid_field("text", "holds a word that is not allowed here", reason="forbidden_word")
