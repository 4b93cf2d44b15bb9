"""Puts a notice into words. It reads a game's seats, deadline and standings, and never a card."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from chalicelib.games.game import Game
from chalicelib.notify.notices import Notice

DEFAULT_LANGUAGE = "en"
_UNITS = (("days_left", 24 * 3600_000), ("hours_left", 3600_000), ("minutes_left", 60_000))


class Alert(NamedTuple):
    title: str
    """It holds nothing that a player wrote."""
    body: str
    place: str
    """It follows the page's address in a link. It is empty if the player has no seat to open."""


@cache
def catalogues() -> dict[str, dict[str, str]]:
    """Returns the messages of each language that has a file here."""
    return {path.stem: json.loads(path.read_bytes()) for path in Path(__file__).parent.glob("*.json")}


class Wording:
    def __init__(self, language: str, quote: Callable[[str], str] = str) -> None:
        """`quote` makes a name safe in the receiver's markup."""
        self._messages, self._quote = catalogues().get(language, catalogues()[DEFAULT_LANGUAGE]), quote

    def alert(self, notice: Notice, game: Game, player_id: str, other_name: str, now: int) -> Alert:
        seat = game.find_seat(player_id)
        title = self._say(notice.type, game=game.variant.title)
        body = " ".join(self._sentences(notice, game, seat, self._quote(other_name), now))
        return Alert(title, body, "" if seat is None else f"#game/{game.id}")

    def test(self) -> Alert:
        return Alert(self._say("test"), self._say("turns_come_here"), "")

    def addressed(self, alert: Alert, name: str) -> Alert:
        """Says whom the alert is for, since a family may share one chat."""
        return alert._replace(body=self._say("addressed", name=self._quote(name), text=alert.body))

    def _sentences(self, notice: Notice, game: Game, seat: int | None, other_name: str, now: int) -> Iterator[str]:
        if notice.type == "invited":
            yield self._say("invites_you", name=other_name)
        elif notice.type == "rematch_created":
            yield self._say("offers_rematch", name=other_name)
        elif seat is None:
            yield self._say("removed")
        elif notice.type in ("game_ended", "seat_lost"):
            yield from self._outcome(game, seat)
        else:
            if game.is_last_chance(seat):
                yield self._say("last_chance")
            yield self._say("playing_with", names=self._names(game, set(range(len(game.seats))) - {seat}))
            if notice.type != "game_started" and game.deadline is not None and not game.settings.untimed:
                yield from self._time_left(game.deadline - now)

    def _outcome(self, game: Game, seat: int) -> Iterator[str]:
        if game.seats[seat].left == "missed_turns":
            yield self._say("missed_turns")
        if game.result is None:
            yield self._say("take_seat_back")
            return
        first = [each for each, rank, _ in game.result.standings if rank == 1]
        has_won = seat in first and game.count_sides(first) == 1
        yield self._say("you_won") if has_won else self._say("first_place", names=self._names(game, first))

    def _time_left(self, milliseconds: int) -> list[str]:
        """Uses the largest unit of which there are two, so that no message needs a singular.

        It rounds down, but for the minute that an alert may have taken to be sent.
        """
        counts = ((key, (milliseconds + 59_999) // size) for key, size in _UNITS)
        return [self._say(key, count=count) for key, count in counts if count >= 2][:1]

    def _names(self, game: Game, seats: Iterable[int]) -> str:
        return ", ".join(self._quote(game.seats[seat].name) for seat in sorted(seats))

    def _say(self, key: str, **arguments: object) -> str:
        return self._messages[key].format(**arguments)
