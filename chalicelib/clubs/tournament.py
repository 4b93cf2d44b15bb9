"""A tournament: who has entered, each round's tables, and their results. It names players by id alone."""

from collections.abc import Container
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.common.ids import id_from
from chalicelib.common.refusals import Refusal
from chalicelib.games.game import Game, TableSettings
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.variants.registry import variant_of

Format: TypeAlias = Literal["round_robin", "swiss"]
Status: TypeAlias = Literal["open", "playing", "finished", "cancelled"]
TableStatus: TypeAlias = Literal["waiting", "playing", "finished", "walkover", "awarded", "void"]

_STATUS_IN_WORDS: dict[Status, tuple[str, str]] = {
    "open": ("The tournament has not started yet.", "tournament_open"),
    "playing": ("The tournament has started.", "tournament_started"),
    "finished": ("The tournament is over.", "tournament_over"),
    "cancelled": ("The tournament was cancelled.", "tournament_over"),
}


class Entrant(NamedTuple):
    """One player, or a pair."""

    player_ids: tuple[str, ...]
    is_withdrawn: bool = False


class Table(NamedTuple):
    entrants: tuple[int, ...]
    """Places in the tournament's `entrants`, by side. `ranks` and `scores` are in the same order."""
    status: TableStatus = "waiting"
    ranks: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    ruled_by: str | None = None
    """The organiser who awarded or voided it."""

    @property
    def is_decided(self) -> bool:
        return self.status not in ("waiting", "playing")

    def following(self, game: Game) -> "Table":
        """Returns the table as its game has it now. A pair takes the better of its ranks."""
        if not game.is_over:
            return self._replace(status="playing")
        if game.result is None or game.result.is_void:
            return self._replace(status="void")
        sides = range(len(self.entrants))
        best = [min(rank for seat, rank in game.ranks.items() if game.rules.side_of(seat) == side) for side in sides]
        ranks = tuple(1 + sum(other < own for other in best) for own in best)
        return Table(self.entrants, "finished", ranks, game.scores[: len(sides)])

    def won_by(self, winners: Container[int], status: TableStatus, ruled_by: str | None = None) -> "Table":
        ranks = tuple(1 if each in winners else 2 for each in self.entrants)
        return Table(self.entrants, status, ranks, (), ruled_by)


class Round(NamedTuple):
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()


class Tournament(NamedTuple):
    id: str
    club_id: str
    name: str
    format: Format
    rules: Rules
    settings: TableSettings
    round_count: int | None
    """If the organiser did not choose it, it is set at the start."""
    round_seconds: int
    """A table that has played for this long is ended as it stands."""
    created_at: int
    fingerprint: bytes
    """It tells a repeat of the request that made the tournament from another with the same key."""
    status: Status = "open"
    entrants: tuple[Entrant, ...] = ()
    partner_requests: tuple[tuple[str, str], ...] = ()
    """Each player who has named a partner that has not named them yet, with that partner."""
    rounds: tuple[Round, ...] = ()
    ended_at: int | None = None

    @property
    def has_pairs(self) -> bool:
        return self.rules.has_partners(self.settings.seat_count)

    @property
    def sides(self) -> int:
        """How many entrants a full table has."""
        return self.settings.seat_count // 2 if self.has_pairs else self.settings.seat_count

    @property
    def fewest_sides(self) -> int:
        """A table may be one player short, if the game is for that many, so that fewer have to sit out."""
        is_playable = not self.has_pairs and self.sides - 1 in variant_of(self.rules).seat_counts
        return self.sides - is_playable

    @property
    def player_ids(self) -> list[str]:
        return [player_id for entrant in self.entrants for player_id in entrant.player_ids]

    @property
    def active(self) -> list[int]:
        return [place for place, entrant in enumerate(self.entrants) if not entrant.is_withdrawn]

    @property
    def open_tables(self) -> dict[str, Table]:
        """The tables that the present round is waiting for, by the id of their game."""
        tables = self.tables_of(len(self.rounds)) if self.status == "playing" and self.rounds else {}
        return {game_id: table for game_id, table in tables.items() if not table.is_decided}

    def tables_of(self, round_number: int) -> dict[str, Table]:
        """A table's game has a derived id, so that it cannot be dealt twice."""
        return {
            id_from(sha256(f"table {self.id} {round_number} {place}".encode()).digest()): table
            for place, table in enumerate(self.rounds[round_number - 1].tables)
        }

    def find_table(self, game_id: str) -> Table | None:
        latest_first = (self.tables_of(number) for number in range(len(self.rounds), 0, -1))
        return next((tables[game_id] for tables in latest_first if game_id in tables), None)

    def with_tables(self, changed: dict[str, Table]) -> "Tournament":
        rounds = (
            each._replace(tables=tuple(changed.get(*table) for table in self.tables_of(number).items()))
            for number, each in enumerate(self.rounds, 1)
        )
        return self._replace(rounds=tuple(rounds))

    def place_of(self, player_id: str) -> int | None:
        return next((place for place, each in enumerate(self.entrants) if player_id in each.player_ids), None)

    def seated_at(self, table: Table) -> list[str]:
        """Returns the players in the order of their seats, with partners opposite each other."""
        sides = (self.entrants[place].player_ids for place in table.entrants)
        return [player_id for one_of_each in zip(*sides, strict=True) for player_id in one_of_each]

    def wrong_status(self) -> Refusal:
        detail, reason = _STATUS_IN_WORDS[self.status]
        return Refusal("wrong_status", detail, reason=reason)


def no_such_tournament() -> Refusal:
    return Refusal("not_found", "None of your clubs has a tournament with that id.", reason="unknown_tournament")
