"""The stored aggregate. Times are milliseconds since the epoch."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.bots.memory import Memory
from chalicelib.bots.players import Level
from chalicelib.common.refusals import Refusal
from chalicelib.rummy.cards import Card, Cards
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.state import Round, SeatView
from chalicelib.rummy.variant import Variant
from chalicelib.rummy.variants.registry import variant_of

Status: TypeAlias = Literal["lobby", "playing", "between_rounds", "finished", "cancelled"]
NextRound: TypeAlias = Literal["host", "everyone", "auto"]
Visibility: TypeAlias = Literal["private", "public"]
Choice: TypeAlias = Literal["play_on", "finish"]
LeaveReason: TypeAlias = Literal["left", "missed_turns", "kicked"]

MISSED_TURNS_TO_LEAVE = 3
MIN_DECISION_SECONDS = 300
SHORTEST_SLOW_TURN_SECONDS = 3600
PAUSE_SECONDS = 90 * 24 * 3600
"""How long a paused or an untimed game waits for a move."""

_STATUS_IN_WORDS: dict[Status, str] = {
    "lobby": "The game has not started yet.",
    "playing": "A round is being played.",
    "between_rounds": "The round is over.",
    "finished": "The game is over.",
    "cancelled": "The game was cancelled.",
}


class TableSettings(NamedTuple):
    seat_count: int = 2
    turn_seconds: int = 3 * 24 * 3600
    next_round: NextRound = "host"
    visibility: Visibility = "private"
    hints: bool = True
    shuffle_seats: bool = False
    untimed: bool = False
    rated: bool = False
    fill_with_bots_after: int | None = None
    """Seconds. The lobby is then dealt rather than cancelled."""
    quick_match: bool = False

    @property
    def is_live(self) -> bool:
        """Whether turns are so short that the players must stay at the table."""
        return self.turn_seconds < SHORTEST_SLOW_TURN_SECONDS and not self.untimed


class Person(NamedTuple):
    id: str
    name: str


class Invitation(NamedTuple):
    player_id: str
    name: str
    at: int
    state: Literal["open", "declined", "closed"]
    """One that is accepted or withdrawn is `closed`, and nameless. It is kept so that nobody is notified twice."""
    is_withheld: bool = False
    """A block keeps it from arriving. It looks like any other."""
    sender_id: str | None = None
    """None in a record of format 2."""


class ExternalRef(NamedTuple):
    """An integrator's own name for a game."""

    app_id: str
    text: str


class Seat(NamedTuple):
    player_id: str | None
    """None for a computer player, and once the player's account is erased."""
    name: str
    bot: Level | None = None
    """Also set while a computer player stands in for someone who left."""
    score: int = 0
    missed_turns: int = 0
    last_move_seq: int = 0
    left: LeaveReason | None = None
    left_seq: int = 0
    """Ranks those who left. It stays 0 for one who was out of the game already, and so keeps their place."""
    played_on: int = 0
    """The last round after which this seat said `play_on`, or was taken to by its silence."""
    said_finish: bool = False

    @property
    def is_person(self) -> bool:
        """Whether a person is still playing here."""
        return self.bot is None and self.left is None


class RoundResult(NamedTuple):
    number: int
    reason: str
    """The round's ending, or `abandoned`."""
    winner: int | None
    seed: bytes
    dealer: int
    hands: tuple[Cards, ...]
    gains: tuple[int, ...]
    scores: tuple[int, ...]
    breakdown: object = None
    """A record of the variant's own that says how the gains came about."""
    wild_card: Card | None = None
    stand_ins: tuple[int, ...] = ()
    """The seats whose players had left when the round ended."""


class GameResult(NamedTuple):
    reason: str
    """`decided`, `deadline`, `abandoned`, `time_limit`, or the one of the variant's `limits` that was reached."""
    standings: tuple[tuple[int, int, int], ...]
    """Seat, rank and score, best first."""
    bonuses: tuple[int, ...] = ()
    """By seat, in a variant that has them. They change no rank."""
    rating_changes: tuple[int, ...] = ()
    """By seat, once a rated game has been counted. It is 0 for a seat that was left out."""
    is_void: bool = False
    """The operator has taken the game out of the statistics."""


