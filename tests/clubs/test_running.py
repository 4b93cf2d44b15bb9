"""A tournament runs to its end by itself, whatever its players and its stream do."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from chalicelib.local.background import drain_feed
from chalicelib.service.clubs import tournaments
from chalicelib.service.operator import moderation
from chalicelib.service.records.erasure import remove_game
from chalicelib.service.upkeep.stream import follow_change
from chalicelib.storage import keys
from chalicelib.storage.games import read_stored_game
from chalicelib.storage.store import StoreUnavailable
from tests.support.api import Api
from tests.support.clubs import (
    ONE_ROUND,
    announce,
    board,
    crowd,
    do,
    game_of,
    heard,
    read,
    remove,
    say,
    seated_at,
    standing,
    started,
    table_of,
    tables,
)
from tests.support.moves import pass_turn
from tests.support.people import DAY, block, go_away, stats
from tests.support.stores import before_write, recorded_calls, verified


def in_order(stack, rng):
    stack.follow()


def repeated_and_reordered(stack, rng):
    """Each record comes at least twice, in any order, and some come again many rounds later."""
    stack.late = [*getattr(stack, "late", ()), *stack.store.changes * 2]
    stack.store.changes.clear()
    rng.shuffle(stack.late)
    for _ in range(len(stack.late) * 3 // 4):
        follow_change(stack.backend, stack.late.pop())


def half_lost(stack, rng):
    stack.store.changes[:] = [each for each in stack.store.changes if rng.random() < 0.5]
    stack.follow()


def all_lost(stack, rng):
    stack.store.changes.clear()


def run_to_the_end(api, tournament, players, stream=in_order, active_share=0.9):
    """Nobody but the server and the players does anything. Most losers leave, and the other tables time out."""
    rng, seen = Random(1), set()
    for _ in range(400):
        tournament = read(players[-1], tournament)
        if tournament["status"] != "playing":
            return tournament
        for table in tables(tournament):
            if table["status"] == "playing" and table["game_id"] not in seen:
                seen.add(table["game_id"])
                if rng.random() < active_share:
                    rng.choice(seated_at(table, players)).act(game_of(table), "leave").ok
        stream(api, rng)
        api.clock.advance(301)
        api.sweep()
    raise AssertionError("the tournament did not end")


def meetings(tournament):
    every_table = [table for each in tournament["rounds"] for table in each["tables"]]
    return Counter(
        pair for table in every_table for pair in combinations(sorted(seat["player_id"] for seat in table["seats"]), 2)
    )


def assert_dealt_and_counted_once(stack, club, tournament, players):
    stack.clock.advance(301)
    stack.sweep()
    listed = {table["game_id"]: table for each in tournament["rounds"] for table in each["tables"]}
    games = [read_stored_game(item).game for item in stack.items() if keys.is_game(item.key)]
    assert {game.id: (game.player_ids, [game.ranks[seat] for seat in range(2)]) for game in games} == {
        game_id: tuple([seat[name] for seat in table["seats"]] for name in ("player_id", "rank"))
        for game_id, table in listed.items()
    }
    wins = Counter(game.player_ids[seat] for game in games for seat in range(2) if game.has_won(seat))
    rounds = tournament["round_count"]
    assert {each["player_id"]: (each["played"], each["won"]) for each in tournament["standings"]} == {
        player.id: (rounds, wins[player.id]) for player in players
    }
    assert sum(each["points"] for each in tournament["standings"]) == len(games)
    assert [(stats(each)["played"], stats(each)["won"]) for each in players] == [
        (rounds, wins[each.id]) for each in players
    ]
    assert sum(points for _, _, points, *_ in board(players[0], club)) == len(games)


def forbid_scans(stack):
    stack.sweep()  # The first sweep of a store looks once for the records of older releases.
    stack.store.scan = lambda *_: pytest.fail("the table was scanned")


@pytest.mark.parametrize(("format", "count", "rounds"), [("swiss", 200, 8), ("round_robin", 24, 23)])
def test_a_swiss_of_200_and_a_round_robin_of_24_run_to_their_end_with_no_organiser_and_no_scan(
    stack, format, count, rounds
):
    forbid_scans(stack)
    club, players = crowd(stack, count)
    tournament = announce(players[0], club, format).ok
    for player in players:
        enter_unchecked(stack, player, tournament)
    do(players[0], tournament, "start").ok
    over = run_to_the_end(stack, tournament, players, active_share=0.97)
    assert (over["status"], over["round_number"]) == ("finished", rounds)
    assert (len(meetings(over)), max(meetings(over).values())) == (rounds * count // 2, 1)
    assert_dealt_and_counted_once(stack, club, over, players)


def enter_unchecked(stack, player, tournament):
    """Checking 200 growing answers against the contract would take most of the test's time."""
    tournaments.enter(stack.backend, player.id, tournament["id"], None)


