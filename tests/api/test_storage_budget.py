from collections import Counter
from random import Random

import pytest

from chalicelib.common.settings import Settings
from chalicelib.games.game import TableSettings
from chalicelib.games.setups import Setup
from chalicelib.rummy.rules import ROMME
from chalicelib.service.accounts import players
from chalicelib.service.backend import Backend
from chalicelib.service.play import moves, reading
from chalicelib.service.tables import opening, seating
from chalicelib.storage import keys
from chalicelib.storage.games import load_game
from tests.support.memory_store import MemoryStore
from tests.support.players import normal_move
from tests.support.stacks import Integrator
from tests.support.stores import recorded_calls

ATTRIBUTE_BYTES = 100
"""More than the keys, the revision, the timer and every attribute's name take."""


@pytest.mark.parametrize(("people", "bots"), [(4, []), (1, ["hard", "normal", "easy"])])
def test_a_move_averages_at_most_2_15_round_trips(api, dynamo, people, bots):
    game, seated = api.table(people, "romme", bots=bots, next_round="auto", rules={"max_rounds": 100})
    operations, count = Counter(), 60
    for _ in range(count):
        player = seated[game["round"]["turn"]]
        actions = player.get(f"/v1/games/{game['id']}/hint").ok["actions"]
        with recorded_calls(dynamo) as calls:
            game = player.move(game, *actions).ok["game"]
        operations.update(operation for operation, *_ in calls)
    assert game["round"]["number"] > 1
    assert operations.keys() == {"BatchGetItem", "PutItem"}
    assert operations["BatchGetItem"] == count
    assert operations.total() / count <= 2.15


def test_a_read_of_a_game_is_one_round_trip_also_through_an_app(api, dynamo):
    for player in (api.guest(), Integrator(api).player("1")):
        game = player.create(bots=["easy"])
        with recorded_calls(dynamo) as calls:
            assert player.view(game)["id"] == game["id"]
        assert [operation for operation, *_ in calls] == ["BatchGetItem"]


@pytest.mark.parametrize(("bots", "kilobytes"), [((), 2), (("hard",), 2), (("hard", "normal", "easy"), 3)])
def test_a_four_seat_romme_item_stays_under_2_kb_for_50_rounds_or_3_kb_with_three_bots(bots, kilobytes):
    backend = Backend(Settings(), MemoryStore(), rng=Random(1))
    ids = [players.create_guest(backend, f"A typical name {number}")[0].id for number in range(4 - len(bots))]
    setup = Setup(ROMME._replace(max_rounds=50), TableSettings(4, next_round="auto"), bots)
    game = opening.create_game(backend, ids[0], "key", setup)
    for player_id in ids[1:]:
        game = seating.join_game(backend, player_id, game.join_code)

    sizes = []
    while not game.is_over:
        sizes.append(len(backend.store.get(keys.game(game.id)).data) + ATTRIBUTE_BYTES)
        game = moves.submit_move(
            backend, ids[game.round.turn], game.id, game.version, normal_move(game.view_on_turn())
        ).game

    # A few long turns in a row can tip a write over, which costs that write one more unit.
    assert sum(size > 1024 * kilobytes for size in sizes) <= len(sizes) / 200
    assert max(sizes) <= 1024 * kilobytes + 256
    sheet = reading.read_score_sheet(backend, load_game(backend.store, game.id))
    assert [result.number for result in sheet] == list(range(1, 51))
