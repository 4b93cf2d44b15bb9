"""Making and entering a tournament, its standings, and what organisers can do."""

import pytest

from chalicelib.clubs.entering import MOST_IN_A_ROUND_ROBIN
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.clubs import (
    ONE_ROUND,
    announce,
    board,
    crowd,
    do,
    game_of,
    path,
    read,
    remove,
    seated_at,
    standing,
    started,
    table_of,
    tables,
)
from tests.support.moves import ABOUT_TO_END, play_hint
from tests.support.people import DAY, pages, stats
from tests.support.stacks import InMemory
from tests.support.stores import before_write

CANASTA = {"variant": "canasta", "seat_count": 4, "rules": {"max_rounds": 1}}


def figures(tournament, *names):
    return [tuple(each[name] for name in names) for each in tournament["standings"]]


def decide(stack, tournament, players):
    """At each table of the round, the players who come later in `players` leave first."""
    for table in tables(tournament):
        for loser in sorted(seated_at(table, players), key=players.index, reverse=True)[:-1]:
            loser.act(game_of(table), "leave").ok
    stack.follow()
    return read(players[0], tournament)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"table": {"variant": "basic"}}, "table.rules"),
        ({"table": ONE_ROUND | {"bots": ["easy"]}}, "table.bots"),
        ({"table": ONE_ROUND | {"next_round": "host"}}, "table.next_round"),
        ({"table": ONE_ROUND | {"visibility": "public"}}, "table.visibility"),
        ({"table": ONE_ROUND | {"scenario": ABOUT_TO_END}}, "table.scenario"),
        ({"table": {"variant": "gin", "untimed": True}}, "table.untimed"),
        ({"table": {"variant": "gin", "seat_count": 3}}, "table.seat_count"),
        ({"table": {"variant": "gin", "rules": {"pool": 101}}}, "table.rules.pool"),
        ({"table": ONE_ROUND | {"turn_seconds": 600}, "round_seconds": 2399}, "round_seconds"),
        ({"format": "round_robin", "table": ONE_ROUND | {"seat_count": 4}}, "format"),
        ({"format": "round_robin", "rounds": 3}, "rounds"),
        ({"rounds": 21}, "rounds"),
    ],
)
def test_what_cannot_be_a_tournament_is_refused_by_name(stack, change, field):
    club, (ada,) = crowd(stack, 1)
    assert [each["field"] for each in announce(ada, club, **change).json["errors"]] == [field]
    assert ada.get(f"{path(club)}/tournaments").ok["items"] == []


def test_a_key_makes_one_tournament_and_the_club_lists_its_newest_first(stack):
    club, (ada,) = crowd(stack, 1)
    body, made = {"name": "Cup", "format": "swiss", "table": ONE_ROUND}, []
    for key in "aabcc":
        stack.clock.advance(1)
        made.append(ada.keyed(f"{path(club)}/tournaments", body, key).ok["id"])
    assert ada.keyed(f"{path(club)}/tournaments", body | {"rounds": 2}, "a").code == "idempotency_key_reused"
    listed = [each["id"] for page in pages(ada, f"{path(club)}/tournaments?limit=2") for each in page["items"]]
    assert listed == [made[4], made[2], made[0]]


@pytest.mark.either_store
def test_entering_withdrawing_and_starting_are_safe_to_repeat(api):
    club, (ada, bob, cy) = crowd(api, 3)
    tournament = announce(ada, club).ok
    assert (tournament["status"], tournament["settings"]["seat_count"], tournament["standings"]) == ("open", 2, [])
    assert do(bob, tournament, "enter").ok == do(bob, tournament, "enter").ok
    assert do(ada, tournament, "start").json["required_players"] == 2
    do(cy, tournament, "enter").ok
    assert [do(cy, tournament, "withdraw").ok["player_count"] for _ in range(2)] == [1, 1]
    do(ada, tournament, "enter").ok
    assert (
        do(bob, tournament, "start").code == do(bob, tournament, "withdraw", player_id=ada.id).code == "not_organiser"
    )
    running = do(ada, tournament, "start").ok
    assert do(ada, tournament, "start").ok == do(ada, tournament, "enter").ok == running
    assert do(cy, tournament, "enter").json["reason"] == "tournament_started"
    (table,) = tables(running)
    game = bob.view(game_of(table))
    assert (game["status"], game["tournament_id"], game["club_id"]) == ("playing", tournament["id"], club["id"])
    assert bob.inbox() == [game["id"]]