@pytest.mark.parametrize("stream", [repeated_and_reordered, half_lost, all_lost])
@pytest.mark.parametrize(
    ("format", "count"),
    [
        ("swiss", 12),
        ("round_robin", 6),
        pytest.param("swiss", 200, marks=pytest.mark.slow),
        pytest.param("round_robin", 24, marks=pytest.mark.slow),
    ],
)
def test_each_table_is_dealt_and_counted_once_whatever_the_stream_does(stack, format, count, stream):
    forbid_scans(stack)
    club, players = crowd(stack, count)
    over = run_to_the_end(stack, started(club, players, format), players, stream)
    assert_dealt_and_counted_once(stack, club, over, players)


@pytest.mark.parametrize("store", ["sqlite", pytest.param("dynamo", marks=pytest.mark.slow)])
def test_it_runs_on_either_store_even_if_nobody_ever_moves(request, store):
    api = Api(request.getfixturevalue(store))
    club, players = crowd(api, 5)

    def stream(api, rng):
        api.deliver() if store == "dynamo" else drain_feed(api.backend, api.store)

    over = run_to_the_end(api, started(club, players), players, stream, active_share=0)
    assert (over["status"], sorted(each["played"] + each["byes"] for each in over["standings"])) == (
        "finished",
        [3] * 5,
    )


def test_a_move_at_a_tournaments_table_makes_the_same_storage_calls_as_at_any_other(api, dynamo):
    club, players = crowd(api, 2)
    game = players[0].view(game_of(tables(started(club, players))[0]))
    say(players[0], game, "Good luck").ok
    with recorded_calls(dynamo) as calls:
        pass_turn(game, players)
    assert [operation for operation, *_ in calls] == ["BatchGetItem", "PutItem"] * 2


@pytest.mark.parametrize("failing_write", range(1, 7))
def test_a_start_that_is_cut_off_at_any_write_is_finished_by_the_sweep(stack, failing_write):
    club, players = crowd(stack, 6)
    tournament, writes = announce(players[0], club).ok, iter(range(100))
    for player in players:
        do(player, tournament, "enter").ok

    def fail():
        raise StoreUnavailable

    before_write(stack.store, fail, lambda _: next(writes) == failing_write)
    do(players[0], tournament, "start")
    stack.sweep()
    assert [table["status"] for table in tables(read(players[0], tournament))] == ["playing"] * 3
    assert [len(player.inbox()) for player in players] == [1] * 6


@pytest.mark.parametrize("rival_before", range(1, 6))
def test_a_sweep_that_overtakes_the_start_at_any_write_deals_nothing_twice(stack, rival_before):
    club, players = crowd(stack, 6)
    tournament, writes = announce(players[0], club).ok, iter(range(100))
    for player in players:
        do(player, tournament, "enter").ok
    overtaken = before_write(stack.store, stack.sweep, lambda _: next(writes) == rival_before)
    running = do(players[0], tournament, "start").ok
    assert overtaken
    assert [player.inbox() for player in players] == [[table_of(player, running)["game_id"]] for player in players]


def withdraws(stack, club, tournament, organiser, player):
    do(player, tournament, "withdraw").ok


def is_banned(stack, club, tournament, organiser, player):
    moderation.set_banned(stack.backend, player.id, True)
    list(moderation.take_out_of_games(stack.backend, player.id))


def is_deleted(stack, club, tournament, organiser, player):
    player.call("DELETE", "/v1/me").ok
    stack.sweep()


def leaves_the_club(stack, club, tournament, organiser, player):
    do(player, club, "leave").ok
    player.act(game_of(table_of(player, tournament)), "leave").ok


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
@pytest.mark.parametrize("goes", [withdraws, is_banned, is_deleted, leaves_the_club])
def test_one_who_goes_loses_the_game_in_play_and_is_dealt_no_other(stack, goes, format):
    club, players = crowd(stack, 4)
    gone, tournament = players[1], started(club, players, format, **({"rounds": 3} if format == "swiss" else {}))
    goes(stack, club, tournament, players[0], gone)
    stack.follow()
    over = run_to_the_end(stack, tournament, players)
    own = standing(gone, over)
    assert (own["withdrawn"], own["played"], own["points"]) == (True, 1, 0)
    assert own["name"] == ("Deleted player" if goes in (is_banned, is_deleted) else "Member 1")
    later = Counter(table["status"] for each in over["rounds"][1:] for table in each["tables"])
    assert later == ({"finished": 2} if format == "swiss" else {"finished": 2, "walkover": 2})
    assert sum(each["points"] for each in over["standings"]) == 6


def test_a_ban_that_comes_as_a_table_is_being_dealt_gives_a_walkover(stack):
    club, players = crowd(stack, 2)
    tournament = announce(players[0], club).ok
    for player in players:
        do(player, tournament, "enter").ok
    before_write(
        stack.store,
        lambda: moderation.set_banned(stack.backend, players[1].id, True),
        lambda writes: keys.is_game(writes[0].key),
    )
    over = do(players[0], tournament, "start").ok
    assert (over["status"], tables(over)[0]["status"], players[0].inbox()) == ("finished", "walkover", [])
    assert (over["standings"][0]["player_id"], over["standings"][0]["points"]) == (players[0].id, 1)


