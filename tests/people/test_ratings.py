"""Statistics, ratings and leaderboards."""

from itertools import count
from random import Random

import pytest

from chalicelib.service.people import statistics
from chalicelib.service.people.boards import PLACES_SHOWN
from chalicelib.storage import careers, keys
from chalicelib.storage.store import Delete, StoreUnavailable
from tests.support.api import Api
from tests.support.moves import ABOUT_TO_END, play_round
from tests.support.people import finished, guests, seated, stats, win
from tests.support.restored import Restored


def board(player, variant="basic"):
    return player.get(f"/v1/leaderboards/{variant}").ok


def names_on(player):
    return [each["name"] for each in board(player)["items"]]


@pytest.mark.parametrize(
    ("field", "sent"),
    [
        ("bots", {"bots": ["easy"]}),
        ("hints", {"hints": True}),
        ("next_round", {"next_round": "host"}),
        ("untimed", {"untimed": True}),
        ("scenario", {"scenario": ABOUT_TO_END}),
        ("rules.jokers", {"rules": {"jokers": 0}}),
        ("rules.target_score", {"rules": {"target_score": 50}}),
    ],
)
def test_whatever_a_rated_game_does_not_have_is_refused_by_name(stack, field, sent):
    refused = stack.guest().keyed("/v1/games", {"variant": "basic", "rated": True, **sent})
    assert refused.json["errors"][0]["field"] == field


def test_a_rated_game_needs_nothing_else_and_takes_its_own_values_spelled_out(stack):
    spelled = {"hints": False, "next_round": "auto", "rules": {"pool": 101, "decks": 2}}
    plain, full = (stack.guest().create("indian", rated=True, **more) for more in ({}, spelled))
    assert (plain["rules"], plain["settings"]) == (full["rules"], full["settings"])
    assert (plain["rules"]["pool"], plain["settings"]["hints"], plain["settings"]["next_round"]) == (101, False, "auto")


def test_standings_gain_the_change_and_whoever_leaves_first_loses_most(stack):
    ada, bob, cy = players = guests(stack, "Ada", "Bob", "Cy")
    game = ada.view(win(ada, bob, cy))
    socket = stack.listen(ada)
    rated = ada.view(game)
    changes = [standing["rating_change"] for standing in rated["result"]["standings"]]
    assert (rated["version"], changes[0] > 0 > changes[2], sorted(changes)) == (
        game["version"] + 1,
        True,
        changes[::-1],
    )
    assert [stats(player) for player in players] == [
        {"variant": "basic", "played": 1, "won": won, "abandoned": 1 - won, "rated_games": 1, "rating": 1500 + change}
        for won, change in zip((1, 0, 0), changes, strict=True)
    ]
    assert (ada.act(game, "rematch").ok["settings"]["rated"], "game_ended" in socket.types()) == (True, False)


def test_an_unrated_game_counts_without_a_rating_and_a_stacked_one_only_makes_opponents(stack):
    ada, bob, cy = guests(stack, "Ada", "Bob", "Cy")
    solo = ada.create("romme", bots=["easy"], rules={"max_rounds": 1})
    solo = play_round(solo, [ada])
    finished(ada, bob)
    stack.clock.advance(1)
    seated(ada, cy)
    stack.follow()
    won = int([each["seat"] for each in solo["result"]["standings"] if each["rank"] == 1] == [0])
    assert bob.get(f"/v1/players/{ada.id}").ok == {
        "id": ada.id,
        "name": "Ada",
        "stats": [{"variant": "romme", "played": 1, "won": won, "abandoned": 0, "rated_games": 0}],
    }
    assert [each["name"] for each in ada.get("/v1/me/opponents").ok["items"]] == ["Cy", "Bob"]
    assert (bob.get("/v1/players/nobody").status, bob.get("/v1/leaderboards/bridge").status) == (404, 404)


def test_only_the_last_50_opponents_are_kept(stack):
    ada = stack.guest()
    for number in range(52):
        stack.clock.advance(1)
        finished(ada, stack.guest(str(number)))
    stack.follow()
    assert [each["name"] for each in ada.get("/v1/me/opponents").ok["items"]] == list(map(str, range(51, 1, -1)))