def test_an_entry_that_races_the_start_or_a_removal_is_in_or_refused(stack):
    club, players = crowd(stack, 4)
    ada, bob, cy, dee = players
    tournament = announce(ada, club).ok
    for player in (ada, bob):
        do(player, tournament, "enter").ok
    before_write(stack.store, lambda: remove(ada, club, dee).ok)
    assert do(dee, tournament, "enter").code == "not_found"
    before_write(stack.store, lambda: do(ada, tournament, "start").ok)
    assert do(cy, tournament, "enter").code == "wrong_status"
    assert read(ada, tournament)["player_count"] == 2


def test_a_round_robin_has_room_for_40(stack):
    club, players = crowd(stack, MOST_IN_A_ROUND_ROBIN + 1)
    tournament = announce(players[0], club, "round_robin").ok
    assert [do(player, tournament, "enter").status for player in players][-2:] == [200, 409]
    do(players[1], club, "leave").ok
    assert do(players[-1], tournament, "enter").ok["player_count"] == MOST_IN_A_ROUND_ROBIN


def test_the_next_round_is_dealt_as_the_last_table_ends_with_the_usual_notices(stack):
    club, players = crowd(stack, 4)
    socket = stack.listen(players[0])
    tournament = started(club, players, "round_robin")
    assert "game_started" in socket.types()
    first, second = tables(tournament)
    seated_at(first, players)[1].act(game_of(first), "leave").ok
    stack.follow()
    assert [table["status"] for table in tables(read(players[0], tournament))] == ["finished", "playing"]
    socket.frames()
    seated_at(second, players)[1].act(game_of(second), "leave").ok
    assert "game_started" in socket.types()
    assert read(players[0], tournament)["round_number"] == 2


def test_the_standings_of_a_round_robin_of_five(stack):
    club, players = crowd(stack, 5)
    tournament = started(club, players, "round_robin")
    for _ in range(5):
        tournament = decide(stack, tournament, players)
    assert (tournament["status"], [each["player_id"] for each in tournament["standings"]]) == (
        "finished",
        [each.id for each in players],
    )
    assert figures(tournament, "rank", "points", "played", "won", "byes", "buchholz", "sonneborn_berger") == [
        (1, 4, 4, 4, 1, 10, 6),
        (2, 3, 4, 3, 1, 10, 3),
        (3, 2, 4, 2, 1, 10, 1),
        (4, 1, 4, 1, 1, 10, 0),
        (5, 0, 4, 0, 1, 10, 0),
    ]
    assert [points for _, _, points, *_ in board(players[0], club)] == [4, 3, 2, 1, 0]


def test_a_swiss_bye_is_a_win_and_tie_breaks_order_equal_points(stack):
    club, players = crowd(stack, 3)
    tournament = decide(stack, started(club, players, rounds=1), players)
    assert figures(tournament, "points", "played", "byes", "buchholz", "rank") == [
        (1, 0, 1, 1, 1),
        (1, 1, 0, 0, 2),
        (0, 1, 0, 1, 3),
    ]


def test_romme_for_four_seats_seven_at_two_tables_that_are_worth_the_same(stack):
    club, players = crowd(stack, 7)
    tournament = started(club, players, table=ONE_ROUND | {"variant": "romme", "seat_count": 4}, rounds=1)
    over = decide(stack, tournament, players)
    assert [sorted(seat["points"] for seat in table["seats"]) for table in tables(over)] == [[0, 1, 2, 3], [0, 1.5, 3]]


@pytest.mark.parametrize("variant", REGISTRY)
def test_a_table_that_is_played_out_gives_the_games_own_ranks_and_scores(stack, variant):
    club, players = crowd(stack, 2)
    rules = {"last_contract": 1} if variant == "contract" else {"max_rounds": 1}
    tournament = started(club, players, table={"variant": variant, "rules": rules})
    game = players[0].view(game_of(tables(tournament)[0]))
    while game["status"] == "playing":
        game = play_hint(game, players)
    stack.follow()
    over = read(players[0], tournament)
    by_seat = sorted(game["result"]["standings"], key=lambda each: each["seat"])
    assert [(seat["rank"], seat["score"]) for seat in tables(over)[0]["seats"]] == [
        (each["rank"], each["score"]) for each in by_seat
    ]
    assert (over["status"], sum(each["points"] for each in over["standings"])) == ("finished", 1)


