import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rummy_client import RummyClient
from tests.clients.bad_network import FAULTS, bad_network
from tests.clients.commands import run
from tests.clients.python.tables import SDK, connected, has_every_event, seated, settled
from tests.support.contract import document, listed_values
from tests.support.waiting import eventually

VARIANTS = listed_values(document()["components"]["schemas"]["Variant"]["properties"]["name"])
LOSSES = {
    ("games", 1): "reply_lost",
    ("join", 1): "reply_lost",
    ("socket-tickets", 1): "reply_lost",
    ("decision", 1): "reply_lost",
    **{("moves", number): "reply_lost" for number in range(2, 2000, 7)},
    **{("moves", number): "bad_gateway" for number in range(4, 2000, 7)},
    **{("moves", number): "request_lost" for number in range(6, 2000, 7)},
}


def test_the_variants_below_are_all_that_the_server_has(server):
    with RummyClient(server.url) as rummy:
        assert [variant["name"] for variant in rummy.list_variants()["items"]] == VARIANTS


@pytest.mark.parametrize("variant", VARIANTS)
def test_two_players_finish_a_game_though_replies_are_lost_and_sockets_cut(server, variant):
    replayed, limit = [], "last_contract" if variant == "contract" else "max_rounds"

    def play(player, table):
        for number, game in enumerate(table.turns()):
            if game["status"] != "playing":
                player.decide(game["id"], round_number=game["last_round"]["number"], choice="play_on")
                continue
            if number == 2 and table is tables[0]:
                cut_the_sockets()
            replayed.append(player.move(game, player.get_hint(game["id"])["actions"])["replayed"])

    def cut_the_sockets():
        for table in tables:
            settled(table)
        network.sockets.cut()
        eventually(lambda: sum(frame["type"] == "ready" for frame in network.sockets.frames) >= 4)
        network.sockets.cut_after = 12

    with ThreadPoolExecutor() as threads, connected(server, LOSSES, poll_seconds=0.05) as (network, rummy):
        players, game_id = seated(rummy, variant=variant, rules={limit: 2})
        tables = [player.subscribe(game_id, after=0) for player in players]
        list(threads.map(play, players, tables, timeout=600))

        for player, table in zip(players, tables, strict=True):
            assert has_every_event(table, player)
            assert table.game == player.get_game(game_id)
        assert len(list(players[0].all_games(filter="finished"))) == 1
        assert not list(players[0].all_games())

    assert tables[0].game["result"]["reason"] in (limit, "target_score")
    assert network.sockets.cuts >= 2
    assert any(replayed)
    deeds = [event for event in tables[0].events if "seat" in event and event["type"] not in ("decided", "red_three")]
    moves = {event["version"] for event in deeds}
    assert len(moves) == len(replayed)


def test_the_example_plays_two_rounds_over_a_bad_network(server):
    with bad_network(server.url) as network:
        output = run(sys.executable, SDK / "examples/play.py", network.url, env={"PYTHONPATH": os.fspath(SDK)})
        (game,) = network.as_the_player("GET", "/v1/games?filter=finished")["items"]
    assert sorted(network.faults) == sorted(FAULTS.values())
    assert output.count("the move counted once") >= 2
    assert output.splitlines()[-2:] == [
        f"{standing['rank']}. {game['seats'][standing['seat']]['name']}: {standing['score']}"
        for standing in game["result"]["standings"]
    ]
