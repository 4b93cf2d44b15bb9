"""Which notices a commit gives rise to, and for whom. A notice has no field that could hold a card."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.common.ids import id_from
from chalicelib.games.deadlines import next_due
from chalicelib.games.events import Event, PlayerLeft, RoundEnded, RoundStarted
from chalicelib.games.game import Game
from chalicelib.rummy.events import ends_turn

DefaultPushType: TypeAlias = Literal["your_turn", "turn_reminder", "game_ended", "rematch_created"]
"""A device that names no types is pushed these."""
PushType: TypeAlias = Literal[DefaultPushType, "invited", "game_started", "seat_lost"]
CHAT_TYPES = ("your_turn", "turn_reminder", "game_ended", "rematch_created", "invited", "seat_lost")
GameWebhookType: TypeAlias = Literal["game_changed", PushType, "message"]
WebhookType: TypeAlias = Literal[GameWebhookType, "club_message"]
MESSAGE_TYPES = ("message", "club_message")
GameNoticeType: TypeAlias = Literal[GameWebhookType, "reaction", "invitation_changed"]
NoticeType: TypeAlias = Literal[GameNoticeType, "club_message"]


class Notice(NamedTuple):
    type: NoticeType
    game_id: str
    version: int
    event_seq: int
    at: int
    player_id: str | None = None
    """It is set when the notice is for this player alone."""
    seat: int | None = None
    key: str | None = None
    """A reaction has this and `seat`."""
    last_chance: bool | None = None
    """It is True in a call to a turn, if missing that would cost the seat."""
    club_id: str | None = None
    """A club's message has this, and no game. In either kind of message, `at` says which it is."""

    @property
    def id(self) -> str:
        """The id is derived, so that a change that is followed twice gives the same one.

        After a restore, only `at` differs.
        """
        place, version = self.club_id or self.game_id, 0 if self.type in MESSAGE_TYPES else self.version
        facts = f"{self.type} {place} {version} {self.player_id} {self.seat} {self.key} {self.at}"
        return id_from(sha256(facts.encode()).digest())

    def payload(self) -> dict[str, object]:
        if self.club_id is not None:
            return {"id": self.id, "type": self.type, "club_id": self.club_id}
        fields = ("id", "type", "game_id", "version", "event_seq", "player_id", "seat", "key", "last_chance")
        return {field: value for field in fields if (value := getattr(self, field)) is not None}


def notice_of(game: Game, kind: NoticeType, player_id: str | None = None) -> Notice:
    return Notice(kind, game.id, game.version, game.event_seq, game.updated_at, player_id)


def notices_for(before: Game | None, game: Game, events: Sequence[Event]) -> list[Notice]:
    """`events` are those of the commit that led from `before` to `game`."""
    if before is not None and before.version == game.version:
        return _reminders(before, game)
    notices = [notice_of(game, "game_changed"), *_invitations(before, game)]
    # Whoever makes a table with only computer players needs no telling that it has started.
    if game.round_number and (before.status == "lobby" if before else len(game.player_ids) > 1):
        notices.append(notice_of(game, "game_started"))
    lost = [event for event in events if isinstance(event, PlayerLeft) and event.reason != "left"]
    notices += [notice_of(game, "seat_lost", event.player_id) for event in lost]
    # With computer players, one commit can end a turn and bring the same person's next one.
    has_moved_on = any(ends_turn(event) or isinstance(event, RoundStarted | RoundEnded) for event in events)
    told_already = () if before is None or has_moved_on else before.waiting_for
    notices += [_call_to_turn(game, "your_turn", seat) for seat in game.waiting_for if seat not in told_already]
    if game.status == "finished" and (before is None or before.status != "finished"):
        notices.append(notice_of(game, "game_ended"))
    if before is not None and game.rematch_id != before.rematch_id:
        notices.append(notice_of(game, "rematch_created"))
    return notices


def players_to_tell(notice: Notice, before: Game | None, game: Game) -> list[str]:
    if notice.player_id is not None:
        return [notice.player_id]
    # One who leaves or is kicked hears of that change, and of nothing more.
    games = (game, before) if before is not None and notice.type == "game_changed" else (game,)
    seats = [seat for each in games for seat in each.seats]
    return list(dict.fromkeys(seat.player_id for seat in seats if seat.player_id and seat.left != "left"))


def _call_to_turn(game: Game, kind: NoticeType, seat: int) -> Notice:
    return notice_of(game, kind, game.seats[seat].player_id)._replace(last_chance=game.is_last_chance(seat) or None)


def _invitations(before: Game | None, game: Game) -> list[Notice]:
    """Only a player's first invitation to a table is `invited`, so that sending it again cannot pester them.

    Those that a rematch opens with are announced by `rematch_created`.
    """
    if before is None and game.rematch_of is not None:
        return []
    known = {each.player_id for each in before.invitations} if before else set()
    changed = (_invitees(before) ^ _invitees(game)) - set(game.player_ids)
    return [notice_of(game, "invitation_changed" if each in known else "invited", each) for each in sorted(changed)]


def _invitees(game: Game | None) -> set[str]:
    """Returns those who have this table in their list of invitations."""
    if game is None or game.status != "lobby":
        return set()
    return {each.player_id for each in game.open_invitations if not each.is_withheld}


def _reminders(before: Game, game: Game) -> list[Notice]:
    if before.was_reminded or not game.was_reminded:
        return []
    due = next_due(before) or game.updated_at
    return [_call_to_turn(game, "turn_reminder", seat)._replace(at=due) for seat in game.waiting_for]