def test_canasta_is_entered_in_pairs_who_have_named_each_other_and_sit_opposite(stack):
    club, players = crowd(stack, 6)
    ada, bob, cy, dee, eve, fay = players
    tournament = announce(ada, club, "round_robin", CANASTA).ok
    assert (
        do(ada, tournament, "enter").code == do(ada, tournament, "enter", partner_id=ada.id).code == "invalid_request"
    )
    assert do(ada, tournament, "enter", partner_id=stack.guest().id).code == "not_found"
    asked = do(ada, tournament, "enter", partner_id=bob.id).ok
    assert (asked["standings"], asked["partner_requests"]) == ([], [{"player_id": ada.id, "partner_id": bob.id}])
    for player, partner in ((eve, bob), (bob, ada), (cy, dee), (dee, cy), (fay, eve)):
        do(player, tournament, "enter", partner_id=partner.id).ok
    assert do(eve, tournament, "enter", partner_id=ada.id).json["reason"] == "has_partner"
    (table,) = tables(do(ada, tournament, "start").ok)
    seats = [seat["player_id"] for seat in ada.view(game_of(table))["seats"]]
    assert {frozenset(seats[::2]), frozenset(seats[1::2])} == {frozenset({ada.id, bob.id}), frozenset({cy.id, dee.id})}
    for player in (cy, dee):
        player.act(game_of(table), "leave").ok
    stack.follow()
    over = read(eve, tournament)
    assert figures(over, "player_id", "partner_id", "rank", "points") == [
        (ada.id, bob.id, 1, 1),
        (bob.id, ada.id, 1, 1),
        (cy.id, dee.id, 2, 0),
        (dee.id, cy.id, 2, 0),
    ]


def test_an_award_ends_the_game_in_play_and_a_later_ruling_replaces_it_for_all_to_see(stack):
    club, players = crowd(stack, 4)
    ada, tournament = players[0], started(club, players, rounds=2)
    first, second = tables(tournament)
    winner, loser = seated_at(first, players)
    assert do(players[1], tournament, "void", game_id=first["game_id"]).code == "not_organiser"
    assert do(ada, tournament, "award", game_id=second["game_id"], player_id=winner.id).code == "not_found"
    for _ in range(2):
        awarded = do(ada, tournament, "award", game_id=first["game_id"], player_id=winner.id).ok
    assert (tables(awarded)[0]["status"], tables(awarded)[0]["ruled_by"], standing(winner, awarded)["won"]) == (
        "awarded",
        ada.id,
        1,
    )
    assert (loser.view(game_of(first))["status"], loser.events(game_of(first))[-1]["by"]) == ("cancelled", "organiser")
    assert do(ada, tournament, "void", game_id=second["game_id"]).ok["round_number"] == 2
    stack.follow()
    assert figures(read(ada, tournament), "points") == [(1,), (0,), (0,), (0,)]
    assert figures(do(ada, tournament, "void", game_id=first["game_id"]).ok, "points", "played") == [(0, 0)] * 4


def test_no_ruling_or_removal_lets_an_organiser_out_of_a_rated_game(stack):
    club, (ada, bob) = crowd(stack, 2)
    tournament = started(club, [ada, bob], table={"variant": "gin", "rated": True})
    (table,) = tables(tournament)
    do(ada, tournament, "withdraw", player_id=bob.id).ok
    remove(ada, club, bob).ok
    assert do(ada, tournament, "award", game_id=table["game_id"], player_id=ada.id).ok["status"] == "finished"
    assert [seat["has_left"] for seat in bob.view(game_of(table))["seats"]] == [False, False]
    ada.act(game_of(table), "leave").ok
    stack.follow()
    assert stats(bob, "gin")["won"] == 1


def test_a_cancelled_tournament_deals_nothing_more(stack):
    club, players = crowd(stack, 4)
    tournament = started(club, players)
    assert [do(players[0], tournament, "cancel").ok["status"] for _ in range(2)] == ["cancelled"] * 2
    assert do(players[0], tournament, "start").json["reason"] == "tournament_over"
    assert decide(stack, tournament, players)["round_number"] == 1
    assert players[0].view(game_of(table_of(players[0], tournament)))["status"] == "finished"


def test_retention_removes_a_tournament_only_once_it_has_been_over_for_that_long():
    stack = InMemory(retention_days=10)
    club, players = crowd(stack, 2)
    ada, over, waiting = players[0], started(club, players), announce(players[0], club).ok
    decide(stack, over, players)
    for days, kept in ((9, [over, waiting]), (2, [waiting])):
        stack.clock.advance(days * DAY)
        ada.get("/v1/me").ok
        stack.sweep()
        assert {each["id"] for each in ada.get(f"{path(club)}/tournaments").ok["items"]} == {
            each["id"] for each in kept
        }
