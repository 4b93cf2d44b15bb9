"""Each check of tournaments fails on records in which that one thing is wrong."""

from collections import Counter

import pytest

from chalicelib.storage.games import load_game
from chalicelib.storage.tournaments import find_tournament
from tests.soak.clubs import check_tournaments
from tests.soak.ledger import Violation
from tests.support.clubs import crowd, game_of, seated_at, started, tables


def changed(tournament, game, **changes):
    return tournament.with_tables({game.id: tournament.tables_of(1)[game.id]._replace(**changes)}), [game]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda tournament, game: (tournament, [game, game._replace(id="twin")]), "dealt for no table"),
        (lambda tournament, _: (tournament, []), "a result has no game"),
        (lambda tournament, game: (tournament, [game._replace(seats=game.seats[::-1])]), "seats other players"),
        (lambda tournament, game: (tournament._replace(status="playing"), [game]), "never ended"),
        (lambda *played: changed(*played, ranks=(1, 2)), "counts with other ranks"),
        (lambda *played: changed(*played, status="void"), "counts for nothing"),
        (lambda *played: changed(*played, status="playing"), "has no result"),
        (lambda *played: changed(*played, entrants=(0, 0)), "in a round twice"),
    ],
)
def test_a_table_that_is_dealt_or_counted_wrongly_is_found(stack, spoil, complaint):
    club, players = crowd(stack, 2)
    view = started(club, players)
    (table,) = tables(view)
    seated_at(table, players)[0].act(game_of(table), "leave").ok
    stack.follow()
    played = find_tournament(stack.store, view["id"]).tournament, load_game(stack.store, table["game_id"]).game
    check_tournaments(played[:1], played[1:], Counter())

    tournament, games = spoil(*played)

    with pytest.raises(Violation, match=complaint):
        check_tournaments([tournament], games, Counter())
