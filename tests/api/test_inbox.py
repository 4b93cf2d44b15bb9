import pytest

from chalicelib.common.ids import new_id
from chalicelib.storage import keys
from chalicelib.storage.codec.games import write_game
from chalicelib.storage.codec.history import COMMITS
from chalicelib.storage.codec.packing import pack
from chalicelib.storage.games import load_game
from chalicelib.storage.store import Item, Put
from tests.support.moves import ABOUT_TO_END, DRAW, GO_OUT, pass_turn
from tests.support.stores import recorded_calls


def pages(player, query):
    cursor, found = "", []
    while True:
        page = player.get(f"{query}&cursor={cursor}").ok
        found.append([entry["id"] for entry in page["items"]])
        if not (cursor := page.get("next_cursor")):
            return found


def test_whose_turn_it_is_is_right_at_once_without_any_worker(api):
    game, players = api.table(2, scenario=ABOUT_TO_END)

    def turns():
        return [player.inbox("your_turn") == [game["id"]] for player in players]

    assert turns() == [True, False]
    pass_turn(game, players)
    assert turns() == [False, True]
    (entry,) = players[1].get("/v1/games").ok["items"]
    own = {"your_seat": 1, "round_number": 1, "scoring": "bounty", "last_event": players[1].events(game)[-1]}
    assert entry == own | {name: players[1].view(game)[name] for name in entry.keys() - own.keys()}


def test_a_pending_decision_is_your_turn_and_a_finished_game_moves_without_any_worker(api):
    game, (ada, bob) = api.table(2, scenario=ABOUT_TO_END)
    ada.move(game, *GO_OUT).ok
    assert (ada.inbox("your_turn"), bob.inbox("your_turn")) == ([game["id"]], [])
    ada.act(game, "decision", {"round_number": 1, "choice": "finish"}).ok
    assert (ada.inbox("finished"), bob.inbox(), bob.inbox("finished")) == ([game["id"]], [], [game["id"]])


def test_each_filter_pages_from_the_latest_change_back(api):
    player, games = api.guest(), []
    for _ in range(5):
        games.append(player.create(bots=["easy"]))
        api.clock.advance(1)
    player.move(games[0], DRAW).ok
    ids = [game["id"] for game in games]
    for which in ("active", "your_turn"):
        assert pages(player, f"/v1/games?filter={which}&limit=2") == [[ids[0], ids[4]], [ids[3], ids[2]], [ids[1]]]
    for game in games[:4]:
        api.clock.advance(1)
        player.act(game, "leave").ok
    assert pages(player, "/v1/games?filter=finished&limit=2") == [[ids[3], ids[2]], [ids[1], ids[0]]]


@pytest.mark.parametrize("games", [60, pytest.param(1000, marks=pytest.mark.slow)])
def test_finished_games_add_nothing_to_what_the_your_turn_page_reads(api, dynamo, games):
    def items_read(player):
        with recorded_calls(dynamo) as calls:
            assert len(player.inbox("your_turn")) == 1
        answers = [answer for _, _, answer in calls]
        batches = sum(len(items) for answer in answers for items in answer.get("Responses", {}).values())
        return len(calls), batches + sum(("Item" in answer) + len(answer.get("Items", ())) for answer in answers)

    newcomer, veteran = api.guest(), api.guest()
    first = veteran.create(bots=["easy"])
    veteran.act(first, "leave").ok
    api.deliver()
    for player in (newcomer, veteran):
        player.create(bots=["easy"])
    # The others are copies of the first, and of the pointer that the stream left for it.
    finished = load_game(dynamo, first["id"])
    assert dynamo.get(keys.done_game(veteran.id, finished.game.updated_at, first["id"]))
    for _ in range(games - 1):
        game = finished.game._replace(id=new_id(api.backend.rng))
        dynamo.write(Put(Item(keys.game(game.id), pack((write_game(game), COMMITS.write(finished.tail), False)))))
        dynamo.write(Put(Item(keys.done_game(veteran.id, game.updated_at, game.id), pack(()))))

    assert items_read(veteran) == items_read(newcomer) == (6, 3)
    assert len(veteran.inbox("finished")) == 50


def test_lobbies_list_only_open_public_tables(api):
    host, seeker = api.guest(), api.guest()
    tables = []
    for variant in ("basic", "basic", "basic", "basic", "romme"):
        tables.append(host.create(variant, visibility="public"))
        api.clock.advance(1)
    host.create()
    host.create(visibility="public", bots=["easy"])
    api.guest().join(tables[0]).ok
    host.act(tables[2], "leave").ok
    ids = [table["id"] for table in tables]

    assert pages(seeker, "/v1/lobbies?limit=2") == [[ids[1], ids[3]], [ids[4]]]
    (listed,) = seeker.get("/v1/lobbies?variant=romme").ok["items"]
    assert "watch_token" not in listed
    assert seeker.join(listed).ok["id"] == ids[4]
    api.clock.advance(14 * 24 * 3600)
    assert seeker.get("/v1/lobbies").ok == {"items": []}
    assert seeker.join(tables[1]).code == "wrong_status"
