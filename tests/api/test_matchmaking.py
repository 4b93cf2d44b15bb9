import pytest

from chalicelib.games.setups import MatchSearch
from chalicelib.storage.directory import load_queue
from tests.support.moves import GO_OUT, about_to_end, play_round
from tests.support.people import block
from tests.support.stores import before_write

pytestmark = pytest.mark.either_store


def quick(player, variant="basic", seat_count=2):
    return player.keyed("/v1/quick-match", {"variant": variant, "seat_count": seat_count}).ok


def test_quick_match_pairs_players_who_want_the_same_table(api):
    ada = api.guest()
    waiting = quick(ada)
    assert (waiting["rules"]["target_score"], waiting["settings"]["next_round"]) == (100, "auto")
    assert quick(ada) == waiting
    assert waiting["id"] not in (quick(api.guest(), "romme")["id"], quick(api.guest(), seat_count=3)["id"])
    joined = quick(api.guest())
    assert (joined["id"], joined["status"]) == (waiting["id"], "playing")
    assert quick(api.guest())["status"] == "lobby"


@pytest.mark.parametrize("how", ["left", "expired", "blocked"])
def test_quick_match_opens_a_new_table_when_the_waiting_one_is_closed(api, how):
    ada, bob = api.guest(), api.guest()
    waiting = quick(ada, seat_count=3)
    if how == "left":
        ada.act(waiting, "leave").ok
    elif how == "expired":
        api.clock.advance(14 * 24 * 3600)
    else:
        block(ada, bob).ok
    assert quick(bob, seat_count=3)["id"] != waiting["id"]


def test_a_block_strands_neither_table_and_the_older_fills_first(api):
    ada, bob = api.guest(), api.guest()
    older = quick(ada, seat_count=3)
    block(ada, bob).ok
    newer = quick(bob, seat_count=3)
    assert [quick(player, seat_count=3)["id"] for player in (ada, bob)] == [older["id"], newer["id"]]
    seated = [quick(api.guest(), seat_count=3) for _ in range(5)]
    assert [(game["id"], game["status"]) for game in seated[:4]] == [
        (table["id"], status) for table in (older, newer) for status in ("lobby", "playing")
    ]
    assert load_queue(api.store, MatchSearch("basic", 3)).game_ids == (seated[4]["id"],)


def test_one_who_waits_at_a_newer_table_is_not_seated_at_the_older_too(api):
    ada, bob, cy = api.guest(), api.guest(), api.guest()
    quick(ada, seat_count=3)
    block(ada, bob).ok
    newer = cy.join(quick(bob, seat_count=3)).ok
    assert quick(cy, seat_count=3) == newer


def test_two_blocked_players_who_queue_at_once_share_the_new_table(api):
    ada, bob, cy = api.guest(), api.guest(), api.guest()
    older = quick(ada, seat_count=3)
    for player in (bob, cy):
        block(ada, player).ok
    rival = before_write(api.store, lambda: quick(cy, seat_count=3))
    assert quick(bob, seat_count=3)["id"] == rival[0]["id"]
    assert quick(api.guest(), seat_count=3)["id"] == older["id"]


def test_the_rematch_of_a_quick_match_is_private(api):
    ada, bob, stranger = api.guest(), api.guest(), api.guest()
    game = [quick(player) for player in (ada, bob)][-1]
    while game["status"] == "playing":
        game = play_round(game, [ada, bob])
    rematch = ada.act(game, "rematch").ok
    assert rematch["settings"] | {"quick_match": True} == game["settings"] | {"visibility": "private"}
    assert "quick_match" not in rematch["settings"]
    assert stranger.get("/v1/lobbies").ok["items"] == []
    assert quick(stranger)["id"] != rematch["id"]
    assert bob.act(game, "rematch").ok["status"] == "playing"


@pytest.mark.parametrize(("fill_with_bots", "size"), [(None, 2), ("easy", 4)])
def test_a_rematch_has_the_size_of_the_game_as_it_was_played(api, fill_with_bots, size):
    lobby, players = api.table(2, seat_count=4, rules={"max_rounds": 1})
    game = play_round(players[0].act(lobby, "start", {"fill_with_bots": fill_with_bots}).ok, players)
    rematch = [player.act(game, "rematch").ok for player in players][-1]
    assert (rematch["settings"]["seat_count"], len(rematch["seats"]), "join_code" in rematch) == (size, size, False)


@pytest.fixture
def finished(api):
    game, players = api.table(2, bots=["hard"], scenario=about_to_end(3), rules={"max_rounds": 1}, turn_seconds=90)
    assert players[0].act(game, "rematch").code == "wrong_status"
    return players[0].move(game, *GO_OUT).ok["game"], players


def test_the_first_to_ask_hosts_a_rematch_with_the_same_rules_settings_and_bots(finished):
    game, (ada, bob) = finished
    lobby = bob.act(game, "rematch").ok
    assert (lobby["rules"], lobby["settings"], "scenario" in lobby) == (game["rules"], game["settings"], False)
    assert [(seat.get("player_id"), seat.get("bot")) for seat in lobby["seats"]] == [(bob.id, None), (None, "hard")]
    assert bob.act(game, "rematch").ok == lobby
    assert ada.view(game)["rematch_id"] == ada.events(game)[-1]["rematch_id"] == lobby["id"]
    joined = ada.act(game, "rematch").ok
    assert (joined["id"], joined["status"], joined["you"]["seat"]) == (lobby["id"], "playing", 1)


def test_a_rematch_that_fell_through_makes_way_for_another(finished):
    game, (ada, bob) = finished
    first = bob.act(game, "rematch").ok
    bob.act(first, "leave").ok
    second = ada.act(game, "rematch").ok
    assert first["id"] != second["id"] == bob.view(game)["rematch_id"]
