"""Gateway, Lambda and DynamoDB, with the functions' own roles enforced."""

import json

import pytest

from chalicelib.storage import keys, pointers
from chalicelib.storage.games import load_game
from chalicelib.storage.store import Item, Key, Put
from tests.support.moves import ABOUT_TO_END, DRAW, GO_OUT, play_round
from tests.support.waiting import eventually


def play_to_the_end(game, players):
    game = play_round(game, players) if game["status"] == "playing" else game
    if game["status"] == "between_rounds":
        game = players[0].act(game, "decision", {"round_number": 1, "choice": "finish"}).ok
    assert game["status"] == "finished"
    return game


@pytest.mark.parametrize(
    ("gateway", "variant", "people", "bots"),
    [
        ("rest", "basic", 2, []),
        *(("rest", name, 1, ["hard"]) for name in ("romme", "gin", "rummy500", "indian")),
        ("http", "romme", 1, ["hard"]),
    ],
)
def test_a_whole_game_is_played(stage_behind, gateway, variant, people, bots):
    live = stage_behind(gateway)
    game, players = live.table(people, variant, bots=bots)

    game = play_to_the_end(game, players)

    assert len(game["result"]["standings"]) == 2
    events = players[0].events(game)
    assert [event["seq"] for event in events] == list(range(1, game["event_seq"] + 1))
    discarders = [event["seat"] for event in events if event["type"] == "discarded"]
    assert set(discarders) == {0, 1} or len(discarders) < 2  # After a rare deal, a first turn ends the round.
    logged = live.log_text()
    assert '"failures"' not in "".join(line for line in logged.splitlines() if game["id"] in line)
    assert game["id"] in logged
    for secret in (*(player.token for player in players), game["watch_token"], game["last_round"]["seed"]):
        assert secret not in logged


def test_a_move_sent_twice_is_played_once_and_each_request_is_logged_with_its_metric(either):
    game, (ada, _) = either.table(scenario=ABOUT_TO_END)

    first, second = ada.move(game, DRAW), ada.move(game, DRAW)

    assert (first.ok["replayed"], second.ok["replayed"]) == (False, True)
    assert second.ok["game"] == first.ok["game"]
    for answer, metric in ((first, "Moves"), (second, "Replays")):
        (line,) = eventually(lambda answer=answer: either.log_lines(request_id=answer.headers["X-Request-Id"]))
        assert line["_aws"]["CloudWatchMetrics"][0]["Metrics"] == [{"Name": metric, "Unit": "Count"}]


def test_the_stream_retires_a_finished_game_from_the_inbox(live):
    game, (ada, bob) = live.table(scenario=ABOUT_TO_END, rules={"max_rounds": 1})
    assert pointers.active_game_ids(live.store, bob.id) == [game["id"]]

    assert ada.move(game, *GO_OUT).ok["game"]["status"] == "finished"

    # Read from the table, since reading the inbox would repair the pointer without the stream.
    eventually(lambda: pointers.active_game_ids(live.store, bob.id) == [])
    assert bob.inbox("finished") == [game["id"]]


def test_the_scheduled_sweep_plays_an_overdue_turn(live):
    game, (ada, _) = live.table(turn_seconds=5)

    eventually(lambda: load_game(live.store, game["id"]).game.version > game["version"], seconds=180)

    assert "turn_timed_out" in [event["type"] for event in ada.events(game)]
    eventually(lambda: any("TimeOuts" in line for line in live.log_lines(worker="sweep")))


def test_only_games_and_messages_pass_the_streams_filter(live):
    # The worker cannot read an item without its data, and would report it.
    live.store.client.put_item(TableName=live.store.table, Item={"pk": {"S": "stray"}, "sk": {"S": "item"}})
    broken = Item(Key("game#broken", keys.GAME_SORT), b"not a game")
    live.store.write(Put(broken))

    failures = eventually(lambda: live.log_lines(worker="stream", level="ERROR"))

    assert not any("read_stream_record" in str(line) for line in failures)
    assert any("read_stored_game" in str(line) for line in failures)


def test_a_role_cannot_do_more_than_it_was_given(live, emulator):
    role = emulator.client("iam").get_role(RoleName=live.resources["WebsocketMessageRole"])["Role"]
    function = live.resources["Sweep"]
    functions = emulator.client("lambda")
    copy = functions.get_function_configuration(FunctionName=function)
    functions.create_function(
        FunctionName="sweep-in-the-wrong-role",
        Role=role["Arn"],
        Code={"ZipFile": (emulator.folder / live.stage / "deployment.zip").read_bytes()},
        **{field: copy[field] for field in ("Runtime", "Handler", "Timeout", "Environment")},
    )
    fields = ("version", "account", "region", "detail", "detail-type", "source", "time", "id", "resources")

    answer = functions.invoke(FunctionName="sweep-in-the-wrong-role", Payload=json.dumps(dict.fromkeys(fields)))

    assert "AccessDenied" in answer["Payload"].read().decode()
