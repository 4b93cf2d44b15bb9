"""What the new reads ask of DynamoDB. Nothing may grow with the number of other players, or of finished games."""

from collections import Counter

import pytest

from chalicelib.storage import careers
from chalicelib.storage.store import Put
from tests.support.api import Client
from tests.support.moves import pass_turn
from tests.support.people import block, go_away, guests, seated, win
from tests.support.stacks import InMemory
from tests.support.stores import recorded_calls


def costs(api, dynamo, players, paths):
    """The calls and the items read for each path, in a world with this many players and five games for each."""
    world = InMemory(max_games_per_hour=1000)
    ada, *others = guests(world, *map(str, range(players)))
    for other in others:
        for _ in range(5):
            win(ada, other)
            world.follow()
    seated(ada, others[0])
    others[1].create(invite=[ada.id])
    world.follow()
    for item in world.items():
        if item.key.sort.startswith(("log#", "receipt#", "code")):
            continue
        dynamo.write(Put(item))
    measured = []
    for path in paths:
        with recorded_calls(dynamo) as calls:
            Client(api, ada.token).get(path.format(id=ada.id)).ok
        measured.append([(operation, items_in(answer)) for operation, _, answer in calls])
    return measured


def items_in(answer):
    return ("Item" in answer) + len(answer.get("Items", ())) + sum(map(len, answer.get("Responses", {}).values()))


def test_a_profile_a_board_and_the_home_screen_cost_the_same_with_ten_times_the_players_and_games(
    api, dynamo, monkeypatch
):
    # A board's page is full in both worlds.
    monkeypatch.setattr(careers, "TOP_KEPT", 4)
    monkeypatch.setattr("chalicelib.service.people.boards.PLACES_SHOWN", 3)
    paths = ["/v1/players/{id}", "/v1/leaderboards/basic", "/v1/games"]
    small = costs(api, dynamo, 3, paths)
    for item in dynamo.client.scan(TableName=dynamo.table)["Items"]:
        dynamo.client.delete_item(TableName=dynamo.table, Key={"pk": item["pk"], "sk": item["sk"]})
    assert costs(api, dynamo, 30, paths) == small
    assert [len(calls) for calls in small] == [3, 4, 8]


def test_the_entries_of_a_board_are_spread_over_all_its_partitions(stack):
    players = guests(stack, *map(str, range(40)))
    for winner, loser in zip(players[::2] * 5, players[1::2] * 5, strict=True):
        win(winner, loser)
    stack.follow()
    assert len({item.key.partition for item in stack.items() if item.key.sort.startswith("entry#")}) == careers.SHARDS


@pytest.mark.parametrize("table", [{}, {"rated": True}, {"untimed": True}])
def test_a_move_makes_no_more_calls_for_a_block_a_holiday_or_a_rating(api, dynamo, table):
    players = guests(api, "Ada", "Bob")
    game = seated(*players, **table)
    block(*players).ok
    go_away(players[1], 10).ok
    with recorded_calls(dynamo) as calls:
        pass_turn(pass_turn(game, players), players)
    assert Counter(operation for operation, *_ in calls) == {"BatchGetItem": 4, "PutItem": 4}
