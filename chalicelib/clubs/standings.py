"""A tournament's standings. They are worked out afresh from its tables, so no result can be counted twice."""

from collections.abc import Iterator
from typing import NamedTuple

from chalicelib.clubs.club import duel_points
from chalicelib.clubs.tournament import Table, Tournament


class Standing(NamedTuple):
    entrant: int
    points: float
    buchholz: float
    """The points of all the opponents. A bye counts as an opponent with the entrant's own points."""
    sonneborn_berger: float
    """The points of the opponents who were beaten, and half of those who were tied with."""
    won: int
    played: int
    byes: int
    rank: int = 0

    @property
    def merit(self) -> tuple[float, ...]:
        return self.points, self.buchholz, self.sonneborn_berger, self.won


def standings(tournament: Tournament) -> list[Standing]:
    """Returns them best first. Those who are equal in every tie-break share a rank."""
    everybody = range(len(tournament.entrants))
    byes = [sum(place in each.byes for each in tournament.rounds) for place in everybody]
    points = [count * bye_points(tournament) for count in byes]
    tables: list[list[Table]] = [[] for _ in everybody]
    for table in (table for each in tournament.rounds for table in each.tables if table.is_decided):
        for place in table.entrants:
            tables[place].append(table)
            points[place] += table_points(tournament, table, place)

    def standing(place: int) -> Standing:
        duels = [duel for table in tables[place] for duel in _duels(table, place)]
        played = [table for table in tables[place] if table.status in ("finished", "awarded")]
        return Standing(
            place,
            points=round(points[place], 2),
            buchholz=round(sum(points[other] for other, _ in duels) + byes[place] * points[place], 2),
            sonneborn_berger=round(sum(points[other] * share for other, share in duels), 2),
            won=sum(table.ranks[table.entrants.index(place)] == 1 < max(table.ranks) for table in played),
            played=len(played),
            byes=byes[place],
        )

    ranked: list[Standing] = []
    for each in sorted(map(standing, everybody), key=lambda each: each.merit, reverse=True):
        is_tied = bool(ranked) and ranked[-1].merit == each.merit
        ranked.append(each._replace(rank=ranked[-1].rank if is_tied else len(ranked) + 1))
    return ranked


def table_points(tournament: Tournament, table: Table, place: int) -> float:
    """A table that is a player short is scaled up, so that winning it is worth as much."""
    return sum(share for _, share in _duels(table, place)) * (tournament.sides - 1) / (len(table.entrants) - 1)


def bye_points(tournament: Tournament) -> float:
    """A Swiss bye is a win where two play, and a table's average where more do. In a round robin all have one."""
    return max(1, (tournament.sides - 1) / 2) if tournament.format == "swiss" else 0


def _duels(table: Table, place: int) -> Iterator[tuple[int, float]]:
    """Yields each opponent at the table, with what the entrant scored against them."""
    own = table.entrants.index(place)
    for side, other in enumerate(table.entrants):
        if side != own:
            yield other, duel_points(table.ranks[own], table.ranks[side]) if table.ranks else 0