class Clock(NamedTuple):
    """When the present turn or decision began, and when it would end if the clock never stood still."""

    started_at: int
    due_at: int


class ErasedRating(NamedTuple):
    """The rating of a player whose account has been erased. It is kept only until their rated game is counted."""

    seat: int
    mean: float
    doubt: float
    rated_games: int


class WishChanges(NamedTuple):
    """How often each seat has changed its wishes since that event, in that minute."""

    event_seq: int
    minute: int
    by_seat: tuple[int, ...]


class Game(NamedTuple):
    id: str
    rules: Rules
    settings: TableSettings
    seats: tuple[Seat, ...]
    join_code: str
    watch_secret: str
    created_at: int
    updated_at: int
    version: int = 0
    event_seq: int = 0
    status: Status = "lobby"
    host: int = 0
    deadline: int | None = None
    was_reminded: bool = False
    """Whether the reminder for this deadline has been given."""
    round: Round | None = None
    round_number: int = 0
    round_first_seq: int = 0
    memory: Memory | None = None
    """What the table has seen of this round; kept only for `hard` computer players."""
    last_round: RoundResult | None = None
    result: GameResult | None = None
    rematch_id: str | None = None
    scenario: Scenario | None = None
    kicked: tuple[str, ...] = ()
    departed: tuple[str, ...] = ()
    """The last few players to leave the lobby, so that a repeated leave is recognised."""
    rounds_won: tuple[int, ...] = ()
    """By seat; kept only in a variant that counts them."""
    eliminated: tuple[tuple[int, int], ...] = ()
    """Each seat whose total has put it out of the game, with the round in which that happened."""
    invitations: tuple[Invitation, ...] = ()
    """In the lobby, as is `rematch_of`."""
    rematch_of: str | None = None
    external_ref: ExternalRef | None = None
    away: tuple[tuple[int, int], ...] = ()
    """Each seat that is on holiday, with the time of its return."""
    clock: Clock | None = None
    """Set once a holiday or an outage has moved the present deadline, so that it can be worked out again."""
    erased_ratings: tuple[ErasedRating, ...] = ()
    app_ids: tuple[str, ...] = ()
    """The apps that list this game, since a player of theirs has a seat."""
    partner: str | None = None
    """In the lobby: whom the host has chosen as a partner. `partners.py` says what it can be."""
    wish_changes: WishChanges | None = None
    call_offs: tuple[tuple[int, int], ...] = ()
    """Each seat that offers to call the game off, with the time at which its offer lapses."""
    has_chat: bool = False
    """The players chose each other. A record of format 1 or 2 cannot tell that of a rematch, and so has no chat."""
    club_id: str | None = None
    tournament_id: str | None = None

    @property
    def variant(self) -> Variant:
        return variant_of(self.rules)

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def is_listed(self) -> bool:
        """Whether the lobby is in a list: the public one, or its club's."""
        return self.settings.visibility == "public" or self.club_id is not None

    @property
    def is_full(self) -> bool:
        return len(self.seats) == self.settings.seat_count

    @property
    def free_seats(self) -> int:
        """How many seats are neither taken nor held for an invitation."""
        return self.settings.seat_count - len(self.seats) - len(self.open_invitations)

    @property
    def open_invitations(self) -> list[Invitation]:
        return [each for each in self.invitations if each.state == "open"]

    @property
    def player_ids(self) -> list[str]:
        """The people's ids in the order of their seats, leavers included."""
        return [seat.player_id for seat in self.seats if seat.player_id is not None]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple([seat.score for seat in self.seats])

    @property
    def is_paused(self) -> bool:
        """Whether the game is waiting for its only person, who would otherwise have lost the seat by now."""
        for seat in self.seats:
            if seat.missed_turns >= MISSED_TURNS_TO_LEAVE and seat.is_person:
                return not self.is_over
        return False

    @property
    def time_allowed(self) -> int:
        """The milliseconds allowed for the turn or the decision that the game is waiting for."""
        if self.is_paused or self.settings.untimed:
            return PAUSE_SECONDS * 1000
        return max(self.settings.turn_seconds, MIN_DECISION_SECONDS if self.round is None else 0) * 1000

    @property
    def waiting_for(self) -> list[int]:
        if self.round is not None:
            return [self.round.turn]
        return [seat for seat in self.on_the_clock if self.seats[seat].played_on < self.round_number]

    @property
    def on_the_clock(self) -> list[int]:
        """The seats that the deadline was set for, including those that have made their decision since."""
        if self.round is not None:
            return [self.round.turn]
        if self.status != "between_rounds":
            return []
        deciders = [self.host] if self.settings.next_round == "host" else range(len(self.seats))
        return list(filter(self.is_person_in_play, deciders))

    @property
    def contenders(self) -> list[int]:
        """The seats that can still win: nobody has left them, and their total has not put them out."""
        return [n for n, seat in enumerate(self.seats) if seat.left is None and not self.is_eliminated(n)]

    @property
    def is_contested(self) -> bool:
        """Whether at least two sides can still win."""
        return self.count_sides(self.contenders) > 1

    @property
    def ranks(self) -> dict[int, int]:
        """Each seat's rank in a finished game."""
        assert self.result is not None
        return {seat: rank for seat, rank, _ in self.result.standings}

    def has_won(self, seat: int) -> bool:
        """Whether the seat ranks first in a finished game, unless all do."""
        return self.ranks[seat] == 1 and max(self.ranks.values()) > 1

    def is_last_chance(self, seat: int) -> bool:
        """Whether one more missed turn would cost this person the seat. A game waits for its only person instead."""
        own = self.seats[seat]
        is_one_short = own.missed_turns == MISSED_TURNS_TO_LEAVE - 1 and own.is_person and not self.is_over
        return is_one_short and sum(each.is_person for each in self.seats) > 1

    def count_sides(self, seats: Iterable[int]) -> int:
        return len(set(map(self.rules.side_of, seats)))

    def open_invitation_for(self, player_id: str) -> Invitation | None:
        return next((each for each in self.open_invitations if each.player_id == player_id), None)

    def with_invitation_closed(self, player_id: str) -> "Game":
        closed = Invitation(player_id, "", 0, "closed")
        return self._replace(
            invitations=tuple(closed if each.player_id == player_id else each for each in self.invitations)
        )

    def is_eliminated(self, seat: int) -> bool:
        return seat in dict(self.eliminated)

    def is_person_in_play(self, seat: int) -> bool:
        return self.seats[seat].is_person and not self.is_eliminated(seat)

    def find_seat(self, player_id: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player_id == player_id:
                return number
        return None

    def seat_of(self, player_id: str) -> int:
        seat = self.find_seat(player_id)
        if seat is None:
            raise no_such_game()
        return seat

    def sees_hand(self, seat: int | None) -> bool:
        """Says whether this viewer may see the seat's own cards. Watchers and leavers may not."""
        return seat is not None and self.seats[seat].left is None

    def with_seat(self, number: int, seat: Seat) -> "Game":
        seats = list(self.seats)
        seats[number] = seat
        return self._replace(seats=tuple(seats))

    def round_in_play(self) -> Round:
        if self.round is None:
            raise self.wrong_status()
        return self.round

    def view_on_turn(self) -> SeatView:
        return self.variant.view_on_turn(self.rules, self.round_in_play(), self.scores)

    def is_host(self, seat: int) -> bool:
        return seat == self.host and self.seats[seat].left is None

    def require_host(self, seat: int) -> None:
        if not self.is_host(seat):
            raise Refusal("not_host", "Only the host can do that.")

    def require_host_of_own_table(self, seat: int) -> None:
        """Refuses also the first to come to a quick match, who has no say over the strangers there."""
        self.require_host(seat)
        if self.settings.quick_match and self.status == "lobby" and len(self.player_ids) > 1:
            raise Refusal("not_host", "A quick match has no host once a second person has sat down.")

    def wrong_status(self) -> Refusal:
        return Refusal("wrong_status", _STATUS_IN_WORDS[self.status], game_status=self.status)

    def left_already(self) -> Refusal:
        return Refusal("wrong_status", "You have left this game.", game_status=self.status, reason="left_game")


def no_such_game() -> Refusal:
    """Gives one answer both for a game that does not exist and for one that is not the caller's."""
    return Refusal("not_found", "You have no game with that id.", reason="unknown_game")
