"""The routes for talk at a table and in a club."""

from typing import Annotated, NotRequired

from pydantic import AfterValidator, Field, WithJsonSchema

from chalicelib.api.http.call import Call
from chalicelib.api.http.fields import tidy_lines
from chalicelib.api.http.paging import CURSOR_WORDS, LimitQuery, Paged, cursor_of, paged
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.routing import Router
from chalicelib.api.http.shapes import Shape, Time
from chalicelib.common.timestamps import timestamp
from chalicelib.service.chat import messages
from chalicelib.service.chat.rooms import Said
from chalicelib.storage.messages import Room

LONGEST_MESSAGE = 500

router = Router("Chat")

_SENDING_ERRORS = ("chat_disabled", "idempotency_key_reused")


def _text(typed: str) -> str:
    from chalicelib.common.text import is_blank  # Not on the move path.

    text = tidy_lines(typed)
    if is_blank(text) or len(text) > LONGEST_MESSAGE:
        raise ValueError(f"must be 1 to {LONGEST_MESSAGE} characters, not all of them invisible")
    return text


class MessageRequest(Body):
    text: Annotated[
        str, AfterValidator(_text), WithJsonSchema({"type": "string", "minLength": 1, "maxLength": LONGEST_MESSAGE})
    ] = Field(description="1 to 500 characters after trimming. It may have line breaks, but no other controls.")


class MessagesQuery(LimitQuery):
    cursor: Annotated[str, cursor_of(r"\d{13}")] | None = Field(None, description=CURSOR_WORDS)
    mark_read: bool = Field(True, description="Whether the first page sets the unread count to 0. By default true.")


class Message(Shape):
    id: str
    """Unique in its game or club. A later message has one that sorts later."""
    player_id: str
    name: str
    """The sender's present name."""
    text: str
    """Show it as plain text."""
    at: Time


class MessageList(Paged):
    items: list[Message]
    unread_messages: NotRequired[int]
    """On the first page, with `mark_read=false`. It counts up to 99."""


@router.route("POST", "/v1/games/{id}/messages", status=201, keyed="always", errors=(*_SENDING_ERRORS, "wrong_status"))
def send_message(call: Call, body: MessageRequest) -> Message:
    """Say something at the table

    For the players of a game that has `chat`, from the lobby on and after the end. It raises no `version`, and reaches
    sockets and webhooks as a `message` notice. Watchers and TVs get none."""
    return _send(call, Room("game", call.game_id), body)


@router.route("GET", "/v1/games/{id}/messages", errors=("chat_disabled",))
def list_messages(call: Call, query: MessagesQuery) -> MessageList:
    """Read a game's messages

    Newest first, without those of blocked, banned and deleted players. A page may be short and still have a
    `next_cursor`."""
    return _read(call, Room("game", call.game_id), query)


@router.route("POST", "/v1/clubs/{id}/messages", status=201, keyed="always", errors=_SENDING_ERRORS)
def send_club_message(call: Call, body: MessageRequest) -> Message:
    """Say something in a club

    It reaches the members' sockets and webhooks as a `club_message` notice."""
    return _send(call, Room("club", call.path("id")), body)


@router.route("GET", "/v1/clubs/{id}/messages", errors=("chat_disabled",))
def list_club_messages(call: Call, query: MessagesQuery) -> MessageList:
    """Read a club's messages

    As for a game. A new member can read what was said before they joined."""
    return _read(call, Room("club", call.path("id")), query)


def message_view(said: Said) -> Message:
    message, sender = said
    return {
        "id": message.id,
        "player_id": sender.id,
        "name": sender.name,
        "text": message.text,
        "at": timestamp(message.at),
    }


def _send(call: Call, room: Room, body: MessageRequest) -> Message:
    message = messages.send(call.backend, call.player.id, room, call.idempotency_key, body.text)
    return message_view(Said(message, call.player))


def _read(call: Call, room: Room, query: MessagesQuery) -> MessageList:
    before = int(query.cursor) if query.cursor else None
    page, position = messages.read(call.backend, call.player.id, room, before, query.limit, marks_read=query.mark_read)
    answer = MessageList(items=list(map(message_view, page)))
    if before is None and not query.mark_read:
        answer["unread_messages"] = messages.unread_counts(call.backend, call.player.id, [room]).get(room, 0)
    return paged(answer, position)