def test_a_swiss_finishes_when_too_few_are_left_for_a_table(stack):
    club, players = crowd(stack, 2)
    tournament = started(club, players, rounds=5)
    do(players[1], tournament, "withdraw").ok
    stack.follow()
    over = read(players[0], tournament)
    assert (over["status"], over["round_number"], standing(players[0], over)["won"]) == ("finished", 1, 1)


def test_a_block_cannot_be_used_to_dodge_an_opponent_but_keeps_the_two_from_talking(stack):
    club, (ada, bob) = crowd(stack, 2)
    block(ada, bob).ok
    game = game_of(tables(started(club, [ada, bob]))[0])
    say(bob, game, "Hello").ok
    assert (ada.view(game)["status"], heard(ada, game)) == ("playing", [])


@pytest.mark.parametrize("stream", [in_order, all_lost])
def test_a_table_that_its_players_call_off_is_void(stack, stream):
    club, players = crowd(stack, 2)
    tournament = started(club, players)
    game = game_of(tables(tournament)[0])
    for player in players:
        player.act(game, "call-off").ok
    stream(stack, None)
    stack.clock.advance(301)
    stack.sweep()
    over = read(players[0], tournament)
    assert (over["status"], tables(over)[0]["status"]) == ("finished", "void")
    stack.clock.advance(30 * DAY)
    stack.sweep()
    assert stack.store.get(keys.game(game["id"])) is None


def test_a_table_whose_game_the_operator_has_removed_is_void(stack):
    club, players = crowd(stack, 2)
    tournament = started(club, players, table=ONE_ROUND | {"turn_seconds": DAY})
    item = stack.store.get(keys.game(tables(tournament)[0]["game_id"]))
    remove_game(stack.backend, item, None)
    stack.clock.advance(DAY)
    stack.sweep()
    assert [table["status"] for table in tables(read(players[0], tournament))] == ["void"]


@pytest.mark.parametrize("days_away", [0, 4])
def test_players_who_stall_are_stopped_at_the_time_limit_which_gains_the_time_of_a_holiday(stack, days_away):
    club, players = crowd(stack, 2)
    tournament = started(club, players, table=ONE_ROUND | {"turn_seconds": 30 * 3600}, round_seconds=5 * DAY)
    game = players[0].view(game_of(tables(tournament)[0]))
    if days_away:
        go_away(players[1], days_away).ok
    for _ in range(5 + days_away):
        assert read(players[0], tournament)["status"] == "playing"
        game = pass_turn(players[0].view(game), players)
        stack.clock.advance(DAY)
        stack.sweep()
    over = read(players[0], tournament)
    assert (over["status"], [each["points"] for each in over["standings"]]) == ("finished", [0.5, 0.5])
    assert players[0].view(game)["result"]["reason"] == "time_limit"
    assert verified(stack, game)


def test_one_who_never_moves_loses_even_under_the_shortest_time_limit(stack):
    club, players = crowd(stack, 2)
    tournament = started(club, players, table=ONE_ROUND | {"turn_seconds": 600}, round_seconds=2400)
    present, table = players[0], game_of(tables(tournament)[0])
    while (game := present.view(table))["status"] == "playing":
        if game["waiting_for"] == [game["you"]["seat"]]:
            pass_turn(game, seated_at(tables(tournament)[0], players))
        stack.clock.advance(60)
        stack.sweep()
    stack.follow()
    assert [standing(each, read(present, tournament))["points"] for each in players] == [1, 0]


def test_a_table_that_is_dealt_during_a_holiday_waits_for_the_player(stack):
    club, players = crowd(stack, 2)
    for player in players:
        go_away(player, 10).ok
    game = game_of(tables(started(club, players, table=ONE_ROUND | {"turn_seconds": DAY}))[0])
    stack.clock.advance(10.9 * DAY)
    stack.sweep()
    assert "turn_timed_out" not in [each["type"] for each in players[0].events(game)]


def test_a_request_that_changes_nothing_writes_nothing(stack):
    club, players = crowd(stack, 3)
    tournament = started(club, players[:2])
    stack.clock.advance(10)
    before = stack.items()
    for player, verb in ((players[0], "start"), (players[1], "enter"), (players[2], "withdraw")):
        do(player, tournament, verb).ok
    assert stack.items() == before


def test_one_who_is_removed_from_the_club_shows_as_withdrawn_and_can_finish_their_game(stack):
    club, (ada, bob) = crowd(stack, 2)
    tournament = started(club, [ada, bob], rounds=3)
    remove(ada, club, bob).ok
    assert standing(bob, read(ada, tournament))["withdrawn"] is True
    ada.act(game_of(tables(tournament)[0]), "leave").ok
    stack.follow()
    assert standing(bob, read(ada, tournament))["won"] == 1
