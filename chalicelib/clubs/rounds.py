"""Carries a tournament from its start to its end: pairing each round, walkovers, and an organiser's rulings."""

from collections import Counter
from itertools import permutations
from math import ceil, log2

from chalicelib.clubs import pairing
from chalicelib.clubs.standings import standings
from chalicelib.clubs.tournament import Round, Table, Tournament
from chalicelib.common.refusals import Refusal
from chalicelib.games.change import Moment


def start(tournament: Tournament, moment: Moment) -> Tournament:
    """Draws the entrants' order by lot. A request for a partner that was not answered is dropped."""
    if tournament.status == "cancelled":
        raise tournament.wrong_status()
    if tournament.status != "open":
        return tournament
    count = len(tournament.entrants)
    if count < tournament.fewest_sides:
        needed = tournament.fewest_sides * (2 if tournament.has_pairs else 1)
        detail = f"This tournament needs {needed} players to start."
        raise Refusal("not_enough_players", detail, required_players=needed)
    usual = count - 1 + count % 2 if tournament.format == "round_robin" else ceil(log2(count))
    return tournament._replace(
        status="playing",
        round_count=tournament.round_count or usual,
        entrants=tuple(moment.rng.sample(tournament.entrants, count)),
        partner_requests=(),
    )


def cancel(tournament: Tournament, now: int) -> Tournament:
    if tournament.status == "finished":
        raise tournament.wrong_status()
    return tournament._replace(status="cancelled", ended_at=tournament.ended_at or now)


def next_round(tournament: Tournament, moment: Moment) -> Tournament:
    """Pairs the next round, or finishes the tournament. A Swiss also finishes when too few are left for a table."""
    assert tournament.round_count is not None
    played, is_swiss = len(tournament.rounds), tournament.format == "swiss"
    if played == tournament.round_count or (is_swiss and len(tournament.active) < tournament.fewest_sides):
        return tournament._replace(status="finished", ended_at=moment.now)
    if is_swiss:
        tables = _swiss_tables(tournament, tournament.round_count - played, moment)
    else:
        tables = pairing.round_robin(len(tournament.entrants), played)
    seated = {place for table in tables for place in table}
    byes = tuple(place for place in tournament.active if place not in seated)
    shuffled = (Table(tuple(moment.rng.sample(table, len(table)))) for table in tables)
    return tournament._replace(rounds=(*tournament.rounds, Round(tuple(shuffled), byes)))


def without_withdrawn(tournament: Tournament, table: Table) -> Table:
    """Takes those who have withdrawn from a table that is not dealt yet. If too few are left, they have a walkover."""
    present = tuple(place for place in table.entrants if not tournament.entrants[place].is_withdrawn)
    if len(present) >= tournament.fewest_sides:
        return table._replace(entrants=present)
    return table.won_by(present, "walkover") if present else table._replace(status="void")


def rule(tournament: Tournament, game_id: str, winner_id: str | None, organiser_id: str) -> Tournament:
    """Awards a table of any round to one player or their pair. Without a winner it is void."""
    if tournament.status in ("open", "cancelled"):
        raise tournament.wrong_status()
    table = tournament.find_table(game_id)
    if table is None:
        raise Refusal("not_found", "No table of this tournament has that id.", reason="unknown_game")
    if winner_id is None:
        return tournament.with_tables({game_id: Table(table.entrants, "void", ruled_by=organiser_id)})
    winner = tournament.place_of(winner_id)
    if winner is None or winner not in table.entrants:
        raise Refusal("not_found", "That player is not at this table.", reason="not_at_table")
    return tournament.with_tables({game_id: table.won_by([winner], "awarded", organiser_id)})


def _swiss_tables(tournament: Tournament, rounds_left: int, moment: Moment) -> list[tuple[int, ...]]:
    active = set(tournament.active)
    tables = (table for each in tournament.rounds for table in each.tables)
    field = pairing.Field(
        points={each.entrant: each.points for each in standings(tournament) if each.entrant in active},
        meetings=Counter(pair for table in tables for pair in permutations(table.entrants, 2)),
        byes=Counter(place for each in tournament.rounds for place in each.byes),
    )
    if tournament.sides == 2:
        return pairing.swiss_pairs(field, rounds_left)
    return pairing.swiss_groups(field, tournament.sides, tournament.fewest_sides, moment.rng)