class TestEachGameCountsOnce:
    @pytest.fixture
    def played(self, api):
        ada, bob = guests(api, "Ada", "Bob")
        games = [win(ada, bob) for _ in range(5)]
        return ada, bob, games, [each for each in api.stream_records() if each["dynamodb"]["Keys"]["sk"]["S"] == "game"]

    def assert_counted_once(self, ada, bob, games):
        changes = [ada.view(game)["result"]["standings"][0]["rating_change"] for game in games]
        assert (stats(ada)["played"], stats(bob)["abandoned"], stats(ada)["rating"]) == (5, 5, 1500 + sum(changes))
        assert [(each["name"], each["rating"]) for each in board(ada)["items"]] == [
            ("Ada", stats(ada)["rating"]),
            ("Bob", stats(bob)["rating"]),
        ]

    def test_when_records_are_repeated_and_reordered(self, api, played):
        *game, records = played
        assert api.deliver(Random(1).sample(records * 2, 2 * len(records))) == []
        api.clock.advance(300)
        api.sweep()
        self.assert_counted_once(*game)

    def test_when_the_worker_is_cut_off_after_each_of_its_writes(self, api, played):
        *game, records = played
        write, writes = api.store.write, count()

        def landing_unseen(*parts):
            write(*parts)
            if next(writes) % 2:
                raise StoreUnavailable

        api.store.write = landing_unseen
        while failed := api.deliver(records):
            numbers = [record["dynamodb"]["SequenceNumber"] for record in records]
            records = records[numbers.index(failed[0]["itemIdentifier"]) :]
        del api.store.write
        self.assert_counted_once(*game)

    def test_when_its_record_is_given_up(self, api, played):
        ada, bob, games, _ = played
        ada.act(games[0], "rematch").ok
        api.clock.advance(299)
        api.sweep()
        assert board(ada) == {"items": []}
        api.clock.advance(1)
        api.sweep()
        self.assert_counted_once(ada, bob, games)
        assert api.store.get(keys.game(games[0]["id"])).wake_at is None


class TestGamesOfAnEarlierRelease:
    def test_they_are_counted_on_first_read(self, tmp_path):
        old = Restored(1, tmp_path, seed=2)
        assert [each["id"] for each in old.ada.get("/v1/me/opponents").ok["items"]].count(old.bob.id) == 1
        assert old.store.get(keys.counted(old.games["finished"]["id"]))

    def test_a_long_history_is_finished_by_the_sweep_and_a_hidden_game_is_not_missed(self, stack, monkeypatch):
        monkeypatch.setattr(statistics, "OLD_GAMES_AT_A_TIME", 3)
        ada, bob = guests(stack, "Ada", "Bob")
        games = []
        for _ in range(8):
            stack.clock.advance(1)
            games.append(win(ada, bob, rated=False))
        stack.follow()
        stack.store.write(*(Delete(item.key) for item in stack.items() if item.key.sort in ("counted", "career")))
        stack.store.timers.clear()

        ada.call("DELETE", f"/v1/me/games/{games[0]['id']}").ok
        first = bob.get(f"/v1/players/{ada.id}").ok
        assert (first["counting"], first["stats"][0]["played"]) == (True, 4)
        for _ in range(3):
            stack.sweep()
        assert stack.store.timers == {}
        assert ("counting" in bob.get(f"/v1/players/{ada.id}").ok, stats(ada)["won"], stats(bob)["played"]) == (
            False,
            8,
            8,
        )


class TestLeaderboards:
    def test_five_rated_games_are_needed_and_a_name_is_never_stale(self, sqlite):
        api = Api(sqlite)
        ada, bob = guests(api, "Ada", "Bob")
        for played in range(5):
            assert board(ada) == {"items": []}, played
            win(ada, bob)
            api.clock.advance(300)
            api.sweep()
        bob.call("PATCH", "/v1/me", {"name": "Robert"}).ok
        assert board(bob)["you"] == {"rank": 2, "player_id": bob.id, "name": "Robert", "rating": stats(bob)["rating"]}
        assert (board(bob, "gin"), "you" in board(api.guest())) == ({"items": []}, False)
        ada.call("DELETE", "/v1/me").ok
        assert [(each["rank"], each["name"]) for each in board(bob)["items"]] == [(1, "Robert")]

    def test_it_shows_the_best_and_stays_right_as_they_rise_and_fall(self, stack, monkeypatch):
        monkeypatch.setattr(careers, "TOP_KEPT", 6)
        monkeypatch.setattr("chalicelib.service.people.boards.PLACES_SHOWN", 4)
        players, rng = guests(stack, *"ABCDEFGHIJ"), Random(1)
        for _ in range(80):
            win(*rng.sample(players, 2))
            stack.follow()
        for _ in range(15):
            win(*rng.sample(players, 2))
            stack.follow()
            ratings = sorted((stats(player)["rating"] for player in players), reverse=True)
            assert [each["rating"] for each in board(players[0])["items"]] == ratings[:4]
        last = min(players, key=lambda player: stats(player)["rating"])
        assert board(last)["you"].keys() == {"player_id", "name", "rating"}
        assert PLACES_SHOWN == 100

    def test_players_of_known_strength_end_in_that_order(self, stack):
        """Each is 200 points of Elo above the next, so that the stronger wins about three games in four."""
        players, rng = guests(stack, *"ABCDE"), Random(1)
        for _ in range(300):
            table = rng.sample(range(len(players)), rng.choice([2, 2, 3, 4]))
            table.sort(key=lambda number: rng.expovariate(10 ** (-number / 2)))
            win(*(players[number] for number in table))
            stack.clock.advance(60)
            stack.follow()
        assert names_on(players[0]) == list("ABCDE")
